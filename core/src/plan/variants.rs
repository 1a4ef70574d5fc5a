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
const MOST_MIXES: usize = 60;

/// As many as give each value a turn, those outside the rip's sample too. Mixes of values follow.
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
    let mut sizes = Vec::from_iter(settings.iter().map(Vec::len).filter(|_| !commands.is_empty()));
    sizes.sort();
    let turns = sizes.last().map_or(0, |longest| FEWEST_VARIANTS.max(*longest));
    let mixes = match sizes[..] {
        [.., second, longest] if second > 1 => MOST_MIXES.min(2 * second * longest),
        _ => 0,
    };
    let variant = |number: usize| {
        let id = Key::of("variant").nth(number);
        let mut rng = Rng::with_seed(id.0 ^ evidence.settings.seed);
        let is_mix = number >= turns;
        let chosen = some_of(&settings, MOST_SETTINGS, &mut rng).into_iter().filter_map(|values| match values[..] {
            [switch] => rng.bool().then_some(switch),
            // Lists that take turns keep in step. And the more values are set, the likelier is one to be refused.
            _ if is_mix => rng.choice(values).copied().filter(|_| rng.u8(..3) > 0),
            // The last are those that the rip has left out.
            _ => values.iter().rev().copied().cycle().nth(number),
        });
        let chosen = Vec::from_iter(chosen);
        let mut windows = Vec::from_iter(chosen.chunk_by(|one, next| one.window == next.window));
        let mut commands = some_of(&commands, MOST_COMMANDS, &mut rng);
        if is_mix {
            rng.shuffle(&mut windows);
            rng.shuffle(&mut commands);
        }
        let values = windows.into_iter().flat_map(|values| put_in_force(values, graph));
        Goal { id, events: values.chain(commands.into_iter().copied()).collect(), link: Link::Free }
    };
    (0..turns + mixes).map(variant).collect()
}

/// The values of one window, and then its OK if it is a dialog that has one.
fn put_in_force(values: &[&Event], graph: &Graph) -> Vec<Key> {
    let is_its_ok = |event: &&Event| {
        event.window == values[0].window
            && event.role == Role::Button
            && !event.is_there_at_start
            && event.can_be_chained()
            && sounds_like_confirming(&event.caption)
    };
    values.iter().copied().chain(graph.events().find(is_its_ok)).map(|event| event.key).collect()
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
