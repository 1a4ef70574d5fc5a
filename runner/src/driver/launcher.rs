//! Chooses the driver for each side, and keeps what outlives a tour.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::evidence::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::state::{Action, Interner, Pair, Side, Snapshot};

use super::swing::Swing;
use super::web::{Browsers, Web};
use super::{Driver, Pace};
use crate::discretion;
use crate::login::{Login, Redactor};
use crate::subject::{Form, Program, Subject};

/// Stands for each side's own host, if the two differ.
const OWN_HOST: &str = "this.site";

pub(crate) struct Launcher<'a> {
    subjects: &'a [Subject],
    login: &'a Login,
    interner: Arc<Mutex<Interner>>,
    browsers: Pair<Browsers>,
    is_chromium: Pair<AtomicBool>,
    hosts: Pair<Option<Arc<Redactor>>>,
    home: Arc<Redactor>,
}

/// The Java driver's error on finding that the program is built on Chromium.
#[derive(Debug, thiserror::Error)]
#[error("the application is built on Chromium")]
pub(super) struct IsChromium;

impl<'a> Launcher<'a> {
    pub fn new(subjects: &'a [Subject], login: &'a Login) -> Self {
        let host = |side: Side| match &subjects.get(side as usize)?.form {
            Form::Site(site) => Some(&site.url[url::Position::BeforeHost..url::Position::AfterPort]),
            Form::Program(_) => None,
        };
        // Pages show their own address, and send it.
        let hosts = Pair::from_fn(|side| {
            let own = host(side).filter(|own| host(side.other()).is_some_and(|other| other != *own))?;
            Some(Arc::new(Redactor::new([(own.to_owned(), OWN_HOST.to_owned())])))
        });
        Self {
            subjects,
            login,
            interner: Arc::default(),
            browsers: Pair::default(),
            is_chromium: Pair::default(),
            hosts,
            home: Arc::new(Redactor::new(discretion::home_and_mark())),
        }
    }

    /// Starts one side in a sandbox, without waiting for it.
    pub fn launch(&self, side: Side) -> Result<Box<dyn Driver + '_>> {
        let (interner, is_chromium) = (&self.interner, &self.is_chromium[side]);
        let driver: Box<dyn Driver> = match &self.subjects[side as usize].form {
            Form::Site(site) => Box::new(Web::of_site(site, self.login.storage(), &self.browsers[side], interner)?),
            Form::Program(program) if is_chromium.load(Ordering::Relaxed) => {
                Box::new(Web::of_application(program, interner)?)
            }
            Form::Program(program) => Box::new(Unrecognised {
                driver: Box::new(Swing::launch(program, interner)?),
                program,
                is_chromium,
                interner,
            }),
        };
        // A file that was named on the command line has its real path in the sandbox.
        let driver = Login::hiding(&self.home).wrap(self.login.wrap(driver, interner), interner);
        Ok(match &self.hosts[side] {
            Some(redactor) => Login::renaming(redactor).wrap(driver, interner),
            None => driver,
        })
    }
}

/// A program is taken for Java until it shows itself to be something else.
struct Unrecognised<'a> {
    driver: Box<dyn Driver>,
    program: &'a Program,
    is_chromium: &'a AtomicBool,
    interner: &'a Arc<Mutex<Interner>>,
}

impl Driver for Unrecognised<'_> {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        match self.driver.start(limit, pace) {
            Err(error) if error.is::<IsChromium>() => {
                self.is_chromium.store(true, Ordering::Relaxed);
                self.driver = Box::new(Web::of_application(self.program, self.interner)?);
                self.driver.start(limit, pace)
            }
            started => started,
        }
    }

    fn look(&mut self, pace: Pace) -> Result<Snapshot> {
        self.driver.look(pace)
    }

    fn perform(&mut self, path: &[usize], action: Action, text: &str, pace: Pace) -> Result<Option<Snapshot>> {
        self.driver.perform(path, action, text, pace)
    }

    fn photograph(&mut self) -> Option<Photo> {
        self.driver.photograph()
    }

    fn locate(&mut self, path: &[usize]) -> Option<Rect> {
        self.driver.locate(path)
    }
}
