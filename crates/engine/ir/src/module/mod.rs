//! Operations, and the module that stores them.

mod arena;
mod block;
mod checkout;
mod clone;
mod create_ops;
mod edit_blocks;
mod edit_ops;
mod fingerprint;
mod id;
mod op;
mod reuse;
mod shared_builder;
mod shell;
mod state;
mod value;
mod walk;

pub use block::{Block, Region};
pub use checkout::{Adoption, Checkout};
pub use clone::Mapping;
pub use create_ops::NewOp;
pub use edit_ops::InsertionPoint;
pub use fingerprint::Fingerprint;
pub use id::{BlockId, OpId, RegionId, ValueId};
pub use op::{Op, OpKind, OpView};
pub use shared_builder::{RegionBody, SharedBuilder};
pub(crate) use shell::Parts as ShellParts;
pub(crate) use shell::SHELLS;
pub use shell::Shell;
pub use state::{Build, Builder, Edit, OpState};
pub use value::{Use, Value, Values};
pub use walk::Walk;

use self::arena::{ArenaData, NONE};
use self::id::{Key, Kind};
use crate::{Context, ExternalResources, Location, OpName};

/// A tree of ops under one root, usually a `builtin.module`.
///
/// Reads go through `Copy` views such as [`Op`], which borrow the module. Edits take ids such as [`OpId`], which do
/// not. An id of something erased, or from another module, makes the call that receives it panic.
pub struct Module {
    cx: Context,
    /// One arena for each isolated region that has a block, and one for the root op.
    arenas: Vec<ArenaData>,
    vacant_arenas: Vec<u32>,
    homes: checkout::Homes,
    root: OpId,
    external_resources: Vec<ExternalResources>,
    dialect_versions: Vec<(String, Vec<u8>)>,
}

impl Module {
    /// An empty `builtin.module`.
    pub fn new(cx: &Context, location: Location) -> Self {
        let mut module = Self::with_root(cx, crate::builtin::module_name(), location);
        module.append_block(module.root().region(0).id(), &[]);
        // The thread's spare room is better used by a function.
        module.shrink_to_fit(module.root);
        module
    }

    /// A module whose root is a bare op of any kind, with its regions empty.
    pub fn with_root(cx: &Context, name: OpName, location: Location) -> Self {
        let state = OpState::new(name, location);
        let mut module = Self::without_root(cx);
        module.root = module.create_unlinked(0, &state);
        module
    }

    fn without_root(cx: &Context) -> Self {
        let data = ArenaData::new(0, None);
        Self {
            cx: cx.clone(),
            root: OpId(data.key(Kind::Op, NONE)),
            arenas: vec![data],
            vacant_arenas: Vec::new(),
            homes: Vec::new(),
            external_resources: Vec::new(),
            dialect_versions: Vec::new(),
        }
    }

    /// The context that the module was made in.
    #[inline]
    pub fn context(&self) -> &Context {
        &self.cx
    }

    /// Moves the module to a context that was [built after](crate::ContextBuilder::try_build_after) its own. Its ops
    /// keep their kinds, so the caller must keep alive any loaded dialect that `cx` lacks.
    ///
    /// # Panics
    /// If `cx` is any other context.
    #[track_caller]
    pub fn set_context(&mut self, cx: &Context) {
        assert!(self.cx.shares_holdings_with(cx), "a module can only move to a context that was built after its own");
        self.cx = cx.clone();
    }

    /// What the file carried for other tools. It is written out again unchanged.
    pub fn external_resources(&self) -> &[ExternalResources] {
        &self.external_resources
    }

    /// Replaces what the file carries for other tools.
    pub fn set_external_resources(&mut self, resources: Vec<ExternalResources>) {
        self.external_resources = resources;
    }

    /// The dialects to which the bytecode that it was read from gave a version, each with that version. Bytecode is
    /// written with them again, except where a dialect's own encoding states one.
    pub fn dialect_versions(&self) -> &[(String, Vec<u8>)] {
        &self.dialect_versions
    }

    /// Replaces the [`dialect_versions`](Self::dialect_versions).
    pub fn set_dialect_versions(&mut self, versions: Vec<(String, Vec<u8>)>) {
        self.dialect_versions = versions;
    }

    /// The outermost op.
    pub fn root(&self) -> Op<'_> {
        self.op(self.root)
    }

    /// The first block of the root op, where top-level ops go.
    ///
    /// # Panics
    /// If the root has no block.
    #[track_caller]
    pub fn body(&self) -> Block<'_> {
        self.root().regions().next().and_then(Region::entry_block).expect("the root op has no block")
    }

    /// A view of an op.
    #[inline]
    #[track_caller]
    pub fn op(&self, id: OpId) -> Op<'_> {
        let Some(op) = self.get_op(id) else { stale(&id) };
        op
    }

    /// A view of an op, unless it has been erased.
    #[inline(always)]
    pub fn get_op(&self, id: OpId) -> Option<Op<'_>> {
        let data = self.arena_data_of(Kind::Op, id.0)?;
        Some(Op::at(self, data, id.0.slot)).filter(|op| op.record().is_live())
    }

    /// A view of a value.
    #[inline]
    #[track_caller]
    pub fn value(&self, id: ValueId) -> Value<'_> {
        let Some(value) = self.get_value(id) else { stale(&id) };
        value
    }

    /// A view of a value, unless it has been erased.
    #[inline]
    pub fn get_value(&self, id: ValueId) -> Option<Value<'_>> {
        let data = self.arena_data_of(Kind::Value, id.0)?;
        data.values[id.0.slot as usize].is_live().then_some(Value { module: self, data, slot: id.0.slot })
    }

    /// A view of a block.
    #[inline]
    #[track_caller]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        let Some(block) = self.get_block(id) else { stale(&id) };
        block
    }

    /// A view of a block, unless it has been erased.
    #[inline]
    pub fn get_block(&self, id: BlockId) -> Option<Block<'_>> {
        let data = self.arena_data_of(Kind::Block, id.0)?;
        data.blocks[id.0.slot as usize].is_live().then_some(Block { module: self, data, slot: id.0.slot })
    }

    /// A view of a region.
    #[inline]
    #[track_caller]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        let data = self.arena_data_of(Kind::Region, id.0).filter(|data| data.regions[id.0.slot as usize].is_live());
        let Some(data) = data else { stale(&id) };
        Region { module: self, data, slot: id.0.slot }
    }

    /// About how many ops there are, without a walk: erased ones count too.
    #[doc(hidden)]
    pub fn op_capacity(&self) -> usize {
        self.arenas.iter().map(|data| data.ops.len()).sum()
    }

    /// An upper bound on [`Arena::index`].
    pub fn arena_count(&self) -> usize {
        self.arenas.len()
    }

    #[inline]
    fn arena_data_of(&self, kind: Kind, key: Key) -> Option<&ArenaData> {
        self.arenas.get(key.arena() as usize).filter(|data| data.knows(kind, key))
    }

    #[inline]
    fn arena_data_mut(&mut self, key: Key) -> &mut ArenaData {
        &mut self.arenas[key.arena() as usize]
    }

    fn add_arena(&mut self, mut data: ArenaData) -> u32 {
        let index = self.vacant_arenas.pop().unwrap_or(self.arenas.len() as u32);
        data.index = index;
        match self.arenas.get_mut(index as usize) {
            Some(vacant) => *vacant = data,
            None => self.arenas.push(data),
        }
        index
    }

    fn take_arena(&mut self, index: u32) -> ArenaData {
        debug_assert!(self.arenas[index as usize].identity() != 0, "the arena is not vacant");
        self.vacant_arenas.push(index);
        std::mem::take(&mut self.arenas[index as usize])
    }
}

#[cold]
#[track_caller]
fn stale(id: &dyn std::fmt::Debug) -> ! {
    panic!("{id:?} has been erased, or belongs to another module")
}

/// The storage that an op, value or block is in. Side tables index it by slot.
#[derive(Clone, Copy)]
pub struct Arena<'a>(&'a ArenaData);

impl<'a> Arena<'a> {
    /// The shell of every op, erased or not, in no particular order.
    pub fn shells(self) -> impl Iterator<Item = Shell> + 'a {
        self.0.ops.iter().map(|record| record.shell)
    }

    /// The type of every value, erased or not, in no particular order.
    pub fn types(self) -> impl Iterator<Item = crate::Type> + 'a {
        self.0.values.iter().map(|record| record.ty)
    }

    /// Whether one of its regions, erased or not, has several blocks. The region that owns it does not count.
    pub fn has_branching_regions(self) -> bool {
        self.0.regions.iter().any(|region| region.first_block != region.last_block)
    }

    /// Whether it holds an isolated region with a block.
    pub fn has_inner_arenas(self) -> bool {
        self.0.regions.iter().any(|region| region.inner != NONE)
    }

    /// Its position among the arenas of its module.
    #[inline]
    pub fn index(self) -> usize {
        self.0.index as usize
    }

    /// A number that tells which records a side table that is made now can know. Whatever takes the slot of one of them
    /// later has a greater [`stamp`](ValueId::stamp).
    pub fn epoch(self) -> u32 {
        self.0.reuse.as_ref().map_or(self.0.stamp, |reuse| reuse.last_stamp)
    }

    /// An upper bound on the `slot` of its ops.
    pub fn op_slots(self) -> usize {
        self.0.ops.len()
    }

    /// An upper bound on the `slot` of its values.
    pub fn value_slots(self) -> usize {
        self.0.values.len()
    }

    /// An upper bound on the `slot` of its blocks.
    pub fn block_slots(self) -> usize {
        self.0.blocks.len()
    }
}

/// Gives a view its id, its place in storage, and equality by identity.
macro_rules! view_basics {
    ($view:ident, $id:ident) => {
        impl<'a> $view<'a> {
            /// A handle that does not borrow the module, for edits.
            #[inline]
            pub fn id(self) -> $id {
                $id(self.data.key(super::Kind::$view, self.slot))
            }

            /// The module that holds it.
            #[inline]
            pub fn module(self) -> &'a Module {
                self.module
            }

            /// The storage that it is in.
            #[inline]
            pub fn arena(self) -> super::Arena<'a> {
                super::Arena(self.data)
            }

            /// Its position in its arena, for a side table.
            #[inline]
            pub fn slot(self) -> usize {
                self.slot as usize
            }
        }

        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.slot == other.slot && std::ptr::eq(self.data, other.data)
            }
        }

        impl Eq for $view<'_> {}

        impl std::hash::Hash for $view<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id().hash(state);
            }
        }

        impl From<$view<'_>> for $id {
            #[inline]
            fn from(view: $view<'_>) -> Self {
                view.id()
            }
        }
    };
}
use view_basics;
