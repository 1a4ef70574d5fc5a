//! Noise is what varies in BEFORE when nothing else does. It is masked as narrowly as the evidence allows.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{Comparison, Kind, Mismatch};
use crate::state::words::has_digit;
use crate::state::{Key, Prop};

/// Two values of a word may be the two outcomes of a race; this many make it arbitrary.
const ARBITRARY: usize = 3;
const VALUES_KEPT: usize = 8;

/// A word's place in a text, counted from either end so that it survives growth at the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    from_start: usize,
    from_end: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// For the report: where it is, and values that it took after the same steps.
    pub window: String,
    pub widget: String,
    pub property: String,
    pub examples: Vec<String>,
    /// The values that BEFORE showed after each event at which it began to vary.
    outcomes: BTreeMap<Option<Key>, BTreeSet<String>>,
    numbers: BTreeSet<Slot>,
    /// The forms of varying numbers that are telling by themselves, such as `#:#:#`.
    number_forms: BTreeSet<String>,
    arbitrary_words: BTreeSet<Slot>,
    /// How many words stay put at the start and at the end of a text whose middle is arbitrary.
    frame: Option<Slot>,
}

#[derive(Clone, Default)]
pub struct Noise {
    masks: BTreeMap<Key, Mask>,
    /// The values of each spot after each sequence of steps.
    values: FxHashMap<(Key, Key), BTreeSet<String>>,
}

impl Noise {
    /// Learns from a mismatch between two launches of BEFORE that took the same `steps`. `trigger` is the event
    /// after which it began.
    pub fn learn(&mut self, variation: &Mismatch, steps: Key, trigger: Option<Key>) -> &mut Mask {
        let seen = [variation.values.before.clone(), variation.values.after.clone()];
        // The members of a collection share a spot, but each has values of its own.
        let values = self.values.entry((variation.spot.and(variation.widget), steps)).or_default();
        if values.len() < VALUES_KEPT {
            values.extend(seen.clone());
        }
        let mask = self.masks.entry(variation.spot).or_default();
        mask.outcomes.entry(trigger).or_default().extend(seen);
        if values.len() > mask.examples.len() {
            mask.examples = values.iter().cloned().collect();
        }
        if is_prose(variation.kind) {
            mask.learn_words(&values.iter().map(|value| value.split_whitespace().collect()).collect::<Vec<_>>());
        }
        mask
    }

    /// Whether BEFORE's own variation explains a mismatch that began after `trigger`.
    pub fn explains(&self, mismatch: &Mismatch, trigger: Option<Key>) -> bool {
        let Some(mask) = self.masks.get(&mismatch.spot) else { return false };
        let outcomes = mask.outcomes.get(&trigger);
        match mismatch.kind {
            // A thread's exception may land after any event.
            Kind::Exception | Kind::Fixed => true,
            Kind::Missing | Kind::Added => outcomes.is_some(),
            _ if outcomes.is_some_and(|outcomes| outcomes.contains(&mismatch.values.after)) => true,
            kind if is_prose(kind) => mask.covers(&mismatch.values.before, &mismatch.values.after),
            // A size or a colour that has varied here has no telling words to keep.
            _ => outcomes.is_some_and(|outcomes| outcomes.len() >= ARBITRARY),
        }
    }

    pub fn varies(&self, spot: Key) -> bool {
        self.masks.contains_key(&spot)
    }

    pub fn masks(&self) -> impl Iterator<Item = &Mask> {
        self.masks.values()
    }
}

fn is_prose(kind: Kind) -> bool {
    matches!(
        kind,
        Kind::Differs(Prop::Text | Prop::Name | Prop::Tooltip | Prop::Count | Prop::Range) | Kind::Launch | Kind::Moved
    )
}

impl Mask {
    /// Names the mask after the first variation that it came from.
    pub fn locate(&mut self, variation: &Mismatch, comparison: &Comparison) {
        if !self.property.is_empty() {
            return;
        }
        self.property = match variation.kind {
            Kind::Differs(prop) => prop.code(),
            Kind::Missing | Kind::Added => "presence",
            Kind::Exception | Kind::Fixed => "exception",
            kind => kind.code(),
        }
        .to_owned();
        if let Some((side, place)) = variation.places.first() {
            let window = &comparison.views[side].windows[place.window];
            (self.window, self.widget) = (window.root().node.get(Prop::Name).to_owned(), window.trail(place.widget));
        }
    }

    fn learn_words(&mut self, texts: &[Vec<&str>]) {
        for length in texts.iter().map(Vec::len).collect::<BTreeSet<_>>() {
            for from_start in 0..length {
                let words: BTreeSet<_> =
                    texts.iter().filter(|text| text.len() == length).map(|text| text[from_start]).collect();
                let slot = Slot { from_start, from_end: length - 1 - from_start };
                if words.len() > 1 && words.iter().all(|word| has_digit(word)) {
                    self.numbers.insert(slot);
                    self.number_forms
                        .extend(words.iter().map(|word| form(word)).filter(|form| form.matches('#').count() > 1));
                }
                if words.iter().map(|word| form(word)).collect::<BTreeSet<_>>().len() >= ARBITRARY {
                    self.arbitrary_words.insert(slot);
                }
            }
        }
        let forms: BTreeSet<Vec<_>> = texts.iter().map(|text| text.iter().map(|word| form(word)).collect()).collect();
        if forms.len() >= ARBITRARY && texts.iter().any(|text| text.len() != texts[0].len()) {
            let frames = texts.iter().map(|text| common_frame(&texts[0], text)).chain(self.frame);
            self.frame = frames.reduce(|a, b| Slot {
                from_start: a.from_start.min(b.from_start),
                from_end: a.from_end.min(b.from_end),
            });
        }
    }

    fn covers(&self, before: &str, after: &str) -> bool {
        let (before, after): (Vec<_>, Vec<_>) =
            (before.split_whitespace().collect(), after.split_whitespace().collect());
        if let Some(frame) = self.frame {
            let common = common_frame(&before, &after);
            // Arbitrary text explains other text, but not its absence.
            if common.from_start >= frame.from_start && common.from_end >= frame.from_end && !after.is_empty() {
                return true;
            }
        }
        let explained = |(from_start, (old, new)): (usize, (&&str, &&str))| {
            let here = |slot: &Slot| slot.from_start == from_start || slot.from_end == before.len() - 1 - from_start;
            let is_number = has_digit(old) && has_digit(new);
            old == new
                || self.arbitrary_words.iter().any(here)
                || (is_number
                    && (self.numbers.iter().any(here)
                        || (form(old) == form(new) && self.number_forms.contains(&form(old)))))
        };
        before.len() == after.len() && before.iter().zip(&after).enumerate().all(explained)
    }
}

/// A word with each run of digits replaced by `#`.
fn form(word: &str) -> String {
    let mut letters: Vec<_> = word.chars().map(|letter| if letter.is_numeric() { '#' } else { letter }).collect();
    letters.dedup_by(|a, b| *a == '#' && *b == '#');
    letters.into_iter().collect()
}

fn common_frame(a: &[&str], b: &[&str]) -> Slot {
    Slot {
        from_start: a.iter().zip(b).take_while(|(a, b)| a == b).count(),
        from_end: a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(seen: &[&str]) -> Mask {
        let mut mask = Mask::default();
        mask.learn_words(&seen.iter().map(|text| text.split_whitespace().collect()).collect::<Vec<_>>());
        mask
    }

    #[test]
    fn a_clock_is_masked_but_not_the_count_beside_it() {
        let mask = mask(&["3 notes at 12:00:01", "3 notes at 12:00:04"]);
        assert!(mask.covers("5 notes at 12:59:59", "5 notes at 13:00:00"));
        assert!(!mask.covers("5 notes at 12:00:07", "6 notes at 12:00:08"));
        assert!(!mask.covers("5 notes at 12:00:07", "5 items at 12:00:08"));
        assert!(!mask.covers("5 notes at 12:00:07", "5 notes at null"));
    }

    #[test]
    fn time_stamps_are_masked_anywhere_in_a_growing_log() {
        let mask = mask(&["12:00:01 started", "12:00:04 started"]);
        assert!(mask.covers("12:00:01 started 12:00:05 saved 3 of them", "12:00:02 started 12:00:06 saved 3 of them"));
    }

    #[test]
    fn a_token_is_arbitrary_only_after_three_values() {
        assert!(!mask(&["Session abc ready", "Session xyz ready"]).covers("Session foo ready", "Session bar ready"));
        let mask = mask(&["Session abc ready", "Session xyz ready", "Session qrs ready"]);
        assert!(mask.covers("Session foo ready", "Session bar ready"));
        assert!(!mask.covers("Session foo ready", "Session bar failed"));
    }

    #[test]
    fn a_random_tip_keeps_its_heading() {
        let mask = mask(&["Tip: save often", "Tip: use the keyboard more", "Tip: rest"]);
        assert!(mask.covers("Tip: drink water", "Tip: stand up now"));
        assert!(!mask.covers("Tip: drink water", "Error: no tips"));
    }
}
