//! Reading a structured op or a copy on buffers as a [`Nest`].

use hashbrown::HashMap;
use mlirs::dialects::memref::{self, StridedLayout};
use mlirs::dialects::{arith, linalg};
use mlirs::interfaces::affine::{Expr, Flattened, Map};
use mlirs::interfaces::structured::{IteratorType, LoopNest, body, is_scalar, is_structured, reads_operand};
use mlirs::{DYNAMIC, Op, OpId, Type, Value, ValueId, element_count};

use super::memory::{Owner, Source, are_apart, offset_in_allocation, weighted};
use super::nest::{Access, Extent, Nest, byte_size, stored_type};
use crate::formula::{Formula, Operation, Term, TermId, position_in, scalar_constant};

/// An op of fewer rounds is not worth a call.
const MIN_ROUNDS: i64 = 64;
/// A set of loops is one word.
const MAX_LOOPS: usize = 32;

/// A nest, and what its caller knows.
pub(super) struct Launch {
    pub nest: Nest,
    pub sources: Vec<Source>,
    pub touches: Vec<Touch>,
    /// The buffers that must turn out to be apart, or else the order of the rounds may show.
    pub doubts: Vec<[ValueId; 2]>,
    /// The ops that it stands for: perhaps a fill, and then its own.
    pub ops: Vec<OpId>,
}

/// Memory that a nest reads or writes.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub owner: Owner,
    pub is_write: bool,
    /// So many bytes at the start of the allocation, if each round of the first loop keeps to its own equal share.
    pub shared_bytes: Option<i64>,
}

/// An operand whose subscripts are linear in the counters.
struct Operand<'a> {
    buffer: Value<'a>,
    strides: Vec<i64>,
    /// The subscripts of the first round.
    origin: Vec<i64>,
    /// For each loop, what a round adds to each subscript.
    steps: Vec<Vec<i64>>,
}

impl<'a> Operand<'a> {
    fn of(buffer: Value<'a>, map: &Map) -> Option<Self> {
        let strides = strides_of(buffer.ty())?;
        let mut origin = Vec::new();
        let mut steps = vec![vec![0; strides.len()]; map.dims];
        for (dimension, &result) in map.results.iter().enumerate() {
            let flat = Flattened::of(result, map.dims).filter(|flat| !flat.has_locals() && map.symbols == 0)?;
            origin.push(flat.offset());
            flat.input_factors().for_each(|(position, factor)| steps[position][dimension] = factor);
        }
        Some(Self { buffer, strides, origin, steps })
    }

    fn stride(&self, position: usize) -> Option<i64> {
        weighted(&self.strides, &self.steps[position])
    }
}

fn strides_of(ty: Type) -> Option<Vec<i64>> {
    stored_type(ty.element_type_or_self()).filter(|_| ty.memory_space().is_none())?;
    Some(StridedLayout::of(ty)?.strides)
}

/// Neighbouring loops of an op that are one in its nest.
struct Merged {
    /// The position of the innermost.
    position: usize,
    size: i64,
}

/// What `op` fills the whole of its only destination with, if it does just that.
pub(super) fn filler(op: Op<'_>) -> Option<(Value<'_>, Value<'_>)> {
    let nest =
        LoopNest::of(op).filter(|nest| nest.output_maps().len() == 1 && nest.output_maps()[0].is_permutation())?;
    let is_plain = body(op).ops().all(|inner| inner.is_terminator() || inner.is::<arith::ConstantOp>());
    let mut value = body(op).last_op().filter(|_| is_plain)?.operands().first()?;
    if value.block() == Some(body(op)) && value.is_argument() {
        value = op.operand(value.index());
    }
    value.ty().is_int_or_index_or_float().then(|| (op.operand(nest.input_count), value))
}

/// `fill` is an op just before, which may be done as part of this one.
pub(super) fn launch(op: Op<'_>, fill: Option<Op<'_>>) -> Option<Launch> {
    let loops = loops_of(op)?;
    let sizes = loops.static_sizes(op);
    if loops.loop_count() > MAX_LOOPS
        || sizes.contains(&0)
        || element_count(&sizes).is_some_and(|count| count < MIN_ROUNDS)
    {
        return None;
    }
    let output_count = loops.output_maps().len();
    let is_read = |&at: &usize| !is_scalar(op.operand(at).ty()) && (!op.has_regions() || reads_operand(op, at));
    let positions: Vec<usize> =
        (loops.input_count..loops.maps.len()).chain((0..loops.input_count).filter(is_read)).collect();
    let operands = positions.iter().map(|&at| Operand::of(op.operand(at), &loops.maps[at]));
    let operands: Vec<Operand<'_>> = operands.collect::<Option<_>>()?;

    let mut parallel = parallel_loops(&loops)?;
    parallel.retain(|&position| sizes[position] != 1);
    let reductions: Vec<usize> = (0..sizes.len()).filter(|at| sizes[*at] != 1 && !parallel.contains(at)).collect();
    let counted: Vec<usize> = op.walk().of::<linalg::IndexOp>().map(|index| index.dim() as usize).collect();
    let mut merged = merge(&parallel, &sizes, &operands, &counted);
    let parallel_count = merged.len();
    merged.extend(merge(&reductions, &sizes, &operands, &counted));

    let mut reader = Reader::default();
    let size = |merged: &Merged| match merged.size {
        DYNAMIC => {
            let (operand, dimension) = loops.bounding_dimension(merged.position)?;
            Some(Extent::Argument(reader.argument(Source::Size(op.operand(operand).id(), dimension))))
        }
        size => Some(Extent::Fixed(size)),
    };
    let extents: Vec<Extent> = merged.iter().map(size).collect::<Option<_>>()?;
    let accesses: Vec<Access> = operands.iter().map(|operand| reader.access(operand, &merged)).collect();
    let results = match op.has_regions() {
        true => reader.body(op, &positions, &merged)?,
        false => vec![reader.formula.add(Term::Element(1), accesses[1].element)],
    };

    if accesses[..output_count].iter().any(|output| output.strides[..parallel_count].contains(&Extent::ZERO)) {
        return None;
    }
    let gathered: Vec<Value<'_>> = reader.gathered.iter().map(|&buffer| op.module().value(buffer)).collect();
    let doubts = doubts(op, &operands, output_count, &gathered, reductions.is_empty());
    let touch = |(at, operand): (usize, &Operand<'_>)| Touch {
        owner: Owner::of(operand.buffer),
        is_write: at < output_count,
        shared_bytes: shared_bytes(operand, &merged),
    };
    let gather = |&buffer| Touch { owner: Owner::of(buffer), is_write: false, shared_bytes: None };
    let touches = operands.iter().enumerate().map(touch).chain(gathered.iter().map(gather)).collect();

    let mut nest = Nest {
        sizes: extents,
        parallel_count,
        accesses,
        formula: Formula::default(),
        results,
        start: None,
        arguments: Vec::new(),
    };
    let mut ops = vec![op.id()];
    let covers = loops.output_maps()[0].is_projected_permutation(false) && output_count == 1 && !reductions.is_empty();
    if let Some(fill) = fill.filter(|_| covers)
        && let Some((_, value)) = filler(fill).filter(|&(buffer, _)| buffer == operands[0].buffer)
        && let Some(start) = reader.outer(value)
    {
        nest.start = Some(start);
        ops.insert(0, fill.id());
    }
    nest.formula = reader.formula;
    if nest.is_contraction() && nest.start.is_some_and(|start| !is_positive_zero(nest.formula.term(start))) {
        return launch(op, None);
    }
    let type_of = |source: &Source| if let Source::Value(value) = *source { reader.types[&value] } else { Type::INDEX };
    nest.arguments = reader.sources.iter().map(type_of).collect();
    Some(Launch { nest, sources: reader.sources, touches, doubts, ops })
}

/// Pairs each destination with the other buffers that it may overlap, but for one that is the same element by element.
fn doubts(
    op: Op<'_>,
    operands: &[Operand<'_>],
    output_count: usize,
    gathered: &[Value<'_>],
    is_parallel: bool,
) -> Vec<[ValueId; 2]> {
    let mut doubts = Vec::new();
    for (at, output) in operands[..output_count].iter().enumerate() {
        let is_in_place = |other: &Operand<'_>| {
            is_parallel && other.buffer == output.buffer && other.origin == output.origin && other.steps == output.steps
        };
        let others = operands[at + 1..].iter().filter(|other| !is_in_place(other)).map(|other| other.buffer);
        let others = others.chain(gathered.iter().copied()).filter(|&other| !are_apart(output.buffer, other, op));
        doubts.extend(others.map(|other| [output.buffer.id(), other.id()]));
    }
    doubts
}

fn is_positive_zero(term: &Term) -> bool {
    matches!(term, Term::Constant(value) if value.as_float().is_some_and(|number| number.is_zero() && !number.is_negative()))
}

fn loops_of(op: Op<'_>) -> Option<LoopNest> {
    if op.is::<memref::CopyOp>() {
        // The C library is best at the others.
        let rank = op.operand(1).ty().shape().filter(|_| !op.operands().types().all(memref::is_identity_layout))?.len();
        return Some(LoopNest {
            maps: vec![Map::identity(rank); 2],
            iterators: vec![IteratorType::Parallel; rank],
            input_count: 1,
        });
    }
    if !is_structured(op)
        || op.operands().types().any(Type::is_tensor)
        || body(op).arguments().len() != op.operands().len()
    {
        return None;
    }
    LoopNest::of(op).filter(|nest| !nest.output_maps().is_empty())
}

/// The loops whose rounds write elements of their own, in the order of the first destination's dimensions.
fn parallel_loops(loops: &LoopNest) -> Option<Vec<usize>> {
    let written = |map: &Map| {
        map.is_projected_permutation(true)
            .then(|| map.results.iter().filter_map(|result| result.as_dim()).collect::<Vec<_>>())
    };
    let first = written(&loops.output_maps()[0])?;
    let agrees =
        |map| written(map).is_some_and(|own| own.len() == first.len() && own.iter().all(|at| first.contains(at)));
    loops.output_maps().iter().all(agrees).then_some(first)
}

/// Joins each loop to the one before it, where every operand runs through both as through one.
fn merge(order: &[usize], sizes: &[i64], operands: &[Operand<'_>], counted: &[usize]) -> Vec<Merged> {
    let mut merged: Vec<Merged> = Vec::new();
    for &position in order {
        let size = sizes[position];
        let continues = |outer: &Merged| {
            let is_seamless = |operand: &Operand<'_>| {
                let whole = operand.stride(position).and_then(|stride| stride.checked_mul(size));
                whole.is_some() && whole == operand.stride(outer.position)
            };
            size != DYNAMIC
                && outer.size != DYNAMIC
                && outer.size.checked_mul(size).is_some()
                && !counted.contains(&position)
                && !counted.contains(&outer.position)
                && operands.iter().all(is_seamless)
        };
        match merged.last_mut().filter(|outer| continues(outer)) {
            Some(outer) => *outer = Merged { position, size: outer.size * size },
            None => merged.push(Merged { position, size }),
        }
    }
    merged
}

fn shared_bytes(operand: &Operand<'_>, loops: &[Merged]) -> Option<i64> {
    let (first, inner) = loops.split_first().filter(|_| loops.iter().all(|merged| merged.size != DYNAMIC))?;
    let share = operand.stride(first.position)?;
    let mut last = offset_in_allocation(operand.buffer)?.checked_add(weighted(&operand.strides, &operand.origin)?)?;
    for merged in inner {
        let stride = operand.stride(merged.position).filter(|&stride| stride >= 0)?;
        last = last.checked_add(stride.checked_mul(merged.size - 1)?)?;
    }
    let size = byte_size(operand.buffer.ty().element_type_or_self());
    share.checked_mul(first.size)?.checked_mul(size).filter(|_| last < share)
}

#[derive(Default)]
struct Reader {
    formula: Formula,
    sources: Vec<Source>,
    types: HashMap<ValueId, Type>,
    gathered: Vec<ValueId>,
}

impl Reader {
    fn argument(&mut self, source: Source) -> usize {
        position_in(&mut self.sources, source)
    }

    fn distance(&mut self, buffer: Value<'_>, strides: &[i64], step: &[i64]) -> Extent {
        match weighted(strides, step) {
            Some(distance) => Extent::Fixed(distance),
            None => Extent::Argument(self.argument(Source::Distance(buffer.id(), step.to_vec()))),
        }
    }

    fn access(&mut self, operand: &Operand<'_>, loops: &[Merged]) -> Access {
        let address = self.argument(Source::Address(operand.buffer.id(), operand.origin.clone()));
        let stride = |merged: &Merged| self.distance(operand.buffer, &operand.strides, &operand.steps[merged.position]);
        Access {
            address,
            element: operand.buffer.ty().element_type_or_self(),
            strides: loops.iter().map(stride).collect(),
        }
    }

    /// A number from outside the body.
    fn outer(&mut self, value: Value<'_>) -> Option<TermId> {
        let ty = Some(value.ty()).filter(|ty| ty.is_int_or_index_or_float())?;
        let term = scalar_constant(value).map(Term::Constant).unwrap_or_else(|| {
            self.types.insert(value.id(), ty);
            Term::Argument(self.argument(Source::Value(value.id())))
        });
        Some(self.formula.add(term, ty))
    }

    /// What the body yields. `positions` has the operand of each access.
    fn body(&mut self, op: Op<'_>, positions: &[usize], loops: &[Merged]) -> Option<Vec<TermId>> {
        let block = body(op);
        let mut terms = HashMap::<ValueId, TermId>::new();
        for argument in block.arguments().filter(|argument| argument.is_used()) {
            let term = match positions.iter().position(|&position| position == argument.index()) {
                Some(access) => self.formula.add(Term::Element(access), argument.ty()),
                None => self.outer(op.operand(argument.index()))?,
            };
            terms.insert(argument.id(), term);
        }
        for inner in block.ops() {
            let is_load = inner.is::<memref::LoadOp>();
            let term_of = |operand: Value<'_>| terms.get(&operand.id()).copied().or_else(|| self.outer(operand));
            let operands: Vec<TermId> = inner.operands().skip(is_load.into()).map(term_of).collect::<Option<_>>()?;
            if inner.is_terminator() {
                return Some(operands);
            }
            let result = inner.results().first().filter(|result| result.ty().is_int_or_index_or_float())?;
            let term = if let Some(index) = inner.downcast::<linalg::IndexOp>() {
                match loops.iter().position(|merged| merged.position == index.dim() as usize) {
                    Some(position) => self.formula.add(Term::Counter(position), Type::INDEX),
                    None => self.formula.index(0),
                }
            } else if is_load {
                self.gather(inner.operand(0), &operands)?
            } else if let Some(value) = scalar_constant(result) {
                self.formula.add(Term::Constant(value), result.ty())
            } else if let Some(counter) = self.as_narrow_counter(inner, &operands) {
                self.formula.add(counter, result.ty())
            } else if Operation::can_hold(inner) {
                self.formula.add(Term::Apply(Operation::of(inner, operands)), result.ty())
            } else {
                return None;
            };
            terms.insert(result.id(), term);
        }
        None
    }

    /// Counting in the narrow type saves a vector of indices.
    fn as_narrow_counter(&self, op: Op<'_>, operands: &[TermId]) -> Option<Term> {
        let &[operand] = operands else { return None };
        let term = self.formula.term(operand);
        let is_cast = op.is::<arith::IndexCastOp>() && self.formula.ty(operand) == Type::INDEX;
        (is_cast && op.result(0).ty() == Type::I32 && matches!(term, Term::Counter(_))).then(|| term.clone())
    }

    fn gather(&mut self, buffer: Value<'_>, subscripts: &[TermId]) -> Option<TermId> {
        let strides = strides_of(buffer.ty())?;
        let mut offset = self.formula.index(0);
        for (dimension, &subscript) in subscripts.iter().enumerate() {
            let step: Vec<i64> = (0..strides.len()).map(|other| i64::from(other == dimension)).collect();
            let stride = match self.distance(buffer, &strides, &step) {
                Extent::Fixed(stride) => self.formula.index(stride),
                Extent::Argument(position) => self.formula.add(Term::Argument(position), Type::INDEX),
            };
            offset = self.formula.add_product(offset, subscript, stride);
        }
        let address = self.argument(Source::Address(buffer.id(), vec![0; strides.len()]));
        position_in(&mut self.gathered, buffer.id());
        Some(self.formula.add(Term::Gather { address, offset }, buffer.ty().element_type_or_self()))
    }
}
