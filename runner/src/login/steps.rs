//! The file of steps that log in.

use patchwalk_core::phrase::{self, Phrase};

use super::typed::is_a_password;
use crate::failure::Failure;
use crate::privacy::{Secrets, command_line};

const EXAMPLE: &str =
    r#"write a step on each line, such as `type "${PASSWORD}" into text field "Password"` or `click button "Log in"`"#;

pub(super) struct Step {
    /// Such as "line 3 of login.txt". The line itself may hold a password, so it is never quoted.
    pub place: String,
    pub phrase: Phrase,
}

pub(super) fn parse(text: &str, file: &str, secrets: &mut Secrets) -> Result<Vec<Step>, Failure> {
    let mut steps = Vec::new();
    for (number, words) in phrase::lines(text) {
        let place = format!("line {number} of {file}");
        let mut phrase: Phrase =
            words.parse().map_err(|error| Failure::new(format!("{place} is not a step: {error}"), EXAMPLE))?;
        for quotation in phrase.quotations() {
            *quotation = secrets.expand(quotation, &place)?;
        }
        if is_a_password(&phrase) && command_line::is_distinctive(&phrase.text) {
            secrets.add("SECRET", &phrase.text);
        }
        steps.push(Step { place, phrase });
    }
    if steps.is_empty() {
        return Err(Failure::new(format!("{file} holds no step"), EXAMPLE));
    }
    Ok(steps)
}
