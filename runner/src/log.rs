//! What `-v` prints. It goes the way of all other messages, and so holds no secret either.

use std::io::{self, Write};

use tracing::Level;

pub(crate) fn start(is_verbose: bool) {
    if is_verbose {
        let format = tracing_subscriber::fmt().with_timer(tracing_subscriber::fmt::time::uptime());
        format.with_max_level(Level::DEBUG).with_level(false).with_target(false).with_writer(|| Console).init();
    }
}

/// It is given a whole line at a time.
struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        eprintln!("{}", patchwalk_core::state::words::printable(String::from_utf8_lossy(line).trim_end()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
