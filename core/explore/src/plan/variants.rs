//! Tests of what settings do. The rip selects a list's choices one after another, so only the last is ever in force,
//! and an edge ends with the dialog's OK. A variant puts one value of each setting in force, and then gives commands.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::evidence::Evidence;
use crate::graph::Event;
use crate::remaining::{Goal, Link, put_in_force};
use crate::state::{Action, EventClass, GoalKey, Key, Role, WidgetKey};

const MAX_SETTINGS: usize = 30;
const MAX_COMMANDS: usize = 30;
/// Switches are flipped by chance, and so need a few variants to meet in all ways.
const FEWEST_VARIANTS: usize = 4;
const MAX_MIXES: usize = 60;

#[derive(Clone, Copy)]
enum Kind {
    /// Each list is at its next value.
    Turn(usize),
    /// A number in each field of each dialog.
    Forms,
    /// Values by chance, since lists that take turns keep in step.
    Mix(usize),
}

impl Kind {
    fn id(self) -> Key {
        match self {
            Self::Turn(number) => Key::of("variant").nth(number),
            Self::Forms => Key::of("forms"),
            Self::Mix(number) => Key::of("mix").nth(number),
        }
    }

    /// Which of a setting's values to choose, if any.
    fn value<'a>(self, values: &[&'a Event], rng: &mut Rng) -> Option<&'a Event> {
        match (values, self) {
            ([switch], _) => rng.bool().then_some(switch),
            // The last are those that the rip has left out.
            (_, Self::Turn(number)) => values.iter().rev().copied().cycle().nth(number),
            // The more values are set, the likelier is one to be refused.
            _ => rng.choice(values).copied().filter(|_| rng.u8(..3) > 0),
        }
    }
}

/// Those that `is_due`. First each value gets a turn, those outside the rip's sample too. Mixes of values follow.
pub fn goals(evidence: &Evidence, is_due: impl Fn(&Goal) -> bool) -> Vec<Goal> {
    let graph = &evidence.graphs.before;
    let usable =
        || graph.all_events().filter(|event| event.reach.is_feasible && event.matching.is_shared && is_harmless(event));
    let mut settings: BTreeMap<(WidgetKey, Key), Vec<&Event>> = BTreeMap::new();
    for (event, setting) in usable().filter_map(|event| Some((event, event.setting()?))) {
        settings.entry((event.window, setting)).or_default().push(event);
    }
    let settings = Vec::from_iter(settings.into_values());
    let mut fields =
        Vec::from_iter(usable().filter(|it| it.action == Action::TypeNumber && !it.reach.is_there_at_start));
    fields.sort_by_key(|event| event.window);
    let commands = Vec::from_iter(graph.events().filter(|event| is_command(event)).map(|event| event.key));
    if commands.is_empty() {
        return Vec::new();
    }
    let variant = |kind: Kind| {
        let id = kind.id();
        let mut rng = Rng::with_seed(id.0 ^ evidence.settings.seed);
        let chosen = match kind {
            Kind::Forms => Vec::from_iter(some_of(&fields, MAX_SETTINGS, &mut rng).into_iter().copied()),
            _ => Vec::from_iter(
                some_of(&settings, MAX_SETTINGS, &mut rng).into_iter().filter_map(|it| kind.value(it, &mut rng)),
            ),
        };
        let mut windows = Vec::from_iter(chosen.chunk_by(|one, next| one.window == next.window));
        let mut commands = some_of(&commands, MAX_COMMANDS, &mut rng);
        if matches!(kind, Kind::Mix(_)) {
            rng.shuffle(&mut windows);
            rng.shuffle(&mut commands);
        }
        let values = windows.into_iter().flat_map(|values| put_in_force(values, graph));
        Goal { id: GoalKey(id), events: values.chain(commands.into_iter().copied()).collect(), link: Link::Free }
    };
    let mut sizes = Vec::from_iter(settings.iter().map(Vec::len));
    sizes.sort();
    let turns = (0..sizes.last().map_or(0, |longest| FEWEST_VARIANTS.max(*longest))).map(Kind::Turn);
    let first = Vec::from_iter(turns.chain(fields.first().map(|_| Kind::Forms)).map(variant).filter(&is_due));
    match sizes[..] {
        [.., second, longest] if first.is_empty() && second > 1 => {
            (0..MAX_MIXES.min(2 * second * longest)).map(Kind::Mix).map(variant).filter(is_due).collect()
        }
        _ => first,
    }
}

fn is_harmless(event: &Event) -> bool {
    !event.history.ends_tour && !event.is_in_doubt() && !event.is_repeated()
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
