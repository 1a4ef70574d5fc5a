//! Made-up secrets in every place, and none in any output.

use crate::support::{BY_EVENT, Outcome, PATCHED, PYTHON, Stage, UNPATCHED};

/// `but` is text that the application shows, and that is no secret.
#[track_caller]
fn expect_no_secret(run: &Outcome, but: &str) {
    let leaks = run.contents().into_iter().flat_map(|text| {
        Vec::from_iter(text.match_indices("MADEUP").map(|(at, _)| String::from_iter(text[at..].chars().take(15))))
    });
    assert_eq!(Vec::from_iter(leaks.filter(|leak| leak != but)), [""; 0]);
}

#[test]
fn a_web_applications_secrets_are_in_no_output_and_a_dropped_one_is_found() {
    let stage = Stage::with_pages("secrets", PATCHED).comparing(&["before", "after", "--url", "localhost:8000"]);
    stage.write("tests.txt", "type \"MADEUPtyped\" into text field \"Password\"\nclick button \"Send\"");
    let server = "DATABASE_URL=postgres://app:MADEUPdatabase@db/main node server.mjs --api-key MADEUPoption";
    let options = ["--run", server, "--value", "Password", "MADEUPvalue", "--tests", "tests.txt"];
    let run = stage.check(&[BY_EVENT, &options].concat());
    expect_no_secret(&run, "MADEUPbystander");
    let [_, dropped] = run.expect_kinds(1, ["persistent crash exception", "persistent changed sent-data"]);
    assert!(dropped.before.contains("user.session_id") && !dropped.after.contains("user.session_id"));
    assert!(run.sentences("identical").contains("all.csv"));

    let excerpt = stage.run(&["report", "patchwalk-out/run.pwalk", "--only", &dropped.id, "--out", "vendor"]);
    assert_eq!(excerpt.findings(), [dropped]);
    expect_no_secret(&excerpt, "");
    excerpt.expect_hidden("Refused");
}

#[test]
fn a_desktop_applications_command_line_documents_and_clipboard_are_in_no_output() {
    let application = "import os, shutil, sys
from gtk3 import Gdk, Gtk, button, show
def keep():
    shutil.copy(sys.argv[-1], os.path.expanduser('~/copy.txt'))
    Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).set_text(open(sys.argv[-1]).read(), -1)
show('Notes', button('Keep', keep), Gtk.Label(label=' '.join(sys.argv[1:])))";
    let command = format!("SENTRY_DSN=MADEUPdsn {PYTHON} --passphrase MADEUPphrase -pMADEUPmysql -u ada:MADEUPcurl");
    let stage = Stage::with_scripts_run_by(&command, "counter", UNPATCHED);
    stage.write_both("main.py", application);
    stage.write("payroll.txt", "MADEUPsalary");
    let hook = "true -H 'Authorization: Basic MADEUPbasic1'";
    let run = stage.check(&[BY_EVENT, &["--open", "payroll.txt", "--hook", hook, "--probe", "cat ~/*.txt"]].concat());
    run.expect_clean();
    assert!(run.sentences("identical").contains("copy.txt"));
    expect_no_secret(&run, "");
}

#[test]
fn an_error_tells_no_secret_either() {
    let stage = Stage::new();
    stage.script("app/start", "echo \"$@\" token=MADEUPlogged1; exit 1");
    let run = stage.run(&["rip", "app/start --password MADEUPechoed"]);
    assert!(run.code == Some(2) && run.stderr.contains("token="));
    expect_no_secret(&run, "");
}

#[test]
fn a_program_in_the_home_brings_no_neighbour_along() {
    for (program, neighbour) in [(".cargo/bin/tool", ".cargo/credentials.toml"), ("Downloads/tool", "Downloads/taxes")]
    {
        let stage = Stage::new();
        let [program, neighbour] = [program, neighbour].map(|path| stage.home().join(path).display().to_string());
        stage.write(&neighbour, "MADEUPneighbour");
        stage.script(&program, &format!("cat {neighbour} || echo alone; exit 1"));
        let run = stage.run(&["rip", &program]);
        assert!(run.stderr.contains("alone"));
        expect_no_secret(&run, "");
    }
}
