//! How much of the machine one sandbox may take. It is watched, because only a privileged user could set kernel limits.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

const MAX_PROCESSES: usize = 500;
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

static MAX_MEBIBYTES: AtomicU32 = AtomicU32::new(u32::MAX);

/// For all sandboxes from now on.
pub(crate) fn limit_memory(mebibytes: u32) {
    MAX_MEBIBYTES.store(mebibytes, Ordering::Relaxed);
}

pub(super) struct Limits {
    last_look: Instant,
}

impl Limits {
    pub fn new() -> Self {
        Self { last_look: Instant::now() }
    }

    pub fn is_due(&mut self) -> bool {
        let is_due = self.last_look.elapsed() >= BETWEEN_LOOKS;
        if is_due {
            self.last_look = Instant::now();
        }
        is_due
    }
}

/// What a process has in memory and shares with no other.
pub(super) fn own_bytes(statm: String) -> u64 {
    let mut pages = statm.split(' ').skip(1).map(|pages| pages.parse().unwrap_or(0_u64));
    pages.next().unwrap_or(0).saturating_sub(pages.next().unwrap_or(0)) * rustix::param::page_size() as u64
}

/// Why a sandbox must be ended, if it must. It has a `statm` for each process, and holds what is written to `folders`
/// in memory.
pub(super) fn excess(statms: impl Iterator<Item = String>, folders: &[&Path]) -> Option<String> {
    let sizes = Vec::from_iter(statms.take(MAX_PROCESSES + 1).map(own_bytes));
    let systems = folders.iter().flat_map(|folder| rustix::fs::statvfs(*folder));
    let writable = systems.filter(|system| !system.f_flag.contains(rustix::fs::StatVfsMountFlags::RDONLY));
    let written = writable.map(|system| (system.f_blocks - system.f_bfree) * system.f_frsize);
    let bytes = sizes.iter().sum::<u64>() + written.sum::<u64>();
    match MAX_MEBIBYTES.load(Ordering::Relaxed) {
        _ if sizes.len() > MAX_PROCESSES => {
            Some(format!("Patchwalk ended it: it had more than {MAX_PROCESSES} processes."))
        }
        most if bytes >> 20 > most.into() => {
            Some(format!("Patchwalk ended it: it took more than {most} MiB of memory (see --memory-limit)."))
        }
        _ => None,
    }
}
