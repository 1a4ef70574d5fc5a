//! Tells Patchwalk's outputs from the user's files, by their names and their first bytes.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use patchwalk_core::verdict::Accepted;

use super::{BUNDLE, JOURNAL, JUNIT, MARKDOWN, PART, PREVIOUS, REPLAY, REPORT, SUMMARY, logs};

/// The first line of the log of a Slurm task, or of one application among many.
pub(crate) const LOG_HEADING: &str = "The log of a task of Patchwalk\n";
const HEAD: u64 = 1024;
/// Where a zip file has the name of its first entry.
const FIRST_ENTRY: usize = 30;

/// Whether Patchwalk wrote this file, or all that this folder holds, as an output.
pub(crate) fn is_own_file(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let Ok(facts) = path.symlink_metadata() else { return false };
    if facts.is_dir() {
        let Ok(mut entries) = fs::read_dir(path).map(Iterator::peekable) else { return false };
        return (name == PREVIOUS || entries.peek().is_some())
            && entries.all(|entry| entry.is_ok_and(|entry| is_own_file(&entry.path())));
    }
    let Some(fits) = signature(&unnumbered(name)).filter(|_| facts.is_file()) else { return false };
    let mut head = Vec::new();
    // A full disk leaves an empty file, in which there is nothing to lose.
    File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head)).is_ok() && (head.is_empty() || fits(&head))
}

fn signature(name: &str) -> Option<fn(&[u8]) -> bool> {
    Some(match name {
        BUNDLE => is_bundle,
        JOURNAL => |head| head.get(size_of::<u32>()..).is_some_and(is_bundle),
        REPORT => |head| holds(head, "<title>Patchwalk report</title>"),
        REPLAY => |head| holds(head, "<title>Patchwalk replay</title>"),
        JUNIT => |head| holds(head, r#"<testsuites name="patchwalk" "#),
        SUMMARY => |head| {
            let front = "{\n  \"format\": 1,\n  \"verdict\": \"";
            ["findings", "applications"].iter().any(|list| gives_a_verdict(head, front, &format!("\",\n  \"{list}\"")))
        },
        "check.log" => |head| head.starts_with(LOG_HEADING.as_bytes()),
        MARKDOWN => |head| gives_a_verdict(head, "# Patchwalk: ", "\n\n"),
        PART | Accepted::FILE_NAME => |_| true,
        _ if name.starts_with("task-") && name.ends_with(".log") => |head| head.starts_with(LOG_HEADING.as_bytes()),
        _ if name.starts_with("launch-") && name.ends_with(".log") => |head| head.starts_with(logs::HEADING.as_bytes()),
        _ => return None,
    })
}

fn is_bundle(head: &[u8]) -> bool {
    head.starts_with(b"PK") && head.get(FIRST_ENTRY..).is_some_and(|name| name.starts_with(b"manifest.json"))
}

fn holds(head: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(head).contains(text)
}

fn gives_a_verdict(head: &[u8], front: &str, back: &str) -> bool {
    ["clean", "regressed", "incomplete"].iter().any(|it| head.starts_with(format!("{front}{it}{back}").as_bytes()))
}

/// The first of `run.pwalk`, `run.2.pwalk`, `run.3.pwalk` and so on that will do.
pub(crate) fn first_place(folder: &Path, name: &str, will_do: impl Fn(&Path) -> bool) -> PathBuf {
    let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
    let numbered = (2_usize..).map(|number| format!("{stem}.{number}{extension}"));
    let mut places = [name.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name));
    places.find(|place| is_vacant(place) || will_do(place)).expect("the numbers do not end")
}

/// Patchwalk's files of this name in a folder, with a number or without.
pub(crate) fn own_files(folder: &Path, name: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| unnumbered(&entry.file_name().to_string_lossy()) == name);
    let mut files = Vec::from_iter(named.map(|entry| entry.path()).filter(|path| path.is_file() && is_own_file(path)));
    files.sort();
    files
}

pub(super) fn is_vacant(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

fn unnumbered(name: &str) -> String {
    let parts = name.split('.').enumerate().filter(|(index, part)| *index != 1 || part.parse::<usize>().is_err());
    Vec::from_iter(parts.map(|(_, part)| part)).join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_what_it_holds_and_a_folder_by_its_files() {
        let folder = tempfile::tempdir().unwrap();
        let is_own = |name: &str, content: &[u8]| {
            fs::write(folder.path().join(name), content).unwrap();
            is_own_file(&folder.path().join(name))
        };
        let bundle = include_bytes!("../../../core/tests/formats/1.pwalk");
        assert!(is_own("run.pwalk", bundle) && is_own("run.2.pwalk", bundle));
        assert!(is_own("report.html", include_bytes!("../../../core/tests/formats/1.html")));
        assert!(is_own_file(folder.path()));

        assert!(!is_own("baseline.pwalk", bundle));
        for name in [BUNDLE, JOURNAL, REPORT, REPLAY, JUNIT, SUMMARY, MARKDOWN, "task-1.log"] {
            assert!(!is_own(name, b"# Patchwalk: clean up first\n\n"), "{name}");
        }
        assert!(!is_own_file(folder.path()));
    }
}
