//! The table of metadata nodes, numbered in the order in which they are first referred to.

mod debug;
mod flags;
mod loops;
mod place;

use hashbrown::{HashMap, HashSet};
use mlirs_ir::Attribute;

pub(crate) use self::debug::write_expression;
pub(crate) use self::place::{Place, subprogram_of};
use crate::Outcome;
use crate::record::Record;
use crate::text::{NodeId, Quoted, joined, put};

/// A node that a function or a global refers to.
pub(crate) enum Node {
    /// A metadata attribute, or an array of them.
    Attribute(Attribute),
    /// A global's debug info, which its compile unit lists too.
    GlobalVariable(Attribute),
    Place(Place),
    /// A node that refers to no other.
    Text(Vec<u8>),
}

#[derive(Default)]
pub(crate) struct Metadata {
    /// A node is empty from when it gets its number until its operands have theirs.
    nodes: Vec<Vec<u8>>,
    by_text: HashMap<Vec<u8>, NodeId>,
    /// By attribute, and by the `id` or `recId` that several attributes may share.
    by_attribute: HashMap<Attribute, NodeId>,
    /// The debug nodes that have been defined, as opposed to only referred to.
    defined: HashSet<NodeId>,
    units: Vec<NodeId>,
    unit_globals: HashMap<NodeId, Vec<NodeId>>,
    named: Vec<(&'static str, Vec<NodeId>)>,
}

fn string(text: &[u8]) -> Vec<u8> {
    joined!("!", Quoted(text))
}

fn tuple(operands: &[Vec<u8>]) -> Vec<u8> {
    joined!("!{", &operands.join(b", ".as_slice()), "}")
}

fn references(ids: &[NodeId]) -> Vec<u8> {
    tuple(&ids.iter().map(|&id| joined!(id)).collect::<Vec<_>>())
}

impl Metadata {
    pub fn resolve(&mut self, node: Node) -> Outcome<NodeId> {
        match node {
            Node::Attribute(attribute) => self.node(attribute),
            Node::GlobalVariable(expression) => self.global_variable(expression),
            Node::Place(place) => self.place(&place),
            Node::Text(text) => Ok(self.unique(text)),
        }
    }

    fn reserve(&mut self) -> NodeId {
        self.nodes.push(Vec::new());
        NodeId(self.nodes.len() - 1)
    }

    fn unique(&mut self, text: Vec<u8>) -> NodeId {
        *self.by_text.entry(text).or_insert_with_key(|text| {
            self.nodes.push(text.clone());
            NodeId(self.nodes.len() - 1)
        })
    }

    /// A new node, whose first operand is itself.
    fn cyclic(&mut self, mut operands: Vec<Vec<u8>>) -> NodeId {
        let id = self.reserve();
        operands.insert(0, joined!(id));
        self.nodes[id.0] = joined!("distinct ", &tuple(&operands));
        id
    }

    fn operand(&mut self, attribute: Option<Attribute>) -> Outcome<Vec<u8>> {
        match attribute {
            Some(attribute) if Record(attribute).mnemonic() != "di_null_type" => Ok(joined!(self.node(attribute)?)),
            _ => Ok("null".into()),
        }
    }

    fn list(&mut self, items: &[Attribute]) -> Outcome<NodeId> {
        let operands = items.iter().map(|&item| self.operand(Some(item))).collect::<Outcome<Vec<_>>>()?;
        Ok(self.unique(tuple(&operands)))
    }

    fn node(&mut self, attribute: Attribute) -> Outcome<NodeId> {
        if let Some(&id) = self.by_attribute.get(&attribute) {
            return Ok(id);
        }
        let id = match attribute.as_array() {
            Some(items) => self.list(items)?,
            None => self.record(Record(attribute))?,
        };
        self.by_attribute.insert(attribute, id);
        Ok(id)
    }

    fn record(&mut self, record: Record) -> Outcome<NodeId> {
        let text = |name| string(record.text(name).unwrap_or_default());
        let operands = match record.mnemonic() {
            "loop_annotation" => return self.loop_annotation(record),
            "access_group" => {
                let id = self.reserve();
                self.nodes[id.0] = "distinct !{}".into();
                return Ok(id);
            }
            // These are known by a string, or else by being distinct.
            "alias_scope" | "alias_scope_domain" | "tbaa_root" => {
                let mut rest = Vec::new();
                if let Some(domain) = record.attribute("domain") {
                    rest.push(self.operand(Some(domain))?);
                }
                rest.extend(record.text("description").map(string));
                let Some(name) = record.text("id") else { return Ok(self.cyclic(rest)) };
                [vec![string(name)], rest].concat()
            }
            "tbaa_type_desc" => {
                let mut operands = vec![text("id")];
                for member in record.items("members").into_iter().map(Record) {
                    operands.extend([
                        self.operand(member.attribute("typeDesc"))?,
                        joined!("i64 ", member.number("offset")),
                    ]);
                }
                operands
            }
            "tbaa_tag" => {
                let (base, access) =
                    (self.operand(record.attribute("base_type"))?, self.operand(record.attribute("access_type"))?);
                let mut operands = vec![base, access, joined!("i64 ", record.number("offset"))];
                operands.extend((record.number("constant") != 0).then(|| "i64 1".into()));
                operands
            }
            "mmra_tag" => vec![text("prefix"), text("suffix")],
            "di_annotation" => vec![text("name"), text("value")],
            _ => return self.debug_node(record),
        };
        Ok(self.unique(tuple(&operands)))
    }

    /// The text of the named metadata, and of every node.
    pub fn finish(mut self) -> Outcome<Vec<u8>> {
        self.close_units();
        let mut out = joined!("\n");
        for (name, ids) in self.named.iter().filter(|(_, ids)| !ids.is_empty()) {
            put!(out, "!", *name, " = ", &references(ids), "\n");
        }
        put!(out, "\n");
        for (index, text) in self.nodes.iter().enumerate() {
            if text.is_empty() {
                return Err("its debug info refers to a recursive node that is never defined".into());
            }
            put!(out, NodeId(index), " = ", text, "\n");
        }
        Ok(out)
    }
}
