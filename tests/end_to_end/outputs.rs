//! The five files and the terminal.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag};
use roxmltree::Document;
use serde_json::json;

use crate::support::{BY_EVENT, HOSTILE, Outcome, Stage, check};

pub static HOSTILE_RUN: LazyLock<Outcome> = LazyLock::new(|| {
    Outcome::shared("parrot", || check("parrot", HOSTILE, &[BY_EVENT, &["--until-finding"]].concat()))
});

/// What is left of the hostile text where control characters cannot go.
const PRINTABLE: &str = "</script><img src=x>]]>&lt;\"' *a* [b](c) `d` \u{fffd}[2J\u{fffd}\u{fffd}";

/// The failures in `junit.xml`, each as its type, message and text.
fn failures(run: &Outcome) -> Vec<[String; 3]> {
    let junit = Document::parse(run.text("junit.xml")).unwrap();
    let failures = junit.descendants().filter(|node| node.has_tag_name("failure"));
    let parts = failures.map(|node| [node.attribute("type"), node.attribute("message"), node.text()]);
    parts.map(|parts| parts.map(|part| part.unwrap().to_owned())).collect()
}

#[test]
fn five_files_and_the_terminal_tell_of_one_finding() {
    let run = Stage::with_scripts("editor", "disabled save").check(BY_EVENT);
    let [finding] = run.expect(1, ["persistent broken disabled: File > Save"]);
    assert_eq!(
        Vec::from_iter(run.files.keys()),
        ["junit.xml", "report.html", "run.pwalk", "summary.json", "summary.md"]
    );
    assert!(finding.id.len() == 12 && finding.id.chars().all(|digit| digit.is_ascii_hexdigit()));
    assert!(finding.window == "Editor" && finding.confirmed && !finding.accepted);

    let summary = run.summary();
    assert_eq!([&summary["format"], &summary["verdict"]], [&json!(1), &json!("regressed")]);
    assert!(["tests", "steps", "seconds"].iter().all(|name| summary[name].as_f64().unwrap() > 0.0));
    assert_eq!(run.coverage("events"), [5, 0, 6]);

    let [[kind, message, story]] = &failures(&run)[..] else { panic!("junit.xml has not exactly one failure") };
    assert_eq!([kind, message], ["disabled", &finding.title]);
    let steps = "1. click menu \"File\"\n2. click menu item \"New\"\n";
    assert!(story.starts_with(steps));
    for part in ["# Patchwalk: regressed", &finding.title, &finding.id, steps] {
        assert!(run.text("summary.md").contains(part), "summary.md lacks {part}");
    }
    for part in ["before → after", &finding.title, &finding.id, "patchwalk-out/report.html"] {
        assert!(run.stdout.contains(part), "the terminal lacks {part}");
    }
}

#[test]
fn hostile_text_stays_text() {
    let run = &*HOSTILE_RUN;
    let [finding] = run.expect(1, ["persistent changed text: Hello"]);
    assert_eq!(finding.after, HOSTILE);

    assert!(run.stdout.contains(PRINTABLE));
    assert!(!run.stdout.chars().chain(run.stderr.chars()).any(|letter| letter.is_control() && letter != '\n'));

    let [[_, message, story]] = &failures(run)[..] else { panic!("junit.xml has not exactly one failure") };
    assert!(message.contains(PRINTABLE) && story.contains(PRINTABLE));

    let mut prose = String::new();
    for event in Parser::new_ext(run.text("summary.md"), Options::ENABLE_GFM) {
        match event {
            Event::Text(text) => prose.push_str(&text),
            Event::Code(code) => assert_eq!(*code, finding.id),
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::Strong | Tag::List(_) | Tag::Item)
            | Event::End(_) => {}
            markup => panic!("summary.md has {markup:?}"),
        }
    }
    assert!(prose.contains(&format!("After: {PRINTABLE}")));

    assert!(!run.text("report.html").contains("<img src=x>"));
}
