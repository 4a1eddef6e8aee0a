//! The checks on views that regroup a buffer's dimensions.

use std::ops::Range;

use mlirs::{Attribute, DYNAMIC, Op, Result, Type, Verify};

use super::layout::{StridedLayout, has_identity_layout, may_be_equal, product, sizes};
use super::{CollapseShapeOp, ExpandShapeOp, ReshapeOp};
use mlirs::support::checks::dynamic_count;

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.source().ty(), self.result().ty());
        let length = sizes(self.shape().ty()).first().copied().unwrap_or(DYNAMIC);
        let problem = match result.shape() {
            _ if source.element_type() != result.element_type() => {
                "element types of source and destination memref types should be the same"
            }
            _ if !has_identity_layout(source) => "source memref type should have identity affine map",
            _ if !has_identity_layout(result) => "result memref type should have identity affine map",
            Some(_) if length == DYNAMIC => {
                "cannot use shape operand with dynamic length to reshape to statically-ranked memref type"
            }
            Some(shape) if length != shape.len() as i64 => {
                "length of shape operand differs from the result's memref rank"
            }
            _ => return Ok(()),
        };
        Err(self.error(problem))
    }
}

/// Checks `reassociation`, and gives the run of `expanded` dimensions that makes up each of `collapsed`.
fn runs(op: Op<'_>, reassociation: &[Attribute], collapsed: &[i64], expanded: &[i64]) -> Result<Vec<Range<usize>>> {
    if collapsed.len() != reassociation.len() {
        let (found, expected) = (reassociation.len(), collapsed.len());
        return Err(
            op.error(format_args!("invalid number of reassociation groups: found {found}, expected {expected}"))
        );
    }
    let (mut runs, mut next) = (Vec::with_capacity(collapsed.len()), 0);
    for (dimension, (group, &size)) in reassociation.iter().zip(collapsed).enumerate() {
        let start = next;
        for member in group.as_array().unwrap_or_default() {
            if member.as_i64() != Some(next as i64) {
                return Err(op.error("reassociation indices must be contiguous"));
            }
            if next >= expanded.len() {
                return Err(op.error(format_args!("reassociation index {next} is out of bounds")));
            }
            next += 1;
        }
        let members = &expanded[start..next];
        if (size == DYNAMIC) != members.contains(&DYNAMIC) {
            return Err(op.error(format_args!(
                "collapsed dim ({dimension}) must be dynamic if and only if reassociation group is dynamic"
            )));
        }
        let total = members.iter().copied().fold(1, product);
        if size != DYNAMIC && size != total {
            return Err(
                op.error(format_args!("collapsed dim size ({size}) must equal reassociation group size ({total})"))
            );
        }
        runs.push(start..next);
    }
    if collapsed.is_empty() && expanded.iter().any(|&size| size != 1) {
        return Err(op.error("rank 0 memrefs can only be extended/collapsed with/from ones"));
    }
    if !collapsed.is_empty() && next != expanded.len() {
        return Err(op.error(format_args!(
            "expanded rank ({}) inconsistent with number of reassociation indices ({next})",
            expanded.len()
        )));
    }
    Ok(runs)
}

/// The type that `source` has in a new `shape`: dense if it is dense, and else with the strides that `regroup` finds.
pub(super) fn regrouped(source: Type, shape: &[i64], regroup: impl FnOnce(&[i64]) -> Option<Vec<i64>>) -> Option<Type> {
    if has_identity_layout(source) {
        return Type::memref(shape, source.element_type()?, None, source.memory_space()).ok();
    }
    let layout = StridedLayout::of(source)?;
    StridedLayout { strides: regroup(&layout.strides)?, ..layout }.memref(shape, source).ok()
}

pub(super) fn expanded_strides(runs: &[Range<usize>], expanded: &[i64], collapsed_strides: &[i64]) -> Vec<i64> {
    let mut strides = vec![1; expanded.len()];
    for (run, &innermost) in runs.iter().zip(collapsed_strides) {
        let mut stride = innermost;
        for dimension in run.clone().rev() {
            strides[dimension] = stride;
            stride = product(stride, expanded[dimension]);
        }
    }
    strides
}

/// The stride of a run of dimensions taken as one; `None` if there are known to be gaps in it.
pub(super) fn collapsed_stride(sizes: &[i64], strides: &[i64]) -> Option<i64> {
    // The stride of a dimension of size 1 means nothing, and a dynamic size may turn out to be 1.
    let innermost = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
    let stride = if innermost > 0 && sizes[innermost] == DYNAMIC { DYNAMIC } else { *strides.get(innermost)? };
    let mut expected = stride;
    for inner in (1..sizes.len()).rev() {
        expected = product(expected, sizes[inner]);
        if sizes[inner - 1] != 1 && !may_be_equal(expected, strides[inner - 1]) {
            return None;
        }
    }
    Some(stride)
}

impl Verify for ExpandShapeOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.src().ty(), self.result().ty());
        let (shape, from, to) = (sizes(result), sizes(source).len(), sizes(result).len());
        if from > to {
            return Err(self.error(format_args!(
                "has source rank {from} and result rank {to}. This is not an expansion ({from} > {to})."
            )));
        }
        let runs = runs(*self, self.reassociation(), sizes(source), shape)?;
        let expected = regrouped(source, shape, |strides| Some(expanded_strides(&runs, shape, strides)))
            .ok_or_else(|| self.error("invalid source layout map"))?;
        if expected != result {
            return Err(self.error(format_args!("expected expanded type to be '{expected}' but found '{result}'")));
        }
        let given = self.static_output_shape();
        if given.len() != to {
            return Err(self.error(format_args!(
                "expected number of static shape bounds to be equal to the output rank ({to}) but found {} inputs instead",
                given.len()
            )));
        }
        let (holes, operands) = (dynamic_count(given.integers()), self.output_shape().len());
        if holes != operands {
            return Err(self.error(format_args!(
                "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {holes} \
                 dynamic dims while output_shape has {operands} values"
            )));
        }
        match shape.iter().zip(given.integers()).position(|(&size, given)| size != DYNAMIC && size != given) {
            Some(at) => Err(self.error(format_args!("invalid output shape provided at pos {at}"))),
            None => Ok(()),
        }
    }
}

impl Verify for CollapseShapeOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.src().ty(), self.result().ty());
        let (shape, from, to) = (sizes(source), sizes(source).len(), sizes(result).len());
        if from < to {
            return Err(self.error(format_args!(
                "has source rank {from} and result rank {to}. This is not a collapse ({from} < {to})."
            )));
        }
        let runs = runs(*self, self.reassociation(), sizes(result), shape)?;
        let collapse = |strides: &[i64]| {
            runs.iter().map(|run| collapsed_stride(&shape[run.clone()], &strides[run.clone()])).collect()
        };
        match regrouped(source, sizes(result), collapse) {
            Some(expected) if expected == result => Ok(()),
            Some(expected) => {
                Err(self.error(format_args!("expected collapsed type to be '{expected}' but found '{result}'")))
            }
            None => Err(self.error("invalid source layout map or collapsing non-contiguous dims")),
        }
    }
}
