//! Mismatches between the widgets of two views.

use super::looks::{self, Pictures};
use crate::compare::calendar::is_a_moment;
use crate::compare::{Change, Facts, Hidden, Kind, Mismatch, is_a_measure, picture};
use crate::matching::{Pairing, WidgetPairing};
use crate::oracle::Oracle;
use crate::rules::Grade;
use crate::rules::signs::{gains_a_placeholder, shows_an_error};
use crate::state::words::brief;
use crate::state::{
    Key, MismatchKey, Node, Pair, Place, Prop, Role, Side, View, Window, differing_lines, has_a_digest,
};

pub fn diff(
    views: Pair<&View>,
    pairing: &Pairing,
    oracle: Oracle,
    pictures: &mut Pictures,
    mismatches: &mut Vec<Mismatch>,
) {
    let mut diff = Diff { views, oracle, pictures, mismatches };
    for side in Side::BOTH {
        for (index, window) in views[side].windows.iter().enumerate() {
            match pairing.window(side, index) {
                Some((partner, widgets)) if side == Side::Before => diff.windows(Pair::new(index, partner), widgets),
                // When a hidden window gets built is nobody's concern.
                None if window.root().showing => {
                    let mismatch = diff.lone(side, Place { window: index, widget: 0 });
                    if window.root().node.role == Role::Alert {
                        window.message().clone_into(&mut mismatch.detail);
                    } else if side == Side::After && shows_an_error(window) {
                        mismatch.regrade(Grade::NewErrorDialog);
                        mismatch.detail = window.prose().collect::<Vec<_>>().join("\n");
                    }
                }
                _ => {}
            }
        }
    }
}

struct Diff<'a> {
    views: Pair<&'a View>,
    oracle: Oracle,
    pictures: &'a mut Pictures,
    mismatches: &'a mut Vec<Mismatch>,
}

impl Diff<'_> {
    fn windows(&mut self, indices: Pair<usize>, pairing: &WidgetPairing) {
        let windows = Pair::from_fn(|side| self.views[side].windows[indices[side]].as_ref());
        if windows.before.root().node.hash == windows.after.root().node.hash {
            return;
        }
        let places =
            |widgets: Pair<usize>| Pair::from_fn(|side| Place { window: indices[side], widget: widgets[side] });
        let earlier = self.mismatches.len();
        for before in (0..windows.before.widgets.len()).filter(|before| !pairing.doubtful[*before]) {
            let Some(after) = pairing.partner(Side::Before, before) else { continue };
            let places = places(Pair::new(before, after));
            let nodes = Pair::from_fn(|side| self.views[side].widget(places[side]).node.as_ref());
            let is_elsewhere =
                pairing.partners.before[windows.before.container(before)] != Some(windows.after.container(after));
            let is_control = !nodes.before.actions.is_empty() && !nodes.before.role.is_window();
            let is_merged = pairing.merged.contains_key(&before);
            let is_moved = is_merged || (is_control && (is_elsewhere || nodes.before.role != nodes.after.role));
            if is_moved {
                let roles = nodes.map(|node| node.role);
                let trails = Pair::from_fn(|side| windows[side].trail(places[side].widget));
                let values = Pair::from_fn(|side| format!("{} at {}", roles[side].exact_words(), trails[side]));
                self.push(Kind::Moved, Grade::Moved, places.map(Some), values).facts =
                    Some(Facts::Move { roles, trails }.into());
            }
            if nodes.before.hash != nodes.after.hash {
                self.properties(places, nodes, is_moved, is_merged);
            }
        }
        for side in Side::BOTH {
            self.unpaired(side, indices[side], windows, pairing, 0, &mut None);
        }
        if self.oracle.compares(Prop::TabStop)
            && let Some(widgets) = looks::first_out_of_turn(windows, pairing)
        {
            let values = Pair::from_fn(|side| windows[side].widgets[widgets[side]].node.get(Prop::TabStop).to_owned());
            self.push(Kind::Differs(Prop::TabStop), Grade::OtherFocus, places(widgets).map(Some), values);
        }
        let moves_nothing = |one: &Mismatch| match (one.kind, one.places.before, one.places.after) {
            (Kind::Differs(prop), Some(before), Some(after)) => {
                let nodes = Pair::new(self.views.before.widget(before), self.views.after.widget(after));
                looks::moves_nothing(prop, nodes.map(|widget| &*widget.node))
            }
            _ => false,
        };
        if self.oracle.judges_rendering()
            && self.mismatches[earlier..].iter().all(moves_nothing)
            && let Some((widgets, edge)) = looks::first_displaced(windows, pairing)
        {
            let values = Pair::from_fn(|side| windows[side].widgets[widgets[side]].node.get(edge).to_owned());
            self.push(Kind::Differs(edge), Grade::Looks, places(widgets).map(Some), values);
        }
    }

    fn properties(&mut self, places: Pair<Place>, nodes: Pair<&Node>, is_moved: bool, is_merged: bool) {
        for prop in nodes.before.differing(nodes.after).into_iter().filter(|prop| !is_merged || *prop == Prop::Enabled)
        {
            let counts =
                self.oracle.compares(prop) || (self.oracle.judges_rendering() && looks::is_squeezed(prop, nodes));
            // Without its pixels, an icon's name is all that there is to go by.
            let is_telling = looks::is_telling(prop, nodes) || (prop == Prop::Icon && !self.oracle.judges_rendering());
            match prop {
                _ if !counts || !is_telling || is_implied(prop, nodes, is_moved) => {}
                Prop::Pixels | Prop::Screen => self.picture(prop, places, nodes),
                // Both are hashes, or neither, unless two launches of one side are compared.
                Prop::Rest if has_a_digest(nodes.before.get(prop)) != has_a_digest(nodes.after.get(prop)) => {}
                _ => {
                    let values = nodes.map(|node| node.get(prop));
                    let values = if prop == Prop::Rest { differing_lines(values) } else { values.map(str::to_owned) };
                    let window = &self.views.before.windows[places.before.window];
                    let grade = match Grade::of_property(prop, nodes) {
                        Grade::Renamed if is_data(window, places.before.widget) => Grade::StateOrData,
                        Grade::OtherContent if is_of_an_own_file(window, places.before.widget, nodes) => Grade::OwnFile,
                        grade => grade,
                    };
                    let mismatch = self.push(Kind::Differs(prop), grade, places.map(Some), values);
                    if mismatch.is_of_layout() {
                        mismatch.cluster = looks::fellows(window, places.before.widget);
                    } else if prop == Prop::Checked && nodes.before.role != nodes.after.role {
                        // Controls that have become a kind with no check mark lack it whenever they would have one.
                        mismatch.cluster = window.root().key.with("check marks").with(nodes.after.role.code());
                    }
                }
            }
        }
    }

    fn picture(&mut self, prop: Prop, places: Pair<Place>, nodes: Pair<&Node>) {
        let Some(change) = self.pictures.change(prop, nodes) else { return };
        let mut values = nodes.map(|node| looks::picture_name(prop, node));
        if change == Change::Blank {
            "blank".clone_into(&mut values.after);
        }
        let grade = match change {
            Change::Recoloured | Change::Reframed => Grade::Looks,
            _ if prop == Prop::Pixels => Grade::of_picture(nodes.before, change == Change::Blank),
            Change::Blank => Grade::Blank,
            Change::Redrawn(_) => Grade::OtherPicture,
        };
        self.push(Kind::Differs(prop), grade, places.map(Some), values).change = Some(change);
    }

    /// Reports the outermost widgets under `parent` of which nothing has a partner, or only a doubtful one.
    fn unpaired(
        &mut self,
        side: Side,
        index: usize,
        windows: Pair<&Window>,
        pairing: &WidgetPairing,
        parent: usize,
        cluster: &mut Option<Key>,
    ) {
        let (window, other, partner) = (windows[side], windows[side.other()], |index| pairing.partner(side, index));
        for child in window.children(parent) {
            let (widget, place) = (&window.widgets[child], Place { window: index, widget: child });
            let is_whole = (child..widget.end).all(|inside| partner(inside).is_none());
            // A panel with a title is lost as one thing. People know any other only by what it holds.
            let has_title = !widget.node.get(Prop::Name).is_empty() && widget.node.offers_an_action();
            if is_whole && (!widget.node.role.is_layout() || has_title) {
                if !is_blank(&widget.node)
                    && !window.lineage(child).any(|above| window.widgets[above].node.is(Prop::Spare))
                {
                    let mismatch = self.lone(side, place);
                    mismatch.cluster = *cluster.get_or_insert(mismatch.key.0);
                }
                continue;
            }
            let stand_in = partner(child).filter(|partner| pairing.doubtful[Pair::new(child, *partner)[side]]);
            let is_kept = partner(child).is_some() && stand_in.is_none();
            if let Some(stand_in) = stand_in {
                let mismatch = self.lone(side, place);
                mismatch.stand_in = Some(other.describe(stand_in));
                let captions = [widget, &other.widgets[stand_in]].map(|widget| widget.node.caption());
                if side == Side::Before && gains_a_placeholder(captions[0], captions[1]) {
                    mismatch.regrade(Grade::Placeholder);
                } else if side == Side::Before && is_data(window, child) {
                    mismatch.regrade(Grade::StateOrData);
                }
                mismatch.cluster = *cluster.get_or_insert(mismatch.key.0);
            } else if is_kept {
                *cluster = None;
            } else if !widget.node.role.is_layout() {
                // What it held lives on elsewhere.
                self.lone(side, place).regrade(Grade::Moved);
            }
            if !partner(child).is_some_and(|partner| is_unfilled(&other.widgets[partner].node)) {
                self.unpaired(side, index, windows, pairing, child, cluster);
            }
            if is_kept {
                *cluster = None;
            }
        }
    }

    /// Reports a widget that only `side` has.
    fn lone(&mut self, side: Side, place: Place) -> &mut Mismatch {
        let node = &self.views[side].widget(place).node;
        let grade = Grade::of_presence(side, node);
        let caption = brief(Some(node.caption()).filter(|own| !own.is_empty()).unwrap_or(node.get(Prop::Heading)));
        let mut values = Pair::<String>::default();
        values[side] = self.views[side].windows[place.window].describe(place.widget);
        let kind = if side == Side::Before { Kind::Missing } else { Kind::Added };
        let mismatch = self.push(kind, grade, Pair::only(side, place), values);
        mismatch.facts = Some(Facts::Presence { caption }.into());
        mismatch
    }

    fn push(&mut self, kind: Kind, grade: Grade, places: Pair<Option<Place>>, values: Pair<String>) -> &mut Mismatch {
        let (side, &place) = places.first().expect("a mismatch is on at least one side");
        let (window, widget) = (&self.views[side].windows[place.window], self.views[side].widget(place));
        let subject = match widget.collection.map(|collection| window.widgets[collection].key) {
            Some(table) if widget.node.role == Role::Cell => table.nth(widget.position),
            Some(collection) => Mismatch::members_of(collection),
            None => widget.key.0,
        };
        let spot = subject.with(if matches!(kind, Kind::Missing | Kind::Added) { "presence" } else { kind.code() });
        let key = MismatchKey(spot.with(kind.code()));
        let hidden = match (window.root().showing, widget.showing) {
            (false, _) => Hidden::HiddenWindow,
            (true, false) => Hidden::ClosedMenu,
            (true, true) => Hidden::None,
        };
        self.mismatches.push_mut(Mismatch {
            key,
            spot,
            kind,
            grade,
            severity: grade.severity(),
            values,
            facts: None,
            places,
            role: Some(widget.node.role),
            widget: widget.key,
            window: window.root().key,
            home: window.widgets[widget.collection.or(widget.parent).unwrap_or(0)].key,
            hidden,
            cluster: key.0,
            stand_in: None,
            change: None,
            detail: String::new(),
        })
    }
}

/// A menu that may get its items only as it opens. What it lacks is not known yet.
fn is_unfilled(node: &Node) -> bool {
    node.role == Role::Menu && node.children.is_empty() && node.is(Prop::Enabled) && !node.is(Prop::Expanded)
}

/// A spacer, which nobody can miss; or a spot or a page's backdrop, which only say where to click.
fn is_blank(node: &Node) -> bool {
    let is_spacer = matches!(node.role, Role::Label | Role::Canvas | Role::Image)
        && node.actions.is_empty()
        && node.caption().is_empty()
        && !node.picture().is_some_and(picture::shows_something);
    // A code editor keeps such fields under its own drawing, to catch the keys.
    let is_buried = node.role.family() == Role::TextField
        && node.is(Prop::Blocked)
        && !node.is(Prop::Editable)
        && node.get(Prop::Text).is_empty();
    is_spacer || is_buried || node.is_a_backdrop() || node.role == Role::Spot
}

/// Whether a link says what its record holds, rather than what every record offers.
fn is_data(window: &Window, index: usize) -> bool {
    let node = &window.widgets[index].node;
    let twins =
        window.widgets.iter().filter(|other| other.node.role == node.role && other.node.caption() == node.caption());
    node.role == Role::Link
        && window.lineage(index).any(|above| window.widgets[above].node.role.is_record())
        && twins.count() == 1
}

/// Whether a cell of a file browser shows the size of one of the program's own files, or the date of any in their folder.
fn is_of_an_own_file(window: &Window, index: usize, nodes: Pair<&Node>) -> bool {
    let is_a_program = |row: &Node| {
        let has_its_name = |cell: &Node| [".jar", ".so", ".asar"].iter().any(|end| cell.caption().ends_with(end));
        row.role == Role::Row && row.children.iter().any(|cell| has_its_name(cell))
    };
    let Some(row) = window.widgets[index].parent.map(|row| &window.widgets[row]) else { return false };
    let rows = row.parent.map_or(&[][..], |table| &window.widgets[table].node.children[..]);
    let Pair { before, after } = nodes.map(Node::caption);
    (is_a_program(&row.node) && is_a_measure(before) && is_a_measure(after))
        || (is_a_moment(before) && is_a_moment(after) && rows.iter().any(|row| is_a_program(row)))
}

/// Whether another mismatch already says what this property would.
fn is_implied(prop: Prop, nodes: Pair<&Node>, is_moved: bool) -> bool {
    let role = nodes.before.role;
    match prop {
        _ if is_moved && (prop.is_looks() || matches!(prop, Prop::Class | Prop::Index | Prop::Id | Prop::Tooltip)) => {
            true
        }
        // Another kind of control keeps its caption elsewhere, and shows in its own way that it is the current one.
        Prop::Text if nodes.before.has_face_of(nodes.after) => true,
        Prop::Name | Prop::Text => role != nodes.after.role && nodes.before.caption() == nodes.after.caption(),
        Prop::Selected => role != nodes.after.role,
        Prop::Count => lists_all_members(nodes.before) && lists_all_members(nodes.after),
        // One side may be on its own way through the menus.
        Prop::Expanded => role == Role::Menu,
        _ => false,
    }
}

fn lists_all_members(node: &Node) -> bool {
    fn members(node: &Node) -> usize {
        let inside = |child: &Node| if child.role == Role::TreeItem { members(child) } else { 0 };
        node.children.iter().filter(|child| child.role.is_member()).map(|child| 1 + inside(child)).sum()
    }
    node.get(Prop::Count).parse().unwrap_or(0_u64) <= members(node) as u64
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn dates_beside_a_program_are_its_own_and_other_cells_are_not() {
        let node =
            |role, text: &str, inside| Arc::new(Node::new(role, [(Prop::Text, text.into())].into(), vec![], inside));
        let cell = |text: &str| node(Role::Cell, text, vec![]);
        let is_own = |neighbour: &str, old: &str, new: &str| {
            let rows = vec![node(Role::Row, "", vec![cell(old)]), node(Role::Row, "", vec![cell(neighbour)])];
            is_of_an_own_file(&Window::new(&node(Role::Table, "", rows)), 2, Pair::new(&cell(old), &cell(new)))
        };
        assert!(is_own("notes.jar", "2027/01/01 20:30", "2027/01/01 22:51"));
        assert!(is_own("notes.jar", "Jan 3, 2026 8:30 PM", "Feb 1, 2026 9:02 AM"));
        assert!(!is_own("notes.txt", "2027/01/01 20:30", "2027/01/01 22:51"));
        assert!(!is_own("notes.jar", "2027/01/01 20:30", "Invalid Date") && !is_own("notes.jar", "6 MB", "7 MB"));
    }
}
