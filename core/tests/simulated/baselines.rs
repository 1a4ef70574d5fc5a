//! Checks in which BEFORE is played from a record.

use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Baseline, Guide};
use patchwalk_core::settings::{Mode, Provenance, Settings};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::{Summary, Verdict};
use proptest::prelude::*;

use crate::application::{Application, Control, Effect};
use crate::properties::{applications, seeded, updates};
use crate::{about, check, event_coverage, gather, go_on, ids, titles};

fn against_a_baseline(before: &Application, after: &Application, seed: u64) -> Summary {
    let recording = Settings { mode: Mode::Record, seed, ..event_coverage() };
    let traces = Vec::from_iter(gather(Pair::new(before, before), &recording).tours.traces().cloned());
    let settings = Settings { baseline: Some(Provenance::default()), seed: seed + 1, ..event_coverage() };
    let evidence = Evidence::new(settings.clone(), settings.oracle);
    let guide = Guide::Baseline(Baseline::new(&traces, true));
    judge(&go_on(evidence, guide, Pair::new(&Application::default(), after), |_| {}), &about(&settings))
}

#[test]
fn race_that_both_versions_have_is_no_finding() {
    let application = Application::of([Control::new("Load", Effect::Race("Loaded", "Loading", 50))]);
    let alarms = (0..40).filter(|seed| !against_a_baseline(&application, &application, *seed).findings.is_empty());
    assert_eq!(Vec::from_iter(alarms), [0; 0]);
}

#[test]
fn control_that_has_moved_is_followed() {
    let before = Application::of([Control::saying("Bold"), Control::saying("Crop")]);
    let after = Application::of([Control::saying("Bold"), Control::saying("Crop").in_menu("Tools")]);
    let summary = against_a_baseline(&before, &after, 0);
    assert_eq!(
        (summary.verdict, titles(&summary)),
        (Verdict::Clean, titles(&check(&before, &after, &event_coverage())))
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn unchanged_application_is_clean(application in applications()) {
        let (played, live) = (against_a_baseline(&application, &application, 0), check(&application, &application, &event_coverage()));
        prop_assert_eq!((played.verdict, played.findings.len()), (Verdict::Clean, 0), "{:?}", played.unfinished);
        prop_assert_eq!(played.coverage.events.covered, live.coverage.events.covered);
    }

    #[test]
    fn worst_finding_of_a_live_pair_is_found(update in updates()) {
        let (played, live) = (against_a_baseline(&update.before, &update.after, 0), check(&update.before, &update.after, &event_coverage()));
        prop_assert_eq!(played.verdict, live.verdict, "{:?} {:?}", played.unfinished, titles(&live));
        prop_assert!(live.findings.first().is_none_or(|worst| ids(&played).contains(&worst.id)), "{:?} {:?}", titles(&played), titles(&live));
    }
}
