use patchwalk_model::patch::{Changes, Fate, Unguided};
use serde_json::json;

use super::{damage, patch, zip};

fn asar(script: &str) -> Vec<u8> {
    let files = json!({"lib": {"files": {"main.js": {"offset": "2", "size": script.len()}}}, "a.txt": {"offset": "0", "size": 2}});
    let header = json!({"files": files}).to_string();
    let lengths = [4, header.len() + 8, header.len() + 4, header.len()].map(|length| (length as u32).to_le_bytes());
    [lengths.as_flattened(), header.as_bytes(), b"ab", script.as_bytes()].concat()
}

#[test]
fn identical_files_are_no_change_whatever_their_names() {
    let outcome = patch(&[("a.js", "f("), ("lib/libz.so.1.2", "z")], &[("a.js", "f("), ("lib/libz.so.1.3", "z")]);
    assert_eq!((outcome.changes, outcome.targets), (Changes::default(), Vec::new()));
}

#[test]
fn renamed_files_are_paired_and_others_are_not() {
    let before =
        [("index-DOeqxqLt.txt", "1"), ("main.3f2a9c1b.txt", "1"), ("my-settings.txt", "1"), ("z-1.9.txt", "1")];
    let after =
        [("index-Co_ggWAC.txt", "2"), ("main.00aa11bb.txt", "2"), ("my-accounts.txt", "2"), ("z-1.10.txt", "2")];
    let fates = Vec::from_iter(patch(&before, &after).changes.files.iter().map(|file| file.fate));
    assert_eq!(fates, [Fate::Changed, Fate::Changed, Fate::Added, Fate::Removed, Fate::Changed]);
}

#[test]
fn member_of_an_asar_is_named_within_it() {
    let [before, after] = [1, 2].map(|number| [("app.asar", asar(&format!("function save() {{ return {number} }}")))]);
    let outcome = patch(&before, &after);
    assert_eq!((outcome.names(), &*outcome.changes.files[0].path), (vec!["save".to_owned()], "app.asar!/lib/main.js"));
    let target = &outcome.targets[0];
    assert_eq!((target.seen_at.to_str(), target.member.as_deref()), (Some("/app/app.asar"), Some("lib/main.js")));
}

#[test]
fn code_that_cannot_be_read_is_unmeasured() {
    let files = |end: &str| {
        let contents =
            [("a.js", "}{"), ("b.jar", "PK"), ("helper", "#!/bin/sh\n"), ("lib.so", "\x7fELF"), ("notes.txt", "")];
        let mut files = Vec::from(contents.map(|(path, start)| (path, format!("{start}{end}").into_bytes())));
        files.push(("c.jar", zip(&[("C.class", end.as_bytes().to_vec())])));
        files
    };
    assert_eq!(patch(&files("1"), &files("2")).unmeasured(), ["a.js", "b.jar", "c.jar", "helper", "lib.so"]);
}

#[test]
fn patch_that_changes_nearly_all_is_not_followed() {
    let script = |changed: usize| {
        let function =
            |number| format!("function step{number}() {{ return {number} + {} }}", usize::from(number < changed));
        [("a.js", String::from_iter((0..300).map(function)))]
    };
    let (most, half) = (patch(&script(0), &script(280)), patch(&script(0), &script(150)));
    assert_eq!(
        (most.changes.unguided, most.unmeasured(), most.entries()),
        (Some(Unguided::NearlyAllChanged), vec!["a.js"], vec![])
    );
    assert_eq!((half.changes.unguided, half.names().len()), (None, 150));
}

#[test]
fn damaged_asar_has_no_member_outside_it() {
    damage::check(&asar("run()"), |bytes| {
        assert!(crate::archive::asar_index(bytes).into_iter().flatten().all(|(_, range)| bytes.get(range).is_some()));
    });
}

#[test]
fn patch_with_very_many_new_functions_is_not_followed() {
    let script = |functions: usize| {
        [("a.js", String::from_iter((0..functions).map(|it| format!("function f{it}(){{return {it}}};"))))]
    };
    assert_eq!(patch(&script(10), &script(20_100)).changes.unguided, Some(Unguided::NearlyAllChanged));
}
