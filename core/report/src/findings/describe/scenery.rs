//! What a reader needs in order to see a finding, besides its values and its steps.

use patchwalk_model::patch::{ChangedFunction, Changes, FunctionId};

use super::{Describer, locate};
use crate::compare::{Kind, Mismatch};
use crate::state::{Pair, Prop, Role, Window};
use crate::trace::Purpose;
use crate::verdict::Cause;

const MAX_MESSAGES: usize = 5;
const MAX_MESSAGE_LENGTH: usize = 4000;

/// The outermost first.
pub(super) fn closed_menus(window: &Window, index: usize) -> Vec<String> {
    let is_closed = |above: &usize| {
        let node = &window.widgets[*above].node;
        node.role == Role::Menu && !node.is(Prop::Expanded)
    };
    let menus = Vec::from_iter(window.lineage(index).skip(1).filter(is_closed));
    menus.into_iter().rev().map(|menu| format!("open {}", window.describe(menu))).collect()
}

pub(super) fn ids(functions: &[&ChangedFunction], changes: &Changes) -> Vec<FunctionId> {
    let id = |function: &&ChangedFunction| changes.functions.iter().position(|own| std::ptr::eq(own, *function));
    functions.iter().filter_map(id).map(|index| FunctionId(index as u32)).collect()
}

impl Describer<'_> {
    /// The graph's own way to the event that reveals it. If the run has tried that, the finding's steps are the fewest.
    pub(super) fn shortcut(&self, cause: &Cause<'_>, steps: usize) -> Vec<String> {
        let (root, graph) = (cause.root(), &self.evidence.graphs[cause.root().best().lead()]);
        let is_untried = self.evidence.replays.spent_on(root.key, Purpose::Shorten) == 0;
        let way = root.best().trigger.into_iter().flat_map(|last| graph.reaching_path(last).into_iter().chain([last]));
        let words = Vec::from_iter(way.filter_map(|key| graph.event(key)).map(|event| event.wording.words.clone()));
        if is_untried && words.len() < steps { words } else { Vec::new() }
    }

    /// Those that the finding's own `detail` does not have.
    pub(super) fn messages(&mut self, cause: &Cause<'_>, detail: &str) -> Vec<String> {
        let mut messages = Vec::new();
        for occurrence in cause.members.iter().map(|member| member.best()) {
            let mismatch = occurrence.mismatch();
            let message = if mismatch.kind == Kind::Added && mismatch.is_of_window() {
                let comparison = self.compare(occurrence.at);
                Vec::from_iter(locate(mismatch, &comparison).iter().flat_map(|(window, _)| window.prose())).join("\n")
            } else {
                mismatch.detail.clone()
            };
            let message = String::from_iter(message.trim().chars().take(MAX_MESSAGE_LENGTH));
            if !detail.contains(&message) && !messages.contains(&message) && messages.len() < MAX_MESSAGES {
                messages.push(message);
            }
        }
        messages
    }

    pub(super) fn titles(&mut self, cause: &Cause<'_>) -> Pair<Option<String>> {
        let is_of_a_title = |mismatch: &Mismatch| {
            mismatch.is_of_window()
                || (mismatch.kind == Kind::Differs(Prop::Name) && mismatch.role.is_some_and(Role::is_window))
        };
        let mut occurrences = cause.members.iter().map(|member| member.best());
        let Some(occurrence) = occurrences.find(|it| is_of_a_title(it.mismatch())) else { return Pair::default() };
        let (views, places) = (self.compare(occurrence.at).views, occurrence.mismatch().places);
        Pair::from_fn(|side| Some(views[side].widget(places[side]?).node.get(Prop::Name).to_owned()))
    }
}
