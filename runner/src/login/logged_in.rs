//! A driver whose application is logged in from the start.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::state::{Action, Interner, Snapshot};

use super::Redactor;
use super::attempt::Attempt;
use super::steps::Step;
use crate::driver::{Driver, Pace};

pub(super) struct LoggedIn<'a> {
    pub driver: Box<dyn Driver + 'a>,
    pub steps: Arc<[Step]>,
    pub redactor: Arc<Redactor>,
    pub interner: Arc<Mutex<Interner>>,
}

impl Driver for LoggedIn<'_> {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        let redact = &|state| self.redactor.snapshot(state, &self.interner);
        let state = self.driver.start(limit, pace)?;
        Attempt { driver: self.driver.as_mut(), pace, state, redact }.make(&self.steps).map(redact)
    }

    fn look(&mut self, pace: Pace) -> Result<Snapshot> {
        Ok(self.redactor.snapshot(self.driver.look(pace)?, &self.interner))
    }

    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>> {
        Ok(self.driver.perform(path, action, text, pace)?.map(|state| self.redactor.snapshot(state, &self.interner)))
    }

    fn photograph(&mut self) -> Option<String> {
        self.driver.photograph()
    }
}
