//! `--linalg-fuse-elementwise-ops`.

mod elementwise;
mod operands;
mod reshape;

use mlirs::Result;
use mlirs::dialects::affine::AffineApplyOp;
use mlirs::dialects::tensor::{CollapseShapeOp, ExpandShapeOp, PadOp};
use mlirs::interfaces::structured::StructuredOpInterface;
use mlirs::pass::{Canonicalize, PassContext, Patterns};

pub use self::elementwise::fuse_elementwise_producer;
use super::super::GenericOp;
use super::super::canonicalize::add_structured_patterns;

pub(super) fn run(cx: &mut PassContext<'_>) -> Result {
    let generic = GenericOp::op_name();
    let mut patterns = Patterns::new();
    patterns.add_for(generic, elementwise::fuse_any_producer);
    patterns.add_for(generic, operands::inline_fills);
    patterns.add_for(generic, operands::inline_splat);
    patterns.add_for(generic, operands::write_into_empty);
    patterns.add_for(generic, operands::drop_needless_operands);
    patterns.add_for(generic, operands::drop_unused_accumulation);
    patterns.add_for(ExpandShapeOp::op_name(), reshape::expand_producer);
    patterns.add_for(PadOp::op_name(), reshape::pad_before_collapse);
    patterns.add_for(ExpandShapeOp::op_name(), reshape::expand_before_pad);
    patterns.add_for_interface::<dyn StructuredOpInterface>(reshape::expand_consumer);
    patterns.add_for(ExpandShapeOp::op_name(), reshape::expand_before_collapse);
    patterns.add_all_for(AffineApplyOp::op_name(), AffineApplyOp::patterns);
    patterns.add_all_for(ExpandShapeOp::op_name(), ExpandShapeOp::patterns);
    patterns.add_all_for(CollapseShapeOp::op_name(), CollapseShapeOp::patterns);
    add_structured_patterns(&mut patterns);
    patterns.add_for_interface::<dyn StructuredOpInterface>(operands::transpose_constant);
    super::apply(cx, &patterns, true)
}
