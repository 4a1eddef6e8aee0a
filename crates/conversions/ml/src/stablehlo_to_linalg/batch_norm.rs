//! Batch normalisation.

use mlirs::{Attribute, Result};

use super::elements::computed;
use super::elementwise::sqrt;
use super::nest::{Output, map, nest};
use super::site::Site;
use super::tensor::{Tensor, counters};
use crate::common::Scalar;

/// The operands, in the type that they are computed in.
struct Batch<'b> {
    inputs: Vec<Tensor<'b>>,
    feature: usize,
    epsilon: f64,
}

impl<'b> Batch<'b> {
    fn of(site: &Site<'_, 'b>) -> Self {
        Self {
            inputs: site.inputs.iter().map(|input| input.convert(computed(site.element(0)))).collect(),
            feature: site.integer("feature_index") as usize,
            epsilon: site.attribute("epsilon").and_then(Attribute::as_float).map_or(0.0, |float| float.to_f64()),
        }
    }

    /// Applies `body` to elements of tensors of the operand's shape, and of tensors with one element for each feature.
    fn map(&self, inputs: &[&Tensor<'b>], body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>) -> Tensor<'b> {
        let shape = &self.inputs[0].shape;
        let spread = |&input: &&Tensor<'b>| {
            if input.rank() == 1 { input.broadcast(shape, &[self.feature]) } else { input.clone() }
        };
        let inputs: Vec<Tensor<'b>> = inputs.iter().map(spread).collect();
        map(&inputs.iter().collect::<Vec<_>>(), inputs[0].element, body)
    }

    fn total(&self, input: &Tensor<'b>) -> Tensor<'b> {
        let zero = Output::starting_at(Scalar::number(input.b, input.element, 0.0), input.element);
        nest(input.b, &input.shape, &[(input, counters(input.rank()))], &[self.feature], &[zero], |x, _| {
            vec![x[1] + x[0]]
        })
        .remove(0)
    }

    /// How many elements each feature has.
    fn count(&self) -> f64 {
        self.inputs[0].count() as f64 / self.inputs[0].shape[self.feature] as f64
    }

    fn mean(&self, input: &Tensor<'b>) -> Tensor<'b> {
        map(&[&self.total(input)], input.element, |x| x[0] / self.count())
    }

    fn deviation(&self, variance: &Tensor<'b>) -> Tensor<'b> {
        map(&[variance], variance.element, |x| sqrt(x[0] + self.epsilon))
    }

    fn normalized(&self, mean: &Tensor<'b>, variance: &Tensor<'b>) -> Tensor<'b> {
        self.map(&[&self.inputs[0], mean, &self.deviation(variance)], |x| (x[0] - x[1]) / x[2])
    }

    fn output(&self, mean: &Tensor<'b>, variance: &Tensor<'b>) -> Tensor<'b> {
        self.map(&[&self.normalized(mean, variance), &self.inputs[1], &self.inputs[2]], |x| x[0] * x[1] + x[2])
    }
}

fn rounded<'b>(site: &Site<'_, 'b>, results: &[Tensor<'b>]) -> Result<Vec<Tensor<'b>>> {
    Ok(results.iter().enumerate().map(|(at, result)| result.convert(site.element(at))).collect())
}

pub(super) fn inference<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let batch = Batch::of(site);
    rounded(site, &[batch.output(&batch.inputs[3], &batch.inputs[4])])
}

pub(super) fn training<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let batch = Batch::of(site);
    let mean = batch.mean(&batch.inputs[0]);
    let variance = batch.mean(&batch.map(&[&batch.inputs[0], &mean], |x| (x[0] - x[1]) * (x[0] - x[1])));
    rounded(site, &[batch.output(&mean, &variance), mean, variance])
}

pub(super) fn gradient<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let batch = Batch::of(site);
    let [scale, mean, variance, incoming] = [1, 2, 3, 4].map(|at| &batch.inputs[at]);
    let normalized = batch.normalized(mean, variance);
    let of_offset = batch.total(incoming);
    let of_scale = batch.total(&batch.map(&[incoming, &normalized], |x| x[0] * x[1]));
    let inputs = [incoming, &of_offset, &normalized, &of_scale, scale, &batch.deviation(variance)];
    let of_operand = batch.map(&inputs, |x| (x[0] - (x[1] + x[2] * x[3]) / batch.count()) * x[4] / x[5]);
    rounded(site, &[of_operand, of_scale, of_offset])
}
