//! `--remove-dead-values`: what nothing observable needs goes, also from signatures, branches and loops.

mod liveness;

use hashbrown::HashMap;
use mlirs::dialects::func::ReturnOp;
use mlirs::dialects::{scf, ub};
use mlirs::pass::{PassContext, PassInfo, PassOptions, Rewriter, is_memory_effect_free};
use mlirs::support::rewrite::remake;
use mlirs::support::rewrite::signature;
use mlirs::{
    Attribute, BlockId, BranchOpInterface, CallOpInterface, InsertionPoint, Op, OpId, Region, Result, Type, ValueId,
};

use self::liveness::{Liveness, Node, is_editable, region_targets};
use crate::{aim, emit};

pub(crate) fn info() -> PassInfo {
    let create = |options: &PassOptions<'_>| {
        let simplifies = options.flag("canonicalize")?.unwrap_or(true);
        Ok(move |cx: &mut PassContext<'_>| run(cx, simplifies))
    };
    PassInfo::configurable("remove-dead-values", "Remove arguments, results and ops that nothing needs", create)
        .option("canonicalize", "Drop the dead values that scf ops carry, instead of leaving poison (default true)")
}

/// Which entries of a list stay.
type Mask = Vec<bool>;

#[derive(Default)]
struct Plan {
    erased: Vec<OpId>,
    /// Branches that never run.
    unreachable: Vec<OpId>,
    /// Operands that only become dead values.
    poisoned: Vec<(OpId, usize)>,
    blocks: Vec<(BlockId, Mask)>,
    /// The arguments and the results of each private function.
    signatures: HashMap<OpId, [Mask; 2]>,
    /// Calls and returns, with their function.
    calls: Vec<(OpId, OpId)>,
    returns: Vec<(OpId, OpId)>,
    branches: Vec<OpId>,
    with_regions: Vec<OpId>,
}

impl Plan {
    fn of(root: Op<'_>) -> Self {
        let liveness = Liveness::of(root);
        let mut plan = Self::default();
        let mut walk = root.walk();
        walk.next();
        plan.note_blocks(root, &liveness);
        while let Some(op) = walk.next() {
            if plan.note(op, &liveness) {
                plan.note_blocks(op, &liveness);
            } else {
                plan.erased.push(op.id());
                walk.skip_content();
            }
        }
        plan
    }

    fn note_blocks(&mut self, op: Op<'_>, liveness: &Liveness) {
        for block in op.regions().flat_map(Region::blocks) {
            let mask: Mask = block.arguments().map(|argument| liveness.is_live(argument)).collect();
            let is_signature = block.is_entry() && liveness.is_closed(op);
            if is_signature {
                let results = 0..signature(op).1.len();
                let results = results.map(|position| liveness.has(Node::Returned(op.id(), position)));
                self.signatures.insert(op.id(), [mask.clone(), results.collect()]);
            }
            if mask.contains(&false) && (is_signature || is_editable(block)) {
                self.blocks.push((block.id(), mask));
            }
        }
    }

    /// Says whether `op` stays.
    fn note(&mut self, op: Op<'_>, liveness: &Liveness) -> bool {
        let id = op.id();
        if let Some(callee) = liveness.closed_callee(op) {
            self.calls.push((id, callee));
        } else if let Some(function) = op.parent().filter(|&parent| op.is::<ReturnOp>() && liveness.is_closed(parent)) {
            self.returns.push((id, function.id()));
        } else if let Some(branch) = op.interface::<dyn BranchOpInterface>() {
            let passed: usize =
                (0..op.successors().len()).map(|index| branch.successor_operands(index).forwarded.len()).sum();
            let is_undecidable = op.operands().len() > passed && !liveness.is_live(op.operand(0));
            let never_runs = !liveness.has(Node::Op(id)) && is_undecidable && op.results().is_empty();
            if never_runs { &mut self.unreachable } else { &mut self.branches }.push(id);
        } else {
            let is_fixed =
                op.is_terminator() || op.symbol_name().is_some() || op.has_interface::<dyn CallOpInterface>();
            let is_needed = liveness.has(Node::Op(id))
                || op.is_symbol_table()
                || op.results().any(|result| liveness.is_live(result));
            if !is_fixed
                && !is_needed
                && (op.operands().any(|operand| !liveness.is_live(operand)) || is_memory_effect_free(op))
            {
                return false;
            }
            for (position, targets) in region_targets(op).into_iter().enumerate() {
                if !targets.is_empty() && !targets.into_iter().any(|target| liveness.is_live(target)) {
                    self.poisoned.push((id, position));
                }
            }
            if op.has_regions() && op.name().namespace() == scf::DIALECT.name() {
                self.with_regions.push(id);
            }
        }
        true
    }
}

fn kept<T: Copy>(list: &[T], mask: &[bool]) -> Vec<T> {
    list.iter().zip(mask).filter(|(_, is_kept)| **is_kept).map(|(&entry, _)| entry).collect()
}

fn keep_attributes(rewriter: &mut Rewriter<'_>, op: OpId, masks: &[Mask; 2]) {
    for (name, mask) in ["arg_attrs", "res_attrs"].into_iter().zip(masks) {
        let list = rewriter.op(op).attribute(name).and_then(Attribute::as_array).map(|list| kept(list, mask));
        let list = list.filter(|list| !list.is_empty()).map(|list| Attribute::array(&list));
        rewriter.modify(op, |module| module.set_attribute(op, name, list));
    }
}

/// Gives whatever still uses a value that is about to go a poison instead, which is added to `stand_ins`.
fn retire(rewriter: &mut Rewriter<'_>, value: ValueId, stand_ins: &mut Vec<ValueId>) {
    if rewriter.value(value).is_used() {
        let poison = poison_like(rewriter, value);
        rewriter.replace_all_uses(value, poison);
        stand_ins.push(poison);
    }
}

fn poison_like(rewriter: &mut Rewriter<'_>, value: ValueId) -> ValueId {
    let ty = rewriter.value(value).ty();
    emit!(rewriter, ub::PoisonOp(ty))
}

fn run(cx: &mut PassContext<'_>, simplifies: bool) -> Result {
    let plan = Plan::of(cx.op());
    let (module, root) = cx.edit();
    let rewriter = &mut Rewriter::before(module, root);
    let mut stand_ins = Vec::new();
    for &(op, position) in &plan.poisoned {
        aim(rewriter, op);
        let poison = poison_like(rewriter, rewriter.op(op).operand(position).id());
        rewriter.set_operand(op, position, poison);
    }
    for &branch in &plan.unreachable {
        aim(rewriter, branch);
        ub::UnreachableOp::build(rewriter);
        rewriter.erase_op(branch);
    }
    let masks: HashMap<BlockId, &Mask> = plan.blocks.iter().map(|(block, mask)| (*block, mask)).collect();
    for &branch in &plan.branches {
        let masks: Vec<Option<&&Mask>> = rewriter.op(branch).successors().map(|block| masks.get(&block.id())).collect();
        rewriter.edit_successor_operands(branch, |index, operands| {
            masks[index].inspect(|mask| *operands = kept(operands, mask));
        });
    }
    for &(op, function) in &plan.returns {
        let operands = kept(&rewriter.op(op).operands().ids(), &plan.signatures[&function][1]);
        rewriter.modify(op, |module| module.set_operands(op, &operands));
    }
    for &(call, function) in &plan.calls {
        // A function inside an op that is erased goes with its calls.
        if let Some(masks) = plan.signatures.get(&function) {
            shrink_call(rewriter, call, masks, &mut stand_ins);
        }
    }
    for &op in plan.erased.iter().rev() {
        aim(rewriter, op);
        rewriter.op(op).results().ids().into_iter().for_each(|result| retire(rewriter, result, &mut stand_ins));
        rewriter.erase_op(op);
    }
    for (block, mask) in &plan.blocks {
        let first = rewriter.block(*block).first_op().map(|op| op.id());
        rewriter.set_insertion_point(first.map_or(InsertionPoint::End(*block), InsertionPoint::Before));
        for (argument, _) in
            rewriter.block(*block).arguments().ids().into_iter().zip(mask).filter(|(_, is_kept)| !**is_kept)
        {
            retire(rewriter, argument, &mut stand_ins);
        }
        rewriter.retain_arguments(*block, |position| mask[position]);
    }
    for (&function, masks) in &plan.signatures {
        let (inputs, results) = signature(rewriter.op(function));
        let ty = Type::function(&kept(inputs, &masks[0]), &kept(results, &masks[1]));
        rewriter.modify(function, |module| module.set_attribute(function, "function_type", Some(ty.into())));
        keep_attributes(rewriter, function, masks);
    }
    for value in stand_ins {
        if let Some(poison) = rewriter.value(value).defining_op().filter(|op| !op.is_used()) {
            rewriter.erase_op(poison.id());
        }
    }
    for &op in plan.with_regions.iter().rev().filter(|_| simplifies) {
        aim(rewriter, op);
        scf::simplify_carried_values(rewriter, op);
    }
    Ok(())
}

fn shrink_call(rewriter: &mut Rewriter<'_>, call: OpId, masks: &[Mask; 2], stand_ins: &mut Vec<ValueId>) {
    let op = rewriter.op(call);
    let (operands, results) = (kept(&op.operands().ids(), &masks[0]), op.results().ids());
    let types = kept(&op.results().types().collect::<Vec<_>>(), &masks[1]);
    aim(rewriter, call);
    let new = remake(rewriter, call, &operands, &types);
    keep_attributes(rewriter, new, masks);
    for (old, new) in kept(&results, &masks[1]).into_iter().zip(rewriter.op(new).results().ids()) {
        rewriter.replace_all_uses(old, new);
    }
    results.into_iter().for_each(|result| retire(rewriter, result, stand_ins));
    rewriter.erase_op(call);
}
