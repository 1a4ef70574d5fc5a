//! `logs/`: what each launch has printed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use patchwalk_core::state::Side;

use super::{Folder, is_own_file};

pub(super) const HEADING: &str = "The output of a launch by Patchwalk\n";

pub(crate) struct Logs {
    folder: PathBuf,
    is_resumed: bool,
    launches: Mutex<usize>,
}

impl Logs {
    pub fn new(out: &Folder, is_resumed: bool) -> Self {
        Self { folder: out.path.join("logs"), is_resumed, launches: Mutex::default() }
    }

    /// Gives the file's path. The first one takes the place of an earlier run's logs.
    pub fn add(&self, side: Side, output: &str) -> io::Result<PathBuf> {
        let mut launches = self.launches.lock().unwrap();
        fs::create_dir_all(&self.folder)?;
        if *launches == 0 && !self.is_resumed {
            let logs = fs::read_dir(&self.folder)?.flatten().map(|entry| entry.path());
            logs.filter(|path| path.extension().is_some_and(|end| end == "log") && is_own_file(path))
                .try_for_each(fs::remove_file)?;
        }
        loop {
            *launches += 1;
            let path = self.folder.join(format!("launch-{launches}-{side:?}.log").to_lowercase());
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                file => return write!(file?, "{HEADING}{output}").map(|()| path),
            }
        }
    }
}
