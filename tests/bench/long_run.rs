//! A made-up run of a large application: 20 dialogs of 37 buttons, with 50 faults.

use std::collections::BTreeMap;
use std::sync::Arc;

use patchwalk_core::bundle::RunInfo;
use patchwalk_core::evidence::Evidence;
use patchwalk_core::gallery::{Motif, Photo, Screenshot};
use patchwalk_core::geometry::Rect;
use patchwalk_core::settings::Settings;
use patchwalk_core::state::{Action, Interner, Node, Pair, Prop, Role, Side, Snapshot, Views};
use patchwalk_core::summary::judge;
use patchwalk_core::trace::{Act, Purpose, Step, TourRequest, Trace};

const TOURS: usize = 400;
const STEPS_OF_A_TOUR: usize = 200;
const DIALOGS: usize = 20;
const BUTTONS: usize = 37;
/// With what each button says, this makes a little over 5,000 states of the old version.
const COUNTS: usize = 7;
const FAULTS: usize = 50;
const SCREEN: (usize, usize) = (1280, 1024);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    dialog: Option<usize>,
    pressed: Option<usize>,
    count: usize,
}

#[derive(Default)]
struct Application {
    interner: Interner,
    known: BTreeMap<State, Pair<Snapshot>>,
}

pub fn record() -> (Evidence, RunInfo) {
    let subjects = Pair::new("atlas-1.0.jar".to_owned(), "atlas-1.1.jar".to_owned());
    let about = RunInfo { subjects, settings: Settings::default(), ..RunInfo::default() };
    let mut evidence = Evidence::new(about.settings.clone(), about.settings.oracle);
    let (mut application, mut chance) = (Application::default(), fastrand::Rng::with_seed(1));
    (0..TOURS).for_each(|_| evidence.absorb(tour(&mut application, &mut chance)));
    for finding in judge(&evidence, &about).findings {
        let (at, place) = (finding.basis.at, finding.basis.places.before.expect("each fault is in a widget"));
        let widget = Views::default().of(evidence.tours.state(at, Side::Before)).widget(place).key;
        let motif =
            Motif { key: widget.0, widget, outlines: Pair::from_fn(|_| Some(Rect::new(40.0, 40.0, 200.0, 20.0))) };
        evidence.gallery.0.push(Screenshot {
            at,
            photos: Pair::from_fn(|_| Some(photo(&mut chance))),
            motifs: vec![motif],
        });
    }
    (evidence, about)
}

fn tour(application: &mut Application, chance: &mut fastrand::Rng) -> Trace {
    let (mut state, mut views) = (State::default(), Views::default());
    let step = |act: Option<Act>, states, ends_test| Step {
        aim: act.as_ref().map(|act| act.event),
        acts: Pair::new(act.clone(), act),
        states,
        ends_test,
        is_detour: false,
        is_screened: false,
        is_extra: false,
        reach: Default::default(),
    };
    let mut steps = vec![step(None, application.show(state), false)];
    while steps.len() <= STEPS_OF_A_TOUR {
        let view = views.of(&steps[steps.len() - 1].states.before);
        let offers: Vec<_> = view.available().collect();
        let offer = offers[chance.usize(..offers.len())];
        let position = view.widget(offer.place).position;
        state = match state.dialog {
            _ if offer.action == Action::Close => State::default(),
            None => State { dialog: Some(position), ..state },
            Some(_) => State { pressed: Some(position), count: (state.count + 1) % COUNTS, ..state },
        };
        let act = Act::new(offer.event, view.describe(offer));
        steps.push(step(Some(act), application.show(state), chance.u8(..3) == 0));
    }
    Trace::new(TourRequest::new(Purpose::Sequences, None), steps)
}

/// A word without digits for each number.
fn word(number: usize) -> String {
    number
        .to_string()
        .bytes()
        .map(|digit| ["ka", "lo", "mi", "nu", "pe", "ra", "si", "to", "vu", "ze"][usize::from(digit - b'0')])
        .collect()
}

impl Application {
    fn show(&mut self, state: State) -> Pair<Snapshot> {
        if !self.known.contains_key(&state) {
            let states = Pair::from_fn(|side| {
                let dialog = state.dialog.map(|dialog| self.dialog(dialog, state, side));
                Snapshot { windows: [self.main(state)].into_iter().chain(dialog).collect(), ..Snapshot::default() }
            });
            self.known.insert(state, states);
        }
        self.known[&state].clone()
    }

    fn main(&mut self, state: State) -> Arc<Node> {
        let buttons = (0..DIALOGS).map(|dialog| self.button(dialog, format!("Open {}", word(dialog)))).collect();
        let props = [(Prop::Name, "Atlas".to_owned()), (Prop::Blocked, state.dialog.is_some().to_string())];
        self.interner.intern(Node::new(Role::Window, props.into(), Vec::new(), buttons))
    }

    fn dialog(&mut self, dialog: usize, state: State, side: Side) -> Arc<Node> {
        let number = |button: usize| dialog * BUTTONS + button;
        let mut children: Vec<_> =
            (0..BUTTONS).map(|button| self.button(button, format!("Do {}", word(number(button))))).collect();
        let is_faulty = |button: usize| side == Side::After && number(button) % 14 == 0 && number(button) / 14 < FAULTS;
        let status = state.pressed.map(|button| match is_faulty(button) {
            true => format!("Cannot do {}", word(1000 + number(button))),
            false => format!("Did {}", word(number(button))),
        });
        for text in [status.unwrap_or_default(), format!("Count {}", state.count)] {
            children.push(self.interner.intern(Node::new(
                Role::Label,
                [(Prop::Text, text)].into(),
                Vec::new(),
                Vec::new(),
            )));
        }
        let props = [(Prop::Name, format!("Dialog {}", word(dialog))), (Prop::Modal, "true".to_owned())];
        self.interner.intern(Node::new(Role::Dialog, props.into(), vec![Action::Close], children))
    }

    fn button(&mut self, position: usize, name: String) -> Arc<Node> {
        let measures =
            [(Prop::X, position % 4 * 150), (Prop::Y, position / 4 * 30), (Prop::Width, 140), (Prop::Height, 24)];
        let looks =
            [(Prop::Class, "javax.swing.JButton"), (Prop::Font, "Dialog bold 12"), (Prop::Background, "#eeeeee")];
        let props = measures.map(|(prop, value)| (prop, value.to_string())).into_iter();
        let props = props.chain(looks.map(|(prop, value)| (prop, value.to_owned()))).chain([(Prop::Name, name)]);
        self.interner.intern(Node::new(Role::Button, props.collect(), vec![Action::Click], Vec::new()))
    }
}

/// Lines of specks on white, which take about as many bytes as a real page's screenshot.
fn photo(chance: &mut fastrand::Rng) -> Photo {
    let is_text = |index: usize| index / SCREEN.0 % 40 < 10 && index % SCREEN.0 < 480;
    let pixels = (0..SCREEN.0 * SCREEN.1).map(|index| if is_text(index) { 85 * chance.u8(..4) } else { 255 });
    let mut file = Vec::new();
    let encoder = png::Encoder::new(&mut file, SCREEN.0 as u32, SCREEN.1 as u32);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&Vec::from_iter(pixels))).expect("it fits");
    Photo { area: Rect::new(0.0, 0.0, SCREEN.0 as f64, SCREEN.1 as f64), png: file.into() }
}
