//! Ctrl-C, or the end of the budget, ends every wait.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, ensure};

static CANCELLED: AtomicBool = AtomicBool::new(false);

pub(crate) fn cancel_all() {
    CANCELLED.store(true, Ordering::Relaxed);
}

pub(crate) fn cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

pub(crate) fn unless_cancelled() -> Result<()> {
    ensure!(!cancelled(), "the run was stopped");
    Ok(())
}
