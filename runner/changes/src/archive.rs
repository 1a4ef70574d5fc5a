//! The members of jars, other zip files and Electron's asar.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use crate::item::{Content, Item, Zip};

const ZIPS_OF_CODE: [&str; 8] = ["jar", "war", "ear", "zip", "pyz", "egg", "ja", "xpi"];
/// A jar may hold its libraries. Deeper than that, an archive may be one that holds itself.
const MAX_DEPTH: usize = 2;

/// Nothing, unless it is a whole archive. Its classes are one item, with the archive's own path.
pub(crate) fn members<'a>(item: &Item<'a>) -> Option<Vec<Item<'a>>> {
    let extension = item.extension();
    let is_archive = extension == "asar" || ZIPS_OF_CODE.contains(&extension.as_str());
    if !is_archive || item.path.matches("!/").count() >= MAX_DEPTH {
        return None;
    }
    let bytes = Arc::from(item.read()?);
    let contents = if extension == "asar" { asar(&bytes)? } else { zip(bytes)? };
    let member = |(name, content)| Item { file: item.file, path: format!("{}!/{name}", item.path), content };
    let (classes, mut members): (Vec<_>, Vec<_>) =
        contents.into_iter().map(member).partition(|member| member.path.ends_with(".class"));
    if !classes.is_empty() {
        members.push(Item { file: item.file, path: item.path.clone(), content: Content::Classes(classes) });
    }
    Some(members)
}

fn zip<'a>(bytes: Arc<[u8]>) -> Option<BTreeMap<String, Content<'a>>> {
    let archive = Zip::new(Cursor::new(bytes)).ok()?;
    let (mut reader, mut contents) = (archive.clone(), BTreeMap::new());
    for index in 0..archive.len() {
        let member = reader.by_index_raw(index).ok()?;
        if member.is_file() {
            let checksum = (member.crc32(), member.size());
            contents.insert(member.name().to_owned(), Content::Zipped { archive: archive.clone(), index, checksum });
        }
    }
    Some(contents)
}

/// A folder or a file. Links, and files that lie unpacked beside the archive, have no offset.
#[derive(Deserialize)]
struct AsarEntry {
    #[serde(default)]
    files: BTreeMap<String, AsarEntry>,
    offset: Option<String>,
    #[serde(default)]
    size: usize,
}

fn asar<'a>(bytes: &Arc<[u8]>) -> Option<BTreeMap<String, Content<'a>>> {
    let places = asar_index(bytes)?.into_iter();
    Some(places.map(|(name, range)| (name, Content::Slice(Arc::clone(bytes), range))).collect())
}

pub(crate) fn asar_index(bytes: &[u8]) -> Option<Vec<(String, Range<usize>)>> {
    let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (data, header) = (8 + number(4)?, bytes.get(16..16 + number(12)?)?);
    let mut pending = Vec::from_iter(serde_json::from_slice::<AsarEntry>(header).ok()?.files);
    let mut index = Vec::new();
    while let Some((path, entry)) = pending.pop() {
        pending.extend(entry.files.into_iter().map(|(name, inner)| (format!("{path}/{name}"), inner)));
        if let Some(offset) = entry.offset {
            let start = data.checked_add(offset.parse().ok()?)?;
            index.push((path, start..start.checked_add(entry.size).filter(|end| *end <= bytes.len())?));
        }
    }
    Some(index)
}
