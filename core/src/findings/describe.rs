//! Puts a cause into words that an outsider understands.

use std::collections::BTreeSet;

use super::headline::headline;
use super::{Cause, Finding, Lifetime, Sighting, Standing};
use crate::evidence::Evidence;
use crate::oracle::{Comparer, Comparison, Ending, Kind, Mismatch, Veil};
use crate::state::words::{brief, capitalise, count};
use crate::state::{Prop, Side, Window};
use crate::trace::{At, Step};

/// How many of the controls inside a missing or added one are named.
const CONTENTS_NAMED: usize = 40;

pub struct Describer<'a> {
    evidence: &'a Evidence,
    comparer: Comparer,
}

impl<'a> Describer<'a> {
    pub fn new(evidence: &'a Evidence) -> Self {
        Self { evidence, comparer: evidence.comparer() }
    }

    pub fn describe(&mut self, cause: &Cause<'_>) -> Finding {
        let (root, sighting) = (cause.root(), cause.root().best());
        let (mismatch, comparison) = (sighting.mismatch(), self.compare(sighting.at));
        let scene = locate(mismatch, &comparison);
        let steps: Vec<_> =
            self.evidence.trace(sighting.at.tour).steps[..=sighting.at.step].iter().filter_map(words_of).collect();
        let (kind, mut title) = match (cause.is_renaming, cause.is_inert, &mismatch.stand_in) {
            (true, _, Some(new)) => ("renamed", format!("{} is now {new}", mismatch.values.before)),
            (_, true, _) => ("no-effect", format!("{} does nothing", self.trigger(sighting).unwrap_or_default())),
            _ => headline(mismatch, scene, steps.last()),
        };
        let widgets: BTreeSet<_> = cause
            .members
            .iter()
            .flat_map(|member| &member.best().stretch.mismatches)
            .map(|member| member.widget)
            .collect();
        if widgets.len() > 1 && !cause.is_inert {
            title = format!("{title} (and {})", count(widgets.len() - 1, "related difference"));
        }
        let has_healed = root.ended(Ending::Healed);
        let ends_with_window = !has_healed && root.ended(Ending::WindowClosed);
        Finding {
            id: cause.id.short(),
            severity: cause.severity,
            kind: kind.to_owned(),
            title: capitalise(&title),
            window: self.window_title(sighting, scene),
            widget: self.members(cause).join("; "),
            property: property(mismatch.kind).to_owned(),
            before: values(sighting, Side::Before),
            after: mismatch
                .stand_in
                .clone()
                .filter(|_| cause.is_renaming)
                .unwrap_or_else(|| values(sighting, Side::After)),
            lifetime: if has_healed || ends_with_window { Lifetime::Transient } else { Lifetime::Persistent },
            ends_with_window,
            steps,
            confirmed: root.standing == Standing::Confirmed,
            accepted: false,
            recurrence: root.recurrence,
            detail: detail(cause),
            at: sighting.at,
            places: mismatch.places,
            keys: cause.members.iter().map(|member| member.key).collect(),
        }
    }

    fn compare(&mut self, at: At) -> Comparison {
        self.comparer.compare_step(&self.evidence.step(at).states, self.evidence.trace(at.tour).errand.alone)
    }

    fn trigger(&self, sighting: &Sighting<'_>) -> Option<String> {
        let event = self.evidence.graphs[sighting.lead()].event(sighting.trigger?)?;
        Some(event.words.strip_prefix("click ").map_or_else(|| format!("trying to {}", event.words), str::to_owned))
    }

    fn window_title(&self, sighting: &Sighting<'_>, scene: Option<(&Window, usize)>) -> String {
        let event = sighting.trigger.and_then(|trigger| self.evidence.graphs[sighting.lead()].event(trigger));
        scene
            .map(|(window, _)| window.root().node.get(Prop::Name))
            .or(event.map(|event| &*event.window_title))
            .unwrap_or_default()
            .to_owned()
    }

    /// Names every widget of the cause, and the control that was used if the fault lies with it.
    fn members(&mut self, cause: &Cause<'_>) -> Vec<String> {
        let root = cause.root().best();
        let event = root.trigger.and_then(|trigger| self.evidence.graphs[root.lead()].event(trigger));
        let blames_trigger = cause.is_inert || root.mismatch().role.is_none() || root.mismatch().is_of_window();
        let mut names: Vec<_> = event.filter(|_| blames_trigger).map(|event| event.trail.clone()).into_iter().collect();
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

fn words_of(step: &Step) -> Option<String> {
    let (side, act) = step.acts.first()?;
    Some(match (side, step.acts.is_full()) {
        (_, true) => act.words.clone(),
        (Side::Before, false) => format!("{} (old version only)", act.words),
        (Side::After, false) => format!("{} (new version only)", act.words),
    })
}

fn values(sighting: &Sighting<'_>, side: Side) -> String {
    let values: Vec<_> = sighting.stretch.mismatches.iter().map(|mismatch| mismatch.values[side].as_str()).collect();
    values.join("\n")
}

fn property(kind: Kind) -> &'static str {
    match kind {
        Kind::Status => "status",
        Kind::Exception | Kind::Fixed => "exception",
        Kind::Launch => "launched",
        Kind::FailedRequest => "request",
        Kind::Sent => "sent",
        Kind::Missing | Kind::Added => "present",
        Kind::Moved => "place",
        Kind::Differs(prop) => prop.code(),
    }
}

fn detail(cause: &Cause<'_>) -> String {
    let mismatch = cause.root().mismatch();
    match &mismatch.stand_in {
        Some(_) if cause.is_renaming => {
            "This match was doubtful: the two only stand in the same spot. They were tried, and had the same effect."
                .to_owned()
        }
        Some(other) if mismatch.kind == Kind::Missing => {
            format!("In its spot is {other}, which was not seen to have the same effect.")
        }
        _ if mismatch.veil == Veil::HiddenWindow => "The window was hidden whenever this was seen.".to_owned(),
        _ => mismatch.detail.clone(),
    }
}
