//! The kinds of tour that explore, and the order in which they get their turns.

use super::close_look::Round;
use super::{Baseline, Guide, Phase, Plan, Situation, TOUR_LENGTH, baseline, rip, slots, suites};
use crate::evidence::Evidence;
use crate::remaining::{Duty, Goal, Link, RipTargets, Suite, WALK_LENGTH, survey, tries_at_a_user_test};
use crate::settings::{Mode, Settings, Tier};
use crate::state::{GoalKey, Key, Side};
use crate::trace::Purpose;

/// The first tour is short, because the weights and the first masks come from it.
const FIRST_TOUR_LENGTH: usize = 60;
/// The rip spends this many times as much on what both sides have as on what one has alone.
const SHARED_EFFORT: usize = 4;
/// The old settings are tried after this much effort on the rip, even if that is far from finished.
const EFFORT_BEFORE_OLD_SETTINGS: usize = 500;
/// While the rip goes on, dialogs are tried as they stand once there are this many to try.
const DEFAULTS_WORTH_A_TOUR: usize = 4;
/// The rip spends this many times as much as the close looks at changed code, until it is finished.
const RIP_FOR_CLOSE_LOOKS: usize = 3;
const OTHER_VALUES: &[Round] = &[Round::OtherValues, Round::OddValues, Round::EmptyFields];
/// What both sides have, and then what each has alone.
const SIDES: [Option<Side>; 3] = [None, Some(Side::After), Some(Side::Before)];

#[derive(Clone, Copy)]
enum Strategy<'a> {
    /// The first tour, which shows whether the applications start and what they are built on.
    Start,
    UserTests {
        tries: usize,
    },
    /// For one side's own events or the shared ones, and for one tier or all.
    Rip(Option<Side>, Option<Tier>),
    RetracedRip(Option<Side>, Option<Tier>),
    Answers,
    Survey,
    Defaults {
        fewest: usize,
    },
    OldSettings,
    Coverage,
    Variants,
    CloseLooks(&'static [Round]),
    Optional(Suite),
    /// The guide's own tours.
    Guided,
    BaselineAgain(&'a Baseline),
    BaselineExtras(&'a Baseline),
}

/// The tours of the first strategy that has any, and of later ones as far as jobs would otherwise be idle.
pub(super) fn plans(now: Situation<'_>) -> Vec<Plan> {
    let Situation { evidence, phase, open, .. } = now;
    let repeats = if evidence.settings.mode == Mode::Record { baseline::repeats(evidence) } else { Vec::new() };
    let can_go_on =
        phase != Phase::Last && (evidence.settings.mode.has_one_side() || evidence.tours.ever_started(Side::After));
    if !repeats.is_empty() || !(can_go_on || evidence.tours.is_empty()) {
        return repeats;
    }
    let (mut plans, mut has_had_the_first) = (Vec::<Plan>::new(), false);
    let mut jobs = if evidence.tours.is_empty() { 1 } else { evidence.settings.jobs };
    for strategy in order(now) {
        if has_had_the_first && open.len() + plans.len() >= jobs {
            break;
        }
        if strategy.waits_for_the_rip() && (now.is_ripping() || plans.iter().any(Plan::finds_events)) {
            continue;
        }
        let mut own = strategy.plans(now);
        let is_the_first = !has_had_the_first && !own.is_empty() && !evidence.tours.is_empty();
        has_had_the_first |= !own.is_empty();
        // Once only extras are left, none of them need keep a place free for a more urgent one.
        if is_the_first && matches!(strategy, Strategy::Variants | Strategy::Optional(_)) {
            jobs = slots(&evidence.settings);
        }
        own.retain(|plan| !open.iter().copied().chain(&plans).any(|other| other.overlaps(plan)));
        own.truncate(if is_the_first { usize::MAX } else { jobs.saturating_sub(open.len() + plans.len()) });
        plans.extend(own);
    }
    plans
}

fn order(now: Situation<'_>) -> Vec<Strategy<'_>> {
    match &now.guidance.guide {
        Guide::None => unguided(now),
        Guide::Routes(_) => [vec![Strategy::Guided], unguided(now)].concat(),
        Guide::OnlyCoverage => vec![Strategy::Coverage],
        Guide::Monkey => vec![Strategy::Guided],
        Guide::Baseline(baseline) => {
            let new = Some(Side::After);
            let mut order = vec![
                Strategy::Guided,
                Strategy::Rip(new, None),
                Strategy::RetracedRip(new, None),
                Strategy::BaselineAgain(baseline),
            ];
            if now.evidence.settings.coverage.is_none() && now.phase == Phase::Open {
                order.push(Strategy::BaselineExtras(baseline));
            }
            order
        }
    }
}

fn unguided<'a>(now: Situation<'_>) -> Vec<Strategy<'a>> {
    if now.evidence.tours.is_empty() {
        return vec![if now.guidance.written.is_empty() { Strategy::Start } else { Strategy::UserTests { tries: 1 } }];
    }
    let ripped = |alone: Option<Side>| now.effort(|request| request.purpose == Purpose::Rip && request.alone == alone);
    let spent_on = |purpose: Purpose| now.effort(|request| request.purpose == purpose);
    let Settings { coverage, mode, .. } = now.evidence.settings;
    let has_extras = now.phase == Phase::Open && coverage.is_none() && mode != Mode::Rip;

    // What is new holds the partners of what has moved, so it gets a turn even if the rip is never finished.
    let is_due = |alone: &Option<Side>| SHARED_EFFORT * (ripped(*alone) + FIRST_TOUR_LENGTH) < ripped(None);
    let due = |tier: Option<Tier>| SIDES.into_iter().filter(is_due).map(move |alone| Strategy::Rip(alone, tier));
    let rip = |tier: Option<Tier>| {
        SIDES
            .map(|alone| Strategy::Rip(alone, tier))
            .into_iter()
            .chain(SIDES.map(|alone| Strategy::RetracedRip(alone, tier)))
    };
    let (is_tiered, last) = (now.evidence.settings.is_tiered(), now.evidence.settings.last_tier());

    let mut order = vec![Strategy::UserTests { tries: 1 }];
    if is_tiered {
        order.extend(due(Some(Tier::Tasks)).chain(rip(Some(Tier::Tasks))));
    }
    if has_extras && RIP_FOR_CLOSE_LOOKS * spent_on(Purpose::Patch) < ripped(None) {
        order.push(Strategy::CloseLooks(OTHER_VALUES));
    }
    if last >= Duty::OldSettings.tier() && ripped(None) >= EFFORT_BEFORE_OLD_SETTINGS {
        order.push(Strategy::OldSettings);
    }
    if is_tiered && last >= Tier::Commands {
        order.extend(due(Some(Tier::Commands)).chain(rip(Some(Tier::Commands))));
    }
    if has_extras {
        order.extend([OTHER_VALUES, &[Round::Fresh]].map(Strategy::CloseLooks));
    }
    if last == Tier::Events {
        order.push(Strategy::Defaults { fewest: DEFAULTS_WORTH_A_TOUR });
        order.extend(due(is_tiered.then_some(last)));
    }

    for duty in Duty::IN_TURN.into_iter().filter(|duty| duty.tier() <= last) {
        match duty {
            Duty::Events if last < Tier::Events => {}
            Duty::Events => order.extend(rip(is_tiered.then_some(last))),
            // Once the rip has shown where controls have moved, a test that AFTER could not follow may be repaired.
            Duty::UserTests => order.push(Strategy::UserTests { tries: 2 }),
            Duty::Answers => order.push(Strategy::Answers),
            Duty::Survey => {
                // A survey is long, and each finds less than the one before, so they take turns with the variants.
                let is_ahead = has_extras && spent_on(Purpose::Variants) < spent_on(Purpose::Survey);
                order.extend((is_ahead && survey_goal(now.evidence).is_some()).then_some(Strategy::Variants));
                order.push(Strategy::Survey);
            }
            Duty::Defaults => order.push(Strategy::Defaults { fewest: 1 }),
            Duty::OldSettings if now.is_ripping() => {}
            Duty::OldSettings => order.push(Strategy::OldSettings),
            Duty::Coverage => order.push(Strategy::Coverage),
        }
    }
    if has_extras {
        let optional = |suite: Suite, thrift: usize| (thrift * spent_on(suite.purpose()), Strategy::Optional(suite));
        let variants = (spent_on(Purpose::Variants), Strategy::Variants);
        let mut extras =
            [variants, optional(Suite::Sequences(2), 3), optional(Suite::Pairs, 6), optional(Suite::InitialEvents, 3)];
        extras.sort_by_key(|(spent, _)| *spent);
        order.extend(extras.map(|(_, strategy)| strategy));
    }
    order
}

impl Strategy<'_> {
    /// Whether it has only a few tries, which it must not spend on a graph that is still growing.
    fn waits_for_the_rip(self) -> bool {
        matches!(
            self,
            Self::UserTests { tries: 2 }
                | Self::RetracedRip(_, None | Some(Tier::Events))
                | Self::Answers
                | Self::Survey
                | Self::Defaults { fewest: 1 }
                | Self::BaselineAgain(_)
        )
    }

    fn plans(self, now: Situation<'_>) -> Vec<Plan> {
        let evidence = now.evidence;
        let ripping = || rip::plan(evidence, RipTargets::all(None));
        let with_goals = |duty: Duty, fewest: usize, model: Plan| {
            let goals = duty.goals(evidence);
            Vec::from_iter((goals.len() >= fewest).then_some(Plan { goals, ..model }))
        };
        let opening_with =
            |goal: Option<Goal>, model: Plan| Vec::from_iter(goal.map(|goal| Plan { opening: vec![goal], ..model }));
        match self {
            Self::Start => vec![Plan { length: FIRST_TOUR_LENGTH, ..rip::plan(evidence, first_targets(evidence)) }],
            Self::UserTests { tries } => user_tests(now, tries),
            Self::Rip(alone, tier) => rip::routed(evidence, alone, tier),
            Self::RetracedRip(alone, tier) => rip::retraced(evidence, alone, tier),
            Self::Answers => with_goals(Duty::Answers, 1, ripping()),
            Self::Survey => opening_with(survey_goal(evidence), ripping().for_purpose(Purpose::Survey)),
            Self::Defaults { fewest } => with_goals(Duty::Defaults, fewest, Plan { rip: None, ..ripping() }),
            Self::OldSettings => {
                opening_with(Duty::OldSettings.goals(evidence).pop(), Plan::new(Purpose::OldSettings, None))
            }
            Self::Coverage => suites::required(evidence),
            Self::Variants => suites::variants(now),
            Self::CloseLooks(rounds) => suites::close_looks(rounds, now),
            Self::Optional(suite) => suites::optional(suite, now),
            Self::Guided => match &now.guidance.guide {
                Guide::Routes(routes) => routes.plans(evidence),
                Guide::Baseline(baseline) => baseline.first_passes(true, evidence),
                _ => opening_with(Some(blind_walk(now)), Plan::new(Purpose::Random, None)),
            },
            Self::BaselineAgain(baseline) => baseline.second_passes(evidence),
            Self::BaselineExtras(baseline) => baseline.first_passes(false, evidence),
        }
    }
}

fn first_targets(evidence: &Evidence) -> RipTargets {
    RipTargets { tier: evidence.settings.is_tiered().then_some(Tier::Tasks), ..RipTargets::all(None) }
}

fn survey_goal(evidence: &Evidence) -> Option<Goal> {
    survey::retrial(evidence).or_else(|| Duty::Survey.goals(evidence).pop())
}

fn blind_walk(now: Situation<'_>) -> Goal {
    let length = if now.evidence.settings.isolated { WALK_LENGTH } else { TOUR_LENGTH };
    let id = GoalKey(Key::of("monkey").nth(now.evidence.tours.len() + now.open.len()));
    Goal { id, events: Vec::new(), link: Link::Blind(length) }
}

/// The tests that have not come to their end in so many tries. Each goes on to explore from where it ends, but
/// not for long while others wait.
fn user_tests(Situation { evidence, guidance, .. }: Situation<'_>, most_tries: usize) -> Vec<Plan> {
    let is_due = |number: &usize| {
        let tries = Vec::from_iter(tries_at_a_user_test(*number, &evidence.tours));
        tries.len() < most_tries && tries.iter().all(|one| one.complaint.is_some())
    };
    let plan = |number: usize| {
        let mut plan = rip::plan(evidence, first_targets(evidence)).for_purpose(Purpose::Written);
        if evidence.tours.is_empty() || number + 1 < guidance.written.len() {
            plan.length = FIRST_TOUR_LENGTH / guidance.written.len();
        }
        plan.request.written = Some(number);
        plan
    };
    (0..guidance.written.len()).filter(is_due).take(slots(&evidence.settings)).map(plan).collect()
}
