//! Matches a window with its next version, in which a tenth of the widgets were renamed, removed, added or moved.

use std::sync::Arc;
use std::time::Instant;

use fastrand::Rng;
use patchwalk_core::matching::{Matcher, Weights};
use patchwalk_core::state::{Action, Node, Pair, Prop, Role, Snapshot, Views};

use crate::run::Pixels;
use crate::table::{head, row};

const REPEATS: usize = 31;
const ROLES: [Role; 4] = [Role::Button, Role::CheckBox, Role::TextField, Role::Label];

pub fn scaling(_: &[Pixels]) {
    head(&["Milliseconds to match", "500 widgets", "5,000", "Times as long"]);
    for (shape, in_a_panel) in [("In panels of 25", 25), ("In one panel", usize::MAX)] {
        let [small, large] = [500, 5000].map(|widgets| milliseconds(&versions(widgets, in_a_panel)));
        row(&[&shape, &format!("{small:.2}"), &format!("{large:.1}"), &format!("{:.1}", large / small)]);
    }
}

fn milliseconds(states: &Pair<Snapshot>) -> f64 {
    let (views, weights) = (states.as_ref().map(|state| Views::default().of(state)), Weights::default());
    let mut times = Vec::from_iter((0..REPEATS).map(|_| {
        let began = Instant::now();
        std::hint::black_box(Matcher::new(weights.clone(), Vec::new()).pair(views.as_ref().map(Arc::as_ref)));
        began.elapsed().as_secs_f64() * 1000.0
    }));
    times.sort_by(f64::total_cmp);
    times[REPEATS / 2]
}

fn versions(widgets: usize, in_a_panel: usize) -> Pair<Snapshot> {
    let mut chance = Rng::with_seed(1);
    let word = |chance: &mut Rng| String::from_iter((0..7).map(|_| chance.lowercase()));
    let control = |chance: &mut Rng| (ROLES[chance.usize(..ROLES.len())], format!("{} {}", word(chance), word(chance)));
    let before = Vec::from_iter((0..widgets).map(|index| (index / in_a_panel, control(&mut chance))));
    let mut after = Vec::new();
    for (panel, (role, name)) in before.iter().cloned() {
        match chance.usize(..40) {
            0 => after.push((panel, (role, format!("{name} {}", word(&mut chance))))),
            1 => {}
            2 => after.extend([(panel, (role, name)), (panel, control(&mut chance))]),
            3 => after.insert(chance.usize(..=after.len()), (chance.usize(..=panel), (role, name))),
            _ => after.push((panel, (role, name))),
        }
    }
    after.sort_by_key(|(panel, _)| *panel);
    let node = |role, name: String, actions, children| {
        Arc::new(Node::new(role, [(Prop::Name, name)].into(), actions, children))
    };
    Pair::new(before, after).map(|controls| {
        let panels = controls.chunk_by(|one, other| one.0 == other.0).map(|panel| {
            let controls = panel.iter().map(|(_, (role, name))| node(*role, name.clone(), vec![Action::Click], vec![]));
            node(Role::Group, format!("Panel {}", panel[0].0), vec![], controls.collect())
        });
        Snapshot {
            windows: vec![node(Role::Window, "Main".to_owned(), vec![], panels.collect())],
            ..Snapshot::default()
        }
    })
}
