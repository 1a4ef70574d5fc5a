//! What people do besides clicking and typing.

use super::Toolkit;
use crate::support::UNPATCHED;

on_every_driver! {
    odd_texts_selections_shortcuts_drags_and_resizing,
}

fn odd_texts_selections_shortcuts_drags_and_resizing(toolkit: Toolkit) {
    let run = toolkit.check("gestures", UNPATCHED);
    run.expect_clean();
    run.expect_answers(&[
        ("paste a long text", "Long"),
        ("paste \"Жук", "Foreign"),
        ("empty", "Empty"),
        (r#"click button "Quote""#, "Quoted"),
        ("press the shortcut", "Saved"),
        ("drag", "Dragged"),
        ("shrink", "Narrow"),
        toolkit.either(("scroll", "Scrolled"), (r#"drag label "Card""#, "Dropped")),
    ]);
}
