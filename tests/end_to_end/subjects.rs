//! What BEFORE and AFTER can be. `Running::finish` checks that the applications' files are unchanged.

use std::path::Path;

use crate::support::{ONCE, PATCHED, Stage, UNPATCHED};

const VERSIONS: [(&str, &str); 2] = [("1.0", UNPATCHED), ("1.1", PATCHED)];

/// Lays out both versions of the counter, and expects its one fault.
fn check_as(options: &[&str], mut lay_out: impl FnMut(&Stage, &str, &str) -> String) {
    let stage = Stage::new();
    let [before, after] = VERSIONS.map(|(version, patch)| lay_out(&stage, version, patch));
    let run = stage.run(&[&["check", &before, &after], ONCE, options].concat());
    run.expect_miscount();
}

#[test]
fn jar_with_spaces_in_its_path() {
    check_as(&["--out", "my reports/first one"], |stage, version, patch| {
        let name = format!("Ada's apps/word counter {version}.jar");
        stage.jar(&name, "counter", patch);
        name
    });
}

#[test]
fn command_line() {
    check_as(&[], |stage, version, patch| {
        stage.jar(&format!("{version}/lib/counter.jar"), "counter", patch);
        format!("java -Xmx64m -cp '{version}/lib/*' App")
    });
}

#[test]
fn wrapper_script_that_leaves_java_in_the_background() {
    check_as(&[], |stage, version, patch| {
        stage.jar(&format!("{version}/lib/counter.jar"), "counter", patch);
        let script = format!("{version}/bin/counter");
        stage.script(&script, r#"java -version && java -jar "$(dirname "$0")/../lib/counter.jar" &"#);
        script
    });
}

#[test]
fn folder_that_its_application_rewrites() {
    // It starts only if it can change its files, and only if no earlier launch's changes have lasted.
    let start = "set -e; rm marker; echo changed > settings; touch log; exec java -jar \"$APP/counter.jar\"";
    check_as(&["--run", "./start"], |stage, version, patch| {
        stage.jar(&format!("{version}/counter.jar"), "counter", patch);
        stage.write(format!("{version}/marker"), "");
        stage.write(format!("{version}/settings"), "original");
        stage.script(&format!("{version}/start"), start);
        version.to_owned()
    });
}

#[test]
fn debian_package() {
    check_as(&[], |stage, version, patch| {
        stage.jar(&format!("{version}/usr/share/patchwalk-counter/counter.jar"), "counter", patch);
        stage.script(&format!("{version}/usr/bin/counter"), "exec java -jar /usr/share/patchwalk-counter/counter.jar");
        stage.script(&format!("{version}/usr/bin/counter-import"), "exit 1");
        stage.write(format!("{version}/usr/share/applications/counter.desktop"), "[Desktop Entry]\nExec=counter %F\n");
        stage.write(
            format!("{version}/usr/share/applications/set-up.desktop"),
            "[Desktop Entry]\nExec=counter --set-up\n",
        );
        stage.package(version, &format!("Package: patchwalk-counter\nVersion: {version}"))
    });
    assert!(!Path::new("/usr/share/patchwalk-counter").exists());
}
