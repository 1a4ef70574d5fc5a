//! Goes through a run a little at a time, so that the page stays usable meanwhile.

use super::Run;
use crate::bundle::Reader;
use crate::evidence::Evidence;
use crate::{BundleError, Oracle};

const STEPS_AT_A_TIME: usize = 100;

pub struct Judging {
    reader: Reader,
    pub evidence: Evidence,
}

impl Judging {
    pub fn begin(run: &Run, oracle: Oracle) -> Result<Self, BundleError> {
        let mut evidence = Evidence::new(run.about.settings.clone(), oracle);
        evidence.gallery = run.gallery.clone();
        Ok(Self { reader: Reader::open(run.bundle.clone())?, evidence })
    }

    /// Gives the share that is done, or none once all is.
    pub fn advance(&mut self) -> Result<Option<f64>, BundleError> {
        let mut steps = 0;
        while steps < STEPS_AT_A_TIME {
            let Some(trace) = self.reader.next().transpose()? else { return Ok(None) };
            steps += trace.steps.len();
            self.evidence.absorb(trace);
        }
        Ok(Some(self.evidence.tours.len() as f64 / self.reader.tours as f64))
    }
}
