//! Writing a nest as loops on vectors. Each term is computed in the outermost loop that it can be.

use mlirs::dialects::{arith, math, scf};
use mlirs::lower::BuildOps;
use mlirs::pass::Rewriter;
use mlirs::{Attribute, Float, InsertionPoint, Type, ValueId};

use super::lanes::{BuildLanes, Spacing, widened};
use super::nest::{Extent, Fold, Nest, Neutral};
use super::plan::{CARRIED, JAMMED_ROUNDS, Loops, Plan};
use crate::formula::{FUNCTION_COST, Operation, Term, TermId, build_constant, cost_of};

/// The rounds of a loop that one task runs.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: ValueId,
    pub end: ValueId,
    /// A number that always divides their count.
    pub multiple: i64,
    /// The most that there can be.
    pub limit: i64,
}

/// What is known in one of the rounds that are done side by side.
#[derive(Clone)]
struct Round {
    counters: Vec<Option<ValueId>>,
    pointers: Vec<ValueId>,
    values: Vec<Option<ValueId>>,
}

/// What is known inside some of the loops.
#[derive(Clone)]
struct Scope {
    entered: Loops,
    lanes: i64,
    rounds: Vec<Round>,
}

/// Writes the loops at the insertion point. `spans` are for the leading loops, and the others run whole.
pub(super) fn write(rewriter: &mut Rewriter<'_>, nest: &Nest, plan: &Plan, arguments: &[ValueId], spans: &[Span]) {
    let mut writer = Writer { rewriter, nest, plan, arguments, spans: spans.to_vec() };
    for &size in &nest.sizes[spans.len()..] {
        let start = writer.rewriter.number(0);
        let end = writer.extent(size);
        writer.spans.push(Span {
            start,
            end,
            multiple: size.fixed().unwrap_or(1),
            limit: size.fixed().unwrap_or(i64::MAX),
        });
    }
    let pointers = nest.accesses.iter().map(|access| writer.rewriter.pointer(arguments[access.address])).collect();
    let round = Round { counters: vec![None; nest.sizes.len()], pointers, values: vec![None; plan.varies.len()] };
    let mut scope = Scope { entered: 0, lanes: 1, rounds: vec![round] };
    writer.compute(&mut scope, None);
    writer.parallel_loops(0, scope);
}

/// An extent as an `i64`.
pub(super) fn extent(rewriter: &mut Rewriter<'_>, extent: Extent, arguments: &[ValueId]) -> ValueId {
    match extent {
        Extent::Fixed(number) => rewriter.number(number),
        Extent::Argument(position) => rewriter.cast_index(arguments[position], Type::I64),
    }
}

struct Writer<'w, 'm> {
    rewriter: &'w mut Rewriter<'m>,
    nest: &'w Nest,
    plan: &'w Plan,
    arguments: &'w [ValueId],
    spans: Vec<Span>,
}

/// Writes the inside of a loop, from what it carries to what it carries on.
type Inside<'i, W> = &'i dyn Fn(&mut W, Scope, Vec<ValueId>) -> Vec<ValueId>;

impl Writer<'_, '_> {
    fn extent(&mut self, number: Extent) -> ValueId {
        extent(self.rewriter, number, self.arguments)
    }

    fn parallel_loops(&mut self, depth: usize, scope: Scope) {
        if depth == self.nest.parallel_count {
            return self.destinations(scope);
        }
        let position = self.plan.order[depth];
        for part in self.parts(position) {
            self.for_(position, part, &scope, Vec::new(), &|writer, scope, carried| {
                writer.parallel_loops(depth + 1, scope);
                carried
            });
        }
    }

    /// Computes and stores the elements that the parallel loops have come to.
    fn destinations(&mut self, scope: Scope) {
        let count = self.nest.results.len();
        let mut carried = Vec::new();
        let is_read = self.nest.has_reductions() || self.plan.varies.iter().flatten().any(|loops| loops & CARRIED != 0);
        for round in scope.rounds.iter().filter(|_| is_read) {
            for access in 0..count {
                carried.push(match self.nest.start.and_then(|start| round.values[start]) {
                    Some(start) => self.rewriter.spread(start, scope.lanes),
                    None => self.read(access, round, scope.lanes),
                });
            }
        }
        let results = self.reductions(self.nest.parallel_count, scope.clone(), carried);
        for (round, results) in scope.rounds.iter().zip(results.chunks(count)) {
            for (access, &result) in results.iter().enumerate() {
                let spacing = self.spacing(access);
                self.rewriter.write(round.pointers[access], result, spacing);
            }
        }
    }

    fn reductions(&mut self, position: usize, mut scope: Scope, mut carried: Vec<ValueId>) -> Vec<ValueId> {
        if position == self.nest.sizes.len() {
            scope.entered |= CARRIED;
            self.compute(&mut scope, Some(&carried));
            let results =
                scope.rounds.iter().flat_map(|round| self.nest.results.iter().map(|&result| round.values[result]));
            let results: Vec<ValueId> = results.map(|value| value.expect("all loops have been entered")).collect();
            return results.into_iter().map(|value| self.rewriter.spread(value, scope.lanes)).collect();
        }
        let inside: Inside<'_, Self> = &|writer, scope, carried| writer.reductions(position + 1, scope, carried);
        for part in self.parts(position) {
            carried = match self.nest.as_fold().filter(|_| part.step > 1) {
                Some(fold) => {
                    let neutral = self.neutral(&fold, carried[0], part.step);
                    let partial = self.for_(position, part, &scope, vec![neutral], inside)[0];
                    vec![self.fold_lanes(fold.operation, carried[0], partial)]
                }
                None => self.for_(position, part, &scope, carried, inside),
            };
        }
        carried
    }

    fn neutral(&mut self, fold: &Fold<'_>, member: ValueId, lanes: i64) -> ValueId {
        let ty = self.rewriter.type_of(member);
        let (integer, float) = match fold.neutral {
            Neutral::Member => return self.rewriter.spread(member, lanes),
            Neutral::Zero => (0, -0.0),
            Neutral::One => (1, 1.0),
        };
        let value = match ty.float_format() {
            Some(format) => Attribute::float(Float::from_f64(format, float)),
            None => Attribute::integer(ty, integer),
        };
        self.rewriter.vector_of(widened(ty, lanes), &[value])
    }

    fn fold_lanes(&mut self, operation: &Operation, total: ValueId, mut partial: ValueId) -> ValueId {
        let combine = |rewriter: &mut Rewriter<'_>, pair: &[ValueId]| {
            let ty = rewriter.type_of(pair[0]);
            operation.build(rewriter, pair, ty)
        };
        while self.rewriter.lanes_of(partial) > self.plan.lanes.0 {
            let halves = self.rewriter.halves(partial);
            partial = combine(self.rewriter, &halves);
        }
        let mut scalars: Vec<ValueId> =
            (0..self.rewriter.lanes_of(partial)).map(|at| self.rewriter.lane(partial, at)).collect();
        while scalars.len() > 1 {
            scalars = scalars.chunks(2).map(|pair| combine(self.rewriter, pair)).collect();
        }
        combine(self.rewriter, &[total, scalars[0]])
    }

    /// A loop that takes several rounds at once where the plan says so, and then one for the rounds that are left.
    fn parts(&mut self, position: usize) -> Vec<Part> {
        let Span { start, end, multiple, limit } = self.spans[position];
        let (least, mut step) = match Some(position) {
            given if given == self.plan.vector => self.plan.lanes,
            given if given == self.plan.tiled && self.plan.is_jammed => (2, JAMMED_ROUNDS),
            _ => (1, 1),
        };
        while step > least && multiple % step != 0 && limit < 4 * step {
            step /= 2;
        }
        if limit < step {
            step = 1;
        }
        if multiple % step == 0 {
            return vec![Part { start, end, step }];
        }
        let narrow = if multiple % least == 0 { 1 << multiple.trailing_zeros() } else { 1 };
        let count = self.rewriter.binary::<arith::SubIOp>(end, start);
        let mask = self.rewriter.number(step - 1);
        let left = self.rewriter.binary::<arith::AndIOp>(count, mask);
        let middle = self.rewriter.binary::<arith::SubIOp>(end, left);
        vec![Part { start, end: middle, step }, Part { start: middle, end, step: narrow }]
    }

    fn for_(
        &mut self,
        position: usize,
        part: Part,
        outer: &Scope,
        carried: Vec<ValueId>,
        inside: Inside<'_, Self>,
    ) -> Vec<ValueId> {
        let types: Vec<Type> = carried.iter().map(|&value| self.rewriter.type_of(value)).collect();
        let step = self.rewriter.number(part.step);
        let op = scf::ForOp::build(self.rewriter, &types, part.start, part.end, step, &carried);
        let region = self.rewriter.op(op).region(0).id();
        let block = self.rewriter.enter_new_block(region, &[&[Type::I64], &types[..]].concat());
        let mut arguments = self.rewriter.block(block).arguments().ids();
        let counter = arguments.remove(0);

        let mut scope = outer.clone();
        scope.entered |= 1 << position;
        if Some(position) == self.plan.vector {
            scope.lanes = part.step;
        } else if part.step > 1 {
            scope.rounds = vec![scope.rounds[0].clone(); part.step as usize];
        }
        for (offset, round) in (0..).zip(&mut scope.rounds) {
            let mut counter = counter;
            if offset > 0 && Some(position) == self.plan.tiled {
                let offset = self.rewriter.number(offset);
                counter = self.rewriter.binary::<arith::AddIOp>(counter, offset);
            }
            self.move_on(round, position, counter);
        }
        self.compute(&mut scope, None);
        let yielded = inside(self, scope, arguments);
        scf::YieldOp::build(self.rewriter, &yielded);
        self.rewriter.set_insertion_point(InsertionPoint::After(op));
        self.rewriter.op(op).results().ids()
    }

    fn move_on(&mut self, round: &mut Round, position: usize, counter: ValueId) {
        round.counters[position] = Some(counter);
        for (access, pointer) in self.nest.accesses.iter().zip(&mut round.pointers) {
            let count = match access.strides[position] {
                Extent::ZERO => continue,
                Extent::ONE => counter,
                stride => {
                    let stride = self.extent(stride);
                    self.rewriter.binary::<arith::MulIOp>(counter, stride)
                }
            };
            *pointer = self.rewriter.step_over(*pointer, access.element, count);
        }
    }

    fn spacing(&mut self, access: usize) -> Spacing {
        match self.plan.vector.map(|position| self.nest.accesses[access].strides[position]) {
            None | Some(Extent::ZERO | Extent::ONE) => Spacing::Dense,
            Some(stride) => Spacing::Apart(self.extent(stride)),
        }
    }

    fn read(&mut self, access: usize, round: &Round, lanes: i64) -> ValueId {
        let spacing = self.spacing(access);
        self.rewriter.read(round.pointers[access], self.nest.accesses[access].element, lanes, spacing)
    }

    /// Computes the terms that vary with no loop but those that have been entered.
    fn compute(&mut self, scope: &mut Scope, carried: Option<&[ValueId]>) {
        let count = self.nest.results.len();
        let has = |loops: Loops, position: Option<usize>| position.is_some_and(|position| loops & 1 << position != 0);
        for (id, loops) in self.plan.varies.iter().enumerate() {
            let Some(loops) = loops.filter(|loops| loops & !scope.entered == 0 && scope.rounds[0].values[id].is_none())
            else {
                continue;
            };
            let lanes = has(loops, self.plan.vector).then_some(scope.lanes);
            for at in 0..scope.rounds.len() {
                scope.rounds[at].values[id] = match (self.nest.formula.term(id), carried) {
                    _ if at > 0 && !has(loops, self.plan.tiled) => scope.rounds[0].values[id],
                    (&Term::Element(access), Some(carried)) if access < count => Some(carried[at * count + access]),
                    _ => Some(self.term(id, &scope.rounds[at], lanes)),
                };
            }
        }
    }

    /// `lanes` is `None` for a term that does not vary with the vector loop.
    fn term(&mut self, id: TermId, round: &Round, lanes: Option<i64>) -> ValueId {
        let ty = self.nest.formula.ty(id);
        let operand = |id: TermId| round.values[id].expect("a term comes after its operands");
        let is_left_over = lanes == Some(1);
        let lanes = lanes.unwrap_or(1);
        match *self.nest.formula.term(id) {
            Term::Constant(value) => build_constant(self.rewriter, value, ty),
            Term::Argument(position) => self.arguments[position],
            Term::Element(access) => self.read(access, round, lanes),
            Term::Counter(position) => {
                self.counter(round.counters[position].expect("its loop has been entered"), ty, lanes)
            }
            Term::Gather { address, offset } => {
                let base = self.rewriter.pointer(self.arguments[address]);
                let offsets = self.rewriter.cast_index(operand(offset), Type::I64);
                let load = |position| {
                    let offset = self.rewriter.lane(offsets, position);
                    let pointer = self.rewriter.step_over(base, ty, offset);
                    self.rewriter.read(pointer, ty, 1, Spacing::Dense)
                };
                let scalars: Vec<ValueId> = (0..lanes).map(load).collect();
                self.rewriter.join(&scalars)
            }
            Term::Apply(ref operation) => {
                // A function of vectors may round otherwise than the C library's, and equal elements should stay equal.
                let is_function =
                    operation.name.namespace() == math::DIALECT.name() && cost_of(operation.name) >= FUNCTION_COST;
                let width = if is_left_over && is_function { self.plan.lanes.0 } else { lanes };
                let operands = operation.operands.iter().map(|&id| self.rewriter.spread(operand(id), width));
                let operands: Vec<ValueId> = operands.collect();
                let value = operation.build(self.rewriter, &operands, widened(ty, width));
                if width == lanes { value } else { self.rewriter.lane(value, 0) }
            }
        }
    }

    fn counter(&mut self, counter: ValueId, ty: Type, lanes: i64) -> ValueId {
        let first = match ty {
            Type::INDEX => self.rewriter.cast_index(counter, ty),
            _ => self.rewriter.make::<arith::TruncIOp>(&[counter], ty),
        };
        if lanes == 1 {
            return first;
        }
        let first = self.rewriter.spread(first, lanes);
        let steps: Vec<Attribute> = (0..lanes).map(|lane| Attribute::integer(ty, lane)).collect();
        let steps = self.rewriter.vector_of(widened(ty, lanes), &steps);
        self.rewriter.binary::<arith::AddIOp>(first, steps)
    }
}

/// One `scf.for`.
#[derive(Clone, Copy)]
struct Part {
    start: ValueId,
    end: ValueId,
    step: i64,
}
