//! Finds each `tensor.empty` whose elements, once written, are inserted in another tensor.

use hashbrown::HashSet;
use mlirs::{CastOpInterface, Module, OpId, Result};

use super::super::bufferizable::Aliasing;
use super::super::tensor::EmptyOp;
use super::conflicts::insertion;
use super::{Analysis, OneShotOptions, Program, Summary};

/// An operand that is a `tensor.empty`, and could as well be the part that `inserter` replaces.
pub(crate) struct EmptyUse {
    pub(crate) inserter: OpId,
    pub(crate) user: OpId,
    pub(crate) operand: usize,
}

pub(crate) fn find_empty_uses(module: &Module, root: OpId) -> Result<Vec<EmptyUse>> {
    let options = OneShotOptions {
        allow_return_allocs_from_loops: true,
        bufferize_function_boundaries: true,
        ..OneShotOptions::default()
    };
    let (mut program, scopes) = Program::new(module.op(root), &options);
    let mut found = Vec::new();
    for (scope, is_ordered) in scopes {
        let analysis = Analysis::run(&program, module.op(scope), false)?;
        for &node in &analysis.outline.post_order {
            analysis.trace_insertion(node, &mut found);
        }
        let summary = is_ordered.then(|| Summary::of(module.op(scope), &analysis));
        drop(analysis);
        program.summaries.extend(summary.map(|summary| (scope, summary)));
    }
    Ok(found)
}

impl Analysis<'_> {
    fn trace_insertion(&self, node: usize, found: &mut Vec<EmptyUse>) {
        let inserter = self.outline.nodes[node].op;
        let Some((part, _)) = insertion(inserter) else { return };
        let is_part = |&index: &usize| self.flow.operands[index].position == part && self.is_in_place[index];
        let mut pending: Vec<usize> = self.flow.operands_of[node].clone().filter(is_part).collect();
        let mut seen = HashSet::new();
        while let Some(index) = pending.pop() {
            let operand = &self.flow.operands[index];
            let value = self.outline.tensors[operand.tensor].value;
            let Some(maker) = value.defining_op().filter(|_| seen.insert(operand.tensor)) else { continue };
            if maker.is::<EmptyOp>() {
                let user = self.outline.nodes[operand.node].op.id();
                found.push(EmptyUse { inserter: inserter.id(), user, operand: operand.position });
            }
            for &(source, aliasing) in &self.flow.tensors[operand.tensor].sources {
                let ty = self.outline.tensors[self.flow.operands[source].tensor].value.ty();
                if aliasing != Aliasing::Unknown && (ty == value.ty() || maker.has_interface::<dyn CastOpInterface>()) {
                    pending.push(source);
                }
            }
        }
    }
}
