use super::Toolkit;
use crate::support::ONCE;

on_every_driver! {
    uncaught_exception,
    hang,
    after_does_not_start,
}

fn uncaught_exception(toolkit: Toolkit) {
    let crash = toolkit.explore("crashes", "exception").expect_seen("crash exception");
    let class = match toolkit {
        Toolkit::Swing => "java.lang.IllegalStateException",
        Toolkit::Gtk => "RuntimeError",
        Toolkit::Web => "RangeError",
    };
    assert_eq!(crash.after, format!("{class}: no document"));
    assert!(crash.trigger() == "Save" && crash.detail.contains("save"));
}

fn hang(toolkit: Toolkit) {
    let run = toolkit.stage("crashes", "hang").check(&[ONCE, &["--hang-limit", "5s"]].concat());
    let hang = run.expect_seen("crash hang");
    assert_eq!(hang.values(), ("keeps running", "stops responding"));
    assert_eq!(hang.trigger(), "Save");
    // Nothing but a debugger could tell where native code is.
    assert_eq!(hang.detail.contains("save"), toolkit != Toolkit::Gtk);
}

fn after_does_not_start(toolkit: Toolkit) {
    let [crash] = toolkit.explore("crashes", "no start").expect(1, ["persistent crash not-started:"]);
    assert!(crash.after.contains(toolkit.either("exited with status 1 before it showed a window", "show")));
    assert!(crash.steps.is_empty() && crash.detail.contains("the settings are unreadable"));
}
