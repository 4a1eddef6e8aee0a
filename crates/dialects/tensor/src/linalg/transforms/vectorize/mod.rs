//! Turning ops on tensors and buffers into ops on vectors.

mod body;
mod convolution;
mod extraction;
mod lanes;
mod layout;
mod pads;

use mlirs::dialects::linalg::{PackOp, UnPackOp};
use mlirs::dialects::vector::Dim;
use mlirs::dialects::{arith, memref, tensor};
use mlirs::interfaces::structured::is_structured;
use mlirs::pass::{Patterns, Rewriter};
use mlirs::{DYNAMIC, Op, OpId, Result, Type};

pub use self::pads::add_pad_vectorization_patterns;
use super::MAX_SIZE;
use crate::building::{Shorthand, zero_of};

/// How [`vectorize`] works.
#[derive(Clone, Debug, Default)]
pub struct VectorizeOptions {
    /// The lanes along each loop, at least as many as it has rounds; the rest are masked. With none, the sizes of the op
    /// must be static, and are used.
    pub sizes: Vec<Dim>,
    /// Whether a `tensor.extract` in the body may have more than one subscript.
    pub gathers_any_rank: bool,
    /// Whether each dynamic size is promised to be that of the vector, so that it needs no mask.
    pub assumes_sizes_match: bool,
    /// Whether a named contraction becomes a `vector.contract`, rather than a product and a reduction.
    pub makes_contraction: bool,
    /// Whether a depthwise convolution works on its pixels and channels as one dimension.
    pub flattens_depthwise: bool,
}

/// Replaces a structured op, a pad, a pack, an unpack or a `tensor.insert_slice` with ops on vectors.
pub fn vectorize(rewriter: &mut Rewriter<'_>, id: OpId, options: &VectorizeOptions) -> Result {
    let op = rewriter.op(id);
    let rewrite = match op {
        _ if is_structured(op) && convolution::has_windows(op) => convolution::vectorize,
        _ if is_structured(op) => body::vectorize,
        _ if op.is::<tensor::PadOp>() => layout::pad,
        _ if op.is::<PackOp>() => layout::pack,
        _ if op.is::<UnPackOp>() => layout::unpack,
        _ if op.is::<tensor::InsertSliceOp>() => layout::insertion,
        _ => return Err(op.error("cannot be vectorized: Unsupported Op")),
    };
    let is_supported = |ty: Type| {
        let element = ty.element_type_or_self();
        !ty.is_vector() && element.is_int_or_index_or_float() && !ty.shape().unwrap_or_default().contains(&0)
    };
    if !op.operands().types().all(is_supported) {
        return Err(cannot(op, "an operand is empty, or its elements do not fit in vectors"));
    }
    rewriter.aim(id);
    rewrite(rewriter, id, options)
}

fn cannot(op: Op<'_>, reason: impl std::fmt::Display) -> mlirs::Diagnostic {
    op.error(format_args!("cannot be vectorized: {reason}"))
}

/// The lanes for something of `shape`: those asked for, if they are enough, and else just as many as it has elements.
fn lanes_for(op: Op<'_>, shape: &[i64], options: &VectorizeOptions) -> Result<Vec<Dim>> {
    let lanes: Vec<Dim> = match options.sizes[..] {
        [] if shape.contains(&DYNAMIC) => {
            return Err(cannot(op, "it has dynamic sizes, and no vector sizes are given"));
        }
        [] => shape.iter().copied().map(Dim::fixed).collect(),
        _ => options.sizes.clone(),
    };
    if lanes.len() != shape.len() {
        return Err(cannot(op, format_args!("it needs {} vector sizes, but is given {}", shape.len(), lanes.len())));
    }
    if let Some((lanes, size)) = lanes.iter().zip(shape).find(|&(lanes, &size)| lanes.size < size.max(1)) {
        let size = if *size == DYNAMIC { "?".into() } else { size.to_string() };
        return Err(cannot(op, format_args!("{} lanes are too few for a size of {size}", lanes.size)));
    }
    check_lane_count(op, &lanes)?;
    Ok(lanes)
}

fn check_lane_count(op: Op<'_>, dims: &[Dim]) -> Result {
    if dims.iter().fold(1i64, |count, dim| count.saturating_mul(dim.size)) > MAX_SIZE {
        return Err(cannot(op, format_args!("it would exceed the limit of {MAX_SIZE} lanes")));
    }
    Ok(())
}

/// Whether `op` stops the program on some values of its second operand.
pub(super) fn may_trap(op: Op<'_>) -> bool {
    let is_division = op.is::<arith::DivSIOp>()
        || op.is::<arith::DivUIOp>()
        || op.is::<arith::RemSIOp>()
        || op.is::<arith::RemUIOp>()
        || op.is::<arith::CeilDivSIOp>()
        || op.is::<arith::CeilDivUIOp>()
        || op.is::<arith::FloorDivSIOp>();
    is_division && op.operand(1).block() == op.block() && mlirs::pass::constant_value(op.operand(1)).is_none()
}

/// Adds the patterns that vectorize every op that [`vectorize`] can, and `memref.copy`.
pub fn add_vectorization_patterns(patterns: &mut Patterns, options: VectorizeOptions) {
    patterns.add(move |rewriter: &mut Rewriter<'_>, id: OpId| {
        let op = rewriter.op(id);
        let is_candidate =
            is_structured(op) || op.is::<PackOp>() || op.is::<UnPackOp>() || op.is::<tensor::InsertSliceOp>();
        is_candidate.then(|| vectorize(rewriter, id, &options).ok())?
    });
    patterns.add_for(memref::CopyOp::op_name(), |rewriter: &mut Rewriter<'_>, id: OpId| {
        let is_plain = |ty: Type| ty.element_count() > Some(0) && zero_of(ty.element_type_or_self()).is_some();
        let is_plain = rewriter.op(id).operands().types().all(is_plain);
        is_plain.then(|| layout::copy(rewriter, id))
    });
}
