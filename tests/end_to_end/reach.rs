//! Each step records which changed functions ran and which changed files were read, and the probes change nothing.

#[path = "../reach/applications.rs"]
mod applications;

use std::collections::BTreeSet;

use patchwalk_core::patch::{Changes, FileId, Reach};

use crate::support::{Echo, ONCE, Outcome, Stage, User, cached};

fn staged(app: &str) -> Stage {
    let stage = Stage::new().comparing(&[&["before", "after"], applications::options(app)].concat());
    applications::lay_out(app, &stage.path(""));
    stage
}

/// Probes need no root.
fn check(app: &str) -> Outcome {
    staged(app).run_by(User::Ordinary).check(ONCE)
}

/// What the steps of a run have reached, by name.
struct Reached {
    changes: Changes,
    /// With the words of each step, which are empty for a start.
    steps: Vec<(String, Reach)>,
}

impl Reached {
    fn of(run: &Outcome) -> Self {
        let evidence = run.evidence();
        let steps = evidence.tours.steps().map(|step| {
            (step.acts.after.as_ref().map(|act| act.words.clone()).unwrap_or_default(), step.reach.clone())
        });
        Self { changes: evidence.settings.changes.clone(), steps: steps.collect() }
    }

    fn file(&self, id: &FileId) -> &str {
        self.changes.files[id.0 as usize].path.rsplit('/').next().unwrap()
    }

    /// Those of each click on a button, or of each start.
    #[track_caller]
    fn at(&self, button: &str) -> Vec<&Reach> {
        let words = if button.is_empty() { String::new() } else { format!("click button \"{button}\"") };
        let steps = Vec::from_iter(self.steps.iter().filter(|(own, _)| *own == words).map(|(_, reach)| reach));
        assert!(!steps.is_empty(), "no step is `{words}` in {:#?}", self.steps);
        steps
    }

    /// Checks that exactly these functions ran each time.
    #[track_caller]
    fn expect_ran(&self, table: &[(&str, &[&str])]) {
        for (button, expected) in table {
            for reach in self.at(button) {
                let names = reach.ran.iter().map(|id| self.changes.functions[id.0 as usize].name.as_str());
                let names = BTreeSet::from_iter(names.map(|name| name.rsplit('.').next().unwrap()));
                assert_eq!(names, BTreeSet::from_iter(expected.iter().copied()), "at `{button}`");
            }
        }
    }

    #[track_caller]
    fn read(&self, button: &str) -> Vec<&str> {
        self.at(button)[0].read.iter().map(|id| self.file(id)).collect()
    }

    fn unprobed(&self) -> BTreeSet<&str> {
        self.steps.iter().flat_map(|(_, reach)| &reach.unprobed).map(|id| self.file(id)).collect()
    }
}

/// Checks that each button has given its answer on both sides, and that nothing differs or is unprobed.
#[track_caller]
fn undisturbed(run: &Outcome, answers: &[Echo]) -> Reached {
    let click = |(button, answer): &Echo| (&*format!("click button \"{button}\"").leak(), *answer);
    run.expect_answers(&Vec::from_iter(answers.iter().map(click)));
    assert_eq!(run.findings().len(), 0);
    let reached = Reached::of(run);
    assert_eq!(reached.unprobed(), BTreeSet::new());
    reached
}

#[test]
fn page_its_worker_and_what_ran_before_a_navigation() {
    let run = check("page");
    let reached = undisturbed(&run, &[("Count", "Counted"), ("Work", "Worked")]);
    reached.expect_ran(&[("", &[]), ("Count", &["count"]), ("Again", &["count"]), ("Idle", &[])]);
    reached.expect_ran(&[("Work", &["work"]), ("Leave", &["leave"])]);
    assert_eq!((reached.read("Read"), reached.read("Idle")), (vec!["help.txt"], vec![]));
}

#[test]
fn server_and_its_children_with_their_signals() {
    let run = check("server");
    let all_is_well = "traps handlers mask ignored threads stop child library exit 7";
    let reached = undisturbed(&run, &[("Child", all_is_well), ("Java", "Converted exit 0")]);
    reached.expect_ran(&[("Count", &["count", "note"]), ("Again", &["count"]), ("Idle", &[]), ("Java", &["convert"])]);
    let in_child = ["in_handler", "while_blocked", "while_ignored", "in_threads", "in_child", "plug_in"];
    reached.expect_ran(&[("Child", &in_child)]);
    assert_eq!((reached.read("Child"), reached.read("Idle")), (vec!["libplug.so", "signals"], vec![]));
}

#[test]
fn swing_with_a_class_loader_of_its_own() {
    let run = check("swing");
    let reached = undisturbed(&run, &[("Count", "Counted once"), ("Again", "Counted at line 34"), ("Plug", "Plugged")]);
    reached.expect_ran(&[("", &[]), ("Count", &["count"]), ("Again", &["count"]), ("Idle", &[]), ("Plug", &["call"])]);
    assert_eq!(reached.read("Plug"), ["app.jar"]);
    assert_eq!((reached.read("Read"), reached.read("Idle")), (vec!["help.txt"], vec![]));
}

#[test]
fn gtk_in_python_with_a_library_and_a_sitecustomize() {
    let run = check("gtk");
    let reached = undisturbed(&run, &[("Count", "Counted"), ("Export", "Failed at line 9"), ("Site", "Customized")]);
    reached.expect_ran(&[("Count", &["count"]), ("Again", &["count"]), ("Idle", &[]), ("Export", &["export"])]);
    reached.expect_ran(&[("", &[]), ("Plug", &["plug_in"]), ("Replug", &["plug_in"])]);
    assert_eq!((reached.read("Read"), reached.read("Idle")), (vec!["help.txt"], vec![]));
    for states in run.evidence().tours.steps().map(|step| &step.states) {
        assert!(states.before.is_like(&states.after));
    }
}

#[test]
fn electron_in_its_window_and_its_main_process() {
    let electron = format!("'{}' .", cached("electron-41").join("electron").display());
    let run = staged("electron").check(&[ONCE, &["--run", &electron]].concat());
    undisturbed(&run, &[("Count", "Counted")]).expect_ran(&[("Count", &["count"]), ("Note", &["note"])]);
}

#[test]
fn program_that_cannot_be_probed_is_still_checked() {
    let run = check("opaque");
    assert_eq!(run.expect_seen("changed text").values(), ("Counted, old", "Counted, new"));
    let reached = Reached::of(&run);
    assert_eq!(reached.unprobed(), BTreeSet::from(["main.py", "wary"]));
    reached.expect_ran(&[("", &[]), ("Count", &[])]);
}
