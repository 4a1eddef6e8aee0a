//! Promises that let the engine do its work once for many equal ops.

use mlirs_ir::{Dialect, Op, ReadsOnlySignature, UseRestsOnSignature};

/// The syntax hooks of the dialect's ops without regions read nothing but the op's own text, attributes and types.
pub(crate) fn syntax(dialect: Dialect) {
    dialect.hooks().insert(mlirs_text::RepeatableSyntax);
}

/// The verifiers of these ops read nothing but the op's own attributes and types, and those of its regions' arguments
/// and terminators.
pub(crate) fn verdicts(dialect: Dialect, ops: &[&str]) {
    ops.iter().for_each(|op| verdicts_if(dialect, op, |_| true));
}

/// The same, for the ops of one kind for which `holds` does.
pub(crate) fn verdicts_if(dialect: Dialect, op: &str, holds: fn(Op<'_>) -> bool) {
    dialect.op(op).expect("the dialect declares the op").hooks().insert(ReadsOnlySignature(holds));
}

/// Where `holds` does, the op's check of its symbols reads nothing but those, and its own attributes and types.
pub(crate) fn symbol_uses_if(dialect: Dialect, op: &str, holds: fn(Op<'_>) -> bool) {
    dialect.op(op).expect("the dialect declares the op").hooks().insert(UseRestsOnSignature(holds));
}
