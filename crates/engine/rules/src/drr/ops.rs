//! What a pattern needs to know of an op's record.

use mlirs_ods::Snippets;
use mlirs_spec::Take;
use mlirs_tablegen::Record;

use crate::MAX_DEPTH;

pub(super) struct OpShape<'a> {
    pub(super) name: String,
    pub(super) namespace: &'a str,
    pub(super) arguments: Vec<Parameter<'a>>,
    pub(super) operands: Vec<Take>,
    pub(super) results: Vec<Take>,
    /// Whether its results have the type of its first operand.
    pub(super) has_one_type: bool,
}

/// An entry of an op's `arguments`.
pub(super) struct Parameter<'a> {
    pub(super) name: &'a str,
    pub(super) constraint: Record<'a>,
    /// Its place among the operands; `None` for an attribute or a property.
    pub(super) operand: Option<usize>,
}

impl<'a> OpShape<'a> {
    pub(super) fn new(op: Record<'a>) -> Self {
        let mut operands = Vec::new();
        let mut arguments = Vec::new();
        for (constraint, name) in entries(op, "arguments") {
            let operand = constraint.is_a("TypeConstraint").then_some(operands.len());
            operands.extend(operand.map(|_| take(constraint)));
            arguments.push(Parameter { name, constraint, operand });
        }
        Self {
            name: Snippets::op_name(op),
            namespace: op.string("cppNamespace").unwrap_or_default(),
            arguments,
            operands,
            results: entries(op, "results").map(|(constraint, _)| take(constraint)).collect(),
            has_one_type: has_trait(op, "SameOperandsAndResultType", 0),
        }
    }
}

fn entries<'a>(op: Record<'a>, field: &str) -> impl Iterator<Item = (Record<'a>, &'a str)> + use<'a> {
    op.dag(field).into_iter().flat_map(|dag| dag.args()).filter_map(|(value, name)| {
        let record = value.as_def()?;
        let constraint = if record.is_a("OpVariable") { record.def("constraint")? } else { record };
        Some((constraint, name.unwrap_or_default()))
    })
}

fn take(constraint: Record<'_>) -> Take {
    if constraint.is_a("Variadic") {
        Take::Many
    } else if constraint.is_a("Optional") {
        Take::Optional
    } else {
        Take::One
    }
}

/// `holder` is an op or a list of traits.
fn has_trait(holder: Record<'_>, name: &str, depth: usize) -> bool {
    depth < MAX_DEPTH && holder.defs("traits").any(|item| item.name() == name || has_trait(item, name, depth + 1))
}
