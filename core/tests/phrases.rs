//! Steps as people write them.

use std::sync::Arc;

use patchwalk_core::phrase::{Phrase, Target, Unreadable, Unresolved, lines};
use patchwalk_core::state::{Action, Node, Place, Prop, Role, Snapshot, View, Views};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

fn node(role: Role, props: &[(Prop, &str)], actions: &[Action], children: Vec<Arc<Node>>) -> Arc<Node> {
    let props = props.iter().map(|(prop, value)| (*prop, (*value).to_owned())).collect();
    Arc::new(Node::new(role, props, actions.to_vec(), children))
}

fn view(windows: Vec<Arc<Node>>) -> Arc<View> {
    Views::default().of(&Snapshot { windows, ..Snapshot::default() })
}

/// Each control's class says which it is.
fn login_page() -> Arc<View> {
    let control = |class, role, props: &[(Prop, &str)], action| {
        node(role, &[props, &[(Prop::Class, class)]].concat(), &[action], vec![])
    };
    let panel = |prop, caption, class| {
        node(
            Role::Group,
            &[(prop, caption)],
            &[],
            vec![control(class, Role::Button, &[(Prop::Name, "Go")], Action::Click)],
        )
    };
    let sales = control("sales", Role::Choice, &[(Prop::Text, "Sales")], Action::Select);
    let controls = vec![
        control("link", Role::Link, &[(Prop::Name, "Log in")], Action::Click),
        control("user", Role::TextField, &[(Prop::Label, "Username: *"), (Prop::Id, "id_user")], Action::TypeText),
        control("pin", Role::TextField, &[(Prop::Tooltip, "Ada’s PIN")], Action::TypeNumber),
        node(Role::ComboBox, &[(Prop::Label, "Team")], &[], vec![sales]),
        control("stay", Role::CheckBox, &[(Prop::Name, "Stay \"in\" #1")], Action::Click),
        control("submit", Role::Button, &[(Prop::Name, "Log in"), (Prop::Skipped, "click")], Action::Click),
        control("off", Role::Button, &[(Prop::Name, "Register"), (Prop::Enabled, "false")], Action::Click),
        control("first", Role::Button, &[], Action::Click),
        control("second", Role::Button, &[], Action::Click),
        panel(Prop::Name, "Staff", "staff"),
        panel(Prop::Heading, "Guests", "guests"),
    ];
    view(vec![node(Role::Window, &[(Prop::Name, "Welcome"), (Prop::RealInput, "true")], &[], controls)])
}

#[test]
fn steps_find_their_control() {
    let cases = [
        (r#"type "ada" into text field "Username""#, "user", Action::TypeText, "ada"),
        ("Type “a \"b\" c” in  the Text Field “username:”.", "user", Action::TypeText, "a \"b\" c"),
        (r#"type "" into "id_user"  # by its id"#, "user", Action::TypeText, ""),
        (r#"type "1234" into text area "ada's pin""#, "pin", Action::TypeNumber, "1234"),
        (r#"press enter in text field "Username""#, "user", Action::PressEnter, ""),
        (r#"click button "log in""#, "submit", Action::Click, ""),
        ("click link 'Log in' in window 'Welcome'", "link", Action::Click, ""),
        (r#"select choice "Sales" in drop-down list "Team""#, "sales", Action::Select, ""),
        (r#"click "Sales" in the drop down list"#, "sales", Action::Select, ""),
        (r#"click button "Stay "in" #1""#, "stay", Action::Click, ""),
        ("click the button", "first", Action::Click, ""),
        ("click button 2", "second", Action::Click, ""),
        ("click the check box", "stay", Action::Click, ""),
        (r#"click button "Go" in panel "Staff""#, "staff", Action::Click, ""),
        (r#"click "Go" in "Guests""#, "guests", Action::Click, ""),
    ];
    let view = login_page();
    for (step, class, action, text) in cases {
        let phrase: Phrase = step.parse().unwrap_or_else(|error| panic!("{step}: {error}"));
        let target = phrase.resolve(&view).unwrap_or_else(|error| panic!("{step}: {}", error.words(&view)));
        let found = (view.widget(target.place).node.get(Prop::Class), target.action, phrase.text.as_str());
        assert_eq!(found, (class, action, text), "{step}");
    }
}

#[test]
fn steps_that_fit_nothing_or_too_much_name_the_candidates() {
    let cases = [
        (
            r#"type "a" into "PIN""#,
            r#"there is no such control; the nearest: text field "Ada’s PIN", text field "Username: *""#,
        ),
        (r#"click "Go""#, r#"it fits 2 controls: button "Go" in panel "Staff", button "Go" in panel "Guests""#),
        (r#"click button "Register""#, r#"button "Register" is disabled"#),
        ("increase the slider", "nothing there can take that action"),
    ];
    let view = login_page();
    for (step, words) in cases {
        assert_eq!(step.parse::<Phrase>().unwrap().resolve(&view).unwrap_err().words(&view), words);
    }
}

#[test]
fn unreadable_steps_say_which_part() {
    for step in ["", "clicked button 2", "type ada into the text field", r#"type "ada""#] {
        assert_eq!(step.parse::<Phrase>().unwrap_err(), Unreadable::Action, "{step}");
    }
    for step in ["click", "click Log in", "click button 0", r#"click button "Log in"#, "click knob 2"] {
        assert_eq!(step.parse::<Phrase>().unwrap_err(), Unreadable::Widget, "{step}");
    }
}

#[test]
fn lines_keep_their_numbers() {
    let file = "\u{feff}# Staff\r\n\r\n 1. click the link\r\n12) click button 2 \r\n- close the dialog";
    assert_eq!(Vec::from_iter(lines(file)), [(3, "click the link"), (4, "click button 2"), (5, "close the dialog")]);
}

fn captions() -> impl Strategy<Value = String> {
    let words = select(vec!["Save", "save", "in", "the", "list", "\"", "“", "'", "#", "2", "*", ":", ".", "é", "\n"]);
    let short = prop::collection::vec(words, 0..6).prop_map(|words| words.join(" "));
    prop_oneof![4 => short, 1 => Just(String::new()), 1 => "\\PC{1,80}"]
}

fn widgets() -> impl Strategy<Value = Arc<Node>> {
    let parts = || (select(Role::ALL), captions(), subsequence(Action::ALL, 0..3));
    let make = |(role, caption, actions): (Role, String, Vec<Action>), children| {
        node(role, &[(Prop::Name, &caption)], &actions, children)
    };
    parts().prop_map(move |parts| make(parts, vec![])).prop_recursive(2, 12, 4, move |inner| {
        (parts(), prop::collection::vec(inner, 1..4)).prop_map(move |(parts, children)| make(parts, children))
    })
}

fn views() -> impl Strategy<Value = Arc<View>> {
    let window = (captions(), prop::collection::vec(widgets(), 1..6))
        .prop_map(|(title, children)| node(Role::Window, &[(Prop::Name, &title)], &[Action::Close], children));
    prop::collection::vec(window, 1..3).prop_map(view)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Default::default() })]

    #[test]
    fn what_a_finding_prints_resolves_back(view in views()) {
        for offer in view.available() {
            let words = view.describe(offer);
            let name = |place: Place| view.windows[place.window].describe(place.widget);
            match words.parse::<Phrase>().unwrap().resolve(&view) {
                Ok(target) => prop_assert_eq!(target, Target { place: offer.place, action: offer.action }, "{}", words),
                Err(Unresolved::Several(twins)) => {
                    prop_assert!(twins.contains(&offer.place), "{}", words);
                    prop_assert!(twins.iter().all(|twin| name(*twin) == name(offer.place)), "{}", words);
                }
                Err(other) => prop_assert!(false, "{}: {}", words, other.words(&view)),
            }
        }
    }

    #[test]
    fn no_line_panics(line in "(click|type|choose the file|) ?[\\PC\"“ ]{0,30}") {
        let _ = line.parse::<Phrase>().map(|phrase| phrase.resolve(&login_page()));
    }
}
