//! The time that a run has, and Ctrl-C, which ends it early with a report.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Context, Result};
use patchwalk_core::Severity;
use patchwalk_core::plan::{Briefing, Phase};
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
    /// Steps that may still be spent on exploring. Unlike time, they do not depend on what else the machine does.
    steps: AtomicUsize,
    /// It ends at a finding of at least this severity.
    until: Option<Severity>,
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
        Ok(Self { started: Instant::now(), limit, steps: usize::MAX.into(), until: None })
    }

    pub fn ending_early(self, steps: Option<usize>, until: Option<Severity>) -> Self {
        Self { steps: steps.unwrap_or(usize::MAX).into(), until, ..self }
    }

    pub fn ends_at(&self, briefing: &Briefing) -> bool {
        self.has_found(briefing) || (self.steps.load(Relaxed) == 0 && !briefing.has_suspects)
    }

    /// Whoever names a severity is timing the run, and the tours under way would add to that.
    pub fn breaks_off_at(&self, briefing: &Briefing) -> bool {
        self.has_found(briefing) && self.until > Some(Severity::Info)
    }

    fn has_found(&self, briefing: &Briefing) -> bool {
        self.until.is_some() && briefing.worst >= self.until
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// When it was started, in milliseconds since 1970.
    pub fn began(&self) -> u64 {
        UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(self.elapsed()).as_millis() as u64
    }

    /// None once the time is up.
    pub fn phase(&self) -> Option<Phase> {
        match self.limit.map_or(0.0, |limit| self.elapsed().div_duration_f64(limit)) {
            _ if cancel::cancelled() => None,
            _ if self.steps.load(Relaxed) == 0 => Some(Phase::Last),
            LAST.. => Some(Phase::Last),
            CLOSING.. => Some(Phase::Closing),
            _ => Some(Phase::Open),
        }
    }

    /// Whether a tour that was planned in the phase `planned` is still worth its time.
    pub fn has_time_for(&self, purpose: Purpose, planned: Phase) -> bool {
        self.phase().is_some_and(|now| purpose.is_confirmation() || now == planned)
    }

    /// The same for its next step, which then counts as spent.
    pub fn grants_a_step(&self, purpose: Purpose, planned: Phase) -> bool {
        let spend = || self.steps.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok();
        self.has_time_for(purpose, planned) && (purpose.is_confirmation() || spend())
    }
}
