//! What is said of a patch's functions, given which steps ran them.

use patchwalk_core::evidence::Evidence;
use patchwalk_core::patch::{
    ChangedFile, ChangedFunction, Changes, Fate, FileId, FunctionId, Language, Lead, LeadSource, Unguided,
};
use patchwalk_core::present::bug_report;
use patchwalk_core::settings::{Requirement, Settings};
use patchwalk_core::share::{excerpt, redact};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Summary, Verdict, bundle};

use crate::application::{Application, Control, Effect};
use crate::{about, event_coverage, gather};

/// Each function's file and name, and a word of the steps that run it.
const FUNCTIONS: [(u32, &str, &str); 5] = [
    (0, "repaint", "click"),
    (0, "openTools", "Tools"),
    (0, "countWords", "Count"),
    (0, "readTIFFTile", "never"),
    (1, "spellCheck", "never"),
];

fn changes() -> Changes {
    let file = |path: &str| ChangedFile {
        path: path.to_owned(),
        package: None,
        fate: Fate::Changed,
        language: Some(Language::Jvm),
        all_functions: 100,
        texts: vec!["Made by Acme".to_owned()],
        is_unmeasured: false,
    };
    let function = |(file, name, _): (u32, &str, &str)| ChangedFunction {
        file: FileId(file),
        name: name.to_owned(),
        is_new: false,
        leads: vec![Lead { text: "Made by Acme".to_owned(), source: LeadSource::File }],
    };
    Changes {
        files: vec![file("notes.jar"), file("Acme.jar")],
        functions: FUNCTIONS.map(function).into(),
        unguided: None,
    }
}

fn notes(count: &str) -> Application {
    Application::of([
        Control::saying("Sort"),
        Control::new("Tools...", Effect::Open(1)),
        Control::new("Count", Effect::Say(count.to_owned())).in_window(1),
        Control::new("Close", Effect::Close).in_window(1),
    ])
}

/// A run whose second file cannot be probed.
fn run(count: &str, settings: &Settings) -> (Evidence, Summary) {
    let unprobed = gather(Pair::new(&notes("Two"), &notes(count)), &event_coverage());
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    for mut trace in unprobed.tours.traces().cloned() {
        for step in &mut trace.steps {
            let words = step.acts.after.as_ref().map_or("", |act| &act.words);
            let ran = (0..).zip(FUNCTIONS).filter(|(_, (.., word))| words.contains(word));
            step.reach.ran = ran.map(|(id, _)| FunctionId(id)).chain([FunctionId(u32::MAX)]).collect();
            step.reach.unprobed = [FileId(1), FileId(u32::MAX)].into();
        }
        evidence.absorb(trace);
    }
    let summary = judge(&evidence, &about(settings));
    (evidence, summary)
}

fn patched() -> Settings {
    Settings { changes: changes(), ..event_coverage() }
}

#[test]
fn only_what_was_seen_to_run_is_covered() {
    let (_, summary) = run("Two", &patched());
    assert_eq!(summary.coverage.patch.map(|tally| (tally.covered, tally.total)), Some((3, 5)));
    assert_eq!(summary.functions_that_did_not_run(), [("notes.jar", vec!["readTIFFTile"])]);
    assert_eq!((summary.verdict, summary.unmeasured), (Verdict::Clean, vec!["Acme.jar".to_owned()]));
    assert_eq!(run("Two", &event_coverage()).1.coverage.patch, None);
}

#[test]
fn run_with_no_probe_at_all_is_unguided() {
    let mut settings = patched();
    settings.changes.functions.drain(..4);
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    let (probed, guided) = run("Two", &patched());
    for mut trace in probed.tours.traces().cloned() {
        trace.steps.iter_mut().for_each(|step| step.reach.ran.clear());
        evidence.absorb(trace);
    }
    let summary = judge(&evidence, &about(&settings));
    assert!(summary.unguided.is_some() && summary.patch_coverage().is_none() && guided.unguided.is_none());
    assert_eq!(summary.verdict, Verdict::Clean);
}

#[test]
fn required_share_gates_the_verdict() {
    let verdict = |requirement: &str, changes: Changes| {
        let Requirement { tier, patch } = requirement.parse().unwrap();
        run("Two", &Settings { require: tier, required_patch: patch, changes, ..event_coverage() }).1.verdict
    };
    assert_eq!([verdict("patch:60", changes()), verdict("patch:61", changes())], [Verdict::Clean, Verdict::Incomplete]);
    let mut with_a_script = changes();
    with_a_script.files[1].is_unmeasured = true;
    let unknown = Changes { unguided: Some(Unguided::NoFiles), ..Changes::default() };
    assert_eq!([verdict("patch:60", with_a_script), verdict("patch:1", unknown)], [Verdict::Incomplete; 2]);
    assert_eq!(verdict("patch:100", Changes::default()), Verdict::Clean);
    assert!("patch:101".parse::<Requirement>().is_err());
}

#[test]
fn function_of_the_revealing_step_alone_is_suspected_first() {
    let (_, summary) = run("Three", &patched());
    let code = &summary.findings[0].code;
    assert_eq!((code[0].as_str(), code.len()), ("countWords", 3));
    assert!(bug_report::in_markdown(&summary.findings[0], &summary, "").contains("1. countWords"));
}

#[test]
fn document_is_asked_for_until_one_is_given() {
    let (evidence, _) = run("Two", &patched());
    let asked = |document: &str| {
        let mut about = about(&patched());
        about.recipe.open.push(document.to_owned());
        let untested = judge(&evidence, &about).untested.into_iter();
        Vec::from_iter(untested.filter(|it| it.reason == "no-document").flat_map(|it| it.events))
    };
    assert_eq!([asked("a.pdf"), asked("scan.TIF")], [vec!["readTIFFTile"], vec![]]);
}

#[test]
fn shared_run_has_no_more_of_the_patch_than_it_should() {
    let (evidence, summary) = run("Three", &patched());
    let reopened = |(evidence, summary): (Evidence, Summary)| {
        let bundle = Bundle::open(&bundle::write(&evidence, &summary.about).unwrap()).unwrap();
        (bundle.judge(bundle.oracle()), format!("{:?}", bundle.about()))
    };
    let (redacted, stored) = reopened(redact(&evidence, &summary, &|text| text.replace("Acme", "X").into()));
    assert!(!stored.contains("Acme") && redacted.coverage.patch == summary.coverage.patch);
    let (cut, stored) = reopened(excerpt(&evidence, &summary, &|_| true));
    assert!(!stored.contains("Acme") && !stored.contains("spellCheck"));
    assert_eq!(cut.findings[0].code, summary.findings[0].code);
}
