//! The life of each mismatch within a tour.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Comparison, Hidden, Kind, Mismatch, Noise};
use crate::Severity;
use crate::oracle::{Oracle, Scope};
use crate::state::{Action, EventKey, MismatchKey, Offer, Role, Side};
use crate::trace::{At, RESTART, Step};

/// How a mismatch ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It lasted as long as the tour.
    Never,
    Healed,
    /// Its window, page or context menu closed.
    WindowClosed,
    /// It was out of sight and went as it came into view, so nobody could have seen it.
    Refreshed,
}

/// Steps over which one mismatch stayed exactly the same.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub steps: Range<usize>,
    /// As at the first step. There are several if they are members of one collection.
    pub mismatches: Vec<Mismatch>,
    /// Whether each of `Scope::ALL` holds this widget.
    scopes: [bool; 4],
    /// The mismatches' key before it was made particular to this difference.
    pub plain_key: MismatchKey,
    /// The key of the difference that this one grew out of, if an event left one in the same widget.
    pub follows: Option<MismatchKey>,
    /// The event after which the sides came to have these values, or none for the start.
    trigger: Option<EventKey>,
    ending: Ending,
}

impl Stretch {
    pub fn is_in_scope_of(&self, oracle: Oracle) -> bool {
        self.scopes[oracle.scope() as usize]
    }
}

/// Steps over which one mismatch lasted, noise aside: an error, in the papers' sense.
#[derive(Clone, Debug)]
pub struct Episode<'a> {
    pub start: At,
    pub end: usize,
    pub stretches: Vec<&'a Stretch>,
    pub ending: Ending,
}

impl<'a> Episode<'a> {
    pub fn mismatch(&self) -> &'a Mismatch {
        &self.stretches[0].mismatches[0]
    }

    pub fn covers(&self, at: At) -> bool {
        at.tour == self.start.tour && (self.start.step..self.end).contains(&at.step)
    }

    /// The first step at which a person could see it.
    pub fn first_seen(&self) -> Option<usize> {
        self.stretches
            .iter()
            .find(|stretch| stretch.mismatches[0].hidden == Hidden::None)
            .map(|stretch| stretch.steps.start)
    }
}

#[derive(Default)]
pub struct Timeline {
    stretches: BTreeMap<MismatchKey, Vec<Stretch>>,
    /// The keys of the latest step's mismatches.
    open: Vec<MismatchKey>,
}

impl Timeline {
    /// Adds the next step. `earlier` is the comparison of the step before it.
    pub fn push(&mut self, index: usize, step: &Step, earlier: &Comparison, now: &Comparison, oracle: Oracle) {
        let acted = step.acts.before.as_ref().and_then(|act| earlier.views.before.offer(act.event));
        let shortcut = acted.filter(|offer| offer.action == Action::PressShortcut);
        let command = shortcut.map(|offer| Action::Click.on(earlier.views.before.widget(offer.place).key));
        let mut current: BTreeMap<MismatchKey, Vec<&Mismatch>> = BTreeMap::new();
        for mismatch in &now.mismatches {
            // Exits and hangs have no widget of their own, so the event that caused them tells them apart.
            let key = if mismatch.kind == Kind::Status {
                MismatchKey(mismatch.key.and(command.or(step.aim).unwrap_or_default()))
            } else {
                mismatch.key
            };
            current.entry(key).or_default().push(mismatch);
        }
        let is_running = step.states.before.is_running() && step.states.after.is_running();
        // Starting again heals nothing.
        let goes_on = is_running && step.aim != Some(RESTART);
        for key in self.open.iter().filter(|key| goes_on && !now.is_apart && !current.contains_key(key)) {
            // A side that stands still is not probed.
            let is_judged = |last: &&mut Stretch| last.mismatches[0].kind != Kind::Probed || step.acts.is_full();
            if let Some(last) = self.stretches.get_mut(key).and_then(|all| all.last_mut()).filter(is_judged) {
                last.ending = ending(&last.mismatches[0], acted, earlier, now);
            }
        }
        self.open = current.keys().copied().collect();

        for (plain_key, mismatches) in current {
            // The default oracle looks everywhere, and telling scopes apart would only cut its stretches short.
            let scopes = Scope::ALL.map(|scope| {
                oracle == Oracle::default()
                    || mismatches.iter().any(|mismatch| is_in_scope(mismatch, scope, acted, earlier, now))
            });
            let (stretches, first) = (self.stretches.entry(plain_key).or_default(), mismatches[0]);
            let mut key = if first.key == plain_key { first.particular_key() } else { plain_key };
            let (mut trigger, mut follows) = (step.aim, None);
            if let Some(last) = stretches.last_mut().filter(|last| last.steps.end == index) {
                let old = &last.mismatches[0];
                if last.mismatches.iter().map(|old| &old.values).eq(mismatches.iter().map(|new| &new.values)) {
                    if last.scopes == scopes && old.hidden == first.hidden {
                        last.steps.end += 1;
                        continue;
                    }
                    trigger = last.trigger;
                } else if first.is_of_presence() {
                    trigger = last.trigger;
                }
                if old.hidden == Hidden::None && first.hidden == Hidden::HiddenWindow {
                    last.ending = Ending::WindowClosed;
                }
                if old.gist() == first.gist() && old.severity == first.severity {
                    (key, follows) = (old.key, last.follows);
                } else {
                    follows = Some(old.key).filter(|old| *old != key && last.trigger.is_some());
                }
            }
            let mismatches = mismatches.into_iter().map(|mismatch| Mismatch { key, ..mismatch.clone() }).collect();
            let steps = index..index + 1;
            stretches.push(Stretch { steps, mismatches, scopes, plain_key, follows, trigger, ending: Ending::Never });
        }
    }

    /// The episodes of the tour numbered `tour` that `noise` does not explain.
    pub fn episodes<'a>(&'a self, tour: usize, noise: Option<&Noise>) -> Vec<Episode<'a>> {
        let mut episodes: Vec<Episode<'a>> = Vec::new();
        for stretches in self.stretches.values() {
            let first = episodes.len();
            for stretch in stretches {
                let is_noise = noise.is_some_and(|noise| {
                    stretch.mismatches.iter().all(|mismatch| noise.explains(mismatch, stretch.trigger))
                });
                match episodes[first..].last_mut().filter(|last| last.end == stretch.steps.start) {
                    Some(last) if is_noise => last.ending = Ending::Healed,
                    None if is_noise => {}
                    // What stays behind in a window that was only hidden is over, as far as anyone can see.
                    Some(last)
                        if last.ending != Ending::WindowClosed
                            && is_same_difference(last.mismatch(), &stretch.mismatches[0]) =>
                    {
                        (last.end, last.ending) = (stretch.steps.end, stretch.ending);
                        last.stretches.push(stretch);
                    }
                    _ => episodes.push(Episode {
                        start: At { tour, step: stretch.steps.start },
                        end: stretch.steps.end,
                        stretches: vec![stretch],
                        ending: stretch.ending,
                    }),
                }
            }
        }
        episodes
    }
}

fn is_same_difference(old: &Mismatch, new: &Mismatch) -> bool {
    old.key == new.key && old.severity == new.severity
}

fn ending(mismatch: &Mismatch, acted: Option<&Offer>, earlier: &Comparison, now: &Comparison) -> Ending {
    let side = mismatch.places.first().map_or(Side::Before, |(side, _)| side);
    let window_shows = now.views[side].shows_window(mismatch.window);
    // An extra widget that goes away is healing; one that both sides have put away with its page is not.
    let has_left_the_screen = || side == Side::Before && !now.views.before.has_widget(mismatch.widget);
    let opened_menu = acted.is_some_and(|offer| {
        offer.action == Action::Click && earlier.views.before.widget(offer.place).node.role == Role::Menu
    });
    match mismatch.hidden {
        Hidden::ClosedMenu if opened_menu => Ending::Refreshed,
        Hidden::HiddenWindow if window_shows => Ending::Refreshed,
        _ if mismatch.kind == Kind::Probed => Ending::Healed,
        // A window that does not open, or an exception, is not made good by what happens next.
        _ if mismatch.role.is_none() || (mismatch.is_of_window() && side == Side::Before) => Ending::Never,
        _ if window_shows && (mismatch.role.is_some_and(Role::is_member) || !has_left_the_screen()) => Ending::Healed,
        _ => Ending::WindowClosed,
    }
}

fn is_in_scope(
    mismatch: &Mismatch,
    scope: Scope,
    acted: Option<&Offer>,
    earlier: &Comparison,
    now: &Comparison,
) -> bool {
    let Some((side, place)) = mismatch.places.first() else { return true };
    match scope {
        // A test of a control that is gone or disabled cannot run, and so fails.
        Scope::Widget if mismatch.severity == Severity::Broken && !mismatch.is_of_window() => true,
        Scope::Widget => acted.is_some_and(|offer| earlier.views.before.widget(offer.place).key == mismatch.widget),
        Scope::ActiveWindow => now.views[side].active() == Some(place.window),
        Scope::VisibleWindows => mismatch.hidden != Hidden::HiddenWindow,
        Scope::AllWindows => true,
    }
}
