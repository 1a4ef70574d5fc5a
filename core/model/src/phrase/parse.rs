//! Reads a step's words.

use std::str::FromStr;

use super::naming::{Naming, Which};
use super::{Phrase, Reading};
use crate::state::{Action, Role};

const QUOTES: [char; 7] = ['"', '“', '”', '„', '\'', '‘', '’'];
/// The actions that take a text: the words before it and after it.
const WITH_TEXT: [(Action, &str, &str); 3] = [
    (Action::TypeText, "type", "into"),
    (Action::TypeText, "type", "in"),
    (Action::ChooseFile, "choose the file", "in"),
];

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it does not begin with an action, such as click, select, type \"…\" into or press Enter in")]
    Action,
    #[error("it does not name a control, as in button \"Log in\", the button or text field 2")]
    Widget,
}

/// The steps of a file, each with its line's number. Blank lines, comments and list marks are left out.
pub fn lines(file: &str) -> impl Iterator<Item = (usize, &str)> {
    let steps = file.trim_start_matches('\u{feff}').lines().map(|line| {
        let unnumbered = line.trim().trim_start_matches(|letter: char| letter.is_ascii_digit());
        unnumbered.strip_prefix(['.', ')', '-', '*']).unwrap_or(line).trim()
    });
    (1..).zip(steps).filter(|(_, step)| !step.is_empty() && !step.starts_with('#'))
}

impl FromStr for Phrase {
    type Err = Unreadable;

    fn from_str(step: &str) -> Result<Self, Unreadable> {
        let (action, text, rest) = action(step).ok_or(Unreadable::Action)?;
        let before_comments = rest.rmatch_indices(" #").map(|(end, _)| &rest[..end]);
        let readings = [rest].into_iter().chain(before_comments).map(readings).find(|readings| !readings.is_empty());
        Ok(Self { action, text: text.to_owned(), readings: readings.ok_or(Unreadable::Widget)? })
    }
}

/// The action, its text, and the words that are left.
fn action(step: &str) -> Option<(Action, &str, &str)> {
    let with_text = WITH_TEXT.into_iter().find_map(|(action, verb, preposition)| {
        let inside = after(step, verb)?.strip_prefix(QUOTES)?;
        let mut ends = inside.match_indices(QUOTES);
        ends.find_map(|(end, quote)| Some((action, &inside[..end], after(&inside[end + quote.len()..], preposition)?)))
    });
    let plain = Action::ALL.iter().filter_map(|action| Some((*action, "", after(step, action.words())?)));
    // "click outside" is not a click.
    with_text.or_else(|| plain.min_by_key(|(_, _, rest)| rest.len()))
}

fn readings(words: &str) -> Vec<Reading> {
    let words = words.trim().trim_end_matches('.');
    let split = words.match_indices(char::is_whitespace).filter_map(|(end, _)| {
        let within = naming(after(&words[end..], "in")?)?;
        Some(Reading { widget: naming(&words[..end])?, within: Some(within) })
    });
    split.chain(naming(words).map(|widget| Reading { widget, within: None })).collect()
}

fn naming(words: &str) -> Option<Naming> {
    let words = after(words, "the").unwrap_or(words).trim();
    let roles = Role::ALL.iter().filter_map(|role| Some((Some(*role), after(words, role.words())?)));
    let (role, rest) = roles.min_by_key(|(_, rest)| rest.len()).unwrap_or((None, words));
    let which = match rest.strip_prefix(QUOTES) {
        Some(inside) => Which::Captioned(inside.strip_suffix(QUOTES)?.to_owned()),
        None if role.is_none() => return None,
        None if rest.is_empty() => Which::Sole,
        None => Which::Numbered(rest.parse::<usize>().ok()?.checked_sub(1)?),
    };
    Some(Naming { role, which })
}

/// What follows `words` at the start of `text`, whatever their letter case and spacing.
fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.split([' ', '-']).try_fold(text.trim_start(), |text, word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        let is_whole = start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric);
        is_whole.then(|| rest.trim_start_matches('-').trim_start())
    })
}
