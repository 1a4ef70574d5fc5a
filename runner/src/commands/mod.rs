//! What each command does, and its exit code.

mod accept;
mod changes;
mod check;
mod doctor;
mod exchange;
mod explain;
mod exposure;
mod grants;
mod guides;
mod machine;
mod merge;
mod recipe;
mod replay;
mod report;
mod slurm;
mod stored;
mod time_steps;
mod upgrade;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;
use patchwalk_core::Verdict;
use patchwalk_core::settings::Criterion;

use self::check::Job;
use self::recipe::Given;
use crate::cli::{Cli, Command, Launch, Patching, Splitting, Tests};
use crate::input::{arguments, config};
use crate::output::{Outputs, say};
use crate::{driver, reach, sandbox};

pub(crate) const COULD_NOT_RUN: u8 = 2;

/// `words` are those that the command was parsed from.
pub(crate) fn execute(command: Command, words: &[OsString]) -> Result<ExitCode> {
    // No output may replace a file that the command line names.
    let inputs = &arguments::files(words);
    let verdict = match command {
        Command::Check {
            before: None,
            patching: Patching { upgrade: Some(packages), .. },
            launch,
            tests,
            session,
            splitting,
            ..
        } => upgrade::run(&upgrade::Request {
            packages: &packages,
            launch: &launch,
            tests: &tests,
            session: &session,
            uses_slurm: splitting.slurm,
            words,
        })?,
        Command::Check { splitting, session, .. } if splitting.slurm && splitting.task.is_none() => {
            slurm::run(&splitting, &session, inputs)?
        }
        Command::Check { before, after, patching, revisions, launch, tests, mut session, mut splitting } => {
            let compares = splitting.task.is_none_or(|task| slurm::become_task(task, &mut splitting, &mut session));
            let job = if compares { Job::Check(tests, splitting) } else { Job::Rip };
            check::explore(job, Given::new(before, after, patching, revisions), launch, &session, inputs)?
        }
        Command::Changes { before, after, patching, revisions, launch, json } => {
            return Ok(print(&changes::run(&Given::new(before, after, patching, revisions), launch, json)?));
        }
        Command::Rip { app, launch, session } => {
            check::explore(Job::Rip, Given::Names(vec![app]), launch, &session, inputs)?
        }
        Command::Record { app, coverage, launch, session } => {
            check::explore(Job::Record(coverage), Given::Names(vec![app]), launch, &session, inputs)?
        }
        Command::Demo { toolkit, tests, session } => check::explore(
            Job::Check(Tests { coverage: tests.coverage.or(Some(Criterion::Event)), ..tests }, Splitting::default()),
            Given::demo(toolkit),
            Launch::default(),
            &session,
            inputs,
        )?,
        Command::Merge { bundles, destination } => merge::run(&bundles, &Outputs::claim(&destination.out, inputs)?)?,
        Command::Report(report) => report::run(&report, inputs)?,
        Command::Replay(replay) => replay::run(replay)?,
        Command::Exposure(exposure) => exposure::run(exposure)?,
        Command::Accept { bundle, findings, reason, accepted } => {
            return accept::run(&bundle, &findings, reason, accepted.file.as_deref()).map(|()| ExitCode::SUCCESS);
        }
        Command::Export { bundle, format, finding } => {
            return Ok(print(&exchange::export(&bundle, format, finding.as_deref())?));
        }
        Command::Explain { bundle, finding } => return Ok(print(&explain::run(&bundle, &finding)?)),
        Command::Import { gui, efg, destination } => {
            return exchange::import(&gui, &efg, &Outputs::claim(&destination.out, inputs)?)
                .map(|()| ExitCode::SUCCESS);
        }
        Command::Init => return Ok(print(&config::init()?)),
        Command::ConfigSchema => return Ok(print(&format!("{:#}", config::schema()))),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut public_commands(), "patchwalk", &mut script);
            return Ok(print(&String::from_utf8_lossy(&script)));
        }
        Command::ManPages { folder } => {
            return Ok(clap_mangen::generate_to(public_commands(), folder).map(|()| ExitCode::SUCCESS)?);
        }
        Command::SocketBroker => return Ok(sandbox::broker_sockets().map(|()| ExitCode::SUCCESS)?),
        Command::Gate { command, words } => return reach::pass_gate(&command, &words).map(|()| ExitCode::SUCCESS),
        Command::Agent { channel, command } => return driver::serve_as_agent(&channel, &command).map(ExitCode::from),
        Command::TimeSnapshots { snapshots, command } => {
            return Ok(print(&driver::time_snapshots(&command, snapshots)?.to_string()));
        }
        Command::TimeSteps { app, steps, no_pixels } => return Ok(print(&time_steps::run(&app, &steps, no_pixels)?)),
        Command::Doctor => return Ok(if doctor::run() { ExitCode::SUCCESS } else { ExitCode::from(COULD_NOT_RUN) }),
    };
    Ok(ExitCode::from(match verdict {
        Verdict::Clean => 0,
        Verdict::Regressed => 1,
        _ => 3,
    }))
}

fn print(text: &str) -> ExitCode {
    say(text);
    ExitCode::SUCCESS
}

/// Completions would offer the hidden ones too.
fn public_commands() -> clap::Command {
    let all = Cli::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let bare = clap::Command::new("patchwalk").version(env!("CARGO_PKG_VERSION")).args(all.get_arguments());
    bare.about(all.get_about().cloned().unwrap_or_default()).subcommands(shown)
}
