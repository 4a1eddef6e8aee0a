//! How each op is lowered.

use std::cell::OnceCell;

use hashbrown::HashMap;
use mlirs::dialects::{chlo, complex, func, math, stablehlo as hlo};
use mlirs::{Op, OpName, Result};

use super::elementwise::{Arithmetic, exp, function, log, sqrt, times};
use super::lowering::{Item, Lowering};
use super::site::Site;
use super::tensor::Tensor;
use super::{
    batch_norm, collectives, contraction, control, custom_call, elementwise, fft, functions, indexing, matrices,
    movement, random, reduction, sort, special,
};

pub(super) type OnTensors = for<'l, 'b> fn(&Site<'l, 'b>) -> Result<Vec<Tensor<'b>>>;

#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// An elementwise op, whose operands may need broadcasting.
    Arithmetic(Arithmetic),
    /// An op that sees the numbers which quantized elements stand for.
    Computes(OnTensors),
    /// An op that sees elements as they are held.
    Moves(OnTensors),
    /// An op that may have tuples and tokens.
    Control(for<'b> fn(&Lowering<'b>, Op<'b>) -> Result<Vec<Item<'b>>>),
}

type Table = HashMap<OpName, Rule>;

/// The table of a dialect is made when its first op is met, since that decodes the dialect.
#[derive(Default)]
pub(super) struct Rules {
    stablehlo: OnceCell<Table>,
    chlo: OnceCell<Table>,
}

impl Rules {
    pub fn find(&self, op: Op<'_>) -> Option<Rule> {
        let table = match op.name().namespace() {
            name if name == hlo::DIALECT.name() => self.stablehlo.get_or_init(stablehlo_rules),
            name if name == chlo::DIALECT.name() => self.chlo.get_or_init(chlo_rules),
            _ => return op.is::<func::CallOp>().then_some(Rule::Control(functions::call)),
        };
        table.get(&op.name()).copied()
    }
}

macro_rules! table {
    ($dialect:ident: $($kind:ident { $($($op:ident)|+ => $lower:expr,)* })*) => {{
        let mut table = Table::new();
        $($(
            let rule = table!(@rule $kind $lower);
            table.extend([$($dialect::$op::op_name()),+].map(|name| (name, rule)));
        )*)*
        table
    }};
    (@rule Computes $lower:expr) => { Rule::Computes(table!(@tensors $lower)) };
    (@rule Moves $lower:expr) => { Rule::Moves(table!(@tensors $lower)) };
    (@rule $kind:ident $lower:expr) => { Rule::$kind($lower) };
    (@tensors $lower:expr) => { |site| run(site, $lower) };
}

/// Lets a rule give one tensor or several.
fn run<'l, 'b, R: Into<Vec<Tensor<'b>>>>(
    site: &Site<'l, 'b>,
    lower: impl FnOnce(&Site<'l, 'b>) -> Result<R>,
) -> Result<Vec<Tensor<'b>>> {
    lower(site).map(Into::into)
}

fn stablehlo_rules() -> Table {
    table! { hlo:
        Arithmetic {
            AbsOp => |x| x[0].abs(),
            AddOp => elementwise::add,
            AndOp => |x| x[0] & x[1],
            Atan2Op => function::<math::Atan2Op, complex::Atan2Op>,
            CbrtOp => elementwise::cube_root,
            CeilOp => |x| x[0].unary::<math::CeilOp>(),
            ClampOp => |x| elementwise::minimum(&[elementwise::maximum(&[x[1], x[0]]), x[2]]),
            ClzOp => |x| x[0].unary::<math::CountLeadingZerosOp>(),
            ComplexOp => |x| x[0].with_im(x[1]),
            CosineOp => function::<math::CosOp, complex::CosOp>,
            DivOp => elementwise::divide,
            ExpOp => |x| exp(x[0]),
            Expm1Op => function::<math::ExpM1Op, complex::Expm1Op>,
            FloorOp => |x| x[0].unary::<math::FloorOp>(),
            ImagOp => |x| x[0].im(),
            IsFiniteOp => |x| x[0].abs().lt(f64::INFINITY),
            Log1pOp => function::<math::Log1pOp, complex::Log1pOp>,
            LogOp => |x| log(x[0]),
            LogisticOp => |x| x[0].constant(1.0) / (exp(-x[0]) + 1.0),
            MaxOp => elementwise::maximum,
            MinOp => elementwise::minimum,
            MulOp => elementwise::multiply,
            NegOp => |x| -x[0],
            NotOp => |x| !x[0],
            OrOp => |x| x[0] | x[1],
            PopulationCountOp => |x| x[0].unary::<math::CtPopOp>(),
            RealOp => |x| x[0].re(),
            RemOp => elementwise::remainder,
            RoundNearestEvenOp => |x| x[0].unary::<math::RoundEvenOp>(),
            RoundOp => |x| x[0].unary::<math::RoundOp>(),
            RsqrtOp => function::<math::RsqrtOp, complex::RsqrtOp>,
            ShiftLeftOp => elementwise::shift_left,
            ShiftRightArithmeticOp => elementwise::shift_right_arithmetic,
            ShiftRightLogicalOp => elementwise::shift_right_logical,
            SignOp => elementwise::sign,
            SineOp => function::<math::SinOp, complex::SinOp>,
            SqrtOp => |x| sqrt(x[0]),
            SubtractOp => |x| x[0] - x[1],
            TanOp => function::<math::TanOp, complex::TanOp>,
            TanhOp => function::<math::TanhOp, complex::TanhOp>,
            XorOp => |x| x[0] ^ x[1],
        }
        Computes {
            BatchNormGradOp => batch_norm::gradient,
            BatchNormInferenceOp => batch_norm::inference,
            BatchNormTrainingOp => batch_norm::training,
            CholeskyOp => matrices::cholesky_op,
            CompareOp => elementwise::compare,
            ConvertOp | UniformDequantizeOp | UniformQuantizeOp => |site| Ok(site.inputs[0].convert(site.element(0))),
            ConvolutionOp | DynamicConvOp => contraction::convolution,
            DotGeneralOp => contraction::dot_general,
            DotOp => contraction::dot,
            DynamicIotaOp | IotaOp => movement::iota,
            EinsumOp | UnaryEinsumOp => contraction::einsum,
            FftOp => fft::fft,
            PowOp => elementwise::power_op,
            ReducePrecisionOp => elementwise::reduce_precision,
            RngOp => random::rng,
            SelectOp => elementwise::select,
            TriangularSolveOp => matrices::triangular_solve_op,
        }
        Moves {
            AllGatherOp | AllReduceOp | AllToAllOp | CollectiveBroadcastOp | CrossReplicaSumOp | ReduceScatterOp
                => collectives::alone,
            BitcastConvertOp => elementwise::bitcast,
            BroadcastInDimOp | DynamicBroadcastInDimOp => movement::broadcast_in_dim,
            BroadcastOp => movement::broadcast,
            CollectivePermuteOp => collectives::permute,
            ConcatenateOp => |site| Ok(movement::concatenate(&site.inputs, site.integer("dimension") as usize)),
            ConstantOp => movement::constant,
            DynamicGatherOp | GatherOp => indexing::gather,
            DynamicPadOp | PadOp => movement::pad,
            DynamicReshapeOp | ReshapeOp => movement::reshape,
            DynamicSliceOp => movement::dynamic_slice,
            DynamicUpdateSliceOp => movement::dynamic_update_slice,
            GetDimensionSizeOp => movement::dimension_size,
            MapOp => elementwise::map_region,
            PartitionIdOp | ReplicaIdOp => |site| Ok(Tensor::number(site.b, 0.0, &[], site.element(0))),
            RealDynamicSliceOp => movement::real_dynamic_slice,
            ReduceOp => reduction::reduce,
            ReduceWindowOp => reduction::reduce_window,
            ReverseOp => |site| Ok(site.inputs[0].reverse(&site.dimensions("dimensions"))),
            RngBitGeneratorOp => |site| random::bits(site, site.static_shape(1)?),
            ScatterOp => indexing::scatter,
            SelectAndScatterOp => reduction::select_and_scatter,
            SetDimensionSizeOp => movement::set_dimension_size,
            SliceOp => movement::slice,
            SortOp => sort::sort,
            TorchIndexSelectOp => indexing::torch_index_select,
            TransposeOp => |site| Ok(site.inputs[0].transpose(&site.dimensions("permutation"))),
        }
        Control {
            AfterAllOp | CreateTokenOp => |_, _| Ok(vec![Item::Token]),
            AsyncDoneOp => control::async_done,
            AsyncStartOp => control::async_start,
            CaseOp | IfOp => control::choose,
            CompositeOp => functions::call,
            CustomCallOp => custom_call::lower,
            GetTupleElementOp => control::tuple_element,
            OptimizationBarrierOp => |lowering, op| lowering.operands(op),
            TupleOp => |lowering, op| Ok(vec![Item::Tuple(lowering.operands(op)?.into())]),
            WhileOp => control::while_loop,
        }
    }
}

fn chlo_rules() -> Table {
    table! { chlo:
        Arithmetic {
            AcosOp => special::acos,
            AcoshOp => special::acosh,
            AsinAcosKernelOp => special::asin_acos_kernel,
            AsinOp => special::asin,
            AsinhOp => special::asinh,
            AtanOp => special::atan,
            AtanhOp => special::atanh,
            BesselI1eOp => special::bessel_i1e,
            BroadcastAddOp => elementwise::add,
            BroadcastAndOp => |x| x[0] & x[1],
            BroadcastAtan2Op => function::<math::Atan2Op, complex::Atan2Op>,
            BroadcastComplexOp => |x| x[0].with_im(x[1]),
            BroadcastDivOp => elementwise::divide,
            BroadcastMaxOp => elementwise::maximum,
            BroadcastMinOp => elementwise::minimum,
            BroadcastMulOp => elementwise::multiply,
            BroadcastOrOp => |x| x[0] | x[1],
            BroadcastPolygammaOp | PolygammaOp => special::polygamma,
            BroadcastPowOp => elementwise::power,
            BroadcastRemOp => elementwise::remainder,
            BroadcastShiftLeftOp => elementwise::shift_left,
            BroadcastShiftRightArithmeticOp => elementwise::shift_right_arithmetic,
            BroadcastShiftRightLogicalOp => elementwise::shift_right_logical,
            BroadcastSubOp => |x| x[0] - x[1],
            BroadcastXorOp => |x| x[0] ^ x[1],
            BroadcastZetaOp | ZetaOp => special::zeta,
            ConjOp => |x| x[0].conjugate(),
            CoshOp => special::cosh,
            DigammaOp => special::digamma,
            ErfInvOp => special::inverse_erf,
            ErfOp => |x| x[0].unary::<math::ErfOp>(),
            ErfcOp => |x| x[0].unary::<math::ErfcOp>(),
            IsInfOp => |x| x[0].abs().eq(f64::INFINITY),
            IsNegInfOp => |x| x[0].eq(f64::NEG_INFINITY),
            IsPosInfOp => |x| x[0].eq(f64::INFINITY),
            LgammaOp => special::log_gamma,
            MulhiOp => elementwise::multiply_high,
            SinhOp => special::sinh,
            SquareOp => |x| times(x[0], x[0]),
            TanOp => function::<math::TanOp, complex::TanOp>,
        }
        Computes {
            BroadcastCompareOp => elementwise::compare,
            BroadcastNextAfterOp | NextAfterOp => elementwise::next_after,
            BroadcastSelectOp => elementwise::select,
            ConstantLikeOp => movement::constant_like,
            RaggedDotOp => contraction::ragged_dot,
            TopKOp => |site| sort::largest(site, site.integer("k")),
        }
        Moves {
            ConstantOp => movement::constant,
            ScanOp => control::scan,
        }
    }
}
