//! One finding for each cause, with its shortest steps.

use super::Toolkit;
use crate::support::PATCHED;

on_every_driver! {
    fault_behind_a_menu_a_dialog_and_a_tab,
    transient_fault_in_an_item_that_new_enables,
    #[ignore = "too slow for CI; `make slow` runs it"]
    item_that_new_no_longer_enables,
    control_that_does_nothing,
}

fn fault_behind_a_menu_a_dialog_and_a_tab(toolkit: Toolkit) {
    let [fault] = toolkit.check("nested", PATCHED).expect_kinds(1, ["transient changed text"]);
    assert!(fault.window == "Options" && fault.widget.ends_with("Cache"));
    assert_eq!(fault.values(), ("empty", "corrupt"));
    assert_eq!(fault.route(), ["Tools", "Options", "Advanced", "Clear cache"]);
}

fn transient_fault_in_an_item_that_new_enables(toolkit: Toolkit) {
    let [fault] = toolkit.check("editor", "wrong save").expect(1, ["transient changed text: Saved"]);
    assert_eq!(fault.values(), ("Saved", "Lost"));
    assert_eq!(fault.route(), ["File", "New", "File", "Save"]);
}

fn item_that_new_no_longer_enables(toolkit: Toolkit) {
    // A page's menu has no items while it is closed, so the error ends with it.
    let kind = toolkit.either("persistent broken disabled", "transient broken disabled");
    let [fault] = toolkit.check("editor", "disabled save").expect_kinds(1, [kind]);
    assert_eq!(fault.title, r#"Menu item "Save" is disabled"#);
    assert_eq!((fault.property.as_str(), fault.values()), ("enabled", ("true", "false")));
    assert_eq!(fault.route(), toolkit.either(&["File", "New"][..], &["File", "New", "File"]));
}

fn control_that_does_nothing(toolkit: Toolkit) {
    let [fault] = toolkit.check("editor", "dead sort").expect(1, ["transient broken no-effect: Sort; Sorted"]);
    assert_eq!(fault.title, r#"Button "Sort" does nothing"#);
    assert_eq!(fault.steps, [r#"click button "Sort""#]);
}
