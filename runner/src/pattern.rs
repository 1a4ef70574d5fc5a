//! The regular expressions that users give, which match in any letter case.

use regex::{Regex, RegexBuilder};

pub(crate) const HELP: &str = "it is a regular expression; put a backslash before . + * ? ( ) [ ] { } | ^ $ and \\";

pub(crate) fn compile(pattern: &str) -> Result<Regex, regex::Error> {
    RegexBuilder::new(pattern).case_insensitive(true).build()
}
