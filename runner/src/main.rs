//! The `patchwalk` program. Its interface is the command line; nothing here is a library.

mod calendar;
mod cancel;
mod commands;
mod content;
#[cfg(test)]
mod damage;
mod demo;
mod driver;
mod failure;
mod files;
mod input;
mod login;
mod output;
mod privacy;
mod run;
mod sandbox;
mod site;
mod stopwatch;
mod subject;

use std::process::ExitCode;

use clap::Parser;
use input::{cli, config};

fn main() -> ExitCode {
    let arguments = config::complete(std::env::args_os().collect());
    arguments.and_then(|arguments| commands::execute(cli::Cli::parse_from(arguments).command)).unwrap_or_else(|error| {
        eprintln!("error: {}", patchwalk_core::state::words::printable(&format!("{error:#}")));
        ExitCode::from(commands::COULD_NOT_RUN)
    })
}
