//! Branches and traps.

use cranelift_codegen::ir::{self, BlockArg, InstBuilder, InstructionData, Opcode, TrapCode};
use cranelift_frontend::Switch;
use hashbrown::{HashMap, HashSet};
use mlirs_dialects::llvm::{BlockTagOp, CondBrOp, SwitchOp};
use mlirs_ir::{Attribute, Block, Op, Values};

use super::{Translator, UNSUPPORTED};
use crate::native::runtime::{address, support};
use crate::native::{Attempt, constants, initializer};

const TRAP: TrapCode = TrapCode::unwrap_user(1);

/// Where a branch goes, and what it passes.
type Edge<'a> = (Block<'a>, Values<'a>);

impl<'a> Translator<'a, '_> {
    pub(super) fn branch(&mut self, op: Op<'a>) -> Attempt {
        match op.name().short_name() {
            "br" => self.jump((op.successor(0), op.operands())),
            "cond_br" if let Some(branch) = op.downcast::<CondBrOp>() => {
                let condition = self.scalar(branch.condition())?;
                let (yes, yes_arguments) = self.edge((op.successor(0), branch.true_dest_operands()))?;
                let (no, no_arguments) = self.edge((op.successor(1), branch.false_dest_operands()))?;
                self.b.ins().brif(condition, yes, &yes_arguments, no, &no_arguments);
                Ok(())
            }
            "switch" if let Some(switch) = op.downcast::<SwitchOp>() => {
                let value = self.lane(switch.value())?;
                let number = |case: Attribute| {
                    let words = constants::integer(case, value.scalar.bits()).ok_or(UNSUPPORTED)?;
                    Ok(words.words().iter().rev().fold(0, |high, &word| high << 64 | u128::from(word)))
                };
                let numbers =
                    switch.case_values().and_then(Attribute::as_dense).into_iter().flat_map(|all| all.values());
                let numbers = numbers.map(number).collect::<Attempt<Vec<_>>>()?;
                let cases = numbers.into_iter().zip(op.successors().skip(1).zip(switch.case_operands())).collect();
                self.switch(value.value, cases, Some((op.successor(0), switch.default_operands())))
            }
            "indirectbr" => {
                let cases = op.successors().zip(op.operand_lists(1)).flat_map(|edge| {
                    let tags = edge.0.ops().filter_map(|op| op.downcast::<BlockTagOp>());
                    tags.map(move |tag| (initializer::block_address(tag.tag().id()) as u128, edge))
                });
                let address = self.scalar(op.operand(0))?;
                self.switch(address, cases.collect(), None)
            }
            _ => {
                self.trap();
                Ok(())
            }
        }
    }

    fn edge(&mut self, (block, operands): Edge<'a>) -> Attempt<(ir::Block, Vec<BlockArg>)> {
        let mut arguments = Vec::new();
        for operand in operands {
            arguments.extend(self.parts(operand)?.into_iter().map(BlockArg::Value));
        }
        Ok((self.block(block)?, arguments))
    }

    fn jump(&mut self, edge: Edge<'a>) -> Attempt {
        let (block, arguments) = self.edge(edge)?;
        self.b.ins().jump(block, &arguments);
        Ok(())
    }

    /// With no default, any other value traps.
    fn switch(&mut self, value: ir::Value, mut cases: Vec<(u128, Edge<'a>)>, default: Option<Edge<'a>>) -> Attempt {
        // What a suspension gives is known in each copy of the code after it, and this leaves out the rest.
        if let Some(known) = self.known_bits(value)
            && let Some(edge) = cases.iter().find(|case| case.0 == known.into()).map(|case| case.1).or(default)
        {
            return self.jump(edge);
        }
        let mut seen = HashSet::new();
        cases.retain(|case| seen.insert(case.0));
        // A jump table passes no arguments, so an edge with some goes through a block of its own.
        let (mut table, otherwise) = (Switch::new(), self.b.create_block());
        let mut detours = HashMap::new();
        for &(number, (block, operands)) in &cases {
            let target = match operands.is_empty() {
                true => self.block(block)?,
                false => *detours.entry(number).or_insert(self.b.create_block()),
            };
            table.set_entry(number, target);
        }
        table.emit(&mut self.b, value, otherwise);
        for (number, edge) in cases {
            if let Some(&detour) = detours.get(&number) {
                self.b.switch_to_block(detour);
                self.jump(edge)?;
            }
        }
        self.b.switch_to_block(otherwise);
        match default {
            Some(edge) => self.jump(edge)?,
            None => self.trap(),
        }
        Ok(())
    }

    /// The bits of a constant, or of an extension of one.
    fn known_bits(&self, value: ir::Value) -> Option<u64> {
        let dfg = &self.b.func.dfg;
        let mask = |value| constants::mask(self.type_of(value).bits()) as u64;
        match dfg.insts[dfg.value_def(value).inst()?] {
            _ if self.type_of(value).bits() > 64 => None,
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits() as u64 & mask(value)),
            InstructionData::Unary { opcode: Opcode::Uextend, arg } => self.known_bits(arg),
            InstructionData::Unary { opcode: Opcode::Sextend, arg } => {
                let bits = self.known_bits(arg)?;
                Some(if bits > mask(arg) >> 1 { bits | mask(value) & !mask(arg) } else { bits })
            }
            _ => None,
        }
    }

    /// Ends the block by stopping the process.
    pub(super) fn trap(&mut self) {
        self.call_c(address!(support::flush_before_trap), &[], None);
        self.b.ins().trap(TRAP);
    }

    /// A trap that is not a terminator.
    pub(super) fn trap_op(&mut self) -> Attempt {
        self.call_c(address!(support::flush_before_trap), &[], None);
        let zero = self.word(0);
        self.b.ins().trapz(zero, TRAP);
        Ok(())
    }
}
