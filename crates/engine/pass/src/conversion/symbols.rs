//! The symbol tables that conversion patterns read and add to.

use hashbrown::HashMap;
use mlirs_ir::{Build, InsertionPoint, Module, Name, OpId, Result, SymbolTable};

use super::ConversionRewriter;

/// Each table is read once in a sweep, and then follows the symbols that patterns make.
#[derive(Debug, Default)]
pub(super) struct Symbols {
    tables: HashMap<OpId, SymbolTable>,
    /// The table around every op, if there is only one. It saves a search that grows with the depth.
    pub(super) only_table: Option<OpId>,
}

impl Symbols {
    pub(super) fn clear(&mut self) {
        self.tables.clear();
        self.only_table = None;
    }

    /// Enters a new symbol, unless it has taken the name of one that is still there.
    pub(super) fn note(&mut self, module: &mut Module, symbol: OpId) {
        let Some(op) = module.get_op(symbol) else { return };
        let Some(table) = op.parent().and_then(|parent| self.tables.get_mut(&parent.id())) else { return };
        let Some(name) = op.symbol_name() else { return };
        if table.get(name).is_none_or(|earlier| module.get_op(earlier).is_none()) {
            table.remove(name);
            table.insert(module, symbol);
        }
    }

    fn table(&mut self, module: &Module, op: OpId) -> &mut SymbolTable {
        self.tables.entry(op).or_insert_with(|| SymbolTable::new(module.op(op)))
    }
}

impl ConversionRewriter<'_> {
    /// The op with the symbol table that is nearest to the insertion point.
    fn table_op(&self) -> Result<OpId> {
        let search = || {
            let parent = self.block(self.module().block_at(self.insertion_point())).parent();
            std::iter::successors(parent, |op| op.parent()).find(|op| op.is_symbol_table()).map(OpId::from)
        };
        let table = self.state.symbols.only_table.or_else(search);
        table.ok_or_else(|| self.location().error("converting this op needs a module around it"))
    }

    /// The symbol of this name in the table that is nearest to the insertion point. It is an error if there is no table.
    pub fn lookup_symbol(&mut self, name: Name) -> Result<Option<OpId>> {
        let op = self.table_op()?;
        let module = self.rewriter.module();
        Ok(self.state.symbols.table(module, op).get(name).filter(|&symbol| module.get_op(symbol).is_some()))
    }

    /// Adds the symbol that `build` makes to the end of that table, and gives it with its name, which has a suffix if
    /// it was taken. The insertion point stays where it was.
    pub fn add_symbol(&mut self, build: impl FnOnce(&mut Self) -> OpId) -> Result<(OpId, Name)> {
        let op = self.table_op()?;
        let point = self.insertion_point();
        self.state.symbols.table(self.rewriter.module(), op);
        let body = self.op(op).region(0).entry_block().expect("the insertion point is inside it");
        let end = body.terminator().map_or(InsertionPoint::End(body.id()), |end| InsertionPoint::Before(end.id()));
        self.set_insertion_point(end);
        let symbol = build(self);
        self.set_insertion_point(point);
        let table = self.state.symbols.table(self.rewriter.module(), op);
        Ok((symbol, self.rewriter.modify(symbol, |module| table.insert(module, symbol))))
    }
}
