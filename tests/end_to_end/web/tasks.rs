//! The main tasks of a site.

use std::collections::BTreeSet;

use patchwalk_core::settings::Tier;
use patchwalk_core::state::{Action, Prop};

use crate::support::{ONCE, PATCHED, Stage, UNPATCHED};

#[test]
fn record_is_saved_and_opened_again() {
    let run = Stage::with_pages("depot", PATCHED).check(&["--coverage", "tasks", "--until-finding"]);
    let finding = &run.summary()["findings"][0];
    assert_eq!((finding["widget"].as_str(), finding["after"].as_str()), (Some("Notes"), Some("")), "{finding:#}");
    assert!(finding["before"].as_str().unwrap().starts_with("sample") && finding["confirmed"] == true);
}

#[test]
fn every_page_is_visited_and_shared_controls_count_once_in_any_language() {
    let run = Stage::with_pages("depot", UNPATCHED).check(&["--coverage", "tasks", "--require", "commands"]);
    let (summary, evidence) = (run.summary(), run.evidence());
    assert_eq!(summary["verdict"], "clean", "{summary:#}");
    assert!(summary["tasks"].as_array().unwrap().iter().all(|task| task["done"] == true));

    let addresses =
        BTreeSet::from_iter(evidence.tours.steps().map(|step| step.states.after.windows[0].get(Prop::Address)));
    assert_eq!(addresses.iter().filter(|address| address.starts_with("/guides/")).count(), 14);
    assert!(addresses.contains("/?lang=de"));
    let events =
        |caption: &str| evidence.graphs.before.events().filter(|event| event.wording.caption == caption).count();
    assert_eq!(["Parts", "Sort", "Teile"].map(events), [1, 1, 0]);
}

#[test]
fn odd_texts_are_no_commands_even_in_a_field_whose_like_has_had_them() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let panel = |name: &str| format!("<fieldset><legend>{name}</legend><label>Notes <input></label></fieldset>");
    stage.write_both("index.html", &format!("<title>Parts</title>{}<hr><div>{}</div>", panel("Valve"), panel("Cable")));
    let evidence = stage.check(ONCE).evidence();
    let graph = &evidence.graphs.before;
    let long_texts = graph.events().filter(|event| event.action == Action::TypeLong && event.is_covered());
    assert_eq!(Vec::from_iter(long_texts.map(|event| graph.tier(event))), [Tier::Events; 2]);
}
