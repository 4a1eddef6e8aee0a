//! `--symbol-dce` and `--symbol-privatize`.

use hashbrown::HashSet;
use mlirs_ir::{Attribute, Name, Op, OpId, Region, Result, SymbolTableCollection, Visibility};

use crate::symbols::{is_symbol, require_table, resolve_path};
use crate::{Pass, PassContext, PassInfo};

pub(super) fn dce_info() -> PassInfo {
    PassInfo::new("symbol-dce", "Erase the symbols that nothing can reach", SymbolDce).titled("SymbolDCE")
}

pub(super) fn privatize_info() -> PassInfo {
    let create = |options: &crate::PassOptions<'_>| {
        Ok(Privatize { excluded: options.list("exclude")?.into_iter().map(Name::new).collect() })
    };
    PassInfo::configurable("symbol-privatize", "Make top-level symbols private", create)
        .titled("SymbolPrivatize")
        .option("exclude", "The symbols to leave as they are")
}

fn members(table: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    table.regions().flat_map(Region::ops)
}

struct SymbolDce;

impl Pass for SymbolDce {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        require_table(cx.op(), "SymbolDCE")?;
        let dead = dead_symbols(cx.op());
        cx.count("num-dce'd", dead.len());
        if !dead.is_empty() {
            let (module, _) = cx.edit();
            dead.into_iter().for_each(|symbol| module.erase_op(symbol));
        }
        Ok(())
    }

    fn looks_outside(&self, _op: Op<'_>) -> bool {
        true
    }
}

/// The outermost symbols inside `root` that neither the outside nor a live op refers to.
fn dead_symbols(root: Op<'_>) -> Vec<OpId> {
    // A table is hidden if nothing outside `root` can name what is in it.
    let hides = |op: Op<'_>| !is_symbol(op) || op.visibility() == Visibility::Private;
    let is_hidden = |table: Op<'_>| {
        let mut outward = std::iter::once(table).chain(table.ancestors()).take_while(|&op| op != root);
        root.parent().is_none() || hides(root) || outward.any(hides)
    };
    let (mut tables, mut live, mut candidates) = (SymbolTableCollection::new(), HashSet::new(), Vec::new());
    let mut pending = vec![root];
    while let Some(start) = pending.pop() {
        let mut walk = start.walk();
        let scope = start
            .parent()
            .and_then(|parent| std::iter::once(parent).chain(parent.ancestors()).find(|op| op.is_symbol_table()));
        while let Some(op) = walk.next() {
            for reference in op.symbol_references() {
                // The attributes of the root can only mean what is inside it.
                let named = resolve_path(&mut tables, scope.filter(|_| op != root).unwrap_or(root), reference);
                pending.extend(named.into_iter().filter(|&symbol| live.insert(symbol)));
            }
            if op.is_symbol_table() {
                walk.skip_content();
                let is_hidden = is_hidden(op);
                for member in members(op) {
                    let is_discardable = is_symbol(member)
                        && !member.is_used()
                        && (member.visibility() == Visibility::Private
                            || is_hidden && member.visibility() == Visibility::Nested);
                    if is_discardable {
                        candidates.push(member);
                    } else if live.insert(member) {
                        pending.push(member);
                    }
                }
            }
        }
    }
    candidates.into_iter().filter(|symbol| !live.contains(symbol)).map(OpId::from).collect()
}

struct Privatize {
    excluded: HashSet<Name>,
}

impl Pass for Privatize {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let is_included = |op: &Op<'_>| op.symbol_name().is_some_and(|name| !self.excluded.contains(&name));
        let symbols: Vec<OpId> =
            members(cx.op()).filter(|&op| is_symbol(op)).filter(is_included).map(OpId::from).collect();
        let ((module, _), private) = (cx.edit(), Attribute::string("private"));
        symbols.into_iter().for_each(|symbol| module.set_attribute(symbol, "sym_visibility", Some(private)));
        Ok(())
    }
}
