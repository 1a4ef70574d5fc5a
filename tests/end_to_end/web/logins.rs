//! Every tour begins logged in, and no output holds a secret.

use serde_json::json;

use crate::support::{ONCE, PATCHED, Stage, UNPATCHED};

/// However a secret is escaped, its letters stay as they are.
const PASSWORD: &str = "swordfish &\"é/ swordfish";
const SESSION: &str = "5e55105e55105e55105e5510";
const TOKEN: &str = "70ce270ce270ce270ce2";
const STEPS: &str = "# Any user will do.
1. type \"ada\" into text field \"Username\"
2. type \"${PASSWORD}\" into text field \"Password\"
3. click button \"Log in\"
";
const WITH_STEPS: &[&str] = &["--coverage", "event", "--only-explore", "--login", "login.txt"];
/// What comes after is the login form, with all that can be typed into it.
const UP_TO_LOGGING_OUT: &[&str] = &["--steps", "6"];

fn members(patch: &str) -> Stage {
    let stage = Stage::with_pages("members", patch).env("PASSWORD", PASSWORD);
    stage.write_both("password.txt", PASSWORD);
    stage.write("login.txt", STEPS);
    stage
}

#[test]
fn steps_log_in_and_log_out_does_not_end_the_run() {
    let run = members(PATCHED).check(&[WITH_STEPS, UP_TO_LOGGING_OUT].concat());
    let change = run.expect_seen("changed text");
    assert!(change.before.starts_with("Member ${PASSWORD} ") && change.after.starts_with("Stranger ${PASSWORD} "));
    assert_eq!(change.trigger(), "Profile");
    assert!(run.tours().concat().contains(&r#"click link "Log out""#.to_owned()));
    run.expect_hidden("swordfish");
}

#[test]
fn rip_that_gets_past_the_form_by_itself_is_not_locked_out() {
    let (stage, values) = (members(UNPATCHED), ["--value", "Username", "ada", "--value", "Password", "-1"]);
    stage.write_both("password.txt", "-1");
    let rip = ["rip", "before", "--run", "node server.mjs", "--url", "http://localhost:8000/"];
    assert!(stage.run(&rip).stdout.contains("no tour got past the login form"));
    stage.run(&[rip, values].concat()).expect_clean();
}

#[test]
fn storage_state_logs_in() {
    let stage = members(PATCHED);
    stage.write_both("password.txt", "unused");
    let state = json!({
        "cookies": [{
            "name": "session", "value": SESSION, "domain": "localhost", "path": "/", "expires": -1,
            "httpOnly": false, "secure": false, "sameSite": "Lax",
        }],
        "origins": [{"origin": "http://localhost:8000", "localStorage": [{"name": "token", "value": TOKEN}]}],
    });
    stage.write("state.json", state.to_string());
    let run = stage.check(&[ONCE, UP_TO_LOGGING_OUT, &["--storage-state", "state.json"]].concat());
    let [old, new] = ["Member", "Stranger"].map(|who| format!("{who} unused session=${{session}} ${{token}}"));
    run.expect_seen_changes(&[[r#"click button "Profile""#, &old, &new]]);
    run.expect_hidden(SESSION);
    run.expect_hidden(TOKEN);
}

#[test]
fn wrong_password_is_refused_with_the_answer_of_the_page() {
    let run = members(UNPATCHED).env("PASSWORD", "herring").check(WITH_STEPS);
    run.expect_refusal("could not be logged in to", "--login");
    assert!(run.stderr.contains("${PASSWORD} is not the password"));
    run.expect_hidden("herring");
}

#[test]
fn login_that_the_update_breaks_is_a_finding() {
    let stage = members(UNPATCHED);
    stage.write("after/password.txt", "another");
    let run = stage.check(WITH_STEPS);
    let [crash] = run.expect(1, ["persistent crash not-started:"]);
    assert!(crash.after.contains("could not be logged in to") && crash.detail.contains("is not the password"));
    run.expect_hidden("swordfish");
}

#[test]
fn step_that_fits_nothing_names_the_nearest() {
    let stage = members(UNPATCHED);
    stage.write("login.txt", STEPS.replace("Username", "User name"));
    let cause = r#"at line 2 of login.txt, there is no such control; the nearest: text field "Username"#;
    stage.check(WITH_STEPS).expect_refusal(cause, "--login");
}

#[test]
fn files_that_cannot_be_used() {
    let stage = members(UNPATCHED);
    let cases = [
        (
            STEPS.replace("PASSWORD", "UNSET"),
            "line 3 of login.txt needs the environment variable UNSET",
            "export UNSET=",
        ),
        ("\nenter swordfish".to_owned(), "line 2 of login.txt is not a step", "click button"),
        ("# Later.".to_owned(), "login.txt holds no step", "click button"),
    ];
    for (steps, cause, help) in cases {
        stage.write("login.txt", steps);
        let run = stage.check(WITH_STEPS);
        run.expect_refusal(cause, help);
        run.expect_hidden("swordfish");
    }
    stage.check(&["--login", "absent.txt"]).expect_refusal("cannot read absent.txt", "text file");
    stage.check(&["--storage-state", "login.txt"]).expect_refusal("is not a storage state", "--save-storage");
}
