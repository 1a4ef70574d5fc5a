//! What is set in a dialog counts only once its OK is pressed.

use crate::graph::{Event, Graph};
use crate::state::words::sounds_like_confirming;
use crate::state::{EventKey, Role, WidgetKey};

/// The values of one window, and then its OK if it is a dialog that has one.
pub fn put_in_force(values: &[&Event], graph: &Graph) -> Vec<EventKey> {
    values.iter().copied().chain(ok_of(values[0].window, graph)).map(|event| event.key).collect()
}

pub fn ok_of(window: WidgetKey, graph: &Graph) -> Option<&Event> {
    graph.events().find(|event| {
        event.window == window
            && event.role == Role::Button
            && !event.reach.is_there_at_start
            && event.can_be_chained()
            && !event.history.ends_tour
            && sounds_like_confirming(&event.wording.caption)
    })
}
