//! What the patch changed, by package, file and function, and what became of each in the run.

use std::cmp::Reverse;

use patchwalk_model::patch::{ChangedFile, FileId, FunctionId};
use rustc_hash::FxHashMap;

use super::listing::{Paged, choices};
use crate::evidence::Tours;
use crate::trace::At;
use crate::{Severity, Summary};

const FILES_A_PAGE: usize = 100;

choices!(Outcome {
    Any = "any", "Everything";
    Suspected = "suspected", "Suspected of a finding";
    Ran = "ran", "Ran";
    Idle = "idle", "Did not run";
    Unmeasured = "unmeasured", "Not measured";
});

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PatchQuery {
    pub search: String,
    pub outcome: Outcome,
    pub page: usize,
}

#[derive(Clone)]
pub struct FileRow<'a> {
    pub id: FileId,
    pub file: &'a ChangedFile,
    pub is_unmeasured: bool,
    /// Those that the query finds: the suspected ones first, then those that ran.
    pub functions: Vec<FunctionRow>,
}

#[derive(Clone)]
pub struct FunctionRow {
    pub id: FunctionId,
    pub name: String,
    pub is_new: bool,
    /// `Ran`, `Idle` or `Unmeasured`.
    pub outcome: Outcome,
    /// The ids of those above `info` that it is suspected of.
    pub findings: Vec<String>,
}

impl FileRow<'_> {
    pub fn count(&self, outcome: Outcome) -> usize {
        self.functions.iter().filter(|function| function.has(outcome)).count()
    }
}

impl FunctionRow {
    fn has(&self, outcome: Outcome) -> bool {
        match outcome {
            Outcome::Any => true,
            Outcome::Suspected => !self.findings.is_empty(),
            _ => self.outcome == outcome,
        }
    }
}

pub struct PatchListing<'a> {
    /// By package. Within one, the files with suspected code are first, and those with no function last.
    pub files: Paged<FileRow<'a>>,
    /// How many were found, on all pages.
    pub functions: usize,
}

pub fn list<'a>(summary: &'a Summary, query: &PatchQuery) -> PatchListing<'a> {
    let search = query.search.to_lowercase();
    let matches = |file: &ChangedFile, name: &str| {
        let text = [file.package.as_deref().unwrap_or_default(), &file.path, name].join(" ").to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    };
    let mut files = files(summary);
    files.retain_mut(|row| {
        row.functions.retain(|it| it.has(query.outcome) && matches(row.file, &it.name));
        row.functions.sort_by_key(|it| (it.findings.is_empty(), it.outcome != Outcome::Ran));
        let fits = query.outcome == Outcome::Any || (query.outcome == Outcome::Unmeasured && row.is_unmeasured);
        !row.functions.is_empty() || (fits && matches(row.file, ""))
    });
    files.sort_by_cached_key(|row| {
        (&row.file.package, row.count(Outcome::Suspected) == 0, Reverse(row.functions.len()))
    });
    let functions = files.iter().map(|row| row.functions.len()).sum();
    PatchListing { files: Paged::new(files, query.page, FILES_A_PAGE), functions }
}

fn files(summary: &Summary) -> Vec<FileRow<'_>> {
    let changes = &summary.about.settings.changes;
    let mut suspicions = FxHashMap::<FunctionId, Vec<String>>::default();
    for finding in summary.findings.iter().filter(|finding| finding.severity > Severity::Info) {
        finding.basis.suspects.iter().for_each(|id| suspicions.entry(*id).or_default().push(finding.id.clone()));
    }
    let mut files = Vec::from_iter((0..).zip(&changes.files).map(|(id, file)| FileRow {
        id: FileId(id),
        file,
        is_unmeasured: summary.unmeasured.contains(&file.path),
        functions: Vec::new(),
    }));
    // The summary has a change for each of these, in this order.
    let functions = (0..).zip(&changes.functions).filter(|(_, function)| changes.file(function.file).is_some());
    for ((id, function), change) in functions.zip(&summary.changes) {
        let row = &mut files[function.file.0 as usize];
        let (outcome, findings) = match (change.ran, row.is_unmeasured) {
            (true, _) => (Outcome::Ran, suspicions.remove(&FunctionId(id)).unwrap_or_default()),
            (false, true) => (Outcome::Unmeasured, Vec::new()),
            (false, false) => (Outcome::Idle, Vec::new()),
        };
        row.functions.push(FunctionRow {
            id: FunctionId(id),
            name: function.name.clone(),
            is_new: function.is_new,
            outcome,
            findings,
        });
    }
    files
}

/// The steps at which each function ran, and each file was read.
#[derive(Default)]
pub struct Visits {
    functions: FxHashMap<FunctionId, Vec<At>>,
    files: FxHashMap<FileId, Vec<At>>,
}

impl Visits {
    pub(super) fn new(tours: &Tours) -> Self {
        let mut visits = Self::default();
        for (tour, trace) in tours.traces().enumerate() {
            for (step, reach) in trace.steps.iter().map(|step| &step.reach).enumerate() {
                reach.ran.iter().for_each(|id| visits.functions.entry(*id).or_default().push(At { tour, step }));
                reach.read.iter().for_each(|id| visits.files.entry(*id).or_default().push(At { tour, step }));
            }
        }
        visits
    }

    pub fn of_function(&self, id: FunctionId) -> &[At] {
        self.functions.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn of_file(&self, id: FileId) -> &[At] {
        self.files.get(&id).map_or(&[], Vec::as_slice)
    }
}
