//! Every kind of control is really performed on both sides, and its effect is compared.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;

use crate::support::{BY_EVENT, PATCHED, Stage, check};

/// An event, and what the application's listener then says.
type Echo = (&'static str, &'static str);

const SWING: &[Echo] = &[
    (r#"click menu item "Open""#, "menu item"),
    (r#"click menu item "Letter""#, "submenu item"),
    (r#"click menu item "Wrap""#, "check menu item"),
    (r#"click menu item "Inspect""#, "context menu item"),
    (r#"click button "Run""#, "button"),
    (r#"click check box "Bold""#, "check box"),
    (r#"click radio button "Left""#, "radio button"),
    (r#"select tab "Second""#, "tab 1"),
    (r#"select choice "Green" in the drop-down list"#, "choice Green"),
    (r#"select list item "Pear" in the list"#, "list item Pear"),
    (r#"expand tree item "Root" in the tree"#, "expanded"),
    (r#"collapse tree item "Root" in the tree"#, "collapsed"),
    (r#"select tree item "Leaf" in the tree"#, "tree item Leaf"),
    (r#"click cell "Ada" in the table"#, "cell in row 0"),
    (r#"type "sample" into cell "Ada" in the table"#, "cell is sample"),
    ("increase the slider", "slider up"),
    ("decrease the slider", "slider down"),
    ("increase the spinner", "spinner up"),
    ("decrease the spinner", "spinner down"),
    (r#"type "sample" into the text field"#, "typed sample"),
    (r#"type "12" into the text field"#, "typed 12"),
    ("press Enter in the text field", "enter"),
    (r#"close dialog "Palette""#, "closing"),
];

const AWT: &[Echo] = &[
    (r#"click menu item "Open""#, "menu item"),
    (r#"click menu item "Wrap""#, "check menu item"),
    (r#"click button "Run""#, "button"),
    (r#"click check box "Bold""#, "check box"),
    (r#"click radio button "Left""#, "radio button"),
    (r#"select choice "Green" in the drop-down list"#, "choice Green"),
    (r#"select list item "Pear" in the list"#, "list item Pear"),
    ("increase the slider", "up"),
    ("decrease the slider", "down"),
    (r#"type "sample" into the text field"#, "typed sample"),
    (r#"type "12" into the text field"#, "typed 12"),
    (r#"close window "AWT""#, "closing"),
];

fn java_8() -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|cache| !cache.is_empty());
    let home = cache.map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from).join("patchwalk/java8");
    assert!(home.join("bin/java").exists(), "these tests need Java 8 in {}; scripts/setup installs it", home.display());
    home
}

fn expect_echoes(stage: &Stage, echoes: &[Echo]) {
    let run = stage.check(BY_EVENT);
    assert_eq!(run.code, Some(1));
    let kinds = Vec::from_iter(run.findings().into_iter().map(|found| [found.severity, found.kind]));
    assert_eq!(kinds, [["changed", "text"]]);
    let [covered, _, total] = run.coverage("events");
    assert_eq!(covered, total);

    let evidence = run.evidence();
    let (mut comparer, mut heard) = (evidence.comparer(), BTreeSet::new());
    for step in evidence.tours.iter().flat_map(|tour| &tour.trace.steps).filter(|step| step.acts.is_full()) {
        for mismatch in &comparer.compare_step(&step.states, None).mismatches {
            assert_eq!(mismatch.values.after, format!("{}!", mismatch.values.before));
            heard.insert((step.acts.before.clone().unwrap().words, mismatch.values.before.clone()));
        }
    }
    let unheard =
        Vec::from_iter(echoes.iter().filter(|(event, echo)| !heard.contains(&((*event).into(), (*echo).into()))));
    assert!(unheard.is_empty(), "{unheard:#?} are not among {heard:?}");
}

#[test]
fn swing() {
    expect_echoes(&Stage::with_jars("swing_controls", PATCHED), SWING);
}

#[test]
fn swing_on_java_8() {
    expect_echoes(&Stage::with_jars("swing_controls", PATCHED).env("JAVA_HOME", java_8()), SWING);
}

#[test]
fn awt() {
    expect_echoes(&Stage::with_jars("awt_controls", PATCHED), AWT);
}

#[test]
fn awt_on_java_8() {
    expect_echoes(&Stage::with_jars("awt_controls", PATCHED).env("JAVA_HOME", java_8()), AWT);
}

#[test]
fn java_home_chooses_the_java() {
    let stage = Stage::new().env("JAVA_HOME", java_8());
    stage.run(&["rip", "java -version"]).expect_refusal("version \"1.8.", "");
}

#[test]
fn hidden_window_is_read() {
    let [change] = check("hidden_window", PATCHED, BY_EVENT).expect(1, ["persistent changed text: Valid"]);
    assert_eq!((change.window.as_str(), change.values()), ("Licence", ("Valid", "Expired")));
}
