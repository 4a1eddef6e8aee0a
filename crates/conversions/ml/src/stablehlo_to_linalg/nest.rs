//! One `linalg.generic` over views. Loops of one round are left out, and with no loop left it is scalar code.

use mlirs::interfaces::affine::{Expr, Map, constant, dim};
use mlirs::interfaces::structured::bounds_all_loops;
use mlirs::{AffineExpr, Type};

use super::elements::{convert, held};
use super::tensor::{Source, Tensor, counters, others, pick};
use crate::common::{self, Emitter, Scalar, loop_index};

pub(super) struct Output<'b> {
    element: Type,
    /// What a reduction starts from.
    start: Option<Scalar<'b>>,
}

impl<'b> Output<'b> {
    pub fn new(element: Type) -> Self {
        Self { element, start: None }
    }

    pub fn starting_at(start: Scalar<'b>, element: Type) -> Self {
        Self { element, start: Some(start) }
    }
}

/// Gives the counter of a loop.
pub(super) type Counter<'c, 'b> = &'c dyn Fn(usize) -> Scalar<'b>;

/// How the body gets an element of an input.
enum Read<'t, 'b> {
    Operand(usize),
    Counter(usize, Type),
    Splat(&'t Tensor<'b>),
}

/// Loops of `sizes`, of which `kept` are the dimensions of the results and the others are reductions. `body` is given
/// an element of each input, and then of each output that has a start.
pub(super) fn nest<'b>(
    b: Emitter<'b>,
    sizes: &[i64],
    inputs: &[(&Tensor<'b>, Vec<AffineExpr>)],
    kept: &[usize],
    outputs: &[Output<'b>],
    body: impl FnOnce(&[Scalar<'b>], Counter<'_, 'b>) -> Vec<Scalar<'b>>,
) -> Vec<Tensor<'b>> {
    let shape = pick(sizes, kept);
    let splats = |values: Vec<Scalar<'b>>| {
        values.into_iter().zip(outputs).map(|(value, output)| Tensor::splat(value, &shape, output.element)).collect()
    };
    if sizes.contains(&0) {
        let start = |output: &Output<'b>| output.start.unwrap_or_else(|| Scalar::number(b, held(output.element), 0.0));
        return splats(outputs.iter().map(start).collect());
    }
    let loops: Vec<usize> = (0..sizes.len()).filter(|&at| sizes[at] != 1).collect();
    if loops.is_empty() {
        let mut elements: Vec<Scalar<'b>> = inputs.iter().map(|(input, at)| only_element(input, at, sizes)).collect();
        elements.extend(outputs.iter().filter_map(|output| output.start));
        return splats(body(&elements, &|_| Scalar::index(b, 0)));
    }
    let position = |original: usize| loops.binary_search(&original).ok();
    let renamed: Vec<AffineExpr> = (0..sizes.len()).map(|at| position(at).map_or(constant(0), dim)).collect();

    let mut operands = Vec::new();
    let mut reads = Vec::new();
    for &(input, ref subscripts) in inputs {
        let mut tensor = input.defined();
        if let Source::Iota = tensor.source {
            if let Some(counter) = tensor.dimensions[0].and_then(|at| subscripts[at].as_dim()) {
                reads.push(Read::Counter(counter, tensor.element));
                continue;
            }
            tensor = Tensor::of(b, tensor.value(), tensor.element);
        }
        let Source::Value(value) = tensor.source else {
            reads.push(Read::Splat(input));
            continue;
        };
        let results: Vec<AffineExpr> =
            tensor.dimensions.iter().map(|at| at.map_or(constant(0), |at| subscripts[at])).collect();
        let map = Map::new(sizes.len(), 0, results).replace(&renamed, &[], loops.len(), 0);
        let (value, map) = trimmed(b, value, map, &pick(sizes, &loops));
        reads.push(Read::Operand(operands.len()));
        operands.push((value, map));
    }

    let places: Vec<usize> = (0..kept.len()).filter(|&at| shape[at] != 1).collect();
    let result_map = Map::projection(loops.len(), places.iter().filter_map(|&at| position(kept[at])));
    // A window, or a reduction along a broadcast, has loops whose sizes no operand states.
    if !bounds_all_loops(operands.iter().map(|(_, map)| map).chain([&result_map]), loops.len()) {
        let reduced: Vec<usize> = others(sizes.len(), kept).into_iter().filter(|&at| sizes[at] != 1).collect();
        let window = common::empty(b, &pick(sizes, &reduced), Type::F32);
        operands.push((window, Map::projection(loops.len(), reduced.into_iter().filter_map(position))));
    }
    let destination = |output: &Output<'b>| {
        let empty = common::empty(b, &pick(&shape, &places), held(output.element));
        (output.start.map_or(empty, |start| common::fill(start, empty)), result_map.clone())
    };
    let destinations: Vec<_> = outputs.iter().map(destination).collect();
    let results = common::generic(b, &operands, &destinations, |arguments| {
        let counter = |at: usize| position(at).map_or_else(|| Scalar::index(b, 0), |at| loop_index(b, at));
        let read = |(read, (input, _)): (&Read<'_, 'b>, &(&Tensor<'b>, _))| match *read {
            Read::Operand(at) => arguments[at].as_type(held(input.element)),
            Read::Counter(at, element) => convert(counter(at), Type::INDEX, element),
            Read::Splat(tensor) => tensor.first(),
        };
        let mut elements: Vec<Scalar<'b>> = reads.iter().zip(inputs).map(read).collect();
        let so_far = arguments[operands.len()..].iter().zip(outputs).filter(|(_, output)| output.start.is_some());
        elements.extend(so_far.map(|(argument, output)| argument.as_type(held(output.element))));
        body(&elements, &counter)
    });
    let view = |(result, output): (_, &Output<'b>)| Tensor::of(b, result, output.element).broadcast(&shape, &places);
    results.into_iter().zip(outputs).map(view).collect()
}

/// A subscript that is just a counter must cover its dimension, which a window of one position need not.
fn trimmed(b: Emitter<'_>, value: mlirs::ValueId, map: Map, sizes: &[i64]) -> (mlirs::ValueId, Map) {
    let shape = common::shape_of(b, value);
    let used = map.results.iter().zip(shape).map(|(result, &size)| result.as_dim().map_or(size, |at| sizes[at]));
    let used: Vec<i64> = used.collect();
    if used == shape {
        return (value, map);
    }
    let slice = mlirs::support::slices::Slice::from_origin(common::statics(&used));
    (common::extract_slice(b, value, &slice), map)
}

fn only_element<'b>(input: &Tensor<'b>, subscripts: &[AffineExpr], sizes: &[i64]) -> Scalar<'b> {
    if input.is_splat() {
        return input.first();
    }
    let indices =
        Map::new(sizes.len(), 0, subscripts).evaluate(&vec![0; sizes.len()]).expect("subscripts do not divide");
    input.at(&indices.into_iter().map(|index| Scalar::index(input.b, index)).collect::<Vec<_>>())
}

/// Applies `body` to the elements of tensors that have one shape or rank 0. What all of them repeat is worked out once.
pub(super) fn map<'b>(
    inputs: &[&Tensor<'b>],
    element: Type,
    body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Tensor<'b> {
    let widest = inputs.iter().max_by_key(|input| input.rank()).expect("there is an input");
    let shape = &widest.shape;
    let varies = |at: usize| shape[at] == 0 || inputs.iter().any(|input| input.dimensions.contains(&Some(at)));
    let sizes: Vec<i64> = (0..shape.len()).map(|at| if varies(at) { shape[at] } else { 1 }).collect();
    let inputs: Vec<_> = inputs.iter().map(|&input| (input, counters(input.rank()))).collect();
    let kept = others(shape.len(), &[]);
    nest(widest.b, &sizes, &inputs, &kept, &[Output::new(element)], |x, _| vec![body(x)])[0].broadcast(shape, &kept)
}

/// A tensor whose elements `body` works out from their indices.
pub(super) fn generate<'b>(
    b: Emitter<'b>,
    shape: &[i64],
    element: Type,
    body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Tensor<'b> {
    let kept = others(shape.len(), &[]);
    let body =
        |_: &[Scalar<'b>], counter: Counter<'_, 'b>| vec![body(&(0..shape.len()).map(counter).collect::<Vec<_>>())];
    nest(b, shape, &[], &kept, &[Output::new(element)], body).remove(0)
}
