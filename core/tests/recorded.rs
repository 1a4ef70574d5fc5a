//! The rules, on runs of small applications that the first release has recorded. `recorded/findings.json`
//! has what must be found in each. The screenshots are left out.

use std::collections::BTreeMap;
use std::fs;

use patchwalk_core::bundle::RunInfo;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::{MismatchKey, Side, Status};
use patchwalk_core::summary::judge;
use patchwalk_core::verdict::Accepted;
use patchwalk_core::{Bundle, Finding, Severity, Summary, Verdict};
use serde_json::{Value, json};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/recorded");
const FIELDS: [&str; 9] = ["id", "severity", "kind", "lifetime", "confirmed", "widget", "before", "after", "steps"];

fn recorded() -> impl Iterator<Item = (String, Bundle, Vec<Value>)> {
    let expected: BTreeMap<String, Vec<Value>> =
        serde_json::from_slice(&fs::read(format!("{FOLDER}/findings.json")).unwrap()).unwrap();
    assert_eq!(expected.len() + 1, fs::read_dir(FOLDER).unwrap().count());
    expected.into_iter().map(|(name, findings)| {
        let bundle = Bundle::open(&fs::read(format!("{FOLDER}/{name}.pwalk")).unwrap()).unwrap();
        (name, bundle, findings)
    })
}

#[test]
fn each_run_gives_the_findings_that_are_listed_for_it() {
    let outline = |finding: &Finding| {
        let finding = json!(finding);
        Value::from_iter(FIELDS.map(|field| (field, finding[field].clone())))
    };
    let wrong = Vec::from_iter(recorded().filter_map(|(name, bundle, expected)| {
        let found = Vec::from_iter(bundle.judge(bundle.oracle()).findings.iter().map(outline));
        (found != expected).then(|| format!("{name}: {}", json!(found)))
    }));
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A finding's id, severity, members and acceptance.
type Decision<'a> = (&'a str, Severity, &'a [MismatchKey], bool);

fn decisions(summary: &Summary) -> (Verdict, Vec<Decision<'_>>) {
    (summary.verdict, summary.all_findings().map(|it| (&*it.id, it.severity, &*it.basis.keys, it.accepted)).collect())
}

/// The report's own sentences cannot reach the rules, whose crate does not link it. These are all the others.
fn reworded(bundle: &Bundle, mut about: RunInfo) -> Summary {
    let reword =
        |text: &mut String| *text = String::from_iter(text.to_uppercase().chars().rev().chain(" anew".chars()));
    let mut evidence = Evidence::new(about.settings.clone(), bundle.oracle());
    for mut trace in bundle.traces().to_vec() {
        trace.result.complaint.iter_mut().for_each(reword);
        for step in &mut trace.steps {
            for side in Side::BOTH {
                step.acts[side].iter_mut().for_each(|act| reword(&mut act.words));
                if let Status::NotStarted { reason, .. } = &mut step.states[side].status {
                    reword(reason);
                }
            }
        }
        evidence.absorb(trace);
    }
    about.accepted.iter_mut().flat_map(|entry| [&mut entry.title, &mut entry.reason]).for_each(reword);
    about.remarks.iter_mut().chain(&mut about.incomplete_reason).for_each(reword);
    judge(&evidence, &about)
}

#[test]
fn rewording_changes_no_verdict_grouping_id_or_acceptance() {
    for (name, bundle, _) in recorded() {
        let (evidence, about) = (bundle.evidence(bundle.oracle()), bundle.about());
        let summary = judge(&evidence, about);
        assert_eq!(decisions(&reworded(&bundle, about.clone())), decisions(&summary), "{name}");

        let accepted: Vec<Accepted> = summary.findings.iter().map(|it| it.acceptance("Intended".into())).collect();
        let about = RunInfo { accepted, ..about.clone() };
        let summary = judge(&evidence, &about);
        assert!(summary.findings.iter().any(|finding| finding.accepted), "{name}");
        assert_eq!(decisions(&reworded(&bundle, about)), decisions(&summary), "{name}");
    }
}
