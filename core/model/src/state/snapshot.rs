use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Key, Node, Prop};

const FRAMES_OF_ORIGIN: usize = 2;
const PLATFORM_FRAMES: [&str; 4] = ["java.", "javax.", "jdk.", "sun."];

/// One side after one step: its windows, hidden ones too, and what happened since the step before.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub status: Status,
    /// Oldest first. Empty unless the application is running.
    pub windows: Vec<Arc<Node>>,
    pub incidents: Vec<Incident>,
}

impl Snapshot {
    pub fn ended(status: Status) -> Self {
        Self { status, ..Self::default() }
    }

    pub fn is_running(&self) -> bool {
        self.status == Status::Running
    }

    pub fn is_hung(&self) -> bool {
        matches!(self.status, Status::Hung { .. })
    }

    /// Whether it may show less than it should, by Patchwalk's own doing.
    pub fn is_hindered(&self) -> bool {
        self.incidents.iter().any(|incident| matches!(incident.kind, IncidentKind::Awaited | IncidentKind::Unread))
    }

    pub fn visible_windows(&self) -> impl DoubleEndedIterator<Item = &Arc<Node>> {
        self.windows.iter().filter(|window| window.is(Prop::Visible))
    }

    /// Whether the two are the same to the last pixel and letter.
    pub fn is_like(&self, other: &Self) -> bool {
        let has_same_windows = self.windows.iter().map(|one| one.hash).eq(other.windows.iter().map(|one| one.hash));
        has_same_windows && self.incidents == other.incidents && self.is_running() == other.is_running()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Running,
    /// `code` is absent when a wrapper script outlived the application.
    Exited {
        code: Option<i32>,
        output: String,
    },
    Hung {
        stack: String,
    },
    /// `reason` continues "the application …", as in "showed no window within 30 s".
    NotStarted {
        #[serde(default)]
        cause: StartFailure,
        reason: String,
        output: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StartFailure {
    Exited,
    NoWindow,
    /// An application on Chromium may have a launcher that drops Patchwalk's arguments.
    NoPage,
    NoWidget,
    ServerExited,
    ServerSilent,
    OtherSite,
    Login,
    #[default]
    Other,
}

impl Status {
    /// The last that the application wrote, or the stack at which it hangs.
    pub fn output(&self) -> &str {
        match self {
            Self::Running => "",
            Self::Exited { output, .. } | Self::Hung { stack: output } | Self::NotStarted { output, .. } => output,
        }
    }

    /// Continues "the application …".
    pub fn words(&self) -> String {
        match self {
            Self::Running => "keeps running".to_owned(),
            Self::Exited { code: Some(code), .. } => format!("exits with status {code}"),
            Self::Exited { code: None, .. } => "exits".to_owned(),
            Self::Hung { .. } => "stops responding".to_owned(),
            Self::NotStarted { reason, .. } => reason.clone(),
        }
    }
}

/// Something that the application did outside its windows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Incident {
    pub kind: IncidentKind,
    /// The exception's class, the launcher's or the file's name, the request's method and path, or the command.
    pub name: String,
    /// The exception's message, the launcher's arguments, the request's data or cause of failure, or the content.
    pub message: String,
    /// The stack trace, or the names of the headers that the application gave a request, a line each.
    pub detail: String,
}

impl Incident {
    /// The content of a document that a step has deleted.
    pub const REMOVED: &str = "(removed)";

    pub fn new(kind: IncidentKind, name: impl Into<String>, message: impl Into<String>) -> Self {
        Self { kind, name: name.into(), message: message.into(), detail: String::new() }
    }

    pub fn words(&self) -> String {
        format!("{} {}: {}", self.kind.words(), self.name, self.message)
    }

    /// The status that a failed request was answered with.
    pub fn status(&self) -> Option<u16> {
        self.message.strip_prefix("status ").filter(|_| self.kind.is_failed_request())?.parse().ok()
    }

    /// Whether a server turned a request down as it does for a user who is not signed in.
    pub fn is_refusal(&self) -> bool {
        matches!(self.status(), Some(401 | 403 | 419 | 440))
    }

    /// What was thrown, and from where in the application.
    pub fn origin(&self) -> Key {
        own_frames(&self.detail).take(FRAMES_OF_ORIGIN).fold(Key::of(&self.name), Key::with)
    }
}

/// The application's frames of a stack trace, innermost first and without their line numbers.
pub fn own_frames(stack: &str) -> impl Iterator<Item = &str> {
    let frames = stack.lines().filter_map(|line| line.trim().strip_prefix("at ")?.split('(').next());
    // A script's nameless function is known by its file, as in `app.4f2a.js:3:9`.
    let frames = frames
        .map(|frame| if frame.contains(':') { frame.split(['.', '-', ':']).next().unwrap_or(frame) } else { frame });
    // Generated classes are named after their address in memory.
    frames.filter(|frame| !frame.contains("0x") && !PLATFORM_FRAMES.iter().any(|prefix| frame.starts_with(prefix)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IncidentKind {
    /// Nothing caught it.
    Exception,
    /// A browser, mail or print program was asked for.
    Launch,
    /// Data was sent to a server, to be stored or acted on.
    Submission,
    /// A server was asked for data.
    Query,
    FailedRequest,
    /// A request that the application needs failed, because no server was there for it.
    Unanswered,
    /// A document was written.
    Written,
    /// The clipboard has another text.
    Copied,
    /// What one of the user's commands prints now.
    Probed,
    /// A hidden file in the home was written. Its format is each version's own affair, so it is not compared.
    Settings,
    /// A request was kept from a real host. What it carried is an incident of its own.
    Withheld,
    /// The same, for a request that may only have asked for something that the page needs.
    Awaited,
    /// Patchwalk's own script failed, so the page may be misread.
    Unread,
    /// The application wrote an error to its console.
    Logged,
    /// A page put something into the browser's storage or cookies.
    Stored,
}

impl IncidentKind {
    pub fn is_failed_request(self) -> bool {
        matches!(self, Self::FailedRequest | Self::Unanswered)
    }

    pub fn is_withheld(self) -> bool {
        matches!(self, Self::Withheld | Self::Awaited)
    }

    /// Goes before the incident's name.
    pub fn words(self) -> &'static str {
        match self {
            Self::Exception => "Throws",
            Self::Launch => "Launches",
            Self::Submission | Self::Query => "Sends",
            Self::FailedRequest | Self::Unanswered => "Fails at",
            Self::Written | Self::Settings | Self::Stored => "Writes",
            Self::Logged => "Logs",
            Self::Copied => "Copies to",
            Self::Probed => "Gives for",
            Self::Withheld | Self::Awaited => "Is kept from sending",
            Self::Unread => "Cannot be read, after",
        }
    }
}
