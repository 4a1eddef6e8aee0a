//! Finding types from other types, by the rules that traits state.

use mlirs_spec::{Arity, Expr, Part, TypeRule};
use smallvec::SmallVec;

use super::evaluator::Evaluator;
use super::value::{List, Val};
use super::{Site, constant_type};
use crate::interfaces::TypeInference;
use crate::{Attribute, Context, Diagnostic, Dialect, Inference, Result, Type};

/// The `$_self` of a [`TypeRule`].
#[derive(Clone, Copy, Debug)]
pub enum RuleSource<'a> {
    /// The type of a single value, or of a typed attribute.
    Type(Type),
    /// The types of a variadic group.
    Types(&'a [Type]),
    /// A property whose attribute has no type, such as a type attribute.
    Attribute(Attribute),
}

/// Appends the type or types that a rule's transform gives. `None` if that is unknown or the source does not suit it.
pub fn transform_types(
    cx: &Context,
    dialect: Dialect,
    transform: &'static Expr,
    source: RuleSource<'_>,
    out: &mut Vec<Type>,
) -> Option<()> {
    match transformed(cx, dialect, transform, source)? {
        Val::Type(ty) => out.push(ty),
        list => out.extend(list.to_vec(Val::as_type)?),
    }
    Some(())
}

fn transformed<'a>(
    cx: &'a Context,
    dialect: Dialect,
    transform: &'static Expr,
    source: RuleSource<'a>,
) -> Option<Val<'a>> {
    let subject = match source {
        RuleSource::Type(ty) => Val::Type(ty),
        RuleSource::Types(types) => Val::List(List::Types(types)),
        RuleSource::Attribute(attribute) => Val::Attribute(attribute),
    };
    Evaluator::new(Site::new(cx, dialect), Some(subject), None).value(transform)
}

/// Appends an op's result types, from its `result_rules` or its inference hook. `Ok(false)` if it has neither.
pub fn infer_result_types(op: Inference<'_>, out: &mut Vec<Type>) -> Result<bool> {
    if let Some(hook) = op.context().op_hook::<TypeInference>(op.name()) {
        out.extend((hook.infer)(op)?);
        return Ok(true);
    }
    let Some((dialect, spec)) = op.name().dialect().zip(op.name().spec()) else { return Ok(false) };
    let mut results: SmallVec<[Type; 4]> = SmallVec::from_elem(Type::NONE, spec.results.len());
    for rule in &spec.result_rules {
        results[rule.target.index()] = apply(op, dialect, rule, &results)
            .ok_or_else(|| Diagnostic::error(format!("'{}' op failed to infer returned types", op.name())))?;
    }
    let has_rules = !spec.result_rules.is_empty();
    if has_rules {
        out.extend(results);
    }
    Ok(has_rules)
}

impl crate::Op<'_> {
    /// The result types that its `.td` or its `InferTypeOpInterface` gives for its operands and properties as they are
    /// now. `None` if neither tells.
    pub fn infer_result_types(self) -> Option<Result<Vec<Type>>> {
        let operands: SmallVec<[Type; 8]> = self.operands().types().collect();
        let mut types = Vec::new();
        match infer_result_types(Inference::new(self.context(), self.name(), &operands, self.properties()), &mut types)
        {
            Ok(is_inferred) => is_inferred.then_some(Ok(types)),
            Err(error) => Some(Err(error.at(self.location().position()))),
        }
    }
}

fn apply(op: Inference<'_>, dialect: Dialect, rule: &'static TypeRule, results: &[Type]) -> Option<Type> {
    let source = match rule.source {
        None => return constant_type(op.context(), dialect, rule.transform.as_ref()?),
        Some(part @ Part::Operand(_)) => match (op.operand_group(part.index()), op.name().spec()?.arity(part)) {
            (types, Arity::Single | Arity::Optional) => RuleSource::Type(*types.first()?),
            (types, _) => RuleSource::Types(types),
        },
        Some(part @ Part::Result(_)) => RuleSource::Type(results[part.index()]),
        Some(part @ Part::Property(_)) => {
            let default = || op.name().property_defaults(op.context())[part.index()];
            let attribute = op.properties()[part.index()].or_else(default)?;
            attribute.ty().map_or(RuleSource::Attribute(attribute), RuleSource::Type)
        }
        Some(Part::Region(_) | Part::Successor(_)) => return None,
    };
    match (&rule.transform, source) {
        (Some(transform), _) => transformed(op.context(), dialect, transform, source)?.as_type(),
        (None, RuleSource::Type(ty)) => Some(ty),
        (None, RuleSource::Types(types)) => types.first().copied(),
        (None, RuleSource::Attribute(attribute)) => attribute.as_type(),
    }
}
