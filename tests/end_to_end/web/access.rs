//! A run that never got into the application is not clean.

use serde_json::json;

use crate::support::{BY_EVENT, Stage, UNPATCHED};

#[test]
fn a_start_page_that_only_leads_to_a_sign_in_elsewhere() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.write_both("index.html", "<meta charset=utf-8><a href='https://id.example.test/'>Se connecter</a>");
    stage.check(BY_EVENT).expect(3, []);
}

#[test]
fn a_page_whose_data_is_refused() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.write_both("page.js", "fetch('/api/me')");
    let request = json!({"method": "GET", "url": "http://app.localhost/api/me"});
    let entry = json!({"request": request, "response": {"status": 401, "content": {"text": "{}"}}});
    stage.write("api.har", json!({"log": {"entries": [entry]}}).to_string());
    stage.check(&[BY_EVENT, &["--har", "api.har"]].concat()).expect(3, []);
}

#[test]
fn a_session_that_has_expired() {
    let stage = Stage::with_pages("counter", UNPATCHED);
    stage.write_both("index.html", "<button>Help</button><button>Log in</button>");
    let cookie = json!({"name": "session", "value": "old", "domain": "app.localhost", "path": "/"});
    stage.write("state.json", json!({"cookies": [cookie], "origins": []}).to_string());
    stage.check(&[BY_EVENT, &["--storage-state", "state.json"]].concat()).expect(3, []);
}
