use std::io::{self, BufWriter, Cursor, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{
    Chunk, FORMAT, MANIFEST, Manifest, READ_SINCE, RunInfo, StoredHead, StoredNode, StoredState, StoredTrace,
    chunk_name, photo_name,
};
use crate::evidence::Evidence;
use crate::gallery::Gallery;
use crate::state::{Key, Node, Side, Snapshot};
use crate::trace::{Step, Trace};

/// The number of each node that has been stored.
pub(super) type Numbers = FxHashMap<Key, usize>;

pub fn write(evidence: &Evidence, about: &RunInfo) -> io::Result<Vec<u8>> {
    let traces = Vec::from_iter(evidence.tours.iter().map(|tour| tour.recorded()));
    archive(&traces, &evidence.gallery, about, &mut Numbers::default())
}

pub(super) fn archive(
    traces: &[&Trace],
    gallery: &Gallery,
    about: &RunInfo,
    numbers: &mut Numbers,
) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let (tours, screenshots) = (traces.len(), gallery.clone());
    add(
        &mut archive,
        MANIFEST,
        &Manifest { format: FORMAT, needs: READ_SINCE.to_owned(), tours, about: about.clone(), screenshots },
    )?;
    for (index, screenshot) in gallery.0.iter().enumerate() {
        for (side, photo) in Side::BOTH.into_iter().filter_map(|side| Some((side, screenshot.photos[side].as_ref()?))) {
            let as_it_is = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            archive.start_file(photo_name(index, side), as_it_is)?;
            archive.write_all(&photo.png)?;
        }
    }
    for (index, trace) in traces.iter().enumerate() {
        let mut store = Store { numbers, nodes: Vec::new() };
        let steps = trace.steps.iter().map(|step| Step {
            acts: step.acts.clone(),
            aim: step.aim,
            states: step.states.as_ref().map(|state| store.state(state)),
            ends_test: step.ends_test,
            is_detour: step.is_detour,
            is_screened: step.is_screened,
            is_extra: step.is_extra,
            reach: step.reach.clone(),
        });
        let head = StoredHead { request: trace.request.clone(), result: trace.result.clone() };
        let trace = StoredTrace { head, steps: steps.collect() };
        add(&mut archive, &chunk_name(index), &Chunk { nodes: store.nodes, trace })?;
    }
    Ok(archive.finish()?.into_inner())
}

fn add(archive: &mut ZipWriter<Cursor<Vec<u8>>>, name: &str, content: &impl Serialize) -> io::Result<()> {
    archive.start_file(name, SimpleFileOptions::default())?;
    let mut buffered = BufWriter::new(archive);
    serde_json::to_writer(&mut buffered, content)?;
    buffered.flush()
}

struct Store<'a, 'n> {
    numbers: &'a mut Numbers,
    nodes: Vec<StoredNode<&'n str>>,
}

impl<'n> Store<'_, 'n> {
    fn state(&mut self, state: &'n Snapshot) -> StoredState {
        let windows = state.windows.iter().map(|window| self.node(window)).collect();
        StoredState { status: state.status.clone(), windows, incidents: state.incidents.clone() }
    }

    fn node(&mut self, node: &'n Node) -> usize {
        if let Some(number) = self.numbers.get(&node.hash) {
            return *number;
        }
        let children = node.children.iter().map(|child| self.node(child)).collect();
        self.nodes.push(StoredNode(node.role, node.props().collect(), node.actions.clone(), children));
        let number = self.numbers.len();
        self.numbers.insert(node.hash, number);
        number
    }
}
