//! Puts a cause into words that an outsider understands.

mod explanation;
mod line_diff;
mod scenery;

use std::collections::BTreeSet;

use self::line_diff::line_diff;
use super::headline::{REDESIGN, first_and_rest, headline, of_a_whole, of_relocation, others};
use super::{Basis, Finding, Lifetime, Member};
use crate::compare::{Comparer, Comparison, Ending, Facts, Hidden, Kind, Mismatch};
use crate::evidence::Evidence;
use crate::gallery::Illustration;
use crate::notes::{Note, Notes};
use crate::patch::Blame;
use crate::state::words::{brief, capitalise, count, quote, sounds_like_closing};
use crate::state::{Action, Pair, Prop, Side, Window};
use crate::trace::{At, RESTART, Step};
use crate::verdict::{Cause, ConfirmationStatus, Difference, Harm, Nature, Occurrence, SECOND_STEP, Suspect};

/// How many of the controls inside a missing or added one are named.
const CONTENTS_NAMED: usize = 40;

pub struct Describer<'a> {
    evidence: &'a Evidence,
    comparer: Comparer,
    notes: Notes<'a>,
    blame: Blame<'a>,
}

impl<'a> Describer<'a> {
    pub fn new(evidence: &'a Evidence, notes: &'a [Note]) -> Self {
        Self { evidence, comparer: evidence.comparer(), notes: Notes::new(notes), blame: Blame::new(evidence) }
    }

    pub fn describe(&mut self, cause: &Cause<'_>) -> Finding {
        let (root, occurrence) = (cause.root(), cause.root().best());
        let (mismatch, comparison) = (occurrence.mismatch(), self.compare(occurrence.at));
        let scene = locate(mismatch, &comparison);
        let steps: Vec<_> = self.evidence.tours.trace(occurrence.at.tour).steps[..=occurrence.at.step]
            .iter()
            .filter_map(words_of)
            .collect();
        let members = cause.members.iter().flat_map(|member| &member.best().stretch.mismatches);
        let widgets = members.map(|member| member.widget).collect::<BTreeSet<_>>().len();
        let evidence = self.evidence;
        let of_after = |event| evidence.graphs.after.event(event).expect("a cause names only known events");
        let trigger = self.trigger(occurrence).unwrap_or_default();
        let (kind, mut title) = match cause.nature {
            Nature::Renaming => (
                "renamed",
                format!("{} is now {}", mismatch.values.before, mismatch.stand_in.as_deref().unwrap_or_default()),
            ),
            Nature::Inert => ("no-effect", format!("{trigger} does nothing")),
            Nature::Relocation(event) => ("moved", of_relocation(mismatch, of_after(event), evidence)),
            Nature::SecondStep(event) => {
                (SECOND_STEP, format!("{trigger} does its job only if you then {}", of_after(event).wording.words))
            }
            Nature::Theme => {
                ("theme", format!("the theme is different: {} have other colours or fonts", count(widgets, "widget")))
            }
            Nature::Plain if let Some(whole) = of_a_whole(cause, scene) => whole,
            Nature::Plain => headline(mismatch, scene, steps.last(), occurrence.trigger == Some(RESTART)),
        };
        if widgets > 1 && kind != REDESIGN && matches!(cause.nature, Nature::Plain | Nature::Relocation(_)) {
            title = format!("{title} ({})", others(cause, widgets - 1));
        }
        if let Some((old, new)) = cause.altered_start {
            title = format!(
                "{title}, where {} begins as {} instead of {}",
                quote(&old.wording.caption),
                quote(&new.wording.first_value),
                quote(&old.wording.first_value)
            );
        }
        let (notes, is_explained) = self.explanation(cause);
        // A theme or a new place stays, though the pointer or a closed window may hide it.
        let can_end = !matches!(cause.nature, Nature::Theme | Nature::Relocation(_));
        let has_healed = can_end && root.ended(Ending::Healed);
        let ends_with_window = can_end && !has_healed && root.ended(Ending::WindowClosed);
        let detail = self.detail(cause);
        let sightings = root.occurrences.iter().map(|occurrence| occurrence.at);
        let suspects = self.blame.suspects(sightings, &[&mismatch.values.after, &detail]);
        let (messages, titles) = (self.messages(cause, &detail), self.titles(cause));
        let shortcut = self.shortcut(cause, steps.len());
        Finding {
            id: cause.id.short(),
            severity: cause.severity,
            kind: kind.to_owned(),
            title: capitalise(&title),
            window: self.window_title(occurrence, scene),
            widget: self.names(cause).join("; "),
            members: self.members(cause),
            property: mismatch.kind.property().to_owned(),
            before: values(occurrence, Side::Before),
            after: mismatch
                .stand_in
                .clone()
                .filter(|_| cause.nature == Nature::Renaming)
                .or_else(|| {
                    if let Nature::Relocation(event) = cause.nature {
                        Some(format!("{} > {}", of_after(event).wording.window_title, of_after(event).wording.trail))
                    } else {
                        None
                    }
                })
                .unwrap_or_else(|| values(occurrence, Side::After)),
            lifetime: if has_healed || ends_with_window { Lifetime::Transient } else { Lifetime::Persistent },
            ends_with_window,
            steps,
            confirmed: root.status == ConfirmationStatus::Confirmed,
            accepted: false,
            recurrence: root.recurrence,
            detail,
            reason: String::new(),
            notes,
            obsolete: Vec::new(),
            code: suspects.iter().map(|function| function.name.clone()).collect(),
            basis: Basis {
                is_explained,
                is_harmful: cause.harm() == Harm::ErrorOrLoss,
                looks_deliberate: cause.harm() == Harm::LooksDeliberate,
                differences: Difference::all_of(cause),
                at: occurrence.at,
                places: mismatch.places,
                keys: cause.members.iter().map(|member| member.key).collect(),
                illustration: cause.members.iter().find_map(|member| illustration(member, evidence)),
                menus: scene.map(|(window, index)| scenery::closed_menus(window, index)).unwrap_or_default(),
                shortcut,
                suspects: scenery::ids(&suspects, &evidence.settings.changes),
                messages,
                titles,
            },
        }
    }

    fn compare(&mut self, at: At) -> Comparison {
        self.evidence.compare(&mut self.comparer, at)
    }

    fn trigger(&self, occurrence: &Occurrence<'_>) -> Option<String> {
        let event = self.evidence.graphs[occurrence.lead()].event(occurrence.trigger?)?;
        Some(if event.action == Action::Click {
            event.wording.control.clone()
        } else {
            format!("trying to {}", event.wording.words)
        })
    }

    fn window_title(&self, occurrence: &Occurrence<'_>, scene: Option<(&Window, usize)>) -> String {
        let event = occurrence.trigger.and_then(|trigger| self.evidence.graphs[occurrence.lead()].event(trigger));
        scene
            .map(|(window, _)| window.root().node.get(Prop::Name))
            .or(event.map(|event| &*event.wording.window_title))
            .unwrap_or_default()
            .to_owned()
    }

    fn detail(&self, cause: &Cause<'_>) -> String {
        let mismatch = cause.root().mismatch();
        match cause.nature {
            Nature::Renaming => {
                "This match was doubtful: the two only stand in the same spot. They were tried, and had the same effect."
                    .to_owned()
            }
            Nature::Relocation(_) | Nature::SecondStep(_) => "Its tests take the new version's own way to it.".to_owned(),
            _ if mismatch.kind == Kind::Missing && !mismatch.is_of_window() => {
                let rival = self.rival(mismatch);
                rival.map_or_else(String::new, |rival| format!("{rival}, which was not seen to have the same effect."))
            }
            _ if mismatch.kind.is_of_output() && let Some(Facts::Outputs(outputs)) = mismatch.facts.as_deref() => {
                line_diff(first_and_rest(outputs).as_ref().map(|output| output.content.as_str()))
            }
            _ if mismatch.hidden == Hidden::HiddenWindow => "The window was hidden whenever this was seen.".to_owned(),
            _ => mismatch.detail.clone(),
        }
    }

    /// The new control that a missing one might have become.
    fn rival(&self, mismatch: &Mismatch) -> Option<String> {
        let graphs = &self.evidence.graphs;
        let own = graphs.before.all_events().find(|event| event.widget == mismatch.widget);
        let own = own.filter(|own| !own.wording.caption.is_empty() && !sounds_like_closing(&own.wording.caption));
        let mut new = graphs.after.all_events().filter(|event| event.matching.counterpart.is_none());
        match own.and_then(|own| {
            new.find(|event| event.wording.caption == own.wording.caption && event.window != own.window)
        }) {
            Some(namesake) => {
                Some(format!("A control of that name is in window {}", quote(&namesake.wording.window_title)))
            }
            None => mismatch.stand_in.as_ref().map(|other| format!("In its spot is {other}")),
        }
    }

    fn members(&mut self, cause: &Cause<'_>) -> Vec<Member> {
        let mut members = Vec::new();
        for suspect in &cause.members {
            let comparison = self.compare(suspect.best().at);
            for mismatch in &suspect.best().stretch.mismatches {
                let widget =
                    locate(mismatch, &comparison).map(|(window, index)| window.trail(index)).unwrap_or_default();
                let Pair { before, after } = match mismatch.is_of_presence() {
                    true => mismatch.places.map(|place| place.is_some().to_string()),
                    false => mismatch.values.clone(),
                };
                let member = Member { widget, property: mismatch.kind.property().to_owned(), before, after };
                members.extend((!members.contains(&member)).then_some(member));
            }
        }
        members
    }

    /// Names every widget of the cause, and the control that was used if the fault lies with it.
    fn names(&mut self, cause: &Cause<'_>) -> Vec<String> {
        let root = cause.root().best();
        let event = root.trigger.and_then(|trigger| self.evidence.graphs[root.lead()].event(trigger));
        let blames_trigger = cause.nature == Nature::Inert
            || matches!(cause.nature, Nature::SecondStep(_))
            || root.mismatch().role.is_none()
            || root.mismatch().is_of_window();
        let mut names: Vec<_> =
            event.filter(|_| blames_trigger).map(|event| event.wording.trail.clone()).into_iter().collect();
        for member in &cause.members {
            let comparison = self.compare(member.best().at);
            for mismatch in &member.best().stretch.mismatches {
                let Some((window, index)) = locate(mismatch, &comparison) else { continue };
                let is_whole = mismatch.is_of_presence() && !mismatch.is_of_window();
                let inside = &window.widgets[index + 1..if is_whole { window.widgets[index].end } else { index + 1 }];
                let contents: Vec<_> = inside
                    .iter()
                    .map(|widget| brief(widget.node.caption()))
                    .filter(|caption| !caption.is_empty())
                    .take(CONTENTS_NAMED)
                    .collect();
                let trail = window.trail(index);
                names.push(if contents.is_empty() { trail } else { format!("{trail} ({})", contents.join(", ")) });
            }
        }
        let mut seen = BTreeSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }
}

fn locate<'a>(mismatch: &Mismatch, comparison: &'a Comparison) -> Option<(&'a Window, usize)> {
    let (side, place) = mismatch.places.first()?;
    Some((&comparison.views[side].windows[place.window], place.widget))
}

/// The screenshot that is most like the step at which the finding's steps end.
fn illustration(suspect: &Suspect<'_>, evidence: &Evidence) -> Option<Illustration> {
    let best = suspect.mismatch();
    let candidates = evidence.gallery.motifs().filter_map(|(at, motif)| {
        let episode = suspect.episodes.iter().find(|episode| episode.covers(at))?;
        let stretch = episode.stretches.iter().find(|stretch| stretch.steps.contains(&at.step))?;
        let shown = stretch.mismatches.iter().find(|mismatch| mismatch.widget == motif.widget)?;
        Some(((shown.values != best.values, shown.widget != best.widget, at.step), at, motif.key))
    });
    candidates.min().map(|(_, at, motif)| Illustration { at, motif })
}

fn words_of(step: &Step) -> Option<String> {
    let (side, act) = step.acts.first()?;
    Some(match (side, step.acts.is_full()) {
        (_, true) => act.words.clone(),
        (Side::Before, false) => format!("{} (old version only)", act.words),
        (Side::After, false) => format!("{} (new version only)", act.words),
    })
}

fn values(occurrence: &Occurrence<'_>, side: Side) -> String {
    let values: Vec<_> = occurrence.stretch.mismatches.iter().map(|mismatch| mismatch.values[side].as_str()).collect();
    values.join("\n")
}
