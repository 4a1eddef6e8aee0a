//! The bytes of one x86-64 instruction. Vector registers above 15 are not used.

use super::instruction::{Encoding, Immediate, Masking, Place, Prefix, RBP, RSP, Reg, Step, Wide};

/// Appends a step, whose registers `number` knows. A slot must have been resolved.
///
/// If it refers to a constant or to code, the result is where the distance from the instruction's end is to go.
pub(super) fn encode(step: &Step, number: impl Fn(Reg) -> u8, out: &mut Vec<u8>) -> Option<usize> {
    let reg = number(step.reg);
    let (base, index) = match step.place {
        Place::Reg(register) => (number(register), None),
        Place::Memory { base, index, .. } => (number(base), index.map(|(index, shift)| (number(index), shift))),
        _ => (0, None),
    };
    let extension = (reg >> 3) << 2 | index.map_or(0, |(index, _)| index >> 3) << 1 | base >> 3;
    let is_evex = prefix(step, extension, number(step.second), out);
    let is_short = step.opcode.encoding == Encoding::Short;
    out.push(step.opcode.bytes as u8 | if is_short { base & 7 } else { 0 });

    let reg = (reg & 7) << 3;
    let mut distance = None;
    match step.place {
        _ if is_short => {}
        Place::None => {}
        Place::Reg(_) => out.push(0xc0 | reg | base & 7),
        Place::Memory { offset, .. } => {
            // EVEX scales a short offset by a size that depends on the instruction.
            let (mode, length) = match offset {
                0 if base & 7 != RBP => (0, 0),
                -128..=127 if !is_evex || offset == 0 => (0x40, 1),
                _ => (0x80, 4),
            };
            match index.or((base & 7 == RSP).then_some((RSP, 0))) {
                Some((index, shift)) => out.extend([mode | reg | RSP, shift << 6 | (index & 7) << 3 | base & 7]),
                None => out.push(mode | reg | base & 7),
            }
            out.extend(&offset.to_le_bytes()[..length]);
        }
        Place::Constant(_) | Place::Code(_) => {
            out.push(reg | RBP);
            distance = Some(out.len());
            out.extend([0; 4]);
        }
        Place::Slot(..) => unreachable!("the frame has been laid out"),
    }
    match step.immediate {
        Immediate::None => {}
        Immediate::Byte(byte) => out.push(byte),
        Immediate::Word(word) => out.extend(word.to_le_bytes()),
        Immediate::Long(long) => out.extend(long.to_le_bytes()),
        Immediate::Quad(quad) => out.extend(quad.to_le_bytes()),
        Immediate::Reg(register) => out.push(number(register) << 4),
    }
    distance
}

/// Appends all before the opcode's last byte, and says whether that is EVEX. `extension` has the R, X and B bits.
fn prefix(step: &Step, extension: u8, second: u8, out: &mut Vec<u8>) -> bool {
    let opcode = step.opcode;
    let map: u8 = match opcode.bytes >> 8 {
        0 => 0,
        0x0f => 1,
        0x0f38 => 2,
        _ => 3,
    };
    if matches!(opcode.encoding, Encoding::Legacy | Encoding::Short) {
        debug_assert!(map <= 1);
        if step.size == 2 {
            out.push(0x66);
        }
        out.extend((opcode.prefix == Prefix::F3).then_some(0xf3));
        // Even an empty REX prefix is needed, to reach the low byte of every register.
        out.push(0x40 | u8::from(step.size == 8) << 3 | extension);
        out.extend((map == 1).then_some(0x0f));
        return false;
    }
    let length = (step.size / 32).min(2);
    let operand = (!second & 15) << 3 | opcode.prefix as u8;
    if opcode.encoding == Encoding::Evex || step.size == 64 || step.masking != Masking::None {
        let wide = u8::from(opcode.wide != Wide::Never) << 7;
        let mask = u8::from(step.masking == Masking::Zero) << 7 | u8::from(step.masking != Masking::None);
        out.extend([0x62, !extension << 5 | 0x10 | map, wide | operand | 4, mask | length << 5 | 8]);
        return true;
    }
    let is_wide = opcode.wide == Wide::Always;
    if map == 1 && !is_wide && extension & 3 == 0 {
        out.extend([0xc5, !extension << 5 & 0x80 | operand | length << 2]);
    } else {
        out.extend([0xc4, !extension << 5 | map, u8::from(is_wide) << 7 | operand | length << 2]);
    }
    false
}
