//! Products, factorisations, transforms and normalisation.

use mlirs::{Attribute, ComplexType, Op, Result, Type, Value};

use super::Infer;
use crate::stablehlo::checks::*;
use crate::stablehlo::quantization::check_product;
use crate::stablehlo::types::*;
use crate::stablehlo::*;

pub(crate) fn check_precisions(op: Op<'_>, precisions: Option<&[Attribute]>) -> Result {
    let count = precisions.map_or(0, <[_]>::len);
    require!(op, count <= 2, "expects precision config to be empty or have <= 2 elements, got {count}");
    Ok(())
}

/// The dimensions that a product keeps.
pub(crate) struct Product {
    pub batch: Vec<Dim>,
    /// For each dimension of each operand, whether it is a batching or contracting one.
    pub is_paired: [Vec<bool>; 2],
}

impl Product {
    /// Each array has the left operand's part, then the right's.
    pub fn check(op: Op<'_>, operands: [Type; 2], batching: [&[i64]; 2], contracting: [&[i64]; 2]) -> Result<Self> {
        let paired = |side: usize, name: &str| {
            let name = format!("{name}_batching_dimensions and {name}_contracting_dimensions");
            axis_set(op, &name, &[batching[side], contracting[side]].concat(), rank(operands[side]))
        };
        let is_paired = [paired(0, "lhs")?, paired(1, "rhs")?];
        let [lhs, rhs] = operands.map(dims);
        let shared = |kind: &str, [left, right]: [&[i64]; 2]| {
            require!(op, left.len() == right.len(), "lhs and rhs should have the same number of {kind} dimensions");
            let met = left.iter().zip(right).map(|(&left, &right)| lhs[left as usize].meet(rhs[right as usize]));
            let met: Option<Vec<Dim>> = met.collect();
            met.ok_or_else(|| op.error(format_args!("{kind} dimension sizes must match for lhs/rhs")))
        };
        let batch = shared("batching", batching)?;
        shared("contracting", contracting)?;
        Ok(Self { batch, is_paired })
    }

    fn result(self, op: Op<'_>) -> Result<Vec<Type>> {
        let mut dims = self.batch;
        for (operand, is_paired) in op.operands().types().zip(&self.is_paired) {
            dims.extend(other_dims(operand, is_paired));
        }
        Ok(vec![tensor(&dims, element(op.result(0).ty()))?])
    }
}

impl Infer for DotOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let operands = [self.lhs().ty(), self.rhs().ty()];
        check_precisions(*self, self.precision_config())?;
        require!(
            self,
            operands.iter().all(|&ty| matches!(rank(ty), 1 | 2)),
            "expected both lhs/rhs ranks to be either 1 or 2"
        );
        Product::check(*self, operands, [&[], &[]], [&[rank(operands[0]) as i64 - 1], &[0]])?.result(*self)
    }
}

impl Infer for DotGeneralOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let (lhs, rhs) = (self.lhs().ty(), self.rhs().ty());
        let numbers = self.dot_dimension_numbers();
        let batching = [numbers.lhs_batching_dimensions(), numbers.rhs_batching_dimensions()];
        let contracting = [numbers.lhs_contracting_dimensions(), numbers.rhs_contracting_dimensions()];
        let product = Product::check(*self, [lhs, rhs], batching, contracting)?;
        check_precisions(*self, self.precision_config())?;
        let default = PrecisionAttr::get(Precision::Default).into();
        require!(
            self,
            self.algorithm().is_none() || self.precision_config().unwrap_or_default().iter().all(|&it| it == default),
            "must specify DEFAULT precision config when algorithm is set"
        );
        check_product(*self, lhs, rhs, self.result().ty())?;
        require!(
            self,
            quantized(rhs).is_none_or(|weights| weights.zero_points().iter().all(|&point| point == 0)),
            "Zero points of rhs should be 0"
        );
        require!(
            self,
            quantized_axis(rhs).is_none_or(|axis| !contracting[1].contains(&axis)),
            "Quantization dimension of rhs should not be in the contracting dimension of rhs"
        );
        product.result(*self)
    }
}

/// The size of the square matrices in the last two dimensions of `a`.
fn matrix_size(op: Op<'_>, a: Type) -> Result<i64> {
    let &[.., rows, columns] = shape(a) else {
        return Err(op.error(format_args!("argument 'a' must have rank >= 2, but got '{a}'")));
    };
    require!(op, sizes_agree(rows, columns), "minor dimensions of 'a' must have equal size, but got '{a}'");
    Ok(rows.max(columns))
}

impl Infer for CholeskyOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        matrix_size(*self, self.a().ty())?;
        Ok(vec![self.a().ty()])
    }
}

impl Infer for TriangularSolveOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let (a, b) = (self.a().ty(), self.b().ty());
        check_same_elements(*self, [a, b])?;
        let size = matrix_size(*self, a)?;
        require!(self, rank(a) == rank(b), "operands must have equal rank, but got '{a}' and '{b}'");
        let batch_rank = rank(a) - 2;
        require!(
            self,
            sizes_agree(size, shape(b)[batch_rank + usize::from(!self.left_side())]),
            "shared dimension of operands 'a' and 'b' must be compatible, but got '{a}' and '{b}'"
        );
        require!(
            self,
            shapes_agree(&shape(a)[..batch_rank], &shape(b)[..batch_rank]),
            "batch dimensions of the operands must be compatible, but got '{a}' and '{b}'"
        );
        require!(self, self.transpose_a() != Transpose::TransposeInvalid, "Invalid transpose option value");
        Ok(vec![b])
    }
}

impl Infer for FftOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let operand = self.operand().ty();
        let lengths = list(self.fft_length());
        require!(self, (1..=3).contains(&lengths.len()), "rank must be between 1 and 3, but got {}.", lengths.len());
        require!(self, lengths.iter().all(|&length| length >= 0), "fft_length must not be negative: {lengths:?}");
        let Some(first) = rank(operand).checked_sub(lengths.len()) else {
            return Err(self.error(format_args!("operand rank must not be less than fft rank of {}", lengths.len())));
        };
        let kind = self.fft_type();
        let from = element(operand);
        if kind == FftType::Rfft {
            require!(
                self,
                from == Type::F32 || from == Type::F64,
                "RFFT requires f32 or f64 input type, but is given '{from}'."
            );
        } else {
            require!(
                self,
                from.is::<ComplexType>(),
                "FFT/IFFT/IRFFT take a complex tensor as input, but is given '{operand}'"
            );
        }
        let mut halved = lengths.clone();
        let last = lengths.len() - 1;
        halved[last] = if lengths[last] == 0 { 0 } else { lengths[last] / 2 + 1 };
        let (before, after, to) = match kind {
            FftType::Rfft => (&lengths, &halved, Type::complex(from)?),
            FftType::Irfft => (&halved, &lengths, real_type(from)),
            FftType::Fft | FftType::Ifft => return Ok(vec![operand]),
        };
        require!(
            self,
            shapes_agree(&shape(operand)[first..], before),
            "{kind} requires innermost dimensions to be compatible with {before:?}, but got '{operand}'"
        );
        let mut dims = dims(operand);
        dims[first + last] = Dim::sized(after[last]);
        Ok(vec![tensor(&dims, to)?])
    }
}

/// The types of a batch, and of a value for each of its features.
fn normalized(op: Op<'_>, feature_index: i64, batches: &[Value<'_>], features: &[Value<'_>]) -> Result<[Type; 2]> {
    let types = |values: &[Value<'_>]| values.iter().map(|value| value.ty()).collect::<Vec<_>>();
    check_same_elements(op, op.operands().types())?;
    let batch = common_shape(op, "multi-dimensional operands", &types(batches))?;
    let feature = common_shape(op, "single-dimensional operands", &types(features))?;
    let count = dims(batch)[axis(op, "feature_index", feature_index, rank(batch))?];
    require!(
        op,
        sizes_agree(count.size, shape(feature)[0]),
        "expects the size of single-dimensional operands to be compatible with feature count, but got '{feature}' and \
         '{batch}'"
    );
    Ok([batch, tensor(&[count], element(batch))?])
}

impl Infer for BatchNormInferenceOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let features = [self.scale(), self.offset(), self.mean(), self.variance()];
        let [batch, _] = normalized(*self, self.feature_index(), &[self.operand()], &features)?;
        Ok(vec![batch])
    }
}

impl Infer for BatchNormTrainingOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let [batch, feature] =
            normalized(*self, self.feature_index(), &[self.operand()], &[self.scale(), self.offset()])?;
        Ok(vec![batch, feature, feature])
    }
}

impl Infer for BatchNormGradOp<'_> {
    fn infer(self) -> Result<Vec<Type>> {
        let features = [self.scale(), self.mean(), self.variance()];
        let [batch, feature] =
            normalized(*self, self.feature_index(), &[self.operand(), self.grad_output()], &features)?;
        Ok(vec![batch, feature, feature])
    }
}
