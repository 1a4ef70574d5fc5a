//! The application's private bus, on which the agent stands in for the accessibility registry.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::{env, fs, io};

use anyhow::{Context, Result, ensure};
use rustbus::ByteOrder;
use rustbus::message_builder::{MarshalledMessage, MarshalledMessageBody};
use rustbus::wire::ObjectPath;

use super::bus::{Bus, Call, Hung, Object};
use super::{processes, services};

const FOLDER: &str = "/tmp/.session";
const ROOT: &str = "/org/a11y/atspi/accessible/root";
/// Nothing moves or blinks by itself, and the timer that waits for a second click is soon over.
const GTK_SETTINGS: &str = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n\
    gtk-double-click-time=100\ngtk-overlay-scrolling=false\ngtk-recent-files-enabled=false\n";
const ENVIRONMENT: [(&str, &str); 14] = [
    ("XDG_RUNTIME_DIR", FOLDER),
    ("GDK_BACKEND", "x11"),
    ("GSK_RENDERER", "cairo"),
    ("GTK_A11Y", "atspi"),
    ("GTK2_MODULES", "gail:atk-bridge"),
    // Firefox and Thunderbird ask for it.
    ("GNOME_ACCESSIBILITY", "1"),
    ("GTK_OVERLAY_SCROLLING", "0"),
    ("GIO_USE_VFS", "local"),
    ("ADW_DISABLE_PORTAL", "1"),
    // Settings go to the home, where the other version can find them.
    ("GSETTINGS_BACKEND", "keyfile"),
    ("QT_QPA_PLATFORM", "xcb"),
    ("QT_LINUX_ACCESSIBILITY_ALWAYS_ON", "1"),
    ("QT_QUICK_BACKEND", "software"),
    // WebKit's own sandbox cannot be made inside this one.
    ("WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS", "1"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Gtk3,
    Gtk4,
    Qt,
}

/// A process that has widgets.
#[derive(Clone)]
pub struct Client {
    pub root: Object,
    pub flavour: Flavour,
    pub pid: u32,
    /// Where GTK 3 takes connections of its own.
    socket: Option<PathBuf>,
}

pub struct Session {
    pub bus: Bus,
    pub clients: Vec<Client>,
    pub daemon: Child,
    newcomers: Arc<Mutex<Vec<String>>>,
    /// The connection of the latest action, which must stay until that has been read.
    side_line: Option<Bus>,
    direct_line: Option<(PathBuf, Bus)>,
}

impl Session {
    pub fn start() -> Result<Self> {
        write_settings().context("cannot write the session's settings")?;
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--nofork", "--nosyslog", "--print-address", &format!("--config-file={FOLDER}/bus.conf")]);
        Self::admit(daemon.stdout(Stdio::piped()).stderr(Stdio::null()).process_group(0));
        let mut daemon = daemon.spawn().context("cannot run dbus-daemon")?;
        let has_spoken = daemon.stdout.as_mut().is_some_and(|output| io::Read::read_exact(output, &mut [0]).is_ok());
        ensure!(has_spoken, "dbus-daemon did not start");

        let newcomers = Arc::<Mutex<Vec<String>>>::default();
        let shared = Arc::clone(&newcomers);
        let bus = Bus::connect(&Path::new(FOLDER).join("bus"), move |call| answer(call, &shared))?;
        let names = ["org.a11y.Bus", "org.a11y.atspi.Registry"]
            .map(|name| Call::of_daemon("RequestName").with(name).with(0_u32));
        bus.ask_all([Call::of_daemon("Hello")].into_iter().chain(names))?;
        Ok(Self { bus, clients: Vec::new(), daemon, newcomers, side_line: None, direct_line: None })
    }

    /// Makes a command a part of this session.
    pub fn admit(command: &mut Command) {
        let folders = env::var("XDG_CONFIG_DIRS").unwrap_or_default();
        // The user may have chosen otherwise with `--env`.
        command.envs(ENVIRONMENT.into_iter().filter(|(name, _)| env::var_os(name).is_none()));
        command.env("XDG_CONFIG_DIRS", format!("{FOLDER}:{folders}"));
        // Some applications end if they cannot connect to the system's bus, though they need nothing that is on it.
        command.envs(["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"].map(|name| (name, address())));
        command.env_remove("NO_AT_BRIDGE");
    }

    /// The processes that the bus has started.
    pub fn services(&self) -> Vec<u32> {
        processes::followers(self.daemon.id())
    }

    /// Whether a process with widgets is left, other than a service, which outlives the application that asked for it.
    pub fn has_an_application(&self) -> bool {
        let services = self.services();
        self.clients.iter().any(|client| !services.contains(&client.pid))
    }

    /// Greets new processes, and waits until each has got round to answering.
    pub fn ping_clients(&mut self) -> Result<(), Hung> {
        while let Some(name) = { self.newcomers.lock().unwrap().first().cloned() } {
            let root = Object(name.as_str().into(), ROOT.into());
            // GTK 3 has no cache until it is asked for its address.
            let facts = self.bus.ask_all([
                root.get("Application.ToolkitName"),
                root.get("Application.Version"),
                root.call("Application.GetApplicationBusAddress"),
                Call::of_daemon("GetConnectionUnixProcessID").with(&name),
            ])?;
            let flavour = match (facts[0].property::<&str>(), facts[1].property::<&str>()) {
                (Some("Qt"), _) => Flavour::Qt,
                (Some("GTK" | "gtk"), Some(version)) if version.starts_with('4') => Flavour::Gtk4,
                _ => Flavour::Gtk3,
            };
            let socket =
                facts[2].read::<&str>().and_then(|address| address.strip_prefix("unix:path=")?.split(',').next());
            self.clients.retain(|client| client.root != root);
            self.clients.push(Client {
                root,
                flavour,
                pid: facts[3].read().unwrap_or(0),
                socket: socket.map(PathBuf::from),
            });
            self.newcomers.lock().unwrap().remove(0);
        }
        let mut answers =
            self.bus.ask_all(self.clients.iter().map(|client| client.root.call("Accessible.GetRole")))?.into_iter();
        let is_alive = |client: &Client| Path::new(&format!("/proc/{}/exe", client.pid)).exists();
        self.clients
            .retain(|client| answers.next().is_some_and(|answer| answer.read::<u32>().is_some()) || is_alive(client));
        Ok(())
    }

    /// The quickest way to the widgets: past the daemon, if there is only one process and it takes connections.
    pub fn reading_line(&mut self) -> (&Bus, &[Client]) {
        let socket = match &self.clients[..] {
            [only] => only.socket.as_ref(),
            _ => None,
        };
        if self.direct_line.as_ref().map(|(known, _)| known) != socket {
            self.direct_line = socket.and_then(|socket| Some((socket.clone(), Bus::connect(socket, refuse).ok()?)));
        }
        let line = self.direct_line.as_mut().map(|(_, line)| {
            line.patience = self.bus.patience;
            &*line
        });
        (line.unwrap_or(&self.bus), &self.clients)
    }

    /// Makes a call that may open a modal dialog. GTK 3 would answer nothing more on that connection until it closes.
    pub fn order(&mut self, object: &Object, call: Call) {
        let socket =
            self.clients.iter().find(|client| client.root.0 == object.0).and_then(|client| client.socket.as_ref());
        self.side_line = socket.and_then(|socket| Bus::connect(socket, refuse).ok());
        self.side_line.as_ref().unwrap_or(&self.bus).tell(call);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.daemon.kill();
        let _ = self.daemon.wait();
    }
}

pub fn address() -> String {
    format!("unix:path={FOLDER}/bus")
}

fn write_settings() -> io::Result<()> {
    let folder = Path::new(FOLDER);
    for part in ["gtk-3.0", "gtk-4.0", "services"] {
        fs::create_dir_all(folder.join(part))?;
    }
    rustix::fs::chmod(folder, rustix::fs::Mode::RWXU)?;
    fs::write(folder.join("gtk-3.0/settings.ini"), GTK_SETTINGS)?;
    fs::write(folder.join("gtk-4.0/settings.ini"), GTK_SETTINGS)?;
    services::offer(&folder.join("services"))?;
    let configuration = format!(
        r#"<busconfig><type>session</type><listen>{}</listen><auth>EXTERNAL</auth>
        <servicedir>{FOLDER}/services</servicedir><limit name="max_replies_per_connection">1000000</limit>
        <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
        </busconfig>"#,
        address()
    );
    fs::write(folder.join("bus.conf"), configuration)
}

/// No events are asked for, so the toolkits send none.
fn answer(call: &MarshalledMessage, newcomers: &Mutex<Vec<String>>) -> MarshalledMessage {
    let mut reply = call.dynheader.make_response();
    let written = match call.dynheader.member.as_deref().unwrap_or_default() {
        "GetAddress" => reply.body.push_param(address()),
        "Get" => reply.body.push_variant(true),
        "GetRegisteredEvents" => reply.body.push_param(Vec::<(&str, &str)>::new()),
        "GetKeystrokeListeners" | "GetDeviceEventListeners" => {
            // An empty array of anything that is aligned like a structure.
            let signature = if call.dynheader.member.as_deref() == Some("GetKeystrokeListeners") {
                "a(souua(iisi)u(bbb))"
            } else {
                "a(sou)"
            };
            reply.body = MarshalledMessageBody::from_parts(
                vec![0; 8],
                Vec::new(),
                signature.to_owned(),
                ByteOrder::LittleEndian,
            );
            Ok(())
        }
        "NotifyListenersSync" => reply.body.push_param(false),
        "Embed" => {
            newcomers.lock().unwrap().extend(call.dynheader.sender.clone());
            reply.body.push_param(("org.a11y.atspi.Registry", ObjectPath::new(ROOT).expect("it is a path")))
        }
        _ => return refuse(call),
    };
    written.map_or_else(|_| refuse(call), |()| reply)
}

fn refuse(call: &MarshalledMessage) -> MarshalledMessage {
    rustbus::standard_messages::unknown_method(&call.dynheader)
}
