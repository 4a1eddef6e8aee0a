//! The checks on ops that give elements another shape.

use mlirs::{Attribute, DYNAMIC, Op, Result, Type, Verify};

use super::{CollapseShapeOp, ExpandShapeOp, ReshapeOp, shape_of};
use mlirs::support::checks::dynamic_count;
use mlirs::support::reassociation::{collapsed_shape, groups};

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        let source = self.source().ty();
        let result = self.result().ty();
        let length = shape_of(self.shape().ty()).first().copied().unwrap_or(DYNAMIC);
        let are_static = source.has_static_shape() && result.has_static_shape();
        let problem = match result.shape() {
            _ if source.element_type() != result.element_type() => {
                "element types of source and destination tensor types should be the same"
            }
            _ if are_static && source.element_count() != result.element_count() => {
                "source and destination tensor should have the same number of elements"
            }
            Some(_) if length == DYNAMIC => {
                "cannot use shape operand with dynamic length to reshape to statically-ranked tensor type"
            }
            Some(shape) if length != shape.len() as i64 => {
                "length of shape operand differs from the result's tensor rank"
            }
            _ => return Ok(()),
        };
        Err(self.error(problem))
    }
}

/// Checks that the groups list each of `rank` dimensions once, in order.
fn verify_groups(op: Op<'_>, reassociation: &[Attribute], rank: usize) -> Result {
    let members = |group: &Attribute| group.as_array().unwrap_or_default();
    let Some(highest) = reassociation.iter().flat_map(members).filter_map(|member| member.as_i64()).max() else {
        return Ok(());
    };
    if highest != rank as i64 - 1 {
        return Err(op.error(format_args!(
            "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {}.",
            highest.saturating_add(1)
        )));
    }
    let mut next = 0;
    for (at, group) in reassociation.iter().enumerate() {
        for member in members(group) {
            if member.as_i64() != Some(next) {
                return Err(op.error(format_args!("expected reassociation map #{at} to be valid and contiguous.")));
            }
            next += 1;
        }
    }
    Ok(())
}

fn verify_regrouping(op: Op<'_>, reassociation: &[Attribute], expanded: Type, collapsed: Type) -> Result {
    if reassociation.iter().any(|group| group.as_array().is_none_or(<[_]>::is_empty)) {
        return Err(op.error("reassociation indices must not be empty"));
    }
    let shapes = expanded.shape().zip(collapsed.shape());
    let Some((fine, coarse)) = shapes.filter(|(fine, coarse)| fine.len() >= coarse.len()) else {
        return Err(op.error(format_args!(
            "expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, \
             '{collapsed}'."
        )));
    };
    if coarse.len() != reassociation.len() {
        return Err(op.error(format_args!(
            "expected collapsed rank ({}) to equal the number of reassociation maps ({}).",
            coarse.len(),
            reassociation.len()
        )));
    }
    verify_groups(op, reassociation, fine.len())?;
    let expected = collapsed_shape(fine, &groups(op));
    if let Some(at) = expected.iter().zip(coarse).position(|(expected, given)| expected != given) {
        let wanted = match expected[at] {
            DYNAMIC => {
                "dynamic since one or more of the corresponding dimensions in the expanded type is dynamic".into()
            }
            size => format!("static value of {size}"),
        };
        return Err(op.error(format_args!("expected dimension {at} of collapsed type to be {wanted}")));
    }
    if expanded.element_type() != collapsed.element_type() {
        let expected = Type::tensor(coarse, expanded.element_type_or_self(), None)?;
        return Err(op.error(format_args!("expected collapsed type to be '{expected}', but got '{collapsed}'")));
    }
    Ok(())
}

impl Verify for CollapseShapeOp<'_> {
    fn verify(self) -> Result {
        verify_regrouping(*self, self.reassociation(), self.src().ty(), self.result().ty())
    }
}

impl Verify for ExpandShapeOp<'_> {
    fn verify(self) -> Result {
        let given = self.static_output_shape();
        let rank = shape_of(self.result().ty()).len();
        if given.len() != rank {
            return Err(self.error(format_args!(
                "expected number of static shape dims to be equal to the output rank ({rank}) but found {} inputs \
                 instead",
                given.len()
            )));
        }
        let holes = dynamic_count(given.integers());
        let operands = self.output_shape().len();
        if holes != operands {
            return Err(self.error(format_args!(
                "mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {holes} \
                 dynamic dims while output_shape has {operands} values"
            )));
        }
        verify_regrouping(*self, self.reassociation(), self.result().ty(), self.src().ty())
    }
}
