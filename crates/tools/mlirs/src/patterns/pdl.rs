//! Reading `pdl.pattern` ops into the graph that PDLL is read into too.

use std::collections::HashMap;

use mlirs_ir::{Attribute, Context, Module, Op, Position, Result, Type, ValueId, Values};
use mlirs_rules::graph::{Graph, Kind, Node, NodeId};
use mlirs_source::SourceFile;
use mlirs_spec::PatternSpec;

use crate::ReadModule;
use crate::dialects::pdl;

pub(super) fn read(cx: &Context, source: &SourceFile) -> Result<Vec<PatternSpec>> {
    let module = match cx.dialect("pdl") {
        Some(_) => Module::parse_source(cx, source)?,
        None => Module::parse_source(&cx.to_builder().dialect(&pdl::DIALECT).try_build()?, source)?,
    };
    module.walk().filter(|op| op.is::<pdl::PatternOp>()).map(|op| pattern(op, source.name())).collect()
}

fn pattern(op: Op<'_>, file: &str) -> Result<PatternSpec> {
    let mut reader = Reader::default();
    for inner in op.region(0).walk() {
        reader.add(inner)?;
    }
    let position = op.location().position().unwrap_or_else(|| Position::new(file, 1, 1));
    reader.graph.compile(text(op, "sym_name"), &position, number(op, "benefit").unwrap_or(0) as u16)
}

fn text(op: Op<'_>, name: &str) -> Option<&'static str> {
    Some(op.attribute(name)?.as_name()?.as_str())
}

fn number(op: Op<'_>, name: &str) -> Option<u32> {
    op.attribute(name)?.as_u64()?.try_into().ok()
}

fn kind(ty: Type) -> Kind {
    match ty.downcast::<pdl::RangeType>() {
        Some(range) if range.element_type().is::<pdl::TypeType>() => Kind::TypeRange,
        Some(_) => Kind::ValueRange,
        None if ty.is::<pdl::OperationType>() => Kind::Op,
        None if ty.is::<pdl::ValueType>() => Kind::Value,
        None if ty.is::<pdl::TypeType>() => Kind::Type,
        None => Kind::Attribute,
    }
}

#[derive(Default)]
struct Reader {
    graph: Graph,
    nodes: HashMap<ValueId, NodeId>,
    is_rewriting: bool,
}

impl Reader {
    fn all(&self, values: Values<'_>) -> Vec<NodeId> {
        values.map(|value| self.nodes[&value.id()]).collect()
    }

    fn define(&mut self, op: Op<'_>, index: usize, node: Node) -> NodeId {
        let id = self.graph.add(node, kind(op.result(index).ty()));
        self.nodes.insert(op.result(index).id(), id);
        id
    }

    fn add(&mut self, op: Op<'_>) -> Result {
        // The body of a rewrite is not checked for dominance.
        if op.operands().any(|value| !self.nodes.contains_key(&value.id())) {
            return Err(op.error("uses a value that no earlier op of its pattern defines"));
        }
        let operands = self.all(op.operands());
        if op.is::<pdl::RewriteOp>() {
            self.graph.begin_rewrite(self.all(op.operand_group(0)).pop());
            self.is_rewriting = true;
            if let Some(name) = text(op, "name") {
                self.graph.add_native_call(name, operands, 0, false);
            }
        } else if op.is::<pdl::ApplyNativeConstraintOp>() || op.is::<pdl::ApplyNativeRewriteOp>() {
            let is_negated = op.attribute("isNegated") == Some(Attribute::TRUE);
            if is_negated && !op.results().is_empty() {
                return Err(op.error("cannot be negated, since it has results"));
            }
            let call = self.graph.add_native_call(
                text(op, "name").unwrap_or_default(),
                operands,
                op.results().len(),
                is_negated,
            );
            for index in 0..op.results().len() {
                self.define(op, index, Node::CallResult { call, index });
            }
        } else if op.is::<pdl::ReplaceOp>() {
            self.graph.add(Node::Replace { op: operands[0], with: operands[1..].to_vec() }, Kind::Nothing);
        } else if op.is::<pdl::EraseOp>() {
            self.graph.add(Node::Erase(operands[0]), Kind::Nothing);
        } else if op.is::<pdl::OperationOp>() {
            self.define(op, 0, self.operation(op));
        } else if op.is::<pdl::ResultOp>() {
            self.define(op, 0, Node::Result { op: operands[0], index: number(op, "index").unwrap_or(u32::MAX) });
        } else if op.is::<pdl::ResultsOp>() {
            self.define(op, 0, Node::Results { op: operands[0], group: number(op, "index") });
        } else if op.is::<pdl::RangeOp>() {
            self.define(op, 0, Node::Range(operands));
        } else if op.results().len() == 1 {
            let node = self.leaf(op);
            let of = self.define(op, 0, node);
            if let Some(&ty) = operands.first() {
                self.graph.add(Node::HasType { of, ty }, Kind::Nothing);
            }
        } else {
            return Err(op.error("cannot be part of a pattern"));
        }
        Ok(())
    }

    fn operation(&self, op: Op<'_>) -> Node {
        let names = op.attribute("attributeValueNames").and_then(Attribute::as_array).unwrap_or_default();
        let names = names.iter().filter_map(|name| name.as_name()).map(|name| name.as_str().to_owned());
        Node::Operation {
            name: text(op, "opName").map(String::from),
            operands: Some(self.all(op.operand_group(0))),
            attributes: names.zip(self.all(op.operand_group(1))).collect(),
            types: Some(self.all(op.operand_group(2))).filter(|types| !self.is_rewriting || !types.is_empty()),
        }
    }

    /// An operand, an attribute or a type, or a range of them, which may be a constant.
    fn leaf(&mut self, op: Op<'_>) -> Node {
        let Some(constant) = op.properties().iter().find_map(|&property| property) else { return Node::Any };
        match constant.as_array().filter(|_| op.is::<pdl::TypesOp>()) {
            Some(types) => {
                Node::Range(types.iter().map(|ty| self.graph.add(Node::Literal(ty.to_string()), Kind::Type)).collect())
            }
            None => Node::Literal(constant.to_string()),
        }
    }
}
