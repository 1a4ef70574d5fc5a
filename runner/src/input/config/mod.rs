//! `patchwalk.toml`. Its keys are the options of `check`, and it adds those that the command line leaves out.

mod entries;
mod init;
mod schema;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{Arg, Command, CommandFactory};

pub(crate) use self::init::write as init;
pub(crate) use self::schema::schema;
use crate::cli::Cli;
use crate::files;

const FILE_NAME: &str = "patchwalk.toml";
/// They are taken together or not at all.
const SUBJECTS: [&str; 7] = ["before", "after", "git", "build", "dir", "patch", "upgrade"];
/// They belong to one run rather than to a project.
const PASSING: [&str; 6] = ["resume", "plan", "shard", "slurm", "shards", "grant"];

/// The command line, with what the file adds to it.
pub(crate) fn complete(mut arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    // Whatever is wrong with the command line itself is for the real parse to say.
    let Ok(given) = Cli::command().ignore_errors(true).try_get_matches_from(&arguments) else { return Ok(arguments) };
    let Some((name @ ("check" | "changes" | "rip" | "record" | "replay" | "exposure"), given)) = given.subcommand()
    else {
        return Ok(arguments);
    };
    let path = given.get_one::<PathBuf>("config").map(PathBuf::as_path);
    let Some(path) = path.or(Some(Path::new(FILE_NAME)).filter(|path| path.exists())) else { return Ok(arguments) };

    let command = subcommand(name);
    let is_given = |option: &Arg| given.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
    let is_subject = |option: &Arg| SUBJECTS.contains(&key_of(option));
    let names_subjects = |option: &Arg| is_subject(option) && !["build", "dir"].contains(&key_of(option));
    let has_subjects =
        matches!(name, "replay" | "exposure") || command.get_arguments().filter(|it| names_subjects(it)).any(is_given);
    let compares_revisions = command.get_arguments().any(|option| key_of(option) == "git" && is_given(option));
    let (mut positionals, mut options) = (Vec::new(), Vec::new());
    for (key, words) in entries::read(&files::text_of(path, 1)?, path)? {
        let own_key = if key == "before" && matches!(name, "rip" | "record") { "app" } else { &key };
        let Some(option) = command.get_arguments().find(|option| key_of(option) == own_key) else { continue };
        let is_overruled = is_subject(option) && has_subjects && (names_subjects(option) || !compares_revisions);
        match option.is_positional() {
            _ if is_given(option) || is_overruled => {}
            true => positionals.push((key == "after", words)),
            false => options.extend(words),
        }
    }
    positionals.sort();
    // Straight after the command's name, nothing can take them for its own values.
    let start = 1 + arguments.iter().skip(1).position(|word| word == name).map_or(0, |place| place + 1);
    let end = arguments.iter().position(|word| word == "--").unwrap_or(arguments.len());
    arguments.splice(end..end, options);
    arguments.splice(start..start, positionals.into_iter().flat_map(|(_, words)| words));
    Ok(arguments)
}

fn subcommand(name: &str) -> Command {
    let mut command = Cli::command().find_subcommand(name).expect("it is one of the commands").clone();
    command.build();
    command
}

fn key_of(option: &Arg) -> &str {
    option.get_long().unwrap_or(option.get_id().as_str())
}

/// The options that the file can set.
fn settable() -> Vec<Arg> {
    let is_settable =
        |option: &&Arg| !option.is_hide_set() && !PASSING.contains(&key_of(option)) && key_of(option) != "help";
    subcommand("check").get_arguments().filter(is_settable).cloned().collect()
}

/// What an option takes.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Switch,
    One,
    Several,
    /// Names, each with a text.
    Table,
}

impl Shape {
    fn of(option: &Arg) -> Self {
        match option.get_num_args().map_or(1, |range| range.max_values()) {
            0 => Self::Switch,
            2 => Self::Table,
            1 if !matches!(option.get_action(), clap::ArgAction::Append) => Self::One,
            _ => Self::Several,
        }
    }
}
