//! What helps a person through the findings: release notes, accepted findings, and what was not tested.

use patchwalk_core::bundle::RunInfo;
use patchwalk_core::settings::Settings;
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::verdict::Accepted;
use patchwalk_core::{Note, Summary, Verdict};

use crate::application::{Application, Control, Effect};
use crate::{about, check, event_coverage, gather, titles};

fn editor(count_says: &str, lacking: &[&str]) -> Application {
    let plain = ["Print", "Copy", "Export", "Import", "Zoom"].into_iter().filter(|name| !lacking.contains(name));
    Application::of(plain.map(Control::saying).chain([Control::new("Count", Effect::Say(count_says.into()))]))
}

fn judged(after: &Application, seed: u64, amend: impl FnOnce(&mut RunInfo)) -> Summary {
    let settings = Settings { seed, ..event_coverage() };
    let mut about = about(&settings);
    amend(&mut about);
    judge(&gather(Pair::new(&editor("Two words", &[]), after), &settings), &about)
}

fn accepting(after: &Application) -> Vec<Accepted> {
    let findings = judged(after, 0, |_| {}).findings.into_iter();
    findings.map(|found| found.acceptance("Meant".into())).collect()
}

#[test]
fn an_explained_finding_keeps_its_severity_and_goes_behind_the_unexplained() {
    let notes = vec![Note::new("NEWS", "Printing was dropped".to_owned())];
    let summary = judged(&editor("Three words", &["Print", "Export"]), 0, |about| about.notes = notes.clone());
    let widgets = Vec::from_iter(
        summary.findings.iter().map(|found| (found.severity.to_string(), found.before.as_str(), found.notes.len())),
    );
    let expected =
        [("broken", r#"button "Export""#, 0), ("broken", r#"button "Print""#, 1), ("changed", "Two words", 0)];
    assert_eq!(widgets, expected.map(|(severity, before, notes)| (severity.to_owned(), before, notes)));
    assert_eq!(judged(&editor("Two words", &["Print"]), 0, |about| about.notes = notes).verdict, Verdict::Regressed);
}

#[test]
fn accepted_findings_stay_accepted_in_other_runs() {
    let after = editor("Three words", &["Print"]);
    for seed in 1..10 {
        let summary = judged(&after, seed, |about| about.accepted = accepting(&after));
        assert_eq!((summary.verdict, summary.findings.len(), summary.stale.len()), (Verdict::Clean, 2, 0));
        assert!(summary.findings.iter().all(|found| found.accepted && found.reason == "Meant"));
    }
}

#[test]
fn a_finding_comes_back_if_its_value_changes_again_or_it_grows() {
    let accepted = accepting(&editor("Three words", &["Export"]));
    for after in [editor("Four words", &["Export"]), editor("Three words", &["Export", "Import"])] {
        let summary = judged(&after, 0, |about| about.accepted = accepted.clone());
        let standings = Vec::from_iter(summary.findings.iter().map(|found| found.accepted));
        assert_eq!((summary.verdict, standings), (Verdict::Regressed, vec![false, true]), "{:#?}", titles(&summary));
    }
}

#[test]
fn accepting_a_move_does_not_accept_a_later_loss() {
    let mut moved = editor("Two words", &["Print"]);
    moved
        .controls
        .extend([Control::new("More", Effect::Open(1)).in_menu("Tools"), Control::saying("Print").in_window(1)]);
    let accepted = accepting(&moved);
    assert!(judged(&moved, 1, |about| about.accepted = accepted.clone()).findings.iter().all(|found| found.accepted));
    assert_eq!(
        judged(&editor("Two words", &["Print"]), 0, |about| about.accepted = accepted).verdict,
        Verdict::Regressed
    );
}

#[test]
fn an_entry_whose_difference_is_gone_is_stale() {
    let accepted = accepting(&editor("Two words", &["Print"]));
    let summary = judged(&editor("Two words", &[]), 0, |about| about.accepted = accepted.clone());
    assert_eq!(
        (summary.verdict, summary.stale),
        (Verdict::Clean, vec![format!("{} {}", accepted[0].id, accepted[0].title)])
    );
}

#[test]
fn a_version_number_and_invisible_white_space_are_only_info() {
    let saying =
        |text: &str| Application::of([Control::new("About", Effect::Say(text.into())), Control::saying("Copy")]);
    for after in ["Main 1.10.0, built 2024-02-01", "Main\u{a0}1.9.2, built\u{200b} 2023-11-30 "] {
        let summary = check(&saying("Main 1.9.2, built 2023-11-30"), &saying(after), &event_coverage());
        assert_eq!((summary.verdict, summary.findings.len()), (Verdict::Clean, 1), "{:#?}", titles(&summary));
    }
}

#[test]
fn what_was_not_tested_is_listed_with_its_reason_and_a_way_further() {
    let mut controls = vec![Control { needs: Some(9), ..Control::saying("Redo") }, Control::new("Sync", Effect::Throw)];
    controls.extend((1..=14).map(|number| Control::saying(&number.to_string())));
    let application = Application::of(controls);
    let reasons = |settings: &Settings| {
        let untested = check(&application, &application, settings).untested.into_iter();
        Vec::from_iter(
            untested
                .inspect(|untested| assert!(!untested.advice.is_empty() && !untested.advice.contains("--api")))
                .map(|untested| (untested.reason, untested.events.len())),
        )
    };
    let expected = [("disabled", 1), ("failed", 1), ("sampled", 1)].map(|(reason, events)| (reason.to_owned(), events));
    assert_eq!(reasons(&event_coverage()), expected);
    assert_eq!(reasons(&Settings { no_sampling: true, ..event_coverage() }), expected[..2]);
}
