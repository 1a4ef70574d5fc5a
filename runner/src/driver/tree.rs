//! Widgets as the code inside an application sends them: each subtree once, and from then on by its number.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use patchwalk_core::state::{Action, Interner, Node, Prop, Role};
use serde::Deserialize;

use crate::privacy::tokens;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tree {
    /// Children come first.
    nodes: Vec<SentNode>,
    pub windows: Vec<u64>,
}

#[derive(Deserialize)]
struct SentNode(u64, Role, BTreeMap<Prop, String>, Vec<Action>, Vec<u64>);

pub(super) struct Decoder {
    interner: Arc<Mutex<Interner>>,
    sent: HashMap<u64, Arc<Node>>,
}

impl Decoder {
    pub fn new(interner: &Arc<Mutex<Interner>>) -> Self {
        Self { interner: Arc::clone(interner), sent: HashMap::new() }
    }

    /// Takes the new subtrees out of a tree.
    pub fn absorb(&mut self, tree: &mut Tree) -> Result<()> {
        for SentNode(number, role, mut props, actions, children) in tree.nodes.drain(..) {
            props.entry(Prop::Target).and_modify(|target| *target = tokens::address(target).into_owned());
            let node = Node::new(role, props, actions, self.look_up(&children)?);
            self.sent.insert(number, self.interner.lock().unwrap().intern(node));
        }
        Ok(())
    }

    pub fn look_up(&self, numbers: &[u64]) -> Result<Vec<Arc<Node>>> {
        let node = |number| self.sent.get(number).cloned().context("the application named a widget that it never sent");
        numbers.iter().map(node).collect()
    }
}
