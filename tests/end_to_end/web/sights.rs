//! What a person would see or meet, whatever the widgets say.

use crate::support::{ONCE, Outcome, PATCHED, Stage, explore_page};

/// Each difference as its severity, its property and its first widget.
fn members(run: &Outcome) -> Vec<String> {
    let summary = run.summary();
    let findings = ["findings", "unconfirmed"].into_iter().flat_map(|list| summary[list].as_array().unwrap());
    let of_one = |finding: &serde_json::Value| {
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let members = finding["members"].as_array().unwrap().iter();
        Vec::from_iter(
            members
                .map(|it| format!("{} {} {}", text(&finding["severity"]), text(&it["property"]), text(&it["widget"]))),
        )
    };
    findings.flat_map(of_one).collect()
}

#[test]
fn faults_that_change_no_caption() {
    let seen = members(&explore_page("sights", PATCHED));
    let expected = [
        "changed generated Single 4.20",
        "changed screen Seats taken",
        "broken cut-away Timetable",
        "broken spills The ferry leaves from the north quay today",
        "broken screen Last boat",
        "changed format Letter",
        "broken present Tickets",
        "changed tab-stop Route",
        "changed text Kept",
        "changed rest table",
        "changed screen Island line",
        "broken covered Sign",
        "broken covered Prices include tax",
    ];
    let missed = Vec::from_iter(expected.into_iter().filter(|one| !seen.iter().any(|other| other == one)));
    assert!(missed.is_empty(), "{missed:?} are not among {seen:#?}");
}

#[test]
fn what_is_drawn_the_same_fails_nothing_and_is_still_tested() {
    let run = explore_page("same_sights", PATCHED);
    assert!(members(&run).iter().all(|member| member.starts_with("info ")), "{:#?}", members(&run));
    let evidence = run.evidence();
    let left_out = evidence.graphs.before.events().filter(|event| !event.history.was_compared);
    // Behind a dialog, a click on that is a click outside.
    assert_eq!(Vec::from_iter(left_out.map(|event| &event.wording.caption)), ["backdrop"]);
    assert!(run.labels().contains(&"Done".to_owned()));
}

#[test]
fn dropped_header_lost_request_and_exception_of_a_worker() {
    let stage = Stage::with_pages("background", PATCHED);
    let entry = |path: &str| {
        let response = serde_json::json!({"status": 200, "headers": [], "content": {"mimeType": "application/json", "text": "{}"}});
        serde_json::json!({"request": {"method": "GET", "url": format!("http://app.localhost/api/{path}")}, "response": response})
    };
    stage.write("api.har", serde_json::json!({"log": {"entries": [entry("me"), entry("vote")]}}).to_string());
    let run = stage.check(&[ONCE, &["--har", "api.har"]].concat());
    let seen =
        Vec::from_iter(run.differences().iter().map(|it| format!("{} {} {}", it.severity, it.trigger(), it.before)));
    assert_eq!(
        crate::support::sorted(seen),
        ["changed Account GET /api/me\nheader: x-tenant", "changed Vote GET /api/vote", "crash Count "]
    );
}

#[test]
fn page_is_read_in_the_encoding_that_it_declares() {
    let stage = Stage::new().comparing(&["before", "after"]);
    for (folder, encoding) in [("before", "utf-8"), ("after", "windows-1252")] {
        stage.write(
            format!("{folder}/index.html"),
            format!("<meta charset={encoding}><p>Café</p><button>Order</button>"),
        );
    }
    assert_eq!(stage.check(ONCE).expect_seen("changed text").values(), ("Café", "CafÃ©"));
}

#[test]
fn drawing_that_varies_by_itself_is_noise_and_a_steady_one_beside_it_is_confirmed() {
    let stage = Stage::new().comparing(&["before", "after"]);
    for (folder, width) in [("before", 90), ("after", 20)] {
        let bar = |name: &str, id: &str| {
            format!("<section aria-label={name}>{name}<div id={id} style='height:30px'></div></section>")
        };
        // A worker's random numbers are not pinned.
        let script = format!(
            "const stripes = (size) => `repeating-linear-gradient(90deg, #000 0 ${{size}}px, #fff 0 ${{2 * size}}px)`;
            steady.style.background = stripes({width});
            const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = () => postMessage(Math.random())'])));
            worker.onmessage = ({{ data }}) => (random.style.background = stripes(8 + 100 * data));
            worker.postMessage(0);"
        );
        let page = format!(
            "{}{}<button>Order</button><script>{script}</script>",
            bar("Weather", "random"),
            bar("Stock", "steady")
        );
        stage.write(format!("{folder}/index.html"), page);
    }
    let findings = stage.check(crate::support::BY_EVENT).findings();
    assert_eq!(Vec::from_iter(findings.iter().map(|it| (&*it.kind, &*it.widget))), [("screen", "Stock")]);
}
