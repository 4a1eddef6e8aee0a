//! Reading and writing the lanes of a flat vector, wherever they are in memory.

use mlirs::dialects::llvm;
use mlirs::lower::{BuildLlvm, BuildOps, LlvmRewriter};
use mlirs::pass::ConversionRewriter;
use mlirs::{Build, Type, ValueId};

use super::flat::{self, lane_count};

/// Where the lanes are.
pub(super) enum Addresses {
    /// In runs of equal length, with no gap in each. These are their starts.
    Rows(Vec<ValueId>),
    /// Each at a pointer of this vector.
    Lanes(ValueId),
}

pub(super) struct Access {
    pub(super) addresses: Addresses,
    /// The lanes that take part, if not all do.
    pub(super) mask: Option<ValueId>,
    /// What the op promises of its first address.
    pub(super) alignment: Option<i64>,
    pub(super) is_nontemporal: bool,
}

/// The type that fills the room of an `element` in a buffer. LLVM would pack the lanes of a vector of `i1` or `i24`.
pub(super) fn stored_element(element: Type) -> Type {
    let width = element.integer_width().map(|width| width.max(8).next_power_of_two());
    width.and_then(|width| Type::integer(width).ok()).unwrap_or(element)
}

/// A vector, or a scalar, with elements of another width.
pub(super) fn resized(rewriter: &mut ConversionRewriter<'_>, value: ValueId, element: Type) -> ValueId {
    let ty = rewriter.type_of(value);
    if ty.element_type() == Some(element) {
        value
    } else {
        rewriter.resize_unsigned(value, flat::with_element(ty, element))
    }
}

/// The pointers that are `steps` elements after `base`, which is one pointer or a vector of them.
pub(super) fn spread(rewriter: &mut ConversionRewriter<'_>, base: ValueId, element: Type, steps: ValueId) -> ValueId {
    const DYNAMIC_INDEX: i32 = i32::MIN;
    let ty = flat::with_element(rewriter.type_of(steps), rewriter.type_of(base).element_type_or_self());
    let op = llvm::GEPOp::build(rewriter, ty, base, &[steps], &[DYNAMIC_INDEX], element);
    rewriter.result(op)
}

impl Access {
    pub(super) fn new(addresses: Addresses, mask: Option<ValueId>) -> Self {
        Self { addresses, mask, alignment: None, is_nontemporal: false }
    }

    /// What holds for every address.
    fn alignment(&self, rewriter: &ConversionRewriter<'_>, element: Type) -> i64 {
        let bits = element.bit_width().unwrap_or(rewriter.options().pointer_width);
        let natural = i64::from(bits.div_ceil(8).next_power_of_two().min(8));
        match (&self.addresses, self.alignment) {
            (Addresses::Rows(starts), Some(promised)) if starts.len() > 1 => promised.min(natural),
            (_, promised) => promised.unwrap_or(natural),
        }
    }

    /// Row number `row` of `whole`, if there are `rows`.
    fn row(rewriter: &mut ConversionRewriter<'_>, whole: ValueId, row: usize, rows: usize) -> ValueId {
        let width = lane_count(rewriter.type_of(whole)) / rows as i64;
        flat::pick(rewriter, whole, &(0..width).map(|at| row as i64 * width + at).collect::<Vec<_>>())
    }

    fn mask_or_all(&self, rewriter: &mut ConversionRewriter<'_>, ty: Type) -> ValueId {
        self.mask.unwrap_or_else(|| flat::integers(rewriter, flat::with_element(ty, Type::I1), &[1]))
    }

    /// Reads a `ty`. The lanes that do not take part come from `filler`.
    pub(super) fn read(&self, rewriter: &mut ConversionRewriter<'_>, ty: Type, filler: Option<ValueId>) -> ValueId {
        let element = stored_element(ty.element_type_or_self());
        let stored = flat::with_element(ty, element);
        let alignment = self.alignment(rewriter, element);
        let filler = filler.map(|filler| resized(rewriter, filler, element));
        let value = match &self.addresses {
            &Addresses::Lanes(pointers) => {
                let mask = self.mask_or_all(rewriter, ty);
                let op = llvm::MaskedGatherOp::build(rewriter, stored, pointers, mask, filler.as_slice(), alignment);
                rewriter.result(op)
            }
            Addresses::Rows(starts) => {
                let count = starts.len();
                let row_type =
                    if count == 1 { stored } else { flat::flat_type(lane_count(ty) as usize / count, element) };
                let read_row = |(row, &start): (usize, &ValueId)| {
                    let Some(mask) = self.mask else {
                        let op = llvm::LoadOp::build(rewriter, row_type, start);
                        llvm::LoadOp::set_alignment(rewriter, op, Some(alignment));
                        llvm::LoadOp::set_nontemporal(rewriter, op, self.is_nontemporal);
                        return rewriter.result(op);
                    };
                    let mask = Self::row(rewriter, mask, row, count);
                    let filler = filler.map(|filler| Self::row(rewriter, filler, row, count));
                    let op = llvm::MaskedLoadOp::build(rewriter, row_type, start, mask, filler, alignment);
                    rewriter.result(op)
                };
                let rows: Vec<ValueId> = starts.iter().enumerate().map(read_row).collect();
                flat::concat(rewriter, &rows)
            }
        };
        resized(rewriter, value, ty.element_type_or_self())
    }

    pub(super) fn write(&self, rewriter: &mut ConversionRewriter<'_>, value: ValueId) {
        let ty = rewriter.type_of(value);
        let element = stored_element(ty.element_type_or_self());
        let alignment = self.alignment(rewriter, element);
        let value = resized(rewriter, value, element);
        let starts = match &self.addresses {
            Addresses::Rows(starts) => starts,
            &Addresses::Lanes(pointers) => {
                let mask = self.mask_or_all(rewriter, ty);
                llvm::MaskedScatterOp::build(rewriter, value, pointers, mask, alignment);
                return;
            }
        };
        for (row, &start) in starts.iter().enumerate() {
            let part = Self::row(rewriter, value, row, starts.len());
            if let Some(mask) = self.mask {
                let mask = Self::row(rewriter, mask, row, starts.len());
                llvm::MaskedStoreOp::build(rewriter, part, start, mask, alignment);
            } else {
                let op = llvm::StoreOp::build(rewriter, part, start);
                llvm::StoreOp::set_alignment(rewriter, op, Some(alignment));
                llvm::StoreOp::set_nontemporal(rewriter, op, self.is_nontemporal);
            }
        }
    }
}
