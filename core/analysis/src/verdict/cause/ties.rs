//! What ties mismatches together by their likeness, whatever brought them about.

use std::collections::{BTreeMap, BTreeSet};

use super::Ties;
use crate::Severity;
use crate::compare::{Change, Facts, Kind, Mismatch};
use crate::rules::Tie;
use crate::state::words::{plain, sounds_like_closing};
use crate::state::{EventKey, Key, Pair, Prop, Role, own_frames};
use crate::verdict::Suspect;

/// A change of some words. Numbers and single words may change alike by chance.
pub(super) fn rewording(mismatch: &Mismatch) -> Option<Key> {
    let Pair { before, after } = &mismatch.values;
    let words = before.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    (matches!(mismatch.kind, Kind::Differs(Prop::Text | Prop::Name)) && words > 1).then(|| Key::of(before).with(after))
}

/// Changes of words that several events reveal, so that no one event is their cause.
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
pub(super) fn ties_of_likeness(mismatch: &Mismatch, trigger: Option<EventKey>) -> Ties {
    let kind = Key::of(mismatch.kind.code()).nth(mismatch.severity as usize);
    let change = kind.with(&mismatch.values.before).with(&mismatch.values.after);
    let caption = if let Some(Facts::Presence { caption }) = mismatch.facts.as_deref() { caption } else { "" };
    let alike = |key: Key| (Tie::SameChange, key);
    let (neighbours, room) = ((Tie::Neighbours, mismatch.cluster), (Tie::SameWidget, mismatch.widget.with("room")));
    let mut ties = match (mismatch.kind, trigger) {
        // One picture, wherever it is used; but pictures go blank each for its own reason.
        (Kind::Differs(Prop::Screen), _) if mismatch.severity == Severity::Visual => vec![alike(kind)],
        (Kind::Differs(Prop::CutAway | Prop::Covered), _) => {
            vec![room, alike(kind.with(&mismatch.values.after).and(mismatch.home))]
        }
        (Kind::Differs(Prop::Pixels), _) if mismatch.change == Some(Change::Recoloured) => {
            vec![alike(kind.with("recoloured"))]
        }
        (Kind::Differs(Prop::Pixels | Prop::Screen), _) => vec![alike(change.and(mismatch.window))],
        (Kind::Differs(Prop::Lines | Prop::Clipped | Prop::Overlaps | Prop::Spills | Prop::Resizable), _) => {
            vec![room, neighbours]
        }
        (Kind::Missing | Kind::Added, _) if mismatch.is_of_window() => Vec::new(),
        // A message is the same one whatever stands next to it.
        (Kind::Missing | Kind::Added, _) if mismatch.role == Some(Role::Label) => {
            vec![neighbours, alike(change.and(mismatch.window))]
        }
        // One new control in every row.
        (Kind::Added, _) if !caption.is_empty() => vec![neighbours, alike(change.and(mismatch.window))],
        (Kind::Missing | Kind::Added, _) => vec![neighbours],
        // One colour for another, or one new layout.
        (Kind::Differs(Prop::Foreground | Prop::Background), _) => vec![alike(change)],
        (Kind::Differs(Prop::Font), _) => {
            // Whatever their sizes, texts that got the same new face share it.
            let parts = mismatch.values.as_ref().map(|font| font.split([' ', '-']).collect::<BTreeSet<_>>());
            parts.after.difference(&parts.before).map(|part| kind.with(part)).chain([change]).map(alike).collect()
        }
        (Kind::Differs(prop), _) if prop.is_geometry() => vec![alike(mismatch.window.with("layout")), room, neighbours],
        (Kind::Differs(Prop::Index | Prop::Class | Prop::Id | Prop::Icon | Prop::Tooltip), _) => {
            vec![alike(kind.and(mismatch.window))]
        }
        // One choice instead of another.
        (Kind::Differs(Prop::Selected | Prop::Checked), Some(trigger)) => {
            vec![(Tie::SameEvent, kind.and(trigger).and(mismatch.window))]
        }
        (Kind::Differs(_), _) => vec![alike(change.and(trigger.unwrap_or_default()))],
        (Kind::Moved, _) => match mismatch.facts.as_deref() {
            // All the links of a window that have become buttons, for instance.
            Some(Facts::Move { roles, .. }) if roles.before.appearance() != roles.after.appearance() => {
                let Pair { before, after } = roles.map(|role| role.appearance().code());
                vec![alike(kind.with(before).with(after).and(mismatch.window))]
            }
            _ => vec![alike(change.and(mismatch.window))],
        },
        // One throw, reached in several ways.
        (Kind::Exception | Kind::Fixed, _) => {
            vec![(Tie::SameException, change.with(own_frames(&mismatch.detail).next().unwrap_or_default()))]
        }
        _ => Vec::new(),
    };
    // A drop-down list shows one of its choices.
    match (mismatch.role, mismatch.kind) {
        (_, Kind::Differs(Prop::Checked)) => ties.push(neighbours),
        (Some(Role::Choice), Kind::Missing) => ties.push((Tie::Neighbours, mismatch.spot)),
        (Some(Role::ComboBox), Kind::Differs(Prop::Text | Prop::Count)) => {
            ties.push((Tie::Neighbours, Mismatch::spot_of_members(mismatch.widget)))
        }
        _ => {}
    }
    // A colour that makes a text vanish is one fault, and so is a field that keeps the focus from the next.
    match mismatch.kind {
        Kind::Differs(Prop::Screen | Prop::Foreground | Prop::Background) => {
            ties.push((Tie::SameWidget, mismatch.widget.with("colours")))
        }
        Kind::Differs(Prop::Focused | Prop::TabStop) => ties.push((Tie::SameWidget, mismatch.widget.with("focus"))),
        _ => {}
    }
    if matches!(mismatch.kind, Kind::Differs(Prop::Screen | Prop::Pixels)) {
        ties.push((Tie::SameWidget, mismatch.widget.with("picture")));
    }
    ties.extend(mismatch.gist().map(|gist| alike(mismatch.spot.and(gist))));
    if mismatch.severity == Severity::Info && mismatch.role.is_some() && mismatch.kind != Kind::Added {
        ties.push((Tie::SameWidget, mismatch.widget.with("still works")));
    }
    let is_command =
        mismatch.role.map(Role::family) == Some(Role::Button) && !caption.is_empty() && !sounds_like_closing(caption);
    if mismatch.kind == Kind::Missing && is_command {
        // One command, gone from both its menu and its toolbar.
        ties.push((Tie::SameCommand, kind.and(mismatch.window).with(&plain(caption))));
    }
    ties
}
