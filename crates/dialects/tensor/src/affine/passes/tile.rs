//! `--affine-loop-tile`: tiles each outermost perfect nest, where its dependences allow.

use hashbrown::HashMap;
use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::pass::{Pass, PassContext, PassInfo, PassOptions, Rewriter};
use mlirs::{Block, Build, DYNAMIC, InsertionPoint, Mapping, Op, OpId, OpState, Region, Result, Type, ValueId};

use super::{aim, counted, start};
use crate::affine::analysis::{Overlaps, Pair, TripCount, may_conflict_where, touches};
use crate::affine::loops::set_attribute;
use crate::affine::{AffineForOp, AffineIfOp, AffineYieldOp, ValueMap};

const DEFAULT_SIZE: i64 = 4;

struct Tiling {
    size: Option<i64>,
    sizes: Vec<i64>,
    cache_bytes: u64,
    separates: bool,
}

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("affine-loop-tile", "Tile nests of affine loops", Tiling::new)
        .option("tile-size", "The tile size of every loop")
        .option("tile-sizes", "The tile sizes of each nest, outermost first")
        .option("cache-size", "With no sizes, the KiB that a tile's data should fit in, 512 by default")
        .option("separate", "Give full tiles loops of their own, with constant trip counts")
}

impl Pass for Tiling {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let overlaps = Overlaps::of(cx);
        let (mut rewriter, root) = start(cx);
        let outermost = rewriter.op(root).regions().flat_map(Region::ops).filter(|op| op.is::<AffineForOp>());
        for id in outermost.map(Op::id).collect::<Vec<_>>() {
            let band: Vec<_> = std::iter::successors(Some(counted(&rewriter, id)), |&op| only_inner_loop(op)).collect();
            let sizes = self.sizes_for(&band);
            let fits = band.iter().zip(&sizes).all(|(op, &size)| op.step().checked_mul(size).is_some_and(|it| it > 0));
            if !fits || !is_rectangular(&band) || !keeps_dependences(&band, &sizes, &overlaps) {
                continue;
            }
            let band: Vec<OpId> = band.iter().map(|op| op.id()).collect();
            tile(&mut rewriter, &band, &sizes);
            if self.separates {
                separate_full_tiles(&mut rewriter, &band);
            }
        }
        Ok(())
    }
}

impl Tiling {
    fn new(options: &PassOptions<'_>) -> Result<Self> {
        let positive = |name: &str, text: &str| {
            let size = text.parse::<u32>().ok().filter(|&size| size > 0);
            size.map(i64::from).ok_or_else(|| options.invalid(name, "expected a positive number"))
        };
        let size = options.text("tile-size").filter(|&text| text != "0").map(|text| positive("tile-size", text));
        let sizes = options.list("tile-sizes")?.into_iter().map(|text| positive("tile-sizes", text));
        Ok(Self {
            size: size.transpose()?,
            sizes: sizes.collect::<Result<_>>()?,
            cache_bytes: options.value::<u64>("cache-size")?.unwrap_or(512).saturating_mul(1024),
            separates: options.flag("separate")?.unwrap_or(false),
        })
    }

    fn sizes_for(&self, band: &[AffineForOp<'_>]) -> Vec<i64> {
        let depth = band.len();
        if self.size.is_some() || !self.sizes.is_empty() {
            return (0..depth).map(|at| self.size.or(self.sizes.get(at).copied()).unwrap_or(DEFAULT_SIZE)).collect();
        }
        if self.cache_bytes == 0 {
            return vec![1; depth];
        }
        let mut sizes = vec![DEFAULT_SIZE; depth];
        if let Some(bytes) = footprint(band[0]) {
            // The factor by which the data exceeds the cache is shared out evenly.
            let excess = bytes.div_ceil(self.cache_bytes).clamp(1, u32::MAX.into()) as i64;
            sizes.fill((excess as f64).powf(1.0 / depth as f64) as i64);
            sizes[depth - 1] = (excess / sizes[1..].iter().product::<i64>()).max(1);
        }
        for (size, &op) in sizes.iter_mut().zip(band) {
            if let Some(rounds @ 1..) = TripCount::of(op).as_constant() {
                *size = (1..=(*size).min(rounds / 2).min(1 << 20)).rfind(|size| rounds % size == 0).unwrap_or(1);
            }
        }
        sizes
    }
}

fn only_inner_loop(op: AffineForOp<'_>) -> Option<AffineForOp<'_>> {
    op.body().first_op().filter(|first| first.next() == op.body().last_op())?.downcast()
}

/// The bytes in a box around the elements that a nest touches, for each buffer.
fn footprint(nest: AffineForOp<'_>) -> Option<u64> {
    let mut boxes: HashMap<ValueId, Vec<(i64, i64)>> = HashMap::new();
    for access in touches(*nest, &Overlaps::default()).into_iter().filter_map(|touch| touch.access) {
        let mut pair = Pair::new([*nest; 2]);
        pair.enter(0, access.op);
        let shape = access.memref().ty().shape()?;
        let sides = boxes.entry(access.memref().id()).or_insert_with(|| vec![(i64::MAX, 0); shape.len()]);
        for ((subscript, &size), side) in pair.element(0, access).into_iter().zip(shape).zip(sides) {
            let (least, greatest) = pair.system.range(subscript);
            let last = (size != DYNAMIC).then(|| size - 1);
            side.0 = side.0.min(least.unwrap_or(0).max(0));
            side.1 = side.1.max(greatest.into_iter().chain(last).min()?);
        }
    }
    let mut total = 0u64;
    for (buffer, sides) in boxes {
        let element = nest.module().value(buffer).ty().element_type()?;
        let lanes = if element.is_vector() { element.element_count()? as u64 } else { 1 };
        let bytes = (u64::from(element.element_type_or_self().bit_width()?).checked_mul(lanes)?).div_ceil(8);
        let lengths = sides.into_iter().map(|(least, greatest)| (greatest - least).saturating_add(1).max(0) as u64);
        total = total.saturating_add(lengths.fold(bytes, u64::saturating_mul));
    }
    Some(total)
}

/// Whether the loops carry no value, and no bound depends on a counter of the band.
fn is_rectangular(band: &[AffineForOp<'_>]) -> bool {
    let is_counter = |owner: Op<'_>| owner == *band[0] || band[0].contains(owner);
    let mut owners = band.iter().flat_map(|op| op.operands()).filter_map(|value| value.block().and_then(Block::parent));
    band.iter().all(|op| op.inits().is_empty()) && !owners.any(is_counter)
}

/// Whether no dependence goes backwards in a loop that tiling reorders. Outer loops with tiles of 1 keep their order.
fn keeps_dependences(band: &[AffineForOp<'_>], sizes: &[i64], overlaps: &Overlaps) -> bool {
    let ordered = sizes.iter().take_while(|&&size| size == 1).count();
    let nest = *band[0];
    let mut shared = touches(nest, overlaps);
    shared.retain(|touch| !touch.is_placeholder() && !touch.origin.is_inside(nest));
    band.len() <= ordered + 1
        || !may_conflict_where([nest; 2], [&shared; 2], |mut pair| {
            let counters: Vec<_> =
                band.iter().map(|op| [0, 1].map(|it| pair.value(it, op.induction_variable()))).collect();
            for (level, &[source, target]) in counters.iter().enumerate() {
                let mut carried = pair.system.clone();
                carried.less(source, target);
                let mut inner = counters[level + 1..].iter();
                if level >= ordered
                    && !carried.is_empty()
                    && inner.any(|&[source, target]| !carried.implies_at_most(source, target))
                {
                    return true;
                }
                pair.system.equal(source, target);
            }
            false
        })
}

fn offset(counter: ValueId, by: i64) -> ValueMap {
    ValueMap::new(Map::new(1, 0, [dim(0) + constant(by)]), [counter])
}

/// Wraps the band in loops over tiles, and makes its own loops those over the points of a tile.
fn tile(rewriter: &mut Rewriter<'_>, band: &[OpId], sizes: &[i64]) {
    let mut point = InsertionPoint::Before(band[0]);
    for (&id, &size) in band.iter().zip(sizes) {
        let op = counted(rewriter, id);
        let [lower, mut upper] = [op.lower_bound(), op.upper_bound()];
        let step = op.step();
        let count = TripCount::of(op);
        aim(rewriter, point, band[0]);
        let outer = AffineForOp::between(rewriter, &lower, &upper, step * size, &[]);
        let body = rewriter.enter_new_block(rewriter.op(outer).region(0).id(), &[Type::INDEX]);
        point = InsertionPoint::Before(AffineYieldOp::build(rewriter, &[]));
        let corner = rewriter.block(body).argument(0).id();
        match count.as_constant() {
            Some(rounds) if rounds < size => upper = offset(corner, rounds * step),
            _ if count.is_multiple_of(size) => upper = offset(corner, size * step),
            _ => {
                upper.map.results.insert(0, dim(upper.map.dims) + constant(size * step));
                upper.operands.insert(upper.map.dims, corner);
                upper.map.dims += 1;
            }
        }
        AffineForOp::set_lower_bound(rewriter.module_mut(), id, &offset(corner, 0));
        AffineForOp::set_upper_bound(rewriter.module_mut(), id, &upper);
    }
    rewriter.move_op(band[0], point);
}

/// Runs a copy of the point loops, with only their first upper bounds, for the tiles that no other bound cuts short.
fn separate_full_tiles(rewriter: &mut Rewriter<'_>, band: &[OpId]) {
    let mut margins = Vec::new();
    for &id in band {
        let op = counted(rewriter, id);
        let upper = op.upper_bound();
        if op.step() != 1 || !upper.map.results.iter().all(|result| result.is_pure_affine()) {
            return;
        }
        margins.push(upper.with_results(upper.map.results[1..].iter().map(|&end| end - upper.map.results[0])));
    }
    let margins = ValueMap::concat(&margins).composed(rewriter.module());
    let mut state = OpState::new(AffineIfOp::op_name(), rewriter.op(band[0]).location());
    state.operands.extend_from_slice(&margins.operands);
    let condition = set_attribute(&margins.map, &vec![false; margins.map.results.len()]);
    state.set_attribute("condition", condition);
    aim(rewriter, InsertionPoint::Before(band[0]), band[0]);
    let choice = rewriter.create(&state);
    let [full, partial] = [0, 1].map(|branch| {
        rewriter.enter_new_block(rewriter.op(choice).region(branch).id(), &[]);
        InsertionPoint::Before(AffineYieldOp::build(rewriter, &[]))
    });
    rewriter.move_op(band[0], partial);
    rewriter.set_insertion_point(full);
    let copy = rewriter.clone_op(band[0], &mut Mapping::new());
    let copies = std::iter::successors(Some(counted(rewriter, copy)), |&op| only_inner_loop(op));
    for (id, upper) in copies.map(|op| (op.id(), op.upper_bound())).collect::<Vec<_>>() {
        let end = upper.with_results([upper.map.results[0]]).composed(rewriter.module());
        AffineForOp::set_upper_bound(rewriter.module_mut(), id, &end);
    }
}
