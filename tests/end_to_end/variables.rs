//! `--locale` and `--env`, on every driver.

use crate::support::{ONCE, PATCHED, Stage, UNPATCHED, cached};

const CLICK: &str = r#"click button "Count""#;
const SECRET: &str = "made-up \"pass\" phrase";

fn with_a_gtk_application(command: &str) -> Stage {
    let stage = Stage::with_scripts_run_by(command, "counter", UNPATCHED);
    stage.write_both(
        "main.py",
        "import os, time\nfrom gtk3 import button, say, show, status\n\
         month = lambda: time.strftime('%B', (2020, 3, 1, 0, 0, 0, 0, 1, 0))\n\
         show('Counter', button('Count', lambda: say(month() + os.getenv('MOOD', ''))()), status)",
    );
    stage
}

#[test]
fn gtk_application_gets_them_from_the_file() {
    let stage = with_a_gtk_application("/usr/bin/python3 main.py");
    stage.write("patchwalk.toml", "locale = 'DE'\n[env]\nMOOD = \" isn't $here\"\n");
    stage.check(ONCE).expect_answers(&[(CLICK, "März isn't $here")]);
}

#[test]
fn lang_in_the_command_is_honoured() {
    let stage = with_a_gtk_application("LANG=fr_FR.utf8 /usr/bin/python3 main.py");
    stage.check(ONCE).expect_answers(&[(CLICK, "mars")]);
}

#[test]
fn java_keeps_its_agent_and_a_replay_needs_only_the_secret_again() {
    let stage = Stage::with_jars("counter", PATCHED).env("OWN", "made-up-value-7");
    let command =
        r#"echo "$DB_PASSWORD $OWN"; java -XshowSettings -version 2>&1 | grep -q 'mood = fine' && java -jar $APP"#;
    let password = format!("DB_PASSWORD={SECRET}");
    let secrets = ["--env", &password, "--env", "OWN"];
    let options = ["--run", command, "--env", "JAVA_TOOL_OPTIONS=-Dmood=fine", "--probe", r#"echo "$DB_PASSWORD""#];
    let run = stage.check(&[ONCE, &options, &secrets].concat());
    run.expect_miscount();
    ["phrase", "made-up"].into_iter().for_each(|secret| run.expect_hidden(secret));

    let replay = ["replay", "patchwalk-out/run.pwalk", &run.expect_seen("changed text").id, "--out", "again"];
    stage.run(&replay).expect_refusal("--env DB_PASSWORD had a secret", "again");
    assert_eq!(stage.run(&[&replay[..], &secrets].concat()).code, Some(1));
}

const PAGE: &str = "<title>Counter</title><button onclick='out.textContent = [navigator.language.slice(0, 2), \
    (1234.5).toLocaleString(), new Date(0).getHours()].join(` `)'>Count</button><p id=out>Ready</p>";
const ABROAD: [&str; 4] = ["--locale", "de-de", "--env", "TZ=Asia/Tokyo"];

#[test]
fn browser_gets_them() {
    let stage = Stage::new().comparing(&["before", "after"]);
    stage.write_both("index.html", PAGE);
    stage.check(&[ONCE, &ABROAD].concat()).expect_answers(&[(CLICK, "de 1.234,5 9")]);
}

#[test]
fn electron_gets_them_and_is_probed() {
    let electron = format!("'{}' .", cached("electron-41").join("electron").display());
    let stage = Stage::with_pages("electron", UNPATCHED);
    stage.write_both("index.html", PAGE);
    stage.write("after/mark", "new");
    let run = stage.check(&[ONCE, &ABROAD, &["--run", &electron, "--probe", "ls mark"]].concat());
    run.expect_answers(&[(CLICK, "de 1.234,5 9")]);
    run.expect_seen("changed probe");
}

#[test]
fn mistakes_are_named_without_the_value() {
    let stage = Stage::with_scripts("counter", UNPATCHED);
    for (options, cause, help) in [
        (["--locale", "German"], "German names no locale", "de_DE"),
        (["--locale", "xx_YY"], "has no locale xx_YY", "locales"),
        (["--env", "my name=made-up"], "the name of a variable", "NAME=VALUE"),
        (["--env", "HOME=/made-up"], "HOME is the sandbox's own", "--home"),
        (["--env", "NOT_SET_ANYWHERE"], "has no value", "=VALUE"),
    ] {
        let run = stage.check(&options);
        run.expect_refusal(cause, help);
        run.expect_hidden("made-up");
    }
}
