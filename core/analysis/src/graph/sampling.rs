//! Keeps the graph finite where an application makes up new controls for as long as it is used.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::state::{Key, Prop, Role, WidgetKey, Window};

const PANELS_OF_A_KIND: usize = 30;
const LINKS_IN_A_PANEL: usize = 100;

/// For each series of widgets that only their texts tell apart, the ones that are tested.
#[derive(Clone, Debug, Default)]
pub(super) struct Series(FxHashMap<Key, FxHashSet<WidgetKey>>);

impl Series {
    /// Takes a widget in, or gives the container of the series that is too long for it.
    pub fn admit(&mut self, window: &Window, widget: usize) -> Result<(), usize> {
        let mut lineage: Vec<_> = window.lineage(widget).collect();
        lineage.reverse();
        for pair in lineage.windows(2) {
            let (parent, member) = (&window.widgets[pair[0]], &window.widgets[pair[1]]);
            let most = match member.node.role {
                _ if member.node.is(Prop::Repeated) => PANELS_OF_A_KIND,
                Role::Link | Role::Label | Role::Image => LINKS_IN_A_PANEL,
                _ => continue,
            };
            let admitted = self.0.entry(parent.key.with(member.node.get(Prop::Class))).or_default();
            if admitted.len() >= most && !admitted.contains(&member.key) {
                return Err(pair[0]);
            }
            admitted.insert(member.key);
        }
        Ok(())
    }
}
