//! `gather` and `scatter`.

use mlirs::dialects::stablehlo::{GatherDimensionNumbersAttr, ScatterDimensionNumbersAttr};
use mlirs::interfaces::affine::{constant, dim};
use mlirs::{AffineExpr, Result, Type};

use super::loops::{Variable, repeat_over, when};
use super::movement::clamped;
use super::nest::{Output, nest};
use super::site::{Site, positions};
use super::tensor::{Tensor, others, pick};
use crate::common::Scalar;

/// The indices with the components of each along their last dimension, and where the other dimensions came from.
fn index_vectors<'b>(indices: &Tensor<'b>, vector: usize) -> (Tensor<'b>, Vec<usize>) {
    let batch = others(indices.rank(), &[vector]);
    let vectors = match vector == indices.rank() {
        true => indices.reshape(&[&indices.shape[..], &[1]].concat()),
        false => indices.transpose(&[&batch[..], &[vector]].concat()),
    };
    (vectors.defined(), batch)
}

/// For each batching dimension of the indices, its place among those that `index_vectors` left in front.
fn batch_places(batch: &[usize], batching: &[i64]) -> Vec<usize> {
    batching.iter().filter_map(|&wanted| batch.iter().position(|&at| at as i64 == wanted)).collect()
}

pub(super) fn gather<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let numbers: GatherDimensionNumbersAttr = site.typed("dimension_numbers")?;
    let operand = &site.inputs[0].defined();
    let slice = if site.inputs.len() == 2 { site.integers("slice_sizes") } else { site.known(2)? };
    if slice.len() != operand.rank() || slice.iter().zip(&operand.shape).any(|(part, &size)| !(0..=size).contains(part))
    {
        return Err(site.error(format!("cannot take slices of the sizes {slice:?} from '{}'", operand.ty())));
    }
    let (vectors, batch) = index_vectors(&site.inputs[1], numbers.index_vector_dim() as usize);
    let batching = positions(numbers.operand_batching_dims());
    let windows = others(operand.rank(), &[positions(numbers.collapsed_slice_dims()), batching.clone()].concat());
    let window_loops = positions(numbers.offset_dims());
    let rank = batch.len() + windows.len();
    let batch_loops = others(rank, &window_loops);
    let shape = [pick(&slice, &windows), vectors.shape[..batch.len()].to_vec()].concat();
    let order = [&window_loops[..], &batch_loops].concat();
    let shape: Vec<i64> = (0..rank).filter_map(|at| Some(shape[order.iter().position(|&it| it == at)?])).collect();
    if operand.count() == 0 {
        return Ok(Tensor::number(site.b, 0.0, &shape, operand.element));
    }

    let starts = positions(numbers.start_index_map());
    let component = |at: usize| {
        let subscripts: Vec<AffineExpr> = batch_loops.iter().copied().map(dim).chain([constant(at as i64)]).collect();
        (&vectors, subscripts)
    };
    let inputs: Vec<_> = (0..starts.len()).map(component).collect();
    let results =
        nest(site.b, &shape, &inputs, &others(rank, &[]), &[Output::new(operand.element)], |start, counter| {
            let mut indices: Vec<Option<Scalar<'b>>> = vec![None; operand.rank()];
            let mut add = |at: usize, term: Scalar<'b>| indices[at] = Some(indices[at].map_or(term, |sum| sum + term));
            for (&at, &start) in starts.iter().zip(start) {
                add(at, clamped(start, operand.shape[at] - slice[at].max(1)));
            }
            for (&at, place) in batching.iter().zip(batch_places(&batch, numbers.start_indices_batching_dims())) {
                add(at, counter(batch_loops[place]));
            }
            for (&at, &window_loop) in windows.iter().zip(&window_loops) {
                add(at, counter(window_loop));
            }
            vec![
                operand
                    .at(&indices.iter().map(|it| it.unwrap_or_else(|| Scalar::index(site.b, 0))).collect::<Vec<_>>()),
            ]
        });
    Ok(results[0].clone())
}

pub(super) fn torch_index_select<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let [operand, index] = [&site.inputs[0].defined(), &site.inputs[1]];
    let from_front =
        |name, rank: usize| usize::try_from(site.integer(name) + if site.integer(name) < 0 { rank as i64 } else { 0 });
    let (Ok(axis), Ok(batch)) = (from_front("dim", operand.rank()), from_front("batch_dims", index.rank())) else {
        return Err(site.error("names a dimension that its operands lack"));
    };
    if axis >= operand.rank()
        || batch > axis.min(index.rank())
        || operand.shape[..batch] != index.shape[..batch]
        || operand.shape[axis] == 0
    {
        return Err(site.error(format!("cannot select from '{}' with '{}'", operand.ty(), index.ty())));
    }
    let shape = [&operand.shape[..axis], &index.shape[batch..], &operand.shape[axis + 1..]].concat();
    let after = axis + index.rank() - batch;
    let inputs = [(index, (0..batch).chain(axis..after).map(dim).collect())];
    let results =
        nest(site.b, &shape, &inputs, &others(shape.len(), &[]), &[Output::new(operand.element)], |x, counter| {
            let chosen = clamped(x[0], operand.shape[axis] - 1);
            vec![operand.at(
                &(0..axis).map(counter).chain([chosen]).chain((after..shape.len()).map(counter)).collect::<Vec<_>>(),
            )]
        });
    Ok(results[0].clone())
}

/// Each update whose place is out of bounds is left out.
pub(super) fn scatter<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let numbers: ScatterDimensionNumbersAttr = site.typed("scatter_dimension_numbers")?;
    let count = site.inputs.len() / 2;
    let whole = &site.inputs[0].shape;
    let promoted = |first: usize| (0..count).map(move |at| site.inputs[first + at].convert(site.element(at)));
    let results: Vec<Variable<'b>> = promoted(0).map(|input| Variable::of(&input)).collect();
    let results: Vec<&Variable<'b>> = results.iter().collect();
    let (vectors, batch) = index_vectors(&site.inputs[count], numbers.index_vector_dim() as usize);
    let window_loops = positions(numbers.update_window_dims());
    let order = [others(site.inputs[count + 1].rank(), &window_loops), window_loops].concat();
    let updates: Vec<Tensor<'b>> = promoted(count + 1).map(|update| update.transpose(&order).defined()).collect();
    let (batch_shape, window_shape) = updates[0].shape.split_at(batch.len());
    let batching = positions(numbers.input_batching_dims());
    let windows = others(whole.len(), &[positions(numbers.inserted_window_dims()), batching.clone()].concat());
    let starts = positions(numbers.scatter_dims_to_operand_dims());

    repeat_over(if whole.contains(&0) { &[0] } else { batch_shape }, &results, &|outer| {
        let mut origin = vec![Scalar::index(site.b, 0); whole.len()];
        for (component, &at) in (0..).zip(&starts) {
            let start = vectors.at(&[outer, &[Scalar::index(site.b, component)]].concat());
            origin[at] =
                if start.is_unsigned() { clamped(start, whole[at]) } else { start.resize(Type::INDEX).min(whole[at]) };
        }
        for (&at, place) in batching.iter().zip(batch_places(&batch, numbers.scatter_indices_batching_dims())) {
            origin[at] = outer[place];
        }
        repeat_over(window_shape, &results, &|inner| {
            let mut place = origin.clone();
            for (&at, &offset) in windows.iter().zip(inner) {
                place[at] = place[at] + offset;
            }
            let update = || {
                let old = results.iter().map(|result| result.at(&place));
                let arguments: Vec<_> = old.chain(updates.iter().map(|it| it.at(&[outer, inner].concat()))).collect();
                for (result, value) in results.iter().zip(site.apply(site.region(0), &arguments)) {
                    result.put(&place, value);
                }
            };
            match starts.iter().map(|&at| place[at].ge(0) & place[at].lt(whole[at])).reduce(|x, y| x & y) {
                Some(is_inside) => when(is_inside, &results, update),
                None => update(),
            }
        });
    });
    Ok(results.iter().map(|result| result.tensor()).collect())
}
