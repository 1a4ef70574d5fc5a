//! Fills a form with values that fit, and that tell its fields apart.

use super::usage::is_in_a_tool_bar;
use crate::state::{Action, EventKey, Meaning, Node, Offer, Prop, Role, View, Widget, Window};

const MAX_FIELDS: usize = 6;
/// A label of more words is a sentence, which may mention anything.
const LONGEST_LABEL: usize = 4;
/// Where nothing says which fields are a button's, at most so many controls lie between it and the nearest.
const REACH_OF_A_BUTTON: usize = 4;

/// The text fields of a button's form. Where there are no forms, they are those of the nearest panel that has any.
pub(super) fn fields(window: &Window, button: usize) -> Vec<usize> {
    let (form, root) = (window.widgets[button].node.get(Prop::Form), &window.root().node);
    let is_its_field = |index: &usize| {
        let Widget { node, showing, .. } = &window.widgets[*index];
        let takes_text =
            matches!(node.role, Role::TextField | Role::TextArea) && node.actions.contains(&Action::TypeText);
        takes_text && *showing && node.get(Prop::Form) == form && !is_in_a_tool_bar(window, *index)
    };
    let inside = |panel: usize| Vec::from_iter((panel + 1..window.widgets[panel].end).filter(is_its_field));
    if !form.is_empty() {
        return inside(0);
    }
    let fields = window.lineage(button).map(inside).find(|fields| !fields.is_empty()).unwrap_or_default();
    let is_near = |field: &usize| {
        let between = window.widgets[*field.min(&button) + 1..*field.max(&button)].iter();
        between
            .filter(|other| !other.node.actions.is_empty() && !other.node.role.is_member())
            .nth(REACH_OF_A_BUTTON)
            .is_none()
    };
    if root.role != Role::Window || fields.iter().any(is_near) { fields } else { Vec::new() }
}

/// Those that a person would type into.
pub(super) fn empty_fields(window: &Window, button: usize) -> Vec<usize> {
    let (mut fields, node) = (fields(window, button), |index: usize| &*window.widgets[index].node);
    // In the form of a record, a password is changed only on purpose.
    let has_values = fields.iter().any(|index| !node(*index).get(Prop::Text).is_empty());
    // What is typed into a drop-down list only narrows it.
    let is_a_list = |node: &Node| {
        node.actions.contains(&Action::PressDown)
            || (node.seen_caption().is_empty() && Meaning::Searching.is_in(node.caption()))
    };
    let is_due = |node: &Node| {
        node.get(Prop::Text).is_empty()
            && node.is(Prop::Enabled)
            && !(has_values && node.is(Prop::Secret))
            && !is_a_list(node)
    };
    fields.retain(|index| is_due(node(*index)));
    fields
}

/// What to type into which fields before a button is pressed.
pub(super) fn entries(view: &View, button: &Offer) -> Vec<(EventKey, String)> {
    let window = &view.windows[button.place.window];
    let fields = empty_fields(window, button.place.widget).into_iter().map(|index| &window.widgets[index]);
    fields.take(MAX_FIELDS).map(|field| (Action::TypeText.on(field.key), value_for(field))).collect()
}

pub(super) fn value_for(field: &Widget) -> String {
    let (word, own) = (Action::TypeText.text(), field.key.0.0);
    let label = field.node.seen_caption();
    let numbered = format!("{word}{}", 100 + own % 900);
    match field.node.get(Prop::Sample) {
        // A password must be the same as its repetition.
        "" if field.node.is(Prop::Secret) => word.to_owned(),
        "" if Meaning::Counting.is_in(label) && label.split(' ').count() <= LONGEST_LABEL => (2 + own % 10).to_string(),
        "" => numbered,
        address if address.starts_with(word) && address.contains('@') => address.replacen(word, &numbered, 1),
        sample => sample.to_owned(),
    }
}
