use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::json;

use super::{RUN, findings};
use crate::support::{Browser, HOSTILE, ONCE, Outcome, PATCHED, Stage};

fn shared(stage: &Stage, options: &[&str]) -> Outcome {
    stage.write("whole.html", &RUN.files["report.html"]);
    stage.run(&[&["report", "whole.html"], options].concat())
}

fn screenshots(run: &Outcome) -> Vec<(f64, f64)> {
    let photos = run.evidence().gallery.0.into_iter().filter_map(|screenshot| screenshot.photos.before);
    photos.map(|photo| (photo.area.width, photo.area.height)).collect()
}

#[test]
fn redacted_text_is_nowhere_in_the_decoded_files() {
    let stage = Stage::new();
    assert!(RUN.holds("Quillfeather") && RUN.holds("To ada@"));
    let run = shared(&stage, &["--redact", "ada quillfeather", "--redact", r"\S+@\S+", "--redact", "nobody"]);
    // A step's words end in the middle of the name. Any four signs may occur by chance in the encoded viewer.
    for text in ["Quill", "quill", "Ada ", "To ada", "To bob"] {
        run.expect_hidden(text);
    }
    let [_, count, address] =
        run.expect_kinds(1, ["persistent broken missing", "transient changed text", "transient changed text"]);
    assert_eq!(
        (count, address.values()),
        (findings().into_iter().nth(1).unwrap(), ("To [redacted-B]", "To [redacted-C]"))
    );
    assert_eq!(run.summary()["coverage"], RUN.summary()["coverage"]);
    assert_eq!((screenshots(&RUN).len(), screenshots(&run).len()), (3, 2), "one shows the name");
    assert_eq!(
        run.stderr,
        "note: --redact `nobody` matches no text of this run\nnote: --redact drops 1 of 3 screenshots\n"
    );

    let both = shared(&stage, &["--redact", "quillfeather", "--only", &findings()[2].id]);
    both.expect_kinds(1, ["transient changed text"]);
    both.expect_hidden("uillfeather");
    stage.run(&["report", "whole.html", "--redact", "(", "--out", "other"]).expect_refusal("--redact `(`", "backslash");
}

#[test]
fn an_excerpt_has_nothing_of_other_findings_and_still_replays() {
    let (stage, [_, count, _]) = (Stage::with_pages("contacts", PATCHED), findings());
    let run = shared(&stage, &["--only", &count.id[..6], "--out", "excerpt"]);
    assert_eq!((run.code, run.findings()), (Some(1), vec![findings().into_iter().nth(1).unwrap()]));
    for text in ["Export everything", "uillfeather"] {
        run.expect_hidden(text);
    }
    let [(_, height)] = screenshots(&run)[..] else { panic!("it has not exactly one screenshot") };
    assert!(height < 40.0, "the lost button is in the picture");
    assert_eq!(stage.run(&["replay", "excerpt/report.html", &count.id]).code, Some(1));

    let mut browser = Browser::open(&run.files["report.html"]);
    assert_eq!(browser.texts(".finding b"), [count.title]);
    browser.click(".finding");
    browser.click(".widget-diff");
    assert_eq!(browser.texts(".mismatch").len(), 1);
    browser.expect_no_trouble();

    stage
        .run(&["report", "excerpt/run.pwalk", "--oracle", "L1", "--out", "other"])
        .expect_refusal("is an excerpt", "whole run");
    stage.write("kept/run.pwalk", &RUN.files["run.pwalk"]);
    let over = stage.run(&["report", "whole.html", "--only", &count.id, "--out", "kept"]);
    assert!(over.code == Some(2) && over.files["run.pwalk"] == RUN.files["run.pwalk"]);
}

#[test]
fn the_home_folder_is_in_no_output() {
    let stage = Stage::with_pages("counter", PATCHED);
    let home = stage.home().display().to_string();
    stage
        .write("after/page.js", format!("document.getElementById('status').textContent = 'Cannot read {home}/notes';"));
    let run = stage.check(ONCE);
    assert!(run.holds("Cannot read ${USER_HOME}/notes"));
    run.expect_hidden(&home);
    let shown = run.evidence().gallery.0.iter().filter(|screenshot| screenshot.photos.after.is_some()).count();
    assert_eq!(shown, 0, "a screenshot shows it");
}

#[test]
fn hostile_text_stays_text_in_every_view_and_in_the_bug_report() {
    let (run, markup) = (&crate::outputs::HOSTILE_RUN, HOSTILE.trim_end_matches(|letter| letter != '`'));
    let (id, page) = (&run.findings()[0].id, &run.files["report.html"]);
    let mut browser = Browser::open(page);
    let mut expect_text = |address: &str, shown: &str| {
        browser.go(address);
        browser.expect(&format!("document.querySelector({})?.textContent.includes({})", json!(shown), json!(markup)));
        assert_eq!(browser.evaluate("document.images.length"), 0);
    };
    expect_text("", ".finding");
    expect_text("step/1/1", ".mismatch");
    expect_text("errors", ".lives");
    expect_text("oracles", ".oracles details");
    expect_text(&format!("graph/path/{id}"), ".toolbar");
    expect_text(&format!("finding/{id}"), ".halves .new");
    let mut prose = String::new();
    for event in Parser::new_ext(&browser.texts(".markdown pre")[0], Options::ENABLE_GFM) {
        match event {
            Event::Text(text) => prose.push_str(&text),
            Event::Start(Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::List(_) | Tag::Item) | Event::End(_) => {}
            other => panic!("the bug report has {other:?}"),
        }
    }
    assert_eq!(prose.matches(markup).count(), 2, "{prose}");
    browser.expect_no_trouble();

    let mut plain =
        Browser::open_after(page, |it| drop(it.call("Emulation.setScriptExecutionDisabled", json!({"value": true}))));
    assert!(plain.texts("#plain article")[0].contains(markup));
    assert_eq!(plain.evaluate("[document.images.length, document.scripts.length]"), json!([0, 4]));
}

#[test]
fn an_acceptance_outlasts_a_redacted_caption_but_is_left_out_of_an_excerpt() {
    let (stage, [lost, ..]) = (Stage::new(), findings());
    stage.write("whole.html", &RUN.files["report.html"]);
    let file = ["--accepted", "patchwalk-out/accepted.toml"];
    stage.write(file[1], "");
    let accept = [&["accept", "whole.html", &lost.id, "--reason", "Exports are leaking"], &file[..]].concat();
    assert_eq!(stage.run(&accept).code, Some(0));

    fs::rename(stage.path(file[1]), stage.path("patchwalk-accepted.toml")).unwrap();
    let redacted = shared(&stage, &["--redact", "export"]);
    let last = &redacted.summary()["findings"][2];
    assert!(last["accepted"] == true && last["id"] != lost.id && redacted.summary()["stale"] == json!([]));
    redacted.expect_hidden("xports are");
    shared(&stage, &["--only", &lost.id]).expect_hidden("leaking");
}
