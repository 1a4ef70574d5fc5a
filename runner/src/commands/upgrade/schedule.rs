//! Shares the cores and the time among applications.

use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use crate::cancel::cancelled;

/// With less, a real application would spend it all on unpacking. Those at the end then get no turn, and are resumed.
const LEAST_SHARE: Duration = Duration::from_secs(180);
/// With less left than this, nothing is begun.
const TOO_LITTLE: Duration = Duration::from_secs(3);

/// What one application may take.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub jobs: usize,
    pub time: Option<Duration>,
}

/// Takes the items in order, as many at once as there are `cores`. Time that one leaves goes to those after it.
pub(super) fn share_out<T: Send>(items: Vec<T>, cores: usize, end: Option<Instant>, work: impl Fn(T, Share) + Sync) {
    let lanes = cores.min(items.len());
    let waiting = Mutex::new(items.into_iter());
    let next = || {
        let mut waiting = waiting.lock().unwrap();
        let left = end.map(|end| end.saturating_duration_since(Instant::now()));
        let time = left.map(|left| time_for_one(left, waiting.len(), lanes));
        let is_over = cancelled() || time.is_some_and(|time| time < TOO_LITTLE);
        if is_over { None } else { Some((waiting.next()?, Share { jobs: cores / lanes, time })) }
    };
    thread::scope(|scope| {
        for _ in 0..lanes {
            scope.spawn(|| {
                while let Some((item, share)) = next() {
                    work(item, share);
                }
            });
        }
    });
}

fn time_for_one(left: Duration, waiting: usize, lanes: usize) -> Duration {
    (left / waiting.div_ceil(lanes).max(1) as u32).max(LEAST_SHARE).min(left)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_shared_evenly_but_not_in_crumbs() {
        let minutes = |left: u64, waiting| time_for_one(Duration::from_secs(60 * left), waiting, 2).as_secs() / 60;
        assert_eq!([minutes(30, 10), minutes(30, 2), minutes(30, 200), minutes(1, 10)], [6, 30, 3, 1]);
    }

    #[test]
    fn few_applications_get_all_the_cores_and_none_begins_after_the_end() {
        let jobs = |items: usize, end| {
            let seen = Mutex::new(Vec::new());
            share_out(vec![(); items], 4, end, |(), share| seen.lock().unwrap().push(share.jobs));
            seen.into_inner().unwrap()
        };
        assert_eq!([jobs(2, None), jobs(5, None), jobs(2, Some(Instant::now()))], [vec![2; 2], vec![1; 5], vec![]]);
    }
}
