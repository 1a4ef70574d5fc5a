//! What a reader of the report made of its findings. It changes no verdict; only an accept file does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Finding;
use crate::verdict::Accepted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Bug,
    Intended,
}

impl Mark {
    pub fn words(self) -> &'static str {
        match self {
            Self::Bug => "bug",
            Self::Intended => "intended",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remark {
    pub mark: Option<Mark>,
    pub comment: String,
}

/// By the ids of findings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review(pub BTreeMap<String, Remark>);

/// A review as a browser keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    pub review: Review,
    /// The last one that was in a file.
    pub saved: Review,
}

impl Draft {
    pub fn parse(json: &str) -> Option<Self> {
        serde_json::from_slice(json.as_bytes()).ok()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only texts for keys")
    }

    pub fn is_saved(&self) -> bool {
        self.review == self.saved
    }
}

impl Review {
    pub fn of(&self, id: &str) -> Remark {
        self.0.get(id).cloned().unwrap_or_default()
    }

    pub fn amend(&mut self, id: &str, change: impl FnOnce(&mut Remark)) {
        change(self.0.entry(id.to_owned()).or_default());
        self.0.retain(|_, remark| *remark != Remark::default());
    }

    pub fn count<'a>(&self, findings: impl Iterator<Item = &'a Finding>, mark: Mark) -> usize {
        findings.filter(|finding| self.of(&finding.id).mark == Some(mark)).count()
    }

    /// The run's own entries, less those that are now marked as bugs, and one for each finding marked as intended.
    /// A comment is its entry's reason.
    pub fn accept_file<'a>(
        &self,
        findings: impl Iterator<Item = &'a Finding>,
        entries: &[Accepted],
        new_version: &str,
    ) -> String {
        let comment = |id: &str| Some(self.of(id).comment.trim().to_owned()).filter(|comment| !comment.is_empty());
        let entry = |finding: &Finding| {
            finding.acceptance(comment(&finding.id).unwrap_or_else(|| finding.usual_reason(new_version)))
        };
        let kept = entries.iter().filter(|entry| self.of(&entry.id).mark.is_none());
        let kept = kept.map(|entry| Accepted {
            reason: comment(&entry.id).unwrap_or_else(|| entry.reason.clone()),
            ..entry.clone()
        });
        let intended = findings.filter(|finding| self.of(&finding.id).mark == Some(Mark::Intended));
        kept.chain(intended.map(entry)).fold(Accepted::EMPTY_FILE.to_owned(), |file, entry| file + &entry.to_toml())
    }
}
