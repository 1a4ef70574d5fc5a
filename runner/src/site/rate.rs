//! The limit on requests to real hosts.

use std::collections::VecDeque;
use std::num::NonZeroU16;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const DEFAULT_PER_SECOND: usize = 20;
/// A little over a second, because requests do not all take equally long to arrive.
const WINDOW: Duration = Duration::from_millis(1100);

#[derive(Debug, Default)]
pub(crate) struct RateLimit {
    per_second: Option<NonZeroU16>,
    latest_turns: Mutex<VecDeque<Instant>>,
}

impl RateLimit {
    pub fn new(per_second: Option<NonZeroU16>) -> Self {
        Self { per_second, ..Self::default() }
    }

    /// When one more request may leave.
    pub(super) fn reserve(&self, now: Instant) -> Instant {
        let mut turns = self.latest_turns.lock().unwrap();
        let is_full = turns.len() >= self.per_second.map_or(DEFAULT_PER_SECOND, |rate| rate.get().into());
        let turn = turns.pop_front_if(|_| is_full).map_or(now, |oldest| now.max(oldest + WINDOW));
        turns.push_back(turn);
        turn
    }
}
