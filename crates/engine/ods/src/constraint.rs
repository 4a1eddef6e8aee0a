//! Predicates: combinators become expression nodes, and the C++ at their leaves is compiled once.

use hashbrown::HashMap;
use mlirs_spec::{Constraint, ConstraintId, Expr, OpSpec};
use mlirs_tablegen::Record;

use crate::catalog::Catalog;
use crate::dialect::Builder;
use crate::record::{OdsRecord, Result};

/// How deep predicates may nest.
const MAX_PREDICATE_DEPTH: usize = 128;
/// How much C++ one constraint may stand for. Shared children and substitutions can make it grow exponentially.
const MAX_PREDICATE_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Constraints<'a> {
    by_record: HashMap<Record<'a>, ConstraintId>,
    by_summary: HashMap<String, Vec<ConstraintId>>,
    snippets: HashMap<String, Expr>,
}

impl<'a> Builder<'a> {
    /// `record` is a `Constraint`, or a `PredTrait` of a type or attribute.
    pub(crate) fn constraint(&mut self, record: Record<'a>) -> Result<ConstraintId> {
        if let Some(&id) = self.constraints.by_record.get(&record) {
            return Ok(id);
        }
        let predicate = self.predicate(record, None)?;
        let id = self.intern_as(record, predicate);
        self.constraints.by_record.insert(record, id);
        Ok(id)
    }

    /// The predicate of `record`, which may name the parts of `op`.
    pub(crate) fn predicate(&mut self, record: Record<'a>, op: Option<&OpSpec>) -> Result<Expr> {
        self.predicate_on(record, op, "$_self")
    }

    /// The same, with the C++ `subject` in place of `$_self`.
    pub(crate) fn predicate_on(&mut self, record: Record<'a>, op: Option<&OpSpec>, subject: &str) -> Result<Expr> {
        compile_predicate(self.catalog, record, subject, &mut |cpp| match op {
            Some(op) => self.scope(Some(op)).compile(cpp),
            None => self.compile(cpp),
        })
    }

    /// A constraint with the name and summary of `record`.
    pub(crate) fn intern_as(&mut self, record: Record, predicate: Expr) -> ConstraintId {
        let name = if record.is_anonymous() { "" } else { record.name() };
        let summary = record.string("summary").filter(|summary| !summary.is_empty()).unwrap_or(name);
        self.intern(Constraint { name: name.into(), summary: summary.into(), predicate })
    }

    pub(crate) fn intern(&mut self, constraint: Constraint) -> ConstraintId {
        let alike = self.constraints.by_summary.entry_ref(&constraint.summary).or_default();
        if let Some(&id) = alike.iter().find(|&&id| *self.spec.constraint(id) == constraint) {
            return id;
        }
        let id = ConstraintId(self.spec.constraints.len() as u32);
        self.spec.constraints.push(constraint);
        alike.push(id);
        id
    }

    /// Compiles C++ that names no part of an op.
    pub(crate) fn compile(&mut self, cpp: &str) -> Expr {
        let scope = self.scope(None);
        self.constraints.snippets.entry_ref(cpp).or_insert_with(|| scope.compile(cpp)).clone()
    }
}

/// The predicate of `record`, with the C++ `subject` in place of `$_self`. `compile` gets the C++ of each leaf.
pub(crate) fn compile_predicate<'a>(
    catalog: &Catalog<'a>,
    record: Record<'a>,
    subject: &str,
    compile: &mut dyn FnMut(&str) -> Expr,
) -> Result<Expr> {
    let Some(root) = record.def("predicate") else { return Ok(Expr::Bool(true)) };
    let substitutions = if subject == "$_self" { Vec::new() } else { vec![("$_self", subject)] };
    let mut walk = Walk { catalog, compile, substitutions, budget: MAX_PREDICATE_BYTES };
    walk.expr(root, 0).ok_or_else(|| {
        let limits = format!("{MAX_PREDICATE_DEPTH} levels or {MAX_PREDICATE_BYTES} bytes of C++");
        record.error(format!("the predicate of '{}' exceeds the limit of {limits}", record.name()))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Combiner {
    Leaf,
    And,
    Or,
    Not,
    Substitute,
    Concat,
}

impl Combiner {
    fn of(predicate: Record) -> Self {
        match predicate.def("kind").map(Record::name) {
            Some("PredCombinerAnd") => Self::And,
            Some("PredCombinerOr") => Self::Or,
            Some("PredCombinerNot") => Self::Not,
            Some("PredCombinerSubstLeaves") => Self::Substitute,
            Some("PredCombinerConcat") => Self::Concat,
            _ => Self::Leaf,
        }
    }
}

/// One descent through a predicate. Its methods give `None` when a limit is passed.
struct Walk<'w, 'a> {
    catalog: &'w Catalog<'a>,
    compile: &'w mut dyn FnMut(&str) -> Expr,
    /// Those of the enclosing `SubstLeaves`, outermost first.
    substitutions: Vec<(&'w str, &'w str)>,
    budget: usize,
}

impl<'a> Walk<'_, 'a> {
    fn expr(&mut self, predicate: Record<'a>, depth: usize) -> Option<Expr> {
        let predicate = self.enter(predicate, depth)?;
        let combiner = Combiner::of(predicate);
        if matches!(combiner, Combiner::Leaf | Combiner::Concat) {
            let cpp = self.cpp(predicate, depth)?;
            return Some((self.compile)(&cpp));
        }
        let children = self.children(predicate, depth, Self::expr)?;
        Some(match combiner {
            Combiner::Or => join(children, false),
            Combiner::Not => Expr::Not(Box::new(join(children, true))),
            _ => join(children, true),
        })
    }

    /// The predicate as C++, for `Concat`, whose prefix and suffix mean nothing alone.
    fn cpp(&mut self, predicate: Record<'a>, depth: usize) -> Option<String> {
        let predicate = self.enter(predicate, depth)?;
        let children = self.children(predicate, depth, Self::cpp)?;
        Some(match Combiner::of(predicate) {
            Combiner::Leaf => self.substituted(predicate, "predExpr")?,
            Combiner::Concat => {
                self.substituted(predicate, "prefix")? + &children.concat() + &self.substituted(predicate, "suffix")?
            }
            Combiner::Or if children.is_empty() => "false".into(),
            _ if children.is_empty() => "true".into(),
            Combiner::Substitute => children.concat(),
            Combiner::Not => format!("!({})", children.concat()),
            Combiner::And => format!("(({}))", children.join(") && (")),
            Combiner::Or => format!("(({}))", children.join(") || (")),
        })
    }

    fn enter(&mut self, predicate: Record<'a>, depth: usize) -> Option<Record<'a>> {
        self.budget = self.budget.checked_sub(size_of::<Expr>()).filter(|_| depth < MAX_PREDICATE_DEPTH)?;
        Some(self.catalog.expansions.get(&predicate).copied().unwrap_or(predicate))
    }

    fn children<T>(
        &mut self,
        predicate: Record<'a>,
        depth: usize,
        visit: fn(&mut Self, Record<'a>, usize) -> Option<T>,
    ) -> Option<Vec<T>> {
        let outer = self.substitutions.len();
        self.substitutions.extend(predicate.string("pattern").zip(predicate.string("replacement")));
        let children = predicate.defs("children").map(|child| visit(self, child, depth + 1)).collect();
        self.substitutions.truncate(outer);
        children
    }

    fn substituted(&mut self, predicate: Record, field: &str) -> Option<String> {
        let mut cpp = predicate.string(field).unwrap_or_default().to_owned();
        self.budget = self.budget.checked_sub(cpp.len())?;
        for (pattern, replacement) in self.substitutions.iter().rev().filter(|(pattern, _)| !pattern.is_empty()) {
            self.budget = self.budget.checked_sub(cpp.matches(pattern).count().checked_mul(replacement.len())?)?;
            cpp = cpp.replace(pattern, replacement);
        }
        Some(cpp)
    }
}

/// A conjunction if `neutral` is true, else a disjunction; flattened, and without terms that change nothing.
pub(crate) fn join(terms: Vec<Expr>, neutral: bool) -> Expr {
    let mut flat = Vec::with_capacity(terms.len());
    for term in terms {
        match term {
            Expr::Bool(value) if value == neutral => {}
            Expr::And(inner) if neutral => flat.extend(inner),
            Expr::Or(inner) if !neutral => flat.extend(inner),
            other => flat.push(other),
        }
    }
    match flat.len() {
        0 | 1 => flat.pop().unwrap_or(Expr::Bool(neutral)),
        _ if neutral => Expr::And(flat),
        _ => Expr::Or(flat),
    }
}
