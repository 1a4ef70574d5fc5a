//! A launcher finds Java as it is outside the sandbox.

use std::process::Command;

use crate::support::{ONCE, PATCHED, Stage, UNPATCHED, output_of, tool};

fn expect_the_fault(stage: &Stage, start: &str) {
    for (folder, patch) in [("old", UNPATCHED), ("new", PATCHED)] {
        stage.jar(&format!("{folder}/counter.jar"), "counter", patch);
        stage.script(&format!("{folder}/start"), start);
    }
    let run = stage.run(&[&["check", "old", "new", "--run", "./start"], ONCE].concat());
    run.expect_miscount();
}

#[test]
fn launcher_that_reads_the_version_and_chooses_a_collector() {
    let start = r#"java=$(realpath "$(command -v java)")
        "$java" -version 2>&1 | head -n 1 | grep -q ' version "' && exec env -u JAVA_TOOL_OPTIONS java -XX:+UseG1GC -jar counter.jar"#;
    expect_the_fault(&Stage::new(), start);
}

#[test]
fn runtime_of_jlink_that_can_load_no_agent() {
    let stage = Stage::new();
    let runtime = stage.path("old/runtime");
    output_of(Command::new(tool("jlink")).args(["--add-modules", "java.desktop", "--output"]).arg(&runtime));
    std::fs::create_dir(stage.path("new")).unwrap();
    output_of(Command::new("cp").arg("-al").arg(runtime).arg(stage.path("new")));
    expect_the_fault(&stage, "exec runtime/bin/java -jar counter.jar");
}
