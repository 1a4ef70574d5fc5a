//! Machines with an old bubblewrap, and containers.

use crate::support::{ONCE, Outcome, PATCHED, PYTHON, Stage, UNPATCHED, User, tool};

/// Puts a bubblewrap first on the path that knows only the options of 0.4.1.
fn with_an_old_bubblewrap(stage: Stage) -> Stage {
    let (real, newer) = (tool("bwrap"), "clearenv|perms|chmod|size|overlay-src|tmp-overlay|ro-overlay|overlay|argv0");
    let script = format!(
        r#"[ "$1" != --help ] || {{ {0} --help | /bin/grep -vE -e '--({newer}) '; exit; }}
        for word; do case ${{word#--}} in "$word") ;; {newer}) echo "bwrap: Unknown option $word" >&2; exit 1 ;; esac; done
        exec {0} "$@""#,
        real.display()
    );
    stage.script("old/bwrap", &script);
    let path = format!("{}:{}", stage.path("old").display(), std::env::var("PATH").unwrap());
    stage.env("PATH", path)
}

/// Checks two packages whose fault is in `/etc`.
fn check_packages(stage: &Stage, options: &[&str]) -> Outcome {
    let packages = [("1", UNPATCHED), ("2", PATCHED)].map(|(version, patch)| {
        stage.native(&format!("v{version}/etc/counter"), "counter", patch);
        stage.package(&format!("v{version}"), &format!("Package: counter\nVersion: {version}"))
    });
    let command = format!("cd /etc/counter && {PYTHON}");
    stage.run(&[&["check", &packages[0], &packages[1], "--run", &command], ONCE, options].concat())
}

#[test]
fn old_bubblewrap_has_overlays_and_limits_all_the_same() {
    let stage = with_an_old_bubblewrap(Stage::new()).run_by(User::Ordinary);
    let is_limited = "df --block-size=1M --output=size ~ /tmp | grep -c 512 | grep 2 && ! touch /etc/new";
    check_packages(&stage, &["--hook", is_limited]).expect_miscount();
}

#[test]
fn old_bubblewrap_throws_away_what_is_written_to_a_folder() {
    let stage = with_an_old_bubblewrap(Stage::new());
    stage.native(r"a, b:c\d", "counter", UNPATCHED);
    stage
        .run(&["rip", r"a, b:c\d", "--run", PYTHON, "--hook", "touch new && rm patch.txt && echo >patch.txt"])
        .expect_clean();
}

#[test]
fn container_has_its_hosts_mounted() {
    let mount = r#"mount --bind hosts /etc/hosts && exec "$@""#;
    let stage = Stage::new().within(&["unshare", "--mount", "sh", "-c", mount, "sh"]).run_by(User::Root);
    stage.write("hosts", "127.0.0.1 localhost container\n");
    let is_private = "! grep container /etc/hosts && ! grep -s . /etc/shadow && test -s /etc/os-release";
    check_packages(&stage, &["--hook", is_private]).expect_miscount();
}

#[test]
fn doctor_says_that_no_package_can_be_laid_over_a_mount() {
    let mount = r#"mount -t tmpfs tmpfs /usr/share/doc && exec "$@""#;
    let stage = Stage::new().within(&[tool("unshare").to_str().unwrap(), "--mount", "sh", "-c", mount, "sh"]);
    let run = stage.run_by(User::Root).env("JAVA_HOME", "nowhere").run(&["doctor"]);
    assert!(run.stdout.contains("ok       bubblewrap: ") && run.stdout.contains("missing  overlays: "));
    assert!(run.stdout.contains("ok       Chromium: "));
}
