//! What is in `--out` already is not lost, and does not pass for the new run's.

use std::fs;
use std::io::pipe;
use std::process::Command;

use crate::support::{BY_EVENT, Outcome, PATCHED, Stage, UNPATCHED, wait_for};

const BUNDLE: &[u8] = include_bytes!("../../core/tests/formats/1.pwalk");
const REPORT: &[u8] = include_bytes!("../../core/tests/formats/1.html");
/// Two buttons give 256 such tests, each with a launch of its own.
const SLOW: &[&str] = &["--coverage", "length:8", "--isolated"];

fn with_a_finished_run() -> (Stage, Outcome) {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.write("old.pwalk", BUNDLE);
    let run = stage.run(&["report", "old.pwalk"]);
    assert_eq!(run.files.len(), 5);
    (stage, run)
}

#[test]
fn a_file_of_the_users_is_never_replaced() {
    for name in ["run.pwalk", "report.html", "junit.xml", "summary.md", "summary.json"] {
        let stage = Stage::with_pages("counter", UNPATCHED);
        stage.write("old.pwalk", BUNDLE);
        stage.write(format!("patchwalk-out/{name}"), "my own");
        for run in [stage.check(BY_EVENT), stage.run(&["report", "old.pwalk"])] {
            assert_eq!((run.code, run.files.len(), run.text(name)), (Some(2), 1, "my own"));
        }
    }
}

#[test]
fn a_command_that_cannot_run_leaves_the_earlier_run_but_not_its_verdict() {
    for command in [
        &["check", "before", "absent"][..],
        &["check", "before", "after", "--coverage", "all"],
        &["check", "--config", "absent.toml"],
        &["merge", "absent.pwalk"],
        &["import", "absent.GUI", "absent.EFG"],
        &["report", "absent.pwalk"],
    ] {
        let (stage, earlier) = with_a_finished_run();
        let run = stage.run(command);
        assert_eq!((run.code, Vec::from_iter(run.files.values())), (Some(2), vec![&earlier.files["run.pwalk"]]));
        assert_eq!(
            fs::read(stage.path("patchwalk-out/previous-run/report.html")).unwrap(),
            earlier.files["report.html"]
        );

        assert_eq!(stage.run(&["report", "patchwalk-out/run.pwalk"]).files.len(), 5);
        assert!(!stage.path("patchwalk-out/previous-run").exists());
    }
}

#[test]
fn a_finished_run_survives_one_that_is_stopped_at_once() {
    let (stage, earlier) = with_a_finished_run();
    for _ in 0..2 {
        let stopped = stage.check(&["--budget", "1ms"]);
        assert!(matches!(stopped.code, Some(2 | 3)) && stopped.files["run.pwalk"] == earlier.files["run.pwalk"]);
    }
    assert_eq!(fs::read(stage.path("patchwalk-out/previous-run/report.html")).unwrap(), earlier.files["report.html"]);
}

#[test]
fn a_killed_run_leaves_no_verdict_and_its_journal_outlasts_another_run() {
    let (stage, _) = with_a_finished_run();
    let running = stage.spawn_check(SLOW);
    wait_for("a journal", || stage.path("patchwalk-out/journal").exists().then_some(()));
    running.kill();
    let killed = running.finish();
    assert!(!killed.files.contains_key("summary.json"));

    let other = stage.run(&["rip", "after"]);
    assert!(other.code == Some(0) && other.files["journal"] == killed.files["journal"]);
    let resumed = stage.check(&[BY_EVENT, &["--resume"]].concat());
    assert!(resumed.stderr.contains("Going on after ") && !resumed.files.contains_key("journal"));
}

#[test]
fn a_bundle_that_is_read_is_not_replaced() {
    let stage = Stage::with_pages("counter", PATCHED);
    stage.write("patchwalk-out/journal", "Dear diary");
    let baseline = stage.run(&[&["record", "before"], BY_EVENT].concat());
    for options in [&[][..], &["--resume"]] {
        let run = stage.run(&[&["check", "patchwalk-out/run.pwalk", "after"], options].concat());
        run.expect_kinds(1, ["transient changed text"]);
        assert!(run.files["run.pwalk"] == baseline.files["run.pwalk"] && run.files.contains_key("run.2.pwalk"));
        assert_eq!(run.text("journal"), "Dear diary");
    }

    stage.write("sent/report.html", REPORT);
    let again = stage.run(&["report", "sent/report.html", "--out", "sent"]);
    assert!(again.files["report.html"] == REPORT && again.files.contains_key("report.2.html"));
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let (stage, run) = with_a_finished_run();
    for (command, code) in [
        (&["report", "old.pwalk", "--redact", "nobody", "--out", "other"][..], run.code),
        (&["report", "absent.pwalk"], Some(2)),
        (&["check", "--coverage", "all"], Some(2)),
        (&["--help"], Some(0)),
    ] {
        let (_, closed) = pipe().unwrap();
        let mut patchwalk = Command::new(env!("CARGO_BIN_EXE_patchwalk"));
        patchwalk.args(command).current_dir(stage.path("")).stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(patchwalk.status().unwrap().code(), code, "{command:?}");
    }
}
