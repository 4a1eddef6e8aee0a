//! Products and convolutions, each as one `linalg.generic` that multiplies and adds.

use mlirs::dialects::chlo::RaggedDotDimensionNumbersAttr;
use mlirs::dialects::stablehlo::{ConvDimensionNumbersAttr, DotDimensionNumbersAttr};
use mlirs::interfaces::affine::{constant, dim};
use mlirs::support::rewrite::Mixed;
use mlirs::{AffineExpr, Attribute, Result, Type};

use super::elements::{computed, part_of};
use super::elementwise::{add, times};
use super::loops::sum;
use super::movement::{Padding, concatenate, padded};
use super::nest::{Output, generate, map, nest};
use super::reduction::window_count;
use super::site::{Site, positions};
use super::tensor::{Tensor, others, pick};
use crate::common::Scalar;

/// How much of an operand is widened at once, unless that takes more than `MAX_PIECES`.
const PIECE_ELEMENTS: i64 = 1 << 24;
const MAX_PIECES: i64 = 64;

/// The type in which products are added: that of the result, unless an operand's would lose by it.
fn accumulator(result: Type, operands: &[Type]) -> Type {
    let precision = |ty: Type| (part_of(ty).is_some(), part_of(ty).unwrap_or(ty).float_format().map(|it| it.width()));
    operands
        .iter()
        .copied()
        .map(computed)
        .fold(computed(result), |best, ty| if precision(ty) > precision(best) { ty } else { best })
}

/// The sum of the products of the operands' elements, over the loops after the first `rank`.
fn contract<'b>(sizes: &[i64], rank: usize, operands: &[(&Tensor<'b>, Vec<AffineExpr>)], element: Type) -> Tensor<'b> {
    let b = operands[0].0.b;
    let wide = accumulator(element, &operands.iter().map(|(tensor, _)| tensor.element).collect::<Vec<_>>());
    let widened: Vec<Tensor<'b>> = operands.iter().map(|(tensor, _)| tensor.convert(wide)).collect();
    let inputs: Vec<_> = widened.iter().zip(operands).map(|(tensor, (_, at))| (tensor, at.clone())).collect();
    let zero = Output::starting_at(Scalar::number(b, wide, 0.0), wide);
    let sums = nest(b, sizes, &inputs, &others(rank, &[]), &[zero], |x, _| {
        let (&so_far, factors) = x.split_last().expect("the sum comes last");
        vec![add(&[so_far, factors[1..].iter().copied().fold(factors[0], times)])]
    });
    sums[0].convert(element)
}

/// The result has the batch dimensions, then the others of the left operand, then those of the right.
///
/// A large operand of a narrow type is widened a piece at a time, so that no copy of a whole weight is made.
fn product<'b>(operands: [&Tensor<'b>; 2], batch: [&[usize]; 2], summed: [&[usize]; 2], element: Type) -> Tensor<'b> {
    let free = [0, 1].map(|side| others(operands[side].rank(), &[batch[side], summed[side]].concat()));
    let wide = accumulator(element, &operands.map(|operand| operand.element));
    let side = usize::from(operands[1].count() >= operands[0].count());
    let large = operands[side];
    let longest = free[side].iter().copied().enumerate().max_by_key(|&(_, at)| large.shape[at]);
    let is_costly = large.element != wide && large.count() > PIECE_ELEMENTS;
    let Some((position, dimension)) = longest.filter(|_| is_costly) else {
        return whole_product(operands, [batch, [&free[0], &free[1]], summed], element);
    };
    let other = operands[1 - side].convert(wide);
    let size = large.shape[dimension];
    let count = ((large.count() - 1) / PIECE_ELEMENTS + 1).min(MAX_PIECES);
    let step = (size - 1) / count + 1;
    let piece = |start: i64| {
        let part = large.narrow(dimension, Mixed::Static(start), step.min(size - start));
        let operands = if side == 0 { [&part, &other] } else { [&other, &part] };
        whole_product(operands, [batch, [&free[0], &free[1]], summed], element)
    };
    let pieces: Vec<Tensor<'b>> = (0..size).step_by(step as usize).map(piece).collect();
    concatenate(&pieces, batch[0].len() + side * free[0].len() + position)
}

fn whole_product<'b>(
    operands: [&Tensor<'b>; 2],
    [batch, free, summed]: [[&[usize]; 2]; 3],
    element: Type,
) -> Tensor<'b> {
    let mut sizes = Vec::new();
    let mut subscripts = operands.map(|operand| vec![constant(0); operand.rank()]);
    for group in [batch, [free[0], &[]], [&[], free[1]], summed] {
        let first = sizes.len();
        for side in 0..2 {
            for (offset, &at) in group[side].iter().enumerate() {
                subscripts[side][at] = dim(first + offset);
            }
        }
        let side = usize::from(group[0].is_empty());
        sizes.extend(pick(&operands[side].shape, group[side]));
    }
    let [left, right] = subscripts;
    contract(&sizes, sizes.len() - summed[0].len(), &[(operands[0], left), (operands[1], right)], element)
}

pub(super) fn dot<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let [left, right] = [&site.inputs[0], &site.inputs[1]];
    if left.shape.last().is_none_or(|size| Some(size) != right.shape.first()) {
        return Err(site.error(format!("cannot multiply '{}' by '{}'", left.ty(), right.ty())));
    }
    Ok(product([left, right], [&[], &[]], [&[left.rank() - 1], &[0]], site.element(0)))
}

pub(super) fn dot_general<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let numbers: DotDimensionNumbersAttr = site.typed("dot_dimension_numbers")?;
    let batch = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()].map(positions);
    let summed = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()].map(positions);
    Ok(product([&site.inputs[0], &site.inputs[1]], [&batch[0], &batch[1]], [&summed[0], &summed[1]], site.element(0)))
}

/// The left operand is masked to each group in turn, along a new first dimension.
pub(super) fn ragged_dot<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let numbers: RaggedDotDimensionNumbersAttr = site.typed("ragged_dot_dimension_numbers")?;
    let [left, right, groups] = [&site.inputs[0], &site.inputs[1], &site.inputs[2].defined()];
    let batch = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()].map(positions);
    let summed = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()].map(positions);
    let ragged = numbers.lhs_ragged_dimensions()[0] as usize;
    if batch[0].contains(&ragged) {
        return Ok(product([left, right], [&batch[0], &batch[1]], [&summed[0], &summed[1]], site.element(0)));
    }
    let is_summed = summed[0].contains(&ragged);
    let peers = if is_summed { summed[0].clone() } else { others(left.rank(), &[&batch[0][..], &summed[0]].concat()) };
    let mut leading: Vec<usize> =
        batch[0].iter().copied().chain(peers.into_iter().take_while(|&at| at != ragged)).collect();
    leading.truncate(groups.rank() - 1);
    let count = groups.shape[groups.rank() - 1];
    let mask_shape = [&pick(&left.shape, &leading)[..], &[count, left.shape[ragged]]].concat();
    let mask = generate(site.b, &mask_shape, Type::I1, |at| {
        let (outer, own) = at.split_at(leading.len());
        let size = |group| groups.at(&[outer, &[group]].concat()).resize(Type::INDEX);
        let start = sum(Scalar::index(site.b, 0), 0, own[0], size);
        own[1].ge(start) & own[1].lt(start + size(own[0]))
    });
    let shape = [&[count], &left.shape[..]].concat();
    let shifted = |dimensions: &[usize]| dimensions.iter().map(|at| at + 1).collect::<Vec<_>>();
    let mask = mask.broadcast(&shape, &[shifted(&leading), vec![0, ragged + 1]].concat());
    let zero = Tensor::number(site.b, 0.0, &[], left.element);
    let masked = map(&[&mask, &left.broadcast_to(&shape), &zero], left.element, |x| x[0].select(x[1], x[2]));
    if is_summed {
        let right = right.broadcast_to(&[&[count], &right.shape[..]].concat());
        let batch = batch.map(|it| [vec![0], shifted(&it)].concat());
        let summed = summed.map(|it| shifted(&it));
        return Ok(product([&masked, &right], [&batch[0], &batch[1]], [&summed[0], &summed[1]], site.element(0)));
    }
    let summed = [
        [vec![0], shifted(&summed[0])].concat(),
        [positions(numbers.rhs_group_dimensions()), summed[1].clone()].concat(),
    ];
    Ok(product([&masked, right], [&shifted(&batch[0]), &batch[1]], [&summed[0], &summed[1]], site.element(0)))
}

pub(super) fn einsum<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let text: Attribute = site.typed("einsum_config")?;
    let text = text.as_name().map_or("", |text| text.as_str()).replace(' ', "");
    let malformed = || site.error(format!("cannot run: '{text}' does not give each dimension a letter of one size"));
    let (inputs, output) = text.split_once("->").ok_or_else(malformed)?;
    let inputs: Vec<&str> =
        inputs.trim_start_matches(if site.inputs.len() == 1 { "," } else { "\0" }).split(',').collect();
    let mut letters: Vec<char> = output.chars().collect();
    let mut sizes: Vec<Option<i64>> = vec![None; letters.len()];
    let mut operands = Vec::new();
    for (at, input) in site.inputs.iter().enumerate() {
        let word = inputs.get(at).filter(|word| word.chars().count() == input.rank()).ok_or_else(malformed)?;
        let mut subscripts = Vec::new();
        for (letter, &size) in word.chars().zip(&input.shape) {
            if !letters.contains(&letter) {
                letters.push(letter);
                sizes.push(None);
            }
            let counter = letters.iter().position(|&it| it == letter).filter(|_| letter.is_alphabetic());
            subscripts.push(dim(counter.filter(|&it| *sizes[it].get_or_insert(size) == size).ok_or_else(malformed)?));
        }
        operands.push((input, subscripts));
    }
    let sizes: Vec<i64> = sizes.into_iter().collect::<Option<_>>().ok_or_else(malformed)?;
    Ok(contract(&sizes, output.chars().count(), &operands, site.element(0)))
}

/// The loops are the dimensions of the result, with its features split by group, then the window, then the features
/// that are summed.
pub(super) fn convolution<'b>(site: &Site<'_, 'b>) -> Result<Tensor<'b>> {
    let numbers: ConvDimensionNumbersAttr = site.typed("dimension_numbers")?;
    let [input_space, kernel_space, output_space] =
        [numbers.input_spatial_dimensions(), numbers.kernel_spatial_dimensions(), numbers.output_spatial_dimensions()]
            .map(positions);
    let count = input_space.len();
    let [strides, input_dilations, kernel_dilations] =
        ["window_strides", "lhs_dilation", "rhs_dilation"].map(|name| site.integers_or(name, count, 1));
    let edges = if site.inputs.len() == 2 { site.integers("padding") } else { site.known(2)? };
    let mut padding = vec![Padding::default(); count + 2];
    for (&at, own) in input_space.iter().zip(Padding::of_window(&edges, &input_dilations)) {
        let is_cut_away = own.padded_size(site.inputs[0].shape[at]) < 0;
        padding[at] = if is_cut_away { Padding { high: -site.inputs[0].shape[at], ..Padding::default() } } else { own };
    }
    let wide = accumulator(site.element(0), &[site.inputs[0].element, site.inputs[1].element]);
    let input = padded(site.op, &site.inputs[0].convert(wide), &Tensor::number(site.b, 0.0, &[], wide), &padding)?;
    let reversed = site.integers("window_reversal").into_iter().zip(&kernel_space).filter(|(flag, _)| *flag != 0);
    let kernel = site.inputs[1].reverse(&reversed.map(|(_, &at)| at).collect::<Vec<_>>());

    let [batch, feature, kernel_input, kernel_output, output_batch, output_feature] = [
        numbers.input_batch_dimension(),
        numbers.input_feature_dimension(),
        numbers.kernel_input_feature_dimension(),
        numbers.kernel_output_feature_dimension(),
        numbers.output_batch_dimension(),
        numbers.output_feature_dimension(),
    ]
    .map(|at| at as usize);
    let batch_groups = site.integer("batch_group_count");
    let groups = batch_groups.max(site.integer("feature_group_count"));
    let mut shape = vec![0; count + 2];
    shape[output_batch] = input.shape[batch] / batch_groups;
    shape[output_feature] = kernel.shape[kernel_output];
    let counter = |at: usize| dim(at + usize::from(at >= output_feature));
    let rank = count + 3;
    let mut input_at = vec![counter(output_batch); count + 2];
    let mut kernel_at = vec![counter(output_feature); count + 2];
    input_at[feature] = dim(rank + count);
    kernel_at[kernel_input] = dim(rank + count);
    for at in 0..count {
        shape[output_space[at]] = window_count(
            input.shape[input_space[at]],
            kernel.shape[kernel_space[at]],
            strides[at],
            kernel_dilations[at],
        );
        input_at[input_space[at]] =
            counter(output_space[at]) * constant(strides[at]) + dim(rank + at) * constant(kernel_dilations[at]);
        kernel_at[kernel_space[at]] = dim(rank + at);
    }
    let grouped = if batch_groups > 1 { batch } else { feature };
    input_at.insert(grouped, dim(output_feature));
    kernel_at.insert(kernel_output, dim(output_feature));
    let mut sizes = [&shape[..], &pick(&kernel.shape, &kernel_space), &[kernel.shape[kernel_input]]].concat();
    sizes.splice(output_feature..=output_feature, [groups, shape[output_feature] / groups]);
    let operands = [(&input.split(grouped, groups), input_at), (&kernel.split(kernel_output, groups), kernel_at)];
    Ok(contract(&sizes, rank, &operands, site.element(0)).reshape(&shape))
}
