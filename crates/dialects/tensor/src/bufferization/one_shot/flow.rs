//! What each op does with each tensor, and where the elements that it reads were written. No decision changes this.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::{HashMap, HashSet};
use mlirs::{Value, ValueId};
use smallvec::SmallVec;

use super::super::bufferizable::{Aliasing, OperandUse};
use super::Analysis;
use super::outline::Outline;

/// A tensor operand. Tensors and nodes are known by their indices in the [`Outline`].
pub(super) struct Operand {
    pub(super) node: usize,
    pub(super) position: usize,
    pub(super) tensor: usize,
    pub(super) reads: bool,
    pub(super) writes: bool,
    pub(super) must_be_in_place: bool,
    pub(super) aliases: SmallVec<[usize; 1]>,
}

#[derive(Clone, Default)]
pub(super) struct Tensor {
    /// The operands whose buffers it may share.
    pub(super) sources: SmallVec<[(usize, Aliasing); 1]>,
    /// Whether anything reads it, or a view of it.
    pub(super) is_read: bool,
    /// Whether its elements are written where it is made, rather than passed on or left unspecified.
    pub(super) is_definition: bool,
    /// The definitions, and the tensors with unspecified elements, whose elements it has.
    roots: Option<Rc<[usize]>>,
}

#[derive(Default)]
pub(super) struct Flow {
    indices: HashMap<ValueId, usize>,
    pub(super) tensors: Vec<Tensor>,
    /// In the post-order of their ops.
    pub(super) operands: Vec<Operand>,
    /// For each node, its operands.
    pub(super) operands_of: Vec<Range<usize>>,
}

impl Flow {
    pub(super) fn new(analysis: &Analysis<'_>) -> Self {
        let outline = &analysis.outline;
        let mut flow = Self {
            indices: outline.tensors.iter().enumerate().map(|(at, origin)| (origin.value.id(), at)).collect(),
            tensors: vec![Tensor::default(); outline.tensors.len()],
            operands: Vec::new(),
            operands_of: vec![0..0; outline.nodes.len()],
        };
        let mut readers_through: HashMap<usize, Vec<usize>> = HashMap::new();
        for &node in &outline.post_order {
            let op = outline.nodes[node].op;
            let model = outline.nodes[node].model;
            let first = flow.operands.len();
            for (position, value) in op.operands().enumerate() {
                let Some(tensor) = flow.index_of(value) else { continue };
                let found = model.map_or_else(|| OperandUse::unknown(op), |it| it.operand_use(op, position, analysis));
                if let Some(&inner) = found.reads_through.and_then(|value| flow.indices.get(&value)) {
                    readers_through.entry(inner).or_default().push(flow.operands.len());
                }
                flow.add_operand(node, position, tensor, &found);
            }
            flow.operands_of[node] = first..flow.operands.len();
        }
        flow.propagate_reads(&readers_through);
        flow.find_definitions(outline);
        flow
    }

    pub(super) fn index_of(&self, value: Value<'_>) -> Option<usize> {
        value.ty().is_tensor().then(|| self.indices.get(&value.id()).copied())?
    }

    fn add_operand(&mut self, node: usize, position: usize, tensor: usize, found: &OperandUse) {
        let mut aliases = SmallVec::new();
        for (value, aliasing) in &found.aliases {
            let Some(&alias) = self.indices.get(value) else { continue };
            self.tensors[alias].sources.push((self.operands.len(), *aliasing));
            aliases.push(alias);
        }
        let &OperandUse { reads, writes, must_be_in_place, .. } = found;
        self.operands.push(Operand { node, position, tensor, reads, writes, must_be_in_place, aliases });
    }

    fn propagate_reads(&mut self, readers_through: &HashMap<usize, Vec<usize>>) {
        let mut pending: Vec<usize> = self.operands.iter().filter(|it| it.reads).map(|it| it.tensor).collect();
        while let Some(tensor) = pending.pop() {
            if std::mem::replace(&mut self.tensors[tensor].is_read, true) {
                continue;
            }
            for &operand in readers_through.get(&tensor).into_iter().flatten() {
                self.operands[operand].reads = true;
                pending.push(self.operands[operand].tensor);
            }
            let sources = self.tensors[tensor].sources.iter().map(|&(operand, _)| &self.operands[operand]);
            pending.extend(sources.filter(|source| !source.writes).map(|source| source.tensor));
        }
    }

    fn find_definitions(&mut self, outline: &Outline<'_>) {
        for (tensor, origin) in self.tensors.iter_mut().zip(&outline.tensors) {
            let node = &outline.nodes[origin.owner];
            tensor.is_definition = match node.model {
                Some(model) if !origin.value.is_argument() => {
                    !model.has_undefined_results(node.op)
                        && (tensor.sources.is_empty() || tensor.sources.iter().any(|it| self.operands[it.0].writes))
                }
                _ => true,
            };
        }
        for (tensor, origin) in outline.tensors.iter().enumerate() {
            let mut roots = self.find_roots(tensor);
            // What an op's regions write, the op writes.
            let is_inside = |&root: &usize| {
                self.tensors[root].is_definition && outline.contains(origin.owner, outline.tensors[root].owner)
            };
            if !self.tensors[tensor].is_definition && roots.iter().any(is_inside) {
                self.tensors[tensor].is_definition = true;
                roots = Rc::new([tensor]);
            }
            self.tensors[tensor].roots = Some(roots);
        }
    }

    fn find_roots(&self, start: usize) -> Rc<[usize]> {
        let is_root = |tensor: &Tensor| tensor.is_definition || tensor.sources.is_empty();
        if is_root(&self.tensors[start]) {
            return Rc::new([start]);
        }
        let mut roots = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![start];
        while let Some(index) = pending.pop() {
            let tensor = &self.tensors[index];
            match &tensor.roots {
                _ if !seen.insert(index) => {}
                Some(known) => roots.extend_from_slice(known),
                None if is_root(tensor) => roots.push(index),
                None => pending.extend(tensor.sources.iter().map(|it| self.operands[it.0].tensor)),
            }
        }
        roots.sort_unstable();
        roots.dedup();
        roots.into()
    }

    pub(super) fn roots(&self, tensor: usize) -> &[usize] {
        self.tensors[tensor].roots.as_deref().unwrap_or_default()
    }

    /// The writes that give `tensor` its elements; none if they are unspecified.
    pub(super) fn definitions(&self, tensor: usize) -> impl Iterator<Item = usize> {
        self.roots(tensor).iter().copied().filter(|&root| self.tensors[root].is_definition)
    }

    /// Whether the elements of `operand` matter: its op reads them, or passes them on to one that does.
    pub(super) fn is_needed(&self, operand: &Operand) -> bool {
        operand.reads || !operand.writes && operand.aliases.iter().any(|&alias| self.tensors[alias].is_read)
    }
}
