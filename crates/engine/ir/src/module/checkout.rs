//! Lending an isolated op out as a module of its own, so that several can be changed at once.

use smallvec::SmallVec;

use super::body::{Body, NONE, RegionRecord, linked};
use super::id::{Key, Kind};
use super::{BlockId, Module, NewOp, OpId, RegionId, Shell, ValueId};
use crate::{Context, Location, Type, sort};

/// An isolated op's content, on its way to another thread and back.
#[doc(hidden)]
pub struct Loan(Lent);

#[expect(clippy::large_enum_variant, reason = "boxing the usual case would cost an allocation per function")]
enum Lent {
    /// The usual function. Its module is made by the borrower, which keeps that work off the lender's thread.
    Bare(Bare),
    Whole(Box<Module>),
}

/// An op with no result and one region, which has blocks and no isolated op with any.
struct Bare {
    shell: Shell,
    location: Location,
    region: RegionRecord,
    body: Body,
    /// The place that the lender keeps free for `body`.
    home: u32,
}

impl Loan {
    /// Runs `work` on a module whose root has the op's attributes and results but no operands.
    pub fn visit<R>(&mut self, cx: &Context, work: impl FnOnce(&mut Module) -> R) -> R {
        let bare = match &mut self.0 {
            Lent::Whole(module) => return work(module),
            Lent::Bare(bare) => bare,
        };
        let (home, stamp) = (bare.home, bare.body.identity());
        let mut module = Module::around(cx, bare.shell, bare.location, &[], 1);
        let arena = module.add_body(std::mem::take(&mut bare.body));
        module.set_content(module.root().region(0).id(), arena, bare.region.first_block, bare.region.last_block);
        let result = work(&mut module);
        self.0 = match module.take_bare(module.root) {
            Some(bare) => Lent::Bare(Bare { home, ..bare }),
            None => Lent::Whole(Box::new(Module { homes: vec![(stamp, Some(home))], ..module })),
        };
        result
    }
}

impl Module {
    /// Takes the regions out of an isolated op, in time in proportion to the number of isolated ops inside.
    #[doc(hidden)]
    #[track_caller]
    pub fn lend(&mut self, id: OpId) -> Loan {
        Loan(self.take_bare(id).map_or_else(|| Lent::Whole(Box::new(self.check_out(id))), Lent::Bare))
    }

    /// Takes back a loan, with the changes to the op's attributes and location. Ids from before it are valid again.
    #[doc(hidden)]
    #[track_caller]
    pub fn take_back(&mut self, id: OpId, loan: Loan) {
        match loan.0 {
            Lent::Whole(module) => self.check_in(id, *module),
            Lent::Bare(Bare { shell, location, region, body, home }) => {
                let record = self.record_mut(id);
                (record.shell, record.location) = (shell, location);
                self.bodies[home as usize] = Body { index: home, ..body };
                self.set_content(self.op(id).region(0).id(), home, region.first_block, region.last_block);
            }
        }
    }

    fn take_bare(&mut self, id: OpId) -> Option<Bare> {
        let op = self.op(id);
        let view = op.regions().next().filter(|_| op.region_count() == 1)?;
        if !view.is_isolated()
            || !op.results().is_empty()
            || op.has_successors()
            || view.entry_block()?.arena().has_inner_arenas()
        {
            return None;
        }
        let (shell, location, region) = (op.shell(), op.location(), *view.record());
        self.set_content(view.id(), NONE, NONE, NONE);
        Some(Bare {
            shell,
            location,
            region,
            body: std::mem::take(&mut self.bodies[region.inner as usize]),
            home: region.inner,
        })
    }

    /// A module whose root has empty regions.
    fn around(cx: &Context, shell: Shell, location: Location, result_types: &[Type], region_count: usize) -> Self {
        let mut module = Self::without_root(cx);
        module.root = module.add_record(0, NewOp { shell, location, result_types, operands: &[], successors: &[] });
        module.give_regions(module.root, &[], region_count);
        module
    }

    #[track_caller]
    fn check_out(&mut self, id: OpId) -> Module {
        let op = self.op(id);
        assert!(op.flags().is_isolated, "'{}' is not isolated from above", op.name());
        let result_types = &op.results().types().collect::<SmallVec<[Type; 4]>>();
        let mut lent =
            Self::around(&self.cx, op.shell().with_successor_count(0), op.location(), result_types, op.region_count());
        let root = lent.root;
        let vacant_count = self.vacant_bodies.len();
        transplant_regions(self, id, &mut lent, root, &mut Vec::new());
        let stamps = lent.bodies[1..].iter().map(Body::identity);
        lent.homes = stamps.zip(self.vacant_bodies.drain(vacant_count..).map(Some)).collect();
        sort::ascending(&mut lent.homes);
        lent
    }

    #[track_caller]
    fn check_in(&mut self, id: OpId, mut lent: Module) {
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
    pub fn adopt(&mut self, block: BlockId, source: &mut Module, op: OpId) -> Adoption {
        let view = source.op(op);
        let new =
            NewOp { shell: view.shell(), location: view.location(), result_types: &[], operands: &[], successors: &[] };
        let adopted = self.append_op(block, new);
        self.give_regions(adopted, &[], view.region_count());
        let mut arenas = Moves::new();
        if view.regions().any(|region| !region.is_empty()) {
            arenas = transplant_regions(source, op, self, adopted, &mut Vec::new());
            sort::ascending(&mut arenas);
        }
        Adoption { op: adopted, arenas }
    }
}

/// The stamp of each arena that has moved, and its new index.
type Moves = SmallVec<[(u32, u32); 2]>;

/// What the ids of an adopted op and of its content have become.
#[doc(hidden)]
pub struct Adoption {
    op: OpId,
    arenas: Moves,
}

impl Adoption {
    fn key(&self, key: Key) -> Option<Key> {
        let found = self.arenas.binary_search_by_key(&key.stamp(), |&(stamp, _)| stamp).ok()?;
        Some(Key::new(self.arenas[found].1, key.stamp(), key.slot))
    }

    pub fn op(&self, id: OpId) -> OpId {
        self.key(id.0).map_or(self.op, OpId)
    }

    pub fn value(&self, id: ValueId) -> ValueId {
        self.key(id.0).map_or(id, ValueId)
    }
}

/// By the stamp of each lent arena, sorted: the place that its lender keeps free for it.
pub(super) type Homes = Vec<(u32, Option<u32>)>;

fn transplant_regions(source: &mut Module, from: OpId, target: &mut Module, to: OpId, homes: &mut Homes) -> Moves {
    let pairs = source.op(from).regions().zip(target.op(to).regions());
    let pairs: SmallVec<[(RegionId, RegionId); 2]> = pairs.map(|(from, to)| (from.id(), to.id())).collect();
    let (mut pending, mut moves) = (SmallVec::<[_; 4]>::new(), Moves::new());
    for (from, to) in pairs {
        pending.push((*source.region(from).record(), to));
        source.set_content(from, NONE, NONE, NONE);
    }
    while let Some((content, region)) = pending.pop() {
        let Some(inner) = linked(content.inner) else { continue };
        let body = source.take_body(inner);
        if let Ok(found) = homes.binary_search_by_key(&body.identity(), |&(stamp, _)| stamp) {
            target.vacant_bodies.extend(homes[found].1.take());
        }
        let arena = target.add_body(body);
        target.set_content(region, arena, content.first_block, content.last_block);
        let body = &target.bodies[arena as usize];
        moves.push((body.identity(), arena));
        let nested = (0..).zip(&body.regions).filter(|(_, region)| region.is_live() && region.inner != NONE);
        pending.extend(nested.map(|(slot, &region)| (region, RegionId(body.key(Kind::Region, slot)))));
    }
    moves
}
