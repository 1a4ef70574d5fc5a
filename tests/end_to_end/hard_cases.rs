//! What goes wrong for the users of other GUI testing tools.

use crate::support::{BY_EVENT, PATCHED, UNPATCHED, check, rip};

#[test]
fn sliding_drawer_and_endless_spinner() {
    let run = check("animation", UNPATCHED, &["--coverage", "edge"]);
    run.expect_clean();
    assert!(run.labels().contains(&"Open".to_owned()));
}

fn expect_only_the_real_change(patch: &str, before: &str, after: &str) {
    let run = check("volatile_text", patch, BY_EVENT);
    assert_eq!(run.code, Some(1));
    let [change] = &run.findings()[..] else { panic!("there is not exactly one finding") };
    assert_eq!([&change.severity, &change.kind, &change.lifetime], ["changed", "text", "persistent"]);
    assert!(change.before.contains(before) && change.after.contains(after));
    assert!(change.steps.is_empty() && !change.widget.contains("; "));
}

#[test]
fn real_change_beside_a_clock() {
    expect_only_the_real_change("clock", "Saved at", "Failed at");
}

#[test]
fn real_change_beside_a_random_token() {
    expect_only_the_real_change("token", "is open", "is closed");
}

#[test]
fn real_change_beside_a_gauge() {
    expect_only_the_real_change("gauge", "kB free", "kB used");
}

#[test]
fn add_row_and_next_month_end_by_themselves() {
    let run = check("endless", UNPATCHED, BY_EVENT);
    run.expect_clean();
    let [covered, _, total] = run.coverage("events");
    assert_eq!(covered, total);
}

#[test]
fn table_with_two_billion_rows_is_sampled() {
    let run = check("huge_table", UNPATCHED, BY_EVENT);
    run.expect_clean();
    assert_eq!(Vec::from_iter(run.evidence().graphs.before.sampled()), [r#"table in window "HugeTable""#]);
    assert!(run.files["run.pwalk"].len() < 100_000);
}

#[test]
fn label_removed_and_list_item_added() {
    let expected = ["persistent changed missing: Prices include tax", "persistent changed added: list > Mango"];
    let findings = check("content", PATCHED, BY_EVENT).expect(1, expected);
    assert!(findings.iter().all(|found| found.steps.is_empty()));
}

#[test]
fn double_click_and_context_menu_are_events() {
    let expected = ["persistent broken window-missing: table > row > Ada; Person", "persistent changed text: Archived"];
    let [double_click, context_menu] = check("rows", PATCHED, BY_EVENT).expect(1, expected);
    assert_eq!(double_click.steps, [r#"double-click cell "Ada" in the table"#]);
    assert_eq!(context_menu.steps, [r#"right-click cell "Ada" in the table"#, r#"click menu item "Archive""#]);
}

#[test]
fn questions_get_every_answer_and_far_controls_are_scrolled_to() {
    let run = rip("questions");
    run.expect_clean();
    let labels =
        ["Clicked in view", "Deleted", "Kept", "Not opened", "Opened sample", "Ready", "Really?", "Unanswered"];
    assert_eq!(run.labels(), labels);
}
