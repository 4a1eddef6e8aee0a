//! What makes a pattern well formed: its match is connected and binds all that it declares, and its rewrite can be built.

use std::collections::HashSet;

use mlirs::{Attribute, Diagnostic, Op, OpId, Result, Value, Verify, VerifyRegions};

use super::*;

// The groups of `pdl.operation`.
const OPERANDS: usize = 0;
const ATTRIBUTES: usize = 1;
const TYPES: usize = 2;

fn require(op: Op<'_>, holds: bool, message: &str) -> Result {
    if holds { Ok(()) } else { Err(op.error(message)) }
}

fn is_in_rewrite(op: Op<'_>) -> bool {
    op.parent().is_some_and(|parent| parent.is::<RewriteOp>())
}

fn is_result_op(op: Op<'_>) -> bool {
    op.is::<ResultOp>() || op.is::<ResultsOp>()
}

fn users(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.results().flat_map(Value::users)
}

/// To take a result of an op binds it only if that result is used.
fn verify_bound(op: Op<'_>) -> Result {
    let is_in_match = op.parent().is_some_and(|parent| parent.is::<PatternOp>());
    let is_bound = || users(op).any(|user| !is_result_op(user) || user.is_used());
    require(
        op,
        !is_in_match || is_bound(),
        "expected a bindable user when defined in the matcher body of a `pdl.pattern`",
    )
}

impl Verify for RangeType {
    fn verify(self) -> Result {
        if is_handle(self.element_type()) {
            return Ok(());
        }
        Err(Diagnostic::error(format!(
            "expected element of pdl.range to be one of [!pdl.attribute, !pdl.operation, !pdl.type, !pdl.value], but got '{}'",
            self.element_type()
        )))
    }
}

impl Verify for ApplyNativeConstraintOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        require(op, !op.operands().is_empty(), "expected at least one argument")?;
        let gives_op = op.results().types().any(|ty| ty.is::<OperationType>());
        require(op, !gives_op, "returning an operation from a constraint is not supported")
    }
}

impl Verify for ApplyNativeRewriteOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        require(op, !op.operands().is_empty() || !op.results().is_empty(), "expected at least one argument or result")
    }
}

impl Verify for AttributeOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        if op.attribute("value").is_some() {
            return require(op, op.operands().is_empty(), "expected only one of [`type`, `value`] to be set");
        }
        require(op, !is_in_rewrite(op), "expected constant value when specified within a `pdl.rewrite`")?;
        verify_bound(op)
    }
}

impl Verify for OperandOp<'_> {
    fn verify(self) -> Result {
        verify_bound(*self)
    }
}

impl Verify for OperandsOp<'_> {
    fn verify(self) -> Result {
        verify_bound(*self)
    }
}

impl Verify for TypeOp<'_> {
    fn verify(self) -> Result {
        if is_constant_type(*self) { Ok(()) } else { verify_bound(*self) }
    }
}

impl Verify for TypesOp<'_> {
    fn verify(self) -> Result {
        if is_constant_type(*self) { Ok(()) } else { verify_bound(*self) }
    }
}

fn is_constant_type(op: Op<'_>) -> bool {
    op.properties().iter().any(Option::is_some)
}

impl Verify for OperationOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let name = op.attribute("opName").and_then(Attribute::as_name);
        let is_built = is_in_rewrite(op);
        require(op, !is_built || name.is_some(), "must have an operation name when nested within a `pdl.rewrite`")?;
        let names = op.attribute("attributeValueNames").and_then(Attribute::as_array).unwrap_or_default().len();
        let values = op.operand_group(ATTRIBUTES).len();
        if names != values {
            let counts = format!("got {names} names and {values} values");
            return Err(op.error(format!("expected the same number of attribute values and attribute names, {counts}")));
        }
        if let Some(built) = name.filter(|_| is_built).and_then(|name| op.context().op_name(name.as_str()))
            && !built.implements("InferTypeOpInterface")
        {
            verify_types_are_known(op, built)?;
        }
        verify_bound(op)
    }
}

/// An op that infers no types gets them from the op that it replaces, or from the pattern.
fn verify_types_are_known(op: Op<'_>, built: mlirs::OpName) -> Result {
    let is_earlier = |other: Op<'_>| !is_in_rewrite(other) || (other.block() == op.block() && other.is_before(op));
    let replaces = op.result(0).uses().any(|it| {
        it.index() > 0 && it.user().is::<ReplaceOp>() && it.user().operand(0).defining_op().is_some_and(is_earlier)
    });
    let spec = built.spec();
    if replaces || spec.is_some_and(|spec| !spec.result_rules.is_empty()) {
        return Ok(());
    }
    let unknown = |note: String| {
        let message = "must have inferable or constrained result types when nested within `pdl.rewrite`";
        Err(op.error(message).with_note(op.location().position(), note))
    };
    let types = op.operand_group(TYPES);
    let needs_result = || spec.is_some_and(|spec| spec.result_parts().any(|part| spec.part_kind(part) == "result"));
    if types.is_empty() && needs_result() {
        return unknown(format!(
            "operation is created in a non-inferrable context, but '{built}' does not implement InferTypeOpInterface"
        ));
    }
    let binds = |user: Op<'_>| {
        !is_in_rewrite(user) && (user.is::<OperandOp>() || user.is::<OperandsOp>() || user.is::<OperationOp>())
    };
    let is_known = |source: Op<'_>| {
        !(source.is::<TypeOp>() || source.is::<TypesOp>()) || is_constant_type(source) || users(source).any(binds)
    };
    match types.into_iter().position(|ty| !ty.defining_op().is_some_and(is_known)) {
        Some(index) => unknown(format!("result type #{index} was not constrained")),
        None => Ok(()),
    }
}

impl VerifyRegions for PatternOp<'_> {
    fn verify_regions(self) -> Result {
        let pattern = *self;
        let body: Vec<Op<'_>> = pattern.region(0).blocks().flat_map(|block| block.ops()).collect();
        let pointing_at = |op: Op<'_>, message: &str, note: &str| {
            Err(pattern.error(message).with_note(op.location().position(), note))
        };
        if let Some(&last) = body.last().filter(|last| !last.is::<RewriteOp>()) {
            return pointing_at(last, "expected body to terminate with `pdl.rewrite`", "see terminator defined here");
        }
        if let Some(other) = pattern.region(0).walk().find(|op| op.name().dialect() != pattern.name().dialect()) {
            let message = "expected only `pdl` operations within the pattern body";
            return pointing_at(other, message, "see non-`pdl` operation defined here");
        }
        require(
            pattern,
            body.iter().any(|op| op.is::<OperationOp>()),
            "the pattern must contain at least one `pdl.operation`",
        )?;

        let is_part =
            |op: Op<'_>| op.is::<OperandOp>() || op.is::<OperandsOp>() || op.is::<OperationOp>() || is_result_op(op);
        let is_rewritten = |op: Op<'_>| users(op).any(|user| user.is::<RewriteOp>() || is_in_rewrite(user));
        let mut needed = body.into_iter().filter(|&op| is_part(op) && is_rewritten(op));
        let connected = needed.next().map(component).unwrap_or_default();
        match needed.find(|op| !connected.contains(&op.id())) {
            Some(op) => pointing_at(
                op,
                "the operations must form a connected component",
                "see a disconnected value / operation here",
            ),
            None => Ok(()),
        }
    }
}

/// The ops of a match that values lead to from `start`.
fn component(start: Op<'_>) -> HashSet<OpId> {
    let mut seen = HashSet::new();
    let mut pending = vec![start];
    while let Some(op) = pending.pop() {
        if op.is::<RewriteOp>() || is_in_rewrite(op) || !seen.insert(op.id()) {
            continue;
        }
        if op.is::<OperationOp>() || is_result_op(op) {
            pending.extend(op.operand_group(OPERANDS).filter_map(Value::defining_op));
        }
        pending.extend(users(op));
    }
    seen
}

impl Verify for RangeOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let wanted = element_or_self(op.result(0).ty());
        match op.operands().types().map(element_or_self).find(|&element| element != wanted) {
            Some(other) => {
                Err(op.error(format!("expected operand to have element type '{wanted}', but got '{other}'")))
            }
            None => Ok(()),
        }
    }
}

impl Verify for ReplaceOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let has_one_kind = op.operand_group(1).is_empty() || op.operand_group(2).is_empty();
        require(
            op,
            has_one_kind,
            "expected no replacement values to be provided when the replacement operation is present",
        )
    }
}

impl Verify for ResultsOp<'_> {
    fn verify(self) -> Result {
        let op = *self;
        let ty = op.result(0).ty();
        if op.attribute("index").is_none() && ty.is::<ValueType>() {
            return Err(op.error(format!(
                "expected `pdl.range<value>` result type when no index is specified, but got: '{ty}'"
            )));
        }
        Ok(())
    }
}

impl VerifyRegions for RewriteOp<'_> {
    fn verify_regions(self) -> Result {
        let op = *self;
        let has_body = op.region(0).entry_block().is_some();
        if op.attribute("name").is_some() {
            return require(op, !has_body, "expected rewrite region to be empty when rewrite is external");
        }
        require(op, has_body, "expected rewrite region to be non-empty if external name is not specified")?;
        require(
            op,
            op.operand_group(1).is_empty(),
            "expected no external arguments when the rewrite is specified inline",
        )
    }
}
