//! Works on many files at once, on stacks that are deep enough for the parsers.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// Only what is used of it takes memory. `javascript::nesting` keeps the parser within it.
const STACK_SIZE: usize = 512 << 20;
const MAX_THREADS: usize = 4;

pub(crate) struct Workers<'a> {
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Workers<'_> {
    /// The results, in the order of the inputs. One is missing if the run was stopped, or if a library has panicked.
    pub fn map<T: Sync, U: Send + Sync>(&self, inputs: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<Option<U>> {
        let (next, results) = (AtomicUsize::new(0), Vec::from_iter(inputs.iter().map(|_| OnceLock::new())));
        let serve = || {
            while !(self.is_stopped)() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(input) = inputs.get(index) else { break };
                if let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(input))) {
                    results[index].get_or_init(|| result);
                }
            }
        };
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS).min(inputs.len());
        thread::scope(|scope| {
            for _ in 0..threads {
                // The others do the work of one that cannot start.
                let _ = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, serve);
            }
        });
        results.into_iter().map(OnceLock::into_inner).collect()
    }
}
