//! `-v`, `logs/` and `explain`.

use std::fs;

use crate::support::{ONCE, PATCHED, Stage};

#[test]
fn a_run_can_be_followed_and_its_finding_explained() {
    let start = "echo Starting with token=MADEUPtoken123; exec java -jar \"$APP\"";
    let stage = Stage::with_jars("counter", PATCHED);
    stage.write("patchwalk-out/logs/launch-1-before.log", "my own");
    let run = stage.check(&[ONCE, &["-v", "--run", start]].concat());
    let fault = run.expect_seen("changed text");
    assert!(run.stderr.contains(&fault.steps[0]));

    let logs = fs::read_dir(stage.path("patchwalk-out/logs")).unwrap();
    let logs = Vec::from_iter(logs.map(|log| fs::read_to_string(log.unwrap().path()).unwrap()));
    let (own, others): (Vec<_>, Vec<_>) = logs.iter().partition(|log| log.contains("Starting with token="));
    assert!(own.len() >= 2 * run.tours().len() && !logs.concat().contains("MADEUP"));
    assert_eq!(others, ["my own"]);

    let explained = stage.run(&["explain", "patchwalk-out/report.html", &fault.id[..6]]);
    assert!(explained.code == Some(0) && explained.stdout.contains("[OtherContent]"));
}
