//! Reductions, of whole dimensions and of windows.

use mlirs::dialects::stablehlo as hlo;
use mlirs::interfaces::affine::{constant, dim};
use mlirs::{AffineExpr, Region, Result, Type};

use super::elements::computed;
use super::elementwise::{self, Arithmetic};
use super::loops::{Variable, repeat, repeat_over, when};
use super::movement::{Padding, padded};
use super::nest::{Output, nest};
use super::site::Site;
use super::tensor::{Tensor, counters, others};
use crate::common::Scalar;

/// How the elements of the inputs are combined.
pub(super) struct Reducer<'s, 'l, 'b> {
    site: &'s Site<'l, 'b>,
    region: Region<'b>,
    /// What the region does, if that is one op on narrow floats. They are then rounded only at the end.
    unrounded: Option<Arithmetic>,
    inputs: Vec<Tensor<'b>>,
    starts: Vec<Tensor<'b>>,
}

impl<'s, 'l, 'b> Reducer<'s, 'l, 'b> {
    /// The operands start with an input for each result, and then a start for each.
    pub fn new(site: &'s Site<'l, 'b>, region: Region<'b>) -> Self {
        let count = site.results().len();
        let unrounded = sole_arithmetic(region).filter(|_| count == 1 && computed(site.element(0)) != site.element(0));
        let element = |at: usize| if unrounded.is_some() { Type::F32 } else { site.element(at) };
        let promoted = |first: usize| (0..count).map(|at| site.inputs[first + at].convert(element(at))).collect();
        Self { site, region, unrounded, inputs: promoted(0), starts: promoted(count) }
    }

    fn combine(&self, so_far: &[Scalar<'b>], next: &[Scalar<'b>]) -> Vec<Scalar<'b>> {
        let arguments = [so_far, next].concat();
        self.unrounded
            .map_or_else(|| self.site.apply(self.region, &arguments), |arithmetic| vec![arithmetic(&arguments)])
    }

    fn rounded(&self, results: Vec<Tensor<'b>>) -> Vec<Tensor<'b>> {
        results.iter().enumerate().map(|(at, result)| result.convert(self.site.element(at))).collect()
    }

    fn reduce(&self, sizes: &[i64], subscripts: &[AffineExpr], kept: &[usize]) -> Vec<Tensor<'b>> {
        let inputs: Vec<_> = self.inputs.iter().map(|input| (input, subscripts.to_vec())).collect();
        let outputs: Vec<_> =
            self.starts.iter().map(|start| Output::starting_at(start.first(), start.element)).collect();
        self.rounded(nest(self.site.b, sizes, &inputs, kept, &outputs, |x, _| {
            self.combine(&x[inputs.len()..], &x[..inputs.len()])
        }))
    }

    pub fn reduce_windows(mut self, window: &Window) -> Result<Vec<Tensor<'b>>> {
        let shape = &self.inputs[0].shape;
        if let Some((dimension, is_reversed)) = window.as_scan(shape) {
            return Ok(self.scan(dimension, is_reversed));
        }
        let rank = shape.len();
        let pad = |(input, start)| padded(self.site.op, input, start, &window.padding);
        self.inputs = self.inputs.iter().zip(&self.starts).map(pad).collect::<Result<_>>()?;
        let count = |at: usize| {
            window_count(self.inputs[0].shape[at], window.sizes[at], window.strides[at], window.dilations[at])
        };
        let sizes: Vec<i64> = (0..rank).map(count).chain(window.sizes.iter().copied()).collect();
        let subscript =
            |at: usize| dim(at) * constant(window.strides[at]) + dim(rank + at) * constant(window.dilations[at]);
        Ok(self.reduce(&sizes, &(0..rank).map(subscript).collect::<Vec<_>>(), &others(rank, &[])))
    }

    /// Running totals, in time that is linear in the length.
    fn scan(&self, dimension: usize, is_reversed: bool) -> Vec<Tensor<'b>> {
        let mut lines = self.inputs[0].shape.clone();
        let length = std::mem::replace(&mut lines[dimension], 1);
        let results: Vec<Variable<'b>> = self.inputs.iter().map(Variable::of).collect();
        let results: Vec<&Variable<'b>> = results.iter().collect();
        repeat_over(&lines, &results, &|line| {
            let totals: Vec<Variable<'b>> = self.starts.iter().map(|start| Variable::new(start.first())).collect();
            repeat(0, length, &results.iter().copied().chain(&totals).collect::<Vec<_>>(), |step| {
                let mut place = line.to_vec();
                place[dimension] = if is_reversed { -step + (length - 1) } else { step };
                let so_far: Vec<Scalar<'b>> = totals.iter().map(Variable::get).collect();
                let next: Vec<Scalar<'b>> = results.iter().map(|result| result.at(&place)).collect();
                for (at, value) in self.combine(&so_far, &next).into_iter().enumerate() {
                    totals[at].set(value);
                    results[at].put(&place, value);
                }
            });
        });
        self.rounded(results.iter().map(|result| result.tensor()).collect())
    }
}

/// The arithmetic of a region that only adds or multiplies its two arguments.
fn sole_arithmetic(region: Region<'_>) -> Option<Arithmetic> {
    let block = region.single_block()?;
    let op = block.first_op()?;
    let is_sole = op.next() == block.last_op()
        && op.operands().eq(block.arguments())
        && block.last_op()?.operands().eq(op.results());
    match is_sole {
        true if op.is::<hlo::AddOp>() => Some(elementwise::add),
        true if op.is::<hlo::MulOp>() => Some(elementwise::multiply),
        _ => None,
    }
}

pub(super) fn reduce<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let shape = &site.inputs[0].shape;
    let kept = others(shape.len(), &site.dimensions("dimensions"));
    Ok(Reducer::new(site, site.region(0)).reduce(shape, &counters(shape.len()), &kept))
}

pub(super) struct Window {
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
    pub dilations: Vec<i64>,
    pub padding: Vec<Padding>,
}

impl Window {
    fn of(site: &Site<'_, '_>) -> Self {
        let rank = site.inputs[0].rank();
        let [sizes, strides, dilations, spread] =
            ["window_dimensions", "window_strides", "window_dilations", "base_dilations"]
                .map(|name| site.integers_or(name, rank, 1));
        Self { sizes, strides, dilations, padding: Padding::of_window(&site.integers("padding"), &spread) }
    }

    /// The dimension along which each window reaches from one end to its own place, as `cumsum` is exported, and whether
    /// that is the far end.
    fn as_scan(&self, shape: &[i64]) -> Option<(usize, bool)> {
        let dimension = self.sizes.iter().position(|&size| size > 1)?;
        let reach = shape[dimension] - 1;
        let is_plain = |&at: &usize| self.sizes[at] == 1 && self.padding[at] == Padding::default();
        let Padding { low, high, interior } = self.padding[dimension];
        let is_scan = others(shape.len(), &[dimension]).iter().all(is_plain)
            && self.strides.iter().chain(&self.dilations).all(|&step| step == 1)
            && self.sizes[dimension] == shape[dimension]
            && [(reach, 0, 0), (0, reach, 0)].contains(&(low, high, interior));
        is_scan.then_some((dimension, low == 0))
    }
}

/// How many windows fit in a dimension.
pub(super) fn window_count(size: i64, window: i64, stride: i64, dilation: i64) -> i64 {
    let span = if window == 0 { 0 } else { (window - 1).saturating_mul(dilation).saturating_add(1) };
    if size == 0 || span > size { 0 } else { (size - span) / stride + 1 }
}

pub(super) fn reduce_window<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    Reducer::new(site, site.region(0)).reduce_windows(&Window::of(site))
}

/// Padding is never selected.
pub(super) fn select_and_scatter<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let b = site.b;
    let operand = &site.inputs[0].defined();
    let source = &site.inputs[1].convert(site.element(0)).defined();
    let window = Window::of(site);
    let result = &Variable::of(&site.inputs[2].convert(site.element(0)).broadcast_to(&operand.shape));
    repeat_over(if operand.count() == 0 { &[0] } else { &source.shape }, &[result], &|outer| {
        let is_found = &Variable::new(Scalar::integer(b, Type::I1, 0));
        let best = &Variable::new(operand.first());
        let chosen: Vec<Variable<'b>> = outer.iter().map(|_| Variable::new(Scalar::index(b, 0))).collect();
        let state: Vec<&Variable<'b>> = chosen.iter().chain([is_found, best]).collect();
        repeat_over(&window.sizes, &state, &|inner| {
            let index = |at: usize| outer[at] * window.strides[at] + inner[at] - window.padding[at].low;
            let place: Vec<Scalar<'b>> = (0..outer.len()).map(index).collect();
            let bounds = place.iter().zip(&operand.shape).map(|(index, &size)| index.ge(0) & index.lt(size));
            when(bounds.fold(Scalar::integer(b, Type::I1, 1), |x, y| x & y), &state, || {
                let candidate = operand.at(&place);
                let stays = is_found.get() & site.apply(site.region(0), &[best.get(), candidate])[0];
                for (variable, &new) in chosen.iter().chain([best]).zip(place.iter().chain([&candidate])) {
                    variable.set(stays.select(variable.get(), new));
                }
                is_found.set(Scalar::integer(b, Type::I1, 1));
            });
        });
        when(is_found.get(), &[result], || {
            let place: Vec<Scalar<'b>> = chosen.iter().map(Variable::get).collect();
            result.put(&place, site.apply(site.region(1), &[result.at(&place), source.at(outer)])[0]);
        });
    });
    Ok(result.tensor())
}
