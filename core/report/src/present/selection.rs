//! Which findings the overview lists.

use super::listing::choices;
use crate::findings::{Mark, Review};
use crate::verdict::List;
use crate::{Finding, Severity, Summary};

choices!(Progress {
    Any = "any", "Reviewed or not";
    Open = "open", "Not yet reviewed";
    Bugs = "bug", "Marked as bugs";
    Intended = "intended", "Marked as intended";
    Unexplained = "unexplained", "Without a release note";
});

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    pub search: String,
    pub severity: Option<Severity>,
    pub progress: Progress,
}

impl Selection {
    pub fn of<'a>(&self, summary: &'a Summary, list: List, review: &Review) -> Vec<&'a Finding> {
        summary.list(list).filter(|finding| self.has(finding, review)).collect()
    }

    /// The list that a finding was opened from. It stays in there, even if a mark has since taken it out.
    pub fn around<'a>(&self, own: &Finding, summary: &'a Summary, review: &Review) -> Vec<&'a Finding> {
        let list = summary.list(summary.list_of(own));
        list.filter(|finding| finding.id == own.id || self.has(finding, review)).collect()
    }

    fn has(&self, finding: &Finding, review: &Review) -> bool {
        let remark = review.of(&finding.id);
        let is_at_that_stage = match self.progress {
            Progress::Any => true,
            Progress::Open => remark.mark.is_none() && !finding.accepted,
            Progress::Bugs => remark.mark == Some(Mark::Bug),
            Progress::Intended => remark.mark.map_or(finding.accepted, |mark| mark == Mark::Intended),
            Progress::Unexplained => finding.notes.is_empty(),
        };
        let Finding { id, title, window, widget, before, after, detail, steps, notes, .. } = finding;
        let texts = [id, title, window, widget, before, after, detail, &remark.comment].into_iter().chain(steps);
        let texts: Vec<_> = texts.chain(notes.iter().map(|note| &note.text)).map(|text| text.to_lowercase()).collect();
        is_at_that_stage
            && self.severity.is_none_or(|severity| severity == finding.severity)
            && self.search.to_lowercase().split_whitespace().all(|word| texts.iter().any(|text| text.contains(word)))
    }
}
