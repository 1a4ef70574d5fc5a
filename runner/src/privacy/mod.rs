//! Keeps secrets, names and paths out of what is stored and shared.

pub(crate) mod discretion;
pub(crate) mod pseudonyms;
mod redactor;

pub(crate) use redactor::Redactor;
