//! Noise is what varies in BEFORE when nothing else does. It is masked as narrowly as the evidence allows.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::picture::GRID;
use super::{Change, Comparison, Facts, Kind, Mismatch, Output, measures};
use crate::rules::thresholds::noise::{ARBITRARY, SAMPLES_OF_A_MEASURE, SPREADS_OF_MOTION, VALUES_KEPT};
use crate::state::words::{form, has_digit, skeleton};
use crate::state::{EventKey, Key, Pair, Prop, digest};

/// Thai, and the scripts of East Asia, come after it.
const FIRST_SPACELESS_LETTER: char = '\u{e00}';

/// The forms of the words on either side of a varying one: empty at the text's ends, and none if they vary too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Slot(Option<String>, Option<String>);

impl Slot {
    fn fits(&self, text: &[&str], index: usize) -> bool {
        let [left, right] = neighbours(text, index);
        self.0.as_ref().is_none_or(|own| *own == left) && self.1.as_ref().is_none_or(|own| *own == right)
    }

    fn has_landmark(&self) -> bool {
        [&self.0, &self.1].into_iter().flatten().any(|word| !word.is_empty())
    }
}

/// The words that stay put at the start and at the end of a text whose middle is arbitrary.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Frame(Vec<String>, Vec<String>);

impl Frame {
    fn fits(&self, text: &[&str]) -> bool {
        // Arbitrary text explains other text, but not its absence.
        text.len() > self.0.len() + self.1.len()
            && text[..self.0.len()] == self.0
            && text[text.len() - self.1.len()..] == self.1
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mask {
    /// For the report: where it is, and values that it took after the same steps.
    pub window: String,
    pub widget: String,
    pub property: String,
    pub examples: Vec<String>,
    /// The values that BEFORE showed after each event at which it began to vary.
    outcomes: BTreeMap<Option<EventKey>, BTreeSet<String>>,
    numbers: BTreeSet<Slot>,
    /// The forms of varying numbers that are telling by themselves, such as `0:0:0`.
    number_forms: BTreeSet<String>,
    arbitrary_words: BTreeSet<Slot>,
    frames: BTreeSet<Frame>,
    /// Which words of a request have been generated ids.
    ids: BTreeSet<usize>,
    /// The cells of a picture that have varied, with their neighbours, and how often they have become more.
    cells: u64,
    spreads: usize,
}

#[derive(Clone, Default)]
pub struct Noise {
    masks: BTreeMap<Key, Mask>,
    /// The values of each spot after each sequence of steps.
    values: FxHashMap<(Key, Key), BTreeSet<String>>,
    /// The outputs among which BEFORE has varied at a spot after an event, of which some are known only by their hashes.
    outputs: FxHashSet<(Key, Option<EventKey>, Key)>,
    /// How often each kind of duration, size or stamp has varied.
    measures: FxHashMap<Key, usize>,
}

impl Noise {
    /// Learns what can be learned from hashes: that BEFORE puts out either.
    pub fn learn_outputs(&mut self, variation: &Mismatch, trigger: Option<EventKey>) {
        if let Some(Pair { before, after }) = hashes_of_outputs(variation).filter(|it| it.before != it.after) {
            self.outputs.extend([before, after].map(|output| (variation.spot, trigger, output)));
        }
    }

    /// Learns from a mismatch between two launches of BEFORE that took the same `steps`. `trigger` is the event
    /// after which it began.
    pub fn learn(&mut self, variation: &Mismatch, steps: Key, trigger: Option<EventKey>) -> &mut Mask {
        let seen = [variation.values.before.clone(), variation.values.after.clone()];
        // The members of a collection share a spot, but each has values of its own.
        let values = self.values.entry((variation.spot.and(variation.widget), steps)).or_default();
        let known = values.len();
        if known < VALUES_KEPT {
            values.extend(seen.clone());
        }
        if values.len() > known {
            let kinds = measures::differing(variation).into_iter().flatten();
            kinds.for_each(|kinds| *self.measures.entry(kinds.before).or_default() += 1);
        }
        let mask = self.masks.entry(variation.spot).or_default();
        mask.outcomes.entry(trigger).or_default().extend(seen);
        if values.len() > mask.examples.len() {
            mask.examples = values.iter().cloned().collect();
        }
        if let Some(change) = variation.change {
            let cells = if let Change::Redrawn(cells) = change { cells } else { u64::MAX };
            mask.spreads += usize::from(cells & !mask.cells != 0);
            mask.cells |= with_neighbours(cells);
        }
        mask.ids.extend(variation.differing_ids().into_iter().flatten().filter(|_| variation.kind == Kind::Sent));
        if is_prose(variation.kind) {
            mask.learn_words(&values.iter().map(|value| words(value, variation.kind)).collect::<Vec<_>>());
        }
        mask
    }

    /// Whether BEFORE's own variation explains a mismatch that began after `trigger`.
    pub fn explains(&self, mismatch: &Mismatch, trigger: Option<EventKey>) -> bool {
        if hashes_of_outputs(mismatch).is_some_and(|it| self.outputs.contains(&(mismatch.spot, trigger, it.after))) {
            return true;
        }
        let varies = |kind: &Key| self.measures.get(kind).is_some_and(|samples| *samples >= SAMPLES_OF_A_MEASURE);
        let kinds = (!self.measures.is_empty()).then(|| measures::differing(mismatch)).flatten();
        if kinds.is_some_and(|kinds| kinds.iter().all(|kinds| varies(&kinds.before) || varies(&kinds.after))) {
            return true;
        }
        let Some(mask) = self.masks.get(&mismatch.spot) else { return false };
        let outcomes = mask.outcomes.get(&trigger);
        match mismatch.kind {
            // A thread's exception, or a request's failure, may land after any event.
            Kind::Exception | Kind::Fixed | Kind::FailedRequest | Kind::Logged => true,
            // It is taken at no particular moment of whatever moves there.
            Kind::Differs(Prop::Screen) => true,
            Kind::Missing | Kind::Added => outcomes.is_some(),
            _ if outcomes.is_some_and(|outcomes| outcomes.contains(&mismatch.values.after)) => true,
            Kind::Sent if mismatch.differing_ids().is_some_and(|ids| ids.iter().all(|id| mask.ids.contains(id))) => {
                true
            }
            Kind::Differs(Prop::Pixels) => match mismatch.change {
                _ if mask.outcomes.values().any(|values| values.contains(&mismatch.values.after)) => true,
                Some(Change::Blank) => false,
                _ if mask.spreads >= SPREADS_OF_MOTION => true,
                // Two pictures may be the two outcomes of a race, which say nothing for a third.
                _ if mask.examples.len() < ARBITRARY => false,
                Some(Change::Redrawn(cells)) => cells & !mask.cells == 0,
                _ => mask.cells == u64::MAX,
            },
            kind if is_prose(kind) => {
                let varies_here = outcomes.is_some() || mask.outcomes.len() >= ARBITRARY;
                let Pair { before, after } = mismatch.values.as_ref().map(|text| words(text, kind));
                let kept = length_before_the_cut(&before, &after).filter(|_| !kind.is_of_output());
                mask.is_timed(&mismatch.values.before, &mismatch.values.after)
                    || mask.covers(&before, &after, varies_here)
                    || kept.is_some_and(|kept| mask.covers(&before[..kept], &after[..kept], varies_here))
            }
            // A size or a colour that has varied here has no telling words to keep.
            _ => outcomes.is_some_and(|outcomes| outcomes.len() >= ARBITRARY),
        }
    }

    pub fn has_mask(&self, mismatch: &Mismatch) -> bool {
        self.has_mask_at(mismatch.spot)
    }

    pub fn has_mask_at(&self, spot: Key) -> bool {
        self.masks.contains_key(&spot)
    }

    pub fn masks(&self) -> impl Iterator<Item = &Mask> {
        self.masks.values()
    }
}

fn hashes_of_outputs(mismatch: &Mismatch) -> Option<Pair<Key>> {
    let hash = |key: Key, output: &Output| key.with(&output.name).with(&digest(&output.content));
    match mismatch.facts.as_deref()? {
        Facts::Outputs(outputs) if mismatch.kind.is_of_output() => {
            Some(outputs.as_ref().map(|outputs| outputs.iter().fold(Key::default(), hash)))
        }
        _ => None,
    }
}

fn with_neighbours(cells: u64) -> u64 {
    let set = || (0..GRID * GRID).filter(|cell| cells >> cell & 1 == 1);
    let is_near =
        |one: usize, other: usize| (one % GRID).abs_diff(other % GRID) <= 1 && (one / GRID).abs_diff(other / GRID) <= 1;
    (0..GRID * GRID).filter(|cell| set().any(|other| is_near(*cell, other))).fold(0, |all, cell| all | 1 << cell)
}

pub(super) fn is_prose(kind: Kind) -> bool {
    kind.is_of_output()
        || matches!(
            kind,
            Kind::Differs(Prop::Text | Prop::Name | Prop::Tooltip | Prop::Count | Prop::Range | Prop::Address)
                | Kind::Differs(Prop::Rest | Prop::Generated | Prop::Format)
                | Kind::Sent
                | Kind::Moved
        )
}

impl Mask {
    /// Names the mask after the first variation that it came from.
    pub fn locate(&mut self, variation: &Mismatch, comparison: &Comparison) {
        if !self.property.is_empty() {
            return;
        }
        variation.kind.property().clone_into(&mut self.property);
        if let Some((side, place)) = variation.places.first() {
            let window = &comparison.views[side].windows[place.window];
            (self.window, self.widget) = (window.root().node.get(Prop::Name).to_owned(), window.trail(place.widget));
        }
    }

    fn learn_words(&mut self, texts: &[Vec<&str>]) {
        for length in texts.iter().map(Vec::len).collect::<BTreeSet<_>>() {
            let alike: Vec<_> = texts.iter().filter(|text| text.len() == length).collect();
            for index in 0..length {
                let words: BTreeSet<_> = alike.iter().map(|text| text[index]).collect();
                let [left, right] = [0, 1].map(|end| {
                    let forms: BTreeSet<_> = alike.iter().map(|text| neighbours(text, index)[end].clone()).collect();
                    forms.first().filter(|_| forms.len() == 1).cloned()
                });
                if words.len() > 1 && words.iter().all(|word| has_digit(word)) {
                    self.numbers.insert(Slot(left.clone(), right.clone()));
                    self.number_forms
                        .extend(words.iter().map(|word| form(word)).filter(|form| form.matches('0').count() > 1));
                }
                if words.iter().map(|word| form(word)).collect::<BTreeSet<_>>().len() >= ARBITRARY {
                    self.arbitrary_words.insert(Slot(left, right));
                }
            }
        }
        let forms: BTreeSet<Vec<_>> = texts.iter().map(|text| text.iter().map(|word| form(word)).collect()).collect();
        if forms.len() >= ARBITRARY {
            let model = &texts[0];
            let start = texts.iter().map(|text| model.iter().zip(text).take_while(|(a, b)| a == b).count()).min();
            let end = texts
                .iter()
                .map(|text| model.iter().rev().zip(text.iter().rev()).take_while(|(a, b)| a == b).count())
                .min();
            let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
            let frame = Frame(owned(&model[..start.unwrap_or(0)]), owned(&model[model.len() - end.unwrap_or(0)..]));
            self.frames.extend(texts.iter().any(|text| text.len() != model.len()).then_some(frame));
        }
    }

    /// Whether one text gives way to the other by the clock, as a message that fades does: BEFORE has varied between
    /// the two after different events. Their numbers may differ, since a message often names the version.
    fn is_timed(&self, before: &str, after: &str) -> bool {
        let texts = [before, after].map(skeleton);
        let has_both =
            |values: &&BTreeSet<String>| texts.iter().all(|text| values.iter().any(|own| skeleton(own) == *text));
        texts[0] != texts[1] && self.outcomes.values().filter(has_both).nth(1).is_some()
    }

    /// With no fixed word to know it by, arbitrary text is masked only where `varies_here`.
    fn covers(&self, before: &[&str], after: &[&str], varies_here: bool) -> bool {
        let mut frames = self.frames.iter().filter(|frame| varies_here || frame.0.len() + frame.1.len() > 0);
        let explained = |index: usize| {
            let (old, new) = (before[index], after[index]);
            let is_known_number = || self.numbers.iter().any(|slot| slot.fits(before, index));
            let has_known_form = || form(old) == form(new) && self.number_forms.contains(&form(old));
            old == new
                || self
                    .arbitrary_words
                    .iter()
                    .any(|slot| (varies_here || slot.has_landmark()) && slot.fits(before, index))
                || (has_digit(old) && has_digit(new) && (is_known_number() || has_known_form()))
        };
        frames.any(|frame| frame.fits(before) && frame.fits(after))
            || (before.len() == after.len() && (0..before.len()).all(explained))
    }
}

/// A row of CSV, or a whole JSON or XML file, may have no white space, and one varying value must not mask it all.
fn words(text: &str, kind: Kind) -> Vec<&str> {
    let ends: &[char] = if kind.is_of_output() { &[',', ';', '"', '<', '>', '|', '&'] } else { &[';', '|'] };
    text.split_whitespace().flat_map(|word| word.split_inclusive(ends)).flat_map(around_numbers).collect()
}

/// Parts a word where a script without spaces meets a number, and at a comma that is not within one.
fn around_numbers(word: &str) -> Vec<&str> {
    let is_spaceless = |letter: char| letter >= FIRST_SPACELESS_LETTER;
    let (mut parts, mut start) = (Vec::new(), 0);
    for ((_, previous), (at, letter)) in word.char_indices().zip(word.char_indices().skip(1)) {
        let is_number =
            || word[start..at].chars().rev().take_while(|own| !own.is_alphabetic()).all(|own| !":-/".contains(own));
        let ends_a_field =
            previous == ',' && !(letter.is_ascii_digit() && word[..at - 1].ends_with(char::is_numeric) && is_number());
        if is_spaceless(previous) != is_spaceless(letter) || ends_a_field {
            parts.push(&word[std::mem::replace(&mut start, at)..at]);
        }
    }
    parts.push(&word[start..]);
    parts
}

/// A long text is cut, and ends with a hash. If two differ before that, so may the cut and the hash, whatever follows.
fn length_before_the_cut(one: &[&str], other: &[&str]) -> Option<usize> {
    let whole_words = |text: &[&str]| match text {
        [start @ .., last, hash] if last.ends_with('…') && hash.starts_with('#') => Some(start.len()),
        _ => None,
    };
    Some(whole_words(one)?.min(whole_words(other)?)).filter(|kept| one[..*kept] != other[..*kept])
}

fn neighbours(text: &[&str], index: usize) -> [String; 2] {
    [index.checked_sub(1), Some(index + 1)]
        .map(|index| index.and_then(|index| text.get(index)).map_or_else(String::new, |word| form(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(seen: &[&str]) -> Mask {
        let mut mask = Mask::default();
        mask.learn_words(&seen.iter().map(|text| text.split_whitespace().collect()).collect::<Vec<_>>());
        mask
    }

    impl Mask {
        fn covers_texts(&self, before: &str, after: &str, varies_here: bool) -> bool {
            let kind = Kind::Differs(Prop::Text);
            self.covers(&words(before, kind), &words(after, kind), varies_here)
        }
    }

    #[test]
    fn a_time_stamp_does_not_mask_the_rest_of_an_export_without_spaces() {
        for form in [r#"{"saved":TIME,"total":SUM}"#, "TIME,Tea,SUM", "<at>TIME</at><sum>SUM</sum>"] {
            let files = [("1701", "12"), ("1702", "12"), ("1703", "12"), ("1704", "13")];
            let files = files.map(|(time, sum)| form.replace("TIME", time).replace("SUM", sum));
            let [first, second, same, wrong] = files.each_ref().map(|file| words(file, Kind::Written));
            let mut mask = Mask::default();
            mask.learn_words(&[first.clone(), second]);
            assert!(mask.covers(&first, &same, true) && !mask.covers(&first, &wrong, true), "{form}");
        }
    }

    #[test]
    fn a_clock_in_a_text_without_spaces_masks_nothing_beside_it() {
        for form in ["更新TIME合計SUM件", "TIME,SUM,EUR", "TIME|SUM"] {
            let texts = [("12:00:01", "450"), ("12:00:02", "450"), ("12:00:03", "450"), ("12:00:04", "999")];
            let [first, second, same, wrong] = texts.map(|(time, sum)| form.replace("TIME", time).replace("SUM", sum));
            let mut mask = Mask::default();
            mask.learn_words(&[&first, &second].map(|text| words(text, Kind::Differs(Prop::Text))));
            assert!(mask.covers_texts(&first, &same, true) && !mask.covers_texts(&first, &wrong, true), "{form}");
        }
    }

    #[test]
    fn a_duration_that_has_varied_twice_is_noise_in_any_widget() {
        let mismatch = |spot, before: &str, after: &str| {
            let values = Pair::new(before, after).map(str::to_owned);
            Mismatch::of_application(
                Kind::Differs(Prop::Text),
                Key(spot),
                crate::rules::Grade::OtherContent,
                values,
                "",
            )
        };
        let (mut noise, elsewhere) = (Noise::default(), mismatch(9, "Page: 980ms", "Page: 1.2s"));
        noise.learn(&mismatch(1, "Page: 9ms", "Page: 12ms"), Key(1), None);
        assert!(!noise.explains(&elsewhere, None));
        noise.learn(&mismatch(2, "Page: 31ms", "Page: 12ms"), Key(1), None);
        assert!(noise.explains(&elsewhere, None));
        assert!(!noise.explains(&mismatch(9, "Timeout: 30ms", "Timeout: 50ms"), None));
        assert!(!noise.explains(&mismatch(9, "3 rows. Page: 9ms", "4 rows. Page: 8ms"), None));
    }

    #[test]
    fn a_clock_is_masked_but_not_the_count_beside_it() {
        let mask = mask(&["3 notes at 12:00:01", "3 notes at 12:00:04"]);
        assert!(mask.covers_texts("5 notes at 12:59:59", "5 notes at 13:00:00", false));
        assert!(!mask.covers_texts("5 notes at 12:00:07", "6 notes at 12:00:08", false));
        assert!(!mask.covers_texts("5 notes at 12:00:07", "5 items at 12:00:08", false));
        assert!(!mask.covers_texts("5 notes at 12:00:07", "5 notes at null", false));
    }

    #[test]
    fn time_stamps_are_masked_anywhere_in_a_growing_log() {
        let mask = mask(&["12:00:01 started", "12:00:04 started"]);
        assert!(mask.covers_texts(
            "12:00:01 started 12:00:05 saved 3 of them",
            "12:00:02 started 12:00:06 saved 3 of them",
            false
        ));
    }

    #[test]
    fn a_log_that_is_cut_is_masked_like_its_beginning() {
        let mismatch = |before: &str, after: &str| {
            let values = Pair::new(before, after).map(str::to_owned);
            Mismatch::of_application(Kind::Differs(Prop::Text), Key(7), crate::rules::Grade::OtherContent, values, "")
        };
        let mut noise = Noise::default();
        noise.learn(&mismatch("Took 9 ms", "Took 12 ms"), Key(1), None);
        let explains = |after| noise.explains(&mismatch("Took 100 ms Saved a… #c0ffee", after), None);
        assert!(explains("Took 8 ms Saved a f… #beef"));
        assert!(!explains("Took 8 ms Lost a f… #beef"), "a fault before the cut");
        assert!(!explains("Took 100 ms Saved a… #beef"), "a fault behind the cut");
        assert!(!explains("Took 8 ms"), "a text that has lost its end");
    }

    #[test]
    fn a_token_is_arbitrary_only_after_three_values() {
        assert!(!mask(&["Session abc ready", "Session xyz ready"]).covers_texts(
            "Session foo ready",
            "Session bar ready",
            false
        ));
        let mask = mask(&["Session abc ready", "Session xyz ready", "Session qrs ready"]);
        assert!(mask.covers_texts("Session foo ready", "Session bar ready", false));
        assert!(!mask.covers_texts("Session foo ready", "Session bar failed", false));
    }

    #[test]
    fn a_message_that_fades_is_masked_once_it_has_done_so_after_two_events() {
        let (mut mask, values) = (Mask::default(), BTreeSet::from([String::new(), "Notes v1.0".to_owned()]));
        mask.outcomes.insert(Some(EventKey(Key(1))), values.clone());
        assert!(!mask.is_timed("", "Notes v2.0"));
        mask.outcomes.insert(Some(EventKey(Key(2))), values);
        assert!(mask.is_timed("", "Notes v2.0") && mask.is_timed("Notes v1.0", ""));
        assert!(!mask.is_timed("Notes v1.0", "Notes v2.0") && !mask.is_timed("", "Cannot save"));
    }

    #[test]
    fn a_random_tip_keeps_its_heading() {
        let mask = mask(&["Tip: save often", "Tip: use the keyboard more", "Tip: rest"]);
        assert!(mask.covers_texts("Tip: drink water", "Tip: stand up now", false));
        assert!(!mask.covers_texts("Tip: drink water", "Error: no tips", false));
    }

    #[test]
    fn a_mask_does_not_reach_other_messages_of_the_same_label() {
        assert!(!mask(&["Done in 12 ms", "Done in 15 ms"]).covers_texts("Total of 5 items", "Total of 6 items", false));
        let tips = mask(&["Save often", "Use the keyboard more", "Rest"]);
        assert!(tips.covers_texts("Drink water", "Stand up now", true));
        assert!(!tips.covers_texts("Saved", "Failed", false));
    }
}
