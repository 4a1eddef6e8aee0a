//! The ops of one function as nodes and edges. The page lays them out.

use std::collections::HashMap;

use mlirs::{Block, BlockId, Diagnostic, Module, Op, OpId, Result, ValueId, Values};
use serde::Serialize;

/// Beyond these a picture is too dense to read, and slow to lay out.
const MAX_NODES: usize = 400;
const MAX_EDGES: usize = 1200;
const MAX_LABEL_CHARS: usize = 40;

/// A picture of one op at the top of a module.
#[derive(Debug, Default, Serialize)]
pub struct Graph {
    /// What can be drawn: each function, or the whole module if it has other ops.
    pub choices: Vec<String>,
    /// Which of those this is.
    pub index: usize,
    /// Why it has no nodes, if it is too large.
    pub refusal: Option<String>,
    /// The boxes.
    pub nodes: Vec<Node>,
    /// The frames around them: one for each op with regions, and each block that is not its region's only one.
    pub groups: Vec<Group>,
    /// The arrows.
    pub edges: Vec<Edge>,
}

/// What a node stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeKind {
    /// An op.
    Op,
    /// An op that gives a constant.
    Constant,
    /// A block's argument, or the results of an op with regions.
    Value,
    /// The start of a block.
    Block,
}

/// A box.
#[derive(Debug, Serialize)]
pub struct Node {
    /// What it stands for.
    pub kind: NodeKind,
    /// Its first line, such as `%0 = arith.addi`.
    pub title: String,
    /// Its second line: types, or a constant.
    pub detail: String,
    /// The group that it is directly in.
    pub group: Option<usize>,
}

/// A frame.
#[derive(Debug, Serialize)]
pub struct Group {
    /// The group that it is directly in.
    pub parent: Option<usize>,
}

/// An arrow between two nodes.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// Whether it shows where control goes, rather than the use of a value.
    pub control: bool,
}

/// `module` was read from `ir`, with each op located where it is written.
pub(crate) fn of(module: &Module, ir: &str, index: usize) -> Result<Graph> {
    let is_function = |op: &Op<'_>| op.symbol_name().is_some() && op.regions().any(|region| !region.is_empty());
    let mut roots: Vec<Op<'_>> = module.body().ops().filter(is_function).collect();
    if roots.is_empty() || module.body().ops().any(|op| op.symbol_name().is_none()) {
        roots.push(module.root());
    }
    let index = index.min(roots.len() - 1);
    let choices = roots.iter().map(|&op| symbol(op).unwrap_or_else(|| op.name().to_string())).collect();

    let mut drawing = Drawing { lines: ir.lines().collect(), ..Drawing::default() };
    let drawn = drawing.op(roots[index], None).and_then(|_| drawing.connect(roots[index]));
    Ok(match drawn {
        Ok(()) => Graph { choices, index, ..drawing.graph },
        Err(error) => Graph { choices, index, refusal: Some(error.message().to_owned()), ..Graph::default() },
    })
}

fn symbol(op: Op<'_>) -> Option<String> {
    op.symbol_name().map(|name| format!("@{}", name.as_str()))
}

/// Whether the text shows what is in an op. The parser makes up the region of a `linalg.matmul`, on the op's own line.
fn shows_regions(op: Op<'_>) -> bool {
    let line = |op: Op<'_>| op.location().position().map(|position| position.line());
    op.regions().flat_map(|region| region.ops()).any(|inner| line(inner) > line(op))
}

fn types(values: Values<'_>) -> String {
    values.types().take(MAX_LABEL_CHARS).map(|ty| ty.to_string()).collect::<Vec<_>>().join(", ")
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_LABEL_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[derive(Default)]
struct Drawing<'t> {
    lines: Vec<&'t str>,
    graph: Graph,
    ops: HashMap<OpId, usize>,
    blocks: HashMap<BlockId, usize>,
    values: HashMap<ValueId, usize>,
}

impl<'t> Drawing<'t> {
    fn node(&mut self, kind: NodeKind, title: &str, detail: &str, group: Option<usize>) -> Result<usize> {
        if self.graph.nodes.len() == MAX_NODES {
            return Err(Diagnostic::error(format!("the graph is larger than the limit of {MAX_NODES} nodes")));
        }
        self.graph.nodes.push(Node { kind, title: shortened(title), detail: shortened(detail), group });
        Ok(self.graph.nodes.len() - 1)
    }

    fn group(&mut self, parent: Option<usize>) -> Option<usize> {
        self.graph.groups.push(Group { parent });
        Some(self.graph.groups.len() - 1)
    }

    fn edge(&mut self, from: usize, to: usize, control: bool) -> Result {
        let edge = Edge { from, to, control };
        if !self.graph.edges.contains(&edge) {
            self.graph.edges.push(edge);
        }
        if self.graph.edges.len() > MAX_EDGES {
            return Err(Diagnostic::error(format!("the graph is larger than the limit of {MAX_EDGES} edges")));
        }
        Ok(())
    }

    /// What the text has before an op's name, such as `%0 =`.
    fn assignment(&self, op: Op<'_>) -> Option<&'t str> {
        let position = op.location().position()?;
        let line = self.lines.get((position.line() as usize).checked_sub(1)?)?;
        let before = line.get(..(position.column() as usize).checked_sub(1)?)?.trim();
        // A terminator that the text leaves out has the location of the op around it.
        (before.starts_with('%') && !op.results().is_empty()).then_some(before)
    }

    /// The name that the text gives an argument, if its location points at one.
    fn argument_name(&self, argument: mlirs::Value<'_>) -> Option<&'t str> {
        let position = argument.location().position()?;
        let line = self.lines.get((position.line() as usize).checked_sub(1)?)?;
        let rest = line.get((position.column() as usize).checked_sub(1)?..)?;
        let length = rest.strip_prefix('%')?.find(|c: char| !c.is_ascii_alphanumeric() && !"_.$-".contains(c))?;
        Some(&rest[..=length])
    }

    /// Draws an op with all that is in it, and gives the node at which it ends.
    fn op(&mut self, op: Op<'_>, group: Option<usize>) -> Result<usize> {
        let assignment = self.assignment(op).unwrap_or_default();
        let results = types(op.results());
        let end = if !shows_regions(op) {
            let title = format!("{assignment} {}", op.name());
            let node = match op.results().first().and_then(mlirs::pass::constant_value) {
                Some(constant) => self.node(NodeKind::Constant, title.trim(), &constant.to_string(), group)?,
                None => self.node(NodeKind::Op, title.trim(), &symbol(op).unwrap_or(results), group)?,
            };
            self.ops.insert(op.id(), node);
            node
        } else {
            let group = self.group(group);
            let head = self.node(NodeKind::Op, op.name().as_str(), &symbol(op).unwrap_or_default(), group)?;
            self.ops.insert(op.id(), head);
            let mut exits = Vec::new();
            for (index, block) in op.regions().flat_map(|region| region.blocks().enumerate()) {
                exits.extend(self.block(block, index, head, group)?);
            }
            if op.results().is_empty() {
                return Ok(head);
            }
            let tail = self.node(NodeKind::Value, assignment.trim_end_matches([' ', '=']), &results, group)?;
            exits.into_iter().try_for_each(|exit| self.edge(exit, tail, true))?;
            tail
        };
        self.values.extend(op.results().map(|result| (result.id(), end)));
        Ok(end)
    }

    /// Draws a block of the op whose node is `head`, and gives the node at which control leaves its region, if it does.
    fn block(&mut self, block: Block<'_>, index: usize, head: usize, group: Option<usize>) -> Result<Option<usize>> {
        let is_alone = block.is_entry() && block.next().is_none();
        let group = if is_alone { group } else { self.group(group) };
        let start = if is_alone { head } else { self.node(NodeKind::Block, &format!("^bb{index}"), "", group)? };
        self.blocks.insert(block.id(), start);
        if block.is_entry() && !is_alone {
            self.edge(head, start, true)?;
        }
        for argument in block.arguments() {
            let numbered = format!("argument {}", argument.index());
            let name = self.argument_name(argument).unwrap_or(&numbered);
            let node = self.node(NodeKind::Value, name, &argument.ty().to_string(), group)?;
            self.values.insert(argument.id(), node);
            self.edge(start, node, true)?;
        }
        let mut last = None;
        for op in block.ops() {
            last = Some(self.op(op, group)?);
            // With nothing above it, an op would drift to the top of the picture.
            let is_loose = !op.operands().any(|value| value.block().is_some_and(|it| it.id() == block.id()));
            if is_loose && op.is_terminator() {
                self.edge(start, self.ops[&op.id()], true)?;
            }
        }
        Ok(last.filter(|_| block.successors().next().is_none()))
    }

    /// Joins each op to its operands and successors. That comes last, since a use may precede its definition.
    fn connect(&mut self, root: Op<'_>) -> Result {
        for op in root.walk() {
            let Some(&node) = self.ops.get(&op.id()) else { continue };
            for operand in op.operands() {
                if let Some(&source) = self.values.get(&operand.id()) {
                    self.edge(source, node, false)?;
                }
            }
            for successor in op.successors() {
                if let Some(&start) = self.blocks.get(&successor.id()) {
                    self.edge(node, start, true)?;
                }
            }
        }
        Ok(())
    }
}
