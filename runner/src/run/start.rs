//! A run cannot begin unless BEFORE starts. If it does not, this says why and what to do.

use anyhow::{Result, bail};
use patchwalk_core::state::{Incident, IncidentKind, Snapshot, StartFailure, Status};

use crate::failure::Failure;
use crate::subject::{Form, Subject, dependencies};

pub(super) fn require_a_start(subjects: &[Subject], state: &Snapshot) -> Result<()> {
    let side = if subjects.len() > 1 { "before: " } else { "" };
    // Whatever fails on both sides would pass for the same.
    let has_failed = |output: &str| {
        // These are the statuses of a time-out, and of a command that cannot be run.
        let probe_ends = [124, 126, 127, 137].map(|status| format!("(the probe ended with status {status})"));
        output.contains("(the hook ended") || probe_ends.iter().any(|end| output.contains(end))
    };
    if let Some(failed) =
        state.incidents.iter().find(|one| one.kind == IncidentKind::Probed && has_failed(&one.message))
    {
        let help =
            "it runs in the sandbox for at most 10 s, with the system's programs and a script that begins the command";
        bail!(Failure::new(format!("`{}` fails on the old version", failed.name), help).with_output(&failed.message));
    }
    let shows_a_widget = state.visible_windows().any(|window| !window.children.is_empty());
    let incidents = Vec::from_iter(state.incidents.iter().map(Incident::words));
    let (cause, what, output) = match &state.status {
        // A page that was kept from its data is not at fault, and the verdict says so.
        Status::Running if shows_a_widget || state.is_hindered() => return Ok(()),
        Status::Running => (StartFailure::NoWidget, "shows no widget".to_owned(), incidents.join("\n")),
        Status::NotStarted { cause, reason, output } => (*cause, reason.clone(), output.clone()),
        status => (StartFailure::Other, status.words(), status.output().to_owned()),
    };
    let lacking = subjects[0].remark.as_ref().filter(|remark| remark.contains(dependencies::LACKING));
    let lacking = lacking.map(|remark| format!("{remark}. Install them, or give a folder with their packages too"));
    let help = match subjects[0].form {
        _ if cause == StartFailure::Login => "check the steps of --login, and the values of their variables",
        Form::Program(_) => lacking.as_deref().unwrap_or_else(|| advice_on_a_program(cause, &output)),
        Form::Site(_) => advice_on_a_site(cause),
    };
    bail!(Failure::new(format!("the application {what} ({side}{})", subjects[0].label), help).with_output(&output))
}

fn advice_on_a_program(cause: StartFailure, output: &str) -> &'static str {
    if output.contains("UnsupportedClassVersionError") {
        "it needs a newer Java; point JAVA_HOME at one, or name one with --run '/path/to/java -jar …'"
    } else if output.contains("HeadlessException") || output.contains("libawt_xawt") {
        "this Java cannot show windows; install a full one with `apt install default-jre`"
    } else if cause == StartFailure::NoPage {
        "name the Electron program itself, such as --run 'node_modules/electron/dist/electron .'"
    } else if cause == StartFailure::NoWindow {
        "it must open a window on X11, or be a server with --url; if it is only slow to start, raise --start-limit"
    } else if cause == StartFailure::NoWidget {
        "its window stayed empty; if it is only slow to start, raise --start-limit"
    } else {
        "check that it starts by hand; in the sandbox it has no network and sees only the files that you name, so give an installed tree as a folder with --run"
    }
}

fn advice_on_a_site(cause: StartFailure) -> &'static str {
    if cause == StartFailure::ServerSilent {
        "check that --url has the server's port; if it is only slow to start, raise --start-limit"
    } else if cause == StartFailure::ServerExited {
        "check that the command starts by hand; in the sandbox it has no network and sees only the files that you name"
    } else if cause == StartFailure::OtherSite {
        "give that address instead, or name its host with --allow-host"
    } else if cause == StartFailure::NoWidget {
        "give a built application; if it needs a base path use --url, and for other hosts --har or --allow-host"
    } else {
        "check that the address opens in a browser; it may need --storage-state, --http-auth, --ca-cert or --proxy"
    }
}
