//! Reading and writing whole operands as vectors, with masks where those are larger.

use hashbrown::HashMap;
use mlirs::dialects::vector::transforms::{mask_with, read, write};
use mlirs::dialects::vector::{self, CreateMaskOp, Dim, Transfer, vector_type};
use mlirs::dialects::{memref, tensor, ub};
use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::LoopNest;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{Attribute, Build, DYNAMIC, OpId, Type, ValueId};

use crate::building::{Shorthand, emit, permuted};

/// The loops of a structured op, as lanes.
pub(super) struct Lanes {
    pub dims: Vec<Dim>,
    lengths: Vec<i64>,
    values: Vec<ValueId>,
    assumes_sizes_match: bool,
    masks: HashMap<Vec<usize>, ValueId>,
}

impl Lanes {
    /// Measures the loops of `id`.
    pub fn new(
        rewriter: &mut Rewriter<'_>,
        id: OpId,
        nest: &LoopNest,
        dims: Vec<Dim>,
        assumes_sizes_match: bool,
    ) -> Self {
        let lengths = nest.static_sizes(rewriter.op(id));
        let value = |(position, &length): (usize, &i64)| {
            let mut plain = nest.maps.iter().enumerate().filter(|(_, map)| map.is_projected_permutation(false));
            let bound = plain.find_map(|(at, map)| Some((at, map.result_position(position)?)));
            let Some((at, dimension)) = bound.or(nest.bounding_dimension(position)).filter(|_| length == DYNAMIC)
            else {
                return rewriter.index(length);
            };
            let operand = rewriter.op(id).operand(at).id();
            let dimension = rewriter.index(dimension as i64);
            match rewriter.ty(operand).is_tensor() {
                true => emit!(rewriter, tensor::DimOp(operand, dimension)),
                false => emit!(rewriter, memref::DimOp(operand, dimension)),
            }
        };
        let values = lengths.iter().enumerate().map(value).collect();
        Self { dims, lengths, values, assumes_sizes_match, masks: HashMap::new() }
    }

    pub fn all(&self) -> Vec<usize> {
        (0..self.dims.len()).collect()
    }

    /// The vector with a dimension for each of `loops`.
    pub fn ty(&self, loops: &[usize], element: Type) -> Type {
        vector_type(&permuted(&self.dims, loops), element)
    }

    /// Whether the loop at `position` is sure to have one round.
    pub fn is_single(&self, position: usize) -> bool {
        self.lengths[position] == 1
    }

    /// The mask of the lanes along `loops` that stand for a round, unless all do.
    pub fn mask(&mut self, rewriter: &mut Rewriter<'_>, loops: &[usize]) -> Option<ValueId> {
        let is_full = |&at: &usize| match self.lengths[at] {
            DYNAMIC => self.assumes_sizes_match,
            length => self.dims[at].size == length && (!self.dims[at].is_scalable || self.assumes_sizes_match),
        };
        if loops.iter().all(is_full) {
            return None;
        }
        let (ty, sizes) = (self.ty(loops, Type::I1), permuted(&self.values, loops));
        Some(*self.masks.entry(loops.to_vec()).or_insert_with(|| emit!(rewriter, CreateMaskOp(ty, &sizes))))
    }

    /// Masks the new op `op` along `loops`, if that is needed. Gives the op whose results are to be used.
    pub fn guard(&mut self, rewriter: &mut Rewriter<'_>, op: OpId, loops: &[usize]) -> OpId {
        let mask = self.mask(rewriter, loops);
        if let Some(transfer) = Transfer::of(rewriter.op(op)) {
            let shape = vector::shape_of(transfer.base().ty());
            let is_promised =
                |along: Option<usize>| self.assumes_sizes_match && along.is_some_and(|at| shape[at] == DYNAMIC);
            let fits = |(along, fits)| Attribute::bool(fits || mask.is_some() || is_promised(along));
            let in_bounds: Vec<Attribute> =
                transfer.base_dims().into_iter().zip(transfer.in_bounds()).map(fits).collect();
            rewriter.modify(op, |module| module.set_attribute(op, "in_bounds", Some(Attribute::array(&in_bounds))));
        }
        mask_with(rewriter, op, mask)
    }
}

/// The loops among the subscripts of `map`, in order.
pub(super) fn loops_of(map: &Map) -> Vec<usize> {
    map.results.iter().filter_map(|subscript| subscript.as_dim()).collect()
}

pub(super) fn poison(rewriter: &mut Rewriter<'_>, ty: Type) -> ValueId {
    emit!(rewriter, ub::PoisonOp(ty))
}

pub(super) fn fixed(shape: &[i64]) -> Vec<Dim> {
    shape.iter().copied().map(Dim::fixed).collect()
}

/// How a transfer keeps within a tensor that is smaller than its vector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overrun {
    Masked,
    OutOfBounds,
}

/// Reads all of `source` into the first lanes of a vector. The others are `padding`, or poison.
pub(super) fn read_all(
    rewriter: &mut Rewriter<'_>,
    source: ValueId,
    dims: &[Dim],
    padding: Option<ValueId>,
    overrun: Overrun,
) -> ValueId {
    let element = rewriter.element(source);
    let own = fixed(rewriter.shape(source));
    let zeros = vec![rewriter.index(0); dims.len()];
    let in_bounds: Vec<bool> =
        dims.iter().zip(&own).map(|(dim, own)| overrun == Overrun::Masked || dim == own).collect();
    let padding = padding.unwrap_or_else(|| poison(rewriter, element));
    let op =
        read(rewriter, vector_type(dims, element), source, &zeros, &Map::identity(dims.len()), padding, &in_bounds);
    let mask = (overrun == Overrun::Masked && dims != own).then(|| {
        let sizes = tensor::dims(rewriter, source);
        let sizes = rewriter.indices(&sizes);
        emit!(rewriter, CreateMaskOp(vector_type(dims, Type::I1), &sizes))
    });
    let op = mask_with(rewriter, op, mask);
    rewriter.result(op)
}

/// Writes the first lanes of `value` over all of `destination`. Gives the new tensor, if it is one.
pub(super) fn write_all(
    rewriter: &mut Rewriter<'_>,
    value: ValueId,
    destination: ValueId,
    overrun: Overrun,
) -> Vec<ValueId> {
    let dims = vector::dims(rewriter.ty(value));
    let own = fixed(rewriter.shape(destination));
    let zeros = vec![rewriter.index(0); dims.len()];
    let in_bounds: Vec<bool> =
        dims.iter().zip(&own).map(|(dim, own)| overrun == Overrun::Masked || dim == own).collect();
    let op = write(rewriter, value, destination, &zeros, &Map::identity(dims.len()), &in_bounds);
    let mask = (overrun == Overrun::Masked && dims[..] != own).then(|| {
        let sizes = tensor::dims(rewriter, destination);
        mask_of(rewriter, &dims, &sizes)
    });
    let op = mask_with(rewriter, op, mask);
    rewriter.op(op).results().ids()
}

pub(super) fn mask_of(rewriter: &mut Rewriter<'_>, dims: &[Dim], sizes: &[Mixed]) -> ValueId {
    let sizes = rewriter.indices(sizes);
    emit!(rewriter, CreateMaskOp(vector_type(dims, Type::I1), &sizes))
}
