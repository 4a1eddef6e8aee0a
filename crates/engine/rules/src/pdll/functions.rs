//! Calls of constraints and rewrites.

use mlirs_source::Position;
use mlirs_spec::{Class, Expr};
use mlirs_tablegen::Record;

use super::lower::{Lowering, Term, error};
use super::syntax::{Body, Constraint, Function};
use crate::graph::{Kind, Node, NodeId};
use crate::{Result, locals};

impl<'a> Lowering<'_, 'a> {
    pub(super) fn call(
        &mut self,
        callee: &Term<'a>,
        arguments: Vec<Term<'a>>,
        is_negated: bool,
        position: &Position,
    ) -> Result<Term<'a>> {
        let (wanted, is_rewrite) = match callee {
            Term::Function(function, _) => (function.parameters.len(), function.is_rewrite),
            Term::Record(..) => (1, false),
            _ => {
                return Err(error(
                    position,
                    format!("expected a `Constraint` or `Rewrite`, but got `{}`", self.type_name(callee)),
                ));
            }
        };
        if arguments.len() != wanted {
            return Err(error(
                position,
                format!("invalid number of arguments: expected {wanted}, but got {}", arguments.len()),
            ));
        }
        if is_rewrite != self.graph.is_rewriting() {
            let (what, place) = if is_rewrite { ("Rewrite", "match") } else { ("Constraint", "rewrite") };
            return Err(error(position, format!("unable to invoke `{what}` within a {place} section")));
        }
        match callee {
            Term::Function(function, scope) => {
                let caller = std::mem::replace(&mut self.scope, scope.clone());
                let result = self.nested(position, |this| this.inline(function, arguments, is_negated, position));
                self.scope = caller;
                result
            }
            Term::Record(record, kind) => {
                let subject = self.convert(&arguments[0], *kind, position)?;
                self.imported_constraint(*record, subject, is_negated)?;
                Ok(Term::Tuple([].into()))
            }
            _ => unreachable!("anything else was refused above"),
        }
    }

    fn inline(
        &mut self,
        function: &Function,
        arguments: Vec<Term<'a>>,
        is_negated: bool,
        position: &Position,
    ) -> Result<Term<'a>> {
        let mut nodes = Vec::new();
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            let kind = self.kind_of(parameter)?;
            let node = self.convert(&argument, kind, position)?;
            let term = self.constrain(parameter, Term::Node(node))?;
            self.define(&parameter.name, term);
            nodes.push(node);
        }
        if is_negated
            && (function.is_rewrite || !function.results.is_empty() || matches!(function.body, Body::Statements(_)))
        {
            return Err(error(position, "only a native constraint with no results can be negated"));
        }
        let returned = match &function.body {
            Body::Native(code) => self.native_call(function, code.as_deref(), nodes, is_negated)?,
            Body::Statements(body) => match (self.block(body)?, function.results.len()) {
                (returned, 0) => return Ok(returned.unwrap_or_else(|| Term::Tuple([].into()))),
                (Some(only), 1) => vec![only],
                (Some(Term::Tuple(all)), count) if all.len() == count => {
                    all.iter().map(|(_, term)| term.clone()).collect()
                }
                (_, count) => return Err(error(&function.position, format!("expected a `return` of {count} results"))),
            },
        };
        let mut results = Vec::new();
        for (declared, term) in function.results.iter().zip(returned) {
            results.push(((declared.name != "_").then(|| declared.name.clone()), self.constrain(declared, term)?));
        }
        Ok(if let [(None, only)] = &results[..] { only.clone() } else { Term::Tuple(results.into()) })
    }

    fn native_call(
        &mut self,
        function: &Function,
        code: Option<&str>,
        arguments: Vec<NodeId>,
        is_negated: bool,
    ) -> Result<Vec<Term<'a>>> {
        let name = function.name.clone().unwrap_or_else(|| format!("the code at line {}", function.position.line()));
        let names = locals(function.parameters.iter().map(|parameter| parameter.name.clone()));
        let compile = |code: &str| {
            let cpp = format!("[&]() {{ {}\n}}()", code.replace("rewriter.", "$_builder."));
            self.snippets.expression(&cpp, "", &names)
        };
        let result_count = function.results.len();
        // A constraint's C++ returns whether it holds, and passes any results another way.
        let code = code.filter(|_| function.is_rewrite || result_count == 0);
        let call = match code.map(compile).filter(|expr| !expr.any(&mut |node| matches!(node, Expr::Unknown(_)))) {
            Some(expr) => {
                let (name, expr) = negated(name, expr, is_negated);
                self.graph.add(Node::Call { name, expr, subject: None, arguments, result_count }, Kind::Nothing)
            }
            None => self.graph.add_native_call(&name, arguments, result_count, is_negated),
        };
        let mut results = Vec::new();
        for (index, declared) in function.results.iter().enumerate() {
            let kind = self.kind_of(declared)?;
            let result = self.graph.add(Node::CallResult { call, index }, kind);
            if let Some(Constraint::Op(name)) = declared.constraints.first() {
                self.op_names.insert(result, name.clone());
            }
            results.push(Term::Node(result));
        }
        Ok(results)
    }

    fn imported_constraint(&mut self, record: Record<'a>, subject: NodeId, is_negated: bool) -> Result {
        let expr = match record.string("cppInterfaceName").filter(|_| record.is_a("OpInterface")) {
            Some(interface) => Expr::Isa(Class::Implements(interface.to_owned()), Box::new(Expr::Subject)),
            None => self.snippets.predicate(record, "", &locals(std::iter::empty()))?,
        };
        let (name, expr) = negated(record.name().to_owned(), expr, is_negated);
        let call = Node::Call { name, expr, subject: Some(subject), arguments: Vec::new(), result_count: 0 };
        self.graph.add(call, Kind::Nothing);
        Ok(())
    }
}

fn negated(name: String, expr: Expr, is_negated: bool) -> (String, Expr) {
    if is_negated { (format!("not {name}"), Expr::Not(Box::new(expr))) } else { (name, expr) }
}
