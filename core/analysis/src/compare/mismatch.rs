use std::sync::Arc;

use super::Change;
use crate::Severity;
use crate::rules::Grade;
use crate::state::Action;
use crate::state::words::has_digit;
use crate::state::{Incident, Key, MismatchKey, Pair, Place, Prop, Role, Status, WidgetKey};

const SHORTEST_ID: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// One side runs and the other has exited, hangs or never started.
    Status,
    /// AFTER threw an exception that BEFORE did not.
    Exception,
    /// BEFORE threw an exception that AFTER did not.
    Fixed,
    /// AFTER logged an error that BEFORE did not.
    Logged,
    /// The sides asked for different outside programs.
    Launch,
    /// A request fails in AFTER, and did not or did otherwise in BEFORE.
    FailedRequest,
    /// The sides sent different data.
    Sent,
    /// The sides wrote different files.
    Written,
    /// The sides put different texts on the clipboard.
    Copied,
    /// One of the user's commands prints something else.
    Probed,
    Missing,
    Added,
    /// It is in another container, or is another kind of control.
    Moved,
    Differs(Prop),
}

impl Kind {
    /// Whether its values are what the application has put out, apart from its windows and its requests.
    pub fn is_of_output(self) -> bool {
        matches!(self, Self::Launch | Self::Written | Self::Copied | Self::Probed)
    }

    /// The first edition of the drivers that can show it.
    pub(super) fn edition(self) -> u32 {
        match self {
            Self::Differs(prop) => prop.edition(),
            Self::Logged => 1,
            _ => 0,
        }
    }

    /// What differs, as `summary.json` and accept files name it.
    pub fn property(self) -> &'static str {
        match self {
            Self::Status => "status",
            Self::Exception | Self::Fixed => "exception",
            Self::Logged => "logged",
            Self::Launch => "launched",
            Self::FailedRequest => "request",
            Self::Sent | Self::Written | Self::Copied | Self::Probed => self.code(),
            Self::Missing | Self::Added => "present",
            Self::Moved => "place",
            Self::Differs(prop) => prop.code(),
        }
    }

    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::Status => "status",
            Self::Exception => "exception",
            Self::Fixed => "fixed",
            Self::Logged => "logged",
            Self::Launch => "launch",
            Self::FailedRequest => "failed-request",
            Self::Sent => "sent",
            Self::Written => "file",
            Self::Copied => "clipboard",
            Self::Probed => "probe",
            Self::Missing => "missing",
            Self::Added => "added",
            Self::Moved => "moved",
            Self::Differs(prop) => prop.code(),
        }
    }
}

/// What keeps a mismatch out of sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    None,
    ClosedMenu,
    HiddenWindow,
}

/// What a mismatch is about, where its kind does not say it all.
#[derive(Debug)]
pub enum Facts {
    /// What a person would call the widget that only one side has. It may be empty.
    Presence {
        caption: String,
    },
    Move {
        roles: Pair<Role>,
        trails: Pair<String>,
    },
    Status(Pair<Status>),
    Exception {
        class: String,
    },
    /// AFTER's.
    FailedRequest {
        name: String,
        cause: String,
    },
    /// A request that AFTER sends without some of its headers.
    LostHeaders {
        request: String,
        names: Vec<String>,
    },
    /// A request for data that only BEFORE made.
    Unasked {
        request: String,
    },
    /// Requests, files, clipboards, probes or launches.
    Outputs(Pair<Vec<Output>>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Output {
    pub name: String,
    pub content: String,
}

impl Output {
    pub(super) fn of(incident: &Incident) -> Self {
        Self { name: incident.name.clone(), content: incident.message.clone() }
    }
}

/// One difference between the two sides at one step.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// Made of the widget, the property and the kind. The members of a collection share theirs.
    pub key: MismatchKey,
    /// Like `key`, but the same whichever side has the widget or threw the exception. Noise is learned for a spot.
    pub spot: Key,
    pub kind: Kind,
    pub grade: Grade,
    pub severity: Severity,
    /// Each side's value in one text, for noise and acceptance. Accept files store these, so their spelling is format.
    pub values: Pair<String>,
    /// A property has none besides its values.
    pub facts: Option<Arc<Facts>>,
    /// The rest is absent or empty for a mismatch of the application as a whole.
    pub places: Pair<Option<Place>>,
    pub role: Option<Role>,
    /// BEFORE's widget and window, or AFTER's if only it has them.
    pub widget: WidgetKey,
    pub window: WidgetKey,
    /// The collection of which the widget is part, or else its parent.
    pub home: WidgetKey,
    pub hidden: Hidden,
    /// The first of a row of neighbours that are all missing, or all added. For want of room, what the widget shares
    /// with its column, or with its counterparts in other rows.
    pub cluster: Key,
    /// For a missing or added control: the one in its spot on the other side, which may be it under another name.
    pub stand_in: Option<String>,
    /// How a picture differs.
    pub change: Option<Change>,
    /// A stack trace, the last output, or the message of a dialog that only one side has.
    pub detail: String,
}

impl Mismatch {
    pub(super) fn of_application(kind: Kind, spot: Key, grade: Grade, values: Pair<String>, detail: &str) -> Self {
        let key = MismatchKey(spot.with(kind.code()));
        Self {
            key,
            spot,
            kind,
            grade,
            severity: grade.severity(),
            values,
            facts: None,
            places: Pair::default(),
            role: None,
            widget: WidgetKey(spot),
            window: WidgetKey::default(),
            home: WidgetKey::default(),
            hidden: Hidden::None,
            cluster: key.0,
            stand_in: None,
            change: None,
            detail: detail.to_owned(),
        }
    }

    pub(super) fn about(self, facts: Facts) -> Self {
        Self { facts: Some(facts.into()), ..self }
    }

    pub(crate) fn regrade(&mut self, grade: Grade) {
        (self.grade, self.severity) = (grade, grade.severity());
    }

    /// If the values differ only in words that look like generated ids: which words those are.
    pub fn differing_ids(&self) -> Option<Vec<usize>> {
        let words =
            self.values.as_ref().map(|text| Vec::from_iter(text.split(|letter: char| !letter.is_alphanumeric())));
        let unlike =
            Vec::from_iter(words.before.iter().zip(&words.after).enumerate().filter(|(_, (old, new))| old != new));
        let is_an_id = |word: &str| {
            word.len() >= SHORTEST_ID
                && has_digit(word)
                && word.contains(char::is_alphabetic)
                && !word.starts_with(Action::TypeText.text())
        };
        let are_ids = words.before.len() == words.after.len()
            && unlike.iter().any(|(_, (old, new))| is_an_id(old) || is_an_id(new))
            && unlike.iter().all(|(_, (old, new))| old.len().abs_diff(new.len()) <= 1);
        are_ids.then(|| unlike.into_iter().map(|(index, _)| index).collect())
    }

    pub fn is_of_a_measure(&self) -> bool {
        super::measures::differing(self).is_some()
    }

    pub fn is_of_version(&self) -> bool {
        self.grade == Grade::Version
    }

    /// The spot of a property of a widget that is no member of a collection.
    pub fn spot_of(widget: WidgetKey, prop: Prop) -> Key {
        widget.with(prop.code())
    }

    /// The spot of the members that only one side of a collection has.
    pub fn spot_of_members(collection: WidgetKey) -> Key {
        Self::members_of(collection).with("presence")
    }

    pub(super) fn members_of(collection: WidgetKey) -> Key {
        collection.with("members")
    }

    /// Whether only one side has the widget. Its values are then only a description, and may change while it lasts.
    pub fn is_of_presence(&self) -> bool {
        matches!(self.kind, Kind::Missing | Kind::Added)
    }

    /// Whether a whole window is missing or extra.
    pub fn is_of_window(&self) -> bool {
        self.is_of_presence() && self.role.is_some_and(Role::is_window)
    }

    /// Whether it is about where a widget is, or how much room it has.
    pub fn is_of_layout(&self) -> bool {
        matches!(self.kind, Kind::Differs(prop) if prop.is_geometry() || (prop.is_rendering() && !prop.is_picture()))
    }

    /// Whether it is about how something is drawn, whatever harm that does.
    pub fn is_of_looks(&self) -> bool {
        self.severity == Severity::Visual || matches!(self.kind, Kind::Differs(prop) if prop.is_looks())
    }

    pub fn is_on_the_screen(&self) -> bool {
        self.kind == Kind::Differs(Prop::Screen)
    }

    pub fn is_new_error_dialog(&self) -> bool {
        self.grade == Grade::NewErrorDialog
    }

    /// Whether it explains whatever else went differently in the same step.
    pub fn is_upheaval(&self) -> bool {
        self.is_of_window()
            || matches!(
                self.kind,
                Kind::Status
                    | Kind::Exception
                    | Kind::Fixed
                    | Kind::FailedRequest
                    | Kind::Sent
                    | Kind::Written
                    | Kind::Differs(Prop::Address)
            )
    }

    /// Whether it is a matter of how the application is built, which timing hardly ever changes.
    pub fn is_structural(&self) -> bool {
        match self.kind {
            Kind::Missing | Kind::Added => self.role.is_some_and(|role| !role.is_window() && !role.is_content()),
            // A drawing may be in motion.
            Kind::Differs(Prop::Pixels) => self.role != Some(Role::Canvas),
            Kind::Differs(Prop::Screen | Prop::Focused) => false,
            _ => self.severity <= Severity::Visual || self.is_of_layout(),
        }
    }
}
