//! What is past a reading limit is kept only where the sides differ in it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Incident, Key, Node, Pair, Prop, Side, Snapshot, digest};

const MAX_LINES: usize = 40;
/// An output of more bytes than this is cut down to the lines that differ.
const LONGEST_OUTPUT: usize = 32_000;

/// The lines of each text that the other does not have in their place. Equal texts have none.
pub fn differing_lines(texts: Pair<&str>) -> Pair<String> {
    let lines = texts.map(|text| Vec::from_iter(text.lines()));
    let start = lines.before.iter().zip(&lines.after).take_while(|(old, new)| old == new).count();
    let rest = lines.as_ref().map(|lines| &lines[start..]);
    let end = rest.before.iter().rev().zip(rest.after.iter().rev()).take_while(|(old, new)| old == new).count();
    let middle = rest.map(|rest| &rest[..rest.len() - end]);
    Pair::from_fn(|side| {
        let (own, other) = (middle[side], middle[side.other()]);
        let differs = |(index, line): &(usize, &&str)| own.len() != other.len() || other[*index] != **line;
        let mut kept = own.iter().enumerate().filter(differs).map(|(_, line)| *line);
        let first = Vec::from_iter(kept.by_ref().take(MAX_LINES)).join("\n");
        kept.map(Key::of).reduce(Key::and).map_or(first.clone(), |rest| format!("{first}… #{}", rest.short()))
    })
}

/// Cuts down the later members of collections, and long outputs, in the steps of a tour.
pub fn trim_excess<'a>(steps: impl Iterator<Item = &'a mut Pair<Snapshot>>) {
    let mut known = FxHashMap::default();
    for states in steps {
        let windows = states.as_ref().map(|state| Key::of_all(state.windows.iter().map(|window| window.hash)));
        let trimmed: &Pair<Vec<Arc<Node>>> = known.entry(windows).or_insert_with(|| without_agreeing_rests(states));
        Side::BOTH.into_iter().for_each(|side| states[side].windows.clone_from(&trimmed[side]));
        trim_outputs(states);
    }
}

fn without_agreeing_rests(states: &Pair<Snapshot>) -> Pair<Vec<Arc<Node>>> {
    let rests = states.as_ref().map(|state| {
        let mut found = Vec::new();
        state.windows.iter().enumerate().for_each(|(index, window)| find_rests(window, &mut vec![index], &mut found));
        found
    });
    Pair::from_fn(|side| {
        let (mut windows, others) = (states[side].windows.clone(), &rests[side.other()]);
        for (index, (path, rest)) in rests[side].iter().enumerate() {
            let other = others.get(index).filter(|(_, other)| others.len() == rests[side].len() && other != rest);
            let kept = other.map_or_else(|| digest(rest), |(_, other)| differing_lines(Pair::new(rest, other)).before);
            let keep = |node: &Node| node.edited(|props, _| drop(props.insert(Prop::Rest, kept)));
            windows[path[0]] = windows[path[0]].replacing(&path[1..], keep);
        }
        windows
    })
}

fn find_rests<'a>(node: &'a Node, path: &mut Vec<usize>, found: &mut Vec<(Vec<usize>, &'a str)>) {
    found.extend(Some(node.get(Prop::Rest)).filter(|rest| !rest.is_empty()).map(|rest| (path.clone(), rest)));
    for (index, child) in node.children.iter().enumerate() {
        path.push(index);
        find_rests(child, path, found);
        path.pop();
    }
}

fn trim_outputs(Pair { before, after }: &mut Pair<Snapshot>) {
    let is_long = |output: &&mut Incident| output.message.len() > LONGEST_OUTPUT;
    for old in before.incidents.iter_mut().filter(is_long) {
        let mut partners = after.incidents.iter_mut().filter(is_long);
        if let Some(new) = partners.find(|new| (new.kind, &new.name) == (old.kind, &old.name)) {
            // A download begins with its name.
            let parts = Pair::new(&old.message, &new.message).map(|text| text.split_once('\n').unwrap_or((text, "")));
            let lines = differing_lines(parts.map(|(_, rest)| rest));
            let kept = Pair::from_fn(|side| format!("{}\n{}", parts[side].0, lines[side]));
            (old.message, new.message) = (kept.before, kept.after);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::state::Role;

    #[test]
    fn only_the_rows_that_differ_stay_readable() {
        let side = |total: &str| {
            let table = |rest: String| Arc::new(Node::new(Role::Table, [(Prop::Rest, rest)].into(), vec![], vec![]));
            let tables = vec![table("Ada 1\nBob 2".to_owned()), table(format!("Cy 3\nTotal {total}\nDee 4"))];
            Snapshot {
                windows: vec![Arc::new(Node::new(Role::Window, [].into(), vec![], tables))],
                ..Snapshot::default()
            }
        };
        let mut states = Pair::new("10", "NaN").map(side);
        trim_excess([&mut states].into_iter());
        let rest = |side: Side, table: usize| states[side].windows[0].children[table].get(Prop::Rest);
        assert_eq!((rest(Side::Before, 1), rest(Side::After, 1)), ("Total 10", "Total NaN"));
        assert!(rest(Side::Before, 0) == rest(Side::After, 0) && !rest(Side::Before, 0).contains("Ada"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn texts_differ_just_if_what_is_kept_does(texts in prop::array::uniform2(prop::collection::vec("[ab]", 0..90))) {
            let [one, other] = texts.map(|lines| lines.join("\n"));
            let kept = differing_lines(Pair::new(&one, &other));
            prop_assert_eq!(one == other, kept.before == kept.after);
        }
    }
}
