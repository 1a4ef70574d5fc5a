//! Takes what was written between the two versions from release notes.

use std::collections::HashSet;
use std::path::Path;

use patchwalk_core::Note;
use patchwalk_core::state::words::{one_line, plain, skeleton};
use patchwalk_core::state::{Key, Pair};

use crate::failure::Failure;
use crate::files;
use crate::subject::Release;

/// In MiB.
const LARGEST_FILE: u64 = 4;
const MAX_NOTES: usize = 3000;
const LONGEST_NOTE: usize = 400;
const WORDS_OF_A_HEADING: usize = 10;

/// The name and the text of the file that `--notes` names.
pub(crate) fn read(path: &Path) -> Result<(String, String), Failure> {
    let text = files::text_of(path, LARGEST_FILE)?;
    Ok((files::file_name(path), text))
}

/// The entries of `given`, or else of AFTER's own files, that are neither in BEFORE's files nor under another version.
pub(crate) fn between(
    old: &[Key],
    versions: &Pair<String>,
    after: &Release,
    given: Option<(String, String)>,
) -> Vec<Note> {
    let mut seen: HashSet<_> = old.iter().copied().collect();
    let versions = versions.as_ref().map(|version| numbers(version));
    let is_between = |version: &Vec<u32>| {
        let is_known = !versions.before.is_empty() && versions.before < versions.after;
        version.is_empty() || !is_known || (versions.before < *version && *version <= versions.after)
    };
    let mut notes = Vec::new();
    for (name, text) in given.as_ref().map_or(&after.documents[..], std::slice::from_ref) {
        // A file of both packages shows by itself what is new in it, however it numbers its versions.
        let was_there = given.is_none() && old.contains(&mark_of_file(name));
        let new = entries(text)
            .into_iter()
            .filter(|entry| (was_there || is_between(&entry.version)) && seen.insert(likeness(&entry.text)));
        notes.extend(new.map(|entry| Note::new(name, entry.text.chars().take(LONGEST_NOTE).collect())));
    }
    notes.truncate(MAX_NOTES);
    notes
}

/// A hash of each of a release's files and of each entry in them.
pub(crate) fn digest(release: &Release) -> Vec<Key> {
    let marks = release.documents.iter().flat_map(|(name, text)| {
        entries(text).into_iter().map(|entry| likeness(&entry.text)).chain([mark_of_file(name)])
    });
    marks.collect()
}

fn likeness(text: &str) -> Key {
    Key::of(&plain(&skeleton(text)))
}

fn mark_of_file(name: &str) -> Key {
    Key::of("file").with(name)
}

struct Entry {
    text: String,
    /// That of the heading above it, if any.
    version: Vec<u32>,
}

/// An item of a list with the lines that continue it, or else a line.
fn entries(file: &str) -> Vec<Entry> {
    let (mut entries, mut version, mut is_in_an_item) = (Vec::<Entry>::new(), Vec::new(), false);
    for line in file.trim_start_matches('\u{feff}').lines() {
        let text = one_line(line);
        let item = text.strip_prefix(['-', '*', '+', '•']).and_then(|rest| rest.strip_prefix(' '));
        let is_continued = is_in_an_item && item.is_none() && line.starts_with([' ', '\t']) && !text.is_empty();
        // The last line of an entry of Debian's is a person's name and address.
        let says_something = text.contains(char::is_alphabetic) && !line.starts_with(" -- ");
        match (entries.last_mut().filter(|_| is_continued && says_something), heading(&text).filter(|_| item.is_none()))
        {
            (Some(last), _) => last.text = format!("{} {text}", last.text),
            (None, Some(own)) => version = own,
            (None, None) if says_something => {
                entries.push(Entry { text: item.unwrap_or(&text).to_owned(), version: version.clone() })
            }
            (None, None) => {}
        }
        is_in_an_item = says_something && (item.is_some() || is_continued);
    }
    entries
}

/// The version that a line such as `## 1.2.0`, `notes (1.2-1) unstable` or `New in version 2` announces.
fn heading(line: &str) -> Option<Vec<u32>> {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split([' ', '#', '[', ']', '(', ')', '=', '"']).filter(|word| !word.is_empty()).collect();
    let is_announced =
        |index: usize| index > 0 && ["version", "release"].iter().any(|word| words[index - 1].ends_with(word));
    let version = |index: usize| {
        let version = numbers(words[index].trim_start_matches('v'));
        let is_last = index + 1 == words.len();
        let stands_out = index == 0 || line.starts_with('#') || (index == 1 && (is_last || line.contains(" (")));
        ((version.len() > 1 && stands_out) || (!version.is_empty() && is_announced(index) && (is_last || index < 2)))
            .then_some(version)
    };
    (0..words.len()).filter(|_| words.len() <= WORDS_OF_A_HEADING).find_map(version)
}

/// Without zeros at the end but for the second number, so that 2.0 and 2.0.0 are equal.
fn numbers(version: &str) -> Vec<u32> {
    let dotted = version.split(|letter: char| !letter.is_ascii_digit() && letter != '.').next().unwrap_or_default();
    let mut numbers: Vec<_> = dotted.split('.').map_while(|number| number.parse().ok()).collect();
    while numbers.len() > 2 && numbers.pop_if(|last| *last == 0).is_some() {}
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG: &str = "# Changes\n\n## [2.1.0] - 2024-05-01\n- Too new\n\n\
        ## v2.0\n\n* Printing\n  is gone\n* Faster\n\n## 1.0\n- Too old\n";

    fn release(version: &str, documents: &[&str]) -> Release {
        Release {
            version: version.to_owned(),
            documents: documents.iter().map(|text| ("NEWS".to_owned(), (*text).to_owned())).collect(),
            ..Release::default()
        }
    }

    fn texts(before: &Release, after: &Release, given: Option<&str>) -> Vec<String> {
        let given = given.map(|text| ("notes.txt".to_owned(), text.to_owned()));
        between(&digest(before), &Pair::new(before.version.clone(), after.version.clone()), after, given)
            .into_iter()
            .map(|note| note.text)
            .collect()
    }

    #[test]
    fn a_whole_changelog_is_cut_to_the_versions_however_it_was_saved() {
        let saved = format!("\u{feff}{}", LOG.replace('\n', "\r\n"));
        for file in [LOG, &saved, &LOG.replace("## v", "VERSION ")] {
            assert_eq!(
                texts(&release("1.0.0", &[]), &release("2.0", &[]), Some(file)),
                ["# Changes", "Printing is gone", "Faster"]
            );
        }
    }

    #[test]
    fn what_the_old_package_said_is_not_new() {
        let (before, after) = (release("", &["© 2020\n- Old\n"]), release("", &["© 2021\n- New\n-   Old\n"]));
        assert_eq!(texts(&before, &after, None), ["New"]);
    }

    #[test]
    fn a_debian_changelog_loses_its_headings_and_names() {
        let log = "notes (2.0-1) unstable; urgency=low\n\n  * Drop\n    printing.\n\n -- A B <a@example.org>  Mon\n";
        assert_eq!(texts(&release("1.0", &[]), &release("2.0", &[log]), None), ["Drop printing."]);
    }

    #[test]
    fn damaged_log_gives_single_lines() {
        crate::damage::check(&format!("{LOG}notes (1.5-1) unstable\n  * A\n -- B\nNew in version 2\nC"), |text| {
            let notes = texts(&release("1.0", &[]), &release("2.0", &[]), Some(text));
            assert!(notes.iter().all(|note| !note.is_empty() && !note.contains('\n')));
        });
    }
}
