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
    let stage = Stage::with_jars("inactive_window", PATCHED);
    stage.check(&[PAIR, ["--oracle", "SP-ALW"]].concat()).expect_clean();
    let [fault] = judged_by(&stage, "SP-LW").expect(1, ["transient changed text: Enlarged"]);
    assert_eq!((fault.window.as_str(), fault.values()), ("InactiveWindow", ("Enlarged", "Too small")));
}

#[test]
fn transient_error_is_confirmed_by_o_new() {
    let run = check("transient_error", PATCHED, &["--coverage", "pair", "--oracle", "O_new", "--until-finding"]);
    let [error] = run.expect(1, ["transient changed text: Waiting"]);
    assert_eq!((error.values(), error.route(), error.confirmed), (("Waiting", "Failed"), vec!["About"], true));
}

#[test]
fn transient_error_is_missed_by_o_last_and_found_in_its_record_by_o_all_and_o_new() {
    let stage = Stage::with_jars("transient_error", PATCHED);
    stage.check(&[PAIR, ["--oracle", "O_last"]].concat()).expect_clean();
    for oracle in ["O_all", "O_new"] {
        let [error] = judged_by(&stage, oracle).expect(1, ["transient changed text: Waiting"]);
        assert!(!error.confirmed);
    }
}

#[test]
fn each_oracle_has_its_scope_moment_and_properties() {
    let stage = Stage::new();
    stage.write("patchwalk-out/run.pwalk", include_bytes!("../../core/tests/recorded/scopes.pwalk"));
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
