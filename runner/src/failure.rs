use std::fmt;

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
