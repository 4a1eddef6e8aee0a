//! DRR: the `Pattern` records of a `.td` file.

mod ops;
mod result;
mod source;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use mlirs_ods::Snippets;
use mlirs_source::Diagnostic;
use mlirs_spec::{DialectSpec, Expr, PatternSpec, Side, Slot, Snippet, Step, Take};
use mlirs_tablegen::{Dag, Record, Records, Value};

use self::ops::OpShape;
use crate::{MAX_DEPTH, MAX_STEPS, Result, locals, new_pattern, too_large};

/// Past this many errors, more would only bury the first.
const MAX_ERRORS: usize = 20;

/// Every pattern of `roots`, in the order of their names, as `mlir-tblgen` has them. `known` gives the dialects that
/// exist already, and is called only if there is a pattern.
pub fn read<'a>(
    roots: &[Records],
    known: impl FnOnce() -> Vec<&'a DialectSpec>,
) -> std::result::Result<Vec<PatternSpec>, Diagnostic> {
    let mut records: Vec<Record<'_>> = Vec::new();
    for root in roots {
        // Several roots may include one file.
        let earlier: HashSet<&str> = records.iter().map(|record| record.file().name()).collect();
        let is_new =
            |record: &Record<'_>| record.dag("sourcePattern").is_some() && !earlier.contains(record.file().name());
        records.extend(root.derived_from("Pattern").filter(is_new));
    }
    if records.is_empty() {
        return Ok(Vec::new());
    }
    let snippets = Snippets::new(roots, &known());
    let mut patterns = Vec::new();
    let mut errors = Vec::new();
    for record in records {
        match Reader::new(&snippets, record).read() {
            Ok(pattern) => patterns.push((record.name(), pattern)),
            Err(error) => errors.push(error),
        }
    }
    patterns.sort_by_cached_key(|(name, _)| natural_order(name));
    match errors.into_iter().take(MAX_ERRORS).reduce(Diagnostic::followed_by) {
        Some(error) => Err(error),
        None => Ok(patterns.into_iter().map(|(_, pattern)| pattern).collect()),
    }
}

/// A key by which `P2` comes before `P10`.
fn natural_order(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}

/// An argument of a dag, with its name.
type Argument<'a> = (Value<'a>, Option<&'a str>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Values,
    Attribute,
    /// What C++ gives.
    Unknown,
}

/// What a `$name` stands for.
#[derive(Clone)]
enum Symbol<'a> {
    Item(Slot, Kind),
    /// A part of a matched op, which is read only when it is needed, so that a failing match does less.
    Unread(Step, Kind),
    Op(Slot, Rc<OpShape<'a>>),
    /// The list that a `NativeCodeCall` with this many results gives.
    Several(Slot, usize),
}

struct Reader<'s, 'a> {
    snippets: &'s Snippets<'a>,
    record: Record<'a>,
    pattern: PatternSpec,
    /// The C++ namespace of the root op.
    namespace: &'a str,
    symbols: HashMap<&'a str, Symbol<'a>>,
    matched_ops: Vec<Slot>,
    /// That of the matched ops, once an op needs it.
    default_location: Option<Slot>,
    depth: usize,
}

impl<'s, 'a> Reader<'s, 'a> {
    fn new(snippets: &'s Snippets<'a>, record: Record<'a>) -> Self {
        Self {
            snippets,
            record,
            pattern: new_pattern((!record.is_anonymous()).then(|| record.name()), &record.position()),
            namespace: "",
            symbols: HashMap::new(),
            matched_ops: Vec::new(),
            default_location: None,
            depth: 0,
        }
    }

    fn read(mut self) -> Result<PatternSpec> {
        let source = self.record.dag("sourcePattern").filter(|dag| is_a(*dag, "Op"));
        let source = source.ok_or_else(|| self.error("the source of a pattern must be an op"))?;
        let root = self.shape(source)?;
        self.namespace = root.namespace;
        self.pattern.root = Some(root.name.clone());
        let op = self.push(Step::Root);
        self.match_op(source, op, &root)?;
        for constraint in self.dags("constraints")? {
            self.listed_constraint(constraint)?;
        }
        self.pattern.match_count = self.pattern.steps.len() as u32;
        self.rewrite(&root)?;

        let added = self.record.dag("benefitDelta").and_then(|dag| dag.args().next()?.0.as_int());
        let added = added.ok_or_else(|| self.error("'addBenefit' takes one integer"))?;
        self.pattern.benefit = added.saturating_add(self.matched_ops.len() as i64).clamp(0, u16::MAX.into()) as u16;
        Ok(self.pattern)
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(message).at(self.record.position());
        self.record.instantiated_at().fold(error, |error, position| error.with_note(position, "instantiated here"))
    }

    fn push(&mut self, step: Step) -> Slot {
        self.pattern.push(step)
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_DEPTH || self.pattern.steps.len() > MAX_STEPS {
            return Err(self.error(too_large()));
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }

    fn dags(&self, field: &str) -> Result<Vec<Dag<'a>>> {
        let entries = self.record.list(field).into_iter().flatten();
        entries.map(|entry| entry.as_dag().ok_or_else(|| self.error(format!("'{field}' must hold dags")))).collect()
    }

    fn shape(&self, dag: Dag<'a>) -> Result<Rc<OpShape<'a>>> {
        match dag.operator() {
            Some(op) if op.is_a("Op") => Ok(Rc::new(OpShape::new(op))),
            other => {
                Err(self.error(format!("'{}' is not an op, and cannot stand here", other.map_or("?", Record::name))))
            }
        }
    }

    fn check_arity(&self, op: &OpShape<'_>, given: usize) -> Result {
        if given == op.arguments.len() {
            return Ok(());
        }
        let (name, wanted) = (&op.name, op.arguments.len());
        let error =
            self.error(format!("op '{name}' argument number mismatch: {given} in pattern vs. {wanted} in definition"));
        let names: Vec<_> = op.arguments.iter().map(|argument| format!("${}", argument.name)).collect();
        Err(if names.is_empty() { error } else { error.with_help(format!("its arguments are {}", names.join(", "))) })
    }

    /// What `$name` or `$name__N` stands for. An op stands for its results, if it has any.
    fn lookup(&mut self, name: &'a str) -> Result<(Slot, Kind)> {
        let (base, index) = if self.symbols.contains_key(name) { (name, None) } else { split_index(name) };
        let Some(symbol) = self.symbols.get(base).cloned() else {
            let error = self.error(format!("referencing unbound symbol '{name}'"));
            let mut bound: Vec<_> = self.symbols.keys().copied().collect();
            bound.sort_unstable();
            return Err(match mlirs_source::nearest_name(name, bound) {
                Some(nearest) => error.with_help(format!("did you mean '${nearest}'?")),
                None => error,
            });
        };
        let (slot, kind) = self
            .resolve(&symbol, index)
            .ok_or_else(|| self.error(format!("'${name}' names a result that is not there")))?;
        if let Symbol::Unread(..) = symbol {
            self.symbols.insert(base, Symbol::Item(slot, kind));
        }
        Ok((slot, kind))
    }

    fn resolve(&mut self, symbol: &Symbol<'a>, index: Option<usize>) -> Option<(Slot, Kind)> {
        Some(match (symbol, index) {
            (Symbol::Item(slot, kind), None | Some(0)) => (*slot, *kind),
            (Symbol::Unread(step, kind), None) => (self.push(step.clone()), *kind),
            (Symbol::Op(op, shape), None) => match shape.results.len() {
                0 => (*op, Kind::Unknown),
                1 => (self.push(part(*op, Side::Results, &shape.results, 0)), Kind::Values),
                _ => (self.push(Step::All(*op, Side::Results)), Kind::Values),
            },
            (Symbol::Op(op, shape), Some(index)) if index < shape.results.len() => {
                (self.push(part(*op, Side::Results, &shape.results, index)), Kind::Values)
            }
            (Symbol::Several(list, _), None) => (*list, Kind::Unknown),
            (Symbol::Several(list, count), Some(index)) if index < *count => {
                (self.push(Step::Element(*list, index as u32)), Kind::Unknown)
            }
            _ => return None,
        })
    }

    fn predicate(&self, constraint: Record<'a>, subject: Option<Slot>, arguments: Vec<Slot>) -> Result<Snippet> {
        let expr = self.snippets.predicate(constraint, self.namespace, &numbered_locals(arguments.len()))?;
        let text = constraint.string("summary").filter(|summary| !summary.is_empty());
        let text = text.or_else(|| constraint.def("predicate")?.string("predExpr")).unwrap_or("a constraint");
        let name = if constraint.is_anonymous() { text } else { constraint.name() };
        Ok(Snippet { name: name.to_owned(), expr, subject, arguments })
    }

    fn evaluate(&mut self, name: &str, cpp: &str, subject: Option<Slot>, arguments: Vec<Slot>) -> Slot {
        let mut cpp = cpp.trim().trim_end_matches(';').to_owned();
        for first in 0..=arguments.len() {
            let rest: Vec<_> = (first..arguments.len()).map(|index| format!("${index}")).collect();
            cpp = cpp.replace(&format!("${first}..."), &rest.join(", "));
        }
        let expr = self.snippets.expression(&cpp, self.namespace, &numbered_locals(arguments.len()));
        self.push(Step::Evaluate(Snippet { name: name.to_owned(), expr, subject, arguments }))
    }

    /// The attribute of a `ConstantAttr` or an enum's case. `declared` is what the op has in that place.
    fn constant(&mut self, constant: Record<'a>, declared: Option<Record<'a>>) -> Slot {
        let (builder, value) = match constant.def("attr") {
            Some(attribute) => (constant_builder(attribute), constant.string("value").unwrap_or_default().to_owned()),
            None => (
                declared.and_then(constant_builder).or_else(|| constant_builder(constant)),
                constant.int("value").unwrap_or_default().to_string(),
            ),
        };
        let name = if constant.is_anonymous() { value.clone() } else { constant.name().to_owned() };
        match builder {
            Some(builder) => self.evaluate(&name, &builder.replace("$0", &value), None, Vec::new()),
            None => self.unsupported(&name, format!("a constBuilderCall for {name}")),
        }
    }

    /// A step for which the pattern is skipped, unless a closure is registered as `name`.
    fn unsupported(&mut self, name: &str, need: String) -> Slot {
        let snippet =
            Snippet { name: name.to_owned(), expr: Expr::Unknown(need), subject: None, arguments: Vec::new() };
        self.push(Step::Evaluate(snippet))
    }
}

fn is_a(dag: Dag<'_>, class: &str) -> bool {
    dag.operator().is_some_and(|operator| operator.is_a(class))
}

fn is_directive(dag: Dag<'_>, name: &str) -> bool {
    dag.operator().is_some_and(|operator| operator.name() == name)
}

fn is_constant(record: Record<'_>) -> bool {
    record.is_a("ConstantAttr") || record.is_a("EnumCase")
}

fn constant_builder<'a>(attribute: Record<'a>) -> Option<&'a str> {
    let chain = std::iter::successors(Some(attribute), |attribute| attribute.def("baseAttr"));
    chain.take(MAX_DEPTH).find_map(|attribute| attribute.string("constBuilderCall").filter(|call| !call.is_empty()))
}

/// The name and the C++ of a `NativeCodeCall`.
fn native_code<'a>(call: Record<'a>) -> (&'a str, &'a str) {
    let cpp = call.string("expression").unwrap_or_default();
    (if call.is_anonymous() { cpp } else { call.name() }, cpp)
}

fn numbered_locals(count: usize) -> Vec<String> {
    locals((0..count).map(|index| format!("${index}")))
}

/// The name and the number in `name__N`.
fn split_index(name: &str) -> (&str, Option<usize>) {
    let split = name.rsplit_once("__").and_then(|(base, index)| Some((base, Some(index.parse().ok()?))));
    split.unwrap_or((name, None))
}

/// The step that reads one of an op's `groups` of operands or results.
fn part(op: Slot, side: Side, groups: &[Take], index: usize) -> Step {
    if groups.iter().all(|&take| take == Take::One) {
        return Step::At { op, side, index: index as u32 };
    }
    Step::Group { op, side, index: index as u32, take: groups[index] }
}
