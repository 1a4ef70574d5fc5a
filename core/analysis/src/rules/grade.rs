//! The rules that decide how much a mismatch matters.

use crate::Severity;
use crate::state::words::{look_alike, skeleton};
use crate::state::{Action, Node, Pair, Prop, Role, Side, Status};

/// The rule that gave a mismatch, or a whole finding, its severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    NewException,
    NewErrorDialog,
    StopsRunning,
    LostControl,
    Disabled,
    NewRequestFailure,
    LostOutput,
    NoEffect,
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
}

impl Grade {
    pub fn severity(self) -> Severity {
        match self {
            Self::NewException | Self::NewErrorDialog | Self::StopsRunning => Severity::Crash,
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
            | Self::Version => Severity::Info,
        }
    }

    /// For a widget that only `side` has.
    pub(crate) fn of_presence(side: Side, node: &Node) -> Self {
        match (side, node.role) {
            (Side::Before, Role::Alert) => Self::Fixed,
            (Side::Before, Role::Label | Role::Image) if node.actions.contains(&Action::Click) => Self::LostControl,
            (Side::Before, Role::Image | Role::Canvas) if node.actions.is_empty() => Self::Looks,
            (Side::Before, role) if role.is_content() || role == Role::ProgressBar => Self::LostContent,
            (Side::Before, _) => Self::LostControl,
            (Side::After, Role::Alert) => Self::NewErrorDialog,
            (Side::After, Role::Window | Role::Dialog) => Self::NewWindow,
            (Side::After, Role::ListItem | Role::TreeItem | Role::Row | Role::Cell) => Self::NewItem,
            (Side::After, _) if node.is(Prop::Urgent) => Self::NewWarning,
            (Side::After, _) => Self::Added,
        }
    }

    pub(crate) fn of_property(prop: Prop, nodes: Pair<&Node>) -> Self {
        let (role, values) = (nodes.before.role, nodes.map(|node| node.get(prop)));
        let is_control = matches!(role, Role::Menu | Role::ComboBox | Role::List) || !nodes.before.actions.is_empty();
        match prop {
            _ if prop.is_looks() => Self::Looks,
            _ if look_alike(values.before, values.after) => Self::WhiteSpace,
            Prop::Enabled | Prop::Editable if values.after == "false" && is_control => Self::Disabled,
            Prop::Name if role.family() == Role::Button && is_faceless(nodes.after) => Self::Faceless,
            Prop::Name if !role.is_window() && is_renamed(nodes) => Self::Renamed,
            Prop::Shortcut if values.before.is_empty() => Self::Unseen,
            Prop::Tooltip | Prop::Id | Prop::Class | Prop::Index => Self::Unseen,
            _ => Self::OtherContent,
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

/// A caption that differs only in its numbers, or only since an event, is showing data.
fn is_renamed(nodes: Pair<&Node>) -> bool {
    skeleton(nodes.before.first_caption()) != skeleton(nodes.after.first_caption())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_may_trade_its_caption_for_an_icon_but_not_for_nothing() {
        let button = |prop, value: &str| Node::new(Role::Button, [(prop, value.to_owned())].into(), vec![], vec![]);
        let of = |new: Node| Grade::of_property(Prop::Name, Pair::new(&button(Prop::Name, "Save"), &new)).severity();
        assert_eq!(of(button(Prop::Icon, "disk")), Severity::Info);
        assert_eq!(of(button(Prop::Id, "save")), Severity::Changed);
    }
}
