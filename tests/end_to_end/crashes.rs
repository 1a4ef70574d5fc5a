use crate::support::{BY_EVENT, check};

const SAVE: [&str; 1] = [r#"click button "Save""#];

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
