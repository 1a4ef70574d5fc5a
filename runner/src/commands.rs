//! What each command does, and its exit code.

use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::process::ExitCode;
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::Result;
use patchwalk_core::bundle::{self, About};
use patchwalk_core::settings::Settings;
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::{Bundle, Oracle, Verdict};

use crate::cli::{Command, Launch, Session, Tests};
use crate::failure::Failure;
use crate::login::Login;
use crate::output::{self, Outputs};
use crate::run::{self, Budget, Lockstep};
use crate::subject::{Form, Subject};
use crate::{demo, doctor, sandbox, subject};

pub(crate) const COULD_NOT_RUN: u8 = 2;
const DEFAULT_BUDGET: Duration = Duration::from_secs(600);
const MOST_JOBS_BY_DEFAULT: usize = 8;

pub(crate) fn execute(command: Command) -> Result<ExitCode> {
    let verdict = match command {
        Command::Check { git: Some(range), building, launch, tests, session, .. } => {
            explore(|| subject::prepare_revisions(&range, &building, &launch), Some(tests), &session)?
        }
        Command::Check { before, after, launch, tests, session, .. } => {
            let given: Vec<_> = before.iter().chain(&after).map(String::as_str).collect();
            explore(|| subject::prepare(&given, &launch), Some(tests), &session)?
        }
        Command::Rip { app, launch, session } => explore(|| subject::prepare(&[&app], &launch), None, &session)?,
        Command::Demo { toolkit, tests, session } => {
            let versions = demo::Versions::unpack(toolkit)?;
            explore(
                || subject::prepare(&[&versions.before, &versions.after], &Launch::default()),
                Some(tests),
                &session,
            )?
        }
        Command::Report { bundle, oracle, destination } => report(&bundle, oracle, &destination.out)?,
        Command::Doorkeeper => return Ok(sandbox::keep_door().map(|()| ExitCode::SUCCESS)?),
        Command::Doctor => return Ok(if doctor::run() { ExitCode::SUCCESS } else { ExitCode::from(COULD_NOT_RUN) }),
    };
    Ok(ExitCode::from(match verdict {
        Verdict::Clean => 0,
        Verdict::Regressed => 1,
        _ => 3,
    }))
}

/// Checks two applications, or rips one.
fn explore(prepare: impl FnOnce() -> Result<Vec<Subject>>, tests: Option<Tests>, session: &Session) -> Result<Verdict> {
    let settings = settings(tests, session);
    let budget = Budget::start(session.budget.or(settings.coverage.is_none().then_some(DEFAULT_BUDGET)))?;
    let login = Login::read(session.login.as_deref(), session.storage_state.as_deref())?;
    let subjects = prepare().map_err(|error| login.conceal_error(error))?;
    login.require_a_use(&subjects)?;
    require_tools(&subjects)?;
    let outputs = Outputs::prepare(&session.destination.out)?;
    warn_of_live_servers(&subjects);

    let lockstep = Lockstep::new(&subjects, &login, session.start_limit, session.hang_limit);
    let evidence = run::gather(settings.clone(), &lockstep, &budget).map_err(|error| login.conceal_error(error))?;

    let about = About {
        version: env!("CARGO_PKG_VERSION").to_owned(),
        subjects: Pair::from_fn(|side| {
            subjects.get(side as usize).map(|subject| login.conceal(&subject.label)).unwrap_or_default()
        }),
        settings,
        seconds: (budget.elapsed().as_secs_f64() * 10.0).round() / 10.0,
    };
    let summary = judge(&evidence, &about);
    outputs.write(&summary, &bundle::write(&evidence, &about)?)?;
    Ok(summary.verdict)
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

fn settings(tests: Option<Tests>, session: &Session) -> Settings {
    // Each job keeps two applications busy.
    let fitting = (available_parallelism().map_or(1, NonZero::get) / 2).clamp(1, MOST_JOBS_BY_DEFAULT);
    let common = Settings {
        seed: session.seed,
        jobs: session.jobs.map_or(fitting, |jobs| jobs.get().into()),
        ..Settings::default()
    };
    match tests {
        Some(Tests { coverage, oracle, isolated, fail_on }) => {
            Settings { coverage, oracle, isolated, fail_on, ..common }
        }
        None => Settings { rip_only: true, ..common },
    }
}

fn report(path: &Path, oracle: Option<Oracle>, out: &Path) -> Result<Verdict> {
    let refuse = |cause: String| {
        Failure::new(
            format!("cannot open {}: {cause}", path.display()),
            "give the run.pwalk or the report.html that a run wrote",
        )
    };
    let file = fs::read(path).map_err(|error| refuse(error.to_string()))?;
    let bytes = output::embedded_bundle(&file).unwrap_or(file);
    let bundle = Bundle::open(&bytes).map_err(|error| refuse(error.to_string()))?;
    let summary = bundle.judge(oracle.unwrap_or(bundle.oracle()));
    Outputs::prepare(out)?.write(&summary, &bytes)?;
    Ok(summary.verdict)
}
