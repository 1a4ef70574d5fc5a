use std::io::{Cursor, Read};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zip::ZipArchive;

use super::{About, BundleError, Chunk, FORMAT, MANIFEST, Manifest, StoredNode, StoredState, chunk_name, photo_name};
use crate::evidence::Gallery;
use crate::state::{Node, Pair, Side, Snapshot, Window};
use crate::trace::{Step, Trace};

/// A few bytes can unpack to any size, or name a tree of any size, so both have limits far above any real run.
const LARGEST_ENTRY: u64 = 512 << 20;
const LARGEST_WINDOW: usize = 1_000_000;
const DEEPEST_WINDOW: usize = 256;
const LARGEST_PHOTO: u64 = 16 << 20;

type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

/// Gives a bundle's tours one at a time, so that a page can stay responsive while it reads them.
pub struct Reader {
    pub about: About,
    pub gallery: Gallery,
    pub tours: usize,
    next: usize,
    archive: Archive,
    pub(super) nodes: Nodes,
}

impl Reader {
    pub fn open(bytes: Arc<[u8]>) -> Result<Self, BundleError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }

        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let Versioned { format } = entry(&mut archive, MANIFEST)?;
        if format > FORMAT {
            return Err(BundleError::TooNew(format));
        }
        let Manifest { tours, about, screenshots: mut gallery, .. } = entry(&mut archive, MANIFEST)?;
        for (index, screenshot) in gallery.0.iter_mut().enumerate() {
            for side in Side::BOTH {
                let Some(photo) = &mut screenshot.photos[side] else { continue };
                photo.png = bytes_of(&mut archive, &photo_name(index, side), LARGEST_PHOTO)?.into();
            }
        }
        Ok(Self { about, gallery, tours, next: 0, archive, nodes: Nodes::default() })
    }

    /// An excerpt's findings were stored rather than worked out, so they may point anywhere.
    fn holds_its_findings(&self, tour: usize, trace: &Trace) -> bool {
        let Some(excerpt) = &self.about.excerpt else { return true };
        excerpt.summary(&About::default()).all_findings().map(|finding| &finding.basis).all(|basis| {
            let has_places = |step: &Step| {
                Side::BOTH.into_iter().filter_map(|side| Some((side, basis.places[side]?))).all(|(side, place)| {
                    let root = step.states[side].windows.get(place.window);
                    trace.errand.runs(side) && root.is_some_and(|root| place.widget < Window::new(root).widgets.len())
                })
            };
            basis.at.tour < self.tours
                && (basis.at.tour != tour || trace.steps.get(basis.at.step).is_some_and(has_places))
        })
    }
}

impl Iterator for Reader {
    type Item = Result<Trace, BundleError>;

    fn next(&mut self) -> Option<Self::Item> {
        let tour = Some(self.next).filter(|next| *next < self.tours)?;
        self.next += 1;
        let trace = entry(&mut self.archive, &chunk_name(tour)).and_then(|chunk| self.nodes.trace(chunk));
        Some(trace.and_then(|trace| match self.holds_its_findings(tour, &trace) {
            true => Ok(trace),
            false => Err(damaged("a finding has no steps")),
        }))
    }
}

fn damaged(cause: impl ToString) -> BundleError {
    BundleError::Damaged(cause.to_string())
}

fn bytes_of(archive: &mut Archive, name: &str, most: u64) -> Result<Vec<u8>, BundleError> {
    let mut bytes = Vec::new();
    archive.by_name(name).map_err(damaged)?.take(most).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

fn entry<T: DeserializeOwned>(archive: &mut Archive, name: &str) -> Result<T, BundleError> {
    serde_json::from_slice(&bytes_of(archive, name, LARGEST_ENTRY)?).map_err(damaged)
}

struct Measured {
    node: Arc<Node>,
    size: usize,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Nodes(Vec<Measured>);

impl Nodes {
    fn get(&self, numbers: &[usize]) -> Result<Vec<&Measured>, BundleError> {
        numbers.iter().map(|number| self.0.get(*number).ok_or_else(|| damaged("a widget is missing"))).collect()
    }

    fn trace(&mut self, chunk: Chunk<String>) -> Result<Trace, BundleError> {
        for StoredNode(role, props, actions, children) in chunk.nodes {
            let children = self.get(&children)?;
            let size = 1 + children.iter().map(|child| child.size).fold(0, usize::saturating_add).min(LARGEST_WINDOW);
            let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
            if size > LARGEST_WINDOW || depth > DEEPEST_WINDOW {
                return Err(damaged("a window is impossibly large"));
            }
            let children = children.into_iter().map(|child| child.node.clone()).collect();
            self.0.push(Measured { node: Arc::new(Node::new(role, props, actions, children)), size, depth });
        }
        if chunk.trace.steps.first().is_none_or(|start| start.aim.is_some() || start.acts.first().is_some()) {
            return Err(damaged("a tour has no start"));
        }
        let steps = chunk.trace.steps.into_iter().map(|Step { acts, aim, states, ends_test, is_detour }| {
            let states = Pair::new(self.state(states.before)?, self.state(states.after)?);
            Ok(Step { acts, aim, states, ends_test, is_detour })
        });
        Ok(Trace { errand: chunk.trace.errand, steps: steps.collect::<Result<_, _>>()? })
    }

    fn state(&self, state: StoredState) -> Result<Snapshot, BundleError> {
        let windows = self.get(&state.windows)?.into_iter().map(|window| window.node.clone()).collect();
        Ok(Snapshot { status: state.status, windows, incidents: state.incidents })
    }
}
