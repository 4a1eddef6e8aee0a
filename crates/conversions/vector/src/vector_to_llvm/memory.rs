//! Loads, stores and transfers.

use mlirs::dialects::llvm;
use mlirs::dialects::memref::StridedLayout;
use mlirs::dialects::vector::{self, Transfer, linearize, shape_of};
use mlirs::lower::{BuildLlvm, BuildOps, LlvmRewriter, MemRefDescriptor};
use mlirs::pass::{ConversionRewriter, PatternResult};
use mlirs::{Attribute, OpId, Type, ValueId};

use super::access::{Access, Addresses, resized, spread, stored_element};
use super::flat::{self, lane_count, positions};
use super::{Lowered, Masking, require};

/// An element of a buffer, at which an access starts.
struct Origin {
    buffer: MemRefDescriptor,
    /// Lowered.
    indices: Vec<ValueId>,
    address: ValueId,
}

impl Origin {
    /// The buffer is operand group `group` of `op`, and the indices are the next.
    fn of(rewriter: &mut ConversionRewriter<'_>, op: OpId, group: usize) -> PatternResult<Self> {
        let base = rewriter.op(op).operand(group).id();
        require(rewriter.type_of(base).is_memref(), "its tensor must be bufferized first")?;
        let indices = rewriter.op(op).operand_group(group + 1).ids();
        let indices: Vec<ValueId> = indices.into_iter().map(|index| rewriter.converted(index)).collect();
        let buffer = MemRefDescriptor::of(rewriter, base);
        let address = buffer.element_address(rewriter, &indices);
        Ok(Self { buffer, indices, address })
    }

    fn has_unit_stride(&self, dim: usize) -> bool {
        StridedLayout::of(self.buffer.ty()).is_some_and(|layout| layout.strides[dim] == 1)
    }

    /// The last dimensions of the buffer, one for each of a vector's.
    fn minor_dims(&self, ty: Type) -> PatternResult<Vec<Option<usize>>> {
        let rank = self.indices.len();
        let own = shape_of(ty).len();
        require(own <= rank || lane_count(ty) == 1, "its vector has more dimensions than its buffer")?;
        Ok((0..own).map(|at| (rank + at).checked_sub(own)).collect())
    }

    /// The addresses of a vector of type `ty`, whose dimensions run `along` those of the buffer, or repeat. Any further
    /// dimensions are those of the buffer's elements.
    fn addresses(
        &self,
        rewriter: &mut ConversionRewriter<'_>,
        ty: Type,
        along: &[Option<usize>],
    ) -> PatternResult<Addresses> {
        let shape = shape_of(ty);
        let element = self.buffer.element_type(rewriter);
        let strides = self.buffer.strides(rewriter);
        let is_dense = match along.last() {
            _ if element.is_vector() => true,
            None => true,
            Some(last) => last.is_some_and(|dim| self.has_unit_stride(dim)),
        };
        if is_dense {
            let outer = if element.is_vector() { along.len() } else { along.len().saturating_sub(1) };
            require(!ty.is_scalable_vector() || outer == 0, "the lanes of a scalable vector cannot be listed")?;
            let start = |position: Vec<i64>| {
                let steps = along.iter().zip(position).filter_map(|(dim, at)| Some(((*dim)?, at)).filter(|_| at != 0));
                steps.fold(self.address, |address, (dim, at)| {
                    let at = rewriter.index_constant(at);
                    let distance = rewriter.binary::<llvm::MulOp>(at, strides[dim]);
                    rewriter.advance(address, element, distance)
                })
            };
            return Ok(Addresses::Rows(positions(&shape[..outer]).map(start).collect()));
        }
        let steps_type = flat::with_element(rewriter.converted_type(ty), rewriter.index_type());
        let mut steps = flat::integers(rewriter, steps_type, &[0]);
        for (at, dim) in along.iter().enumerate() {
            let Some(dim) = *dim else { continue };
            let numbers = match shape.len() {
                1 => flat::lane_numbers(rewriter, steps_type),
                _ => flat::integers(rewriter, steps_type, &positions(shape).map(|it| it[at]).collect::<Vec<_>>()),
            };
            let stride = flat::splat(rewriter, strides[dim], steps_type);
            let distances = rewriter.binary::<llvm::MulOp>(numbers, stride);
            steps = rewriter.binary::<llvm::AddOp>(steps, distances);
        }
        Ok(Addresses::Lanes(spread(rewriter, self.address, element, steps)))
    }
}

fn stated_alignment(rewriter: &ConversionRewriter<'_>, op: OpId) -> Option<i64> {
    rewriter.op(op).attribute("alignment").and_then(Attribute::as_i64)
}

pub(super) fn plain(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let view = rewriter.op(op);
    let loaded = view.results().first();
    let is_load = loaded.is_some();
    let vector = loaded.unwrap_or_else(|| view.operand(0));
    let ty = vector.ty();
    let vector = vector.id();
    let is_nontemporal = view.attribute("nontemporal").and_then(Attribute::as_bool) == Some(true);
    let origin = Origin::of(rewriter, op, usize::from(!is_load))?;
    let lowered = rewriter.converted_type(ty);
    if origin.buffer.ty().element_type() == Some(ty) {
        if is_load {
            return Ok(vec![rewriter.load(origin.address, lowered)]);
        }
        let vector = rewriter.converted(vector);
        llvm::StoreOp::build(rewriter, vector, origin.address);
        return Ok(Vec::new());
    }
    let addresses = origin.addresses(rewriter, ty, &origin.minor_dims(ty)?)?;
    let access = Access { addresses, mask: None, alignment: stated_alignment(rewriter, op), is_nontemporal };
    if is_load {
        return Ok(vec![access.read(rewriter, lowered, None)]);
    }
    let vector = rewriter.converted(vector);
    access.write(rewriter, vector);
    Ok(Vec::new())
}

/// The last `N` operands of `op`, lowered.
fn last_operands<const N: usize>(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> [ValueId; N] {
    let first = rewriter.op(op).operands().len() - N;
    std::array::from_fn(|at| rewriter.converted(rewriter.op(op).operand(first + at).id()))
}

/// Reads with `vector` as the filler if `op` has a result, and else writes it.
fn perform(rewriter: &mut ConversionRewriter<'_>, op: OpId, mut access: Access, vector: ValueId) -> Vec<ValueId> {
    access.alignment = stated_alignment(rewriter, op);
    if rewriter.op(op).results().is_empty() {
        access.write(rewriter, vector);
        return Vec::new();
    }
    vec![access.read(rewriter, rewriter.type_of(vector), Some(vector))]
}

pub(super) fn masked(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let ty = rewriter.op(op).operands().types().next_back().expect("the op ends with a vector");
    let origin = Origin::of(rewriter, op, 0)?;
    let addresses = origin.addresses(rewriter, ty, &origin.minor_dims(ty)?)?;
    let [mask, vector] = last_operands(rewriter, op);
    Ok(perform(rewriter, op, Access::new(addresses, Some(mask)), vector))
}

pub(super) fn scattered(rewriter: &mut ConversionRewriter<'_>, op: OpId, masking: Masking) -> Lowered {
    let origin = Origin::of(rewriter, op, 0)?;
    let [steps, mask, vector] = last_operands(rewriter, op);
    let index_type = rewriter.index_type();
    let steps_type = flat::with_element(rewriter.type_of(steps), index_type);
    let mut steps = rewriter.resize_signed(steps, steps_type);
    if let Some(last) = origin.indices.len().checked_sub(1).filter(|&last| !origin.has_unit_stride(last)) {
        let stride = origin.buffer.strides(rewriter)[last];
        let strides = flat::splat(rewriter, stride, steps_type);
        steps = rewriter.binary::<llvm::MulOp>(steps, strides);
    }
    let pointers = spread(rewriter, origin.address, origin.buffer.element_type(rewriter), steps);
    let mask = flat::both(rewriter, Some(mask), masking.mask);
    let mut values = perform(rewriter, op, Access::new(Addresses::Lanes(pointers), mask), vector);
    if let Some((mask, passthru)) = masking.mask.zip(masking.passthru) {
        values[0] = flat::select(rewriter, mask, values[0], passthru);
    }
    Ok(values)
}

pub(super) fn packed(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let origin = Origin::of(rewriter, op, 0)?;
    let is_dense = origin.indices.len().checked_sub(1).is_none_or(|last| origin.has_unit_stride(last));
    require(is_dense, "the last dimension of its buffer must have a stride of 1")?;
    let [mask, vector] = last_operands(rewriter, op);
    let element = rewriter.type_of(vector).element_type_or_self();
    let stored = resized(rewriter, vector, stored_element(element));
    if rewriter.op(op).results().is_empty() {
        llvm::MaskedCompressStoreOp::build(rewriter, stored, origin.address, mask);
        return Ok(Vec::new());
    }
    let loaded = rewriter.make::<llvm::MaskedExpandLoadOp>(&[origin.address, mask, stored], rewriter.type_of(stored));
    Ok(vec![resized(rewriter, loaded, element)])
}

/// For each lane of a transfer's vector, its lane in the mask, which has the buffer's order and nothing that repeats.
fn mask_lanes(shape: &[i64], along: &[Option<usize>]) -> Vec<i64> {
    let mut order: Vec<usize> = (0..along.len()).filter(|&at| along[at].is_some()).collect();
    order.sort_by_key(|&at| along[at]);
    let reordered = |numbers: &[i64]| order.iter().map(|&at| numbers[at]).collect::<Vec<i64>>();
    positions(shape).map(|position| linearize(&reordered(shape), &reordered(&position))).collect()
}

pub(super) fn transfer(rewriter: &mut ConversionRewriter<'_>, op: OpId, masking: Masking) -> Lowered {
    let transfer = Transfer::of(rewriter.op(op)).expect("the pattern is for transfers");
    let ty = transfer.vector().ty();
    let shape = shape_of(ty);
    let along = transfer.base_dims();
    let in_bounds = transfer.in_bounds();
    let element = transfer.base().ty().element_type_or_self();
    let scalar = rewriter.converted_type(ty.element_type_or_self());
    let fits =
        element.element_type_or_self() == ty.element_type_or_self() && shape_of(element) == &shape[along.len()..];
    require(fits, "its vector is not made of the elements of its buffer")?;
    require(!element.is_vector() || stored_element(scalar) == scalar, "the elements of its buffer are packed")?;
    let is_masked = transfer.is_masked();
    require(!(ty.is_scalable_vector() && is_masked && along == [None]), "its mask cannot be repeated")?;
    let own_mask = transfer.mask().map(|mask| mask.id());
    let vector = transfer.vector().id();
    let padding = transfer.op().downcast::<vector::TransferReadOp>().map(|read| read.padding().id());

    let origin = Origin::of(rewriter, op, usize::from(padding.is_none()))?;
    let addresses = origin.addresses(rewriter, ty, &along)?;
    let [own_mask, outer_mask] = [own_mask, masking.mask].map(|mask| {
        let mask = rewriter.converted(mask?);
        Some(flat::pick(rewriter, mask, &mask_lanes(shape, &along)))
    });
    let mut mask = flat::both(rewriter, own_mask, outer_mask);
    for (at, dim) in along.iter().enumerate() {
        let Some(dim) = dim.filter(|_| !in_bounds[at]) else { continue };
        let size = origin.buffer.sizes(rewriter)[dim];
        let room = rewriter.binary::<llvm::SubOp>(size, origin.indices[dim]);
        let within = flat::below(rewriter, ty, at, room);
        mask = flat::both(rewriter, mask, Some(within));
    }
    let access = Access::new(addresses, mask);
    let Some(padding) = padding else {
        let vector = rewriter.converted(vector);
        access.write(rewriter, vector);
        return Ok(Vec::new());
    };
    let lowered = rewriter.converted_type(ty);
    let filler = mask.map(|_| {
        let padding = rewriter.converted(padding);
        if !element.is_vector() {
            return flat::splat(rewriter, padding, lowered);
        }
        flat::pick(rewriter, padding, &(0..lane_count(ty)).map(|at| at % lane_count(element)).collect::<Vec<_>>())
    });
    let value = access.read(rewriter, lowered, filler);
    let chosen = outer_mask.zip(masking.passthru);
    Ok(vec![chosen.map_or(value, |(mask, passthru)| flat::select(rewriter, mask, value, passthru))])
}

pub(super) fn type_cast(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let source = rewriter.op(op).operand(0).id();
    let ty = rewriter.op(op).result(0).ty();
    // LLVM pads a vector in memory to a power of two, and packs narrow lanes.
    let is_tight = |buffer: Type| {
        let element = rewriter.converted_type(buffer.element_type_or_self());
        let scalar = element.element_type_or_self();
        let has_no_gap = (lane_count(element) as u64).is_power_of_two() || lane_count(buffer) == 1;
        !element.is_vector() || (has_no_gap && stored_element(scalar) == scalar)
    };
    require(
        is_tight(ty) && is_tight(rewriter.type_of(source)),
        "its vectors do not lie in memory as their elements do",
    )?;
    let source = MemRefDescriptor::of(rewriter, source);
    let mut fields = vec![source.allocated_pointer(rewriter), source.aligned_pointer(rewriter)];
    let strides = StridedLayout::of(ty).map(|layout| layout.strides).unwrap_or_default();
    fields.extend([&[0], shape_of(ty), &strides].concat().into_iter().map(|number| rewriter.index_constant(number)));
    Ok(vec![MemRefDescriptor::from_fields(rewriter, ty, &fields).value()])
}
