//! What each command does, and its exit code.

mod accept;
mod check;
mod recipe;
mod replay;
mod report;
mod stored;

use std::process::ExitCode;

use anyhow::Result;
use patchwalk_core::Verdict;

use self::recipe::Given;
use crate::cli::{Command, Launch};
use crate::{doctor, driver, sandbox};

pub(crate) const COULD_NOT_RUN: u8 = 2;

pub(crate) fn execute(command: Command) -> Result<ExitCode> {
    let verdict = match command {
        Command::Check { before, after, patching, revisions, launch, tests, session } => {
            check::explore(&Given::new(before, after, patching, revisions), &launch, Some(tests), &session)?
        }
        Command::Rip { app, launch, session } => check::explore(&Given::Names(vec![app]), &launch, None, &session)?,
        Command::Demo { toolkit, tests, session } => {
            check::explore(&Given::demo(toolkit), &Launch::default(), Some(tests), &session)?
        }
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
        Command::Doctor => return Ok(if doctor::run() { ExitCode::SUCCESS } else { ExitCode::from(COULD_NOT_RUN) }),
    };
    Ok(ExitCode::from(match verdict {
        Verdict::Clean => 0,
        Verdict::Regressed => 1,
        _ => 3,
    }))
}
