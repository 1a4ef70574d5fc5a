//! Tours waste few steps.

use std::collections::BTreeSet;

use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Briefing, Guidance, Guide, Plan};
use patchwalk_core::remaining::{Goal, Link};
use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::trace::Purpose;

use crate::application::{Application, Control, Effect};
use crate::{about, event_coverage, gather, go_on, launch};

#[test]
fn edges_take_little_more_than_the_fewest_steps() {
    let tools = |kind: &'static str, many| (0..many).map(move |number| Control::saying(&format!("{kind} {number}")));
    let menus =
        ["File", "Edit", "View"].into_iter().flat_map(|menu| tools(menu, 12).map(move |item| item.in_menu(menu)));
    let dialog = tools("Option", 15).chain([Control::new("OK", Effect::Close)]).map(|control| control.in_window(1));
    let application =
        Application::of(tools("Tool", 30).chain(menus).chain(dialog).chain([Control::new("Options", Effect::Open(1))]));
    let settings = Settings { coverage: Some(Criterion::Edge), ..Settings::default() };
    let evidence = gather(Pair::new(&application, &application), &settings);
    let (edges, fewest) = (evidence.graphs.before.coverage().edges, evidence.graphs.before.fewest_steps());
    assert_eq!(edges.covered, edges.total - edges.infeasible);
    assert!(
        100 * evidence.compared_steps() <= 110 * fewest,
        "{} steps, {fewest} at least, {edges:?}",
        evidence.compared_steps()
    );
}

#[test]
fn a_fault_of_the_first_tour_is_confirmed_before_the_rip_goes_on() {
    let with = |words: &'static str| {
        let tools = (0..300).map(|number| Control::new(&format!("Tool {number}"), Effect::Nothing));
        Application { at_start: Some(Effect::Say(words.into())), ..Application::of(tools) }
    };
    let (settings, mut steps) = (event_coverage(), None);
    go_on(
        Evidence::new(settings.clone(), settings.oracle),
        Guide::None,
        Pair::new(&with("Full"), &with("Empty")),
        |so_far| {
            steps = steps.or(judge(so_far, &about(&settings)).findings.first().map(|_| so_far.compared_steps()));
        },
    );
    assert!(steps.unwrap() < 100, "{steps:?}");
}

#[test]
fn controls_that_are_used_up_do_not_cost_a_launch_for_each_edge() {
    let guests = ["Drop Ada", "Drop Ben", "Drop Cy"].map(|name| Control::new(name, Effect::Vanish));
    let others = ["Sort", "Print", "Count", "Remind"].map(Control::saying);
    let dialog = guests.into_iter().chain(others).chain([Control::new("OK", Effect::Close)]).map(|it| it.in_window(1));
    let application = Application::of(dialog.chain([Control::saying("Help"), Control::new("Guests", Effect::Open(1))]));
    let settings = Settings { coverage: Some(Criterion::Edge), ..Settings::default() };
    let evidence = gather(Pair::new(&application, &application), &settings);
    let edges = evidence.graphs.before.coverage().edges;
    assert_eq!(edges.covered, edges.total - edges.infeasible);
    // Each has eight edges that leave it, and a launch can try only one of those.
    assert!(evidence.tours.len() <= 16, "{} launches", evidence.tours.len());
    assert!(evidence.compared_steps() < 3 * edges.covered, "{} steps for {edges:?}", evidence.compared_steps());
}

#[test]
fn settings_are_tried_before_a_survey_is_repeated() {
    let needing = |name, flag| Control { needs: Some(flag), ..Control::saying(name) };
    // The rip opens this once, too early for "Late". So the first survey finds an event, and earns another.
    let dialog = [needing("Late", 0), needing("Never", 9)].map(|control| control.in_window(1));
    let main = [("Options", Effect::Open(1)), ("Enable", Effect::Set(0)), ("Wrap", Effect::Flip(1))];
    let application = Application::of(main.map(|(name, effect)| Control::new(name, effect)).into_iter().chain(dialog));
    let evidence = gather(Pair::new(&application, &application), &Settings::default());
    let purposes = evidence.tours.iter().map(|tour| tour.trace.request.purpose);
    let mut turns = Vec::from_iter(purposes.filter(|purpose| matches!(purpose, Purpose::Survey | Purpose::Variants)));
    turns.dedup();
    assert_eq!(turns[..3], [Purpose::Survey, Purpose::Variants, Purpose::Survey]);
}

#[test]
fn variants_mix_the_values_of_two_dialogs() {
    let dialog = |window: usize, names: [&str; 4]| {
        let values =
            names.into_iter().zip(10 * window as u8..).map(|(name, it)| Control::new(name, Effect::Choose(it)));
        Vec::from_iter(values.chain([Control::new("OK", Effect::Close)]).map(|control| control.in_window(window)))
    };
    let (papers, inks) = (["A3", "A4", "Legal", "Letter"], ["Black", "Blue", "Green", "Red"]);
    let main = [Control::new("Paper", Effect::Open(1)), Control::new("Ink", Effect::Open(2)), Control::saying("Print")];
    let application = Application::of([main.to_vec(), dialog(1, papers), dialog(2, inks)].concat());
    let evidence = gather(Pair::new(&application, &application), &Settings::default());
    let mut printed = BTreeSet::new();
    for trace in evidence.tours.traces().filter(|trace| trace.request.purpose == Purpose::Variants) {
        let mut chosen = [None, None];
        for caption in trace.steps.iter().filter_map(|step| step.acts.before.as_ref()?.words.split('"').nth(1)) {
            chosen[0] = papers.into_iter().find(|paper| *paper == caption).or(chosen[0]);
            chosen[1] = inks.into_iter().find(|ink| *ink == caption).or(chosen[1]);
            printed.extend(chosen[0].zip(chosen[1]).filter(|_| caption == "Print"));
        }
    }
    // Turns alone would give four of the sixteen.
    assert!(printed.len() >= 12, "{printed:?}");
}

#[test]
fn goals_of_different_lengths_each_go_on_from_the_latest_events() {
    let application = Application::of(["Alpha", "Bravo", "Charlie", "Delta"].map(Control::saying));
    let evidence = gather(Pair::new(&application, &application), &event_coverage());
    let event = |name: &&str| evidence.graphs.before.events().find(|event| event.wording.caption == *name).unwrap().key;
    let goal = |names: &[&str]| Goal::new(names.iter().map(event).collect(), Link::Adjacent);
    let plan = Plan {
        opening: vec![goal(&["Delta", "Delta", "Alpha"])],
        goals: vec![
            goal(&["Delta", "Alpha", "Alpha"]),
            goal(&["Alpha", "Alpha", "Charlie", "Bravo"]),
            goal(&["Delta", "Alpha", "Alpha", "Charlie"]),
        ],
        ..Plan::new(Purpose::Rip, None)
    };
    let (briefing, guidance, both) = (Briefing::default(), Guidance::default(), Pair::new(&application, &application));
    let trace = launch::tour(&plan, &briefing, &evidence, &guidance, both, Pair::default()).unwrap().trace;
    assert_eq!((trace.result.reached.len(), trace.steps.len() - 1), (4, 6));
}

#[test]
fn a_survey_confirms_what_it_has_set_in_a_dialog_before_it_looks_elsewhere() {
    let dialog = [("Bold", Effect::Flip(1)), ("Wrap", Effect::Flip(2)), ("OK", Effect::Close)];
    let dialog = dialog.map(|(name, effect)| Control::new(name, effect).in_window(1));
    let main = [
        Control::new("Options", Effect::Open(1)),
        Control { needs: Some(9), ..Control::saying("Never") }.in_menu("File"),
    ];
    let application = Application::of(main.into_iter().chain(dialog));
    let evidence = gather(Pair::new(&application, &application), &event_coverage());
    let survey = evidence.tours.traces().find(|trace| trace.request.purpose == Purpose::Survey).unwrap();
    let captions = survey.steps.iter().filter_map(|step| step.acts.before.as_ref()?.words.split('"').nth(1));
    assert_eq!(Vec::from_iter(captions.take(5)), ["Options", "Bold", "Wrap", "OK", "File"]);
}

#[test]
fn a_button_that_is_enabled_late_costs_no_replay() {
    let editor =
        |effect| Application::of([Control::new("Type", effect), Control { needs: Some(1), ..Control::saying("Undo") }]);
    let confirms = |millis: u64| {
        let late = editor(Effect::SetLate(1, std::time::Duration::from_millis(millis)));
        let evidence = gather(Pair::new(&editor(Effect::Set(1)), &late), &event_coverage());
        evidence.tours.traces().any(|trace| trace.request.purpose.is_confirmation())
    };
    assert_eq!([confirms(700), confirms(60_000)], [false, true]);
}
