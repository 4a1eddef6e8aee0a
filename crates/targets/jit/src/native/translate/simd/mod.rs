//! Vectors in the processor's vector registers. Whatever is declined here is done lane by lane.
//!
//! A vector is a list that says where each lane is. So rearranging one costs nothing, and lanes are brought together in
//! a register only for an instruction that needs them there.

mod arithmetic;
mod conversions;
mod lanes;
mod math;
mod memory;

use std::rc::Rc;

use cranelift_codegen::ir;
use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use mlirs_dialects_llvm::llvm::{self, ConstantOp};
use mlirs_ir::{Attribute, Op, Value};
use smallvec::smallvec;

use self::lanes::Source;
use super::homes::Held;
use super::operations::Operation;
use super::vectors::position;
use super::{Parts, Translator, UNSUPPORTED};
use crate::native::layout::{Layout, Scalar};
use crate::native::{Attempt, constants, plan};

const MASK: Scalar = Scalar::Int(1);
/// Of a register that Cranelift knows, and the narrowest that is used.
const NARROW: usize = 16;

/// What the code may use.
#[derive(Clone, Copy)]
pub(in crate::native) struct VectorUnit {
    /// The bytes of a register: zero if there is none, and over 16 only for our own code generator.
    pub(in crate::native) width: usize,
    pub(in crate::native) has_fma: bool,
}

impl VectorUnit {
    fn is_wide(self) -> bool {
        self.width > NARROW
    }

    fn has_avx512(self) -> bool {
        self.width == 64
    }
}

#[derive(Clone)]
pub(super) struct Vector {
    scalar: Scalar,
    lanes: Rc<[Source]>,
}

impl Vector {
    fn with(&self, lanes: impl IntoIterator<Item = Source>) -> Self {
        Self { scalar: self.scalar, lanes: lanes.into_iter().collect() }
    }

    fn repeated(scalar: Scalar, source: Source, count: usize) -> Self {
        Self { scalar, lanes: std::iter::repeat_n(source, count).collect() }
    }

    /// The scalar or constant that is in every lane.
    fn uniform(&self) -> Option<Source> {
        let first = self.lanes[0];
        let is_uniform = !matches!(first, Source::Register(..)) && self.lanes.iter().all(|&lane| lane == first);
        is_uniform.then_some(first)
    }
}

impl<'a> Translator<'a, '_> {
    /// The lanes of a type whose values may be in vector registers.
    fn simd_shape(&self, layout: &Layout) -> Option<(Scalar, usize)> {
        layout.simd_shape().filter(|_| self.unit.width > 0)
    }

    /// The lanes of a value, if it is such a vector.
    fn vector(&mut self, value: Value<'a>) -> Attempt<Option<Vector>> {
        if let Some(vector) = self.vectors.get(&(self.head, value)) {
            return Ok(Some(vector.clone()));
        }
        let layout = self.layouts.of(value.ty())?;
        let Some((scalar, count)) = self.simd_shape(&layout) else { return Ok(None) };
        let constant = plan::constant_op(value);
        if constant.is_some_and(|op| op.is::<llvm::PoisonOp>() || op.is::<llvm::UndefOp>()) {
            return Ok(Some(Vector::repeated(scalar, Source::Undefined, count)));
        }
        if let Some(constant) = constant.and_then(Op::downcast::<ConstantOp>) {
            let mut bytes = vec![0; layout.size as usize];
            constants::write(constant.value(), &layout, self.symbols, &mut bytes)?;
            let lanes = layout.parts()?.iter().map(|part| constants::get(&bytes, part.offset, scalar.bits()));
            return Ok(Some(Vector { scalar, lanes: lanes.map(|bits| Source::Constant(bits as u64)).collect() }));
        }
        Ok(Some(match self.held(value)? {
            Held::Parts(parts) => self.vector_of(scalar, &parts),
            Held::At(address) => self.load_vector(&layout, address)?,
        }))
    }

    /// The operands, if they are all such vectors.
    fn vectors(&mut self, values: impl Iterator<Item = Value<'a>>) -> Attempt<Option<Vec<Vector>>> {
        values.map(|value| self.vector(value)).collect()
    }

    fn define_vector(&mut self, value: Value<'a>, vector: Vector) -> Attempt {
        let layout = self.layouts.of(value.ty())?;
        if layout.simd_shape() != Some((vector.scalar, vector.lanes.len())) {
            return Err(format!("{UNSUPPORTED} with a result of type '{}'", value.ty()));
        }
        if let Some(&offset) = self.body.area.homes.get(&value) {
            let address = self.in_area(offset);
            self.store_vector(&layout, &vector, address)?;
        }
        if layout.is_large() {
            return self.define_in_home(value);
        }
        self.vectors.insert((self.head, value), vector);
        self.save_in_frame(value)
    }

    /// The scalars of a value, if it is in vector registers.
    pub(super) fn unpacked(&mut self, value: Value<'a>) -> Option<Parts> {
        let vector = self.vectors.get(&(self.head, value))?.clone();
        Some(self.scalars_of(&vector))
    }

    /// Defines a vector as what is at an address. It says whether the value is one that fits in vector registers.
    pub(super) fn define_vector_from(&mut self, value: Value<'a>, address: ir::Value) -> Attempt<bool> {
        let layout = self.layouts.of(value.ty())?;
        if layout.is_large() || self.simd_shape(&layout).is_none() {
            return Ok(false);
        }
        let vector = self.load_vector(&layout, address)?;
        self.define_vector(value, vector).map(|()| true)
    }

    /// Likewise, reads one from its home for the whole region.
    pub(super) fn reload_vector(&mut self, value: Value<'a>) -> Attempt<bool> {
        let Some(vector) = self.vector(value)? else { return Ok(false) };
        self.vectors.insert((self.head, value), vector);
        Ok(true)
    }

    /// Likewise, stores one.
    pub(super) fn write_vector(&mut self, value: Value<'a>, layout: &Layout, address: ir::Value) -> Attempt<bool> {
        if layout.is_large() || self.simd_shape(layout).is_none() {
            return Ok(false);
        }
        let Some(vector) = self.vector(value)? else { return Ok(false) };
        self.store_vector(layout, &vector, address).map(|()| true)
    }

    /// The types of the registers in which a value goes to a block.
    pub(super) fn parameter_types(&self, layout: &Layout) -> Attempt<Vec<ir::Type>> {
        Ok(match self.simd_shape(layout) {
            Some((scalar, count)) => self.register_types(scalar, count).map(|(_, ty)| ty).collect(),
            None => layout.parts()?.iter().map(|part| part.scalar.machine_type()).collect(),
        })
    }

    /// A value in those registers.
    pub(super) fn block_arguments(&mut self, value: Value<'a>) -> Attempt<Parts> {
        match self.vector(value)? {
            Some(vector) => Ok(self.in_registers(&vector)),
            None => self.parts(value),
        }
    }

    pub(super) fn load_block_arguments(&mut self, layout: &Layout, address: ir::Value) -> Attempt<Parts> {
        if self.simd_shape(layout).is_none() {
            return self.load(layout, address);
        }
        let vector = self.load_vector(layout, address)?;
        Ok(self.in_registers(&vector))
    }

    /// Defines a value from as many of a block's parameters as it has.
    pub(super) fn define_parameter(&mut self, value: Value<'a>, rest: &mut impl Iterator<Item = ir::Value>) -> Attempt {
        let layout = self.layouts.of(value.ty())?;
        match self.simd_shape(&layout) {
            Some((scalar, count)) => self.define_vector(value, self.vector_in(scalar, count, rest)),
            None => self.define(value, rest.take(layout.part_count as usize).collect()),
        }
    }

    /// Translates an op with vector instructions, and says whether it could.
    pub(super) fn simd_op(&mut self, op: Op<'a>, operation: Operation) -> Attempt<bool> {
        if self.unit.width == 0 || !op.operands().types().any(mlirs_ir::Type::is_vector) {
            return Ok(false);
        }
        let scalar = match operation {
            Operation::Masked { is_packed: false } => return self.masked_access(op),
            Operation::ExtractElement => self.extract_lane(op)?,
            Operation::Reduce(kind) => self.reduce_in_halves(kind, op)?,
            _ => None,
        };
        if let Some(scalar) = scalar {
            return self.define(op.result(0), smallvec![scalar]).map(|()| true);
        }
        let Some(result) = op.results().first().filter(|result| result.ty().is_vector()) else { return Ok(false) };
        let layout = self.layouts.of(result.ty())?;
        let Some((scalar, count)) = self.simd_shape(&layout) else { return Ok(false) };
        let vector = match operation {
            Operation::InsertElement if !layout.is_large() => self.insert_lane(op)?,
            Operation::Select if !op.operand(0).ty().is_vector() && !layout.is_large() => {
                let choice = self.scalar(op.operand(0))?;
                let mask = Vector::repeated(MASK, self.source_of(choice), count);
                self.vectors(op.operands().skip(1))?.and_then(|sides| self.choose_lanes(&mask, &sides[0], &sides[1]))
            }
            Operation::PassThrough if layout.is_large() => None,
            Operation::Shuffle if self.picks_few_lanes(op, count)? => self.pick_lanes(op, scalar)?,
            Operation::Bitcast
            | Operation::ExtractVector
            | Operation::InsertVector
            | Operation::Interleave
            | Operation::Lanewise(_)
            | Operation::PassThrough
            | Operation::Select
            | Operation::Shuffle => match self.vectors(op.operands())? {
                Some(operands) => self.on_vectors(op, operation, &operands, scalar, count)?,
                None => None,
            },
            _ => None,
        };
        let Some(vector) = vector else { return Ok(false) };
        self.define_vector(result, vector).map(|()| true)
    }

    /// An op whose result has `count` lanes of `scalar`.
    fn on_vectors(
        &mut self,
        op: Op<'a>,
        operation: Operation,
        operands: &[Vector],
        scalar: Scalar,
        count: usize,
    ) -> Attempt<Option<Vector>> {
        let are_as_long = operands.iter().all(|operand| operand.lanes.len() == count);
        Ok(match (operation, operands) {
            (Operation::Lanewise(kind), _) if are_as_long => self.lanewise(kind, op, operands, scalar)?,
            (Operation::Select, [mask, yes, no]) if are_as_long => self.choose_lanes(mask, yes, no),
            (Operation::Bitcast, [source]) => self.reinterpret_lanes(source, scalar, count),
            // All uses of a frozen lane must agree.
            (Operation::PassThrough, [source, ..]) => {
                Some(source.with(source.lanes.iter().map(|&lane| lane.or(Source::Constant(0)))))
            }
            (Operation::Shuffle, [first, second]) => {
                let mask = op.attribute("mask").and_then(Attribute::as_dense_array).ok_or(UNSUPPORTED)?;
                let lane = |at: usize| first.lanes.get(at).or_else(|| second.lanes.get(at - first.lanes.len()));
                Some(first.with(mask.integers().map(|at| lane(at as usize).copied().unwrap_or(Source::Undefined))))
            }
            (Operation::Interleave, [first, second]) => {
                Some(first.with(first.lanes.iter().zip(second.lanes.iter()).flat_map(|(&a, &b)| [a, b])))
            }
            (Operation::ExtractVector, [source]) => {
                let lanes = source.lanes.get(position(op)..).and_then(|rest| rest.get(..count));
                lanes.map(|lanes| source.with(lanes.iter().copied()))
            }
            (Operation::InsertVector, [whole, part]) if whole.scalar == part.scalar => {
                let mut lanes = whole.lanes.to_vec();
                let room = lanes.get_mut(position(op)..).and_then(|rest| rest.get_mut(..part.lanes.len()));
                room.map(|room| room.copy_from_slice(&part.lanes)).map(|()| whole.with(lanes))
            }
            _ => None,
        })
    }

    fn picks_few_lanes(&mut self, shuffle: Op<'a>, count: usize) -> Attempt<bool> {
        let source = self.layouts.of(shuffle.operand(0).ty())?;
        Ok(source.is_large() && (count as u64) < source.part_count / 4)
    }

    /// A shuffle that reads only the runs of lanes which it needs, or taking a vector apart would be quadratic.
    fn pick_lanes(&mut self, op: Op<'a>, scalar: Scalar) -> Attempt<Option<Vector>> {
        const RUN: usize = 64;
        let source = self.layouts.of(op.operand(0).ty())?;
        let parts = source.parts()?;
        let (Held::At(first), Held::At(second)) = (self.held(op.operand(0))?, self.held(op.operand(1))?) else {
            return Ok(None);
        };
        let mask = op.attribute("mask").and_then(Attribute::as_dense_array).ok_or(UNSUPPORTED)?;
        let mut runs: HashMap<(bool, usize), Vector> = HashMap::new();
        let mut lanes = Vec::new();
        for index in mask.integers() {
            let Ok(index) = usize::try_from(index) else {
                lanes.push(Source::Undefined);
                continue;
            };
            let is_first = index < parts.len();
            let lane = index % parts.len();
            let start = lane - lane % RUN;
            let run = match runs.entry((is_first, start)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let ty = mlirs_ir::Type::vector(
                        &[RUN.min(parts.len() - start) as i64],
                        source.ty.element_type_or_self(),
                    );
                    let layout = self.layouts.of(ty.map_err(|error| error.message().to_owned())?)?;
                    let address = self.offset(if is_first { first } else { second }, parts[start].offset.bytes);
                    entry.insert(self.load_vector(&layout, address)?)
                }
            };
            lanes.push(run.lanes[lane - start]);
        }
        Ok(Some(Vector { scalar, lanes: lanes.into() }))
    }

    fn extract_lane(&mut self, op: Op<'a>) -> Attempt<Option<ir::Value>> {
        let layout = self.layouts.of(op.operand(0).ty())?;
        if layout.is_large() {
            return Ok(None);
        }
        let Some(vector) = self.vector(op.operand(0))? else { return Ok(None) };
        if let Some(at) = plan::known_integer(op.operand(1)) {
            let lane = vector.lanes.get(at as usize).copied().unwrap_or(Source::Undefined);
            return Ok(Some(self.scalar_of(vector.scalar, lane)));
        }
        let Some((_, address)) = self.spill_for_lane(&layout, &vector, op.operand(1))? else { return Ok(None) };
        Ok(Some(self.load_part(layout.parts()?[0], address)))
    }

    fn insert_lane(&mut self, op: Op<'a>) -> Attempt<Option<Vector>> {
        let Some(vector) = self.vector(op.operand(0))? else { return Ok(None) };
        let new = self.scalar(op.operand(1))?;
        if let Some(position) = plan::known_integer(op.operand(2)) {
            let new = self.source_of(new);
            let lanes = (0..).zip(vector.lanes.iter()).map(|(at, &old)| if at == position { new } else { old });
            return Ok(Some(vector.with(lanes)));
        }
        let layout = self.layouts.of(op.operand(0).ty())?;
        let Some((start, address)) = self.spill_for_lane(&layout, &vector, op.operand(2))? else { return Ok(None) };
        self.store_part(layout.parts()?[0], new, address);
        self.load_vector(&layout, start).map(Some)
    }

    /// Copies a vector to the stack, and gives its address and that of one lane.
    fn spill_for_lane(
        &mut self,
        layout: &Layout,
        vector: &Vector,
        position: Value<'a>,
    ) -> Attempt<Option<(ir::Value, ir::Value)>> {
        if vector.scalar == MASK {
            return Ok(None);
        }
        let start = self.temporary(layout.size);
        self.store_vector(layout, vector, start)?;
        Ok(Some((start, self.find_lane(layout, start, position)?.0)))
    }
}
