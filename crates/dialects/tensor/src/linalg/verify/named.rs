//! What particular named ops demand of their operands and maps.

use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::structured::{element_of, is_scalar};
use mlirs::{AffineExpr, AffineOperator, Op, Result};

use super::super::interfaces::{are_default_maps, default_maps, inits, inputs, maps_in};
use super::super::{BatchMatmulOp, BatchReduceMatmulOp, ContractOp, FillOp, MEMOIZED_MAPS, MatmulOp};

pub(super) fn verify(op: Op<'_>) -> Result {
    if op.is::<FillOp>() {
        return verify_fill(op);
    }
    if op.name().implements("ConvolutionOpInterface") {
        return verify_convolution(op);
    }
    let given = op.attribute("indexing_maps").filter(|&maps| !are_default_maps(op, maps));
    let Some(maps) = given.and_then(maps_in) else { return Ok(()) };
    if op.is::<ContractOp>() {
        return verify_contract(op, &maps);
    }
    let defaults = default_maps(op);
    let fault = if op.is::<MatmulOp>() {
        maps.iter().zip(&defaults).take(2).find_map(|(map, default)| matmul_fault(map, default))
    } else if op.is::<BatchMatmulOp>() || op.is::<BatchReduceMatmulOp>() {
        batch_fault(&maps, &defaults)
    } else {
        None
    };
    fault.map_or(Ok(()), |fault| Err(op.error(fault)))
}

fn verify_fill(op: Op<'_>) -> Result {
    if inputs(op).len() != 1 || inits(op).len() != 1 {
        return Err(op.location().error("expected op with 1 input and 1 output"));
    }
    let value = op.operand(0).ty();
    let element = element_of(op.operand(1).ty());
    if !is_scalar(value) {
        return Err(op.location().error("expected op with scalar input"));
    }
    if value != element {
        return Err(
            op.error(format_args!("expected fill value type ('{value}') to match output element type ('{element}')"))
        );
    }
    Ok(())
}

/// Maps that are stored in the op must be those of some convolution.
fn verify_convolution(op: Op<'_>) -> Result {
    if inputs(op).len() < 2 || inits(op).len() != 1 {
        return Err(op.location().error("expected op with 2 inputs and 1 output"));
    }
    let maps = op.attribute(MEMOIZED_MAPS).and_then(maps_in).unwrap_or_default();
    let [image, filter, .., output] = &maps[..] else { return Ok(()) };
    let is_scaled_counter =
        |term: AffineExpr| term.as_binary(AffineOperator::Mul).map_or(term, |(counter, _)| counter).as_dim().is_some();
    let is_subscript = |subscript: &AffineExpr| match subscript.as_binary(AffineOperator::Add) {
        Some((position, offset)) => is_scaled_counter(position) && is_scaled_counter(offset),
        None => subscript.as_dim().is_some(),
    };
    if !image.results.iter().all(is_subscript) {
        return Err(op.location().error("unexpected input index map for convolutions"));
    }
    if !filter.is_projected_permutation(false) || !output.is_projected_permutation(false) {
        return Err(op.location().error("expected output/filter indexing maps to be projected permutations"));
    }
    Ok(())
}

fn has_foreign_subscript(map: &Map, default: &Map) -> bool {
    !map.results.iter().all(|subscript| default.results.contains(subscript))
}

fn matmul_fault(map: &Map, default: &Map) -> Option<String> {
    if has_foreign_subscript(map, default) {
        return Some("Unexpected dim expression in map result.".into());
    }
    let is_broadcast = map.results.len() < default.results.len();
    (is_broadcast && map.dim_positions() != Some(vec![2]))
        .then(|| "Invalid broadcast requested, should be (d2).".into())
}

fn batch_fault(maps: &[Map], defaults: &[Map]) -> Option<String> {
    const BATCH: usize = 0;
    const M: usize = 1;
    const N: usize = 2;
    const K: usize = 3;
    if maps.len() != 3 {
        return Some("Indexing_map attribute must have 3 affine maps.".into());
    }
    for (map, default) in maps.iter().zip(defaults).take(2) {
        if has_foreign_subscript(map, default) {
            return Some("Unexpected result dim expression (outside the set of default result dims).".into());
        }
        let fault = match map.dim_positions().unwrap_or_default()[..] {
            [K] | [BATCH | M, K] | [K, N] | [BATCH, _, _] => continue,
            [_, _, _] => "Invalid batch dimension expression.",
            [_, _, _, _, ..] => "no. of result dim expressions exceeds 3.",
            _ => "Invalid broadcast requested.",
        };
        return Some(fault.into());
    }
    let (given, expected) = (&maps[2].results, &defaults[2].results);
    if given.len() != expected.len() {
        return Some(format!("expects {} dims, but got ({}).", expected.len(), given.len()));
    }
    (given != expected).then(|| "Invalid output map result dimension.".into())
}

fn verify_contract(op: Op<'_>, maps: &[Map]) -> Result {
    let fail = |message: &str| Err(op.location().error(message));
    let loop_count = maps.first().map_or(0, |map| map.dims);
    for (map, ty) in maps.iter().zip(op.operands().types()) {
        if !map.is_projected_permutation(false) {
            return fail("provided affine_map is not a projected permutation");
        }
        if ty.is_shaped() && ty.shape().map(<[i64]>::len) != Some(map.results.len()) {
            return fail("ranks of shaped operand and results of corresponding affine_map differ");
        }
        if !ty.is_shaped() && !map.results.is_empty() {
            return fail("affine_map specifies shaped access while operand has non-shaped type");
        }
        if map.dims != loop_count {
            return fail("iteration spaces of provided affine_maps differ");
        }
    }
    let [lhs, rhs, output] = maps else { return Ok(()) };
    let mut contracts = false;
    for position in 0..loop_count {
        let fault = match [lhs, rhs, output].map(|map| map.uses_dim(position)) {
            [false, false, false] => "not used to access any operand",
            [true, false, false] | [false, true, false] => {
                "is neither a contracting dim nor of parallel iteration type"
            }
            uses => {
                contracts |= uses == [true, true, false];
                continue;
            }
        };
        return fail(&format!("iteration space dim at index {position} {fault}"));
    }
    if contracts { Ok(()) } else { fail("'indexing_maps' do not specify a contracting dimension") }
}
