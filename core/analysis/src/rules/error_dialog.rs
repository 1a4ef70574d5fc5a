//! Which dialogs report an error.

use crate::state::words::sounds_like_failing;

/// What a driver can tell of a dialog.
pub enum DialogFacts<'a> {
    /// The toolkit or the server says that it is an error, as Swing does by the kind of its message.
    MarkedAsError,
    /// It has only texts, pictures and so many buttons, and the toolkit shows its kind by no more than an icon.
    Message {
        text: &'a str,
        buttons: usize,
    },
    Other,
}

impl DialogFacts<'_> {
    /// A question is no error, whatever it is about.
    pub fn is_an_error(&self) -> bool {
        match *self {
            Self::MarkedAsError => true,
            Self::Message { text, buttons } => buttons <= 1 && sounds_like_failing(text),
            Self::Other => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_is_an_error_unless_it_asks_what_to_do() {
        let message = |text, buttons| DialogFacts::Message { text, buttons }.is_an_error();
        assert!(message("Could not save", 1) && !message("Could not save. Try again?", 2) && !message("Saved", 1));
    }
}
