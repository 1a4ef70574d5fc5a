//! `changes` on each kind of subject, and what a check says of them. `runner/changes` tests each kind of file.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Stage, output_of, tool};

fn script(number: u32) -> String {
    format!("function same() {{}}\nfunction total() {{ return {number}; }}\n")
}

/// Each changed function as `file: name`.
fn changes(stage: &Stage, subjects: &[&str]) -> Vec<String> {
    let run = stage.run(&[&["changes", "--json"], subjects].concat());
    assert_eq!(run.code, Some(0), "{}", run.stderr);
    let listing: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(listing["unmeasured"], Value::Array(Vec::new()));
    let line = |it: &Value| format!("{}: {}", it["file"].as_str().unwrap(), it["name"].as_str().unwrap());
    listing["changes"].as_array().unwrap().iter().map(line).collect()
}

fn two_folders() -> Stage {
    let stage = Stage::new();
    for (folder, number) in [("old", 1), ("new", 2)] {
        stage.write(format!("{folder}/lib/app.js"), script(number));
        stage.script(&format!("{folder}/start"), "exit 1");
    }
    stage
}

#[test]
fn trees_servers_and_command_lines() {
    let stage = two_folders();
    stage.write("patchwalk.toml", "before = 'old'\nafter = 'new'\nbudget = '1m'\n");
    let server = ["old", "new", "--run", "./start", "--url", "http://localhost:8000/"];
    for subjects in [&[][..], &server, &["old/start", "new/start"], &["old", "--patch", "new"]] {
        assert_eq!(changes(&stage, subjects), ["lib/app.js: total"], "{subjects:?}");
    }
    assert_eq!(changes(&stage, &["old", "old"]), [""; 0]);
}

#[test]
fn pages_and_two_files_in_one_folder() {
    let stage = two_folders();
    stage.write("old/index.html", "");
    stage.write("new/index.html", "");
    assert_eq!(changes(&stage, &["old", "new"]), ["lib/app.js: total"]);
    for number in [1, 2] {
        stage.write(format!("one/v{number}.html"), format!("<script>{}</script>", script(number)));
        stage.write(format!("one/v{number}.js"), script(number));
    }
    assert_eq!(changes(&stage, &["one/v1.html", "one/v2.html"]), ["v2.html: total"]);
    assert_eq!(changes(&stage, &["cat one/v1.js", "cat one/v2.js"]), ["v2.js: total"]);
}

#[test]
fn packages_name_their_files() {
    let stage = Stage::new();
    let [old, new] = [1, 2].map(|number| {
        stage.write(format!("v{number}/usr/share/notes-{number}/app.js"), script(number));
        stage.package(&format!("v{number}"), &format!("Package: patchwalk-notes\nVersion: {number}"))
    });
    for subjects in [&[&*old, &*new][..], &[&old, "--patch", &new]] {
        assert_eq!(changes(&stage, subjects), ["/usr/share/notes-2/app.js: total"]);
    }
    let listing: Value = serde_json::from_str(&stage.run(&["changes", &old, &new, "--json"]).stdout).unwrap();
    assert_eq!(listing["files"][0]["package"], "patchwalk-notes");
}

#[test]
fn revisions() {
    let stage = Stage::new();
    let git = |words: &[&str]| {
        let mut command = Command::new(tool("git"));
        output_of(command.args(["-c", "user.name=A", "-c", "user.email=a@b"]).args(words).current_dir(stage.path("")))
    };
    git(&["init", "--quiet"]);
    for number in [1, 2] {
        stage.write("index.html", format!("<script>{}</script>", script(number)));
        git(&["add", "index.html"]);
        git(&["commit", "--quiet", "--message", "Count"]);
    }
    assert_eq!(changes(&stage, &["--git", "HEAD~..HEAD"]), ["index.html: total"]);
}

#[test]
fn live_sites_have_no_files() {
    let run = Stage::new().run(&["changes", "http://localhost:1/", "http://localhost:2/"]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
}

#[test]
fn check_says_what_ran_and_suspects_it() {
    let stage = Stage::new().comparing(&["old", "new"]);
    for (folder, word) in [("old", "Two"), ("new", "Three")] {
        let script =
            format!("function count() {{ out.textContent = '{word} words' }} function idle() {{ return '{word}' }}");
        stage.write(format!("{folder}/notes.js"), script);
        stage.write(format!("{folder}/build.sh"), word);
        let page =
            "<title>Notes</title><script src=notes.js></script><button onclick=count()>Count</button><p id=out>None";
        stage.write(format!("{folder}/index.html"), page);
    }
    let run = stage.check(&["--coverage", "tasks", "--require", "patch:50"]);
    let summary = run.summary();
    assert_eq!((run.code, &summary["coverage"]["patch"]), (Some(1), &json!({"covered": 1, "total": 2})));
    let change = |name, ran| json!({"file": "notes.js", "name": name, "ran": ran});
    assert_eq!(summary["changes"], json!([change("count", true), change("idle", false)]));
    assert_eq!([&summary["findings"][0]["code"], &summary["unmeasured"]], [&json!(["count"]), &json!(["build.sh"])]);
    for output in [&run.stdout, run.text("summary.md")] {
        assert!(["1 of the 2 changed functions ran", "idle", "build.sh"].iter().all(|part| output.contains(part)));
    }
}
