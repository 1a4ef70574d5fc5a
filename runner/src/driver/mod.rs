//! Drivers translate between one toolkit and the neutral state. Nothing above them knows the toolkit.

mod atspi;
mod desktop;
mod display;
mod tree;
mod web;

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::gallery::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::patch::Reach;
use patchwalk_core::screen::{Area, Capture};
use patchwalk_core::state::{Action, Snapshot};

pub(crate) use atspi::{serve as serve_as_agent, time_snapshots};
pub(crate) use desktop::{AGENT_JAR, Desktop, Runtimes};
pub(crate) use web::{Browsers, Web};

use crate::sandbox::{Scratch, Toolkit};

/// One launch of one application. Dropping it ends that launch, and leaves nothing of its state.
///
/// Whatever the application does, an exit and a hang included, comes back as a snapshot. An error means that
/// Patchwalk's own machinery failed.
pub(crate) trait Driver: Send {
    /// Waits for the first window to show and settle.
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot>;

    /// Lets the application settle again, and reads it.
    fn look(&mut self, pace: Pace) -> Result<Snapshot>;

    /// Acts on the widget at `path` (a window's index, then child indices, in the latest snapshot), and settles.
    /// Gives `None`, having done nothing, if a person could no longer do it.
    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>>;

    /// Says whether the steps that follow are those of the user's login, which may write to a real host.
    fn set_logging_in(&mut self, _is_logging_in: bool) {}

    /// The tokens that its requests have carried so far.
    fn tokens(&self) -> Vec<String> {
        Vec::new()
    }

    /// The changed functions that have run, and the changed files that were read, since this was last asked.
    fn take_reach(&mut self) -> Reach {
        Reach::default()
    }

    /// The bytes that its own processes take, or its servers'. A page in a shared browser has none.
    fn memory(&self) -> u64;

    /// The end of what the application has printed.
    fn log(&self) -> String;

    /// The screen, if there is one to see.
    fn photograph(&mut self) -> Option<Photo>;

    /// Where the widget at `path` is on that screen, if it is in view. It scrolls nothing.
    fn locate(&mut self, path: &[usize]) -> Option<Rect>;

    /// That screen, for comparing.
    fn capture(&mut self) -> Option<Capture>;

    /// Where the widgets of the latest snapshot are on it.
    fn areas(&mut self, rows: Range<i32>) -> Vec<Area>;

    /// Asks the application to quit, and gives a copy of the home that it leaves, if it has one of its own.
    fn quit(&mut self) -> Result<Option<Scratch>> {
        Ok(None)
    }
}

/// A driver's error on finding that the program is for another driver.
#[derive(Debug, thiserror::Error)]
#[error("the application is built on {0:?}")]
pub(crate) struct IsOf(pub Toolkit);

/// What is the same in every launch of a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    /// The time at which a page's clock starts, in seconds since 1970.
    pub clock: u64,
    pub no_pixels: bool,
}

/// The variable that tells the agents to take no pictures.
pub(crate) const NO_PIXELS: &str = "PATCHWALK_NO_PIXELS";

/// How long to wait for an application.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// How long it must stay idle to count as settled. Zero trusts the driver's signals.
    pub quiet: Duration,
    /// How long it may go without answering before it counts as hung.
    pub hang_limit: Duration,
    /// Which random numbers a page draws.
    pub dice: u16,
}
