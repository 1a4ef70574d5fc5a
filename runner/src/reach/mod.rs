//! Records which changed functions run, and which changed files are read. See `docs/patch.md`.

mod files;
mod gate;
mod jvm;
mod marks;
#[cfg_attr(not(target_arch = "x86_64"), path = "native/unsupported.rs")]
mod native;
mod node;
mod python;
mod recorder;
mod scripts;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use patchwalk_changes::{Entry, Target};
use patchwalk_core::patch::Language;
use patchwalk_core::state::Side;

pub(crate) use self::gate::pass as pass_gate;
pub(crate) use self::recorder::Recorder;
pub(crate) use self::scripts::{ScriptCoverage, Scripts, coverage_options};
use crate::sandbox::{Program, View};

/// What all the launches of a run share.
pub(crate) struct Instruments {
    targets: Arc<[Target]>,
    scripts: Scripts,
    functions: Arc<native::Functions>,
    /// The application uses `ptrace` itself, and a thread can have only one tracer.
    has_own_tracer: Arc<AtomicBool>,
}

impl Instruments {
    pub fn new(targets: &[Target]) -> Self {
        Self {
            targets: targets.into(),
            scripts: Scripts::new(targets),
            functions: Arc::new(native::Functions::new(targets)),
            has_own_tracer: Arc::default(),
        }
    }

    /// What a browser of this side is to look for.
    pub fn scripts(&self, side: Side) -> Option<&Scripts> {
        (side == Side::After && !self.targets.is_empty()).then_some(&self.scripts)
    }

    /// Prepares one launch. BEFORE gets the same surroundings, with nothing to look for, so that the two cannot differ
    /// by them.
    pub fn equip(&self, program: &mut Program, side: Side) -> Result<Option<Recorder>> {
        if self.targets.is_empty() {
            return Ok(None);
        }
        Recorder::new(self, program, side).map(Some).context("cannot prepare the probes of the patch")
    }

    fn has(&self, language: Language) -> bool {
        self.targets.iter().any(|target| language_of(target) == Some(language))
    }
}

/// None for a file with no changed function.
fn language_of(target: &Target) -> Option<Language> {
    target.entries.first().map(|(_, entry)| match entry {
        Entry::Script { .. } => Language::JavaScript,
        Entry::Method { .. } => Language::Jvm,
        Entry::Instruction { .. } => Language::Native,
        Entry::Code { .. } => Language::Python,
    })
}

/// The paths of a target in a sandbox, which may show one folder in several places.
fn places(target: &Target, view: &View) -> Vec<PathBuf> {
    let shown = view.shown().filter_map(|(source, place)| {
        Some(place.join(target.stored_at.strip_prefix(source).ok()?).components().collect())
    });
    let mut places = Vec::from_iter(shown.filter(|place| *place != target.seen_at));
    places.push(target.seen_at.clone());
    places
}
