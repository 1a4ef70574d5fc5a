use crate::support::{ONCE, check};

#[test]
fn exit() {
    let run = check("crashes", "exit", ONCE);
    let crash = run.expect_seen("crash exit");
    assert_eq!(crash.values(), ("keeps running", "exits with status 7"));
    assert_eq!((run.code, crash.trigger()), (Some(1), "Save"));
    assert_eq!(run.coverage("events"), [2, 0, 2]);
}

#[test]
fn new_error_dialog() {
    let crash = check("crashes", "error dialog", ONCE).expect_seen("crash error-dialog");
    assert_eq!(crash.title, r#"A new error "The disk is full" shows when you click button "Save""#);
}
