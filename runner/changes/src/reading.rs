//! Hands each kind of file to its reader.

use rustc_hash::FxHashMap;

use crate::bindings::{self, Bindings};
use crate::code::{Code, hash};
use crate::context::Context;
use crate::item::{Content, Item};
use crate::kind::Kind;
use crate::leads::Glossary;
use crate::pairing::{self, Difference};
use crate::resources::{self, Text};
use crate::workers::Workers;
use crate::{css, javascript, jvm, native, python};

const MAX_NAME_LENGTH: usize = 200;

/// One file on one side.
#[derive(Default)]
pub(crate) struct Reading {
    pub code: Code,
    pub texts: Vec<Text>,
    /// It is code, and nothing is known of its functions.
    pub has_failed: bool,
}

impl Reading {
    pub fn failed() -> Self {
        Self { has_failed: true, ..Self::default() }
    }
}

/// What a reader may need of the other files.
pub(crate) struct Surroundings<'a> {
    pub context: Context<'a>,
    /// All of AFTER's, by path.
    items: FxHashMap<&'a str, &'a Item<'a>>,
}

impl<'a> Surroundings<'a> {
    pub fn new(differences: &'a [Difference<'a>], all: &'a [Item<'a>], names_a_secret: fn(&str) -> bool) -> Self {
        let differing = differences.iter().flat_map(|difference| [&difference.before, &difference.after]).flatten();
        let hashes = differing.flat_map(|item| pairing::hashes_in(item.name())).collect();
        Self {
            context: Context { hashes, names_a_secret },
            items: all.iter().map(|item| (item.path.as_str(), item)).collect(),
        }
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.items.get(path)?.read()
    }

    pub fn glossary(&self, workers: &Workers<'_>) -> Glossary {
        self.pairs(resources::has_captions, resources::captions, workers).collect()
    }

    pub fn bindings(&self, workers: &Workers<'_>) -> Bindings {
        self.pairs(bindings::may_be_in, bindings::read, workers).collect()
    }

    /// What a reader gives for some of the files, but for secrets.
    fn pairs(
        &self,
        is_wanted: fn(&Item<'_>) -> bool,
        read: impl Fn(Kind, &[u8]) -> Vec<(String, String)> + Sync,
        workers: &Workers<'_>,
    ) -> impl Iterator<Item = (String, String)> {
        let mut items = Vec::from_iter(self.items.values().filter(|item| is_wanted(item)));
        items.sort_by_key(|item| &item.path);
        let pairs = workers.map(&items, |item| read(Kind::of(item), &item.read().unwrap_or_default()));
        pairs.into_iter().flatten().flatten().filter(|(key, _)| !(self.context.names_a_secret)(key))
    }
}

/// `file` keeps the symbols of one file apart from those of the others.
pub(crate) fn read(item: &Item<'_>, kind: Kind, file: usize, surroundings: &Surroundings<'_>) -> Reading {
    let text = || item.read().map(|bytes| decode(&bytes));
    let code = match (kind, &item.content) {
        (Kind::Script, _) => text().and_then(|text| javascript::read(&text, hash(file), &surroundings.context)),
        (Kind::Page, _) => text().map(|text| javascript::read_page(&text, hash(file), &surroundings.context)),
        (Kind::Classes, Content::Classes(classes)) => Some(jvm::read(classes.iter().map(Item::read))),
        (Kind::Classes, _) => Some(Code { family: jvm::family(&item.path), ..jvm::read([item.read()]) }),
        (Kind::Elf, _) => item.read().and_then(|bytes| native::read(&bytes, hash(file))),
        (Kind::Python, _) => text().map(|text| python::read(&text, &surroundings.context)),
        (Kind::OtherCode, _) => None,
        _ => Some(Code::default()),
    };
    let texts = match kind {
        Kind::Styles => text().map(|text| css::rules(&text)),
        Kind::Page | Kind::Markup => text().map(|text| resources::in_markup(&text, &surroundings.context)),
        Kind::Properties | Kind::Json | Kind::Catalogue => {
            item.read().map(|bytes| resources::in_table(kind, &bytes, &surroundings.context))
        }
        _ => None,
    };
    Reading { has_failed: code.is_none(), code: code.unwrap_or_default(), texts: texts.unwrap_or_default() }
}

/// As a browser or Python would have it, without the byte order mark.
fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).into_owned()
}

/// What people would call some of a file's functions.
pub(crate) fn names(
    item: &Item<'_>,
    kind: Kind,
    code: &Code,
    indexes: &[usize],
    surroundings: &Surroundings<'_>,
) -> Vec<String> {
    let functions = indexes.iter().map(|index| &code.functions[*index]);
    let names: Vec<String> = match kind {
        Kind::Script | Kind::Page => {
            let map = item
                .read()
                .and_then(|bytes| javascript::source_map(&item.path, &decode(&bytes), |path| surroundings.read(path)));
            javascript::names(code, indexes, map.as_deref())
        }
        Kind::Elf => functions.map(native::name).collect(),
        _ => functions.map(|function| function.name.clone()).collect(),
    };
    names.iter().map(|name| name[..name.floor_char_boundary(MAX_NAME_LENGTH)].replace(char::is_control, " ")).collect()
}
