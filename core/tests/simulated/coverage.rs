//! Which tests each criterion gives, and how they are run.

use std::collections::BTreeSet;

use patchwalk_core::Verdict;
use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::trace::Step;

use crate::application::{Application, Control, Effect};
use crate::{about, check, event_coverage, gather};

fn by(criterion: Criterion) -> Settings {
    Settings { coverage: Some(criterion), ..Settings::default() }
}

fn buttons(names: &[&str]) -> Application {
    Application::of(names.iter().map(|name| Control::saying(name)))
}

/// For each launch of a clean run, the buttons that were clicked.
fn tours(application: &Application, settings: &Settings) -> Vec<Vec<String>> {
    let evidence = gather(Pair::new(application, application), settings);
    assert_eq!(judge(&evidence, &about(settings)).verdict, Verdict::Clean);
    let caption = |step: &Step| {
        let event = evidence.graphs.before.event(step.acts.before.as_ref()?.event)?;
        (!event.role.is_window()).then(|| event.wording.caption.clone())
    };
    evidence.tours.traces().map(|trace| trace.steps.iter().filter_map(caption).collect()).collect()
}

/// How many different runs of `length` steps some tours have.
fn sequences(tours: &[Vec<String>], length: usize) -> usize {
    BTreeSet::from_iter(tours.iter().flat_map(|tour| tour.windows(length))).len()
}

#[test]
fn events_edges_and_longer_paths() {
    let application = buttons(&["Cut", "Copy", "Print"]);
    assert_eq!(tours(&application, &event_coverage()).concat().len(), 3);
    assert_eq!(sequences(&tours(&application, &by(Criterion::Edge)), 2), 9);
    assert_eq!(sequences(&tours(&application, &by(Criterion::Length(3))), 3), 27);
}

#[test]
fn a_pair_has_reaching_events_between() {
    let dialog = [Control::saying("Apply"), Control::new("OK", Effect::Close)].map(|control| control.in_window(1));
    let main =
        [Control::saying("Run"), Control::saying("Find").in_menu("Tools"), Control::new("Options", Effect::Open(1))];
    let mut tours = tours(&Application::of(main.into_iter().chain(dialog)), &by(Criterion::Pair));
    tours.iter_mut().for_each(|tour| tour.retain(|step| ["Run", "Find", "Apply"].contains(&step.as_str())));
    assert_eq!(sequences(&tours, 2), 9);
}

#[test]
fn random_tours_follow_the_seed() {
    let tours = |seed| tours(&buttons(&["Count", "Clear"]), &Settings { seed, ..by(Criterion::Random) });
    assert!(tours(7).concat().len() >= 200);
    assert!(tours(7) == tours(7) && tours(7) != tours(8));
}

#[test]
fn isolated_starts_afresh_for_every_test() {
    let tours = tours(&buttons(&["A", "B"]), &Settings { isolated: true, ..by(Criterion::Edge) });
    for test in [["A", "A"], ["A", "B"], ["B", "A"], ["B", "B"]] {
        assert!(tours[1..].iter().any(|tour| *tour == test), "{test:?} is not among {tours:?}");
    }
}

#[test]
fn a_fault_after_a_hidden_sequence_of_four() {
    let [old, new] = ["never", "RLLR"].map(|code| {
        Application::of(
            [("Left", 'L'), ("Right", 'R')].map(|(name, turn)| Control::new(name, Effect::Dial(turn, code))),
        )
    });
    assert_eq!(check(&old, &new, &event_coverage()).verdict, Verdict::Clean);
    let [fault] = check(&old, &new, &by(Criterion::Length(4))).findings.try_into().unwrap();
    assert_eq!(fault.steps, ["Right", "Left", "Left", "Right"].map(|name| format!("click button \"{name}\"")));
}
