//! URLs, whose servers cannot be cloned.

use std::time::Instant;

use crate::support::{BY_EVENT, Outcome, PATCHED, Server, Stage, UNPATCHED};

const DELETION: &str = "POST /account/delete";
const RATE: usize = 10;

fn check(stage: &Stage, options: &[&str]) -> (Outcome, Vec<String>) {
    let servers = ["before", "after"].map(|folder| Server::of(stage.path(folder)));
    let run = stage.run(&[&["check", &servers[0].url(), &servers[1].url()], BY_EVENT, options].concat());
    (run, servers.iter().flat_map(Server::requests).collect())
}

/// With a link to another origin, and the server there.
fn site() -> (Stage, Server) {
    let stage = Stage::with_pages("live", UNPATCHED);
    let partner = Server::of(stage.path("before"));
    stage.write_both("partner.txt", &partner.url());
    (stage, partner)
}

#[test]
fn two_origins_differ_only_in_the_fault() {
    check(&Stage::with_pages("counter", PATCHED), &["--rate", "1000", "--only-explore"]).0.expect_miscount();
}

#[test]
fn run_stays_on_the_origin_keeps_to_the_rate_and_withholds_what_destroys() {
    let (stage, partner) = site();
    let began = Instant::now();
    let (run, requests) = check(&stage, &["--rate", &RATE.to_string()]);
    let begun_seconds = began.elapsed().as_secs() as usize + 1;
    run.expect_clean();
    run.expect_answers(&[(r#"click button "Refresh""#, "Refreshed")]);

    assert_eq!(partner.requests(), [""; 0]);
    // A slow machine only makes this easier to meet.
    assert!(requests.len() <= RATE * begun_seconds, "{} requests in {begun_seconds} s", requests.len());
    assert!(!requests.iter().any(|request| request == DELETION));
    assert!(run.tours().concat().contains(&r#"click button "Delete account""#.to_owned()));
    assert!(run.text("summary.md").contains(DELETION));
}

#[test]
fn destructive_events_can_be_allowed() {
    let (stage, partner) = site();
    let (run, requests) = check(&stage, &["--allow-destructive", "--rate", "1000"]);
    run.expect_clean();
    assert!(requests.iter().any(|request| request == DELETION));
    assert!(run.evidence().tours.withheld().is_empty());
    assert_eq!(partner.requests(), [""; 0]);
}
