//! `patchwalk.toml`, `init` and `completions`.

use std::fs;
use std::process::Command;

use crate::support::{Stage, output_of};

const CONFIG: &str = "before = '../before'\nafter = '../after'\nCoverage = 'event'\nfail_on = 'crash'\n\
    avoid = ['wipe all', 'Explode']\nmask = '\\d+ MS'\nignore = ['Tip of the day']\n[value]\nCoupon = 'SPRING'\n";

#[test]
fn file_describes_the_whole_check_and_the_command_line_overrules_it() {
    let stage = Stage::with_pages("coupons", "noisy");
    stage.write("my settings/ci.toml", format!("\u{feff}{}", CONFIG.replace('\n', "\r\n\r\n")));
    let run = stage.run(&[
        "check",
        "--config",
        "my settings/ci.toml",
        "--fail-on",
        "changed",
        "--no-pixels",
        "--only-explore",
    ]);
    assert_eq!(run.code, Some(3));
    let findings = run.differences();
    assert!(findings.iter().any(|finding| finding.values() == ("Saved €5", "Saved €1")));
    assert!(findings.iter().all(|finding| finding.steps.iter().any(|step| step.contains("SPRING"))));
    assert!(run.sentences("skipped").contains("Wipe all") && !run.labels().contains(&"Wiped".to_owned()));
    assert_eq!(run.sentences("remarks"), r#"no control is named "Explode", as in --avoid, --ignore or --value"#);

    // The report has the values, so a replay needs no file.
    let saved = findings.iter().find(|finding| finding.after == "Saved €1").unwrap();
    assert_eq!(stage.run(&["replay", "patchwalk-out/run.pwalk", &saved.id]).code, Some(1));
}

#[test]
fn init_writes_a_file_that_check_reads_and_never_replaces_one() {
    let stage = Stage::new();
    stage.write("package.json", r#"{"scripts": {"build": "vite build"}}"#);
    output_of(Command::new(env!("CARGO_BIN_EXE_patchwalk")).arg("init").current_dir(stage.path("")));
    let written = fs::read_to_string(stage.path("patchwalk.toml")).unwrap();
    assert!(written.contains(r#"build = "npm ci && npm run build""#));
    stage.run(&["init"]).expect_refusal("cannot make patchwalk.toml", "edit the one");

    let uncommented = written.lines().skip(1).map(|line| line.trim_start_matches("# ").to_owned() + "\n");
    stage.write("patchwalk.toml", String::from_iter(uncommented));
    stage.run(&["check"]).expect_refusal("cannot read tests.txt", "text file");
    stage.write("patchwalk.toml", "befor = 'old'");
    stage.run(&["check"]).expect_refusal("patchwalk.toml, line 1: there is no key `befor`", "did you mean `before`?");
}

#[test]
fn completions_offer_the_public_commands() {
    let script = Stage::new().run(&["completions", "Bash"]).stdout;
    assert!(script.contains("--coverage") && script.contains("record") && !script.contains("socket-broker"));
    output_of(Command::new("bash").args(["-n", "-c", &script]));
}
