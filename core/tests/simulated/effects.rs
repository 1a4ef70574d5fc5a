//! What an application does with typed text, and outside its windows.

use patchwalk_core::settings::Settings;
use patchwalk_core::state::IncidentKind::{Copied, FailedRequest, Launch, Submission, Written};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Verdict, bundle};

use crate::application::{Application, Control, Effect};
use crate::{about, check, checks, event_coverage, gather};

fn form(effect: Effect) -> Application {
    Application::of([Control::new("Name", Effect::Field), Control::new("Save", effect)])
}

#[test]
fn each_kind_of_effect_has_its_kind_of_finding() {
    for (old, new, kind) in [
        (Effect::AddItem("Dear "), Effect::AddItem("Deer "), "text"),
        (Effect::Report(Submission, "POST /a", "name: "), Effect::Report(Submission, "POST /a", "nom: "), "sent-data"),
        (Effect::Nothing, Effect::Report(FailedRequest, "GET /a", "status 500"), "failed-request"),
        (Effect::Report(Written, "~/a.csv", "name,"), Effect::Report(Written, "~/a.csv", "name;"), "file"),
        (Effect::Report(Copied, "clipboard", "a"), Effect::Report(Copied, "clipboard", "b"), "clipboard"),
        (Effect::Report(Launch, "lpr", "a\none"), Effect::Report(Launch, "lpr", "a\ntwo"), "effect"),
    ] {
        let summary = check(&form(old), &form(new), &event_coverage());
        assert_eq!(Vec::from_iter(summary.findings.iter().map(|finding| &finding.kind)), [kind]);
    }
}

#[test]
fn a_file_that_agrees_is_not_kept() {
    let application = form(Effect::Report(Written, "~/a.csv", "salaries"));
    let evidence = gather(Pair::new(&application, &application), &event_coverage());
    assert!(evidence.tours.steps().all(|step| !format!("{:?}", step.states).contains("salaries")));
    assert_eq!(judge(&evidence, &about(&event_coverage())).identical.len(), 1);
}

#[test]
fn a_time_stamp_that_sometimes_agrees_is_seldom_a_finding_and_hides_none() {
    let [old, new] =
        ["saved at {} total 5 ", "saved at {} total 6 "].map(|text| form(Effect::Report(Written, "~/a", text)));
    let alarms = checks(&old, &old).take(200).filter(|summary| summary.verdict != Verdict::Clean).count();
    assert!(alarms <= 2, "{alarms} false alarms in 200 runs");
    assert!(checks(&old, &new).take(50).all(|summary| summary.verdict == Verdict::Regressed));
}

#[test]
fn a_mask_applies_to_the_verdict_and_not_to_the_record() {
    let [old, new] = ["Took 5 ms", "Took 9 ms"].map(|text| form(Effect::Say(text.into())));
    let settings = Settings { masks: vec![r"\d+ MS".into()], ..event_coverage() };
    let evidence = gather(Pair::new(&old, &new), &settings);
    let bundle = Bundle::open(&bundle::write(&evidence, &about(&settings)).unwrap()).unwrap();
    assert_eq!(bundle.judge(bundle.oracle()).verdict, Verdict::Clean);
    let unmasked = judge(&bundle.evidence_under(event_coverage(), bundle.oracle()), &about(&event_coverage()));
    assert_eq!(Vec::from_iter(unmasked.all_findings().map(|finding| &finding.after)), ["Took 9 ms"]);
}
