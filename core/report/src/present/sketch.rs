//! A wireframe of a window, drawn from its widget tree. Where the tree has no geometry, rows are made up.

use super::wording::clip;
use crate::compare::Comparison;
use crate::geometry::Rect;
use crate::state::{Node, Pair, Place, Prop, Role, Side, Window};

const ROW: f64 = 20.0;
const TITLE_BAR: f64 = 24.0;
const LETTER: f64 = 7.0;
const INDENT: f64 = 14.0;
const LONGEST_TEXT: usize = 600;

#[derive(Clone, Debug)]
pub struct Shape {
    pub rect: Rect,
    pub role: Role,
    pub text: String,
    pub is_enabled: bool,
    /// Checked, selected or open.
    pub is_on: bool,
    /// Always of the form `#rrggbb`.
    pub foreground: Option<String>,
    pub background: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub bounds: Rect,
    /// From back to front.
    pub shapes: Vec<Shape>,
    pub outline: Option<Rect>,
}

/// The window that holds a widget on each side, or else that side's active window.
pub fn sketches(comparison: &Comparison, places: Pair<Option<Place>>) -> Pair<Option<Sketch>> {
    Pair::from_fn(|side: Side| {
        let (view, other) = (&comparison.views[side], side.other());
        // With the widget gone, its nearest surviving ancestor tells which window and menu to show.
        let ancestor = places[other].and_then(|place| {
            let mut lineage = comparison.views[other].windows[place.window].lineage(place.widget);
            lineage.find_map(|widget| comparison.pairing.partner(other, Place { widget, ..place }))
        });
        let place = places[side].or(ancestor).or(view.active().map(|window| Place { window, widget: 0 }))?;
        let window = &view.windows[place.window];
        let revealed = window.lineage(place.widget).skip(usize::from(places[side].is_some())).collect();
        Sketcher { window, revealed, rects: vec![None; window.widgets.len()], shapes: Vec::new(), menus: Vec::new() }
            .draw(places[side].map(|place| place.widget))
    })
}

struct Sketcher<'a> {
    window: &'a Window,
    /// The menus among these are drawn open even if they were closed.
    revealed: Vec<usize>,
    rects: Vec<Option<Rect>>,
    shapes: Vec<Shape>,
    /// Open menus, which are drawn last, and their top left corners.
    menus: Vec<(usize, f64, f64)>,
}

impl Sketcher<'_> {
    fn draw(mut self, outlined: Option<usize>) -> Option<Sketch> {
        let size = geometry(self.node(0))?;
        let area = Rect::new(0.0, 0.0, size.width, size.height);
        self.push(0, area.union(area.moved(0.0, -TITLE_BAR)));
        self.children(0, area, area);
        while let Some((menu, x, y)) = self.menus.pop() {
            self.menu(menu, x, y);
        }
        let outline = outlined.and_then(|widget| self.window.lineage(widget).find_map(|index| self.rects[index]));
        let bounds = self.shapes.iter().map(|shape| shape.rect).reduce(Rect::union)?;
        Some(Sketch { bounds, shapes: self.shapes, outline })
    }

    fn node(&self, index: usize) -> &Node {
        &self.window.widgets[index].node
    }

    fn is_open(&self, index: usize) -> bool {
        self.node(index).role == Role::Menu && (self.node(index).is(Prop::Expanded) || self.revealed.contains(&index))
    }

    /// Draws what is inside `parent`, which takes up `area` and of which `visible` shows.
    fn children(&mut self, parent: usize, area: Rect, visible: Rect) {
        let window = self.window;
        let across = |role| matches!(role, Role::Cell | Role::ColumnHeader | Role::Tab | Role::Menu);
        let columns = window.children(parent).filter(|child| across(self.node(*child).role)).count() as f64;
        let (mut x, mut y) = (area.x, area.y);
        for child in window.children(parent) {
            let node = &window.widgets[child].node;
            let rect = match (node.role, geometry(node)) {
                (Role::Choice, _) => continue,
                (Role::Popup, _) => {
                    self.menus.push((child, area.x + area.width / 3.0, area.y + area.height / 4.0));
                    continue;
                }
                (_, Some(rect)) => rect.moved(area.x, area.y),
                (Role::FileChooser, None) => area,
                (Role::MenuBar, None) => Rect { height: ROW, ..area },
                (Role::Tab | Role::Menu, None) => Rect::new(x, area.y, text_width(node.caption()), ROW),
                (Role::Cell | Role::ColumnHeader, None) => Rect::new(x, area.y, area.width / columns, ROW),
                (Role::ListItem | Role::TreeItem | Role::Row, None) => Rect::new(area.x, y, area.width, ROW),
                (_, None) => continue,
            };
            (x, y) = (rect.right(), rect.bottom());
            let Some(shown) = rect.overlap(visible) else { continue };
            self.push(child, shown);
            match node.role {
                Role::Menu if self.is_open(child) => self.menus.push((child, rect.x, rect.bottom())),
                Role::Menu => {}
                Role::Tab => self.children(child, area, visible),
                Role::TreeItem => {
                    self.children(child, Rect::new(rect.x + INDENT, y, rect.width - INDENT, ROW), visible);
                    y += ROW * (window.widgets[child].end - child - 1) as f64;
                }
                _ => self.children(child, rect, shown),
            }
        }
    }

    fn menu(&mut self, menu: usize, x: f64, y: f64) {
        let items: Vec<_> = self.window.children(menu).collect();
        let width = items.iter().map(|item| text_width(self.node(*item).caption())).fold(100.0, f64::max) + ROW;
        let rect = Rect::new(x, y, width, ROW * items.len() as f64);
        self.shapes.push(Shape { role: Role::Popup, text: String::new(), ..shape(self.node(menu), rect) });
        for (row, item) in items.into_iter().enumerate() {
            let rect = Rect::new(x, y + ROW * row as f64, width, ROW);
            self.push(item, rect);
            if self.is_open(item) {
                self.menus.push((item, rect.right(), rect.y));
            }
        }
    }

    fn push(&mut self, index: usize, rect: Rect) {
        self.rects[index] = Some(rect);
        let shape = shape(self.node(index), rect);
        self.shapes.push(Shape { is_on: shape.is_on || self.is_open(index), ..shape });
    }
}

fn shape(node: &Node, rect: Rect) -> Shape {
    let text = match node.role {
        Role::TextArea => node.get(Prop::Text).chars().take(LONGEST_TEXT).collect(),
        Role::TextField | Role::ComboBox | Role::Spinner => clip(node.get(Prop::Text), LONGEST_TEXT),
        Role::FileChooser => "(a file chooser)".to_owned(),
        Role::Row | Role::Table | Role::List | Role::Tree | Role::Slider => String::new(),
        _ => clip(node.first_of(&[Prop::Name, Prop::Text]), LONGEST_TEXT),
    };
    Shape {
        rect,
        role: node.role,
        text,
        is_enabled: node.is(Prop::Enabled),
        is_on: node.is(Prop::Checked) || node.is(Prop::Selected),
        foreground: colour(node.get(Prop::Foreground)),
        background: colour(node.get(Prop::Background)),
    }
}

fn geometry(node: &Node) -> Option<Rect> {
    let number = |prop| node.get(prop).parse::<i32>().map_or(0.0, f64::from);
    let rect = Rect::new(number(Prop::X), number(Prop::Y), number(Prop::Width), number(Prop::Height));
    (rect.width > 0.0 && rect.height > 0.0).then_some(rect)
}

fn text_width(text: &str) -> f64 {
    LETTER * text.chars().count().min(60) as f64 + INDENT
}

/// The application's text goes into a style attribute only if it is plainly a colour.
pub fn colour(value: &str) -> Option<String> {
    let digits = value.strip_prefix('#')?;
    (digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())).then(|| value.to_owned())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::present::fixtures::{compare, named, node, screen};

    fn placed(role: Role, [x, y, width, height]: [&str; 4], children: Vec<Arc<Node>>) -> Arc<Node> {
        node(role, &[(Prop::X, x), (Prop::Y, y), (Prop::Width, width), (Prop::Height, height)], children)
    }

    #[test]
    fn a_widget_is_placed_in_its_parent_and_cut_to_it() {
        let button = placed(Role::Button, ["5", "5", "500", "20"], Vec::new());
        let state = screen(vec![placed(Role::Group, ["10", "20", "100", "100"], vec![button])]);
        let sketches = sketches(&compare(&state, &state), Pair::only(Side::Before, Place { window: 0, widget: 2 }));
        assert_eq!(sketches.before.unwrap().outline, Some(Rect::new(15.0, 25.0, 95.0, 20.0)));
    }

    #[test]
    fn the_menu_of_a_missing_item_is_open_on_both_sides() {
        let state = |items: &[&str]| {
            let items = items.iter().map(|name| named(Role::MenuItem, name)).collect();
            screen(vec![node(Role::Menu, &[(Prop::Name, "File")], items)])
        };
        let comparison = compare(&state(&["New", "Save"]), &state(&["New"]));
        let sketches = sketches(&comparison, comparison.mismatches[0].places).map(Option::unwrap);
        assert!(sketches.before.outline.is_some() && sketches.after.outline.is_none());
        assert!(sketches.after.shapes.iter().any(|shape| shape.text == "New"));
    }

    #[test]
    fn only_a_colour_is_a_colour() {
        assert_eq!([colour("#00ff7F").is_some(), colour("#0;top:").is_some()], [true, false]);
    }
}
