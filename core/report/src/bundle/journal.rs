//! The journal: a bundle that grows a tour at a time, and that is good up to wherever it was cut off.
//!
//! Each record is its length in four bytes, and a zip file with the entries that a bundle would have for it. The first
//! has no tour.

use std::io;
use std::sync::Arc;

use super::read::Nodes;
use super::write::{Numbers, archive};
use super::{Bundle, BundleError, Reader, RunInfo};
use crate::gallery::{Gallery, Screenshot};
use crate::trace::Trace;

/// Makes the records, in their order.
#[derive(Default)]
pub struct Journal(Numbers);

impl Journal {
    pub fn head(&mut self, about: &RunInfo) -> io::Result<Vec<u8>> {
        framed(archive(&[], &Gallery::default(), about, &mut self.0)?)
    }

    /// `seconds` is how long the run has taken so far.
    pub fn tour(&mut self, trace: &Trace, screenshots: Vec<Screenshot>, seconds: f64) -> io::Result<Vec<u8>> {
        framed(archive(&[trace], &Gallery(screenshots), &RunInfo { seconds, ..RunInfo::default() }, &mut self.0)?)
    }

    /// The run as far as its records are whole.
    pub fn read(mut bytes: &[u8]) -> Result<Bundle, BundleError> {
        let mut records = std::iter::from_fn(|| {
            let (length, rest) = bytes.split_first_chunk()?;
            let record;
            (record, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some(Arc::from(record))
        });
        let about = Reader::open(records.next().unwrap_or_default())?.about;
        let (mut bundle, mut nodes) =
            (Bundle { about, traces: Vec::new(), gallery: Gallery::default() }, Nodes::default());
        for mut reader in records.map_while(|record| Reader::open(record).ok()) {
            reader.nodes = nodes;
            let Some(Ok(trace)) = reader.next() else { break };
            bundle.traces.push(trace);
            bundle.gallery.0.append(&mut reader.gallery.0);
            (bundle.about.seconds, nodes) = (reader.about.seconds, reader.nodes);
        }
        Ok(bundle)
    }
}

fn framed(record: Vec<u8>) -> io::Result<Vec<u8>> {
    let length = u32::try_from(record.len()).map_err(io::Error::other)?;
    Ok([&length.to_le_bytes(), &record[..]].concat())
}
