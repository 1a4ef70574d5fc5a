//! Finds the controls that AFTER has in another window or page, where no comparison of two states can see them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evidence;
use crate::graph::{Event, Graph, Outcome};
use crate::state::words::{ends_with_name, plain, sounds_like_closing};
use crate::state::{Action, Pair, Role, Side, WidgetKey};
use crate::trace::At;

/// For each side, events that may be one another.
type Candidates<'a> = Pair<Vec<&'a Event>>;

impl Evidence {
    pub(super) fn settle_relocations(&mut self) {
        let search = Search::new(self.graphs.as_ref());
        let pinned = self.settings.pins.iter().flat_map(|pin| search.pinned(pin));
        let by_outcome = search.by_outcome();
        let by_example = search.by_example(&by_outcome);
        let (mut relocations, mut taken) = (BTreeMap::new(), BTreeSet::new());
        for Pair { before, after } in pinned.chain(search.by_name()).chain(by_outcome).chain(by_example) {
            let mut performances = self.performances.get(&before.key).into_iter().flatten();
            let was_compared = performances
                .any(|at| self.tours.step(*at).acts.after.as_ref().is_some_and(|act| act.event == after.key));
            if !relocations.contains_key(&before.key) && taken.insert(after.key) {
                relocations.insert(before.key, (after.key, was_compared));
            }
        }
        self.graphs.before.relocate(&relocations);
    }

    /// Whether a step paired BEFORE's event with another than the one that has turned out to do its job.
    pub fn was_mispaired(&self, at: At) -> bool {
        let Pair { before: Some(before), after: Some(after) } = &self.tours.step(at).acts else { return false };
        self.graphs
            .before
            .event(before.event)
            .and_then(|event| event.matching.relocated)
            .is_some_and(|own| own != after.event)
    }

    /// AFTER's event that would have had to follow a step, for BEFORE's event to do its job there.
    pub fn lacking_second_step(&self, at: At) -> Option<&Event> {
        let old = self.graphs.before.event(self.tours.step(at).acts.before.as_ref()?.event)?;
        let new = self.graphs.after.event(old.matching.relocated?)?;
        (self.was_mispaired(at) && is_second_step(Pair::new(old, new))).then_some(new)
    }

    /// The user's pins that have paired nothing, because a name fits no control or several.
    pub fn unused_pins(&self) -> impl Iterator<Item = &Pair<String>> {
        self.settings.pins.iter().filter(|pin| {
            let named = self.graphs.before.all_events().filter(|event| is_named(event, &pin.before));
            !named
                .filter_map(|event| self.graphs.after.event(event.partner()?))
                .any(|partner| is_named(partner, &pin.after))
        })
    }
}

struct Search<'a> {
    graphs: Pair<&'a Graph>,
    unpaired: Candidates<'a>,
    /// What each widget has done, by any action.
    outcomes: Pair<FxHashMap<WidgetKey, FxHashSet<Outcome>>>,
}

impl<'a> Search<'a> {
    fn new(graphs: Pair<&'a Graph>) -> Self {
        let taken: FxHashSet<_> = graphs.before.all_events().filter_map(Event::partner_in_place).collect();
        let unpaired = Pair::from_fn(|side| {
            let is_free = |event: &&Event| match side {
                Side::Before => event.partner_in_place().is_none(),
                Side::After => !taken.contains(&event.key),
            };
            // With one identity on both sides, it has not moved: the two have only never been seen together.
            let is_own = |event: &&Event| graphs[side.other()].event(event.key).is_none();
            graphs[side].all_events().filter(can_move).filter(is_free).filter(is_own).collect()
        });
        let outcomes = graphs.map(|graph| {
            let mut outcomes = FxHashMap::<_, FxHashSet<_>>::default();
            graph
                .all_events()
                .for_each(|event| outcomes.entry(event.widget).or_default().extend(&event.history.outcomes));
            outcomes
        });
        Self { graphs, unpaired, outcomes }
    }

    fn did_the_same(&self, events: Pair<&Event>) -> bool {
        !self.outcomes.before[&events.before.widget].is_disjoint(&self.outcomes.after[&events.after.widget])
    }

    fn pinned(&self, names: &Pair<String>) -> Vec<Pair<&'a Event>> {
        let named = Pair::from_fn(|side| {
            self.graphs[side].all_events().filter(|event| is_named(event, &names[side])).collect()
        });
        let mut pairs = sole_pairs(&named, |_| true);
        pairs.retain(|pair| pair.before.partner_in_place() != Some(pair.after.key));
        pairs
    }

    /// A command must also have done the same. What only holds a value seldom shows an effect, so its name has to do.
    fn by_name(&self) -> Vec<Pair<&'a Event>> {
        let mut namesakes: BTreeMap<_, Candidates<'a>> = BTreeMap::new();
        for side in Side::BOTH {
            for event in self.unpaired[side].iter().filter(|event| !event.wording.caption.is_empty()) {
                let collection = if event.role.is_member() { plain(&event.wording.container) } else { String::new() };
                namesakes.entry((plain(&event.wording.caption), collection)).or_default()[side].push(event);
            }
        }
        let fits = |pair: Pair<&Event>| {
            let is_of_a_rival = pair.before.is_repeated() && pair.after.is_repeated();
            let is_same_value = holds_a_value(pair.before) && holds_a_value(pair.after) && !is_of_a_rival;
            (is_same_value && (pair.after.reach.is_feasible || !pair.before.reach.is_feasible))
                || self.did_the_same(pair)
        };
        let pairs = namesakes.values().flat_map(|namesakes| {
            let in_like_container = |pair: Pair<&Event>| {
                fits(pair) && plain(&pair.before.wording.container) == plain(&pair.after.wording.container)
            };
            let with_same_effect = |pair: Pair<&Event>| self.did_the_same(pair);
            [
                sole_pairs(namesakes, fits),
                sole_pairs(namesakes, in_like_container),
                sole_pairs(namesakes, with_same_effect),
            ]
        });
        pairs.flatten().collect()
    }

    /// A command that was renamed as well, or that has come to need a second one, is known by what nothing else does.
    fn by_outcome(&self) -> Vec<Pair<&'a Event>> {
        let mut doers: FxHashMap<Outcome, Pair<BTreeSet<String>>> = FxHashMap::default();
        for side in Side::BOTH {
            for event in
                self.graphs[side].all_events().filter(|event| is_command(event) || event.action == Action::Submit)
            {
                for outcome in &event.history.outcomes {
                    doers.entry(*outcome).or_default()[side].insert(plain(&event.wording.caption));
                }
            }
        }
        let is_distinctive = |outcome: &Outcome| {
            doers.get(outcome).is_some_and(|doers| doers.before.len() == 1 && doers.after.len() == 1)
        };
        let unpaired: FxHashSet<_> = self.unpaired.before.iter().map(|event| event.key).collect();
        let has_done_something = |side: Side, event: &&Event| {
            is_command(event) && self.outcomes[side][&event.widget].iter().any(is_distinctive)
        };
        let commands = Pair::new(
            self.graphs
                .before
                .all_events()
                .filter(can_move)
                .filter(|event| has_done_something(Side::Before, event))
                .collect(),
            self.unpaired.after.iter().copied().filter(|event| has_done_something(Side::After, event)).collect(),
        );
        sole_pairs(&commands, |Pair { before, after }| {
            let mut shared = self.outcomes.before[&before.widget].intersection(&self.outcomes.after[&after.widget]);
            let is_second_step = is_second_step(Pair::new(before, after));
            shared.any(|outcome| {
                is_distinctive(outcome)
                    && (unpaired.contains(&before.key) || (is_second_step && matches!(outcome, Outcome::Sent(_))))
            })
        })
    }

    /// A second step that one of a row of panels needs, the others need too, though they were not seen to get through.
    fn by_example(&self, known: &[Pair<&'a Event>]) -> Vec<Pair<&'a Event>> {
        let captions = |pair: Pair<&'a Event>| (&pair.before.wording.caption, &pair.after.wording.caption);
        let examples: BTreeSet<_> = known.iter().copied().filter(|pair| is_second_step(*pair)).map(captions).collect();
        let is_like_one = |event: &&Event| {
            event.is_repeated() && is_command(event) && examples.iter().any(|(old, _)| **old == event.wording.caption)
        };
        let commands =
            Pair::new(self.graphs.before.all_events().filter(is_like_one).collect(), self.unpaired.after.clone());
        sole_pairs(&commands, |pair| {
            is_second_step(pair) && examples.contains(&(&pair.before.wording.caption, &pair.after.wording.caption))
        })
    }
}

/// Whether AFTER's event is brought up by the one that stands in the place of BEFORE's.
fn is_second_step(pair: Pair<&Event>) -> bool {
    pair.before.partner_in_place().is_some_and(|first| pair.after.reach.revealers.contains(&first))
}

fn is_named(event: &Event, name: &str) -> bool {
    ends_with_name(&format!("{} > {}", event.wording.window_title, event.wording.trail), name)
}

/// What belongs to its window or menu stays with it.
fn can_move(event: &&Event) -> bool {
    !event.is_menu()
        && !event.role.is_window()
        && !event.role.is_layout()
        && !sounds_like_closing(&event.wording.caption)
}

fn is_command(event: &Event) -> bool {
    event.action == Action::Click && !holds_a_value(event)
}

fn holds_a_value(event: &Event) -> bool {
    !matches!(event.role, Role::Button | Role::MenuItem | Role::Link | Role::Label | Role::Image | Role::Canvas)
}

/// The pairs of like actions that fit, and of which neither event fits any other.
fn sole_pairs<'a>(candidates: &Candidates<'a>, fits: impl Fn(Pair<&Event>) -> bool) -> Vec<Pair<&'a Event>> {
    let pairs =
        candidates.before.iter().flat_map(|before| candidates.after.iter().map(|after| Pair::new(*before, *after)));
    let is_alike =
        |pair: &Pair<&Event>| [pair.before.action, pair.before.action.equivalent()].contains(&pair.after.action);
    let pairs: Vec<_> = pairs.filter(is_alike).filter(|pair| fits(*pair)).collect();
    let mut uses = FxHashMap::<_, usize>::default();
    for (side, pair) in pairs.iter().flat_map(|pair| Side::BOTH.map(|side| (side, pair))) {
        *uses.entry((side, pair[side].key)).or_default() += 1;
    }
    pairs.into_iter().filter(|pair| Side::BOTH.iter().all(|side| uses[&(*side, pair[*side].key)] == 1)).collect()
}
