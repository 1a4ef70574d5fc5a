use std::collections::BTreeSet;

use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::{Pair, Place, Side};
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Oracle, Severity, Verdict, bundle};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::application::{Application, Control, Effect};
use crate::{about, check, event_coverage, gather, titles};

const NAMES: [&str; 14] = [
    "Archive", "Bold", "Crop", "Draft", "Export", "Flip", "Group", "Hide", "Indent", "Join", "Keep", "Lock", "Merge",
    "Nudge",
];

pub fn applications() -> impl Strategy<Value = Application> {
    let effect = prop_oneof![
        4 => Just(None),
        3 => (0..3_u8).prop_map(|flag| Some(Effect::Set(flag))),
        3 => (1..4_usize).prop_map(|window| Some(Effect::Open(window))),
        1 => select(vec![Some(Effect::Close), Some(Effect::Exit), Some(Effect::Nothing)]),
    ];
    let place = select(vec![(0, None), (0, Some("File")), (0, Some("Tools")), (1, None), (2, None), (3, None)]);
    prop::collection::vec((effect, place, prop::option::weighted(0.25, 0..3_u8)), 1..NAMES.len()).prop_map(|parts| {
        let controls = parts.into_iter().zip(NAMES).map(|((effect, (window, menu), needs), name)| Control {
            window,
            menu,
            needs,
            ..effect.map_or_else(|| Control::saying(name), |effect| Control::new(name, effect))
        });
        Application::of([Control::saying("Start")].into_iter().chain(controls))
    })
}

/// The controls that a person can get to click, worked out from the model itself.
pub fn usable(application: &Application) -> Vec<&Control> {
    let (mut windows, mut flags) = (BTreeSet::from([0]), BTreeSet::new());
    let mut usable = Vec::new();
    for _ in 0..=application.controls.len() {
        let is_usable = |control: &&Control| {
            windows.contains(&control.window) && control.needs.is_none_or(|flag| flags.contains(&flag))
        };
        usable = application.controls.iter().filter(is_usable).collect();
        for control in &usable {
            match control.effect {
                Effect::Open(window) => windows.insert(window),
                Effect::Set(flag) => flags.insert(flag),
                _ => false,
            };
        }
    }
    usable
}

fn patched(application: &Application, name: &str, patch: impl Fn(&Control) -> Option<Control>) -> Application {
    Application::of(
        application
            .controls
            .iter()
            .filter_map(|control| if control.name == name { patch(control) } else { Some(control.clone()) }),
    )
}

/// An application, and the same with one usable control broken in some way.
pub fn updates() -> impl Strategy<Value = Pair<Application>> {
    let faults = select(vec![None, Some(Effect::Throw), Some(Effect::Say("Oops".to_owned()))]);
    (applications(), any::<Index>(), faults).prop_map(|(application, victim, fault)| {
        let victim = &victim.get(&usable(&application)).name;
        let after =
            patched(&application, victim, |control| Some(Control { effect: fault.clone()?, ..control.clone() }));
        Pair::new(application.clone(), after)
    })
}

pub fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_unchanged_application_is_clean_and_every_usable_control_is_compared(
        application in applications(),
        coverage in select(vec![Criterion::Event, Criterion::Edge, Criterion::Pair, Criterion::Random]),
        (isolated, jobs, seed) in (prop::bool::weighted(0.2), 1..4_usize, any::<u64>()),
    ) {
        let settings = Settings { coverage: Some(coverage), isolated, jobs, seed, ..Settings::default() };
        let evidence = gather(Pair::new(&application, &application), &settings);
        let summary = judge(&evidence, &about(&settings));
        prop_assert_eq!((summary.verdict, summary.findings.len()), (Verdict::Clean, 0), "{:?}", summary.unfinished);
        let compared: BTreeSet<_> = evidence.graphs.before.events().filter(|event| event.history.was_compared).map(|event| &event.wording.caption).collect();
        for control in usable(&application) {
            prop_assert!(compared.contains(&control.name), "{} was not compared", control.name);
        }
        let tally = if coverage == Criterion::Edge { summary.coverage.edges } else { summary.coverage.events };
        prop_assert_eq!(tally.covered + tally.infeasible, tally.total);
    }

    #[test]
    fn a_control_that_throws_is_one_crash_with_steps_that_end_in_it(application in applications(), pick: Index, seed: u64) {
        let plain: Vec<_> = usable(&application).into_iter().filter(|control| matches!(control.effect, Effect::Say(_))).collect();
        let name = &pick.get(&plain).name;
        let after = patched(&application, name, |control| Some(Control { effect: Effect::Throw, ..control.clone() }));
        let summary = check(&application, &after, &Settings { seed, ..event_coverage() });
        prop_assert_eq!(summary.findings.len(), 1, "{:?}", titles(&summary));
        let finding = &summary.findings[0];
        prop_assert!(finding.severity == Severity::Crash && finding.confirmed && finding.steps.last().unwrap().contains(name));
    }

    #[test]
    fn a_removed_control_is_named_under_the_same_id_whatever_the_seed(application in applications(), pick: Index, seed: u64) {
        let name = &pick.get(&usable(&application)).name;
        let after = patched(&application, name, |_| None);
        let ids = [0, seed].map(|seed| {
            let summary = check(&application, &after, &Settings { seed, ..event_coverage() });
            let broken = summary.findings.iter().filter(|finding| finding.severity > Severity::Info);
            broken.map(|finding| (finding.id.clone(), finding.widget.contains(name))).collect::<Vec<_>>()
        });
        prop_assert!(matches!(ids[0][..], [(_, true)]), "{:?}", ids);
        prop_assert_eq!(&ids[0], &ids[1]);
    }

    #[test]
    fn a_control_that_moves_into_a_menu_is_only_info(application in applications(), pick: Index) {
        let in_main: Vec<_> = usable(&application).into_iter().filter(|control| control.window == 0).collect();
        let after = patched(&application, &pick.get(&in_main).name, |control| Some(control.clone().in_menu("More")));
        let summary = check(&application, &after, &event_coverage());
        prop_assert_eq!(summary.verdict, Verdict::Clean, "{:?} {:?}", titles(&summary), summary.unfinished);
        prop_assert!(summary.findings.iter().any(|finding| ["moved", "renamed"].contains(&finding.kind.as_str())));
    }

    #[test]
    fn partners_are_one_to_one(before in applications(), after in applications()) {
        let evidence = gather(Pair::new(&before, &after), &event_coverage());
        for step in &evidence.tours.trace(0).steps {
            let comparison = evidence.comparer().compare(step.states.as_ref());
            for side in Side::BOTH {
                for (window, flat) in comparison.views[side].windows.iter().enumerate() {
                    for place in (0..flat.widgets.len()).map(|widget| Place { window, widget }) {
                        let back = comparison.pairing.partner(side, place).map(|partner| comparison.pairing.partner(side.other(), partner));
                        prop_assert!(back.is_none_or(|back| back == Some(place)));
                    }
                }
            }
        }
    }

    #[test]
    fn a_bundle_gives_the_run_s_own_summary_and_damage_gives_an_error(before in applications(), after in applications(), cut: Index) {
        let settings = event_coverage();
        let evidence = gather(Pair::new(&before, &after), &settings);
        let bytes = bundle::write(&evidence, &about(&settings)).unwrap();
        let reopened = Bundle::open(&bytes).unwrap();
        let json = |summary| serde_json::to_string(&summary).unwrap();
        prop_assert_eq!(json(reopened.judge(Oracle::default())), json(judge(&evidence, &about(&settings))));
        prop_assert!(Bundle::open(&bytes[..cut.index(bytes.len())]).is_err());
    }
}
