//! Many jobs at once, in simulated time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Guidance, Phase};
use patchwalk_core::queue::{Assignment, Queue, Record, Ticket};
use patchwalk_core::settings::Settings;
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::trace::Purpose;
use proptest::prelude::*;

use crate::application::{Application, Control, Effect};
use crate::properties::{seeded, updates};
use crate::{about, check, event_coverage, ids, launch};

/// In milliseconds, as for a large desktop application, with the default `--hang-limit`.
const LAUNCH: std::ops::Range<u64> = 1000..4000;
const STEP: std::ops::Range<u64> = 100..700;
const HANG: u64 = 10_000;

enum News {
    Step(Ticket),
    End(Ticket, Option<Box<Record>>),
}

/// Gives the evidence, and the share of the time for which the jobs were busy. `pace` seeds the durations.
fn run(update: Pair<&Application>, settings: &Settings, limit: u64, pace: u64) -> (Evidence, f64) {
    let (guidance, mut durations) = (Guidance::default(), Rng::with_seed(pace));
    let mut queue = Queue::new(Evidence::new(settings.clone(), settings.oracle));
    let mut waiting = VecDeque::from(queue.plan(&guidance, Phase::Open, |_| true));
    let (mut news, mut now, mut idle, mut busy) = (BTreeMap::new(), 0, settings.jobs, 0);
    while now < limit && !queue.is_empty() {
        while let Some(Assignment { ticket, plan, briefing, evidence, .. }) = waiting.pop_front_if(|_| idle > 0) {
            let record = launch::tour(&plan, &briefing, &evidence, &guidance, update, Pair::new(plan.seed, !plan.seed));
            let mut time = now + durations.u64(LAUNCH);
            for step in record.iter().flat_map(|record| &record.trace.steps[1..]) {
                time += if step.states.after.is_hung() { HANG } else { durations.u64(STEP) };
                news.insert((time, ticket), News::Step(ticket));
            }
            news.insert((time + 1, ticket), News::End(ticket, record.map(Box::new)));
            (idle, busy) = (idle - 1, busy + time.min(limit) - now);
        }
        let ((time, _), next) = news.pop_first().unwrap();
        now = time;
        match next {
            News::Step(ticket) => queue.note_step(ticket),
            News::End(ticket, record) => {
                queue.note_end(ticket, record.map(|record| *record));
                idle += 1;
            }
        }
        while queue.take_in() {
            waiting.extend(queue.plan(&guidance, Phase::Open, |_| true));
        }
    }
    (queue.into_evidence(), busy as f64 / (now.min(limit) * settings.jobs as u64) as f64)
}

/// Five menus and four dialogs. The update changes two messages, and hangs at one command.
fn large_update() -> Pair<Application> {
    let tools = |kind: &'static str, many| (0..many).map(move |number| Control::saying(&format!("{kind} {number}")));
    let menus = ["File", "Edit", "View", "Insert", "Help"]
        .map(|menu| Vec::from_iter(tools(menu, 12).map(|it| it.in_menu(menu))));
    let dialogs = ["Options", "Details", "Advanced", "Ask"].into_iter().zip(1..).flat_map(|(name, window)| {
        let inside = tools(name, 10).chain([Control::new("OK", Effect::Close)]).map(move |it| it.in_window(window));
        inside.chain([Control::new(name, Effect::Open(window))])
    });
    let before = Application::of(tools("Tool", 60).chain(menus.concat()).chain(dialogs));
    let mut after = before.clone();
    after.controls[7].effect = Effect::Say("Cannot do that".into());
    after.controls[80].effect = Effect::Nothing;
    after.controls[40].effect = Effect::HangSometimes(100);
    Pair::new(before, after)
}

#[test]
fn thirty_two_jobs_are_kept_busy_beside_confirmations_and_a_hang() {
    let settings = Settings { jobs: 32, ..Settings::default() };
    let (evidence, busy) = run(large_update().as_ref(), &settings, 600_000, 0);
    let mut kinds =
        Vec::from_iter(judge(&evidence, &about(&settings)).findings.into_iter().map(|finding| finding.kind));
    kinds.sort();
    assert_eq!(kinds, ["hang", "no-effect", "text"]);
    println!("the jobs were busy for {:.1}% of the time, in {} tours", 100.0 * busy, evidence.tours.len());
    assert!(busy >= 0.85);
}

#[test]
fn the_tests_do_not_depend_on_which_job_is_quicker() {
    let tours = |pace: u64| {
        let (evidence, _) = run(large_update().as_ref(), &Settings { jobs: 6, ..event_coverage() }, u64::MAX, pace);
        Vec::from_iter(evidence.tours.traces().map(|trace| (trace.request.purpose, trace.events_of_before())))
    };
    assert!(tours(1) == tours(2));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn several_jobs_give_the_findings_and_coverage_of_one(update in updates(), jobs in 2..6_usize) {
        let settings = Settings { jobs, ..event_coverage() };
        let several = judge(&run(update.as_ref(), &settings, u64::MAX, 0).0, &about(&settings));
        let one = check(&update.before, &update.after, &event_coverage());
        prop_assert_eq!((several.verdict, ids(&several), &several.unfinished), (one.verdict, ids(&one), &one.unfinished));
        prop_assert_eq!(several.coverage.events.covered, one.coverage.events.covered);
    }
}

#[test]
fn no_tour_waits_in_line_while_a_first_finding_is_being_confirmed() {
    let tool = |number: usize, verb: &str| {
        Control::new(&format!("Tool {}", "i".repeat(number)), Effect::Say(format!("{verb} {number}")))
    };
    let tools = |verb: &str| Application::of((1..120).map(|number| tool(number, verb)));
    let planned_after_the_first = |verb: &str| {
        let (settings, guidance) = (Settings { jobs: 2, ..event_coverage() }, Guidance::default());
        let mut queue = Queue::new(Evidence::new(settings.clone(), settings.oracle));
        let Assignment { ticket, plan, briefing, evidence, .. } =
            queue.plan(&guidance, Phase::Open, |_| true).remove(0);
        let update = Pair::new(tools("Did"), tools(verb));
        queue.note_end(ticket, launch::tour(&plan, &briefing, &evidence, &guidance, update.as_ref(), Pair::new(0, 0)));
        assert!(queue.take_in());
        queue.plan(&guidance, Phase::Open, |_| true).len()
    };
    assert_eq!([planned_after_the_first("Did"), planned_after_the_first("Lost")], [3, 2]);
}

#[test]
fn an_idle_job_makes_the_next_replay_at_another_pace() {
    let saying = |text: &str| Application::of([Control::new("Count", Effect::Say(text.to_owned()))]);
    let (update, guidance) = (Pair::new(saying("Two"), saying("Three")), Guidance::default());
    let settings = Settings { jobs: 4, ..event_coverage() };
    let (mut queue, mut most_paces) = (Queue::new(Evidence::new(settings.clone(), settings.oracle)), 0);
    loop {
        let round = queue.plan(&guidance, Phase::Open, |_| true);
        if round.is_empty() {
            break;
        }
        let replays = round.iter().filter(|it| it.plan.request.purpose == Purpose::Replay);
        most_paces = most_paces.max(BTreeSet::from_iter(replays.map(|it| it.plan.quiet_millis)).len());
        for Assignment { ticket, plan, briefing, evidence, .. } in round {
            queue.note_end(
                ticket,
                launch::tour(&plan, &briefing, &evidence, &guidance, update.as_ref(), Pair::new(0, 0)),
            );
        }
        while !queue.is_empty() && queue.take_in() {}
    }
    assert_eq!((most_paces, judge(queue.evidence(), &about(&settings)).findings.len()), (2, 1));
}
