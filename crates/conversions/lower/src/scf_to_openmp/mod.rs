//! `--convert-scf-to-openmp`: each `scf.parallel` as a loop that a new team of threads shares.

mod reductions;

use hashbrown::HashMap;
use mlirs::dialects::{llvm, memref, omp, scf};
use mlirs::pass::{Pass, PassContext, PassInfo, Rewriter};
use mlirs::{Attribute, Build, InsertionPoint, Op, OpId, Result, SymbolTable, Type, ValueId};

use crate::building::RewriterExt;
use crate::llvm_common::types::pointer;
use crate::{BuildLlvm, BuildOps};
use reductions::Reduction;

struct ToOpenMp {
    /// `None` leaves it to the runtime.
    threads: Option<i32>,
}

pub(crate) fn info() -> PassInfo {
    PassInfo::configurable("convert-scf-to-openmp", "Share the iterations of scf.parallel among threads", |options| {
        Ok(ToOpenMp { threads: options.value::<i32>("num-threads")?.filter(|&count| count > 0) })
    })
    .option("num-threads", "How many threads each loop gets (default: as many as the runtime chooses)")
    .on(mlirs::ModuleOp::op_name().as_str())
}

impl Pass for ToOpenMp {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let loops = cx.op().walk().of::<scf::ParallelOp>();
        let loops = loops.map(|op| Ok((op.id(), reductions_of(*op)?))).collect::<Result<Vec<_>>>()?;
        let (module, root) = cx.edit();
        let rewriter = &mut Rewriter::before(module, root);
        let mut tables = HashMap::new();
        for (op, reductions) in loops {
            rewriter.start_at(op);
            let names = declare_all(rewriter, op, &reductions, &mut tables);
            self.convert(rewriter, op, &names);
        }
        Ok(())
    }
}

fn terminator(counted: Op<'_>) -> Op<'_> {
    counted.region(0).entry_block().and_then(|body| body.last_op()).expect("an scf.parallel ends with scf.reduce")
}

fn reductions_of(counted: Op<'_>) -> Result<Vec<Reduction>> {
    terminator(counted).regions().map(Reduction::recognize).collect()
}

/// Declares the reductions of a loop just before the function that it is in, and gives their names.
fn declare_all(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    reductions: &[Reduction],
    tables: &mut HashMap<OpId, SymbolTable>,
) -> Vec<Attribute> {
    if reductions.is_empty() {
        return Vec::new();
    }
    let mut member = rewriter.op(op);
    while let Some(parent) = member.parent().filter(|parent| !parent.is_symbol_table()) {
        member = parent;
    }
    let scope = member.parent().expect("the pass runs on a module");
    let table = tables.entry(scope.id()).or_insert_with(|| SymbolTable::new(scope));
    let before = InsertionPoint::Before(member.id());
    let end = terminator(rewriter.op(op)).id();
    rewriter.set_location(rewriter.op(end).location());
    let declare = |(index, reduction): (usize, &Reduction)| {
        let combiner = rewriter.op(end).region(index).id();
        let declaration = rewriter.at(before, |rewriter| reduction.declare(rewriter, combiner));
        Attribute::symbol_ref(table.insert(rewriter.module_mut(), declaration))
    };
    reductions.iter().enumerate().map(declare).collect()
}

fn set(rewriter: &mut Rewriter<'_>, op: OpId, name: &str, value: Attribute) {
    rewriter.modify(op, |module| module.set_attribute(op, name, Some(value)));
}

impl ToOpenMp {
    fn convert(&self, rewriter: &mut Rewriter<'_>, op: OpId, reductions: &[Attribute]) {
        rewriter.start_at(op);
        let [starts, ends, steps, initial] = [0, 1, 2, 3].map(|group| rewriter.op(op).operand_group(group).ids());
        let address = pointer();
        let one = rewriter.integer(Type::I64, 1);
        let make_slot = |&value: &ValueId| {
            let ty = rewriter.type_of(value);
            let slot = llvm::AllocaOp::build(rewriter, address, one, ty);
            let slot = rewriter.result(slot);
            llvm::StoreOp::build(rewriter, value, slot);
            slot
        };
        let slots: Vec<ValueId> = initial.iter().map(make_slot).collect();

        let threads = self.threads.map(|count| rewriter.integer(Type::I32, count.into()));
        let team = omp::ParallelOp::build(rewriter, &[], &[], None, threads, &[], &[]);
        rewriter.enter_region(team, 0, &[]);
        let wrapper = omp::WsloopOp::build(rewriter, &[], &[], &[], &[], &[], &slots, None);
        omp::TerminatorOp::build(rewriter);
        if !slots.is_empty() {
            let by_value = Attribute::dense_array(Type::I1, &vec![0; slots.len()]).expect("each flag is a byte");
            set(rewriter, wrapper, "reduction_syms", Attribute::array(reductions));
            set(rewriter, wrapper, "reduction_byref", by_value);
        }
        let totals = rewriter.enter_region(wrapper, 0, &vec![address; slots.len()]);
        let nest = omp::LoopNestOp::build(rewriter, &starts, &ends, &steps);
        set(rewriter, nest, "collapse_num_loops", Attribute::integer(Type::I64, starts.len() as i64));
        let counters = rewriter.enter_region(nest, 0, &vec![Type::INDEX; starts.len()]);

        // Each iteration gives back the stack that it takes.
        let scope = memref::AllocaScopeOp::build(rewriter, &[]);
        omp::YieldOp::build(rewriter, &[]);
        rewriter.enter_region(scope, 0, &[]);
        let exit = memref::AllocaScopeReturnOp::build(rewriter, &[]);
        let end = terminator(rewriter.op(op));
        let body = end.block().expect("it is in the loop").id();
        let end = end.id();
        rewriter.merge_block(body, InsertionPoint::Before(exit), &counters);
        accumulate(rewriter, end, &totals);

        rewriter.start_at(op);
        let load = |(&slot, &value): (&ValueId, &ValueId)| rewriter.load(slot, rewriter.type_of(value));
        let results: Vec<ValueId> = slots.iter().zip(&initial).map(load).collect();
        rewriter.replace_op(op, &results);
    }
}

/// Replaces an `scf.reduce` with updates of the thread's own totals.
fn accumulate(rewriter: &mut Rewriter<'_>, reduce: OpId, totals: &[ValueId]) {
    rewriter.start_at(reduce);
    for (index, &total) in totals.iter().enumerate() {
        let value = rewriter.operand(reduce, index);
        let old = rewriter.load(total, rewriter.type_of(value));
        let new = reductions::combine(rewriter, rewriter.op(reduce).region(index).id(), [old, value]);
        llvm::StoreOp::build(rewriter, new, total);
    }
    rewriter.erase_op(reduce);
}
