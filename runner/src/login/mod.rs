//! Begins every tour logged in, and keeps the secrets of that out of every output.

mod attempt;
mod logged_in;
mod redactor;
mod secrets;
mod steps;
mod storage;

use std::sync::{Arc, Mutex};

use anyhow::{Error, Result, anyhow};
use patchwalk_core::state::Interner;

use crate::cli::Running;
use crate::driver::Driver;
use crate::failure::Failure;
use crate::files::text_of;
use crate::subject::{Form, Subject};
use logged_in::LoggedIn;
pub(crate) use redactor::Redactor;
use secrets::Secrets;
use steps::Step;
pub(crate) use storage::Storage;

/// In MiB.
const LARGEST_FILE: u64 = 64;

#[derive(Default)]
pub(crate) struct Login {
    steps: Arc<[Step]>,
    storage: Storage,
    redactor: Arc<Redactor>,
    only_renames: bool,
}

impl Login {
    pub fn read(running: &Running) -> Result<Self> {
        let (mut login, mut secrets) = (Self::default(), Secrets::default());
        if let Some(path) = &running.login {
            login.steps = steps::parse(&text_of(path, LARGEST_FILE)?, &path.to_string_lossy(), &mut secrets)?.into();
        }
        if let Some(path) = &running.storage_state {
            login.storage = Storage::parse(&text_of(path, LARGEST_FILE)?, &path.to_string_lossy(), &mut secrets)?;
        }
        Ok(Self { redactor: secrets.redactor().into(), ..login })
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

    /// One that has no steps, and only hides texts.
    pub fn hiding(redactor: &Arc<Redactor>) -> Self {
        Self { redactor: Arc::clone(redactor), ..Self::default() }
    }

    /// Likewise, for texts that are no secret.
    pub fn renaming(redactor: &Arc<Redactor>) -> Self {
        Self { only_renames: true, ..Self::hiding(redactor) }
    }

    pub fn storage(&self) -> &Storage {
        &self.storage
    }

    /// Makes a driver log in as it starts, and show no secret.
    pub fn wrap<'a>(&self, driver: Box<dyn Driver + 'a>, interner: &Arc<Mutex<Interner>>) -> Box<dyn Driver + 'a> {
        let (steps, redactor) = (self.steps.clone(), self.redactor.clone());
        Box::new(LoggedIn {
            driver,
            steps,
            redactor,
            interner: interner.clone(),
            is_secret: !self.only_renames,
            shows_a_secret: false,
        })
    }

    /// The text without secrets.
    pub fn conceal(&self, text: &str) -> String {
        self.redactor.text(text).into_owned()
    }

    pub fn conceal_error(&self, error: Error) -> Error {
        anyhow!(self.conceal(&format!("{error:#}")))
    }
}
