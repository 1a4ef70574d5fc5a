//! The table of functions that Go's runtime needs, and that stripping therefore leaves: `pclntab`, since Go 1.18.

use std::ffi::CStr;
use std::ops::Range;

use super::image::{Image, Slot};

/// The magic numbers of Go 1.20 and 1.18, two zeros, the size of the shortest instruction and that of a pointer.
const HEADERS: [&[u8]; 2] = [b"\xf1\xff\xff\xff\0\0\x01\x08", b"\xf0\xff\xff\xff\0\0\x01\x08"];
const MAX_NAME_LENGTH: usize = 2000;

pub(super) fn functions<'a>(image: &Image<'a>) -> Option<Vec<(Range<u64>, &'a str)>> {
    image.section(".go.buildinfo")?;
    // A position-independent program has the table among its other data.
    let sections =
        [".gopclntab", ".data.rel.ro.gopclntab", ".data.rel.ro"].iter().filter_map(|name| image.section(name));
    let places = sections.flat_map(|section| (0..section.bytes.len()).step_by(8).map(move |offset| (section, offset)));
    let mut tables =
        places.filter(|(section, offset)| HEADERS.iter().any(|it| section.bytes[*offset..].starts_with(it)));
    let (section, offset) = tables.next()?;
    let start = match image.slots.get(&section.address.wrapping_add(offset as u64 + 24)) {
        Some(Slot::Address(start)) => Some(*start),
        _ => None,
    };
    read(&section.bytes[offset..], start, image.section(".text")?.address)
}

/// `start` is the address of Go's code if the loader fills that in. Since Go 1.26, the header leaves it out.
pub(super) fn read(table: &[u8], start: Option<u64>, text: u64) -> Option<Vec<(Range<u64>, &str)>> {
    let field = |index: usize| Some(u64::from_le_bytes(*table.get(8 + 8 * index..)?.first_chunk()?));
    let start = start.or(field(2).filter(|start| *start != 0)).unwrap_or(text);
    let (count, names, functions) = (field(0)?, table.get(field(3)? as usize..)?, table.get(field(7)? as usize..)?);
    let number = |at: usize| Some(u32::from_le_bytes(*functions.get(at..)?.first_chunk()?));
    let function = |index: usize| {
        let address = |index: usize| start.checked_add(number(8 * index)?.into());
        let name = names.get(number(number(8 * index + 4)? as usize + 4)? as usize..)?;
        let name = CStr::from_bytes_until_nul(&name[..name.len().min(MAX_NAME_LENGTH)]).unwrap_or_default();
        Some((address(index)?..address(index + 1)?, name.to_str().unwrap_or_default()))
    };
    (0..count as usize).map(function).collect()
}
