//! What passes ask of `arith`.

use mlirs::Dialect;
use mlirs::pass::{AlwaysInline, AttachInliner};

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    let (unsigned, signed) = (["divui", "ceildivui", "remui"], ["divsi", "ceildivsi", "floordivsi", "remsi"]);
    mlirs::support::speculation::guard_divisions(dialect, &unsigned, &signed);
}
