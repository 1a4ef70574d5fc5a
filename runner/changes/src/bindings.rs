//! The commands that resources bind to code by its name, as an `actions.xml`, a `.ui` file or FXML does.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use crate::code::is_telling;
use crate::item::Item;
use crate::kind::Kind;
use crate::resources;

/// A name that more commands use is a utility's.
const MAX_COMMANDS: usize = 6;

/// An attribute with its value, or a name that is called.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)([\w:-]+)="([ !#-~]*)"|\b([A-Za-z_]\w{3,})(?:\.\w+)??\("#).expect("it is a pattern")
});

/// For the name of a method or a class, the ids and captions of the commands that use it.
#[derive(Default)]
pub(crate) struct Bindings(FxHashMap<String, Vec<String>>);

impl Bindings {
    pub fn of(&self, name: &str) -> &[String] {
        self.0.get(name).filter(|commands| commands.len() <= MAX_COMMANDS).map_or(&[], Vec::as_slice)
    }
}

impl FromIterator<(String, String)> for Bindings {
    fn from_iter<T: IntoIterator<Item = (String, String)>>(pairs: T) -> Self {
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for (name, command) in pairs {
            let commands = all.entry(name).or_default();
            if commands.len() <= MAX_COMMANDS && !commands.contains(&command) {
                commands.push(command);
            }
        }
        Self(all)
    }
}

pub(crate) fn may_be_in(item: &Item<'_>) -> bool {
    matches!(item.extension().as_str(), "xml" | "ui" | "glade" | "fxml") || resources::has_captions(item)
}

/// Each name in code, with the command that it belongs to.
pub(crate) fn read(kind: Kind, bytes: &[u8]) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    if kind == Kind::Markup {
        scan(&String::from_utf8_lossy(bytes), "", &mut pairs);
    }
    // The code of the command `print` stands under a key such as `print.code`.
    for (key, value) in if kind == Kind::Properties { resources::entries(kind, bytes) } else { Vec::new() } {
        scan(&value, key.rsplit_once('.').map_or(&key, |(command, _)| command), &mut pairs);
    }
    pairs.retain(|(name, command)| !name.is_empty() && is_telling(command));
    pairs
}

fn scan<'a>(text: &'a str, mut command: &'a str, pairs: &mut Vec<(String, String)>) {
    for part in PART.captures_iter(text) {
        let (attribute, value) = (part.get(1).map(|it| it.as_str().to_lowercase()), part.get(2).map(|it| it.as_str()));
        let code = match attribute.as_deref().zip(value) {
            // GTK names a widget by its id, and its signals and properties by `name`.
            Some(("name", _)) if ["<signal ", "<property "].iter().any(|tag| precedes(tag, text, &part)) => continue,
            Some(("name" | "id" | "fx:id" | "label" | "text" | "title", value)) => {
                command = value;
                continue;
            }
            Some(("handler" | "onaction" | "class" | "method", value)) => value.rsplit(['.', '#']).next().unwrap_or(""),
            Some(_) => continue,
            None => part[0].trim_end_matches('('),
        };
        pairs.extend(code.split('.').map(|name| (name.to_owned(), command.to_owned())));
    }
}

fn precedes(tag: &str, text: &str, part: &regex::Captures<'_>) -> bool {
    text[..part.get_match().start()].ends_with(tag)
}
