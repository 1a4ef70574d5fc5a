//! Chooses the driver for each side, and keeps what outlives a tour.

mod adjustments;
mod attended;

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use std::time::Duration;

use anyhow::Result;
use patchwalk_core::state::{Interner, Pair, Side};

use self::adjustments::Adjustments;
use self::attended::Attended;
use crate::cli::Launch;
use crate::driver::{Browsers, Conditions, Desktop, Driver, NO_PIXELS, Runtimes, Web};
use crate::login::Login;
use crate::output::Logs;
use crate::privacy::{Redactor, Scrubber, scrub_command};
use crate::reach::{Instruments, Recorder};
use crate::sandbox::{Program, Scratch, Toolkit};
use crate::site::{self, Site, Source};
use crate::subject::{Form, Subject};

/// Stands for the sides' hosts, if the two differ.
const OWN_HOST: &str = "this.site";

/// A driver, and what records the reach of the patch in its application's sandbox.
type Launched<'a> = (Box<dyn Driver + 'a>, Option<Recorder>);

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
    instruments: Instruments,
    /// What BEFORE's server writes as it starts, which a migration has to work on.
    first_data: Mutex<Option<Scratch>>,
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
            instruments: Instruments::new(&subjects.after.targets),
            first_data: Mutex::default(),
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

    fn bare_driver(&self, side: Side, home: Option<&Path>) -> Result<Launched<'_>> {
        let (interner, conditions) = (&self.interner, self.conditions);
        let mut program = match &self.subjects[side].form {
            Form::Site(site) => return self.visit(site, side, home),
            Form::Program(program) => program.clone(),
        };
        program.view.migration.take_if(|_| side == Side::Before);
        program.view.home = home.map(Path::to_owned).or(program.view.home);
        program.view.environment.extend(conditions.no_pixels.then(|| (NO_PIXELS, "1".into())));
        let toolkit = *self.toolkits[side].lock().unwrap();
        let runtimes = self.runtimes_of(side, &program, toolkit == Toolkit::Java);
        let recorder = self.probe(&mut program, side, runtimes.is_some())?;
        let driver: Box<dyn Driver> = match (toolkit, runtimes) {
            (_, Some(runtimes)) => Box::new(Desktop::of_java(program, runtimes, interner)?),
            (Toolkit::Chromium, _) => Box::new(
                Web::of_application(&program, conditions, interner)?.looking_for(self.instruments.scripts(side)),
            ),
            _ => Box::new(Desktop::of_native(program, interner)?),
        };
        Ok((driver, recorder))
    }

    fn visit(&self, site: &'a Site, side: Side, home: Option<&Path>) -> Result<Launched<'_>> {
        let (mut server, mut recorder) = (None, None);
        if let Source::Server(program) = &site.source {
            let server = server.insert(Program::clone(program));
            server.view.migration.take_if(|_| side == Side::Before);
            let first_data = self.first_data.lock().unwrap();
            let data = home.or(first_data.as_ref().filter(|_| side == Side::After).map(Scratch::path));
            if let (Some(data), Some((_, before))) = (data, self.server_of(Side::Before)) {
                site::inherit_data(&mut server.view, &before.view, data)?;
            }
            recorder = self.probe(server, side, false)?;
        }
        let (storage, browsers) = (self.login.storage(), &self.browsers[side]);
        let web = Web::of_site(site, server.as_ref(), storage, home, browsers, self.conditions, &self.interner)?;
        Ok((Box::new(web.looking_for(self.instruments.scripts(side))), recorder))
    }

    fn server_of(&self, side: Side) -> Option<(&Site, &Program)> {
        match &self.subjects[side].form {
            Form::Site(site @ Site { source: Source::Server(program), .. }) => Some((site, program)),
            _ => None,
        }
    }

    /// Whether a launch of this side is of no use until [`Self::make_first_data`] has run.
    fn lacks_first_data(&self, side: Side) -> bool {
        let migrates = self.server_of(Side::Before).is_some_and(|(_, server)| server.view.migration.is_some());
        let has_two_sides = !std::ptr::eq(self.subjects.before, self.subjects.after);
        side == Side::After && migrates && has_two_sides && self.first_data.lock().unwrap().is_none()
    }

    /// Starts BEFORE's server once, for what it writes. If that does not start, its own launch says so.
    fn make_first_data(&self, limit: Duration) -> Result<()> {
        let mut first_data = self.first_data.lock().unwrap();
        let (Some((site, server)), None) = (self.server_of(Side::Before), &*first_data) else { return Ok(()) };
        let (mut server, leavings) = (server.clone(), Scratch::new()?);
        server.view.migration = None;
        let mut servers = site.start(Some(&server))?;
        servers.wait_until_ready(limit)?;
        servers.leave(leavings.path())?;
        *first_data = Some(leavings);
        Ok(())
    }

    /// The driver for Swing passes the probes' agent on with its own.
    fn probe(&self, program: &mut Program, side: Side, is_swing: bool) -> Result<Option<Recorder>> {
        let plain = program.clone();
        let Some(recorder) = self.instruments.equip(program, side)? else { return Ok(None) };
        if let Some(runtimes) = self.runtimes_of(side, &plain, !is_swing && program.view.java_agent.is_some()) {
            runtimes.equip(&mut program.view, recorder.folder(), false)?;
        }
        Ok(Some(recorder))
    }

    fn runtimes_of(&self, side: Side, program: &Program, are_needed: bool) -> Option<&Runtimes> {
        are_needed.then(|| self.runtimes[side].get_or_init(|| Runtimes::of(program)))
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
