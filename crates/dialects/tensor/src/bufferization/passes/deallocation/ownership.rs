//! Ends each block by freeing the buffers that it owns and does not pass on.
//!
//! Each buffer that a block or a region hands over goes with an `i1` that says whether the receiver owns it. A function
//! owns none of its arguments, and its caller owns all of its results but those marked as manual.

use hashbrown::{HashMap, HashSet};
use mlirs::pass::{EffectKind, Rewriter, effects_of};
use mlirs::{
    Attribute, BlockId, BranchOpInterface, Build, CallOpInterface, InsertionPoint, Module, Op, OpId,
    RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionId, Result, SymbolTableCollection, Type, ValueId,
    Values, Visibility,
};

use super::is_manual;
use super::liveness::live_buffers;
use mlirs::dialects::async_;
use mlirs::dialects::bufferization::canonicalize::dealloc::{Lists, boolean, known_boolean};
use mlirs::dialects::bufferization::canonicalize::view_source;
use mlirs::dialects::bufferization::func::{CallOp, FuncOp};
use mlirs::dialects::bufferization::models::functions::{dictionaries, set_dictionaries, set_signature, signature};
use mlirs::dialects::bufferization::{CloneOp, DeallocOp, MANUAL_DEALLOCATION, arith, cf, memref, scf};
use mlirs::support::rewrite::remake;

pub(super) fn run(module: &mut Module, root: OpId, is_dynamic: bool) -> Result {
    let functions: Vec<OpId> = module.op(root).walk().filter(|&op| is_function(op)).map(OpId::from).collect();
    let manual_results = manual_results(module.op(root));
    let mut tells_ownership = HashSet::new();
    if is_dynamic {
        let is_hidden =
            |function: Op<'_>| function.visibility() == Visibility::Private && !function.region(0).is_empty();
        tells_ownership.extend(functions.iter().copied().filter(|&function| is_hidden(module.op(function))));
        let mut symbols = SymbolTableCollection::new();
        for call in module.op(root).walk().of::<CallOp>() {
            if call.callee_attr().and_then(|name| symbols.lookup(*call, name)).is_some_and(is_hidden) {
                tells_ownership.insert(call.id());
            }
        }
    }
    for function in functions {
        let mut inserter = Inserter {
            rewriter: Rewriter::before(module, function),
            tells_ownership: &tells_ownership,
            manual_results: &manual_results,
            function,
            renamed: HashMap::new(),
        };
        inserter.visit_regions(function)?;
        if tells_ownership.contains(&function) {
            let op = module.op(function);
            let (inputs, results) = signature(op);
            let flags = results.iter().filter(|ty| ty.is_memref()).map(|_| Type::I1);
            let results: Vec<Type> = results.iter().copied().chain(flags).collect();
            let attributes = dictionaries(op, "res_attrs", results.len());
            set_signature(module, function, inputs, &results);
            set_dictionaries(module, function, "res_attrs", &attributes);
        }
    }
    Ok(())
}

fn is_function(op: Op<'_>) -> bool {
    op.is::<FuncOp>() || op.is::<async_::FuncOp>()
}

/// The position of each result that is marked as manual, with its function and with each call of that.
fn manual_results(root: Op<'_>) -> HashSet<(OpId, usize)> {
    let mut symbols = SymbolTableCollection::new();
    let mut found = HashSet::new();
    for op in root.walk() {
        let function = match op.downcast::<CallOp>() {
            Some(call) => call.callee_attr().and_then(|name| symbols.lookup(op, name)),
            None => Some(op).filter(|op| op.is::<FuncOp>()),
        };
        let Some(function) = function.filter(|function| function.attribute("res_attrs").is_some()) else { continue };
        for (position, marks) in dictionaries(function, "res_attrs", signature(function).1.len()).iter().enumerate() {
            found.extend(marks.get(MANUAL_DEALLOCATION).map(|_| (op.id(), position)));
        }
    }
    found
}

/// Whether the buffers that enter and leave the regions of `op` go with flags.
fn passes_flags(op: Op<'_>) -> bool {
    op.has_interface::<dyn RegionBranchOpInterface>() && !is_manual(op)
}

fn buffers(values: Values<'_>) -> Vec<ValueId> {
    values.filter(|value| value.ty().is_memref()).map(ValueId::from).collect()
}

/// The buffers that a block may have to free.
#[derive(Default)]
struct Owned {
    /// Each with whether it does.
    list: Vec<(ValueId, ValueId)>,
    /// The same for those and for their views.
    flags: HashMap<ValueId, ValueId>,
}

impl Owned {
    fn add(&mut self, buffer: ValueId, flag: ValueId) {
        self.list.push((buffer, flag));
        self.flags.insert(buffer, flag);
    }
}

struct Inserter<'a> {
    rewriter: Rewriter<'a>,
    /// The functions and calls that give a flag with each buffer.
    tells_ownership: &'a HashSet<OpId>,
    manual_results: &'a HashSet<(OpId, usize)>,
    function: OpId,
    /// For each result of an op that has been given flags, the new result.
    renamed: HashMap<ValueId, ValueId>,
}

impl Inserter<'_> {
    fn move_before(&mut self, op: OpId) {
        let location = self.rewriter.op(op).location();
        self.rewriter.set_insertion_point(InsertionPoint::Before(op));
        self.rewriter.set_location(location);
    }

    fn live_into(&self, block: BlockId, live: &HashMap<BlockId, Vec<ValueId>>) -> Vec<ValueId> {
        live.get(&block).into_iter().flatten().map(|buffer| *self.renamed.get(buffer).unwrap_or(buffer)).collect()
    }

    fn visit_regions(&mut self, op: OpId) -> Result {
        let regions: Vec<RegionId> = self.rewriter.op(op).regions().map(|region| region.id()).collect();
        for region in regions {
            let live = live_buffers(self.rewriter.region(region));
            for block in self.rewriter.region(region).blocks().map(BlockId::from).collect::<Vec<_>>() {
                self.visit_block(op, block, &live)?;
            }
        }
        Ok(())
    }

    fn visit_block(&mut self, parent: OpId, id: BlockId, live: &HashMap<BlockId, Vec<ValueId>>) -> Result {
        let block = self.rewriter.block(id);
        let ops: Vec<OpId> = block.ops().map(OpId::from).collect();
        let location = self.rewriter.op(parent).location();
        let mut owned = Owned::default();
        // The entry of any other op borrows its arguments.
        if !block.is_entry() || passes_flags(self.rewriter.op(parent)) {
            for buffer in buffers(block.arguments()).into_iter().chain(self.live_into(id, live)) {
                owned.add(buffer, self.rewriter.add_argument(id, Type::I1, location));
            }
        }
        for op in ops {
            if is_function(self.rewriter.op(op)) {
                continue;
            }
            self.visit_regions(op)?;
            self.move_before(op);
            let op_view = self.rewriter.op(op);
            if op_view.has_successors() {
                return self.branch(op, &owned, live);
            } else if op_view.is_terminator() {
                return self.leave(parent, op, &owned);
            }
            self.visit_op(op, &mut owned)?;
        }
        if !owned.list.is_empty() {
            let ends_unknown = self.rewriter.block(id).last_op().filter(|op| op.name().spec().is_none());
            if let Some(op) = ends_unknown {
                return Err(op.error("may be a terminator, so the buffers of its block cannot be freed"));
            }
            self.rewriter.set_insertion_point(InsertionPoint::End(id));
            self.release(&owned, &[]);
        }
        Ok(())
    }

    fn visit_op(&mut self, id: OpId, owned: &mut Owned) -> Result {
        let op = self.rewriter.op(id);
        let results = buffers(op.results());
        if op.is::<DeallocOp>() {
            return Err(op.location().error("No deallocation operations must be present when running this pass!"));
        }
        let is_manual = is_manual(op);
        if is_manual && (op.has_regions() || op.has_interface::<dyn CallOpInterface>()) {
            return Ok(());
        }
        let entering = op.interface::<dyn RegionBranchOpInterface>().map(|branches| {
            let entries = branches.successor_regions(None);
            entries.first().map_or(0, |to| buffers(branches.entry_successor_operands(to.region)).len())
        });
        if let Some(count) = entering {
            let borrowed: Vec<ValueId> = (0..count).map(|_| boolean(&mut self.rewriter, false)).collect();
            self.append_operands(id, &borrowed);
            self.add_result_flags(id, owned);
            return Ok(());
        }
        if self.tells_ownership.contains(&id) {
            self.add_result_flags(id, owned);
            return Ok(());
        }
        if op.has_interface::<dyn CallOpInterface>() {
            self.rewriter.set_insertion_point(InsertionPoint::After(id));
            for result in results {
                if self.manual_results.contains(&(id, self.rewriter.value(result).index())) {
                    // It may be a buffer that the caller has already, which simplification must know.
                    self.rewriter.module_mut().set_attribute(id, MANUAL_DEALLOCATION, Some(Attribute::UNIT));
                } else {
                    owned.add(result, boolean(&mut self.rewriter, true));
                }
            }
            return Ok(());
        }
        if results.is_empty() && !op.operands().types().any(|ty| ty.is_memref()) {
            return Ok(());
        }
        if op.has_regions() && !results.is_empty() {
            return Err(op
                .location()
                .error("All operations with attached regions need to implement the RegionBranchOpInterface."));
        }
        let effects = effects_of(op);
        if effects.is_none() && op.name().spec().is_none() {
            return Err(op.location().error("ops with unknown memory side effects are not supported"));
        }
        let affected = |kind: EffectKind| -> Vec<ValueId> {
            let on_heap = effects.iter().flatten().filter(|it| it.kind == kind && it.resource == "DefaultResource");
            let values = on_heap.filter_map(|effect| effect.value).filter(|value| value.ty().is_memref());
            values.filter(|_| !op.has_regions()).map(ValueId::from).collect()
        };
        let freed = affected(EffectKind::Free);
        let allocated = affected(EffectKind::Allocate);
        if !freed.is_empty() && !is_manual {
            return Err(op.location().error("memory free side-effect on MemRef value not supported!"));
        }
        if let Some(view) = op.results().first().filter(|result| result.ty().is_memref())
            && let Some(&flag) = view_source(view).and_then(|source| owned.flags.get(&source.id()))
        {
            owned.flags.insert(view.id(), flag);
        }
        for buffer in freed {
            let flag = self.flag(buffer, owned);
            let one = boolean(&mut self.rewriter, true);
            let negation = arith::XOrIOp::build(&mut self.rewriter, flag, one);
            let is_borrowed = self.rewriter.result(negation);
            cf::AssertOp::build(&mut self.rewriter, is_borrowed, "expected that the block does not have ownership");
        }
        self.rewriter.set_insertion_point(InsertionPoint::After(id));
        for buffer in allocated.into_iter().filter(|buffer| !is_manual && results.contains(buffer)) {
            owned.add(buffer, boolean(&mut self.rewriter, true));
        }
        Ok(())
    }

    /// Whether the block surely owns `buffer`.
    fn flag(&mut self, buffer: ValueId, owned: &Owned) -> ValueId {
        owned.flags.get(&buffer).copied().unwrap_or_else(|| boolean(&mut self.rewriter, false))
    }

    /// Lengthens the last group of operands.
    fn append_operands(&mut self, id: OpId, more: &[ValueId]) {
        let op = self.rewriter.op(id);
        let last = op.name().spec().and_then(|spec| spec.operands.len().checked_sub(1));
        if let Some(group) = last.filter(|_| !more.is_empty()) {
            let operands = [&op.operand_group(group).ids(), more].concat();
            self.rewriter.module_mut().set_operand_group(id, group, &operands);
        }
    }

    /// Gives `id` a flag for each buffer among its results.
    fn add_result_flags(&mut self, id: OpId, owned: &mut Owned) {
        let op = self.rewriter.op(id);
        let count = op.results().len();
        let mut types: Vec<Type> = op.results().types().collect();
        types.extend(buffers(op.results()).iter().map(|_| Type::I1));
        if types.len() == count {
            return;
        }
        let operands = op.operands().ids();
        let new = remake(&mut self.rewriter, id, &operands, &types);
        let results = self.rewriter.op(new).results().ids();
        self.renamed.extend(self.rewriter.op(id).results().map(ValueId::from).zip(results.iter().copied()));
        self.rewriter.replace_op(id, &results[..count]);
        for (buffer, &flag) in buffers(self.rewriter.op(new).results()).into_iter().zip(&results[count..]) {
            owned.add(buffer, flag);
        }
    }

    /// Frees what the block owns, but for `retained`. Gives whether each of those is now owned.
    fn release(&mut self, owned: &Owned, retained: &[ValueId]) -> Vec<ValueId> {
        if owned.list.is_empty() && retained.is_empty() {
            return Vec::new();
        }
        let bases = owned.list.iter().map(|&(buffer, flag)| (self.base(buffer), flag)).collect();
        let op = Lists { owned: bases, retained: retained.to_vec() }.build(&mut self.rewriter);
        self.rewriter.op(op).results().ids()
    }

    /// The whole allocation of which `buffer` may be a view.
    fn base(&mut self, buffer: ValueId) -> ValueId {
        let ty = self.rewriter.value(buffer).ty();
        let op = match Type::memref(&[], ty.element_type_or_self(), None, ty.memory_space()) {
            Ok(point) if ty.shape().is_none() => {
                memref::ReinterpretCastOp::build(&mut self.rewriter, point, buffer, &[], &[], &[], &[0], &[], &[])
            }
            Ok(point) if memref::StridedLayout::of(ty).is_some() => {
                let mut state =
                    mlirs::OpState::new(memref::ExtractStridedMetadataOp::op_name(), self.rewriter.location());
                state.operands.push(buffer);
                state.result_types.push(point);
                state.result_types.extend((0..1 + 2 * ty.shape().map_or(0, <[_]>::len)).map(|_| Type::INDEX));
                self.rewriter.create(&state)
            }
            _ => return buffer,
        };
        self.rewriter.op(op).result(0).id()
    }

    fn branch(&mut self, id: OpId, owned: &Owned, live: &HashMap<BlockId, Vec<ValueId>>) -> Result {
        let count = self.rewriter.op(id).successors().len();
        for index in 0..count {
            let op = self.rewriter.op(id);
            let target = op.successor(index).id();
            let passed = op.interface::<dyn BranchOpInterface>().map(|branch| branch.successor_operands(index));
            let Some(passed) = passed.filter(|passed| passed.produced == 0) else {
                if owned.list.is_empty()
                    && !live.contains_key(&target)
                    && buffers(op.successor(index).arguments()).is_empty()
                {
                    continue;
                }
                return Err(op.error("must implement BranchOpInterface for the buffers of its block to be freed"));
            };
            let operands = passed.forwarded.ids();
            let types: Vec<Type> = passed.forwarded.types().collect();
            let mut retained = buffers(passed.forwarded);
            retained.extend(self.live_into(target, live));
            if owned.list.is_empty() && retained.is_empty() {
                continue;
            }
            if op.is::<cf::BranchOp>() {
                let flags = self.release(owned, &retained);
                self.append_operands(id, &flags);
                continue;
            }
            // What is freed depends on the edge, so the edge gets a block.
            let Some(region) = op.parent_region().map(|region| region.id()) else { continue };
            let edge = self.rewriter.enter_new_block(region, &types);
            let flags = self.release(owned, &retained);
            cf::BranchOp::build(&mut self.rewriter, &[operands, flags].concat(), target);
            self.rewriter.module_mut().set_successor(id, index, edge);
        }
        Ok(())
    }

    fn leave(&mut self, parent: OpId, id: OpId, owned: &Owned) -> Result {
        let op = self.rewriter.op(id);
        let mut retained = buffers(op.operands());
        if is_manual(self.rewriter.op(parent)) {
            self.release(owned, &retained);
            return Ok(());
        }
        let has_flags = self.tells_ownership.contains(&parent) || passes_flags(self.rewriter.op(parent));
        let is_understood = op.interface::<dyn RegionBranchTerminatorOpInterface>().is_some();
        if !retained.is_empty() && (!is_understood || !has_flags && parent != self.function) {
            return Err(op.error("passes on a buffer, but its parent does not say where"));
        }
        if !has_flags {
            for (position, buffer) in op.operands().ids().into_iter().enumerate() {
                if self.rewriter.value(buffer).ty().is_memref() && !self.manual_results.contains(&(parent, position)) {
                    let given = self.give_away(buffer, owned);
                    self.rewriter.set_operand(id, position, given);
                }
            }
            retained = buffers(self.rewriter.op(id).operands());
        }
        let flags = self.release(owned, &retained);
        if has_flags {
            self.append_operands(id, &flags);
        }
        Ok(())
    }

    /// `buffer` if the block owns it, and else a copy.
    fn give_away(&mut self, buffer: ValueId, owned: &Owned) -> ValueId {
        let flag = self.flag(buffer, owned);
        if known_boolean(self.rewriter.value(flag)) == Some(true) {
            return buffer;
        }
        let ty = self.rewriter.value(buffer).ty();
        let point = self.rewriter.insertion_point();
        let choice = scf::IfOp::build(&mut self.rewriter, &[ty], flag);
        for (index, copies) in [false, true].into_iter().enumerate() {
            self.rewriter.enter_new_block(self.rewriter.op(choice).region(index).id(), &[]);
            let copy = copies.then(|| CloneOp::build(&mut self.rewriter, ty, buffer));
            let given = copy.map_or(buffer, |op| self.rewriter.result(op));
            scf::YieldOp::build(&mut self.rewriter, &[given]);
        }
        self.rewriter.set_insertion_point(point);
        self.rewriter.result(choice)
    }
}
