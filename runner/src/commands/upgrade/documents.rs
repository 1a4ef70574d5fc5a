//! Chooses the documents that an application opens, by the media types of its desktop entry.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::samples;
use crate::failure::Failure;
use crate::files::file_name;
use crate::output::is_own_file;

const MAX_FOR_AN_APPLICATION: usize = 5;
/// They must all fit into a sandbox's home.
const LARGEST: u64 = 48 << 20;

pub(super) struct Documents {
    pub given: Vec<PathBuf>,
    built_in: Vec<PathBuf>,
}

impl Documents {
    /// `open` has files and folders. The built-in ones are written to `folder`.
    pub fn gather(open: &[PathBuf], folder: &Path) -> Result<Self> {
        let mut given = Vec::new();
        for path in open {
            let help = "check the path; a relative one starts at the current folder";
            ensure!(path.exists(), Failure::new(format!("{} does not exist", path.display()), help));
            let entries = WalkDir::new(path).sort_by_file_name().into_iter();
            let shown = entries.filter_entry(|entry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.'));
            let files = shown.flatten().map(walkdir::DirEntry::into_path);
            for file in files.filter(|file| file.is_file() && !is_own_file(file)) {
                if file.metadata()?.len() > LARGEST {
                    eprintln!("note: {} is left out, since it has over {} MiB", file.display(), LARGEST >> 20);
                } else {
                    given.push(file);
                }
            }
        }
        fs::create_dir_all(folder)?;
        let mut built_in = Vec::new();
        for (name, bytes) in samples::all()? {
            let path = built_in.push_mut(folder.join(name));
            // Applications show a document's date, which should not change within a resumed run.
            if !fs::read(&path).is_ok_and(|known| known == bytes) {
                fs::write(path, bytes)?;
            }
        }
        Ok(Self { given, built_in })
    }

    /// One of each kind, for the kind that the entry names first before the others.
    pub fn for_types(&self, types: &[String]) -> Vec<PathBuf> {
        let fitting = |documents: &[PathBuf], most: usize| {
            let mut ranked = Vec::from_iter(documents.iter().filter_map(|path| Some((rank(path, types)?, path))));
            ranked.sort_by_key(|(rank, path)| (*rank, path.extension()));
            ranked.dedup_by_key(|(_, path)| path.extension());
            Vec::from_iter(ranked.into_iter().take(most).map(|(_, path)| path.clone()))
        };
        let given = fitting(&self.given, MAX_FOR_AN_APPLICATION);
        if given.is_empty() { fitting(&self.built_in, 1) } else { given }
    }
}

/// Where the document's type is among these. What opens plain text opens other text too, but that comes last.
fn rank(document: &Path, types: &[String]) -> Option<usize> {
    // Lists differ on which names are still experimental.
    let plain = |name: &str| name.replace("/x-", "/");
    let own = Vec::from_iter(mime_guess::from_path(document).iter_raw().map(plain));
    let place = types.iter().position(|kind| own.contains(&plain(kind)));
    let is_text = own.iter().any(|kind| kind.starts_with("text/")) && types.iter().any(|kind| kind == "text/plain");
    place.or(is_text.then_some(types.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_application_gets_the_documents_of_its_kinds_or_else_a_built_in_one() {
        let (folder, samples) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::create_dir(folder.path().join("deeper")).unwrap();
        for name in ["a.png", "b.png", "deeper/scan.TIFF", "list.csv", ".hidden.pdf"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let documents = Documents::gather(&[folder.path().to_owned()], samples.path()).unwrap();
        let chosen = |types: &str| {
            let files = documents.for_types(&Vec::from_iter(types.split(';').map(String::from)));
            Vec::from_iter(files.iter().map(|file| file_name(file))).join(" ")
        };
        assert_eq!(chosen("image/tiff;image/png;application/pdf"), "scan.TIFF a.png");
        assert_eq!(chosen("text/plain"), "list.csv");
        assert_eq!(chosen("application/pdf;image/svg+xml"), "sample.pdf");
        assert_eq!(chosen("audio/x-wav"), "sample.wav");
        assert_eq!(chosen("application/vnd.oasis.opendocument.spreadsheet"), "sample.ods");
        assert_eq!(chosen("inode/directory"), "");
    }
}
