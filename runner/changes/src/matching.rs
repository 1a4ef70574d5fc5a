//! Which of AFTER's functions BEFORE had too.
//!
//! Functions are paired by their lasting names, then by their shapes, then by their neighbours. The sure pairs vote on
//! which of BEFORE's symbols has become which of AFTER's. A function that disagrees with that vote calls or reads
//! something else than it did, though its shape is the same.

use patchwalk_model::state::{Pair, Side};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{Code, Function, Symbol, hash};

const SIDES: [Side; 2] = [Side::Before, Side::After];
/// One use of a symbol has one vote.
const VOTES_OF_A_DECLARATION: u32 = 2;
const VOTES_OF_A_DEFINITION: u32 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Same,
    Changed,
    New,
}

/// Each file's functions in AFTER, judged. The files are matched together, as bundlers move code between them.
pub(crate) fn statuses(files: &[Pair<&Code>]) -> Vec<Vec<Status>> {
    let mut matcher = Matcher::new(files);
    matcher.pair(Pairs::Sure, |_, own| Some(hash((own.file, own.function.key?))));
    matcher.pair(Pairs::Sure, |_, own| Some(hash((own.function.key?, own.function.shape))));
    matcher.pair(Pairs::Sure, |_, own| Some(hash((own.file, own.function.shape))));
    matcher.pair(Pairs::Sure, |_, own| Some(own.function.shape));
    let votes = matcher.votes(files);
    let with_uses = |side, own: &Slot<'_>| {
        let uses = own.function.uses.iter().map(|symbol| votes.in_after(side, *symbol));
        Some(hash((own.function.shape, Vec::from_iter(uses))))
    };
    matcher.pair(Pairs::Sure, |side, own| Some(hash((own.file, with_uses(side, own)))));
    matcher.pair(Pairs::InOrder, |side, own| {
        Some(hash((votes.in_after(side, own.function.symbol?)?, with_uses(side, own))))
    });
    matcher.pair_by_place(Pairs::InOrder, with_uses);
    matcher.pair(Pairs::InOrder, |side, own| Some(hash((own.file, with_uses(side, own)))));
    matcher.pair(Pairs::InOrder, with_uses);
    matcher.pair_by_place(Pairs::Sure, |_, own| Some(own.function.shape));
    matcher.pair_by_place(Pairs::InOrder, |_, own| Some(own.function.shape));
    matcher.pair(Pairs::InOrder, |_, own| Some(hash((own.file, own.function.shape))));
    // What is left with the same callers, or at the same place, was rewritten.
    matcher.pair(Pairs::InOrder, |side, own| votes.in_after(side, own.function.symbol.filter(|_| own.has_no_name())?));
    matcher.pair_by_place(Pairs::InOrder, |_, own| own.has_no_name().then_some(0));
    let mut statuses = matcher.judge(&votes).into_iter();
    files.iter().map(|file| statuses.by_ref().take(file.after.functions.len()).collect()).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Pairs {
    /// Only where each side has one function with the key.
    Sure,
    InOrder,
}

struct Slot<'a> {
    file: u64,
    function: &'a Function,
    partner: Option<usize>,
    is_sure: bool,
    /// Stands for the nearest pair on one side of it.
    neighbour: u64,
}

impl Slot<'_> {
    fn has_no_name(&self) -> bool {
        self.function.key.is_none()
    }
}

struct Matcher<'a> {
    slots: Pair<Vec<Slot<'a>>>,
}

impl<'a> Matcher<'a> {
    fn new(files: &[Pair<&'a Code>]) -> Self {
        let slots = |side: Side| {
            let functions = files.iter().enumerate().flat_map(|(file, code)| {
                let file = code[side].family.unwrap_or(file as u64);
                code[side].functions.iter().map(move |function| (file, function))
            });
            functions
                .map(|(file, function)| Slot { file, function, partner: None, is_sure: false, neighbour: 0 })
                .collect()
        };
        Self { slots: Pair::from_fn(slots) }
    }

    fn pair(&mut self, pairs: Pairs, key: impl Fn(Side, &Slot<'a>) -> Option<u64>) {
        let mut groups = FxHashMap::<u64, Pair<Vec<usize>>>::default();
        for side in SIDES {
            for (index, slot) in self.slots[side].iter().enumerate().filter(|(_, slot)| slot.partner.is_none()) {
                if let Some(key) = key(side, slot) {
                    groups.entry(key).or_default()[side].push(index);
                }
            }
        }
        let is_sure = pairs == Pairs::Sure;
        for group in groups.values().filter(|group| !is_sure || group.before.len() == 1 && group.after.len() == 1) {
            for (&old, &new) in group.before.iter().zip(&group.after) {
                (self.slots.before[old].partner, self.slots.after[new].partner) = (Some(new), Some(old));
                self.slots.after[new].is_sure = is_sure;
            }
        }
    }

    /// Pairs those with the same key that follow the same pair, and then those that come before the same.
    fn pair_by_place(&mut self, pairs: Pairs, key: impl Fn(Side, &Slot<'a>) -> Option<u64>) {
        for is_forward in [true, false] {
            self.find_neighbours(is_forward);
            self.pair(pairs, |side, own| Some(hash((own.neighbour, key(side, own)?))));
        }
    }

    fn find_neighbours(&mut self, is_forward: bool) {
        for side in SIDES {
            let (slots, mut nearest) = (&mut self.slots[side], None);
            for step in 0..slots.len() {
                let index = if is_forward { step } else { slots.len() - 1 - step };
                let slot = &mut slots[index];
                if let Some(partner) = slot.partner {
                    nearest = Some((slot.file, if side == Side::After { index } else { partner }));
                }
                slot.neighbour = match nearest {
                    Some((file, pair)) if file == slot.file => hash(("pair", pair)),
                    _ => hash(("file", slot.file)),
                };
            }
        }
    }

    fn votes(&self, files: &[Pair<&Code>]) -> Votes {
        let mut counts = FxHashMap::<(Symbol, Symbol), u32>::default();
        let mut vote = |old: &[Symbol], new: &[Symbol], votes: u32| {
            for (old, new) in old.iter().zip(new) {
                let count = counts.entry((*old, *new)).or_default();
                *count = count.saturating_add(votes);
            }
        };
        for slot in self.slots.after.iter().filter(|slot| slot.is_sure) {
            let Some(old) = self.partner_of(slot) else { continue };
            vote(old.symbol.as_slice(), slot.function.symbol.as_slice(), VOTES_OF_A_DEFINITION);
            if old.shape == slot.function.shape {
                vote(&old.uses, &slot.function.uses, 1);
                vote(&old.declares, &slot.function.declares, VOTES_OF_A_DECLARATION);
            }
        }
        for file in files {
            let names = file.as_ref().map(|code| unique(&code.names));
            for (name, old) in &names.before {
                vote(old.as_slice(), names.after.get(name).unwrap_or(&None).as_slice(), VOTES_OF_A_DEFINITION);
            }
        }
        Votes::new(counts)
    }

    fn partner_of(&self, slot: &Slot<'a>) -> Option<&'a Function> {
        Some(self.slots.before[slot.partner?].function)
    }

    fn judge(&self, votes: &Votes) -> Vec<Status> {
        let known = FxHashSet::from_iter(self.slots.before.iter().map(|slot| (slot.function.key, slot.function.shape)));
        let shapes = self.slots.as_ref().map(|slots| {
            FxHashMap::from_iter(slots.iter().filter_map(|slot| Some((slot.function.symbol?, slot.function.shape))))
        });
        let is_new =
            |slot: &Slot<'_>| slot.partner.is_none() && !known.contains(&(slot.function.key, slot.function.shape));
        let new =
            FxHashSet::from_iter(self.slots.after.iter().filter(|it| is_new(it)).filter_map(|it| it.function.symbol));
        let is_another = |(old, now): (&Symbol, &Symbol)| {
            // Functions that look alike are easily paired crosswise.
            let is_a_twin = || shapes.before.get(old).is_some_and(|shape| shapes.after.get(now) == Some(shape));
            let is_outvoted = votes.outvote(*old, *now);
            is_outvoted.before
                && (is_outvoted.after || new.contains(now))
                && (votes.are_defined(*old, *now) || !is_a_twin())
        };
        let status = |slot: &Slot<'a>| match self.partner_of(slot) {
            Some(old) if old.shape != slot.function.shape => Status::Changed,
            Some(old) if slot.is_sure && old.uses.iter().zip(&slot.function.uses).any(is_another) => Status::Changed,
            None if is_new(slot) => Status::New,
            _ => Status::Same,
        };
        self.slots.after.iter().map(status).collect()
    }
}

/// A name that two symbols have stands for neither.
fn unique(names: &[(u64, Symbol)]) -> FxHashMap<u64, Option<Symbol>> {
    let mut symbols = FxHashMap::default();
    for (name, symbol) in names {
        symbols.entry(*name).and_modify(|known| *known = None).or_insert(Some(*symbol));
    }
    symbols
}

struct Votes {
    counts: FxHashMap<(Symbol, Symbol), u32>,
    /// For each of a side's symbols, the most votes that one of the other side's has, and which that is.
    winners: Pair<FxHashMap<Symbol, (u32, Symbol)>>,
}

impl Votes {
    fn new(counts: FxHashMap<(Symbol, Symbol), u32>) -> Self {
        let mut winners = Pair::<FxHashMap<_, (u32, Symbol)>>::default();
        for (&(old, new), &votes) in &counts {
            for (side, own, other) in [(Side::Before, old, new), (Side::After, new, old)] {
                let winner = winners[side].entry(own).or_default();
                *winner = (votes, other).max(*winner);
            }
        }
        Self { counts, winners }
    }

    /// What AFTER calls a symbol, if the vote tells.
    fn in_after(&self, side: Side, symbol: Symbol) -> Option<Symbol> {
        let (_, other) = self.winners[side].get(&symbol)?;
        Some(if side == Side::Before { *other } else { symbol })
    }

    /// For each of two symbols, whether it has more votes with a third.
    fn outvote(&self, old: Symbol, new: Symbol) -> Pair<bool> {
        let votes = self.counts.get(&(old, new)).copied().unwrap_or(0);
        Pair::new(self.most(Side::Before, old) > votes, self.most(Side::After, new) > votes)
    }

    fn are_defined(&self, old: Symbol, new: Symbol) -> bool {
        self.most(Side::Before, old).min(self.most(Side::After, new)) >= VOTES_OF_A_DEFINITION
    }

    fn most(&self, side: Side, symbol: Symbol) -> u32 {
        self.winners[side].get(&symbol).map_or(0, |(votes, _)| *votes)
    }
}
