//! Structured ops: a nest of loops, a map from its counters to each operand's subscripts, and a body on elements.

use mlirs::{AsOp, Block, DYNAMIC, Op, Type};

use crate::affine::{Expr, Map};
use crate::destination_style::DestinationStyleOpInterface;

/// How the rounds of a loop relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IteratorType {
    /// Each writes elements of its own, so they may run in any order.
    Parallel,
    /// They accumulate into the same elements.
    Reduction,
}

/// What MLIR calls a `LinalgOp`. The op is in destination style, with its inputs first. Its one block has an argument
/// for an element of each operand, and its terminator gives an element for each destination.
pub trait StructuredOpInterface<'a>: AsOp<'a> {
    /// For each operand, the map from the loop counters to its subscripts.
    fn indexing_maps(&self) -> Vec<Map>;

    /// The kind of each loop, outermost first.
    fn iterator_types(&self) -> Vec<IteratorType>;
}

mlirs::op_interface!(StructuredOpInterface);

/// Whether `op` is a structured op.
pub fn is_structured(op: Op<'_>) -> bool {
    op.has_regions() && op.has_interface::<dyn StructuredOpInterface>()
}

/// The body of a structured op. Panics if the op is not valid.
#[inline]
#[track_caller]
pub fn body(op: Op<'_>) -> Block<'_> {
    op.region(0).entry_block().expect("a structured op has a body")
}

/// Whether the body of a structured op uses the elements of the operand at this position.
#[inline]
pub fn reads_operand(op: Op<'_>, operand: usize) -> bool {
    body(op).arguments().get(operand).is_some_and(|element| element.is_used())
}

/// Whether an operand of this type is given to the body whole. A vector is.
#[inline]
pub fn is_scalar(ty: Type) -> bool {
    !ty.is_tensor() && !ty.is_memref()
}

/// The sizes that an operand of this type is subscripted by: none for a scalar.
pub fn operand_shape(ty: Type) -> &'static [i64] {
    if is_scalar(ty) { &[] } else { ty.shape().unwrap_or_default() }
}

/// The type in which the body sees an operand of this type.
pub fn element_of(ty: Type) -> Type {
    if is_scalar(ty) { ty } else { ty.element_type_or_self() }
}

/// The loops of a structured op. It borrows nothing, so it outlives edits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoopNest {
    /// For each operand, the map from the loop counters to its subscripts.
    pub maps: Vec<Map>,
    /// The kind of each loop, outermost first.
    pub iterators: Vec<IteratorType>,
    /// How many operands come before the destinations.
    pub input_count: usize,
}

impl LoopNest {
    /// The loops of `op`, if it is a structured op.
    pub fn of(op: Op<'_>) -> Option<Self> {
        let structured = op.interface::<dyn StructuredOpInterface>()?;
        let input_count = op.operands().len() - op.interface::<dyn DestinationStyleOpInterface>()?.dps_inits().len();
        Some(Self { maps: structured.indexing_maps(), iterators: structured.iterator_types(), input_count })
    }

    /// The depth of the nest.
    pub fn loop_count(&self) -> usize {
        self.iterators.len()
    }

    /// Whether no loop is a reduction.
    pub fn is_parallel(&self) -> bool {
        !self.iterators.contains(&IteratorType::Reduction)
    }

    /// The maps of the inputs.
    pub fn input_maps(&self) -> &[Map] {
        &self.maps[..self.input_count]
    }

    /// The maps of the destinations.
    pub fn output_maps(&self) -> &[Map] {
        &self.maps[self.input_count..]
    }

    /// The first operand, and its dimension, whose subscript is just the counter of this loop. That size is the loop's
    /// bound, and each loop of a valid op has one.
    pub fn bounding_dimension(&self, position: usize) -> Option<(usize, usize)> {
        self.maps.iter().enumerate().find_map(|(operand, map)| {
            Some((operand, map.results.iter().position(|result| result.as_dim() == Some(position))?))
        })
    }

    /// The size of each loop's [bounding dimension](Self::bounding_dimension) in the types of `op`, or [`DYNAMIC`].
    pub fn static_sizes(&self, op: Op<'_>) -> Vec<i64> {
        let size = |position| {
            let (operand, dimension) = self.bounding_dimension(position)?;
            operand_shape(op.operand(operand).ty()).get(dimension).copied()
        };
        (0..self.loop_count()).map(|position| size(position).unwrap_or(DYNAMIC)).collect()
    }
}

/// Whether each of so many loops has a bound: a subscript among `maps` that is just its counter.
pub fn bounds_all_loops<'a>(maps: impl IntoIterator<Item = &'a Map>, loop_count: usize) -> bool {
    let mut is_bounded = vec![false; loop_count];
    for position in maps.into_iter().flat_map(|map| &map.results).filter_map(|result| result.as_dim()) {
        if let Some(flag) = is_bounded.get_mut(position) {
            *flag = true;
        }
    }
    !is_bounded.contains(&false)
}
