//! What each of the papers' oracles sees and misses.

use crate::support::{Outcome, PATCHED, Stage, UNPATCHED, check, sorted};

const PAIR: [&str; 2] = ["--coverage", "pair"];

fn judged_by(stage: &Stage, oracle: &str) -> Outcome {
    let run = stage.run(&["report", "patchwalk-out/run.pwalk", "--oracle", oracle, "--out", oracle]);
    assert_eq!(run.summary()["oracle"], oracle);
    run
}

#[test]
fn inactive_window_is_missed_by_sp_alw_and_found_by_sp_lw() {
    let by = |oracle| check("inactive_window", PATCHED, &[PAIR, ["--oracle", oracle]].concat());
    by("SP-ALW").expect_clean();
    let [fault] = by("SP-LW").expect(1, ["transient changed text: Enlarged"]);
    assert_eq!((fault.window.as_str(), fault.values()), ("InactiveWindow", ("Enlarged", "Too small")));
    assert_eq!(fault.steps, [r#"click button "Zoom""#, r#"click button "Preview""#]);
    assert!(fault.confirmed);
}

#[test]
fn transient_error_is_missed_by_o_last_and_found_by_o_all_and_o_new() {
    let by = |oracle| check("transient_error", PATCHED, &[PAIR, ["--oracle", oracle]].concat());
    by("O_last").expect_clean();
    for oracle in ["O_all", "O_new"] {
        let [error] = by(oracle).expect(1, ["transient changed text: Waiting"]);
        assert_eq!(error.values(), ("Waiting", "Failed"));
        assert_eq!(error.steps, [r#"click button "About""#]);
        assert!(error.confirmed);
    }
}

#[test]
fn another_oracle_judges_a_recorded_run() {
    let stage = Stage::with_jars("transient_error", PATCHED);
    stage.check(&[PAIR, ["--oracle", "O_last"]].concat()).expect_clean();
    for oracle in ["O_all", "O_new"] {
        let [error] = judged_by(&stage, oracle).expect(1, ["transient changed text: Waiting"]);
        assert!(!error.confirmed);
    }
}

#[test]
fn each_oracle_has_its_scope_moment_and_properties() {
    let stage = Stage::with_jars("scopes", PATCHED);
    assert_eq!(stage.check(&PAIR).code, Some(1));
    let expected = [
        ("default", "active hidden inactive own passing"),
        ("L1", "own"),
        ("L2", "active own passing width"),
        ("L3", "active hidden inactive own passing width"),
        ("L4", "own"),
        ("L5", "active own width"),
        ("L6", "active hidden inactive own width"),
        ("SP-ALW", "active own"),
        ("SP-LW", "active hidden inactive own"),
        ("SP-AW", "active hidden inactive own passing"),
        ("AP-ALW", "active own width"),
        ("AP-LW", "active hidden inactive own width"),
        ("AP-AW", "active hidden inactive own passing width"),
        ("O_all", "active inactive own passing width"),
        ("O_last", "active inactive own width"),
        ("O_new", "active inactive own passing width"),
    ];
    let seen_by = |oracle| {
        let findings = judged_by(&stage, oracle).findings();
        sorted(findings.iter().map(|found| found.after.strip_suffix(", wrong").unwrap_or(&found.property))).join(" ")
    };
    let seen = expected.map(|(oracle, _)| (oracle, seen_by(oracle)));
    assert_eq!(seen, expected.map(|(oracle, places)| (oracle, places.to_owned())));
}

#[test]
fn all_properties_oracles_keep_the_noise() {
    let stage = Stage::with_jars("volatile_text", UNPATCHED);
    stage.check(&PAIR).expect_clean();
    judged_by(&stage, "SP-AW").expect_clean();
    assert_eq!(judged_by(&stage, "AP-AW").code, Some(1));
}
