//! Finds the children of a level of widgets, and only the first of those that have many.

use std::collections::HashSet;

use super::accessible::{Accessible, Forest, Kind, State};
use super::bus::{Bus, Hung, Object, Reference, Reply};
use super::cache::Cache;
use super::session::Flavour;

const MAX_WIDGETS: usize = 50_000;
/// Of a menu or a drop-down list, which may have every font of the machine.
const MAX_ITEMS: usize = 200;
const MAX_MEMBERS: usize = 100;
const MAX_ROWS: usize = 30;
const MAX_COLUMNS: usize = 12;
/// Of the cells and members past those limits, this many are read for their texts. The last ones often have totals.
const MAX_SURPLUS: (usize, usize) = (300, 60);
/// A grid with more columns than this is a spreadsheet, whose far end is empty.
const COLUMNS_OF_A_SHEET: usize = 200;

/// A child, and its row and column if it has them.
type Child = (Object, Option<(usize, usize)>);

pub fn add_children(bus: &Bus, cache: &Cache, forest: &mut Forest, parents: &[usize]) -> Result<(), Hung> {
    let (mut families, mut asked): (Vec<(usize, Vec<Child>)>, Vec<usize>) = Default::default();
    let plain = |parent: &Accessible, children: &mut dyn Iterator<Item = Object>| {
        children.take(if parent.is_in_menu { MAX_ITEMS } else { MAX_WIDGETS }).map(|child| (child, None)).collect()
    };
    for &index in parents {
        let own = &forest.all[index];
        let is_closed_page = own.kind() == Kind::Tab && own.flavour == Flavour::Gtk3 && !own.is(State::Selected);
        let is_bare =
            matches!(own.kind(), Kind::Label | Kind::Image | Kind::Decoration | Kind::Slider | Kind::ProgressBar);
        if is_closed_page || is_bare || (own.flavour == Flavour::Qt && own.cell.is_some()) {
            continue;
        }
        if own.facts.is_grid || own.is(State::ManagesDescendants) {
            let (size, members) = if own.facts.is_grid { cells(bus, own)? } else { members(bus, &own.object)? };
            // A web engine's table has no columns if its rows have other roles.
            if own.flavour == Flavour::Gtk3 && own.facts.is_grid && size == [0, 0] {
                forest.all[index].facts.is_grid = false;
                asked.push(index);
            }
            [forest.all[index].count, forest.all[index].columns] = size;
            families.push((index, members));
        } else if let Some(children) = cache.children_of(&own.object) {
            families.push((index, plain(own, &mut children.into_iter())));
        } else {
            asked.push(index);
        }
    }
    let replies = bus.ask_all(asked.iter().map(|index| forest.all[*index].object.call("Accessible.GetChildren")))?;
    families.extend(
        asked.into_iter().zip(&replies).map(|(index, reply)| (index, plain(&forest.all[index], &mut objects(reply)))),
    );
    for (index, children) in families {
        let above: HashSet<_> = forest.lineage(index).map(|above| forest.all[above].object.clone()).collect();
        for (object, cell) in children.into_iter().filter(|(object, _)| !above.contains(object)) {
            if forest.all.len() >= MAX_WIDGETS {
                forest.is_partial = true;
                return Ok(());
            }
            let (parent, next) = (&forest.all[index], forest.all.len());
            let holds_items = matches!(parent.kind(), Kind::Menu | Kind::MenuItem | Kind::ComboBox)
                && parent.flavour != Flavour::Gtk4;
            let child = Accessible {
                parent: Some(index),
                cell,
                is_surplus: cell.map_or(
                    parent.is(State::ManagesDescendants) && parent.children.len() >= MAX_MEMBERS,
                    |(row, column)| column >= MAX_COLUMNS || row >= rows_read(parent.columns),
                ),
                is_in_menu: parent.is_in_menu || holds_items,
                is_scrolled: parent.is_scrolled || parent.kind() == Kind::Viewport || parent.cell.is_some(),
                ..Accessible::new(object, parent.flavour)
            };
            forest.all.push(child);
            forest.all[index].children.push(next);
        }
    }
    Ok(())
}

fn rows_read(columns: usize) -> usize {
    if columns == 1 { MAX_MEMBERS } else { MAX_ROWS }
}

/// The numbers below `end`, or the first and the last of them.
fn surplus(end: usize) -> impl Iterator<Item = usize> {
    (0..end.min(MAX_SURPLUS.0)).chain(end.saturating_sub(MAX_SURPLUS.1).max(MAX_SURPLUS.0)..end)
}

/// The numbers of rows and columns, and the headers and first cells. Asking a virtual table for its children would never end.
fn cells(bus: &Bus, own: &Accessible) -> Result<([usize; 2], Vec<Child>), Hung> {
    let grid = &own.object;
    let size = bus.ask_all([grid.get("Table.NRows"), grid.get("Table.NColumns")])?;
    let [rows, width] = [0, 1].map(|axis| size[axis].property::<i32>().unwrap_or(0).max(0) as usize);
    let (read_rows, columns) = (rows.min(rows_read(width)), width.min(MAX_COLUMNS));
    // Qt finds a header by way of a cell, and complains if there is none.
    let columns = if rows == 0 && own.flavour == Flavour::Qt { 0 } else { columns };
    let mut places = Vec::from_iter((0..read_rows).flat_map(|row| (0..columns).map(move |column| (row, column))));
    if width <= COLUMNS_OF_A_SHEET && rows > 0 {
        let beside = (0..read_rows).flat_map(|row| (columns..width).map(move |column| (row, column)));
        let below = surplus((rows - read_rows) * width).map(|at| (read_rows + at / width, at % width));
        places.extend(beside.take(MAX_SURPLUS.0).chain(below));
    }
    let headers = (0..columns).map(|column| grid.call("Table.GetColumnHeader").with(column as i32));
    let cells =
        places.iter().map(|(row, column)| grid.call("Table.GetAccessibleAt").with(*row as i32).with(*column as i32));
    let replies = bus.ask_all(headers.chain(cells))?;
    let places = (0..columns).map(|_| None).chain(places.iter().copied().map(Some));
    Ok((
        [rows, width],
        replies.iter().zip(places).filter_map(|(reply, place)| Some((reply.object()?, place))).collect(),
    ))
}

fn members(bus: &Bus, list: &Object) -> Result<([usize; 2], Vec<Child>), Hung> {
    let count = bus.ask(list.get("Accessible.ChildCount"))?.property::<i32>().unwrap_or(0).max(0) as usize;
    let first = count.min(MAX_MEMBERS);
    let positions = (0..first).chain(surplus(count - first).map(|position| first + position));
    let calls = positions.map(|position| list.call("Accessible.GetChildAtIndex").with(position as i32));
    Ok(([count, 1], bus.ask_all(calls)?.iter().filter_map(|reply| Some((reply.object()?, None))).collect()))
}

pub fn objects(reply: &Reply) -> impl Iterator<Item = Object> + use<> {
    reply.read::<Vec<Reference>>().unwrap_or_default().into_iter().filter_map(|reference| Object::of(&reference))
}
