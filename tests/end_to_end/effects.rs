//! What an application does outside its windows: files, the clipboard, printing, and its settings.

use patchwalk_core::state::digest;

use crate::support::{Finding, ONCE, Outcome, PATCHED, Stage, sorted};

/// The steps are enough for every event, and leave out the tour on the old settings.
fn check_exports(patch: &str, options: &[&str]) -> (Stage, Outcome) {
    let stage = Stage::with_scripts("exports", patch);
    stage.write("prices.txt", "Tea 12.50 a pound\n");
    let run = stage.check(&[ONCE, &["--open", "prices.txt", "--steps", "24"], options].concat());
    (stage, run)
}

#[test]
fn a_wrong_export_copy_and_print_job_and_a_deleted_document_behind_the_right_windows() {
    let (_, run) = check_exports("export copy print delete", &[]);
    let differences = run.differences();
    for kind in ["clipboard", "effect", "file"] {
        let shows_the_price = |it: &Finding| it.before.contains("Tea 12.50 a") && it.after.contains("Tea 12 a");
        assert!(differences.iter().any(|it| it.kind == kind && shows_the_price(it)), "{kind}");
    }
    assert!(differences.iter().any(|it| it.trigger() == "Discard" && it.after == "~/prices.txt\n(removed)"));
    assert_eq!(run.sentences("identical"), r#"~/backup.txt: click button "Back up""#);
}

#[test]
fn the_first_papers_print_error() {
    let error = check_exports("no printer", &[]).1.expect_seen("crash error-dialog");
    assert!(error.title.contains("There is a problem with the selected printer") && error.trigger() == "Print");
}

#[test]
fn a_probe_sees_what_a_hook_has_set_up_and_a_step_has_changed() {
    let probe = "cat /tmp/lock ~/prices.txt";
    let (stage, run) = check_exports("lock", &["--hook", "echo new >/tmp/lock; echo ready", "--probe", probe]);
    let fault = run.expect_seen("changed probe");
    assert!(fault.trigger() == "Lock" && fault.after.starts_with(&format!("{probe}\nopen")));
    let start = &run.evidence().tours[0].trace.steps[0].states.before;
    let outputs = sorted(start.incidents.iter().map(|incident| incident.message.clone()));
    assert_eq!(outputs, sorted(["new\nTea 12.50 a pound\n", "ready\n"].map(digest)));
    assert_eq!(stage.run(&["replay", "patchwalk-out/report.html", &fault.id]).code, Some(1));
}

#[test]
fn an_update_that_fails_only_on_the_old_settings() {
    let stage = Stage::with_scripts("settings", PATCHED);
    let crash = stage.check(ONCE).expect_seen("crash not-started");
    assert!(
        crash.title.contains("does not start on the old version's settings") && crash.detail.contains("ValueError")
    );
    assert!(matches!(&crash.route()[..], [.., restart] if restart.starts_with("quit, and start again")));
    assert_eq!(stage.run(&["replay", "patchwalk-out/run.pwalk", &crash.id]).code, Some(1));
}

#[test]
fn set_up_steps_that_the_old_settings_make_needless_do_not_hide_that() {
    let stage = Stage::with_scripts("settings", PATCHED);
    stage.write("welcome.txt", "click button \"Agree\"\n");
    let run = stage.check(&[ONCE, &["--login", "welcome.txt", "--hook", "touch /tmp/welcome"]].concat());
    run.expect_seen("crash not-started");
}

#[test]
fn a_tray_and_settings_that_even_the_old_version_fails_on_are_said_to_be_untested() {
    let remarks = Stage::with_scripts("tray", "").check(ONCE).sentences("remarks");
    assert!(remarks.contains("a tray icon is not tested"), "{remarks}");
    assert!(remarks.contains("even the old version exited with status 3"), "{remarks}");
}

#[test]
fn both_sides_get_the_home_that_is_given() {
    let stage = Stage::with_scripts("settings", PATCHED);
    stage.write("my home/.wrap", "yes");
    let crash = stage.check(&[ONCE, &["--home", "my home"]].concat()).expect_seen("crash not-started");
    assert!(crash.steps.is_empty());
    stage.check(&["--open", "nowhere.txt", "--out", "other"]).expect_refusal("nowhere.txt does not exist", "path");
}

#[test]
fn a_hook_or_probe_that_cannot_work_is_refused() {
    let stage = Stage::with_scripts("counter", "");
    stage.check(&["--probe", "no-such-probe"]).expect_refusal("`no-such-probe` fails on the old version", "sandbox");
    stage.script("good/run.sh", "true");
    stage.script("run.sh", "echo no room; exit 1");
    stage.check(&["--probe", "good/run.sh", "--hook", "run.sh"]).expect_refusal("no room", "sandbox");
}

#[test]
fn a_swing_chooser_is_answered_with_the_document() {
    let stage = Stage::with_jars("questions", "");
    stage.write("track.gpx", "");
    let run = stage.check(&[ONCE, &["--open", "track.gpx"]].concat());
    run.expect_clean();
    assert!(run.labels().contains(&"Opened track.gpx".to_owned()));
}

#[test]
fn each_export_is_made_as_its_dialog_stands() {
    let stage = Stage::with_scripts("export_options", PATCHED);
    stage.write("track", "");
    // However many settings there are, they must not crowd out the documents.
    (0..2100).for_each(|number| drop(stage.write(format!("home/.config/{number}"), "")));
    let run = stage.check(&[ONCE, &["--open", "track", "--home", "home"]].concat());
    let fault = run.expect_seen("changed file");
    assert_eq!(fault.values(), ("~/sample.kml\nsouth", "~/sample.kml\nnorth"));
    assert!(run.sentences("identical").starts_with("~/sample.gpx: "));
}

#[test]
fn an_export_is_a_main_task_in_german_and_japanese() {
    for [export, save] in [["Als Text exportieren", "Speichern"], ["テキストとしてエクスポート(E)", "保存(S)"]]
    {
        let stage = Stage::with_scripts("exports", "export");
        stage.write("prices.txt", "Tea 12.50 a pound\n");
        let program = std::fs::read_to_string(stage.path("before/main.py")).unwrap();
        let translated =
            program.replace("\"Export\"", &format!("{export:?}")).replace("\"Save\"", &format!("{save:?}"));
        stage.write_both("main.py", &translated);
        let run = stage.check(&["--open", "prices.txt", "--coverage", "tasks", "--only-explore"]);
        assert!(run.expect_seen("changed file").after.contains("Tea 12 a"));
        let summary = run.summary();
        assert!(summary["done"].as_array().unwrap().iter().any(|it| it.as_str().unwrap().starts_with("exported")));
    }
}
