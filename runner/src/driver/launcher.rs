//! Chooses the driver for each side, and keeps what outlives a tour.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use patchwalk_core::evidence::Photo;
use patchwalk_core::geometry::Rect;
use patchwalk_core::state::{Action, Interner, Pair, Side, Snapshot};

use super::desktop::Desktop;
use super::web::{Browsers, Web};
use super::{Adjustments, Conditions, Driver, NO_PIXELS, Pace};
use crate::cli::Launch;
use crate::discretion;
use crate::failure::Failure;
use crate::login::{Login, Redactor};
use crate::sandbox::{Scratch, Toolkit};
use crate::subject::{Form, Program, Subject};

/// Stands for each side's own host, if the two differ.
const OWN_HOST: &str = "this.site";

pub(crate) struct Launcher<'a> {
    subjects: Pair<&'a Subject>,
    login: &'a Login,
    conditions: Conditions,
    pub adjustments: Adjustments,
    interner: Arc<Mutex<Interner>>,
    browsers: Pair<Browsers>,
    toolkits: Pair<Mutex<Toolkit>>,
    hosts: Pair<Option<Arc<Redactor>>>,
    home: Arc<Redactor>,
}

/// A driver's error on finding that the program is for another driver.
#[derive(Debug, thiserror::Error)]
#[error("the application is built on {0:?}")]
pub(super) struct IsOf(pub Toolkit);

impl<'a> Launcher<'a> {
    /// A single subject serves as whichever side is launched.
    pub fn new(subjects: &'a [Subject], login: &'a Login, conditions: Conditions) -> Self {
        let subjects = Pair::new(&subjects[0], &subjects[subjects.len() - 1]);
        let host = |side: Side| match &subjects[side].form {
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
            conditions,
            adjustments: Adjustments::default(),
            interner: Arc::default(),
            browsers: Pair::default(),
            toolkits: Pair::default(),
            hosts,
            home: Arc::new(Redactor::new(discretion::home_and_mark())),
        }
    }

    pub fn adjusted(self, launch: &Launch) -> Result<Self> {
        Ok(Self { adjustments: Adjustments::new(launch)?, ..self })
    }

    /// Starts one side in a sandbox, without waiting for it. `home` takes the place of its own.
    pub fn launch(&self, side: Side, home: Option<&Path>) -> Result<Box<dyn Driver + '_>> {
        let (interner, toolkit, conditions) = (&self.interner, &self.toolkits[side], self.conditions);
        let driver: Box<dyn Driver> = match &self.subjects[side].form {
            Form::Site(site) => {
                Box::new(Web::of_site(site, self.login.storage(), &self.browsers[side], conditions, interner)?)
            }
            Form::Program(program) => {
                let mut program = program.clone();
                program.view.home = home.map(Path::to_owned).or(program.view.home);
                program.view.environment.extend(conditions.no_pixels.then(|| (NO_PIXELS, "1".into())));
                let known = *toolkit.lock().unwrap();
                let driver = driver_for(known, &program, conditions, interner)?;
                Box::new(Unrecognised { driver, program, conditions, toolkit, interner })
            }
        };
        // A file that was named on the command line has its real path in the sandbox.
        let driver = Login::hiding(&self.home).wrap(self.login.wrap(driver, interner), interner);
        let driver = match &self.hosts[side] {
            Some(redactor) => Login::renaming(redactor).wrap(driver, interner),
            None => driver,
        };
        Ok(self.adjustments.wrap(driver, interner))
    }
}

fn driver_for(
    toolkit: Toolkit,
    program: &Program,
    conditions: Conditions,
    interner: &Arc<Mutex<Interner>>,
) -> Result<Box<dyn Driver>> {
    Ok(match toolkit {
        Toolkit::Chromium if !(program.view.hooks.is_empty() && program.view.probes.is_empty()) => {
            bail!(Failure::new("--hook and --probe do not work with Electron or a browser", "leave them out"))
        }
        Toolkit::Chromium => Box::new(Web::of_application(program, conditions, interner)?),
        _ => Box::new(Desktop::launch(toolkit, program, interner)?),
    })
}

/// A program is started again with another driver as soon as it shows what it is built on.
struct Unrecognised<'a> {
    driver: Box<dyn Driver>,
    program: Program,
    conditions: Conditions,
    toolkit: &'a Mutex<Toolkit>,
    interner: &'a Arc<Mutex<Interner>>,
}

impl Driver for Unrecognised<'_> {
    fn start(&mut self, limit: Duration, pace: Pace) -> Result<Snapshot> {
        loop {
            let started = self.driver.start(limit, pace);
            let Some(&IsOf(toolkit)) = started.as_ref().err().and_then(|error| error.downcast_ref()) else {
                return started;
            };
            *self.toolkit.lock().unwrap() = toolkit;
            self.driver = driver_for(toolkit, &self.program, self.conditions, self.interner)?;
        }
    }

    fn quit(&mut self) -> Result<Option<Scratch>> {
        self.driver.quit()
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
