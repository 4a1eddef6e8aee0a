//! Copying ops, blocks and modules.

use hashbrown::HashMap;

use super::body::Body;
use super::id::Kind;
use super::{BlockId, InsertionPoint, Module, Op, OpId, OpState, RegionId, ValueId};

/// What each original value and block became in a copy. Entries made beforehand substitute for the originals.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<ValueId, ValueId>,
    blocks: HashMap<BlockId, BlockId>,
}

impl Mapping {
    /// An empty mapping.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `to` where the originals use `from`.
    pub fn map_value(&mut self, from: ValueId, to: ValueId) {
        self.values.insert(from, to);
    }

    /// Makes copies branch to `to` where the originals branch to `from`.
    pub fn map_block(&mut self, from: BlockId, to: BlockId) {
        self.blocks.insert(from, to);
    }

    /// What a value became.
    pub fn value(&self, original: ValueId) -> Option<ValueId> {
        self.values.get(&original).copied()
    }

    /// What a block became.
    pub fn block(&self, original: BlockId) -> Option<BlockId> {
        self.blocks.get(&original).copied()
    }
}

/// One copy in progress.
struct Copier<'a> {
    module: &'a mut Module,
    /// The module that has the originals, if that is another.
    source: Option<&'a Module>,
    mapping: &'a mut Mapping,
    /// Copies that use a value that was not mapped yet: it is from outside, or is defined later.
    unresolved: Vec<(OpId, OpId)>,
    /// Blocks whose ops are yet to be copied, each with its copy.
    pending: Vec<(BlockId, BlockId)>,
}

impl Copier<'_> {
    fn source(&self) -> &Module {
        self.source.unwrap_or(self.module)
    }

    #[track_caller]
    fn copy_op(&mut self, id: OpId, point: InsertionPoint) -> OpId {
        let mut state = OpState::from_op(self.source().op(id));
        let is_resolved =
            state.operands.iter_mut().all(|operand| self.mapping.value(*operand).map(|copy| *operand = copy).is_some());
        if !is_resolved {
            state.operands.clear();
        }
        for successor in &mut state.successors {
            *successor = self.mapping.block(*successor).unwrap_or(*successor);
        }
        for index in 0..self.source().op(id).region_count() {
            let region = self.module.create_region(self.module.block_at(point), state.name());
            self.copy_blocks(self.source().op(id).region(index).id(), region, None);
            state.regions.push(region);
        }
        let copy = self.module.create_op(point, &state);
        let source = self.source.unwrap_or(self.module);
        for (original, result) in source.op(id).results().zip(self.module.op(copy).results()) {
            self.mapping.map_value(original.id(), result.id());
        }
        self.unresolved.extend((!is_resolved).then_some((id, copy)));
        copy
    }

    #[track_caller]
    fn copy_blocks(&mut self, from: RegionId, to: RegionId, before: Option<BlockId>) {
        let originals: Vec<BlockId> = self.source().region(from).blocks().map(BlockId::from).collect();
        let first_pending = self.pending.len();
        for original in originals {
            let copy = self.module.create_unplaced_block(to);
            self.module.move_block(copy, to, before);
            self.mapping.map_block(original, copy);
            for index in 0..self.source().block(original).arguments().len() {
                let argument = self.source().block(original).argument(index);
                let (id, ty, location) = (argument.id(), argument.ty(), argument.location());
                if self.mapping.value(id).is_none() {
                    self.mapping.map_value(id, self.module.add_argument(copy, ty, location));
                }
            }
            self.pending.push((original, copy));
        }
        self.pending[first_pending..].reverse();
    }

    #[track_caller]
    fn finish(mut self) {
        while let Some((original, copy)) = self.pending.pop() {
            let mut next = self.source().block(original).first_op().map(OpId::from);
            while let Some(op) = next {
                next = self.source().op(op).next().map(OpId::from);
                self.copy_op(op, InsertionPoint::End(copy));
            }
        }
        for (original, copy) in std::mem::take(&mut self.unresolved) {
            let mapped = |operand: ValueId| self.mapping.value(operand).unwrap_or(operand);
            let operands: Vec<ValueId> = self.source().op(original).operands().map(ValueId::from).map(mapped).collect();
            self.module.set_operands(copy, &operands);
        }
    }
}

impl Module {
    /// Copies an op with its content to `point`, and records what its values and blocks became.
    ///
    /// # Panics
    /// If the point is inside the op, or the copy would use a value across an op that is isolated from above.
    #[track_caller]
    pub fn clone_op(&mut self, id: OpId, point: InsertionPoint, mapping: &mut Mapping) -> OpId {
        let op = self.op(id);
        let is_inside =
            op.has_regions() && self.block(self.block_at(point)).parent().is_some_and(|parent| op.contains(parent));
        assert!(!is_inside, "an op cannot be copied into itself");
        let mut copier = Copier { module: self, source: None, mapping, unresolved: Vec::new(), pending: Vec::new() };
        let copy = copier.copy_op(id, point);
        copier.finish();
        copy
    }

    /// Copies an op of another module, with its content, to `point`. `mapping` must give a value of this module for each
    /// that the op takes from around it, and likewise for its successors. Symbols are neither copied nor renamed.
    ///
    /// # Panics
    /// If it does not, or if the two modules have different contexts.
    #[track_caller]
    pub fn import_op(&mut self, op: Op<'_>, point: InsertionPoint, mapping: &mut Mapping) -> OpId {
        assert!(self.cx == *op.context(), "an op can only be copied to a module of the same context");
        let source = Some(op.module());
        let mut copier = Copier { module: self, source, mapping, unresolved: Vec::new(), pending: Vec::new() };
        let copy = copier.copy_op(op.id(), point);
        copier.finish();
        copy
    }

    /// Copies the blocks of `from` into `to`: before the block `before`, or at the end. A block argument that is
    /// mapped already is left out of the copy.
    #[track_caller]
    pub fn clone_blocks(&mut self, from: RegionId, to: RegionId, before: Option<BlockId>, mapping: &mut Mapping) {
        assert!(from == to || !self.region(from).contains(self.region(to)), "a region cannot be copied into itself");
        let mut copier = Copier { module: self, source: None, mapping, unresolved: Vec::new(), pending: Vec::new() };
        copier.copy_blocks(from, to, before);
        copier.finish();
    }
}

impl Clone for Module {
    /// A copy in the same context, with the same order of uses. The ids of either one are not valid in the other.
    fn clone(&self) -> Self {
        let bodies: Vec<Body> = self.bodies.iter().map(Body::duplicate).collect();
        Self {
            cx: self.cx.clone(),
            root: OpId(bodies[self.root.arena_index()].key(Kind::Op, self.root.0.slot)),
            bodies,
            vacant_bodies: self.vacant_bodies.clone(),
            homes: Vec::new(),
            external_resources: self.external_resources.clone(),
            dialect_versions: self.dialect_versions.clone(),
        }
    }
}
