//! `patchwalk-accepted.toml`, which people read, edit and keep under version control.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use patchwalk_core::verdict::Accepted;
use serde::Deserialize;
use toml_edit::{ArrayOfTables, DocumentMut, Item};

use crate::failure::Failure;
use crate::files;

const FORMAT: i64 = 1;
/// In MiB.
const LARGEST_FILE: u64 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Content {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default)]
    accepted: Vec<Accepted>,
}

pub(crate) struct AcceptFile {
    pub path: PathBuf,
    pub entries: Vec<Accepted>,
    /// Keeps the comments and the layout that people gave it.
    document: DocumentMut,
}

impl AcceptFile {
    /// The file that was named, or else that of the current folder if there is one.
    pub fn find(given: Option<&Path>) -> Result<Option<Self>, Failure> {
        let path = given.unwrap_or(Path::new(Accepted::FILE_NAME));
        (given.is_some() || path.exists()).then(|| Self::parse(path, &files::text_of(path, LARGEST_FILE)?)).transpose()
    }

    pub fn find_or_begin(given: Option<&Path>) -> Result<Self, Failure> {
        let path = given.unwrap_or(Path::new(Accepted::FILE_NAME));
        let found = if path.exists() { Self::find(Some(path))? } else { None };
        found.map_or_else(|| Self::parse(path, Accepted::EMPTY_FILE), Ok)
    }

    fn parse(path: &Path, text: &str) -> Result<Self, Failure> {
        let document: DocumentMut = text.parse().map_err(|error| refusal(path, error))?;
        if let Some(format) = document.get("format").and_then(Item::as_integer).filter(|format| *format > FORMAT) {
            let cause =
                format!("{} has format {format}, and this Patchwalk reads formats up to {FORMAT}", path.display());
            return Err(Failure::new(cause, "install a newer Patchwalk"));
        }
        let content: Content = toml_edit::de::from_str(text).map_err(|error| refusal(path, error))?;
        Ok(Self { path: path.to_owned(), entries: content.accepted, document })
    }

    /// Takes the place of the entry with the same id, if there is one.
    pub fn add(&mut self, entry: Accepted) {
        let mut written: DocumentMut = entry.to_toml().parse().expect("an entry is valid TOML");
        let written = written.remove("accepted").and_then(|written| written.into_array_of_tables().ok());
        let known = self.document.remove("accepted").and_then(|known| known.into_array_of_tables().ok());
        let mut tables: ArrayOfTables = known.unwrap_or_default();
        tables.retain(|known| {
            !known.get("id").and_then(Item::as_str).is_some_and(|id| id.eq_ignore_ascii_case(&entry.id))
        });
        for mut table in written.into_iter().flatten() {
            // Its position was one in another document.
            table.set_position(Some(isize::MAX));
            tables.push(table);
        }
        self.document["accepted"] = Item::ArrayOfTables(tables);
    }

    pub fn save(&self) -> Result<()> {
        files::rewrite(&self.path, self.document.to_string().as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn refusal(path: &Path, cause: impl ToString) -> Failure {
    Failure::new(
        format!("cannot read {}: {}", path.display(), cause.to_string().trim_end()),
        "mend the file, or delete it and run `patchwalk accept` again",
    )
}

#[cfg(test)]
mod tests {
    use patchwalk_core::state::Key;
    use patchwalk_core::verdict::Difference;

    use super::*;
    use patchwalk_core::state::MismatchKey;

    const AWKWARD: &str = "two\nlines, \"quotes\" \\ and \u{1b}";

    fn parse(text: &str) -> Result<AcceptFile, Failure> {
        AcceptFile::parse(Path::new("accepted.toml"), text)
    }

    fn with_entry(text: &str, after: &str) -> String {
        let mut file = parse(text).unwrap();
        let difference = Difference {
            key: MismatchKey(Key(0xabc)),
            property: "text".into(),
            before: AWKWARD.into(),
            after: after.into(),
        };
        file.add(Accepted {
            id: "ab12".into(),
            severity: patchwalk_core::Severity::Changed,
            kind: "text".into(),
            title: "A title".into(),
            reason: AWKWARD.into(),
            differences: vec![difference],
        });
        file.document.to_string()
    }

    #[test]
    fn it_reads_the_same_however_it_was_saved() {
        let clean = with_entry(Accepted::EMPTY_FILE, "new");
        let saved = format!("\u{feff}\r\n{}\r\n", clean.replace('\n', "\r\n").replace("abc", "ABC"));
        for text in [&clean, &saved] {
            let entry = &parse(text).unwrap().entries[0];
            assert_eq!((entry.differences[0].key.0, &*entry.differences[0].before), (Key(0xabc), AWKWARD));
        }
    }

    #[test]
    fn accepting_again_replaces_the_entry_and_keeps_comments() {
        let text = with_entry(&format!("# Ask the team first.\n{}", with_entry(Accepted::EMPTY_FILE, "new")), "newer");
        let entries = parse(&text).unwrap().entries;
        assert_eq!((entries.len(), &*entries[0].differences[0].after), (1, "newer"));
        assert!(text.starts_with("# Ask the team first."));
    }

    #[test]
    fn a_wrong_key_or_a_newer_format_is_named() {
        let error = |text: &str| parse(text).err().unwrap().to_string();
        assert!(
            error(&with_entry(Accepted::EMPTY_FILE, "new").replace("reason", "Reason"))
                .contains("unknown field `Reason`")
        );
        assert!(error("format = 2\nnovelty = 1").contains("has format 2"));
    }

    #[test]
    fn damaged_file_is_refused_by_name_or_can_be_added_to() {
        crate::damage::check(&with_entry(Accepted::EMPTY_FILE, "new"), |text| match parse(text) {
            Ok(_) => assert!(parse(&with_entry(text, "newer")).unwrap().entries.iter().any(|entry| entry.id == "ab12")),
            Err(failure) => assert!(failure.to_string().contains("accepted.toml")),
        });
    }
}
