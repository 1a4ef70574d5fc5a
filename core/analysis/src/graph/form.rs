//! Fills a form with values that fit, and that tell its fields apart.

use super::usage::empty_fields;
use crate::state::{Action, EventKey, Meaning, Offer, Prop, View, Widget};

const MAX_FIELDS: usize = 6;

/// What to type into which fields before a button is pressed, the nearest ones if there are many.
pub(super) fn entries(view: &View, button: &Offer) -> Vec<(EventKey, String)> {
    let window = &view.windows[button.place.window];
    let fields = empty_fields(window, button.place.widget).into_iter().map(|index| &window.widgets[index]);
    fields.take(MAX_FIELDS).map(|field| (Action::TypeText.on(field.key), value_for(field))).collect()
}

fn value_for(field: &Widget) -> String {
    let (word, own) = (Action::TypeText.text(), field.key.0.0);
    let numbered = format!("{word}{}", 100 + own % 900);
    match field.node.get(Prop::Sample) {
        // A password must be the same as its repetition.
        "" if field.node.is(Prop::Secret) => word.to_owned(),
        "" if Meaning::Counting.is_in(field.node.seen_caption()) => (2 + own % 10).to_string(),
        "" => numbered,
        address if address.starts_with(word) && address.contains('@') => address.replacen(word, &numbered, 1),
        sample => sample.to_owned(),
    }
}
