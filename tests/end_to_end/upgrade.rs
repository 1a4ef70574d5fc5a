//! `--upgrade`, against a repository and a package database of the test's own.

mod everything;
mod scripts;

use std::fs;
use std::process::Command;

use md5::Md5;
use sha2::{Digest, Sha256};

use crate::support::{ONCE, PATCHED, PYTHON, Stage, UNPATCHED, User, control, output_of, tool};

/// A package that is installed at 1.0, and whose 1.1 is what the stage has in `repository/FOLDER`.
struct Package<'a> {
    folder: &'a str,
    /// Those that both versions have, with `VERSION` for their own, and those of the installed one alone.
    fields: [String; 2],
    files: &'a [&'a str],
}

fn package<'a>(name: &'a str, files: &'a [&'a str]) -> Package<'a> {
    Package { folder: name, fields: [format!("Package: {name}"), String::new()], files }
}

fn install(stage: Stage, packages: &[Package<'_>]) -> Stage {
    let (mut status, mut index) = (String::new(), String::new());
    for Package { folder, fields: [shared, own], files } in packages {
        status += &(control(&format!("{shared}{own}\nStatus: install ok installed\nVersion: 1.0"))
            .replace("VERSION", "1.0")
            + "\n");
        stage
            .write(format!("dpkg/info/{folder}.list"), String::from_iter(files.iter().map(|file| format!("{file}\n"))));
        if stage.path(format!("repository/{folder}")).exists() {
            let fields = format!("{shared}\nVersion: 1.1").replace("VERSION", "1.1");
            let bytes = fs::read(stage.path(stage.package(&format!("repository/{folder}"), &fields))).unwrap();
            let (size, sum) = (bytes.len(), Sha256::digest(&bytes));
            index += &format!("{}Filename: ./{folder}.deb\nSize: {size}\nSHA256: {sum:x}\n\n", control(&fields));
        }
    }
    stage.write("dpkg/status", status);
    stage.write("dpkg/info/format", "1\n");
    stage.write("repository/Packages", index);

    let root = stage.path("").display().to_string();
    stage.write("apt/sources.list", format!("deb [trusted=yes] file:{root}repository ./\n"));
    stage.write("apt/lists/partial/.keep", "");
    let settings = format!(
        r#"Dir::Etc "{root}apt"; Dir::State "{root}apt"; Dir::State::status "{root}dpkg/status"; Dir::Cache "{root}apt";
        Dir::Cache::pkgcache ""; Dir::Cache::srcpkgcache ""; Dir::Log "/dev/null"; APT::Sandbox::User "root";
        APT::Architectures:: "i386"; APT::Architectures:: "armhf";"#
    );
    let configuration = stage.write("apt/apt.conf", settings);
    output_of(Command::new(tool("apt-get")).arg("update").env("APT_CONFIG", &configuration));
    let database = stage.path("dpkg");
    stage.env("APT_CONFIG", configuration).env("DPKG_ADMINDIR", database).comparing(&["app/counter"])
}

fn counter() -> (Stage, String) {
    let stage = Stage::new().run_by(User::Ordinary);
    stage.native("app", "counter", UNPATCHED);
    stage.script("app/counter", &format!("cd \"$(dirname \"$0\")\" && exec {PYTHON}"));
    let program = stage.path("app/counter").display().to_string();
    (stage, program)
}

/// Gives a package a new version, with one file that has its name.
fn publish(stage: &Stage, name: &str) {
    stage.write(format!("repository/{name}/usr/share/patchwalk-{}", name.replace(':', "-")), "");
}

/// The application needs a library, which has an upgrade with a fault. Another upgrade has nothing to do with it.
fn machine() -> Stage {
    let (stage, program) = counter();
    stage.write("repository/libwords/usr/share/patchwalk-counter/patch.txt", PATCHED);
    stage.script("repository/libwords/DEBIAN/preinst", "exit 1");
    publish(&stage, "unrelated");
    let fields = ["Package: counter\nDepends: libwords".to_owned(), String::new()];
    let application = Package { folder: "counter", fields, files: &[&program] };
    install(stage, &[application, package("libwords", &[]), package("unrelated", &[])])
}

#[test]
fn a_librarys_upgrade_is_checked_without_root() {
    let run = machine().check(&[ONCE, &["--upgrade"]].concat());
    run.expect_miscount();
    assert_eq!(run.sentences("patched"), "added /usr/share/patchwalk-counter/patch.txt");
    assert!(run.stdout.contains("These maintainer scripts failed in the clone: libwords (preinst)."));
}

#[test]
fn only_named_packages_are_upgraded_and_nothing_to_upgrade_is_not_clean() {
    let stage = machine();
    stage.check(&["--upgrade", "counter"]).expect_refusal("apt has no upgrade for counter", "apt update");
    stage.check(&["--upgrade", "absent"]).expect_refusal("absent is not installed", "application first");
    let run = stage.check(&[ONCE, &["--upgrade", "Unrelated"]].concat());
    run.expect_clean();
    assert_eq!(run.sentences("patched"), "added /usr/share/patchwalk-unrelated");
}

#[test]
fn what_only_the_running_application_loads_is_upgraded_and_so_are_plug_ins() {
    let (stage, program) = counter();
    let loaded = stage.write("app/libloaded.so", fs::read(library()).unwrap()).display().to_string();
    let application = fs::read_to_string(stage.path("app/main.py")).unwrap();
    stage.write("app/main.py", format!("import ctypes\nctypes.CDLL('{loaded}')\n{application}"));
    // The C library's converters are plug-ins in a folder of their own, on every machine.
    let folder = library().replace("/libanl.so.1", "/gconv");
    ["loaded", "plug-in", "unrelated"].iter().for_each(|name| publish(&stage, name));
    let files = [[program.as_str()], [&loaded], [&folder]];
    let own = [files[0][0], &folder];
    let packages = [
        package("counter", &own),
        package("loaded", &files[1]),
        package("plug-in", &files[2]),
        package("unrelated", &[]),
    ];
    let run = install(stage, &packages).check(&[ONCE, &["--upgrade"]].concat());
    assert_eq!(run.sentences("patched"), "added /usr/share/patchwalk-loaded\nadded /usr/share/patchwalk-plug-in");
}

fn library() -> String {
    format!("/usr/lib/{}-linux-gnu/libanl.so.1", std::env::consts::ARCH)
}

#[test]
fn configuration_stays_as_dpkg_would_leave_it_and_two_architectures_are_both_upgraded() {
    let (stage, _) = counter();
    let [untouched, edited, deleted, dropped] =
        ["/etc/debian_version", "/etc/issue", "/etc/patchwalk-gone", "/etc/shells"];
    for file in [untouched, edited, deleted] {
        stage.write(format!("repository/settings{file}"), "new");
    }
    stage.write("repository/settings/DEBIAN/conffiles", format!("{untouched}\n{edited}\n{deleted}\n"));
    let sum = |file: &str| {
        format!("\n {file} {:x}", Md5::digest(fs::read(if file == untouched { file } else { "/dev/null" }).unwrap()))
    };
    let conffiles = format!("\nConffiles:{}", [untouched, edited, deleted, dropped].map(sum).concat());
    let files = [untouched, edited, deleted, dropped];
    let settings = Package { folder: "settings", fields: ["Package: settings".to_owned(), conffiles], files: &files };
    let [one, other] = ["libtwin:i386", "libtwin:armhf"].map(|folder| {
        publish(&stage, folder);
        let fields = format!("Package: libtwin\nMulti-Arch: same\nArchitecture: {}", &folder["libtwin:".len()..]);
        Package { folder, fields: [fields, String::new()], files: &[] }
    });
    let run = install(stage, &[settings, one, other]).check(&[ONCE, &["--upgrade", "settings", "libtwin"]].concat());
    let twins = "added /usr/share/patchwalk-libtwin-armhf\nadded /usr/share/patchwalk-libtwin-i386";
    assert_eq!(run.sentences("patched"), format!("changed {untouched}\n{twins}"));
}

#[test]
fn a_browser_gets_its_own_package_though_others_only_see_a_recorder() {
    let stage = Stage::new();
    let browser = tool("firefox-esr").canonicalize().unwrap().display().to_string();
    publish(&stage, "browser");
    let run = install(stage, &[package("browser", &[&browser])]).run(&["check", "firefox-esr --version", "--upgrade"]);
    assert!(run.stderr.contains("browser=1.1"));
}
