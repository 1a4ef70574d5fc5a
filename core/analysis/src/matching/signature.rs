//! How alike two widgets are in themselves, wherever they stand.

use super::Weights;
use crate::state::words::plain;
use crate::state::{Key, Node, Prop, Role, Window};

const LETTERS_COMPARED: usize = 200;
const WORDS_COMPARED: usize = 400;
const CLUES_OF_A_KIND: usize = 8;
const FOLDED_LIKENESS: f64 = 0.8;

/// A sorted bag of tokens: the letter pairs of a text, or the captions inside a container.
pub struct Bag(Vec<u64>);

impl Bag {
    fn new(mut tokens: Vec<u64>) -> Self {
        tokens.sort_unstable();
        Self(tokens)
    }

    pub fn of_text(text: &str) -> Self {
        let letters: Vec<_> = format!(" {} ", plain(text)).chars().take(LETTERS_COMPARED).map(u64::from).collect();
        Self::new(if text.is_empty() {
            Vec::new()
        } else {
            letters.windows(2).map(|two| two[0] << 32 | two[1]).collect()
        })
    }

    pub fn of_contents(window: &Window, container: usize) -> Self {
        let inside = &window.widgets[container + 1..window.widgets[container].end];
        let captions = inside.iter().map(|widget| widget.node.caption()).filter(|caption| !caption.is_empty());
        Self::new(captions.map(|caption| Key::of(caption).0).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Dice's coefficient, from 0 to 1.
    pub fn overlap(&self, other: &Self) -> f64 {
        let mut theirs = other.0.iter().peekable();
        let shared = self.0.iter().filter(|token| {
            while theirs.next_if(|their| their < token).is_some() {}
            theirs.next_if_eq(token).is_some()
        });
        2.0 * shared.count() as f64 / (self.0.len() + other.0.len()).max(1) as f64
    }
}

/// What a panel says, however that is shared out among its widgets.
struct Wording {
    in_order: Vec<u64>,
    distinct: Bag,
}

impl Wording {
    fn of(window: &Window, panel: usize) -> Self {
        let has_heading = !window.widgets[panel].node.get(Prop::Heading).is_empty();
        let inside = window.widgets[panel + 1..window.widgets[panel].end].iter().filter(|_| has_heading);
        let words = inside.flat_map(|widget| {
            let shown = plain(widget.node.first_of(&[Prop::Text, Prop::Name]));
            shown.split_whitespace().map(|word| Key::of(word).0).collect::<Vec<_>>()
        });
        let in_order: Vec<_> = words.take(WORDS_COMPARED).collect();
        let mut distinct = Bag::new(in_order.clone());
        distinct.0.dedup();
        Self { in_order, distinct }
    }

    /// Panels of one kind have most of their words in common, so half of this is for how alike they begin.
    fn likeness(&self, other: &Self) -> f64 {
        let opening = self.in_order.iter().zip(&other.in_order).take_while(|(own, their)| own == their).count();
        let likeness = (opening as f64 / (opening + 1) as f64 + self.distinct.overlap(&other.distinct)) / 2.0;
        // A folded panel says only what it begins with when it is unfolded.
        let is_folded = opening > 2 && opening == self.in_order.len().min(other.in_order.len());
        if is_folded { likeness.max(FOLDED_LIKENESS) } else { likeness }
    }
}

pub struct Signature<'a> {
    pub node: &'a Node,
    pub caption: Bag,
    pub contents: Bag,
    wording: Wording,
    /// For each weighted property: its value, and its letter pairs if it is prose.
    values: Vec<(&'a str, Option<Bag>)>,
}

impl<'a> Signature<'a> {
    pub fn new(window: &'a Window, index: usize, weights: &Weights) -> Self {
        let node = window.widgets[index].node.as_ref();
        let value = |prop: Prop| {
            let is_prose = matches!(prop, Prop::Name | Prop::Label | Prop::Text | Prop::Tooltip);
            (node.get(prop), is_prose.then(|| Bag::of_text(node.get(prop))))
        };
        let values = weights.0.iter().map(|(prop, _)| value(*prop)).collect();
        let (contents, wording) = (Bag::of_contents(window, index), Wording::of(window, index));
        Self { node, caption: Bag::of_text(node.caption()), contents, wording, values }
    }

    /// What a widget that is like this one may have too: a property's value, a word, or something inside.
    pub fn clues(&self) -> impl Iterator<Item = Key> {
        let values = self.values.iter().map(|(value, _)| *value).filter(|value| !value.is_empty()).map(Key::of);
        let words = Vec::from_iter(plain(self.node.caption()).split_whitespace().take(CLUES_OF_A_KIND).map(Key::of));
        let inside = [&self.contents.0, &self.wording.in_order].map(|tokens| tokens.iter().take(CLUES_OF_A_KIND));
        values.chain(words).chain(inside.into_iter().flatten().map(|token| Key(*token)))
    }

    /// The weighted share of properties that agree, among those that either widget has.
    pub fn similarity(&self, other: &Self, weights: &Weights) -> f64 {
        let (mut agreed, mut total) = (0.0, f64::MIN_POSITIVE);
        for (((own, own_bag), (their, their_bag)), (_, weight)) in self.values.iter().zip(&other.values).zip(&weights.0)
        {
            if own.is_empty() && their.is_empty() {
                continue;
            }
            total += weight;
            agreed += weight
                * match (own_bag, their_bag) {
                    (Some(own_bag), Some(their_bag)) => own_bag.overlap(their_bag),
                    _ => f64::from(own == their),
                };
        }
        let likeness = (agreed / total).max(self.contents.overlap(&other.contents));
        match self.wording.likeness(&other.wording) {
            0.0 => likeness,
            // Of two candidates that hold the same controls, the one that says the same wins.
            wording => wording.max(0.9 * likeness + 0.1 * wording),
        }
    }

    /// Whether anything but their position says that these are the same control.
    pub fn shares_a_mark_with(&self, other: &Self) -> bool {
        let same = |prop: &Prop| !self.node.get(*prop).is_empty() && self.node.get(*prop) == other.node.get(*prop);
        // Trying a switch seldom shows an effect to judge by, so its caption has to do.
        let is_switch =
            self.node.role == other.node.role && matches!(self.node.role, Role::CheckBox | Role::CheckMenuItem);
        [Prop::Id, Prop::Icon, Prop::Shortcut, Prop::Tooltip].iter().any(same)
            || self.node.first_caption() == other.node.first_caption()
            || self.caption.overlap(&other.caption) >= if is_switch { 0.5 } else { 0.75 }
            || self.contents.overlap(&other.contents) >= 0.4
            || is_extension(self.node.caption(), other.node.caption())
    }
}

/// Whether one caption is the other with more words, like "About" and "About Notes".
fn is_extension(one: &str, other: &str) -> bool {
    let (one, other) = (format!(" {} ", plain(one)), format!(" {} ", plain(other)));
    one.contains(&other) || other.contains(&one)
}
