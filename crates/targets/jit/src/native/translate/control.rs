//! Branches and traps.

use cranelift_codegen::ir::{self, BlockArg, InstBuilder, TrapCode};
use cranelift_frontend::Switch;
use hashbrown::{HashMap, HashSet};
use mlirs_dialects_llvm::llvm::{BlockTagOp, BrOp, CondBrOp, IndirectBrOp, SwitchOp};
use mlirs_ir::{Attribute, Op};

use super::{Translator, UNSUPPORTED};
use crate::native::plan::{self, Edge};
use crate::native::runtime::{address, support};
use crate::native::{Attempt, constants, initializer};

const TRAP: TrapCode = TrapCode::unwrap_user(1);

/// The edges that need code of their own, and the blocks that are still to get it.
type Detours<'a> = Vec<(ir::Block, Edge<'a>)>;

impl<'a> Translator<'a, '_> {
    pub(super) fn branch(&mut self, op: Op<'a>) -> Attempt {
        let edges = plan::edges(op);
        let mut detours = Detours::new();
        if op.is::<BrOp>() {
            self.jump(edges[0])?;
        } else if let Some(branch) = op.downcast::<CondBrOp>() {
            let condition = self.scalar(branch.condition())?;
            let (yes, yes_arguments) = self.edge(edges[0], &mut detours)?;
            let (no, no_arguments) = self.edge(edges[1], &mut detours)?;
            self.b.ins().brif(condition, yes, &yes_arguments, no, &no_arguments);
        } else if let Some(switch) = op.downcast::<SwitchOp>() {
            let value = self.lane(switch.value())?;
            let number = |case: Attribute| {
                let words = constants::integer(case, value.scalar.bits()).ok_or(UNSUPPORTED)?;
                Ok(words.words().iter().rev().fold(0, |high, &word| high << 64 | u128::from(word)))
            };
            let numbers = switch.case_values().and_then(Attribute::as_dense).into_iter().flat_map(|all| all.values());
            let numbers = numbers.map(number).collect::<Attempt<Vec<_>>>()?;
            let otherwise = self.b.create_block();
            detours.push((otherwise, edges[0]));
            self.switch(value.value, numbers.into_iter().zip(edges[1..].iter().copied()), otherwise, &mut detours)?;
        } else if let Some(branch) = op.downcast::<IndirectBrOp>() {
            let cases = edges.into_iter().flat_map(|edge| {
                let tags = edge.0.ops().filter_map(|op| op.downcast::<BlockTagOp>());
                tags.map(move |tag| (initializer::block_address(tag.tag().id()) as u128, edge))
            });
            let (address, otherwise) = (self.scalar(branch.addr())?, self.b.create_block());
            self.switch(address, cases, otherwise, &mut detours)?;
            self.b.switch_to_block(otherwise);
            self.trap();
        } else {
            self.trap();
        }
        for (block, edge) in detours {
            self.b.switch_to_block(block);
            self.jump(edge)?;
        }
        Ok(())
    }

    fn edge(&mut self, edge: Edge<'a>, detours: &mut Detours<'a>) -> Attempt<(ir::Block, Vec<BlockArg>)> {
        Ok(match self.direct_edge(edge)? {
            Some(direct) => direct,
            None => (self.detour(edge, detours), Vec::new()),
        })
    }

    fn detour(&mut self, edge: Edge<'a>, detours: &mut Detours<'a>) -> ir::Block {
        let block = self.b.create_block();
        detours.push((block, edge));
        block
    }

    fn switch(
        &mut self,
        value: ir::Value,
        cases: impl Iterator<Item = (u128, Edge<'a>)>,
        otherwise: ir::Block,
        detours: &mut Detours<'a>,
    ) -> Attempt {
        let mut table = Switch::new();
        let mut seen = HashSet::new();
        let mut targets = HashMap::new();
        for (number, edge @ (block, operands)) in cases.filter(|case| seen.insert(case.0)) {
            // A jump table passes no arguments.
            let target = match targets.get(&block) {
                _ if !operands.is_empty() => self.detour(edge, detours),
                Some(&target) => target,
                None => self.edge(edge, detours)?.0,
            };
            targets.insert(block, target);
            table.set_entry(number, target);
        }
        table.emit(&mut self.b, value, otherwise);
        Ok(())
    }

    /// Ends the block by stopping the process.
    pub(super) fn trap(&mut self) {
        self.call_c(address!(support::flush_before_trap), &[], None);
        self.b.ins().trap(TRAP);
    }

    pub(super) fn debug_trap(&mut self) -> Attempt {
        self.call_c(address!(support::debug_trap), &[], None);
        Ok(())
    }

    /// A trap that is not a terminator.
    pub(super) fn trap_op(&mut self) -> Attempt {
        self.call_c(address!(support::flush_before_trap), &[], None);
        let zero = self.word(0);
        self.b.ins().trapz(zero, TRAP);
        Ok(())
    }
}
