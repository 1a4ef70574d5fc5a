//! The user's commands, which the supervisor runs beside the application.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rustix::fs::OFlags;

use super::{View, make_fifo, preamble};

pub(super) struct Probes {
    /// Each command, with the name of the file that its output goes to.
    pub hooks: Vec<(String, String)>,
    pub probes: Vec<(String, String)>,
    orders: Option<File>,
    pub rounds: usize,
}

impl Probes {
    /// Writes the commands into the folder that the sandbox sees as its channel.
    pub fn install(view: &View, channel: &Path) -> io::Result<Self> {
        let write = |kind: &str, commands: &[String]| -> io::Result<Vec<_>> {
            let named = commands.iter().enumerate().map(|(number, command)| (command, format!("{kind}.{number:03}")));
            let written = named.map(|(command, name)| {
                fs::write(channel.join(&name), preamble::script(view, command))?;
                Ok((command.clone(), name))
            });
            written.collect()
        };
        let orders = (!view.probes.is_empty()).then(|| make_fifo(&channel.join("orders"), OFlags::RDWR)).transpose()?;
        Ok(Self { hooks: write("hook", &view.hooks)?, probes: write("probe", &view.probes)?, orders, rounds: 0 })
    }

    pub fn order_a_round(&mut self) -> io::Result<()> {
        let Some(orders) = &mut self.orders else { return Ok(()) };
        self.rounds += 1;
        writeln!(orders, "{}", self.rounds)
    }
}
