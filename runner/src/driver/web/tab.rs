//! What the browser's events say about one page or pop-up.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use patchwalk_core::state::Node;
use serde_json::Value;

use super::connection::text;
use super::prompt::Prompt;

/// How long a page may take to load before it is read as it is.
const LOAD_PATIENCE: Duration = Duration::from_secs(10);
/// A navigation that was asked for may never begin.
const START_PATIENCE: Duration = Duration::from_secs(1);

pub(super) struct Tab {
    /// Also the id of its main frame.
    pub target: String,
    pub session: String,
    pub frames: BTreeMap<String, Frame>,
    pub prompt: Option<Prompt>,
    pub has_crashed: bool,
    /// It has shown a document that came from somewhere.
    pub has_navigated: bool,
    /// The page and its dialogs, as last read.
    pub windows: Vec<Arc<Node>>,
    /// The script that tells a new document the time: the command that added it, and then its name.
    pub clock_script: (u64, Option<Value>),
    /// The file names of its scripts, by their ids.
    pub scripts: HashMap<String, String>,
    /// The frames and resources that are loading, and until when each is awaited.
    loads: HashMap<String, Instant>,
}

#[derive(Default)]
pub(super) struct Frame {
    pub parent: Option<String>,
    /// The protocol's id for the scripts of its document.
    pub context: Option<String>,
    /// How often that document has been read.
    pub readings: usize,
}

impl Tab {
    pub fn new(target: &str, session: &str) -> Self {
        Self {
            target: target.to_owned(),
            session: session.to_owned(),
            frames: BTreeMap::new(),
            prompt: None,
            has_crashed: false,
            has_navigated: false,
            windows: Vec::new(),
            clock_script: (0, None),
            scripts: HashMap::new(),
            loads: HashMap::new(),
        }
    }

    pub fn is_loading(&self) -> bool {
        let now = Instant::now();
        self.loads.values().any(|deadline| *deadline > now)
    }

    /// An application may keep a window that it gives a page late, or never.
    pub fn has_had_a_document(&self) -> bool {
        self.frames.contains_key(&self.target)
    }

    pub fn is_between_documents(&self) -> bool {
        self.frames.get(&self.target).is_some_and(|frame| frame.context.is_none())
    }

    pub fn expect_navigation(&mut self, frame: &str) {
        self.loads.entry(frame.to_owned()).or_insert(Instant::now() + START_PATIENCE);
    }

    /// Time spent waiting for the rate limit is not the page's.
    pub fn extend_loads(&mut self) {
        let now = Instant::now();
        self.loads
            .values_mut()
            .filter(|deadline| **deadline > now)
            .for_each(|deadline| *deadline = now + LOAD_PATIENCE);
    }

    /// The frames that have a document, each after those inside it.
    pub fn frames_inside_out(&self) -> Vec<String> {
        let depth =
            |frame: &String| std::iter::successors(Some(frame), |at| self.frames.get(*at)?.parent.as_ref()).count();
        let live = self.frames.iter().filter(|(_, frame)| frame.context.is_some());
        let mut frames: Vec<_> = live.map(|(id, _)| id.clone()).collect();
        frames.sort_by_key(|frame| std::cmp::Reverse(depth(frame)));
        frames
    }

    /// Says whether the event is a sign that the page is still busy.
    pub fn observe(&mut self, method: &str, event: &Value) -> bool {
        let [frame, request] = ["frameId", "requestId"].map(|name| text(&event[name]).to_owned());
        let patience = Instant::now() + LOAD_PATIENCE;
        match method {
            "Runtime.executionContextCreated" if event["context"]["auxData"]["isDefault"] == true => {
                let frame = self.frames.entry(text(&event["context"]["auxData"]["frameId"]).to_owned()).or_default();
                (frame.context, frame.readings) = (Some(text(&event["context"]["uniqueId"]).to_owned()), 0);
            }
            "Runtime.executionContextDestroyed" | "Runtime.executionContextsCleared" => {
                let gone = event["executionContextUniqueId"].as_str();
                let frames =
                    self.frames.values_mut().filter(|frame| gone.is_none() || frame.context.as_deref() == gone);
                frames.for_each(|frame| frame.context = None);
            }
            "Page.frameAttached" => {
                self.frames.entry(frame).or_default().parent = Some(text(&event["parentFrameId"]).to_owned())
            }
            "Page.frameDetached" => {
                self.frames.remove(&frame);
                self.loads.remove(&frame);
            }
            "Page.frameNavigated" if event["frame"]["id"] == *self.target => {
                self.has_navigated |= event["frame"]["url"] != "about:blank";
                self.loads = HashMap::from([(self.target.clone(), patience)]);
                self.prompt = None;
            }
            "Page.frameStartedLoading" => drop(self.loads.insert(frame, patience)),
            // A window that an application opens has started loading before anyone can listen.
            "Page.frameStartedNavigating" if event["navigationType"] == "differentDocument" && !self.has_navigated => {
                self.loads.insert(frame, patience);
            }
            "Page.frameStoppedLoading" | "Page.navigatedWithinDocument" if self.is_done_with(method, &frame) => {
                self.loads.remove(&frame);
            }
            // The page itself follows what its scripts ask for, and a worker's script is reported to the worker. Nothing
            // tells it of a beacon's end, which on a busy machine would pass for the next step's doing.
            "Network.requestWillBeSent"
                if matches!(
                    text(&event["type"]),
                    "Script" | "Stylesheet" | "Image" | "Font" | "Ping" | "CSPViolationReport"
                ) && event["loaderId"] != "" =>
            {
                self.loads.insert(request, patience);
            }
            "Network.responseReceived" if event["type"] == "Ping" => return self.loads.remove(&request).is_some(),
            "Network.loadingFinished" | "Network.loadingFailed" => return self.loads.remove(&request).is_some(),
            "Page.javascriptDialogOpening" => self.prompt = Some(Prompt::question(event)),
            "Page.javascriptDialogClosed" => self.prompt = None,
            "Page.fileChooserOpened" => {
                self.prompt = Some(Prompt::FileChooser { field: event["backendNodeId"].clone() })
            }
            "Debugger.scriptParsed" => {
                let file = text(&event["url"]).rsplit('/').next().filter(|_| event["url"] != "");
                self.scripts.extend(file.map(|file| (text(&event["scriptId"]).to_owned(), file.to_owned())));
                return false;
            }
            "Inspector.targetCrashed" if self.has_had_a_document() => self.has_crashed = true,
            _ => return false,
        }
        true
    }

    /// A move within the document ends a navigation that was only expected, not a load that is under way.
    fn is_done_with(&self, method: &str, frame: &str) -> bool {
        method == "Page.frameStoppedLoading"
            || self.loads.get(frame).is_none_or(|deadline| *deadline < Instant::now() + START_PATIENCE)
    }
}
