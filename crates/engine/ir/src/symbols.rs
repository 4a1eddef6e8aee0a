//! Symbols: named ops, the tables that hold them, and references to them.

use std::any::{Any, TypeId};
use std::sync::Arc;

use hashbrown::HashMap;

use crate::{AttrKind, Attribute, Conventional, Name, Op, OpId, Region};

/// The attribute that holds a symbol's name.
pub(crate) const SYMBOL_NAME: &str = Conventional::SymbolName.name();
/// The attribute that holds a symbol's visibility.
pub(crate) const SYMBOL_VISIBILITY: &str = Conventional::SymbolVisibility.name();

/// From where a symbol may be referred to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// From anywhere, also from outside the IR.
    Public,
    /// Only from inside its own table.
    Private,
    /// From the tables around its own, but not from outside the IR.
    Nested,
}

impl<'a> Op<'a> {
    /// Its name, if it is a symbol.
    #[inline]
    pub fn symbol_name(self) -> Option<Name> {
        Conventional::SymbolName.of(self)?.as_name()
    }

    /// Its visibility as a symbol.
    pub fn visibility(self) -> Visibility {
        match Conventional::SymbolVisibility.of(self).and_then(Attribute::as_bytes) {
            Some(b"private") => Visibility::Private,
            Some(b"nested") => Visibility::Nested,
            _ => Visibility::Public,
        }
    }

    /// Whether the ops directly inside it form a symbol table.
    pub fn is_symbol_table(self) -> bool {
        self.flags().is_symbol_table
    }

    /// This op or the closest one around it that is a symbol table. `None` if an unregistered op, which might be one,
    /// comes first.
    pub fn nearest_symbol_table(self) -> Option<Op<'a>> {
        let might_be_table = |op: Op<'_>| !op.name().is_registered() && op.regions().len() == 1;
        let mut outward = std::iter::successors(Some(self), |op| op.toward_symbol_table());
        outward.find(|&op| op.is_symbol_table() || might_be_table(op)).filter(|op| op.is_symbol_table())
    }

    /// What a symbol reference means at this op. This scans; a [`SymbolTableCollection`] does not.
    pub fn lookup_symbol(self, reference: Attribute) -> Option<Op<'a>> {
        let scan = |table: Op<'a>, name: Name| members(table).find(|op| op.symbol_name() == Some(name));
        resolve(self.nearest_symbol_table()?, reference, scan)
    }
}

fn members(table: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    table.regions().take(1).flat_map(Region::ops)
}

fn resolve<'a>(
    table: Op<'a>,
    reference: Attribute,
    mut find: impl FnMut(Op<'a>, Name) -> Option<Op<'a>>,
) -> Option<Op<'a>> {
    let AttrKind::SymbolRef { root, nested } = *reference.kind() else { return None };
    let first = find(table, root)?;
    nested.iter().try_fold(first, |table, &name| if table.is_symbol_table() { find(table, name) } else { None })
}

/// The symbols directly inside one op, by name. It is a snapshot: it follows only the edits that are made through it.
#[derive(Clone, Debug)]
pub struct SymbolTable {
    op: OpId,
    symbols: HashMap<Name, OpId>,
    last_suffix: u32,
}

impl SymbolTable {
    /// Reads the symbols in `op`. Of two with one name, the first counts.
    pub fn new(op: Op<'_>) -> Self {
        let mut symbols = HashMap::new();
        for member in members(op) {
            if let Some(name) = member.symbol_name() {
                symbols.entry(name).or_insert(member.id());
            }
        }
        Self { op: op.id(), symbols, last_suffix: 0 }
    }

    /// The op that holds the symbols.
    pub fn op(&self) -> OpId {
        self.op
    }

    /// The symbol with this name.
    pub fn get(&self, name: impl Into<Name>) -> Option<OpId> {
        self.symbols.get(&name.into()).copied()
    }

    /// Enters a symbol that has been put in the table's op. If its name is taken, it gets a suffix such as `_0`.
    /// Returns its name.
    ///
    /// # Panics
    /// If the op has no `sym_name`.
    #[track_caller]
    pub fn insert(&mut self, module: &mut crate::Module, symbol: OpId) -> Name {
        let wanted = module.op(symbol).symbol_name().expect("a symbol has a name");
        let mut name = wanted;
        while *self.symbols.entry(name).or_insert(symbol) != symbol {
            name = Name::new([wanted.as_bytes(), format!("_{}", self.last_suffix).as_bytes()].concat());
            self.last_suffix += 1;
        }
        module.set_attribute(symbol, SYMBOL_NAME, Some(name.into()));
        name
    }

    /// Forgets a name, and returns its op, which stays in the module.
    pub fn remove(&mut self, name: impl Into<Name>) -> Option<OpId> {
        self.symbols.remove(&name.into())
    }
}

/// Symbol tables, each read when it is first needed. After adding or renaming a symbol, [`forget`](Self::forget) its table.
#[derive(Clone, Debug, Default)]
pub struct SymbolTableCollection {
    tables: HashMap<OpId, Arc<SymbolTable>>,
    summaries: HashMap<(OpId, TypeId), Arc<dyn Any + Send + Sync>>,
}

impl SymbolTableCollection {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The table of `op`.
    pub fn table(&mut self, op: Op<'_>) -> &SymbolTable {
        self.tables.entry(op.id()).or_insert_with(|| Arc::new(SymbolTable::new(op)))
    }

    /// What a symbol reference means at the op `from`.
    pub fn lookup<'a>(&mut self, from: Op<'a>, reference: Attribute) -> Option<Op<'a>> {
        self.lookup_in(from.nearest_symbol_table()?, reference)
    }

    /// What a symbol reference means directly inside the op `table`.
    pub fn lookup_in<'a>(&mut self, table: Op<'a>, reference: Attribute) -> Option<Op<'a>> {
        resolve(table, reference, |table, name| table.module().get_op(self.table(table).get(name)?))
    }

    /// What `compute` finds in a symbol, worked out once for all its users.
    pub fn summary<T: Any + Send + Sync>(&mut self, symbol: Op<'_>, compute: impl FnOnce() -> T) -> &T {
        let summary = self.summaries.entry((symbol.id(), TypeId::of::<T>())).or_insert_with(|| Arc::new(compute()));
        summary.downcast_ref().expect("the key has its type")
    }

    /// Drops what is known of one table, and every [`summary`](Self::summary).
    pub fn forget(&mut self, table: OpId) {
        self.summaries.clear();
        self.tables.remove(&table);
    }
}
