//! `op<…>`, the results of ops, and the conversions between an op, a value and a range.

use mlirs_source::Position;
use mlirs_spec::{Arity, OpSpec, ValueSpec};

use super::lower::{Lowering, Term, error};
use super::syntax::Expression;
use crate::Result;
use crate::graph::{Kind, Node, NodeId};

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Op => "Op",
        Kind::Value => "Value",
        Kind::ValueRange => "ValueRange",
        Kind::Type => "Type",
        Kind::TypeRange => "TypeRange",
        Kind::Attribute => "Attr",
        Kind::Nothing => "Tuple",
    }
}

fn is_fixed(groups: &[ValueSpec]) -> bool {
    groups.iter().all(|group| group.arity == Arity::Single)
}

impl<'s, 'a> Lowering<'s, 'a> {
    fn spec_of(&self, op: NodeId) -> Option<&'s OpSpec> {
        self.ops.get(self.op_names.get(&op)?.as_str()).copied()
    }

    pub(super) fn type_name(&self, term: &Term<'a>) -> String {
        match term {
            Term::Node(node) => match self.op_names.get(node) {
                Some(name) => format!("Op<{name}>"),
                None => kind_name(self.graph.kind(*node)).into(),
            },
            Term::Tuple(_) => "Tuple".into(),
            Term::Function(function, _) if function.is_rewrite => "Rewrite".into(),
            Term::Function(..) | Term::Record(..) => "Constraint".into(),
        }
    }

    pub(super) fn operation(
        &mut self,
        name: Option<&str>,
        operands: Option<&[Expression]>,
        attributes: &[(String, Expression)],
        types: Option<&[Expression]>,
        position: &Position,
    ) -> Result<NodeId> {
        if name.is_none() && self.graph.is_rewriting() {
            return Err(error(position, "an op that is built needs a name"));
        }
        let spec = name.and_then(|name| self.ops.get(name).copied());
        let operands =
            operands.map(|given| self.side(given, spec.map(|spec| &spec.operands[..]), Kind::ValueRange, position));
        let operands = operands.transpose()?;
        let attributes = attributes.iter().map(|(name, value)| Ok((name.clone(), self.node(value, Kind::Attribute)?)));
        let attributes = attributes.collect::<Result<_>>()?;
        let types = types.map(|given| self.side(given, spec.map(|spec| &spec.results[..]), Kind::TypeRange, position));
        let types = types.transpose()?;
        let op =
            self.graph.add(Node::Operation { name: name.map(String::from), operands, attributes, types }, Kind::Op);
        self.op_names.extend(name.map(|name| (op, name.to_owned())));
        Ok(op)
    }

    /// The operands or the result types: one range for all, or an entry for each group.
    fn side(
        &mut self,
        given: &[Expression],
        groups: Option<&[ValueSpec]>,
        range: Kind,
        position: &Position,
    ) -> Result<Vec<NodeId>> {
        let (single, noun) = if range == Kind::ValueRange { (Kind::Value, "operand") } else { (Kind::Type, "result") };
        let matched_groups = groups.filter(|groups| groups.len() == given.len() && groups.len() > 1);
        let mut nodes = Vec::new();
        for (index, expression) in given.iter().enumerate() {
            let term = self.expression(expression)?;
            let is_single = matched_groups.is_some_and(|groups| groups[index].arity == Arity::Single);
            nodes.push(match is_single {
                true => self.convert(&term, single, &expression.position)?,
                false => self.one_or_many(&term, range, &expression.position)?,
            });
        }
        let Some(groups) = groups.filter(|groups| groups.len() != nodes.len()) else { return Ok(nodes) };
        let required = groups.iter().filter(|group| group.arity == Arity::Single).count();
        match nodes[..] {
            [] if required == 0 && self.graph.is_rewriting() => {
                Ok(groups.iter().map(|_| self.graph.add(Node::Range(Vec::new()), range)).collect())
            }
            [] if required == 0 => Ok(nodes),
            [only] if self.graph.kind(only) == range || (required <= 1 && !groups.is_empty()) => Ok(nodes),
            _ => Err(error(
                position,
                format!("invalid number of {noun} groups; expected {}, but got {}", groups.len(), nodes.len()),
            )),
        }
    }

    /// A range, or one of what it holds.
    fn one_or_many(&mut self, term: &Term<'a>, range: Kind, position: &Position) -> Result<NodeId> {
        let single = if range == Kind::ValueRange { Kind::Value } else { Kind::Type };
        let is_single = match term {
            Term::Node(node) => {
                let has_one_result =
                    self.spec_of(*node).is_some_and(|spec| spec.results.len() == 1 && is_fixed(&spec.results));
                self.graph.kind(*node) == single || has_one_result
            }
            _ => false,
        };
        self.convert(term, if is_single { single } else { range }, position)
    }

    pub(super) fn convert(&mut self, term: &Term<'a>, wanted: Kind, position: &Position) -> Result<NodeId> {
        let converted = match (term, wanted) {
            (Term::Node(node), _) => self.convert_node(*node, wanted),
            (Term::Tuple(elements), Kind::ValueRange | Kind::TypeRange) => {
                let convert =
                    |this: &mut Self| elements.iter().map(|(_, it)| this.one_or_many(it, wanted, position)).collect();
                let elements = self.nested(position, convert)?;
                Some(self.graph.add(Node::Range(elements), wanted))
            }
            (Term::Tuple(elements), _) if elements.len() == 1 => {
                Some(self.nested(position, |this| this.convert(&elements[0].1, wanted, position))?)
            }
            _ => None,
        };
        converted.ok_or_else(|| {
            let (given, wanted) = (self.type_name(term), kind_name(wanted));
            error(
                position,
                format!("unable to convert expression of type `{given}` to the expected type of `{wanted}`"),
            )
        })
    }

    fn convert_node(&mut self, node: NodeId, wanted: Kind) -> Option<NodeId> {
        let converted = match (self.graph.kind(node), wanted) {
            (kind, _) if kind == wanted => return Some(node),
            (Kind::Op, Kind::ValueRange) => Node::Results { op: node, group: None },
            (Kind::Op, Kind::Value) => {
                let is_ambiguous = |spec: &OpSpec| {
                    spec.results.is_empty()
                        || spec.results.iter().filter(|group| group.arity == Arity::Single).count() > 1
                };
                if self.spec_of(node).is_some_and(is_ambiguous) {
                    return None;
                }
                Node::Result { op: node, index: 0 }
            }
            (Kind::Value, Kind::ValueRange) | (Kind::Type, Kind::TypeRange) => Node::Range(vec![node]),
            _ => return None,
        };
        Some(self.graph.add(converted, wanted))
    }

    /// An element of a tuple or a result of an op, by name or by number.
    pub(super) fn member(&mut self, owner: &Term<'a>, name: &str) -> Option<Term<'a>> {
        let number: Option<usize> = name.parse().ok();
        let op = match owner {
            Term::Tuple(elements) => {
                let index = number.or_else(|| elements.iter().position(|(known, _)| known.as_deref() == Some(name)))?;
                return Some(elements.get(index)?.1.clone());
            }
            Term::Node(node) if self.graph.kind(*node) == Kind::Op => *node,
            _ => return None,
        };
        let Some(spec) = self.spec_of(op) else {
            return Some(Term::Node(self.graph.add(Node::Result { op, index: number?.try_into().ok()? }, Kind::Value)));
        };
        let index = number.or_else(|| spec.results.iter().position(|group| group.name == name))?;
        let kind = if spec.results.get(index)?.arity == Arity::Single { Kind::Value } else { Kind::ValueRange };
        Some(Term::Node(self.graph.add(Node::Results { op, group: Some(index as u32) }, kind)))
    }

    /// What replaces `op`. A lone op stays one, so that it can take its result types from `op`.
    pub(super) fn replacement(&mut self, op: NodeId, term: &Term<'a>, position: &Position) -> Result<Vec<NodeId>> {
        let terms = match term {
            Term::Tuple(elements) => elements.iter().map(|(_, term)| term).collect(),
            _ => vec![term],
        };
        if let [Term::Node(only)] = terms[..]
            && self.graph.kind(*only) == Kind::Op
        {
            return Ok(vec![*only]);
        }
        let values: Vec<_> =
            terms.into_iter().map(|it| self.one_or_many(it, Kind::ValueRange, position)).collect::<Result<_>>()?;
        let wanted = self.spec_of(op).filter(|spec| is_fixed(&spec.results)).map(|spec| spec.results.len());
        match wanted {
            Some(wanted)
                if wanted != values.len() && values.iter().all(|&value| self.graph.kind(value) == Kind::Value) =>
            {
                Err(error(position, format!("the op has {wanted} results, but {} values replace it", values.len())))
            }
            _ => Ok(values),
        }
    }
}
