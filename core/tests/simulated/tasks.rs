//! What goes first, and what a verdict waits for.

use patchwalk_core::Verdict;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::plan::{Baseline, Guide};
use patchwalk_core::settings::{Criterion, Mode, Provenance, Settings, Tier};
use patchwalk_core::state::{IncidentKind, Pair};
use patchwalk_core::summary::judge;
use patchwalk_core::trace::Trace;

use crate::application::{Application, Control, Effect};
use crate::{about, check, gather, go_on};

fn short_check() -> Settings {
    Settings { coverage: Some(Criterion::Tasks), require: Tier::Tasks, ..Settings::default() }
}

/// Its export asks for options, and another dialog has a form.
fn editor(export: &'static str) -> Application {
    let tools = ["Sort", "Count", "Wrap"].map(|name| Control::saying(name).in_menu("Tools"));
    let others = [
        Control::new("Export...", Effect::Open(1)).in_menu("File"),
        Control::saying("Print").in_menu("File"),
        Control::new("Quit", Effect::Exit).in_menu("File"),
        Control::new("Cancel", Effect::Close).in_window(1),
        Control::new("Export", Effect::Report(IncidentKind::Written, "notes.pdf", export)).in_window(1),
        Control::new("Tags...", Effect::Open(2)).in_menu("Tools"),
        Control::new("Tag", Effect::Field).in_window(2),
        Control::new("Add", Effect::AddItem("#")).in_window(2),
        Control::new("Close", Effect::Close).in_window(2),
    ];
    Application::of(others.into_iter().chain(tools))
}

fn steps(evidence: &Evidence) -> Vec<&str> {
    evidence.tours.steps().filter_map(|step| Some(step.acts.before.as_ref()?.words.as_str())).collect()
}

#[test]
fn short_check_does_the_tasks_alone_and_claims_only_what_came_of_them() {
    let editor = editor("Notes");
    let evidence = gather(Pair::new(&editor, &editor), &short_check());
    let summary = judge(&evidence, &about(&short_check()));
    assert_eq!(summary.verdict, Verdict::Clean, "{:?}", summary.unfinished);
    assert!(summary.tasks.len() >= 5 && summary.tasks.iter().all(|task| task.done), "{:?}", summary.tasks);
    // Its "Print" sends nothing to a printer.
    assert!(summary.done.contains(&"exported to PDF".to_owned()) && !summary.done.contains(&"printed".to_owned()));
    assert!(!steps(&evidence).iter().any(|step| step.contains("Sort") || step.contains("Quit")));
    assert_eq!(summary.untested[0].reason, "not-asked-for");
}

#[test]
fn short_check_finds_a_wrong_export() {
    let summary = check(&editor("Notes"), &editor("Nodes"), &short_check());
    assert_eq!((summary.verdict, &*summary.findings[0].kind), (Verdict::Regressed, "file"));
}

#[test]
fn each_requirement_is_met_in_its_turn_and_no_sooner() {
    let editor = editor("Notes");
    let settings = |require| Settings { require, ..Settings::default() };
    let start = Evidence::new(settings(Tier::Commands), Default::default());
    let whole = go_on(start, Guide::None, Pair::new(&editor, &editor), |_| {});
    let first_steps = |length: usize, require| {
        let (mut part, mut left) = (Evidence::new(settings(require), Default::default()), length);
        for trace in whole.tours.traces() {
            let steps = trace.steps[..trace.steps.len().min(left + 1)].to_vec();
            left -= steps.len() - 1;
            part.absorb(Trace { steps, ..trace.clone() });
            if left == 0 {
                break;
            }
        }
        part
    };
    let is_clean =
        |length, require| judge(&first_steps(length, require), &about(&settings(require))).verdict == Verdict::Clean;
    let [tasks, commands] =
        [Tier::Tasks, Tier::Commands].map(|tier| (1..200).find(|length| is_clean(*length, tier)).unwrap());
    let done_by = |length, name: &str| steps(&whole)[..length].iter().any(|step| step.contains(name));
    assert!(["Export", "Print", "Add"].iter().all(|name| done_by(tasks, name)) && !done_by(tasks, "Sort"));
    assert!(["Sort", "Count", "Wrap", "Quit"].iter().all(|name| done_by(commands, name)));
}

#[test]
fn application_with_no_task_is_tried_all_the_same() {
    let switch = Application::of([Control::new("Wrap", Effect::Flip(1))]);
    let summary = check(&switch, &switch, &short_check());
    assert_eq!((summary.verdict, summary.coverage.events.covered), (Verdict::Clean, 1));
}

#[test]
fn application_whose_menus_never_open_is_not_clean() {
    let stuck = Application { has_stuck_menus: true, ..editor("Notes") };
    assert_eq!(check(&stuck, &stuck, &short_check()).verdict, Verdict::Incomplete);
}

#[test]
fn baseline_has_the_tasks_with_their_values() {
    let (old, recording) = (editor("Notes"), Settings { mode: Mode::Record, ..short_check() });
    let traces = Vec::from_iter(gather(Pair::new(&old, &old), &recording).tours.traces().cloned());
    let settings = Settings { baseline: Some(Provenance::default()), ..short_check() };
    let verdict = |new: &Application| {
        let (start, guide) =
            (Evidence::new(settings.clone(), settings.oracle), Guide::Baseline(Baseline::new(&traces, true)));
        judge(&go_on(start, guide, Pair::new(&Application::default(), new), |_| {}), &about(&settings)).verdict
    };
    let mut faulty = old.clone();
    faulty.controls[7].effect = Effect::AddItem("!");
    assert_eq!([verdict(&old), verdict(&faulty)], [Verdict::Clean, Verdict::Regressed]);
}

/// The verdict when the first launch of `first` has only been looked at, and all others are of `later`.
fn verdict_after_a_glimpse(first: &Application, later: &Application, require: Tier) -> (Verdict, Vec<String>) {
    let settings = Settings { require, ..short_check() };
    let trace = gather(Pair::new(first, first), &settings).tours.trace(0).clone();
    let mut start = Evidence::new(settings.clone(), settings.oracle);
    start.absorb(Trace::new(trace.request, trace.steps[..1].to_vec()));
    let summary = judge(&go_on(start, Guide::None, Pair::new(later, later), |_| {}), &about(&settings));
    (summary.verdict, summary.untested.into_iter().map(|untested| untested.reason).collect())
}

#[test]
fn control_that_no_launch_shows_again_is_listed_and_holds_up_only_a_run_of_all_events() {
    let later = editor("Notes");
    let first = Application::of(later.controls.iter().cloned().chain([Control::saying("Stop indexing")]));
    for (require, verdict) in [(Tier::Commands, Verdict::Clean), (Tier::Events, Verdict::Incomplete)] {
        let (own, reasons) = verdict_after_a_glimpse(&first, &later, require);
        assert_eq!(own, verdict);
        assert!(reasons.contains(&"unreachable".to_owned()), "{reasons:?}");
    }
}

#[test]
fn a_button_that_only_later_tests_enable_is_tested_but_not_owed() {
    let options = [
        Control::new("Expert", Effect::Flip(1)),
        Control { needs: Some(1), ..Control::saying("Purge") },
        Control::new("Close", Effect::Close),
    ];
    let options = options.map(|control| control.in_window(1)).into_iter();
    let (notes, settings) =
        (Application::of(options.chain([Control::new("Options...", Effect::Open(1))])), Settings::default());
    let traces = Vec::from_iter(gather(Pair::new(&notes, &notes), &settings).tours.traces().cloned());
    let purge = |trace: &Trace| trace.steps.iter().position(|step| format!("{:?}", step.acts).contains("Purge"));
    let (tour, step) = traces.iter().enumerate().find_map(|(tour, trace)| Some((tour, purge(trace)?))).unwrap();
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    traces[..tour].iter().for_each(|trace| evidence.absorb(trace.clone()));
    evidence.absorb(Trace::new(traces[tour].request.clone(), traces[tour].steps[..step].to_vec()));
    let graph = &evidence.graphs.before;
    let purge = graph.events().find(|event| event.wording.caption == "Purge").unwrap();
    assert!(purge.reach.is_feasible && graph.tier(purge) == Tier::Events);
}
