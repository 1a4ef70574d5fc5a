//! Reads what a diff asks for. `patch` passes over all that it does not understand, so each line is accounted for here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// These begin a file's part of a diff.
const OPENINGS: &[&str] = &["diff ", "Index: "];
/// These say nothing that the lines after them do not.
#[rustfmt::skip]
const REMARKS: &[&str] = &[
    "==========", "RCS file: ", "retrieving revision ", "=== modified file ", "=== added file ", "=== removed file ",
    "index ", "similarity index ", "dissimilarity index ", "old mode ", "\\ ",
];
/// Free text follows these: a commit's message, or a mail's signature.
const MESSAGES: &[&str] = &["From ", "From: ", "commit ", "# HG changeset", "Description: ", "Subject: "];
const SUBMODULE_MODE: &str = "160000";

#[derive(Debug, Default)]
pub(super) struct Diff {
    /// Every path, as it is written.
    pub paths: Vec<PathBuf>,
    /// What git's headers say must be so afterwards, in order.
    pub outcomes: Vec<(PathBuf, Outcome)>,
    /// The lines that tell of a change which the diff does not carry, or that `patch` would pass over.
    pub unusable: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
    Gone,
    Present,
    Mode(u32),
}

pub(super) fn parse(text: &str) -> Diff {
    let (mut diff, mut lines) = (Diff::default(), text.trim_start_matches('\u{feff}').lines().peekable());
    let (mut is_in_a_file, mut prose, mut names) = (false, Vec::new(), None::<[PathBuf; 2]>);
    let mut roots = BTreeSet::new();
    while let Some(line) = lines.next() {
        let is_header = line.starts_with("--- ") && lines.peek().is_some_and(|next| next.starts_with("+++ "));
        let mut is_usable = true;
        if is_header {
            let pair = [line, lines.next().unwrap_or_default()].map(|line| name(&line[4..]));
            roots.extend(names.is_none().then(|| roots_of(&pair)).into_iter().flatten());
            diff.paths.extend(pair.into_iter().filter(|path| path != Path::new("/dev/null")));
            is_in_a_file = true;
        } else if let Some(counts) = hunk(line).filter(|_| is_in_a_file) {
            diff.unusable.extend(read_hunk(line, counts, &mut lines).map(str::to_owned));
        } else if let Some(both) = line.strip_prefix("diff --git ") {
            (names, is_in_a_file) = (split(both), true);
            is_usable = names.is_some();
            diff.paths.extend(names.clone().into_iter().flatten());
        } else if OPENINGS.iter().any(|start| line.starts_with(start)) {
            (names, is_in_a_file) = (None, true);
        } else if let Some(outcomes) = names.as_ref().and_then(|names| outcomes(line, names)) {
            is_usable = !line.ends_with(SUBMODULE_MODE);
            diff.outcomes.extend(outcomes);
        } else if line == "-- " || MESSAGES.iter().any(|start| line.starts_with(start)) {
            (names, is_in_a_file) = (None, false);
        } else if REMARKS.iter().any(|start| line.starts_with(start)) {
            is_usable = !line.ends_with(&format!(" {SUBMODULE_MODE}"));
        } else if is_in_a_file {
            is_usable = line.trim().is_empty();
        } else {
            prose.push(line);
        }
        diff.unusable.extend((!is_usable).then(|| line.to_owned()));
    }
    diff.unusable.splice(..0, prose.into_iter().filter(|line| is_a_notice(line, &roots)).map(str::to_owned));
    diff
}

/// How many old and new lines a hunk has.
fn hunk(line: &str) -> Option<[usize; 2]> {
    let (old, new) = line.strip_prefix("@@ -")?.split_once(" @@")?.0.split_once(" +")?;
    let length = |range: &str| range.split_once(',').map_or(Some(1), |(_, length)| length.parse().ok());
    Some([length(old)?, length(new)?])
}

/// Takes a hunk's lines, and gives the one that makes it unusable.
fn read_hunk<'a>(head: &'a str, mut left: [usize; 2], lines: &mut impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut pointer = None;
    while left != [0, 0] {
        // Editors and mailers take away the space that an empty line of context has.
        let line = lines.next().unwrap_or(if left[0] == left[1] && left[0] <= 3 { "" } else { head });
        let taken = match line.chars().next() {
            Some(' ' | '\t') | None => [1, 1],
            Some('-') => [1, 0],
            Some('+') => [0, 1],
            Some('\\') => [0, 0],
            _ => return Some(head),
        };
        let [Some(old), Some(new)] = [0, 1].map(|side| left[side].checked_sub(taken[side])) else { return Some(head) };
        left = [old, new];
        let points_elsewhere = line.starts_with("+version https://git-lfs.") || line.starts_with("+Subproject commit ");
        pointer = pointer.or(points_elsewhere.then_some(line));
    }
    pointer
}

/// What a line of git's extended header says of the file that had the first name and gets the second.
fn outcomes(line: &str, [old, new]: &[PathBuf; 2]) -> Option<Vec<(PathBuf, Outcome)>> {
    let starts = |start: &str| line.strip_prefix(start);
    Some(if let Some(mode) = starts("new mode ").or(starts("new file mode ")) {
        vec![(new.clone(), Outcome::Mode(u32::from_str_radix(mode, 8).ok()?))]
    } else if starts("deleted file mode ").or(starts("rename from ")).is_some() {
        vec![(old.clone(), Outcome::Gone)]
    } else if starts("rename to ").or(starts("copy to ")).is_some() {
        vec![(new.clone(), Outcome::Present)]
    } else {
        starts("copy from ").map(|_| Vec::new())?
    })
}

/// Whether a line before the first file is one of `diff`'s notices. In any language, these name a compared folder.
fn is_a_notice(line: &str, roots: &BTreeSet<String>) -> bool {
    let is_english = line.starts_with("Only in ") && line.contains(": ")
        || ["Binary files ", "Files ", "Symbolic links "].iter().any(|it| line.starts_with(it))
            && line.ends_with(" differ")
        || line.starts_with("Submodule ") && (line.contains("..") || line.ends_with(" content"));
    let label = line.split_once(": ").map(|(label, _)| label);
    let is_field = label.is_some_and(|label| label.starts_with(char::is_uppercase) && !label.contains([' ', '/']));
    let names = |root: &String| {
        line.match_indices(root.as_str()).any(|(at, _)| {
            let (before, after) = (&line[..at], &line[at + root.len()..]);
            let is_in_a_word = |letter: char| letter.is_ascii_alphanumeric() || "._/".contains(letter);
            let is_whole = !after.starts_with(is_in_a_word) && after.contains([':', '：']);
            !before.ends_with(is_in_a_word) && (after.starts_with('/') || is_whole)
        })
    };
    is_english || !(line.starts_with([' ', '#']) || is_field && line.is_ascii()) && roots.iter().any(names)
}

/// The two folders that were compared, such as `old` and `new` for `old/lib/a.js` and `new/lib/a.js`.
fn roots_of([old, new]: &[PathBuf; 2]) -> Vec<String> {
    let shared = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    let roots = [old, new].into_iter().filter_map(|path| path.ancestors().nth(shared)?.to_str());
    roots.filter(|root| shared > 0 && !root.is_empty()).map(str::to_owned).collect()
}

/// A header's file name, without the date after it.
fn name(header: &str) -> PathBuf {
    quoted(header).map_or_else(|| header.split('\t').next().unwrap_or_default().trim().into(), |(name, _)| name)
}

/// The two names of a `diff --git` line. Spaces in them are not quoted.
fn split(both: &str) -> Option<[PathBuf; 2]> {
    if let Some((old, rest)) = quoted(both) {
        return Some([old, name(rest.trim_start())]);
    }
    let middle = Some(both.len() / 2).filter(|middle| both.as_bytes().get(*middle) == Some(&b' '));
    let space = both.find(" \"").or(both.find(" b/")).or(middle).or(both.find(' '))?;
    Some([both[..space].into(), name(&both[space + 1..])])
}

/// A name in C's quotes, and what follows it.
fn quoted(text: &str) -> Option<(PathBuf, &str)> {
    let escapes = BTreeMap::from([(b'a', 7), (b'b', 8), (b't', 9), (b'n', 10), (b'v', 11), (b'f', 12), (b'r', 13)]);
    let (mut name, mut rest) = (Vec::new(), text.strip_prefix('"')?.as_bytes());
    loop {
        let (byte, length) = match rest {
            [b'"', after @ ..] => {
                let name: std::ffi::OsString = std::os::unix::ffi::OsStringExt::from_vec(name);
                return Some((name.into(), &text[text.len() - after.len()..]));
            }
            [b'\\', b'0'..=b'3', ..] => (u8::from_str_radix(str::from_utf8(rest.get(1..4)?).ok()?, 8).ok()?, 4),
            [b'\\', sign, ..] => (*escapes.get(sign).unwrap_or(sign), 2),
            _ => (*rest.first()?, 1),
        };
        name.push(byte);
        rest = &rest[length..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: &str =
        "diff -ru old/a.js new/a.js\n--- old/a.js\t2020\n+++ new/a.js\t2020\n@@ -1,2 +1,2 @@\n x\n--- y\n+++ z\n";
    const GIT: &str = "diff --git a/a.js b/a.js\nindex 1..2 100644\n--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-y\n+z\n";

    #[test]
    fn notices_are_unusable_in_any_language_and_place() {
        for notice in [
            "Only in new: b.txt",
            "Binary files old/b.png and new/b.png differ",
            "Common subdirectories: old/lib and new/lib",
            "File old/b is a directory while file new/b is a regular file",
            "diff: new/b: Permission denied",
            "Nur in new: b.txt.",
            "Les fichiers binaires old/b.png et new/b.png sont différents",
            "Только в old/lib: b.txt",
            "new のみに存在: b.txt",
            "只在 new 存在：b.txt",
            "Submodule theme 1234567..89abcde:",
        ] {
            for text in [format!("{notice}\n{PLAIN}"), format!("{PLAIN}{notice}\n{PLAIN}")] {
                assert_eq!(parse(&text).unusable, [notice]);
            }
        }
    }

    #[test]
    fn what_a_diff_only_refers_to_or_miscounts_is_unusable() {
        for part in [
            "diff --git a/b b/b\nindex 1..2 100644\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n",
            "diff --git a/b b/b\nnew file mode 100644\nBinary files /dev/null and b/b differ\n",
            "diff --git a/b b/b\nindex 1..2 160000\n",
            "diff --git a/b b/b\ndeleted file mode 160000\n",
            "--- /dev/null\n+++ b/b\n@@ -0,0 +1 @@\n+version https://git-lfs.github.com/spec/v1\n",
            "Index: b\n============\nCannot display: file marked as a binary type.\n",
            "diff old/b new/b\n1c1\n< y\n---\n> z\n",
            "+one line more than the hunk has counted\n",
            "@@ -5,9 +5,8 @@\n-cut short\n",
        ] {
            assert!(!parse(&format!("{GIT}{part}")).unusable.is_empty(), "{part}");
        }
    }

    #[test]
    fn messages_are_passed_over() {
        let mail = format!("From 12ab\nSubject: Mend a: b\n\nIn a/a.js.\n---\n a.js | 2 +-\n\n{GIT}-- \n2.47.3\n\n");
        let described =
            format!("Description: new way: faster\n The old/a.js was slow.\nAuthor: Ada\n{PLAIN}\\ Kein Umbruch\n");
        for text in [mail.repeat(2), described, format!("Makes the new count right.\n\n{PLAIN}")] {
            assert_eq!(parse(&text).unusable, [""; 0]);
        }
    }

    #[test]
    fn names_may_be_quoted_or_have_spaces() {
        assert_eq!(split(r#""a/caf\303\251" "b/\"x\"""#).unwrap(), ["a/café", "b/\"x\""].map(PathBuf::from));
        assert_eq!(split("my notes my notes").unwrap(), ["my notes"; 2].map(PathBuf::from));
    }
}
