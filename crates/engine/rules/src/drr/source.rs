//! The source dag of a pattern, and its list of constraints.

use std::rc::Rc;

use mlirs_spec::{Expr, Side, Slot, Snippet, Step, Take};
use mlirs_tablegen::{Dag, Record, Value};

use super::ops::OpShape;
use super::{
    Argument, Kind, Reader, Symbol, is_a, is_constant, is_directive, native_code, numbered_locals, part, split_index,
};
use crate::Result;

/// Each `either` doubles the time that a match may take.
const MAX_EITHERS: usize = 12;

impl<'a> Reader<'_, 'a> {
    /// Matches the arguments of `dag` against `op`, which is known to be of its kind.
    pub(super) fn match_op(&mut self, dag: Dag<'a>, op: Slot, shape: &Rc<OpShape<'a>>) -> Result {
        let either = |value: Value<'a>| value.as_dag().filter(|&dag| is_directive(dag, "either"));
        self.check_arity(shape, dag.args().map(|(value, _)| either(value).map_or(1, Dag::len)).sum())?;
        self.matched_ops.push(op);
        self.bind(dag.operator_name().map(|name| split_index(name).0), Symbol::Op(op, shape.clone()))?;
        let mut position = 0;
        for argument in dag.args() {
            if let Some(pair) = either(argument.0) {
                self.match_either(pair, op, shape, position)?;
                position += 2;
                continue;
            }
            let parameter = &shape.arguments[position];
            position += 1;
            match parameter.operand {
                Some(index) => {
                    let read = Symbol::Unread(part(op, Side::Operands, &shape.operands, index), Kind::Values);
                    self.match_operand(argument, read, shape.operands[index])?;
                }
                None => {
                    let read = Symbol::Unread(Step::Attribute(op, parameter.name.to_owned()), Kind::Attribute);
                    self.match_attribute(argument, read, Some(parameter.constraint))?;
                }
            }
        }
        Ok(())
    }

    fn match_either(&mut self, pair: Dag<'a>, op: Slot, shape: &OpShape<'a>, position: usize) -> Result {
        let operand = |at: usize| shape.arguments.get(at)?.operand.filter(|&index| shape.operands[index] == Take::One);
        let (2, Some(first), Some(second)) = (pair.len(), operand(position), operand(position + 1)) else {
            return Err(self.error("'either' takes two arguments, each for a single operand"));
        };
        if self.pattern.steps.iter().filter(|step| matches!(step, Step::Either(..))).count() >= MAX_EITHERS {
            return Err(self.error(format!("the pattern exceeds the limit of {MAX_EITHERS} uses of 'either'")));
        }
        let first = self.push(part(op, Side::Operands, &shape.operands, first));
        let second = self.push(part(op, Side::Operands, &shape.operands, second));
        let taken = self.push(Step::Either(first, second));
        let other = self.push(Step::Other(taken));
        for (argument, slot) in pair.args().zip([taken, other]) {
            self.match_operand(argument, Symbol::Item(slot, Kind::Values), Take::One)?;
        }
        Ok(())
    }

    fn match_operand(&mut self, (value, name): Argument<'a>, operand: Symbol<'a>, take: Take) -> Result {
        if value.is_unset() {
            return self.bind(name, operand);
        }
        let slot = self.slot_of(&operand);
        match value {
            Value::Def(constraint) if constraint.is_a("TypeConstraint") => self.check_types(constraint, slot)?,
            Value::Dag(dag) if is_directive(dag, "variadic") => {
                self.nested(|this| this.match_variadic(dag, slot, take))?
            }
            Value::Dag(_) if take == Take::Many => {
                return Err(self.error("a variadic operand is matched by a name, or by '(variadic ...)'"));
            }
            Value::Dag(dag) => self.nested(|this| this.match_definition(dag, slot))?,
            _ => {
                return Err(
                    self.error(format!("an operand is matched by an op or a type constraint, not by {}", shown(value)))
                );
            }
        }
        self.bind(name, Symbol::Item(slot, Kind::Values))
    }

    fn match_variadic(&mut self, dag: Dag<'a>, values: Slot, take: Take) -> Result {
        if take == Take::One {
            return Err(self.error("'variadic' only matches an operand that is variadic"));
        }
        self.push(Step::Length(values, dag.len() as u32));
        for (index, argument) in dag.args().enumerate() {
            self.match_operand(argument, Symbol::Unread(Step::Element(values, index as u32), Kind::Values), Take::One)?;
        }
        self.bind(dag.operator_name(), Symbol::Item(values, Kind::Values))
    }

    /// Matches the op that defines `value`.
    fn match_definition(&mut self, dag: Dag<'a>, value: Slot) -> Result {
        let op = self.push(Step::DefiningOp(value));
        if let Some(call) = dag.operator().filter(|_| is_a(dag, "NativeCodeCall")) {
            self.bind(dag.operator_name(), Symbol::Item(value, Kind::Values))?;
            return self.match_natively(call, dag, op);
        }
        let shape = self.shape(dag)?;
        self.push(Step::IsOp(op, shape.name.clone()));
        self.match_op(dag, op, &shape)?;
        if let Some(name) = dag.operator_name().filter(|name| split_index(name).1.is_some()) {
            let (result, _) = self.lookup(name)?;
            self.push(Step::Same(result, value));
        }
        Ok(())
    }

    /// A `NativeCodeCall` in a source takes an op, and gives what its arguments are matched against.
    fn match_natively(&mut self, call: Record<'a>, dag: Dag<'a>, op: Slot) -> Result {
        let (name, cpp) = native_code(call);
        let plain: String = cpp.split_whitespace().collect::<String>().replace("::mlir::", "").replace("mlir::", "");
        let test = plain.strip_prefix("success(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(&plain);
        let is_constant_matcher = test == "matchPattern($_self->getResult(0),m_Constant(&$0))" && dag.len() == 1;
        let outputs = if is_constant_matcher {
            self.push(Step::ConstantValue(op))
        } else {
            let expr = match self.snippets.expression(cpp, self.namespace, &numbered_locals(dag.len())) {
                expr if dag.is_empty() => expr,
                Expr::Foreign(function, arguments) if is_call_on_subject(&function, &arguments) => {
                    Expr::Foreign(function, vec![Expr::Subject])
                }
                _ => Expr::Unknown(cpp.to_owned()),
            };
            let snippet = Snippet { name: name.to_owned(), expr, subject: Some(op), arguments: Vec::new() };
            self.push(if dag.is_empty() { Step::Holds(snippet) } else { Step::Evaluate(snippet) })
        };
        for (index, argument) in dag.args().enumerate() {
            let slot = if dag.len() == 1 { outputs } else { self.push(Step::Element(outputs, index as u32)) };
            match argument.0.as_def() {
                Some(constraint) if constraint.is_a("TypeConstraint") => {
                    self.match_operand(argument, Symbol::Item(slot, Kind::Values), Take::One)?;
                }
                _ => self.match_attribute(argument, Symbol::Item(slot, Kind::Unknown), None)?,
            }
        }
        Ok(())
    }

    fn match_attribute(
        &mut self,
        (value, name): Argument<'a>,
        attribute: Symbol<'a>,
        declared: Option<Record<'a>>,
    ) -> Result {
        if value.is_unset() {
            return self.bind(name, attribute);
        }
        let slot = self.slot_of(&attribute);
        match value {
            Value::Def(constant) if is_constant(constant) => {
                let wanted = self.constant(constant, declared);
                self.push(Step::Same(wanted, slot));
            }
            Value::Def(constraint) if constraint.is_a("Constraint") && !constraint.is_a("TypeConstraint") => {
                let mut test = self.predicate(constraint, Some(slot), Vec::new())?;
                if constraint.bit("isOptional") == Some(true) {
                    test.expr = Expr::Or(vec![Expr::Not(Box::new(Expr::Subject)), test.expr]);
                }
                self.push(Step::Holds(test));
            }
            _ => {
                return Err(
                    self.error(format!("an attribute is matched by an attribute constraint, not by {}", shown(value)))
                );
            }
        }
        self.bind(name, Symbol::Item(slot, Kind::Attribute))
    }

    fn check_types(&mut self, constraint: Record<'a>, values: Slot) -> Result {
        let types = self.push(Step::TypeOf(values));
        let test = self.predicate(constraint, Some(types), Vec::new())?;
        if test.expr != Expr::Bool(true) {
            self.push(Step::HoldsForEach(test));
        }
        Ok(())
    }

    pub(super) fn listed_constraint(&mut self, dag: Dag<'a>) -> Result {
        let Some(constraint) = dag.operator().filter(|_| is_a(dag, "Constraint")) else {
            return Err(self.error("each entry of a pattern's list of constraints must be a 'Constraint'"));
        };
        let subject = dag.operator_name().map(|name| self.lookup(name)).transpose()?.map(|(slot, _)| slot);
        let mut arguments = Vec::new();
        for (value, name) in dag.args() {
            let name = name.filter(|_| value.as_dag().is_none());
            let name = name.ok_or_else(|| self.error("the arguments of a constraint must be bound names"))?;
            arguments.push(self.lookup(name)?.0);
        }
        let subject = subject.or(arguments.first().copied());
        if constraint.is_a("TypeConstraint") {
            let values = subject.filter(|_| arguments.len() <= 1);
            let values = values.ok_or_else(|| self.error("a type constraint takes exactly one argument"))?;
            return self.check_types(constraint, values);
        }
        let mut test = self.predicate(constraint, subject, arguments)?;
        // A closure under the constraint's name gets the subject only if it is not an argument too.
        if dag.operator_name().is_none() && !test.expr.any(&mut |expr| *expr == Expr::Subject) {
            test.subject = None;
        }
        self.push(Step::Holds(test));
        Ok(())
    }

    fn slot_of(&mut self, symbol: &Symbol<'a>) -> Slot {
        self.resolve(symbol, None).expect("only an index can be out of range").0
    }

    /// A name that is bound already must stand for the same thing again.
    fn bind(&mut self, name: Option<&'a str>, symbol: Symbol<'a>) -> Result {
        let Some(name) = name.filter(|&name| name != "_") else { return Ok(()) };
        if !self.symbols.contains_key(name) {
            self.symbols.insert(name, symbol);
            return Ok(());
        }
        let (first, first_kind) = self.lookup(name)?;
        let (second, second_kind) = self.resolve(&symbol, None).expect("only an index can be out of range");
        if first_kind != second_kind && first_kind != Kind::Unknown && second_kind != Kind::Unknown {
            return Err(self.error(format!("'${name}' is bound to both a value and an attribute")));
        }
        self.push(Step::Same(first, second));
        Ok(())
    }
}

/// Whether a call is `function($_self, $0, $1, …)`, so that a closure can return what C++ writes to the arguments.
fn is_call_on_subject(function: &str, arguments: &[Expr]) -> bool {
    let is_output = |(index, argument): (usize, &Expr)| *argument == Expr::Local(index as u16);
    function != "success"
        && arguments.first() == Some(&Expr::Subject)
        && arguments[1..].iter().enumerate().all(is_output)
}

pub(super) fn shown(value: Value<'_>) -> String {
    match value {
        Value::Def(record) if !record.is_anonymous() => format!("'{}'", record.name()),
        Value::Def(record) => format!("a '{}'", record.direct_superclasses().next().map_or("def", Record::name)),
        Value::Dag(_) => "a dag".into(),
        Value::String(text) => format!("the string \"{text}\""),
        _ => "a literal".into(),
    }
}
