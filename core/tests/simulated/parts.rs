//! Runs that are made in parts: as shards, or before and after a kill.

use patchwalk_core::bundle::{self, Journal, Misfit, RunInfo, merge};
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Guide, Routes};
use patchwalk_core::remaining::survey::is_surveyed;
use patchwalk_core::settings::{Criterion, Mode, Settings, Shard};
use patchwalk_core::state::{Key, Pair};
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Summary, Verdict};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::application::{Application, Control};
use crate::properties::{seeded, updates};
use crate::{about, check, event_coverage, gather, go_on, ids};

fn shards(update: Pair<&Application>, settings: &Settings, of: usize) -> Vec<Bundle> {
    let plan = gather(Pair::new(update.before, update.before), &Settings { mode: Mode::Rip, ..Settings::default() });
    let settings = Settings { is_surveyed: is_surveyed(&plan), ..settings.clone() };
    let run = |shard: Shard| {
        let mut evidence = Evidence::new(settings.clone(), settings.oracle);
        let routes;
        (routes, evidence.scope) = Routes::of_a_shard(&plan, shard, &settings);
        let about = RunInfo { shard: Some(shard), guide: Some(Key::of("plan")), ..about(&settings) };
        Bundle::open(&bundle::write(&go_on(evidence, Guide::Routes(routes), update, |_| {}), &about).unwrap()).unwrap()
    };
    (1..=of).map(|number| run(Shard { number, of })).collect()
}

fn merged(shards: Vec<Bundle>) -> Summary {
    let whole = merge(shards).unwrap();
    whole.judge(whole.oracle())
}

fn unchanged(settings: &Settings, of: usize) -> Vec<Bundle> {
    let application = Application::of(["Bold", "Crop"].map(Control::saying));
    shards(Pair::new(&application, &application), settings, of)
}

#[test]
fn missing_shard_is_named_and_never_clean() {
    let mut shards = unchanged(&event_coverage(), 3);
    shards.remove(1);
    let summary = merged(shards);
    assert_eq!(summary.verdict, Verdict::Incomplete);
    assert_eq!(summary.unfinished, ["1 shard is missing: 2/3"]);
    assert_eq!(merged(unchanged(&event_coverage(), 3)).verdict, Verdict::Clean);
}

#[test]
fn repeated_and_foreign_shards_are_named() {
    let with = |settings: Settings, of: usize| {
        merge(unchanged(&event_coverage(), 2).into_iter().chain(unchanged(&settings, of).pop()).collect()).err()
    };
    assert_eq!(with(event_coverage(), 2), Some(Misfit::Repeated(1, 2)));
    assert_eq!(with(event_coverage(), 3), Some(Misfit::Foreign(2, "another number of shards")));
    let other_tests = Settings { coverage: Some(Criterion::Edge), ..event_coverage() };
    assert_eq!(with(other_tests, 2), Some(Misfit::Foreign(2, "another --coverage, --require or --isolated")));
}

#[test]
fn shards_share_the_edges_out() {
    let application = Application::of((0..30).map(|number| Control::saying(&format!("Tool {number}"))));
    let settings = Settings { coverage: Some(Criterion::Edge), ..Settings::default() };
    let whole = check(&application, &application, &settings);
    let shards = shards(Pair::new(&application, &application), &settings, 4);
    let longest = shards.iter().map(|shard| shard.judge(shard.oracle()).steps).max().unwrap();
    assert!(5 * longest < 2 * whole.steps, "{longest} of {} steps", whole.steps);
    assert_eq!(merged(shards).coverage.edges.covered, whole.coverage.edges.covered);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn merged_shards_give_the_findings_and_coverage_of_one_run(
        update in updates(),
        (coverage, of) in (select(vec![Criterion::Event, Criterion::Edge]), 1..5_usize),
    ) {
        let settings = Settings { coverage: Some(coverage), ..Settings::default() };
        let (one, merged) = (check(&update.before, &update.after, &settings), merged(shards(update.as_ref(), &settings, of)));
        prop_assert_eq!((merged.verdict, ids(&merged), &merged.unfinished), (one.verdict, ids(&one), &one.unfinished));
        prop_assert_eq!(merged.coverage.events.covered, one.coverage.events.covered);
    }

    #[test]
    fn run_that_goes_on_from_any_cut_of_its_journal_ends_the_same(update in updates(), cut in any::<Index>()) {
        let settings = Settings { coverage: Some(Criterion::Edge), ..Settings::default() };
        let mut journal = Journal::default();
        let head = journal.head(&about(&settings)).unwrap();
        let mut tours = Vec::new();
        let whole = go_on(Evidence::new(settings.clone(), settings.oracle), Guide::None, update.as_ref(), |evidence| {
            tours.extend(journal.tour(evidence.tours.trace(evidence.tours.len() - 1), Vec::new(), 0.0).unwrap());
        });
        let left = Journal::read(&[&head, &tours[..cut.index(tours.len())]].concat()).unwrap();
        prop_assert!(left.traces().len() < whole.tours.len());
        let resumed = go_on(left.evidence(settings.oracle), Guide::None, update.as_ref(), |_| {});
        let json = |evidence: &Evidence| serde_json::to_value(judge(evidence, &about(&settings))).unwrap();
        prop_assert_eq!(json(&resumed), json(&whole));
    }
}
