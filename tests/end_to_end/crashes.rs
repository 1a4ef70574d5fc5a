use crate::support::{BY_EVENT, check};

const SAVE: [&str; 1] = [r#"click button "Save""#];

#[test]
fn uncaught_exception() {
    let [crash] = check("crashes", "exception", BY_EVENT).expect(1, ["persistent crash exception: Save"]);
    assert_eq!(crash.after, "java.lang.IllegalStateException: no document");
    assert_eq!(crash.steps, SAVE);
    assert!(crash.confirmed && crash.detail.contains("Crashes.save"));
}

#[test]
fn exit() {
    let run = check("crashes", "exit", BY_EVENT);
    let [crash] = run.expect(1, ["persistent crash exit: Save"]);
    assert_eq!(crash.values(), ("keeps running", "exits with status 7"));
    assert_eq!(crash.steps, SAVE);
    assert_eq!(run.coverage("events"), [2, 0, 2]);
}

#[test]
fn new_error_dialog() {
    let [crash] = check("crashes", "error dialog", BY_EVENT).expect(1, ["transient crash error-dialog: Save; Error"]);
    assert_eq!(crash.title, r#"A new error "The disk is full" shows when you click button "Save""#);
    assert_eq!(crash.steps, SAVE);
}

#[test]
fn hang() {
    let run = check("crashes", "hang", &["--coverage", "event", "--hang-limit", "5s"]);
    let [hang] = run.expect(1, ["persistent crash hang: Save"]);
    assert_eq!(hang.values(), ("keeps running", "stops responding"));
    assert_eq!(hang.steps, SAVE);
    assert!(hang.detail.contains("Crashes.save"));
}

#[test]
fn after_does_not_start() {
    let [crash] = check("crashes", "no start", BY_EVENT).expect(1, ["persistent crash not-started:"]);
    assert_eq!(crash.after, "exited with status 1 before it showed a window");
    assert!(crash.steps.is_empty() && crash.detail.contains("the settings are unreadable"));
}
