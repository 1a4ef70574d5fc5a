//! `--upgrade` with no application.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use serde_json::{Value, json};

use super::{Package, install, publish};
use crate::parts::with_a_cluster;
use crate::support::{Browser, HOSTILE, Outcome, PATCHED, PYTHON, Stage, UNPATCHED, User, wait_for};

const TASKS: [&str; 3] = ["--upgrade", "--coverage", "tasks"];
const PATCH: &str = "usr/share/patchwalk-counter/patch.txt";

/// A machine on which `entries` name the applications, each by its package. `depends` has every package.
fn machine(stage: Stage, entries: &[(&str, &str)], depends: &[(&str, &str)]) -> Stage {
    let at = |path: String| stage.path(path).display().to_string();
    for (package, lines) in entries {
        let entry = format!("[Desktop Entry]\nType=Application\nExec={} %F\n{lines}\n", at(format!("{package}/start")));
        stage.write(format!("share/applications/{package}.desktop"), entry);
    }
    let files =
        depends.iter().map(|(name, _)| [at(format!("{name}/start")), at(format!("share/applications/{name}.desktop"))]);
    let files = Vec::from_iter(files);
    let files = Vec::from_iter(files.iter().map(|files| files.each_ref().map(String::as_str)));
    let packages = depends.iter().zip(&files).map(|((name, depends), files)| {
        let depends = if depends.is_empty() { String::new() } else { format!("\nDepends: {depends}") };
        Package { folder: name, fields: [format!("Package: {name}{depends}"), String::new()], files }
    });
    let menus = stage.path("share");
    install(stage, &Vec::from_iter(packages)).comparing(&[]).env("XDG_DATA_DIRS", menus)
}

/// Its first window shows whether the library is patched.
fn application(stage: &Stage, package: &str) {
    stage.native(package, "reader", UNPATCHED);
    stage.script(&format!("{package}/start"), &format!("cd \"$(dirname \"$0\")\" && exec {PYTHON} \"$@\""));
}

/// This field of each application, by its folder.
fn each(run: &Outcome, field: &str) -> Value {
    let summary = run.summary();
    let applications = summary["applications"].as_array().unwrap().iter();
    applications.map(|one| (one["out"].as_str().unwrap().to_owned(), one[field].clone())).collect()
}

fn opened_by(stage: &Stage, application: &str) -> Vec<String> {
    let bundle = fs::read(stage.path(format!("patchwalk-out/{application}/run.pwalk"))).unwrap();
    let documents = patchwalk_core::Bundle::open(&bundle).unwrap().about().recipe.open.clone();
    documents.iter().map(|path| path.rsplit('/').next().unwrap().to_owned()).collect()
}

#[test]
fn of_twelve_updates_the_library_that_breaks_one_of_three_applications_is_held() {
    let stage = Stage::new().run_by(User::Ordinary);
    let depends = [
        ("notes", "libcommon, libfonts, libspell, libwords, libzip"),
        ("mail", "libcommon, libnet"),
        ("viewer", "libcommon, libimage"),
        ("libspell", "libwords (>= VERSION)"),
    ];
    let others = ["libcommon", "libfonts", "libimage", "libnet", "libwords", "libzip", "kernel", "shell", "server"];
    let depends = [&depends[..], &others.map(|name| (name, ""))].concat();
    depends.iter().filter(|(name, _)| *name != "viewer").for_each(|(name, _)| publish(&stage, name));
    stage.write(format!("repository/libwords/{PATCH}"), PATCHED);
    ["notes", "mail", "viewer"].iter().for_each(|name| application(&stage, name));
    stage.write("documents/work/plan.txt", "A plan");
    let entries = [
        ("notes", "Name=Notes\nMimeType=text/plain;"),
        ("mail", "Name=Mail"),
        ("viewer", "Name=Viewer\nMimeType=image/svg+xml;"),
    ];
    let stage = machine(stage, &entries, &depends);

    // The stage sees to it that apt's and dpkg's files stay as they are.
    let run = stage.check(&[&TASKS[..], &["--open", "documents", "--jobs", "2"]].concat());
    let summary = run.summary();
    assert_eq!((run.code, &summary["verdict"]), (Some(1), &json!("regressed")));
    assert_eq!(summary["updates"].as_array().unwrap().len(), 12);
    assert_eq!(each(&run, "verdict"), json!({"notes": "regressed", "mail": "clean", "viewer": "clean"}));
    assert_eq!((&summary["hold"], &summary["kept_back"]), (&json!(["libwords"]), &json!(["libspell"])));
    assert_eq!(each(&run, "gone_with_hold")["notes"], true);
    assert_eq!(each(&run, "packages")["viewer"], json!(["libcommon", "libimage"]));
    assert_eq!(each(&run, "after"), json!({"notes": "1.1", "mail": "1.1", "viewer": "1.0"}));
    assert_eq!(summary["unchecked"], json!(["kernel", "server", "shell"]));
    assert_eq!(
        ["notes", "viewer", "mail"].map(|name| opened_by(&stage, name).concat()),
        ["plan.txt", "sample.svg", ""]
    );
    assert!(run.stdout.contains("apt-mark hold libwords\n") && !Path::new("/").join(PATCH).exists());

    let mut page = Browser::open(&run.files["report.html"]);
    assert_eq!(page.texts("#hold pre"), ["sudo apt-mark hold libwords"]);
    assert_eq!(page.texts("article.regressed h2, article.regressed p > code"), ["Notes", "libwords"]);
    assert!(page.texts(".omissions")[0].contains("3 updates"));
    let links = page.evaluate("[...document.links].map(link => link.getAttribute('href'))");
    assert_eq!(links, json!(["notes/report.html", "mail/report.html", "viewer/report.html"]));
    let versions_of = |application: &str| {
        Browser::open(&fs::read(stage.path(format!("patchwalk-out/{application}/report.html"))).unwrap())
            .texts(".versions .version")
    };
    assert_eq!(versions_of("mail"), ["mail 1.0", "1.1 with 2 other updates"]);
    assert_eq!(versions_of("viewer"), ["viewer 1.0", "the same with 2 updated packages"]);
}

#[test]
fn one_failure_stops_no_other_check_and_a_run_goes_on_with_what_it_has() {
    let stage = Stage::new();
    ["notes", "libcommon", "liblost"].iter().for_each(|name| publish(&stage, name));
    ["notes", "late"].iter().for_each(|name| application(&stage, name));
    stage.script("broken/start", "exit 7");
    let hostile = format!("Name={HOSTILE}");
    let entries = [("notes", "Name=Notes"), ("late", "Name=Late"), ("broken", &hostile)];
    let depends =
        [("notes", "libcommon"), ("late", "liblost"), ("broken", "libcommon"), ("libcommon", ""), ("liblost", "")];
    let stage = machine(stage, &entries, &depends);
    let rename = |from: &str, to: &str| fs::rename(stage.path(from), stage.path(to)).unwrap();
    let verdicts = |run: &Outcome| ["notes", "late"].map(|name| each(run, "verdict")[name].clone());

    rename("repository/liblost.deb", "lost");
    let run = stage.check(&TASKS);
    assert_eq!((run.code, verdicts(&run)), (Some(3), ["clean", "incomplete"].map(Value::from)));
    let mut page = Browser::open(&run.files["report.html"]);
    page.call(
        "Emulation.setDeviceMetricsOverride",
        json!({"width": 320, "height": 640, "deviceScaleFactor": 1, "mobile": true}),
    );
    assert!(page.texts("article.incomplete h2").iter().any(|name| name.starts_with("</script><img src=x>]]>&lt;")));
    let omissions = page.texts(".omissions").concat();
    assert!(omissions.contains("Late") && !omissions.contains("Notes"), "{omissions}");
    assert_eq!(page.evaluate("[document.images.length, document.documentElement.scrollWidth]"), json!([0, 320]));

    // What was downloaded is not needed again.
    rename("lost", "repository/liblost.deb");
    ["notes", "libcommon"]
        .iter()
        .for_each(|name| fs::remove_file(stage.path(format!("repository/{name}.deb"))).unwrap());
    let made = || stage.path("patchwalk-out/notes/run.pwalk").metadata().map(|it| (it.ctime(), it.ctime_nsec())).ok();
    let first = made();
    assert_eq!(stage.check(&[&TASKS[..], &["--resume", "--fail-on", "info"]].concat()).code, Some(2));
    let resumed = stage.check(&[&TASKS[..], &["--resume"]].concat());
    assert_eq!((resumed.code, verdicts(&resumed), made()), (Some(3), ["clean", "clean"].map(Value::from), first));

    let afresh = stage.check(&["--coverage", "tasks", "--upgrade", "notes"]);
    assert_eq!((afresh.code, each(&afresh, "verdict")), (Some(0), json!({"notes": "clean"})));
    assert!(made() > first && !stage.path("patchwalk-out/late/summary.json").exists());
    assert!(stage.path("patchwalk-out/.patchwalk/downloads/libcommon_1.1_all.deb").exists());
}

/// Its library's new version has a fault that no main task reaches, and cannot be upgraded without its data.
fn with_a_fault_behind_a_command(stage: Stage) -> Stage {
    application(&stage, "notes");
    stage.write("repository/libwords/usr/share/patchwalk-counter/words.py", "def count():\n    return 'Three words'\n");
    publish(&stage, "words-data");
    let depends = [("notes", "libwords"), ("libwords", "words-data (= VERSION)"), ("words-data", "")];
    machine(stage, &[("notes", "Name=Notes")], &depends)
}

#[test]
fn the_time_left_goes_to_changed_code_and_what_goes_together_is_held_together() {
    let stage = with_a_fault_behind_a_command(Stage::new());
    let short = stage.check(&TASKS);
    assert_eq!((short.code, &each(&short, "patch")["notes"]["covered"]), (Some(0), &json!(0)));
    let run = stage.check(&["--upgrade"]);
    assert_eq!((run.code, &run.summary()["hold"]), (Some(1), &json!(["libwords", "words-data"])));

    let finding = each(&run, "findings")["notes"][0].as_str().unwrap().to_owned();
    let replay = ["replay", "patchwalk-out/notes/report.html", &finding];
    assert_eq!(stage.run(&replay).code, Some(1));
    assert_eq!(stage.run(&[&replay[..], &["--upgrade"]].concat()).code, Some(2));
}

#[test]
fn a_stopped_run_is_not_clean_and_a_killed_one_leaves_no_process() {
    let stage = Stage::new();
    publish(&stage, "notes");
    stage.script("notes/start", "[ -e /usr/share/patchwalk-notes ] && exec sleep 1000; exec sleep 999");
    let stage = machine(stage, &[("notes", "Name=Notes")], &[("notes", "")]);
    for is_killed in [false, true] {
        let running = stage.spawn_check(&["--upgrade"]);
        let is_checking = || stage.processes().iter().any(|line| line == "sleep 1000");
        wait_for("the check", || is_checking().then_some(()));
        if is_killed {
            running.kill();
            assert!(!running.finish().files.contains_key("summary.json"));
        } else {
            running.press_ctrl_c();
            assert_eq!(running.finish().code, Some(3));
        }
    }
}

#[test]
fn no_pending_update_is_clean_and_so_is_one_that_touches_no_application() {
    let run = machine(Stage::new(), &[], &[("server", "")]).check(&["--upgrade"]);
    assert_eq!((run.code, &run.summary()["updates"]), (Some(0), &json!([])));

    let stage = Stage::new();
    publish(&stage, "server");
    stage.script("notes/start", "exit 0");
    let stage = machine(stage, &[("notes", "Name=Notes")], &[("server", ""), ("notes", "")]);
    let run = stage.check(&["--upgrade"]);
    assert_eq!(
        (run.code, each(&run, "verdict"), &run.summary()["unchecked"]),
        (Some(0), json!({}), &json!(["server"]))
    );
}

#[test]
fn on_a_cluster_each_application_is_a_task() {
    let stage = with_a_fault_behind_a_command(with_a_cluster(Stage::new()));
    let run = stage.check(&[&TASKS[..], &["--slurm"]].concat());
    assert_eq!((run.code, each(&run, "verdict")), (Some(0), json!({"notes": "clean"})));

    stage.write("elsewhere/status", "");
    let node = stage.path("elsewhere");
    let run = stage.env("NODE_DATABASE", node).check(&[&TASKS[..], &["--slurm"]].concat());
    assert_eq!((run.code, each(&run, "verdict")), (Some(3), json!({"notes": "incomplete"})));
}
