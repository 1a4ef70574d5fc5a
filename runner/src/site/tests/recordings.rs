use serde_json::{Value, json};

use super::*;

fn entry(method: &str, path: &str, sent: &str, status: i32, content: Value) -> Value {
    let headers = [("Content-Encoding", "gzip"), (":status", "200"), ("Access-Control-Allow-Origin", "https://old")];
    let headers = headers.map(|(name, value)| json!({"name": name, "value": value}));
    json!({
        "request": {"method": method, "url": format!("https://api.example.com{path}"), "postData": {"text": sent}},
        "response": {"status": status, "headers": headers, "content": content},
    })
}

fn recorded(options: &str) -> (TempDir, Site) {
    let folder = folder_of(&["index.html", "data.json"]);
    let text = |text| json!({"text": text, "mimeType": "text/plain"});
    let entries = [
        entry("GET", "/items?page=1&size=5", "", 0, json!({})),
        entry("GET", "/items?page=1&size=5", "", 200, text("first")),
        entry("GET", "/items?page=2&size=5", "", 304, json!({"text": "c2Vjb25k", "encoding": "base64"})),
        entry("POST", "/items", r#"{"a":1,"b":1}"#, 201, text("one")),
        entry("POST", "/items", r#"{"a":2,"b":2}"#, 201, text("two")),
        entry("GET", "/data.json", "", 200, text("stale")),
        entry("GET", "/lost.js", "", 200, json!({"text": "code", "mimeType": "application/javascript"})),
    ];
    let har = format!("\u{feff}{:#}", json!({"log": {"entries": entries}})).replace('\n', "\r\n");
    fs::write(folder.path().join("api.har"), har).unwrap();
    let site = site(&folder, &format!("@/ --har @/api.har {options}"));
    (folder, site)
}

#[test]
fn closest_entry_answers() {
    let cases = [
        ("GET https://api.example.com/items?size=5&page=2", "second"),
        ("GET https://api.example.com/items?page=9", "first"),
        (r#"POST https://api.example.com/items {"b": 2, "a": 2}"#, "two"),
        ("POST https://api.example.com/items other", "one"),
        ("PUT https://api.example.com/items", "unreachable"),
        ("GET https://other.example.com/items", "unreachable"),
        ("GET https://api.example.com/lost.js", "code"),
        ("GET /items?page=2&size=5", "second"),
    ];
    expect(&recorded("").1, &cases);
}

#[test]
fn application_itself_is_never_answered_from_the_recording() {
    expect(&recorded("").1, &[("GET /data.json", "data.json"), ("GET /lost.js", "404"), ("PAGE /items", "index.html")]);
    expect(&recorded("--run true --url localhost:8000").1, &[("GET /items", "forward")]);
}

#[test]
fn answers_and_preflights_suit_the_new_origin() {
    let (_folder, site) = recorded("");
    let origin = ("Origin", "http://app.localhost");
    let Route::Recorded(answer) = route(&site, "GET https://api.example.com/items", &[origin]) else { panic!() };
    assert_eq!(answer.header("access-control-allow-origin"), Some(origin.1));
    assert_eq!(answer.header("content-type"), Some("text/plain"));
    assert_eq!((answer.header("content-encoding"), answer.header(":status")), (None, None));
    let asked = [origin, ("Access-Control-Request-Method", "POST"), ("Access-Control-Request-Headers", "x-token")];
    let Route::Recorded(consent) = route(&site, "OPTIONS https://api.example.com/items", &asked) else { panic!() };
    assert_eq!((consent.status, consent.header("access-control-allow-headers")), (204, Some("x-token")));
}

#[test]
fn file_that_is_no_recording() {
    let folder = folder_of(&["index.html"]);
    let (path, refusal) = (folder.path().join("a.har"), || try_site(&folder, "@/ --har @/a.har").unwrap_err());
    assert!(refusal().to_string().contains("No such file"));
    for (content, cause) in [("", "not a HAR"), ("{}", "not a HAR"), (r#"{"log":{"entries":[]}}"#, "no answered")] {
        fs::write(&path, content).unwrap();
        assert!(refusal().to_string().contains(cause), "{content}");
    }
    fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert!(refusal().to_string().contains("larger than 256 MiB"));
}

#[test]
fn bodies_beside_the_recording_answer_and_a_missing_one_does_not() {
    let folder = folder_of(&["index.html", "body.json", ".hidden"]);
    let with = |contents: &[Value]| {
        let entries =
            contents.iter().zip(["/a", "/b"]).map(|(content, path)| entry("GET", path, "", 200, content.clone()));
        fs::write(folder.path().join("a.har"), json!({"log": {"entries": Vec::from_iter(entries)}}).to_string())
            .unwrap();
        try_site(&folder, "@/ --har @/a.har")
    };
    let site = with(&[json!({"_file": "body.json"}), json!({"size": 12})]).unwrap();
    expect(&site, &[("GET https://api.example.com/a", "body.json"), ("GET https://api.example.com/b", "unreachable")]);
    for content in
        [json!({"size": 12}), json!({"_file": "absent"}), json!({"_file": ".hidden"}), json!({"_file": "/etc/hosts"})]
    {
        assert!(with(&[content]).is_err());
    }
}
