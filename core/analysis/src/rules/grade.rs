//! The rules that decide how much a mismatch matters.

use super::signs::{gains_a_placeholder, reports_an_error};
use super::thresholds::layout::{LEAST_PICTURE, LEAST_SIZE};
use crate::Severity;
use crate::state::words::{has_digit, look_alike, skeleton, sounds_like_failing};
use crate::state::{Action, Node, Pair, Prop, Role, Side, Status};

/// The rule that gave a mismatch, or a whole finding, its severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    NewException,
    NewErrorDialog,
    NewErrorMessage,
    StopsRunning,
    LostControl,
    Disabled,
    NewRequestFailure,
    LostOutput,
    NoEffect,
    Blank,
    Unreadable,
    OutOfReach,
    Placeholder,
    StateOrData,
    OtherPicture,
    OtherFocus,
    LoggedError,
    OtherContent,
    LostContent,
    NewWindow,
    NewItem,
    NewWarning,
    Faceless,
    OtherEffect,
    OtherExit,
    NewBehaviour,
    SecondStep,
    AlteredStart,
    Looks,
    Fixed,
    Added,
    Moved,
    Renamed,
    WhiteSpace,
    Unseen,
    Version,
    OwnFile,
    Sooner,
}

impl Grade {
    pub fn severity(self) -> Severity {
        match self {
            Self::NewException | Self::NewErrorDialog | Self::NewErrorMessage | Self::StopsRunning => Severity::Crash,
            Self::Blank | Self::Unreadable | Self::OutOfReach => Severity::Broken,
            Self::Placeholder | Self::StateOrData | Self::OtherPicture | Self::OtherFocus | Self::LoggedError => {
                Severity::Changed
            }
            Self::LostControl | Self::Disabled | Self::NewRequestFailure | Self::LostOutput | Self::NoEffect => {
                Severity::Broken
            }
            Self::OtherContent
            | Self::LostContent
            | Self::NewWindow
            | Self::NewItem
            | Self::NewWarning
            | Self::Faceless
            | Self::OtherEffect
            | Self::OtherExit
            | Self::NewBehaviour
            | Self::SecondStep
            | Self::AlteredStart => Severity::Changed,
            Self::Looks => Severity::Visual,
            Self::Fixed
            | Self::Added
            | Self::Moved
            | Self::Renamed
            | Self::WhiteSpace
            | Self::Unseen
            | Self::Version
            | Self::OwnFile
            | Self::Sooner => Severity::Info,
        }
    }

    /// For a widget that only `side` has.
    pub(crate) fn of_presence(side: Side, node: &Node) -> Self {
        match (side, node.role) {
            (Side::Before, Role::Alert) => Self::Fixed,
            (Side::Before, Role::Label | Role::Image) if node.actions.contains(&Action::Click) => Self::LostControl,
            (Side::Before, Role::Image | Role::Canvas) if node.actions.is_empty() && !is_large(node) => Self::Looks,
            (Side::Before, Role::Canvas) if node.actions.is_empty() => Self::LostContent,
            (Side::Before, role) if role.is_content() || role == Role::ProgressBar => Self::LostContent,
            (Side::Before, Role::Button) if is_a_divider(node) => Self::Looks,
            (Side::Before, _) => Self::LostControl,
            (Side::After, Role::Alert) => Self::NewErrorDialog,
            (Side::After, Role::Window | Role::Dialog) => Self::NewWindow,
            (Side::After, Role::ListItem | Role::TreeItem | Role::Row | Role::Cell) => Self::NewItem,
            (Side::After, Role::Label) if reports_an_error(node.get(Prop::Text)) => Self::NewErrorMessage,
            (Side::After, Role::Label | Role::Button | Role::Link) if gains_a_placeholder("", node.seen_caption()) => {
                Self::Placeholder
            }
            (Side::After, _) if node.is(Prop::Urgent) => Self::NewWarning,
            (Side::After, _) => Self::Added,
        }
    }

    pub(crate) fn of_property(prop: Prop, nodes: Pair<&Node>) -> Self {
        let (role, values) = (nodes.before.role, nodes.map(|node| node.get(prop)));
        let is_control = matches!(role, Role::Menu | Role::ComboBox | Role::List) || !nodes.before.actions.is_empty();
        match prop {
            Prop::CutAway | Prop::Covered => Self::OutOfReach,
            // A table's columns can be widened.
            Prop::Clipped | Prop::Overlaps | Prop::Spills if !role.is_member() && role != Role::ColumnHeader => {
                Self::Unreadable
            }
            _ if prop.is_looks() => Self::Looks,
            Prop::Focused if role.family() != Role::TextField => Self::Looks,
            Prop::Focused | Prop::TabStop => Self::OtherFocus,
            Prop::Format if role == Role::Label && !strikes_otherwise(values) => Self::Looks,
            _ if look_alike(values.before, values.after) => Self::WhiteSpace,
            Prop::Enabled | Prop::Editable if values.after == "false" && is_control => Self::Disabled,
            Prop::Name if nodes.before.has_face_of(nodes.after) => Self::Unseen,
            Prop::Text if role == Role::Label && becomes_an_error(nodes) => Self::NewErrorMessage,
            Prop::Name | Prop::Text | Prop::Rest if gains_a_placeholder(values.before, values.after) => {
                Self::Placeholder
            }
            Prop::Name if role.family() == Role::Button && is_faceless(nodes.after) => Self::Faceless,
            Prop::Name if !role.is_window() && is_renamed(nodes) => Self::Renamed,
            Prop::Shortcut if values.before.is_empty() => Self::Unseen,
            Prop::Tooltip | Prop::Id | Prop::Class | Prop::Index => Self::Unseen,
            _ => Self::OtherContent,
        }
    }

    /// For a widget's own picture. An icon beside a caption is only an ornament.
    pub(crate) fn of_picture(node: &Node, is_blank: bool) -> Self {
        match matches!(node.role, Role::Canvas | Role::Image) && is_large(node) {
            true if is_blank => Self::Blank,
            true => Self::OtherPicture,
            false => Self::Looks,
        }
    }

    /// None if the two are alike, or BEFORE is no yardstick.
    pub(crate) fn of_status(statuses: Pair<&Status>) -> Option<Self> {
        match (statuses.before, statuses.after) {
            (Status::Exited { code: before, .. }, Status::Exited { code: after, .. }) => {
                before.zip(*after).is_some_and(|(before, after)| before != after).then_some(Self::OtherExit)
            }
            (Status::Running, Status::Running)
            | (Status::Hung { .. }, Status::Hung { .. })
            | (Status::NotStarted { .. }, _) => None,
            (Status::Hung { .. }, _) | (Status::Exited { code: Some(1..), .. }, Status::Running) => Some(Self::Fixed),
            (Status::Exited { .. }, Status::Running) => Some(Self::OtherExit),
            _ => Some(Self::StopsRunning),
        }
    }
}

fn is_faceless(node: &Node) -> bool {
    node.first_of(&[Prop::Name, Prop::Text, Prop::Icon, Prop::Pixels]).is_empty() && node.children.is_empty()
}

/// A nameless strip, as between two columns. It listens for the pointer, and pages hide it beside a focus ring.
fn is_a_divider(node: &Node) -> bool {
    let [width, height] = [Prop::Width, Prop::Height].map(|side| node.get(side).parse().unwrap_or(0));
    let (across, along) = (width.min(height), width.max(height));
    node.first_of(&[Prop::Name, Prop::Text, Prop::Tooltip]).is_empty() && across < LEAST_SIZE && along > 3 * across
}

/// A strip of an image is a rule or a banner, but a strip that the application draws is a reading, such as a total.
fn is_large(node: &Node) -> bool {
    let [wide, high] =
        [Prop::Width, Prop::Height].map(|size| node.get(size).parse().is_ok_and(|size: i32| size >= LEAST_PICTURE));
    if node.role == Role::Canvas { wide || high } else { wide && high }
}

/// A line through a text changes what it means.
fn strikes_otherwise(formats: Pair<&str>) -> bool {
    formats.before.matches("struck").count() != formats.after.matches("struck").count()
}

/// An error in other words is no new one.
fn becomes_an_error(nodes: Pair<&Node>) -> bool {
    let Pair { before, after } = nodes.map(|node| node.get(Prop::Text));
    let was_one = sounds_like_failing(before)
        || reports_an_error(before)
        || (nodes.before.is(Prop::Urgent) && !before.is_empty());
    !was_one && reports_an_error(after)
}

/// A caption that has other numbers, or that differs only since an event, is showing data.
fn is_renamed(nodes: Pair<&Node>) -> bool {
    let captions = nodes.map(Node::first_caption);
    let numbers = captions.map(|caption| Vec::from_iter(caption.split_whitespace().filter(|word| has_digit(word))));
    let has_other_numbers = !numbers.before.is_empty() && !numbers.after.is_empty() && numbers.before != numbers.after;
    skeleton(captions.before) != skeleton(captions.after) && !has_other_numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_divider_is_a_matter_of_looks_and_a_lost_icon_button_is_not() {
        let of = |name: &str, width: &str, height: &str| {
            let props = [(Prop::Name, name), (Prop::Width, width), (Prop::Height, height)];
            let node = Node::new(Role::Button, props.map(|(prop, it)| (prop, it.to_owned())).into(), vec![], vec![]);
            Grade::of_presence(Side::Before, &node).severity()
        };
        assert_eq!(of("", "10", "56"), Severity::Visual);
        assert_eq!([of("", "16", "16"), of("Fold", "10", "56"), of("", "", "")], [Severity::Broken; 3]);
    }

    #[test]
    fn a_button_may_trade_its_caption_for_an_icon_but_not_for_nothing() {
        let button = |prop, value: &str| Node::new(Role::Button, [(prop, value.to_owned())].into(), vec![], vec![]);
        let of = |new: Node| Grade::of_property(Prop::Name, Pair::new(&button(Prop::Name, "Save"), &new)).severity();
        assert_eq!(of(button(Prop::Icon, "disk")), Severity::Info);
        assert_eq!(of(button(Prop::Id, "save")), Severity::Changed);
    }
}
