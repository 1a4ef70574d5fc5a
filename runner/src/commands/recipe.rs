//! How the applications were named on the command line, and how much of that a bundle keeps for `replay`.

use std::env;

use anyhow::{Result, bail};
use clap::ValueEnum;
use patchwalk_core::bundle::Recipe;

use crate::cli::{Launch, Revisions};
use crate::demo::{self, Toolkit};
use crate::failure::Failure;
use crate::login::Login;
use crate::subject::{self, Subject};

/// Stands for the home folder, which would tell the user's name.
const HOME_MARK: &str = "${USER_HOME}";
/// The value of an option or a variable with one of these in its name is not kept.
const SECRET_WORDS: [&str; 5] = ["pass", "secret", "token", "key", "credential"];

pub(super) enum Given {
    Names(Vec<String>),
    Revisions(String, Revisions),
    Demo(Toolkit),
}

impl Given {
    pub fn new(before: Option<String>, after: Option<String>, mut revisions: Revisions) -> Self {
        match revisions.git.take() {
            Some(range) => Self::Revisions(range, revisions),
            None => Self::Names(before.into_iter().chain(after).collect()),
        }
    }

    pub fn demo(toolkit: Option<Toolkit>) -> Self {
        Self::Demo(toolkit.unwrap_or_else(Toolkit::installed))
    }

    pub fn prepare(&self, launch: &Launch) -> Result<Vec<Subject>> {
        match self {
            Self::Names(names) => subject::prepare(&Vec::from_iter(names.iter().map(String::as_str)), launch),
            Self::Revisions(range, revisions) => subject::prepare_revisions(range, revisions, launch),
            Self::Demo(toolkit) => {
                let versions = demo::Versions::unpack(*toolkit)?;
                let mut subjects = subject::prepare(&[&versions.before, &versions.after], launch)?;
                subjects[0].keep(versions.folder);
                Ok(subjects)
            }
        }
    }
}

pub(super) fn of(given: &Given, launch: &Launch, login: &Login) -> Recipe {
    let discreet = |text: &str| without_secrets(&login.conceal(text)).replace(&home(), &format!("{HOME_MARK}/"));
    let kept = |text: &Option<String>| text.as_deref().map(discreet);
    let mut recipe = Recipe {
        run: kept(&launch.run),
        url: kept(&launch.url),
        api: kept(&launch.api),
        api_url: kept(&launch.api_url),
        har: launch.har.as_ref().map(|path| discreet(&path.to_string_lossy())),
        ignore_request: launch.ignore_request.iter().map(|text| discreet(text)).collect(),
        ..Recipe::default()
    };
    match given {
        Given::Names(names) if !names.iter().any(|name| subject::is_address(name)) => {
            recipe.subjects = names.iter().map(|name| discreet(name)).collect();
        }
        Given::Demo(toolkit) => recipe.demo = toolkit.to_possible_value().map(|value| value.get_name().to_owned()),
        _ => {}
    }
    recipe
}

/// Fills in what the user has not said. A bundle may come from anyone, so it cannot ask for the network or for a build.
pub(super) fn follow(recipe: &Recipe, given: Given, launch: &mut Launch) -> Result<Given> {
    let own = |text: &String| text.replace(&format!("{HOME_MARK}/"), &home());
    let options = [
        (&mut launch.run, &recipe.run),
        (&mut launch.url, &recipe.url),
        (&mut launch.api, &recipe.api),
        (&mut launch.api_url, &recipe.api_url),
    ];
    for (option, stored) in options {
        *option = option.take().or(stored.as_ref().map(own));
    }
    launch.har = launch.har.take().or(recipe.har.as_ref().map(|path| own(path).into()));
    launch.ignore_request.extend(recipe.ignore_request.iter().map(own));
    if !matches!(&given, Given::Names(names) if names.is_empty()) {
        return Ok(given);
    }
    if let Some(toolkit) = recipe.demo.as_deref().and_then(|name| Toolkit::from_str(name, true).ok()) {
        return Ok(Given::Demo(toolkit));
    }
    if recipe.subjects.len() != 2 || recipe.subjects.iter().any(|name| subject::is_address(name)) {
        bail!(Failure::new("the run does not say where its two versions are", NAME_THEM));
    }
    Ok(Given::Names(recipe.subjects.iter().map(own).collect()))
}

pub(super) const NAME_THEM: &str =
    "name them as for check: patchwalk replay BUNDLE FINDING BEFORE AFTER, or with --git";

/// With its last slash. A home that is the root of all files tells nothing.
fn home() -> String {
    let home = env::home_dir().filter(|home| home.parent().is_some());
    home.map_or_else(|| format!("{HOME_MARK}/"), |home| format!("{}/", home.components().as_path().display()))
}

/// Without the values in `DB_PASSWORD=x`, `--token x` and `postgres://user:x@host`.
fn without_secrets(command: &str) -> String {
    let is_secret = |name: &str| SECRET_WORDS.iter().any(|word| name.to_lowercase().contains(word));
    let (mut kept, mut follows_an_option, mut open_quote) = (Vec::new(), false, None);
    for word in command.split(' ') {
        let unclosed = |value: &str| ['"', '\''].into_iter().find(|quote| value.matches(*quote).count() % 2 == 1);
        if let Some(quote) = open_quote {
            open_quote = Some(quote).filter(|_| !word.contains(quote));
        } else if let Some(name) = word.split_once('=').map(|(name, _)| name).filter(|name| is_secret(name)) {
            kept.push(format!("{name}=…"));
            open_quote = unclosed(word);
        } else if follows_an_option {
            kept.push("…".to_owned());
            open_quote = unclosed(word);
        } else if let Some((scheme, (_, place))) =
            word.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?)))
        {
            kept.push(format!("{scheme}://{place}"));
        } else {
            kept.push(word.to_owned());
        }
        follows_an_option = word.starts_with('-') && !word.contains('=') && is_secret(word);
    }
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_in_a_command_are_not_kept() {
        assert_eq!(
            without_secrets("DB_PASSWORD='a b' PORT=80 serve --token t --db=postgres://me:x@db/main --fast"),
            "DB_PASSWORD=… PORT=80 serve --token … --db=postgres://db/main --fast"
        );
    }

    #[test]
    fn a_bundle_cannot_ask_for_a_live_site() {
        let recipe = Recipe { subjects: vec!["old".into(), " HTTP://app.example/".into()], ..Recipe::default() };
        let error = follow(&recipe, Given::Names(Vec::new()), &mut Launch::default()).err().unwrap();
        assert!(error.to_string().contains("does not say where"));
    }
}
