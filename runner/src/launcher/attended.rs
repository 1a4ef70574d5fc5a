//! What every driver gets on top of its toolkit: recognition, the login, and the user's adjustments.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::gallery::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::patch::Reach;
use patchwalk_core::screen::{Area, Capture};
use patchwalk_core::state::{Action, Node, Prop, Side, Snapshot};
use tracing::debug;

use super::Launcher;
use crate::driver::{Driver, IsOf, Pace};
use crate::privacy::{Redactor, tokens};
use crate::reach::Recorder;
use crate::sandbox::Scratch;

pub(super) struct Attended<'a> {
    launcher: &'a Launcher<'a>,
    side: Side,
    /// The one that an earlier launch has left.
    home: Option<PathBuf>,
    driver: Box<dyn Driver + 'a>,
    recorder: Option<Recorder>,
    /// It was launched before the data that it migrates was there.
    is_premature: bool,
    /// How many tokens this launch is known to have, and what takes them out.
    tokens: (usize, Redactor),
    shows_a_secret: bool,
    /// The latest windows, as they were read and as they were passed on.
    windows: [Vec<Arc<Node>>; 2],
}

impl<'a> Attended<'a> {
    pub fn new(launcher: &'a Launcher<'a>, side: Side, home: Option<PathBuf>) -> Result<Self> {
        let is_premature = launcher.lacks_first_data(side);
        let (driver, recorder) = launcher.bare_driver(side, home.as_deref())?;
        Ok(Self {
            launcher,
            side,
            driver,
            recorder,
            is_premature,
            home,
            tokens: Default::default(),
            shows_a_secret: false,
            windows: Default::default(),
        })
    }

    /// A program is started again with another driver as soon as it shows what it is built on.
    fn start_the_right_driver(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        if self.is_premature {
            self.launcher.make_first_data(limit)?;
            (self.driver, self.recorder) = self.launcher.bare_driver(self.side, self.home.as_deref())?;
        }
        loop {
            let started = self.driver.start(limit, pace);
            if let Some(&IsOf(toolkit)) = started.as_ref().err().and_then(|error| error.downcast_ref()) {
                debug!(side = ?self.side, ?toolkit, "starting again with another driver");
                *self.launcher.toolkits[self.side].lock().unwrap() = toolkit;
            } else if self.recorder.as_ref().is_some_and(Recorder::is_in_the_way) {
                debug!(side = ?self.side, "starting again without breakpoints, since it uses ptrace itself");
            } else {
                return started;
            }
            (self.driver, self.recorder) = self.launcher.bare_driver(self.side, self.home.as_deref())?;
        }
    }

    fn tidy(&mut self, state: Snapshot) -> Snapshot {
        let Launcher { login, own_home, hosts, scrubber, adjustments, interner, .. } = self.launcher;
        let tokens = self.driver.tokens();
        if tokens.len() != self.tokens.0 {
            self.tokens = (tokens.len(), Redactor::new(tokens.into_iter().map(|token| (token, tokens::MARK.into()))));
        }
        let originals = state.windows.clone();
        let state = own_home.snapshot(login.redactor().snapshot(state, interner), interner);
        let state = scrubber.snapshot(self.tokens.1.snapshot(state, interner), interner);
        self.shows_a_secret = originals.iter().zip(&state.windows).any(|(old, new)| shows_other_text(old, new));
        let state = adjustments.apply(hosts.snapshot(state, interner), interner);
        self.windows = [originals, state.windows.clone()];
        state
    }
}

fn shows_other_text(old: &Node, new: &Node) -> bool {
    let differs = || [Prop::Name, Prop::Text].iter().any(|prop| old.get(*prop) != new.get(*prop));
    let within = || old.children.iter().zip(&new.children).any(|(old, new)| shows_other_text(old, new));
    old.hash != new.hash && old.is(Prop::Visible) && (differs() || within())
}

/// Adds the paths of the widgets that have lost something which is drawn: a secret, or what is to be ignored.
fn find_altered(old: &[Arc<Node>], new: &[Arc<Node>], path: &[usize], found: &mut Vec<Vec<usize>>) {
    for (index, (old, new)) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old.hash != new.hash) {
        let path = [path, &[index]].concat();
        let is_drawn = |prop: &Prop| {
            !matches!(prop, Prop::Skipped | Prop::Sample | Prop::Target | Prop::Address | Prop::Id | Prop::Heading)
        };
        let is_altered = !old.role.is_window() && old.differing(new).iter().any(is_drawn);
        found.extend((is_altered || old.children.len() != new.children.len()).then(|| path.clone()));
        find_altered(&old.children, &new.children, &path, found);
    }
}

impl Driver for Attended<'_> {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let state = self.start_the_right_driver(limit, pace)?;
        let Launcher { login, interner, .. } = self.launcher;
        let state = login.log_in(self.driver.as_mut(), state, pace, self.home.is_some(), interner)?;
        Ok(self.tidy(state))
    }

    fn look(&mut self, pace: Pace) -> Result<Snapshot> {
        self.driver.look(pace).map(|state| self.tidy(state))
    }

    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>> {
        Ok(self.driver.perform(path, action, &self.launcher.login.reveal(text)?, pace)?.map(|state| self.tidy(state)))
    }

    fn take_reach(&mut self) -> Reach {
        let mut reach = self.driver.take_reach();
        self.recorder.iter_mut().for_each(|recorder| reach.add(recorder.take()));
        reach
    }

    fn memory(&self) -> u64 {
        self.driver.memory()
    }

    fn log(&self) -> String {
        let Launcher { login, own_home, .. } = self.launcher;
        tokens::logged(&self.tokens.1.text(&own_home.text(&login.conceal(&self.driver.log())))).into_owned()
    }

    fn photograph(&mut self) -> Option<Photo> {
        (!self.shows_a_secret).then(|| self.driver.photograph())?
    }

    fn locate(&mut self, path: &[usize]) -> Option<Rect> {
        self.driver.locate(path)
    }

    fn capture(&mut self) -> Option<Capture> {
        self.driver.capture()
    }

    fn areas(&mut self, rows: Range<i32>) -> Vec<Area> {
        let (mut areas, mut altered) = (self.driver.areas(rows), Vec::new());
        find_altered(&self.windows[0], &self.windows[1], &[], &mut altered);
        for path in altered {
            let around =
                areas.iter_mut().filter(|area| path.starts_with(&area.path)).max_by_key(|area| area.path.len());
            around.into_iter().for_each(|area| area.is_private = true);
        }
        areas
    }

    fn quit(&mut self) -> Result<Option<Scratch>> {
        self.driver.quit()
    }
}

impl Drop for Attended<'_> {
    fn drop(&mut self) {
        let Some(logs) = &self.launcher.logs else { return };
        let log = self.log();
        if !log.trim().is_empty() {
            debug!(side = ?self.side, log = ?logs.add(self.side, &log), "a launch has ended");
        }
    }
}
