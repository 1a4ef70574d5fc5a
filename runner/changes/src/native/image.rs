//! What lies at each address of an ELF file once it is loaded.

use object::read::elf::ElfFile64;
use object::{
    Architecture, Object, ObjectKind, ObjectSection, ObjectSymbol, ObjectSymbolTable, RelocationTarget, SectionKind,
};
use rustc_hash::FxHashMap;

pub(super) struct Image<'a> {
    pub file: ElfFile64<'a>,
    /// By address.
    sections: Vec<Section<'a>>,
    /// What the loader writes at an address.
    pub slots: FxHashMap<u64, Slot<'a>>,
    /// It is loaded at a fixed address, so any large number in its code may be an address.
    pub is_fixed: bool,
}

pub(super) struct Section<'a> {
    pub name: &'a str,
    pub address: u64,
    size: u64,
    pub file_offset: u64,
    /// Empty if it starts as zeros.
    pub bytes: &'a [u8],
    pub kind: SectionKind,
}

pub(super) enum Slot<'a> {
    Symbol(&'a str),
    Address(u64),
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let file = ElfFile64::parse(bytes).ok().filter(|file| file.architecture() == Architecture::X86_64)?;
        // Thread-local sections take no room at their addresses.
        let loaded = file.sections().filter(|it| it.address() != 0 && it.kind() != SectionKind::UninitializedTls);
        let mut sections = Vec::from_iter(loaded.map(|section| Section {
            name: section.name().unwrap_or_default(),
            address: section.address(),
            size: section.size(),
            file_offset: section.file_range().map_or(0, |(offset, _)| offset),
            bytes: section.data().unwrap_or_default(),
            kind: section.kind(),
        }));
        sections.sort_by_key(|section| section.address);
        let symbols = file.dynamic_symbol_table();
        let slots = file.dynamic_relocations().into_iter().flatten().filter_map(|(address, relocation)| {
            let slot = match relocation.target() {
                RelocationTarget::Symbol(index) => Slot::Symbol(symbols?.symbol_by_index(index).ok()?.name().ok()?),
                _ => Slot::Address(relocation.addend().cast_unsigned()),
            };
            Some((address, slot))
        });
        let (slots, is_fixed) = (slots.collect(), file.kind() == ObjectKind::Executable);
        (!sections.is_empty()).then_some(Self { file, sections, slots, is_fixed })
    }

    pub fn has_code(&self) -> bool {
        self.sections.iter().any(|section| section.name == ".text" && section.size > 0x200)
    }

    pub fn section(&self, name: &str) -> Option<&Section<'a>> {
        self.sections.iter().find(|section| section.name == name)
    }

    pub fn section_at(&self, address: u64) -> Option<&Section<'a>> {
        let section = self.sections[..self.sections.partition_point(|section| section.address <= address)].last()?;
        (address - section.address < section.size).then_some(section)
    }
}

impl<'a> Section<'a> {
    /// From one of its addresses to its end.
    pub fn bytes_at(&self, address: u64) -> &'a [u8] {
        self.bytes.get(address.wrapping_sub(self.address) as usize..).unwrap_or_default()
    }

    /// Whether it holds the stubs through which other libraries are called.
    pub fn is_linkage(&self) -> bool {
        self.name.starts_with(".plt")
    }

    pub fn is_constant(&self) -> bool {
        matches!(self.kind, SectionKind::ReadOnlyData | SectionKind::ReadOnlyString)
    }
}
