//! Lending an isolated op out as a module of its own, so that several can be changed at once.

use smallvec::SmallVec;

use super::body::{NONE, linked};
use super::{BlockId, Module, NewOp, OpId, RegionId};
use crate::{Type, sort};

impl Module {
    /// Moves the regions of an isolated op into a new module, whose root has the op's attributes and results but no
    /// operands. This takes time in proportion to the number of isolated ops inside, not of all ops.
    #[doc(hidden)]
    #[track_caller]
    pub fn check_out(&mut self, id: OpId) -> Module {
        let op = self.op(id);
        assert!(op.flags().is_isolated, "'{}' is not isolated from above", op.name());
        let result_types = &op.results().types().collect::<SmallVec<[Type; 4]>>();
        let (shell, location, mut lent) =
            (op.shell().with_successor_count(0), op.location(), Self::without_root(&self.cx));
        let root = lent.add_record(0, NewOp { shell, location, result_types, operands: &[], successors: &[] });
        lent.give_regions(root, &[], op.region_count());
        lent.root = root;
        let vacant_count = self.vacant_bodies.len();
        transplant_regions(self, id, &mut lent, root, &mut Vec::new());
        let stamps = lent.bodies[1..].iter().map(|body| body.stamp);
        lent.homes = stamps.zip(self.vacant_bodies.drain(vacant_count..).map(Some)).collect();
        sort::ascending(&mut lent.homes);
        lent
    }

    /// Takes back what [`check_out`](Self::check_out) lent, with the changes to its attributes and location. Ids from
    /// before the loan are then valid again.
    #[doc(hidden)]
    #[track_caller]
    pub fn check_in(&mut self, id: OpId, mut lent: Module) {
        let root = lent.root();
        let record = self.record_mut(id);
        record.shell = root.shell().with_successor_count(record.shell.0.successor_count);
        record.location = root.location();
        let root = root.id();
        let mut homes = std::mem::take(&mut lent.homes);
        transplant_regions(&mut lent, root, self, id, &mut homes);
        self.vacant_bodies.extend(homes.into_iter().filter_map(|(_, unused)| unused));
    }

    /// Moves an op of another module to the end of `block`. It must have no operand, result or successor, and only
    /// isolated regions.
    #[doc(hidden)]
    #[track_caller]
    pub fn adopt(&mut self, block: BlockId, source: &mut Module, op: OpId) {
        let view = source.op(op);
        let new =
            NewOp { shell: view.shell(), location: view.location(), result_types: &[], operands: &[], successors: &[] };
        let adopted = self.append_op(block, new);
        self.give_regions(adopted, &[], view.region_count());
        if view.regions().any(|region| !region.is_empty()) {
            transplant_regions(source, op, self, adopted, &mut Vec::new());
        }
    }
}

/// By the stamp of each lent arena, sorted: the place that its lender keeps free for it.
pub(super) type Homes = Vec<(u32, Option<u32>)>;

fn transplant_regions(source: &mut Module, from: OpId, target: &mut Module, to: OpId, homes: &mut Homes) {
    let pairs = source.op(from).regions().zip(target.op(to).regions());
    let pairs: SmallVec<[(RegionId, RegionId); 2]> = pairs.map(|(from, to)| (from.id(), to.id())).collect();
    let mut pending = SmallVec::<[_; 4]>::new();
    for (from, to) in pairs {
        pending.push((*source.region(from).record(), to));
        source.set_content(from, NONE, NONE, NONE);
    }
    while let Some((content, region)) = pending.pop() {
        let Some(inner) = linked(content.inner) else { continue };
        let body = source.take_body(inner);
        if let Ok(found) = homes.binary_search_by_key(&body.stamp, |&(stamp, _)| stamp) {
            target.vacant_bodies.extend(homes[found].1.take());
        }
        let arena = target.add_body(body);
        target.set_content(region, arena, content.first_block, content.last_block);
        let body = &target.bodies[arena as usize];
        let nested = (0..).zip(&body.regions).filter(|(_, region)| region.is_live() && region.inner != NONE);
        pending.extend(nested.map(|(slot, &region)| (region, RegionId(body.key(slot)))));
    }
}
