//! The time that a run has, and Ctrl-C, which ends it early with a report.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use patchwalk_core::plan::Phase;
use patchwalk_core::trace::Purpose;

use crate::cancel;

/// The shares of the budget at which the phases begin.
const CLOSING: f64 = 0.8;
const LAST: f64 = 0.92;
/// The share that is kept for judging and for writing the outputs.
const OUTPUTS: f64 = 0.025;
const LEAST_FOR_OUTPUTS: Duration = Duration::from_millis(500);

pub(crate) struct Budget {
    started: Instant,
    pub limit: Option<Duration>,
}

impl Budget {
    pub fn start(limit: Option<Duration>) -> Result<Self> {
        ctrlc::set_handler(cancel::cancel_all).context("cannot listen for Ctrl-C")?;
        if let Some(limit) = limit {
            thread::spawn(move || {
                thread::sleep(limit.saturating_sub(limit.mul_f64(OUTPUTS).max(LEAST_FOR_OUTPUTS)));
                cancel::cancel_all();
            });
        }
        Ok(Self { started: Instant::now(), limit })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// None once the time is up.
    pub fn phase(&self) -> Option<Phase> {
        match self.limit.map_or(0.0, |limit| self.elapsed().div_duration_f64(limit)) {
            _ if cancel::cancelled() => None,
            LAST.. => Some(Phase::Last),
            CLOSING.. => Some(Phase::Closing),
            _ => Some(Phase::Open),
        }
    }

    /// Whether a tour that was planned in the phase `planned` may take another step.
    pub fn allows(&self, purpose: Purpose, planned: Phase) -> bool {
        self.phase().is_some_and(|now| now == planned || purpose.is_confirmation())
    }
}
