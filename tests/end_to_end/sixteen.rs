//! The sixteen kinds of fault in the first paper's tables III to V.

use crate::support::{Finding, ONCE, Outcome, Stage, check};

const RECORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/tests/recorded");

/// Each fault's id in the paper, the kind of its finding when it comes alone, and words that name it.
const FAULTS: [(&str, &str, &str); 16] = [
    ("1324", "missing", "Indent on Enter"),
    ("3538", "error-dialog", "Undefined variable"),
    ("3645", "disabled", r#""Choose a Widget" is disabled"#),
    ("3899", "text", "lineSep"),
    ("T1", "missing", r#"picture is missing from dialog "What's new""#),
    ("T2", "window-missing", "Untitled"),
    ("T3", "picture", r#"dialog "About" is blank"#),
    ("T4", "text", r#"instead of "Workbench""#),
    ("65", "text", "required and optional fields"),
    ("160", "layout", "Query"),
    ("1130", "disabled", "Close database"),
    ("1132", "disabled", "Save database"),
    ("1133", "disabled", "File > Search"),
    ("1134", "disabled", "Export"),
    ("1135", "disabled", "Edit entry"),
    ("1136", "missing", "Search panel"),
];

fn above_info(run: &Outcome) -> Vec<Finding> {
    run.findings().into_iter().filter(|found| found.severity != "info").collect()
}

fn names(finding: &Finding, words: &str) -> bool {
    [&finding.title, &finding.widget, &finding.before].iter().any(|text| text.contains(words))
}

fn recorded(name: &str) -> Vec<Finding> {
    above_info(&Stage::new().run(&["report", &format!("{RECORDED}/sixteen-{name}.pwalk")]))
}

#[test]
fn all_at_once_are_seen() {
    let differences = check("sixteen", "all", ONCE).differences();
    let unseen = FAULTS.iter().filter(|(.., words)| !differences.iter().any(|difference| names(difference, words)));
    assert_eq!(Vec::from_iter(unseen.map(|(id, ..)| *id)), [""; 0]);
}

#[test]
fn all_at_once_in_a_recorded_run_are_eleven_findings() {
    let findings = recorded("all");
    let named_by =
        |finding: &Finding| Vec::from_iter(FAULTS.iter().filter(|fault| names(finding, fault.2)).map(|fault| fault.0));
    let mut groups = Vec::from_iter(findings.iter().map(named_by).map(|faults| faults.join(" ")));
    groups.sort();
    // The paper counts what "New database" fails to do as one bug too.
    let expected =
        ["1130 1132 1133 1134 1135 1136", "1324", "160", "3538", "3645", "3899", "65", "T1", "T2", "T3", "T4"];
    assert_eq!(groups, expected);
}

#[test]
fn each_alone_in_a_recorded_run_gives_one_finding() {
    let wrong = FAULTS.into_iter().filter_map(|(id, kind, words)| {
        let findings = recorded(id);
        (!matches!(&findings[..], [only] if only.kind == kind && names(only, words))).then_some((id, findings))
    });
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{wrong:#?}");
}
