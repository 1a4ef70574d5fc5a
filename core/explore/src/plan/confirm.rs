//! Tours that confirm mismatches, cut them to their shortest steps, and watch whether they heal.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{LAUNCH_COST, Plan, Situation, slots};
use crate::Severity;
use crate::compare::{Ending, Episode, Hidden};
use crate::evidence::Evidence;
use crate::graph::Event;
use crate::remaining::{Goal, Link};
use crate::settings::Tier;
use crate::state::{EventKey, GoalKey, Key, MismatchKey, Side};
use crate::trace::{At, Purpose, TourRequest};
use crate::verdict::{Cause, ConfirmationStatus, Occurrence, Suspect, points_at_the_patch};

/// With fewer triggers than this, a launch for each costs little more, and shortens their steps as well.
const FEWEST_REVISITED: usize = 3;
const MAX_REVISITED: usize = 50;
const REVISITS: usize = 4;
/// When nothing is more urgent, a confirmed mismatch gets a few more chances to turn out a race.
const TRIES_GIVEN_TIME: usize = 6;
const TRIES_AT_ONCE: usize = 3;
const SHORTENINGS: usize = 40;
/// After so many, the rest waits until lesser mismatches have been confirmed.
const URGENT_SHORTENINGS: usize = 6;
const STEPS_PAST_A_MISMATCH: usize = 20;
const LONG_SCRIPT: usize = 12;
/// Replays take turns at these paces, so that a race gets the chance to go the other way.
const QUIET_MILLIS: [u64; 3] = [120, 0, 30];
const QUIET_MILLIS_IN_A_TOUR: u64 = 2000;

/// Tours for what would be the worst finding so far, until one fails the run. They go before all others, so that a
/// short run has a verdict. Only a mismatch that has always recurred gets them; unless `may_begin`, one that has.
pub(super) fn of_leads(causes: &[Cause<'_>], now: Situation<'_>, may_begin: bool) -> Vec<Plan> {
    let evidence = now.evidence;
    let worst =
        causes.iter().find(|cause| cause.root().status == ConfirmationStatus::Confirmed).map(|cause| cause.severity);
    if worst >= Some(evidence.settings.fail_on) {
        return Vec::new();
    }
    let mut leads = unconfirmed(&causes[..causes.partition_point(|cause| Some(cause.severity) > worst)], evidence);
    leads.retain(|lead| lead.recurrence.seen == lead.recurrence.tries && (may_begin || lead.recurrence.seen > 1));
    leads.sort_by_key(|lead| {
        (lead.mismatch().severity < evidence.settings.fail_on, lead.recurrence.seen == 1, !is_likely(lead, evidence))
    });
    // One that has recurred is near its proof, and others would take the processor from it.
    if leads.first().is_some_and(|lead| lead.recurrence.seen > 1) {
        leads.truncate(evidence.settings.jobs.div_ceil(2));
    }
    let open = LazyCell::new(|| unconfirmed(causes, evidence));
    distinct(leads.into_iter().map(|lead| another_try(lead, &open, now)), now)
}

/// The most useful tours first. Unless it `has_time`, a confirmed mismatch only gets its first cut.
pub(super) fn plans(causes: &[Cause<'_>], now: Situation<'_>, has_time: bool) -> Vec<Plan> {
    let evidence = now.evidence;
    let (serious, minor) = causes.split_at(causes.partition_point(|cause| cause.severity >= threshold(evidence)));
    let open = unconfirmed(causes, evidence);
    let first_cut = |suspect: &&Suspect<'_>| cuts(suspect, evidence) == 0;
    let shorten = |suspect: &Suspect<'_>| shortening(suspect, now);
    let try_again = |suspect: &Suspect<'_>| another_try(suspect, &open, now);
    let is_worth_more_tries = |suspect: &&Suspect<'_>| {
        let mismatch = suspect.mismatch();
        let is_sure = mismatch.is_structural() || (mismatch.role.is_none() && !mismatch.kind.is_of_output());
        !is_sure
            && suspect.recurrence.tries.max(evidence.replays.spent_on(suspect.key, Purpose::Replay)) < TRIES_GIVEN_TIME
    };
    let plans = revisit(&open, evidence)
        .into_iter()
        .chain(confirmed(serious).filter(first_cut).filter_map(shorten))
        .chain(unconfirmed(serious, evidence).into_iter().map(try_again));
    let refinements = confirmed(serious)
        .filter(|suspect| cuts(suspect, evidence) < URGENT_SHORTENINGS)
        .filter_map(shorten)
        .chain(confirmed(serious).filter_map(|suspect| watch(suspect, evidence)))
        .chain(unconfirmed(minor, evidence).into_iter().map(try_again))
        .chain(confirmed(minor).filter(first_cut).filter_map(shorten))
        .chain(confirmed(serious).filter_map(shorten))
        .chain(confirmed(serious).filter(is_worth_more_tries).map(|suspect| replay(suspect, &[suspect], evidence)));
    distinct(plans.chain(refinements.take(if has_time { usize::MAX } else { 0 })), now)
}

fn is_likely(lead: &Suspect<'_>, evidence: &Evidence) -> bool {
    let (reach, graph) = (&evidence.tours.step(lead.best().at).reach, &evidence.graphs[lead.best().lead()]);
    lead.mismatch().severity >= evidence.settings.fail_on && points_at_the_patch(lead.mismatch(), reach, graph)
}

fn threshold(evidence: &Evidence) -> Severity {
    evidence.settings.fail_on.min(Severity::Changed)
}

/// The first few that can be made, and have scripts of their own.
fn distinct(plans: impl Iterator<Item = Plan>, Situation { evidence, guidance, .. }: Situation<'_>) -> Vec<Plan> {
    let mut scripts = BTreeSet::new();
    let possible = plans.filter_map(|plan| guidance.guide.adapt(plan, evidence));
    possible.filter(|plan| scripts.insert(plan.request.script.clone())).take(slots(&evidence.settings)).collect()
}

fn cuts(suspect: &Suspect<'_>, evidence: &Evidence) -> usize {
    evidence.replays.spent_on(suspect.key, Purpose::Shorten)
}

/// The first try takes the fewest steps, which makes the later ones cheap if it works. A likely lead gets all its tries
/// at once, and a short way to it is not put at risk for that.
fn another_try(suspect: &Suspect<'_>, open: &[&Suspect<'_>], now: Situation<'_>) -> Plan {
    let evidence = now.evidence;
    let is_short_enough = suspect.best().at.step <= LONG_SCRIPT && is_likely(suspect, evidence);
    let cut = (cuts(suspect, evidence) == 0 && !is_short_enough).then(|| shortening(suspect, now)).flatten();
    cut.unwrap_or_else(|| replay(suspect, open, evidence))
}

fn unconfirmed<'a, 'b>(causes: &'a [Cause<'b>], evidence: &Evidence) -> Vec<&'a Suspect<'b>> {
    let mut open: Vec<_> = causes
        .iter()
        .flat_map(|cause| &cause.members)
        .filter(|suspect| suspect.status == ConfirmationStatus::Unconfirmed)
        .collect();
    // One mismatch that is dear to replay, or will not make up its mind, must not starve the others.
    open.sort_by_key(|suspect| {
        let misses = suspect.recurrence.tries - suspect.recurrence.seen;
        // A first try takes the fewest steps, and differences of the screen alone are the likeliest to be chance.
        let steps =
            if cuts(suspect, evidence) == 0 { suspect.best().at.step.min(LONG_SCRIPT) } else { suspect.best().at.step };
        (1 + misses + usize::from(suspect.mismatch().is_on_the_screen())) * (LAUNCH_COST + steps)
            / if suspect.mismatch().severity >= Severity::Broken { 2 } else { 1 }
    });
    open
}

fn confirmed<'a, 'b>(causes: &'a [Cause<'b>]) -> impl Iterator<Item = &'a Suspect<'b>> {
    // What has only been seen to grow out of another difference may turn out to have a cause of its own.
    let leads = causes.iter().flat_map(|cause| {
        let consequences = cause.members[1..].iter().filter(|member| member.best().stretch.follows.is_some());
        [cause.root()].into_iter().chain(consequences)
    });
    leads.filter(|suspect| suspect.status == ConfirmationStatus::Confirmed && !suspect.mismatch().is_of_version())
}

fn scripted(
    purpose: Purpose,
    alone: Option<Side>,
    script: Vec<EventKey>,
    suspects: Vec<MismatchKey>,
    evidence: &Evidence,
) -> Plan {
    let mut plan = Plan::new(purpose, alone);
    let turn = evidence.replays.spent_on(suspects[0], purpose);
    if matches!(purpose, Purpose::Revisit | Purpose::Replay) {
        plan.quiet_millis = pace(turn, script.len());
    }
    plan.opening = vec![Goal::new(script.clone(), Link::Free)];
    (plan.request.script, plan.request.suspects) = (script, suspects);
    plan
}

fn pace(turn: usize, steps: usize) -> u64 {
    QUIET_MILLIS[turn % QUIET_MILLIS.len()].min(QUIET_MILLIS_IN_A_TOUR / steps.max(1) as u64)
}

/// The try that would come after a replay.
pub(super) fn successor(plan: &Plan, evidence: &Evidence) -> Option<Plan> {
    let suspect = plan.request.suspects.first().filter(|_| plan.request.purpose == Purpose::Replay)?;
    let quiet_millis = pace(1 + evidence.replays.spent_on(*suspect, Purpose::Replay), plan.request.script.len());
    Some(Plan {
        quiet_millis,
        dice: plan.dice + u16::from(plan.dice > 0),
        seed: Key(plan.seed).nth(1).0,
        ..plan.clone()
    })
}

/// The other tries that a lead needs, if the patch makes it likely that all of them will show it. Planned at once, they
/// can run side by side, and none waits for a long tour to be taken in.
pub(super) fn further_tries(first: &Plan, causes: &[Cause<'_>], evidence: &Evidence) -> Vec<Plan> {
    let has_company = evidence.settings.jobs > 1 && evidence.settings.baseline.is_none();
    let lead =
        causes.iter().flat_map(|cause| &cause.members).find(|it| first.request.suspects.first() == Some(&it.key));
    let lead = lead.filter(|lead| has_company && is_likely(lead, evidence));
    let lacking = lead.map_or(0, |it| it.launches_needed(it.best(), evidence).saturating_sub(it.recurrence.seen));
    let another = |turn: usize| {
        let TourRequest { alone, script, suspects, .. } = first.request.clone();
        let quiet_millis = pace(turn, script.len());
        let dice = if first.dice > 0 { first.dice + turn as u16 } else { 0 };
        let seed = Key(first.seed).nth(turn).0;
        Plan { quiet_millis, dice, seed, ..scripted(Purpose::Replay, alone, script, suspects, evidence) }
    };
    (1..lacking.min(TRIES_AT_ONCE)).map(another).collect()
}

/// The tour that takes the steps up to `at` again, for the mismatches with these keys.
pub fn replay_of(at: At, keys: &[MismatchKey], evidence: &Evidence) -> Plan {
    let trace = evidence.tours.trace(at.tour);
    scripted(Purpose::Replay, trace.request.alone, trace.script(at.step), keys.to_vec(), evidence)
}

/// One tour past the triggers of all the mismatches that seem not to depend on state.
fn revisit(open: &[&Suspect<'_>], evidence: &Evidence) -> Option<Plan> {
    let (mut triggers, mut suspects) = (Vec::new(), Vec::new());
    // Whichever comes first is cut to its shortest steps for free.
    let mut open = open.to_vec();
    open.sort_by_key(|suspect| Reverse((suspect.mismatch().severity >= Severity::Changed, suspect.best().at.step)));
    for suspect in open.iter().filter(|suspect| evidence.replays.spent_on(suspect.key, Purpose::Revisit) < REVISITS) {
        let trigger = suspect.best().trigger.and_then(|trigger| evidence.graphs.before.event(trigger));
        let Some(trigger) =
            trigger.filter(|trigger| !trigger.history.ends_tour && suspect.is_steady(suspect.best(), evidence))
        else {
            continue;
        };
        if !triggers.contains(&trigger.key) && triggers.len() < MAX_REVISITED {
            triggers.push(trigger.key);
        }
        if triggers.contains(&trigger.key) {
            suspects.push(suspect.key);
        }
    }
    (triggers.len() >= FEWEST_REVISITED).then(|| scripted(Purpose::Revisit, None, triggers, suspects, evidence))
}

fn replay(suspect: &Suspect<'_>, open: &[&Suspect<'_>], evidence: &Evidence) -> Plan {
    let own = suspect.best();
    // A long replay is dear, so it goes on to serve the other mismatches of its tour.
    let is_served =
        |other: &Occurrence<'_>| other.at == own.at || (other.at.tour == own.at.tour && own.at.step > LONG_SCRIPT);
    let served = open.iter().filter(|other| is_served(other.best()));
    let last = served.clone().map(|other| other.best()).max_by_key(|other| other.at).unwrap_or(own);
    let keys = served.map(|other| other.key).collect();
    let plan = scripted(Purpose::Replay, own.alone, last.script(&evidence.tours), keys, evidence);
    // With the same random numbers, a version that draws one more would always seem to differ.
    let may_be_random = evidence.settings.baseline.is_none() && suspect.mismatch().differing_ids().is_some();
    Plan {
        dice: if may_be_random { 1 + evidence.replays.spent_on(suspect.key, Purpose::Replay) as u16 } else { 0 },
        ..plan
    }
}

fn shortening(suspect: &Suspect<'_>, Situation { evidence, guidance, .. }: Situation<'_>) -> Option<Plan> {
    let (occurrence, spent) = (suspect.best(), cuts(suspect, evidence));
    let (graph, script) = (&evidence.graphs[occurrence.lead()], occurrence.script(&evidence.tours));
    let (&trigger, earlier) = script.split_last().filter(|_| spent < SHORTENINGS)?;
    let reaching = graph.reaching_path(trigger);
    // The walker opens menus by itself, and takes the reaching path of whatever is not available.
    let earlier: Vec<_> =
        earlier.iter().copied().filter(|event| !graph.event(*event).is_some_and(Event::is_menu)).collect();
    let is_bare = script.len() <= reaching.len() + 1 && earlier.iter().all(|event| reaching.contains(event));
    let mut candidates =
        subsequences(&earlier).take(if is_bare { 1 } else { usize::MAX }).map(|kept| [&kept[..], &[trigger]].concat());
    let candidate = candidates.find(|candidate| {
        evidence.replays.times_ordered(occurrence.alone, candidate) == 0
            && (occurrence.alone.is_some() || guidance.guide.can_play(candidate))
    })?;

    let mut plan = scripted(Purpose::Shorten, occurrence.alone, candidate, vec![suspect.key], evidence);
    // The first cut usually works, which saves a launch for watching. In a large application most suspects are noise.
    if spent == 0 && (suspect.status == ConfirmationStatus::Confirmed || evidence.settings.require == Tier::Events) {
        plan.opening.extend(lingering(suspect, evidence).into_iter().flatten());
    }
    Some(plan)
}

/// Brings a mismatch about and carries on, to see whether it heals.
fn watch(suspect: &Suspect<'_>, evidence: &Evidence) -> Option<Plan> {
    let lingering =
        lingering(suspect, evidence).filter(|_| evidence.replays.spent_on(suspect.key, Purpose::Watch) == 0)?;
    let mut plan = scripted(Purpose::Watch, None, suspect.best().script(&evidence.tours), vec![suspect.key], evidence);
    plan.opening.extend(lingering);
    Some(plan)
}

/// The steps past a mismatch, unless its lifetime is known: open its menu, do the same again, and wander nearby.
fn lingering(suspect: &Suspect<'_>, evidence: &Evidence) -> Option<[Goal; 2]> {
    let (mismatch, trigger) = (suspect.mismatch(), suspect.best().trigger?);
    let is_long = |episode: &&Episode<'_>| episode.end - episode.start.step >= STEPS_PAST_A_MISMATCH;
    let was_watched = suspect.episodes.iter().filter(is_long).any(|episode| episode.first_seen().is_some());
    let has_ended = suspect.ended(Ending::Healed) || suspect.ended(Ending::WindowClosed);
    if mismatch.role.is_none() || mismatch.is_of_window() || has_ended || was_watched {
        return None;
    }
    let own_event = evidence.graphs.before.events().find(|event| event.widget == mismatch.widget);
    let opener = own_event.and_then(|event| event.reach.opener).filter(|_| mismatch.hidden == Hidden::ClosedMenu);
    let related: Vec<_> = opener.into_iter().chain([trigger]).collect();
    let walk = Goal::walk(GoalKey(suspect.key.0), STEPS_PAST_A_MISMATCH - related.len(), Some(mismatch.window));
    Some([Goal::new(related, Link::Free), walk])
}

/// Parts of `events` that may be enough, the boldest cuts first: none, ever longer endings, all but ever smaller
/// pieces, and at last all of them.
fn subsequences(events: &[EventKey]) -> impl Iterator<Item = Vec<EventKey>> {
    let length = events.len();
    let doubling = std::iter::successors(Some(1), |size| Some(size * 2)).take_while(move |size| *size < length);
    let endings = doubling.clone().map(move |size| events[length - size..].to_vec());
    let sizes = doubling.collect::<Vec<_>>().into_iter().rev();
    let holes =
        sizes.flat_map(move |size| (0..length).step_by(size).map(move |start| start..(start + size).min(length)));
    let pierced = holes.map(|hole| [&events[..hole.start], &events[hole.end..]].concat());
    [Vec::new()].into_iter().chain(endings).chain(pierced).chain([events.to_vec()])
}
