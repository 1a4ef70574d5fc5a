//! What the user has said of single controls. It is put into each snapshot, so nothing above need know.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use patchwalk_core::state::words::{ends_with_name, quote};
use patchwalk_core::state::{Action, Interner, Key, Node, Prop, Snapshot, Window};

use crate::cli::Launch;

#[derive(Default)]
pub(crate) struct Adjustments {
    /// Each with the control that it is for, named as for `--pin`.
    rules: Vec<(String, Rule)>,
    memory: Mutex<Memory>,
}

enum Rule {
    Avoid,
    Ignore,
    Type(String),
}

#[derive(Default)]
struct Memory {
    windows: HashMap<Key, Arc<Node>>,
    used_rules: BTreeSet<usize>,
}

impl Adjustments {
    pub fn new(launch: &Launch) -> Self {
        let avoided = launch.avoid.iter().map(|name| (name.clone(), Rule::Avoid));
        let ignored = launch.ignore.iter().map(|name| (name.clone(), Rule::Ignore));
        let typed = launch
            .value
            .as_chunks()
            .0
            .iter()
            .map(|[name, text]| (name.clone(), Rule::Type(text.replace(['\n', '\r'], " "))));
        Self { rules: avoided.chain(ignored).chain(typed).collect(), memory: Mutex::default() }
    }

    /// A sentence for each name that no control has had.
    pub fn unused(&self) -> Vec<String> {
        let memory = self.memory.lock().unwrap();
        let unused = self.rules.iter().enumerate().filter(|(index, _)| !memory.used_rules.contains(index));
        unused
            .map(|(_, (name, _))| format!("no control is named {}, as in --avoid, --ignore or --value", quote(name)))
            .collect()
    }

    pub(super) fn apply(&self, mut state: Snapshot, interner: &Mutex<Interner>) -> Snapshot {
        if self.rules.is_empty() {
            return state;
        }
        let (Memory { windows, used_rules }, interner) =
            (&mut *self.memory.lock().unwrap(), &mut *interner.lock().unwrap());
        for root in &mut state.windows {
            let adjusted = || self.widget(&Window::new(root), 0, false, used_rules, interner);
            *root = windows.entry(root.hash).or_insert_with(adjusted).clone();
        }
        state
    }

    fn widget(
        &self,
        window: &Window,
        index: usize,
        mut is_avoided: bool,
        used: &mut BTreeSet<usize>,
        interner: &mut Interner,
    ) -> Arc<Node> {
        let (node, trail) = (&window.widgets[index].node, window.trail(index));
        let mut props = BTreeMap::from_iter(node.props().map(|(prop, value)| (prop, value.to_owned())));
        let (mut children, mut actions) = (Vec::from_iter(window.children(index)), node.actions.clone());
        for (number, (_, rule)) in self.rules.iter().enumerate().filter(|(_, (name, _))| ends_with_name(&trail, name)) {
            used.insert(number);
            match rule {
                Rule::Avoid => is_avoided = true,
                Rule::Type(text) => {
                    props.insert(Prop::Sample, text.clone());
                    // A number would be typed last, and be what the form is sent with.
                    actions.retain(|action| *action != Action::TypeNumber);
                }
                Rule::Ignore => {
                    props.retain(|prop, _| {
                        !prop.is_rendering()
                            && !prop.is_style()
                            && !matches!(prop, Prop::Text | Prop::Count | Prop::Heading)
                    });
                    children.clear();
                }
            }
        }
        if is_avoided {
            props.insert(Prop::Skipped, Vec::from_iter(node.actions.iter().map(|action| action.code())).join(" "));
        }
        let children =
            children.into_iter().map(|child| self.widget(window, child, is_avoided, used, interner)).collect();
        interner.intern(Node::new(node.role, props, actions, children))
    }
}
