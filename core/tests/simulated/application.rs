//! A main window with menus, a list and a status line, and modal dialogs of buttons and fields.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use patchwalk_core::patch::{FunctionId, Reach};
use patchwalk_core::state::{Action, Incident, IncidentKind, Node, Prop, Role, Snapshot, Status};

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    Say(String),
    /// Says the second text instead of the first, in this percentage of launches.
    Race(&'static str, &'static str, u8),
    /// Says the text only once all of these flags are set.
    SayIf(Vec<u8>, &'static str),
    Set(u8),
    /// Sets the flag once the application has rested for so long.
    SetLate(u8, Duration),
    /// The control is a check box for this flag.
    Flip(u8),
    /// The control is a radio button for this flag, among the flags of the same ten.
    Choose(u8),
    /// Sets the lowest flag that is not set.
    Advance,
    Open(usize),
    Close,
    Throw,
    /// In this percentage of launches.
    ThrowSometimes(u8),
    /// In this percentage of launches.
    HangSometimes(u8),
    Exit,
    /// The control is a text field, whose text the next two effects use.
    Field,
    /// Adds that text to the main window's list, after this prefix.
    AddItem(&'static str),
    /// Something that happens outside the windows: its name, and its content after which that text goes. A `{}` in the
    /// content stands for a number that differs from launch to launch.
    Report(IncidentKind, &'static str, &'static str),
    /// The control goes for good.
    Vanish,
    /// Says "Jammed" once the letters of the latest such controls spell this.
    Dial(char, &'static str),
    /// A spinner stops at one of its frames, by chance.
    Spin,
}

#[derive(Clone, Debug)]
pub struct Control {
    pub name: String,
    /// Window 0 is the main one.
    pub window: usize,
    pub menu: Option<&'static str>,
    pub needs: Option<u8>,
    pub effect: Effect,
    /// What a click on it does with the patch.
    pub reach: Reach,
}

impl Control {
    pub fn new(name: &str, effect: Effect) -> Self {
        Self { name: name.to_owned(), window: 0, menu: None, needs: None, effect, reach: Reach::default() }
    }

    pub fn saying(name: &str) -> Self {
        Self::new(name, Effect::Say(format!("Did {name}")))
    }

    /// A click on it runs these changed functions.
    pub fn running(mut self, functions: &[u32]) -> Self {
        self.reach.ran.extend(functions.iter().copied().map(FunctionId));
        self
    }

    pub fn in_menu(self, menu: &'static str) -> Self {
        Self { menu: Some(menu), ..self }
    }

    pub fn in_window(self, window: usize) -> Self {
        Self { window, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Application {
    pub controls: Vec<Control>,
    /// Menus have no items until they open.
    pub fills_menus_late: bool,
    pub has_stuck_menus: bool,
    pub at_start: Option<Effect>,
    pub reach_at_start: Reach,
}

impl Application {
    pub fn of(controls: impl IntoIterator<Item = Control>) -> Self {
        Self { controls: controls.into_iter().collect(), ..Self::default() }
    }
}

pub struct Running<'a> {
    application: &'a Application,
    luck: u8,
    windows: Vec<usize>,
    open_menu: Option<String>,
    flags: BTreeSet<u8>,
    vanished: Vec<&'a str>,
    status: String,
    typed: String,
    items: Vec<String>,
    incidents: Vec<Incident>,
    reach: Reach,
    late: Option<(u8, Duration)>,
    is_hung: bool,
    frame: Option<u8>,
    /// The nodes of the controls so far, by their place and whether they are enabled. Long runs would be slow without.
    nodes: RefCell<Vec<[Option<Arc<Node>>; 2]>>,
}

fn node(role: Role, props: &[(Prop, &dyn ToString)], actions: &[Action], children: Vec<Arc<Node>>) -> Arc<Node> {
    let props: BTreeMap<_, _> = props.iter().map(|(prop, value)| (*prop, value.to_string())).collect();
    Arc::new(Node::new(role, props, actions.to_vec(), children))
}

/// A black square in one of sixteen places.
fn spinner(frame: u8) -> Arc<Node> {
    let shade = |at: u32| if at / 256 * 4 + at % 32 / 8 == u32::from(frame) { [0; 3] } else { [255; 3] };
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 32, 32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter((0..32 * 32).flat_map(shade))).unwrap();
    node(Role::Image, &[(Prop::Pixels, &STANDARD.encode(file))], &[], vec![])
}

impl<'a> Running<'a> {
    pub fn start(application: &'a Application, seed: u64) -> Self {
        let (luck, status) = ((seed % 100) as u8, "Ready".to_owned());
        let (windows, flags) = (vec![0], BTreeSet::new());
        let mut running = Self {
            application,
            luck,
            windows,
            open_menu: None,
            flags,
            vanished: Vec::new(),
            status,
            typed: String::new(),
            items: Vec::new(),
            incidents: Vec::new(),
            reach: application.reach_at_start.clone(),
            late: None,
            is_hung: false,
            frame: None,
            nodes: vec![Default::default(); application.controls.len()].into(),
        };
        application.at_start.iter().for_each(|effect| running.apply(effect));
        running
    }

    pub fn snapshot(&mut self) -> Snapshot {
        if self.is_hung {
            return Snapshot::ended(Status::Hung { stack: String::new() });
        }
        if self.windows.is_empty() {
            return Snapshot::ended(Status::Exited { code: Some(0), output: String::new() });
        }
        let incidents = std::mem::take(&mut self.incidents);
        Snapshot {
            status: Status::Running,
            windows: self.windows.iter().map(|window| self.window(*window)).collect(),
            incidents,
        }
    }

    pub fn rest(&mut self, time: Duration) {
        self.late.iter_mut().for_each(|(_, left)| *left = left.saturating_sub(time));
        self.flags.extend(self.late.take_if(|(_, left)| left.is_zero()).map(|(flag, _)| flag));
    }

    pub fn take_reach(&mut self) -> Reach {
        std::mem::take(&mut self.reach)
    }

    fn controls(&self, window: usize, menu: Option<&str>) -> Vec<Arc<Node>> {
        let all = self.application.controls.iter().enumerate();
        let own = all.filter(|(_, control)| control.window == window && control.menu == menu);
        let own = own.filter(|(_, control)| !self.vanished.contains(&control.name.as_str()));
        let role = |control: &Control| match control.effect {
            _ if menu.is_some() => Role::MenuItem,
            Effect::Flip(_) => Role::CheckBox,
            Effect::Choose(_) => Role::RadioButton,
            _ => Role::Button,
        };
        let is_enabled = |control: &Control| control.needs.is_none_or(|flag| self.flags.contains(&flag));
        own.map(|(index, control)| {
            if control.effect == Effect::Field {
                return node(
                    Role::TextField,
                    &[(Prop::Name, &control.name), (Prop::Text, &self.typed)],
                    &[Action::TypeText],
                    vec![],
                );
            }
            let props: [(Prop, &dyn ToString); 2] =
                [(Prop::Name, &control.name), (Prop::Enabled, &is_enabled(control))];
            let known = &mut self.nodes.borrow_mut()[index][usize::from(is_enabled(control))];
            known.get_or_insert_with(|| node(role(control), &props, &[Action::Click], vec![])).clone()
        })
        .collect()
    }

    fn list(&self) -> Option<Arc<Node>> {
        let items = self.items.iter().map(|item| node(Role::ListItem, &[(Prop::Text, item)], &[], vec![]));
        let has_one = self.application.controls.iter().any(|control| matches!(control.effect, Effect::AddItem(_)));
        has_one.then(|| {
            node(Role::List, &[(Prop::Name, &"Items"), (Prop::Count, &self.items.len())], &[], items.collect())
        })
    }

    fn window(&self, window: usize) -> Arc<Node> {
        let is_blocked = self.windows.last() != Some(&window);
        if window > 0 {
            let props: [(Prop, &dyn ToString); 3] =
                [(Prop::Name, &dialog_title(window)), (Prop::Modal, &true), (Prop::Blocked, &is_blocked)];
            return node(Role::Dialog, &props, &[Action::Close], self.controls(window, None));
        }
        let names: BTreeSet<_> = self.application.controls.iter().filter_map(|control| control.menu).collect();
        let menus = names.into_iter().map(|name| {
            let is_open = self.open_menu.as_deref() == Some(name);
            let items =
                if is_open || !self.application.fills_menus_late { self.controls(0, Some(name)) } else { vec![] };
            node(
                Role::Menu,
                &[(Prop::Name, &name), (Prop::Expanded, &is_open)],
                if is_open { &[] } else { &[Action::Click] },
                items,
            )
        });
        let bar = node(Role::MenuBar, &[], &[], menus.collect());
        let status = node(Role::Label, &[(Prop::Text, &self.status)], &[], vec![]);
        let children = [
            vec![bar],
            self.controls(0, None),
            vec![status],
            Vec::from_iter(self.list()),
            Vec::from_iter(self.frame.map(spinner)),
        ]
        .concat();
        let actions = if self.open_menu.is_some() { &[Action::Close, Action::Dismiss][..] } else { &[Action::Close] };
        node(Role::Window, &[(Prop::Name, &"Main"), (Prop::Blocked, &is_blocked)], actions, children)
    }

    /// Panics on anything that a person could not do.
    pub fn perform(&mut self, path: &[usize], action: Action, text: &str) {
        assert_eq!(path[0] + 1, self.windows.len(), "a click behind a modal dialog");
        let window = self.window(self.windows[path[0]]);
        let widget = path[1..].iter().fold(&window, |parent, index| &parent.children[*index]);
        assert!(widget.is(Prop::Enabled) && widget.actions.contains(&action));
        let open_menu = self.open_menu.take();
        match (action, widget.role) {
            (Action::Dismiss, _) => {}
            (Action::TypeText, _) => text.clone_into(&mut self.typed),
            (_, Role::Menu) if self.application.has_stuck_menus => {}
            (_, Role::Menu) => self.open_menu = Some(widget.caption().to_owned()),
            (Action::Close, _) => self.apply(&Effect::Close),
            _ => {
                let mut controls =
                    self.application.controls.iter().filter(|control| control.window == self.windows[path[0]]);
                let control = controls.find(|control| control.name == widget.caption()).unwrap();
                assert_eq!(control.menu, open_menu.as_deref(), "a click in a closed menu, or past an open one");
                self.vanished.extend((control.effect == Effect::Vanish).then_some(control.name.as_str()));
                self.reach.add(control.reach.clone());
                self.apply(&control.effect);
            }
        }
    }

    fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Say(text) => self.status.clone_from(text),
            Effect::Race(usual, other, percent) => {
                self.status = if self.luck < *percent { other } else { usual }.to_string()
            }
            Effect::SayIf(flags, text) if flags.iter().all(|flag| self.flags.contains(flag)) => {
                self.status = text.to_string()
            }
            Effect::Set(flag) => drop(self.flags.insert(*flag)),
            Effect::Flip(flag) => self.flags = &self.flags ^ &BTreeSet::from([*flag]),
            Effect::Choose(flag) => {
                self.flags.retain(|other| other / 10 != flag / 10);
                self.flags.insert(*flag);
            }
            Effect::SetLate(flag, delay) => self.late = Some((*flag, *delay)),
            Effect::Advance => drop(self.flags.insert(self.flags.len() as u8)),
            Effect::Open(window) if !self.windows.contains(window) => self.windows.push(*window),
            Effect::Close => drop(self.windows.pop()),
            Effect::Throw => self.incidents.push(Incident::new(IncidentKind::Exception, "Oops", "")),
            Effect::AddItem(prefix) => self.items.push(format!("{prefix}{}", self.typed)),
            Effect::Report(kind, name, content) => self.incidents.push(Incident::new(
                *kind,
                *name,
                content.replace("{}", &(self.luck % 3).to_string()) + &self.typed,
            )),
            Effect::ThrowSometimes(percent) if self.luck < *percent => self.apply(&Effect::Throw),
            Effect::HangSometimes(percent) => self.is_hung = self.luck < *percent,
            Effect::Dial(letter, code) => {
                self.typed.push(*letter);
                if self.typed.ends_with(code) { "Jammed" } else { "Ready" }.clone_into(&mut self.status);
            }
            Effect::Spin => self.frame = Some(self.luck % 16),
            Effect::Exit => self.windows.clear(),
            Effect::Nothing
            | Effect::Field
            | Effect::ThrowSometimes(_)
            | Effect::Vanish
            | Effect::SayIf(..)
            | Effect::Open(_) => {}
        }
    }
}

fn dialog_title(window: usize) -> &'static str {
    ["Main", "Options", "Details", "Advanced", "Question", "Question"][window]
}
