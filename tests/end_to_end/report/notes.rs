//! A made-up run of a small editor, which has one of each thing that a report must tell apart.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use patchwalk_core::bundle::{self, RunInfo};
use patchwalk_core::evidence::Evidence;
use patchwalk_core::gallery::{Motif, Photo, Screenshot};
use patchwalk_core::geometry::Rect;
use patchwalk_core::patch::Reach;
use patchwalk_core::settings::Settings;
use patchwalk_core::state::{Action, Node, Pair, Prop, Role, Side, Snapshot, Views};
use patchwalk_core::trace::{Act, At, Purpose, Step, TourRequest, Trace};
use serde_json::{from_value, json};

use crate::support::{Browser, Finding, Outcome, Stage};

/// The tests of each launch. These are repeated often enough to confirm what they show.
const REPEATED: [&[&[&str]]; 3] = [
    &[&["Count", "Help", "Clear"], &["Count"], &["Clear", "Sort"]],
    &[&["Rename"]],
    &[&["Lock"], &["Count"], &["Search"]],
];
const REPEATS: usize = 5;
const ONCE: &[&[&str]] = &[&["Tip"]];
const SIZE: (u32, u32) = (600, 400);

/// It shows once the page has gone through the run, after which nothing moves from under a click.
pub const JUDGED: &str = ".sketch";

pub static NOTES: LazyLock<Outcome> = LazyLock::new(|| Outcome::shared("notes", || report(&[])));

pub fn report(options: &[&str]) -> Outcome {
    let stage = Stage::new();
    stage.write("notes.pwalk", record());
    stage.run(&[&["report", "notes.pwalk"], options].concat())
}

pub fn open() -> Browser {
    let mut browser = Browser::open(&NOTES.files["report.html"]);
    browser.texts(JUDGED);
    browser
}

/// The one whose title has these words.
pub fn finding(words: &str) -> Finding {
    NOTES.findings().into_iter().find(|finding| finding.title.contains(words)).expect(words)
}

fn record() -> Vec<u8> {
    let changes = json!({
        "files": [
            {"path": "lib/notes.jar", "package": "notes", "fate": "changed"},
            {"path": "bin/helper", "package": "notes-tools", "fate": "changed", "is_unmeasured": true},
        ],
        "functions": [
            {"file": 0, "name": "notes.Export.toCsv", "is_new": true},
            {"file": 0, "name": "notes.Words.count", "is_new": false},
            {"file": 0, "name": "notes.Lines.sort", "is_new": false},
        ],
    });
    let versions = Pair::new("1.2", "1.3").map(str::to_owned);
    let settings = Settings { versions, changes: from_value(changes).unwrap(), ..Settings::default() };
    let mut evidence = Evidence::new(settings.clone(), settings.oracle);
    for tests in REPEATED.repeat(REPEATS).into_iter().chain([ONCE]) {
        evidence.absorb(tour(tests));
    }
    evidence.gallery.0.push(screenshot(&evidence, At { tour: 1, step: 1 }));
    let subjects = Pair::new("old", "new").map(str::to_owned);
    let remarks = vec!["these maintainer scripts were not run: notes (postinst)".to_owned()];
    bundle::write(&evidence, &RunInfo { subjects, settings, remarks, ..RunInfo::default() }).unwrap()
}

fn tour(tests: &[&[&str]]) -> Trace {
    let step = |act: Option<Act>, clicked: &[&str], ends_test| Step {
        aim: act.as_ref().map(|act| act.event),
        acts: Pair::new(act.clone(), act),
        states: Pair::from_fn(|side| screen(clicked, side)),
        reach: reach(clicked.last().copied()),
        ends_test,
        is_detour: false,
        is_screened: false,
        is_extra: false,
    };
    let (mut steps, mut clicked) = (vec![step(None, &[], false)], Vec::new());
    for test in tests {
        for (index, caption) in test.iter().enumerate() {
            let acts = Pair::from_fn(|side| Some(click(&screen(&clicked, side), own_caption(caption, side))));
            clicked.push(*caption);
            steps.push(Step { acts: acts.clone(), ..step(acts.before, &clicked, index + 1 == test.len()) });
        }
    }
    Trace::new(TourRequest::new(Purpose::Rip, None), steps)
}

fn reach(caption: Option<&str>) -> Reach {
    let ran = match caption {
        Some("Count") => json!([1]),
        Some("Sort") => json!([2]),
        _ => json!([]),
    };
    Reach { ran: from_value::<BTreeSet<_>>(ran).unwrap(), ..Reach::default() }
}

fn own_caption(caption: &str, side: Side) -> &str {
    if caption == "Sort" && side == Side::After { "Arrange" } else { caption }
}

fn click(state: &Snapshot, caption: &str) -> Act {
    let view = Views::default().of(state);
    let offer = view.available().find(|offer| view.widget(offer.place).node.caption() == caption).unwrap();
    Act::new(offer.event, view.describe(offer))
}

/// What a side shows after these clicks.
fn screen(clicked: &[&str], side: Side) -> Snapshot {
    let is_new = side == Side::After;
    let is_wrong_after = |caption| is_new && clicked.contains(&caption);
    let status = clicked.iter().rev().find_map(|caption| match *caption {
        "Count" => Some(Pair::new("Two words", "Three words")[side]),
        "Help" => Some(Pair::new("Read the manual", "Ask a friend")[side]),
        "Clear" => Some("Ready"),
        _ => None,
    });
    let items = ["Save", "Print", "Quit"].into_iter().filter(|name| !is_new || *name != "Print");
    let file =
        node(Role::Menu, &[(Prop::Name, "File")], items.map(|name| control(Role::MenuItem, name, true)).collect());
    let mut widgets = vec![node(Role::MenuBar, &[], vec![file])];
    for caption in ["Count", "Help", "Clear", "Sort", "Rename", "Lock", "Search", "Tip", "Cut", "Copy"] {
        let is_enabled = !(["Cut", "Copy"].contains(&caption) && is_wrong_after("Lock"));
        let button = control(Role::Button, own_caption(caption, side), is_enabled);
        widgets.push(placed(&button, caption, widgets.len()));
    }
    let tip = if is_wrong_after("Tip") { "Never save" } else { "Save often" };
    for (id, text) in [("status", status.unwrap_or("Ready")), ("tip", tip)] {
        widgets.push(placed(&node(Role::Label, &[(Prop::Text, text)], Vec::new()), id, widgets.len()));
    }
    let title = if is_wrong_after("Rename") { "Lost - Notes" } else { "Shopping - Notes" };
    let mut windows = vec![window(Role::Window, title, widgets)];
    if is_wrong_after("Search") {
        let lines = ["The search failed", "The index is locked"];
        windows.push(window(
            Role::Alert,
            "Error - Notes",
            lines.map(|it| node(Role::Label, &[(Prop::Text, it)], Vec::new())).into(),
        ));
    }
    Snapshot { windows, ..Snapshot::default() }
}

fn node(role: Role, props: &[(Prop, &str)], children: Vec<Arc<Node>>) -> Arc<Node> {
    let props = props.iter().map(|(prop, value)| (*prop, (*value).to_owned())).collect();
    let is_control = matches!(role, Role::Button | Role::Menu | Role::MenuItem);
    Arc::new(Node::new(role, props, is_control.then_some(Action::Click).into_iter().collect(), children))
}

fn control(role: Role, name: &str, is_enabled: bool) -> Arc<Node> {
    node(role, &[(Prop::Name, name), (Prop::Enabled, &is_enabled.to_string())], Vec::new())
}

fn placed(widget: &Node, id: &str, row: usize) -> Arc<Node> {
    let measures = [(Prop::X, 10), (Prop::Y, 28 * row), (Prop::Width, 200), (Prop::Height, 24)];
    let props = measures.map(|(prop, value)| (prop, value.to_string())).into_iter().chain([(Prop::Id, id.to_owned())]);
    Arc::new(widget.edited(|own, _| own.extend(props)))
}

fn window(role: Role, title: &str, widgets: Vec<Arc<Node>>) -> Arc<Node> {
    let (width, height) = (SIZE.0.to_string(), SIZE.1.to_string());
    let origin = if role == Role::Window { "Shopping - Notes" } else { title };
    node(role, &[(Prop::Name, title), (Prop::Origin, origin), (Prop::Width, &width), (Prop::Height, &height)], widgets)
}

/// Of the main window, which is as blank on both sides as a real one is alike but for its title.
fn screenshot(evidence: &Evidence, at: At) -> Screenshot {
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, SIZE.0, SIZE.1).write_header().unwrap();
    writer.write_image_data(&vec![238; (SIZE.0 * SIZE.1) as usize]).unwrap();
    writer.finish().unwrap();
    let area = Rect::new(0.0, 0.0, SIZE.0.into(), SIZE.1.into());
    let widget = Views::default().of(evidence.tours.state(at, Side::Before)).windows[0].root().key;
    let motif = Motif { key: widget.0, widget, outlines: Pair::from_fn(|_| Some(area)) };
    Screenshot { at, photos: Pair::from_fn(|_| Some(Photo { area, png: png.as_slice().into() })), motifs: vec![motif] }
}
