//! Ops that have a counterpart in the `llvm` dialect.

use mlirs::dialects::{arith, llvm};
use mlirs::pass::{Conversion, ConversionRewriter};
use mlirs::{Attribute, Build, Name, NamedAttribute, Op, OpId, OpKind, OpName, OpState};

/// Replaces `op` with a `target` that has its converted operands and result types, its successors, its `arith` flags,
/// its properties of the same name, its discardable attributes, and `attributes`.
pub fn one_to_one(rewriter: &mut ConversionRewriter<'_>, op: OpId, target: OpName, attributes: &[NamedAttribute]) {
    let mut state = OpState::new(target, rewriter.location());
    for index in 0..rewriter.op(op).operands().len() {
        let operand = rewriter.op(op).operand(index).id();
        state.operands.push(rewriter.converted(operand));
    }
    let old = rewriter.op(op);
    state.result_types.extend(old.results().types().map(|ty| rewriter.converted_type(ty)));
    state.successors.extend(old.successors().map(|block| block.id()));
    forward_attributes(old, &mut state);
    let mut overflow = arith::IntegerOverflowFlags::default();
    for NamedAttribute { name, value } in old.inherent_attributes() {
        if let Some(flags) = value.downcast::<arith::FastMathFlagsAttr>() {
            if !flags.value().is_empty()
                && let Ok(flags) = flags.value().to_string().parse::<llvm::FastmathFlags>()
            {
                set_if_declared(&mut state, Name::new("fastmathFlags"), llvm::FastmathFlagsAttr::get(flags).into());
            }
        } else if let Some(flags) = value.downcast::<arith::IntegerOverflowFlagsAttr>() {
            overflow = flags.value();
        } else {
            set_if_declared(&mut state, name, value);
        }
    }
    for attribute in attributes {
        state.set_attribute(attribute.name, attribute.value);
    }
    let new = rewriter.create(&state);
    if !overflow.is_empty()
        && let Ok(flags) = overflow.to_string().parse()
    {
        set_overflow_flags(rewriter, new, flags);
    }
    rewriter.replace_op_with(op, new);
}

fn set_if_declared(state: &mut OpState, name: Name, value: Attribute) {
    if state.name().property_names().contains(&name) {
        state.set_attribute(name, value);
    }
}

/// Gives a new op the discardable attributes of the op that it replaces. One that it declares becomes its own.
pub(crate) fn forward_attributes(old: Op<'_>, state: &mut OpState) {
    for entry in old.discardable_attributes().entries() {
        let plain = entry.name.as_bytes().strip_prefix(b"llvm.").map(Name::new);
        let declared = plain.filter(|plain| state.name().property_names().contains(plain));
        state.set_attribute(declared.unwrap_or(entry.name), entry.value);
    }
}

fn set_overflow_flags(rewriter: &mut ConversionRewriter<'_>, op: OpId, flags: llvm::IntegerOverflowFlags) {
    match rewriter.op(op) {
        view if view.is::<llvm::AddOp>() => llvm::AddOp::set_overflow_flags(rewriter, op, flags),
        view if view.is::<llvm::SubOp>() => llvm::SubOp::set_overflow_flags(rewriter, op, flags),
        view if view.is::<llvm::MulOp>() => llvm::MulOp::set_overflow_flags(rewriter, op, flags),
        view if view.is::<llvm::ShlOp>() => llvm::ShlOp::set_overflow_flags(rewriter, op, flags),
        view if view.is::<llvm::TruncOp>() => llvm::TruncOp::set_overflow_flags(rewriter, op, flags),
        _ => {}
    }
}

/// Patterns that are [`one_to_one`].
pub(crate) trait OneToOnePatterns {
    fn add_named(&mut self, root: OpName, target: OpName, attribute: Option<NamedAttribute>);

    fn add_one_to_one<Source: OpKind, Target: OpKind>(&mut self) {
        self.add_named(Source::op_name(), Target::op_name(), None);
    }

    /// For a target that needs one more attribute.
    fn add_one_to_one_with<Source: OpKind, Target: OpKind>(&mut self, name: &str, value: Attribute) {
        self.add_named(Source::op_name(), Target::op_name(), Some(NamedAttribute::new(name, value)));
    }
}

impl OneToOnePatterns for Conversion<'_> {
    fn add_named(&mut self, root: OpName, target: OpName, attribute: Option<NamedAttribute>) {
        self.add_for(root, move |rewriter, op| {
            one_to_one(rewriter, op, target, attribute.as_slice());
            Ok(())
        });
    }
}
