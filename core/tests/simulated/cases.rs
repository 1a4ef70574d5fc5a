use patchwalk_core::evidence::Evidence;
use patchwalk_core::settings::Settings;
use patchwalk_core::state::Pair;
use patchwalk_core::summary::judge;
use patchwalk_core::{Lifetime, Verdict};

use crate::application::{Application, Control, Effect};
use crate::{about, check, checks, event_coverage, gather, titles};

fn with(control: Control) -> Application {
    Application::of([Control::saying("Copy"), control, Control::saying("Zoom")])
}

#[test]
fn a_race_that_both_versions_have_is_seldom_a_finding() {
    for percent in [10, 30, 50] {
        let racy = with(Control::new("Load", Effect::Race("Loaded", "Loading", percent)));
        let alarms = checks(&racy, &racy).take(200).filter(|summary| summary.verdict != Verdict::Clean).count();
        assert!(alarms <= 2, "{alarms} false alarms in 200 runs, for a race lost {percent}% of the time");
    }
}

#[test]
fn a_race_of_the_new_version_alone_is_a_finding_with_its_frequency() {
    let before = with(Control::new("Load", Effect::Say("Loaded".into())));
    let after = with(Control::new("Load", Effect::Race("Loaded", "Loading", 60)));
    let saw_it: Vec<_> =
        checks(&before, &after).take(100).filter(|summary| summary.findings.len() + summary.flaky.len() > 0).collect();
    let found: Vec<_> = saw_it.iter().filter_map(|summary| summary.findings.first()).collect();
    assert!(saw_it.len() > 40 && found.len() + 2 >= saw_it.len(), "found in {} of {} runs", found.len(), saw_it.len());
    assert!(found.iter().any(|finding| finding.recurrence.seen < finding.recurrence.tries));
}

#[test]
fn a_spinner_that_stops_anywhere_is_no_finding() {
    let busy = with(Control::new("Load", Effect::Spin));
    let mut masks = 0;
    for settings in (0..100).map(|seed| Settings { seed, ..event_coverage() }) {
        let evidence = gather(Pair::new(&busy, &busy), &settings);
        assert_eq!(titles(&judge(&evidence, &about(&settings))), [""; 0]);
        masks += evidence.noise.masks().filter(|mask| mask.property == "pixels").count();
    }
    assert!(masks > 50, "{masks}");
}

fn starting_with(effect: Effect) -> Application {
    Application { at_start: Some(effect), ..with(Control::saying("Paste")) }
}

#[test]
fn a_start_up_race_that_both_versions_have_is_seldom_a_finding() {
    for percent in [10, 30, 50] {
        let racy = starting_with(Effect::Race("Connected", "Waiting", percent));
        let alarms = checks(&racy, &racy).take(200).filter(|summary| summary.verdict != Verdict::Clean).count();
        assert!(alarms <= 2, "{alarms} false alarms in 200 runs, for a race lost {percent}% of the time");
    }
}

#[test]
fn a_start_up_race_of_the_new_version_alone_is_a_finding() {
    let (before, after) =
        (starting_with(Effect::Say("Connected".into())), starting_with(Effect::Race("Connected", "Waiting", 50)));
    let by_default = |seed| check(&before, &after, &Settings { seed, ..Settings::default() });
    let found: Vec<_> = (0..100).filter_map(|seed| by_default(seed).findings.pop()).collect();
    assert!(found.len() >= 90, "found in {} of 100 runs", found.len());
    assert!(found.iter().all(|finding| finding.after == "Waiting" && finding.steps.is_empty()));
}

#[test]
fn menus_that_fill_as_they_open_are_no_difference() {
    let eager = Application::of(["Cut", "Copy"].map(|name| Control::saying(name).in_menu("Edit")));
    let lazy = Application { fills_menus_late: true, ..eager.clone() };
    for summary in [check(&eager, &lazy, &event_coverage()), check(&lazy, &eager, &event_coverage())] {
        assert_eq!((summary.verdict, titles(&summary)), (Verdict::Clean, vec![]));
    }
    let shorter = Application { controls: lazy.controls[..1].to_vec(), ..lazy };
    assert_eq!(
        titles(&check(&eager, &shorter, &event_coverage())),
        [r#"broken: Menu item "Copy" is missing from menu "Edit""#]
    );
}

#[test]
fn a_new_name_is_judged_by_its_effect() {
    let before = with(Control::new("Remove", Effect::Say("Removed".into())));
    let renamed = check(&before, &with(Control::new("Delete", Effect::Say("Removed".into()))), &event_coverage());
    assert_eq!(titles(&renamed), [r#"info: Button "Remove" is now button "Delete""#]);
    assert_eq!(renamed.verdict, Verdict::Clean);

    let replaced = check(&before, &with(Control::new("Share", Effect::Say("Shared".into()))), &event_coverage());
    let expected =
        [r#"broken: Button "Remove" is missing from window "Main""#, r#"info: Button "Share" is new in window "Main""#];
    assert_eq!(titles(&replaced), expected);
}

#[test]
fn a_dialog_that_does_not_open_is_one_finding() {
    let inside = [Control::saying("Apply").in_window(1), Control::new("OK", Effect::Close).in_window(1)];
    let with_opener = |effect| Application::of([Control::new("Settings", effect)].into_iter().chain(inside.clone()));
    let summary = check(&with_opener(Effect::Open(1)), &with_opener(Effect::Nothing), &event_coverage());
    assert_eq!(titles(&summary), [r#"broken: Dialog "Options" is not there when you click button "Settings""#]);
    assert_eq!(summary.findings[0].lifetime, Lifetime::Persistent);
    assert_eq!(summary.unfinished, [""; 0]);
}

#[test]
fn steps_are_cut_to_those_that_matter() {
    let application = |text| {
        let others = ["Alpha", "Bravo", "Charlie", "Delta", "Echo"].map(Control::saying);
        let setters = [Control::new("First", Effect::Set(1)).in_menu("File"), Control::new("Second", Effect::Set(2))];
        Application::of(others.into_iter().chain(setters).chain([Control::new("Sum", Effect::SayIf(vec![1, 2], text))]))
    };
    for seed in 0..10 {
        let summary = check(&application("Right"), &application("Wrong"), &Settings { seed, ..Settings::default() });
        assert_eq!(titles(&summary), [r#"changed: A label in window "Main" shows "Wrong" instead of "Right""#]);
        let mut steps = summary.findings[0].steps.clone();
        steps.sort();
        assert_eq!(
            steps,
            [r#"click button "Second""#, r#"click button "Sum""#, r#"click menu "File""#, r#"click menu item "First""#]
        );
    }
}

#[test]
fn an_old_version_that_mostly_fails_earns_no_clean_verdict() {
    let failing = Application::of([
        Control::new("Open", Effect::Throw),
        Control::new("Save", Effect::Throw),
        Control::saying("Help"),
    ]);
    let summary = check(&failing, &failing, &event_coverage());
    assert_eq!((summary.verdict, titles(&summary)), (Verdict::Incomplete, vec![]));
    let [reason] = &summary.unfinished[..] else { panic!("{:?}", summary.unfinished) };
    assert!(reason.starts_with("the old version itself fails on 2 of the 3 events tried (when you click "), "{reason}");
}

#[test]
fn a_rare_exception_of_both_versions_is_no_finding() {
    let racy = with(Control::new("Load", Effect::ThrowSometimes(8)));
    let summaries: Vec<_> = checks(&racy, &racy).take(300).collect();
    assert!(summaries.iter().filter(|summary| summary.verdict == Verdict::Regressed).count() <= 1);
    assert!(summaries.iter().any(|summary| !summary.flaky.is_empty()), "the race was never lost");
}

#[test]
fn no_run_is_clean_in_which_the_new_version_alone_threw() {
    let (before, after) =
        (with(Control::new("Load", Effect::Nothing)), with(Control::new("Load", Effect::ThrowSometimes(40))));
    let threw: Vec<_> =
        checks(&before, &after).take(100).filter(|summary| summary.findings.len() + summary.flaky.len() > 0).collect();
    assert!(threw.len() > 20 && threw.iter().all(|summary| summary.verdict != Verdict::Clean));
    assert!(threw.iter().filter(|summary| summary.verdict == Verdict::Regressed).count() * 10 >= threw.len() * 9);
}

#[test]
fn two_dead_buttons_that_share_a_status_line_are_two_findings() {
    let before = Application::of(["Alpha", "Bravo", "Charlie", "Delta"].map(Control::saying));
    let mut after = before.clone();
    after.controls[1].effect = Effect::Nothing;
    after.controls[2].effect = Effect::Nothing;
    for summary in checks(&before, &after).take(20) {
        let mut titles = titles(&summary);
        titles.sort();
        assert_eq!(titles, [r#"broken: Button "Bravo" does nothing"#, r#"broken: Button "Charlie" does nothing"#]);
        assert_ne!(summary.findings[0].id, summary.findings[1].id);
    }
}

#[test]
fn one_changed_word_in_many_messages_is_one_finding() {
    let saying = |verb| {
        Application::of(
            ["Alpha", "Bravo", "Charlie"].map(|name| Control::new(name, Effect::Say(format!("{verb} {name}")))),
        )
    };
    assert_eq!(check(&saying("Did"), &saying("Done"), &event_coverage()).findings.len(), 1);
}

#[test]
fn the_thirtieth_numbered_button_is_pressed() {
    let before = Application::of((1..=30).map(|number| Control::saying(&format!("Action {number}"))));
    let mut after = before.clone();
    after.controls[29].effect = Effect::Throw;
    assert_eq!(
        titles(&check(&before, &after, &event_coverage())),
        [r#"crash: Uncaught Oops when you click button "Action 30" (and 1 related difference)"#]
    );
}

#[test]
fn questions_that_look_alike_are_each_answered() {
    let asking = |effect| {
        let questions = [Control::new("Delete", Effect::Open(4)), Control::new("Reset", Effect::Open(5))];
        Application::of(
            questions
                .into_iter()
                .chain([Control::new("Yes", Effect::Close).in_window(4), Control::new("Yes", effect).in_window(5)]),
        )
    };
    let (before, after) = (asking(Effect::Close), asking(Effect::Exit));
    for summary in checks(&before, &after).take(10) {
        assert_eq!(summary.findings.len(), 1);
        assert_eq!(summary.findings[0].steps, [r#"click button "Reset""#, r#"click button "Yes""#]);
    }
}

#[test]
fn next_is_pressed_until_the_last_page() {
    let wizard = |effect| {
        Application::of([
            Control::new("Next", Effect::Advance),
            Control { needs: Some(3), ..Control::new("Install", effect) },
        ])
    };
    let summary = check(&wizard(Effect::Nothing), &wizard(Effect::Throw), &event_coverage());
    assert_eq!(summary.findings.len(), 1);
    assert_eq!(
        summary.findings[0].steps,
        [[r#"click button "Next""#; 4].as_slice(), &[r#"click button "Install""#]].concat()
    );
}

#[test]
fn a_new_name_that_at_first_shows_no_effect_is_tried_again() {
    let named = |name| Application::of([Control::saying("Fill"), Control::new(name, Effect::Say("Ready".into()))]);
    let (before, after) = (named("Clear"), named("Reset"));
    for summary in checks(&before, &after).take(10) {
        assert_eq!(titles(&summary), [r#"info: Button "Clear" is now button "Reset""#]);
    }
}

#[test]
fn a_form_is_submitted_before_it_is_cancelled() {
    let form = [Control::new("Cancel", Effect::Close), Control::new("OK", Effect::Close), Control::saying("Fill")];
    let application = Application::of(
        form.map(|control| control.in_window(1)).into_iter().chain([Control::new("Edit", Effect::Open(1))]),
    );
    for seed in 0..10 {
        let evidence = gather(Pair::new(&application, &application), &Settings { seed, ..event_coverage() });
        let steps = evidence.tours.trace(0).steps[1..4].iter().map(|step| step.acts.before.clone().unwrap().words);
        assert_eq!(steps.collect::<Vec<_>>(), ["Edit", "Fill", "OK"].map(|name| format!("click button \"{name}\"")));
    }
}

#[test]
fn a_lost_row_of_controls_is_one_finding_though_a_new_control_has_its_spot() {
    let before = Application::of(["Copy", "Small", "Medium", "Large", "Zoom"].map(Control::saying));
    let summary = check(&before, &with(Control::saying("Scale")), &event_coverage());
    assert_eq!(
        summary.findings.iter().map(|finding| &finding.widget).collect::<Vec<_>>(),
        ["Small; Medium; Large", "Scale"]
    );
}

#[test]
fn an_exception_that_was_seen_once_is_no_more_certain_to_another_oracle() {
    let (before, after) = (with(Control::new("Load", Effect::Nothing)), with(Control::new("Load", Effect::Throw)));
    let mut first = gather(Pair::new(&before, &after), &event_coverage()).tours.trace(0).clone();
    first.steps.truncate(1 + first.steps.iter().position(|step| !step.states.after.incidents.is_empty()).unwrap());
    for oracle in ["default", "L3"] {
        let mut evidence = Evidence::new(event_coverage(), oracle.parse().unwrap());
        evidence.absorb(first.clone());
        let summary = judge(&evidence, &about(&event_coverage()));
        assert_eq!((summary.verdict, summary.unconfirmed.len()), (Verdict::Incomplete, 1), "{oracle}");
    }
}

#[test]
fn a_hang_that_both_versions_have_is_no_finding_but_a_new_one_is() {
    let [steady, stalling, stuck] =
        [0, 40, 100].map(|percent| with(Control::new("Load", Effect::HangSometimes(percent))));
    let alarms = checks(&stalling, &stalling).take(200).filter(|summary| summary.verdict == Verdict::Regressed).count();
    assert!(alarms <= 2, "{alarms} false alarms in 200 runs");
    assert_eq!(check(&steady, &stuck, &event_coverage()).verdict, Verdict::Regressed);
}
