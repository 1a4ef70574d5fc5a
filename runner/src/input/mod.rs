//! What the user gives: the command line, and the files that it names.

pub(crate) mod accept_file;
pub(crate) mod arguments;
pub(crate) mod config;
pub(crate) mod guitar;
pub(crate) mod notes;
pub(crate) mod written_tests;
