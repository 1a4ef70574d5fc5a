use std::sync::OnceLock;

use super::bands::{Bands, Detail};
use super::map::EventMap;
use super::route::{Page, Route};
use crate::evidence::Evidence;
use crate::oracle::{Comparison, Mask, Mismatch};
use crate::state::{Pair, Prop, Side};
use crate::summary::judge;
use crate::trace::At;
use crate::{Bundle, Finding, Oracle, Severity, Summary};

/// A run as one oracle judges it. What only one page needs is worked out when that page is first opened.
pub struct Report {
    pub evidence: Evidence,
    pub summary: Summary,
    /// The oracle that the page opens with, which links need not name.
    usual_oracle: Oracle,
    map: OnceLock<EventMap>,
    telling_bands: OnceLock<Bands>,
    full_bands: OnceLock<Bands>,
}

impl Report {
    pub fn new(bundle: &Bundle, oracle: Oracle, usual_oracle: Oracle) -> Self {
        let evidence = bundle.evidence(oracle);
        Self {
            summary: judge(&evidence, bundle.about()),
            evidence,
            usual_oracle,
            map: OnceLock::new(),
            telling_bands: OnceLock::new(),
            full_bands: OnceLock::new(),
        }
    }

    pub fn is_rip(&self) -> bool {
        self.evidence.settings.rip_only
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
            let harmless = self.findings().filter(|finding| finding.severity == Severity::Info);
            Bands::new(&self.evidence, detail, &harmless.flat_map(|finding| finding.keys.iter().copied()).collect())
        })
    }

    /// A link that keeps the oracle.
    pub fn href(&self, page: Page) -> String {
        self.href_with(page, self.evidence.oracle)
    }

    pub fn href_with(&self, page: Page, oracle: Oracle) -> String {
        Route { page, oracle: (oracle != self.usual_oracle).then_some(oracle) }.to_string()
    }

    /// Unconfirmed and flaky ones too.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.summary.findings.iter().chain(&self.summary.unconfirmed).chain(&self.summary.flaky)
    }

    /// The finding that a mismatch is part of.
    pub fn finding_of(&self, mismatch: &Mismatch) -> Option<&Finding> {
        self.findings().find(|finding| finding.keys.contains(&mismatch.key))
    }

    /// The findings that deserve a look, and the minor ones.
    pub fn major_and_minor(&self) -> (Vec<&Finding>, Vec<&Finding>) {
        let least = self.evidence.settings.fail_on.min(Severity::Changed);
        self.summary.findings.iter().partition(|finding| finding.fails(least))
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
        let runs = |side: &Side| self.evidence.trace(tour).errand.runs(*side);
        if self.is_rip() { vec![Side::Before] } else { Side::BOTH.into_iter().filter(runs).collect() }
    }

    /// The two pictures that a finding is about, as PNG files in Base64.
    pub fn pictures(&self, finding: &Finding) -> Pair<Option<String>> {
        let views = self.compare(finding.at).views;
        let is_about_one = finding.property == Prop::Pixels.code() || !finding.places.is_full();
        Pair::from_fn(|side| {
            let node = &views[side].widget(finding.places[side].filter(|_| is_about_one)?).node;
            Some(node.get(Prop::Pixels).to_owned()).filter(|file| file.len() > 1)
        })
    }

    pub fn compare(&self, at: At) -> Comparison {
        let alone = self.evidence.trace(at.tour).errand.alone;
        self.evidence.comparer().compare_step(&self.evidence.step(at).states, alone)
    }
}
