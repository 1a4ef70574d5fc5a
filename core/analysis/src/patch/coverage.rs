use std::collections::BTreeSet;

use patchwalk_model::patch::{ChangedFile, ChangedFunction, Changes, FileId, FunctionId, Unguided};

use crate::evidence::Evidence;
use crate::graph::PatchTally;

pub struct PatchCoverage<'a> {
    changes: &'a Changes,
    ran: BTreeSet<FunctionId>,
    unprobed: BTreeSet<FileId>,
}

impl<'a> PatchCoverage<'a> {
    pub fn of(evidence: &'a Evidence) -> Self {
        let (changes, mut ran, mut unprobed) = (&evidence.settings.changes, BTreeSet::new(), BTreeSet::new());
        for step in evidence.tours.steps() {
            ran.extend(step.reach.ran.iter().filter(|id| changes.function(**id).is_some()));
            unprobed.extend(&step.reach.unprobed);
        }
        if changes.unguided == Some(Unguided::CannotProbe) {
            unprobed.extend(changes.functions.iter().map(|function| function.file));
        }
        Self { changes, ran, unprobed }
    }

    /// Each changed function with its file, and whether it ran.
    pub fn functions(&self) -> impl Iterator<Item = (&'a ChangedFunction, &'a ChangedFile, bool)> {
        (0..).zip(&self.changes.functions).filter_map(|(id, function)| {
            Some((function, self.changes.file(function.file)?, self.ran.contains(&FunctionId(id))))
        })
    }

    /// Nothing if no file is known to differ, or if the changed functions were not told.
    pub fn tally(&self) -> Option<PatchTally> {
        let is_known = !self.changes.files.is_empty() && self.changes.unguided != Some(Unguided::NearlyAllChanged);
        is_known.then_some(PatchTally { covered: self.ran.len(), total: self.changes.functions.len() })
    }

    /// Why the patch could not guide the run. That no probe could be set shows only once the application has started.
    pub fn unguided(&self) -> Option<Unguided> {
        let is_unprobed = |function: &ChangedFunction| self.unprobed.contains(&function.file);
        let functions = &self.changes.functions;
        let has_no_probe = self.ran.is_empty() && !functions.is_empty() && functions.iter().all(is_unprobed);
        self.changes.unguided.or(has_no_probe.then_some(Unguided::CannotProbe))
    }

    /// The changed files of code whose functions could not be told, or could not be probed.
    pub fn unmeasured(&self) -> impl Iterator<Item = &'a ChangedFile> {
        let open = BTreeSet::from_iter(self.functions().filter(|(.., ran)| !ran).map(|(function, ..)| function.file));
        let is_unprobed = move |id| self.unprobed.contains(&FileId(id)) && open.contains(&FileId(id));
        (0..)
            .zip(&self.changes.files)
            .filter(move |(id, file)| file.is_unmeasured || is_unprobed(*id))
            .map(|(_, it)| it)
    }

    /// Whether so many percent of the patch ran. A file whose functions are not known counts as one that did not.
    pub fn reaches(&self, percent: u8) -> bool {
        let is_unknown = matches!(self.changes.unguided, Some(Unguided::NearlyAllChanged | Unguided::NoFiles));
        let all = self.changes.functions.len() + self.changes.files.iter().filter(|file| file.is_unmeasured).count();
        percent == 0 || !is_unknown && 100 * self.ran.len() >= usize::from(percent) * all
    }
}
