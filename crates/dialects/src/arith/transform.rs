//! What passes ask of `arith`.

use mlirs_ir::Dialect;
use mlirs_pass::{AlwaysInline, AttachInliner};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    let (unsigned, signed) = (["divui", "ceildivui", "remui"], ["divsi", "ceildivsi", "floordivsi", "remsi"]);
    crate::support::speculation::guard_divisions(dialect, &unsigned, &signed);
}
