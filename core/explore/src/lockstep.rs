//! Makes a tour's moves on both applications at once.

use std::ops::Range;
use std::time::Duration;

use crate::evidence::Evidence;
use crate::gallery::{Motif, Photo};
use crate::geometry::Rect;
use crate::patch::Reach;
use crate::plan::{Briefing, Guidance, Plan, Playback};
use crate::queue::Record;
use crate::screen::{Area, Capture};
use crate::state::{Pair, Side, Snapshot, Status};
pub use crate::walk::Order;
use crate::walk::{Move, Sight, Walker, Wanted};

/// Before a new difference is believed, both sides must have been idle for this long.
const SECOND_LOOK: Duration = Duration::from_millis(250);
/// Large applications bring their tool bars up to date only after a longer rest.
const THIRD_LOOK: Duration = Duration::from_millis(750);
/// How many times the other side's time a side that seems hung is given on top of the limit.
const SLOWER_AT_MOST: u32 = 3;

/// The applications of one tour. A side that is not launched gives the default of whatever is asked of it.
pub trait Applications {
    /// A failure of the machinery. What an application does, an exit and a hang included, is a snapshot.
    type Error;

    fn start(&mut self) -> Result<Pair<Snapshot>, Self::Error>;

    /// Quits, and starts both sides on the home that BEFORE has left.
    fn restart(&mut self) -> Result<Pair<Snapshot>, Self::Error>;

    fn perform(&mut self, orders: Pair<Option<&Order>>) -> Result<Pair<Answer>, Self::Error>;

    fn look(&mut self, waits: Pair<Option<Wait>>) -> Result<Pair<Option<Snapshot>>, Self::Error>;

    /// What AFTER has done with the patch since this was last asked.
    fn take_reach(&mut self) -> Reach;

    /// Where a widget is on the screen, if it is in view.
    fn locate(&mut self, side: Side, path: &[usize]) -> Option<Rect>;

    fn photograph(&mut self) -> Pair<Option<Photo>>;

    fn capture(&mut self) -> Pair<Option<Capture>>;

    /// Where the widgets of the latest snapshots are on those screens, which differ in `rows` alone.
    fn areas(&mut self, rows: Range<i32>) -> Pair<Vec<Area>>;

    /// Is told of each step in words, and of the start with none. Says whether the tour may take another.
    fn note_step(&mut self, words: Option<&str>) -> Result<bool, Self::Error>;

    /// Lets benchmarks time the loop's own work.
    fn time<T>(&self, _: Work, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// What came of one side's part in a move. It has no state if the side had nothing to do, or refused.
#[derive(Default)]
pub struct Answer {
    pub state: Option<Snapshot>,
    pub took: Duration,
}

/// How to wait for a side before it is read again.
#[derive(Clone, Copy)]
pub enum Wait {
    /// As after any step.
    AsUsual,
    /// Until it has been idle for this long. If it seems hung, it has `limit` to answer instead of the usual time.
    Patiently { quiet: Duration, limit: Option<Duration> },
}

#[derive(Clone, Copy)]
pub enum Work {
    Matching,
    Planning,
}

/// There is no record if the tour never got as far as a start. One that failed has the steps up to there.
pub fn tour<A: Applications>(
    plan: &Plan,
    briefing: &Briefing,
    evidence: &Evidence,
    guidance: &Guidance,
    applications: &mut A,
) -> (Option<Record>, Result<(), A::Error>) {
    let walker = Walker::new(plan, briefing, evidence, guidance);
    let mut lockstep = Lockstep { walker, applications, playback: plan.playback.as_ref(), played: 0 };
    let is_finished = lockstep.walk();
    let screenshots = lockstep.walker.take_screenshots();
    let trace = lockstep.walker.finish(!matches!(is_finished, Ok(true)));
    (trace.map(|trace| Record { trace, screenshots }), is_finished.map(drop))
}

struct Lockstep<'a, A> {
    walker: Walker<'a>,
    applications: &'a mut A,
    /// Stands for BEFORE, and how many of its steps have been taken.
    playback: Option<&'a Playback>,
    played: usize,
}

impl<A: Applications> Lockstep<'_, A> {
    /// Gives false if the tour was cut short.
    fn walk(&mut self) -> Result<bool, A::Error> {
        let mut states = self.applications.start()?;
        if let Some(playback) = self.playback {
            states.before = playback.states[0].clone();
        }
        let mut may_go_on = self.record(None, states, Duration::ZERO)?;
        while may_go_on {
            let Some(next) = self.applications.time(Work::Planning, || self.walker.next_move()) else {
                return Ok(true);
            };
            let Pair { before, after } = self.perform(&next)?;
            let (quickest, states) = (before.took.min(after.took), Pair::new(before.state, after.state));
            let refused = Pair::from_fn(|side| next.orders[side].is_some() && states[side].is_none());
            if refused.before || refused.after {
                // A side that has moved on without the other is past comparing, so its earlier state stands.
                let has_parted = states.first().is_some();
                let fresh = self.look(refused.map(|refused| (refused || !has_parted).then_some(Wait::AsUsual)))?;
                let sight = self.walker.look(self.or_resting(fresh));
                self.walker.record_refusal(sight);
                if has_parted {
                    return Ok(true);
                }
            } else {
                may_go_on = self.record(Some(next), self.or_resting(states), quickest)?;
            }
        }
        Ok(false)
    }

    fn perform(&mut self, next: &Move) -> Result<Pair<Answer>, A::Error> {
        if next.is_restart() {
            return Ok(self.applications.restart()?.map(|state| Answer { state: Some(state), took: Duration::ZERO }));
        }
        let mut answers = self.applications.perform(next.orders.as_ref().map(Option::as_ref))?;
        if let (Some(playback), Some(_)) = (self.playback, &next.orders.before) {
            answers.before.state = playback.states.get(self.played + 1).cloned();
            self.played += usize::from(answers.before.state.is_some());
        }
        Ok(answers)
    }

    fn look(&mut self, waits: Pair<Option<Wait>>) -> Result<Pair<Option<Snapshot>>, A::Error> {
        let mut states = self.applications.look(waits)?;
        if let (Some(playback), Some(_)) = (self.playback, waits.before) {
            states.before = Some(Snapshot { incidents: Vec::new(), ..playback.states[self.played].clone() });
        }
        Ok(states)
    }

    fn or_resting(&self, mut states: Pair<Option<Snapshot>>) -> Pair<Snapshot> {
        Pair::from_fn(|side| states[side].take().unwrap_or_else(|| self.walker.resting(side)))
    }

    /// Says whether the tour may go on. `quickest` is how long the faster side took.
    fn record(&mut self, made: Option<Move>, states: Pair<Snapshot>, quickest: Duration) -> Result<bool, A::Error> {
        let sight = self.compare(made.as_ref(), states, quickest)?;
        let reach = self.applications.take_reach();
        let words = made.as_ref().and_then(|made| made.orders.first()).map(|(_, order)| order.act.words.clone());
        self.applications.time(Work::Planning, || self.walker.record(made, sight, reach));
        self.illustrate();
        self.applications.note_step(words.as_deref())
    }

    /// Gives a slower side the time to catch up.
    fn compare(&mut self, made: Option<&Move>, states: Pair<Snapshot>, quickest: Duration) -> Result<Sight, A::Error> {
        let mut sight = self.applications.time(Work::Matching, || self.walker.look(states));
        if !sight.is_surprising {
            sight = self.with_screens(made, sight);
        }
        if !sight.is_surprising {
            return Ok(sight);
        }
        sight = self.look_again(&sight, SECOND_LOOK, quickest)?;
        if sight.may_lag {
            sight = self.look_again(&sight, THIRD_LOOK, quickest)?;
        }
        Ok(self.with_screens(made, sight))
    }

    fn look_again(&mut self, sight: &Sight, quiet: Duration, quickest: Duration) -> Result<Sight, A::Error> {
        let mut again = self.look(sight.states.as_ref().map(|first| match first.status {
            Status::Running => Some(Wait::Patiently { quiet, limit: None }),
            // Work that kept the other side busy for nearly as long is slow, not hung.
            Status::Hung { .. } => Some(Wait::Patiently { quiet, limit: Some(quiet + quickest * SLOWER_AT_MOST) }),
            _ => None,
        }))?;
        Ok(self.walker.look(Pair::from_fn(|side| {
            let first = &sight.states[side];
            let mut second = again[side].take().unwrap_or_else(|| Snapshot::ended(first.status.clone()));
            second.incidents.splice(..0, first.incidents.iter().cloned());
            second
        })))
    }

    fn with_screens(&mut self, made: Option<&Move>, sight: Sight) -> Sight {
        if !self.walker.wants_screens(made, &sight) {
            return sight;
        }
        let Pair { before: Some(before), after: Some(after) } = self.applications.capture() else { return sight };
        self.walker.look_at_screens(sight, Pair::new(&before, &after), |rows| self.applications.areas(rows))
    }

    /// Takes a screenshot of both sides, if a difference that has none is in view.
    fn illustrate(&mut self) {
        let mut motifs = Vec::new();
        for Wanted { motif, paths } in self.walker.wanted_in_pictures() {
            let outlines = Pair::from_fn(|side| self.applications.locate(side, paths[side].as_ref()?));
            motifs
                .extend((outlines.first().is_some() || paths.first().is_none()).then_some(Motif { outlines, ..motif }));
        }
        if !motifs.is_empty() {
            let photos = self.applications.photograph();
            self.walker.record_screenshot(photos, motifs);
        }
    }
}
