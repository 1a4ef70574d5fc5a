//! Begins every tour logged in, and keeps the secrets of that out of every output.

mod attempt;
mod steps;
mod typed;

use std::borrow::Cow;
use std::sync::Mutex;

use anyhow::{Error, Result, anyhow};
use patchwalk_core::plan::WrittenTest;
use patchwalk_core::state::{Interner, Snapshot};

use crate::cli::Running;
use crate::driver::{Driver, Pace};
use crate::failure::Failure;
use crate::files::text_of;
use crate::privacy::{Redactor, Secrets};
use crate::site::Storage;
use crate::subject::{Form, Subject};
use attempt::Attempt;
use steps::Step;
use typed::Typed;

/// In MiB.
const LARGEST_FILE: u64 = 64;

#[derive(Default)]
pub(crate) struct Login {
    steps: Vec<Step>,
    storage: Storage,
    typed: Typed,
    redactor: Redactor,
}

impl Login {
    /// Puts marks in the place of the passwords in `values`, which are those of `--value`, and in the user's tests.
    pub fn read(running: &Running, values: &mut [String], tests: &mut [WrittenTest]) -> Result<Self> {
        let mut secrets = Secrets::of_the_arguments();
        let mut login = Self { typed: Typed::from_the_environment(&mut secrets), ..Self::default() };
        let values = values.as_chunks_mut().0.iter_mut().filter(|[field, _]| typed::is_for_a_password(field));
        let steps = tests.iter_mut().flatten().filter(|(_, step)| typed::is_a_password(step));
        for text in values.map(|[_, text]| text).chain(steps.map(|(_, step)| &mut step.text)) {
            login.typed.hide(text, &mut secrets);
        }
        if let Some(path) = &running.login {
            login.steps = steps::parse(&text_of(path, LARGEST_FILE)?, &path.to_string_lossy(), &mut secrets)?;
        }
        if let Some(path) = &running.storage_state {
            login.storage = Storage::parse(&text_of(path, LARGEST_FILE)?, &path.to_string_lossy(), &mut secrets)?;
        }
        Ok(Self { redactor: secrets.redactor(), ..login })
    }

    /// Only a web application can be given a storage state, and only one that was saved for it.
    pub fn require_a_use(&self, subjects: &[Subject]) -> Result<(), Failure> {
        let places = self.storage.places();
        let Some(example) = places.first() else { return Ok(()) };
        for subject in subjects {
            let label = self.conceal(&subject.label);
            let Form::Site(site) = &subject.form else {
                return Err(Failure::new(
                    format!("--storage-state is for web applications, and {label} is a program"),
                    "give the steps that log in with --login; if it is a server, say where it listens with --url",
                ));
            };
            if !self.storage.is_for(site) {
                return Err(Failure::new(
                    format!(
                        "--storage-state is for {example}, but {label} is at {}",
                        site.url.origin().ascii_serialization()
                    ),
                    "save it at that address, or serve a folder at the address that it was saved at with --url",
                ));
            }
        }
        Ok(())
    }

    pub fn is_given(&self) -> bool {
        !self.steps.is_empty() || !self.storage.places().is_empty()
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    pub fn redactor(&self) -> &Redactor {
        &self.redactor
    }

    /// Takes the steps on an application that has just started. `is_returning` if an earlier launch has left its home.
    pub fn log_in(
        &self,
        driver: &mut dyn Driver,
        state: Snapshot,
        pace: Pace,
        is_returning: bool,
        interner: &Mutex<Interner>,
    ) -> Result<Snapshot> {
        let redact = &|state| self.redactor.snapshot(state, interner);
        Attempt { driver, pace, state, redact, is_returning }.make(&self.steps)
    }

    /// What to type for a step's text, which may be the mark of a password.
    pub fn reveal<'a>(&'a self, text: &'a str) -> Result<Cow<'a, str>, Failure> {
        self.typed.reveal(text)
    }

    /// The text without secrets.
    pub fn conceal(&self, text: &str) -> String {
        self.redactor.text(text).into_owned()
    }

    pub fn conceal_error(&self, error: Error) -> Error {
        anyhow!(self.conceal(&format!("{error:#}")))
    }
}
