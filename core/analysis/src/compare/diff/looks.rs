//! How a widget came out on the screen, against its partner.

use rustc_hash::FxHashMap;

use crate::compare::compare_screens;
use crate::compare::picture::{self, Change};
use crate::matching::WidgetPairing;
use crate::rules::thresholds::layout::{LEAST_SHIFT, LEAST_SIZE};
use crate::state::{Key, Node, Pair, Prop, Role, Side, Window};

const CACHED_PICTURES: usize = 4096;
const SIZES: [Prop; 2] = [Prop::Width, Prop::Height];
const STATES: [Prop; 4] = [Prop::Enabled, Prop::Checked, Prop::Selected, Prop::Expanded];

/// Compares each two pictures only once.
#[derive(Default)]
pub struct Pictures(FxHashMap<Pair<Key>, Option<Change>>);

impl Pictures {
    pub fn change(&mut self, prop: Prop, nodes: Pair<&Node>) -> Option<Change> {
        if self.0.len() > CACHED_PICTURES {
            self.0.clear();
        }
        let values = nodes.map(|node| node.get(prop));
        *self.0.entry(values.map(Key::of)).or_insert_with(|| match prop {
            Prop::Screen => compare_screens(values, nodes.before.role),
            _ => picture::compare(values),
        })
    }
}

/// What stands for a picture where a value is written out.
pub fn picture_name(prop: Prop, node: &Node) -> String {
    format!("picture {}", Key::of(node.get(prop)).short())
}

/// Whether a difference in looks is one of its own: not for the better, and not what another difference brings along.
pub fn is_telling(prop: Prop, nodes: Pair<&Node>) -> bool {
    let values = nodes.map(|node| node.get(prop));
    let keeps = |props: &[Prop]| props.iter().all(|prop| nodes.before.get(*prop) == nodes.after.get(*prop));
    match prop {
        // The driver could not tell.
        _ if prop.is_style() && (values.before.is_empty() || values.after.is_empty()) => false,
        // A control in another state looks it.
        Prop::Foreground | Prop::Background => keeps(&STATES),
        Prop::Pixels => keeps(&STATES) && keeps(&[Prop::Text]),
        // Nobody sees the name of a picture's file.
        Prop::Icon => nodes.before.picture().is_none(),
        Prop::Lines => {
            let lines = values.map(|lines| lines.parse().unwrap_or(1_u32));
            keeps(&[Prop::Text, Prop::Name]) && lines.after >= lines.before.saturating_mul(2)
        }
        Prop::Clipped | Prop::Spills => {
            values.after == "true" && keeps(&[Prop::Text]) && !nodes.after.is(Prop::CutAway)
        }
        Prop::CutAway => values.after == "true",
        // Where it has gone instead is a second sign of the same.
        Prop::Focused => values.before == "true" && !nodes.before.role.is_window() && !nodes.before.role.is_layout(),
        // Controls that were added or lost shift the numbers, so the order is compared as a whole.
        Prop::TabStop => false,
        Prop::Format | Prop::Generated => keeps(&[Prop::Text, Prop::Name]),
        Prop::Rest => keeps(&[Prop::Count]),
        Prop::Overlaps | Prop::Covered => values.before.is_empty(),
        Prop::Resizable => values.after == "false",
        _ => true,
    }
}

/// Whether a widget that needs room has lost more than half of its width, or of its height.
pub fn is_squeezed(prop: Prop, nodes: Pair<&Node>) -> bool {
    let needs_room = match nodes.before.role {
        Role::ColumnHeader | Role::TextField | Role::ComboBox | Role::Slider => prop == Prop::Width,
        Role::TextArea | Role::Canvas | Role::Image => true,
        // Collections are as tall as what they hold.
        Role::List | Role::Tree | Role::Table => {
            prop == Prop::Width && nodes.before.children.len() == nodes.after.children.len()
        }
        _ => false,
    };
    let is_alike = [Prop::Text, Prop::Name].iter().all(|prop| nodes.before.get(*prop) == nodes.after.get(*prop));
    let size = nodes.map(|node| node.get(prop).parse::<i32>().ok());
    let is_halved = |(before, after): (i32, i32)| before >= LEAST_SIZE && after < before / 2;
    SIZES.contains(&prop) && needs_room && is_alike && size.before.zip(size.after).is_some_and(is_halved)
}

/// Whether a difference cannot have pushed any neighbour aside. Otherwise a clock or a log would hide every shift.
pub fn moves_nothing(prop: Prop, nodes: Pair<&Node>) -> bool {
    let keeps = |size: &Prop| !nodes.before.get(*size).is_empty() && nodes.before.get(*size) == nodes.after.get(*size);
    let keeps_its_room = match nodes.before.role {
        Role::TextField | Role::TextArea => SIZES.iter().all(keeps),
        // What follows a wrapped text stands where its last line ends.
        Role::Label => SIZES.iter().all(keeps) && matches!(nodes.before.get(Prop::Lines), "" | "1"),
        role => role.is_window(),
    };
    matches!(prop, Prop::Text | Prop::Name) && keeps_its_room
}

/// The first sign that a window is laid out otherwise: its own size, a widget that stands elsewhere in its parent, or a
/// framed one of another size. What is inside a shifted panel has not moved.
pub fn first_displaced(windows: Pair<&Window>, pairing: &WidgetPairing) -> Option<(Pair<usize>, Prop)> {
    let widgets = |indices: Pair<usize>| Pair::from_fn(|side| &windows[side].widgets[indices[side]]);
    let differing = |indices: Pair<usize>, measures: [Prop; 2]| {
        let is_far_off = |measure: &Prop| {
            let values = widgets(indices).map(|widget| widget.node.get(*measure).parse::<i32>().ok());
            values.before.zip(values.after).is_some_and(|(before, after)| before.abs_diff(after) >= LEAST_SHIFT)
        };
        Some((indices, measures.into_iter().find(is_far_off)?))
    };
    let is_in_place = |indices: &Pair<usize>| {
        let widgets = widgets(*indices);
        let is_floating = |above: usize| windows.before.widgets[above].node.role == Role::Layer;
        // A message that has gone again has no place.
        Side::BOTH.iter().all(|side| !matches!(widgets[*side].node.get(Prop::Width), "" | "0"))
            && widgets.before.parent.and_then(|parent| pairing.partners.before[parent]) == widgets.after.parent
            && widgets.before.showing
            && (!widgets.before.in_menu || widgets.before.node.role == Role::Popup)
            && !windows.before.lineage(indices.before).any(is_floating)
    };
    let partners = pairing.partners.before.iter().enumerate().skip(1);
    let pairs = partners.filter_map(|(before, after)| Some(Pair::new(before, (*after)?))).filter(is_in_place);
    let mut framed = pairs.clone().filter(|indices| is_framed(widgets(*indices).before.node.role));
    Some(Pair::new(0, 0))
        .filter(is_in_place)
        .and_then(|roots| differing(roots, SIZES))
        .or_else(|| pairs.clone().find_map(|indices| differing(indices, [Prop::X, Prop::Y])))
        .or_else(|| framed.find_map(|indices| differing(indices, SIZES)))
}

/// A label or a check box can be given more room without anybody seeing it.
fn is_framed(role: Role) -> bool {
    matches!(role, Role::TextField | Role::TextArea | Role::ComboBox | Role::Spinner | Role::Slider | Role::Button)
}

/// What a widget shares with those that get their room in the same way: its column, or its counterparts in other rows.
pub fn fellows(window: &Window, index: usize) -> Key {
    let widget = &window.widgets[index];
    match (widget.node.role, widget.collection.or(widget.parent)) {
        (Role::Cell | Role::ColumnHeader, Some(table)) => window.widgets[table].key.with("column").nth(widget.position),
        _ => {
            let like = window.root().key.with(widget.node.role.code()).with(widget.node.get(Prop::Font));
            if widget.pattern.is_some() { like } else { widget.key.0 }
        }
    }
}

/// The first control that Tab reached in BEFORE, and that AFTER passes over or reaches too early.
pub fn first_out_of_turn(windows: Pair<&Window>, pairing: &WidgetPairing) -> Option<Pair<usize>> {
    let stop = |side: Side, index: usize| windows[side].widgets[index].node.get(Prop::TabStop).parse::<usize>().ok();
    // The window's own says that Tab went round, and was not only given up.
    let has_gone_round = stop(Side::After, 0).is_some();
    let pairs =
        pairing.partners.before.iter().enumerate().skip(1).filter_map(|(old, new)| Some(Pair::new(old, (*new)?)));
    let mut visited = Vec::from_iter(pairs.filter_map(|pair| Some((stop(Side::Before, pair.before)?, pair))));
    visited.sort_by_key(|(stop, _)| *stop);
    let mut latest = 0;
    let is_out_of_turn = |pair: &Pair<usize>| match stop(Side::After, pair.after) {
        Some(stop) => std::mem::replace(&mut latest, stop) > stop,
        None => has_gone_round && windows.after.widgets[pair.after].enabled,
    };
    visited.into_iter().map(|(_, pair)| pair).find(is_out_of_turn)
}
