//! `--linalg-specialize-generic-ops`.
//!
//! A named op is proposed from the generic's maps, and taken only if its body proves to compute the same.

use mlirs::dialects::tensor;
use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, element_of, is_scalar, operand_shape};
use mlirs::pass::{PassContext, Patterns, Rewriter};
use mlirs::support::rewrite::{Mixed, replace, take_regions};
use mlirs::{
    AffineExpr, AffineKind, AffineOperator, Attribute, Block, Build, Builder, InsertionPoint, NamedAttribute, Op, OpId,
    OpName, Result, Type, Value, ValueId,
};

use super::super::attributes::maps_attribute;
use super::super::canonicalize::rearrange;
use super::super::definition::Definition;
use super::super::interfaces::is_on_tensors;
use super::super::payload::yielded;
use super::super::{
    AddOp, BatchMatmulOp, BroadcastOp, CopyOp, DivOp, ExpOp, GenericOp, MatmulOp, MulOp, SubOp, TransposeOp, TypeFn,
    TypeFnAttr, build_fill, build_named, generic_around, structured_ops,
};

pub(super) fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    patterns.add_for(GenericOp::op_name(), |rewriter: &mut Rewriter<'_>, op| specialize(rewriter, op).map(drop));
    patterns.add_for(GenericOp::op_name(), rearrange_inputs_first);
    super::apply(cx, &patterns, false)
}

/// A named op that may do what a generic does.
struct Proposal {
    name: OpName,
    /// Whether it takes the two inputs in the other order.
    is_swapped: bool,
    attributes: Vec<NamedAttribute>,
}

impl Proposal {
    fn new(name: OpName) -> Self {
        Self { name, is_swapped: false, attributes: Vec::new() }
    }

    fn with(mut self, key: &str, value: impl Into<Attribute>) -> Self {
        self.attributes.push(NamedAttribute::new(key, value));
        self
    }

    fn build(&self, builder: &mut dyn Build, operands: &[ValueId]) -> Result<OpId> {
        let mut operands = operands.to_vec();
        if self.is_swapped {
            operands.swap(0, 1);
        }
        let (inputs, outputs) = operands.split_at(operands.len() - 1);
        build_named(builder, self.name, inputs, outputs, &self.attributes)
    }
}

/// Replaces a `linalg.generic` with a named op that does the same, at the insertion point. Gives that op.
pub fn specialize(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<OpId> {
    let op = *rewriter.view::<GenericOp>(id)?;
    let nest = LoopNest::of(op).filter(|nest| nest.output_maps().len() == 1)?;
    let operands = op.operands().ids();
    let new = if let Some(value) = fill_value(op, &nest) {
        build_fill(rewriter, value, operands[nest.input_count])
    } else {
        let proposal = proposals(op, &nest).into_iter().find(|proposal| has_same_body(rewriter, id, proposal))?;
        proposal.build(rewriter, &operands).ok()?
    };
    rewriter.replace_op_with(id, new);
    Some(new)
}

fn fill_value(op: Op<'_>, nest: &LoopNest) -> Option<ValueId> {
    let block = body(op);
    let is_plain = block.first_op() == block.last_op() && nest.is_parallel() && nest.output_maps()[0].is_permutation();
    let value = yielded(block).first().filter(|_| is_plain)?;
    match nest.input_count {
        0 if value.block() != Some(block) => Some(value.id()),
        1 if value == block.argument(0) && is_scalar(op.operand(0).ty()) => Some(op.operand(0).id()),
        _ => None,
    }
}

fn numbers(positions: impl IntoIterator<Item = usize>) -> Attribute {
    Attribute::i64_array(&positions.into_iter().map(|position| position as i64).collect::<Vec<_>>())
}

/// The named ops that have the loops and maps of `op`.
fn proposals(op: Op<'_>, nest: &LoopNest) -> Vec<Proposal> {
    let are_identities = nest.maps.iter().all(Map::is_identity) && !op.operands().types().any(is_scalar);
    let element = element_of(op.operand(nest.input_count).ty());
    let converts = op.operands().types().any(|ty| element_of(ty) != element);
    match &nest.maps[..] {
        _ if nest.is_parallel() && converts => Vec::new(),
        [_, _] if nest.is_parallel() && are_identities => {
            [CopyOp::op_name(), ExpOp::op_name()].map(Proposal::new).into()
        }
        [from, to] if nest.is_parallel() => rearrangement(op, from, to).into_iter().collect(),
        [_, _, _] if nest.is_parallel() && are_identities && nest.loop_count() > 0 && element.is_float() => {
            let both_ways = |name| [Proposal::new(name), Proposal { is_swapped: true, ..Proposal::new(name) }];
            [AddOp::op_name(), SubOp::op_name(), MulOp::op_name(), DivOp::op_name()]
                .into_iter()
                .flat_map(both_ways)
                .collect()
        }
        _ if nest.is_parallel() => Vec::new(),
        _ => {
            let unsigned =
                matrix_product(nest).map(|product| product.with("cast", TypeFnAttr::get(TypeFn::CastUnsigned)));
            let convolutions = op.name().dialect().into_iter().flat_map(structured_ops);
            let convolutions = convolutions.filter_map(|name| convolution(op, nest, name));
            matrix_product(nest).into_iter().chain(unsigned).chain(convolutions).collect()
        }
    }
}

fn rearrangement(op: Op<'_>, from: &Map, to: &Map) -> Option<Proposal> {
    let source = from.dim_positions().filter(|_| to.is_permutation() && from.is_projected_permutation(false))?;
    let shape = operand_shape(op.operand(1).ty());
    let loops = to.inverse_permutation()?.permute(shape, 0);
    if is_scalar(op.operand(0).ty()) || from.permute(&loops, 0) != operand_shape(op.operand(0).ty()) {
        return None;
    }
    if from.is_permutation() {
        let permutation = to.dim_positions()?.into_iter().filter_map(|position| from.result_position(position));
        return Some(Proposal::new(TransposeOp::op_name()).with("permutation", numbers(permutation)));
    }
    let added = (0..shape.len()).filter(|position| !source.contains(position));
    (to.is_identity() && source.is_sorted())
        .then(|| Proposal::new(BroadcastOp::op_name()).with("dimensions", numbers(added)))
}

/// A `matmul` or `batch_matmul` in which one input may be transposed, and the loops are in any order.
fn matrix_product(nest: &LoopNest) -> Option<Proposal> {
    let [_, _, output] = &nest.maps[..] else { return None };
    let mut order = output.dim_positions()?;
    let summed = nest.iterators.iter().position(|&kind| kind == IteratorType::Reduction)?;
    order.push(summed);
    let renumbering =
        Some(Map::projection(nest.loop_count(), order)).filter(Map::is_permutation)?.inverse_permutation()?;
    let maps: Vec<Map> = nest.maps.iter().map(|map| map.compose(&renumbering)).collect();
    let name = match [&maps[0].dim_positions()?[..], &maps[1].dim_positions()?[..]] {
        [[2, 0], [1, 2]] | [[0, 3, 1], [0, 2, 3]] => return None,
        [[0, 2] | [2, 0], [2, 1] | [1, 2]] if nest.loop_count() == 3 => MatmulOp::op_name(),
        [[0, 1, 3] | [0, 3, 1], [0, 3, 2] | [0, 2, 3]] if nest.loop_count() == 4 => BatchMatmulOp::op_name(),
        _ => return None,
    };
    Some(Proposal::new(name).with("indexing_maps", maps_attribute(&maps)))
}

/// The convolution or pooling `name`, if some strides and dilations give it the maps of `op`.
fn convolution(op: Op<'_>, nest: &LoopNest, name: OpName) -> Option<Proposal> {
    let definition = Definition::of(op.context(), name).filter(|_| name.implements("ConvolutionOpInterface"))?;
    if definition.operand_count() != nest.maps.len() || definition.iterators(0) != nest.iterators {
        return None;
    }
    let factor = |term: AffineExpr| match term.as_binary(AffineOperator::Mul).map(|(_, factor)| factor.kind()) {
        Some(AffineKind::Constant(factor)) => Attribute::integer(Type::I64, factor),
        _ => Attribute::integer(Type::I64, 1),
    };
    let windows = nest.maps[0].results.iter().filter_map(|subscript| subscript.as_binary(AffineOperator::Add));
    let (strides, dilations): (Vec<_>, Vec<_>) =
        windows.map(|(position, offset)| (factor(position), factor(offset))).unzip();
    let mut proposal = Proposal::new(name);
    if name.spec()?.property_index("strides").is_some() {
        let ty = Type::tensor(&[strides.len() as i64], Type::I64, None).ok()?;
        let list = |factors: &[Attribute]| Attribute::dense(op.context(), ty, factors).ok();
        proposal = proposal.with("strides", list(&strides)?).with("dilations", list(&dilations)?);
    }
    let attribute = |key: &str| proposal.attributes.iter().find(|entry| entry.name == key).map(|entry| entry.value);
    (definition.maps(&[], &attribute) == nest.maps).then_some(proposal)
}

/// Builds the proposed op, compares its body with that of `id`, and erases it again.
fn has_same_body(rewriter: &mut Rewriter<'_>, id: OpId, proposal: &Proposal) -> bool {
    let operands = rewriter.op(id).operands().ids();
    let before = rewriter.op(id).previous().map(Op::id);
    // No listener is to hear of the trial.
    let module = rewriter.module_mut();
    let trial = proposal.build(&mut Builder::new(module, InsertionPoint::Before(id)), &operands);
    let is_same = trial.is_ok_and(|trial| {
        let [given, named] = [id, trial].map(|op| body(module.op(op)));
        given.ops().count() == named.ops().count()
            && yielded(given)
                .zip(yielded(named))
                .all(|(left, right)| is_same_value(left, right, given, proposal.is_swapped))
    });
    if let Some(trial) = module.op(id).previous().map(Op::id).filter(|&op| Some(op) != before) {
        module.erase_op(trial);
    }
    is_same
}

/// Whether `given`, in `block`, is computed as `named` is in the body of a named op.
fn is_same_value(given: Value<'_>, named: Value<'_>, block: Block<'_>, is_swapped: bool) -> bool {
    if given.ty() != named.ty() || given.block() != Some(block) {
        return false;
    }
    let (Some(left), Some(right)) = (given.defining_op(), named.defining_op()) else {
        let position = if is_swapped && named.index() < 2 { 1 - named.index() } else { named.index() };
        return given.is_argument() && named.is_argument() && given.index() == position;
    };
    let is_same = |(given, named)| is_same_value(given, named, block, is_swapped);
    // As in MLIR, operands may be in either order only in a matrix product.
    let is_product = right.parent().is_some_and(|parent| parent.name().implements("ContractionOpInterface"));
    let may_commute = is_product && left.name().implements("IsCommutative");
    left.name() == right.name()
        && (left.operands().zip(right.operands()).all(is_same)
            || may_commute && left.operands().rev().zip(right.operands()).all(is_same))
}

/// An elementwise op on inputs of static shape has them transposed and broadcast by ops of their own.
fn rearrange_inputs_first(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let mut nest = LoopNest::of(op).filter(|nest| nest.is_parallel() && is_on_tensors(op))?;
    let is_plain = nest.maps.iter().all(|map| map.is_projected_permutation(false))
        && op.operands().types().all(|ty| ty.is_tensor() && ty.has_static_shape());
    let only_copies = body(op).first_op() == body(op).last_op();
    if !is_plain
        || only_copies
        || nest.maps.len() == 2 && nest.input_count == 1
        || nest.input_maps().iter().all(Map::is_identity)
    {
        return None;
    }
    let loops = nest.static_sizes(op);
    let mut operands = op.operands().ids();
    for (operand, map) in operands.iter_mut().zip(&mut nest.maps).take(nest.input_count) {
        let element = element_of(rewriter.value(*operand).ty());
        let mut step = |name: OpName, positions: &[usize], list: &[usize]| {
            let sizes: Vec<Mixed> = positions.iter().map(|&position| Mixed::Static(loops[position])).collect();
            let empty = tensor::empty(rewriter, &sizes, element);
            let op = rearrange(rewriter, name, *operand, empty, list);
            *operand = rewriter.result(op);
        };
        let all: Vec<usize> = (0..loops.len()).collect();
        let (used, added): (Vec<usize>, Vec<usize>) = all.iter().partition(|&&position| map.uses_dim(position));
        let permutation: Vec<usize> = used.iter().filter_map(|&position| map.result_position(position)).collect();
        if !permutation.is_sorted() {
            step(TransposeOp::op_name(), &used, &permutation);
        }
        if !added.is_empty() {
            step(BroadcastOp::op_name(), &all, &added);
        }
        *map = Map::identity(loops.len());
    }
    let new = generic_around(rewriter, &nest, &operands);
    take_regions(rewriter, id, new);
    replace(rewriter, id, new)
}
