//! How rightly runs matched events, against labels. For labelling, each run's folder gets a list of its events.

mod names;

use std::collections::BTreeSet;
use std::fs;

use patchwalk_core::evidence::Evidence;
use patchwalk_core::state::{EventKey, Pair, Side};

use crate::lab::{HERE, Lab};
use crate::table::{head, row};
use crate::updates;

const LABELLED: [&str; 3] = ["gpsprune", "jmol", "redesign-swagger"];

type Events = Vec<(EventKey, String)>;

struct Label {
    update: &'static str,
    class: String,
    is_met: bool,
}

pub fn study(lab: &Lab) {
    let labels = Vec::from_iter(LABELLED.into_iter().flat_map(|update| labels(lab, update)));
    head(&["Update", "Same", "Moved", "Added", "Removed", "All"]);
    for update in LABELLED.into_iter().chain(["All"]) {
        let [same, moved, added, removed, all] = ["same", "moved", "added", "removed", ""].map(|class| {
            let own = labels.iter().filter(|it| [it.update, "All"].contains(&update) && it.class.contains(class));
            format!("{} of {}", own.clone().filter(|it| it.is_met).count(), own.count())
        });
        row(&[&update, &same, &moved, &added, &removed, &all]);
    }
}

/// Names each error on stderr.
fn labels(lab: &Lab, update: &'static str) -> Vec<Label> {
    let run = updates::run(lab, update);
    let evidence = run.bundle().evidence(run.summary.oracle);
    let events = Pair::from_fn(|side| names::events(&evidence, side));
    let listing =
        Side::BOTH.map(|side| String::from_iter(events[side].iter().map(|it| format!("{side:?}\t{}\n", it.1))));
    fs::write(run.folder.join("events.tsv"), listing.concat()).unwrap();
    let label = |line: &str| {
        let cells = Vec::from_iter(line.split('\t'));
        let error = error(&evidence, &events, Pair::new(cells[1], cells[2]));
        error.iter().for_each(|error| eprintln!("{update}: {error}: {line}"));
        Label { update, class: cells[0].to_owned(), is_met: error.is_none() }
    };
    let text = fs::read_to_string(format!("{HERE}/matching/labels/{update}.tsv")).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(label).collect()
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
    let name =
        |side: Side, key: EventKey| events[side].iter().find(|(own, _)| *own == key).map_or("?", |(_, name)| name);
    let told = |pair: Pair<EventKey>| {
        format!("paired {} with {}", name(Side::Before, pair.before), name(Side::After, pair.after))
    };
    if label.before == "-" || label.after == "-" {
        return own.next().map(told);
    }
    let own: Vec<_> = own.collect();
    let wrong = own.iter().find(|pair| !meant.after.contains(&pair.after));
    wrong.copied().map(told).or(own.is_empty().then(|| "no partner".to_owned()))
}

/// The events with this very name, or else those whose names end alike and have its other parts in order.
fn meant(events: &Events, label: &str) -> BTreeSet<EventKey> {
    let having = |fits: &dyn Fn(&str) -> bool| -> BTreeSet<_> {
        events.iter().filter(|(_, name)| fits(name)).map(|(key, _)| *key).collect()
    };
    let has_its_parts = |name: &str| {
        let (mut parts, mut wanted) = (name.rsplit(" > "), label.rsplit(" > "));
        parts.next() == wanted.next() && wanted.all(|part| parts.any(|own| own == part))
    };
    Some(having(&|name| name == label)).filter(|exact| !exact.is_empty()).unwrap_or_else(|| having(&has_its_parts))
}
