//! Lets the real lockstep loop and the real queue run simulated applications.

use std::convert::Infallible;
use std::ops::Range;
use std::time::Duration;

use patchwalk_core::evidence::Evidence;
use patchwalk_core::gallery::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::lockstep::{self, Answer, Applications, Order, Wait};
use patchwalk_core::patch::Reach;
use patchwalk_core::plan::{Briefing, Guidance, Plan};
use patchwalk_core::queue::Record;
use patchwalk_core::screen::{Area, Capture};
use patchwalk_core::state::{Pair, Side, Snapshot};

use crate::application::{Application, Running};

struct Launch<'a> {
    running: Pair<Option<Running<'a>>>,
}

/// `luck` decides the races of each side.
pub fn tour(
    plan: &Plan,
    briefing: &Briefing,
    evidence: &Evidence,
    guidance: &Guidance,
    applications: Pair<&Application>,
    luck: Pair<u64>,
) -> Option<Record> {
    let running = Pair::from_fn(|side| plan.launches(side).then(|| Running::start(applications[side], luck[side])));
    lockstep::tour(plan, briefing, evidence, guidance, &mut Launch { running }).0
}

impl Applications for Launch<'_> {
    type Error = Infallible;

    fn start(&mut self) -> Result<Pair<Snapshot>, Infallible> {
        Ok(self.look(Pair::from_fn(|_| Some(Wait::AsUsual)))?.map(Option::unwrap_or_default))
    }

    fn restart(&mut self) -> Result<Pair<Snapshot>, Infallible> {
        unreachable!("a simulated application stores no settings")
    }

    fn perform(&mut self, orders: Pair<Option<&Order>>) -> Result<Pair<Answer>, Infallible> {
        let mut state = |side: Side| {
            let (running, order) = self.running[side].as_mut().zip(orders[side])?;
            running.perform(&order.path, order.action, &order.text);
            Some(running.snapshot())
        };
        Ok(Pair::from_fn(|side| Answer { state: state(side), took: Duration::ZERO }))
    }

    fn look(&mut self, waits: Pair<Option<Wait>>) -> Result<Pair<Option<Snapshot>>, Infallible> {
        for side in Side::BOTH {
            if let (Some(Wait::Patiently { quiet, .. }), Some(running)) = (waits[side], &mut self.running[side]) {
                running.rest(quiet);
            }
        }
        Ok(Pair::from_fn(|side| waits[side].and(self.running[side].as_mut()).map(Running::snapshot)))
    }

    fn take_reach(&mut self) -> Reach {
        self.running.after.as_mut().map(Running::take_reach).unwrap_or_default()
    }

    fn locate(&mut self, _: Side, _: &[usize]) -> Option<Rect> {
        None
    }

    fn photograph(&mut self) -> Pair<Option<Photo>> {
        Pair::default()
    }

    fn capture(&mut self) -> Pair<Option<Capture>> {
        Pair::default()
    }

    fn areas(&mut self, _: Range<i32>) -> Pair<Vec<Area>> {
        Pair::default()
    }

    fn note_step(&mut self, _: Option<&str>) -> Result<bool, Infallible> {
        Ok(true)
    }
}
