//! A driver whose application is logged in from the start.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::evidence::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::state::{Action, Interner, Prop, Snapshot};

use super::Redactor;
use super::attempt::Attempt;
use super::steps::Step;
use crate::driver::{Driver, Pace};
use crate::sandbox::Scratch;

pub(super) struct LoggedIn<'a> {
    pub driver: Box<dyn Driver + 'a>,
    pub steps: Arc<[Step]>,
    pub redactor: Arc<Redactor>,
    pub interner: Arc<Mutex<Interner>>,
    /// What is replaced must not be seen, in a picture either.
    pub is_secret: bool,
    pub shows_a_secret: bool,
}

impl LoggedIn<'_> {
    fn redact(&mut self, state: Snapshot) -> Snapshot {
        let originals = state.windows.clone();
        let redacted = self.redactor.snapshot(state, &self.interner);
        let mut versions = originals.iter().zip(&redacted.windows);
        self.shows_a_secret =
            self.is_secret && versions.any(|(old, new)| old.is(Prop::Visible) && old.hash != new.hash);
        redacted
    }
}

impl Driver for LoggedIn<'_> {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let redact = &|state| self.redactor.snapshot(state, &self.interner);
        let state = self.driver.start(limit, pace)?;
        let state = Attempt { driver: self.driver.as_mut(), pace, state, redact }.make(&self.steps)?;
        Ok(self.redact(state))
    }

    fn look(&mut self, pace: Pace) -> Result<Snapshot> {
        self.driver.look(pace).map(|state| self.redact(state))
    }

    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>> {
        Ok(self.driver.perform(path, action, text, pace)?.map(|state| self.redact(state)))
    }

    fn photograph(&mut self) -> Option<Photo> {
        (!self.shows_a_secret).then(|| self.driver.photograph())?
    }

    fn locate(&mut self, path: &[usize]) -> Option<Rect> {
        self.driver.locate(path)
    }

    fn quit(&mut self) -> Result<Option<Scratch>> {
        self.driver.quit()
    }
}
