//! Turns what a toolkit says of the inside of a window into neutral widgets.

mod collections;
mod menus;

use patchwalk_core::state::{Action, Prop, Role};

use super::accessible::{Accessible, Forest, Kind, State};
use super::documents;
use super::session::Flavour;
use super::widget::Widget;

/// A bare widget of less than this is a handle or a spacer.
const LEAST_CANVAS: f64 = 48.0;
/// They need a window manager, or open the toolkit's own catalogue of thousands of signs.
const NOT_THE_APPLICATIONS: [&str; 4] = ["Minimize", "Maximize", "Restore Down", "Insert Emoji"];

pub struct Translator<'a> {
    forest: &'a Forest,
    /// Open menus that are not a menu bar's. They belong to their window, wherever the toolkit hangs them.
    pub popups: Vec<Widget>,
}

impl<'a> Translator<'a> {
    pub fn new(forest: &'a Forest) -> Self {
        Self { forest, popups: Vec::new() }
    }

    pub fn children(&mut self, index: usize) -> Vec<Widget> {
        let children = self.forest.all[index].children.iter();
        children.flat_map(|child| self.widgets(*child)).collect()
    }

    /// What only arranges others gives way to them.
    pub fn widgets(&mut self, index: usize) -> Vec<Widget> {
        let own = &self.forest.all[index];
        // GTK 4 folds things away by giving them no room.
        let is_folded = own.flavour == Flavour::Gtk4 && own.area.is_none() && own.class() != Some("GtkStackPage");
        let is_the_toolkits =
            matches!(own.kind(), Kind::Button | Kind::MenuItem) && NOT_THE_APPLICATIONS.contains(&own.name());
        if !own.is_there() || own.is_surplus || is_folded || is_the_toolkits {
            return Vec::new();
        }
        if self.is_popup(index) {
            self.add_popup(index);
            return Vec::new();
        }
        match own.kind() {
            Kind::Decoration | Kind::ScrollBar => Vec::new(),
            Kind::Menu | Kind::MenuItem | Kind::CheckMenuItem | Kind::RadioMenuItem => Vec::from_iter(self.item(index)),
            Kind::Button | Kind::ToggleButton | Kind::CheckBox | Kind::RadioButton | Kind::Link => self.button(index),
            Kind::Text | Kind::Password | Kind::Terminal => self.field(index),
            Kind::Document => self.document(index),
            Kind::Block if own.is(State::Editable) => self.document(index),
            Kind::Block | Kind::Paragraph if !own.text.trim().is_empty() => {
                [self.label(index)].into_iter().chain(self.children(index)).collect()
            }
            Kind::Slider | Kind::SpinButton | Kind::ProgressBar => vec![self.gauge(index)],
            Kind::ComboBox => self.combo_box(index),
            Kind::List | Kind::Table | Kind::Tree => vec![self.collection(index)],
            Kind::ListItem | Kind::TreeItem | Kind::Row | Kind::Cell | Kind::ColumnHeader => vec![self.member(index)],
            Kind::Tab => self.tab(index),
            Kind::Label => vec![self.label(index)],
            Kind::Image => vec![self.picture(index, Role::Image)],
            Kind::Canvas => vec![self.picture(index, Role::Canvas)],
            _ if is_painted(own) => vec![self.picture(index, Role::Canvas)],
            _ => self.container(index),
        }
    }

    fn begin(&self, role: Role, index: usize) -> Widget {
        let own = &self.forest.all[index];
        let mut widget = Widget::new(role, index, own.area.filter(|_| own.shows()));
        // GTK 4 keeps quiet about a widget whose parent is disabled.
        let mut concerned = self.forest.lineage(index).take(if own.flavour == Flavour::Gtk4 { usize::MAX } else { 1 });
        // An office suite never calls its document sensitive.
        let is_always_enabled = role.is_layout() || own.kind() == Kind::Document;
        widget.set(
            Prop::Enabled,
            is_always_enabled || concerned.all(|above| self.forest.all[above].is(State::Sensitive)),
        );
        widget.set(
            Prop::Tooltip,
            Some(plain(&own.facts.description)).filter(|hint| hint != own.name()).unwrap_or_default(),
        );
        widget
    }

    /// The texts of the labels inside, but not of those in other controls or in a pop-up.
    fn wording(&self, index: usize) -> Vec<&'a str> {
        let forest = self.forest;
        let children =
            forest.all[index].children.iter().filter(|child| forest.all[**child].is_there() && !self.is_popup(**child));
        let words = |child: &usize| match forest.all[*child].kind() {
            Kind::Label | Kind::Cell if !forest.all[*child].name().is_empty() => vec![forest.all[*child].name()],
            Kind::Block | Kind::Container | Kind::Filler | Kind::Cell => self.wording(*child),
            _ => Vec::new(),
        };
        children.flat_map(words).collect()
    }

    /// GTK 4 makes up a name from all the words inside, says some of them twice, and leaves in the mark of a mnemonic.
    fn caption(&self, index: usize) -> String {
        let (name, words) = (self.forest.all[index].name(), self.wording(index));
        match words.first() {
            Some(first)
                if name.is_empty()
                    || [format!("{first} {first}"), (*first).to_owned()].contains(&name.replacen('_', "", 1)) =>
            {
                (*first).to_owned()
            }
            _ => name.to_owned(),
        }
    }

    fn container(&mut self, index: usize) -> Vec<Widget> {
        let (own, mut children) = (&self.forest.all[index], self.children(index));
        let role = match own.kind() {
            Kind::MenuBar => Role::MenuBar,
            Kind::ToolBar => Role::ToolBar,
            Kind::TabList => Role::TabList,
            Kind::StatusBar
                if !own.name().is_empty() && !children.iter().any(|child| child.get(Prop::Text) == own.name()) =>
            {
                children.insert(0, self.label(index));
                return children;
            }
            Kind::Block | Kind::Container | Kind::Frame if !own.name().is_empty() && !children.is_empty() => {
                Role::Group
            }
            _ => return children,
        };
        let mut container = self.begin(role, index);
        // Qt names a tab bar after its current tab.
        container.set(Prop::Name, if role == Role::TabList { "" } else { own.name() });
        container.children = children;
        vec![container]
    }

    fn button(&mut self, index: usize) -> Vec<Widget> {
        let (own, inner) = (&self.forest.all[index], self.children(index));
        let (icons, inner): (Vec<_>, Vec<_>) = inner.into_iter().partition(|child| child.role == Role::Image);
        // A menu button of GTK 4 wraps the real one, and an expander holds what it reveals.
        let mut rest = Vec::from_iter(inner.into_iter().filter(|child| child.role != Role::Label));
        if let (Flavour::Gtk4, Kind::Button, [real]) = (own.flavour, own.kind(), &mut rest[..]) {
            if real.get(Prop::Tooltip).is_empty() {
                real.set(Prop::Tooltip, own.facts.description.trim());
            }
            return rest;
        }
        let role = match own.kind() {
            Kind::ToggleButton => Role::ToggleButton,
            Kind::CheckBox => Role::CheckBox,
            Kind::RadioButton => Role::RadioButton,
            Kind::Link => Role::Link,
            _ => Role::Button,
        };
        let is_on = own.is(State::Checked) || (own.flavour == Flavour::Gtk4 && own.is(State::Pressed));
        let mut button = self.begin(role, index);
        button.set(Prop::Name, self.caption(index)).set(Prop::Checked, is_on).offer(&[Action::Click]);
        button.set(Prop::Icon, icons.first().map_or("", |icon| icon.get(Prop::Name)));
        [button].into_iter().chain(rest).collect()
    }

    fn field(&mut self, index: usize) -> Vec<Widget> {
        let own = &self.forest.all[index];
        let is_long = own.is(State::MultiLine) || own.kind() == Kind::Terminal;
        let is_editable = own.is(State::Editable) && !own.is(State::ReadOnly);
        let mut field = self.begin(if is_long { Role::TextArea } else { Role::TextField }, index);
        field
            .set(Prop::Text, &own.text)
            .set(Prop::Editable, is_editable)
            .set(Prop::Secret, own.kind() == Kind::Password);
        field.set(Prop::Format, documents::format([own]));
        field.set(Prop::Label, if own.name() == own.text { "" } else { own.name() });
        if is_editable {
            field.offer(&[Action::TypeText, Action::TypeLong, Action::TypeForeign, Action::Clear]);
            field.offer(if is_long {
                &[Action::SelectAll, Action::RightClick]
            } else {
                &[Action::TypeNumber, Action::PressEnter]
            });
        }
        let controls = self.children(index).into_iter().filter(|child| child.role.family() == Role::Button);
        [field].into_iter().chain(controls).collect()
    }

    /// A word processor's page or a web engine's editor is one text area, with a line for each paragraph that is in sight.
    fn document(&mut self, index: usize) -> Vec<Widget> {
        let inside = Vec::from_iter(self.forest.inside(index).into_iter().map(|inner| &self.forest.all[inner]));
        let is_a_line = |own: &&Accessible| matches!(own.kind(), Kind::Paragraph | Kind::Label) || !own.text.is_empty();
        let paragraphs = || inside.iter().copied().filter(is_a_line);
        let text = Vec::from_iter(paragraphs().map(|own| own.text.as_str())).join("\n");
        let is_editable = inside[0].kind() == Kind::Block || paragraphs().any(|own| own.is(State::Editable));
        let mut document = self.begin(Role::TextArea, index);
        document.set(Prop::Label, "Document").set(Prop::Tooltip, "").set(Prop::Editable, is_editable);
        document
            .set(Prop::Text, crate::content::bounded(text.trim_end_matches('\n'), 4000))
            .set(Prop::Format, documents::format(paragraphs()));
        document.offer(if is_editable {
            &[Action::TypeText, Action::TypeForeign, Action::SelectAll, Action::RightClick]
        } else {
            &[]
        });
        vec![document]
    }

    fn gauge(&self, index: usize) -> Widget {
        let own = &self.forest.all[index];
        let [least, current, greatest] =
            own.values.map(|value| value.map(|value| (value as f32).to_string()).unwrap_or_default());
        let (role, text) = match own.kind() {
            Kind::ProgressBar if own.is(State::Indeterminate) => (Role::ProgressBar, ""),
            Kind::ProgressBar => (Role::ProgressBar, current.as_str()),
            Kind::SpinButton if !own.text.is_empty() => (Role::Spinner, own.text.as_str()),
            Kind::SpinButton => (Role::Spinner, current.as_str()),
            _ => (Role::Slider, current.as_str()),
        };
        let mut gauge = self.begin(role, index);
        gauge.set(Prop::Text, text).set(Prop::Range, format!("{least}..{greatest}"));
        gauge.set(Prop::Label, if own.name() == text { "" } else { own.name() });
        gauge.offer(if role == Role::ProgressBar { &[] } else { &[Action::Increase, Action::Decrease] });
        gauge
    }

    fn tab(&mut self, index: usize) -> Vec<Widget> {
        let own = &self.forest.all[index];
        let page = if own.flavour == Flavour::Gtk3 { self.children(index) } else { Vec::new() };
        // A notebook may hide its tabs.
        if own.area.is_none() && own.shows() && own.flavour == Flavour::Gtk3 && own.name().is_empty() {
            return page;
        }
        let mut tab = self.begin(Role::Tab, index);
        let list = own.parent.map(|list| &self.forest.all[list]);
        let is_current = own.is(State::Selected)
            || (own.flavour == Flavour::Qt && list.is_some_and(|list| list.name() == own.name()));
        tab.set(Prop::Name, self.caption(index)).set(Prop::Selected, is_current).offer(&[Action::Select]);
        if own.flavour == Flavour::Gtk3 {
            tab.set(Prop::Enabled, list.is_none_or(|list| list.is(State::Sensitive)));
            // Its page lies beside it.
            tab.area = None;
        }
        tab.children = page;
        vec![tab]
    }

    fn label(&self, index: usize) -> Widget {
        let (own, mut label) = (&self.forest.all[index], self.begin(Role::Label, index));
        label.set(
            Prop::Text,
            crate::content::bounded(&plain(if own.text.is_empty() { &own.facts.name } else { &own.text }), 4000),
        );
        if let ([Some(first), Some(last)], Some(area)) = (own.letters, own.area) {
            let lines = ((last.y - first.y) / first.height.max(1.0)).round() + 1.0;
            // The letters that an ellipsis stands for share its width.
            label.set(Prop::Clipped, last.right() > area.right() + 1.0 || (last.width <= 2.0 && first.width > 2.0));
            label.props.extend((lines > 1.0).then(|| (Prop::Lines, lines.to_string())));
        }
        label
    }

    fn picture(&self, index: usize, role: Role) -> Widget {
        let (own, mut picture) = (&self.forest.all[index], self.begin(role, index));
        picture.set(Prop::Name, own.name()).set(Prop::Class, own.class().unwrap_or_default());
        // Nothing says whether anything listens.
        picture.offer(if role == Role::Canvas {
            &[Action::Click, Action::RightClick, Action::Drag, Action::Scroll]
        } else {
            &[]
        });
        picture
    }
}

/// Qt and GTK 4 have no role for a widget that paints itself.
fn is_painted(own: &Accessible) -> bool {
    let is_layout = own.class().is_some_and(|class| ["Gizmo", "Bin", "Box"].iter().any(|end| class.ends_with(end)));
    own.kind() == Kind::Filler
        && own.flavour != Flavour::Gtk3
        && own.children.is_empty()
        && !is_layout
        && own.area.is_some_and(|area| area.width.min(area.height) >= LEAST_CANVAS)
}

/// Qt hands over rich text with its markup.
fn plain(text: &str) -> String {
    static TAG: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| regex::Regex::new("</?[a-zA-Z!][^<>]*>").expect("it is a pattern"));
    let text = text.trim();
    if text.starts_with('<') && text.contains("</") {
        TAG.replace_all(text, "").trim().to_owned()
    } else {
        text.to_owned()
    }
}

/// Names each field that has no name after the label to its left.
pub fn label_fields(parent: &mut Widget) {
    let labels = parent.children.iter().filter(|child| child.role == Role::Label);
    let labels = Vec::from_iter(labels.filter_map(|label| Some((label.area?, label.get(Prop::Text).to_owned()))));
    for field in &mut parent.children {
        label_fields(field);
        let needs_one = matches!(
            field.role,
            Role::TextField | Role::ComboBox | Role::Spinner | Role::Slider | Role::CheckBox | Role::ToggleButton
        ) && [Prop::Name, Prop::Label, Prop::Tooltip].iter().all(|prop| field.get(*prop).is_empty());
        let Some(area) = field.area.filter(|_| needs_one) else { continue };
        let beside = labels
            .iter()
            .filter(|(label, _)| label.right() <= area.x + 2.0 && (area.y..area.bottom()).contains(&label.centre().y));
        if let Some((_, text)) = beside.max_by_key(|(label, _)| label.right() as i64) {
            field.set(Prop::Label, text);
        }
    }
}
