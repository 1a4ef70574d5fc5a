//! What ties mismatches together by their likeness, whatever brought them about.

use std::collections::{BTreeMap, BTreeSet};

use crate::findings::{Severity, Suspect};
use crate::oracle::{Change, Kind, Mismatch};
use crate::state::words::{plain, sounds_like_closing};
use crate::state::{Key, Pair, Prop, Role, own_frames};

/// A change of some words. Numbers and single words may change alike by chance.
pub(super) fn rewording(mismatch: &Mismatch) -> Option<Key> {
    let Pair { before, after } = &mismatch.values;
    let words = before.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    (matches!(mismatch.kind, Kind::Differs(Prop::Text | Prop::Name)) && words > 1).then(|| Key::of(before).with(after))
}

/// Those that several events bring into view, and so none brings about.
pub(super) fn widespread_rewordings(suspects: &[Suspect<'_>]) -> BTreeSet<Key> {
    let mut triggers: BTreeMap<Key, BTreeSet<_>> = BTreeMap::new();
    for suspect in suspects {
        if let Some(change) = rewording(suspect.mismatch()) {
            triggers.entry(change).or_default().insert(suspect.best().trigger);
        }
    }
    triggers.into_iter().filter(|(_, triggers)| triggers.len() > 1).map(|(change, _)| change).collect()
}

/// The ties that a mismatch has by what it is, rather than by when it came.
pub(super) fn ties_of_likeness(mismatch: &Mismatch, trigger: Option<Key>) -> Vec<Key> {
    let kind = Key::of(&format!("{:?} {}", mismatch.kind, mismatch.severity));
    let change = kind.with(&mismatch.values.before).with(&mismatch.values.after);
    let mut ties = match (mismatch.kind, trigger) {
        // One picture, wherever it is used; but pictures go blank each for its own reason.
        (Kind::Differs(Prop::Pixels), _) if mismatch.change == Some(Change::Recoloured) => {
            vec![kind.with("recoloured")]
        }
        (Kind::Differs(Prop::Pixels), _) => vec![change.and(mismatch.window)],
        (Kind::Differs(Prop::Lines | Prop::Clipped | Prop::Overlaps | Prop::Resizable), _) => {
            vec![mismatch.widget.with("room"), mismatch.cluster]
        }
        (Kind::Missing | Kind::Added, _) if mismatch.is_of_window() => Vec::new(),
        // A message is the same one whatever stands next to it.
        (Kind::Missing | Kind::Added, _) if mismatch.role == Some(Role::Label) => {
            vec![mismatch.cluster, change.and(mismatch.window)]
        }
        // One new control in every row.
        (Kind::Added, _) if mismatch.values.after.contains('"') => vec![mismatch.cluster, change.and(mismatch.window)],
        (Kind::Missing | Kind::Added, _) => vec![mismatch.cluster],
        // One colour for another, or one new layout.
        (Kind::Differs(Prop::Foreground | Prop::Background), _) => vec![change],
        (Kind::Differs(Prop::Font), _) => {
            // Whatever their sizes, texts that got the same new face share it.
            let parts = mismatch.values.as_ref().map(|font| font.split([' ', '-']).collect::<BTreeSet<_>>());
            parts.after.difference(&parts.before).map(|part| kind.with(part)).chain([change]).collect()
        }
        (Kind::Differs(prop), _) if prop.is_geometry() => {
            vec![mismatch.window.with("layout"), mismatch.widget.with("room"), mismatch.cluster]
        }
        (Kind::Differs(Prop::Index | Prop::Class | Prop::Id | Prop::Icon | Prop::Tooltip), _) => {
            vec![kind.and(mismatch.window)]
        }
        // One choice instead of another.
        (Kind::Differs(Prop::Selected | Prop::Checked), Some(trigger)) => vec![kind.and(trigger).and(mismatch.window)],
        (Kind::Differs(_), _) => vec![change.and(trigger.unwrap_or_default())],
        (Kind::Moved, _) => {
            // All the links of a window that have become buttons, for instance.
            let roles = mismatch.values.as_ref().map(|place| place.split(" at ").next().unwrap_or_default());
            let tie = if roles.before == roles.after { change } else { kind.with(roles.before).with(roles.after) };
            vec![tie.and(mismatch.window)]
        }
        // One throw, reached in several ways.
        (Kind::Exception | Kind::Fixed, _) => {
            vec![change.with(own_frames(&mismatch.detail).next().unwrap_or_default())]
        }
        _ => Vec::new(),
    };
    // A drop-down list shows one of its choices.
    match (mismatch.role, mismatch.kind) {
        (_, Kind::Differs(Prop::Checked)) => ties.push(mismatch.cluster),
        (Some(Role::Choice), Kind::Missing) => ties.push(mismatch.spot),
        (Some(Role::ComboBox), Kind::Differs(Prop::Text | Prop::Count)) => {
            ties.push(Mismatch::spot_of_members(mismatch.widget))
        }
        _ => {}
    }
    ties.extend(mismatch.gist().map(|gist| mismatch.spot.and(gist)));
    if mismatch.severity == Severity::Info && mismatch.role.is_some() && mismatch.kind != Kind::Added {
        ties.push(mismatch.widget.with("still works"));
    }
    let caption = plain(mismatch.values.before.split_once('"').unwrap_or_default().1);
    let is_command =
        mismatch.role.map(Role::family) == Some(Role::Button) && !caption.is_empty() && !sounds_like_closing(&caption);
    if mismatch.kind == Kind::Missing && is_command {
        // One command, gone from both its menu and its toolbar.
        ties.push(kind.and(mismatch.window).with(&caption));
    }
    ties
}
