//! `report`, `doctor` and `demo`.

use crate::report::RUN;
use crate::support::{ONCE, Stage};

#[test]
fn report_from_the_bundle_and_from_the_page() {
    let original = &*RUN;
    // It needs neither the applications nor the tools that ran them.
    let elsewhere = Stage::new().env("PATH", "");
    for name in ["run.pwalk", "report.html"] {
        elsewhere.write(name, &original.files[name]);
        let again = elsewhere.run(&["report", name, "--out", &format!("from {name}")]);
        assert_eq!(again.code, Some(1));
        assert_eq!(again.summary(), original.summary());
        assert_eq!(again.text("summary.md"), original.text("summary.md"));
        assert_eq!(again.files["run.pwalk"], original.files["run.pwalk"]);
    }
}

#[test]
fn report_refuses_a_damaged_bundle() {
    let stage = Stage::new();
    let files = &RUN.files;
    let (bundle, page) = (&files["run.pwalk"], &files["report.html"]);
    let mut scrambled = bundle.clone();
    scrambled[bundle.len() / 3..bundle.len() / 2].fill(0x55);
    let damaged: [&[u8]; 5] =
        [b"", &bundle[..bundle.len() / 2], &scrambled, &page[..page.len() - bundle.len() / 2], &files["summary.json"]];
    for content in damaged {
        stage.write("damaged", content);
        stage.run(&["report", "damaged", "--out", "again"]).expect_refusal("cannot open damaged", "run.pwalk");
    }
    stage.run(&["report", "absent", "--out", "again"]).expect_refusal("cannot open absent", "run.pwalk");
}

#[test]
fn doctor_finds_everything() {
    let run = Stage::new().run(&["doctor"]);
    assert_eq!(run.code, Some(0));
    assert!(run.stdout.lines().all(|line| line.starts_with("ok ")));
    for need in ["bubblewrap", "overlays", "Xvfb", "Java", "Chromium", "GTK and Qt", "fonts", "dpkg-deb", "Flatpak"] {
        assert!(run.stdout.contains(&format!("ok       {need}: ")), "{need}");
    }
}

#[test]
fn doctor_names_what_is_missing() {
    let run = Stage::new().with_only(&["bwrap", "Xvfb", "dpkg-deb", "git"]).run(&["doctor"]);
    assert_eq!(run.code, Some(2));
    assert_eq!(run.stdout.matches("missing ").count(), 8);
    for package in ["rpm", "squashfs-tools", "skopeo", "flatpak", "libnss3-tools"] {
        assert!(run.stdout.contains(&format!("apt install {package}\n")), "{package}");
    }
    assert!(run.stdout.contains("missing  D-Bus: ") && run.stdout.contains("apt install dbus-daemon"));
    assert!(run.stdout.contains("missing  Java: ") && run.stdout.contains("apt install default-jre"));
    assert!(run.stdout.contains("missing  Chromium: ") && run.stdout.contains("apt install chromium-headless-shell"));
}

#[test]
fn doctor_is_content_with_one_kind_of_application() {
    for (setting, need) in [("JAVA_HOME", "Java"), ("PATCHWALK_CHROMIUM", "Chromium")] {
        let run = Stage::new().env(setting, "nowhere").run(&["doctor"]);
        assert_eq!(run.code, Some(0));
        assert!(run.stdout.contains(&format!("missing  {need}: {setting} is nowhere")));
    }
}

#[test]
fn demo_has_two_faults_and_a_harmless_change() {
    let run = Stage::new().run(&[&["demo"], ONCE].concat());
    assert_eq!(run.expect_seen("broken disabled").widget, "File > Save");
    assert_eq!(run.expect_seen("info renamed").widget, "Help > About");
    assert_eq!(run.expect_seen("changed text").trigger(), "Count letters");
}
