//! A run, as much of it as the pages know: what is in its bundle, what it came to, and all that it recorded.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::map::EventMap;
use super::page::{self, Front};
use super::patch::Visits;
use super::route::{Page, Route};
use crate::bundle::{Reader, RunInfo};
use crate::compare::{Comparison, Mask, Mismatch};
use crate::evidence::Evidence;
use crate::gallery::{Gallery, Motif, Screenshot};
use crate::graph::Event;
use crate::state::{Key, MismatchKey, Pair, Prop, Side};
use crate::summary::bands::{Bands, Detail};
use crate::summary::judge;
use crate::trace::At;
use crate::verdict::List;
use crate::{BundleError, Finding, Oracle, Severity, Summary};

/// A bundle whose tours are still unread.
pub struct Run {
    pub bundle: Arc<[u8]>,
    /// With the review that its file came with.
    pub about: RunInfo,
    pub gallery: Gallery,
    pub launches: usize,
    /// The oracle that the page opens with, which links need not name.
    pub usual_oracle: Oracle,
    /// It is not the page's own, so links name it.
    pub is_opened: bool,
    /// The same for every report of this run that comes with the same review, and another for an excerpt.
    pub key: Key,
}

impl Run {
    /// The one that a page was written with.
    pub fn of_page(bundle: Arc<[u8]>, front: Option<&Front>) -> Result<Self, BundleError> {
        let Reader { mut about, gallery, tours, .. } = Reader::open(bundle.clone())?;
        about.review = front.map_or(about.review, |front| front.review.clone());
        let usual_oracle = front.map_or(about.settings.oracle, |front| front.judgement.oracle());
        Ok(Self { bundle, key: key(&about, tours), about, gallery, launches: tours, usual_oracle, is_opened: false })
    }

    /// That of a bundle or of another report. It is read to its end, so that damage anywhere in it shows now.
    pub fn of_file(file: Vec<u8>) -> Result<Self, BundleError> {
        let (bundle, review) = page::unpack(file);
        let mut run = Self::of_page(bundle.into(), None)?;
        Reader::open(run.bundle.clone())?.try_for_each(|trace| trace.map(drop))?;
        run.about.review = review.unwrap_or(run.about.review);
        Ok(Self { key: key(&run.about, run.launches), is_opened: true, ..run })
    }

    pub fn is_rip(&self) -> bool {
        self.about.settings.mode.has_one_side()
    }

    /// Whether another oracle can be applied to it.
    pub fn can_be_judged(&self) -> bool {
        !self.is_rip() && self.about.excerpt.is_none()
    }

    pub fn href(&self, page: Page, oracle: Oracle) -> String {
        let oracle = (oracle != self.usual_oracle).then_some(oracle);
        Route { page, oracle, run: self.is_opened.then_some(self.key) }.to_string()
    }

    /// Whether anything is known of what the patch changed.
    pub fn has_a_patch(&self) -> bool {
        !self.about.settings.changes.files.is_empty() || !self.about.patched.is_empty()
    }
}

fn key(about: &RunInfo, launches: usize) -> Key {
    let excerpt = about.excerpt.iter().flat_map(|excerpt| excerpt.summary(&RunInfo::default()).findings);
    let numbers = [about.began, about.clock, about.seconds.to_bits(), launches as u64, about.is_redacted.into()];
    let key = Key::of_all(numbers.map(Key)).with(&about.subjects.before).with(&about.subjects.after);
    let review = serde_json::to_string(&about.review).expect("it has only texts for keys");
    excerpt.fold(key.with(&review), |key, finding| key.with(&finding.id))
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

    /// The list with the worst that was seen, if anything deserves a look. A finding outranks what is unconfirmed.
    pub fn worst_list(&self) -> Option<List> {
        [List::Findings, List::Unconfirmed]
            .into_iter()
            .find(|list| self.summary.list(*list).any(|it| self.is_major(it)))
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
    full_bands: OnceLock<Bands>,
    visits: OnceLock<Visits>,
    /// The list and the place among all findings of the one that each mismatch is part of.
    owners: FxHashMap<MismatchKey, (List, usize)>,
    /// For each mismatch of a finding, its widgets and the events that revealed it.
    causes: OnceLock<Vec<(Key, MismatchKey)>>,
}

impl Deref for Report {
    type Target = Digest;

    fn deref(&self) -> &Digest {
        &self.digest
    }
}

impl Report {
    pub fn new(run: Arc<Run>, evidence: Evidence) -> Self {
        let summary = judge(&evidence, &run.about);
        let mut owners = FxHashMap::default();
        for (index, finding) in summary.all_findings().enumerate() {
            let list = summary.list_of(finding);
            finding.basis.keys.iter().for_each(|key| _ = owners.entry(*key).or_insert((list, index)));
        }
        Self {
            digest: Arc::new(Digest { summary, run }),
            evidence,
            owners,
            map: OnceLock::new(),
            full_bands: OnceLock::new(),
            visits: OnceLock::new(),
            causes: OnceLock::new(),
        }
    }

    pub fn map(&self) -> &EventMap {
        self.map.get_or_init(|| match self.run.about.excerpt {
            Some(_) => EventMap::of_excerpt(&self.evidence.graphs, &self.evidence.tours),
            None => EventMap::new(&self.evidence.graphs),
        })
    }

    pub fn bands(&self, detail: Detail) -> &Bands {
        match detail {
            Detail::Telling => &self.summary.bands,
            Detail::Full => self.full_bands.get_or_init(|| Bands::of_findings(&self.evidence, detail, &self.summary)),
        }
    }

    pub fn visits(&self) -> &Visits {
        self.visits.get_or_init(|| Visits::new(&self.evidence.tours))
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
        self.summary.all_findings().nth(self.owners.get(&key)?.1)
    }

    pub(super) fn list_with(&self, key: MismatchKey) -> Option<List> {
        self.owners.get(&key).map(|(list, _)| *list)
    }

    /// Those that an event revealed, or that are about its widget.
    pub fn findings_of(&self, event: &Event) -> Vec<&Finding> {
        let causes = self.causes.get_or_init(|| self.causes()).iter();
        let own = causes.filter(|(cause, _)| [event.key.0, event.widget.0].contains(cause));
        let keys = Vec::from_iter(own.map(|(_, key)| key));
        self.summary.all_findings().filter(|finding| finding.basis.keys.iter().any(|key| keys.contains(&key))).collect()
    }

    fn causes(&self) -> Vec<(Key, MismatchKey)> {
        let episodes = (0..self.evidence.tours.len()).flat_map(|tour| self.evidence.episodes(tour));
        let mut causes = Vec::new();
        for episode in episodes.filter(|episode| self.owners.contains_key(&episode.mismatch().key)) {
            let event = self.evidence.tours.step(episode.start).acts.first().map(|(_, act)| act.event.0);
            let widgets = episode.stretches[0].mismatches.iter().map(|mismatch| mismatch.widget.0);
            causes.extend(widgets.chain(event).map(|cause| (cause, episode.mismatch().key)));
        }
        causes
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
