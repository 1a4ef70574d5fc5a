//! Makes a walker's moves on both applications at once.

use std::iter::repeat_with;
use std::panic::resume_unwind;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use patchwalk_core::evidence::{Evidence, Motif, Screenshot};
use patchwalk_core::plan::{Plan, Round};
use patchwalk_core::state::{Pair, Side, Snapshot, Status};
use patchwalk_core::trace::{Purpose, Trace};
use patchwalk_core::walk::{Move, Sight, Walker, Wanted};

use super::Progress;
use super::launches::{Drivers, Launches, Lookout, Started, on_both};
use super::start::require_a_start;
use crate::cancel::{cancelled, unless_cancelled};
use crate::driver::{Launcher, Pace};
use crate::input::cli::Running;
use crate::output::Watch;
use crate::sandbox::{self, Scratch};
use crate::stopwatch::Stage;
use crate::subject::Subject;

/// Before a new difference is believed, both sides must have been idle for this long.
const PATIENCE: Duration = Duration::from_millis(250);
/// How many times the other side's time a side that seems hung is given on top of the limit.
const SLOWER_AT_MOST: u32 = 3;

/// What came of one side's part in a move. It has no state if the side had nothing to do, or refused.
#[derive(Default)]
struct Outcome {
    state: Option<Snapshot>,
    took: Duration,
}

/// Whether a tour with some purpose may go on.
type Permit<'a> = &'a (dyn Fn(Purpose) -> bool + Sync);
/// Is told of each step in words, and of the start with none.
type Onlooker<'a> = &'a mut dyn FnMut(Option<&str>, &mut Drivers<'_>) -> Result<()>;

pub(crate) struct Lockstep<'a> {
    subjects: &'a [Subject],
    launches: Launches<'a>,
}

impl<'a> Lockstep<'a> {
    pub fn new(subjects: &'a [Subject], launcher: &'a Launcher<'a>, running: &Running) -> Self {
        sandbox::limit_memory(running.memory_limit);
        Self { subjects, launches: Launches::new(launcher, running.start_limit, running.hang_limit) }
    }

    /// What came of each tour that got as far as a start, or failed.
    pub fn run(
        &self,
        round: &Round,
        evidence: &Evidence,
        permit: Permit<'_>,
        progress: &Progress,
    ) -> Vec<Result<(Trace, Vec<Screenshot>)>> {
        let tour = |plan: &Plan, spare: Started<'a>| {
            thread::scope(|scope| {
                let mut lookout = Lookout::new(plan, round);
                let mut count = |words: Option<&str>, _: &mut Drivers<'_>| {
                    words.inspect(|_| progress.step());
                    if lookout.sees_the_end() {
                        scope.spawn(|| self.launches.make_a_spare(plan));
                    }
                    Ok(())
                };
                let (walker, is_first) = (Walker::new(plan, round, evidence), evidence.tours.is_empty());
                self.tour(plan, spare, walker, is_first, permit, &mut count)
            })
        };
        let spares = self.launches.take_spares().into_iter().chain(repeat_with(Started::default));
        thread::scope(|scope| {
            let tours = round.plans.iter().zip(spares).map(|(plan, spare)| scope.spawn(|| tour(plan, spare)));
            let tours = Vec::from_iter(tours).into_iter();
            tours.filter_map(|tour| tour.join().unwrap_or_else(|panic| resume_unwind(panic)).transpose()).collect()
        })
    }

    /// One tour by itself.
    pub fn replay(&self, plan: &Plan, evidence: &Evidence, mut watch: Option<&mut Watch>) -> Result<Option<Trace>> {
        let mut show = |words: Option<&str>, drivers: &mut Drivers<'_>| match &mut watch {
            Some(watch) => {
                watch.show(words, on_both(drivers, |_, driver| Ok(driver.photograph()))?.map(Option::flatten))
            }
            None => Ok(()),
        };
        let walker = Walker::new(plan, &Round::default(), evidence);
        let tour =
            self.tour(plan, Started::default(), walker, plan.errand.runs(Side::Before), &|_| !cancelled(), &mut show)?;
        Ok(tour.map(|(trace, _)| trace))
    }

    fn tour(
        &self,
        plan: &Plan,
        spare: Started<'a>,
        mut walker: Walker<'_>,
        is_first: bool,
        permit: Permit<'_>,
        onlooker: Onlooker<'_>,
    ) -> Result<Option<(Trace, Vec<Screenshot>)>> {
        let is_finished = match self.walk(plan, spare, &mut walker, is_first, permit, onlooker) {
            Err(_) if cancelled() => false,
            outcome => outcome?,
        };
        let screenshots = walker.take_screenshots();
        Ok(walker.finish(!is_finished).map(|trace| (trace, screenshots)))
    }

    /// Gives false if the tour was cut short.
    fn walk(
        &self,
        plan: &Plan,
        spare: Started<'a>,
        walker: &mut Walker<'_>,
        is_first: bool,
        permit: Permit<'_>,
        onlooker: Onlooker<'_>,
    ) -> Result<bool> {
        // They are shown in the sandboxes, and so must outlive them.
        let mut homes = Vec::new();
        let pace = self.launches.pace(plan);
        let Started { mut drivers, states } = Stage::Launch.time(|| self.launches.start(plan, None, spare))?;
        if is_first {
            require_a_start(self.subjects, &states.before)?;
        }
        let sight = self.look(walker, &mut drivers, states, Duration::ZERO)?;
        walker.record(None, sight);
        illustrate(walker, &mut drivers)?;
        onlooker(None, &mut drivers)?;

        while permit(plan.errand.purpose) {
            let Some(next) = Stage::Planning.time(|| walker.next_move()) else { return Ok(true) };
            let outcomes = if next.is_restart() {
                homes.extend(drivers.before.as_mut().map(|driver| driver.quit()).transpose()?.flatten());
                drop(drivers);
                let again = self.launches.start(plan, homes.last().map(Scratch::path), Started::default())?;
                drivers = again.drivers;
                again.states.map(|state| Some(Outcome { state: Some(state), took: Duration::ZERO }))
            } else {
                perform(&next, &mut drivers, pace)?
            };
            let Pair { before, after } = outcomes.map(Option::unwrap_or_default);
            let (quickest, states) = (before.took.min(after.took), Pair::new(before.state, after.state));
            let refused = Pair::from_fn(|side| next.orders[side].is_some() && states[side].is_none());
            if refused.before || refused.after {
                // A side that has moved on without the other is past comparing, so its earlier state stands.
                let has_parted = states.first().is_some();
                let fresh = on_both(&mut drivers, |side, driver| {
                    (refused[side] || !has_parted).then(|| driver.look(pace)).transpose()
                })?;
                let sight = walker
                    .look(Pair::from_fn(|side| fresh[side].clone().flatten().unwrap_or_else(|| walker.resting(side))));
                walker.record_refusal(sight);
                if has_parted {
                    return Ok(true);
                }
                continue;
            }
            let states = Pair::from_fn(|side| states[side].clone().unwrap_or_else(|| walker.resting(side)));
            let sight = self.look(walker, &mut drivers, states, quickest)?;
            let words = next.orders.first().map(|(_, order)| order.act.words.clone());
            Stage::Planning.time(|| walker.record(Some(next), sight));
            illustrate(walker, &mut drivers)?;
            onlooker(words.as_deref(), &mut drivers)?;
        }
        Ok(false)
    }

    /// Compares the sides, and gives a slower one the time to catch up. `quickest` is how long the faster one took.
    fn look(
        &self,
        walker: &mut Walker<'_>,
        drivers: &mut Drivers<'_>,
        states: Pair<Snapshot>,
        quickest: Duration,
    ) -> Result<Sight> {
        // The signal that ends a batch job reaches the applications too, whose end is then not their own doing.
        unless_cancelled()?;
        let sight = Stage::Matching.time(|| walker.look(states));
        if !sight.is_surprising {
            return Ok(sight);
        }
        let again = on_both(drivers, |side, driver| {
            let first = &sight.states[side];
            let mut second = match first.status {
                Status::Running => driver.look(Pace { quiet: PATIENCE, hang_limit: self.launches.hang_limit })?,
                // Work that kept the other side busy for nearly as long is slow, not hung.
                Status::Hung { .. } => {
                    driver.look(Pace { quiet: PATIENCE, hang_limit: PATIENCE + quickest * SLOWER_AT_MOST })?
                }
                _ => Snapshot::ended(first.status.clone()),
            };
            second.incidents.splice(..0, first.incidents.iter().cloned());
            Ok(second)
        })?;
        Ok(walker.look(again.map(Option::unwrap_or_default)))
    }
}

fn perform(next: &Move, drivers: &mut Drivers<'_>, pace: Pace) -> Result<Pair<Option<Outcome>>> {
    on_both(drivers, |side, driver| {
        let began = Instant::now();
        let state =
            next.orders[side].as_ref().map(|order| driver.perform(&order.path, order.action, &order.text, pace));
        Ok(Outcome { state: state.transpose()?.flatten(), took: began.elapsed() })
    })
}

/// Takes a screenshot of both sides, if a difference that has none is in view.
fn illustrate(walker: &mut Walker<'_>, drivers: &mut Drivers<'_>) -> Result<()> {
    let mut motifs = Vec::new();
    for Wanted { motif, paths } in walker.wanted_in_pictures() {
        let outlines = Pair::from_fn(|side| drivers[side].as_mut()?.locate(paths[side].as_ref()?));
        motifs.extend((outlines.first().is_some() || paths.first().is_none()).then_some(Motif { outlines, ..motif }));
    }
    if !motifs.is_empty() {
        let photos = on_both(drivers, |_, driver| Ok(driver.photograph()))?.map(Option::flatten);
        walker.record_screenshot(photos, motifs);
    }
    Ok(())
}
