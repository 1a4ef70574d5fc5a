//! The texts of templates, interface files and translations.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::code::{hash, is_telling};
use crate::context::Context;
use crate::item::Item;
use crate::kind::Kind;
use crate::pairing::hashes_in;

/// What is shown of a text, and a hash of all that may change in it.
pub(crate) type Text = (String, u64);

const CATALOGUE_MAGIC: u32 = 0x9504_12de;

/// Each part may also end with the file, or the search for its end would begin anew after every later match.
static NO_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?is)<!--.*?(-->|\z)|\{#.*?(#\}|\n|\z)|<(script|style)\b.*?(</(script|style)\s*>|\z)")
        .expect("it is a pattern")
});
/// A tag of the markup, or of the template language around it.
static TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)<[A-Za-z/!?%][^<>]*>|\{[%{].*?([%}]\}|\z)").expect("it is a pattern"));
static QUOTED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""([^"]*)"|'([^']*)'"#).expect("it is a pattern"));
static LANGUAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:^|[_/.-])([a-z]{2})(?:[_-][A-Za-z]{2,4})?[./]").expect("it is a pattern"));

/// What stands between the tags, and the quoted values within them.
pub(crate) fn in_markup(markup: &str, context: &Context<'_>) -> Vec<Text> {
    let markup = NO_TEXT.replace_all(markup, "<!>");
    let is_plain = |tag: &str| !(context.names_a_secret)(tag);
    let tags = Vec::from_iter(TAG.find_iter(&markup).map(|tag| tag.as_str()));
    let contents = TAG
        .split(&markup)
        .enumerate()
        .filter(|(index, text)| !text.trim().is_empty() && (*index == 0 || is_plain(tags[index - 1])));
    let values = tags.iter().filter(|tag| is_plain(tag)).flat_map(|tag| QUOTED.captures_iter(tag));
    let values = values.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str()));
    let values = values.filter(|value| !hashes_in(value).any(|hash| context.hashes.contains(hash)));
    let texts =
        contents.map(|(_, text)| text).chain(values).map(|text| Vec::from_iter(text.split_whitespace()).join(" "));
    texts.filter_map(|text| Some((shown(&text)?, hash(text)))).collect()
}

pub(crate) fn in_table(kind: Kind, bytes: &[u8], context: &Context<'_>) -> Vec<Text> {
    let entries =
        entries(kind, bytes).into_iter().filter(|(key, _)| kind == Kind::Catalogue || !(context.names_a_secret)(key));
    entries.filter_map(|entry| Some((shown(&entry.1)?, hash(entry)))).collect()
}

/// The beginning of a text, if that tells anything.
fn shown(text: &str) -> Option<String> {
    let start = text[..text.floor_char_boundary(120)].trim().lines().next()?;
    is_telling(start).then(|| start.to_owned())
}

/// Whether a file may give the English texts of keys that code names.
pub(crate) fn has_captions(item: &Item<'_>) -> bool {
    let end = item.path.rmatch_indices('/').nth(1).map_or(item.path.as_str(), |(at, _)| &item.path[at..]);
    let language = |text| LANGUAGE.captures_iter(text).last().map(|found| &found[1] == "en");
    match item.extension().as_str() {
        "properties" | "props" => language(item.name()).unwrap_or(true),
        "json" | "ini" | "ftl" => language(end).unwrap_or(false),
        _ => false,
    }
}

/// The texts by their keys. Code often names `save` where the file has `save.label`.
pub(crate) fn captions(kind: Kind, bytes: &[u8]) -> Vec<(String, String)> {
    let mut captions =
        Vec::from_iter(entries(kind, bytes).into_iter().filter_map(|(key, text)| Some((key, shown(&text)?))));
    let stems = captions.iter().filter_map(|(key, text)| {
        let stem = [".label", ".title", ".text"].iter().find_map(|end| key.strip_suffix(end))?;
        Some((stem.to_owned(), text.clone()))
    });
    captions.splice(..0, Vec::from_iter(stems));
    captions
}

pub(crate) fn entries(kind: Kind, bytes: &[u8]) -> Vec<(String, String)> {
    match kind {
        Kind::Json => serde_json::from_slice(bytes).map(json).unwrap_or_default(),
        Kind::Catalogue => catalogue(bytes).unwrap_or_default(),
        // Java's older files are in Latin-1.
        _ => properties(
            &String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| bytes.iter().map(|it| char::from(*it)).collect()),
        ),
    }
}

fn json(root: Value) -> Vec<(String, String)> {
    let (mut entries, mut pending) = (Vec::new(), vec![(String::new(), root)]);
    while let Some((key, value)) = pending.pop() {
        let inner = |name: String| if key.is_empty() || key.len() > 200 { name } else { format!("{key}.{name}") };
        match value {
            Value::String(text) => entries.push((key, text)),
            Value::Array(values) => pending.extend(values.into_iter().rev().map(|value| (inner(String::new()), value))),
            Value::Object(values) => pending.extend(values.into_iter().rev().map(|(name, value)| (inner(name), value))),
            _ => {}
        }
    }
    entries
}

fn properties(text: &str) -> Vec<(String, String)> {
    let joined = text.replace("\r\n", "\n").replace("\\\n", "");
    let lines = joined.lines().map(str::trim).filter(|line| !line.starts_with(['#', '!', ';']));
    let entries = lines.filter_map(|line| line.split_once('=').or_else(|| line.split_once(':')));
    let words = |text: &str| Vec::from_iter(unescape(text).split_whitespace()).join(" ");
    entries.map(|(key, text)| (words(key), words(text))).collect()
}

fn unescape(text: &str) -> String {
    let (mut plain, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        plain.extend(match (letter, (letter == '\\').then(|| letters.next()).flatten()) {
            (_, Some('u')) => {
                u32::from_str_radix(&String::from_iter(letters.by_ref().take(4)), 16).ok().and_then(char::from_u32)
            }
            (_, Some('n' | 'r' | 't')) => Some(' '),
            (letter, escaped) => escaped.or(Some(letter)),
        });
    }
    plain
}

/// A `.mo` file has two tables of lengths and offsets: one of the originals, and one of their translations.
fn catalogue(bytes: &[u8]) -> Option<Vec<(String, String)>> {
    let is_little_endian = bytes.starts_with(&CATALOGUE_MAGIC.to_le_bytes());
    let decode = if is_little_endian { u32::from_le_bytes } else { u32::from_be_bytes };
    let number = |at: usize| Some(decode(*bytes.get(at..)?.first_chunk()?) as usize);
    let string = |table: usize, index: usize| {
        let (length, start) = (number(table + 8 * index)?, number(table + 8 * index + 4)?);
        Some(String::from_utf8_lossy(bytes.get(start..start + length.min(1000))?).replace('\0', "\n"))
    };
    if number(0)? != CATALOGUE_MAGIC as usize {
        return None;
    }
    let (originals, translations) = (number(12)?, number(16)?);
    let entries = (0..number(8)?).map(|index| Some((string(originals, index)?, string(translations, index)?)));
    // The entry with no original is the header, which has the date of the build.
    entries.filter(|entry| entry.as_ref().is_none_or(|(original, _)| !original.is_empty())).collect()
}
