//! The user's options, as words for the commands that check and replay one application.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;
use clap::parser::ValueSource;

use crate::cli::Cli;
use crate::failure::Failure;

/// Each application gets its own of these.
const NOT_PASSED_ON: [&str; 9] = ["upgrade", "out", "open", "budget", "jobs", "resume", "slurm", "shards", "config"];
const FOR_ONE_APPLICATION: [&str; 6] = ["run", "url", "api", "har", "plan", "shard"];
/// A run may go on with others of these.
const LIMITS: [&str; 4] = ["start-limit", "hang-limit", "memory-limit", "verbose"];

/// Each option's name and words.
pub(super) struct Options(Vec<(String, Vec<OsString>)>);

impl Options {
    /// `words` are the command line, with what the file of options has added.
    pub fn of(words: &[OsString]) -> Result<Self> {
        let mut commands = Cli::command();
        let given = commands.try_get_matches_from_mut(words)?;
        let (given, check) =
            given.subcommand_matches("check").zip(commands.find_subcommand("check")).context("no check")?;
        let mut options = Vec::new();
        for option in check.get_arguments() {
            let id = option.get_id().as_str();
            let Some(name) = option.get_long().filter(|name| *name != "help" && !NOT_PASSED_ON.contains(name)) else {
                continue;
            };
            if given.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            let help = "leave it out, or name the application: check APP --upgrade";
            ensure!(
                !FOR_ONE_APPLICATION.contains(&name),
                Failure::new(format!("--{name} is for one application"), help)
            );
            for values in given.get_raw_occurrences(id).into_iter().flatten() {
                let (values, mut flag) =
                    (Vec::from_iter(values.map(OsString::from)), OsString::from(format!("--{name}")));
                let words = match &values[..] {
                    _ if !option.get_action().takes_values() => vec![flag],
                    // Apart, a value that begins with a hyphen would be taken for an option.
                    [value] => {
                        flag.extend(["=".as_ref(), value.as_os_str()]);
                        vec![flag]
                    }
                    _ => [vec![flag], values].concat(),
                };
                options.push((name.to_owned(), words));
            }
        }
        Ok(Self(options))
    }

    pub fn has(&self, option: &str) -> bool {
        self.0.iter().any(|(name, _)| name == option)
    }

    /// Those that a command takes.
    pub fn for_command(&self, command: &str) -> Vec<OsString> {
        let mut commands = Cli::command();
        commands.build();
        let known = commands.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments);
        let known = Vec::from_iter(known.filter_map(clap::Arg::get_long));
        // The file of options has been read, and must not add those that were left out.
        [self.words(|name| known.contains(&name)), vec!["--config=/dev/null".into()]].concat()
    }

    /// Those on which a verdict depends.
    pub fn that_matter(&self) -> Vec<OsString> {
        self.words(|name| !LIMITS.contains(&name))
    }

    fn words(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<OsString> {
        self.0.iter().filter(|(name, _)| is_wanted(name)).flat_map(|(_, words)| words.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(line: &str) -> Result<Options> {
        Options::of(&Vec::from_iter(line.split(' ').map(OsString::from)))
    }

    #[test]
    fn each_command_gets_the_options_that_it_takes() {
        let line =
            "patchwalk -v check --upgrade libz --out o --fail-on broken --no-pixels --value Name -x --mask=-a --mask b";
        let words = |command| options(line).unwrap().for_command(command).join(" ".as_ref());
        let shared = "--mask=-a --mask=b --value Name -x --verbose --config=/dev/null";
        assert_eq!(words("check"), *format!("--fail-on=broken --no-pixels {shared}"));
        assert_eq!(words("replay"), shared);
    }

    #[test]
    fn what_starts_one_application_is_refused() {
        assert!(options("patchwalk check --upgrade --run notes").is_err());
    }
}
