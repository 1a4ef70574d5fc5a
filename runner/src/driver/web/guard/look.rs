//! What a control looks as if it did.

use patchwalk_core::state::Meaning;
use serde::Deserialize;

/// In the order of the harm that it may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::driver::web) enum Look {
    #[default]
    Plain,
    Editing,
    Committing,
    Removing,
}

/// What the page's script finds on and around a control.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Signs {
    /// What a person reads on it.
    words: String,
    /// The program's names for it, and the question that it answers.
    hints: String,
    /// It has a bin, a cross or a style for danger.
    has_warning: bool,
}

impl Look {
    /// Reads the answer of the page's `signs`.
    pub fn of(signs: &serde_json::Value) -> Self {
        let Signs { words, hints, has_warning } = Signs::deserialize(signs).unwrap_or_default();
        let removes = |text: &str| Meaning::Removing.is_in(text) || Meaning::SigningOut.is_in(text);
        match () {
            () if has_warning || removes(&words) || removes(&hints) => Self::Removing,
            () if Meaning::Committing.is_in(&words) => Self::Committing,
            () if Meaning::Editing.is_in(&words) => Self::Editing,
            () => Self::Plain,
        }
    }

    /// Whether not even a GET of it may leave.
    pub fn is_destructive(self) -> bool {
        self >= Self::Committing
    }
}
