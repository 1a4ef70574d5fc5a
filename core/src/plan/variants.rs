//! Tests of what settings do. The rip selects a list's choices one after another, so only the last is ever in force,
//! and an edge ends with the dialog's OK. A variant puts one value of each setting in force, and then gives commands.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Goal, Link};
use crate::evidence::Evidence;
use crate::graph::{Event, EventClass, Graph};
use crate::state::words::sounds_like_confirming;
use crate::state::{Action, Key, Role};

const MOST_SETTINGS: usize = 30;
const MOST_COMMANDS: usize = 30;
/// Switches are flipped by chance, and so need a few variants to meet in all ways.
const FEWEST_VARIANTS: usize = 4;

/// As many as give each value a turn, those outside the rip's sample too.
pub fn goals(evidence: &Evidence) -> Vec<Goal> {
    let graph = &evidence.graphs.before;
    let mut settings: BTreeMap<(Key, Key), Vec<&Event>> = BTreeMap::new();
    for event in graph.all_events().filter(|event| event.is_feasible && event.is_shared && is_harmless(event)) {
        if let Some(setting) = event.setting() {
            settings.entry((event.window, setting)).or_default().push(event);
        }
    }
    let settings = Vec::from_iter(settings.into_values());
    let commands = Vec::from_iter(graph.events().filter(|event| is_command(event)).map(|event| event.key));
    let count = settings.iter().map(|values| values.len().max(FEWEST_VARIANTS)).max().filter(|_| !commands.is_empty());
    let variant = |number: usize| {
        let id = Key::of("variant").nth(number);
        let mut rng = Rng::with_seed(id.0 ^ evidence.settings.seed);
        let chosen = some_of(&settings, MOST_SETTINGS, &mut rng).into_iter().filter_map(|values| match values[..] {
            [switch] => rng.bool().then_some(switch),
            // The last are those that the rip has left out.
            _ => values.iter().rev().copied().cycle().nth(number),
        });
        let mut events = put_in_force(&Vec::from_iter(chosen), graph);
        events.extend(some_of(&commands, MOST_COMMANDS, &mut rng));
        Goal { id, events, link: Link::Free }
    };
    (0..count.unwrap_or(0)).map(variant).collect()
}

/// The values of each window, and then its OK if it is a dialog that has one.
fn put_in_force(values: &[&Event], graph: &Graph) -> Vec<Key> {
    let of_a_window = |values: &[&Event]| {
        let is_its_ok = |event: &&Event| {
            event.window == values[0].window
                && event.role == Role::Button
                && !event.is_there_at_start
                && event.can_be_chained()
                && sounds_like_confirming(&event.caption)
        };
        Vec::from_iter(values.iter().copied().chain(graph.events().find(is_its_ok)).map(|event| event.key))
    };
    values.chunk_by(|one, next| one.window == next.window).flat_map(of_a_window).collect()
}

fn is_harmless(event: &Event) -> bool {
    !event.ends_tour && !event.is_in_doubt() && !event.is_repeated()
}

fn is_command(event: &Event) -> bool {
    event.action == Action::Click
        && matches!(event.role, Role::Button | Role::MenuItem | Role::Link)
        && event.class != Some(EventClass::Termination)
        && event.can_be_chained()
        && is_harmless(event)
}

/// In their order, in which neighbours are near each other.
fn some_of<'a, T>(items: &'a [T], most: usize, rng: &mut Rng) -> Vec<&'a T> {
    let mut places = rng.choose_multiple(0..items.len(), most);
    places.sort();
    places.into_iter().map(|place| &items[place]).collect()
}
