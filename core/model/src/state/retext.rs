//! Replaces texts wherever they occur in snapshots.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Incident, Interner, Key, Node, Prop, Snapshot, Status};

/// Gives a text with whatever must go replaced.
pub type Replace<'r> = &'r dyn for<'a> Fn(&'a str) -> Cow<'a, str>;

/// Remembers what has become of each subtree, so it must always be given the same replacement.
#[derive(Default)]
pub struct Retexter(FxHashMap<Key, Arc<Node>>);

impl Retexter {
    /// Every widget keeps its place, so paths into the result hold for the original.
    pub fn snapshot(&mut self, mut snapshot: Snapshot, replace: Replace<'_>, interner: &mut Interner) -> Snapshot {
        // Every field is named, so that a new one cannot be forgotten here.
        let Snapshot { status, windows, incidents } = &mut snapshot;
        let mut texts = match status {
            Status::Running => vec![],
            Status::Exited { code: _, output } | Status::Hung { stack: output } => vec![output],
            Status::NotStarted { cause: _, reason, output } => vec![reason, output],
        };
        texts.extend(
            incidents.iter_mut().flat_map(|Incident { kind: _, name, message, detail }| [name, message, detail]),
        );
        for text in texts {
            *text = replace(text).into_owned();
        }
        for window in windows {
            *window = self.node(window, replace, interner);
        }
        snapshot
    }

    fn node(&mut self, node: &Node, replace: Replace<'_>, interner: &mut Interner) -> Arc<Node> {
        if let Some(known) = self.0.get(&node.hash) {
            return known.clone();
        }
        let value = |prop, value| if is_measured(prop) { Cow::from(value) } else { replace(value) };
        let props = node.props().map(|(prop, text)| (prop, value(prop, text).into_owned())).collect();
        let children = node.children.iter().map(|child| self.node(child, replace, interner)).collect();
        let changed = interner.intern(Node::new(node.role, props, node.actions.clone(), children));
        self.0.insert(node.hash, changed.clone());
        changed
    }
}

/// Such values are a driver's own numbers and codes, which a PIN like "120" must not spoil.
fn is_measured(prop: Prop) -> bool {
    prop.is_geometry()
        || !prop.default_value().is_empty()
        || matches!(prop, Prop::Foreground | Prop::Background)
        || matches!(prop, Prop::Index | Prop::Count | Prop::Skipped | Prop::Lines | Prop::TabStop)
        || prop.is_picture()
}
