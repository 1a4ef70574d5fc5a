//! The file to which each tour is added as it ends, so that a run that is killed can go on.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use patchwalk_core::bundle::{self, RunInfo};
use patchwalk_core::evidence::Evidence;

use crate::failure::Failure;
use crate::output::{Folder, JOURNAL, first_place};

pub(crate) struct Journal<'a> {
    folder: &'a Folder,
    path: PathBuf,
    about: &'a RunInfo,
    began: Instant,
    records: bundle::Journal,
    /// There is none until there is a tour to keep.
    file: Option<File>,
    tours: usize,
}

impl<'a> Journal<'a> {
    /// It goes on with the journal that is `resumed`, and leaves any other alone.
    pub fn new(folder: &'a Folder, resumed: Option<PathBuf>, about: &'a RunInfo) -> Self {
        for other in folder.leftovers(&folder.path, JOURNAL).iter().filter(|other| Some(*other) != resumed.as_ref()) {
            eprintln!("note: {} is of an unfinished run; resume that, or delete it", other.display());
        }
        let path = resumed.unwrap_or_else(|| first_place(&folder.path, JOURNAL, |_| false));
        Self { folder, path, about, began: Instant::now(), records: bundle::Journal::default(), file: None, tours: 0 }
    }

    /// Adds the tours that it lacks.
    pub fn keep(&mut self, evidence: &Evidence) -> Result<(), Failure> {
        self.append(evidence).map_err(|error| {
            let cause = format!("cannot write {}: {error}", self.path.display());
            Failure::new(cause, "make room there, and go on with --resume")
        })
    }

    fn append(&mut self, evidence: &Evidence) -> io::Result<()> {
        if self.tours == evidence.tours.len() {
            return Ok(());
        }
        let mut bytes = if self.file.is_none() { self.records.head(self.about)? } else { Vec::new() };
        let seconds = self.about.seconds + self.began.elapsed().as_secs_f64();
        for tour in std::mem::replace(&mut self.tours, evidence.tours.len())..evidence.tours.len() {
            let screenshots = evidence.gallery.0.iter().filter(|screenshot| screenshot.at.tour == tour);
            bytes.extend(self.records.tour(
                evidence.tours[tour].recorded(),
                screenshots.cloned().collect(),
                seconds,
            )?);
        }
        match &mut self.file {
            Some(file) => file.write_all(&bytes),
            None => self.folder.replace(&self.path, &bytes).map(|file| self.file = Some(file)),
        }
    }

    /// Once the bundle is written, that has all there is.
    pub fn discard(self) {
        let _ = self.file.map(|_| fs::remove_file(self.path));
    }
}
