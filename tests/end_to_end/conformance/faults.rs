//! Faults that every driver shows. The first goes all the way, to one finding with its shortest steps.

use super::Toolkit;
use crate::support::PATCHED;

on_every_driver! {
    fault_behind_a_menu_a_dialog_and_a_tab,
    fault_in_an_item_that_new_enables,
    item_that_new_no_longer_enables,
    control_that_does_nothing,
}

fn fault_behind_a_menu_a_dialog_and_a_tab(toolkit: Toolkit) {
    let [fault] = toolkit.check("nested", PATCHED).expect_kinds(1, ["transient changed text"]);
    assert!(fault.window == "Options" && fault.widget.ends_with("Cache"));
    assert_eq!(fault.values(), ("empty", "corrupt"));
    assert_eq!(fault.route(), ["Tools", "Options", "Advanced", "Clear cache"]);
}

fn fault_in_an_item_that_new_enables(toolkit: Toolkit) {
    toolkit.explore("editor", "wrong save").expect_seen_changes(&[[r#"click menu item "Save""#, "Saved", "Lost"]]);
}

fn item_that_new_no_longer_enables(toolkit: Toolkit) {
    let fault = toolkit.explore("editor", "disabled save").expect_seen("broken disabled");
    assert!(fault.widget.ends_with("Save") && fault.route().contains(&"New"));
    assert_eq!((fault.property.as_str(), fault.values()), ("enabled", ("true", "false")));
}

fn control_that_does_nothing(toolkit: Toolkit) {
    assert_eq!(toolkit.explore("editor", "dead sort").expect_seen("broken no-effect").trigger(), "Sort");
}
