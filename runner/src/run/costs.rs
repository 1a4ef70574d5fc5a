//! What it takes to start each side, and whether the update has doubled that.

use std::time::Duration;

use patchwalk_core::state::Pair;

/// One slow launch may be the machine's doing.
const LAUNCHES: usize = 3;
/// Nobody notices less.
const LEAST_DELAY_MILLIS: u64 = 1000;
const LEAST_GROWTH_BYTES: u64 = 50 << 20;

#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub time: Duration,
    /// Once it has started. A page has no memory of its own.
    pub bytes: u64,
}

/// Each side's least, since whatever else the machine does can only add to it.
#[derive(Default)]
pub(super) struct Costs {
    launches: usize,
    millis: Pair<u64>,
    bytes: Pair<u64>,
}

impl Costs {
    /// Takes two launches that were made side by side.
    pub fn note(&mut self, costs: Pair<Cost>) {
        let least = |known: Pair<u64>, new: Pair<u64>| match self.launches {
            0 => new,
            _ => Pair::from_fn(|side| known[side].min(new[side])),
        };
        let (millis, bytes) = (costs.map(|cost| cost.time.as_millis() as u64), costs.map(|cost| cost.bytes));
        (self.millis, self.bytes) = (least(self.millis, millis), least(self.bytes, bytes));
        self.launches += 1;
    }

    /// How many more launches it takes to tell whether something has doubled.
    pub fn launches_lacking(&self) -> usize {
        if self.doubled().is_empty() { 0 } else { LAUNCHES.saturating_sub(self.launches) }
    }

    pub fn remarks(&self) -> Vec<String> {
        if self.launches < LAUNCHES { Vec::new() } else { self.doubled() }
    }

    fn doubled(&self) -> Vec<String> {
        let has_doubled = |Pair { before, after }: Pair<u64>, least: u64| after >= before + before.max(least);
        let (seconds, mebibytes) = (self.millis.map(|it| it as f64 / 1000.0), self.bytes.map(|it| it >> 20));
        let time = has_doubled(self.millis, LEAST_DELAY_MILLIS)
            .then(|| format!("takes {:.1} s to start instead of {:.1} s", seconds.after, seconds.before));
        let memory = (self.bytes.before > 0 && has_doubled(self.bytes, LEAST_GROWTH_BYTES))
            .then(|| format!("starts with {} MiB of memory instead of {} MiB", mebibytes.after, mebibytes.before));
        let remark = |words: String| format!("the new version {words}, at the best of {} launches", self.launches);
        time.into_iter().chain(memory).map(remark).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// BEFORE takes 2 s and 100 MiB each time.
    fn after(launches: &[(u64, u64)]) -> (usize, usize) {
        let cost = |seconds, mebibytes: u64| Cost { time: Duration::from_secs(seconds), bytes: mebibytes << 20 };
        let mut costs = Costs::default();
        launches.iter().for_each(|(seconds, size)| costs.note(Pair::new(cost(2, 100), cost(*seconds, *size))));
        (costs.launches_lacking(), costs.remarks().len())
    }

    #[test]
    fn only_what_has_doubled_in_each_of_three_launches_is_told() {
        assert_eq!(after(&[(3, 190)]), (0, 0));
        assert_eq!(after(&[(9, 100)]), (2, 0));
        assert_eq!(after(&[(9, 100), (3, 100), (9, 100)]), (0, 0));
        assert_eq!(after(&[(9, 100), (4, 100), (9, 300)]), (0, 1));
        assert_eq!(after(&[(4, 200); 3]), (0, 2));
    }
}
