//! The regular expressions that users give, which match in any letter case.

pub(crate) use patchwalk_core::masks::compile;

pub(crate) const HELP: &str = "it is a regular expression; put a backslash before . + * ? ( ) [ ] { } | ^ $ and \\";
