//! What holds for every structured op, and for the ops in its body.

mod aggregate;
mod named;
mod primitive;

use mlirs::interfaces::affine::{Expr, Map};
use mlirs::interfaces::destination_style::{DestinationStyleOpInterface, verify_destination_style};
use mlirs::interfaces::structured::{
    LoopNest, StructuredOpInterface, bounds_all_loops, element_of, is_structured, operand_shape,
};
use mlirs::{DYNAMIC, Dialect, Op, Result, Verify};

use super::definition::Definition;
use super::interfaces::{inits, is_on_buffers, is_on_tensors};
use super::payload::is_multiply_add;
use super::{IndexOp, MEMOIZED_MAPS, YieldOp, structured_ops};

pub(super) fn attach(dialect: Dialect) {
    for name in structured_ops(dialect) {
        if Definition::exists(name) {
            name.attach_verifier(named::verify);
        }
        if name.implements("ContractionOpInterface") {
            name.attach_region_verifier(|op| verify_structured(op).and_then(|()| verify_contraction(op)));
            name.cache_verifier_if(|op| {
                let body = op.regions().next().and_then(|region| region.single_block());
                body.is_some_and(|body| !body.is_empty() && is_multiply_add(body))
            });
        } else {
            name.attach_region_verifier(verify_structured);
            name.cache_verifier();
        }
    }
    dialect.attach_discardable_verifier(|op, _, entry| match entry.name == MEMOIZED_MAPS {
        true => Ok(()),
        false => Err(op.location().error(format!("attribute '{}' not supported by the linalg dialect", entry.name))),
    });
}

fn text_of(map: &Map) -> String {
    let text = map.to_attribute().to_string();
    text["affine_map<".len()..text.len() - 1].to_owned()
}

fn verify_structured(op: Op<'_>) -> Result {
    verify_destination_style(op, inits(op))?;
    if !op.operands().is_empty() && !is_on_tensors(op) && !is_on_buffers(op) {
        return Err(op.error("expected to have pure tensor or buffer semantics"));
    }
    if let Some(at) = op.operands().types().position(|ty| ty.is_shaped() && ty.shape().is_none()) {
        return Err(op.error(format_args!("expected operand #{at} to be ranked")));
    }
    let Some(nest) = LoopNest::of(op) else { return Ok(()) };
    verify_maps(op, &nest)?;
    let Some(body) = op.region(0).single_block() else { return Err(op.error("expects to have 1 region with 1 block")) };
    if body.arguments().len() != op.operands().len() {
        return Err(
            op.error("expected as many non-induction variable region arguments as the number of input/output operands")
        );
    }
    let elements = op.operands().types().map(element_of);
    match mlirs::support::checks::first_difference(body.arguments().types(), elements) {
        Some((at, argument, element)) => Err(op.error(format_args!(
            "expected type of bb argument #{at} ('{argument}') to match element or self type of the corresponding \
             operand ('{element}')"
        ))),
        None => Ok(()),
    }
}

fn verify_maps(op: Op<'_>, nest: &LoopNest) -> Result {
    if nest.maps.len() != op.operands().len() {
        return Err(op.error(format_args!(
            "expected the number of indexing_map ({}) to be equal to the number of input/output operands ({})",
            nest.maps.len(),
            op.operands().len()
        )));
    }
    let loop_count = nest.loop_count();
    for (at, (map, ty)) in nest.maps.iter().zip(op.operands().types()).enumerate() {
        if map.symbols != 0 {
            return Err(op.error(format_args!("unexpected symbols in indexing_map #{at}")));
        }
        let rank = operand_shape(ty).len();
        if map.results.len() != rank {
            return Err(op.error(format_args!(
                "expected operand #{at} rank ({rank}) to match the result rank of indexing_map ({})",
                map.results.len()
            )));
        }
    }
    if let Some(at) = nest.maps.iter().position(|map| map.dims != loop_count) {
        return Err(op.error(format_args!(
            "expected indexing_map #{at} to have {loop_count} dim(s) to match the number of loops"
        )));
    }
    if !bounds_all_loops(&nest.maps, loop_count) {
        let joined = text_of(&Map::concat(&nest.maps));
        return Err(op.error(format_args!("invalid indexing maps are non-invertible: ({joined})")));
    }
    verify_sizes(op, nest)
}

/// Where every loop has a static bound, the first and the last round stay inside each operand.
fn verify_sizes(op: Op<'_>, nest: &LoopNest) -> Result {
    let sizes = nest.static_sizes(op);
    if sizes.contains(&DYNAMIC) {
        return Ok(());
    }
    let first = vec![Some(0); sizes.len()];
    let last: Vec<Option<i64>> = sizes.iter().map(|size| Some(size - 1)).collect();
    for (at, (map, ty)) in nest.maps.iter().zip(op.operands().types()).enumerate() {
        for (dimension, (subscript, &size)) in map.results.iter().zip(operand_shape(ty)).enumerate() {
            let ends = subscript.evaluate(&first, &[]).zip(subscript.evaluate(&last, &[]));
            let Some((start, end)) = ends.filter(|_| size != DYNAMIC && size != 0) else { continue };
            if start.min(end) < 0 {
                let map = text_of(map);
                return Err(op.error(format_args!("unexpected result less than 0 at expression #{dimension} in {map}")));
            }
            let needed = start.max(end).saturating_add(1);
            let relation = match subscript.as_dim() {
                Some(_) if needed != size => "",
                None if needed > size => "greater than or equal to ",
                _ => continue,
            };
            return Err(op.error(format_args!(
                "inferred input/output operand #{at} has shape's dimension #{dimension} to be {relation}{needed}, but \
                 found {size}"
            )));
        }
    }
    Ok(())
}

fn verify_contraction(op: Op<'_>) -> Result {
    let Some(nest) = LoopNest::of(op) else { return Ok(()) };
    let fault = if nest.input_count != 2 || nest.maps.len() != 3 {
        "expected op with 2 inputs and 1 output"
    } else if nest.is_parallel() {
        "expected at least 1 reduction"
    } else if !nest.maps.iter().all(|map| map.is_projected_permutation(false)) {
        "expected indexing maps to be projected permutations"
    } else if !is_multiply_add(mlirs::interfaces::structured::body(op)) {
        "expected add/mul op in the body"
    } else {
        return Ok(());
    };
    Err(op.location().error(fault))
}

/// The structured op around `op`. `None` if it is one whose code mlirs lacks.
fn structured_parent(op: Op<'_>) -> Result<Option<Op<'_>>> {
    match op.parent() {
        Some(parent) if is_structured(parent) => Ok(Some(parent)),
        Some(parent) if parent.name().implements("LinalgOp") => Ok(None),
        _ => Err(op.error("expected parent op with LinalgOp interface")),
    }
}

impl Verify for YieldOp<'_> {
    fn verify(self) -> Result {
        if self.parent().is_some_and(|parent| parent.region_count() != 1) {
            return Err(self.error("expected single non-empty parent region"));
        }
        let parent = structured_parent(*self)?.and_then(Op::interface::<dyn DestinationStyleOpInterface>);
        let Some(inits) = parent.map(|parent| parent.dps_inits()) else { return Ok(()) };
        if self.values().len() != inits.len() {
            return Err(self.error(format_args!(
                "expected number of yield values ({}) to match the number of inits / outs operands of the enclosing \
                 LinalgOp ({})",
                self.values().len(),
                inits.len()
            )));
        }
        match mlirs::support::checks::first_difference(self.values().types(), inits.types().map(element_of)) {
            Some((at, given, element)) => Err(self.error(format_args!(
                "type of yield operand {} ('{given}') doesn't match the element type of the enclosing linalg.generic op \
                 ('{element}')",
                at + 1
            ))),
            None => Ok(()),
        }
    }
}

impl Verify for IndexOp<'_> {
    fn verify(self) -> Result {
        let parent = structured_parent(*self)?.and_then(Op::interface::<dyn StructuredOpInterface>);
        match parent.map(|parent| parent.iterator_types().len()) {
            Some(count) if self.dim() as usize >= count => Err(self.error(format_args!(
                "expected dim ({}) to be lower than the number of loops ({count}) of the enclosing LinalgOp",
                self.dim()
            ))),
            _ => Ok(()),
        }
    }
}
