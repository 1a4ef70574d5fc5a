//! What can stand behind a front end, and the verdict when nothing does.

use serde_json::json;

use crate::support::{BY_EVENT, ONCE, Outcome, PATCHED, Server, Stage};

fn front_end(api: &str) -> Stage {
    let stage = Stage::with_pages("front_end", PATCHED);
    stage.write_both("api.txt", api);
    stage
}

/// The fault shows only if the API answers.
#[track_caller]
fn expect_the_fault(stage: &Stage, options: &[&str]) {
    stage.check(&[ONCE, options].concat()).expect_seen_changes(&[[
        r#"click button "Load""#,
        "Hello Ada",
        "Hello undefined",
    ]]);
}

#[track_caller]
fn expect_incomplete(run: &Outcome) {
    run.expect(3, []);
    assert!(run.sentences("unfinished").contains("/api/user") && run.stdout.contains("/api/user"));
}

/// An API outside the sandbox, and a front end that uses it.
fn remote() -> (Stage, Server) {
    let stage = front_end("");
    stage.write("remote/api/user", r#"{"name": "Ada"}"#);
    let server = Server::of(stage.path("remote"));
    stage.write_both("api.txt", &format!("{}api", server.url()));
    (stage, server)
}

#[test]
fn absent_api_is_incomplete() {
    expect_incomplete(&front_end("/api").check(BY_EVENT));
}

#[test]
fn file_server_with_no_api_is_incomplete() {
    let server = ["--run", "/usr/bin/python3 -m http.server 8000", "--url", "http://localhost:8000/"];
    expect_incomplete(&front_end("/api").check(&[BY_EVENT, &server].concat()));
}

#[test]
fn api_command() {
    expect_the_fault(&front_end("/api"), &["--api", "node before/api.mjs", "--api-url", "http://localhost:9000"]);
}

#[test]
fn har_file() {
    let stage = front_end("https://shop.example/api");
    let entry = json!({
        "request": {"method": "GET", "url": "https://shop.example/api/user"},
        "response": {"status": 200, "content": {"mimeType": "application/json", "text": r#"{"name": "Ada"}"#}},
    });
    stage.write("api.har", json!({"log": {"entries": [entry]}}).to_string());
    expect_the_fault(&stage, &["--har", "api.har"]);
}

#[test]
fn allowed_host() {
    let (stage, server) = remote();
    expect_the_fault(&stage, &["--allow-host", &server.address.to_string()]);
}

#[test]
fn host_that_is_not_allowed_hears_nothing() {
    let (stage, server) = remote();
    let other = Server::of(stage.path("remote"));
    expect_incomplete(&stage.check(&[BY_EVENT, &["--allow-host", &other.address.to_string()]].concat()));
    assert_eq!(server.requests(), [""; 0]);
}
