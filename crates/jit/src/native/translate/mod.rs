//! One `llvm.func` as Cranelift IR.
//!
//! A value becomes its scalars: an aggregate is flattened, and a vector is computed lane by lane.

mod atomics;
mod calls;
mod control;
mod coroutines;
mod floats;
mod frame;
mod integers;
mod memory;
mod plan;
mod values;
mod variadic;
mod vectors;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_codegen::ir::{self, InstBuilder};
use cranelift_frontend::FunctionBuilder;
use mlirs_ir::{Block, Op, Result};
pub(super) use plan::Plan;
use smallvec::SmallVec;

use self::values::Binding;
use super::Attempt;
use super::layout::{Layouts, Scalar};
use super::symbols::Symbols;

pub(super) const UNSUPPORTED: &str = "cannot be compiled";

/// The scalars of one value.
type Parts = SmallVec<[ir::Value; 2]>;

/// One scalar, and how to read it.
#[derive(Clone, Copy)]
struct Lane {
    value: ir::Value,
    scalar: Scalar,
}

/// Which machine function is being made. Only a coroutine has a second one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Entry,
    Resume,
}

struct Translator<'a, 'b> {
    b: FunctionBuilder<'b>,
    plan: &'b Plan<'a>,
    role: Role,
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
    /// By value slot.
    bindings: Vec<Binding>,
    /// By position. A block is made when a branch first leads to it, so it follows the blocks that dominate it.
    blocks: Vec<Option<ir::Block>>,
    untranslated: BinaryHeap<Reverse<usize>>,
    /// Where the result goes, or the `sret` argument.
    result_address: Option<ir::Value>,
    /// Where the argument registers of a variadic function are kept.
    register_area: Option<ir::StackSlot>,
    /// Where the list of heap allocas starts, outside a coroutine.
    alloca_list: Option<ir::StackSlot>,
    /// The coroutine's frame, once it exists.
    frame: Option<ir::Value>,
}

/// Fills the builder's function, and gives the builder back.
pub(super) fn translate<'a, 'b>(
    b: FunctionBuilder<'b>,
    plan: &'b Plan<'a>,
    role: Role,
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
) -> Result<FunctionBuilder<'b>> {
    let mut translator = Translator {
        b,
        plan,
        role,
        symbols,
        layouts,
        bindings: vec![Binding::Unset; plan.blocks[0].arena().value_slots()],
        blocks: vec![None; plan.blocks.len()],
        untranslated: BinaryHeap::new(),
        result_address: None,
        register_area: None,
        alloca_list: None,
        frame: None,
    };
    translator.function()?;
    translator.b.seal_all_blocks();
    Ok(translator.b)
}

impl<'a> Translator<'a, '_> {
    fn function(&mut self) -> Result {
        let function = self.plan.function;
        let start = self.b.create_block();
        self.b.switch_to_block(start);
        self.b.seal_block(start);
        self.declare_variables()?;
        match self.role {
            Role::Entry => {
                self.receive_arguments(start).map_err(|why| function.error(why))?;
                self.place_allocas();
                self.ops(self.plan.blocks[0].first_op())?;
            }
            Role::Resume => self.resume(start)?,
        }
        while let Some(Reverse(position)) = self.untranslated.pop() {
            let block = self.plan.blocks[position];
            self.enter(block).map_err(|why| function.error(why))?;
            self.ops(block.first_op())?;
        }
        Ok(())
    }

    fn block(&mut self, block: Block<'a>) -> Attempt<ir::Block> {
        let position = self.plan.positions[&block];
        if let Some(made) = self.blocks[position] {
            return Ok(made);
        }
        let made = self.b.create_block();
        for argument in block.arguments() {
            for part in self.layouts.of(argument.ty())?.parts()? {
                self.b.append_block_param(made, part.scalar.machine_type());
            }
        }
        self.blocks[position] = Some(made);
        self.untranslated.push(Reverse(position));
        Ok(made)
    }

    fn enter(&mut self, block: Block<'a>) -> Attempt {
        let made = self.block(block)?;
        self.b.switch_to_block(made);
        let mut parameters = Parts::from_slice(self.b.block_params(made)).into_iter();
        for argument in block.arguments() {
            let count = self.layouts.of(argument.ty())?.part_count as usize;
            self.define(argument, parameters.by_ref().take(count).collect())?;
        }
        Ok(())
    }

    /// Translates from an op to the end of its block.
    fn ops(&mut self, first: Option<Op<'a>>) -> Result {
        for op in std::iter::successors(first, |op| op.next()) {
            if op.name().namespace() != "llvm" {
                return Err(op.error(UNSUPPORTED).with_help("only the 'llvm' dialect can be compiled"));
            }
            if plan::is_constant(op) {
                continue;
            }
            // An operand's fault, such as a missing symbol, is reported where the operand is written.
            let constants = op.operands().filter_map(|operand| operand.defining_op());
            if let Err(why) = self.op(op) {
                let mut constants = constants.filter(|&constant| plan::is_constant(constant));
                let culprit = constants.find(|constant| self.parts(constant.result(0)).err().as_ref() == Some(&why));
                return Err(culprit.unwrap_or(op).error(why));
            }
            if self.role == Role::Resume && op.name().short_name() == "intr.coro.end" {
                self.b.ins().return_(&[]);
                return Ok(());
            }
            if op.next().is_none() && !op.is_terminator() {
                return Err(op.error("ends a block, but is not a terminator"));
            }
        }
        Ok(())
    }

    fn op(&mut self, op: Op<'a>) -> Attempt {
        let name = op.name().short_name();
        let result = match name {
            "load" => self.load_op(op)?,
            "store" => return self.store_op(op),
            "getelementptr" => self.element_address(op)?,
            "alloca" => return self.alloca(op),
            "call" => return self.call(op),
            "br" | "cond_br" | "switch" | "indirectbr" | "unreachable" => return self.branch(op),
            "return" => return self.return_op(op),
            "select" => self.select(op)?,
            "bitcast" => self.bitcast(op)?,
            "extractvalue" | "insertvalue" => self.field_op(op)?,
            "atomicrmw" => self.atomic_update(op)?,
            "cmpxchg" => self.compare_exchange(op)?,
            "fence" => return self.fence(),
            "va_arg" => self.next_variadic(op)?,
            "intr.vastart" => return self.start_variadic(op),
            "intr.vacopy" => return self.copy_variadic(op),
            "intr.memcpy" | "intr.memmove" | "intr.memset" | "intr.memcpy.inline" | "intr.memset.inline" => {
                return self.bulk_memory(op);
            }
            "intr.stacksave" => self.save_stack()?,
            "intr.stackrestore" => return self.restore_stack(op),
            "intr.trap" | "intr.debugtrap" | "intr.ubsantrap" => return self.trap_op(),
            "freeze"
            | "addrspacecast"
            | "intr.expect"
            | "intr.expect.with.probability"
            | "intr.ssa.copy"
            | "intr.annotation"
            | "intr.ptr.annotation"
            | "intr.launder.invariant.group"
            | "intr.strip.invariant.group"
            | "intr.threadlocal.address" => self.parts(op.operand(0))?,
            "intr.is.constant" | "intr.invariant.start" => self.zeros(op.result(0))?,
            "blocktag"
            | "intr.vaend"
            | "intr.assume"
            | "intr.prefetch"
            | "intr.var.annotation"
            | "intr.invariant.end"
            | "intr.lifetime.start"
            | "intr.lifetime.end"
            | "intr.experimental.noalias.scope.decl"
            | "intr.dbg.declare"
            | "intr.dbg.value"
            | "intr.dbg.label" => return Ok(()),
            "invoke" | "landingpad" | "resume" => return Err(format!("{UNSUPPORTED}: exceptions are not supported")),
            "call_intrinsic" if let Some(name) = op.attribute("intrin") => {
                return Err(format!("calls {name}, which {UNSUPPORTED}"));
            }
            _ if let Some(name) = name.strip_prefix("intr.coro.") => return self.coroutine_op(name, op),
            _ if let Some(name) = name.strip_prefix("intr.masked.") => return self.masked_op(name, op),
            _ if op.results().len() != 1 => return Err(UNSUPPORTED.into()),
            _ if name.ends_with(".with.overflow") => self.with_overflow(op)?,
            _ if let Some(result) = self.vector_op(name, op)? => result,
            _ => self.lane_by_lane(name, op)?,
        };
        self.define(op.result(0), result)
    }
}
