//! Each gives exit 2, with the cause and what to do. `git` has those of revisions.

use std::fs;

use crate::support::{Stage, UNPATCHED};

fn counter() -> Stage {
    Stage::with_pages("counter", UNPATCHED)
}

#[test]
fn no_index_page() {
    let stage = counter();
    fs::remove_file(stage.path("before/index.html")).unwrap();
    stage.check(&[]).expect_refusal("index.html", "--run");
}

#[test]
fn server_that_never_listens() {
    let server = "echo waiting for $((6 * 7)) tables; sleep 3599";
    let run = counter().check(&["--run", server, "--url", "http://localhost:8000/", "--start-limit", "3s"]);
    run.expect_refusal("did not listen on port 8000 within 3 s", "--url");
    assert!(run.stderr.contains("its last output: waiting for 42 tables"));
}

#[test]
fn url_without_its_scheme() {
    let run = Stage::new().run(&["check", "localhost:8000", "localhost:8001"]);
    run.expect_refusal("localhost:8000 is not a whole URL", "http://localhost:8000");
}

#[test]
fn missing_chromium() {
    counter().with_only(&["bwrap"]).check(&[]).expect_refusal("Chromium is not on PATH", "apt install");
    counter()
        .env("PATCHWALK_CHROMIUM", "nowhere")
        .check(&[])
        .expect_refusal("PATCHWALK_CHROMIUM is nowhere", "unset it");
}

#[test]
fn storage_state_for_another_site() {
    let stage = counter();
    stage.write("state.json", r#"{"cookies": [{"name": "a", "value": "b", "domain": "localhost"}]}"#);
    let cause = "is for localhost, but before is at http://app.localhost";
    stage.check(&["--storage-state", "state.json"]).expect_refusal(cause, "--url");
}

#[test]
fn storage_state_for_a_program() {
    let stage = Stage::with_jars("counter", UNPATCHED);
    stage.write("state.json", r#"{"cookies": [{"name": "a", "value": "b", "domain": "localhost"}]}"#);
    stage.check(&["--storage-state", "state.json"]).expect_refusal("is for web applications", "--login");
}
