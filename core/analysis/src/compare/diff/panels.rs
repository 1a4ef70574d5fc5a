//! A page's pop-up panel may become a dialog, or the reverse, and look and work as it did.

use std::sync::Arc;

use crate::compare::{Facts, Kind, Mismatch};
use crate::rules::Grade;
use crate::state::{Node, Pair, Place, Prop, Role, Side, View, Views, Window};

/// AFTER's view with such a panel put where BEFORE has it, and the mismatch that says so.
pub fn reshaped(views: Pair<&View>, cache: &mut Views) -> Option<(Arc<View>, Mismatch)> {
    let side =
        Side::BOTH.into_iter().find(|side| views[*side].windows.len() == views[side.other()].windows.len() + 1)?;
    let last = views[side].windows.len() - 1;
    let dialog = &views[side].windows[last];
    let node = &dialog.root().node;
    if node.role != Role::Dialog || !node.is(Prop::RealInput) {
        return None;
    }
    let page = views[side.other()].windows.first()?;
    let is_its_like =
        |index: &usize| page.widgets[*index].node.role == Role::Layer && holds_the_same(dialog, page, *index);
    let layer = Place { window: 0, widget: (0..page.widgets.len()).find(is_its_like)? };
    if node.is(Prop::Modal) != blocks_the_rest(page, layer.widget) {
        return None;
    }
    let (panel, path) = (&page.widgets[layer.widget].node, views[side.other()].path(layer));

    let mut windows = Vec::from_iter(views.after.windows.iter().map(|window| window.root().node.clone()));
    let is_blocked = views.before.windows[0].root().node.get(Prop::Blocked);
    windows[0] = Arc::new(windows[0].edited(|props, _| drop(props.insert(Prop::Blocked, is_blocked.to_owned()))));
    let filled = |frame: &Node, from: &Node| Arc::new(frame.edited(|_, children| children.clone_from(&from.children)));
    let (view, place) = if side == Side::After {
        windows.pop();
        let path = vec![0, windows[0].children.len()];
        windows[0] = Arc::new(windows[0].edited(|_, children| children.push(filled(panel, node))));
        (cache.transplanted(&windows, path, vec![last]), layer)
    } else {
        // An empty panel keeps its neighbours' paths.
        windows[0] = windows[0].replacing(&path[1..], |_| Node::new(Role::Group, [].into(), vec![], vec![]));
        windows.push(filled(node, panel));
        (cache.transplanted(&windows, vec![last], path), Place { window: last, widget: 0 })
    };
    let (window, widget) = (&views.before.windows[place.window], views.before.widget(place));
    let roles = Pair::from_fn(|own| if own == side { Role::Dialog } else { Role::Layer });
    let trail = window.trail(place.widget);
    let values = roles.map(|role| format!("{} at {trail}", role.words()));
    let mismatch = Mismatch {
        places: Pair::only(Side::Before, place),
        role: Some(roles.before),
        widget: widget.key,
        window: window.root().key,
        ..Mismatch::of_application(Kind::Moved, widget.key.with("role"), Grade::Moved, values, "")
    };
    Some((view, mismatch.about(Facts::Move { roles, trails: Pair::new(trail.clone(), trail) })))
}

/// Whether most of the captions in a dialog are those in a panel, and the two are of one width.
fn holds_the_same(dialog: &Window, page: &Window, panel: usize) -> bool {
    let captions = [&dialog.widgets[1..], &page.widgets[panel + 1..page.widgets[panel].end]].map(|widgets| {
        Vec::from_iter(widgets.iter().map(|widget| widget.node.caption()).filter(|caption| !caption.is_empty()))
    });
    let shared = captions[0].iter().filter(|caption| captions[1].contains(caption)).count();
    dialog.root().node.get(Prop::Width) == page.widgets[panel].node.get(Prop::Width)
        && 2 * shared > captions[0].len().max(captions[1].len())
}

/// Whether a panel is as good as modal.
fn blocks_the_rest(page: &Window, panel: usize) -> bool {
    let others = page.widgets[1..panel].iter().chain(&page.widgets[page.widgets[panel].end..]).map(|other| &other.node);
    let controls = Vec::from_iter(others.filter(|node| !node.actions.is_empty() && !node.role.is_layout()));
    controls.iter().any(|node| node.is(Prop::Blocked))
        && controls.iter().all(|node| node.is(Prop::Blocked) || node.is_a_backdrop())
}
