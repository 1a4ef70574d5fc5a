//! Where the functions are. Stripping leaves that in the tables for unwinding the stack.

use std::collections::BTreeMap;
use std::ops::Range;

use gimli::{BaseAddresses, CieOrFde, EhFrame, LittleEndian, UnwindSection};
use object::{Object, ObjectSymbol, SectionKind, SymbolKind};

use super::go;
use super::image::Image;

pub(super) struct Bounds<'a> {
    pub addresses: Range<u64>,
    /// Empty if it has no symbol.
    pub name: &'a str,
    pub is_go: bool,
}

/// By address, with no two that overlap.
pub(super) fn find<'a>(image: &Image<'a>) -> Vec<Bounds<'a>> {
    let mut all = BTreeMap::new();
    for addresses in frames(image).unwrap_or_default() {
        all.insert(addresses.start, Bounds { addresses, name: "", is_go: false });
    }
    for symbol in image.file.symbols().chain(image.file.dynamic_symbols()) {
        let (start, name) = (symbol.address(), symbol.name().unwrap_or_default());
        if symbol.kind() == SymbolKind::Text && symbol.is_definition() && symbol.size() > 0 {
            let addresses = start..start.saturating_add(symbol.size());
            let known = all.entry(start).or_insert(Bounds { addresses, name, is_go: false });
            // Of several names for one function, each build must choose the same.
            known.name = if known.name.is_empty() { name } else { known.name.min(name) };
        }
    }
    for (addresses, name) in go::functions(image).unwrap_or_default() {
        all.insert(addresses.start, Bounds { addresses, name, is_go: true });
    }
    let mut end = 0;
    let is_kept = |bounds: &Bounds<'_>| {
        let section = image.section_at(bounds.addresses.start);
        let is_code = section.is_some_and(|section| section.kind == SectionKind::Text && !section.is_linkage());
        let is_kept = is_code && bounds.addresses.start >= end && !bounds.addresses.is_empty();
        end = if is_kept { bounds.addresses.end } else { end };
        is_kept
    };
    all.into_values().filter(is_kept).collect()
}

fn frames(image: &Image<'_>) -> Option<Vec<Range<u64>>> {
    let section = image.section(".eh_frame")?;
    let (table, bases) =
        (EhFrame::new(section.bytes, LittleEndian), BaseAddresses::default().set_eh_frame(section.address));
    let (mut entries, mut frames) = (table.entries(&bases), Vec::new());
    while let Ok(Some(entry)) = entries.next() {
        if let CieOrFde::Fde(partial) = entry
            && let Ok(frame) = partial.parse(EhFrame::cie_from_offset)
        {
            frames.push(frame.initial_address()..frame.end_address());
        }
    }
    Some(frames)
}
