//! One piece of an `llvm.func` as Cranelift IR.
//!
//! A value becomes its scalars: an aggregate is flattened, and a vector is computed lane by lane.

mod aggregates;
mod atomics;
mod calls;
mod control;
mod coroutines;
mod floats;
mod homes;
mod integers;
mod memory;
mod pieces;
mod tail_calls;
mod values;
mod variadic;
mod vectors;

use cranelift_codegen::ir;
use cranelift_frontend::FunctionBuilder;
use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{CallOp, CoroEndOp};
use mlirs_ir::{Attribute, Op, Result, Type, Value};
use smallvec::SmallVec;

use super::Attempt;
use super::layout::{Layouts, Scalar};
use super::plan::{self, Body, Frame, Outline, Plan, Role, Span, Start};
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

/// The bytes of a function's large constants, which must live as long as its code. Zero has no attribute.
pub(super) type Tables = HashMap<(Type, Option<Attribute>), Vec<u8>>;

/// What becomes one machine function.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a, 'b> {
    /// Its index among the module's.
    pub(super) function: u32,
    pub(super) plan: &'b Plan<'a>,
    pub(super) body: &'b Body<'a>,
    pub(super) piece: usize,
}

struct Translator<'a, 'b> {
    b: FunctionBuilder<'b>,
    function: u32,
    outline: &'b Outline<'a>,
    planned_frame: Option<&'b Frame<'a>>,
    body: &'b Body<'a>,
    piece: usize,
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
    tables: &'b mut Tables,
    /// For each span of the piece.
    blocks: Vec<Option<ir::Block>>,
    /// The head of the current region.
    head: usize,
    /// What each region has defined or reloaded. A large value has no parts here, since it is in its home.
    registers: HashMap<(usize, Value<'a>), Option<Parts>>,
    /// The fixed allocas of a function that is one piece, each with its alignment.
    alloca_slots: HashMap<Value<'a>, (ir::StackSlot, u64)>,
    /// The first piece has the area on its stack, and gives the others its address.
    area_slot: Option<ir::StackSlot>,
    area: Option<ir::Value>,
    /// The loop in which the first piece calls the others.
    driver: Option<ir::Block>,
    /// The coroutine's frame, once it exists.
    frame: Option<ir::Value>,
    /// Whether the current span has passed a `coro.suspend`.
    is_suspending: bool,
}

/// Fills the builder's function, and gives the builder back.
pub(super) fn translate<'a, 'b>(
    b: FunctionBuilder<'b>,
    Unit { function, plan, body, piece }: Unit<'a, 'b>,
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
    tables: &'b mut Tables,
) -> Result<FunctionBuilder<'b>> {
    let spans = &body.spans[body.pieces[piece].spans.clone()];
    let mut translator = Translator {
        b,
        function,
        outline: &plan.outline,
        planned_frame: plan.frame.as_ref(),
        body,
        piece,
        symbols,
        layouts,
        tables,
        blocks: vec![None; spans.len()],
        head: 0,
        registers: HashMap::with_capacity(spans.iter().map(|span| span.ops.len()).sum()),
        alloca_slots: HashMap::new(),
        area_slot: None,
        area: None,
        driver: None,
        frame: None,
        is_suspending: false,
    };
    translator.piece()?;
    translator.b.seal_all_blocks();
    Ok(translator.b)
}

impl<'a> Translator<'a, '_> {
    fn piece(&mut self) -> Result {
        let function = self.outline.function;
        let error = |why| function.error(why);
        if self.piece > 0 {
            let start = self.b.create_block();
            self.b.switch_to_block(start);
            self.enter_piece(start).map_err(error)?;
        }
        for index in self.body.pieces[self.piece].spans.clone() {
            self.enter(index).map_err(error)?;
            self.ops(&self.body.spans[index])?;
        }
        self.driver.map_or(Ok(()), |driver| self.drive(driver).map_err(error))
    }

    fn enter(&mut self, index: usize) -> Attempt {
        let span = &self.body.spans[index];
        let block = self.block(index)?;
        self.b.switch_to_block(block);
        self.head = span.head;
        self.is_suspending = false;
        span.reloads.iter().try_for_each(|&value| self.reload(value))?;
        match span.start {
            Start::Arguments => {
                self.receive_arguments(block)?;
                self.place_allocas();
                Ok(())
            }
            Start::Dispatch => self.dispatch(block, span),
            Start::Block => self.receive_block_arguments(span, block),
            Start::Continuation => Ok(()),
            Start::Resumption(suspension) => self.resume_after(suspension),
        }
    }

    fn ops(&mut self, span: &Span<'a>) -> Result {
        for &op in &span.ops {
            if op.name().namespace() != "llvm" {
                return Err(op.error(UNSUPPORTED).with_help("only the 'llvm' dialect can be compiled"));
            }
            let translated = match span.known_edge {
                Some(edge) if op.is_terminator() => self.jump(plan::edges(op)[edge]),
                _ if self.body.role == Role::Resume && op.is::<CoroEndOp>() => self.leave(op),
                _ => self.op(op),
            };
            if let Err(why) = translated {
                // An operand's fault, such as a missing symbol, is reported where the operand is written.
                let mut constants = op.operands().filter_map(plan::constant_op);
                let culprit = constants.find(|&constant| self.constant_op(constant).err().as_ref() == Some(&why));
                return Err(culprit.unwrap_or(op).error(why));
            }
            let has_left = op.downcast::<CallOp>().is_some_and(plan::is_tail_call)
                || (self.body.role == Role::Resume && op.is::<CoroEndOp>());
            if op.is_terminator() || has_left {
                return Ok(());
            }
        }
        match span.successors[..] {
            _ if span.start == Start::Dispatch => Ok(()),
            [next] => self.go_to(next, &[]).map_err(|why| self.outline.function.error(why)),
            _ => Err(span
                .block
                .last_op()
                .unwrap_or(*self.outline.function)
                .error("ends a block, but is not a terminator")),
        }
    }

    fn op(&mut self, op: Op<'a>) -> Attempt {
        let name = op.name().short_name();
        let result = match name {
            "load" => return self.load_op(op),
            "store" => return self.store_op(op),
            "getelementptr" => self.element_address(op)?,
            "alloca" => return self.alloca(op),
            "call" => return self.call(op),
            "br" | "cond_br" | "switch" | "indirectbr" | "unreachable" => return self.branch(op),
            "return" => return self.leave(op),
            "select" => return self.select(op),
            "bitcast" => self.bitcast(op)?,
            "extractvalue" => return self.extract_value(op),
            "insertvalue" => return self.insert_value(op),
            "extractelement" => return self.extract_element(op),
            "insertelement" => return self.insert_element(op),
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
            "intr.trap" | "intr.ubsantrap" => return self.trap_op(),
            "intr.debugtrap" => return self.debug_trap(),
            "freeze"
            | "addrspacecast"
            | "intr.expect"
            | "intr.expect.with.probability"
            | "intr.ssa.copy"
            | "intr.annotation"
            | "intr.ptr.annotation"
            | "intr.launder.invariant.group"
            | "intr.strip.invariant.group"
            | "intr.threadlocal.address" => return self.pass_through(op),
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
