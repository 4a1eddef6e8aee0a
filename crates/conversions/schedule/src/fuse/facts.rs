//! What fusion needs to know of each op, found from the top.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{arith, bufferization, func, linalg, tensor};
use mlirs::interfaces::affine::{Expr, Map, constant};
use mlirs::interfaces::destination_style::tied_init;
use mlirs::interfaces::structured::{LoopNest, body, is_scalar, is_structured, operand_shape, reads_operand};
use mlirs::{AffineExpr, AttrKind, Attribute, Block, Op, OpId, RankedTensorType, Type, Value, ValueId};
use smallvec::SmallVec;

use crate::formula::{Operation, cost_of, scalar_constant};

/// The subscripts of an element, in the counters of the op that it is computed in.
pub(super) type Subscripts = SmallVec<[AffineExpr; 4]>;

/// Up to this cost, computing an element again is quicker than storing and loading it.
const MAX_CHEAP_COST: usize = 8;
/// How many ops may be computed again for one element. Copies, which cost nothing, may take it to twice as many.
const MAX_CHEAP_OPS: usize = 32;

/// A structured op on tensors, whose body a formula can hold.
pub(super) struct Structured {
    pub nest: LoopNest,
    pub sizes: Vec<i64>,
    /// Whether it multiplies two inputs and sums the products. It then stays in that form.
    pub is_contraction: bool,
}

/// An op that gives each element of its result by itself.
pub(super) struct Producer {
    /// The ops of its body.
    pub size: usize,
    pub is_copy: bool,
    /// What it takes to compute an element again, if that is little.
    pub cheap: Option<Effort>,
}

/// The work for one element, with that of the cheap producers before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    cost: usize,
    ops: usize,
    /// The tensors of the result's own size that it reads.
    streams: usize,
}

/// What each element of a tensor is.
#[derive(Clone, Copy)]
pub(super) enum Uniform {
    Constant(Attribute),
    Value(ValueId),
}

#[derive(Default)]
pub(super) struct Facts {
    structured: HashMap<OpId, Structured>,
    producers: HashMap<OpId, Producer>,
    uniform: HashMap<ValueId, Uniform>,
    /// The results whose buffer the program has chosen, by a slice or by what a loop carries.
    placed: HashSet<ValueId>,
}

impl Facts {
    pub fn structured(&self, op: OpId) -> Option<&Structured> {
        self.structured.get(&op)
    }

    pub fn producer(&self, op: OpId) -> Option<&Producer> {
        self.producers.get(&op)
    }

    pub fn uniform(&self, value: Value<'_>) -> Option<Uniform> {
        if is_scalar(value.ty()) {
            return Some(scalar_constant(value).map_or(Uniform::Value(value.id()), Uniform::Constant));
        }
        self.uniform.get(&value.id()).copied()
    }

    pub fn is_placed(&self, value: Value<'_>) -> bool {
        match value.defining_op() {
            Some(op) => {
                op.is::<tensor::ExtractSliceOp>()
                    || op.is::<bufferization::AllocTensorOp>()
                    || self.placed.contains(&value.id())
            }
            None => value
                .block()
                .is_some_and(|block| !block.is_entry() || !block.parent().is_some_and(Op::is::<func::FuncOp>)),
        }
    }

    pub fn learn(&mut self, block: Block<'_>) {
        for op in block.ops().filter(|op| !op.results().is_empty() && op.results().types().all(is_plain_tensor)) {
            // In a block that nothing reaches, ops may form a cycle.
            let mut sources = op.operands().filter_map(Value::defining_op);
            if sources.any(|source| source.block() == Some(block) && !source.is_before(op)) {
                continue;
            }
            let result = op.result(0);
            if let Some(structured) = structured(op) {
                self.structured.insert(op.id(), structured);
            }
            if let Some(producer) = self.as_producer(op) {
                self.producers.insert(op.id(), producer);
            }
            if let Some(uniform) = self.as_uniform(op) {
                self.uniform.insert(result.id(), uniform);
            }
            if is_structured(op) && tied_init(result).is_some_and(|init| self.is_placed(init)) {
                self.placed.extend(op.results().ids());
            }
        }
    }

    fn as_uniform(&self, op: Op<'_>) -> Option<Uniform> {
        if let Some(constant) = op.downcast::<arith::ConstantOp>() {
            let AttrKind::Dense(dense) = constant.value().kind() else { return None };
            let is_number = dense.element_type().is_signless_integer() || dense.element_type().is_float();
            return dense.splat_value().filter(|_| is_number).map(Uniform::Constant);
        }
        if is_reshape(op) || op.is::<tensor::SplatOp>() {
            return self.uniform(op.operand(0));
        }
        self.producer(op.id())?;
        let yielded = body(op).last_op()?.operand(0);
        match (yielded.block() == Some(body(op)), yielded.is_argument()) {
            (true, true) => self.uniform(op.operand(yielded.index())),
            (true, false) => scalar_constant(yielded).map(Uniform::Constant),
            (false, _) => self.uniform(yielded),
        }
    }

    fn as_producer(&self, op: Op<'_>) -> Option<Producer> {
        let mut effort = Effort { ops: 1, ..Effort::default() };
        if is_unit_reshape(op) {
            self.add_input(&mut effort, op.operand(0), true);
        } else {
            let Structured { nest, sizes, .. } = self.structured(op.id())?;
            if op.results().len() != 1 || !overwrites(op, nest, nest.input_count) {
                return None;
            }
            let ops = body(op).ops().filter(|op| !op.is_terminator());
            effort.cost = ops.clone().filter(|op| !op.is::<linalg::IndexOp>()).map(|op| cost_of(op.name())).sum();
            effort.ops += ops.count();
            for (position, map) in nest.input_maps().iter().enumerate() {
                self.add_input(&mut effort, op.operand(position), reads_once(map, sizes));
            }
        }
        let size = if op.has_regions() { body(op).ops().count() } else { 1 };
        let is_copy = size == 1;
        // A kernel computes a lone element before its loops.
        if op.result(0).ty().element_count() == Some(1) {
            effort = Effort { ops: effort.ops, ..Effort::default() };
        }
        let is_cheap = effort.cost <= MAX_CHEAP_COST
            && effort.streams <= 1
            && effort.ops <= MAX_CHEAP_OPS * if is_copy { 2 } else { 1 };
        Some(Producer { size, is_copy, cheap: is_cheap.then_some(effort) })
    }

    fn add_input(&self, effort: &mut Effort, input: Value<'_>, is_stream: bool) {
        if self.uniform(input).is_some() {
            return;
        }
        let cheap = input.defining_op().and_then(|op| self.producer(op.id())?.cheap);
        let before = cheap.unwrap_or(Effort { streams: 1, ..Effort::default() });
        effort.cost += before.cost;
        effort.ops += before.ops;
        effort.streams += if is_stream { before.streams } else { 0 };
    }

    /// The counters of a structured producer when it gives the element at `subscripts`.
    pub fn counters(&self, op: OpId, subscripts: &[AffineExpr]) -> Subscripts {
        let nest = &self.structured[&op].nest;
        let mut counters: Subscripts = SmallVec::from_elem(constant(0), nest.loop_count());
        for (result, &subscript) in nest.output_maps()[0].results.iter().zip(subscripts) {
            counters[result.as_dim().expect("a producer's destination is a permutation")] = subscript;
        }
        counters
    }

    /// Which element of an operand `op` reads: a producer for its element at `subscripts`, and any other op in its own
    /// loops.
    pub fn read_by(&self, op: Op<'_>, operand: usize, subscripts: Option<&[AffineExpr]>) -> Subscripts {
        let shape = operand_shape(op.operand(operand).ty());
        let mut read: Subscripts = match (self.structured(op.id()), subscripts) {
            (Some(own), None) => own.nest.maps[operand].results[..].into(),
            (Some(own), Some(subscripts)) => {
                let counters = self.counters(op.id(), subscripts);
                own.nest.maps[operand].results.iter().map(|result| result.replace(&counters, &[])).collect()
            }
            (None, _) => {
                let given = subscripts.unwrap_or_default().iter().zip(operand_shape(op.result(0).ty()));
                let mut kept = given.filter(|&(_, &size)| size != 1).map(|(&subscript, _)| subscript);
                shape.iter().map(|&size| if size == 1 { None } else { kept.next() }.unwrap_or(constant(0))).collect()
            }
        };
        read.iter_mut().zip(shape).filter(|&(_, &size)| size == 1).for_each(|(subscript, _)| *subscript = constant(0));
        read
    }
}

fn is_plain_tensor(ty: Type) -> bool {
    ty.downcast::<RankedTensorType>().is_some_and(|tensor| tensor.encoding().is_none())
}

fn is_reshape(op: Op<'_>) -> bool {
    op.is::<tensor::ExpandShapeOp>() || op.is::<tensor::CollapseShapeOp>()
}

/// Whether it only adds or drops dimensions of size one.
fn is_unit_reshape(op: Op<'_>) -> bool {
    let kept = |value: Value<'_>| operand_shape(value.ty()).iter().filter(|&&size| size != 1);
    is_reshape(op) && kept(op.operand(0)).eq(kept(op.result(0)))
}

fn structured(op: Op<'_>) -> Option<Structured> {
    if !is_structured(op) || !op.operands().types().all(|ty| is_scalar(ty) || is_plain_tensor(ty)) {
        return None;
    }
    let nest = LoopNest::of(op).filter(|nest| nest.maps.iter().all(|map| map.symbols == 0))?;
    if body(op).arguments().len() != nest.maps.len()
        || !body(op).ops().all(|op| op.is_terminator() || Operation::can_hold(op))
    {
        return None;
    }
    let sizes = nest.static_sizes(op);
    let is_product =
        |op: Op<'_>| op.is::<arith::MulFOp>() || op.is::<arith::MulIOp>() || op.is::<mlirs::dialects::complex::MulOp>();
    let is_contraction = !nest.is_parallel() && nest.input_count >= 2 && body(op).ops().any(is_product);
    Some(Structured { nest, sizes, is_contraction })
}

/// Whether `op` writes all of the destination at this position, and reads none of it.
pub(super) fn overwrites(op: Op<'_>, nest: &LoopNest, operand: usize) -> bool {
    nest.is_parallel() && nest.maps[operand].is_permutation() && !reads_operand(op, operand)
}

/// Whether loops of these sizes read no element twice through `map`.
pub(super) fn reads_once(map: &Map, sizes: &[i64]) -> bool {
    let is_alone = |position: usize, result: &AffineExpr| {
        result.uses_dim(position)
            && result.parts().filter_map(Expr::as_dim).all(|other| other == position || sizes[other] == 1)
    };
    (0..sizes.len()).all(|position| sizes[position] == 1 || map.results.iter().any(|result| is_alone(position, result)))
}
