//! Making index arithmetic that is already composed and folded.

use mlirs::dialects::arith::ConstantOp;
use mlirs::interfaces::affine::Map;
use mlirs::pass::Rewriter;
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::Mixed;
use mlirs::{Attribute, Build, Module, OpId, OpName, OpState, Type, ValueId};

use super::{AffineApplyOp, AffineMaxOp, AffineMinOp, ValueMap};

/// Makes an `arith.constant` of type `index`.
pub fn index_constant(b: &mut impl Build, number: i64) -> ValueId {
    let op = ConstantOp::build(b, Attribute::integer(Type::INDEX, number));
    b.result(op)
}

/// Makes an `affine.apply`, `affine.min` or `affine.max` just as it is given.
pub(super) fn create(rewriter: &mut Rewriter<'_>, name: OpName, applied: &ValueMap) -> OpId {
    let mut state = OpState::new(name, rewriter.location());
    state.operands.extend_from_slice(&applied.operands);
    state.result_types.push(Type::INDEX);
    state.set_attribute("map", applied.map.to_attribute());
    rewriter.create(&state)
}

/// Makes an `affine.apply` just as it is given.
pub(super) fn apply(rewriter: &mut Rewriter<'_>, applied: &ValueMap) -> ValueId {
    let op = create(rewriter, AffineApplyOp::op_name(), applied);
    rewriter.result(op)
}

/// Makes an `affine.apply` of a map with one result, composed with those that define its operands.
pub fn make_composed_apply(rewriter: &mut Rewriter<'_>, map: &Map, operands: &[Mixed]) -> ValueId {
    let mut applied = ValueMap::from_mixed(map, operands);
    applied.compose(rewriter.module());
    apply(rewriter, &applied)
}

/// As [`make_composed_apply`], but makes no op if the result is a constant or one of the operands.
pub fn make_composed_folded_apply(rewriter: &mut Rewriter<'_>, map: &Map, operands: &[Mixed]) -> Mixed {
    let mut applied = ValueMap::from_mixed(map, operands);
    applied.compose(rewriter.module());
    plain_result(&applied, rewriter.module()).unwrap_or_else(|| Mixed::Dynamic(apply(rewriter, &applied)))
}

/// [`make_composed_folded_apply`] for each result of a map.
pub fn make_composed_folded_multi_result_apply(
    rewriter: &mut Rewriter<'_>,
    map: &Map,
    operands: &[Mixed],
) -> Vec<Mixed> {
    (0..map.results.len()).map(|at| make_composed_folded_apply(rewriter, &map.select([at]), operands)).collect()
}

/// The least result of a map: a constant, an operand, or else a new, composed `affine.min`.
pub fn make_composed_folded_min(rewriter: &mut Rewriter<'_>, map: &Map, operands: &[Mixed]) -> Mixed {
    extremum(rewriter, AffineMinOp::op_name(), i64::min, &ValueMap::from_mixed(map, operands))
}

/// The greatest result of a map: a constant, an operand, or else a new, composed `affine.max`.
pub fn make_composed_folded_max(rewriter: &mut Rewriter<'_>, map: &Map, operands: &[Mixed]) -> Mixed {
    extremum(rewriter, AffineMaxOp::op_name(), i64::max, &ValueMap::from_mixed(map, operands))
}

fn extremum(rewriter: &mut Rewriter<'_>, name: OpName, choose: fn(i64, i64) -> i64, given: &ValueMap) -> Mixed {
    let module = rewriter.module();
    let mut parts: Vec<ValueMap> = given.map.results.iter().map(|&result| given.with_results([result])).collect();
    for part in &mut parts {
        if part.uses_apply(module) {
            part.compose(module);
        }
        part.canonicalize(module);
    }
    let mut applied = ValueMap::concat(&parts);
    applied.canonicalize(module);
    let constants: Option<Vec<i64>> = applied.constant_results(module).into_iter().collect();
    if let Some(chosen) = constants.and_then(|constants| constants.into_iter().reduce(choose)) {
        return Mixed::Static(chosen);
    }
    plain_result(&applied, module).unwrap_or_else(|| {
        let op = create(rewriter, name, &applied);
        Mixed::Dynamic(rewriter.result(op))
    })
}

/// The only result, if it is a constant or an operand.
fn plain_result(applied: &ValueMap, module: &Module) -> Option<Mixed> {
    let [result] = applied.map.results[..] else { return None };
    let Some(position) = applied.map.input_position(result) else {
        return applied.constant_results(module)[0].map(Mixed::Static);
    };
    let value = applied.operands[position];
    Some(index_of(module.value(value)).map_or(Mixed::Dynamic(value), Mixed::Static))
}

/// An index as a value. A number becomes a constant.
pub fn index_value(b: &mut impl Build, index: Mixed) -> ValueId {
    match index {
        Mixed::Dynamic(value) => value,
        Mixed::Static(number) => index_constant(b, number),
    }
}
