//! The meaning of statements, variables and expressions.

use std::collections::HashMap;
use std::rc::Rc;

use mlirs_ods::Snippets;
use mlirs_source::{Diagnostic, Position};
use mlirs_spec::{DialectSpec, OpSpec, PatternSpec};
use mlirs_tablegen::{Record, Records};

use super::syntax::{Constraint, Expression, Form, Function, Pattern, Statement, Variable};
use crate::graph::{Graph, Kind, Node, NodeId};
use crate::{MAX_DEPTH, MAX_STEPS, Result, too_large};

/// What an expression gives.
#[derive(Clone)]
pub(super) enum Term<'a> {
    Node(NodeId),
    Tuple(Rc<[(Option<String>, Term<'a>)]>),
    /// With the names that it sees.
    Function(Rc<Function>, Scope<'a>),
    /// A constraint or an op interface of a `.td` file, and what it is about.
    Record(Record<'a>, Kind),
}

/// The local names in sight, innermost first.
pub(super) type Scope<'a> = Option<Rc<Binding<'a>>>;

pub(super) struct Binding<'a> {
    name: String,
    term: Term<'a>,
    outer: Scope<'a>,
}

pub(super) struct Lowering<'s, 'a> {
    pub(super) snippets: &'s Snippets<'a>,
    records: &'a [Records],
    pub(super) ops: HashMap<&'s str, &'s OpSpec>,
    globals: HashMap<String, Term<'a>>,
    pub(super) scope: Scope<'a>,
    pub(super) graph: Graph,
    /// The name of each node that is known to be an op of one kind.
    pub(super) op_names: HashMap<NodeId, String>,
    depth: usize,
    /// How many expressions the current pattern has expanded to.
    work: usize,
}

pub(super) fn error(position: &Position, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(message).at(position.clone())
}

impl<'s, 'a> Lowering<'s, 'a> {
    pub(super) fn new(snippets: &'s Snippets<'a>, records: &'a [Records], known: &[&'s DialectSpec]) -> Self {
        Self {
            snippets,
            records,
            ops: known.iter().flat_map(|dialect| &dialect.ops).map(|op| (op.name.as_str(), op)).collect(),
            globals: HashMap::new(),
            scope: None,
            graph: Graph::default(),
            op_names: HashMap::new(),
            depth: 0,
            work: 0,
        }
    }

    fn start(&mut self) {
        self.graph = Graph::default();
        self.op_names.clear();
        self.scope = None;
        self.work = 0;
    }

    /// Adds a top-level function. It is run once, so that its errors show even if nothing calls it.
    pub(super) fn declare(&mut self, function: &Rc<Function>) -> Result {
        self.start();
        let mut arguments = Vec::new();
        for parameter in &function.parameters {
            let kind = self.kind_of(parameter)?;
            arguments.push(Term::Node(self.graph.add(Node::Any, kind)));
        }
        if function.is_rewrite {
            self.graph.begin_rewrite(None);
        }
        let term = Term::Function(function.clone(), None);
        self.call(&term, arguments, false, &function.position)?;
        let name = function.name.clone().unwrap_or_default();
        match self.globals.insert(name.clone(), term) {
            Some(_) => Err(error(&function.position, format!("`{name}` has already been defined"))),
            None => Ok(()),
        }
    }

    pub(super) fn pattern(&mut self, pattern: &Pattern) -> Result<PatternSpec> {
        self.start();
        let is_action =
            |it: &Statement| matches!(it, Statement::Erase(_) | Statement::Replace(..) | Statement::Rewrite(..));
        let Some((action, matching)) = pattern.body.split_last().filter(|(last, _)| is_action(last)) else {
            let message = "expected Pattern body to terminate with an operation rewrite statement, such as `erase`";
            return Err(error(&pattern.position, message));
        };
        for statement in matching {
            if self.statement(statement)?.is_some() {
                return Err(error(&pattern.position, "`return` is only permitted within a `Constraint` or `Rewrite`"));
            }
        }
        self.action(action, true)?;
        self.graph.compile(pattern.name.as_deref(), &pattern.position, pattern.benefit)
    }

    /// Gives what the statements return, if they do.
    pub(super) fn block(&mut self, statements: &[Statement]) -> Result<Option<Term<'a>>> {
        let outer = self.scope.clone();
        let mut returned = None;
        for statement in statements {
            returned = self.statement(statement)?;
            if returned.is_some() {
                break;
            }
        }
        self.scope = outer;
        Ok(returned)
    }

    fn statement(&mut self, statement: &Statement) -> Result<Option<Term<'a>>> {
        match statement {
            Statement::Let(variable, value) => {
                let value = value.as_ref().map(|value| self.expression(value)).transpose()?;
                self.variable(variable, value)?;
            }
            Statement::Return(value) => return self.expression(value).map(Some),
            Statement::Block(statements) => return self.block(statements),
            Statement::Expression(expression) => drop(self.expression(expression)?),
            action => self.action(action, false)?,
        }
        Ok(None)
    }

    /// Runs `erase`, `replace` or `rewrite`. The one that ends a pattern names its root, and begins its rewrite.
    fn action(&mut self, action: &Statement, is_root: bool) -> Result {
        let (Statement::Erase(target) | Statement::Replace(target, _) | Statement::Rewrite(target, _)) = action else {
            return Ok(());
        };
        if !is_root && !self.graph.is_rewriting() {
            return Err(error(
                &target.position,
                "an op is only rewritten by a `Rewrite`, or at the end of a `Pattern`",
            ));
        }
        let op = self.node(target, Kind::Op)?;
        if is_root {
            self.graph.begin_rewrite(Some(op));
        }
        match action {
            Statement::Replace(_, values) => {
                let term = self.expression(values)?;
                let with = self.replacement(op, &term, &values.position)?;
                self.graph.add(Node::Replace { op, with }, Kind::Nothing);
            }
            Statement::Rewrite(_, body) => drop(self.block(body)?),
            _ => drop(self.graph.add(Node::Erase(op), Kind::Nothing)),
        }
        Ok(())
    }

    pub(super) fn define(&mut self, name: &str, term: Term<'a>) {
        if name != "_" {
            self.scope = Some(Rc::new(Binding { name: name.to_owned(), term, outer: self.scope.take() }));
        }
    }

    fn local(&self, name: &str) -> Option<&Term<'a>> {
        let mut bindings = std::iter::successors(self.scope.as_deref(), |binding| binding.outer.as_deref());
        bindings.find(|binding| binding.name == name).map(|binding| &binding.term)
    }

    fn lookup(&self, name: &str, position: &Position) -> Result<Term<'a>> {
        let imported = || {
            let record = self.records.iter().find_map(|records| records.def(name))?;
            let kinds =
                [("TypeConstraint", Kind::Type), ("AttrConstraint", Kind::Attribute), ("OpInterface", Kind::Op)];
            kinds.into_iter().find(|(class, _)| record.is_a(class)).map(|(_, kind)| Term::Record(record, kind))
        };
        let found = self.local(name).or_else(|| self.globals.get(name)).cloned().or_else(imported);
        found.ok_or_else(|| error(position, format!("undefined reference to `{name}`")))
    }

    /// Defines a variable, as `value` or else as whatever the match finds.
    fn variable(&mut self, variable: &Variable, value: Option<Term<'a>>) -> Result<Term<'a>> {
        if self.local(&variable.name).is_some() {
            return Err(error(&variable.position, format!("`{}` has already been defined", variable.name)));
        }
        let value = match value {
            Some(value) => value,
            None => {
                let kind = self.kind_of(variable)?;
                Term::Node(self.graph.add(Node::Any, kind))
            }
        };
        let term = self.constrain(variable, value)?;
        self.define(&variable.name, term.clone());
        Ok(term)
    }

    /// What a variable is, by its first constraint.
    pub(super) fn kind_of(&mut self, variable: &Variable) -> Result<Kind> {
        let unknown = || error(&variable.position, format!("unable to infer type for variable `{}`", variable.name));
        match variable.constraints.first().ok_or_else(unknown)? {
            Constraint::Core(kind, _) => Ok(*kind),
            Constraint::Op(_) => Ok(Kind::Op),
            Constraint::Function(function) => match self.expression(function)? {
                Term::Record(_, kind) => Ok(kind),
                Term::Function(function, _) if function.parameters.len() == 1 => {
                    self.nested(&variable.position, |this| this.kind_of(&function.parameters[0]))
                }
                _ => Err(unknown()),
            },
        }
    }

    /// Converts `value` to what `variable` is, and adds the tests of its constraints.
    pub(super) fn constrain(&mut self, variable: &Variable, value: Term<'a>) -> Result<Term<'a>> {
        if variable.constraints.is_empty() {
            return Ok(value);
        }
        let kind = self.kind_of(variable)?;
        let node = self.convert(&value, kind, &variable.position)?;
        for constraint in &variable.constraints {
            match constraint {
                Constraint::Core(kind, ty) => {
                    self.convert(&Term::Node(node), *kind, &variable.position)?;
                    if let Some(ty) = ty {
                        let ty = self.node(ty, if *kind == Kind::ValueRange { Kind::TypeRange } else { Kind::Type })?;
                        self.graph.add(Node::HasType { of: node, ty }, Kind::Nothing);
                    }
                }
                Constraint::Op(name) => match self.op_names.insert(node, name.clone()) {
                    Some(other) if other != *name => {
                        return Err(error(
                            &variable.position,
                            format!("expected an `Op<{name}>`, but this is an `Op<{other}>`"),
                        ));
                    }
                    Some(_) => {}
                    None => drop(self.graph.add(Node::IsNamed { op: node, name: name.clone() }, Kind::Nothing)),
                },
                Constraint::Function(function) => {
                    let callee = self.expression(function)?;
                    self.call(&callee, vec![Term::Node(node)], false, &function.position)?;
                }
            }
        }
        Ok(Term::Node(node))
    }

    pub(super) fn nested<T>(&mut self, position: &Position, lower: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.work += 1;
        if self.depth >= MAX_DEPTH || self.work > 4 * MAX_STEPS || self.graph.is_too_large() {
            return Err(error(position, too_large()));
        }
        self.depth += 1;
        let outcome = lower(self);
        self.depth -= 1;
        outcome
    }

    pub(super) fn node(&mut self, expression: &Expression, kind: Kind) -> Result<NodeId> {
        let term = self.expression(expression)?;
        self.convert(&term, kind, &expression.position)
    }

    pub(super) fn expression(&mut self, expression: &Expression) -> Result<Term<'a>> {
        let position = &expression.position;
        self.nested(position, |this| match &*expression.form {
            Form::Name(name) => this.lookup(name, position),
            Form::Variable(variable) => this.variable(variable, None),
            Form::Literal(kind, text) => Ok(Term::Node(this.graph.add(Node::Literal(text.clone()), *kind))),
            Form::Operation { name, operands, attributes, types } => this
                .operation(name.as_deref(), operands.as_deref(), attributes, types.as_deref(), position)
                .map(Term::Node),
            Form::Tuple(elements) => {
                let elements = elements.iter().map(|(name, element)| Ok((name.clone(), this.expression(element)?)));
                elements.collect::<Result<_>>().map(Term::Tuple)
            }
            Form::Member(owner, name) => {
                let owner = this.expression(owner)?;
                this.member(&owner, name).ok_or_else(|| {
                    error(
                        position,
                        format!("invalid member access `{name}` on expression of type `{}`", this.type_name(&owner)),
                    )
                })
            }
            Form::Call { callee, arguments, is_negated } => {
                let callee = this.expression(callee)?;
                let arguments = arguments.iter().map(|argument| this.expression(argument)).collect::<Result<_>>()?;
                this.call(&callee, arguments, *is_negated, position)
            }
            Form::Function(function) => {
                let term = Term::Function(function.clone(), this.scope.clone());
                this.define(function.name.as_deref().unwrap_or("_"), term.clone());
                Ok(term)
            }
        })
    }
}
