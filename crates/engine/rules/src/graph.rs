//! A pattern as PDL has it: a graph of the things to match, and then the things to make. PDLL is read into it too.

use mlirs_source::{Diagnostic, Position};
use mlirs_spec::{BuildSpec, Expr, PatternSpec, Side, Slot, Snippet, Step, Take};

use crate::{MAX_DEPTH, MAX_STEPS, Result, new_pattern, too_large};

/// The position of a node in its [`Graph`].
pub type NodeId = usize;

/// What a node stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are named as the types of PDL")]
pub enum Kind {
    Op,
    Value,
    ValueRange,
    Type,
    TypeRange,
    Attribute,
    /// A test or an action.
    Nothing,
}

/// A thing, a test or an action. It refers only to earlier nodes.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "fields are named as in PDL")]
pub enum Node {
    /// Whatever the match finds in its place.
    Any,
    /// A type or an attribute, as text.
    Literal(String),
    /// An op to match or to build. A list that is `None` matches any, and types that are `None` are inferred.
    Operation {
        name: Option<String>,
        operands: Option<Vec<NodeId>>,
        attributes: Vec<(String, NodeId)>,
        types: Option<Vec<NodeId>>,
    },
    /// One result of an op.
    Result { op: NodeId, index: u32 },
    /// One group of its results, or all.
    Results { op: NodeId, group: Option<u32> },
    /// Values or types in a row.
    Range(Vec<NodeId>),
    /// The test that a value, a range or an attribute has a type.
    HasType { of: NodeId, ty: NodeId },
    /// The test that an op has a name.
    IsNamed { op: NodeId, name: String },
    /// A native constraint or rewrite.
    Call { name: String, expr: Expr, subject: Option<NodeId>, arguments: Vec<NodeId>, result_count: usize },
    /// One result of a call.
    CallResult { call: NodeId, index: usize },
    /// The action of replacing an op.
    Replace { op: NodeId, with: Vec<NodeId> },
    /// The action of erasing one.
    Erase(NodeId),
}

/// The nodes of one pattern.
#[derive(Debug, Default)]
pub struct Graph {
    nodes: Vec<(Node, Kind)>,
    /// The root and the first node of the rewrite, once that has begun.
    rewrite: Option<(Option<NodeId>, NodeId)>,
}

impl Graph {
    /// Appends a node.
    pub fn add(&mut self, node: Node, kind: Kind) -> NodeId {
        self.nodes.push((node, kind));
        self.nodes.len() - 1
    }

    /// Appends the call of a function that only a closure can define.
    pub fn add_native_call(
        &mut self,
        name: &str,
        arguments: Vec<NodeId>,
        result_count: usize,
        is_negated: bool,
    ) -> NodeId {
        let expr = Expr::Foreign(name.to_owned(), (0..arguments.len() as u16).map(Expr::Local).collect());
        let (name, expr) =
            if is_negated { (format!("not {name}"), Expr::Not(Box::new(expr))) } else { (name.to_owned(), expr) };
        self.add(Node::Call { name, expr, subject: None, arguments, result_count }, Kind::Nothing)
    }

    /// What a node stands for.
    pub fn kind(&self, id: NodeId) -> Kind {
        self.nodes[id].1
    }

    /// Ends the match. With no `root`, that is its last op.
    pub fn begin_rewrite(&mut self, root: Option<NodeId>) {
        self.rewrite = Some((root, self.nodes.len()));
    }

    pub(crate) fn is_rewriting(&self) -> bool {
        self.rewrite.is_some()
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.nodes.len() > MAX_STEPS
    }

    /// Orders the graph into steps, from the root outwards.
    pub fn compile(
        &self,
        name: Option<&str>,
        position: &Position,
        benefit: u16,
    ) -> std::result::Result<PatternSpec, Diagnostic> {
        let pattern = PatternSpec { benefit, ..new_pattern(name, position) };
        let mut compiler =
            Compiler { graph: self, position, pattern, slots: vec![None; self.nodes.len()], ops: Vec::new(), depth: 0 };
        if self.is_too_large() {
            return Err(compiler.error(too_large()));
        }
        let (root, end) = self.rewrite.ok_or_else(|| compiler.error("the pattern has no rewrite"))?;
        let root = root.or_else(|| (0..end).rfind(|&id| matches!(self.nodes[id].0, Node::Operation { .. })));
        compiler.match_from(root.ok_or_else(|| compiler.error("the pattern matches no op"))?, end)?;
        compiler.rewrite(end)?;
        Ok(compiler.pattern)
    }

    fn is_range(&self, id: NodeId) -> bool {
        matches!(self.kind(id), Kind::ValueRange | Kind::TypeRange)
    }
}

struct Compiler<'g> {
    graph: &'g Graph,
    position: &'g Position,
    pattern: PatternSpec,
    /// Where each node that is bound is held.
    slots: Vec<Option<Slot>>,
    /// The matched ops.
    ops: Vec<Slot>,
    depth: usize,
}

impl<'g> Compiler<'g> {
    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.position.clone())
    }

    fn node(&self, id: NodeId) -> &'g Node {
        &self.graph.nodes[id].0
    }

    fn push(&mut self, step: Step) -> Slot {
        self.pattern.push(step)
    }

    fn match_from(&mut self, root: NodeId, end: NodeId) -> Result {
        self.pattern.root = self.graph.nodes.iter().enumerate().find_map(|(id, (node, _))| match node {
            Node::Operation { name, .. } if id == root => name.clone(),
            Node::IsNamed { op, name } if *op == root && id < end => Some(name.clone()),
            _ => None,
        });
        let slot = self.push(Step::Root);
        self.bind(root, slot)?;
        // What the root's operands do not lead to is matched as soon as something that it needs is known.
        let is_test = |id: &NodeId| {
            !matches!(self.node(*id), Node::Any | Node::Literal(_) | Node::Range(_) | Node::CallResult { .. })
        };
        let mut pending: Vec<NodeId> = (0..end).filter(is_test).collect();
        while let Some(position) = pending.iter().position(|&id| self.is_ready(id)) {
            self.test(pending.remove(position))?;
        }
        if !pending.is_empty() {
            return Err(self.error("a part of the match is not connected to its root"));
        }
        self.pattern.match_count = self.pattern.steps.len() as u32;
        Ok(())
    }

    fn is_ready(&self, id: NodeId) -> bool {
        match self.node(id) {
            Node::Operation { operands, .. } => {
                self.slots[id].is_some() || operands.iter().flatten().any(|&it| self.is_known(it))
            }
            Node::HasType { of: subject, .. } | Node::IsNamed { op: subject, .. } => self.is_known(*subject),
            Node::Call { subject, arguments, .. } => subject.iter().chain(arguments).all(|&it| self.is_known(it)),
            _ => self.is_known(id),
        }
    }

    fn test(&mut self, id: NodeId) -> Result {
        match self.node(id) {
            Node::Operation { operands, .. } if self.slots[id].is_none() => {
                let used = operands.iter().flatten().copied().find(|&it| self.is_known(it)).expect("it is ready");
                let used = self.get(used)?;
                let user = self.push(Step::User(used));
                self.bind(id, user)?;
            }
            Node::HasType { of, ty } => {
                let of = self.get(*of)?;
                let found = self.push(Step::TypeOf(of));
                self.bind(*ty, found)?;
            }
            Node::IsNamed { op, name } => {
                let op = self.get(*op)?;
                self.push(Step::IsOp(op, name.clone()));
            }
            Node::Call { .. } => self.call(id, true)?,
            _ => drop(self.get(id)?),
        }
        Ok(())
    }

    /// Notes that `slot` holds the node, and matches what that leads to.
    fn bind(&mut self, id: NodeId, slot: Slot) -> Result {
        if self.slots[id].is_some() || matches!(self.node(id), Node::Literal(_)) {
            let known = self.get(id)?;
            self.push(Step::Same(known, slot));
            return Ok(());
        }
        if self.depth > 2 * MAX_DEPTH {
            return Err(self.error(too_large()));
        }
        self.slots[id] = Some(slot);
        self.depth += 1;
        match self.node(id) {
            Node::Operation { name, operands, attributes, types } => {
                self.ops.push(slot);
                if let Some(name) = name.as_ref().filter(|_| slot != 0) {
                    self.push(Step::IsOp(slot, name.clone()));
                }
                self.bind_side(slot, Side::Operands, operands.as_deref())?;
                for (name, value) in attributes {
                    let found = self.push(Step::Attribute(slot, name.clone()));
                    self.push(Step::Present(found));
                    self.bind(*value, found)?;
                }
                self.bind_side(slot, Side::Results, types.as_deref())?;
            }
            Node::Result { op, .. } | Node::Results { op, .. } => {
                let source = self.push(Step::DefiningOp(slot));
                self.bind(*op, source)?;
                let wanted = self.result_of(id, source);
                self.push(Step::Same(wanted, slot));
            }
            Node::Range(elements) => {
                if elements.iter().any(|&element| self.graph.is_range(element)) {
                    return Err(self.error("a range within a range cannot be matched"));
                }
                self.push(Step::Length(slot, elements.len() as u32));
                for (index, &element) in elements.iter().enumerate() {
                    let found = self.push(Step::Element(slot, index as u32));
                    self.bind(element, found)?;
                }
            }
            Node::Any if self.graph.kind(id) == Kind::Op => self.ops.push(slot),
            _ => {}
        }
        self.depth -= 1;
        Ok(())
    }

    /// Matches the operands of an op, or the types of its results.
    fn bind_side(&mut self, op: Slot, side: Side, nodes: Option<&[NodeId]>) -> Result {
        let Some(nodes) = nodes else { return Ok(()) };
        if !nodes.iter().any(|&id| self.graph.is_range(id)) {
            self.push(Step::Count { op, side, count: nodes.len() as u32 });
        }
        for (index, &id) in nodes.iter().enumerate() {
            let found = self.entry(op, side, nodes, index);
            self.bind(id, found)?;
        }
        Ok(())
    }

    fn entry(&mut self, op: Slot, side: Side, nodes: &[NodeId], index: usize) -> Slot {
        let is_range: Vec<bool> = nodes.iter().map(|&id| self.graph.is_range(id)).collect();
        let index = index as u32;
        let values = self.push(match is_range[..] {
            [true] => Step::All(op, side),
            _ if is_range.contains(&true) => Step::Split { op, side, index, is_range },
            _ => Step::At { op, side, index },
        });
        if side == Side::Results { self.push(Step::TypeOf(values)) } else { values }
    }

    fn result_of(&mut self, id: NodeId, op: Slot) -> Slot {
        let side = Side::Results;
        let take = if self.graph.is_range(id) { Take::Many } else { Take::One };
        self.push(match *self.node(id) {
            Node::Result { index, .. } => Step::At { op, side, index },
            Node::Results { group: Some(index), .. } => Step::Group { op, side, index, take },
            _ => Step::All(op, side),
        })
    }

    fn is_known(&self, id: NodeId) -> bool {
        let is_at_hand = |id: NodeId| match self.node(id) {
            Node::Literal(_) => true,
            Node::Result { op, .. } | Node::Results { op, .. } => self.slots[*op].is_some() || self.slots[id].is_some(),
            _ => self.slots[id].is_some(),
        };
        match self.node(id) {
            Node::Range(elements) if self.slots[id].is_none() => elements.iter().all(|&element| is_at_hand(element)),
            _ => is_at_hand(id),
        }
    }

    fn get(&mut self, id: NodeId) -> Result<Slot> {
        if let Some(slot) = self.slots[id] {
            return Ok(slot);
        }
        let slot = match self.node(id) {
            _ if !self.is_known(id) => {
                return Err(self.error("the pattern uses something that its match does not bind"));
            }
            Node::Literal(text) if self.graph.kind(id) == Kind::Type => self.push(Step::ParseType(text.clone())),
            Node::Literal(text) => self.push(Step::ParseAttribute(text.clone())),
            Node::Range(elements) => {
                let elements = self.get_all(elements)?;
                self.push(Step::List(elements))
            }
            Node::Result { op, .. } | Node::Results { op, .. } => {
                let op = self.get(*op)?;
                self.result_of(id, op)
            }
            _ => unreachable!("any other node is known only once it is bound"),
        };
        self.slots[id] = Some(slot);
        Ok(slot)
    }

    fn get_all(&mut self, ids: &[NodeId]) -> Result<Vec<Slot>> {
        ids.iter().map(|&id| self.get(id)).collect()
    }

    fn call(&mut self, id: NodeId, is_matching: bool) -> Result {
        let Node::Call { name, expr, subject, arguments, result_count } = self.node(id) else { return Ok(()) };
        let subject = subject.map(|subject| self.get(subject)).transpose()?;
        let snippet = Snippet { name: name.clone(), expr: expr.clone(), subject, arguments: self.get_all(arguments)? };
        let results =
            self.push(if is_matching && *result_count == 0 { Step::Holds(snippet) } else { Step::Evaluate(snippet) });
        for result in id + 1..self.graph.nodes.len() {
            if let Node::CallResult { call, index } = *self.node(result)
                && call == id
            {
                let slot = if *result_count == 1 { results } else { self.push(Step::Element(results, index as u32)) };
                self.bind(result, slot)?;
            }
        }
        Ok(())
    }

    fn rewrite(&mut self, first: NodeId) -> Result {
        let mut location = None;
        for id in first..self.graph.nodes.len() {
            match self.node(id) {
                Node::Operation { .. } => {
                    let fused = Step::Location { of: self.ops.clone(), name: None };
                    let location = *location.get_or_insert_with(|| self.push(fused));
                    self.build(id, location)?;
                }
                Node::Range(elements) if elements.iter().all(|&element| self.is_known(element)) => drop(self.get(id)?),
                Node::Call { .. } => self.call(id, false)?,
                Node::Replace { op, with } => {
                    let (op, values) = (self.get(*op)?, self.get_all(with)?);
                    let values = if let [only] = values[..] { only } else { self.push(Step::List(values)) };
                    self.push(Step::Replace(op, values));
                }
                Node::Erase(op) => {
                    let op = self.get(*op)?;
                    self.push(Step::Erase(op));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn build(&mut self, id: NodeId, location: Slot) -> Result {
        let Node::Operation { name: Some(name), operands, attributes, types } = self.node(id) else {
            return Err(self.error("an op that is built needs a name"));
        };
        let given_types = types.as_deref().filter(|types| types.iter().all(|&ty| self.is_known(ty)));
        let replaced = self.replaced_by(id).filter(|&op| given_types.is_none() && self.is_known(op));
        let replaced = replaced.map(|op| self.get(op)).transpose()?;
        let build = BuildSpec {
            op: name.clone(),
            operands: self.get_all(operands.as_deref().unwrap_or_default())?,
            attributes: attributes
                .iter()
                .map(|(name, value)| Ok((name.clone(), self.get(*value)?)))
                .collect::<Result<_>>()?,
            types: given_types.map(|types| self.get_all(types)).transpose()?,
            fallback_types: replaced.map(|op| self.push(Step::TypeOf(op))),
            location,
        };
        let op = self.push(Step::Build(build));
        self.slots[id] = Some(op);
        let types = types.as_deref().unwrap_or_default();
        for (index, &ty) in types.iter().enumerate() {
            if !self.is_known(ty) {
                self.slots[ty] = Some(self.entry(op, Side::Results, types, index));
            }
        }
        Ok(())
    }

    /// The op that the new op `id` replaces as a whole.
    fn replaced_by(&self, id: NodeId) -> Option<NodeId> {
        self.graph.nodes.iter().find_map(|(node, _)| match node {
            Node::Replace { op, with } if with[..] == [id] => Some(*op),
            _ => None,
        })
    }
}
