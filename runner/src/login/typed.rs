//! Passwords that the user's tests and `--value` type. The run knows each only by a mark, which is what its steps show.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::env;

use patchwalk_core::phrase::Phrase;

use crate::failure::Failure;
use crate::privacy::{Secrecy, Secrets, command_line};

/// With a number, it names a mark, and the environment variable that gives `replay` its text.
const PREFIX: &str = "PATCHWALK_SECRET_";

/// The text of each mark.
#[derive(Default)]
pub(super) struct Typed(BTreeMap<String, String>);

impl Typed {
    /// A bundle may come from anyone, so its marks can name no other variables than these.
    pub fn from_the_environment(secrets: &mut Secrets) -> Self {
        let variables =
            env::vars_os().filter_map(|(name, text)| Some((name.into_string().ok()?, text.into_string().ok()?)));
        let mut typed = Self::default();
        variables.filter(|(name, _)| name.starts_with(PREFIX)).for_each(|(name, text)| typed.add(&name, text, secrets));
        typed
    }

    /// Puts a mark in the place of a text.
    pub fn hide(&mut self, text: &mut String, secrets: &mut Secrets) {
        if text.is_empty() || name_in(text).is_some() {
            return;
        }
        let mut names = (1..).map(|number| format!("{PREFIX}{number}"));
        let name = names.find(|name| self.0.get(name).is_none_or(|own| own == text)).expect("the numbers do not end");
        self.add(&name, std::mem::replace(text, format!("${{{name}}}")), secrets);
    }

    pub fn reveal<'a>(&'a self, text: &'a str) -> Result<Cow<'a, str>, Failure> {
        let Some(name) = name_in(text) else { return Ok(text.into()) };
        let lack = || Failure::new("a step types a password, which the run did not keep", format!("export {name}=…"));
        self.0.get(name).map(Cow::from).ok_or_else(lack)
    }

    fn add(&mut self, name: &str, text: String, secrets: &mut Secrets) {
        if command_line::is_distinctive(&text) {
            secrets.add(name, &text);
        }
        self.0.insert(name.to_owned(), text);
    }
}

fn name_in(mark: &str) -> Option<&str> {
    mark.strip_prefix("${")?.strip_suffix('}').filter(|name| name.starts_with(PREFIX))
}

/// `field` is its caption, or the trail that ends with that.
pub(super) fn is_for_a_password(field: &str) -> bool {
    Secrecy::of(field.rsplit('>').next().unwrap_or(field)) > Some(Secrecy::Possible)
}

pub(super) fn is_a_password(step: &Phrase) -> bool {
    !step.text.is_empty() && step.captions().any(is_for_a_password)
}
