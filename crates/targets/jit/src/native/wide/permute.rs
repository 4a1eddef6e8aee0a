//! Moving lanes about. A block is 16 bytes, and only a few instructions can take bytes from one block to another.

use cranelift_codegen::ir::{self, InstructionData, types};
use regalloc2::{RegClass, VReg};

use super::ANY_BYTE;
use super::instruction::*;
use super::select::Selector;
use super::vectors::masked_blend;

const BLOCK: u8 = 16;

/// The indices that matter, each with its position.
fn wanted(indices: &[u8]) -> impl Iterator<Item = (u8, u8)> {
    (0..).zip(indices.iter().copied()).filter(|&(_, index)| index != ANY_BYTE)
}

/// The same for units of four bytes, if no such unit is taken apart.
fn as_words(indices: &[u8]) -> Option<Vec<u8>> {
    let word = |bytes: &[u8]| {
        let first = wanted(bytes).next().map_or(0, |(_, index)| index / 4);
        wanted(bytes).all(|(at, index)| index == first * 4 + at).then_some(first)
    };
    indices.chunks(4).map(word).collect()
}

impl Selector<'_> {
    /// A register whose first lane is the one that `extractlane` asks for.
    pub(super) fn extract(&mut self, data: &InstructionData, vector: ir::Value) -> Option<VReg> {
        let &InstructionData::BinaryImm8 { imm: lane, .. } = data else { return None };
        let bytes = self.ty(vector).lane_type().bytes() as u8;
        let indices: Vec<u8> = (0..BLOCK).map(|at| if at < bytes { lane * bytes + at } else { ANY_BYTE }).collect();
        let vector = self.register(vector);
        Some(self.permute(vector, &indices))
    }

    /// A narrower register is the start of a wider one, so the source has whatever size the indices need.
    pub(super) fn permute(&mut self, source: VReg, indices: &[u8]) -> VReg {
        if wanted(indices).all(|(at, index)| at == index) {
            return source;
        }
        let size = indices.len() as u8;
        let highest = wanted(indices).map(|(_, index)| index).max().unwrap_or(0);
        let reach = (highest + 1).next_power_of_two().max(size);
        let start = highest / size * size;
        if start > 0 && wanted(indices).all(|(_, index)| index >= start) {
            let opcode = Opcode::packed(if size == BLOCK { 0x0f3a39 } else { 0x0f3a3b });
            let part = self.apply(opcode.step(reach.into(), source, Reg::Result).byte(start / size));
            let rest: Vec<u8> =
                indices.iter().map(|&index| if index == ANY_BYTE { index } else { index - start }).collect();
            return self.permute(part, &rest);
        }
        match as_words(indices) {
            Some(words) if reach == BLOCK => {
                let order = words.iter().rev().fold(0, |order, word| order << 2 | word);
                self.apply(Opcode::packed(0x0f70).step(16, Reg::Result, source).byte(order))
            }
            Some(words) => {
                let mut bytes: Vec<u8> = words.into_iter().flat_map(|word| u32::from(word).to_le_bytes()).collect();
                bytes.resize(reach.into(), 0);
                let order = self.vector_constant(bytes);
                self.apply(Opcode::packed(0x0f3836).step(reach.into(), Reg::Result, source).second(order))
            }
            None => self.permute_bytes(source, indices),
        }
    }

    /// Copies each block of the source to where it is needed, picks from it, and puts the picks together.
    fn permute_bytes(&mut self, source: VReg, indices: &[u8]) -> VReg {
        let size = indices.len() as u32;
        let mut whole: Option<VReg> = None;
        for block in (0..4).filter(|&block| wanted(indices).any(|(_, index)| index / BLOCK == block)) {
            let copies: Vec<u8> = (0..size as u8).map(|at| block * BLOCK + at % BLOCK).collect();
            let copies = self.permute(source, &copies);
            // This instruction gives zero for an index with the top bit set.
            let picks = indices.iter().map(|&index| if index / BLOCK == block { index % BLOCK } else { 0x80 });
            let picks = self.pooled(picks.collect());
            let mut part = self.apply(Opcode::packed(0x0f3800).step(size, Reg::Result, picks).second(copies));
            if let Some(whole) = whole {
                part = self.apply(Opcode::packed(0x0feb).step(size, Reg::Result, part).second(whole));
            }
            whole = Some(part);
        }
        whole.unwrap_or(source)
    }

    pub(super) fn blend(&mut self, a: ir::Value, b: ir::Value, bits: u64) -> VReg {
        let ty = self.ty(a);
        let (size, lane) = (ty.bytes(), ty.lane_type().bytes());
        let (a, b) = (self.register(a), self.place(b));
        let takes_byte = |at: u32| bits >> (at / lane) & 1 == 1;
        if size == 64 {
            let steps = [
                move_number(Reg::Fixed(SCRATCH), bits as i64),
                Opcode::vex(Prefix::F2, 0x0f92).wide_if(true).step(16, K1, Reg::Fixed(SCRATCH)),
                masked_blend(lane).step(size, Reg::Result, b).second(a).masked(Masking::Keep),
            ];
            return self.pure(RegClass::Float, &steps);
        }
        if lane >= 4 {
            let words = (0..size / 4).fold(0, |words, word| words | u8::from(takes_byte(word * 4)) << word);
            return self.apply(Opcode::packed(0x0f3a02).step(size, Reg::Result, b).second(a).byte(words));
        }
        let mask = self.vector_constant((0..size).map(|at| if takes_byte(at) { 0xff } else { 0 }).collect());
        self.choose(if size == 16 { types::I8X16 } else { types::I8X32 }, mask, b, a)
    }
}
