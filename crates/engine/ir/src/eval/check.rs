//! Constraints, each with a memory of what has met it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use mlirs_spec::{Arity, BuiltinClass, Class, Constraint, ConstraintId, Expr, Function, OpSpec, Part};

use super::Site;
use super::evaluator::Evaluator;
use super::value::Val;
use crate::{Attribute, Block, Child, Context, Dialect, Op, Region, Type};

/// Some of the keys that are known to pass. Threads share it without a lock: a lost write only costs an evaluation.
#[derive(Default)]
struct Passed([AtomicU64; 32]);

impl Passed {
    #[inline]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 59) as usize]
    }

    /// `key` is not zero.
    #[inline]
    fn or_else(&self, key: u64, evaluate: impl FnOnce() -> Option<bool>) -> Option<bool> {
        let slot = self.slot(key);
        if slot.load(Ordering::Relaxed) == key {
            return Some(true);
        }
        let verdict = evaluate();
        if verdict == Some(true) {
            slot.store(key, Ordering::Relaxed);
        }
        verdict
    }
}

/// A constraint of a dialect.
pub(crate) struct Check {
    dialect: Dialect,
    constraint: &'static Constraint,
    /// Whether `$_self` alone decides it.
    is_pure: bool,
    /// If it asks for nothing but classes: each, and whether it is asked of the type in a type attribute.
    classes: Option<Vec<(&'static Class, bool)>>,
    passed: Passed,
}

struct Checks(Box<[OnceLock<Arc<Check>>]>);

impl Check {
    pub(crate) fn of(cx: &Context, dialect: Dialect, id: ConstraintId) -> &Arc<Self> {
        let make = || Checks(dialect.spec().constraints.iter().map(|_| OnceLock::new()).collect());
        let checks = cx.derived_for_dialect(dialect, make);
        checks.0[id.0 as usize].get_or_init(|| {
            let constraint = dialect.spec().constraint(id);
            let (is_pure, mut classes) = (!constraint.predicate.reads_op(), Vec::new());
            let classes = asks_only_classes(&constraint.predicate, &mut classes).then_some(classes);
            Arc::new(Self { dialect, constraint, is_pure, classes, passed: Passed::default() })
        })
    }

    pub(crate) fn summary(&self) -> &'static str {
        &self.constraint.summary
    }

    /// Why it could not be decided: the C++ that nothing defines, or else what it asks for.
    pub(crate) fn gaps(&self, cx: &Context) -> Vec<String> {
        let parts = super::unknown_parts(cx, self.dialect, &self.constraint.predicate);
        if parts.is_empty() {
            return vec![format!("the constraint '{}'", self.summary())];
        }
        parts.iter().map(|cpp| format!("`{cpp}`")).collect()
    }

    pub(crate) fn is_pure(&self) -> bool {
        self.is_pure
    }

    /// Whether everything meets it.
    pub(crate) fn is_trivial(&self) -> bool {
        self.constraint.predicate == Expr::Bool(true)
    }

    #[inline(never)]
    fn evaluate<'a>(&self, cx: &'a Context, subject: Val<'a>, op: Option<Op<'a>>) -> Option<bool> {
        Evaluator::new(Site::new(cx, self.dialect), Some(subject), op).truth(&self.constraint.predicate)
    }

    #[inline]
    pub(crate) fn of_type<'a>(&self, cx: &'a Context, ty: Type, op: Option<Op<'a>>) -> Option<bool> {
        let evaluate = || self.evaluate(cx, Val::Type(ty), op);
        if self.is_pure { self.passed.or_else(ty.index() as u64, evaluate) } else { evaluate() }
    }

    #[inline]
    pub(crate) fn of_attribute<'a>(&self, cx: &'a Context, attribute: Attribute, op: Option<Op<'a>>) -> Option<bool> {
        let evaluate = || self.evaluate(cx, Val::Attribute(attribute), op);
        let site = Site::new(cx, self.dialect);
        let is_of = |&(class, is_held): &(&Class, bool)| match is_held {
            true => attribute.as_type().and_then(|ty| site.type_is(ty, class)),
            false => site.attribute_is(attribute, class),
        } == Some(true);
        match &self.classes {
            // Names, constants and signatures seldom repeat, and would only make threads fight over the memory.
            Some(classes) if classes.iter().all(is_of) => Some(true),
            _ if self.is_pure => self.passed.or_else(!(attribute.index() as u64), evaluate),
            _ => evaluate(),
        }
    }

    pub(crate) fn of_child(&self, cx: &Context, child: Child) -> Option<bool> {
        match child {
            Child::Type(ty) => self.of_type(cx, ty, None),
            Child::Attribute(attribute) => self.of_attribute(cx, attribute, None),
            Child::Location(location) => self.of_attribute(cx, location.into(), None),
        }
    }

    pub(crate) fn of_region<'a>(&self, region: Region<'a>, op: Op<'a>) -> Option<bool> {
        self.evaluate(op.context(), Val::Region(region), Some(op))
    }

    pub(crate) fn of_successor<'a>(&self, block: Block<'a>, op: Op<'a>) -> Option<bool> {
        self.evaluate(op.context(), Val::Block(block), Some(op))
    }
}

/// Whether `expr` is only tests of the class of `$_self` or of the type in it, which it adds to `classes`.
fn asks_only_classes(expr: &'static Expr, classes: &mut Vec<(&'static Class, bool)>) -> bool {
    let is_held_type = |expr: &Expr| match (expr, expr.children()) {
        (Expr::Call(Function::Value, _), [Expr::Cast(Class::Builtin(BuiltinClass::TypeAttr), inner)]) => {
            **inner == Expr::Subject
        }
        _ => false,
    };
    match expr {
        Expr::And(terms) => terms.iter().all(|term| asks_only_classes(term, classes)),
        Expr::Isa(class, inner) if **inner == Expr::Subject || is_held_type(inner) => {
            let test = (class, is_held_type(inner));
            classes.extend(Some(test).filter(|test| !classes.contains(test)));
            true
        }
        _ => *expr == Expr::Bool(true),
    }
}

/// A predicate trait of one kind of op.
pub(crate) struct OpCheck {
    pub(crate) check: Arc<Check>,
    /// The operands and results whose types are all that it reads, if that is so.
    inputs: Vec<Part>,
    passed: Passed,
}

impl OpCheck {
    /// Whether it reads nothing but the types of values, and properties.
    pub(crate) fn reads_only_signature(&self) -> bool {
        let mut may_read_more = |expr: &Expr| match expr {
            Expr::Part(part) => !matches!(part, Part::Property(_) | Part::Result(_)),
            Expr::Call(function, _) => matches!(function, mlirs_spec::Function::DefiningOp),
            other => matches!(other, Expr::Op | Expr::Subject),
        };
        !self.inputs.is_empty() || !self.check.constraint.predicate.any(&mut may_read_more)
    }

    pub(crate) fn new(check: Arc<Check>, spec: &OpSpec) -> Self {
        let mut inputs = Vec::new();
        if !reads_only_types(&check.constraint.predicate, spec, &mut inputs) {
            inputs.clear();
        }
        Self { check, inputs, passed: Passed::default() }
    }

    pub(crate) fn summary(&self) -> &'static str {
        self.check.summary()
    }

    #[inline]
    pub(crate) fn of_op(&self, op: Op<'_>) -> Option<bool> {
        let evaluate = || self.check.evaluate(op.context(), Val::Op(op), Some(op));
        match self.key(op) {
            Some(key) => self.passed.or_else(key, evaluate),
            None => evaluate(),
        }
    }

    /// The types of the inputs side by side, if they fit. An optional value that is absent counts as type 0.
    #[inline]
    fn key(&self, op: Op<'_>) -> Option<u64> {
        let bits = 63usize.checked_div(self.inputs.len())?;
        self.inputs.iter().try_fold(1, |key: u64, &part| {
            let values = if let Part::Operand(_) = part {
                op.operand_group(part.index())
            } else {
                op.result_group(part.index())
            };
            let index = values.first().map_or(0, |value| value.ty().index() as u64);
            (index >> bits == 0).then_some(key << bits | index)
        })
    }
}

/// Whether `expr` asks only for the types or presence of lone values, which it adds to `inputs`.
fn reads_only_types(expr: &Expr, spec: &OpSpec, inputs: &mut Vec<Part>) -> bool {
    match (expr, expr.children()) {
        (
            Expr::Call(Function::Type | Function::ElementTypeOrSelf, _) | Expr::Not(_),
            [Expr::Part(part @ (Part::Operand(_) | Part::Result(_)))],
        ) => {
            if !inputs.contains(part) {
                inputs.push(*part);
            }
            matches!(spec.arity(*part), Arity::Single | Arity::Optional)
        }
        (Expr::Subject | Expr::Op | Expr::Part(_), _) => false,
        (_, children) => children.iter().all(|child| reads_only_types(child, spec, inputs)),
    }
}
