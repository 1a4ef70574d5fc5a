//! The event-flow graph, on the papers' own examples.

use patchwalk_core::graph::{Event, Graph};

use crate::support::{BY_EVENT, PATCHED, check, rip, sorted};

fn event<'a>(graph: &'a Graph, trail: &str) -> &'a Event {
    graph.events().find(|event| event.wording.trail == trail).unwrap_or_else(|| panic!("there is no event {trail}"))
}

fn trails<'a>(events: impl Iterator<Item = &'a Event>) -> Vec<&'a str> {
    sorted(events.map(|event| event.wording.trail.as_str()))
}

fn followers<'a>(graph: &'a Graph, trail: &str) -> Vec<&'a str> {
    trails(graph.followers(event(graph, trail).key))
}

fn reaching_path<'a>(graph: &'a Graph, trail: &str) -> Vec<&'a str> {
    let path = graph.reaching_path(event(graph, trail).key);
    path.into_iter().map(|key| graph.event(key).unwrap().wording.trail.as_str()).collect()
}

#[test]
fn cut_copy_paste_and_print() {
    let run = rip("clipboard");
    run.expect_clean();
    let graph = &run.evidence().graphs.before;
    let all = ["Copy", "Cut", "Paste", "Print"];
    assert_eq!(trails(graph.events()), all);
    assert_eq!(trails(graph.events().filter(|event| event.reach.is_initial)), ["Copy", "Cut", "Print"]);
    for from in all {
        assert_eq!(trails(graph.edges(event(graph, from).key).map(|(to, _)| to)), all, "after {from}");
    }
    for from in ["Copy", "Cut", "Paste"] {
        assert_eq!(followers(graph, from), all, "after {from}");
    }
    assert!(matches!(reaching_path(graph, "Paste")[..], ["Cut" | "Copy"]));
}

#[test]
fn redesign_with_an_edit_menu_loses_only_print() {
    let run = check("clipboard", PATCHED, BY_EVENT);
    assert_eq!(run.code, Some(1));
    let (harmless, serious): (Vec<_>, Vec<_>) = run.findings().into_iter().partition(|found| found.severity == "info");
    let [print] = &serious[..] else { panic!("there are {} findings above info", serious.len()) };
    assert_eq!([&print.severity, &print.kind, &print.widget], ["broken", "missing", "Print"]);
    assert!(print.confirmed && print.steps.is_empty());

    let graph = &run.evidence().graphs.before;
    assert_eq!(trails(graph.events().filter(|event| event.history.was_compared)), ["Copy", "Cut", "Paste"]);
    let moved = harmless.iter().filter(|found| found.kind == "moved").flat_map(|found| found.widget.split("; "));
    assert_eq!(sorted(moved), ["Copy", "Cut", "Paste"]);
}

#[test]
fn five_event_classes_and_their_reaching_paths() {
    let run = rip("classes");
    run.expect_clean();
    let graph = &run.evidence().graphs.before;
    let classes = sorted(graph.events().map(|event| (event.wording.words.as_str(), event.class.unwrap().name())));
    let expected = [
        (r#"click button "Apply""#, "system-interaction"),
        (r#"click button "Next""#, "system-interaction"),
        (r#"click button "OK""#, "termination"),
        (r#"click button "Run""#, "system-interaction"),
        (r#"click menu "Tools""#, "menu-open"),
        (r#"click menu item "Find""#, "unrestricted-focus"),
        (r#"click menu item "Options""#, "restricted-focus"),
        (r#"close dialog "Find""#, "termination"),
        (r#"close dialog "Options""#, "termination"),
        (r#"close the menu of window "Classes""#, "menu-open"),
    ];
    assert_eq!(classes, expected);

    assert_eq!(trails(graph.events().filter(|event| event.reach.is_initial)), ["Run", "Tools"]);
    assert_eq!(reaching_path(graph, "Run"), [""; 0]);
    assert_eq!(reaching_path(graph, "Tools > Find"), ["Tools"]);
    assert_eq!(reaching_path(graph, "Next"), ["Tools", "Tools > Find"]);
    assert_eq!(reaching_path(graph, "Apply"), ["Tools", "Tools > Options"]);
    assert_eq!(followers(graph, "Tools > Options"), ["Apply", "OK", "Options"]);
    assert_eq!(followers(graph, "Tools > Find"), ["Find", "Next", "Run", "Tools"]);
}
