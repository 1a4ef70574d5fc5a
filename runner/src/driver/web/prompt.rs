//! The browser's own dialogs, as windows.

use std::sync::Arc;

use patchwalk_core::rules::DialogFacts;
use patchwalk_core::state::{Action, Interner, Node, Prop, Role};

use super::payload::bounded;
use super::protocol::Dialog;

#[derive(Clone, Debug)]
pub(super) enum Prompt {
    /// `alert`, `confirm`, `prompt` or `beforeunload`. The page's script stands still until it is answered.
    Question {
        kind: String,
        message: String,
        input: String,
    },
    FileChooser {
        field: u64,
    },
}

/// What acting on a prompt comes to.
pub(super) enum Answer {
    Typed,
    Accept,
    Decline,
}

impl Prompt {
    pub fn question(dialog: &Dialog) -> Self {
        let [kind, message, input] =
            [&dialog.r#type, &dialog.message, &dialog.default_prompt].map(|text| bounded(text));
        Self::Question { kind, message, input }
    }

    pub fn window(&self, interner: &mut Interner) -> Arc<Node> {
        let mut node = |role, props: &[(Prop, &str)], actions: &[Action], children| {
            let props = props.iter().map(|(prop, value)| (*prop, (*value).to_owned())).collect();
            interner.intern(Node::new(role, props, actions.to_vec(), children))
        };
        let (role, title, id, children) = match self {
            Self::FileChooser { .. } => {
                let chooser = node(Role::FileChooser, &[], &[Action::ChooseFile], vec![]);
                let cancel = node(Role::Button, &[(Prop::Name, "Cancel")], &[Action::Click], vec![]);
                (Role::Dialog, "Open File", String::new(), vec![chooser, cancel])
            }
            Self::Question { kind, message, input } => {
                let (title, answers): (_, &[_]) = match kind.as_str() {
                    "alert" => ("Message", &["OK"]),
                    "beforeunload" => ("Leave site?", &["Leave", "Stay"]),
                    _ => ("Question", &["OK", "Cancel"]),
                };
                let mut children = vec![node(Role::Label, &[(Prop::Text, message)], &[], vec![])];
                if kind == "prompt" {
                    children.push(node(Role::TextField, &[(Prop::Text, input)], &[Action::TypeText], vec![]));
                }
                for answer in answers {
                    children.push(node(Role::Button, &[(Prop::Name, answer)], &[Action::Click], vec![]));
                }
                let is_error = DialogFacts::Message { text: message, buttons: answers.len() }.is_an_error();
                (if is_error { Role::Alert } else { Role::Dialog }, title, kind.clone(), children)
            }
        };
        let props = [(Prop::Name, title), (Prop::Class, &id), (Prop::Modal, "true"), (Prop::Active, "true")];
        node(role, &props, &[], children)
    }

    pub fn answer(&mut self, widget: &Node, action: Action, typed: &str) -> Answer {
        match (self, action) {
            (Self::Question { input, .. }, Action::TypeText) => {
                typed.clone_into(input);
                Answer::Typed
            }
            _ if matches!(widget.caption(), "Cancel" | "Stay") => Answer::Decline,
            _ => Answer::Accept,
        }
    }
}

/// Whether a widget of a prompt's window says yes to a question.
pub(super) fn agrees(window: &Node, widget: &Node) -> bool {
    window.get(Prop::Name) == "Question" && widget.role == Role::Button && widget.caption() == "OK"
}
