//! The two sandboxed applications of a tour, as the lockstep loop sees them.

use std::ops::Range;
use std::time::Instant;

use anyhow::{Error, Result};
use patchwalk_core::gallery::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::lockstep::{Answer, Applications, Order, Wait, Work};
use patchwalk_core::patch::Reach;
use patchwalk_core::plan::Plan;
use patchwalk_core::screen::{Area, Capture};
use patchwalk_core::state::{Pair, Side, Snapshot};

use super::launches::{Drivers, Launches, Started, on_both};
use super::start::require_a_start;
use crate::cancel::unless_cancelled;
use crate::driver::Pace;
use crate::sandbox::Scratch;
use crate::stopwatch::Stage;

/// Is told of each step in words, and of the start with none. Says whether the tour may take another.
type Onlooker<'a> = &'a mut dyn FnMut(Option<&str>, &mut Drivers<'_>) -> Result<bool>;

pub(super) struct Sandboxed<'a, 'l> {
    launches: &'a Launches<'l>,
    plan: &'a Plan,
    /// A BEFORE that does not start is an error of the whole run.
    is_first: bool,
    onlooker: Onlooker<'a>,
    drivers: Drivers<'l>,
    /// They are shown in the sandboxes, and so must be dropped after them.
    homes: Vec<Scratch>,
}

impl<'a, 'l> Sandboxed<'a, 'l> {
    pub fn new(launches: &'a Launches<'l>, plan: &'a Plan, is_first: bool, onlooker: Onlooker<'a>) -> Self {
        Self { launches, plan, is_first, onlooker, drivers: Drivers::default(), homes: Vec::new() }
    }

    fn launch(&mut self, spare: Started<'l>) -> Result<Pair<Snapshot>> {
        let home = self.homes.last().map(Scratch::path);
        let Started { drivers, states } = Stage::Launch.time(|| self.launches.start(self.plan, home, spare))?;
        self.drivers = drivers;
        unless_cancelled().map(|()| states)
    }
}

impl Applications for Sandboxed<'_, '_> {
    type Error = Error;

    fn start(&mut self) -> Result<Pair<Snapshot>> {
        let states = self.launch(self.launches.take_a_spare())?;
        if self.is_first && self.plan.launches(Side::Before) {
            require_a_start(self.launches.subjects, &states.before)?;
        }
        Ok(states)
    }

    fn restart(&mut self) -> Result<Pair<Snapshot>> {
        self.homes.extend(self.drivers.before.as_mut().map(|driver| driver.quit()).transpose()?.flatten());
        self.drivers = Drivers::default();
        self.launch(Started::default())
    }

    fn perform(&mut self, orders: Pair<Option<&Order>>) -> Result<Pair<Answer>> {
        let pace = self.launches.pace(self.plan);
        let answers = on_both(&mut self.drivers, |side, driver| {
            let began = Instant::now();
            let state = orders[side].map(|order| driver.perform(&order.path, order.action, &order.text, pace));
            Ok(Answer { state: state.transpose()?.flatten(), took: began.elapsed() })
        })?;
        // The signal that ends a batch job reaches the applications too, whose end is then not their own doing.
        unless_cancelled()?;
        Ok(answers.map(Option::unwrap_or_default))
    }

    fn look(&mut self, waits: Pair<Option<Wait>>) -> Result<Pair<Option<Snapshot>>> {
        let usual = self.launches.pace(self.plan);
        let pace = |wait| match wait {
            Wait::AsUsual => usual,
            Wait::Patiently { quiet, limit } => Pace { quiet, hang_limit: limit.unwrap_or(usual.hang_limit), ..usual },
        };
        let states =
            on_both(&mut self.drivers, |side, driver| waits[side].map(|wait| driver.look(pace(wait))).transpose())?;
        Ok(states.map(Option::flatten))
    }

    fn take_reach(&mut self) -> Reach {
        let reach = self.drivers.after.as_mut().map(|driver| driver.take_reach()).unwrap_or_default();
        self.launches.log_reach(&reach);
        reach
    }

    fn locate(&mut self, side: Side, path: &[usize]) -> Option<Rect> {
        self.drivers[side].as_mut()?.locate(path)
    }

    fn photograph(&mut self) -> Pair<Option<Photo>> {
        photograph(&mut self.drivers)
    }

    fn capture(&mut self) -> Pair<Option<Capture>> {
        on_both(&mut self.drivers, |_, driver| Ok(driver.capture())).unwrap_or_default().map(Option::flatten)
    }

    fn areas(&mut self, rows: Range<i32>) -> Pair<Vec<Area>> {
        on_both(&mut self.drivers, |_, driver| Ok(driver.areas(rows.clone())))
            .unwrap_or_default()
            .map(Option::unwrap_or_default)
    }

    fn note_step(&mut self, words: Option<&str>) -> Result<bool> {
        (self.onlooker)(words, &mut self.drivers)
    }

    fn time<T>(&self, kind: Work, work: impl FnOnce() -> T) -> T {
        match kind {
            Work::Matching => Stage::Matching.time(work),
            Work::Planning => Stage::Planning.time(work),
        }
    }
}

pub(super) fn photograph(drivers: &mut Drivers<'_>) -> Pair<Option<Photo>> {
    on_both(drivers, |_, driver| Ok(driver.photograph())).unwrap_or_default().map(Option::flatten)
}
