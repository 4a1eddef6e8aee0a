//! One piece of an `llvm.func` as Cranelift IR.
//!
//! A value becomes its scalars: an aggregate is flattened, and a vector is computed lane by lane unless `simd` can do
//! better.

mod aggregates;
mod atomics;
mod calls;
mod control;
mod coroutines;
mod floats;
mod homes;
mod integers;
mod memory;
mod operations;
mod pieces;
mod simd;
mod tail_calls;
mod values;
mod variadic;
mod vectors;

use cranelift_codegen::ir;
use cranelift_frontend::FunctionBuilder;
use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{CallIntrinsicOp, CallOp, CoroEndOp};
use mlirs_ir::{Attribute, Op, Result, Type, Value};
use smallvec::SmallVec;

use self::operations::{FloatOp, Operation, ScalarOp};
pub(super) use self::operations::{Operations, operations};
pub(super) use self::simd::VectorUnit;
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
    unit: VectorUnit,
    operations: &'b Operations,
    symbols: &'b Symbols<'a>,
    layouts: &'b mut Layouts,
    tables: &'b mut Tables,
    /// For each span of the piece.
    blocks: Vec<Option<ir::Block>>,
    /// The head of the current region.
    head: usize,
    /// What each region has defined or reloaded. A large value has no parts here, since it is in its home.
    registers: HashMap<(usize, Value<'a>), Option<Parts>>,
    /// Likewise, what is in vector registers.
    vectors: HashMap<(usize, Value<'a>), simd::Vector>,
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
    unit: VectorUnit,
    operations: &'b Operations,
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
        unit,
        operations,
        symbols,
        layouts,
        tables,
        blocks: vec![None; spans.len()],
        head: 0,
        registers: HashMap::with_capacity(spans.iter().map(|span| span.ops.len()).sum()),
        vectors: HashMap::new(),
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
        let function = self.outline.function;
        for &op in &span.ops {
            if op.name().dialect() != function.name().dialect() {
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
            [next] => self.go_to(next, &[]).map_err(|why| function.error(why)),
            _ => Err(span.block.last_op().unwrap_or(*function).error("ends a block, but is not a terminator")),
        }
    }

    fn op(&mut self, op: Op<'a>) -> Attempt {
        let operation = match *self.operations.get(&op.name()).ok_or(UNSUPPORTED)? {
            Operation::NamedIntrinsic if is_erf(op) => Operation::Lanewise(ScalarOp::Float(FloatOp::Library("erf"))),
            operation => operation,
        };
        if self.simd_op(op, operation)? {
            return Ok(());
        }
        let result = match operation {
            Operation::Alloca => return self.alloca(op),
            Operation::Branch => return self.branch(op),
            Operation::Call => return self.call(op),
            Operation::Copy => return self.bulk_memory(op, false),
            Operation::Coroutine(kind) => return self.coroutine_op(kind, op),
            Operation::DebugTrap => return self.debug_trap(),
            Operation::ExtractElement => return self.extract_element(op),
            Operation::ExtractValue => return self.extract_value(op),
            Operation::Fence => return self.fence(),
            Operation::Fill => return self.bulk_memory(op, true),
            Operation::Ignore => return Ok(()),
            Operation::InsertElement => return self.insert_element(op),
            Operation::InsertValue => return self.insert_value(op),
            Operation::Load => return self.load_op(op),
            Operation::Masked { is_packed } => return self.masked_op(is_packed, op),
            Operation::PassThrough => return self.pass_through(op),
            Operation::RestoreStack => return self.restore_stack(op),
            Operation::Return => return self.leave(op),
            Operation::Select => return self.select(op),
            Operation::Store => return self.store_op(op),
            Operation::Trap => return self.trap_op(),
            Operation::VaCopy => return self.copy_variadic(op),
            Operation::VaStart => return self.start_variadic(op),

            Operation::Exception => return Err(format!("{UNSUPPORTED}: exceptions are not supported")),
            Operation::NamedIntrinsic => {
                let name = op.attribute("intrin").ok_or(UNSUPPORTED)?;
                return Err(format!("calls {name}, which {UNSUPPORTED}"));
            }

            Operation::AtomicUpdate => self.atomic_update(op)?,
            Operation::Bitcast => self.bitcast(op)?,
            Operation::CompareExchange => self.compare_exchange(op)?,
            Operation::Deinterleave => self.deinterleave(op)?,
            Operation::ElementAddress => self.element_address(op)?,
            Operation::ExtractVector => self.extract_vector(op)?,
            Operation::InsertVector => self.insert_vector(op)?,
            Operation::Interleave => self.interleave(op)?,
            Operation::Lanewise(kind) => self.lane_by_lane(kind, op)?,
            Operation::Reduce(kind) => self.reduce(kind, op)?,
            Operation::SaveStack => self.save_stack()?,
            Operation::Shuffle => self.shuffle(op)?,
            Operation::SinCos => self.sine_and_cosine(op)?,
            Operation::SplitExponent => self.split_exponent(op)?,
            Operation::StepVector => self.step_vector(op)?,
            Operation::VaArg => self.next_variadic(op)?,
            Operation::WithOverflow(kind, sign) => self.with_overflow(kind, sign, op)?,
            Operation::Zero => self.zeros(op.result(0))?,
        };
        self.define(op.result(0), result)
    }
}

fn is_erf(op: Op<'_>) -> bool {
    let is_named =
        op.downcast::<CallIntrinsicOp>().is_some_and(|call| call.intrin().as_str() == mlirs_lower::ERF_INTRINSIC);
    is_named && op.operands().len() == 1 && op.operands().types().eq(op.results().types())
}
