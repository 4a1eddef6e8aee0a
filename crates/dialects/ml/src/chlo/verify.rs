//! The checks of ragged products and scans.

use mlirs::dialects::stablehlo::checks::{axis, axis_set, check_length, other_dims, require, returned_types};
use mlirs::dialects::stablehlo::infer::{Product, check_precisions};
use mlirs::dialects::stablehlo::types::{
    Dim, are_compatible, dims, element, have_compatible_shapes, rank, shape, shapes_agree, sizes_agree, tensor,
};
use mlirs::{DYNAMIC, Op, Result, Type, Verify};

use super::{RaggedDotOp, ScanOp};

impl Verify for RaggedDotOp<'_> {
    fn verify(self) -> Result {
        check_precisions(*self, self.precision_config())?;
        let (lhs, rhs, sizes) = (self.lhs().ty(), self.rhs().ty(), self.group_sizes().ty());
        if lhs.shape().is_none() || rhs.shape().is_none() {
            return Ok(());
        }
        let numbers = self.ragged_dot_dimension_numbers();
        let batching = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()];
        let contracting = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()];
        let Product { batch, is_paired: [is_lhs_paired, _] } =
            Product::check(*self, [lhs, rhs], batching, contracting)?;
        let &[ragged] = numbers.lhs_ragged_dimensions() else {
            return Err(self.error("There must be exactly one ragged dimension in the lhs."));
        };
        let is_free = !is_lhs_paired[axis(*self, "lhs_ragged_dimensions", ragged, rank(lhs))?];
        let groups = numbers.rhs_group_dimensions();
        let name = "rhs_group_dimensions, rhs_batching_dimensions and rhs_contracting_dimensions";
        let is_rhs_used = axis_set(*self, name, &[groups, batching[1], contracting[1]].concat(), rank(rhs))?;
        require!(
            self,
            groups.len() == usize::from(is_free),
            "There must be one group dimension in the rhs if the ragged dimension is neither batch nor contracting, and \
             else none."
        );

        // There may be a list of group sizes for each position of the dimensions that come before the ragged one.
        let free: Vec<i64> = (0..rank(lhs) as i64).filter(|&axis| !is_lhs_paired[axis as usize]).collect();
        let order = [batching[0], if is_free { &free } else { contracting[0] }].concat();
        let leading = order.iter().take_while(|&&axis| axis != ragged);
        let mut expected: Vec<i64> = leading.map(|&axis| shape(lhs)[axis as usize]).collect();
        let Some(&count) = shape(sizes).last() else {
            return Err(self.error("expected group_sizes to have a dimension"));
        };
        expected.push(count);
        require!(
            self,
            rank(sizes) == 1 || shapes_agree(shape(sizes), &expected),
            "group_sizes is expected to have shape {expected:?}, got {:?}",
            shape(sizes)
        );
        for &group in groups {
            let size = shape(rhs)[group as usize];
            require!(
                self,
                sizes_agree(size, count),
                "rhs group dimension is expected to have size={count}, got {size}"
            );
        }

        let per_group = contracting[0].contains(&ragged).then_some(Dim::sized(count));
        let kept = [Vec::from_iter(per_group), batch, other_dims(lhs, &is_lhs_paired), other_dims(rhs, &is_rhs_used)];
        let result = self.result().ty();
        let inferred = tensor(&kept.concat(), element(result))?;
        require!(
            self,
            have_compatible_shapes(inferred, result),
            "inferred type '{inferred}' is incompatible with return type of operation '{result}'"
        );
        Ok(())
    }
}

/// One position of `whole` along `dimension`, whose size must agree with `length` and is added to what that says.
fn step_type(op: Op<'_>, what: &str, whole: Type, dimension: i64, length: &mut i64) -> Result<Type> {
    if whole.shape().is_none() {
        return Ok(whole);
    }
    require!(op, dimension < rank(whole) as i64, "scan dimension of {what} is out of bounds");
    let mut dims = dims(whole);
    let size = dims.remove(dimension as usize).size;
    require!(op, sizes_agree(size, *length), "invalid scan dimension size of {what}");
    *length = size.max(*length);
    tensor(&dims, element(whole))
}

impl Verify for ScanOp<'_> {
    fn verify(self) -> Result {
        let arguments: Vec<Type> = self.body().arguments().types().collect();
        let returned = returned_types(*self, self.body())?;
        require!(self, !self.inputs().is_empty() || !self.outputs().is_empty(), "expects at least one input or output");
        check_length(*self, "carries", self.carries().len(), self.inits().len())?;
        let mut length = self.scan_dim_size().unwrap_or(DYNAMIC);
        for (kind, inner_kind, values, stepped_count, inner) in [
            ("operand", "argument", self.operands(), self.inputs().len(), &arguments),
            ("result", "result", self.results(), self.outputs().len(), &returned),
        ] {
            require!(
                self,
                inner.len() == values.len(),
                "expects {} {inner_kind}s in the body, but got {}",
                values.len(),
                inner.len()
            );
            for (index, (mut ty, &inner)) in values.types().zip(inner).enumerate() {
                if index < stepped_count {
                    ty = step_type(*self, &format!("{kind} {index}"), ty, self.dimension(), &mut length)?;
                }
                require!(self, are_compatible(ty, inner), "{kind} and body {inner_kind} {index} are incompatible");
            }
        }
        let mut carried = self.inits().types().zip(self.carries().types());
        require!(self, carried.all(|(first, last)| are_compatible(first, last)), "inits and carries are incompatible");
        Ok(())
    }
}
