//! Copies of a run that hold less than the run did, for sending to others.

mod excerpt;
mod redaction;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use excerpt::excerpt;
pub use redaction::{is_same, redact};

use crate::state::{Action, Node, Prop, Role, Window};

/// A widget without its children.
type Parts = (Role, BTreeMap<Prop, String>, Vec<Action>);

fn parts(node: &Node) -> Parts {
    (node.role, node.props().map(|(prop, value)| (prop, value.to_owned())).collect(), node.actions.clone())
}

/// The tree under one widget with each widget made anew from its index, so that all keep their places.
fn rebuilt(window: &Window, index: usize, make: &dyn Fn(usize) -> Parts) -> Arc<Node> {
    let (role, props, actions) = make(index);
    let children = window.children(index).map(|child| rebuilt(window, child, make)).collect();
    Arc::new(Node::new(role, props, actions, children))
}
