//! Tries each thing that Patchwalk needs of this machine, and says how to mend what is lacking.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use patchwalk_core::state::Side;

use crate::cli::{Launch, Toolkit};
use crate::demo::Versions;
use crate::driver::{Conditions, Pace};
use crate::failure::Failure;
use crate::launcher::Launcher;
use crate::login::Login;
use crate::sandbox::{self, Root, Sandbox, View};
use crate::subject::{self, Tool, java};

const TIMEOUT: Duration = Duration::from_secs(60);

/// Prints Java's version, and fails if its X11 library is absent or cannot be loaded.
const JAVA_PROBE: &str = r#"
version=$(java -version 2>&1) || { echo "$version"; exit 1; }
echo "$version" | head -n 1
library=$(find -L "$JAVA_HOME/lib" "$JAVA_HOME/jre/lib" -maxdepth 2 -name libawt_xawt.so 2>/dev/null | head -n 1)
[ -n "$library" ] || { echo "it is a headless build"; exit 1; }
! ldd "$library" | grep 'libX.*not found'
"#;
const GTK_PROBE: &str = r#"python3 -c 'import ctypes; ctypes.CDLL("libgtk-3.so.0")'"#;
/// A window with a button. It needs no bindings, which few machines have.
const GTK_WINDOW: &str = r#"python3 -c '
from ctypes import CDLL, c_void_p
gtk = CDLL("libgtk-3.so.0")
gtk.gtk_window_new.restype = gtk.gtk_button_new_with_label.restype = c_void_p
gtk.gtk_init(None, None)
window = c_void_p(gtk.gtk_window_new(0))
gtk.gtk_container_add(window, c_void_p(gtk.gtk_button_new_with_label(b"OK")))
gtk.gtk_widget_show_all(window)
gtk.gtk_main()'"#;
const FONT_PROBE: &str = r#"count=$(fc-list | wc -l); echo "$count found"; [ "$count" -gt 0 ]"#;

/// Says whether at least one kind of application can be checked.
pub(crate) fn run() -> bool {
    let has_sandbox = report("bubblewrap", bubblewrap());
    report_if(has_sandbox, "overlays", "a sandbox", overlays);
    let has_display = report("Xvfb", display());
    let has_java = match java::find() {
        Ok(_) => report_if(has_display, "Java", "a sandbox with a display", java_with_awt),
        Err(error) => report("Java", Err(error)),
    };
    let has_chromium = match sandbox::find_chromium() {
        Ok(program) => report_if(has_sandbox, "Chromium", "a sandbox", || chromium(&program)),
        Err(error) => report("Chromium", Err(error)),
    };
    let has_bus = report_if(has_display, "D-Bus", "a sandbox with a display", bus);
    let has_gtk = has_bus && probe(View::headless(), GTK_PROBE, Failure::new("", "")).is_ok();
    let reads_gtk = report_if(has_gtk, "GTK and Qt", "a sandbox with D-Bus, Python and GTK 3", accessibility);
    report_if(has_sandbox, "fonts", "a sandbox", fonts);
    report("dpkg-deb", dpkg_deb());
    for (form, tools) in subject::UNPACKERS {
        report(form, unpackers(tools));
    }
    report_if(has_sandbox, "inner sandbox", "a sandbox", inner_sandbox);
    report("certutil", subject::find_certutil().map(|_| "lets the browser trust --ca-cert".into()));
    has_sandbox && (has_java || has_chromium || reads_gtk || (has_bus && !has_gtk))
}

fn report_if(can_try: bool, need: &str, place: &str, check: impl FnOnce() -> Result<String>) -> bool {
    if !can_try {
        println!("untried  {need}: it is tried in {place}");
    }
    can_try && report(need, check())
}

fn report(need: &str, result: Result<String>) -> bool {
    match &result {
        Ok(detail) => println!("ok       {need}: {detail}"),
        Err(error) => println!("missing  {need}: {}", format!("{error:#}").replace('\n', "\n       ")),
    }
    result.is_ok()
}

fn bubblewrap() -> Result<String> {
    sandbox::require_tools()?;
    Ok(format!("{} makes a sandbox", sandbox::bubblewrap_version()?))
}

fn overlays() -> Result<String> {
    sandbox::try_overlays().context("packages and folders need them, but pages and URLs do not")?;
    Ok("packages can be laid over /usr, /etc and /opt".into())
}

fn unpackers(tools: &[Tool]) -> Result<String> {
    tools.iter().try_for_each(|(program, package)| sandbox::find(program, package).map(drop))?;
    Ok(format!("it is unpacked with {}", Vec::from_iter(tools.iter().map(|(program, _)| *program)).join(" and ")))
}

/// The sandbox's own system stands in for an image.
fn inner_sandbox() -> Result<String> {
    let mut view = View::headless();
    view.root = Some(Root { folders: vec![("/".into(), "/".into())], ..Root::default() });
    let help = "allow user namespaces within bubblewrap's; AppArmor's profile bwrap-userns-restrict forbids them";
    probe(
        view,
        &Root::program("echo OCI images and Flatpaks can run"),
        Failure::new("no image or Flatpak can run", help),
    )
}

fn display() -> Result<String> {
    let lack = Failure::new("no command runs in the sandbox", "sudo apt install --reinstall xvfb util-linux");
    probe(View::default(), "echo starts in the sandbox", lack)
}

fn java_with_awt() -> Result<String> {
    let java = java::find()?;
    let mut view = View::default();
    java.show(&mut view);
    view.environment.insert("JAVA_HOME", java.home().into());
    let lack = Failure::new(format!("{} cannot show windows", java.program.display()), java::INSTALL);
    let version = probe(view, JAVA_PROBE, lack)?;
    read_a_demo(Toolkit::Java, java::INSTALL).map(|()| version)
}

fn chromium(program: &Path) -> Result<String> {
    let help = "install Debian's build: sudo apt install chromium-headless-shell; or set PATCHWALK_CHROMIUM to another";
    read_a_demo(Toolkit::Web, help).map(|()| format!("{} shows a page", program.display()))
}

fn accessibility() -> Result<String> {
    let help = "sudo apt install --reinstall libatk-bridge2.0-0 dbus-daemon";
    read(GTK_WINDOW, help).map(|()| "a GTK 3 window can be read".into())
}

fn read_a_demo(toolkit: Toolkit, help: &str) -> Result<()> {
    read(&Versions::unpack(toolkit)?.before, help)
}

/// Starts a built-in application with the real driver.
fn read(app: &str, help: &str) -> Result<()> {
    let (subjects, login) = (subject::prepare(&[app], &Launch::default())?, Login::default());
    let launcher = Launcher::new(&subjects, &login, Conditions { clock: 0, no_pixels: false });
    let pace = Pace { quiet: Duration::ZERO, hang_limit: TIMEOUT, dice: 0 };
    let state = launcher.launch(Side::Before, None)?.start(TIMEOUT, pace);
    let state = state.map_err(|error| Failure::new(error.to_string().lines().next().unwrap_or_default(), help))?;
    let lack = Failure::new(format!("a built-in application {}", state.status.words()), help);
    ensure!(state.windows.iter().any(|window| window.offers_an_action()), lack);
    Ok(())
}

fn bus() -> Result<String> {
    sandbox::find("dbus-daemon", "dbus-daemon")?;
    let lack = Failure::new("GTK and Qt applications need a bus", "install it: sudo apt install dbus-daemon");
    probe(View::headless(), "version=$(dbus-daemon --version) && echo \"$version\" | head -n 1", lack)
}

fn fonts() -> Result<String> {
    let lack = Failure::new("the sandbox has no font", "install some: sudo apt install fontconfig fonts-dejavu-core");
    probe(View::headless(), FONT_PROBE, lack)
}

fn dpkg_deb() -> Result<String> {
    let result = Command::new(sandbox::find_dpkg_deb()?).arg("--version").output().context("cannot run dpkg-deb")?;
    ensure!(result.status.success(), Failure::new("it does not run", "sudo apt install --reinstall dpkg"));
    Ok("unpacks .deb subjects".into())
}

/// Runs a script in a real sandbox, and gives its output if it succeeds.
fn probe(view: View, script: &str, lack: Failure) -> Result<String> {
    let (sandbox, status) = Sandbox::run(view, script, TIMEOUT)?;
    ensure!(status == Some(0), lack.with_output(&sandbox.output()));
    Ok(sandbox.output())
}
