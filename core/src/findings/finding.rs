use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Difference, Note};
use crate::evidence::Illustration;
use crate::state::{Key, Pair, Place};
use crate::trace::At;

/// How much a finding matters. The worse compares as the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Severity {
    /// Moved, renamed or added, and still working.
    Info,
    /// Only the looks differ.
    Visual,
    /// Content, state or effect differs.
    Changed,
    /// A control is missing, disabled or does nothing, or a window doesn't open.
    Broken,
    /// An exit, a hang, an uncaught exception or a new error dialog.
    Crash,
}

impl Severity {
    #[doc(hidden)]
    pub const WORST_FIRST: [Self; 5] = [Self::Crash, Self::Broken, Self::Changed, Self::Visual, Self::Info];
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Severity {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let named =
            Self::WORST_FIRST.into_iter().find(|severity| severity.to_string().eq_ignore_ascii_case(name.trim()));
        named.ok_or_else(|| "choose crash, broken, changed, visual or info".to_owned())
    }
}

/// Whether an error was ever seen to go away again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lifetime {
    /// It lasted as long as every tour that showed it.
    Persistent,
    /// A later step hid it.
    Transient,
}

impl fmt::Display for Lifetime {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{self:?}").to_lowercase())
    }
}

/// In how many launches a finding showed, of those that tried for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recurrence {
    /// The launches that showed it.
    pub seen: usize,
    /// Those that took its steps.
    pub tries: usize,
}

/// One cause of differences between the two versions. The fields are those of `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The same for the same cause in another run.
    pub id: String,
    /// That of its worst member.
    pub severity: Severity,
    /// Such as `exception`, `missing` or `text`. `docs/formats.md` lists them, and later releases may add more.
    pub kind: String,
    /// A sentence.
    pub title: String,
    /// The title of its window.
    pub window: String,
    /// Every member, separated by `; `.
    pub widget: String,
    /// What differs in the first member, such as `text`, `enabled` or `present`.
    pub property: String,
    /// That property in the old version.
    pub before: String,
    /// That property in the new version.
    pub after: String,
    /// Whether it was seen to go away.
    pub lifetime: Lifetime,
    /// It is transient only in that its window or page can be closed.
    pub ends_with_window: bool,
    /// The shortest way to it from a fresh start, in words.
    pub steps: Vec<String>,
    /// Whether it recurred often enough.
    pub confirmed: bool,
    /// Whether the accept file has it.
    pub accepted: bool,
    /// How often it recurred.
    pub recurrence: Recurrence,
    /// A stack trace, the application's last output, or a remark on the match.
    pub detail: String,
    /// Why it was accepted, if it was.
    pub reason: String,
    /// The lines of the release notes that may explain it.
    pub notes: Vec<Note>,
    /// The tests that it keeps from running on the new version.
    pub obsolete: Vec<String>,

    #[doc(hidden)]
    #[serde(skip)]
    pub basis: Basis,
}

/// Where a finding is in its run's record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Basis {
    /// The release notes have a line for each of its parts.
    pub is_explained: bool,
    pub differences: Vec<Difference>,
    /// The step at which its steps end.
    pub at: At,
    /// Its root widget at that step.
    pub places: Pair<Option<Place>>,
    /// The keys of its mismatches.
    pub keys: Vec<Key>,
    pub illustration: Option<Illustration>,
}

impl Finding {
    /// Whether it counts against the update.
    #[doc(hidden)]
    pub fn fails(&self, fail_on: Severity) -> bool {
        self.severity >= fail_on && !self.accepted
    }
}
