//! Tests of the events that run changed code: with other values and settings, and followed by what shows the result.

use std::collections::BTreeMap;

use crate::evidence::Evidence;
use crate::graph::{Event, Graph};
use crate::remaining::{Goal, Link, ok_of};
use crate::state::{Action, EventKey, GoalKey, Key};

const MAX_VALUES: usize = 8;
const MAX_NEIGHBOURS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Round {
    /// Each switch flipped, a number in each field, and the last choice of each list.
    OtherValues,
    /// Long and foreign texts, and half of the settings.
    OddValues,
    EmptyFields,
    /// With nothing before it.
    Fresh,
}

pub(super) fn goals(evidence: &Evidence, round: Round) -> Vec<Goal> {
    let graph = &evidence.graphs.before;
    let usable = |key: &EventKey| graph.event(*key).filter(|event| event.can_be_chained() && !event.history.ends_tour);
    let changes = graph.particular_changes();
    // Changes that follow each other are of one class or file, and one is likely to show what another has stored.
    let mut subjects = Vec::from_iter(changes.iter().filter_map(|(_, events)| events.iter().find_map(usable)));
    let mut seen = rustc_hash::FxHashSet::default();
    subjects.retain(|event| !event.is_menu() && seen.insert(event.key));
    let goal = |(index, event): (usize, &&Event)| {
        let neighbours = subjects[index.saturating_sub(1)..].iter().filter(|other| other.key != event.key);
        let mut events = course(event, round, graph)?;
        events.extend(neighbours.take(MAX_NEIGHBOURS).map(|other| other.key));
        Some(Goal { id: GoalKey(event.key.with("close look").nth(round as usize)), events, link: Link::Free })
    };
    subjects.iter().enumerate().filter_map(goal).collect()
}

/// None if the round has no values to give.
fn course(event: &Event, round: Round, graph: &Graph) -> Option<Vec<EventKey>> {
    let usable =
        || graph.all_events().filter(|it| it.reach.is_feasible && it.matching.is_shared && it.key != event.key);
    let mut around = Vec::from_iter(usable().filter(|other| other.reach.revealers.contains(&event.key)));
    let opens_its_form = !values(&around, Round::OtherValues).is_empty();
    if !opens_its_form {
        around = Vec::from_iter(usable().filter(|other| other.window == event.window));
        around.sort_by_key(|other| other.wording.container != event.wording.container);
    }
    let values = values(&around, round);
    if values.is_empty() && round != Round::Fresh {
        return None;
    }
    let window = values.first().map_or(event.window, |value| value.window);
    let submit = around.iter().find(|other| other.action == Action::Submit && other.window == window);
    let ok = ok_of(window, graph).or(submit.copied()).map(|ok| ok.key).filter(|ok| *ok != event.key);
    let (values, own) = (values.iter().map(|value| value.key), [event.key]);
    if opens_its_form {
        return Some(own.into_iter().chain(values).chain(ok).chain(own).collect());
    }
    let reload = around.iter().find(|other| other.action == Action::Reload).map(|reload| reload.key);
    let way_back = event.reach.revealers.first().copied().filter(|_| !event.reach.is_there_at_start);
    let ok = ok.filter(|_| event.action != Action::Submit);
    Some(values.chain(own).chain(ok).chain(way_back.or(reload)).collect())
}

/// One for each of the first fields and settings.
fn values<'a>(events: &[&'a Event], round: Round) -> Vec<&'a Event> {
    let (mut places, mut values) = (BTreeMap::<Key, usize>::new(), Vec::new());
    for event in events.iter().filter(|event| !event.history.ends_tour && !event.is_repeated()) {
        let is_by_chance = event.key.0.0 % 2 == 0;
        let fits = match (round, event.action) {
            (Round::OtherValues, Action::TypeNumber) | (Round::EmptyFields, Action::Clear) => true,
            (Round::OddValues, Action::TypeLong) => true,
            (Round::OddValues, Action::TypeForeign) => is_by_chance,
            (Round::OtherValues, _) => event.setting().is_some(),
            (Round::OddValues, _) => event.setting().is_some() && is_by_chance,
            _ => false,
        };
        if fits {
            let place = *places.entry(event.setting().unwrap_or(event.widget.0)).or_insert(values.len());
            if place == values.len() { values.push(*event) } else { values[place] = event }
        }
    }
    values.truncate(MAX_VALUES);
    values
}
