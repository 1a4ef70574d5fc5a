//! What goes wrong for the users of other GUI testing tools.

use patchwalk_core::graph::Event;
use patchwalk_core::state::Action;

use super::Toolkit;
use crate::support::{PATCHED, UNPATCHED, sorted};

const BY_EDGE: &[&str] = &["--coverage", "edge"];

on_every_driver! {
    sliding_drawer_and_endless_spinner,
    real_changes_beside_a_clock_a_random_token_and_a_gauge,
    endless_controls_end_by_themselves,
    table_with_two_billion_rows_is_sampled,
    label_removed_and_list_item_added,
    log_out_comes_first_and_help_is_on_two_screens,
    steps_log_in_before_every_tour,
}

fn sliding_drawer_and_endless_spinner(toolkit: Toolkit) {
    let run = toolkit.explore("animation", UNPATCHED);
    let [covered, _, total] = run.coverage("events");
    // Which frame each spinner shows is noise, and `looks` has that.
    assert!(covered == total && run.differences().iter().all(|difference| difference.severity != "crash"));
    assert!(run.labels().contains(&"Open".to_owned()));
}

fn real_changes_beside_a_clock_a_random_token_and_a_gauge(toolkit: Toolkit) {
    let changes = toolkit.check("volatile_text", "clock token gauge").expect_kinds(1, ["persistent changed text"; 3]);
    for (before, after) in [("Saved at", "Failed at"), ("is open", "is closed"), ("kB free", "kB used")] {
        assert!(changes.iter().any(|change| change.before.contains(before) && change.after.contains(after)));
    }
    assert!(changes.iter().all(|change| change.steps.is_empty() && !change.widget.contains("; ")));
}

fn endless_controls_end_by_themselves(toolkit: Toolkit) {
    let run = toolkit.check("endless", UNPATCHED);
    run.expect_clean();
    let [covered, _, total] = run.coverage("events");
    assert_eq!(covered, total);
}

fn table_with_two_billion_rows_is_sampled(toolkit: Toolkit) {
    let run = toolkit.check("huge_table", UNPATCHED);
    run.expect_clean();
    assert_eq!(Vec::from_iter(run.evidence().graphs.before.sampled()), [r#"table in window "HugeTable""#]);
    assert!(run.files["run.pwalk"].len() < 100_000);
}

fn label_removed_and_list_item_added(toolkit: Toolkit) {
    let run = toolkit.explore("content", PATCHED);
    assert_eq!(run.expect_seen("changed missing").widget, "Prices include tax");
    assert_eq!(run.expect_seen("changed added").widget, "list > Mango");
}

fn clicked<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<&'a str> {
    sorted(events.filter(|event| event.action == Action::Click).map(|event| event.wording.trail.as_str()))
}

fn log_out_comes_first_and_help_is_on_two_screens(toolkit: Toolkit) {
    let run = toolkit.stage("login", UNPATCHED).check(BY_EDGE);
    run.expect_clean();
    assert_eq!(run.labels(), ["Help", "Profile", "Ready"]);
    let graph = &run.evidence().graphs.before;
    let followers = |name: &str| {
        let event = graph.events().find(|event| event.wording.trail.ends_with(name)).unwrap();
        clicked(graph.followers(event.key))
    };
    assert_eq!(followers("Log in"), ["Account", "Help"]);
    assert_eq!(followers("Log out"), ["Help", "Log in"]);
    assert_eq!(followers("Help"), ["Account", "Help", "Log in"]);
}

fn steps_log_in_before_every_tour(toolkit: Toolkit) {
    let stage = toolkit.stage("login", UNPATCHED);
    stage.write("login.txt", r#"click button "Log in""#);
    let run = stage.check(&["--coverage", "event", "--login", "login.txt"]);
    run.expect_clean();
    let graph = &run.evidence().graphs.before;
    assert_eq!(clicked(graph.events().filter(|event| event.reach.is_initial)), ["Account", "Help"]);
    assert_eq!(run.labels(), ["Help", "Profile", "Ready"]);
}
