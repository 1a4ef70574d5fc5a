//! `check`, `demo` and `rip`.

use std::num::NonZero;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::bundle::About;
use patchwalk_core::settings::Settings;
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::{Note, Verdict};

use super::recipe::{self, Given};
use crate::accept_file::AcceptFile;
use crate::cli::{Launch, Session, Tests};
use crate::login::Login;
use crate::output::Outputs;
use crate::run::{self, Budget, Lockstep};
use crate::subject::{Form, Subject};
use crate::{discretion, notes, sandbox};

const DEFAULT_BUDGET: Duration = Duration::from_secs(600);
const MOST_JOBS_BY_DEFAULT: usize = 8;

/// Checks two applications, or rips one.
pub(super) fn explore(given: &Given, launch: &Launch, tests: Option<Tests>, session: &Session) -> Result<Verdict> {
    let (tests, running) = (tests.as_ref(), &session.running);
    let mut settings = settings(tests, session);
    settings.has_documents = !launch.open.is_empty();
    let budget = Budget::start(session.budget.or(settings.coverage.is_none().then_some(DEFAULT_BUDGET)))?;
    let login = Login::read(running.login.as_deref(), running.storage_state.as_deref())?;
    let given_notes = tests.and_then(|tests| tests.notes.as_deref()).map(notes::read).transpose()?;
    let accept_file = tests.map(|tests| AcceptFile::find(tests.accepted.file.as_deref())).transpose()?.flatten();
    let subjects = prepare(given, launch, &login)?;
    let outputs = Outputs::prepare(&running.destination.out)?;
    let releases = Pair::new(&subjects[0].release, &subjects[subjects.len() - 1].release);
    settings.versions = releases.map(|release| release.version.clone());

    let lockstep = Lockstep::new(&subjects, &login, running.start_limit, running.hang_limit);
    let mut evidence = run::gather(settings.clone(), &lockstep, &budget).map_err(|error| login.conceal_error(error))?;

    let notes = notes::between(releases, given_notes).into_iter();
    let about = About {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        subjects: Pair::from_fn(|side| {
            subjects
                .get(side as usize)
                .map(|subject| discretion::without_secrets(&login.conceal(&subject.label)))
                .unwrap_or_default()
        }),
        settings,
        seconds: (budget.elapsed().as_secs_f64() * 10.0).round() / 10.0,
        notes: notes.map(|note| Note::new(&note.source, login.conceal(&note.text))).collect(),
        accepted: accept_file.map(|file| file.entries).unwrap_or_default(),
        patched: subjects[subjects.len() - 1].patched.clone(),
        remarks: Vec::from_iter(subjects[subjects.len() - 1].remark.clone()),
        recipe: recipe::of(given, launch, &login, &subjects),
        ..About::default()
    };
    let summary = judge(&evidence, &about);
    evidence.gallery.keep(&Vec::from_iter(summary.all_findings().filter_map(|finding| finding.basis.illustration)));
    outputs.write(&summary, &evidence)?;
    Ok(summary.verdict)
}

/// Makes the applications ready to be launched, or says what is lacking.
pub(super) fn prepare(given: &Given, launch: &Launch, login: &Login) -> Result<Vec<Subject>> {
    let subjects = given.prepare(launch).map_err(|error| login.conceal_error(error))?;
    login.require_a_use(&subjects)?;
    require_tools(&subjects)?;
    warn_of_live_servers(&subjects);
    Ok(subjects)
}

fn require_tools(subjects: &[Subject]) -> Result<()> {
    sandbox::require_tools()?;
    for subject in subjects {
        match subject.form {
            Form::Program(_) => sandbox::find_xvfb()?,
            Form::Site(_) => sandbox::find_chromium()?,
        };
    }
    Ok(())
}

fn warn_of_live_servers(subjects: &[Subject]) {
    let live = subjects.iter().find_map(|subject| match &subject.form {
        Form::Site(site) if site.is_live => Some(site),
        _ => None,
    });
    if let Some(site) = live {
        let destructive = if site.is_cautious { "skipped (see --allow-destructive)" } else { "done as well" };
        eprintln!(
            "note: a live server cannot be cloned, so what Patchwalk does there is real. \
             What looks destructive is {destructive}."
        );
    }
}

fn settings(tests: Option<&Tests>, session: &Session) -> Settings {
    // Each job keeps two applications busy.
    let fitting = (available_parallelism().map_or(1, NonZero::get) / 2).clamp(1, MOST_JOBS_BY_DEFAULT);
    let common = Settings {
        seed: session.seed,
        no_sampling: session.no_sampling,
        jobs: session.jobs.map_or(fitting, |jobs| jobs.get().into()),
        ..Settings::default()
    };
    match tests {
        Some(&Tests { coverage, oracle, isolated, fail_on, ref pin, .. }) => {
            let pins = pin.as_chunks().0.iter().map(|[old, new]| Pair::new(old.clone(), new.clone())).collect();
            Settings { coverage, oracle, isolated, fail_on, pins, ..common }
        }
        None => Settings { rip_only: true, ..common },
    }
}
