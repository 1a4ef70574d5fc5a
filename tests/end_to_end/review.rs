//! From a finding to its release note, its replay and its acceptance.

use std::fs;

use patchwalk_core::Bundle;
use patchwalk_core::findings::Mark;
use patchwalk_core::present::page;

use crate::support::{BY_EVENT, PATCHED, Stage, UNPATCHED};

#[test]
fn finding_is_explained_replayed_and_accepted() {
    let stage = Stage::with_pages("counter", PATCHED);
    stage.write("before/CHANGELOG.md", "## 1.0\n- Three buttons\n");
    stage.write(
        "after/CHANGELOG.md",
        "\u{feff}## 1.1\r\n\r\n- Three <b>words</b> are counted\r\n\r\n## 1.0\r\n- Three buttons\r\n",
    );
    let run = stage.check(BY_EVENT);
    let [finding] = run.expect_kinds(1, ["transient changed text"]);
    assert_eq!(run.summary()["findings"][0]["notes"][0]["text"], "Three <b>words</b> are counted");
    assert!(run.stdout.contains("CHANGELOG.md: Three"));
    stage.write("sent/the report.html", run.text("report.html"));

    let replay = stage.run(&["replay", "sent/the report.html", &finding.id[..6].to_uppercase(), "--watch"]);
    assert_eq!(replay.code, Some(1));
    assert!(
        replay.stdout.contains("1. Click button \"Count\"\nIt shows again. Before: Two words. After: Three words.")
    );
    assert_eq!(replay.text("replay.html").matches("data:image/png;base64,iVBOR").count(), 4);
    stage.page("mended", "counter", UNPATCHED);
    let mended = stage.run(&["replay", "sent/the report.html", &finding.id, "before", "mended"]);
    assert!(mended.code == Some(0) && mended.stdout.contains("It did not show."));

    stage.write("stuck/index.html", "<script>document.write()</script>");
    assert_eq!(stage.run(&["replay", "sent/the report.html", &finding.id, "before", "stuck"]).code, Some(3));

    let series =
        stage.run(&["exposure", "sent/the report.html", &finding.id, "before", "before", "after", "stuck", "mended"]);
    let window = "It first shows in after, and is gone in mended. Nothing can be said of stuck.\n";
    assert!(series.code == Some(0) && series.stdout.ends_with(window));

    let file = ["--accepted", "patchwalk-out/accepted.toml"];
    let accept =
        stage.run(&[&["accept", "sent/the report.html", "--reason", "Counts hyphens now"], &file[..]].concat());
    assert!(accept.code == Some(0) && accept.text("accepted.toml").contains(r#"after = "Three words""#));
    fs::rename(stage.path(file[1]), stage.path("patchwalk-accepted.toml")).unwrap();
    for later in [stage.run(&["report", "sent/the report.html"]), stage.check(BY_EVENT)] {
        let [accepted] = later.expect_kinds(0, ["transient changed text"]);
        assert!(accepted.accepted && accepted.id == finding.id);
        assert!(
            later.text("summary.md").contains("Counts hyphens now") && !later.text("junit.xml").contains("<failure")
        );
    }
    let stale = stage.comparing(&["before", "mended"]).check(BY_EVENT);
    assert!(stale.code == Some(0) && stale.stdout.contains(&format!("not seen in this run: {}", finding.id)));
}

#[test]
fn java_finding_is_replayed_with_pictures_and_takes_its_note_from_a_file() {
    let stage = Stage::with_jars("content", PATCHED);
    stage.write("what is new.txt", "Mango is in season\n");
    let run = stage.check(&["--coverage", "event", "--until-finding", "--notes", "what is new.txt"]);
    assert_eq!(run.summary()["findings"][1]["notes"][0]["source"], "what is new.txt");
    let replay = stage.run(&["replay", "patchwalk-out/run.pwalk", &run.findings()[1].id, "--watch"]);
    assert_eq!((replay.code, replay.text("replay.html").matches("base64,iVBOR").count()), (Some(1), 2));
}

#[test]
fn files_and_ids_that_cannot_be_used() {
    let stage = Stage::with_pages("counter", PATCHED);
    stage.write("old.pwalk", include_bytes!("../../core/tests/formats/1.pwalk"));
    stage.write("notes.txt", b"The caf\xe9 edition");
    stage.check(&["--notes", "notes.txt"]).expect_refusal("notes.txt: it seems to be in windows-1252", "UTF-8");
    stage.check(&["--accepted", "none.toml"]).expect_refusal("cannot read none.toml", "text file");
    stage.run(&["accept", "old.pwalk", "zz"]).expect_refusal("no finding zz", "give an id");
    let id = stage.run(&["report", "old.pwalk", "--out", "again"]).findings().remove(0).id;
    stage.run(&["replay", "old.pwalk", &id]).expect_refusal("does not say where", "BEFORE AFTER");
}

#[test]
fn accepting_all_leaves_out_what_the_review_calls_a_bug() {
    let (stage, bytes) = (Stage::new(), include_bytes!("../../core/tests/formats/1.pwalk"));
    let bundle = Bundle::open(bytes).unwrap();
    let (summary, mut review) = (bundle.judge(bundle.oracle()), bundle.about().review.clone());
    let open = Vec::from_iter(summary.findings.iter().map(|finding| finding.id.as_str()));
    review.amend(open[0], |remark| remark.mark = Some(Mark::Bug));
    stage.write("reviewed.html", page::body(&summary, &review, bytes));

    let accept = ["accept", "reviewed.html", "--accepted", "patchwalk-out/accepted.toml"];
    stage.write(accept[3], "");
    let all = stage.run(&accept);
    assert!(!all.text("accepted.toml").contains(open[0]) && all.text("accepted.toml").contains(open[1]));
    assert!(stage.run(&[&accept[..], &[open[0]]].concat()).text("accepted.toml").contains(open[0]));
}
