//! An event-flow graph as DOT, as JSON, and as tests in plain words.

use serde_json::{Value, json};

use crate::graph::{Edge, Event, Graph};
use crate::state::words::printable;
use crate::state::{EventClass, EventKey};

/// A cluster for each window. What was not covered is dashed.
pub fn dot(graph: &Graph) -> String {
    let quoted =
        |text: &str| format!("\"{}\"", printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('\n', " "));
    let style = |is_covered: bool| if is_covered { "solid" } else { "dashed" };
    let mut events = Vec::from_iter(graph.events());
    events.sort_by_key(|event| event.window);
    let mut lines = vec!["digraph events {".to_owned(), "  node [shape=box];".to_owned()];
    for events in events.chunk_by(|one, other| one.window == other.window) {
        lines.push(format!(
            "  subgraph cluster_{:?} {{ label={};",
            events[0].window,
            quoted(&events[0].wording.window_title)
        ));
        lines.extend(events.iter().map(|event| {
            format!(
                "    e{:?} [label={}, style={}];",
                event.key,
                quoted(&event.wording.words),
                style(event.history.was_compared)
            )
        }));
        lines.push("  }".to_owned());
    }
    let arrow = |(from, to, edge): (&Event, &Event, &Edge)| {
        format!("  e{:?} -> e{:?} [style={}];", from.key, to.key, style(edge.covered))
    };
    lines.extend(edges(graph).map(arrow));
    lines.join("\n") + "\n}"
}

pub fn json(graph: &Graph) -> Value {
    let event = |event: &Event| {
        json!({
            "id": event.key,
            "words": event.wording.words,
            "window": event.wording.window_title,
            "widget": event.wording.trail,
            "action": event.action,
            "class": event.class.map(EventClass::name),
            "initial": event.reach.is_initial,
            "covered": event.history.was_compared,
        })
    };
    let edge =
        |(from, to, edge): (&Event, &Event, &Edge)| json!({"from": from.key, "to": to.key, "covered": edge.covered});
    json!({"format": 1, "events": Value::from_iter(graph.events().map(event)), "edges": Value::from_iter(edges(graph).map(edge))})
}

/// A test for each edge, with the steps that reach it, as `--tests` takes them.
pub fn tests(graph: &Graph) -> String {
    let words = |key: EventKey| graph.event(key).map(|event| printable(&event.wording.words).replace('\n', " ") + "\n");
    let test = |(number, (from, to, _)): (usize, (&Event, &Event, &Edge))| {
        let steps = graph.reaching_path(from.key).into_iter().chain([from.key, to.key]);
        format!("Test: edge {number}\n{}", String::from_iter(steps.filter_map(words)))
    };
    Vec::from_iter((1..).zip(edges(graph)).map(test)).join("\n")
}

/// The feasible ones.
fn edges(graph: &Graph) -> impl Iterator<Item = (&Event, &Event, &Edge)> {
    let all = graph.events().flat_map(|from| graph.edges(from.key).map(move |(to, edge)| (from, to, edge)));
    all.filter(|(.., edge)| edge.witness().is_some())
}
