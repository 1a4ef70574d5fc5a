//! Cuts a run down to some findings: their steps and the controls on the way, and nothing else that the run saw.

use std::io::Cursor;

use rustc_hash::FxHashSet;

use super::{Parts, parts, rebuilt};
use crate::bundle::{Judgement, RunInfo};
use crate::compare::{Comparison, Kind, Mismatch};
use crate::evidence::Evidence;
use crate::gallery::{Motif, Photo, Screenshot};
use crate::geometry::Rect;
use crate::state::{Incident, IncidentKind, Key, Pair, Place, Prop, Role, Side, Snapshot, Status, Widget, WidgetKey};
use crate::trace::{At, Purpose, Step, TourRequest, Trace};
use crate::{Finding, Summary, Verdict};

/// What a widget is known by. One that the steps go through must keep these.
const IDENTITY: [Prop; 8] =
    [Prop::Name, Prop::Origin, Prop::Id, Prop::Label, Prop::Class, Prop::Heading, Prop::Tooltip, Prop::Icon];
const MARGIN_OF_A_CROP: f64 = 4.0;

pub fn excerpt(evidence: &Evidence, summary: &Summary, is_chosen: &dyn Fn(&Finding) -> bool) -> (Evidence, Summary) {
    let mut kept = summary.clone();
    [&mut kept.findings, &mut kept.unconfirmed, &mut kept.flaky].into_iter().for_each(|list| list.retain(is_chosen));
    let keys: FxHashSet<_> = kept.all_findings().flat_map(|finding| finding.basis.keys.clone()).collect();
    let episodes = (0..evidence.tours.len()).flat_map(|tour| evidence.episodes(tour));
    let own = episodes.filter(|episode| keys.contains(&episode.mismatch().key));
    let cutter = Cutter { evidence, spots: own.map(|episode| episode.mismatch().spot).collect() };

    let mut cut = Evidence::new(evidence.settings.clone(), evidence.oracle);
    for basis in kept.all_findings_mut().map(|finding| &mut finding.basis) {
        cut.absorb(cutter.trace(basis.at));
        basis.at.tour = cut.tours.len() - 1;
        let found = basis.illustration.and_then(|illustration| evidence.gallery.find(illustration));
        let screenshot = found.and_then(|(screenshot, motif)| close_up(screenshot, motif));
        basis.illustration = basis.illustration.filter(|_| screenshot.is_some());
        basis.illustration.iter_mut().for_each(|illustration| illustration.at.tour = basis.at.tour);
        cut.illustrate(screenshot.into_iter().collect());
    }

    // Why a finding was accepted is the user's own affair.
    kept.all_findings_mut().for_each(|finding| (finding.accepted, finding.reason) = (false, String::new()));
    // What was left out may be anything, so an excerpt is never clean.
    let fails = kept.findings.iter().any(|finding| finding.fails(evidence.settings.fail_on));
    kept.verdict = if fails { Verdict::Regressed } else { Verdict::Incomplete };
    kept.unfinished = vec!["this is an excerpt; the rest of the run was left out".to_owned()];
    (kept.skipped, kept.untested, kept.stale, kept.unused_pins, kept.identical, kept.patched) = Default::default();
    kept.tasks.clear();
    kept.glance.tasks.clear();
    // These two may name what lies on no finding's way.
    kept.all_findings_mut().for_each(|finding| finding.basis.shortcut.clear());
    if !kept.all_findings().any(|finding| finding.window.contains(&kept.glance.name)) {
        kept.glance.name.clear();
    }
    (kept.changes, kept.unmeasured, kept.unguided, kept.coverage.patch) = Default::default();
    let mut about = RunInfo { notes: Vec::new(), accepted: Vec::new(), patched: Vec::new(), ..summary.about.clone() };
    (about.settings.pins, about.settings.written, about.settings.changes) = Default::default();
    about.review.0.retain(|id, _| kept.all_findings().any(|finding| finding.id == *id));
    about.excerpt = Some(Box::new(Judgement::of(&kept)));
    let summary = Summary { about, ..kept }.with_bands(&cut);
    (cut, summary)
}

struct Cutter<'a> {
    evidence: &'a Evidence,
    /// Those of the chosen findings' mismatches.
    spots: FxHashSet<Key>,
}

impl Cutter<'_> {
    fn trace(&self, end: At) -> Trace {
        let (trace, mut comparer) = (self.evidence.tours.trace(end.tour), self.evidence.comparer());
        let steps = &trace.steps[..=end.step];
        let comparisons: Vec<_> =
            steps.iter().map(|step| comparer.compare_step(&step.states, trace.request.alone)).collect();
        let mut needed = FxHashSet::default();
        for (index, comparison) in comparisons.iter().enumerate() {
            for side in Side::BOTH {
                let (view, act) =
                    (&comparison.views[side], steps.get(index + 1).and_then(|next| next.acts[side].as_ref()));
                let acted = act.and_then(|act| view.offer(act.event)).map(|offer| offer.place);
                for place in self.places(comparison, side).chain(acted) {
                    let window = &view.windows[place.window];
                    // A widget is known by how many of its like come before it.
                    let lineage = Vec::from_iter(window.lineage(place.widget).map(|above| &window.widgets[above]));
                    let twins = window.widgets.iter().filter(|other| {
                        let is_like =
                            |own: &&Widget| own.first_alike == other.first_alike && own.ordinal >= other.ordinal;
                        lineage.iter().copied().filter(is_like).any(|own| own.node.caption() == other.node.caption())
                    });
                    needed.extend(twins.map(|widget| widget.key));
                }
            }
        }
        let step = |(step, comparison): (&Step, &Comparison)| Step {
            states: Pair::from_fn(|side| self.state(&step.states[side], comparison, side, &needed)),
            reach: Default::default(),
            ..step.clone()
        };
        let request = TourRequest::new(Purpose::Replay, trace.request.alone);
        Trace::new(request, steps.iter().zip(&comparisons).map(step).collect())
    }

    /// Where one side has the widgets that the chosen findings are about.
    fn places(&self, comparison: &Comparison, side: Side) -> impl Iterator<Item = Place> {
        let own = comparison.mismatches.iter().filter(|mismatch| self.spots.contains(&mismatch.spot));
        own.filter_map(move |mismatch| mismatch.places[side])
    }

    fn state(&self, state: &Snapshot, comparison: &Comparison, side: Side, needed: &FxHashSet<WidgetKey>) -> Snapshot {
        let (view, other) = (&comparison.views[side], &comparison.views[side.other()]);
        let subjects: Vec<_> = self.places(comparison, side).collect();
        let partner = |place: Place| comparison.pairing.partner(side, place).map(|partner| other.widget(partner));
        let is_needed = |place: Place| {
            [Some(view.widget(place)), partner(place)].into_iter().flatten().any(|widget| needed.contains(&widget.key))
        };
        let make = |place: Place| -> Parts {
            let is_inside = |subject: &Place| {
                let end = if partner(*subject).is_some() { subject.widget + 1 } else { view.widget(*subject).end };
                subject.window == place.window && (subject.widget..end).contains(&place.widget)
            };
            let (role, mut props, actions) = parts(&view.widget(place).node);
            match partner(place) {
                _ if subjects.iter().any(is_inside) => {}
                _ if !is_needed(place) => {
                    return (Role::Group, [(Prop::Visible, "false".to_owned())].into(), Vec::new());
                }
                partner => props.retain(|prop, value| {
                    let is_use = matches!(prop, Prop::Expanded | Prop::Blocked | Prop::Visible) || prop.is_geometry();
                    let is_content = matches!(prop, Prop::Text | Prop::Overlaps | Prop::Covered)
                        || prop.is_picture()
                        || matches!(prop, Prop::Generated | Prop::Format | Prop::Rest);
                    let is_shared = partner.is_none_or(|partner| partner.node.get(*prop) == value);
                    IDENTITY.contains(prop) || is_use || (is_shared && !is_content)
                }),
            }
            (role, props, actions)
        };
        let windows = view.windows.iter().enumerate();
        let is_own = |incident: &&Incident| {
            let mut own = comparison.mismatches.iter().filter(|own| self.spots.contains(&own.spot));
            own.any(|own| match own.kind {
                Kind::Exception | Kind::Fixed => own.spot == incident.origin(),
                Kind::Logged => incident.kind == IncidentKind::Logged && own.values[side].ends_with(&incident.message),
                Kind::Launch => incident.kind == IncidentKind::Launch,
                Kind::FailedRequest | Kind::Sent | Kind::Written | Kind::Copied | Kind::Probed => {
                    own.values[side].contains(&incident.name)
                }
                _ => false,
            })
        };
        let mut status = state.status.clone();
        let is_about_it = |own: &Mismatch| own.kind == Kind::Status && self.spots.contains(&own.spot);
        if let Status::Exited { output, .. } | Status::Hung { stack: output } | Status::NotStarted { output, .. } =
            &mut status
            && !comparison.mismatches.iter().any(is_about_it)
        {
            output.clear();
        }
        Snapshot {
            status,
            windows: windows.map(|(window, flat)| rebuilt(flat, 0, &|widget| make(Place { window, widget }))).collect(),
            incidents: state.incidents.iter().filter(is_own).cloned().collect(),
        }
    }
}

/// The rest of the screen may show anything.
fn close_up(screenshot: &Screenshot, motif: &Motif) -> Option<Screenshot> {
    let photos =
        Pair::from_fn(|side| crop(screenshot.photos[side].as_ref()?, motif.outlines[side]?.padded(MARGIN_OF_A_CROP)));
    photos.first().is_some().then(|| Screenshot { at: screenshot.at, photos, motifs: vec![motif.clone()] })
}

fn crop(photo: &Photo, wanted: Rect) -> Option<Photo> {
    let mut decoder = png::Decoder::new(Cursor::new(&photo.png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let (colours, whole) = (reader.output_color_type().0, reader.info().size());
    let area = wanted.overlap(Rect { width: whole.0.into(), height: whole.1.into(), ..photo.area })?;
    let [left, top, width, height] =
        [area.x - photo.area.x, area.y - photo.area.y, area.width, area.height].map(|pixels| pixels as usize);
    let mut pixels = Vec::new();
    for line in 0..top + height {
        let row = reader.next_row().ok()??;
        let part = row.data().get(left * colours.samples()..(left + width) * colours.samples())?;
        pixels.extend(part.iter().filter(|_| line >= top));
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colours);
    encoder.write_header().ok()?.write_image_data(&pixels).ok()?;
    Some(Photo { area, png: file.into() })
}
