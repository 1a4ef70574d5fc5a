//! The `patchwalk` program. Its interface is the command line; nothing here is a library.

mod accept_file;
mod calendar;
mod cli;
mod commands;
mod config;
mod content;
#[cfg(test)]
mod damage;
mod demo;
mod discretion;
mod doctor;
mod driver;
mod failure;
mod files;
mod guitar;
mod login;
mod machine;
mod notes;
mod output;
mod pattern;
mod pseudonyms;
mod run;
mod sandbox;
mod site;
mod stopwatch;
mod subject;
mod written_tests;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = config::complete(std::env::args_os().collect());
    arguments.and_then(|arguments| commands::execute(cli::Cli::parse_from(arguments).command)).unwrap_or_else(|error| {
        eprintln!("error: {}", patchwalk_core::state::words::printable(&format!("{error:#}")));
        ExitCode::from(commands::COULD_NOT_RUN)
    })
}
