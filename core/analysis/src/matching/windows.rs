//! Pairs the windows of two views.

use super::assignment::assign;
use super::signature::Bag;
use crate::state::{Pair, Prop, Role, View, WidgetKey, Window};

const NO_MATCH: f64 = 0.35;

pub fn pair(views: Pair<&View>) -> Vec<Pair<usize>> {
    let mut pairs = Vec::new();
    for visible in [true, false] {
        let mut left = views.map(|view| {
            (0..view.windows.len()).filter(|index| view.windows[*index].root().showing == visible).collect::<Vec<_>>()
        });
        // Most states have the same windows on both sides, and need no scoring.
        let identities = Pair::from_fn(|side| {
            left[side].iter().map(|index| identity(&views[side].windows[*index])).collect::<Vec<_>>()
        });
        if identities.before == identities.after {
            pairs.extend(left.before.iter().zip(&left.after).map(|(before, after)| Pair::new(*before, *after)));
            continue;
        }
        let chosen = by_likeness(Pair::from_fn(|side| {
            left[side].iter().map(|index| views[side].windows[*index].as_ref()).collect()
        }));
        let chosen: Vec<_> = chosen.into_iter().map(|pair| Pair::from_fn(|side| left[side][pair[side]])).collect();
        left.before.retain(|index| chosen.iter().all(|pair| pair.before != *index));
        left.after.retain(|index| chosen.iter().all(|pair| pair.after != *index));
        pairs.extend(chosen);

        // A main window left over on each side is the same one, redesigned. Unlike dialogs, they have no rivals.
        if let (true, &[before], &[after]) = (visible, &left.before[..], &left.after[..]) {
            let is_main = |view: &View, index: usize| {
                view.visible()
                    .next()
                    .is_some_and(|(first, window)| first == index && window.root().node.role != Role::Alert)
            };
            if is_main(views.before, before) && is_main(views.after, after) {
                pairs.push(Pair::new(before, after));
            }
        }
    }
    pairs
}

fn identity(window: &Window) -> (WidgetKey, Role) {
    (window.root().key, window.root().node.role)
}

fn by_likeness(windows: Pair<Vec<&Window>>) -> Vec<Pair<usize>> {
    let bags = windows.as_ref().map(|windows| {
        let bags = |window: &&Window| (Bag::of_text(window.root().node.get(Prop::Name)), Bag::of_contents(window, 0));
        windows.iter().map(bags).collect::<Vec<_>>()
    });
    assign(&vec![Vec::from_iter(0..windows.after.len()); windows.before.len()], NO_MATCH, |row, column| {
        let (before, after) = (windows.before[row].root(), windows.after[column].root());
        if (before.node.role == Role::Alert) != (after.node.role == Role::Alert) {
            return 0.0;
        }
        let ((title, contents), (their_title, their_contents)) = (&bags.before[row], &bags.after[column]);
        // The last term keeps windows of one kind in the order in which they were opened.
        0.3 * f64::from(before.key == after.key)
            + 0.4 * title.overlap(their_title)
            + 0.5 * contents.overlap(their_contents)
            - 0.001 * (row as f64 - column as f64).powi(2).min(9.0)
    })
}
