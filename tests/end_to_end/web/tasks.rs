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

#[test]
fn pages_of_a_wiki_are_all_visited_but_only_the_first_have_their_form_filled() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    let form = |field: &str| {
        let buttons = "<button>Save</button> <button>Cancel</button>";
        format!("<form onsubmit='return false'><label>{field} <input></label> {buttons}</form>")
    };
    let articles = ["ash", "beech", "cedar", "elm", "fir", "oak"].map(|name| (name, form("Comment")));
    let pages = Vec::from_iter(articles.into_iter().chain([("settings", form("Theme"))]));
    let links = String::from_iter(pages.iter().map(|(name, _)| format!("<a href='/wiki/{name}.html'>{name}</a> ")));
    stage.write_both("index.html", &format!("<title>Trees</title>{links}"));
    for (name, form) in &pages {
        stage.write_both(&format!("wiki/{name}.html"), &format!("<title>{name}</title><nav>{links}</nav>{form}"));
    }
    let run = stage.check(&["--coverage", "tasks"]);
    assert_eq!(run.summary()["verdict"], "clean");
    let evidence = run.evidence();
    let done = Vec::from_iter(evidence.graphs.before.all_events().filter(|event| event.history.was_compared));
    assert_eq!(BTreeSet::from_iter(done.iter().filter_map(|event| event.page())).len(), pages.len());
    let forms = Vec::from_iter(done.iter().filter(|event| event.action == Action::Submit).map(|event| &event.wording));
    assert!(
        forms.iter().all(|form| form.caption == "Save") && forms.iter().any(|form| form.window_title == "settings")
    );
    assert_eq!(forms.len(), 4);
}
