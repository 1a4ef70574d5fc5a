//! The driver of a BEFORE that is played from a baseline. It is given only the events that were recorded.

use std::time::Duration;

use anyhow::Result;
use patchwalk_core::evidence::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::state::{Action, Snapshot};

use super::{Driver, Pace};

pub(super) struct Player {
    states: Vec<Snapshot>,
    now: usize,
}

impl Player {
    pub fn new(states: Vec<Snapshot>) -> Self {
        Self { states, now: 0 }
    }
}

impl Driver for Player {
    fn start(&mut self, _: Duration, _: Pace) -> Result<Snapshot> {
        Ok(self.states[0].clone())
    }

    fn look(&mut self, _: Pace) -> Result<Snapshot> {
        Ok(Snapshot { incidents: Vec::new(), ..self.states[self.now].clone() })
    }

    fn perform(&mut self, _: &[usize], _: Action, _: &str, _: Pace) -> Result<Option<Snapshot>> {
        let next = self.states.get(self.now + 1).cloned();
        self.now += usize::from(next.is_some());
        Ok(next)
    }

    fn photograph(&mut self) -> Option<Photo> {
        None
    }

    fn locate(&mut self, _: &[usize]) -> Option<Rect> {
        None
    }
}
