//! What a patch does to the order of the tests, and to the proof that a difference needs.

use patchwalk_core::evidence::Evidence;
use patchwalk_core::patch::{
    ChangedFile, ChangedFunction, Changes, Fate, FileId, Language, Lead, LeadSource, Unguided,
};
use patchwalk_core::plan::Guide;
use patchwalk_core::settings::{Criterion, Settings, Tier};
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::trace::Purpose;

use crate::application::{Application, Control, Effect};
use crate::{about, event_coverage, gather, go_on};

const TOPICS: [&str; 5] = ["Fonts", "Colours", "Gutter", "Spelling", "Network"];

fn patch_of(name: &str, strings: &[&str]) -> Changes {
    let file = ChangedFile {
        path: "notes.jar".to_owned(),
        package: None,
        fate: Fate::Changed,
        language: Some(Language::Jvm),
        all_functions: 100,
        texts: Vec::new(),
        is_unmeasured: false,
    };
    let leads = strings.iter().map(|text| Lead { text: text.to_string(), source: LeadSource::Function }).collect();
    let function = ChangedFunction { file: FileId(0), name: name.to_owned(), is_new: false, leads };
    Changes { files: vec![file], functions: vec![function], unguided: None }
}

/// A dialog for each topic. One button of one of them runs the changed function.
fn editor(answer: &str) -> Application {
    let dialog = |(topic, window): (&str, usize)| {
        let button = |verb: &str| match (verb, topic) {
            ("Recount", "Gutter") => Control::new("Recount lines", Effect::Say(answer.to_owned())).running(&[0]),
            _ => Control::saying(&format!("{verb} {}", ["all", "some"][window % 2])),
        };
        let buttons = ["Reset", "Preview", "Sort", "Recount"].map(button).into_iter();
        let buttons = buttons.chain([Control::new("Close", Effect::Close)]).map(move |it| it.in_window(window));
        Vec::from_iter(buttons.chain([Control::new(&format!("{topic}..."), Effect::Open(window))]))
    };
    Application::of(TOPICS.into_iter().zip(1..).flat_map(dialog))
}

fn steps_to_the_patch(settings: &Settings) -> usize {
    let evidence = gather(Pair::new(&editor("Two"), &editor("Two")), settings);
    evidence.tours.steps().position(|step| !step.reach.ran.is_empty()).unwrap()
}

fn commands(evidence: &Evidence, purpose: Purpose) -> Vec<Vec<String>> {
    let traces = evidence.tours.traces().filter(|trace| trace.request.purpose == purpose);
    traces
        .map(|it| it.steps.iter().filter_map(|step| Some(step.acts.before.as_ref()?.words.clone())).collect())
        .collect()
}

#[test]
fn a_name_and_a_string_lead_straight_to_the_changed_function() {
    let changes = patch_of("notes.GutterDialog.update", &["Recount lines"]);
    for seed in 0..4 {
        let steered = Settings { changes: changes.clone(), seed, ..Settings::default() };
        assert_eq!(steps_to_the_patch(&steered), 2);
        assert!(steps_to_the_patch(&Settings { no_steering: true, ..steered }) > TOPICS.len());
    }
}

#[test]
fn a_patch_that_cannot_guide_changes_no_test() {
    let changes = Changes { unguided: Some(Unguided::CannotProbe), ..patch_of("GutterDialog", &["Recount lines"]) };
    assert_eq!(
        steps_to_the_patch(&Settings { changes, ..Settings::default() }),
        steps_to_the_patch(&Settings::default())
    );
}

#[test]
fn leads_order_the_main_tasks_and_add_none() {
    let tasks = Settings { coverage: Some(Criterion::Tasks), require: Tier::Tasks, ..Settings::default() };
    let steered = Settings { changes: patch_of("notes.GutterDialog.update", &["Recount lines"]), ..tasks };
    let clicks = commands(&gather(Pair::new(&editor("Two"), &editor("Two")), &steered), Purpose::Rip).concat();
    assert!(clicks[0].contains("Gutter") && clicks.iter().all(|click| !click.contains("Recount")), "{clicks:?}");
}

#[test]
fn changed_code_is_tried_with_other_settings_and_from_a_fresh_start() {
    let notes = |text: &'static str| {
        let switches = (1..4).map(|flag| Control::new(TOPICS[flag as usize], Effect::Flip(flag)).in_window(1));
        let others = [
            Control::new("Tools...", Effect::Open(1)),
            Control::new("Count", Effect::SayIf(vec![1, 2, 3], text)).running(&[0]).in_window(1),
            Control::new("Close", Effect::Close).in_window(1),
        ];
        Application::of(switches.chain(others))
    };
    let settings = Settings { changes: patch_of("a", &[]), ..Settings::default() };
    let evidence = gather(Pair::new(&notes("Two"), &notes("Three")), &settings);
    let first_finding = evidence.tours.traces().find(|trace| format!("{:?}", trace.steps).contains("Three"));
    assert_eq!(first_finding.unwrap().request.purpose, Purpose::Patch);
    let is_fresh = |clicks: &Vec<String>| clicks[0].contains("Tools") && clicks[1].contains("Count");
    assert!(commands(&evidence, Purpose::Patch).iter().any(is_fresh));
    assert_eq!(judge(&evidence, &about(&settings)).findings[0].code, ["a"]);
}

#[test]
fn edges_that_touch_the_patch_go_first() {
    let settings = Settings { changes: patch_of("a", &[]), ..Settings::default() };
    let buttons = TOPICS.map(Control::saying).into_iter().chain([Control::saying("Count").running(&[0])]);
    let application = Application::of(buttons);
    let tours = commands(&gather(Pair::new(&application, &application), &settings), Purpose::Edges);
    let counts = |clicks: &[String]| clicks.iter().filter(|click| click.contains("Count")).count();
    assert!(3 * counts(&tours[0]) > tours[0].len() && counts(tours.last().unwrap()) == 0, "{tours:?}");
}

#[test]
fn a_difference_apart_from_the_patch_needs_another_launch_and_is_still_found() {
    let launches = |functions: &[u32]| {
        let notes =
            |text: &str| Application::of([Control::new("Count", Effect::Say(text.to_owned())).running(functions)]);
        let settings = Settings { changes: patch_of("a", &[]), ..event_coverage() };
        let (start, mut first) = (Evidence::new(settings.clone(), settings.oracle), None);
        go_on(start, Guide::None, Pair::new(&notes("Two"), &notes("Three")), |evidence| {
            first = first.or(judge(evidence, &about(&settings)).findings.first().map(|it| it.recurrence.seen));
        });
        first.unwrap()
    };
    assert_eq!(launches(&[]), launches(&[0]) + 1);
}

#[test]
fn a_mnemonic_does_not_hide_a_caption() {
    for caption in ["Re&count lines", "Re_count lines", "Recount li$nes"] {
        let settings = Settings { changes: patch_of("notes.GutterDialog.update", &[caption]), ..Settings::default() };
        assert_eq!(steps_to_the_patch(&settings), 2, "{caption}");
    }
}

#[test]
fn a_window_that_a_caption_points_to_is_gone_through_at_once() {
    let settings = Settings { changes: patch_of("a", &["Gutter..."]), ..Settings::default() };
    assert!(steps_to_the_patch(&settings) <= 5);
}

#[test]
fn a_crash_in_changed_code_ends_its_tour_and_gets_all_its_tries_at_once() {
    let with = |effect: Effect| {
        let tools = (0..10).map(|number| Control::saying(&format!("Tool {number}")));
        Application::of(tools.chain([Control::new("Recount", effect).running(&[0])]))
    };
    let settings = Settings { changes: patch_of("a", &["Recount"]), jobs: 2, ..Settings::default() };
    let (start, mut first) = (Evidence::new(settings.clone(), settings.oracle), None);
    go_on(start, Guide::None, Pair::new(&with(Effect::Nothing), &with(Effect::Throw)), |evidence| {
        if first.is_none() && judge(evidence, &about(&settings)).findings.iter().any(|it| it.confirmed) {
            first = Some(evidence.clone());
        }
    });
    let evidence = first.unwrap();
    assert_eq!((evidence.tours.len(), evidence.tours.trace(0).steps.len()), (4, 2));
}
