//! Applications that misbehave, and machines that do. `Running::finish` checks that no process or temporary file is left.
//! Hangs and a killed runner are in `conformance`, and a full output disk in `parts`.

use crate::support::{BY_EVENT, ONCE, Stage, UNPATCHED, check, wait_for};

/// Two buttons give 256 such tests, each with a launch of its own.
const SLOW: &[&str] = &["--coverage", "length:8", "--isolated"];

#[test]
fn flood_of_output_is_no_finding() {
    check("greedy", "output", BY_EVENT).expect_clean();
}

#[test]
fn endless_windows_are_a_finding() {
    let run = check("greedy", "windows", ONCE);
    assert!(run.differences().iter().any(|finding| finding.kind == "window-added" && finding.title.contains("Offer")));
}

#[test]
fn endless_processes_are_ended() {
    let exit = check("greedy", "processes", ONCE).expect_seen("crash exit");
    assert_eq!(exit.detail, "Patchwalk ended it: it had more than 500 processes.");
}

#[test]
fn filling_the_memory_is_ended() {
    let run = check("greedy", "memory", &[ONCE, &["--memory-limit", "300"]].concat());
    let exit = run.expect_seen("crash exit");
    assert!(exit.detail.contains("more than 300 MiB of memory"));
}

#[test]
fn filling_the_disk_fills_only_the_sandbox() {
    let thrown = check("greedy", "disk", ONCE).expect_seen("crash exception");
    assert!(thrown.after.contains("No space left on device"));
}

fn lose_a_part(stage: &Stage, is_the_part: impl Fn(&str) -> bool, message: &str) {
    let mut running = stage.spawn_check(SLOW);
    wait_for("a first tour", || stage.path("patchwalk-out/journal").exists().then_some(()));
    // One that is killed as its tour ends is not missed.
    wait_for("the run to break off", || (!stage.kill_own(&is_the_part) && running.has_ended()).then_some(()));
    let run = running.finish();
    run.expect(3, []);
    assert!(run.stderr.contains(message) && run.sentences("unfinished").contains("the run broke off"));
    assert!(run.coverage("events")[0] > 0);
}

#[test]
fn killed_display_keeps_what_was_found() {
    let is_a_display = |line: &str| line.split(' ').next().unwrap().ends_with("/Xvfb");
    lose_a_part(&Stage::with_jars("counter", UNPATCHED), is_a_display, "display (Xvfb) ended");
}

#[test]
fn killed_browser_is_not_blamed_on_the_page() {
    let is_a_browser = |line: &str| line.starts_with("/usr/lib/chromium/") && !line.contains("--type=");
    lose_a_part(&Stage::with_pages("counter", UNPATCHED), is_a_browser, "the browser has ended");
}

#[test]
fn second_run_is_kept_out_of_the_first_one_s_folder_and_works_in_another() {
    let (stage, neighbour) = (Stage::with_pages("counter", UNPATCHED), Stage::with_pages("counter", UNPATCHED));
    let first = stage.spawn_check(SLOW);
    wait_for("a first tour", || stage.path("patchwalk-out/journal").exists().then_some(()));
    let intruder = neighbour.check(&["--out", stage.path("patchwalk-out").to_str().unwrap()]);
    assert!(intruder.code == Some(2) && intruder.stderr.contains("another run is writing to"));
    neighbour.check(BY_EVENT).expect_clean();
    first.press_ctrl_c();
    first.finish().expect(3, []);
}
