//! Measures how rightly a recorded run matched events, against labels. See `docs/results.md`.
//!
//! `matching BUNDLE LABELS` prints the score and the errors. `matching BUNDLE` lists the events, for labelling.

mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use patchwalk_core::Bundle;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::{Key, Pair, Side};

type Events = Vec<(Key, String)>;

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let bundle = Bundle::open(&fs::read(arguments.next().context("give a run.pwalk")?)?)?;
    let evidence = bundle.evidence(bundle.oracle());
    let events = Pair::from_fn(|side| names::events(&evidence, side));
    let Some(labels) = arguments.next() else {
        for side in Side::BOTH {
            events[side].iter().for_each(|(_, name)| println!("{side:?}\t{name}"));
        }
        return Ok(());
    };
    let labels = fs::read_to_string(labels)?;
    let mut scores: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for line in labels.lines().filter(|line| !line.starts_with('#')) {
        let [class, before, after] = line.split('\t').collect::<Vec<_>>()[..] else {
            bail!("not three columns: {line}")
        };
        let error = error(&evidence, &events, Pair::new(before, after));
        error.iter().for_each(|error| println!("{error}: {line}"));
        let (right, all) = scores.entry(class).or_default();
        (*right, *all) = (*right + usize::from(error.is_none()), *all + 1);
    }
    scores.iter().for_each(|(class, (right, all))| println!("{class}: {right} of {all}"));
    Ok(())
}

/// An event that the run never came across counts as an error too.
fn error(evidence: &Evidence, events: &Pair<Events>, label: Pair<&str>) -> Option<String> {
    let meant = Pair::from_fn(|side| meant(&events[side], label[side]));
    if Side::BOTH.iter().any(|side| label[*side] != "-" && meant[*side].is_empty()) {
        return Some("never seen".to_owned());
    }
    let pairs = evidence.graphs.before.all_events().filter_map(|event| Some(Pair::new(event.key, event.partner()?)));
    let mut own = pairs.filter(|pair| match label.before {
        "-" => meant.after.contains(&pair.after),
        _ => meant.before.contains(&pair.before),
    });
    let name = |side: Side, key: Key| events[side].iter().find(|(own, _)| *own == key).map_or("?", |(_, name)| name);
    let told =
        |pair: Pair<Key>| format!("paired {} with {}", name(Side::Before, pair.before), name(Side::After, pair.after));
    if label.before == "-" || label.after == "-" {
        return own.next().map(told);
    }
    let own: Vec<_> = own.collect();
    let wrong = own.iter().find(|pair| !meant.after.contains(&pair.after));
    wrong.copied().map(told).or(own.is_empty().then(|| "no partner".to_owned()))
}

/// The events with this very name, or else those whose names end alike and have its other parts in order.
fn meant(events: &Events, label: &str) -> BTreeSet<Key> {
    let having = |fits: &dyn Fn(&str) -> bool| -> BTreeSet<_> {
        events.iter().filter(|(_, name)| fits(name)).map(|(key, _)| *key).collect()
    };
    let has_its_parts = |name: &str| {
        let (mut parts, mut wanted) = (name.rsplit(" > "), label.rsplit(" > "));
        parts.next() == wanted.next() && wanted.all(|part| parts.any(|own| own == part))
    };
    Some(having(&|name| name == label)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| having(&has_its_parts))
}
