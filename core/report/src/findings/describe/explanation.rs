//! Looks a cause up in the release notes.

use super::Describer;
use crate::Severity;
use crate::compare::Kind;
use crate::graph::Event;
use crate::notes::Note;
use crate::rules::{Grade, Tie};
use crate::state::words::sounds_like_closing;
use crate::state::{Prop, Side};
use crate::verdict::{Cause, Nature, Suspect};

const MEMBERS_LOOKED_UP: usize = 12;
const NOTES_SHOWN: usize = 4;

impl Describer<'_> {
    /// The lines that may explain it, and whether each of its parts has one.
    pub(super) fn explanation(&mut self, cause: &Cause<'_>) -> (Vec<Note>, bool) {
        let explanations: Vec<_> =
            self.phrases(cause).iter().map(|part| part.iter().find_map(|phrase| self.notes.about(phrase))).collect();
        let mut notes: Vec<Note> = Vec::new();
        for note in explanations.iter().flatten() {
            notes.extend((!notes.contains(note) && notes.len() < NOTES_SHOWN).then(|| (*note).clone()));
        }
        (notes, !explanations.is_empty() && explanations.iter().all(Option::is_some))
    }

    /// For each part of a cause, the words by which release notes would mention it.
    fn phrases(&mut self, cause: &Cause<'_>) -> Vec<Vec<String>> {
        let root = cause.root().best();
        let graph = &self.evidence.graphs[root.lead()];
        let trigger = root.trigger.and_then(|trigger| graph.event(trigger));
        // A dialog's "OK" or file chooser goes by the command that brought the dialog up.
        let is_telling = |event: &&Event| {
            !event.is_menu() && !event.wording.caption.is_empty() && !sounds_like_closing(&event.wording.caption)
        };
        let command = || graph.event(*trigger?.reach.revealers.first()?).filter(is_telling);
        let trigger = trigger.filter(is_telling).or_else(command).map(|event| event.wording.caption.clone());
        if cause.nature == Nature::Theme {
            return vec![["theme", "look and feel", "colour scheme", "color scheme"].map(str::to_owned).into()];
        }
        // Notes tell of what was added, removed, renamed or reworded, and never announce a fault.
        let is_mentionable = |member: &&Suspect<'_>| {
            let mismatch = member.mismatch();
            let is_told_of =
                matches!(mismatch.kind, Kind::Differs(Prop::Name | Prop::Text | Prop::Shortcut) | Kind::Launch);
            let is_one_of_few = cause.members.len() <= MEMBERS_LOOKED_UP;
            (mismatch.is_of_presence()
                || is_told_of
                || (mismatch.kind == Kind::Moved && is_one_of_few)
                || cause.nature == Nature::Inert)
                && !matches!(mismatch.grade, Grade::Version | Grade::Unseen)
        };
        if cause.severity == Severity::Crash || cause.mergers.iter().any(|merger| merger.rule == Tie::Redesign) {
            return Vec::new();
        }
        let mut phrases = Vec::new();
        for member in cause.members.iter().take(MEMBERS_LOOKED_UP).filter(is_mentionable) {
            let comparison = self.compare(member.best().at);
            for mismatch in member.best().stretch.mismatches.iter().take(MEMBERS_LOOKED_UP) {
                let captions = Side::BOTH.map(|side| {
                    Some(comparison.views[side].widget(mismatch.places[side]?).node.seen_caption().to_owned())
                });
                // What a label or a list happens to show is no name that a note would use.
                let captions = if mismatch.role.is_some_and(|role| role.is_content()) && !mismatch.is_of_presence() {
                    [None, None]
                } else {
                    captions
                };
                let is_effect = mismatch.role.is_none() || mismatch.is_of_window() || cause.nature == Nature::Inert;
                let mut own: Vec<_> = captions.into_iter().flatten().collect();
                own.extend(mismatch.changed_words());
                own.extend(trigger.clone().filter(|_| is_effect));
                phrases.push(own);
            }
        }
        phrases
    }
}
