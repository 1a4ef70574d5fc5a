//! Other tools' formats.

use std::process::Command;

use serde_json::Value;

use crate::support::{BY_EVENT, PATCHED, Stage, cached, output_of, tool};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");
const BUNDLE: &[u8] = include_bytes!("../../core/tests/formats/1.pwalk");

/// GUITAR's files for the application `counter`, in which "Clear" could only follow "Count".
fn write_guitar_files(stage: &Stage) {
    let attributes = |pairs: &[(&str, &str)]| {
        let each =
            pairs.iter().map(|(name, value)| format!("<Property><Name>{name}</Name><Value>{value}</Value></Property>"));
        format!("<Attributes>{}</Attributes>", String::from_iter(each))
    };
    let button = |id: &str, title: &str| {
        let facts =
            [("ID", id), ("Title", title), ("Class", "javax.swing.JButton"), ("ReplayableAction", "JFCActionHandler")];
        format!("<Widget>{}</Widget>", attributes(&facts))
    };
    let (window, buttons) =
        (attributes(&[("Title", "Counter"), ("Rootwindow", "true")]), button("w1", "Count") + &button("w2", "Clear"));
    let gui = format!(
        "<GUIStructure><GUI><Window>{window}</Window><Container><Contents>{buttons}</Contents></Container></GUI></GUIStructure>"
    );
    stage.write("rip/a.GUI", format!("\u{feff}<?xml version=\"1.0\"?>\r\n{gui}"));
    let event = |number| {
        format!("<Event><EventId>e{number}</EventId><WidgetId>w{number}</WidgetId><Initial>true</Initial></Event>")
    };
    let matrix = "<Row><E>1</E><E>1</E></Row><Row><E>2</E><E>0</E></Row>";
    stage.write(
        "rip/a.efg",
        format!("<EFG><Events>{}{}</Events><EventGraph>{matrix}</EventGraph></EFG>", event(1), event(2)),
    );
    stage.write(
        "rip/cases/t.tst",
        "<TestCase><Step><EventId>e2</EventId></Step><Step><EventId>w2</EventId></Step></TestCase>",
    );
}

#[test]
fn guitar_s_graph_is_shown_untested_and_gives_tests_that_run() {
    let stage = Stage::with_pages("counter", "");
    write_guitar_files(&stage);
    let graph = stage.run(&["import", "rip/a.GUI", "rip/a.efg", "--out", "graph"]);
    assert_eq!((graph.code, graph.coverage("events"), graph.coverage("edges")), (Some(0), [0, 0, 2], [0, 0, 3]));
    assert_eq!(graph.summary()["verdict"], "incomplete");
    stage
        .run(&["import", "rip/a.efg", "rip/a.GUI"])
        .expect_refusal("does not begin with <GUIStructure>", "the .GUI before");
    stage.write("deep.GUI", "<a>".repeat(100_000));
    stage.run(&["import", "deep.GUI", "rip/a.efg"]).expect_refusal("nested more than 400 deep", "GUITAR");

    stage.write("edges.txt", stage.run(&["export", "graph/report.html", "tests"]).stdout);
    let run = stage.check(&[BY_EVENT, &["--tests", "edges.txt", "--tests", "rip/cases/t.tst"]].concat());
    run.expect_clean();
    assert_eq!(run.tours().len(), 4);
    assert_eq!(run.tours()[3], [r#"click button "Clear""#; 2]);
}

#[test]
fn graph_as_json_and_dot_has_the_summary_s_counts_and_that_fits_its_schema() {
    let stage = Stage::new();
    stage.write("run.pwalk", BUNDLE);
    let run = stage.run(&["report", "run.pwalk"]);
    let ([_, _, events], [_, infeasible, edges]) = (run.coverage("events"), run.coverage("edges"));
    let json: Value = serde_json::from_str(&stage.run(&["export", "run.pwalk", "json"]).stdout).unwrap();
    let dot = stage.run(&["export", "run.pwalk", "DOT"]).stdout;
    let lengths = ["events", "edges"].map(|list| json[list].as_array().unwrap().len() as u64);
    assert_eq!(lengths, [events, edges - infeasible]);
    assert_eq!([" [label=", " -> "].map(|mark| dot.matches(mark).count() as u64), lengths);
    assert!(dot.contains(r#"[label="click menu item \"New\"", style=solid];"#));

    let schema = format!("{DOCS}/schemas/summary.json");
    let validate = ["-W", "ignore", "-m", "jsonschema", "--instance", "patchwalk-out/summary.json", &schema];
    output_of(Command::new("/usr/bin/python3").args(validate).current_dir(stage.path("")));
    let schema: Value = serde_json::from_slice(&std::fs::read(schema).unwrap()).unwrap();
    let keys = |object: &Value| Vec::from_iter(object.as_object().unwrap().keys().cloned());
    assert_eq!(keys(&schema["properties"]), keys(&run.summary()));
    assert_eq!(keys(&schema["$defs"]["finding"]["properties"]), keys(&run.summary()["findings"][0]));
    assert_eq!(
        stage.run(&["config-schema"]).stdout,
        std::fs::read_to_string(format!("{DOCS}/schemas/config.json")).unwrap()
    );
    let of_java = stage.run(&["export", "run.pwalk", "playwright", "2ac"]);
    assert!(of_java.code == Some(2) && of_java.stderr.contains("it is not of a web application"));
}

#[test]
#[ignore = "it needs Playwright; `make slow` installs that, and runs it"]
fn exported_playwright_test_passes_before_and_fails_after() {
    let stage = Stage::with_pages("counter", PATCHED);
    let id = stage.check(BY_EVENT).findings().remove(0).id;
    stage.write("finding.spec.mjs", stage.run(&["export", "patchwalk-out/run.pwalk", "playwright", &id]).stdout);
    let options = serde_json::json!({"use": {"launchOptions": {"executablePath": tool("chromium-headless-shell")}}});
    stage.write("playwright.config.mjs", format!("export default {options};"));
    std::os::unix::fs::symlink(cached("peers/node_modules"), stage.path("node_modules")).unwrap();
    let outcome_on = |side: &str| {
        let script = format!(
            "python3 -m http.server --directory {side} 8000 & until python3 -c 'import socket; \
             socket.create_connection((\"localhost\", 8000))'; do :; done; node_modules/.bin/playwright test"
        );
        let mut sandbox = Command::new("bwrap");
        sandbox
            .args("--dev-bind / / --proc /proc --unshare-net --unshare-pid --die-with-parent sh -c".split(' '))
            .arg(script);
        let output = sandbox.env("APP_URL", "http://localhost:8000/").current_dir(stage.path("")).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(outcome_on("before").contains("1 passed"));
    assert!(outcome_on("after").contains("toBeVisible"));
}
