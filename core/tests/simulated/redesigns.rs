//! Controls that an update has put elsewhere.

use patchwalk_core::Verdict;
use patchwalk_core::settings::{Criterion, Settings};
use patchwalk_core::state::Pair;

use crate::application::{Application, Control, Effect};
use crate::{check, event_coverage, gather, titles};

fn opener(name: &str, window: usize) -> [Control; 2] {
    [Control::new(name, Effect::Open(window)), Control::new("Close", Effect::Close).in_window(window)]
}

fn with(controls: impl IntoIterator<Item = Control>) -> Application {
    Application::of(
        [Control::saying("Copy")].into_iter().chain(controls).chain([Control::saying("Zoom").in_menu("View")]),
    )
}

fn in_dialog(control: Control) -> Application {
    with(opener("More", 1).into_iter().chain([control.in_window(1)]))
}

#[test]
fn a_control_that_moved_into_a_dialog_is_followed_there() {
    let (before, after) = (with([Control::saying("Sort")]), in_dialog(Control::saying("Sort")));
    for coverage in [Criterion::Event, Criterion::Edge] {
        let summary = check(&before, &after, &Settings { coverage: Some(coverage), ..Settings::default() });
        let expected =
            [r#"info: Button "Sort" has moved to window "Options""#, r#"info: Button "More" is new in window "Main""#];
        assert_eq!((titles(&summary), summary.verdict), (expected.map(str::to_owned).into(), Verdict::Clean));
        assert!(summary.findings[0].obsolete.is_empty());
    }
}

#[test]
fn its_test_is_repaired_with_the_new_way_and_finds_what_broke_behind_it() {
    let details =
        |effect| [Control::new("Sum", effect).in_window(2), Control::new("Close", Effect::Close).in_window(2)];
    let before =
        with([Control::new("Totals", Effect::Open(2))].into_iter().chain(details(Effect::Say("All paid".into()))));
    let mut after = in_dialog(Control::new("Totals", Effect::Open(2)));
    after.controls.extend(details(Effect::Say("None found".into())));
    let summary = check(&before, &after, &event_coverage());
    assert_eq!(summary.findings.len(), 3, "{:#?}", titles(&summary));
    assert_eq!(summary.findings[0].after, "None found");
    let steps = [r#"click button "More" (new version only)"#, r#"click button "Totals""#, r#"click button "Sum""#];
    assert_eq!(summary.findings[0].steps, steps);
}

#[test]
fn a_control_that_left_its_dialog_takes_the_opener_with_it() {
    let summary = check(&in_dialog(Control::saying("Sort")), &with([Control::saying("Sort")]), &event_coverage());
    assert_eq!(summary.verdict, Verdict::Clean, "{:#?}", titles(&summary));
    assert_eq!(titles(&summary), [r#"info: Button "More" is gone, and what it led to is now in window "Main""#]);
}

#[test]
fn a_control_that_went_to_another_dialog_is_compared_there() {
    let both = |window| {
        let kept = [Control::saying("Wrap").in_window(1), Control::saying("Trace").in_window(3)];
        with(
            [opener("More", 1), opener("Expert", 3), kept]
                .concat()
                .into_iter()
                .chain([Control::saying("Sort").in_window(window)]),
        )
    };
    let summary = check(&both(1), &both(3), &event_coverage());
    assert_eq!(
        (titles(&summary), summary.verdict),
        (vec![r#"info: Button "Sort" has moved to window "Advanced""#.to_owned()], Verdict::Clean)
    );
    let evidence = gather(Pair::new(&both(1), &both(3)), &event_coverage());
    assert!(evidence.graphs.before.events().any(|event| event.wording.caption == "Sort" && event.history.was_compared));
}

#[test]
fn a_control_with_a_new_name_and_a_new_place_is_known_by_its_effect() {
    let after = in_dialog(Control::new("Arrange", Effect::Say("Did Sort".into())));
    let summary = check(&with([Control::saying("Sort")]), &after, &event_coverage());
    assert_eq!(summary.verdict, Verdict::Clean);
    assert_eq!(titles(&summary)[0], r#"info: Button "Sort" has moved to window "Options", as "Arrange""#);
}

#[test]
fn a_namesake_that_does_something_else_is_not_the_lost_control() {
    for effect in [Effect::Nothing, Effect::Say("Failed".into())] {
        let summary =
            check(&with([Control::saying("Sort")]), &in_dialog(Control::new("Sort", effect)), &event_coverage());
        assert_eq!(titles(&summary)[0], r#"broken: Button "Sort" is missing from window "Main""#);
        assert!(summary.findings[0].detail.contains(r#"that name is in window "Options""#));
    }
}

#[test]
fn a_new_control_does_not_excuse_an_old_one_that_stopped_working() {
    let after = with([Control::new("Sort", Effect::Nothing), Control::new("Order", Effect::Say("Did Sort".into()))]);
    let summary = check(&with([Control::saying("Sort")]), &after, &event_coverage());
    assert_eq!(titles(&summary)[0], r#"broken: Button "Sort" does nothing"#);
}

#[test]
fn tests_behind_a_lost_control_are_obsolete_under_its_finding() {
    let summary = check(&in_dialog(Control::saying("Sort")), &with([]), &event_coverage());
    assert_eq!(titles(&summary), [r#"broken: Button "More" is missing from window "Main""#]);
    let tests = [
        r#"click button "More" (Main)"#,
        r#"close dialog "Options" (Options)"#,
        r#"click button "Close" (Options)"#,
        r#"click button "Sort" (Options)"#,
    ];
    assert_eq!(summary.findings[0].obsolete, tests);
}

#[test]
fn a_pin_pairs_what_nothing_else_would() {
    let pinned = |new: &str| Settings { pins: vec![Pair::new("sort".to_owned(), new.to_owned())], ..event_coverage() };
    let (before, quiet) = (with([Control::new("Sort", Effect::Nothing)]), Control::new("Arrange…", Effect::Nothing));
    for (after, name) in
        [(with([quiet.clone().in_menu("View")]), "View > Arrange"), (in_dialog(quiet), "Options>arrange")]
    {
        assert_eq!(check(&before, &after, &event_coverage()).verdict, Verdict::Regressed);
        let summary = check(&before, &after, &pinned(name));
        assert_eq!((summary.verdict, summary.unused_pins.len()), (Verdict::Clean, 0), "{:#?}", titles(&summary));
        assert_eq!(check(&before, &after, &pinned("Order")).unused_pins, [r#""sort" "Order""#]);
    }
}
