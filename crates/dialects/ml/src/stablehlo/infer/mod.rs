//! The result types that follow from an op's other parts. Finding them checks most of an op's constraints, so the
//! verifier of such an op infers its types and compares.

mod algebra;
mod communication;
mod control;
mod convolution;
mod cutting;
pub(crate) mod elementwise;
mod indexing;
mod reductions;
mod shaping;
mod windows;

pub(crate) use algebra::{Product, check_precisions};
use mlirs::{Op, Result, Type, Verify, quoted_types};

use super::checks::require;
use super::types::{are_all_compatible, have_compatible_shapes, most_specific};
use super::*;

trait Infer: Copy {
    /// The result types. What the other parts leave open, such as a product's element type, is as the op has it.
    fn infer(self) -> Result<Vec<Type>>;

    /// The same, also using constants that a valid op need not agree with.
    fn refine(self) -> Result<Vec<Type>> {
        self.infer()
    }
}

fn verify_types(op: Op<'_>, inferred: &[Type]) -> Result {
    let actual: Vec<Type> = op.results().types().collect();
    require!(
        op,
        are_all_compatible(inferred, &actual),
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted_types(inferred.iter().copied()),
        quoted_types(actual.iter().copied())
    );
    Ok(())
}

macro_rules! inferring_ops {
    ($($op:ident)+) => {
        $(impl Verify for $op<'_> {
            fn verify(self) -> Result {
                verify_types(*self, &self.infer()?)
            }
        })+

        fn refine(op: Op<'_>) -> Option<Result<Vec<Type>>> {
            $(if let Some(op) = op.downcast::<$op>() {
                return Some(op.refine());
            })+
            None
        }
    };
}

inferring_ops! {
    AllGatherOp AllReduceOp AllToAllOp AsyncDoneOp AsyncStartOp BatchNormGradOp BatchNormInferenceOp BatchNormTrainingOp
    BitcastConvertOp BroadcastInDimOp BroadcastOp CaseOp CholeskyOp CollectiveBroadcastOp CollectivePermuteOp
    ConcatenateOp ConvertOp ConvolutionOp CrossReplicaSumOp DotGeneralOp DotOp DynamicBroadcastInDimOp DynamicConvOp
    DynamicGatherOp DynamicIotaOp DynamicPadOp DynamicReshapeOp DynamicSliceOp DynamicUpdateSliceOp FftOp GatherOp
    GetDimensionSizeOp IfOp IotaOp MapOp OptimizationBarrierOp PadOp RealDynamicSliceOp ReduceOp ReduceScatterOp
    ReduceWindowOp ReshapeOp ReverseOp RngBitGeneratorOp RngOp ScatterOp SelectAndScatterOp SetDimensionSizeOp SliceOp
    SortOp TransposeOp TriangularSolveOp UniformQuantizeOp WhileOp
}

/// The result types of a `stablehlo` or `chlo` op, with every size that follows from its operands' types, from those
/// operands that are constants, and from what its regions return. Any other op's types are given as they are.
///
/// The op must have been valid, but its operands and regions may since have got more exact types. It is an error if
/// those break one of its constraints.
///
/// ```
/// use mlirs::{BuiltInDialects, Context, Module, ReadModule, dialects::stablehlo};
///
/// let cx = Context::builder().built_in_dialects().build();
/// let module = Module::parse(&cx, "
///     %x = stablehlo.iota dim = 0 : tensor<2x3xf32>
///     %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<?x?xf32>")?;
/// let types = stablehlo::infer_result_types(module.body().last_op().unwrap())?;
/// assert_eq!(types[0].to_string(), "tensor<3x2xf32>");
/// # Ok::<(), mlirs::Diagnostic>(())
/// ```
pub fn infer_result_types(op: Op<'_>) -> Result<Vec<Type>> {
    let Some(inferred) = refine(op).or_else(|| op.infer_result_types()).transpose()? else {
        return Ok(op.results().types().collect());
    };
    let sharpen = |(declared, inferred): (Type, Type)| {
        if !declared.is_tensor() || !inferred.is_tensor() {
            return Ok(inferred);
        }
        require!(
            op,
            have_compatible_shapes(declared, inferred),
            "inferred type '{inferred}' is incompatible with return type of operation '{declared}'"
        );
        most_specific(&[declared, inferred])
    };
    op.results().types().zip(inferred).map(sharpen).collect()
}
