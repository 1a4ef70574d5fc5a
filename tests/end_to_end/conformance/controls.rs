//! Every control is really performed on both sides, if a person could, and its effect is compared.

use patchwalk_core::state::{Prop, Snapshot};

use super::Toolkit;
use crate::support::{BY_EVENT, Echo, PATCHED, UNPATCHED, expect_echoes};

pub const COMMON: &[Echo] = &[
    (r#"click menu item "Open""#, "menu item"),
    (r#"click button "Run""#, "button"),
    (r#"click check box "Bold""#, "check box"),
    (r#"click radio button "Left""#, "radio button"),
    (r#"select tab "Second""#, "tab 1"),
    (r#"select choice "Green" in the drop-down list"#, "choice Green"),
    (r#"select list item "Pear" in the list"#, "list item Pear"),
    ("increase the slider", "slider up"),
    ("decrease the slider", "slider down"),
    (r#"type "sample" into the text field"#, "typed sample"),
    (r#"type "12" into the text field"#, "typed 12"),
    ("press Enter in the text field", "enter"),
];

pub const SWING_ONLY: &[Echo] = &[
    (r#"click menu item "Letter""#, "submenu item"),
    (r#"click menu item "Wrap""#, "check menu item"),
    (r#"click menu item "Inspect""#, "context menu item"),
    (r#"expand tree item "Root" in the tree"#, "expanded"),
    (r#"collapse tree item "Root" in the tree"#, "collapsed"),
    (r#"select tree item "Leaf" in the tree"#, "tree item Leaf"),
    (r#"click cell "Ada" in the table"#, "cell in row 0"),
    (r#"type "sample" into cell "Ada" in the table"#, "cell is sample"),
    ("increase the spinner", "spinner up"),
    ("decrease the spinner", "spinner down"),
    (r#"close dialog "Palette""#, "closing"),
];

const GTK_ONLY: &[Echo] = &[
    (r#"click menu item "Letter""#, "submenu item"),
    (r#"expand tree item "Root" in the tree"#, "expanded"),
    (r#"collapse tree item "Root" in the tree"#, "collapsed"),
    ("increase the spinner", "spinner up"),
    ("decrease the spinner", "spinner down"),
];

on_every_driver! {
    controls_are_performed_and_compared,
    no_click_behind_a_modal_dialog,
    questions_get_every_answer_and_far_controls_are_scrolled_to,
    double_click_and_context_menu_are_events,
}

fn controls_are_performed_and_compared(toolkit: Toolkit) {
    let (app, own) = match toolkit {
        Toolkit::Swing => ("swing_controls", SWING_ONLY),
        Toolkit::Gtk => ("controls", GTK_ONLY),
        Toolkit::Web => ("controls", &[][..]),
    };
    expect_echoes(&toolkit.stage(app, PATCHED), &[COMMON, own].concat());
}

fn no_click_behind_a_modal_dialog(toolkit: Toolkit) {
    let run = toolkit.stage("classes", UNPATCHED).check(&["--coverage", "random", "--steps", "60"]);
    run.expect(3, []);
    assert_eq!(run.labels(), ["Applied", "Found", "Ran", "Ready"]);
    let is_open =
        |state: &Snapshot| state.windows.iter().any(|window| window.caption() == "Options" && window.is(Prop::Visible));
    for steps in run.evidence().tours.iter().flat_map(|tour| tour.trace.steps.windows(2)) {
        let words = &steps[1].acts.before.as_ref().unwrap().words;
        let is_inside = [r#""Apply""#, r#""OK""#, r#"dialog "Options""#].iter().any(|name| words.ends_with(name));
        assert_eq!(is_inside, is_open(&steps[0].states.before), "{words}");
    }
}

fn questions_get_every_answer_and_far_controls_are_scrolled_to(toolkit: Toolkit) {
    let run = toolkit.stage("questions", UNPATCHED).check(BY_EVENT);
    run.expect_clean();
    let labels = ["Clicked in view", "Deleted", "Kept", "Not opened", "Opened sample", "Ready", "Really?"];
    // A page cannot tell a closed question from a refused one.
    assert_eq!(run.labels(), [&labels[..], toolkit.either(&["Unanswered"][..], &[])].concat());
}

fn double_click_and_context_menu_are_events(toolkit: Toolkit) {
    let run = toolkit.explore("rows", PATCHED);
    let double_click = run.expect_seen("broken window-missing");
    assert!(double_click.widget.ends_with("; Person"));
    assert!(double_click.steps.last().unwrap().starts_with("double-click cell "));
    run.expect_seen_changes(&[[r#"click menu item "Archive""#, "Archived", "Deleted"]]);
}
