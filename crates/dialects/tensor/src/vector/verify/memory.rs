//! The checks on ops that read and write buffers and tensors.

use mlirs::dialects::memref::StridedLayout;
use mlirs::interfaces::affine::{Expr, constant};
use mlirs::interfaces::destination_style::verify_destination_style;
use mlirs::{MemRefType, Op, Result, Type, Value, Values, Verify};

use super::{bit_width, require, row_bits};
use crate::vector::shape::{lane_count, rank};
use crate::vector::*;

fn verify_indices(op: Op<'_>, base: Value<'_>, indices: Values<'_>) -> Result {
    require!(op, base.ty().shape().is_some(), "requires base to be a memref or ranked tensor type");
    require!(op, indices.len() == rank(base.ty()), "requires {} indices", rank(base.ty()));
    Ok(())
}

fn verify_transfer(transfer: Transfer<'_>) -> Result {
    let op = transfer.op();
    let map = transfer.map();
    let vector = transfer.vector().ty();
    let element = transfer.base().ty().element_type_or_self();
    require!(op, op.attribute("masked").is_none(), "masked attribute has been removed. Use in_bounds instead.");
    let multiple = "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the";
    let is_multiple_of = |bits: i128| row_bits(vector).checked_rem(bits).unwrap_or(0) == 0;
    if element.is_vector() {
        require!(op, is_multiple_of(row_bits(element)), "{multiple} minor 1-D vector of the source");
        require!(op, rank(element) <= rank(vector), "requires source vector element and vector result ranks to match.");
    } else {
        require!(op, is_multiple_of(bit_width(element)), "{multiple} source element type");
    }
    let fits = map.results.len() + rank(element) == rank(vector);
    require!(op, fits, "requires a permutation_map with result dims of the same rank as the vector type");
    require!(op, !element.is_vector() || transfer.mask().is_none(), "does not support masks with vector element type");
    require!(op, map.symbols == 0, "requires permutation_map without symbols");
    let fits = map.dims == rank(transfer.base().ty());
    require!(op, fits, "requires a permutation_map with input dims of the same rank as the source type");
    if let Some((mask, inferred)) =
        transfer.mask().and_then(|mask| Some((mask.ty(), transfer_mask_type(vector, &map)?)))
    {
        require!(
            op,
            mask == inferred,
            "inferred mask type ('{inferred}') and mask operand type ('{mask}') don't match"
        );
    }
    let flags = transfer.in_bounds().len();
    require!(
        op,
        flags == map.results.len(),
        "expects the in_bounds attr of same rank as permutation_map results: {} vs inBounds of size: {flags}",
        transfer.map_attribute()
    );
    Ok(())
}

fn verify_permutation(transfer: Transfer<'_>) -> Result {
    let op = transfer.op();
    let map = transfer.map();
    let mut is_taken = vec![false; map.dims];
    for &result in &map.results {
        let Some(dim) = result.as_dim() else {
            require!(
                op,
                result == constant(0),
                "requires a projected permutation_map (at most one dim or the zero constant can appear in each result)"
            );
            continue;
        };
        let is_new = !std::mem::replace(&mut is_taken[dim], true);
        require!(op, is_new, "requires a permutation_map that is a permutation (found one dim used more than once)");
    }
    Ok(())
}

impl Verify for TransferReadOp<'_> {
    fn verify(self) -> Result {
        verify_indices(*self, self.base(), self.indices())?;
        verify_transfer(Transfer::Read(self))?;
        let element = self.base().ty().element_type_or_self();
        let padding = self.padding().ty();
        if element.is_vector() {
            require!(self, padding == element, "requires source element type and padding type to match.");
        } else {
            require!(self, padding.is_valid_vector_element(), "requires valid padding vector elemental type");
            require!(self, padding == element, "requires formal padding and source of the same elemental type");
        }
        verify_permutation(Transfer::Read(self))
    }
}

impl Verify for TransferWriteOp<'_> {
    fn verify(self) -> Result {
        let transfer = Transfer::Write(self);
        verify_indices(*self, self.base(), self.indices())?;
        require!(self, !transfer.map().results.contains(&constant(0)), "should not have broadcast dimensions");
        verify_transfer(transfer)?;
        verify_permutation(transfer)?;
        verify_destination_style(*self, self.operand_group(1))
    }
}

/// `noun` is what messages call the vector.
fn verify_plain(op: Op<'_>, base: Value<'_>, indices: Values<'_>, vector: Type, noun: &str) -> Result {
    let element = base.ty().element_type_or_self();
    let is_one_lane = !vector.is_scalable_vector() && lane_count(vector) == 1;
    let is_dense = StridedLayout::of(base.ty()).is_some_and(|layout| layout.strides.last().is_none_or(|&it| it == 1));
    require!(op, is_one_lane || is_dense, "most minor memref dim must have unit stride");
    if !element.is_vector() && rank(base.ty()) < rank(vector) {
        return Err(op.error(match op.results().is_empty() {
            true => "source memref has lower rank than the vector to store",
            false => "destination memref has lower rank than the result vector",
        }));
    }
    require!(op, !element.is_vector() || element == vector, "base memref and {noun} vector types should match");
    verify_elements(op, element.element_type_or_self(), vector, noun)?;
    verify_indices(op, base, indices)
}

fn verify_elements(op: Op<'_>, element: Type, vector: Type, noun: &str) -> Result {
    require!(op, Some(element) == vector.element_type(), "base and {noun} element type should match");
    Ok(())
}

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        verify_plain(*self, self.base(), self.indices(), self.result().ty(), "result")
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        verify_plain(*self, self.base(), self.indices(), self.value_to_store().ty(), "valueToStore")
    }
}

/// The six ops with a mask operand start with the base and its indices, and end with the mask and a vector.
/// `measure` is what messages call that in which the mask must agree.
fn verify_masked(op: Op<'_>, measure: &str) -> Result {
    let base = op.operand(0);
    let last = op.operands().len() - 1;
    let given = op.operand(last).ty();
    let loaded = op.results().types().find(|ty| ty.is_vector());
    let vector = loaded.unwrap_or(given);
    let noun = if loaded.is_some() { "result" } else { "valueToStore" };
    verify_elements(op, base.ty().element_type_or_self(), vector, noun)?;
    verify_indices(op, base, op.operand_group(1))?;
    if op.is::<GatherOp>() || op.is::<ScatterOp>() {
        let fits = shape_of(op.operand(last - 2).ty()) == shape_of(vector);
        require!(op, fits, "expected {noun} dim to match indices dim");
    }
    let fits = shape_of(op.operand(last - 1).ty()) == shape_of(vector);
    require!(op, fits, "expected {noun} {measure} to match mask {measure}");
    require!(op, given == vector, "expected pass_thru of same type as result type");
    Ok(())
}

macro_rules! masked {
    ($($op:ident: $measure:literal),+) => {$(
        impl Verify for $op<'_> {
            fn verify(self) -> Result {
                verify_masked(*self, $measure)
            }
        }
    )+};
}

masked!(MaskedLoadOp: "shape", MaskedStoreOp: "shape", ExpandLoadOp: "dim", CompressStoreOp: "dim", GatherOp: "dim", ScatterOp: "dim");

fn has_identity_layout(ty: Type) -> bool {
    let plain = Type::memref(shape_of(ty), ty.element_type_or_self(), None, ty.memory_space()).ok();
    ty.is::<MemRefType>() && plain.and_then(StridedLayout::of) == StridedLayout::of(ty)
}

impl Verify for TypeCastOp<'_> {
    fn verify(self) -> Result {
        let types = [self.memref().ty(), self.result().ty()];
        require!(self, has_identity_layout(types[0]), "expects operand to be a memref with identity layout");
        require!(self, has_identity_layout(types[1]), "expects result to be a memref with identity layout");
        require!(self, types[0].memory_space() == types[1].memory_space(), "expects result in same memory space");
        let [from, to] = types.map(|ty| ty.element_type_or_self().element_type_or_self());
        require!(self, from == to, "expects result and operand with same underlying scalar type: '{}'", types[1]);
        let [from, to] = types.map(|ty| [shape_of(ty), shape_of(ty.element_type_or_self())].concat());
        require!(self, from == to, "expects concatenated result and operand shapes to be equal: '{}'", types[1]);
        Ok(())
    }
}
