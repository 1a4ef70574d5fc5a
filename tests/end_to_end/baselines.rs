//! Checks against a recorded old version.

use std::fs;

use crate::support::{BY_EVENT, PATCHED, Stage, UNPATCHED};

#[test]
fn baseline_takes_the_place_of_the_old_version() {
    let stage = Stage::with_jars("counter", PATCHED);
    stage.run(&["record", "before.jar", "--coverage", "event", "--out", "old"]).expect_clean();
    fs::rename(stage.path("before.jar"), stage.path("same.jar")).unwrap();
    stage.run(&["check", "old/run.pwalk", "same.jar"]).expect_clean();
    let run = stage.run(&["check", "old/report.html", "after.jar", "--only-explore"]);
    run.expect_miscount();
    assert!(run.stdout.contains("was played from a baseline") && !run.stdout.contains("another environment"));

    let other_java = stage.env("JAVA_HOME", crate::support::cached("java8"));
    assert!(other_java.run(&["check", "old/run.pwalk", "same.jar"]).stdout.contains("from another environment"));
}

#[test]
fn baseline_knows_its_noise() {
    let stage = Stage::with_pages("volatile_text", UNPATCHED);
    let server = ["--run", "node server.mjs", "--url", "http://localhost:8000/"];
    stage.run(&[&["record", "before", "--out", "old"], BY_EVENT, &server].concat());
    stage.run(&["check", "old/run.pwalk", "after"]).expect_clean();
}

#[test]
fn what_cannot_serve_as_a_baseline_is_refused() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.run(&["rip", "before", "--out", "rip"]);
    stage.run(&["check", "rip/run.pwalk", "after"]).expect_refusal("is not a baseline", "patchwalk record");
    stage.run(&["record", "before", "--coverage", "event", "--out", "old"]);
    let run = stage.run(&["check", "old/run.pwalk", "after", "--coverage", "edge"]);
    run.expect_refusal("the baseline lacks the tests", "record it with the same");
    let run = stage.run(&["check", "old/run.pwalk", "after", "--mask", "words"]);
    run.expect_refusal("not recorded with this --mask", "record the baseline with the same");
}
