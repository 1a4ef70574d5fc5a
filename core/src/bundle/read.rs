use std::io::{Cursor, Read};
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use zip::ZipArchive;

use super::{Bundle, BundleError, Chunk, FORMAT, MANIFEST, Manifest, StoredNode, StoredState, chunk_name};
use crate::state::{Node, Pair, Snapshot};
use crate::trace::{Step, Trace};

/// A few bytes can unpack to any size, or name a tree of any size, so both have limits far above any real run.
const LARGEST_ENTRY: u64 = 512 << 20;
const LARGEST_WINDOW: usize = 1_000_000;
const DEEPEST_WINDOW: usize = 256;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub fn read(bytes: &[u8]) -> Result<Bundle, BundleError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let Versioned { format } = entry(&mut archive, MANIFEST)?;
    if format > FORMAT {
        return Err(BundleError::TooNew(format));
    }
    let manifest: Manifest = entry(&mut archive, MANIFEST)?;
    let mut nodes = Nodes::default();
    let traces = (0..manifest.tours).map(|tour| nodes.trace(entry(&mut archive, &chunk_name(tour))?));
    Ok(Bundle { traces: traces.collect::<Result<_, _>>()?, about: manifest.about })
}

fn damaged(cause: impl ToString) -> BundleError {
    BundleError::Damaged(cause.to_string())
}

fn entry<T: DeserializeOwned>(archive: &mut Archive<'_>, name: &str) -> Result<T, BundleError> {
    let mut bytes = Vec::new();
    archive.by_name(name).map_err(damaged)?.take(LARGEST_ENTRY).read_to_end(&mut bytes).map_err(damaged)?;
    serde_json::from_slice(&bytes).map_err(damaged)
}

struct Measured {
    node: Arc<Node>,
    size: usize,
    depth: usize,
}

#[derive(Default)]
struct Nodes(Vec<Measured>);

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
