//! Which tests are generated, and how they are run.

use std::collections::BTreeSet;

use crate::support::{BY_EVENT, Outcome, PATCHED, Stage, UNPATCHED, check};

/// The different runs of `length` steps among some tours.
fn sequences(tours: &[Vec<String>], length: usize) -> BTreeSet<&[String]> {
    tours.iter().flat_map(|tour| tour.windows(length)).collect()
}

fn clean(stage: Stage, options: &[&str]) -> Outcome {
    let run = stage.check(options);
    run.expect_clean();
    run
}

#[test]
fn event() {
    let run = clean(Stage::with_jars("clipboard", UNPATCHED), &["--coverage", "event"]);
    assert_eq!(run.coverage("events"), [4, 0, 4]);
    assert_eq!(sequences(&run.tours(), 1).len(), 4);
}

#[test]
fn edge() {
    let run = clean(Stage::with_jars("clipboard", UNPATCHED), &["--coverage", "edge"]);
    assert_eq!(run.coverage("edges"), [16, 0, 16]);
    assert_eq!(sequences(&run.tours(), 2).len(), 16);
}

#[test]
fn pair_has_reaching_events_between() {
    let mut tours = clean(Stage::with_jars("classes", UNPATCHED), &["--coverage", "pair"]).tours();
    let is_system = |step: &String| ["Run", "Apply", "Next"].iter().any(|name| step.contains(name));
    tours.iter_mut().for_each(|tour| tour.retain(is_system));
    assert_eq!(sequences(&tours, 2).len(), 9);
}

#[test]
fn length_3() {
    assert_eq!(
        sequences(&clean(Stage::with_pages("counter", UNPATCHED), &["--coverage", "length:3"]).tours(), 3).len(),
        8
    );
}

#[test]
fn random_tours_follow_the_seed() {
    let tours =
        |seed| clean(Stage::with_pages("counter", UNPATCHED), &["--coverage", "random", "--seed", seed]).tours();
    let first = tours("7");
    assert!(first.concat().len() >= 200);
    assert_eq!(first, tours("7"));
    assert_ne!(first, tours("8"));
}

#[test]
fn isolated_starts_afresh_for_every_test() {
    let tours = clean(Stage::with_pages("counter", UNPATCHED), &["--coverage", "edge", "--isolated"]).tours();
    let [count, clear] = [r#"click button "Count""#, r#"click button "Clear""#];
    for test in [[count, count], [count, clear], [clear, count], [clear, clear]] {
        assert!(tours[1..].iter().any(|tour| *tour == test), "{test:?} is not among {tours:?}");
    }
}

#[test]
fn two_jobs_find_what_one_does() {
    let [one, two] =
        ["1", "2"].map(|jobs| Stage::with_pages("counter", PATCHED).check(&["--coverage", "length:3", "--jobs", jobs]));
    let expected = ["transient changed text: Two words"];
    assert_eq!(one.expect(1, expected), two.expect(1, expected));
    assert_eq!(sequences(&two.tours(), 3).len(), 8);
}

#[test]
fn default_run_gives_commands_under_each_value_of_a_setting() {
    let findings = check("units", PATCHED, &["--only-explore", "--steps", "150"]).differences();
    assert!(findings.iter().any(|finding| finding.after == "Too long"));
}

#[test]
fn no_sampling_tries_a_late_item() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let options = String::from_iter(('a'..='n').map(|letter| format!("<option>Room {letter}")));
    for (folder, handler) in [("before", ""), ("after", "if (value === 'Room m') throw Error('locked')")] {
        stage.write(format!("{folder}/index.html"), format!(r#"<select onchange="{handler}">{options}</select>"#));
    }
    let run = stage.check(&[BY_EVENT, &["--no-sampling"]].concat());
    assert_eq!((run.code, run.findings()[0].route()), (Some(1), vec!["Room m"]));
}
