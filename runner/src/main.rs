//! The `patchwalk` program. Its interface is the command line; nothing here is a library.

#[macro_use]
mod console;

mod calendar;
mod cancel;
mod cli;
mod commands;
mod content;
#[cfg(test)]
mod damage;
mod demo;
mod driver;
mod failure;
mod files;
mod hosts;
mod input;
mod launcher;
mod log;
mod login;
mod output;
mod overview;
mod pattern;
mod privacy;
mod reach;
mod run;
mod sandbox;
mod site;
mod stopwatch;
mod subject;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use input::{arguments, config};

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {}", patchwalk_core::state::words::printable(&format!("{error:#}")));
        ExitCode::from(commands::COULD_NOT_RUN)
    })
}

fn run() -> Result<ExitCode> {
    let given = Vec::from_iter(std::env::args_os());
    let completed = config::complete(given.clone());
    privacy::Secrets::note_arguments(completed.as_ref().unwrap_or(&given));
    let words = completed.inspect_err(|_| withdraw_the_verdict(&given))?;
    match cli::Cli::try_parse_from(&words) {
        Ok(cli) => {
            log::start(cli.verbose);
            commands::execute(cli.command, &words)
        }
        Err(mistake) if mistake.use_stderr() => {
            withdraw_the_verdict(&words);
            eprintln!("{}", mistake.to_string().trim_end());
            Ok(ExitCode::from(commands::COULD_NOT_RUN))
        }
        Err(help) => help.exit(),
    }
}

/// A command that is not understood leaves no earlier verdict standing either.
fn withdraw_the_verdict(words: &[OsString]) {
    if let Some(folder) = arguments::destination(words).filter(|folder| folder.is_dir()) {
        let _ = output::Outputs::claim(&folder, &arguments::files(words));
    }
}
