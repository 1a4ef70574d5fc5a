//! Starts the applications for a tour, perhaps while the tour before it is still under way.

use std::collections::{BTreeSet, VecDeque};
use std::panic::resume_unwind;
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use patchwalk_core::patch::{FunctionId, Reach};
use patchwalk_core::plan::{Briefing, Plan};
use patchwalk_core::state::{Pair, Side, Snapshot};
use patchwalk_core::trace::Purpose;
use tracing::debug;

use super::costs::{Cost, Costs};
use crate::cancel::cancelled;
use crate::cli::Running;
use crate::driver::{Driver, Pace};
use crate::launcher::Launcher;
use crate::sandbox;
use crate::subject::Subject;

pub(super) type Drivers<'a> = Pair<Option<Box<dyn Driver + 'a>>>;

/// Applications that have started, and what they showed then.
#[derive(Default)]
pub(super) struct Started<'a> {
    pub drivers: Drivers<'a>,
    pub states: Pair<Snapshot>,
}

pub(crate) struct Launches<'a> {
    pub(super) subjects: &'a [Subject],
    launcher: &'a Launcher<'a>,
    start_limit: Duration,
    hang_limit: Duration,
    spares: Mutex<VecDeque<Started<'a>>>,
    costs: Mutex<Costs>,
    /// The changed functions that any launch has run.
    ran: Mutex<BTreeSet<FunctionId>>,
}

impl<'a> Launches<'a> {
    pub fn new(subjects: &'a [Subject], launcher: &'a Launcher<'a>, running: &Running) -> Self {
        let Running { start_limit, hang_limit, memory_limit, .. } = *running;
        sandbox::limit_memory(memory_limit);
        let (spares, costs, ran) = Default::default();
        Self { subjects, launcher, start_limit, hang_limit, spares, costs, ran }
    }

    /// The log tells how the patch's coverage grows with time, which the bundle does not.
    pub(super) fn log_reach(&self, reach: &Reach) {
        let mut ran = self.ran.lock().unwrap();
        if !reach.ran.is_subset(&ran) {
            ran.extend(&reach.ran);
            debug!(so_far = ran.len(), "more changed functions have run");
        }
    }

    pub(super) fn pace(&self, plan: &Plan) -> Pace {
        Pace { quiet: Duration::from_millis(plan.quiet_millis), hang_limit: self.hang_limit, dice: plan.dice }
    }

    /// A launch that was made ahead, if there is one.
    pub(super) fn take_a_spare(&self) -> Started<'a> {
        self.spares.lock().unwrap().pop_front().unwrap_or_default()
    }

    /// Starts the sides that this tour has, for whichever comes next. If that fails, the next one will say why.
    pub(super) fn make_a_spare(&self, plan: &Plan) {
        let like_it = Plan { seed: plan.seed.wrapping_add(1), quiet_millis: 0, dice: 0, ..plan.clone() };
        let spare = self.start(&like_it, None, Started::default());
        self.spares.lock().unwrap().extend(spare);
    }

    /// Takes what it can from a spare. `home` takes the place of the applications' own.
    pub(super) fn start(&self, plan: &Plan, home: Option<&Path>, mut spare: Started<'a>) -> Result<Started<'a>> {
        let (mut fresh, mut started) = (Drivers::default(), Started::default());
        let began = Instant::now();
        // Whichever goes first has a head start, so they take turns.
        let first = Side::BOTH[(plan.seed % 2) as usize];
        for side in [first, first.other()].into_iter().filter(|side| plan.launches(*side)) {
            match spare.drivers[side].take() {
                None => fresh[side] = Some(self.launcher.launch(side, home)?),
                ready => (started.drivers[side], started.states[side]) = (ready, spare.states[side].clone()),
            }
        }
        drop(spare);
        // Starting up may keep an application from answering for longer than any event should.
        let pace = Pace { hang_limit: self.hang_limit.max(self.start_limit), ..self.pace(plan) };
        let mut states = on_both(&mut fresh, |_, driver| {
            let state = driver.start(self.start_limit, pace)?;
            Ok((state, Cost { time: began.elapsed(), bytes: driver.memory() }))
        })?;
        // Old settings may have to be converted, which happens only once.
        if let (Some(before), Some(after), None) = (&states.before, &states.after, home)
            && before.0.is_running()
            && after.0.is_running()
        {
            self.costs.lock().unwrap().note(Pair::new(before.1, after.1));
        }
        for side in Side::BOTH {
            if let Some((state, _)) = states[side].take() {
                (started.drivers[side], started.states[side]) = (fresh[side].take(), state);
            }
        }
        Ok(started)
    }

    /// Says if the update has doubled the time or the memory that a start takes. A short run may need more launches for that.
    pub fn remarks_on_costs(&self) -> Vec<String> {
        let lacking = self.costs.lock().unwrap().launches_lacking();
        for seed in (0..lacking as u64).take_while(|_| !cancelled()) {
            // A launch that fails only leaves the question open.
            let _ = self.start(&Plan { seed, ..Plan::new(Purpose::Replay, None) }, None, Started::default());
        }
        self.costs.lock().unwrap().remarks()
    }
}

/// Tells when to start a spare. One that is never used is wasted work, and one that waits for long is no longer fresh.
pub(super) struct SpareTimer {
    /// The steps after which the tour should end, if another is likely to follow it.
    length: Option<usize>,
    /// Those before which it may well end early, with nothing left to do.
    doubtful: usize,
    steps: usize,
    began: Instant,
}

impl SpareTimer {
    /// The end is near once it is this many seconds off.
    const NOTICE: f64 = 5.0;

    pub fn new(plan: &Plan, briefing: &Briefing) -> Self {
        let script = plan.opening.iter().map(|goal| goal.events.len()).sum();
        let (length, doubtful) = match plan.goals.is_empty() && plan.rip.is_none() {
            true => (briefing.is_followed.then_some(script), 0),
            false => (Some(plan.length), plan.length * 2 / 3),
        };
        Self { length, doubtful, steps: 0, began: Instant::now() }
    }

    /// Is called at the start and after each step, and is true at most once.
    pub fn sees_the_end(&mut self) -> bool {
        if self.steps == 0 {
            self.began = Instant::now();
        }
        let (done, pace) = (self.steps, self.began.elapsed().as_secs_f64() / self.steps.max(1) as f64);
        self.steps += 1;
        let is_near = |length: &mut usize| {
            done >= self.doubtful.max(*length / 2) && length.saturating_sub(done) as f64 * pace <= Self::NOTICE
        };
        self.length.take_if(is_near).is_some()
    }
}

/// Does the same work on the sides that run, at the same time.
pub(super) fn on_both<T: Send>(
    drivers: &mut Drivers<'_>,
    work: impl Fn(Side, &mut dyn Driver) -> Result<T> + Sync,
) -> Result<Pair<Option<T>>> {
    let on = |side: Side, driver: &mut Option<Box<dyn Driver + '_>>| {
        driver.as_mut().map(|driver| work(side, driver.as_mut())).transpose()
    };
    thread::scope(|scope| {
        let after = scope.spawn(|| on(Side::After, &mut drivers.after));
        let before = on(Side::Before, &mut drivers.before);
        Ok(Pair::new(before?, after.join().unwrap_or_else(|panic| resume_unwind(panic))?))
    })
}
