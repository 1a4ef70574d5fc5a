//! A run, as much of it as the pages know: what is in its bundle, what it came to, and all that it recorded.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::bands::{Bands, Detail};
use super::map::EventMap;
use super::route::{Page, Route};
use crate::bundle::{Reader, RunInfo};
use crate::compare::{Comparison, Mask, Mismatch};
use crate::evidence::Evidence;
use crate::gallery::{Gallery, Motif, Screenshot};
use crate::state::{MismatchKey, Pair, Prop, Side};
use crate::summary::judge;
use crate::trace::At;
use crate::{BundleError, Finding, Oracle, Severity, Summary};

/// A bundle whose tours are still unread.
pub struct Run {
    pub bundle: Arc<[u8]>,
    pub about: RunInfo,
    pub gallery: Gallery,
    pub launches: usize,
    /// The oracle that the page opens with, which links need not name.
    pub usual_oracle: Oracle,
}

impl Run {
    pub fn open(bundle: Arc<[u8]>, usual_oracle: Option<Oracle>) -> Result<Self, BundleError> {
        let Reader { about, gallery, tours, .. } = Reader::open(bundle.clone())?;
        Ok(Self {
            bundle,
            usual_oracle: usual_oracle.unwrap_or(about.settings.oracle),
            about,
            gallery,
            launches: tours,
        })
    }

    pub fn is_rip(&self) -> bool {
        self.about.settings.mode.has_one_side()
    }

    /// Whether another oracle can be applied to it.
    pub fn can_be_judged(&self) -> bool {
        !self.is_rip() && self.about.excerpt.is_none()
    }

    pub fn href(&self, page: Page, oracle: Oracle) -> String {
        Route { page, oracle: (oracle != self.usual_oracle).then_some(oracle) }.to_string()
    }
}

/// What one oracle made of a run. It is enough for the overview and the findings.
pub struct Digest {
    pub run: Arc<Run>,
    pub summary: Summary,
}

impl Digest {
    pub fn is_rip(&self) -> bool {
        self.run.is_rip()
    }

    /// A link that keeps the oracle.
    pub fn href(&self, page: Page) -> String {
        self.run.href(page, self.summary.oracle)
    }

    pub fn finding(&self, id: &str) -> Option<&Finding> {
        self.summary.all_findings().find(|finding| finding.id == id)
    }

    /// Whether it deserves a look.
    pub fn is_major(&self, finding: &Finding) -> bool {
        finding.fails(self.run.about.settings.fail_on.min(Severity::Changed))
    }

    pub fn screenshot(&self, finding: &Finding) -> Option<(&Screenshot, &Motif)> {
        self.run.gallery.find(finding.basis.illustration?)
    }
}

/// A digest with the evidence behind it. What only one page needs is worked out when that page is first opened.
pub struct Report {
    pub digest: Arc<Digest>,
    pub evidence: Evidence,
    map: OnceLock<EventMap>,
    telling_bands: OnceLock<Bands>,
    full_bands: OnceLock<Bands>,
}

impl Deref for Report {
    type Target = Digest;

    fn deref(&self) -> &Digest {
        &self.digest
    }
}

impl Report {
    pub fn new(run: Arc<Run>, evidence: Evidence) -> Self {
        Self {
            digest: Arc::new(Digest { summary: judge(&evidence, &run.about), run }),
            evidence,
            map: OnceLock::new(),
            telling_bands: OnceLock::new(),
            full_bands: OnceLock::new(),
        }
    }

    pub fn map(&self) -> &EventMap {
        self.map.get_or_init(|| EventMap::new(&self.evidence.graphs))
    }

    pub fn bands(&self, detail: Detail) -> &Bands {
        let bands = match detail {
            Detail::Telling => &self.telling_bands,
            Detail::Full => &self.full_bands,
        };
        bands.get_or_init(|| {
            let findings = self.summary.all_findings();
            let severities = findings.flat_map(|finding| finding.basis.keys.iter().map(|key| (*key, finding.severity)));
            Bands::new(&self.evidence, detail, &severities.collect())
        })
    }

    /// Gives the finding that a mismatch of this step is part of.
    pub fn findings_at<'a>(&'a self, at: At) -> impl Fn(&Mismatch) -> Option<&'a Finding> {
        let mut episodes = self.evidence.episodes(at.tour);
        episodes.retain(|episode| episode.covers(at));
        move |mismatch| {
            // Findings go by keys that are particular to the values as well.
            let episode = episodes.iter().find(|episode| episode.stretches[0].plain_key == mismatch.key);
            self.finding_with(episode.map_or(mismatch.key, |episode| episode.mismatch().key))
        }
    }

    pub(super) fn finding_with(&self, key: MismatchKey) -> Option<&Finding> {
        self.summary.all_findings().find(|finding| finding.basis.keys.contains(&key))
    }

    /// The masks that this oracle applies.
    pub fn masks(&self) -> impl Iterator<Item = &Mask> {
        self.evidence.noise.masks().filter(|_| self.evidence.oracle.removes_noise())
    }

    pub fn has_step(&self, at: At) -> bool {
        self.evidence.tours.get(at.tour).is_some_and(|tour| at.step < tour.trace.steps.len())
    }

    /// The sides that ran in a tour.
    pub fn sides(&self, tour: usize) -> Vec<Side> {
        let runs = |side: &Side| self.evidence.tours.trace(tour).request.runs(*side);
        if self.is_rip() { vec![Side::Before] } else { Side::BOTH.into_iter().filter(runs).collect() }
    }

    /// The two pictures that a finding is about, as PNG files in Base64.
    pub fn pictures(&self, finding: &Finding) -> Pair<Option<String>> {
        let (views, places) = (self.compare(finding.basis.at).views, finding.basis.places);
        let is_about_one = finding.property == Prop::Pixels.code() || !places.is_full();
        Pair::from_fn(|side| {
            let node = &views[side].widget(places[side]?).node;
            let picture = if finding.property == Prop::Screen.code() {
                node.screen()
            } else {
                node.picture().filter(|_| is_about_one)
            };
            picture.map(str::to_owned)
        })
    }

    /// The events of the map that lead to a finding, and then that of its own widget if it has one.
    pub fn path(&self, finding: &Finding) -> Vec<usize> {
        let (map, at) = (self.map(), finding.basis.at);
        let script = self.evidence.tours.trace(at.tour).script(at.step);
        let mut path: Vec<_> = script.into_iter().filter_map(|event| map.index(event)).collect();
        let widget = finding.basis.places.first().map(|(side, place)| self.compare(at).views[side].widget(*place).key);
        if let Some(own) = map.events.iter().position(|mapped| Some(mapped.event.widget) == widget) {
            let menus = map.events[own].path.iter().rev().take_while(|step| map.events[**step].event.is_menu()).count();
            let way = map.events[own].path[map.events[own].path.len() - menus..].iter().chain([&own]);
            path.extend(way.filter(|event| !path.contains(event)).collect::<Vec<_>>());
        }
        path
    }

    pub fn compare(&self, at: At) -> Comparison {
        self.evidence.compare(&mut self.evidence.comparer(), at)
    }
}
