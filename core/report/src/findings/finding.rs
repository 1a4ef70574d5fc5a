use std::fmt;

use patchwalk_model::patch::FunctionId;
use serde::{Deserialize, Serialize};

use crate::Severity;
use crate::gallery::Illustration;
use crate::notes::Note;
use crate::state::{MismatchKey, Pair, Place};
use crate::trace::At;
use crate::verdict::{Accepted, Difference, Recurrence};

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
    /// What happened to each member.
    #[serde(default)]
    pub members: Vec<Member>,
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
    /// The changed functions that are suspected of it, the likeliest first.
    #[serde(default)]
    pub code: Vec<String>,

    #[doc(hidden)]
    #[serde(skip)]
    pub basis: Basis,
}

/// One difference of a finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Such as `Edit > Cut`. It is empty for what the application does outside its windows.
    pub widget: String,
    /// What differs, such as `text`, `enabled` or `present`.
    pub property: String,
    /// That property in the old version.
    pub before: String,
    /// That property in the new version.
    pub after: String,
}

/// Where a finding is in its run's record.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Basis {
    /// The release notes have a line for each of its parts.
    pub is_explained: bool,
    /// It shows an error, or has lost data.
    #[serde(default)]
    pub is_harmful: bool,
    /// It looks intended, as a rewritten help page does.
    #[serde(default)]
    pub looks_deliberate: bool,
    pub differences: Vec<Difference>,
    /// The step at which its steps end.
    pub at: At,
    /// Its root widget at that step.
    pub places: Pair<Option<Place>>,
    /// The keys of its mismatches.
    pub keys: Vec<MismatchKey>,
    pub illustration: Option<Illustration>,
    /// The steps that open the menus around its widget, which a test need not take.
    #[serde(default)]
    pub menus: Vec<String>,
    /// Fewer steps that lead to its last one, if the run had no time to try any.
    #[serde(default)]
    pub shortcut: Vec<String>,
    /// The functions of its `code`, whose names need not be unique.
    #[serde(default)]
    pub suspects: Vec<FunctionId>,
    /// What its new windows say, and its other members' stack traces.
    #[serde(default)]
    pub messages: Vec<String>,
    /// If it is about a window itself: that window's titles, which no screenshot has.
    #[serde(default)]
    pub titles: Pair<Option<String>>,
}

impl Finding {
    /// Whether it counts against the update.
    #[doc(hidden)]
    pub fn fails(&self, fail_on: Severity) -> bool {
        self.severity >= fail_on && !self.accepted
    }

    /// All that a person has to do to see it.
    #[doc(hidden)]
    pub fn steps_by_hand(&self) -> Vec<String> {
        [&self.steps[..], &self.basis.menus].concat()
    }

    /// The entry of an accept file for it.
    #[doc(hidden)]
    pub fn acceptance(&self, reason: String) -> Accepted {
        let Self { id, severity, kind, title, basis, .. } = self.clone();
        Accepted { id, severity, kind, title, reason, differences: basis.differences }
    }

    /// The reason to record if the user gives none.
    #[doc(hidden)]
    pub fn usual_reason(&self, new_version: &str) -> String {
        let note = self.notes.first().map(|note| format!("{}: {}", note.source, note.text));
        let earlier = self.accepted.then(|| self.reason.clone());
        earlier.or(note).unwrap_or_else(|| format!("Intended in {new_version}"))
    }
}
