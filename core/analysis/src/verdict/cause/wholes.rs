//! Mismatches that are parts of one thing to a person: a bar, a list, a calendar or a whole screen.

use rustc_hash::FxHashMap;

use super::{Probe, Ties};
use crate::Severity;
use crate::compare::{Comparison, Kind, Mismatch};
use crate::rules::thresholds::grouping::{LOST_IN_A_REDESIGN, PARTS_OF_A_BAR};
use crate::rules::{Grade, Tie};
use crate::state::{Key, Prop, Role, Side, WidgetKey};
use crate::trace::At;
use crate::verdict::Suspect;

const DAYS_OF_A_MONTH: usize = 28;

/// What one step shows as a whole.
#[derive(Default)]
pub(super) struct Wholes {
    /// Each redesigned window's key on either side, with BEFORE's.
    redesigned: FxHashMap<WidgetKey, WidgetKey>,
    restyled_bars: Vec<WidgetKey>,
    /// The collections that have gained or lost a member.
    resized: Vec<WidgetKey>,
    days: Vec<WidgetKey>,
}

impl Wholes {
    fn of(comparison: &Comparison) -> Self {
        let mut wholes = Self::default();
        for (index, window) in comparison.views.before.visible() {
            let Some((partner, pairing)) = comparison.pairing.window(Side::Before, index) else { continue };
            let other = &comparison.views.after.windows[partner];
            let [(all, lost), (_, new)] = [(Side::Before, window), (Side::After, other)].map(|(side, window)| {
                let controls =
                    (1..window.widgets.len()).filter(|index| !window.widgets[*index].node.actions.is_empty());
                (controls.clone().count(), controls.filter(|index| pairing.partner(side, *index).is_none()).count())
            });
            if lost >= LOST_IN_A_REDESIGN && 2 * lost > all && 2 * new >= LOST_IN_A_REDESIGN {
                wholes.redesigned.extend([window, other].map(|own| (own.root().key, window.root().key)));
            }
        }
        for (_, window) in Side::BOTH.into_iter().flat_map(|side| comparison.views[side].visible()) {
            let days =
                window.widgets.iter().filter_map(|widget| Some((widget.node.caption().parse::<usize>().ok()?, widget)));
            let days = Vec::from_iter(days.filter(|(day, widget)| *day <= 31 && !widget.node.actions.is_empty()));
            if (1..=DAYS_OF_A_MONTH).all(|day| days.iter().any(|(own, _)| *own == day)) {
                wholes.days.extend(days.iter().map(|(_, widget)| widget.key));
            }
        }
        let mut signs: FxHashMap<WidgetKey, Vec<WidgetKey>> = FxHashMap::default();
        for mismatch in &comparison.mismatches {
            let caption = mismatch.places.before.map(|place| comparison.views.before.widget(place).node.caption());
            if caption.is_some_and(|caption| is_a_sign(mismatch, caption)) {
                let own = signs.entry(mismatch.home).or_default();
                own.extend((!own.contains(&mismatch.widget)).then_some(mismatch.widget));
            }
            let is_member = mismatch.role.is_some_and(Role::is_member);
            if (is_member && mismatch.is_of_presence()) || mismatch.kind == Kind::Differs(Prop::Count) {
                wholes.resized.push(if is_member { mismatch.home } else { mismatch.widget });
            }
        }
        wholes
            .restyled_bars
            .extend(signs.into_iter().filter(|(_, signs)| signs.len() >= PARTS_OF_A_BAR).map(|(bar, _)| bar));
        wholes
    }
}

/// An indicator of a bar: a letter or a mark that stands for a state.
fn is_a_sign(mismatch: &Mismatch, caption: &str) -> bool {
    mismatch.role == Some(Role::Label) && caption.chars().count() == 1 && !caption.contains(char::is_numeric)
}

impl Probe<'_> {
    pub(super) fn ties_of_wholes(&mut self, suspect: &Suspect<'_>) -> Ties {
        let (at, mismatch) = (suspect.best().at, suspect.mismatch());
        if mismatch.role.is_none() || mismatch.severity == Severity::Crash || mismatch.is_of_window() {
            return Vec::new();
        }
        let (wholes, mut ties) = (self.wholes(at), Vec::new());
        let moment = Key::default().nth(at.tour).nth(at.step);
        ties.extend(wholes.redesigned.get(&mismatch.window).map(|window| (Tie::Redesign, window.with("redesign"))));
        if wholes.restyled_bars.contains(&mismatch.home) && mismatch.role == Some(Role::Label) {
            ties.push((Tie::SameBar, mismatch.home.with("bar")));
        }
        // One member more or fewer moves all those after it.
        let is_shifted = mismatch.is_of_presence() || mismatch.grade == Grade::OtherContent;
        let collection = if mismatch.role.is_some_and(Role::is_member) { mismatch.home } else { mismatch.widget };
        if is_shifted && wholes.resized.contains(&collection) {
            ties.push((Tie::SameCollection, collection.and(moment)));
        }
        if mismatch.is_on_the_screen() && mismatch.severity > Severity::Visual {
            ties.push((Tie::SameScreen, mismatch.window.and(moment)));
        }
        // The days of a calendar are other widgets in each month.
        if wholes.days.contains(&mismatch.widget) {
            ties.push((Tie::SameCollection, mismatch.window.with("days").with(mismatch.kind.property())));
        }
        ties
    }

    fn wholes(&mut self, at: At) -> &Wholes {
        self.wholes.entry(at).or_insert_with(|| Wholes::of(&self.evidence.compare(&mut self.comparer, at)))
    }
}
