//! Reads the tabs into windows.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use patchwalk_core::state::{Action, Incident, IncidentKind, Interner, Node, Prop, Role, route};
use serde::Deserialize;
use serde_json::json;
use url::Url;

use super::address::address;
use super::protocol::{Document, NodeReference};
use super::visit::{Visit, own_failure, unless_interrupted};
use crate::driver::tree::{Decoder, Tree};

const LEAST_ERROR_STATUS: u16 = 400;

/// What the script says of one document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    tree: String,
    next: u64,
    url: String,
    /// Where the page was when it came to show this screen.
    screen_url: String,
    status: u16,
    printings: usize,
    /// It has put something into its storage or its cookies since it was last read.
    has_stored: bool,
    /// As JSON, if it was asked for and may have changed.
    local_storage: String,
    /// What the script threw at an element that it then left out.
    failure: Option<String>,
}

/// Where one of the snapshot's windows came from.
#[derive(Clone)]
pub(super) enum Origin {
    /// The index is that among the page and its dialogs.
    Page {
        session: String,
        index: usize,
    },
    Prompt {
        session: String,
    },
}

pub(super) struct Reader {
    interner: Arc<Mutex<Interner>>,
    decoder: Decoder,
    /// The first number that no subtree has.
    next: u64,
    /// The windows of the latest snapshot.
    pub latest: Vec<(Origin, Arc<Node>)>,
    /// What the first tab has there, if it has told since this was last taken.
    pub local_storage: Option<BTreeMap<String, String>>,
}

impl Reader {
    pub fn new(interner: &Arc<Mutex<Interner>>) -> Self {
        Self {
            interner: Arc::clone(interner),
            decoder: Decoder::new(interner),
            next: 1,
            latest: Vec::new(),
            local_storage: None,
        }
    }

    pub fn read(&mut self, visit: &mut Visit<'_>) -> Result<Vec<Arc<Node>>> {
        // A question stops the scripts of all tabs that can reach each other, so the last readings stand.
        let tabs = visit.tabs.iter().filter(|tab| tab.has_had_a_document() && !visit.is_stopped_by_a_question());
        let sessions = tabs.map(|tab| tab.session.clone());
        for (index, session) in sessions.collect::<Vec<_>>().iter().enumerate() {
            let windows = self.read_tab(visit, session, index > 0)?;
            visit.tab(session)?.windows = windows;
        }
        let (mut interner, mut latest) = (self.interner.lock().unwrap(), Vec::new());
        let has_prompt = visit.tabs.iter().any(|tab| tab.prompt.is_some());
        for tab in &visit.tabs {
            for (index, window) in tab.windows.iter().enumerate() {
                let blocked = has_prompt.then(|| (Prop::Blocked, "true".to_owned()));
                let window = interner.intern(amended(window, window.role, blocked, None));
                latest.push((Origin::Page { session: tab.session.clone(), index }, window));
            }
        }
        if let Some((tab, prompt)) = visit.tabs.iter().find_map(|tab| Some((tab, tab.prompt.as_ref()?))) {
            latest.push((Origin::Prompt { session: tab.session.clone() }, prompt.window(&mut interner)));
        } else if let Some((_, front)) = latest.iter_mut().rfind(|(_, window)| !window.is(Prop::Blocked)) {
            *front = interner.intern(amended(front, front.role, [(Prop::Active, "true".to_owned())], None));
        }
        self.latest = latest;
        Ok(self.latest.iter().map(|(_, window)| window.clone()).collect())
    }

    fn read_tab(&mut self, visit: &mut Visit<'_>, session: &str, is_pop_up: bool) -> Result<Vec<Arc<Node>>> {
        let (frames, main) = visit.tab(session).map(|tab| (tab.frames_inside_out(), tab.target.clone()))?;
        if visit.tab(session)?.frames.values().any(|frame| frame.context.is_some() && frame.readings == 0) {
            unless_interrupted(adopt_declared_shadows(visit, session))?;
        }
        let mut contents = BTreeMap::new();
        for frame in frames.iter().filter(|frame| **frame != main) {
            // A frame that is going away is left out.
            let outcome = self.read_frame(visit, session, frame, &contents);
            own_failure(&outcome).inspect(|failure| visit.note_own_failure(failure));
            if let Some((_, tree)) = unless_interrupted(outcome)? {
                contents.insert(frame.clone(), tree.windows[0]);
                unless_interrupted(name_frame(visit, session, frame))?;
            }
        }
        let (reading, tree) = self.read_frame(visit, session, &main, &contents)?;
        let mut windows = self.decoder.look_up(&tree.windows)?;
        let parse = |url: &str| Url::parse(url).context("the browser gave a garbled address");
        let (url, screen_url) = (parse(&reading.url)?, parse(&reading.screen_url)?);
        let mut interner = self.interner.lock().unwrap();
        let place = [(Prop::Id, route(&address(&screen_url))), (Prop::Address, address(&url))];
        let failure = match url.scheme() {
            "chrome-error" => Some("The page could not be loaded".to_owned()),
            _ => (reading.status >= LEAST_ERROR_STATUS)
                .then(|| format!("The server answers with status {}", reading.status)),
        };
        let role = if failure.is_some() { Role::Alert } else { Role::Window };
        let mut page = amended(&windows[0], role, place, is_pop_up.then_some(Action::Close));
        if let Some(failure) = failure {
            // Error pages differ by their stack traces and versions, and a page may be a form that was turned down.
            let label = interner.intern(Node::new(Role::Label, [(Prop::Text, failure)].into(), vec![], vec![]));
            let is_kept = reading.status < 500 && url.scheme() != "chrome-error" && reading.status != 404;
            let children = [label].into_iter().chain(page.children.iter().filter(|_| is_kept).cloned()).collect();
            page = page.edited(|_, own| *own = children);
        }
        windows[0] = interner.intern(page);
        Ok(windows)
    }

    fn read_frame(
        &mut self,
        visit: &mut Visit<'_>,
        session: &str,
        frame: &str,
        contents: &BTreeMap<String, u64>,
    ) -> Result<(Reading, Tree)> {
        let readings = visit.tab(session)?.frames.get(frame).map_or(0, |frame| frame.readings);
        let origin = visit.site.map(|site| site.url.origin().ascii_serialization());
        // What a live server gave one side is not for the other to have.
        let wants_storage = visit.site.is_some_and(|site| !site.is_live) && visit.tabs[0].target == frame;
        let request = json!({
            "readings": readings, "next": self.next, "frames": contents, "origin": origin,
            "noPixels": visit.conditions.no_pixels, "wantsStorage": wants_storage,
        });
        let reading: Reading = serde_json::from_value(visit.ask(session, frame, "read", json!([request]))?)
            .context("the page's script sent a garbled reading")?;
        let mut tree: Tree = serde_json::from_str(&reading.tree).context("the page's script sent garbled widgets")?;
        self.decoder.absorb(&mut tree)?;
        self.next = reading.next;
        self.local_storage = serde_json::from_str(&reading.local_storage).ok().or(self.local_storage.take());
        visit.tab(session)?.frames.entry(frame.to_owned()).or_default().readings = readings + 1;
        (0..reading.printings).for_each(|_| visit.traffic.note_launch("lpr", "the printer"));
        visit
            .traffic
            .incidents
            .extend(reading.has_stored.then(|| Incident::new(IncidentKind::Stored, "the browser's storage", "")));
        reading.failure.iter().for_each(|failure| visit.note_own_failure(failure));
        Ok((reading, tree))
    }
}

/// Tells the document around a frame which of its elements that is.
fn name_frame(visit: &mut Visit<'_>, session: &str, frame: &str) -> Result<()> {
    if visit.tab(session)?.frames.get(frame).is_some_and(|frame| frame.readings == 1) {
        let owner: NodeReference = visit.query(session, "DOM.getFrameOwner", json!({"frameId": frame}))?;
        let function = format!("function () {{ __patchwalk.nameFrame(this, {}) }}", json!(frame));
        visit.apply(session, owner.backend_node_id, &function)?;
    }
    Ok(())
}

/// No script can get at a closed shadow root that the HTML itself declares.
fn adopt_declared_shadows(visit: &mut Visit<'_>, session: &str) -> Result<()> {
    visit.send(session, "DOM.enable", json!({}));
    let document = visit.query::<Document>(session, "DOM.getFlattenedDocument", json!({"depth": -1, "pierce": true}));
    visit.send(session, "DOM.disable", json!({}));
    let roots = document?.nodes.into_iter().flat_map(|node| node.shadow_roots);
    for root in roots.filter(|root| root.shadow_root_type == "closed") {
        visit.apply(session, root.backend_node_id, "function () { __patchwalk.adopt(this) }")?;
    }
    Ok(())
}

fn owned_props(node: &Node) -> BTreeMap<Prop, String> {
    node.props().map(|(prop, value)| (prop, value.to_owned())).collect()
}

/// A window, with what only the driver knows of it.
fn amended(window: &Node, role: Role, more: impl IntoIterator<Item = (Prop, String)>, action: Option<Action>) -> Node {
    let mut props = owned_props(window);
    props.extend(more);
    Node::new(role, props, window.actions.iter().copied().chain(action).collect(), window.children.clone())
}
