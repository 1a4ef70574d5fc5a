//! What all pages share: the run, the address, the review, and as much of the judging as is done.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::present::oracles::{self, Score};
use patchwalk_core::present::page::Front;
use patchwalk_core::present::route::{Page, Route};
use patchwalk_core::present::{Digest, Judging, Report, Run};
use patchwalk_core::{BundleError, Oracle};

use crate::browser::show_failure;
use crate::draft::DraftStore;
use crate::runs::OpenRun;

/// Long enough for the browser to draw the page first.
const PAINTING: Duration = Duration::from_millis(40);

#[derive(Clone, Copy)]
pub struct Session {
    pub run: StoredValue<Arc<Run>>,
    pub page: Memo<Page>,
    pub oracle: Memo<Oracle>,
    pub draft: DraftStore,
    /// The ids of the finding that was open last and of the next, which mark the reader's place in the list.
    pub place: StoredValue<Vec<String>>,
    /// What the usual oracle made of the run.
    pub usual: RwSignal<Option<Arc<Digest>>>,
    pub scores: RwSignal<Option<Arc<[Score]>>>,
    /// The share of the run that has been gone through.
    pub progress: RwSignal<f64>,
    /// The run cannot be read to its end.
    pub is_damaged: RwSignal<bool>,
    latest: RwSignal<Option<Arc<Report>>>,
    /// Counts the passes through the run. All but the latest stop.
    passes: StoredValue<usize>,
}

impl Session {
    pub fn begin(open: &OpenRun, route: ReadSignal<Route>) -> Self {
        let OpenRun { run, front, draft } = open;
        let (usual_oracle, can_be_judged) = (run.usual_oracle, run.can_be_judged());
        let digest = |front: &Front| Arc::new(Digest { summary: front.summary(&run.about), run: run.clone() });
        let session = Self {
            page: Memo::new(move |_| route.read().page.clone()),
            oracle: Memo::new(move |_| route.read().oracle.filter(|_| can_be_judged).unwrap_or(usual_oracle)),
            usual: RwSignal::new(front.as_ref().map(digest)),
            draft: *draft,
            place: StoredValue::new(Vec::new()),
            is_damaged: RwSignal::new(false),
            scores: RwSignal::new(None),
            progress: RwSignal::new(0.0),
            latest: RwSignal::new(None),
            passes: StoredValue::new(0),
            run: StoredValue::new(run.clone()),
        };
        draft.refresh();
        let other_tabs = window_event_listener_untyped("storage", move |_| session.draft.refresh());
        on_cleanup(move || other_tabs.remove());
        let job = Memo::new(move |_| session.job());
        Effect::new(move |_| session.work_on(job.get()));
        session
    }

    /// The run as the chosen oracle judges it, once that is known.
    pub fn report(self) -> Option<Arc<Report>> {
        self.latest.get().filter(|report| report.evidence.oracle == self.oracle.get())
    }

    pub fn digest(self) -> Option<Arc<Digest>> {
        let usual = self.usual.get().filter(|digest| digest.summary.oracle == self.oracle.get());
        usual.or_else(|| Some(self.report()?.digest.clone()))
    }

    pub fn href(self, page: Page) -> String {
        self.run.read_value().href(page, self.oracle.get())
    }

    fn job(self) -> Option<Job> {
        if self.usual.read().is_none() {
            Some(Job::Judge(self.run.read_value().usual_oracle))
        } else if self.page.get() == Page::Oracles && self.scores.read().is_none() {
            Some(Job::Score)
        } else {
            self.report().is_none().then(|| Job::Judge(self.oracle.get()))
        }
    }

    fn work_on(self, job: Option<Job>) {
        self.passes.update_value(|passes| *passes += 1);
        let (Some(job), pass) = (job, self.passes.get_value()) else { return };
        self.progress.set(0.0);
        let oracle = if let Job::Judge(oracle) = job { oracle } else { oracles::widest() };
        match Judging::begin(&self.run.read_value(), oracle) {
            Ok(judging) => set_timeout(move || self.go_on(judging, job, pass), PAINTING),
            Err(error) => self.fail(&error),
        }
    }

    fn go_on(self, mut judging: Judging, job: Job, pass: usize) {
        if self.passes.try_get_value() != Some(pass) {
            return;
        }
        match judging.advance() {
            Ok(Some(share)) => {
                self.progress.set(share);
                set_timeout(move || self.go_on(judging, job, pass), Duration::ZERO);
            }
            Ok(None) => self.finish(judging.evidence, job),
            Err(error) => self.fail(&error),
        }
    }

    fn fail(self, error: &BundleError) {
        self.is_damaged.set(true);
        show_failure(&error.to_string());
    }

    fn finish(self, evidence: Evidence, job: Job) {
        let usual = self.usual.get_untracked();
        if job == Job::Score {
            return self.scores.set(usual.map(|usual| oracles::scores(&evidence, &usual.summary).into()));
        }
        let report = Arc::new(Report::new(self.run.get_value(), evidence));
        if usual.is_none() {
            self.usual.set(Some(report.digest.clone()));
        }
        self.latest.set(Some(report));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    Judge(Oracle),
    /// Measures all oracles against the usual one.
    Score,
}
