//! Estimating how much arithmetic a function does, from its types alone.

use hashbrown::HashMap;
use mlirs::dialects::{affine, arith, complex, math, scf, stablehlo as hlo, tosa};
use mlirs::interfaces::structured::LoopNest;
use mlirs::pass::{constant_value, is_memory_effect_free};
use mlirs::{CallableOpInterface, DYNAMIC, Op, OpId, Region, SymbolTableCollection, Value};

/// Calls are followed this deep.
const MAX_DEPTH: usize = 64;

/// An estimate of arithmetic operations. A multiply and add is two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flops {
    /// How many there are.
    pub count: f64,
    /// Whether a dynamic size, or a loop's unknown number of rounds, was taken to be 1.
    pub is_lower_bound: bool,
}

/// What one call of each of `functions` does, with all that it calls. Of several branches the costliest counts.
pub fn estimate_flops(functions: &[Op<'_>]) -> Vec<Flops> {
    let mut counter = Counter::default();
    functions.iter().map(|&function| counter.function(function)).collect()
}

#[derive(Default)]
struct Counter {
    symbols: SymbolTableCollection,
    functions: HashMap<OpId, Flops>,
    depth: usize,
    has_guessed: bool,
}

impl Counter {
    fn function(&mut self, function: Op<'_>) -> Flops {
        // That is also what a function's call of itself finds.
        const UNKNOWN: Flops = Flops { count: 0.0, is_lower_bound: true };
        if let Some(&known) = self.functions.get(&function.id()) {
            return known;
        }
        if self.depth == MAX_DEPTH {
            return UNKNOWN;
        }
        self.functions.insert(function.id(), UNKNOWN);
        let outer = std::mem::take(&mut self.has_guessed);
        self.depth += 1;
        let count = function.regions().map(|region| self.region(region)).fold(0.0, |sum, count| sum + count);
        self.depth -= 1;
        let flops = Flops { count, is_lower_bound: std::mem::replace(&mut self.has_guessed, outer) };
        self.functions.insert(function.id(), flops);
        flops
    }

    fn region(&mut self, region: Region<'_>) -> f64 {
        // Blocks may form loops.
        self.has_guessed |= region.blocks().nth(1).is_some();
        region.ops().map(|op| self.op(op)).fold(0.0, |sum, count| sum + count)
    }

    fn product(&mut self, sizes: impl IntoIterator<Item = i64>) -> f64 {
        let size = |size| {
            self.has_guessed |= size == DYNAMIC;
            if size == DYNAMIC { 1.0 } else { size as f64 }
        };
        sizes.into_iter().map(size).product()
    }

    fn elements(&mut self, value: Value<'_>) -> f64 {
        self.product(shape(value).iter().copied())
    }

    fn op(&mut self, op: Op<'_>) -> f64 {
        if let Some(count) = self.without_regions(op) {
            return count;
        }
        let mut bodies: Vec<f64> = op.regions().map(|region| self.region(region)).collect();
        for reference in op.symbol_references() {
            let callee =
                self.symbols.lookup(op, reference).filter(|it| it.interface::<dyn CallableOpInterface>().is_some());
            let Some(flops) = callee.map(|callee| self.function(callee)) else { continue };
            self.has_guessed |= flops.is_lower_bound;
            bodies.push(flops.count);
        }
        if op.is::<hlo::CaseOp>() || op.is::<hlo::IfOp>() || op.is::<scf::IfOp>() || op.is::<scf::IndexSwitchOp>() {
            return bodies.into_iter().fold(0.0, f64::max);
        }
        match bodies.into_iter().fold(0.0, |sum, count| sum + count) {
            0.0 => 0.0,
            body => body * self.rounds(op),
        }
    }

    /// How many times the regions of `op` run.
    fn rounds(&mut self, op: Op<'_>) -> f64 {
        if let Some(nest) = LoopNest::of(op) {
            return self.product(nest.static_sizes(op));
        }
        let window = op.attribute("window_dimensions").and_then(hlo::integers).unwrap_or_default();
        match op {
            _ if op.is::<hlo::ReduceOp>() || op.is::<hlo::MapOp>() => self.elements(op.operand(0)),
            _ if op.is::<hlo::ReduceWindowOp>() => self.elements(op.result(0)) * self.product(window),
            _ if op.is::<hlo::SelectAndScatterOp>() => self.elements(op.operand(1)),
            _ if op.is::<hlo::ScatterOp>() => self.elements(op.operand(op.operands().len() - 1)),
            _ if op.is::<hlo::WhileOp>() || op.is::<tosa::WhileOp>() || op.name().implements("LoopLikeOpInterface") => {
                self.product([trip_count(op).unwrap_or(DYNAMIC)])
            }
            _ => 1.0,
        }
    }

    fn without_regions(&mut self, op: Op<'_>) -> Option<f64> {
        let result = op.results().first().filter(|_| !op.has_regions() && !op.operands().is_empty())?;
        let left = shape(op.operand(0));
        let right = op.operands().get(1).map(shape).unwrap_or_default();
        let size = |shape: &[i64], at: i64| shape.get(at as usize).copied().unwrap_or(DYNAMIC);
        let terms = match op {
            _ if let Some(dot) = op.downcast::<hlo::DotGeneralOp>() => {
                dot.dot_dimension_numbers().lhs_contracting_dimensions().iter().map(|&at| size(left, at)).collect()
            }
            _ if let Some(convolution) = op.downcast::<hlo::ConvolutionOp>() => {
                let outputs = convolution.dimension_numbers().kernel_output_feature_dimension();
                (0..right.len() as i64).filter(|&at| at != outputs).map(|at| size(right, at)).collect()
            }
            _ if op.is::<hlo::DotOp>() || op.is::<tosa::MatMulOp>() => vec![*left.last()?],
            _ if op.is::<tosa::Conv2DOp>() || op.is::<tosa::Conv3DOp>() => right.get(1..)?.to_vec(),
            _ if op.is::<tosa::DepthwiseConv2DOp>() => right.get(..2)?.to_vec(),
            _ if op.is::<tosa::TransposeConv2DOp>() => {
                return Some(2.0 * self.elements(op.operand(0)) * self.product(right.get(..3)?.iter().copied()));
            }
            _ if op.is::<hlo::TriangularSolveOp>() => {
                return Some(self.elements(result) * self.product([*left.last()?]));
            }
            _ if op.is::<hlo::CholeskyOp>() => {
                return Some(self.elements(result) * self.product([*left.last()?]) / 3.0);
            }
            _ if op.is::<hlo::FftOp>() => {
                let length = self.product(hlo::integers(op.attribute("fft_length")?)?);
                return Some(5.0 * self.elements(result) * length.max(1.0).log2());
            }
            _ if op.is::<tosa::ReduceSumOp>() || op.is::<tosa::ReduceProductOp>() => {
                return Some(self.elements(op.operand(0)));
            }
            _ => return is_arithmetic(op, result).then(|| self.elements(result)),
        };
        Some(2.0 * self.elements(result) * self.product(terms))
    }
}

fn shape(value: Value<'_>) -> &'static [i64] {
    match value.ty().shape() {
        None if value.ty().is_shaped() => &[DYNAMIC],
        shape => shape.unwrap_or_default(),
    }
}

/// Whether `op` computes each float of its result from floats of the same type.
fn is_arithmetic(op: Op<'_>, result: Value<'_>) -> bool {
    let element = result.ty().element_type_or_self();
    let has_trait = |name| op.name().spec().is_some_and(|spec| spec.native_trait(name).is_some());
    let is_scalar_dialect =
        [&arith::DIALECT, &complex::DIALECT, &math::DIALECT].iter().any(|it| it.name() == op.name().namespace());
    (is_scalar_dialect || has_trait("Elementwise") || has_trait("ResultsBroadcastableShape"))
        && (element.is_float() || element.is::<mlirs::ComplexType>())
        && op.operand(0).ty().element_type_or_self() == element
        && is_memory_effect_free(op)
}

fn known_integer(value: Value<'_>) -> Option<i64> {
    let constant = constant_value(value)?;
    constant.as_dense().map_or(Some(constant), |dense| dense.splat_value())?.as_i64()
}

/// The rounds of a loop that counts between constants.
fn trip_count(op: Op<'_>) -> Option<i64> {
    let [start, end, step] = if op.is::<scf::ForOp>() {
        [0, 1, 2].map(|at| known_integer(op.operand(at)))
    } else if op.is::<affine::AffineForOp>() {
        let bound = |name| mlirs::interfaces::affine::Map::of(op.attribute(name)?)?.as_constant();
        [bound("lowerBoundMap"), bound("upperBoundMap"), op.attribute("step").and_then(|step| step.as_i64())]
    } else {
        counted_while(op)?
    };
    let step = step.filter(|&step| step > 0)?;
    Some((end?.checked_sub(start?)?.max(0) as u64).div_ceil(step as u64) as i64)
}

/// The bounds and step of a `stablehlo.while` as `scan` and `fori_loop` export it.
fn counted_while(op: Op<'_>) -> Option<[Option<i64>; 3]> {
    let [condition, body] = [0, 1].map(|at| op.downcast::<hlo::WhileOp>()?.region(at).single_block());
    let test = condition?.last_op()?.operand(0).defining_op()?.downcast::<hlo::CompareOp>()?;
    let counter = test.lhs();
    if test.comparison_direction() != hlo::ComparisonDirection::Lt
        || !counter.is_argument()
        || counter.block() != condition
    {
        return None;
    }
    let next = body?.last_op()?.operand(counter.index()).defining_op().filter(|next| next.is::<hlo::AddOp>())?;
    let step = mlirs::support::rewrite::other_side(next, body?.argument(counter.index()))?;
    Some([op.operand(counter.index()), test.rhs(), step].map(known_integer))
}
