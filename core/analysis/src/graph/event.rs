use super::kin::Kin;
use super::steering::Ties;
use super::templates::Templates;
use super::{Outcome, Usage, form};
use crate::settings::Tier;
use crate::state::words::{sounds_like_advancing, sounds_like_opening, sounds_like_quitting};
use crate::state::{
    ANY_RECORD, Action, EventClass, EventKey, Key, Meaning, Node, Offer, Prop, Role, Sample, View, WidgetKey, route,
};
use crate::trace::At;

/// What is known of a match for which nothing speaks but the two controls' position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Doubt {
    /// The match is not of that kind.
    #[default]
    None,
    /// No trial has shown an effect yet.
    Open,
    /// The two had the same effect.
    Trusted,
    Refuted,
}

/// What went wrong when an event ran on one side.
#[derive(Clone, Debug)]
pub enum Failure {
    Hang,
    Exit(i32),
    Exception {
        class: String,
        message: String,
    },
    /// With its message.
    ErrorDialog(String),
    /// With the request's name.
    Unanswered(String),
}

/// A vertex of the graph: one action on one widget.
#[derive(Clone, Debug)]
pub struct Event {
    pub key: EventKey,
    pub action: Action,
    pub role: Role,
    pub widget: WidgetKey,
    pub window: WidgetKey,
    /// Known once it has been performed.
    pub class: Option<EventClass>,
    pub usage: Usage,
    /// For the button of a form: the typing that goes before it, with the texts.
    pub entries: Vec<(EventKey, String)>,
    pub wording: Wording,
    pub(super) kin: Kin,
    pub(super) ties: Ties,
    pub reach: Reach,
    pub matching: Matching,
    pub history: History,
}

/// How a person knows it, as it was first seen.
#[derive(Clone, Debug)]
pub struct Wording {
    pub window_title: String,
    pub caption: String,
    /// What its widget held, if it is of a kind that holds something.
    pub first_value: String,
    /// Such as `File > Save`.
    pub trail: String,
    /// The caption of the menu, list or panel that holds it.
    pub container: String,
    /// Such as `menu item "Save"`.
    pub control: String,
    /// Such as `click menu item "Save"`.
    pub words: String,
    /// Where a link leads.
    pub target: String,
    /// Its caption is like "Quit" or "Sign out".
    pub sounds_like_leaving: bool,
    /// Its caption is like "Next".
    pub sounds_like_advancing: bool,
}

/// When it is available, and what makes it so.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    /// Available right after the start.
    pub is_initial: bool,
    /// In a window that shows at the start, if perhaps disabled or in a closed menu.
    pub is_there_at_start: bool,
    pub is_enabled_at_first: bool,
    /// It is in a layer, which the next event elsewhere is likely to close.
    pub is_in_layer: bool,
    /// It was available at some moment.
    pub is_feasible: bool,
    /// The first tour in which it was available, and whether another has had it too.
    pub(super) first_tour: Option<usize>,
    pub has_recurred: bool,
    /// It was enabled in a tour that kept to tasks and commands, or by a command.
    pub(super) is_within_commands: bool,
    /// It has shown disabled.
    pub(super) needs_enabling: bool,
    /// If an event of its own window brought it up: that event's level.
    pub(super) behind: usize,
    /// It was showing and enabled, with something in the way.
    pub was_blocked: bool,
    /// The most useful moment at which it was enabled.
    pub witness: Option<At>,
    pub(super) witness_rank: (bool, bool, usize),
    /// The event that opens its menu.
    pub opener: Option<EventKey>,
    /// Events after which it appeared, and after which it was no longer disabled.
    pub revealers: Vec<EventKey>,
    pub enablers: Vec<EventKey>,
    /// The typing that it was seen to use up, as "Add" empties its field. Without that it may do nothing.
    pub inputs: Vec<EventKey>,
}

/// What stands for it on the other side.
#[derive(Clone, Debug, Default)]
pub struct Matching {
    /// It and a partner were both enabled at some moment, so it can be compared.
    pub is_shared: bool,
    /// At some moment the other side had no such event.
    pub was_alone: bool,
    pub doubt: Doubt,
    /// The other side's event that it was first paired with, within one window.
    pub counterpart: Option<EventKey>,
    /// The same, for a pairing that only their spot speaks for.
    pub(super) stand_in: Option<EventKey>,
    /// AFTER's event that does its job in another place, to which AFTER takes its own way.
    pub relocated: Option<EventKey>,
    /// It has no partner, and is on the way to an event that was relocated.
    pub leads_to_relocated: bool,
}

/// What came of performing it.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// What its first performances did.
    pub outcomes: Vec<Outcome>,
    /// How often it was performed, and how many more times the rip should, as a wizard's "Next" needs.
    pub(super) presses: usize,
    pub encores: usize,
    pub was_performed: bool,
    pub was_compared: bool,
    /// The one that it had when it was first compared. Others of its kind lose theirs then.
    pub(super) tier: Option<Tier>,
    /// What came of it, and of the answers to its questions.
    pub products: Products,
    /// After it, a side no longer ran, was signed out, or spoke another language.
    pub ends_tour: bool,
    /// After it, one side ran and the other did not.
    pub parts_the_sides: bool,
    /// What went wrong when it last ran on this side, if it has never worked.
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, Default)]
pub struct Products {
    /// The name of a file that it wrote.
    pub file: Option<String>,
    pub has_printed: bool,
    /// It sent data to a server, or put some into a browser's storage.
    pub has_stored: bool,
}

impl Event {
    pub(super) fn new(
        view: &View,
        offer: &Offer,
        sample: Sample,
        is_there_at_start: bool,
        templates: &Templates,
    ) -> Self {
        let (window, widget) = (&view.windows[offer.place.window], view.widget(offer.place));
        let menu = window.menu(offer.place.widget).filter(|_| offer.action != Action::PressShortcut);
        let usage = Usage::of(view, offer);
        let caption = widget.node.caption();
        Self {
            key: offer.event,
            action: offer.action,
            role: widget.node.role,
            widget: widget.key,
            window: window.root().key,
            class: None,
            usage,
            entries: if usage == Usage::Form { form::entries(view, offer) } else { Vec::new() },
            wording: Wording {
                window_title: window.root().node.get(Prop::Name).to_owned(),
                caption: caption.to_owned(),
                first_value: value_of(&widget.node).to_owned(),
                trail: window.trail(offer.place.widget),
                container: window.widgets[window.container(offer.place.widget)].node.caption().to_owned(),
                control: view.describe_target(offer),
                words: view.describe(offer),
                target: widget.node.get(Prop::Target).to_owned(),
                sounds_like_leaving: sounds_like_quitting(caption) || Meaning::SigningOut.is_all_of(caption),
                sounds_like_advancing: sounds_like_advancing(caption),
            },
            kin: Kin::of(view, offer, sample, usage, templates),
            ties: Ties::default(),
            reach: Reach {
                is_there_at_start,
                is_enabled_at_first: offer.enabled,
                is_in_layer: window
                    .lineage(offer.place.widget)
                    .any(|above| window.widgets[above].node.role == Role::Layer),
                witness_rank: (true, true, usize::MAX),
                opener: menu.map(|menu| Action::Click.on(menu.key)),
                ..Reach::default()
            },
            matching: Matching::default(),
            history: History::default(),
        }
    }

    /// Compared, or performed on its own side if the other has nothing to compare it with.
    pub fn is_covered(&self) -> bool {
        self.history.was_compared || (self.history.was_performed && !self.can_be_compared())
    }

    pub fn can_be_compared(&self) -> bool {
        self.matching.is_shared || self.matching.relocated.is_some()
    }

    /// The other side's event that stands in the same window, unless that match is in doubt.
    pub fn partner_in_place(&self) -> Option<EventKey> {
        self.matching.counterpart.or(self.matching.stand_in.filter(|_| self.matching.doubt == Doubt::Trusted))
    }

    pub fn partner(&self) -> Option<EventKey> {
        self.matching.relocated.or(self.partner_in_place())
    }

    /// The window that it leads to, if it is the click of a link.
    pub fn page(&self) -> Option<WidgetKey> {
        self.kin.page
    }

    /// It is the same for the same control in another window.
    pub fn twin(&self) -> Option<Key> {
        self.kin.twin
    }

    /// It is the same for one command with other data.
    pub fn command(&self) -> Key {
        self.kin.command
    }

    pub(super) fn names_a_record(&self) -> bool {
        route(&self.wording.target).ends_with(&format!("/{ANY_RECORD}/"))
    }

    /// Whether it is sure to lead somewhere, which a plain button is not.
    pub(super) fn is_a_signpost(&self) -> bool {
        self.role == Role::Tab || self.kin.menus > 0 || self.is_menu() || sounds_like_opening(&self.wording.caption)
    }

    /// Whether it is part of one of a row of panels or records.
    pub fn is_repeated(&self) -> bool {
        self.kin.pattern.is_some()
    }

    /// Its test in words, such as `click menu item "Save" (Notes > File)`.
    pub fn test(&self) -> String {
        let place = self.wording.trail.rsplit_once(" > ").map(|(place, _)| place);
        let place: Vec<_> = [Some(self.wording.window_title.as_str()), place]
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .collect();
        if place.is_empty() {
            self.wording.words.clone()
        } else {
            format!("{} ({})", self.wording.words, place.join(" > "))
        }
    }

    /// Opens or closes a menu, and nothing else.
    pub fn is_menu(&self) -> bool {
        self.role == Role::Menu || self.action == Action::Dismiss
    }

    /// The list, group or switch that it gives a value, if any.
    pub fn setting(&self) -> Option<Key> {
        match (self.role, self.action) {
            (Role::Choice, Action::Select) => self.kin.collection.map(Key::from),
            (Role::RadioButton | Role::RadioMenuItem, Action::Click) => Some(Key::of(&self.wording.container)),
            (Role::CheckBox | Role::CheckMenuItem | Role::ToggleButton, Action::Click) => Some(self.widget.0),
            _ => None,
        }
    }

    pub fn opens_a_window(&self) -> bool {
        matches!(self.class, Some(EventClass::RestrictedFocus | EventClass::UnrestrictedFocus))
    }

    pub fn is_in_doubt(&self) -> bool {
        matches!(self.matching.doubt, Doubt::Open | Doubt::Refuted) && self.matching.relocated.is_none()
    }

    /// Whether it can be part of a longer test on both sides.
    pub fn can_be_chained(&self) -> bool {
        self.history.was_compared && !self.history.parts_the_sides && !self.is_in_doubt() && !self.action.only_looks()
    }
}

fn value_of(node: &Node) -> &str {
    match node.role {
        Role::CheckBox
        | Role::CheckMenuItem
        | Role::RadioButton
        | Role::RadioMenuItem
        | Role::ToggleButton
        | Role::Choice => {
            if node.is(Prop::Checked) || node.is(Prop::Selected) {
                "on"
            } else {
                "off"
            }
        }
        Role::TextField | Role::TextArea | Role::Slider | Role::Spinner => {
            Some(node.get(Prop::Text)).filter(|text| !text.is_empty()).unwrap_or("empty")
        }
        _ => "",
    }
}
