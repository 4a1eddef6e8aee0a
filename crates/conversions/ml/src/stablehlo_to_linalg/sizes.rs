//! Sizes that a program computes. Arithmetic on small constant tensors of integers is done here, and makes no op.

use mlirs::dialects::stablehlo::{self as hlo, ComparisonDirection, ComparisonDirectionAttr};
use mlirs::{
    Attribute, Builder, InsertionPoint, Mapping, Module, Op, OpState, Result, Type, UnrealizedConversionCastOp, Value,
};

use super::site::Site;
use super::tensor::{Source, Tensor, context};
use crate::common::{Emitter, MAX_ELEMENTS, tensor_type};

pub(super) const DEPENDS_ON_DATA: &str =
    "cannot run: a size depends on more than constants and the shapes of the inputs";

/// The most elements in a tensor whose values are followed.
const MAX_KNOWN: i64 = 128;

/// An empty dimension counts as having one element.
pub(super) fn is_within_limit(shape: &[i64]) -> bool {
    shape
        .iter()
        .try_fold(1i64, |count, &size| count.checked_mul(size.max(1)))
        .is_some_and(|count| count <= MAX_ELEMENTS)
}

pub(super) fn checked_shape(op: Op<'_>, shape: Vec<i64>) -> Result<Vec<i64>> {
    if shape.iter().any(|&size| size < 0) || !is_within_limit(&shape) {
        return Err(op.error(format!("would have the sizes {shape:?}, which no tensor can have")));
    }
    Ok(shape)
}

impl<'b> Tensor<'b> {
    /// A constant of the low bits of `values`.
    pub fn of_integers(b: Emitter<'b>, values: &[i64], shape: &[i64], element: Type) -> Option<Self> {
        let ty = tensor_type(shape, element);
        let values: Vec<Attribute> =
            values.iter().map(|&it| Attribute::integer(ty.element_type_or_self(), it)).collect();
        Self::constant(b, Attribute::dense(&context(b), ty, &values).ok()?, element)
    }

    /// The elements in row-major order, if they are a few constant integers.
    pub fn known(&self) -> Option<Vec<i64>> {
        if !self.element.is_int_or_index() || self.count() > MAX_KNOWN {
            return None;
        }
        let width = self.element.bit_width().unwrap_or(64);
        let is_unsigned = width == 1 || self.element.signedness() == Some(mlirs::Signedness::Unsigned);
        let integer = |value: Attribute| if is_unsigned { i64::try_from(value.as_u64()?).ok() } else { value.as_i64() };
        let element = |position: i64| match self.source {
            Source::Number(number) => integer(number),
            Source::Constant(elements) => {
                let index = |at: usize| position / self.shape[at + 1..].iter().product::<i64>() % self.shape[at];
                let offset =
                    self.dimensions.iter().flatten().fold(0, |offset, &at| offset * self.shape[at] + index(at));
                integer(elements.as_dense()?.get(offset as u64)?)
            }
            _ => None,
        };
        (0..self.count()).map(element).collect()
    }
}

/// The result of an op of the kinds that sizes are computed with, if its operands are known.
pub(super) fn evaluate<'b>(site: &Site<'_, 'b>) -> Option<Tensor<'b>> {
    let is_size = |element| matches!(element, Type::I1 | Type::I32 | Type::I64 | Type::INDEX);
    if site.results().len() != 1 || !is_size(site.element(0)) {
        return None;
    }
    let known = |input: &Tensor<'b>| if is_size(input.element) { input.known() } else { None };
    let operands: Vec<Vec<i64>> = site.inputs.iter().map(known).collect::<Option<_>>()?;
    let mut shape = site.inputs.iter().max_by_key(|input| input.rank())?.shape.clone();
    let values = if site.is::<hlo::ReshapeOp>() {
        shape = site.static_shape(0).ok()?.to_vec();
        operands.concat()
    } else if site.is::<hlo::ConcatenateOp>() && site.integer("dimension") == 0 {
        shape[0] = site.inputs.iter().map(|input| input.shape[0]).sum();
        operands.concat()
    } else if site.is::<hlo::SliceOp>() && shape.len() == 1 {
        let range = site.integer("start_indices") as usize..site.integer("limit_indices") as usize;
        let values: Vec<i64> =
            operands[0].get(range)?.iter().copied().step_by(site.integer("strides") as usize).collect();
        shape[0] = values.len() as i64;
        values
    } else {
        let count = operands.iter().map(Vec::len).max()?;
        let value = |index: usize| {
            let elements = operands.iter().map(|values| values.get(index).or(values.first()).copied());
            arithmetic(site, &elements.collect::<Option<Vec<_>>>()?)
        };
        (0..count).map(value).collect::<Option<_>>().filter(|_| count > 0)?
    };
    Tensor::of_integers(site.b, &values, &shape, site.element(0))
}

fn arithmetic(site: &Site<'_, '_>, operands: &[i64]) -> Option<i64> {
    let is_boolean = site.element(0) == Type::I1;
    let value = match *operands {
        [x] if site.is::<hlo::ConvertOp>() => x,
        [x] if site.is::<hlo::NegOp>() => x.checked_neg()?,
        [x] if site.is::<hlo::AbsOp>() => x.checked_abs()?,
        [x] if site.is::<hlo::SignOp>() => x.signum(),
        [x] if site.is::<hlo::NotOp>() => {
            if is_boolean {
                1 - x
            } else {
                !x
            }
        }
        [x, y] if site.is::<hlo::AddOp>() => x.checked_add(y)?,
        [x, y] if site.is::<hlo::SubtractOp>() => x.checked_sub(y)?,
        [x, y] if site.is::<hlo::MulOp>() => x.checked_mul(y)?,
        [x, y] if site.is::<hlo::DivOp>() => x.checked_div(y)?,
        [x, y] if site.is::<hlo::RemOp>() => x.checked_rem(y)?,
        [x, y] if site.is::<hlo::PowOp>() => x.checked_pow(y.try_into().ok()?)?,
        [x, y] if site.is::<hlo::MaxOp>() => x.max(y),
        [x, y] if site.is::<hlo::MinOp>() => x.min(y),
        [x, y] if site.is::<hlo::AndOp>() => x & y,
        [x, y] if site.is::<hlo::OrOp>() => x | y,
        [x, y] if site.is::<hlo::XorOp>() => x ^ y,
        [x, y] if site.is::<hlo::CompareOp>() => {
            i64::from(match site.typed::<ComparisonDirectionAttr>("comparison_direction").ok()?.value() {
                ComparisonDirection::Eq => x == y,
                ComparisonDirection::Ne => x != y,
                ComparisonDirection::Lt => x < y,
                ComparisonDirection::Le => x <= y,
                ComparisonDirection::Gt => x > y,
                ComparisonDirection::Ge => x >= y,
            })
        }
        [condition, x, y] if site.is::<hlo::SelectOp>() => {
            if condition != 0 {
                x
            } else {
                y
            }
        }
        [least, x, greatest] if site.is::<hlo::ClampOp>() => x.max(least).min(greatest),
        _ => return None,
    };
    Some(if is_boolean { i64::from(value != 0) } else { value })
}

/// Verifies `op` again with the sizes that its dynamic operands turned out to have.
pub(super) fn verify_with(op: Op<'_>, inputs: &[Tensor<'_>]) -> Result {
    if op.operands().types().all(Type::has_static_shape) || !op.symbol_references().is_empty() {
        return Ok(());
    }
    let is_outside =
        |value: &Value<'_>| !value.block().and_then(|block| block.parent()).is_some_and(|it| op.contains(it));
    let captured = op.walk().skip(1).flat_map(Op::operands).filter(is_outside).map(|value| (value, value.ty()));
    let given: Vec<(Value<'_>, Type)> = captured.chain(op.operands().zip(inputs.iter().map(Tensor::ty))).collect();

    let mut scratch = Module::new(op.context(), op.location());
    let end = InsertionPoint::End(scratch.body().id());
    let mut state = OpState::new(UnrealizedConversionCastOp::op_name(), op.location());
    state.result_types.extend(given.iter().map(|&(_, ty)| ty));
    let sources = mlirs::Build::create(&mut Builder::new(&mut scratch, end), &state);
    let mut mapping = Mapping::new();
    for (&(value, _), stand_in) in given.iter().zip(scratch.op(sources).results()) {
        mapping.map_value(value.id(), stand_in.id());
    }
    scratch.import_op(op, end, &mut mapping);
    scratch.verify().map_err(|error| {
        let types: Vec<String> = inputs.iter().map(|input| format!("'{}'", input.ty())).collect();
        error.with_note(None, format!("with these inputs its operands are {}", types.join(", ")))
    })
}
