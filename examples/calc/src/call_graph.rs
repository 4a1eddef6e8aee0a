//! Which functions call which. It knows only the call interfaces, so it works on any dialect, and on a mix of them.

use std::collections::HashSet;

use mlirs::prelude::*;

/// The functions that a call of `function` may run, nearest first. It is among them only if it is recursive.
pub fn reachable<'a>(function: Op<'a>, symbols: &mut SymbolTableCollection) -> Vec<Op<'a>> {
    let (mut found, mut seen, mut visited) = (Vec::new(), HashSet::new(), 0);
    let mut caller = Some(function);
    while let Some(op) = caller {
        let body = op.interface::<dyn CallableOpInterface>().and_then(|callable| callable.callable_region());
        let calls = body.into_iter().flat_map(Region::walk).filter_map(Op::interface::<dyn CallOpInterface>);
        found.extend(calls.filter_map(|call| call.resolve_callable_in(symbols)).filter(|&callee| seen.insert(callee)));
        caller = found.get(visited).copied();
        visited += 1;
    }
    found
}

/// A warning for each function that calls itself, directly or not. Calc has no condition that could end that.
pub fn recursion_warnings(module: &Module) -> Vec<Diagnostic> {
    let mut symbols = SymbolTableCollection::new();
    let functions = module.walk_interface::<dyn CallableOpInterface>().map(|function| function.as_op());
    let recursive = functions.filter(|&function| reachable(function, &mut symbols).contains(&function));
    recursive.map(|function| function.warning("calls itself")).collect()
}
