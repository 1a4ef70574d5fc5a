//! One test case for each finding, and one that says whether the run finished.

use std::time::Duration;

use anyhow::Result;
use patchwalk_core::{Finding, Summary};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{extent, printable, subjects};

pub(super) fn render(summary: &Summary) -> Result<String> {
    let mut suite = TestSuite::new(printable(&subjects(&summary.about)));
    suite.set_time(Duration::try_from_secs_f64(summary.seconds).unwrap_or_default());
    suite.add_test_cases(summary.findings.iter().map(|finding| of_finding(finding, summary)));
    suite.add_test_case(of_coverage(summary));
    let mut report = Report::new("patchwalk");
    report.add_test_suite(suite);
    Ok(report.to_string()?)
}

fn of_finding(finding: &Finding, summary: &Summary) -> TestCase {
    let steps: String = finding.steps.iter().zip(1..).map(|(step, number)| format!("{number}. {step}\n")).collect();
    let Finding { window, widget, property, before, after, detail, .. } = finding;
    let notes = finding.notes.iter().map(|note| format!("{}: {}\n", note.source, note.text));
    let remarks: String = notes.chain(finding.accepted.then(|| format!("accepted: {}\n", finding.reason))).collect();
    let story = printable(&format!(
        "{steps}window: {window}\nwidget: {widget}\n{property} before: {before}\n{property} after: {after}\n\
         {remarks}{detail}"
    ));
    let mut case = TestCase::new(printable(&format!("{} [{}]", finding.title, finding.id)), TestCaseStatus::success());
    case.set_classname(format!("patchwalk.{}", finding.severity));
    if finding.fails(summary.about.settings.fail_on) {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        case.status.set_type(&finding.kind).set_message(printable(&finding.title)).set_description(story);
    } else {
        case.set_system_out(story);
    }
    case
}

fn of_coverage(summary: &Summary) -> TestCase {
    let mut case = TestCase::new("the run tested what was asked for", TestCaseStatus::success());
    if !summary.unfinished.is_empty() {
        case.status = TestCaseStatus::non_success(NonSuccessKind::Error);
        case.status.set_type("incomplete").set_message(printable(&summary.unfinished.join("; ")));
    }
    case.set_classname("patchwalk.coverage").set_system_out(extent(summary));
    case
}
