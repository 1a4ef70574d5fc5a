//! What became of the patch's own code, in words.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wording::{many, number};
use super::{RunInfo, Summary, Untested};
use crate::patch::{PatchCoverage, missing_documents};
use crate::state::words::count;
use patchwalk_model::patch::Unguided;

const MAX_DOCUMENTS_ASKED_FOR: usize = 3;

/// A function that the patch changes or adds. The fields are those of `summary.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// Such as `lib/notes.jar`. `!/` leads into an archive.
    pub file: String,
    /// The system's package that has the file, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
    /// Such as `notes.Export.toCsv`.
    pub name: String,
    /// Whether it was seen to run in the new version.
    pub ran: bool,
}

pub(super) fn changes(coverage: &PatchCoverage<'_>) -> Vec<Change> {
    let functions = coverage.functions();
    functions
        .map(|(function, file, ran)| Change {
            file: file.path.clone(),
            package: file.package.clone(),
            name: function.name.clone(),
            ran,
        })
        .collect()
}

pub(super) fn unguided(reason: Unguided) -> String {
    let why = match reason {
        Unguided::NearlyAllChanged => "too many functions differ, as after a major release or a change of compiler",
        Unguided::NoFiles => "the two versions' files are not both at hand",
        Unguided::CannotProbe => "the changed code cannot be probed here",
    };
    format!("the run was not guided by the patch, since {why}")
}

/// Asks for the kinds of document that the most changed functions wait for.
pub(super) fn documents(coverage: &PatchCoverage<'_>, about: &RunInfo) -> Vec<Untested> {
    let mut missing = Vec::from_iter(missing_documents(coverage, &about.recipe.open));
    missing.sort_by_key(|(_, functions)| Reverse(functions.len()));
    let asked = missing.into_iter().take(MAX_DOCUMENTS_ASKED_FOR).map(|(extension, functions)| Untested {
        reason: "no-document".to_owned(),
        why: format!(
            "{} may need a {} file to run",
            count(functions.len(), "changed function"),
            extension.to_uppercase()
        ),
        advice: format!("give one with --open FILE.{extension}"),
        events: functions.iter().map(|function| function.name.clone()).collect(),
    });
    asked.collect()
}

impl Summary {
    /// Such as "41 of the 44 changed functions ran". Nothing if no probe could have told.
    #[doc(hidden)]
    pub fn patch_coverage(&self) -> Option<String> {
        let tally = self.coverage.patch.filter(|tally| tally.total > 0)?;
        let is_measured = tally.covered > 0 || !self.functions_that_did_not_run().is_empty();
        is_measured.then(|| format!("{} of the {} ran", number(tally.covered), many(tally.total, "changed function")))
    }

    /// Their names by package, or else by file, the most first. Of those in an unmeasured file, nobody knows.
    #[doc(hidden)]
    pub fn functions_that_did_not_run(&self) -> Vec<(&str, Vec<&str>)> {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        for change in self.changes.iter().filter(|change| !change.ran && !self.unmeasured.contains(&change.file)) {
            places.entry(change.package.as_deref().unwrap_or(&change.file)).or_default().push(change.name.as_str());
        }
        let mut places = Vec::from_iter(places);
        places.sort_by_key(|(_, names)| Reverse(names.len()));
        places
    }
}
