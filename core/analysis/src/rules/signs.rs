//! Texts that give a fault away. They only ever raise a severity.

use std::sync::LazyLock;

use regex::Regex;

use crate::state::words::{plain, sounds_like_failing};
use crate::state::{Meaning, Prop, Role, Window};

/// A message says within this many words that it is about a failure.
const OPENING_WORDS: usize = 8;
const HEADING_WORDS: usize = 3;

/// What a program shows when it lacks a value or a translation.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let values = r"(?-u:\b)(undefined|null|None|NaN|nil|Invalid Date)(?-u:\b)|\[object [A-Za-z]+\]|\x{fffd}";
    let templates = r"\{\{.*\}\}|[$%#]?\{[A-Za-z0-9_.]+\}|%\([a-z_]+\)[sd]|(^| )%[sd]($| )|\?\?\?";
    let keys = r"^[a-zA-Z]+([._:][a-zA-Z0-9]+){2,}$|^[a-z]+\.[a-z]+[A-Z][a-zA-Z]*$|^[A-Z]+_[A-Z]+$";
    Regex::new(&[values, templates, keys].join("|")).expect("it is a pattern")
});

/// A frame as Java, JavaScript or Python prints it, or an exception with its message.
static TRACE: LazyLock<Regex> = LazyLock::new(|| {
    let frames = r"(^|[ \t\n])at [^ \n]+ ?\([^ \n]+:[0-9]+(:[0-9]+)?\)|Traceback \(most recent call last\)";
    Regex::new(&format!(r"{frames}|^([a-z]+\.)*[A-Z][A-Za-z]+(Exception|Error)(:|$)")).expect("it is a pattern")
});

/// Whether `new` shows a placeholder where `old` had none of that kind.
pub fn gains_a_placeholder(old: &str, new: &str) -> bool {
    PLACEHOLDER.find_iter(new).count() > PLACEHOLDER.find_iter(old).count()
}

/// Whether a message says that something has failed. "Error log" and "This cannot be undone" do not.
pub fn reports_an_error(message: &str) -> bool {
    let opening = Vec::from_iter(message.split_whitespace().take(OPENING_WORDS)).join(" ");
    let is_heading = |(heading, rest): (&str, &str)| {
        let last = heading.split_whitespace().rfind(|word| word.contains(char::is_alphabetic)).unwrap_or_default();
        heading.split_whitespace().count() <= HEADING_WORDS
            && Meaning::Fault.is_in(last)
            && rest.contains(char::is_alphabetic)
    };
    let is_denied = plain(&opening).split(' ').next().is_some_and(|word| Meaning::Denying.is_in(word));
    TRACE.is_match(message)
        || (!is_denied && (Meaning::Failed.is_in(&opening) || opening.split_once([':', '：']).is_some_and(is_heading)))
}

/// Whether a window reports an error, whichever class shows it. A question is no error, unless it has a stack trace.
pub fn shows_an_error(window: &Window) -> bool {
    let nodes = || window.widgets.iter().map(|widget| &widget.node);
    let is_only_a_message = nodes().filter(|node| node.role == Role::Button).count() <= 1
        && !nodes().any(|node| node.role.is_member() || matches!(node.role, Role::TextField | Role::CheckBox));
    let title = window.root().node.get(Prop::Name);
    let is_titled_so = sounds_like_failing(title) || Meaning::Fault.is_in(title);
    window.root().node.role == Role::Alert
        || window.prose().any(|text| TRACE.is_match(text))
        || (reports_an_error(window.message()) && (is_only_a_message || is_titled_so))
        || (is_titled_so
            && is_only_a_message
            && title.split_whitespace().next_back().is_some_and(|last| Meaning::Fault.is_in(last)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_are_told_from_captions() {
        for text in
            ["undefined", "1-5 of 5 None", "Total: NaN €", "{{cart.keep}}", "cart.keep_label", "Hi ${name}", "Hi %s"]
        {
            assert!(gains_a_placeholder("Keep", text), "{text}");
        }
        for text in ["Nonetheless", "Annulled", "notes.txt", "100% sure", "Save…", "e.g. this"] {
            assert!(!gains_a_placeholder("Keep", text), "{text}");
        }
        assert!(!gains_a_placeholder("Border: None", "Frame: None"));
    }

    #[test]
    fn an_error_is_told_from_talk_of_errors() {
        let errors = "Fatal error: no database|A BeanShell error occurred.|Could not save|Fehler: Datei fehlt|\
                      TypeError: x is null|Oops\n\tat notes.Main.save(Main.java:12)";
        errors.split('|').for_each(|text| assert!(reports_an_error(text), "{text}"));
        let others = "Error log|This cannot be undone|No error occurred|Errors: 0|Error: 0.5|Report an error";
        others.split('|').for_each(|text| assert!(!reports_an_error(text), "{text}"));
    }
}
