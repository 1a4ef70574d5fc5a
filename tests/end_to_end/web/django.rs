//! A real framework's pages, with a database and a login. `Running::finish` checks that the database is unchanged.

use std::process::Command;

use crate::support::{Stage, UNPATCHED, cached, output_of};

/// The system's own, which is the one that a sandbox sees.
const PYTHON: &str = "/usr/bin/python3";
const PASSWORD: &str = "swordfish-of-the-north";
const STEPS: &str = r#"
type "ada" into text field "Username"
type "${PASSWORD}" into text field "Password"
click button "Log in"
"#;
const TESTS: &str = r#"
click link "Add"
type "Chores" into text field "Title"
click button "Save"
click link "Groceries"
click link "Delete"
click button "Yes, I’m sure"
"#;
const RECORDS: &str = r#"
import os
from django.contrib.auth.models import User
from notes.models import Note
User.objects.create_superuser("ada", password=os.environ["PASSWORD"])
Note.objects.create(title="Groceries")
"#;

/// Beside `manage.py`, Django is found with no further setting.
fn install(stage: &Stage, folder: &str, version: &str) {
    stage.page(folder, "django_admin", UNPATCHED);
    output_of(Command::new("cp").arg("-a").arg(cached(&format!("django-{version}")).join(".")).arg(stage.path(folder)));
    for task in [&["migrate", "--run-syncdb"][..], &["shell", "--command", RECORDS]] {
        output_of(
            Command::new(PYTHON).arg("manage.py").args(task).current_dir(stage.path(folder)).env("PASSWORD", PASSWORD),
        );
    }
}

#[test]
fn admin_site_is_explored_past_its_login_and_a_record_is_added_and_deleted() {
    let server = format!("{PYTHON} manage.py runserver --noreload");
    let subjects = ["before", "after", "--run", &server, "--url", "http://localhost:8000/admin/"];
    let stage = Stage::new().env("PASSWORD", PASSWORD).comparing(&subjects);
    install(&stage, "before", "5.2.1");
    install(&stage, "after", "5.2.20");
    stage.write("login.txt", STEPS);
    stage.write("tests.txt", TESTS);

    let run = stage.check(&["--login", "login.txt", "--tests", "tests.txt", "--steps", "68"]);
    run.expect(3, []);
    let evidence = run.evidence();
    let steps = || evidence.tours.iter().flat_map(|tour| &tour.trace.steps);
    for news in ["Site administration", "was added successfully", "was deleted successfully"] {
        let is_on_both = |states: [_; 2]| states.iter().all(|state| format!("{state:?}").contains(news));
        assert!(steps().any(|step| is_on_both([&step.states.before, &step.states.after])), "{news}");
    }
}
