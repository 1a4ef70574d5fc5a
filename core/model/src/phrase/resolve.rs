//! Finds the widget that a step means.

use std::collections::BTreeMap;

use super::naming::{Fit, fold};
use super::{Phrase, Reading};
use crate::state::words::quote;
use crate::state::{Action, Offer, Place, Prop, Role, View};

const CANDIDATES_NAMED: usize = 5;

/// What a driver is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub place: Place,
    pub action: Action,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unresolved {
    /// With the controls that come nearest.
    Nothing(Vec<Place>),
    Several(Vec<Place>),
    /// It is disabled, in a closed menu or behind something.
    Unavailable(Target),
}

impl Phrase {
    pub fn resolve(&self, view: &View) -> Result<Target, Unresolved> {
        let (available, others): (Vec<_>, Vec<_>) = view.offers().iter().partition(|offer| offer.is_possible());
        let targets = self.targets(view, &available);
        match self.best(view, &targets)[..] {
            [target] => Ok(target),
            [] => Err(match self.best(view, &self.targets(view, &others)).first() {
                Some(target) => Unresolved::Unavailable(*target),
                None => Unresolved::Nothing(self.nearest(view, &targets)),
            }),
            ref several => Err(Unresolved::Several(several.iter().map(|target| target.place).collect())),
        }
    }

    /// For each widget that can take this step, the action that does it, and whether the widget lists the very one.
    fn targets(&self, view: &View, offers: &[&Offer]) -> Vec<(Target, Fit)> {
        let (wanted, alike) = match self.action {
            Action::TypeText if self.text.parse::<u32>().is_ok() => (Action::TypeNumber, Action::TypeText),
            Action::TypeText if self.text == Action::TypeUnfit.text() => (Action::TypeUnfit, Action::TypeText),
            Action::TypeText => (Action::TypeText, Action::TypeNumber),
            Action::Click => (Action::Click, Action::Select),
            Action::Select => (Action::Select, Action::Click),
            other => (other, other),
        };
        let mut listed: BTreeMap<Place, Vec<Action>> = BTreeMap::new();
        offers.iter().for_each(|offer| listed.entry(offer.place).or_default().push(offer.action));
        let target = |(place, actions): (Place, Vec<Action>)| {
            let can_be_tried = wanted.fits_any_widget() && view.windows[place.window].root().node.is(Prop::RealInput);
            let action = [wanted, alike].into_iter().find(|action| actions.contains(action));
            let fit = if action == Some(wanted) { Fit::Exact } else { Fit::Loose };
            Some((Target { place, action: action.or(can_be_tried.then_some(wanted))? }, fit))
        };
        listed.into_iter().filter_map(target).collect()
    }

    fn best(&self, view: &View, targets: &[(Target, Fit)]) -> Vec<Target> {
        let fits = targets.iter().filter_map(|(target, action)| {
            let fit = self.readings.iter().filter_map(|reading| reading.fit(view, target.place)).min()?;
            Some(((fit, *action), *target))
        });
        let fits: Vec<_> = fits.collect();
        let best = fits.iter().map(|(fit, _)| *fit).min();
        fits.into_iter().filter(|(fit, _)| Some(*fit) == best).map(|(_, target)| target).collect()
    }

    fn nearest(&self, view: &View, targets: &[(Target, Fit)]) -> Vec<Place> {
        let wanted = &self.readings[0].widget;
        let caption = fold(wanted.caption().unwrap_or_default());
        let mut places: Vec<_> = targets.iter().map(|(target, _)| target.place).collect();
        places.sort_by_cached_key(|place| {
            let node = &view.widget(*place).node;
            let unlikeness = 1.0 - strsim::sorensen_dice(&caption, &fold(node.caption()));
            ((unlikeness * 10.0) as u8, wanted.role != Some(node.role))
        });
        places
    }
}

impl Reading {
    fn fit(&self, view: &View, place: Place) -> Option<[(Fit, Fit); 2]> {
        let window = &view.windows[place.window];
        let own = self.widget.fit(view.widget(place))?;
        let Some(within) = &self.within else {
            // Findings always name a member's collection, so a step without one rather means something else.
            let fit = if view.widget(place).collection.is_some() { Fit::Loose } else { Fit::Exact };
            return Some([own, (fit, fit)]);
        };
        let around = window.lineage(place.widget).skip(1).filter_map(|above| within.fit(&window.widgets[above]));
        Some([own, around.min()?])
    }
}

impl Unresolved {
    /// Why the step cannot be taken. `view` may have other texts than the one that it was tried on, but not other places.
    pub fn words(&self, view: &View) -> String {
        let list = |places: &[Place], name: fn(&View, Place) -> String| {
            let names: Vec<_> = places.iter().take(CANDIDATES_NAMED).map(|place| name(view, *place)).collect();
            names.join(", ")
        };
        match self {
            Self::Nothing(nearest) if nearest.is_empty() => "nothing there can take that action".to_owned(),
            Self::Nothing(nearest) => format!("there is no such control; the nearest: {}", list(nearest, name)),
            Self::Several(places) => format!("it fits {} controls: {}", places.len(), list(places, whereabouts)),
            Self::Unavailable(Target { place, .. }) if view.widget(*place).enabled => {
                format!("{} is hidden or behind something", name(view, *place))
            }
            Self::Unavailable(Target { place, .. }) => format!("{} is disabled", name(view, *place)),
        }
    }
}

fn name(view: &View, place: Place) -> String {
    view.windows[place.window].describe(place.widget)
}

/// With the words that a step would need to tell it from its twin.
fn whereabouts(view: &View, place: Place) -> String {
    let window = &view.windows[place.window];
    let home = window.lineage(place.widget).skip(1).find_map(|above| {
        let node = &window.widgets[above].node;
        match node.get(Prop::Heading) {
            _ if !node.caption().is_empty() || node.role.family() == Role::Window => Some(window.describe(above)),
            "" => None,
            heading => Some(format!("{} {}", node.role.words(), quote(heading))),
        }
    });
    home.map_or_else(|| name(view, place), |home| format!("{} in {home}", name(view, place)))
}
