//! What the browser's events say about one page or pop-up.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::{Duration, Instant};

use patchwalk_core::state::Node;
use serde_json::Value;

use super::prompt::Prompt;
use super::protocol::Event;
use super::visit::Drawing;

/// How long a page may take to load before it is read as it is.
const LOAD_TIMEOUT: Duration = Duration::from_secs(10);
/// A navigation that was asked for may never begin.
const START_TIMEOUT: Duration = Duration::from_secs(1);
/// The page itself follows what its scripts ask for, and a worker's script is reported to the worker. Nothing tells the
/// page of a beacon's end, which on a busy machine would pass for the next step's doing.
const AWAITED: &[&str] = &["Script", "Stylesheet", "Image", "Font", "Ping", "CSPViolationReport"];

pub(super) struct Tab {
    /// Also the id of its main frame.
    pub target: String,
    pub session: String,
    pub frames: BTreeMap<String, Frame>,
    pub prompt: Option<Prompt>,
    pub drawing: Drawing,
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
            drawing: Drawing::default(),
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
        self.loads.entry(frame.to_owned()).or_insert(Instant::now() + START_TIMEOUT);
    }

    /// Time spent waiting for the rate limit is not the page's.
    pub fn extend_loads(&mut self) {
        let now = Instant::now();
        self.loads.values_mut().filter(|deadline| **deadline > now).for_each(|deadline| *deadline = now + LOAD_TIMEOUT);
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
    pub fn observe(&mut self, event: &Event) -> bool {
        let deadline = Instant::now() + LOAD_TIMEOUT;
        match event {
            Event::ContextCreated { context } if context.aux_data.is_default => {
                let frame = self.frames.entry(context.aux_data.frame_id.clone()).or_default();
                (frame.context, frame.readings) = (Some(context.unique_id.clone()), 0);
            }
            Event::ContextDestroyed(lost) => self.lose_contexts(lost.execution_context_unique_id.as_deref()),
            Event::ContextsCleared {} => self.lose_contexts(None),
            Event::FrameAttached(frame) => {
                self.frames.entry(frame.frame_id.clone()).or_default().parent = Some(frame.parent_frame_id.clone())
            }
            Event::FrameDetached(frame) => {
                self.frames.remove(&frame.frame_id);
                self.loads.remove(&frame.frame_id);
            }
            Event::FrameNavigated { frame } if frame.id == self.target => {
                self.has_navigated |= frame.url != "about:blank";
                self.loads = HashMap::from([(self.target.clone(), deadline)]);
                self.prompt = None;
            }
            Event::LoadingStarted(frame) => drop(self.loads.insert(frame.frame_id.clone(), deadline)),
            // A window that an application opens has started loading before anyone can listen.
            Event::NavigationStarted(frame) if frame.navigation_type == "differentDocument" && !self.has_navigated => {
                self.loads.insert(frame.frame_id.clone(), deadline);
            }
            Event::LoadingStopped(frame) => drop(self.loads.remove(&frame.frame_id)),
            Event::MovedWithinDocument(frame) if !self.is_really_loading(&frame.frame_id) => {
                self.loads.remove(&frame.frame_id);
            }
            Event::RequestSent(load) if AWAITED.contains(&load.r#type.as_str()) && !load.loader_id.is_empty() => {
                self.loads.insert(load.request_id.clone(), deadline);
            }
            Event::ResponseReceived(load) if load.r#type == "Ping" => {
                return self.loads.remove(&load.request_id).is_some();
            }
            Event::LoadingFinished(load) | Event::LoadingFailed(load) => {
                return self.loads.remove(&load.request_id).is_some();
            }
            Event::DialogOpening(dialog) => self.prompt = Some(Prompt::question(dialog)),
            Event::DialogClosed {} => self.prompt = None,
            Event::FileChooserOpened(field) => self.prompt = Some(Prompt::FileChooser { field: field.backend_node_id }),
            Event::ScriptParsed(script) => {
                let file = script.url.rsplit('/').next().filter(|_| !script.url.is_empty());
                self.scripts.extend(file.map(|file| (script.script_id.clone(), file.to_owned())));
                return false;
            }
            Event::Crashed {} if self.has_had_a_document() => self.has_crashed = true,
            _ => return false,
        }
        true
    }

    /// The one with this id, or else all.
    fn lose_contexts(&mut self, id: Option<&str>) {
        let frames = self.frames.values_mut().filter(|frame| id.is_none() || frame.context.as_deref() == id);
        frames.for_each(|frame| frame.context = None);
    }

    /// A move within the document ends a navigation that was only expected, not a load that is under way.
    fn is_really_loading(&self, frame: &str) -> bool {
        self.loads.get(frame).is_some_and(|deadline| *deadline >= Instant::now() + START_TIMEOUT)
    }
}
