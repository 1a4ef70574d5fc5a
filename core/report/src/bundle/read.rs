use std::io::{Cursor, Read};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zip::ZipArchive;

use super::{
    BundleError, Chunk, FORMAT, MANIFEST, Manifest, RunInfo, StoredHead, StoredNode, StoredState, chunk_name,
    photo_name,
};
use crate::gallery::Gallery;
use crate::state::words::brief;
use crate::state::{Node, Pair, Side, Snapshot, Window};
use crate::trace::{Step, Trace};

/// A few bytes can unpack to any size, or name a tree of any size, so both have limits far above any real run.
const LARGEST_ENTRY: u64 = 256 << 20;
const LARGEST_CONTENT: u64 = 4 << 30;
const LARGEST_STATE: usize = 1_000_000;
const DEEPEST_WINDOW: usize = 256;
const MAX_WINDOWS: usize = 2000;
const MAX_WIDGETS_IN_A_TOUR: usize = 200_000_000;

type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

/// Gives a bundle's tours one at a time, so that a page can stay responsive while it reads them.
pub struct Reader {
    pub about: RunInfo,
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
            #[serde(default)]
            needs: String,
        }

        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let sizes = (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |entry| entry.size()));
        let (largest, all) =
            sizes.fold((0, 0_u64), |(largest, all), size| (size.max(largest), all.saturating_add(size)));
        if largest > LARGEST_ENTRY || all > LARGEST_CONTENT {
            return Err(BundleError::TooLarge("it unpacks to more than 4 GiB, or a part of it to more than 256 MiB"));
        }
        let Versioned { format, needs } = entry(&mut archive, MANIFEST)?;
        if format > FORMAT {
            return Err(BundleError::TooNew { format, version: brief(&needs) });
        }
        let Manifest { tours, about, screenshots: mut gallery, .. } = entry(&mut archive, MANIFEST)?;
        for (index, screenshot) in gallery.0.iter_mut().enumerate() {
            for side in Side::BOTH {
                let Some(photo) = &mut screenshot.photos[side] else { continue };
                photo.png = bytes_of(&mut archive, &photo_name(index, side))?.into();
            }
        }
        Ok(Self { about, gallery, tours, next: 0, archive, nodes: Nodes::default() })
    }

    /// An excerpt's findings were stored rather than worked out, so they may point anywhere.
    fn holds_its_findings(&self, tour: usize, trace: &Trace) -> bool {
        let Some(excerpt) = &self.about.excerpt else { return true };
        excerpt.summary(&RunInfo::default()).all_findings().map(|finding| &finding.basis).all(|basis| {
            let has_places = |step: &Step| {
                Side::BOTH.into_iter().filter_map(|side| Some((side, basis.places[side]?))).all(|(side, place)| {
                    let root = step.states[side].windows.get(place.window);
                    trace.request.runs(side) && root.is_some_and(|root| place.widget < Window::new(root).widgets.len())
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

/// No more is unpacked than the entry declares.
fn bytes_of(archive: &mut Archive, name: &str) -> Result<Vec<u8>, BundleError> {
    let (mut bytes, entry) = (Vec::new(), archive.by_name(name).map_err(damaged)?);
    let size = entry.size();
    entry.take(size + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() as u64 > size {
        return Err(damaged("a part is larger than it says"));
    }
    Ok(bytes)
}

fn entry<T: DeserializeOwned>(archive: &mut Archive, name: &str) -> Result<T, BundleError> {
    serde_json::from_slice(&bytes_of(archive, name)?).map_err(damaged)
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
            let size = 1 + children.iter().map(|child| child.size).fold(0, usize::saturating_add).min(LARGEST_STATE);
            let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
            if size > LARGEST_STATE || depth > DEEPEST_WINDOW {
                return Err(BundleError::TooLarge("a window has more than a million widgets or 256 levels"));
            }
            let children = children.into_iter().map(|child| child.node.clone()).collect();
            self.0.push(Measured { node: Arc::new(Node::new(role, props, actions, children)), size, depth });
        }
        if chunk.trace.steps.first().is_none_or(|start| start.aim.is_some() || start.acts.first().is_some()) {
            return Err(damaged("a tour has no start"));
        }
        let mut widgets = 0;
        for state in chunk.trace.steps.iter().flat_map(|step| [&step.states.before, &step.states.after]) {
            let size = self.get(&state.windows)?.iter().map(|window| window.size).fold(0, usize::saturating_add);
            widgets += size.min(LARGEST_STATE);
            if size > LARGEST_STATE || state.windows.len() > MAX_WINDOWS || widgets > MAX_WIDGETS_IN_A_TOUR {
                return Err(BundleError::TooLarge("a tour shows too many windows or widgets"));
            }
        }
        let steps = chunk.trace.steps.into_iter().map(
            |Step { acts, aim, states, ends_test, is_detour, is_screened, is_extra, reach }| {
                let states = Pair::new(self.state(states.before)?, self.state(states.after)?);
                Ok(Step { acts, aim, states, ends_test, is_detour, is_screened, is_extra, reach })
            },
        );
        let StoredHead { request, result } = chunk.trace.head;
        Ok(Trace { request, result, steps: steps.collect::<Result<_, _>>()? })
    }

    fn state(&self, state: StoredState) -> Result<Snapshot, BundleError> {
        let windows = self.get(&state.windows)?.into_iter().map(|window| window.node.clone()).collect();
        Ok(Snapshot { status: state.status, windows, incidents: state.incidents })
    }
}
