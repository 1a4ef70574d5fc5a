//! The file to which each tour is added as it ends, so that a run that is killed can go on.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use patchwalk_core::bundle::{self, About};
use patchwalk_core::evidence::Evidence;

use crate::failure::Failure;

pub(crate) const JOURNAL: &str = "journal";

pub(crate) struct Journal<'a> {
    path: PathBuf,
    about: &'a About,
    began: Instant,
    records: bundle::Journal,
    /// There is none until there is a tour to keep.
    file: Option<File>,
    tours: usize,
}

impl<'a> Journal<'a> {
    pub fn new(folder: &Path, about: &'a About) -> Self {
        let (path, records) = (folder.join(JOURNAL), bundle::Journal::default());
        Self { path, about, began: Instant::now(), records, file: None, tours: 0 }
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
            bytes.extend(self.records.tour(evidence.trace(tour), screenshots.cloned().collect(), seconds)?);
        }
        if let Some(file) = &mut self.file {
            return file.write_all(&bytes);
        }
        // The journal that is being resumed stays until its successor is whole. The name is fixed, in case of a kill.
        let part = self.path.with_extension("part");
        let written = File::create(&part).and_then(|file| self.file.insert(file).write_all(&bytes));
        written.and_then(|()| fs::rename(&part, &self.path)).inspect_err(|_| drop(fs::remove_file(&part)))
    }

    /// Once the bundle is written, that has all there is.
    pub fn discard(self) {
        let _ = fs::remove_file(self.path);
    }
}
