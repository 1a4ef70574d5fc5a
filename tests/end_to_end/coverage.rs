//! Options that choose the tests. `core/tests/simulated/coverage.rs` has the criteria themselves.

use std::collections::BTreeSet;

use crate::support::{ONCE, PATCHED, Stage, UNPATCHED, check};

/// The different runs of `length` steps among some tours.
fn sequences(tours: &[Vec<String>], length: usize) -> BTreeSet<&[String]> {
    tours.iter().flat_map(|tour| tour.windows(length)).collect()
}

#[test]
fn the_seed_chooses_the_random_tours() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let tours = |seed| stage.check(&["--coverage", "random", "--seed", seed, "--steps", "18"]).tours();
    assert_ne!(tours("7"), tours("8"));
}

#[test]
fn two_jobs_find_what_one_does() {
    let run = Stage::with_pages("counter", PATCHED).check(&["--coverage", "length:3", "--jobs", "2"]);
    let [fault] = run.expect(1, ["transient changed text: Two words"]);
    assert_eq!((fault.id.as_str(), fault.route()), ("b6665f605a1c", vec!["Count"]));
    let tours = run.tours();
    let of_clicks = sequences(&tours, 3).into_iter().filter(|steps| steps.iter().all(|step| step.starts_with("click")));
    assert_eq!(of_clicks.count(), 8);
}

#[test]
fn default_run_gives_commands_under_each_value_of_a_setting() {
    let findings = check("units", PATCHED, &["--only-explore", "--steps", "80"]).differences();
    assert!(findings.iter().any(|finding| finding.after == "Too long"));
}

#[test]
fn no_sampling_tries_a_late_item() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let options = String::from_iter(('a'..='n').map(|letter| format!("<option>Room {letter}")));
    for (folder, handler) in [("before", ""), ("after", "if (value === 'Room m') throw Error('locked')")] {
        stage.write(format!("{folder}/index.html"), format!(r#"<select onchange="{handler}">{options}</select>"#));
    }
    let run = stage.check(&[ONCE, &["--no-sampling"]].concat());
    assert_eq!(run.expect_seen("crash exception").trigger(), "Room m");
}
