//! The `patchwalk` program. Its interface is the command line; nothing here is a library.

mod accept_file;
mod calendar;
mod cli;
mod commands;
mod content;
mod demo;
mod discretion;
mod doctor;
mod driver;
mod failure;
mod files;
mod login;
mod machine;
mod notes;
mod output;
mod pseudonyms;
mod run;
mod sandbox;
mod site;
mod stopwatch;
mod subject;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    commands::execute(cli::Cli::parse().command).unwrap_or_else(|error| {
        eprintln!("error: {}", patchwalk_core::state::words::printable(&format!("{error:#}")));
        ExitCode::from(commands::COULD_NOT_RUN)
    })
}
