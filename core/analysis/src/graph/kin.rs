//! What an event shares with others, so that each thing is counted once.

use super::form::fields;
use super::templates::{Templates, folder};
use super::usage::{Usage, follows_a_submit_button, is_in_a_tool_bar, leads_elsewhere};
use crate::state::words::{plain, skeleton, sounds_like_closing};
use crate::state::{
    Action, Key, Meaning, Node, Offer, Prop, Role, Sample, View, Widget, WidgetKey, Window, page_key, parameters, route,
};

/// So many controls in the same order make a bar that can be recognised in another window.
const FEWEST_IN_A_BAR: usize = 3;
/// So many are one component, such as an editor's tools, whatever their captions say.
const FEWEST_IN_A_TOOL_BAR: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Kin {
    pub sample: Sample,
    pub collection: Option<WidgetKey>,
    pub target: Option<Key>,
    pub pattern: Option<Key>,
    pub is_in_a_record: bool,
    pub is_beside_a_submit_button: bool,
    /// The other side's link leads elsewhere, so no other link can stand for this one.
    pub has_another_target: bool,
    /// It is the same for the same control in any window, as in a site's navigation.
    pub twin: Option<Key>,
    /// It is the same for one command with other data, as for the links to two records or the buttons of two rows.
    pub command: Key,
    /// The first window when it was found, which on a site is its page.
    pub home: WidgetKey,
    /// The window that a link leads to.
    pub page: Option<WidgetKey>,
    /// The route above that one.
    pub folder: Option<Key>,
    /// Its target differs from the page's address only after the `#`.
    pub stays_in_its_document: bool,
    /// How many menus are around it.
    pub menus: usize,
}

impl Kin {
    pub fn of(view: &View, offer: &Offer, sample: Sample, usage: Usage, templates: &Templates) -> Self {
        let (window, index) = (&*view.windows[offer.place.window], offer.place.widget);
        let (widget, action) = (&window.widgets[index], offer.action.code());
        let (target, page) = (widget.node.get(Prop::Target), page_of(view, offer));
        let role_above = |above: usize| window.widgets[above].node.role;
        let is_in_a_record = window.lineage(index).any(|above| role_above(above).is_record());
        let caption = skeleton(widget.node.first_caption());
        let twin = match leads_elsewhere(&widget.node, &view.windows[0].root().node) {
            true => Some(Key::of(target).with(&caption)),
            false if is_in_a_record || usage == Usage::Form => None,
            false => place_in_a_menu_bar(window, index).or_else(|| place_in_a_bar(window, index)),
        };
        let is_named_field = !caption.is_empty() && (offer.action.types() || widget.node.role == Role::Label);
        let model = templates.model(window.root().key);
        let command = match (usage, page) {
            (Usage::Language, _) => Key::of("language"),
            (_, Some(page)) => parameters(target).fold(page.0, |key, (name, _)| key.with(name)),
            (Usage::Write | Usage::Rewrite, _) => Key::of("writing"),
            // Of all the formats, that is the one which everybody needs.
            _ if usage.is_for_a_document() => {
                Key::of("document").nth(usage as usize).nth(plain(&caption).contains("pdf").into())
            }
            // A button may change its caption as its form is filled.
            _ if offer.action == Action::Submit => place_in_a_form(model, window, index),
            // The items of such a group are the values of one setting.
            _ if widget.node.role == Role::RadioMenuItem => window.widgets[window.container(index)].key.with("choice"),
            // Panels may be named after their data, so the same field, or a page's button, comes under many keys.
            _ if !widget.node.role.is_member() && (window.root().node.is_a_page() || is_named_field) => {
                model.with(widget.node.role.code()).with(&caption).with(action)
            }
            _ => {
                let own = if widget.node.role.is_member() { widget.key } else { widget.first_alike };
                widget.pattern.filter(|_| is_in_a_record).unwrap_or(own.0).with(action)
            }
        };
        Self {
            sample,
            collection: widget.collection.map(|collection| window.widgets[collection].key),
            target: Some(target).filter(|target| !target.is_empty()).map(Key::of),
            pattern: widget.pattern.map(|pattern| pattern.with(action)),
            is_in_a_record,
            is_beside_a_submit_button: usage == Usage::Composing && follows_a_submit_button(window, index),
            has_another_target: false,
            stays_in_its_document: target
                .split_once('#')
                .is_some_and(|(path, _)| window.root().node.get(Prop::Address).split('#').next() == Some(path)),
            twin: twin.map(|twin| twin.with(action)),
            command,
            home: view.windows[0].root().key,
            page,
            folder: page.map(|_| folder(target)),
            menus: window.lineage(index).skip(1).filter(|above| role_above(*above) == Role::Menu).count(),
        }
    }

    /// Takes the targets of a link and of its partner.
    pub fn note_targets(&mut self, own: &str, other: &str) {
        if own != other && self.page.is_some() && !std::mem::replace(&mut self.has_another_target, true) {
            self.twin = self.twin.map(|twin| twin.with(other));
            self.command = self.command.with(&route(other));
        }
    }
}

/// The window that an event leads to, if it is the click of a link.
pub fn page_of(view: &View, offer: &Offer) -> Option<WidgetKey> {
    let node = &view.widget(offer.place).node;
    (offer.action == Action::Click && leads_elsewhere(node, &view.windows[0].root().node))
        .then(|| page_key(&route(node.get(Prop::Target))))
}

/// Names a submit button by its form's first field, and by how many come before it.
fn place_in_a_form(model: WidgetKey, window: &Window, button: usize) -> Key {
    let form = window.widgets[button].node.get(Prop::Form);
    let earlier = window.widgets[..button]
        .iter()
        .filter(|it| it.node.get(Prop::Form) == form && it.node.actions.contains(&Action::Submit));
    let first = fields(window, button).first().copied().unwrap_or(button);
    model.with("form").with(&skeleton(window.widgets[first].node.caption())).nth(earlier.count())
}

/// Names an item by its bar's titles and by the menus on the way to it, whose other items may come and go.
fn place_in_a_menu_bar(window: &Window, index: usize) -> Option<Key> {
    let name = |key: Key, index: usize| key.with(&skeleton(window.widgets[index].node.first_caption()));
    let bar = window.lineage(index).find(|above| window.widgets[*above].node.role == Role::MenuBar)?;
    let way = window.lineage(index).take_while(|above| *above != bar);
    let is_telling = !window.root().node.is_a_page() && window.children(bar).count() >= FEWEST_IN_A_BAR;
    is_telling.then(|| window.children(bar).chain(way).fold(Key::default(), name).nth(window.widgets[index].ordinal))
}

/// Names a control by the row of controls that it is part of.
fn place_in_a_bar(window: &Window, index: usize) -> Option<Key> {
    let is_a_control = |widget: &&Widget| !widget.node.actions.is_empty() && !widget.node.role.is_member();
    let controls = |bar: usize| window.widgets[bar + 1..window.widgets[bar].end].iter().filter(is_a_control);
    let bar = window.lineage(index).skip(1).find(|above| controls(*above).nth(FEWEST_IN_A_BAR - 1).is_some())?;
    // What a form's buttons do depends on their window, however alike two forms are.
    let acts_on_its_page = |node: &Node| {
        let changes =
            [Meaning::Removing, Meaning::Committing, Meaning::Editing].iter().any(|it| it.is_in(node.caption()));
        changes || node.actions.contains(&Action::Submit) || sounds_like_closing(node.caption())
    };
    let widget = &window.widgets[index];
    let is_a_link = |control: &&Widget| leads_elsewhere(&control.node, &window.root().node);
    let submits_nothing = controls(bar).all(|it| !it.node.actions.contains(&Action::Submit));
    let is_navigation = submits_nothing && controls(bar).take(FEWEST_IN_A_BAR).any(|it| is_a_link(&it));
    let is_a_tool_bar = submits_nothing && controls(bar).nth(FEWEST_IN_A_TOOL_BAR - 1).is_some();
    let is_shared = match window.root().node.is_a_page() {
        false => widget.in_menu || is_in_a_tool_bar(window, index),
        _ if is_navigation || is_a_tool_bar => !Meaning::Removing.is_in(widget.node.caption()),
        _ => controls(bar).all(|it| !acts_on_its_page(&it.node)),
    };
    if bar == 0 || !is_shared || !is_a_control(&widget) {
        return None;
    }
    let name = |key: Key, it: &Widget| {
        key.with(it.node.role.code()).with(&skeleton(it.node.first_caption())).with(it.node.get(Prop::Target))
    };
    // A site's navigation grows as its menus open.
    let row = controls(bar).take(if is_navigation { FEWEST_IN_A_BAR } else { usize::MAX }).fold(Key::default(), name);
    Some(name(row, widget).nth(widget.ordinal))
}
