//! A server's data: hooks, probes and `--migrate`.

use std::fs;

use patchwalk_core::trace::RESTART;

use crate::support::{ONCE, Stage, UNPATCHED};

#[test]
fn migration_works_on_the_old_versions_data_and_a_probe_sees_that() {
    let stage = Stage::with_pages("database", UNPATCHED);
    fs::remove_file(stage.path("after/stock.db")).unwrap();
    stage.script("after/migrate", "sed -i 's/ teas.*//' stock.db");
    let commands = ["--hook", "sed -i 's/$/ and a cup/' stock.db", "--migrate", "./migrate", "--probe", "cat stock.db"];
    let run = stage.check(&[ONCE, &commands].concat());
    assert_eq!(run.expect_seen("changed text").values(), ("Three teas and a cup", "Three"));
    assert_eq!(run.expect_seen("changed probe").after, "cat stock.db\nThree\n");
}

#[test]
fn database_that_was_migrated_beforehand_is_not_replaced_by_the_old_one() {
    let stage = Stage::with_pages("database", UNPATCHED);
    let server = "import { writeFileSync } from 'node:fs'; import { serve } from './serve.mjs';\n\
        serve({ '/stock': () => 'Tea', '/empty': () => writeFileSync('stock.db', 'old') ?? 'Sold out' });";
    stage.write_both("server.mjs", server);
    stage.shell(
        r#"rm */stock.db
        change() { /usr/bin/python3 -c 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute(sys.argv[2])' "$@"; }
        change before/stock.db 'create table teas (name)'; cp before/stock.db after
        change after/stock.db 'alter table teas add price'"#,
    );
    let run = stage.check(ONCE);
    let evidence = run.evidence();
    assert!(run.sentences("remarks").contains("stock.db") && run.labels().contains(&"Sold out".to_owned()));
    assert!(evidence.tours.steps().all(|step| step.aim != Some(RESTART)));
}

#[test]
fn migration_that_fails_keeps_the_new_version_from_starting() {
    let stage = Stage::with_pages("database", UNPATCHED);
    let run = stage.check(&[ONCE, &["--migrate", "echo no such column; exit 4"]].concat());
    assert!(run.expect_seen("crash not-started").detail.contains("no such column"));
}

#[test]
fn data_goes_from_one_commands_folder_to_the_others_but_code_does_not() {
    let stage = Stage::with_pages("database", UNPATCHED);
    let server = |folder: &str| format!("cd {folder} && cp -n page.txt built.js && node server.mjs");
    let page = fs::read_to_string(stage.path("before/page.js")).unwrap();
    stage.write("before/page.txt", &page);
    stage.write(
        "after/page.txt",
        page.replace("ask(\"/stock\")", "fetch('/stock').then(r => r.text()).then(t => say(t.replace('Sold', 'Ran')))"),
    );
    stage.write_both("page.js", "import './built.js'");
    let run = stage.run(&[&["check", &server("before"), &server("after"), "--url", "localhost:8000"], ONCE].concat());
    let evidence = run.evidence();
    let restart = evidence.tours.steps().find(|step| step.aim == Some(RESTART)).unwrap();
    let shown = restart.states.as_ref().map(|state| format!("{:?}", state.windows));
    assert!(shown.before.contains("Sold out") && shown.after.contains("Ran out"));
}
