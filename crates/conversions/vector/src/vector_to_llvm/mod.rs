//! The `vector` dialect as the `llvm` dialect.
//!
//! A vector of any rank becomes one flat vector, row by row. So arithmetic needs nothing more, each rearrangement is one
//! shuffle, and each access to memory is a list of addresses.

mod access;
mod arithmetic;
mod flat;
mod memory;
mod parts;
mod print;

use mlirs::dialects::math;
use mlirs::dialects::vector::{self, *};
use mlirs::lower::{LlvmOptions, llvm_conversion_pass};
use mlirs::pass::{Conversion, ConversionRewriter, Failure, Matched, PassInfo, PatternResult};
use mlirs::{OpId, OpName, ValueId};

/// The `vector.mask` around an op, with its operands lowered.
#[derive(Clone, Copy, Default)]
struct Masking {
    mask: Option<ValueId>,
    passthru: Option<ValueId>,
}

/// The lowered results of an op, or why it has no lowering.
type Lowered = PatternResult<Vec<ValueId>>;

type Lowering = fn(&mut ConversionRewriter<'_>, OpId) -> Lowered;
type MaskedLowering = fn(&mut ConversionRewriter<'_>, OpId, Masking) -> Lowered;

pub(crate) fn info() -> PassInfo {
    let ignored = "Accepted for MLIR's pipelines, and ignored";
    llvm_conversion_pass("convert-vector-to-llvm", "Lower vector to llvm", add_patterns)
        .option("force-32bit-vector-indices", ignored)
        .option("reassociate-fp-reductions", ignored)
        .option("use-vector-alignment", ignored)
        .option("vector-contract-lowering", ignored)
        .option("vector-transpose-lowering", ignored)
}

fn maskable() -> [(OpName, MaskedLowering); 7] {
    [
        (ContractionOp::op_name(), arithmetic::contract),
        (GatherOp::op_name(), memory::scattered),
        (MultiDimReductionOp::op_name(), arithmetic::multi_reduction),
        (OuterProductOp::op_name(), arithmetic::outer_product),
        (ReductionOp::op_name(), arithmetic::reduction),
        (TransferReadOp::op_name(), memory::transfer),
        (TransferWriteOp::op_name(), memory::transfer),
    ]
}

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    let plain: [(OpName, Lowering); 30] = [
        (BitCastOp::op_name(), parts::bitcast),
        (BroadcastOp::op_name(), parts::broadcast),
        (CompressStoreOp::op_name(), memory::packed),
        (ConstantMaskOp::op_name(), parts::constant_mask),
        (CreateMaskOp::op_name(), parts::create_mask),
        (DeinterleaveOp::op_name(), parts::deinterleave),
        (ExpandLoadOp::op_name(), memory::packed),
        (ExtractOp::op_name(), parts::extract),
        (ExtractStridedSliceOp::op_name(), parts::extract_slice),
        (FMAOp::op_name(), arithmetic::fused),
        (FromElementsOp::op_name(), parts::from_elements),
        (InsertOp::op_name(), parts::insert),
        (InsertStridedSliceOp::op_name(), parts::insert_slice),
        (InterleaveOp::op_name(), parts::interleave),
        (LoadOp::op_name(), memory::plain),
        (MaskedLoadOp::op_name(), memory::masked),
        (MaskedStoreOp::op_name(), memory::masked),
        (PrintOp::op_name(), print::print),
        (ScalableExtractOp::op_name(), parts::scalable_extract),
        (ScalableInsertOp::op_name(), parts::scalable_insert),
        (ScanOp::op_name(), arithmetic::scan),
        (ScatterOp::op_name(), |rewriter, op| memory::scattered(rewriter, op, Masking::default())),
        (ShapeCastOp::op_name(), |rewriter, op| Ok(rewriter.converted_operands(op))),
        (ShuffleOp::op_name(), parts::shuffle),
        (StepOp::op_name(), parts::step),
        (StoreOp::op_name(), memory::plain),
        (ToElementsOp::op_name(), parts::to_elements),
        (TransposeOp::op_name(), parts::transpose),
        (TypeCastOp::op_name(), memory::type_cast),
        (VectorScaleOp::op_name(), parts::vscale),
    ];
    for (name, lower) in plain {
        conversion.add_for(name, move |rewriter, op| {
            require_listable(rewriter, op)?;
            let values = lower(rewriter, op)?;
            replace(rewriter, op, &values)
        });
    }
    for (name, lower) in maskable() {
        conversion.add_for(name, move |rewriter, op| {
            if vector::masking_op(rewriter.op(op)).is_some() {
                return Err(Failure::mismatch("it is lowered with its mask"));
            }
            require_listable(rewriter, op)?;
            let values = lower(rewriter, op, Masking::default())?;
            replace(rewriter, op, &values)
        });
    }
    conversion.add_pattern(mask);
    conversion.add_for(math::IPowIOp::op_name(), |rewriter, op| {
        let values = arithmetic::lane_by_lane(rewriter, op)?;
        replace(rewriter, op, &values)
    });
}

fn replace(rewriter: &mut ConversionRewriter<'_>, op: OpId, values: &[ValueId]) -> PatternResult {
    rewriter.replace_op(op, values);
    Ok(())
}

fn mask(rewriter: &mut ConversionRewriter<'_>, op: Matched<MaskOp>) -> PatternResult {
    let view = op.view(rewriter);
    let yielded = view.mask_region().ops().last().map(|exit| exit.operands().ids()).unwrap_or_default();
    let Some(masked) = view.masked_op() else {
        if let (Some(passthru), &[value]) = (view.passthru(), &yielded[..]) {
            let fits = passthru.ty() == view.result(0).ty() && dims(passthru.ty()) == dims(view.mask().ty());
            require(fits, "its passthru does not have the shape of its mask")?;
            let operands = rewriter.converted_operands(op.id());
            let value = rewriter.converted(value);
            let chosen = flat::select(rewriter, operands[0], value, operands[1]);
            return replace(rewriter, op.id(), &[chosen]);
        }
        return replace(rewriter, op.id(), &yielded);
    };
    let known = maskable().into_iter().find(|&(name, _)| name == masked.name());
    let (_, lower) =
        known.ok_or_else(|| Failure::mismatch(format!("there is no pattern for a masked '{}'", masked.name())))?;
    for ty in masked.operands().types() {
        rewriter.try_converted_type(ty)?;
    }
    let masked = masked.id();
    require_listable(rewriter, masked)?;
    let operands = rewriter.converted_operands(op.id());
    let values = lower(rewriter, masked, Masking { mask: Some(operands[0]), passthru: operands.get(1).copied() })?;
    replace(rewriter, op.id(), &values)
}

fn require(condition: bool, reason: &'static str) -> PatternResult {
    if condition { Ok(()) } else { Err(Failure::mismatch(reason)) }
}

fn require_listable(rewriter: &ConversionRewriter<'_>, op: OpId) -> PatternResult {
    let op = rewriter.op(op);
    let mut vectors = op.operands().types().chain(op.results().types()).filter(|ty| ty.is_vector());
    vectors.try_for_each(|ty| flat::require_listable(shape_of(ty)))
}

/// Refuses an op on scalable vectors.
fn require_fixed(rewriter: &ConversionRewriter<'_>, op: OpId) -> PatternResult {
    let op = rewriter.op(op);
    let is_scalable = op.operands().types().chain(op.results().types()).any(|ty| ty.is_scalable_vector());
    require(!is_scalable, "the lanes of a scalable vector cannot be listed")
}
