//! Which of AFTER's files takes the place of which of BEFORE's, and which of those differ.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use patchwalk_model::state::{Pair, Side};
use regex::{Captures, Regex};

use crate::archive;
use crate::item::{Content, Item};
use crate::workers::Workers;

/// What a bundler puts before the extension: `index-DOeqxqLt.js`, `main.3f2a9c1b.chunk.js`.
static HASH: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:^|[-._/~])(?:([0-9a-f]{6,64})|([A-Za-z0-9_-]{8})|([A-Za-z0-9]{9,22}))\.[a-z]")
        .expect("it is a pattern")
});
static VERSION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"[0-9]+(?:\.[0-9]+)*").expect("it is a pattern"));

/// A file that was added, changed or removed.
pub(crate) type Difference<'a> = Pair<Option<Item<'a>>>;

/// Sorted by path. An archive that differs stands for its members. Also gives all that AFTER was seen to have.
pub(crate) fn differences<'a>(
    mut sides: Pair<Vec<Item<'a>>>,
    workers: &Workers<'_>,
) -> (Vec<Difference<'a>>, Vec<Item<'a>>) {
    let mut all = sides.after.clone();
    let mut pairs = Vec::new();
    let keys: [fn(&str) -> String; 3] =
        [str::to_owned, |path| without_hashes(path).into_owned(), |path| without_versions(&without_hashes(path))];
    for key in keys {
        pairs.extend(take_pairs(&mut sides, key));
    }
    let are_equal = workers.map(&pairs, |pair| pair.before.has_the_content_of(&pair.after));
    let differing = pairs.into_iter().zip(are_equal).filter(|(_, is_equal)| *is_equal != Some(true));
    let mut pending = Vec::from_iter(differing.map(|(pair, _)| pair.map(Some)));
    pending.extend(sides.before.into_iter().map(|item| Pair::only(Side::Before, item)));
    pending.extend(sides.after.into_iter().map(|item| Pair::only(Side::After, item)));

    let mut found = Vec::new();
    for difference in pending {
        let members = difference.as_ref().map(|item| item.as_ref().map_or(Some(Vec::new()), archive::members));
        match members {
            Pair { before: Some(before), after: Some(after) } => {
                let (inner, members) = differences(Pair::new(before, after), workers);
                found.extend(inner);
                all.extend(members.into_iter().filter(|member| !matches!(member.content, Content::Classes(_))));
            }
            _ => found.push(difference),
        }
    }
    found.sort_by(|one, other| latest(one).path.cmp(&latest(other).path));
    (found, all)
}

/// AFTER's file, unless it was removed.
pub(crate) fn latest<'b, 'a>(difference: &'b Difference<'a>) -> &'b Item<'a> {
    difference.after.as_ref().or(difference.before.as_ref()).expect("one side has it")
}

/// Takes out the files whose paths have the same key. Where several have one, they go by the order of their paths.
fn take_pairs<'a>(sides: &mut Pair<Vec<Item<'a>>>, key: fn(&str) -> String) -> Vec<Pair<Item<'a>>> {
    let mut groups = BTreeMap::<String, Pair<Vec<Item<'a>>>>::new();
    for side in [Side::Before, Side::After] {
        for item in sides[side].drain(..) {
            // The archives are a pair already, whatever their names.
            let inside = if matches!(item.content, Content::Classes(_)) { "" } else { &item.path };
            groups.entry(key(inside.rsplit("!/").next().unwrap_or_default())).or_default()[side].push(item);
        }
    }
    let mut pairs = Vec::new();
    for Pair { mut before, mut after } in groups.into_values() {
        let shared = before.len().min(after.len());
        pairs.extend(before.drain(..shared).zip(after.drain(..shared)).map(|(old, new)| Pair::new(old, new)));
        sides.before.append(&mut before);
        sides.after.append(&mut after);
    }
    pairs
}

/// The hashes of their content that files have in their names.
pub(crate) fn hashes_in(path: &str) -> impl Iterator<Item = &str> {
    HASH.captures_iter(path).filter_map(|found| hash_of(&found))
}

/// An ordinary word, such as `settings`, is no hash.
fn hash_of<'a>(found: &Captures<'a>) -> Option<&'a str> {
    let hash = found.iter().skip(1).flatten().next()?.as_str();
    let is_odd = |letter: char| letter.is_ascii_digit() || letter.is_ascii_uppercase();
    (found.get(1).is_some() || hash[1..].contains(is_odd)).then_some(hash)
}

fn without_hashes(path: &str) -> Cow<'_, str> {
    HASH.replace_all(path, |found: &Captures<'_>| match hash_of(found) {
        Some(hash) => found[0].replacen(hash, "#", 1),
        None => found[0].to_owned(),
    })
}

fn without_versions(path: &str) -> String {
    VERSION.replace_all(path, "0").into_owned()
}
