//! For each kind of file: a rebuild is no change, and an edit is its own function's.

mod damage;
mod files;
mod javascript;
mod jvm;
mod native;
mod python;
mod resources;

use std::fs;
use std::io::{Cursor, Write};
use std::process::Command;

use patchwalk_model::patch::{Changes, LeadSource};
use patchwalk_model::state::Pair;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

use crate::{Entry, File, Host, Target, compare};

fn names_a_secret(name: &str) -> bool {
    name.to_lowercase().contains("password")
}

struct Outcome {
    changes: Changes,
    targets: Vec<Target>,
}

/// Compares two versions, each given as its files' paths and contents.
fn patch<Content: AsRef<[u8]>>(before: &[(&str, Content)], after: &[(&str, Content)]) -> Outcome {
    let folders = Pair::from_fn(|_| TempDir::new().unwrap());
    let files = Pair::from_fn(|side| {
        let write = |(number, (path, content)): (usize, &(&str, Content))| {
            let stored_at = folders[side].path().join(number.to_string());
            fs::write(&stored_at, content).unwrap();
            File { path: (*path).to_owned(), package: None, stored_at, seen_at: format!("/app/{path}").into() }
        };
        Vec::from_iter(Pair::new(before, after)[side].iter().enumerate().map(write))
    });
    let (changes, targets) = compare(&files, &Host { is_stopped: &|| false, names_a_secret });
    Outcome { changes, targets }
}

/// Compares a text with itself after one replacement.
fn edit(path: &str, text: &str, old: &str, new: &str) -> Outcome {
    patch(&[(path, text)], &[(path, &replaced(text, old, new))])
}

fn replaced(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old}");
    text.replacen(old, new, 1)
}

impl Outcome {
    /// Those of the changed functions, a new one's after a plus. No file may have been left unread.
    fn names(&self) -> Vec<String> {
        assert!(!self.changes.files.is_empty() && self.unmeasured().is_empty(), "{:?}", self.changes.files);
        let functions = self.changes.functions.iter();
        functions.map(|function| format!("{}{}", if function.is_new { "+" } else { "" }, function.name)).collect()
    }

    fn unmeasured(&self) -> Vec<&str> {
        self.changes.files.iter().filter(|file| file.is_unmeasured).map(|file| file.path.as_str()).collect()
    }

    fn texts(&self) -> Vec<&str> {
        self.changes.files.iter().flat_map(|file| &file.texts).map(String::as_str).collect()
    }

    fn leads(&self, source: LeadSource) -> Vec<&str> {
        let leads = self.changes.functions.iter().flat_map(|function| &function.leads);
        leads.filter(|lead| lead.source == source).map(|lead| lead.text.as_str()).collect()
    }

    fn entries(&self) -> Vec<Entry> {
        self.targets.iter().flat_map(|target| &target.entries).map(|(_, entry)| entry.clone()).collect()
    }
}

/// Runs a shell command in a folder with some files, and gives the folder.
fn build(files: &[(&str, &str)], command: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let output = Command::new("sh").args(["-ec", command]).current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    folder
}

fn zip<Name: AsRef<str>>(members: &[(Name, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
