//! The checks that follow from an op's, type's or attribute's declaration.

use mlirs_spec::{Arity, Class, ParamKind, ParamSpec};

use super::declared_plan::{Count, Plan, ValuesPlan};
use crate::eval::{self, Check};
use crate::{Attribute, Child, Context, Definition, Diagnostic, Op, Param, Result, Type, Values};

/// Counts, segment sizes, required attributes, constraints and predicate traits of a registered op.
#[inline]
pub(super) fn verify_op(op: Op<'_>, plan: &Plan) -> Result {
    let (operands, results) = (op.operands(), op.results());
    let successor_count = op.successors().len();
    if !(plan.regions.count.allows(op.regions().len())
        && plan.results.count.allows(results.len())
        && plan.successors.count.allows(successor_count)
        && plan.operands.count.allows(operands.len()))
    {
        return Err(count_error(op, plan));
    }
    if successor_count > 0 && op.successors().any(|successor| successor.region() != op.parent_region()) {
        return Err(op.location().error("reference to block defined in another region"));
    }
    verify_segments(op, &plan.operands, operands)?;
    verify_segments(op, &plan.results, results)?;
    plan.structural_traits.iter().try_for_each(|item| item.verify(op))?;
    verify_properties(op, plan)?;
    verify_values(op, &plan.operands, operands, Op::operand_group)?;
    verify_values(op, &plan.results, results, Op::result_group)?;
    if let Some(broken) = plan.predicates.iter().find(|predicate| predicate.of_op(op) == Some(false)) {
        return Err(op.error(format_args!("failed to verify that {}", broken.summary())));
    }
    verify_children(op, plan)
}

#[cold]
fn count_error(op: Op<'_>, plan: &Plan) -> Diagnostic {
    let (operands, successors) = (op.operands().len(), op.successors().len());
    let expected = |count: Count, noun: &str, one: &str, found: String| match (count.least, count.is_exact) {
        (0, true) => format!("requires zero {noun}s"),
        (1, true) => format!("requires {one} {noun}"),
        (least, true) => format!("expected {least} {noun}s{found}"),
        (least, false) => format!("expected {least} or more {noun}s{found}"),
    };
    op.error(if !plan.regions.count.allows(op.regions().len()) {
        expected(plan.regions.count, "region", "one", String::new())
    } else if !plan.results.count.allows(op.results().len()) {
        expected(plan.results.count, "result", "one", String::new())
    } else if !plan.successors.count.allows(successors) {
        match (plan.successors.count.least, plan.successors.count.is_exact) {
            (1, true) => format!("requires 1 successor but found {successors}"),
            (least, true) => format!("requires {least} successors but found {successors}"),
            (least, false) => format!("requires at least {least} successors but found {successors}"),
        }
    } else {
        expected(plan.operands.count, "operand", "a single", format!(", but found {operands}"))
    })
}

#[inline]
fn verify_segments(op: Op<'_>, plan: &ValuesPlan, values: Values<'_>) -> Result {
    let Some(slot) = plan.segments_slot else { return Ok(()) };
    let Some(count) = verify_sizes(op, slot, plan.noun, values.len())?.filter(|&count| count != plan.groups.len())
    else {
        return Ok(());
    };
    Err(op.error(format_args!(
        "'{}' attribute for specifying {} segments must have {} elements, but got {count}",
        op.name().property_names()[slot],
        plan.noun,
        plan.groups.len()
    )))
}

/// Checks that the sizes in a property add up to `total`, and tells how many there are. None at all count as zeros.
fn verify_sizes(op: Op<'_>, slot: usize, noun: &str, total: usize) -> Result<Option<usize>> {
    let name = || op.name().property_names()[slot];
    let as_sizes = |attribute: Attribute| {
        let sizes = attribute.as_dense_array().filter(|sizes| sizes.element_type() == Type::I32);
        sizes.ok_or_else(|| op.error(format_args!("requires dense i32 array attribute '{}'", name())))
    };
    let sizes = op.properties()[slot].map(as_sizes).transpose()?;
    let mut sum = 0;
    for size in sizes.into_iter().flat_map(|sizes| sizes.integers()) {
        if size < 0 {
            return Err(op.error(format_args!("'{}' attribute cannot have negative elements", name())));
        }
        sum += size;
    }
    if sum != total as i64 {
        return Err(op.error(format_args!(
            "{noun} count ({total}) does not match with the total size ({sum}) specified in attribute '{}'",
            name()
        )));
    }
    Ok(sizes.map(|sizes| sizes.len()))
}

#[inline]
fn verify_properties(op: Op<'_>, plan: &Plan) -> Result {
    let values = op.properties();
    if let Some(&slot) = plan.required.iter().find(|&&slot| values[slot].is_none()) {
        return Err(op.error(format_args!("requires attribute '{}'", plan.spec.properties[slot].name)));
    }
    for &(slot, ref check) in &plan.properties {
        if values[slot].is_some_and(|value| check.of_attribute(op.context(), value, Some(op)) == Some(false)) {
            let property = &plan.spec.properties[slot];
            let noun = if property.native.is_some() { "property" } else { "attribute" };
            return Err(op.error(format_args!(
                "{noun} '{}' failed to satisfy constraint: {}",
                property.name,
                check.summary()
            )));
        }
    }
    Ok(())
}

#[inline]
fn verify_values<'a>(
    op: Op<'a>,
    plan: &ValuesPlan,
    values: Values<'a>,
    group: fn(Op<'a>, usize) -> Values<'a>,
) -> Result {
    let verify_type = |index: usize, ty: Type, check: &Check| match check.of_type(op.context(), ty, Some(op)) {
        Some(false) => {
            Err(op.error(format_args!("{} #{index} must be {}, but got '{ty}'", plan.noun, check.summary())))
        }
        _ => Ok(()),
    };
    if plan.count.is_exact && plan.segments_slot.is_none() {
        return (values.types().zip(&plan.groups).enumerate())
            .try_for_each(|(index, (ty, group))| verify_type(index, ty, &group.1));
    }
    let mut index = 0;
    for (position, (spec, check)) in plan.groups.iter().enumerate() {
        let members = group(op, position);
        let wanted = match (spec.arity, members.len()) {
            (Arity::Single, 0 | 2..) => Some("1"),
            (Arity::Optional, 2..) => Some("0 or 1"),
            (Arity::VariadicOfVariadic(slot), count) => {
                verify_sizes(op, slot.into(), &spec.name, count).map(|_| None)?
            }
            _ => None,
        };
        if let Some(wanted) = wanted {
            let (noun, found) = (plan.noun, members.len());
            return Err(op.error(format_args!(
                "{noun} group starting at #{index} requires {wanted} element, but found {found}"
            )));
        }
        if !check.is_trivial() {
            (index..).zip(members.types()).try_for_each(|(index, ty)| verify_type(index, ty, check))?;
        }
        index += members.len();
    }
    match index == values.len() {
        true => Ok(()),
        false => Err(op.error(format_args!("requires variadic {} groups of the same size", plan.noun))),
    }
}

#[inline]
fn verify_children(op: Op<'_>, plan: &Plan) -> Result {
    let most = |is_variadic: bool| if is_variadic { usize::MAX } else { 1 };
    for &(first, spec, ref check) in &plan.regions.constrained {
        let mut regions = op.regions().enumerate().skip(first).take(most(spec.is_variadic));
        if let Some((index, _)) = regions.find(|&(_, region)| check.of_region(region, op) == Some(false)) {
            let name = if spec.name.is_empty() { String::new() } else { format!("('{}') ", spec.name) };
            return Err(
                op.error(format_args!("region #{index} {name}failed to verify constraint: {}", check.summary()))
            );
        }
    }
    for &(first, spec, ref check) in &plan.successors.constrained {
        let mut successors = op.successors().enumerate().skip(first).take(most(spec.is_variadic));
        if let Some((index, _)) = successors.find(|&(_, block)| check.of_successor(block, op) == Some(false)) {
            let (name, summary) = (&spec.name, check.summary());
            return Err(op.error(format_args!("successor #{index} ('{name}') failed to verify constraint: {summary}")));
        }
    }
    Ok(())
}

/// Parameter classes, parameter constraints and predicates of a new type or attribute.
#[inline]
pub(super) fn verify_instance(
    cx: &Context,
    definition: Definition,
    instance: Child,
    parameters: &[Param<'_>],
) -> Result {
    for (spec, &value) in definition.spec().parameters.iter().zip(parameters) {
        if may_be_refused(spec, value) {
            verify_parameter(cx, definition, spec, value)?;
        }
    }
    let mut predicates = definition.spec().predicates.iter().map(|&id| Check::of(cx, definition.dialect(), id));
    match predicates.find(|check| check.of_child(cx, instance) == Some(false)) {
        Some(broken) => Err(Diagnostic::error(format!("failed to verify that {}", broken.summary()))),
        None => Ok(()),
    }
}

#[inline]
fn may_be_refused(spec: &ParamSpec, value: Param<'_>) -> bool {
    let kind = if let ParamKind::Array(item) = &spec.kind { item } else { &spec.kind };
    let takes_any = matches!(kind, ParamKind::Type(Class::AnyType) | ParamKind::Attribute(Class::AnyAttribute));
    !matches!(value, Param::Absent | Param::Int(_)) && (spec.constraint.is_some() || !takes_any)
}

#[inline(never)]
fn verify_parameter(cx: &Context, definition: Definition, spec: &ParamSpec, value: Param<'_>) -> Result {
    let dialect = definition.dialect();
    let mut kind = &spec.kind;
    while let ParamKind::Array(element) = kind {
        kind = element;
    }
    let is_array = matches!(spec.kind, ParamKind::Array(_));
    let check = spec.constraint.filter(|_| !is_array).map(|id| Check::of(cx, dialect, id));
    let mut problem = None;
    value.for_each_child(&mut |child| {
        if let Some(check) = check.filter(|check| check.of_child(cx, child) == Some(false)) {
            problem.get_or_insert_with(|| format!("failed to verify '{}': {}", spec.name, check.summary()));
        } else if let ParamKind::Type(class) | ParamKind::Attribute(class) = kind
            && eval::child_is(cx, dialect, child, class) == Some(false)
        {
            let noun = if matches!(child, Child::Type(_)) { "type" } else { "attribute" };
            problem.get_or_insert_with(|| {
                format!(
                    "invalid kind of {noun} specified: parameter '{}' of '{definition}' is a `{}`",
                    spec.name, spec.cpp_type
                )
            });
        }
    });
    problem.map_or(Ok(()), |problem| Err(Diagnostic::error(problem)))
}
