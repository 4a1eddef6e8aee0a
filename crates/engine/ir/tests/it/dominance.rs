//! Dominance on random graphs, held against its definition.

use fastrand::Rng;
use mlirs_ir::*;

use crate::{add_holder, empty_module, state};

/// The blocks that a path from the entry reaches without passing through `removed`.
fn reached(edges: &[Vec<usize>], removed: Option<usize>) -> Vec<bool> {
    let (mut seen, mut pending) = (vec![false; edges.len()], vec![0]);
    while let Some(block) = pending.pop() {
        if Some(block) != removed && !std::mem::replace(&mut seen[block], true) {
            pending.extend(&edges[block]);
        }
    }
    seen
}

#[test]
fn a_block_dominates_what_cannot_be_reached_without_it() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let count = rng.usize(2..14);
        let edges: Vec<Vec<_>> =
            (0..count).map(|_| (0..rng.usize(..4)).map(|_| rng.usize(1..count)).collect()).collect();
        let mut module = empty_module();
        let body = module.body().id();
        let (_, region) = add_holder(&mut module, body);
        let blocks: Vec<_> = (0..count).map(|_| module.append_block(region, &[])).collect();
        for (&block, targets) in blocks.iter().zip(&edges) {
            module.create_op(InsertionPoint::End(block), &state("test.value", &[], 1));
            let mut branch = state("test.branch", &[], 0);
            branch.successors.extend(targets.iter().map(|&target| blocks[target]));
            module.create_op(InsertionPoint::End(block), &branch);
        }

        let blocks: Vec<_> = module.region(region).blocks().collect();
        let (tree, mut dominance) = (DominatorTree::new(module.region(region)), Dominance::new());
        let is_reachable = reached(&edges, None);
        assert_eq!(blocks.iter().map(|&block| tree.is_reachable(block)).collect::<Vec<_>>(), is_reachable);
        let dominates = |a: usize, b: usize| !reached(&edges, Some(a))[b];
        for b in (0..count).filter(|&b| is_reachable[b]) {
            for a in 0..count {
                assert_eq!(tree.dominates(blocks[a], blocks[b]), dominates(a, b), "{a} over {b} in {edges:?}");
                let (value, user) = (blocks[a].first_op().unwrap().result(0), blocks[b].last_op().unwrap());
                assert_eq!(dominance.value_dominates(value, user), dominates(a, b), "{a} over {b} in {edges:?}");
            }
            let others: Vec<_> = (0..count).filter(|&a| a != b && dominates(a, b)).collect();
            let closest = others.iter().find(|&&a| others.iter().all(|&other| dominates(other, a)));
            assert_eq!(tree.immediate_dominator(blocks[b]), closest.map(|&a| blocks[a].id()), "{b} in {edges:?}");
        }
    }
}
