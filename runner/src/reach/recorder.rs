//! The probes of one launch in one sandbox.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use anyhow::Result;
use patchwalk_changes::Target;
use patchwalk_core::patch::{Language, Reach};
use patchwalk_core::state::Side;
use rustix::fs::{Mode, OFlags};
use tracing::debug;

use super::files::Watches;
use super::gate::{Arrival, Gate};
use super::marks::{Mark, Marks, Slots};
use super::native::{Breakpoints, Tracer};
use super::node::Nodes;
use super::{Instruments, jvm, language_of, node, places, python};
use crate::sandbox::{Program, Scratch};

/// It must outlive its sandbox, which shows its folder.
pub(crate) struct Recorder {
    shared: Arc<Shared>,
    nodes: Option<Nodes>,
    /// The runtimes whose probes are known to be in place.
    probed: BTreeSet<Language>,
    _gate: Gate,
    folder: Scratch,
}

/// What the thread that attends the sandbox has in common with the driver's.
struct Shared {
    targets: Arc<[Target]>,
    /// Each path in the sandbox, with the index of its target.
    places: Vec<(PathBuf, usize)>,
    slots: Slots,
    /// Absent if the application is not to be traced.
    breakpoints: Option<Mutex<Breakpoints>>,
    has_own_tracer: Arc<AtomicBool>,
    inside: OnceLock<Inside>,
}

/// What can be had only once the sandbox exists.
struct Inside {
    marks: Option<Marks>,
    watches: Option<Watches>,
    is_traced: bool,
}

impl Recorder {
    pub(super) fn new(instruments: &Instruments, program: &mut Program, side: Side) -> Result<Self> {
        let (targets, functions) = match side {
            Side::Before => Default::default(),
            Side::After => (Arc::clone(&instruments.targets), Arc::clone(&instruments.functions)),
        };
        let (folder, mut slots, mut variables) = (Scratch::new()?, Slots::default(), Vec::new());
        if instruments.has(Language::Python) {
            variables.push(python::install(&targets, &program.view, &mut slots, folder.path())?);
        }
        if instruments.has(Language::JavaScript) {
            variables.push(node::install(&targets, &program.view, &mut slots, folder.path())?);
        }
        if instruments.targets.iter().any(jvm::is_concerned) {
            program.view.java_agent = Some(jvm::install(&targets, &mut slots, folder.path())?);
        }
        let nodes = instruments.has(Language::JavaScript).then(|| Nodes::listen(folder.path())).transpose()?;
        let has_own_tracer = Arc::clone(&instruments.has_own_tracer);
        let traces = instruments.has(Language::Native) && !has_own_tracer.load(Ordering::Relaxed);
        let breakpoints = traces.then(|| Mutex::new(Breakpoints::new(functions)));
        let numbered = |(index, target)| places(target, &program.view).into_iter().map(move |place| (place, index));
        let places = targets.iter().enumerate().flat_map(numbered).collect();
        let shared = Arc::new(Shared { targets, places, slots, breakpoints, has_own_tracer, inside: OnceLock::new() });

        let gate = Gate::put_before(program, &variables, folder.path())?;
        let (attendant, own_gate) = (Arc::clone(&shared), gate.try_clone()?);
        thread::Builder::new().name("probes".into()).spawn(move || attendant.attend(own_gate.wait()?))?;
        Ok(Self { shared, nodes, probed: BTreeSet::new(), _gate: gate, folder })
    }

    /// A folder for whatever else the launch needs.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Whether this launch has kept the application from tracing its own processes. The next one will not.
    pub fn is_in_the_way(&self) -> bool {
        self.shared.breakpoints.is_some() && self.shared.has_own_tracer.load(Ordering::Relaxed)
    }

    /// What has happened since the last call.
    pub fn take(&mut self) -> Reach {
        let Shared { targets, slots, breakpoints, inside, .. } = &*self.shared;
        let Some(inside) = inside.get() else { return Reach::default() };
        let mut reach = breakpoints.as_ref().map(|own| own.lock().unwrap().take()).unwrap_or_default();
        self.probed.extend(inside.is_traced.then_some(Language::Native));
        self.nodes.iter_mut().for_each(Nodes::have_them_mark);
        // Before the marks, so that a runtime which has read a file has also had the time to show itself.
        let opened = inside.watches.as_ref().map(Watches::take).unwrap_or_default();
        for mark in inside.marks.iter().flat_map(|marks| marks.take(slots)) {
            match mark {
                Mark::Ran(function) => reach.ran.insert(function),
                Mark::Read(file) => reach.read.insert(file),
                Mark::Unprobed(file) => reach.unprobed.insert(file),
                Mark::Ready(language) => self.probed.insert(language),
            };
        }
        for target in opened.into_iter().map(|index| &targets[index]) {
            let is_probed = match language_of(target) {
                // A server reads scripts for the browser to run.
                None | Some(Language::JavaScript) => true,
                Some(Language::Python) if target.member.is_some() => false,
                Some(language) => self.probed.contains(&language),
            };
            // That an archive was read says nothing of one member. A JVM tells which classes it has loaded.
            let is_whole = target.member.is_none() && !(is_probed && language_of(target) == Some(Language::Jvm));
            reach.read.extend(is_whole.then_some(target.file));
            reach.unprobed.extend((!is_probed).then_some(target.file));
        }
        reach
    }
}

impl Shared {
    /// Sets up the probes while the application waits, and traces it to its end. Whatever fails is done without.
    fn attend(&self, arrival: Arrival) -> Option<()> {
        let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC;
        let root = or_log(rustix::fs::open(format!("/proc/{}/root", arrival.pid), flags, Mode::empty()))?;
        let marks = or_log(Marks::create(&root, &self.slots));
        let watches = (!self.places.is_empty()).then(|| or_log(Watches::new(&root, &self.places))).flatten();
        drop(root);
        let seize = |breakpoints| or_log(Tracer::seize(arrival.pid, breakpoints, &self.has_own_tracer));
        let tracer = self.breakpoints.as_ref().and_then(seize);
        self.inside.get_or_init(|| Inside { marks, watches, is_traced: tracer.is_some() });
        arrival.admit(tracer.is_some());
        tracer.map(Tracer::run)
    }
}

fn or_log<T>(outcome: Result<T, impl std::fmt::Display>) -> Option<T> {
    outcome.inspect_err(|error| debug!(%error, "going on without a probe")).ok()
}
