//! What `linalg.map`, `reduce`, `transpose` and `broadcast` demand of their operands' shapes.

use mlirs::interfaces::structured::{body, element_of, operand_shape};
use mlirs::support::checks::first_difference;
use mlirs::{Op, Result, Value, Verify};

use super::super::attributes::integers;
use super::super::interfaces::{inits, inputs};
use super::super::{BroadcastOp, MapOp, ReduceOp, TransposeOp};

fn shape(operand: Value<'_>) -> &'static [i64] {
    operand_shape(operand.ty())
}

fn listed(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

/// Whether `positions` are different dimensions of a shape of this rank.
pub(super) fn are_distinct_dimensions(positions: &[i64], rank: usize) -> bool {
    let mut is_seen = vec![false; rank];
    positions.iter().all(|&position| {
        let flag = usize::try_from(position).ok().and_then(|position| is_seen.get_mut(position));
        flag.is_some_and(|flag| !std::mem::replace(flag, true))
    })
}

impl Verify for MapOp<'_> {
    fn verify(self) -> Result {
        let op: Op<'_> = *self;
        let arguments = body(op).arguments();
        if op.operands().len() != arguments.len() {
            return Err(op.error(format_args!(
                "expects number of operands to match the arity of mapper, but got: {} and {}",
                op.operands().len(),
                arguments.len()
            )));
        }
        if let Some((_, element, argument)) = first_difference(inputs(op).types().map(element_of), arguments.types()) {
            return Err(
                op.error(format_args!("expected element type of input '{element}' to match bbArg type '{argument}'"))
            );
        }
        let output = shape(self.init());
        match inputs(op).map(shape).find(|&input| input != output) {
            Some(input) => Err(op.error(format_args!(
                "expected shape of input ({}) to match shape of output ({})",
                listed(input),
                listed(output)
            ))),
            None => Ok(()),
        }
    }
}

impl Verify for ReduceOp<'_> {
    fn verify(self) -> Result {
        let op: Op<'_> = *self;
        let Some((input, init)) = inputs(op).map(shape).zip(inits(op).map(shape)).next() else {
            return Err(op.error("expected at least one input and one output"));
        };
        if inputs(op).len() + inits(op).len() != op.operands().len() {
            return Err(op.error("expected as many outputs as inputs"));
        }
        for (role, mut operands, first) in [("input", inputs(op), input), ("output", inits(op), init)] {
            if let Some(at) = operands.position(|operand| shape(operand) != first) {
                return Err(op.error(format_args!(
                    "expects all {role}s to have the same shapes. Shape at {role}-index {at} is not equal to the shape \
                     at {role}-index 0."
                )));
            }
        }
        let dimensions = integers(op, "dimensions");
        if !are_distinct_dimensions(&dimensions, input.len()) {
            let last = input.len() as i64 - 1;
            return Err(op.error(format_args!("dimensions for reduction should be in the range [0, {last}].")));
        }
        let kept: Vec<i64> =
            (0..).zip(input).filter(|(at, _)| !dimensions.contains(at)).map(|(_, &size)| size).collect();
        if kept.len() != init.len() {
            return Err(op.error(format_args!(
                "number of dimensions after reduction {} doesn't match the init rank {}",
                kept.len(),
                init.len()
            )));
        }
        if kept != init {
            return Err(op.error(format_args!(
                "init dimensions [{}] doesn't match input dimensions after reduction [{}]",
                listed(init),
                listed(&kept)
            )));
        }
        let arguments = body(op).arguments();
        if arguments.len() != op.operands().len() {
            return Err(op.error("mismatching number of operands and block arguments"));
        }
        let Some((at, element, argument)) = first_difference(op.operands().types().map(element_of), arguments.types())
        else {
            return Ok(());
        };
        let role = if at < inputs(op).len() { "input" } else { "output" };
        Err(op.error(format_args!(
            "{role} element type '{element}' does not match corresponding block argument type '{argument}'"
        )))
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let permutation = integers(*self, "permutation");
        let input = shape(self.input());
        let init = shape(self.init());
        if !are_distinct_dimensions(&permutation, permutation.len()) {
            return Err(self.error("permutation is not valid"));
        }
        if input.len() != init.len() {
            return Err(self.error(format_args!("input rank {} does not match init rank {}", input.len(), init.len())));
        }
        if permutation.len() != input.len() {
            return Err(self.error(format_args!(
                "size of permutation {} does not match the argument rank {}",
                permutation.len(),
                input.len()
            )));
        }
        for (at, (&from, &size)) in permutation.iter().zip(init).enumerate() {
            let original = input[from as usize];
            if original != size {
                return Err(self.error(format_args!(
                    "dim(result, {at}) = {size} doesn't match dim(input, permutation[{at}]) = {original}"
                )));
            }
        }
        Ok(())
    }
}

impl Verify for BroadcastOp<'_> {
    fn verify(self) -> Result {
        let dimensions = integers(*self, "dimensions");
        let input = shape(self.input());
        let init = shape(self.init());
        if input.len() + dimensions.len() != init.len() {
            return Err(self.error(format_args!(
                "input rank plus added dimensions does not match init rank. input rank: {}, dimensions size: {}, init \
                 rank: {}",
                input.len(),
                dimensions.len(),
                init.len()
            )));
        }
        let last = init.len() as i64 - 1;
        if let Some((at, dimension)) =
            dimensions.iter().enumerate().find(|(_, dimension)| !(0..=last).contains(*dimension))
        {
            return Err(self
                .error(format_args!("dimension {at} is out of range. expected range: [0, {last}], got: {dimension}")));
        }
        if !are_distinct_dimensions(&dimensions, init.len()) {
            return Err(self.error("dimensions should not contain duplicates"));
        }
        let kept = (0..).zip(init).filter(|(at, _)| !dimensions.contains(at));
        match input.iter().zip(kept).enumerate().find(|(_, (size, (_, other)))| size != other) {
            Some((from, (size, (to, other)))) => {
                Err(self
                    .error(format_args!("input dim {from} should match init dim {to}. input: {size}, init: {other}")))
            }
            None => Ok(()),
        }
    }
}
