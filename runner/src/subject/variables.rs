//! What `--env` and `--locale` give to both sides.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};

use super::locale::Locale;
use super::shell;
use crate::cli::Launch;
use crate::failure::Failure;
use crate::sandbox::{Program, View, is_a_variable};

/// Patchwalk could not reach an application that had others.
const RESERVED: [&str; 3] = ["HOME", "DISPLAY", "DBUS_SESSION_BUS_ADDRESS"];
/// Those that choose the language, the strongest first.
const LANGUAGES: [&str; 3] = ["LC_ALL", "LC_MESSAGES", "LANG"];

pub(super) struct Variables {
    given: BTreeMap<String, String>,
    locale: Option<Locale>,
}

impl Variables {
    pub fn read(launch: &Launch) -> Result<Self> {
        let mut given = launch.env.iter().map(|text| assignment(text)).collect::<Result<BTreeMap<_, _>>>()?;
        let name = launch.locale.as_deref().map(str::trim).filter(|name| !is_the_default(name));
        let unknown = |name| Failure::new(format!("--locale {name} names no locale"), "write it as de, de_DE or ja-JP");
        let locale = name.map(|name| Locale::parse(name).ok_or_else(|| unknown(name))).transpose()?;
        if let Some(locale) = &locale {
            let twice = Failure::new("--locale and --env both set LANG", "leave one out");
            ensure!(given.insert("LANG".to_owned(), locale.name.clone()).is_none(), twice);
        }
        Ok(Self { given, locale })
    }

    /// Also gives it the locales that they and its command name.
    pub fn give_to(&self, Program { command, view }: &mut Program) -> Result<()> {
        if self.locale.is_some() {
            // An image's own would come before it.
            view.variables.retain(|name, _| !is_of_a_locale(name) && name != "LANGUAGE");
        }
        view.variables.extend(self.given.clone());
        let words = shell::commands(command).unwrap_or_default().concat();
        let in_the_command = words.iter().flat_map(|word| word.split_whitespace()).filter_map(|it| it.split_once('='));
        let all = self.given.iter().map(|(name, value)| (name.as_str(), value.as_str())).chain(in_the_command);
        let named = Vec::from_iter(all.filter(|(name, _)| is_of_a_locale(name)));
        view.language = language_of(&named);

        let locales = named.iter().filter_map(|(_, name)| Locale::as_named(name));
        let locales = Vec::from_iter(locales);
        // A folder of locales hides most of the installed ones, so it has all or none.
        if view.root.is_some() || !locales.iter().all(Locale::is_installed) {
            for locale in locales {
                match locale.compile() {
                    Ok(folder) => view.locales = Some(folder),
                    Err(error) if Some(&locale) == self.locale.as_ref() => return Err(error),
                    Err(error) => eprintln!("note: {error}"),
                }
            }
        }
        Ok(())
    }

    /// Patchwalk's own browser has its languages built in. Beside a server, it takes only the time zone of the rest.
    pub fn give_to_a_browser(&self, view: &mut View, has_a_server: bool) {
        let given = self.given.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        view.language = language_of(&Vec::from_iter(given));
        view.variables = self.given.clone();
        view.variables.retain(|name, _| !is_of_a_locale(name) && (!has_a_server || name == "TZ"));
    }
}

/// No error quotes a value, which may be a secret.
fn assignment(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
    let name = name.trim();
    let help = "write --env NAME=VALUE, or --env NAME to pass on your own; a name has letters, digits and _";
    ensure!(is_a_variable(name), Failure::new("--env does not begin with the name of a variable", help));
    let help = "leave it out; --home gives the home its files";
    ensure!(!RESERVED.contains(&name), Failure::new(format!("{name} is the sandbox's own"), help));
    let Some(value) = value.map(str::to_owned).or_else(|| std::env::var(name).ok()) else {
        bail!(Failure::new(format!("--env {name} has no value, and is not set here"), format!("write {name}=VALUE")));
    };
    Ok((name.to_owned(), value))
}

fn is_the_default(locale: &str) -> bool {
    ["c", "c.utf-8", "c.utf8", "posix"].contains(&locale.to_lowercase().as_str())
}

fn is_of_a_locale(variable: &str) -> bool {
    variable == "LANG" || variable.starts_with("LC_")
}

/// Of two assignments to one name, the later counts.
fn language_of(assignments: &[(&str, &str)]) -> Option<String> {
    let (_, locale) = LANGUAGES.iter().find_map(|wanted| assignments.iter().rfind(|(name, _)| name == wanted))?;
    Some(Locale::parse(locale)?.language())
}
