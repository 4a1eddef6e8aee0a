//! Walks an expression. `None` is unknown, which is also what undefined behaviour in C++ gives.

use mlirs_spec::{Arity, Expr, Function, NativeKind, Operator, Part, Reduction};
use smallvec::SmallVec;

use super::value::{List, Val, all, any};
use super::{Functions, Site, methods};
use crate::{Op, Values};

pub(super) struct Evaluator<'a> {
    pub(super) site: Site<'a>,
    subject: Option<Val<'a>>,
    op: Option<Op<'a>>,
    pub(super) locals: SmallVec<[Option<Val<'a>>; 2]>,
    /// Whether a value was made that belongs to the context, and so must not be kept for another.
    pub(super) is_context_bound: bool,
    pub(super) functions: Option<&'a dyn Functions>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(site: Site<'a>, subject: Option<Val<'a>>, op: Option<Op<'a>>) -> Self {
        Self { site, subject, op, locals: SmallVec::new(), is_context_bound: false, functions: None }
    }

    pub(super) fn truth(&mut self, expr: &'a Expr) -> Option<bool> {
        match expr {
            Expr::Not(inner) => self.truth(inner).map(|holds| !holds),
            Expr::And(terms) => all(terms.iter().map(|term| self.truth(term))),
            Expr::Or(terms) => any(terms.iter().map(|term| self.truth(term))),
            Expr::Isa(class, inner) => {
                let value = self.value(inner)?;
                self.site.is(&value, class)
            }
            _ => self.value(expr)?.truth(),
        }
    }

    pub(super) fn value(&mut self, expr: &'a Expr) -> Option<Val<'a>> {
        match expr {
            Expr::Bool(value) => Some(Val::Bool(*value)),
            Expr::Int(value) => Some(Val::int(*value)),
            Expr::Float(value) => Some(Val::Float(*value)),
            Expr::Str(text) => Some(Val::Str(text.as_bytes())),
            Expr::Null => Some(Val::Null),
            Expr::List(items) => items.iter().map(|item| self.value(item)).collect(),
            Expr::Subject => self.subject.clone(),
            Expr::Op => self.op.map(Val::Op),
            Expr::Part(part) => part_of(self.op?, *part),
            Expr::Local(index) => self.locals.get(usize::from(*index))?.clone(),
            Expr::Let(pair) => {
                let bound = self.value(&pair[0]);
                self.with_local(bound, &pair[1])
            }
            Expr::Each(reduction, pair) => self.each(*reduction, &pair[0], &pair[1]),
            Expr::Not(_) | Expr::And(_) | Expr::Or(_) | Expr::Isa(..) => self.truth(expr).map(Val::Bool),
            Expr::If(parts) => {
                let branch = if self.truth(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(branch)
            }
            Expr::Binary(operator, pair) => {
                let (left, right) = (self.value(&pair[0])?, self.value(&pair[1])?);
                let result = binary(*operator, &left, &right)?;
                if self.functions.is_some() { wrapped(result, &left, &right) } else { Some(result) }
            }
            Expr::Cast(class, inner) => {
                self.value(inner).filter(|value| value.is_null() || self.site.is(value, class) != Some(false))
            }
            Expr::DynCast(class, inner) => {
                let value = self.value(inner)?;
                Some(if self.site.is(&value, class)? { value } else { Val::Null })
            }
            Expr::Parameter(getter, inner) => {
                let value = self.value(inner)?;
                methods::parameter(&value, getter).or_else(|| self.foreign(getter, &value))
            }
            Expr::Foreign(name, arguments) if self.functions.is_some_and(|functions| functions.defines(name)) => {
                self.functions?.call(name, &self.values(arguments)?)
            }
            Expr::Foreign(name, arguments) => match &arguments[..] {
                [argument] => self.value(argument).and_then(|value| self.foreign(name, &value)),
                _ => None,
            },
            Expr::Get(class, arguments) => self.values(arguments).and_then(|arguments| self.get(class, &arguments)),
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Unknown(_) => None,
        }
    }

    fn values(&mut self, exprs: &'a [Expr]) -> Option<Vec<Val<'a>>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn with_local(&mut self, local: Option<Val<'a>>, body: &'a Expr) -> Option<Val<'a>> {
        self.locals.push(local);
        let value = self.value(body);
        self.locals.pop();
        value
    }

    #[inline(never)]
    fn each(&mut self, reduction: Reduction, range: &'a Expr, body: &'a Expr) -> Option<Val<'a>> {
        let results = self.value(range)?.items()?.map(|item| self.with_local(Some(item), body));
        let truth = |result: Option<Val<'_>>| result?.truth();
        match reduction {
            Reduction::All => all(results.map(truth)).map(Val::Bool),
            Reduction::Any => any(results.map(truth)).map(Val::Bool),
            Reduction::Count => results.map(|result| truth(result).map(i128::from)).sum::<Option<_>>().map(Val::Int),
            Reduction::Collect => results.collect(),
        }
    }

    #[inline(never)]
    fn call(&mut self, function: Function, arguments: &'a [Expr]) -> Option<Val<'a>> {
        let (first, others) = arguments.split_first()?;
        if let (Function::Unwrap, Expr::Part(Part::Property(slot))) = (function, first) {
            return self.property_value((*slot).into());
        }
        let receiver = self.value(first)?;
        match others {
            [] => methods::call(function, &receiver, &[]),
            [only] => methods::call(function, &receiver, &[self.value(only)?]),
            _ => methods::call(function, &receiver, &self.values(others)?),
        }
    }

    /// What the getter that ODS generates for a property returns.
    fn property_value(&self, slot: usize) -> Option<Val<'a>> {
        let op = self.op?;
        let spec = op.name().spec()?.properties.get(slot)?;
        let default = || op.name().property_defaults(self.site.cx)[slot];
        let mut held = op.properties().get(slot)?.or_else(default);
        if let (Some(NativeKind::Optional { .. }), Some(array)) = (&spec.native_kind, held) {
            held = array.as_array()?.first().copied();
        }
        match (held.map(Val::Attribute), spec.getter_integer) {
            // A default that only C++ can make is not the same as no value.
            (None, _) if spec.default.is_some() && spec.native_kind.is_none() => None,
            (None, _) => Some(Val::Null),
            (Some(value), Some((_, false))) => value.zero_extended().map(Val::Int),
            (Some(value), _) => methods::call(Function::Unwrap, &value, &[]),
        }
    }

    fn foreign(&mut self, name: &str, argument: &Val<'a>) -> Option<Val<'a>> {
        self.is_context_bound = true;
        self.site.call_hook(name, argument)
    }
}

fn part_of(op: Op<'_>, part: Part) -> Option<Val<'_>> {
    let spec = op.name().spec()?;
    let index = part.index();
    match part {
        Part::Operand(_) => group(spec.operands.get(index)?.arity, op.operand_group(index)),
        Part::Result(_) => group(spec.results.get(index)?.arity, op.result_group(index)),
        Part::Property(_) => Some(Val::nullable(*op.properties().get(index)?)),
        Part::Region(_) => children(spec.regions.get(index)?.is_variadic, op.regions().skip(index).map(Val::Region)),
        Part::Successor(_) => {
            children(spec.successors.get(index)?.is_variadic, op.successors().skip(index).map(Val::Block))
        }
    }
}

fn group(arity: Arity, values: Values<'_>) -> Option<Val<'_>> {
    match arity {
        Arity::Single => values.first().map(Val::Value),
        Arity::Optional => Some(values.first().map_or(Val::Null, Val::Value)),
        Arity::Variadic | Arity::VariadicOfVariadic(_) => Some(Val::List(List::Values(values))),
    }
}

fn children<'a>(is_variadic: bool, mut rest: impl Iterator<Item = Val<'a>>) -> Option<Val<'a>> {
    if is_variadic { Some(rest.collect()) } else { rest.next() }
}

/// In a pattern, an integer attribute in arithmetic is an `APInt`, so the result has its width.
fn wrapped<'a>(result: Val<'a>, left: &Val<'a>, right: &Val<'a>) -> Option<Val<'a>> {
    match (&result, left.as_attribute().or(right.as_attribute())) {
        (Val::Int(_), Some(operand)) => super::construct::number(operand.ty()?, &result).map(Val::Attribute),
        _ => Some(result),
    }
}

fn binary<'a>(operator: Operator, left: &Val<'a>, right: &Val<'a>) -> Option<Val<'a>> {
    let integers = left.as_int().zip(right.as_int());
    let order = || match integers {
        Some((left, right)) => Some(left.cmp(&right)),
        None => left.as_float()?.partial_cmp(&right.as_float()?),
    };
    let compute = |apply: fn(i128, i128) -> Option<i128>| integers.and_then(|(a, b)| apply(a, b)).map(Val::Int);
    let has_float =
        matches!((left, right), (Val::Float(_), Val::Float(_) | Val::Int(_)) | (Val::Int(_), Val::Float(_)));
    let compute_float = |apply: fn(f64, f64) -> f64| Some(Val::Float(apply(left.as_float()?, right.as_float()?)));
    match operator {
        // A negation is lowered to `0 - x`, and of a zero the two differ in sign.
        Operator::Subtract if matches!((left, right), (Val::Int(0), Val::Float(0.0))) => None,
        Operator::Add if has_float => compute_float(|a, b| a + b),
        Operator::Subtract if has_float => compute_float(|a, b| a - b),
        Operator::Multiply if has_float => compute_float(|a, b| a * b),
        Operator::Divide if has_float => compute_float(|a, b| a / b),
        Operator::Equal => left.equals(right).map(Val::Bool),
        Operator::Less => Some(Val::Bool(order()?.is_lt())),
        Operator::LessOrEqual => Some(Val::Bool(order()?.is_le())),
        Operator::Greater => Some(Val::Bool(order()?.is_gt())),
        Operator::GreaterOrEqual => Some(Val::Bool(order()?.is_ge())),
        Operator::Min => Some(if order()?.is_le() { left } else { right }.clone()),
        Operator::Max => Some(if order()?.is_ge() { left } else { right }.clone()),
        Operator::Add => compute(i128::checked_add),
        Operator::Subtract => compute(i128::checked_sub),
        Operator::Multiply => compute(i128::checked_mul),
        Operator::Divide => compute(i128::checked_div),
        Operator::Remainder => compute(i128::checked_rem),
        Operator::BitAnd => compute(|a, b| Some(a & b)),
        Operator::BitOr => compute(|a, b| Some(a | b)),
        Operator::BitXor => compute(|a, b| Some(a ^ b)),
        Operator::ShiftLeft => compute(|a, b| (0..64).contains(&b).then(|| a.checked_mul(1 << b))?),
        Operator::ShiftRight => compute(|a, b| (0..64).contains(&b).then(|| a >> b)),
    }
}
