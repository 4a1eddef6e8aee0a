//! A parallel loop as a function that runs a range of its iterations.
//!
//! The iterations of the leading dimensions are numbered row by row. A loop that reduces is cut into blocks whose number
//! depends on nothing but its size; then a range is one of blocks, and the caller combines their results in order.

use hashbrown::HashSet;
use mlirs::dialects::{arith, func, memref, scf};
use mlirs::pass::{Rewriter, op_constant};
use mlirs::support::rewrite::Mixed;
use mlirs::{
    Attribute, Build, Float, InsertionPoint, Mapping, Name, Op, OpId, OpState, Region, SymbolTable, Type, ValueId,
    WideInt,
};

use super::work::UNKNOWN_TRIP_COUNT;
use super::{Candidate, MIN_SHARE};
use crate::BuildOps;
use crate::building::RewriterExt;
use crate::formula::formula;

/// With this many iterations to share out, further dimensions stay plain loops.
const ENOUGH_ITERATIONS: u64 = 64;
const MAX_BLOCKS: i64 = 256;

pub(super) struct Outlined {
    pub(super) function: OpId,
    pub(super) name: Name,
    pub(super) grain: u64,
}

/// The value that changes nothing in a reduction, if the reduction is one op that may be regrouped.
fn neutral(reduction: Region<'_>) -> Option<Attribute> {
    let block = reduction.entry_block()?;
    let [op, exit] = block.ops().collect::<Vec<_>>()[..] else { return None };
    let combines_both = op.operands().len() == 2 && block.arguments().all(|side| op.operands().any(|it| it == side));
    if !combines_both || !exit.operands().eq(op.results()) {
        return None;
    }
    let ty = op.result(0).ty();
    if let Some(format) = ty.float_format() {
        return Some(Attribute::float(match op {
            _ if op.is::<arith::AddFOp>() => Float::zero(format).with_sign(true),
            _ if op.is::<arith::MulFOp>() => Float::from_f64(format, 1.0),
            _ if op.is::<arith::MaximumFOp>() => Float::infinity(format, true),
            _ if op.is::<arith::MinimumFOp>() => Float::infinity(format, false),
            _ if op.is::<arith::MaxNumFOp>() || op.is::<arith::MinNumFOp>() => Float::nan(format),
            _ => return None,
        }));
    }
    let width = if ty == Type::INDEX { 64 } else { ty.integer_width()? };
    let number = match op {
        _ if op.is::<arith::AddIOp>() || op.is::<arith::OrIOp>() || op.is::<arith::XOrIOp>() => WideInt::zero(width),
        _ if op.is::<arith::MaxUIOp>() => WideInt::zero(width),
        _ if op.is::<arith::MulIOp>() => WideInt::from_u64(width, 1),
        _ if op.is::<arith::AndIOp>() || op.is::<arith::MinUIOp>() => WideInt::all_ones(width),
        _ if op.is::<arith::MaxSIOp>() => WideInt::signed_min(width),
        _ if op.is::<arith::MinSIOp>() => WideInt::signed_max(width),
        _ => return None,
    };
    Some(Attribute::wide_integer(ty, &number))
}

fn terminator(parallel: Op<'_>) -> Op<'_> {
    parallel.region(0).ops().last().expect("a loop has a terminator")
}

/// Whether each result of the loop can be put together from those of its parts.
pub(super) fn has_divisible_results(parallel: Op<'_>) -> bool {
    parallel.results().is_empty()
        || parallel.is::<scf::ParallelOp>() && terminator(parallel).regions().all(|region| neutral(region).is_some())
}

fn index(rewriter: &mut Rewriter<'_>, number: Mixed) -> ValueId {
    match number {
        Mixed::Static(number) => rewriter.arith_integer(Type::INDEX, number),
        Mixed::Dynamic(value) => value,
    }
}

fn load(rewriter: &mut Rewriter<'_>, buffer: ValueId, at: ValueId) -> ValueId {
    let op = memref::LoadOp::build(rewriter, buffer, &[at]);
    rewriter.result(op)
}

/// The loop that is being replaced.
struct Nest {
    /// The start, the end and the step of each dimension.
    bounds: Vec<[ValueId; 3]>,
    /// Of the dimensions that are shared out.
    trip_counts: Vec<ValueId>,
    counters: Vec<ValueId>,
    ops: Vec<OpId>,
    terminator: OpId,
}

impl Nest {
    /// Applies each reduction to a total and a term.
    fn combine(&self, rewriter: &mut Rewriter<'_>, totals: &[ValueId], terms: &[ValueId]) -> Vec<ValueId> {
        let combine = |at: usize| {
            let block = rewriter.op(self.terminator).region(at).entry_block().expect("a reduction has a body");
            let op = block.ops().next().expect("it has an op").id();
            let mut mapping = Mapping::new();
            mapping.map_value(block.argument(0).id(), totals[at]);
            mapping.map_value(block.argument(1).id(), terms[at]);
            let op = rewriter.clone_op(op, &mut mapping);
            rewriter.result(op)
        };
        (0..totals.len()).map(combine).collect()
    }

    /// Runs the iterations whose leading dimensions have these counters.
    fn run_rest(&self, rewriter: &mut Rewriter<'_>, counters: &[ValueId], totals: &[ValueId]) -> Vec<ValueId> {
        if let Some(&bounds) = self.bounds.get(counters.len()) {
            return scf::build_for(rewriter, bounds, totals, |rewriter, counter, totals| {
                self.run_rest(rewriter, &[counters, &[counter]].concat(), totals)
            });
        }
        self.ops.iter().for_each(|&op| _ = rewriter.move_op(op, rewriter.insertion_point()));
        self.counters.iter().zip(counters).for_each(|(&old, &new)| rewriter.replace_all_uses(old, new));
        let terms = rewriter.operands(self.terminator);
        self.combine(rewriter, totals, &terms)
    }

    /// Runs a part of the last dimension that is shared out.
    fn run_row(
        &self,
        rewriter: &mut Rewriter<'_>,
        outer: &[ValueId],
        range: [ValueId; 2],
        totals: &[ValueId],
    ) -> Vec<ValueId> {
        let [start, _, step] = self.bounds[outer.len()];
        let [first, end] = range.map(|at| formula(rewriter, &[start, at, step], |x| (x[0] + x[1] * x[2]).id));
        scf::build_for(rewriter, [first, end, step], totals, |rewriter, counter, totals| {
            self.run_rest(rewriter, &[outer, &[counter]].concat(), totals)
        })
    }

    /// Runs the iterations whose numbers are in a range, which is not empty.
    fn run(&self, rewriter: &mut Rewriter<'_>, [begin, end]: [ValueId; 2], totals: &[ValueId]) -> Vec<ValueId> {
        let (&width, outer_counts) = self.trip_counts.split_last().expect("a dimension is shared out");
        if outer_counts.is_empty() {
            return self.run_row(rewriter, &[], [begin, end], totals);
        }
        let rows = formula(rewriter, &[begin, end, width], |x| {
            [(x[0] / x[2]).id, ((x[1] + x[2] - 1.0) / x[2]).id, x[0].constant(1.0).id]
        });
        scf::build_for(rewriter, rows, totals, |rewriter, row, totals| {
            let range = formula(rewriter, &[begin, end, row, width], |x| {
                let before = x[2] * x[3];
                let first = (x[0] - before).binary::<arith::MaxSIOp>(before.constant(0.0));
                [first.id, (x[1] - before).binary::<arith::MinSIOp>(x[3]).id]
            });
            let mut rest = row;
            let mut outer = vec![row; outer_counts.len()];
            for (dimension, &trip_count) in outer_counts.iter().enumerate().rev() {
                let mut position = rest;
                if dimension > 0 {
                    position = rewriter.binary::<arith::RemUIOp>(rest, trip_count);
                    rest = rewriter.binary::<arith::DivUIOp>(rest, trip_count);
                }
                let [start, _, step] = self.bounds[dimension];
                outer[dimension] = formula(rewriter, &[start, position, step], |x| (x[0] + x[1] * x[2]).id);
            }
            self.run_row(rewriter, &outer, range, totals)
        })
    }
}

/// Replaces a loop of `parent` with a call of a new function. Its first two arguments are the range.
pub(super) fn outline(
    rewriter: &mut Rewriter<'_>,
    table: &mut SymbolTable,
    parent: OpId,
    candidate: &Candidate,
) -> Outlined {
    rewriter.start_at(candidate.op);
    let op = rewriter.op(candidate.op);
    let known: Vec<Option<u64>> = candidate.ranges.iter().map(|range| range.trip_count(op)).collect();
    let product = |counts: &[Option<u64>], unknown: u64| {
        counts.iter().fold(1u64, |product, count| product.saturating_mul(count.unwrap_or(unknown)))
    };
    let shared = (1..known.len()).find(|&n| product(&known[..n], 1) >= ENOUGH_ITERATIONS).unwrap_or(known.len());
    let work = product(&known[shared..], UNKNOWN_TRIP_COUNT).saturating_mul(candidate.work);
    let grain = MIN_SHARE.div_ceil(work.max(1));

    let body = op.region(0).entry_block().expect("a loop has a body");
    let counters = body.arguments().ids();
    let ops: Vec<OpId> = body.ops().filter(|op| !op.is_terminator()).map(OpId::from).collect();
    let terminator = terminator(op);
    let neutrals: Vec<Attribute> = terminator.regions().filter_map(neutral).collect();
    let terminator = terminator.id();
    let initial = op.downcast::<scf::ParallelOp>().map(|op| op.init_vals().ids()).unwrap_or_default();
    let ranges = candidate.ranges.iter();
    let bounds = ranges.map(|range| [range.start, range.end, range.step].map(|bound| index(rewriter, bound)));
    let bounds: Vec<[ValueId; 3]> = bounds.collect();
    let trip_count = |at: usize| match known[at] {
        Some(count) => rewriter.arith_integer(Type::INDEX, count as i64),
        None => formula(rewriter, &bounds[at], |x| {
            ((x[1] - x[0] + x[2] - 1.0) / x[2]).binary::<arith::MaxSIOp>(x[0].constant(0.0)).id
        }),
    };
    let trip_counts: Vec<ValueId> = (0..shared).map(trip_count).collect();
    let total = trip_counts.iter().copied().reduce(|total, count| rewriter.binary::<arith::MulIOp>(total, count));
    let total = total.expect("a dimension is shared out");
    let nest = Nest { bounds, trip_counts, counters, ops, terminator };
    let [zero, one] = [0, 1].map(|number| rewriter.arith_integer(Type::INDEX, number));

    let mut state = OpState::new(func::FuncOp::op_name(), rewriter.location());
    let parent_name = rewriter.op(parent).symbol_name().expect("a function has a name");
    state.set_attribute("sym_name", Attribute::string(format!("{}.parallel", parent_name.as_str())));
    state.set_attribute("sym_visibility", Attribute::string("private"));
    let function = rewriter.at(InsertionPoint::After(parent), |rewriter| rewriter.create(&state));
    let name = rewriter.modify(function, |module| table.insert(module, function));
    let place = rewriter.insertion_point();
    // Ops in the function could not name the values around the loop, so its body is built here first.
    let draft = scf::ExecuteRegionOp::build(rewriter, &[]);
    let range = rewriter.enter_region(draft, 0, &[Type::INDEX; 2]);
    let inside = rewriter.insertion_point();
    if initial.is_empty() {
        nest.run(rewriter, [range[0], range[1]], &[]);
        let captures = fill(rewriter, function, draft, &nest);
        rewriter.set_insertion_point(place);
        func::CallOp::build(rewriter, &[], name, &[&[zero, total], &captures[..]].concat());
        rewriter.erase_op(candidate.op);
        rewriter.erase_op(draft);
        return Outlined { function, name, grain };
    }

    rewriter.set_insertion_point(start_of(rewriter, parent));
    let room = |&value: &ValueId| {
        let ty = Type::memref(&[MAX_BLOCKS], rewriter.type_of(value), None, None).expect("a buffer can hold numbers");
        let op = memref::AllocaOp::build(rewriter, ty, &[], &[]);
        rewriter.result(op)
    };
    let partials: Vec<ValueId> = initial.iter().map(room).collect();
    rewriter.set_insertion_point(place);
    let [size, blocks] = formula(rewriter, &[total], |x| {
        let even = (x[0] + (MAX_BLOCKS - 1) as f64) / MAX_BLOCKS as f64;
        let size = even.binary::<arith::MaxSIOp>(even.constant((2 * grain) as f64));
        [size.id, ((x[0] + size - 1.0) / size).id]
    });

    rewriter.set_insertion_point(inside);
    scf::build_for(rewriter, [range[0], range[1], one], &[], |rewriter, block, _| {
        let (range, is_first) = formula(rewriter, &[block, size, total], |x| {
            let begin = x[0] * x[1];
            ([begin.id, (begin + x[1]).binary::<arith::MinSIOp>(x[2]).id], x[0].is_zero().id)
        });
        let start = |(&initial, &neutral): (&ValueId, &Attribute)| {
            let ty = rewriter.type_of(initial);
            let neutral = rewriter.make_named(arith::ConstantOp::op_name(), &[], ty, &[("value", neutral)]);
            rewriter.make::<arith::SelectOp>(&[is_first, initial, neutral], ty)
        };
        let starts: Vec<ValueId> = initial.iter().zip(&neutrals).map(start).collect();
        for (total, &partial) in nest.run(rewriter, range, &starts).into_iter().zip(&partials) {
            memref::StoreOp::build(rewriter, total, partial, &[block]);
        }
        Vec::new()
    });
    let captures = fill(rewriter, function, draft, &nest);

    rewriter.set_insertion_point(place);
    // With no iteration, no block overwrites these.
    for (&initial, &partial) in initial.iter().zip(&partials) {
        memref::StoreOp::build(rewriter, initial, partial, &[zero]);
    }
    func::CallOp::build(rewriter, &[], name, &[&[zero, blocks], &captures[..]].concat());
    let firsts: Vec<ValueId> = partials.iter().map(|&partial| load(rewriter, partial, zero)).collect();
    let results = scf::build_for(rewriter, [one, blocks, one], &firsts, |rewriter, block, totals| {
        let terms: Vec<ValueId> = partials.iter().map(|&partial| load(rewriter, partial, block)).collect();
        nest.combine(rewriter, totals, &terms)
    });
    rewriter.replace_op(candidate.op, &results);
    rewriter.erase_op(draft);
    Outlined { function, name, grain: 1 }
}

pub(super) fn start_of(rewriter: &Rewriter<'_>, function: OpId) -> InsertionPoint {
    InsertionPoint::Before(rewriter.op(function).region(0).ops().next().expect("the function has a body").id())
}

/// Copies the draft into the function, which gets an argument for each outer value that it uses. Returns those values.
fn fill(rewriter: &mut Rewriter<'_>, function: OpId, draft: OpId, nest: &Nest) -> Vec<ValueId> {
    let range = rewriter.arguments(rewriter.current_block());
    let start = start_of(rewriter, draft);
    // One iteration is over before the next starts, so they can all have the same buffer.
    for &op in &nest.ops {
        if rewriter.op(op).is::<memref::AllocaOp>() && rewriter.op(op).operands().is_empty() {
            rewriter.move_op(op, start);
        }
    }
    let blocks = rewriter.op(draft).walk().flat_map(Op::regions).flat_map(Region::blocks);
    let blocks: HashSet<_> = blocks.map(|block| Some(block.id())).collect();
    let mut seen = HashSet::new();
    let mut captures = Vec::new();
    let mut ops = Vec::new();
    for value in rewriter.op(draft).walk().flat_map(Op::operands) {
        if blocks.contains(&value.block().map(|block| block.id())) || !seen.insert(value.id()) {
            continue;
        }
        match value.defining_op().filter(|&op| op.operands().is_empty() && op_constant(op).is_some()) {
            Some(constant) => ops.push(constant.id()),
            None => captures.push(value.id()),
        }
    }
    ops.extend(rewriter.op(draft).region(0).ops().map(OpId::from));

    let outer = [&range[..], &captures].concat();
    let inputs: Vec<Type> = outer.iter().map(|&value| rewriter.type_of(value)).collect();
    let ty = Attribute::from(Type::function(&inputs, &[]));
    rewriter.modify(function, |module| module.set_attribute(function, "function_type", Some(ty)));
    let mut mapping = Mapping::new();
    for (value, argument) in outer.into_iter().zip(rewriter.enter_region(function, 0, &inputs)) {
        mapping.map_value(value, argument);
    }
    for op in ops {
        rewriter.clone_op(op, &mut mapping);
    }
    func::ReturnOp::build(rewriter, &[]);
    captures
}
