//! A run's review, which the browser keeps through a reload and a closed tab.

use leptos::prelude::*;
use patchwalk_core::findings::{Draft, Remark, Review};
use patchwalk_core::present::Run;
use patchwalk_core::state::Key;

use crate::browser::{load_text, store_text};

#[derive(Clone, Copy)]
pub struct DraftStore {
    run: Key,
    draft: RwSignal<Draft>,
    /// The browser has taken the last change. It may be set to keep nothing, or be full.
    is_kept: RwSignal<bool>,
}

impl DraftStore {
    pub fn new(run: &Run) -> Self {
        let draft = Draft { review: run.about.review.clone(), saved: run.about.review.clone() };
        Self { run: run.key, draft: RwSignal::new(draft), is_kept: RwSignal::new(true) }
    }

    /// Takes up what an earlier visit or another tab has made of it.
    pub fn refresh(self) {
        if self.is_kept.get_untracked()
            && let Some(draft) = load_text(&self.name()).and_then(|json| Draft::parse(&json))
        {
            self.draft.set(draft);
        }
    }

    pub fn review(self) -> Review {
        self.draft.read().review.clone()
    }

    pub fn remark(self, id: &str) -> Remark {
        self.draft.read().review.of(id)
    }

    pub fn is_saved(self) -> bool {
        self.draft.read().is_saved()
    }

    /// Whether leaving the page would lose something.
    pub fn is_at_risk(self) -> bool {
        !self.is_kept.get() && !self.is_saved()
    }

    pub fn amend(self, id: &str, change: impl FnOnce(&mut Remark)) {
        self.refresh();
        self.draft.write().review.amend(id, change);
        self.store();
    }

    pub fn note_saving(self) {
        self.draft.update(|draft| draft.saved = draft.review.clone());
        self.store();
    }

    fn store(self) {
        self.is_kept.set(store_text(&self.name(), &self.draft.read_untracked().to_json()));
    }

    fn name(self) -> String {
        format!("patchwalk-review-{:?}", self.run)
    }
}
