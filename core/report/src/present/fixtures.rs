//! Small applications for the tests of this module.

use std::sync::Arc;

use crate::compare::{Comparer, Comparison};
use crate::evidence::Evidence;
use crate::settings::Settings;
use crate::state::{Action, Node, Pair, Prop, Role, Snapshot, Views};
use crate::trace::{Act, Purpose, Step, TourRequest, Trace};

pub fn node(role: Role, props: &[(Prop, &str)], children: Vec<Arc<Node>>) -> Arc<Node> {
    let props = props.iter().map(|(prop, value)| (*prop, (*value).to_owned())).collect();
    let is_control = matches!(role, Role::Button | Role::Menu | Role::MenuItem);
    Arc::new(Node::new(role, props, is_control.then_some(Action::Click).into_iter().collect(), children))
}

pub fn named(role: Role, name: &str) -> Arc<Node> {
    node(role, &[(Prop::Name, name)], Vec::new())
}

pub fn screen(widgets: Vec<Arc<Node>>) -> Snapshot {
    let props = [(Prop::Name, "Notes"), (Prop::Width, "400"), (Prop::Height, "300")];
    Snapshot { windows: vec![node(Role::Window, &props, widgets)], ..Snapshot::default() }
}

pub fn compare(before: &Snapshot, after: &Snapshot) -> Comparison {
    Comparer::new(Default::default(), Default::default(), Default::default(), &Default::default())
        .compare(Pair::new(before, after))
}

/// One tour of clicks on a button: its start, then its tests. At each `x`, AFTER's label is wrong, and at
/// each `y` the two differ in other texts.
pub fn evidence_of(oracle: &str, tests: &[&str]) -> Evidence {
    let state = |text| screen(vec![named(Role::Button, "Go"), node(Role::Label, &[(Prop::Text, text)], Vec::new())]);
    let click = Act::new(Views::default().of(&state("right")).offers()[0].event, "click".to_owned());
    let texts = |letter| match letter {
        'x' => Pair::new("right", "wrong"),
        'y' => Pair::new("good", "bad"),
        _ => Pair::new("right", "right"),
    };
    let mut steps = Vec::new();
    for test in tests {
        for (index, letter) in test.char_indices() {
            let act = (!steps.is_empty()).then(|| click.clone());
            steps.push(Step {
                is_detour: false,
                is_screened: false,
                is_extra: false,
                reach: Default::default(),
                aim: act.as_ref().map(|act| act.event),
                ends_test: act.is_some() && index + 1 == test.len(),
                acts: Pair::new(act.clone(), act),
                states: texts(letter).map(state),
            });
        }
    }
    let mut evidence = Evidence::new(Settings::default(), oracle.parse().unwrap());
    evidence.absorb(Trace::new(TourRequest::new(Purpose::Rip, None), steps));
    evidence
}
