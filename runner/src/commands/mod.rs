//! What each command does, and its exit code.

mod accept;
mod check;
mod guides;
mod merge;
mod recipe;
mod replay;
mod report;
mod slurm;
mod stored;
mod time_steps;

use std::process::ExitCode;

use anyhow::Result;
use patchwalk_core::Verdict;

use self::check::Job;
use self::recipe::Given;
use crate::cli::{Command, Launch, Splitting};
use crate::output::Outputs;
use crate::{doctor, driver, sandbox};

pub(crate) const COULD_NOT_RUN: u8 = 2;

pub(crate) fn execute(command: Command) -> Result<ExitCode> {
    let verdict = match command {
        Command::Check { splitting, session, .. } if splitting.slurm && splitting.task.is_none() => {
            slurm::run(&splitting, &session)?
        }
        Command::Check { before, after, patching, revisions, launch, tests, mut session, mut splitting } => {
            let compares = splitting.task.is_none_or(|task| slurm::become_task(task, &mut splitting, &mut session));
            let job = if compares { Job::Check(tests, splitting) } else { Job::Rip };
            check::explore(job, Given::new(before, after, patching, revisions), launch, &session)?
        }
        Command::Rip { app, launch, session } => check::explore(Job::Rip, Given::Names(vec![app]), launch, &session)?,
        Command::Record { app, coverage, launch, session } => {
            check::explore(Job::Record(coverage), Given::Names(vec![app]), launch, &session)?
        }
        Command::Demo { toolkit, tests, session } => {
            check::explore(Job::Check(tests, Splitting::default()), Given::demo(toolkit), Launch::default(), &session)?
        }
        Command::Merge { bundles, destination } => merge::run(&bundles, &Outputs::prepare(&destination.out)?)?,
        Command::Report(report) => report::run(&report)?,
        Command::Replay(replay) => replay::run(replay)?,
        Command::Accept { bundle, findings, reason, accepted } => {
            return accept::run(&bundle, &findings, reason, accepted.file.as_deref()).map(|()| ExitCode::SUCCESS);
        }
        Command::Doorkeeper => return Ok(sandbox::keep_door().map(|()| ExitCode::SUCCESS)?),
        Command::Agent { channel, command } => return driver::serve_as_agent(&channel, &command).map(ExitCode::from),
        Command::TimeSnapshots { snapshots, command } => {
            println!("{}", driver::time_snapshots(&command, snapshots)?);
            return Ok(ExitCode::SUCCESS);
        }
        Command::TimeSteps { app, steps, no_pixels } => {
            println!("{}", time_steps::run(&app, &steps, no_pixels)?);
            return Ok(ExitCode::SUCCESS);
        }
        Command::Doctor => return Ok(if doctor::run() { ExitCode::SUCCESS } else { ExitCode::from(COULD_NOT_RUN) }),
    };
    Ok(ExitCode::from(match verdict {
        Verdict::Clean => 0,
        Verdict::Regressed => 1,
        _ => 3,
    }))
}
