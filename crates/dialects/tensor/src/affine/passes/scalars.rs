//! `--affine-scalrep`: forwards stores to loads, and removes repeated loads, overwritten stores and unread buffers.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{memref, scf};
use mlirs::interfaces::affine::{Expr, dim, symbol};
use mlirs::pass::{PassContext, PassInfo};
use mlirs::{AffineExpr, Module, Op, OpId, Result, Type, Value, ValueId};

use crate::affine::access::Access;
use crate::affine::analysis::{Origin, Overlaps, Pair, Touch, touches_of_one};
use crate::affine::*;

/// With more accesses than this between two others, one is assumed to interfere. It keeps the pass linear.
const MAX_BETWEEN: usize = 512;

pub(super) fn info() -> PassInfo {
    PassInfo::new("affine-scalrep", "Replace affine loads with the values that they must give", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    let forwarded = Timeline::of(module.op(root)).repeats(true, false);
    let buffers = forwarded.iter().filter_map(|&(_, load)| Access::of(module.op(load)));
    let mut buffers: Vec<ValueId> = buffers.map(|access| access.memref().id()).collect();
    reuse_values(module, &forwarded);

    let overwritten = Timeline::of(module.op(root)).repeats(true, true);
    overwritten.into_iter().for_each(|(store, _)| module.erase_op(store));

    let mut seen = HashSet::new();
    buffers.retain(|&buffer| seen.insert(buffer));
    buffers.into_iter().for_each(|buffer| _ = erase_if_unread(module, buffer));

    let repeated = Timeline::of(module.op(root)).repeats(false, false);
    reuse_values(module, &repeated);
    Ok(())
}

/// The value that a load gives or a store is given.
fn moved(op: Op<'_>) -> Value<'_> {
    op.results().first().unwrap_or_else(|| op.operand(0))
}

fn reuse_values(module: &mut Module, pairs: &[(OpId, OpId)]) {
    for &(source, load) in pairs {
        module.replace_op(load, &[moved(module.op(source)).id()]);
    }
}

fn erase_if_unread(module: &mut Module, buffer: ValueId) -> Option<()> {
    let buffer = module.get_value(buffer)?;
    let allocation = buffer.defining_op().filter(|op| op.is::<memref::AllocOp>() || op.is::<memref::AllocaOp>())?;
    let is_store = |op: Op<'_>| op.is::<AffineStoreOp>() || op.is::<AffineVectorStoreOp>();
    if !buffer.uses().all(|it| it.user().is::<memref::DeallocOp>() || (is_store(it.user()) && it.index() == 1)) {
        return None;
    }
    let ops: Vec<OpId> = buffer.users().chain([allocation]).map(Op::id).collect();
    ops.into_iter().for_each(|op| module.erase_op(op));
    Some(())
}

/// A set of buffers that may overlap. Here, unlike in the loop transformations, two arguments may.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Class {
    Allocation(ValueId),
    Outside,
    Unknown,
    /// Every touch is filed here too.
    All,
}

impl Class {
    fn of(origin: Origin) -> Self {
        match origin {
            Origin::Allocation(buffer) => Self::Allocation(buffer),
            Origin::Argument(_) | Origin::Global(_) => Self::Outside,
            Origin::Unknown => Self::Unknown,
        }
    }
}

/// What an access moves, with its subscripts in terms that all accesses share.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Place {
    buffer: ValueId,
    ty: Type,
    subscripts: Vec<AffineExpr>,
}

/// The reads and writes of a function, in the order of its text.
struct Timeline<'a> {
    touches: Vec<Touch<'a>>,
    places: Vec<Option<Place>>,
    /// The positions of the reads, and of the writes, of each class.
    positions: HashMap<(Class, bool), Vec<usize>>,
    /// For each op that has regions, the position after its last touch.
    ends: HashMap<OpId, usize>,
}

impl<'a> Timeline<'a> {
    fn of(root: Op<'a>) -> Self {
        // All arguments are of one class here.
        let overlaps = Overlaps::default();
        let mut touches = Vec::new();
        let mut ends = HashMap::new();
        let mut open: Vec<Op<'a>> = Vec::new();
        for op in root.walk().skip(1) {
            while let Some(closed) = open.pop_if(|last| Some(*last) != op.parent()) {
                ends.insert(closed.id(), touches.len());
            }
            touches_of_one(op, &overlaps, &mut touches);
            open.extend(op.has_regions().then_some(op));
        }
        ends.extend(open.into_iter().map(|op| (op.id(), touches.len())));
        let mut positions: HashMap<_, Vec<usize>> = HashMap::new();
        for (position, touch) in touches.iter().enumerate() {
            for class in [Class::of(touch.origin), Class::All] {
                positions.entry((class, touch.is_write)).or_default().push(position);
            }
        }
        let mut numbers = HashMap::new();
        let places = touches.iter().map(|touch| Some(place(touch.access?, &mut numbers))).collect();
        Self { touches, places, positions, ends }
    }

    /// Each store or load, as `from_store` says, with the next store or later loads, as `to_store` says, of the same
    /// place, where nothing in between could tell.
    fn repeats(&self, from_store: bool, to_store: bool) -> Vec<(OpId, OpId)> {
        let mut earlier: HashMap<&Place, Vec<usize>> = HashMap::new();
        let mut found = Vec::new();
        for (position, (touch, place)) in self.touches.iter().zip(&self.places).enumerate() {
            let Some(place) = place else { continue };
            let sources = earlier.entry(place).or_default();
            while sources.pop_if(|source| beside(self.touches[*source].op, touch.op).is_none()).is_some() {}
            let source = sources.last().copied().filter(|_| touch.is_write == to_store);
            let source = source.filter(|&source| self.is_undisturbed(source, position, !to_store));
            found.extend(source.map(|source| (self.touches[source].op.id(), touch.op.id())));
            if source.is_some() && to_store {
                sources.pop();
            }
            if touch.is_write == from_store && (source.is_none() || to_store) {
                sources.push(position);
            }
        }
        found
    }

    /// Whether no write, or else no read, of the place of `source` can come between it and `target`.
    fn is_undisturbed(&self, source: usize, target: usize, by_write: bool) -> bool {
        let first = &self.touches[source];
        let mut end = target;
        let mut inner = self.touches[target].op;
        while inner.block() != first.op.block() {
            let Some(outer) = inner.parent().filter(|_| by_write) else { return false };
            if outer.is::<AffineForOp>() || outer.is::<AffineParallelOp>() || outer.is::<scf::ForOp>() {
                // What follows the target in one round precedes it in the next.
                end = self.ends[&outer.id()];
            } else if !outer.is::<AffineIfOp>() && !outer.is::<scf::IfOp>() {
                return false;
            }
            inner = outer;
        }
        let classes = match Class::of(first.origin) {
            Class::Unknown => vec![Class::All],
            class => vec![class, Class::Unknown],
        };
        classes.into_iter().filter_map(|class| self.positions.get(&(class, by_write))).all(|positions| {
            let after = &positions[positions.partition_point(|&position| position <= source)..];
            let between = &after[..after.partition_point(|&position| position < end)];
            between.len() <= MAX_BETWEEN && !between.iter().any(|&other| self.may_meet(source, other))
        })
    }

    fn may_meet(&self, source: usize, other: usize) -> bool {
        let [first, second] = [&self.touches[source], &self.touches[other]];
        if let (Origin::Global(a), Origin::Global(b)) = (first.origin, second.origin)
            && a != b
        {
            return false;
        }
        let (Some(a), Some(b)) = (&self.places[source], &self.places[other]) else { return true };
        if a.buffer != b.buffer || a == b {
            return true;
        }
        let buffer = first.op.module().value(a.buffer).ty();
        let are_plain = [a.ty, b.ty] == [buffer.element_type_or_self(); 2]
            && buffer.downcast::<mlirs::MemRefType>().is_some_and(|ty| ty.layout().is_none());
        let differs = |(a, b): (&AffineExpr, &AffineExpr)| a != b && without_offset(*a) == without_offset(*b);
        if are_plain && a.subscripts.iter().zip(&b.subscripts).any(differs) {
            return false;
        }
        beside(first.op, second.op)
            .is_none_or(|scope| !Pair::meeting([first.op, scope], [first, second]).system.is_empty())
    }
}

/// A sum without its constant term.
fn without_offset(expr: AffineExpr) -> Option<AffineExpr> {
    match expr.as_binary(mlirs::AffineOperator::Add) {
        Some((rest, offset)) if offset.as_constant().is_some() => Some(rest),
        _ => expr.as_constant().is_none().then_some(expr),
    }
}

/// The op in the block of `anchor` that is or holds `op`.
fn beside<'a>(anchor: Op<'a>, op: Op<'a>) -> Option<Op<'a>> {
    std::iter::successors(Some(op), |op| op.parent()).find(|op| op.block() == anchor.block())
}

/// `numbers` gives each operand of a buffer's subscripts the position by which all its accesses know it.
fn place(access: Access<'_>, numbers: &mut HashMap<ValueId, HashMap<ValueId, usize>>) -> Place {
    let ValueMap { map, operands } = access.subscripts().composed(access.op.module());
    let buffer = access.memref().id();
    let numbers = numbers.entry(buffer).or_default();
    let mut names = Vec::new();
    for (position, operand) in operands.into_iter().enumerate() {
        let next = numbers.len();
        let number = *numbers.entry(operand).or_insert(next);
        names.push(if position < map.dims { dim(number) } else { symbol(number) });
    }
    let (dims, symbols) = names.split_at(map.dims);
    let subscripts = map.replace(dims, symbols, numbers.len(), numbers.len()).simplify().results;
    Place { buffer, ty: moved(access.op).ty(), subscripts }
}
