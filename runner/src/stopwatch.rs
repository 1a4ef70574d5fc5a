//! Where the time of a run goes, for `make bench`.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    /// All of a run's rounds, and so all of the following.
    Rounds,
    /// Ending one tour's sandboxes and starting the next one's.
    Launch,
    /// These three are summed over both sides.
    Input,
    Settling,
    Snapshot,
    Matching,
    /// Choosing the next step, and the next tour.
    Planning,
    /// Taking a tour in as evidence, and writing it to the journal.
    Storing,
}

static SECONDS: Mutex<BTreeMap<Stage, f64>> = Mutex::new(BTreeMap::new());

impl Stage {
    pub fn time<T>(self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let outcome = work();
        self.add(began.elapsed());
        outcome
    }

    pub fn add(self, time: Duration) {
        *SECONDS.lock().unwrap().entry(self).or_default() += time.as_secs_f64();
    }
}

/// The seconds of each stage since the last call.
pub(crate) fn take() -> BTreeMap<Stage, f64> {
    std::mem::take(&mut SECONDS.lock().unwrap())
}

/// Those, and the most memory that this process has held, as JSON.
pub(crate) fn report() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<u64>().ok());
    serde_json::json!({"seconds": take(), "kilobytes": peak}).to_string()
}
