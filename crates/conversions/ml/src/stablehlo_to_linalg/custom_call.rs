//! The targets of `stablehlo.custom_call` that frameworks emit for a CPU.

use mlirs::dialects::{cf, math, stablehlo as hlo};
use mlirs::{Attribute, Diagnostic, Dictionary, Op, Region, Result, Type};

use super::lowering::{Item, Lowering};
use super::matrices::{Matrices, Triangle};
use super::movement::Padding;
use super::reduction::{Reducer, Window};
use super::refusals::located;
use super::rules::OnTensors;
use super::site::Site;
use super::tensor::Tensor;
use super::{decompositions, elementwise, matrices, random, sort};

/// These only annotate their operand.
const ANNOTATIONS: &[&str] = &[
    "LayoutConstraint",
    "MoveToDevice",
    "MoveToHost",
    "SPMDFullToShardShape",
    "SPMDShardToFullShape",
    "Sharding",
    "annotate_device_placement",
    "xla.sdy.FuncResultSharding",
];

/// The least number of operands of a target, its number of results if that is fixed, and its lowering.
fn target(name: &str) -> Option<(usize, Option<usize>, OnTensors)> {
    // LAPACK's names start with a letter for the element type.
    let routine =
        name.strip_prefix("lapack_").and_then(|rest| rest.strip_suffix("_ffi")?.strip_prefix(['s', 'd', 'c', 'z']));
    Some(match (name, routine) {
        _ if ANNOTATIONS.contains(&name) => (1, None, |site| Ok(site.inputs.clone())),
        ("shape_assertion", _) => (1, Some(0), assert_shape),
        ("mhlo.erf", _) => (1, Some(1), |site| {
            require(site, site.inputs[0].element.is_float(), "floats")?;
            Ok(elementwise::apply(&site.inputs[..1], site.inputs[0].element, |x| x[0].unary::<math::ErfOp>()).into())
        }),
        ("mhlo.topk", _) => (1, Some(2), |site| sort::largest(site, setting(site, "k")?)),
        ("stablehlo.dynamic_top_k", _) => (2, Some(2), |site| sort::largest(site, sole_integer(site, 1)?)),
        ("ApproxTopK", _) => (4, Some(2), |site| approximate_top(site, setting(site, "top_k")?)),
        ("stablehlo.dynamic_approx_top_k", _) => (5, Some(2), |site| approximate_top(site, sole_integer(site, 4)?)),
        ("stablehlo.dynamic_reduce_window", _) => (7, None, dynamic_reduce_window),
        ("stablehlo.dynamic_rng_bit_generator", _) => (2, Some(2), |site| random::bits(site, &site.shape_in(1, 1)?)),
        (_, Some("potrf")) => (1, Some(2), |site| {
            let input = Matrices::square(site, 0)?;
            Ok(input.unbatched(matrices::cholesky(&input.tensor, letter(site, "uplo")? == 'L')))
        }),
        (_, Some("trsm")) => (2, Some(1), |site| {
            let triangle = Triangle {
                is_left: letter(site, "side")? == 'L',
                is_lower: letter(site, "uplo")? == 'L',
                has_unit_diagonal: letter(site, "diag")? == 'U',
                is_transposed: letter(site, "trans_x")? != 'N',
                is_conjugated: letter(site, "trans_x")? == 'C',
            };
            let solution = matrices::triangular_solve(site, triangle)?;
            let Some(scale) = site.inputs.get(2).filter(|it| it.rank() == 0 && it.element == solution.element) else {
                return Ok(solution.into());
            };
            Ok(elementwise::apply(&[solution, scale.clone()], scale.element, elementwise::multiply).into())
        }),
        (_, Some("getrf")) => (1, Some(3), |site| {
            let input = Matrices::of(site, 0)?;
            Ok(input.unbatched(matrices::lower_upper(&input.tensor)))
        }),
        (_, Some("gtsv")) => (4, Some(5), matrices::tridiagonal_solve),
        (_, Some("geqrf")) => (1, Some(2), |site| {
            let input = Matrices::of(site, 0)?;
            Ok(input.unbatched(decompositions::reflectors(&input.tensor)))
        }),
        (_, Some("orgqr" | "ungqr")) => (2, Some(1), |site| {
            let input = Matrices::of(site, 0)?;
            let scales = input.vectors(site, 1)?;
            let [rows, columns] = [input.tensor.shape[1], input.tensor.shape[2]];
            require(
                site,
                scales.shape[1] <= columns && columns <= rows,
                "no more reflectors than columns, or columns than rows",
            )?;
            Ok(input.unbatched([decompositions::product_of_reflectors(&input.tensor, &scales, columns)]))
        }),
        (_, Some("syevd" | "heevd")) => (1, Some(3), |site| {
            let input = Matrices::square(site, 0)?;
            Ok(input.unbatched(decompositions::hermitian_eigen(&input.tensor, letter(site, "uplo")? == 'L')))
        }),
        (_, Some("gesdd" | "gesvd")) => (1, Some(5), |site| {
            let input = Matrices::of(site, 0)?;
            Ok(input.unbatched(decompositions::singular_values(&input.tensor, letter(site, "mode")? != 'S')))
        }),
        _ => return None,
    })
}

pub(super) fn refusal(call: hlo::CustomCallOp<'_>) -> Option<Diagnostic> {
    let name = call.call_target_name();
    let Some((operands, results, _)) = target(name.as_str()) else {
        let reason = match name.as_str() {
            name if name.contains("python") => "it calls back into Python",
            _ => "mlirs has no such function",
        };
        return Some(call.error(format!("to '{name}' cannot run: {reason}")));
    };
    let is_well_formed = call.operands().len() >= operands && results.is_none_or(|count| count == call.results().len());
    (!is_well_formed).then(|| call.error(format!("to '{name}' cannot run with these numbers of operands and results")))
}

pub(super) fn lower<'b>(lowering: &Lowering<'b>, op: Op<'b>) -> Result<Vec<Item<'b>>> {
    let name = op.downcast::<hlo::CustomCallOp>().expect("it is a custom call").call_target_name();
    let (_, _, lower) = target(name.as_str()).expect("other targets have been refused");
    let results = lowering.site(op).and_then(|site| lower(&site)).map_err(|error| located(op, error))?;
    Ok(results.into_iter().take(op.results().len()).map(Item::Tensor).collect())
}

pub(super) fn require(site: &Site<'_, '_>, holds: bool, wanted: &str) -> Result {
    if holds { Ok(()) } else { Err(site.error(format!("cannot run: it needs {wanted}"))) }
}

/// An integer among the call's settings.
fn setting(site: &Site<'_, '_>, name: &str) -> Result<i64> {
    let tables =
        ["mhlo.backend_config", "backend_config", "mhlo.attributes"].map(|table| site.typed::<Dictionary>(table));
    let value = tables.into_iter().find_map(|table| table.ok()?.get(name)?.as_i64());
    value.ok_or_else(|| site.error(format!("cannot run: it lacks the setting '{name}'")))
}

fn letter(site: &Site<'_, '_>, name: &str) -> Result<char> {
    Ok(char::from(setting(site, name)? as u8))
}

fn sole_integer(site: &Site<'_, '_>, operand: usize) -> Result<i64> {
    require(site, site.inputs[operand].count() == 1, "one integer for its count")?;
    Ok(site.known(operand)?[0])
}

/// The body of the function that the call names, which must map elements of `inputs` to elements of `results`.
fn computation<'b>(site: &Site<'_, 'b>, inputs: &[Type], results: &[Type]) -> Result<Region<'b>> {
    let scalars = |elements: &[Type]| {
        elements.iter().map(|&element| Type::tensor(&[], element, None)).collect::<Result<Vec<_>>>()
    };
    let ty = Type::function(&scalars(inputs)?, &scalars(results)?);
    let has_type = |function: &Op<'b>| function.attribute("function_type").and_then(Attribute::as_type) == Some(ty);
    let function = site.lowering.functions.named_by(site.op).find(has_type).map(|function| function.region(0));
    function
        .filter(|body| body.single_block().is_some())
        .ok_or_else(|| site.error(format!("cannot run: it needs a function of the type '{ty}'")))
}

/// Its message has `{0}` for the first value after the condition, and so on.
fn assert_shape<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let condition = &site.inputs[0];
    require(site, condition.element == Type::I1 && condition.rank() == 0, "a condition")?;
    let stated = site.attribute("error_message").and_then(Attribute::as_name);
    let mut message = stated.map_or("a shape assertion does not hold", |text| text.as_str()).to_owned();
    for (number, value) in site.inputs[1..].iter().enumerate() {
        if let Some(&[value]) = value.known().as_deref() {
            message = message.replace(&format!("{{{number}}}"), &value.to_string());
        }
    }
    match condition.known().as_deref() {
        Some([0]) => return Err(site.location().error(message)),
        Some(_) => {}
        None => drop(cf::assert(site.b, condition.first().id, message.as_str())),
    }
    Ok(Vec::new())
}

/// The exact answer is the best approximation.
fn approximate_top<'b>(site: &Site<'_, 'b>, count: i64) -> Result<Vec<Tensor<'b>>> {
    let [values, positions] = [&site.inputs[0], &site.inputs[1]];
    require(site, values.shape == positions.shape, "values and positions of one shape")?;
    let precedes =
        computation(site, &[values.element, values.element, positions.element, positions.element], &[Type::I1])?;
    let dimension = setting(site, "reduction_dim")?;
    let stated = site.static_shape(0).ok().and_then(|shape| shape.get(dimension as usize).copied());
    sort::sorted_by(site, &site.inputs[..2], dimension, stated.or(Some(count)), precedes)
}

fn dynamic_reduce_window<'b>(site: &Site<'_, 'b>) -> Result<Vec<Tensor<'b>>> {
    let count = site.results().len();
    require(site, site.inputs.len() == 2 * count + 5, "an input and a start for each result, and a window")?;
    let shape = &site.inputs[0].shape;
    let lists = (2 * count..2 * count + 5).map(|operand| site.known(operand)).collect::<Result<Vec<_>>>()?;
    let is_valid = lists[..4].iter().all(|list| list.len() == shape.len() && list.iter().all(|&number| number > 0))
        && site.inputs[..count].iter().all(|input| input.shape == *shape)
        && site.inputs[count..2 * count].iter().all(|start| start.rank() == 0);
    require(site, is_valid, "inputs of one shape, and a window with positive sizes in each of their dimensions")?;
    let elements: Vec<Type> = (0..count).map(|at| site.element(at)).collect();
    let body = computation(site, &elements.repeat(2), &elements)?;
    let padding = Padding::of_window(&lists[4], &lists[2]);
    Reducer::new(site, body).reduce_windows(&Window {
        sizes: lists[0].clone(),
        strides: lists[1].clone(),
        dilations: lists[3].clone(),
        padding,
    })
}
