//! A Chromium in its sandbox: either Patchwalk's own, which serves tour after tour, or an application's.

use std::sync::Mutex;

use anyhow::{Context, Result};
use serde_json::json;

use super::connection::Connection;
use super::uploads;
use crate::sandbox::{self, Program, Sandbox, Scratch, View};
use crate::site::Gateway;

/// All frames of a page stay in one process, where they can be read and no document is kept frozen. Tasks do not
/// wait for a drawn frame after an input. The reports that a server can ask the browser for would get past
/// the guard of real hosts.
const FLAGS: &str = "--disable-site-isolation-trials --disable-smooth-scrolling \
    --disable-features=IsolateOrigins,site-per-process,IsolateSandboxedIframes,BackForwardCache,Translate,\
    Reporting,NetworkErrorLogging,\
    LocalNetworkAccessChecks,HttpsUpgrades,PaintHolding,RenderDocument,DeferRendererTasksAfterInput \
    --disable-gpu --disable-renderer-backgrounding --disable-background-timer-throttling \
    --disable-backgrounding-occluded-windows --disable-ipc-flooding-protection --disable-hang-monitor \
    --disable-background-networking --disable-component-update --disable-sync --disable-breakpad --no-first-run \
    --no-default-browser-check --password-store=basic --mute-audio --user-data-dir=/tmp/profile";
/// Without the second, requests to localhost would bypass the proxy. The last trades memory for a tenth of the time.
const HEADLESS_FLAGS: &str = "--headless '--proxy-bypass-list=<-loopback>' --disable-quic --hide-scrollbars \
    '--js-flags=--no-flush-bytecode --min-semi-space-size=32'";
/// A frame then has all that the page has done so far, and input does not wait for a first painting.
const ON_DEMAND_FLAGS: &str = "--enable-begin-frame-control --run-all-compositor-stages-before-draw \
    --disable-new-content-rendering-timeout --disable-threaded-animation --disable-checker-imaging \
    --allow-pre-commit-input";
/// Any other browser draws as soon as it can.
const UNLIMITED_FLAG: &str = "--disable-frame-rate-limit";

pub(super) struct Browser {
    pub sandbox: Sandbox,
    pub connection: Connection,
    /// An application's own browser has no way out.
    pub gateway: Option<Gateway>,
    /// Its tabs draw a frame only when they are told to, which only a headless shell can do.
    pub draws_on_demand: bool,
}

impl Browser {
    fn headless(view: &View) -> Result<Self> {
        let (program, mut view) = (sandbox::find_chromium()?, view.clone());
        view.keeps_browsers = true;
        view.show_tool(&program);
        let draws_on_demand = sandbox::is_a_headless_shell(&program);
        let pacing = if draws_on_demand { ON_DEMAND_FLAGS } else { UNLIMITED_FLAG };
        let program = shlex::try_quote(program.to_str().context("the browser's path is not UTF-8")?)?;
        let (folder, connection) = channel()?;
        let command =
            format!("exec {program} {HEADLESS_FLAGS} {pacing} --proxy-server={} {}", Gateway::PROXY, flags(&view));
        let (sandbox, gateway) = Gateway::spawn(view, &Connection::around(&command), folder)?;
        Ok(Self { sandbox, connection, gateway: Some(gateway), draws_on_demand })
    }

    /// Starts an application that is built on Chromium, as Electron's are.
    pub fn of_application(program: &Program) -> Result<Self> {
        let mut view = program.view.clone();
        view.keeps_browsers = true;
        let (folder, connection) = channel()?;
        let command = Connection::around(&format!("{} {UNLIMITED_FLAG} {}", program.command.trim_end(), flags(&view)));
        Ok(Self { sandbox: Sandbox::spawn(view, &command, folder)?, connection, gateway: None, draws_on_demand: false })
    }
}

/// Chromium's own sandbox cannot be made inside one that root has made.
fn flags(view: &View) -> String {
    let language = match &view.language {
        Some(language) => format!("--lang={language} --accept-lang={language}"),
        None => "--lang=en-US".to_owned(),
    };
    let is_root = rustix::process::getuid().is_root();
    format!("{FLAGS} {language}{}", if is_root { " --no-sandbox" } else { "" })
}

fn channel() -> Result<(Scratch, Connection)> {
    let folder = Scratch::new()?;
    let mut connection = Connection::create(folder.path()).context("cannot make the pipes to the browser")?;
    uploads::write_samples(folder.path()).context("cannot write the sample files")?;
    let pages = json!([{"type": "page"}]);
    let attach = json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": pages});
    connection.send("", "Target.setAutoAttach", attach);
    // Only the browser as a whole sees the requests of service workers.
    connection.send("", "Fetch.enable", json!({"patterns": [{"urlPattern": "http*"}], "handleAuthRequests": true}));
    Ok((folder, connection))
}

/// The browsers that no tour is using.
#[derive(Default)]
pub(crate) struct Browsers(Mutex<Vec<Browser>>);

impl Browsers {
    pub(super) fn take(&self, view: &View) -> Result<Browser> {
        let idle = self.0.lock().unwrap().pop();
        idle.map_or_else(|| Browser::headless(view), Ok)
    }

    pub(super) fn put_back(&self, browser: Browser) {
        self.0.lock().unwrap().push(browser);
    }
}
