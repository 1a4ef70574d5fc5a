//! Hashes each function's instructions, with what lies at an address in the place of that address.

use iced_x86::{ConstantOffsets, Decoder, DecoderOptions, Instruction, Mnemonic, OpKind, Register};

use super::bounds::Bounds;
use super::image::{Image, Section, Slot};
use crate::code::{Function, hash};
use crate::target::Entry;

const MAX_STRING_LENGTH: usize = 2000;
/// How long the headers are that C++ libraries put before a constant string of UTF-16.
const WIDE_STRING_HEADERS: [usize; 3] = [0, 8, 24];
/// Go's strings have no end mark. Their length is loaded within so many instructions of their address.
const GO_LENGTH_DISTANCE: usize = 2;

pub(super) fn read(image: &Image<'_>, all: &[Bounds<'_>], file: u64) -> Vec<Function> {
    let reader = Reader { image, all, file };
    all.iter().filter_map(|bounds| reader.function(bounds)).collect()
}

struct Reader<'a> {
    image: &'a Image<'a>,
    all: &'a [Bounds<'a>],
    file: u64,
}

impl Reader<'_> {
    fn function(&self, bounds: &Bounds<'_>) -> Option<Function> {
        let start = bounds.addresses.start;
        let section = self.image.section_at(start)?;
        let bytes = section.bytes_at(start).get(..(bounds.addresses.end - start) as usize)?;
        let entry = Entry::Instruction { file_offset: section.file_offset + (start - section.address) };
        let mut function = Function::new(bounds.name.to_owned(), entry);
        function.key = is_lasting(bounds.name).then(|| hash(bounds.name));
        function.symbol = Some(hash((self.file, start)));
        function.alias = function.key;

        let (mut decoder, mut instruction) =
            (Decoder::with_ip(64, bytes, start, DecoderOptions::NONE), Instruction::new());
        while decoder.can_decode() {
            let offset = decoder.position();
            decoder.decode_out(&mut instruction);
            if matches!(instruction.mnemonic(), Mnemonic::Nop | Mnemonic::Int3) {
                continue;
            }
            if instruction.op0_kind() == OpKind::NearBranch64
                && !bounds.addresses.contains(&instruction.near_branch64())
            {
                function.feed(instruction.mnemonic() as u16);
                self.refer(instruction.near_branch64(), &mut function);
                continue;
            }
            let (own, rest) = bytes[offset..].split_at(decoder.position() - offset);
            let mut plain = [0; 16];
            plain[..own.len()].copy_from_slice(own);
            if instruction.is_ip_rel_memory_operand() || self.image.is_fixed {
                let offsets = decoder.get_constant_offsets(&instruction);
                for (place, address) in self.addresses(&instruction, offsets, bounds).into_iter().flatten() {
                    plain[place].fill(0);
                    self.operand(address, &instruction, bounds.is_go.then_some(rest), &mut function);
                }
            }
            function.feed(u128::from_le_bytes(plain));
        }
        Some(function)
    }

    /// The addresses in an instruction, each with its place there.
    fn addresses(
        &self,
        instruction: &Instruction,
        offsets: ConstantOffsets,
        bounds: &Bounds<'_>,
    ) -> [Option<(std::ops::Range<usize>, u64)>; 2] {
        // Go's own code is position-independent even where the program is not.
        let is_absolute = |size: usize, number: u64| {
            size >= 4 && self.image.is_fixed && !bounds.is_go && self.image.section_at(number).is_some()
        };
        let (start, size, number) =
            (offsets.displacement_offset(), offsets.displacement_size(), instruction.memory_displacement64());
        let displacement = (instruction.is_ip_rel_memory_operand() || is_absolute(size, number))
            .then_some((start..start + size, number));
        let (start, size) = (offsets.immediate_offset(), offsets.immediate_size());
        let number = (0..instruction.op_count()).find_map(|operand| instruction.try_immediate(operand).ok());
        [displacement, number.filter(|number| is_absolute(size, *number)).map(|number| (start..start + size, number))]
    }

    /// `go_code` is what follows the instruction, if that is Go's.
    fn operand(&self, address: u64, instruction: &Instruction, go_code: Option<&[u8]>, function: &mut Function) {
        let Some(bytes) = self.image.section_at(address).filter(|it| it.is_constant()).map(|it| it.bytes_at(address))
        else {
            return self.refer(address, function);
        };
        let is_loaded = instruction.is_ip_rel_memory_operand() && instruction.mnemonic() != Mnemonic::Lea
            || instruction.memory_displacement64() == address && is_plain_load(instruction);
        if is_loaded && !self.image.slots.contains_key(&address) {
            return function.feed(bytes.get(..instruction.memory_size().size()));
        }
        let text = match go_code {
            Some(code) => go_string(bytes, code),
            None => wide_string(bytes).or_else(|| c_string(bytes)),
        };
        match text {
            Some(text) => {
                function.feed(without_build_folder(&text));
                function.mention(&text);
            }
            None => self.refer(address, function),
        }
    }

    /// Adds a name to the shape if the address has one, and else leaves the address to the vote.
    fn refer(&self, address: u64, function: &mut Function) {
        let slot = self.image.section_at(address).and_then(|section| slot_of_stub(section, address)).unwrap_or(address);
        let address = match self.image.slots.get(&slot) {
            Some(Slot::Symbol(name)) => return refer_by_name(name, function),
            // A slot of the global offset table stands for what it points to.
            Some(Slot::Address(target))
                if self.image.section_at(slot).is_some_and(|it| it.name.starts_with(".got")) =>
            {
                *target
            }
            _ => address,
        };
        let earlier = &self.all[..self.all.partition_point(|bounds| bounds.addresses.start <= address)];
        match earlier.last().filter(|bounds| bounds.addresses.contains(&address)) {
            Some(bounds) if is_lasting(bounds.name) => refer_by_name(bounds.name, function),
            Some(bounds) => function.refer(hash((self.file, bounds.addresses.start))),
            None => function.refer(hash((self.file, address))),
        }
    }
}

fn refer_by_name(name: &str, function: &mut Function) {
    function.feed(name);
    function.call(hash(name));
}

/// Compilers number closures and the parts that they split off, as in `main.run.func2` and `parse.isra.0`.
fn is_lasting(name: &str) -> bool {
    let last = name
        .rsplit_once('.')
        .map(|(_, last)| last.trim_start_matches("func").trim_start_matches("gowrap").trim_start_matches("deferwrap"));
    !name.is_empty() && last.is_none_or(|last| last.parse::<u32>().is_err())
}

/// A source file's path, as in an assertion, begins with a folder that is named after the version or at random.
fn without_build_folder(text: &str) -> &str {
    let is_source = [".c", ".cc", ".cpp", ".cxx", ".h", ".hpp", ".hxx", ".rs"].iter().any(|end| text.ends_with(end));
    if is_source && text.starts_with('/') { text.rsplit('/').next().unwrap_or(text) } else { text }
}

fn is_plain_load(instruction: &Instruction) -> bool {
    let has_no_register = [instruction.memory_base(), instruction.memory_index()] == [Register::None; 2];
    instruction.mnemonic() != Mnemonic::Lea && has_no_register
}

/// The slot through which a stub jumps.
fn slot_of_stub(section: &Section<'_>, address: u64) -> Option<u64> {
    let stub =
        section.is_linkage().then(|| Decoder::with_ip(64, section.bytes_at(address), address, DecoderOptions::NONE))?;
    let jump = stub.into_iter().take(2).find(Instruction::is_ip_rel_memory_operand)?;
    Some(jump.ip_rel_memory_address())
}

fn readable(bytes: &[u8]) -> Option<String> {
    let is_odd = |letter: char| letter.is_control() && !letter.is_whitespace() && letter != '\x1b';
    str::from_utf8(bytes).ok().filter(|text| !text.is_empty() && !text.contains(is_odd)).map(str::to_owned)
}

fn c_string(bytes: &[u8]) -> Option<String> {
    let length = bytes.iter().take(MAX_STRING_LENGTH).take_while(|byte| **byte != 0).count();
    readable(&bytes[..length])
}

fn wide_string(bytes: &[u8]) -> Option<String> {
    // A header has small numbers, and so could not be a string of bytes itself.
    let headers = WIDE_STRING_HEADERS.into_iter().filter(|header| *header == 0 || c_string(bytes).is_none());
    headers.into_iter().find_map(|header| {
        let units = bytes.get(header..)?.as_chunks().0.iter().map(|unit| u16::from_le_bytes(*unit));
        let units = Vec::from_iter(units.take(MAX_STRING_LENGTH).take_while(|unit| (0x20..0x7f).contains(unit)));
        // The same bytes could be a few strings of one letter each.
        (units.len() >= 4).then(|| String::from_utf16_lossy(&units))
    })
}

fn go_string(bytes: &[u8], code: &[u8]) -> Option<String> {
    let next = Decoder::new(64, code, DecoderOptions::NONE).into_iter().filter(|it| it.mnemonic() != Mnemonic::Nop);
    let mut moves = next.take(GO_LENGTH_DISTANCE).take_while(|it| it.mnemonic() == Mnemonic::Mov);
    let length = moves.find_map(|instruction| instruction.try_immediate(1).ok())?;
    readable(bytes.get(..(length as usize).min(MAX_STRING_LENGTH))?)
}
