//! Tests of the IR through its public API, with ops that no dialect declares.

mod copies;
mod dominance;
mod editing;
mod misuse;
mod reuse;
mod symbols;
mod uniquing;

use mlirs_ir::*;

fn empty_module() -> Module {
    Module::new(&Context::builder().allow_unregistered_dialects(true).build(), Location::UNKNOWN)
}

fn state(name: &str, operands: &[ValueId], results: usize) -> OpState {
    let mut state = OpState::new(OpName::unregistered(name), Location::UNKNOWN);
    state.operands.extend(operands.iter().copied());
    state.result_types.resize(results, Type::I32);
    state
}

/// Appends an op with one empty region, which is not isolated.
fn add_holder(module: &mut Module, block: BlockId) -> (OpId, RegionId) {
    let mut state = state("test.holder", &[], 0);
    let region = module.create_region(block, state.name());
    state.regions.push(region);
    (module.create_op(InsertionPoint::End(block), &state), region)
}

/// Appends a named `builtin.module`, which is isolated and a symbol table.
fn add_module(module: &mut Module, block: BlockId, name: &str) -> (OpId, BlockId) {
    let mut state = OpState::new(module.root().name(), Location::UNKNOWN);
    state.set_attribute("sym_name", Name::new(name));
    let op = module.create_op(InsertionPoint::End(block), &state);
    (op, module.append_block(module.op(op).region(0).id(), &[]))
}
