//! Symbols, symbol tables, and functions.

use crate::symbols::{SYMBOL_NAME, SYMBOL_VISIBILITY};
use crate::{
    Attribute, AttributeSite, CallableOpInterface, Conventional, Dictionary, Op, Region, Result, SymbolTableCollection,
    SymbolUserOpInterface, Visibility, parallel,
};

pub(super) fn verify_symbol(op: Op<'_>) -> Result {
    if op.symbol_name().is_none() {
        let is_optional =
            op.name().spec().is_some_and(|spec| spec.properties.iter().any(|p| p.name == SYMBOL_NAME && p.is_optional));
        return match is_optional && op.attribute(SYMBOL_NAME).is_none() {
            true => Ok(()),
            false => Err(op.error(format!("requires string attribute '{SYMBOL_NAME}'"))),
        };
    }
    if let Some(visibility) = Conventional::SymbolVisibility.of(op) {
        match visibility.as_bytes() {
            Some(b"public" | b"private" | b"nested") => {}
            Some(_) => {
                return Err(op.error(format!(
                    r#"visibility expected to be one of ["public", "private", "nested"], but got {visibility}"#
                )));
            }
            None => {
                return Err(op.error(format!(
                    "requires visibility attribute '{SYMBOL_VISIBILITY}' to be a string attribute, but got {visibility}"
                )));
            }
        }
    }
    if is_declaration(op) && op.visibility() == Visibility::Public {
        return Err(op.error("symbol declaration cannot have public visibility"));
    }
    match op.parent() {
        Some(parent) if parent.name().is_registered() && !parent.is_symbol_table() => {
            Err(op.error("symbol's parent must have the SymbolTable trait"))
        }
        _ => Ok(()),
    }
}

/// Only the op can say that it merely declares a symbol; a function's `.td` does so with this trait.
fn is_declaration(op: Op<'_>) -> bool {
    op.flags().is_declaration_when_empty && op.regions().all(Region::is_empty)
}

pub(super) fn verify_table(op: Op<'_>, threads: usize) -> Result {
    if op.regions().len() != 1 {
        return Err(op.error("Operations with a 'SymbolTable' must have exactly one region"));
    }
    let Some(block) = op.region(0).single_block() else {
        return Err(op.error("Operations with a 'SymbolTable' must have exactly one block"));
    };
    let members: Vec<_> = block.ops().map(Op::id).collect();
    let names = parallel::map(
        threads.min(parallel::thread_count(op.context(), members.len())),
        members,
        || (),
        |(), member| op.module().op(member).symbol_name(),
    );
    let mut seen = hashbrown::HashSet::with_capacity(names.len());
    let Some(name) = names.into_iter().flatten().find(|&name| !seen.insert(name)) else { return Ok(()) };
    let mut places = block.ops().filter(|member| member.symbol_name() == Some(name)).map(Op::location);
    let (earlier, later) = (places.next().unwrap_or(op.location()), places.next().unwrap_or(op.location()));
    let error = later.error(format!("redefinition of symbol named '{name}'"));
    Err(error.with_note(earlier.position(), "see existing symbol definition here"))
}

/// Checks `users`: the symbol users in a table, but not those in the tables inside it.
pub(super) fn verify_uses<'a>(table: Op<'a>, users: Vec<Op<'a>>, threads: usize) -> Result {
    let mut symbols = SymbolTableCollection::new();
    if !users.is_empty() {
        symbols.table(table);
    }
    let threads = threads.min(parallel::thread_count(table.context(), 4 * users.len()));
    let verify = |symbols: &mut SymbolTableCollection, op: Op<'a>| {
        let user = op.interface::<dyn SymbolUserOpInterface>()?;
        user.verify_symbol_uses(symbols).err().map(|error| (op.id(), error))
    };
    let mut errors: hashbrown::HashMap<_, _> =
        parallel::map(threads, users, || symbols.clone(), verify).into_iter().flatten().collect();
    if errors.is_empty() {
        return Ok(());
    }
    table.walk().find_map(|op| errors.remove(&op.id())).map_or(Ok(()), Err)
}

pub(super) fn verify_function(op: Op<'_>) -> Result {
    let Some(function) = op.interface::<dyn CallableOpInterface>() else { return Ok(()) };
    let inputs = function.argument_types();
    verify_signature_attributes(
        op,
        Conventional::ArgumentAttributes,
        "argument",
        inputs.len(),
        AttributeSite::Argument,
    )?;
    verify_signature_attributes(
        op,
        Conventional::ResultAttributes,
        "result",
        function.result_types().len(),
        AttributeSite::Result,
    )?;
    if op.regions().len() != 1 {
        return Err(op.error("expects one region"));
    }
    let Some(entry) = op.region(0).entry_block() else { return Ok(()) };
    // Such a function may have more arguments than its type shows, as one with GPU memory attributions has.
    let checks_itself = !op.flags().is_declaration_when_empty && !op.has_interface::<dyn CallableOpInterface>();
    if entry.arguments().len() < inputs.len() || (entry.arguments().len() > inputs.len() && !checks_itself) {
        return Err(op.error(format!("entry block must have {} arguments to match function signature", inputs.len())));
    }
    match entry.arguments().types().zip(inputs).enumerate().find(|(_, (actual, declared))| actual != *declared) {
        Some((index, (actual, declared))) => Err(op.error(format!(
            "type of entry block argument #{index}('{actual}') must match the type of the corresponding argument in \
             function signature('{declared}')"
        ))),
        None => Ok(()),
    }
}

fn verify_signature_attributes(
    op: Op<'_>,
    attribute: Conventional,
    what: &str,
    count: usize,
    site: fn(usize) -> AttributeSite,
) -> Result {
    let Some(dictionaries) = attribute.of(op).and_then(Attribute::as_array) else { return Ok(()) };
    if dictionaries.len() != count {
        return Err(op.error(format!(
            "expects {what} attribute array to have the same number of elements as the number of function {what}s, \
             got {}, but expected {count}",
            dictionaries.len()
        )));
    }
    for (index, &item) in dictionaries.iter().enumerate() {
        let Some(dictionary) = item.downcast::<Dictionary>() else {
            return Err(
                op.error(format!("expects {what} attribute dictionary to be a DictionaryAttr, but got `{item}`"))
            );
        };
        for &attribute in dictionary.entries() {
            if !attribute.name.as_bytes().contains(&b'.') {
                return Err(op.error(format!("{what}s may only have dialect attributes")));
            }
            super::verify_discardable(op, site(index), attribute)?;
        }
    }
    Ok(())
}
