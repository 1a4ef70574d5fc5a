//! Durations, sizes in bytes and cache-busting values. Once a kind of them is seen to vary, it does so on every screen.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Kind, Mismatch};
use crate::state::words::form;
use crate::state::{Key, Pair, Prop};

/// The word in front, if any, the number, and its unit.
static MEASURE: LazyLock<Regex> = LazyLock::new(|| {
    let units = "[nµμum]s|s|secs?|(?:milli)?seconds|[kKMGT]i?[bB]|bytes";
    let longer = "(?:[0-9]+ (?:day|hour|minute)s?,? )*";
    Regex::new(&format!(r"([^ 0-9\n]+ |){longer}[0-9][0-9.,/]* ?({units})(?-u:\b)")).expect("it is a pattern")
});
/// A request's field with a time stamp, or a random number.
static STAMP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^([^ \n]+: )[0-9a-z.]*[0-9]{6}[0-9a-z.]*()$").expect("it is a pattern"));

/// If nothing else differs: for each measure that does, what it shares with its like in other places.
pub(super) fn differing(mismatch: &Mismatch) -> Option<Vec<Pair<Key>>> {
    let pattern: &Regex = match mismatch.kind {
        Kind::Differs(Prop::Text | Prop::Name | Prop::Tooltip) => &MEASURE,
        Kind::Sent if mismatch.values.before.starts_with("GET ") => &STAMP,
        _ => return None,
    };
    let rest = mismatch.values.as_ref().map(|text| pattern.replace_all(text, "$1#"));
    let kind = |found: &Captures<'_>| {
        Key::of(&form(&found[1])).with(&found[2]).nth(mismatch.role.map_or(0, |role| role as usize))
    };
    let pairs = pattern.captures_iter(&mismatch.values.before).zip(pattern.captures_iter(&mismatch.values.after));
    let differing = pairs.filter(|(old, new)| old[0] != new[0]).map(|(old, new)| Pair::new(kind(&old), kind(&new)));
    (rest.before == rest.after).then(|| differing.collect()).filter(|kinds: &Vec<_>| !kinds.is_empty())
}

/// Whether a text is a duration or a size, and nothing else.
pub(crate) fn is_a_measure(text: &str) -> bool {
    text.starts_with(|letter: char| letter.is_ascii_digit())
        && MEASURE.find(text).is_some_and(|found| found.len() == text.len())
}
