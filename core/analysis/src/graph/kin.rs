//! What an event shares with others, so that each thing is counted once.

use super::usage::{Usage, is_in_a_tool_bar, leads_elsewhere};
use crate::state::words::{plain, skeleton, sounds_like_closing};
use crate::state::{
    Action, Key, Meaning, Node, Offer, Prop, Role, Sample, View, Widget, WidgetKey, Window, page_key, route,
};

/// So many controls in the same order make a bar that can be recognised in another window.
const FEWEST_IN_A_BAR: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Kin {
    pub sample: Sample,
    pub collection: Option<WidgetKey>,
    pub target: Option<Key>,
    pub pattern: Option<Key>,
    pub is_in_a_record: bool,
    /// It is the same for the same control in any window, as in a site's navigation.
    pub twin: Option<Key>,
    /// It is the same for one command with other data, as for the links to two records.
    pub command: Option<Key>,
    /// The window that a link leads to.
    pub page: Option<WidgetKey>,
    /// The same, but for a record that a test has made: that of a record which was there before.
    pub like_page: Option<WidgetKey>,
    /// How many menus are around it.
    pub menus: usize,
}

impl Kin {
    pub fn of(view: &View, offer: &Offer, sample: Sample, usage: Usage) -> Self {
        let (window, index) = (&*view.windows[offer.place.window], offer.place.widget);
        let (widget, action) = (&window.widgets[index], offer.action.code());
        let (target, page) = (widget.node.get(Prop::Target), page_of(view, offer));
        let role_above = |above: usize| window.widgets[above].node.role;
        let is_in_a_record = window.lineage(index).any(|above| role_above(above).is_record());
        let twin = match leads_elsewhere(&widget.node, &view.windows[0].root().node) {
            true => Some(Key::of(target).with(&skeleton(widget.node.first_caption()))),
            false => place_in_a_bar(window, index).filter(|_| !is_in_a_record && usage != Usage::Form),
        };
        let command = match (usage, page) {
            (Usage::Language, _) => Some(Key::of("language")),
            (_, Some(page)) => Some(parameters(target).fold(page.0, Key::with)),
            _ if usage.is_for_a_document() => Some(Key::of(&plain(widget.node.caption())).nth(usage as usize)),
            _ => None,
        };
        Self {
            sample,
            collection: widget.collection.map(|collection| window.widgets[collection].key),
            target: Some(target).filter(|target| !target.is_empty()).map(Key::of),
            pattern: widget.pattern.map(|pattern| pattern.with(action)),
            is_in_a_record,
            twin: twin.map(|twin| twin.with(action)),
            command,
            page,
            like_page: page,
            menus: window.lineage(index).skip(1).filter(|above| role_above(*above) == Role::Menu).count(),
        }
    }
}

/// The window that an event leads to, if it is the click of a link.
pub fn page_of(view: &View, offer: &Offer) -> Option<WidgetKey> {
    let node = &view.widget(offer.place).node;
    (offer.action == Action::Click && leads_elsewhere(node, &view.windows[0].root().node))
        .then(|| page_key(&route(node.get(Prop::Target))))
}

fn parameters(address: &str) -> impl Iterator<Item = &str> {
    let query = address.split_once('?').map_or("", |(_, query)| query);
    query.split('&').filter_map(|pair| Some(pair.split_once('=')?.0))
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
    let is_shared = match window.root().node.get(Prop::Address) {
        "" => widget.in_menu || is_in_a_tool_bar(window, index),
        _ => {
            !acts_on_its_page(&widget.node)
                && (widget.node.role.family() == Role::Button
                    || !controls(bar).any(|it| acts_on_its_page(&it.node) && it.node.role != Role::Link))
        }
    };
    if bar == 0 || !is_shared || !is_a_control(&widget) {
        return None;
    }
    let row = controls(bar)
        .fold(Key::default(), |row, it| row.with(it.node.role.code()).with(&skeleton(it.node.first_caption())));
    Some(row.nth(controls(bar).take_while(|other| other.key != widget.key).count()))
}
