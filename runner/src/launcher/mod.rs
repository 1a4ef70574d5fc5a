//! Chooses the driver for each side, and keeps what outlives a tour.

mod adjustments;
mod attended;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Result, bail};
use patchwalk_core::state::{Interner, Pair, Side};

use self::adjustments::Adjustments;
use self::attended::Attended;
use crate::cli::Launch;
use crate::driver::{Browsers, Conditions, Desktop, Driver, NO_PIXELS, Runtimes, Web};
use crate::failure::Failure;
use crate::login::Login;
use crate::output::Logs;
use crate::privacy::{Redactor, Scrubber, scrub_command};
use crate::sandbox::Toolkit;
use crate::subject::{Form, Subject};

/// Stands for the sides' hosts, if the two differ.
const OWN_HOST: &str = "this.site";

pub(crate) struct Launcher<'a> {
    subjects: Pair<&'a Subject>,
    conditions: Conditions,
    browsers: Pair<Browsers>,
    adjustments: Adjustments,
    logs: Option<Logs>,
    login: &'a Login,
    interner: Arc<Mutex<Interner>>,
    toolkits: Pair<Mutex<Toolkit>>,
    hosts: Redactor,
    /// A file that was named on the command line has its real path in the sandbox.
    own_home: Redactor,
    scrubber: Scrubber,
    runtimes: Pair<OnceLock<Runtimes>>,
}

impl<'a> Launcher<'a> {
    /// A single subject serves as whichever side is launched.
    pub fn new(subjects: &'a [Subject], login: &'a Login, conditions: Conditions) -> Self {
        let subjects = Pair::new(&subjects[0], &subjects[subjects.len() - 1]);
        let host = |side: Side| match &subjects[side].form {
            Form::Site(site) => Some(&site.url[url::Position::BeforeHost..url::Position::AfterPort]),
            Form::Program(_) => None,
        };
        Self {
            subjects,
            conditions,
            browsers: Pair::default(),
            adjustments: Adjustments::default(),
            logs: None,
            login,
            interner: Arc::default(),
            toolkits: Pair::default(),
            hosts: host(Side::Before).zip(host(Side::After)).map(without_hosts).unwrap_or_default(),
            own_home: Redactor::new(scrub_command::home_and_mark()),
            scrubber: Scrubber::default(),
            runtimes: Pair::default(),
        }
    }

    pub fn adjusted(self, launch: &Launch) -> Self {
        Self { adjustments: Adjustments::new(launch), ..self }
    }

    pub fn logging_to(self, logs: Logs) -> Self {
        Self { logs: Some(logs), ..self }
    }

    /// A sentence for each name in the user's adjustments that no control has had.
    pub fn unused_names(&self) -> Vec<String> {
        self.adjustments.unused()
    }

    /// Starts one side in a sandbox, without waiting for it. `home` takes the place of its own.
    pub fn launch(&self, side: Side, home: Option<&Path>) -> Result<Box<dyn Driver + '_>> {
        Ok(Box::new(Attended::new(self, side, home.map(Path::to_owned))?))
    }

    fn bare_driver(&self, side: Side, home: Option<&Path>) -> Result<Box<dyn Driver + '_>> {
        let (interner, conditions) = (&self.interner, self.conditions);
        let mut program = match &self.subjects[side].form {
            Form::Site(site) => {
                let storage = self.login.storage();
                return Ok(Box::new(Web::of_site(site, storage, home, &self.browsers[side], conditions, interner)?));
            }
            Form::Program(program) => program.clone(),
        };
        program.view.home = home.map(Path::to_owned).or(program.view.home);
        program.view.environment.extend(conditions.no_pixels.then(|| (NO_PIXELS, "1".into())));
        let toolkit = *self.toolkits[side].lock().unwrap();
        Ok(match toolkit {
            Toolkit::Chromium if !(program.view.hooks.is_empty() && program.view.probes.is_empty()) => {
                bail!(Failure::new("--hook and --probe do not work with Electron or a browser", "leave them out"))
            }
            Toolkit::Chromium => Box::new(Web::of_application(&program, conditions, interner)?),
            Toolkit::Native => Box::new(Desktop::of_native(program, interner)?),
            Toolkit::Java => {
                let runtimes = self.runtimes[side].get_or_init(|| Runtimes::of(&program));
                Box::new(Desktop::of_java(program, runtimes, interner)?)
            }
        })
    }
}

/// Pages show their own address, and send it. Both sides lose both, since either may name the other too.
fn without_hosts((old, new): (&str, &str)) -> Redactor {
    Redactor::new([old, new].into_iter().filter(|_| old != new).map(|host| (host.to_owned(), OWN_HOST.to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_staging_host_and_the_real_one_read_alike() {
        let hosts = without_hosts(("example.com", "staging.example.com"));
        for host in ["example.com", "staging.example.com"] {
            assert_eq!(hosts.text(&format!("{host}/help: ask@example.com")), "this.site/help: ask@this.site");
        }
    }
}
