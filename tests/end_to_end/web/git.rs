//! Two revisions of a repository. `Running::finish` checks that no file of it changes, those of `.git` included.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::{Outcome, PATCHED, Stage, UNPATCHED, output_of, tool};

const BUILD: &str = "npm install --offline --no-audit --no-fund --cache .npm && cp node_modules/words/patch.js site";

/// A repository whose last commit only bumps the package that holds the counter's fault.
fn repository() -> Stage {
    let stage = Stage::new();
    let run = |program, arguments: &[&str]| {
        let mut command = Command::new(tool(program));
        output_of(command.args(arguments).current_dir(stage.path("")).env_clear().env("PATH", "/usr/bin:/bin"));
    };
    stage.page("site", "counter", UNPATCHED);
    fs::remove_file(stage.path("site/patch.js")).unwrap();
    for (version, patch) in [("1.0.0", UNPATCHED), ("1.1.0", PATCHED)] {
        stage.write("package/package.json", json!({"name": "words", "version": version}).to_string());
        stage.write("package/patch.js", format!("export const PATCH = {patch:?};"));
        run("tar", &["--create", "--gzip", "--remove-files", "--file", &format!("words-{version}.tgz"), "package"]);
    }
    run("git", &["init"]);
    for version in ["1.0.0", "1.1.0"] {
        stage
            .write("package.json", json!({"dependencies": {"words": format!("file:words-{version}.tgz")}}).to_string());
        run("git", &["add", "."]);
        run("git", &["-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", version]);
    }
    // Work in progress is neither built nor lost.
    stage.write("site/index.html", "Unfinished");
    stage
}

fn check(revisions: &str, build: &str) -> Outcome {
    repository().run(&[
        "check",
        "--git",
        revisions,
        "--build",
        build,
        "--dir",
        "site",
        "--coverage",
        "event",
        "--only-explore",
    ])
}

#[test]
fn bump_of_a_dependency() {
    check("HEAD~1..HEAD", BUILD).expect_miscount();
}

#[test]
fn failing_build() {
    let run = check("HEAD~1..HEAD", "echo words is $((6 * 7)) days old >&2; exit 4");
    run.expect_refusal("the build of HEAD~1 failed", "--build");
    assert!(run.stderr.contains("its last output: words is 42 days old"));
}

#[test]
fn unknown_revision() {
    check("v9.9..HEAD", BUILD).expect_refusal("v9.9", "git");
}
