//! What a patch changes, and how much of that a step reaches.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// An index into [`Changes::files`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FileId(pub u32);

/// An index into [`Changes::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FunctionId(pub u32);

/// The same two versions give the same lists in the same order, so that shards and resumed runs agree on the ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    pub files: Vec<ChangedFile>,
    /// AFTER's changed and new functions.
    pub functions: Vec<ChangedFunction>,
    /// Why the run goes unguided, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unguided: Option<Unguided>,
}

impl Changes {
    pub fn file(&self, id: FileId) -> Option<&ChangedFile> {
        self.files.get(id.0 as usize)
    }

    pub fn function(&self, id: FunctionId) -> Option<&ChangedFunction> {
        self.functions.get(id.0 as usize)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangedFile {
    /// As a user would look for it: within the folder that was given, or on the system. `!/` leads into an archive.
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
    pub fate: Fate,
    /// Resources and data have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// How many functions it has in AFTER, changed or not.
    #[serde(default)]
    pub all_functions: usize,
    /// The texts and CSS selectors that are new or changed in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<String>,
    /// It holds code whose functions cannot be told or probed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unmeasured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Added,
    Changed,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    JavaScript,
    Jvm,
    Native,
    Python,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangedFunction {
    pub file: FileId,
    /// For people, such as `notes.Export.toCsv`.
    pub name: String,
    pub is_new: bool,
    /// The captions, ids, routes, messages and file types that point to it, the nearest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leads: Vec<Lead>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lead {
    pub text: String,
    pub source: LeadSource,
}

/// What mentions a lead, the most telling first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LeadSource {
    Function,
    Caller,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unguided {
    /// As after a change of compiler.
    NearlyAllChanged,
    /// The files are not at hand, as those of a live site.
    NoFiles,
    CannotProbe,
}

/// What AFTER and its servers did with the patch during one step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Reach {
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub ran: BTreeSet<FunctionId>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub read: BTreeSet<FileId>,
    /// The files of code that were in use, but could not be probed.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unprobed: BTreeSet<FileId>,
}

impl Reach {
    pub fn is_empty(&self) -> bool {
        self.ran.is_empty() && self.read.is_empty() && self.unprobed.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.ran.extend(other.ran);
        self.read.extend(other.read);
        self.unprobed.extend(other.unprobed);
    }
}
