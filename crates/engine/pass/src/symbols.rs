//! What passes ask about symbols.

use mlirs_ir::{AttrKind, Attribute, Op, Result, SymbolTableCollection, Visibility};
use smallvec::SmallVec;

pub(crate) fn is_symbol(op: Op<'_>) -> bool {
    op.flags().is_symbol && op.symbol_name().is_some()
}

pub(crate) fn require_table(op: Op<'_>, pass: &str) -> Result {
    match op.is_symbol_table() {
        true => Ok(()),
        false => Err(op.error(format!("was scheduled to run under {pass}, but does not define a symbol table"))),
    }
}

/// Each symbol that a reference passes through from `table`: for `@a::@b`, both. It stops at a name that is not there.
pub(crate) fn resolve_path<'a>(
    tables: &mut SymbolTableCollection,
    mut table: Op<'a>,
    reference: Attribute,
) -> SmallVec<[Op<'a>; 2]> {
    let AttrKind::SymbolRef { root, nested } = *reference.kind() else { return SmallVec::new() };
    let step = |name| {
        let found = table.is_symbol_table().then(|| tables.table(table).get(name))??;
        table = table.module().get_op(found)?;
        Some(table)
    };
    std::iter::once(root).chain(nested.iter().copied()).map_while(step).collect()
}

/// Whether every reference to a symbol is inside `root`.
pub(crate) fn has_only_visible_uses(symbol: Op<'_>, root: Op<'_>) -> bool {
    let hides = |op: Op<'_>| !is_symbol(op) || op.visibility() == Visibility::Private;
    match symbol.visibility() {
        _ if !is_symbol(symbol) || symbol == root => false,
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => {
            root.parent().is_none() || symbol.ancestors().take_while(|&op| Some(op) != root.parent()).any(hides)
        }
    }
}

/// Calls `visit` with each op inside `root` and each symbol that it refers to.
pub(crate) fn for_each_reference<'a>(root: Op<'a>, mut visit: impl FnMut(Op<'a>, Attribute, Op<'a>)) {
    let mut tables = SymbolTableCollection::new();
    for user in root.walk() {
        for reference in user.symbol_references() {
            // An unregistered op in between may be a table, but assuming that it is not only finds more uses.
            let table = user.parent().filter(|_| user != root).and_then(Op::nearest_symbol_table);
            let beyond = || user.ancestors().find(|op| op.is_symbol_table()).filter(|_| user != root);
            let table = table.or_else(beyond).unwrap_or(root);
            resolve_path(&mut tables, table, reference).into_iter().for_each(|symbol| visit(user, reference, symbol));
        }
    }
}
