//! A context's hooks, and all that it derives from them and from specs. Each part is made when it is first asked for.

use std::any::Any;
use std::sync::{Mutex, OnceLock};

use hashbrown::HashMap;
use once_cell::race::OnceBox;

use super::attach;
use super::hook::Stored;
use super::slots::Slots;
use super::{Dialect, DialectOwner, Hook, HookKind, OpName, StaticDialect};
use crate::uniquer::lock;
use crate::verify::Plan;
use crate::{Attribute, Context, Op, Result, eval};

/// More than the ops of the built-in dialects, which so are each found at the first step.
const OP_ROOTS: usize = 1024;

pub(crate) struct Tables {
    derived: Slots,
    /// Tries on [`OpName::index`], low bits first.
    ops: [OnceBox<OpTable>; OP_ROOTS],
    /// A list. It comes last, since it keeps alive the specs that the rest refer to.
    dialects: OnceBox<DialectNode>,
}

struct OpTable {
    name: OpName,
    /// The hooks of the context's extensions, and derived values.
    slots: Slots,
    plan: OnceLock<Option<Plan>>,
    defaults: OnceLock<Defaults>,
    children: [OnceBox<OpTable>; 2],
}

struct Defaults {
    by_slot: Box<[Option<Attribute>]>,
    /// The slots that are never empty.
    required: Box<[(usize, Attribute)]>,
}

struct DialectNode {
    dialect: Dialect,
    table: OnceLock<Result<DialectTable>>,
    _owner: DialectOwner,
    next: OnceBox<DialectNode>,
}

struct DialectTable {
    slots: Slots,
    /// The hooks of ops that have no table yet.
    op_hooks: Mutex<HashMap<OpName, Slots>>,
}

impl Tables {
    pub const fn new() -> Self {
        Self { derived: Slots::new(), ops: [const { OnceBox::new() }; OP_ROOTS], dialects: OnceBox::new() }
    }
}

impl Context {
    /// Runs the extensions' hooks for `dialect`, if that has not been done.
    pub(crate) fn set_up(&self, dialect: Dialect) -> Result {
        self.checked_dialect_table(dialect).as_ref().map(drop).map_err(Clone::clone)
    }

    #[inline]
    fn checked_dialect_table(&self, dialect: Dialect) -> &Result<DialectTable> {
        let mut link = &self.tables().dialects;
        loop {
            let node = link.get_or_init(|| {
                Box::new(DialectNode { dialect, table: OnceLock::new(), _owner: dialect.owner(), next: OnceBox::new() })
            });
            if node.dialect == dialect {
                return node.table.get_or_init(|| self.new_dialect_table(dialect));
            }
            link = &node.next;
        }
    }

    #[cold]
    fn new_dialect_table(&self, dialect: Dialect) -> Result<DialectTable> {
        // Rust can build an op of a dialect that the context was not given.
        let hooks = match self.dialect(dialect.name()) == Some(dialect) {
            true => attach::set_up(dialect, self.extensions())?,
            false => attach::set_up(dialect, dialect.compiled().map(StaticDialect::extension).into_iter())?,
        };
        Ok(DialectTable { slots: hooks.of_dialect, op_hooks: Mutex::new(hooks.of_ops) })
    }

    #[inline]
    fn dialect_table(&self, dialect: Dialect) -> &DialectTable {
        // Only a clash among deferred hooks gets past `try_build`.
        self.checked_dialect_table(dialect).as_ref().unwrap_or_else(|error| panic!("{}", error.message()))
    }

    #[inline(always)]
    fn op_table(&self, name: OpName) -> &OpTable {
        match self.tables().ops[name.index() % OP_ROOTS].get() {
            Some(table) if table.name == name => table,
            _ => self.search_op_table(name),
        }
    }

    #[cold]
    fn search_op_table(&self, name: OpName) -> &OpTable {
        let mut link = &self.tables().ops[name.index() % OP_ROOTS];
        let mut path = name.index() / OP_ROOTS;
        // Held from when it is clear that there is no table, so that only one thread takes the op's hooks.
        let mut waiting = None;
        loop {
            match (link.get(), &mut waiting) {
                (Some(table), _) if table.name == name => return table,
                (Some(table), _) => {
                    link = &table.children[path % 2];
                    path /= 2;
                }
                (None, None) => waiting = Some(name.dialect().map(|it| lock(&self.dialect_table(it).op_hooks))),
                (None, Some(op_hooks)) => {
                    let slots = op_hooks.as_mut().and_then(|op_hooks| op_hooks.remove(&name)).unwrap_or_default();
                    let children = Default::default();
                    let table = OpTable { name, slots, plan: OnceLock::new(), defaults: OnceLock::new(), children };
                    if let (Err(refused), Some(op_hooks)) = (link.set(Box::new(table)), op_hooks) {
                        op_hooks.insert(name, refused.slots);
                    }
                }
            }
        }
    }

    /// The hook of the kind `K` that ops of the kind `name` have in this context.
    #[inline]
    pub fn op_hook<K: HookKind>(&self, name: OpName) -> Option<&Hook<K>> {
        let table = self.op_table(name);
        Some(&name.own_hooks().get::<Stored<K>>().or_else(|| table.slots.get())?.0)
    }

    /// The same for a kind that adds up: the dialect's own first, then those of extensions.
    pub fn op_hooks<K: HookKind>(&self, name: OpName) -> impl Iterator<Item = &Hook<K>> {
        let table = self.op_table(name);
        name.own_hooks().all::<Stored<K>>().chain(table.slots.all()).map(|stored| &stored.0)
    }

    /// The hook of the kind `K` that `dialect` has in this context.
    #[inline]
    pub fn dialect_hook<K: HookKind>(&self, dialect: Dialect) -> Option<&Hook<K>> {
        let table = self.dialect_table(dialect);
        Some(&table.slots.get::<Stored<K>>().or_else(|| dialect.own_hooks().get())?.0)
    }

    /// The same for a kind that adds up, or whose hooks have names.
    pub fn dialect_hooks<K: HookKind>(&self, dialect: Dialect) -> impl Iterator<Item = &Hook<K>> {
        let table = self.dialect_table(dialect);
        dialect.own_hooks().all::<Stored<K>>().chain(table.slots.all()).map(|stored| &stored.0)
    }

    /// The context's `T`, made now if it has none. This is the place for a cache that holds handles; a `static` is not,
    /// since [`reclaim`](crate::reclaim) would leave it dangling. A `T` that holds the context keeps it for ever.
    #[inline]
    pub fn derived<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        self.tables().derived.get_or_insert_with(make)
    }

    /// As [`derived`](Self::derived), with one `T` for each kind of op.
    #[inline]
    pub fn derived_for_op<T: Any + Send + Sync>(&self, name: OpName, make: impl FnOnce() -> T) -> &T {
        self.op_table(name).slots.get_or_insert_with(make)
    }

    /// As [`derived`](Self::derived), with one `T` for each dialect.
    #[inline]
    pub fn derived_for_dialect<T: Any + Send + Sync>(&self, dialect: Dialect, make: impl FnOnce() -> T) -> &T {
        self.dialect_table(dialect).slots.get_or_insert_with(make)
    }

    /// What the verifier checks of a registered op.
    #[inline]
    pub(crate) fn verifier_plan(&self, name: OpName) -> Option<&Plan> {
        self.op_table(name).plan.get_or_init(|| Some(Plan::new(self, name, name.dialect()?, name.spec()?))).as_ref()
    }

    #[inline]
    fn defaults(&self, name: OpName) -> &Defaults {
        self.op_table(name).defaults.get_or_init(|| {
            let properties = name.spec().map_or(&[][..], |spec| &spec.properties);
            let mut by_slot = Vec::new();
            let mut required = Vec::new();
            for (slot, property) in properties.iter().enumerate() {
                let expr = property.default.as_ref().or(property.initial.as_ref());
                let default = expr.and_then(|expr| eval::constant_attribute(self, name.dialect()?, expr));
                by_slot.push(default);
                if let (Some(default), false) = (default, property.is_optional) {
                    required.push((slot, default));
                }
            }
            Defaults { by_slot: by_slot.into(), required: required.into() }
        })
    }
}

impl OpName {
    /// The default of each property slot.
    #[doc(hidden)]
    #[inline]
    pub fn property_defaults(self, cx: &Context) -> &[Option<Attribute>] {
        &cx.defaults(self).by_slot
    }

    /// The slots that are never empty, each with its default.
    #[inline]
    pub(crate) fn required_defaults(self, cx: &Context) -> &[(usize, Attribute)] {
        &cx.defaults(self).required
    }
}

impl<'a> Op<'a> {
    /// The hook of the kind `K` that this op has.
    #[inline]
    pub fn hook<K: HookKind>(self) -> Option<&'a Hook<K>> {
        self.context().op_hook::<K>(self.name())
    }

    /// The hook of the kind `K` that this op's dialect has.
    #[inline]
    pub fn dialect_hook<K: HookKind>(self) -> Option<&'a Hook<K>> {
        self.context().dialect_hook::<K>(self.name().dialect()?)
    }
}
