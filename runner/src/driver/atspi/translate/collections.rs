//! Lists, trees, tables and drop-down lists.

use patchwalk_core::state::{Action, Prop, Role};

use super::Translator;
use crate::driver::atspi::accessible::{Kind, State};
use crate::driver::atspi::documents;
use crate::driver::atspi::session::Flavour;
use crate::driver::atspi::widget::Widget;

const MAX_CHOICES: usize = 100;
/// Selecting more takes a virtual table minutes.
const MAX_SELECTED: usize = 100_000;

impl Translator<'_> {
    pub(super) fn combo_box(&mut self, index: usize) -> Vec<Widget> {
        let (forest, own) = (self.forest, &self.forest.all[index]);
        // GTK 4's is a button with a pop-up.
        if own.flavour == Flavour::Gtk4 {
            let (mut button, mut inside) = (self.begin(Role::Button, index), self.children(index));
            inside.retain(|child| !child.role.is_content() || child.role.is_member());
            if inside.iter().any(|child| child.role.family() == Role::Button) {
                return inside;
            }
            button.set(Prop::Name, self.caption(index)).offer(&[Action::Click]);
            let shown = inside.iter().flat_map(Widget::all).map(|inner| inner.get(Prop::Text));
            button.set(Prop::Text, String::from_iter(shown));
            return vec![button];
        }
        let inside = forest.inside(index);
        let editor = inside.iter().copied().find(|inner| forest.all[*inner].kind() == Kind::Text);
        let editor = editor.or(own.is_its_own_editor().then_some(index));
        let is_choice = |inner: &usize| matches!(forest.all[*inner].kind(), Kind::MenuItem | Kind::ListItem);
        let choices = Vec::from_iter(inside.iter().copied().filter(is_choice));
        let mut combo = self.begin(Role::ComboBox, index);
        let text = editor.map_or(own.name(), |editor| &forest.all[editor].text);
        let count = inside.iter().map(|inner| forest.all[*inner].count).max().unwrap_or(0).max(choices.len());
        combo.set(Prop::Text, if editor.is_some() { "" } else { text }).set(Prop::Count, count);
        for (position, source) in choices.into_iter().take(MAX_CHOICES).enumerate() {
            let (mut choice, name) = (Widget::new(Role::Choice, source, None), self.caption(source));
            choice.set(Prop::Index, position).set(Prop::Selected, name == text).set(Prop::Text, name);
            choice.set(Prop::Enabled, forest.all[source].is(State::Sensitive) || !own.is(State::Sensitive));
            choice.offer(&[Action::Select]);
            combo.children.push(choice);
        }
        // One that can be typed in is a field first, which may have no choices to go with it yet.
        let field = editor.map(|editor| self.field(editor)).unwrap_or_default();
        field.into_iter().chain((editor.is_none() || count > 0).then_some(combo)).collect()
    }

    pub(super) fn collection(&mut self, index: usize) -> Widget {
        let own = &self.forest.all[index];
        let (role, mut members) = match own.kind() {
            _ if own.facts.is_grid => self.grid(index),
            Kind::List => (Role::List, self.children(index)),
            _ => (Role::Table, self.children(index)),
        };
        let mut collection = self.begin(role, index);
        let mut count = 0;
        for member in members.iter_mut().filter(|member| member.role.is_member()) {
            member.set(Prop::Index, count);
            let first = if member.role == Role::Row { member.children.first_mut() } else { Some(member) };
            if let Some(first) = first.filter(|first| count == 0 && !first.actions.is_empty()) {
                first.offer(&[Action::DoubleClick, Action::RightClick]);
            }
            count += 1;
        }
        let count = if own.facts.is_grid || own.children.len() < own.count { own.count } else { count };
        collection.set(Prop::Count, count).set(Prop::Label, own.name()).set(Prop::Rest, self.rest(index));
        if own.is(State::MultiSelectable) && (2..=MAX_SELECTED).contains(&count) {
            collection.offer(&[Action::SelectAll]);
        }
        collection.children = members;
        collection
    }

    /// The texts of the members that are past the limit, a line for each row.
    fn rest(&self, index: usize) -> String {
        let all = &self.forest.all;
        let surplus = Vec::from_iter(all[index].children.iter().copied().filter(|child| all[*child].is_surplus));
        let rows = surplus
            .chunk_by(|one, next| all[*one].cell.zip(all[*next].cell).is_some_and(|(one, next)| one.0 == next.0));
        let line = |row: &[usize]| Vec::from_iter(row.iter().map(|cell| self.member_text(*cell))).join(" ");
        Vec::from_iter(rows.map(line)).join("\n")
    }

    /// A table, a list or a tree, which GTK 3 and Qt all describe by rows and columns.
    fn grid(&mut self, index: usize) -> (Role, Vec<Widget>) {
        let forest = self.forest;
        let (cells, headers): (Vec<usize>, Vec<usize>) = forest.all[index]
            .children
            .iter()
            .filter(|child| !forest.all[**child].is_surplus)
            .partition(|child| forest.all[**child].cell.is_some());
        let headers = Vec::from_iter(
            headers.into_iter().filter(|header| forest.all[*header].shows() && forest.all[*header].area.is_some()),
        );
        let rows = cells.chunk_by(|one, other| {
            forest.all[*one].cell.map(|cell| cell.0) == forest.all[*other].cell.map(|cell| cell.0)
        });
        let is_tree = cells.iter().any(|cell| forest.all[*cell].is(State::Expandable));
        if is_tree || (headers.is_empty() && rows.clone().all(|row| row.len() == 1)) {
            let item = |row: &[usize]| {
                let first = row.iter().copied().find(|cell| forest.all[*cell].is(State::Expandable)).unwrap_or(row[0]);
                let mut item = self.plain_member(if is_tree { Role::TreeItem } else { Role::ListItem }, first);
                let texts = row.iter().map(|cell| self.member_text(*cell)).filter(|text| !text.is_empty());
                item.set(Prop::Text, Vec::from_iter(texts).join(" "));
                item
            };
            return (if is_tree { Role::Tree } else { Role::List }, rows.map(item).collect());
        }
        let row = |cells: &[usize]| {
            let mut row = Widget::new(Role::Row, cells[0], None);
            row.set(Prop::Selected, cells.iter().all(|cell| forest.all[*cell].is(State::Selected)));
            row.children = cells.iter().map(|cell| self.plain_member(Role::Cell, *cell)).collect();
            row
        };
        (Role::Table, headers.iter().map(|header| self.header(*header)).chain(rows.map(row)).collect())
    }

    /// A member that is a widget of its own, and may hold others.
    pub(super) fn member(&mut self, index: usize) -> Widget {
        let role = match self.forest.all[index].kind() {
            Kind::ColumnHeader => return self.header(index),
            Kind::Row => Role::Row,
            Kind::Cell => Role::Cell,
            Kind::TreeItem => Role::TreeItem,
            _ => Role::ListItem,
        };
        let mut member = self.plain_member(role, index);
        member.children = self.children(index);
        member.children.retain(|child| !matches!(child.role, Role::Label | Role::Image));
        // A row of a form is only the place of its control.
        if !self.forest.all[index].is(State::Selectable)
            && member.all()[1..].iter().any(|inner| !inner.actions.is_empty())
        {
            member.actions.clear();
        }
        member
    }

    fn header(&self, index: usize) -> Widget {
        let mut header = self.begin(Role::ColumnHeader, index);
        header.set(Prop::Name, self.caption(index)).set(Prop::Enabled, true).offer(&[Action::Click]);
        header
    }

    fn plain_member(&self, role: Role, index: usize) -> Widget {
        let (own, mut member) = (&self.forest.all[index], self.begin(role, index));
        // The cells of a row that is out of view have places made up for them.
        member.area = None;
        member
            .set(Prop::Text, self.member_text(index))
            .set(Prop::Selected, own.is(State::Selected) && role != Role::Cell);
        member.set(Prop::Checked, own.is(State::Checked)).set(Prop::Expanded, own.is(State::Expanded));
        if own.is(State::Selectable) || own.cell.is_some() || own.flavour == Flavour::Gtk4 {
            member.offer(&[if role == Role::Cell { Action::Click } else { Action::Select }]);
        }
        if own.is_cell_of_a_sheet() {
            // Every cell takes the same input, so two stand for all.
            let is_tried = own.cell.is_some_and(|(row, column)| row == 0 && column < 2);
            member.set(Prop::Name, own.name()).set(Prop::Format, documents::format([own]));
            member.actions =
                if is_tried { vec![Action::Click, Action::TypeNumber, Action::TypeText] } else { Vec::new() };
        }
        if own.is(State::Expandable) && role == Role::TreeItem {
            member.offer(&[if own.is(State::Expanded) { Action::Collapse } else { Action::Expand }]);
        }
        member
    }

    fn member_text(&self, index: usize) -> String {
        match (self.forest.all[index].name(), self.wording(index)) {
            _ if self.forest.all[index].is_cell_of_a_sheet() => self.forest.all[index].text.clone(),
            (name, words) if words.is_empty() => name.to_owned(),
            (_, words) => words.join(" "),
        }
    }
}
