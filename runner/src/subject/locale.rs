//! Locales. One that this machine has not compiled is compiled for the run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use anyhow::Result;
use regex::Regex;

use super::progress::Task;
use super::{file_name, list, tool};
use crate::failure::Failure;
use crate::sandbox::{self, Scratch};

const SOURCES: &str = "/usr/share/i18n/locales";
/// For the languages of several countries, none of which has the language's own letters.
const USUAL: [&str; 8] = ["ar_SA", "bn_BD", "ca_ES", "el_GR", "en_US", "sr_RS", "sv_SE", "zh_CN"];

#[derive(Debug, PartialEq)]
pub(super) struct Locale {
    /// As `LANG` has it.
    pub name: String,
    /// Such as `de_DE`.
    place: String,
    charset: String,
    /// Such as `@euro`.
    modifier: String,
}

impl Locale {
    /// Takes `de`, `de-DE`, `de_DE.UTF-8` and the like, in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^([a-zA-Z]{2,3})(?:[_-]([a-zA-Z]{2}))?(?:\.([a-zA-Z0-9][a-zA-Z0-9-]*))?(@[a-z]+)?$")
                .expect("it is a pattern")
        });
        let parts = NAME.captures(text.trim())?;
        let part = |number| parts.get(number).map_or("", |part| part.as_str());
        let (language, modifier) = (part(1).to_lowercase(), part(4).to_owned());
        let place = match part(2) {
            "" => usual_place(&language),
            country => format!("{language}_{}", country.to_uppercase()),
        };
        let charset = match part(3).to_uppercase() {
            charset if ["", "UTF8"].contains(&charset.as_str()) => "UTF-8".to_owned(),
            charset => charset,
        };
        Some(Self { name: format!("{place}.{charset}{modifier}"), place, charset, modifier })
    }

    /// The C library will look for it under this very spelling.
    pub fn as_named(name: &str) -> Option<Self> {
        Some(Self { name: name.trim().to_owned(), ..Self::parse(name)? })
    }

    /// As browsers have it.
    pub fn language(&self) -> String {
        self.place.replace('_', "-")
    }

    pub fn is_installed(&self) -> bool {
        // It complains of a locale that it cannot load.
        let answer = Command::new("/usr/bin/locale").env_clear().env("LC_ALL", &self.name).output();
        answer.is_ok_and(|answer| answer.stderr.is_empty())
    }

    /// Gives the folder of all that were compiled.
    pub fn compile(&self) -> Result<PathBuf> {
        static COMPILED: Mutex<Option<Scratch>> = Mutex::new(None);
        let mut compiled = COMPILED.lock().unwrap();
        let folder = match &*compiled {
            Some(folder) => folder.path().to_owned(),
            None => compiled.insert(Scratch::new()?).path().to_owned(),
        };
        if !folder.join(&self.name).join("LC_CTYPE").exists() {
            let help = format!("give one of {SOURCES}, such as de_DE; if that is empty: sudo apt install locales");
            let failure = Failure::new(format!("this machine has no locale {}", self.name), help);
            let mut localedef = tool::command(sandbox::find("localedef", "libc-bin")?);
            localedef.args(["-i", &format!("{}{}", self.place, self.modifier), "-f", &self.charset]);
            let mut task = Task::begin(format!("compiling the locale {}", self.name));
            tool::output(localedef.arg(folder.join(&self.name)).current_dir(&folder), &mut task, failure)?;
        }
        Ok(folder)
    }
}

fn usual_place(language: &str) -> String {
    let known = Vec::from_iter(list(Path::new(SOURCES)).unwrap_or_default().iter().map(|path| file_name(path)));
    let (start, doubled) = (format!("{language}_"), format!("{language}_{}", language.to_uppercase()));
    let places =
        USUAL.into_iter().chain(known.iter().filter(|name| **name == doubled).chain(&known).map(String::as_str));
    places.filter(|place| !place.contains('@')).find(|place| place.starts_with(&start)).unwrap_or(language).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_is_taken() {
        for text in ["de", "DE", "de-de", "de_DE.utf8", " de_DE.UTF-8"] {
            assert_eq!(Locale::parse(text).unwrap().name, "de_DE.UTF-8");
        }
        assert_eq!(["ja", "en"].map(|text| Locale::parse(text).unwrap().language()), ["ja-JP", "en-US"]);
        assert_eq!(Locale::parse("German"), None);
    }

    #[test]
    fn damaged_name_gives_no_path_and_no_option() {
        crate::damage::check("sr_RS.UTF-8@latin", |text| {
            assert!(Locale::parse(text).is_none_or(|it| !it.name.contains('/') && !it.charset.starts_with('-')));
        });
    }
}
