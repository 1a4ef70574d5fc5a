//! Keeps secrets, names and paths out of what is stored and shared.

pub(crate) mod command_line;
mod names;
pub(crate) mod options;
pub(crate) mod pseudonyms;
mod redactor;
pub(crate) mod scrub_command;
mod scrubber;
mod secrets;
mod shapes;
pub(crate) mod tokens;

pub(crate) use names::Secrecy;
pub(crate) use redactor::Redactor;
pub(crate) use scrubber::Scrubber;
pub(crate) use secrets::Secrets;
