//! These take the place of the standard library's macros in the whole program. Those panic if the reader has gone
//! away, as `head` does, and that must not change the exit code. These also print no secret of the command line.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::sync::LazyLock;

use crate::privacy::{Redactor, Secrets, tokens};

static GIVEN: LazyLock<Redactor> = LazyLock::new(|| Secrets::of_the_arguments().redactor());

macro_rules! println {
    ($($words:tt)+) => { $crate::console::tell(format_args!($($words)+)) };
}

macro_rules! eprintln {
    ($($words:tt)+) => { $crate::console::warn(format_args!($($words)+)) };
}

pub(crate) fn tell(words: Arguments<'_>) {
    let _ = writeln!(io::stdout(), "{}", GIVEN.text(&words.to_string()));
}

/// Errors quote other programs, and the lines of files.
pub(crate) fn warn(words: Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{}", tokens::logged(&GIVEN.text(&words.to_string())));
}
