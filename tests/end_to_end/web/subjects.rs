//! What BEFORE and AFTER can be. `Running::finish` checks that the applications' files are unchanged.

use std::fs;

use crate::support::{BY_EVENT, ONCE, PATCHED, Stage, UNPATCHED, cached, check_page, explore_page};

/// With a page that needs no server in the folders `before` and `after`.
fn desktop() -> Stage {
    let stage = Stage::with_pages("desktop", UNPATCHED);
    let script = fs::read_to_string(stage.path("after/page.js")).unwrap();
    stage.write("after/page.js", script.replace("Two words", "Three words"));
    stage
}

/// Electron is Chromium with windows of its own, as Chromium is in this mode.
fn application_mode(page: &str) -> String {
    format!("chromium --no-first-run --app=file://{page}")
}

#[test]
fn html_file() {
    let stage = desktop();
    for (folder, name) in [("before", "old page.html"), ("after", "new page.html")] {
        fs::rename(stage.path(folder).join("index.html"), stage.path(folder).join(name)).unwrap();
    }
    stage.comparing(&["before/old page.html", "after/new page.html"]).check(ONCE).expect_miscount();
}

#[test]
fn server_has_a_fresh_database_in_every_tour() {
    let run = check_page("database", UNPATCHED);
    run.expect_clean();
    run.expect_answers(&[(r#"click button "Empty""#, "Sold out")]);
    let again = Stage::with_pages("database", UNPATCHED).check(&["--coverage", "edge", "--isolated"]);
    again.expect_clean();
    let evidence = again.evidence();
    assert!(evidence.tours.len() > 1);
    for start in evidence.tours.iter().map(|tour| &tour.trace.steps[0].states) {
        assert!([&start.before, &start.after].iter().all(|state| format!("{state:?}").contains("Three teas")));
    }
}

#[test]
fn server_that_no_longer_starts() {
    let crash = explore_page("requests", "no server").expect_seen("crash not-started");
    assert!(crash.detail.contains("the database is locked"));
}

#[test]
fn electron_with_a_fault_in_its_main_process_that_shows_in_a_second_window() {
    let electron = format!("'{}' .", cached("electron-41").join("electron").display());
    let run = Stage::with_pages("electron", PATCHED).check(&[ONCE, &["--run", &electron]].concat());
    run.expect_miscount();
    assert_eq!(run.expect_seen("changed text").route()[0], "Open tools");
}

#[test]
fn chromium_application_as_a_command_line() {
    let stage = desktop();
    let [before, after] =
        ["before", "after"].map(|folder| application_mode(stage.path(folder).join("index.html").to_str().unwrap()));
    stage.comparing(&[&before, &after]).check(ONCE).expect_miscount();
}

#[test]
fn application_without_its_script_is_incomplete() {
    let stage = desktop();
    fs::remove_file(stage.path("before/page.js")).unwrap();
    let command = application_mode(stage.path("before/index.html").to_str().unwrap());
    let run = stage.comparing(&[&command, &command]).check(BY_EVENT);
    run.expect(3, []);
    assert!(run.sentences("unfinished").contains("GET page.js"));
}

#[test]
fn chromium_application_through_a_wrapper_script() {
    let stage = desktop();
    for script in ["before/start", "after/start"] {
        stage.script(script, &format!("exec {} \"$@\"", application_mode("$APP/index.html")));
    }
    stage.check(&[ONCE, &["--run", "./start"]].concat()).expect_miscount();
}

#[test]
fn demo_needs_neither_java_nor_a_display() {
    let stage = Stage::new().with_only(&["bwrap", "chromium-headless-shell"]);
    let kinds = ["persistent broken disabled", "transient changed text", "persistent info renamed"];
    let [pay, delivery, about] = stage.run(&["demo", "web", "--coverage", "event"]).expect_kinds(1, kinds);
    assert_eq!((pay.title.as_str(), pay.steps.len()), (r#"Button "Pay" is disabled"#, 1));
    assert_eq!(delivery.values(), ("Delivery: €2", "Delivery: €20"));
    assert_eq!(delivery.route(), ["Show delivery cost"]);
    assert!(about.after.contains("About us"));
}

#[test]
fn plain_demo_is_the_web_one_without_java() {
    let run = Stage::new().with_only(&["bwrap", "chromium-headless-shell"]).run(&["demo", "--budget", "1ms"]);
    assert!(run.code == Some(3) && run.stdout.contains("shop-1.0"));
}
