//! Reports from strangers.

use std::io::{Cursor, Read, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::Stage;

/// The bundle of the Java demo, with another manifest.
fn forged(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut original = ZipArchive::new(Cursor::new(include_bytes!("../../core/tests/formats/1.pwalk"))).unwrap();
    let (mut text, mut copy) = (String::new(), ZipWriter::new(Cursor::new(Vec::new())));
    original.by_name("manifest.json").unwrap().read_to_string(&mut text).unwrap();
    let mut manifest = serde_json::from_str(&text).unwrap();
    change(&mut manifest);
    copy.start_file("manifest.json", SimpleFileOptions::default()).unwrap();
    copy.write_all(manifest.to_string().as_bytes()).unwrap();
    (1..original.len()).for_each(|index| copy.raw_copy_file(original.by_index_raw(index).unwrap()).unwrap());
    copy.finish().unwrap().into_inner()
}

#[test]
fn report_gets_no_file_of_the_user_s_that_is_not_granted() {
    let stage = Stage::new();
    let diary = stage.write("my things/diary.txt", "Dear diary").display().to_string();
    let recipes = [
        json!({"subjects": ["my things", "my things"], "run": "cat diary.txt"}),
        json!({"subjects": ["cat 'my things/diary.txt'", "true"]}),
        json!({"demo": "java", "run": format!("java -Dfile='{diary}'")}),
        json!({"subjects": ["cat \"$PWD/my things/\"d*.txt", "true"]}),
        json!({"demo": "java", "run": format!("java -Dfiles=a,'@{diary}'")}),
        json!({"demo": "java", "hooks": ["'my things/diary.txt' now"]}),
        json!({"demo": "java", "home": "my things"}),
        json!({"demo": "java", "open": [diary]}),
    ];
    for recipe in recipes {
        stage.write("sent.pwalk", forged(|manifest| manifest["about"]["recipe"] = recipe));
        stage.run(&["replay", "sent.pwalk", "2ac"]).expect_refusal("my things", "--grant");
    }
    let granted = stage.run(&["replay", "sent.pwalk", "2ac", "--grant", "my things"]);
    assert!(granted.code == Some(1) && granted.stdout.contains(&format!("It gets a copy of {diary}")));
}

#[test]
fn report_gets_nothing_of_the_home_or_the_machine_by_another_spelling() {
    let stage = Stage::new();
    std::fs::write(stage.home().join("diary.txt"), "Dear diary").unwrap();
    let cases = [
        (json!({"subjects": ["cat $HOME/diary.txt", "true"]}), "diary.txt"),
        (json!({"demo": "java", "run": "sh -c 'cat ${HOME}/diary.txt'"}), "diary.txt"),
        (json!({"demo": "java", "open": ["/proc/self/cmdline"]}), "cmdline"),
        (json!({"demo": "java", "home": stage.home()}), "home"),
    ];
    for (recipe, asked) in cases {
        stage.write("sent.pwalk", forged(|manifest| manifest["about"]["recipe"] = recipe));
        stage.run(&["replay", "sent.pwalk", "2ac"]).expect_refusal(asked, "--grant");
    }
}

#[test]
fn newer_format_names_the_version_that_it_needs() {
    let stage = Stage::new();
    stage.write("new.pwalk", forged(|manifest| *manifest = json!({"format": 7, "needs": "3.2.0"})));
    stage.run(&["report", "new.pwalk"]).expect_refusal("format 7, which needs Patchwalk 3.2.0 or later", "run.pwalk");
}

#[test]
fn part_that_unpacks_to_too_much_is_refused_whatever_it_declares() {
    let (stage, bundle) = (Stage::new(), forged(|_| {}));
    let size = bundle.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    for (declared, cause) in [(300_u32 << 20, "past a limit: it unpacks to more than"), (10, "damaged")] {
        stage.write("bomb.pwalk", [&bundle[..size], &declared.to_le_bytes(), &bundle[size + 4..]].concat());
        stage.run(&["report", "bomb.pwalk"]).expect_refusal(cause, "run.pwalk");
    }
}
