//! What passes ask of `arith`.

use mlirs::Dialect;
use mlirs::pass::{AlwaysInline, AttachInliner};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    let unsigned = [super::DivUIOp::op_name(), super::CeilDivUIOp::op_name(), super::RemUIOp::op_name()];
    let signed = [
        super::DivSIOp::op_name(),
        super::CeilDivSIOp::op_name(),
        super::FloorDivSIOp::op_name(),
        super::RemSIOp::op_name(),
    ];
    mlirs::support::speculation::guard_divisions(&unsigned, &signed);
}
