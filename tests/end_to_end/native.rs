//! GTK 2 and 4, Qt, what is built on those, and what has no widgets. GTK 3 goes through the conformance suite.

use crate::conformance::controls::COMMON;
use crate::support::{Echo, ONCE, PATCHED, PYTHON, Stage, UNPATCHED, expect_echoes_with};

const OPENED: Echo = (r#"choose the file "my notes.txt" in the file chooser in dialog "Open""#, "opened tea");
const QUIET_FIREFOX: &str = r#"user_pref("browser.preonboarding.enabled", false);
    user_pref("browser.aboutwelcome.enabled", false); user_pref("datareporting.policy.dataSubmissionEnabled", false);"#;

fn expect_controls(command: &str, app: &str, echoes: &[Echo]) {
    let stage = Stage::with_scripts_run_by(command, app, PATCHED);
    stage.write("my notes.txt", "tea");
    expect_echoes_with(&stage, &["--open", "my notes.txt"], &[echoes, &[OPENED]].concat());
}

#[test]
fn gtk_2() {
    let fault = Stage::with_scripts("gtk2_counter", PATCHED).check(ONCE).expect_seen("changed text");
    assert_eq!((fault.trigger(), &*fault.after), ("Count", "Three words"));
}

#[test]
fn gtk_4() {
    let has = ["Open", "Run", "Bold", "text field"];
    let echoes = COMMON.iter().copied().filter(|(event, _)| has.iter().any(|name| event.contains(name)));
    expect_controls(PYTHON, "gtk4_controls", &Vec::from_iter(echoes));
}

#[test]
fn qt_5() {
    expect_controls(&format!("BINDING=PyQt5 {PYTHON}"), "qt_controls", COMMON);
}

#[test]
fn qt_6() {
    expect_controls(&format!("BINDING=PyQt6 {PYTHON}"), "qt_controls", COMMON);
}

#[test]
fn a_qt_widget_is_not_taken_for_the_one_whose_number_it_got() {
    let stage = Stage::with_scripts("qt_successor", PATCHED);
    stage.write("tests.txt", ["Next", "Next", "Count"].map(|name| format!("click button \"{name}\"\n")).concat());
    let run = stage.check(&["--tests", "tests.txt", "--steps", "3", "--only-explore"]);
    assert!(run.labels().iter().any(|label| label == "Two words"), "{:?}", run.labels());
}

#[test]
fn qt_quick() {
    Stage::with_scripts("quick_counter", PATCHED).check(ONCE).expect_miscount();
}

#[test]
fn wx_widgets() {
    Stage::with_scripts("wx_counter", PATCHED).check(ONCE).expect_miscount();
}

#[test]
fn swt() {
    let stage = Stage::new();
    stage.write("app/SwtCounter.java", include_str!("../native/SwtCounter.java"));
    stage.shell("javac -Xlint:all,-path -Werror -cp /usr/share/java/swt4.jar app/SwtCounter.java");
    let commands = ["Two", "Three"].map(|count| format!("java -cp /usr/share/java/swt4.jar:./app SwtCounter {count}"));
    stage.comparing(&[&commands[0], &commands[1]]).check(ONCE).expect_miscount();
}

#[test]
fn a_web_engine_s_list_text_editor_and_menu_are_read() {
    let (stage, page) = (Stage::new(), include_str!("../native/mail.html"));
    stage.write("before/mail.html", page);
    stage.write("after/mail.html", page.replace("Two", "Three"));
    stage.write("settings/.profile/user.js", QUIET_FIREFOX);
    let steps = [
        r#"select list item "Delivery""#,
        r#"type "Ada" into text field "To""#,
        r#"type "tea" into "Document""#,
        r#"click button "Firefox""#,
        r#"click button "New tab""#,
    ];
    stage.write("tests.txt", steps.join("\n"));
    let options = ["--run", "firefox-esr --profile ~/.profile /app/mail.html", "--home", "settings"];
    let options = [&options[..], &["--tests", "tests.txt", "--steps", "5", "--only-explore"]].concat();
    let run = stage.comparing(&["before", "after"]).check(&options);
    let labels = run.labels();
    assert!(
        ["Two words", "For Ada", "Two of tea"].iter().all(|text| labels.iter().any(|label| label == text)),
        "{labels:?}"
    );
    assert!(run.tours().concat().last().unwrap().eq_ignore_ascii_case(steps[4]));
}

#[test]
fn what_lies_behind_a_menu_button_is_a_main_task() {
    let run = Stage::with_scripts("menu_button", PATCHED).check(&["--coverage", "tasks", "--only-explore"]);
    assert_eq!(run.expect_seen("changed text").values(), ("Two words", "Three words"));
}

#[test]
fn printing_is_seen_through_a_dialog_that_is_drawn_inside_the_window() {
    let run = Stage::with_scripts("inner_dialog", PATCHED).check(&["--coverage", "tasks", "--only-explore"]);
    assert!(run.expect_seen("changed file").after.contains("Three words"));
}

#[test]
fn an_application_that_lives_in_the_tray_is_tested_by_its_icon() {
    let fault = Stage::with_scripts("tray_icon", PATCHED).check(ONCE).expect_seen("changed text");
    assert_eq!(fault.values(), ("Two words", "Three words"));
}

#[test]
fn a_splash_screen_is_waited_out() {
    Stage::with_scripts("splash", PATCHED).check(ONCE).expect_miscount();
}

#[test]
fn a_service_is_started_on_demand_and_hides_no_crash() {
    let stage = Stage::with_scripts("served", PATCHED);
    let service = "[D-BUS Service]\nName=org.example.Store\nExec=/usr/bin/python3 /app/main.py --service\n";
    stage.write_both("dbus-1/services/store.service", service);
    let run = stage.check(&[ONCE, &["--env", "XDG_DATA_DIRS=/app:/usr/share"]].concat());
    assert_eq!(run.expect_seen("crash exit").trigger(), "Count");
}

#[test]
fn a_program_that_needs_a_bus_before_it_loads_its_toolkit_gets_one() {
    let command = format!("printenv DBUS_SESSION_BUS_ADDRESS && {PYTHON}");
    Stage::with_scripts_run_by(&command, "counter", PATCHED).check(ONCE).expect_miscount();
}

#[test]
fn a_desktop_entry_stands_for_its_command() {
    let stage = Stage::with_scripts("counter", PATCHED);
    for side in ["before", "after"] {
        let command = format!("env -C ./{side} {PYTHON} %F");
        stage
            .write(format!("{side}.desktop"), format!("\u{feff}[Desktop Entry]\r\nName=Counter\r\nExec={command}\r\n"));
    }
    stage.comparing(&["before.desktop", "after.desktop"]).check(ONCE).expect_miscount();
}

#[test]
fn an_application_with_no_widgets_is_checked_by_its_screen_and_is_never_clean() {
    let mute = format!("NO_AT_BRIDGE=1 {PYTHON}");
    let run = Stage::with_scripts_run_by(&mute, "counter", PATCHED).check(ONCE);
    assert!(
        run.differences().iter().any(|it| it.kind == "screen" && it.severity == "changed"),
        "{:#?}",
        run.differences()
    );
    let same = Stage::with_scripts("painted", UNPATCHED).check(ONCE);
    assert!(same.differences().is_empty() && same.summary()["verdict"] == "incomplete");
}

#[test]
fn what_is_past_a_reading_limit_and_the_formatting_of_a_text() {
    let run = Stage::with_scripts("long", PATCHED).check(ONCE);
    assert_eq!(run.expect_seen("broken missing").widget, "Apply");
    assert_eq!(run.expect_seen("changed text").values(), ("Total 40", "Total NaN"));
    assert_eq!(run.expect_seen("changed format").values(), ("bold: Dear", ""));
}

#[test]
fn lost_check_marks_are_one_finding_and_closing_the_last_window_is_no_crash() {
    let run = Stage::with_scripts("marks", PATCHED).check(ONCE);
    let [_, marks, kind] = ["broken window-missing", "changed state", "info moved"].map(|it| run.expect_seen(it));
    assert!(run.differences().iter().all(|difference| difference.severity != "crash"));
    assert!(["Wrap", "Ruler", "Grid"].iter().all(|name| marks.widget.contains(name)));
    assert_eq!(
        kind.title,
        r#"Menu item "Wrap" is now a menu item instead of a checkable menu item (and 2 more like it)"#
    );
}

#[test]
fn memory_that_has_doubled_is_told_even_by_a_run_of_one_tour() {
    let stage = Stage::with_scripts("counter", UNPATCHED);
    let program = std::fs::read_to_string(stage.path("after/main.py")).unwrap();
    stage.write("after/main.py", format!("ballast = b'x' * (300 << 20)\n{program}"));
    let summary = stage.check(&["--coverage", "tasks"]).summary();
    let remarks = summary["remarks"].as_array().unwrap().iter().map(|remark| remark.as_str().unwrap());
    let sizes = remarks.filter(|it| it.contains("MiB")).flat_map(|it| it.split(' ').flat_map(str::parse::<u32>));
    let sizes = Vec::from_iter(sizes);
    assert!(matches!(sizes[..], [after, before, 3] if (250..350).contains(&(after - before))), "{summary:#}");
}
