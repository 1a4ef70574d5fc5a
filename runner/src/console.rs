//! These take the place of the standard library's macros in the whole program. Those panic if the reader has gone
//! away, as `head` does, and that must not change the exit code.

use std::fmt::Arguments;
use std::io::{self, Write};

macro_rules! println {
    ($($words:tt)+) => { $crate::console::tell(format_args!($($words)+)) };
}

macro_rules! eprintln {
    ($($words:tt)+) => { $crate::console::warn(format_args!($($words)+)) };
}

pub(crate) fn tell(words: Arguments<'_>) {
    let _ = writeln!(io::stdout(), "{words}");
}

pub(crate) fn warn(words: Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{words}");
}
