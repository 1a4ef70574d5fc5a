use std::fmt;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// A reason why Patchwalk cannot run, with what the user can do about it.
#[derive(Debug, thiserror::Error)]
pub(crate) struct Failure {
    cause: String,
    output: String,
    help: String,
}

impl Failure {
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { cause: cause.into(), output: String::new(), help: help.into() }
    }

    /// Adds the last words of the program that failed.
    pub fn with_output(self, output: &str) -> Self {
        Self { output: output.trim().to_owned(), ..self }
    }

    /// Gives what a tool prints, or else this failure with the tool's complaint.
    pub fn unless_it_succeeds(self, tool: &mut Command) -> Result<String> {
        let result = tool.output().with_context(|| format!("cannot run {}", tool.get_program().display()))?;
        ensure!(result.status.success(), self.with_output(&String::from_utf8_lossy(&result.stderr)));
        Ok(String::from_utf8_lossy(&result.stdout).into_owned())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.cause)?;
        if !self.output.is_empty() {
            write!(formatter, "\n  its last output: {}", self.output.replace('\n', "\n    "))?;
        }
        write!(formatter, "\n  help: {}", self.help)
    }
}
