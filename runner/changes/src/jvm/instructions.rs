//! A method's instructions, in a form that does not depend on the order of the constant pool.

use super::class_file::Reader;

const LDC: u8 = 18;
const LDC_W: u8 = 19;
const IINC: u8 = 132;
const TABLESWITCH: u8 = 170;
const LOOKUPSWITCH: u8 = 171;
const WIDE: u8 = 196;

#[derive(Default)]
pub(super) struct Instruction<'a> {
    pub offset: usize,
    pub opcode: u8,
    pub constant: Option<u16>,
    /// The operands that mean the same in every build.
    pub operands: Vec<&'a [u8]>,
    /// Counted in bytes from this instruction, and so longer when an `ldc` on the way has become an `ldc_w`.
    pub jumps: Vec<i32>,
}

pub(super) fn decode(code: &[u8]) -> Option<Vec<Instruction<'_>>> {
    let (mut reader, mut instructions) = (Reader(code), Vec::new());
    while let Some(opcode) = reader.u8() {
        let mut own = Instruction { offset: code.len() - reader.0.len() - 1, opcode, ..Instruction::default() };
        match opcode {
            LDC => (own.opcode, own.constant) = (LDC_W, Some(reader.u8()?.into())),
            // Wide loads of constants, fields, calls, `new`, `anewarray`, `checkcast` and `instanceof`.
            LDC_W | 20 | 178..=184 | 187 | 189 | 192 | 193 => own.constant = Some(reader.u16()?),
            // `invokeinterface`, `invokedynamic` and `multianewarray`.
            185 | 186 | 197 => {
                own.constant = Some(reader.u16()?);
                own.operands.push(reader.bytes(if opcode == 197 { 1 } else { 2 })?);
            }
            // `bipush`, loads, stores, `ret` and `newarray`.
            16 | 21..=25 | 54..=58 | 169 | 188 => own.operands.push(reader.bytes(1)?),
            17 | IINC => own.operands.push(reader.bytes(2)?),
            WIDE => own.operands.push(reader.bytes(if reader.0.first() == Some(&IINC) { 5 } else { 3 })?),
            153..=168 | 198 | 199 => own.jumps.push(reader.u16()?.cast_signed().into()),
            200 | 201 => own.jumps.push(reader.i32()?),
            TABLESWITCH | LOOKUPSWITCH => switch(&mut reader, &mut own)?,
            _ => {}
        }
        instructions.push(own);
    }
    Some(instructions)
}

fn switch<'a>(reader: &mut Reader<'a>, own: &mut Instruction<'a>) -> Option<()> {
    let _padding = reader.bytes(3 - own.offset % 4)?;
    own.jumps.push(reader.i32()?);
    let cases = if own.opcode == TABLESWITCH {
        own.operands.push(reader.0.get(..4)?);
        reader.i32()?..=reader.i32()?
    } else {
        1..=reader.i32()?
    };
    for _ in cases {
        if own.opcode == LOOKUPSWITCH {
            own.operands.push(reader.bytes(4)?);
        }
        own.jumps.push(reader.i32()?);
    }
    Some(())
}
