//! A module that is edited for ever stops growing.

use std::collections::VecDeque;

use fastrand::Rng;
use mlirs_ir::*;

use crate::{add_holder, empty_module, state};

#[test]
fn slots_are_used_again_and_old_ids_stay_stale() {
    let mut module = empty_module();
    let body = module.body().id();
    let source = module.create_op(InsertionPoint::End(body), &state("test.source", &[], 1));
    let source = module.op(source).result(0).id();
    let mut rng = Rng::with_seed(0);
    let mut live = VecDeque::new();
    let mut stale = Vec::new();
    let mut sizes = Vec::new();
    for round in 0..20_000 {
        let (holder, region) = add_holder(&mut module, body);
        let block = module.append_block(region, &[(Type::I32, Location::UNKNOWN)]);
        let mut inner = state("test.op", &vec![source; rng.usize(..6)], rng.usize(1..6));
        inner.successors.push(block);
        let inner = module.create_op(InsertionPoint::End(block), &inner);
        module.set_operands(inner, &vec![source; rng.usize(..9)]);
        assert_eq!(module.op(inner).successor(0).id(), block);
        live.push_back((holder, block, module.op(inner).result(0).id()));
        if live.len() > 20 {
            let (holder, block, value) = live.remove(rng.usize(..live.len())).unwrap();
            module.erase_op(holder);
            stale.push((holder, block, value));
        }
        if round % 2000 == 1999 {
            let arena = module.body().arena();
            sizes.push(arena.op_slots() + arena.value_slots() + arena.block_slots());
        }
    }
    assert!(sizes[9] <= sizes[0] * 5 / 4, "{sizes:?}");
    for (op, block, value) in stale {
        assert!(module.get_op(op).is_none() && module.get_block(block).is_none() && module.get_value(value).is_none());
    }
    let operands = live.iter().map(|&(.., value)| module.value(value).defining_op().unwrap().operands().len());
    assert_eq!(module.value(source).uses().count(), operands.sum());
}
