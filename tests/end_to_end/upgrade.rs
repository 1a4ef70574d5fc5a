//! `--upgrade`, against a repository and a package database of the test's own.

use std::fs;
use std::process::Command;

use sha2::{Digest, Sha256};

use crate::support::{BY_EVENT, PATCHED, PYTHON, Stage, UNPATCHED, User, control, output_of, tool};

/// The application needs a library, which has an upgrade with a fault. Another upgrade has nothing to do with it.
fn machine() -> Stage {
    let stage = Stage::new().run_by(User::Ordinary);
    stage.native("app", "counter", UNPATCHED);
    stage.script("app/counter", &format!("cd \"$(dirname \"$0\")\" && exec {PYTHON}"));
    let installed = ["counter\nDepends: libwords", "libwords", "unrelated"];
    let entry = |name| control(&format!("Package: {name}\nStatus: install ok installed\nVersion: 1.0")) + "\n";
    stage.write("dpkg/status", installed.map(entry).concat());
    stage.write("dpkg/info/counter.list", format!("{}\n", stage.path("app/counter").display()));

    stage.write("repository/libwords/usr/share/patchwalk-counter/patch.txt", PATCHED);
    stage.script("repository/libwords/DEBIAN/preinst", "exit 1");
    stage.write("repository/unrelated/usr/share/patchwalk-unrelated", "");
    let publish = |name: &str| {
        let fields = format!("Package: {name}\nVersion: 1.1");
        let bytes = fs::read(stage.path(stage.package(&format!("repository/{name}"), &fields))).unwrap();
        format!(
            "{}Filename: ./{name}.deb\nSize: {}\nSHA256: {:x}\n\n",
            control(&fields),
            bytes.len(),
            Sha256::digest(&bytes)
        )
    };
    stage.write("repository/Packages", ["libwords", "unrelated"].map(publish).concat());

    let root = stage.path("").display().to_string();
    stage.write("apt/sources.list", format!("deb [trusted=yes] file:{root}repository ./\n"));
    stage.write("apt/lists/partial/.keep", "");
    let settings = format!(
        r#"Dir::Etc "{root}apt"; Dir::State "{root}apt"; Dir::State::status "{root}dpkg/status"; Dir::Cache "{root}apt";
        Dir::Cache::pkgcache ""; Dir::Cache::srcpkgcache ""; Dir::Log "/dev/null"; APT::Sandbox::User "root";"#
    );
    let configuration = stage.write("apt/apt.conf", settings);
    output_of(Command::new(tool("apt-get")).arg("update").env("APT_CONFIG", &configuration));
    let database = stage.path("dpkg");
    stage.env("APT_CONFIG", configuration).env("DPKG_ADMINDIR", database).comparing(&["app/counter"])
}

#[test]
fn a_librarys_upgrade_is_checked_without_root() {
    let run = machine().check(&[BY_EVENT, &["--upgrade"]].concat());
    run.expect(1, ["persistent changed text: Two words"]);
    assert_eq!(run.sentences("patched"), "added /usr/share/patchwalk-counter/patch.txt");
    assert!(run.stdout.contains("These maintainer scripts were not run: libwords (preinst)."));
}

#[test]
fn only_named_packages_are_upgraded_and_nothing_to_upgrade_is_not_clean() {
    let stage = machine();
    stage.check(&["--upgrade", "counter"]).expect_refusal("apt has no upgrade for counter", "apt update");
    stage.check(&["--upgrade", "absent"]).expect_refusal("absent is not installed", "application first");
    let run = stage.check(&[BY_EVENT, &["--upgrade", "Unrelated"]].concat());
    run.expect_clean();
    assert_eq!(run.sentences("patched"), "added /usr/share/patchwalk-unrelated");
}
