//! An op that is being lowered.

use std::fmt::Display;

use mlirs::dialects::{cf, tensor, tosa};
use mlirs::pass::constant_value;
use mlirs::{Attribute, DYNAMIC, Diagnostic, Op, OpId, Result, Type, ValueId};

use super::{Size, Tensor};
use crate::common::{Emitter, MAX_ELEMENTS, Scalar};

pub(crate) struct Site<'b> {
    pub b: Emitter<'b>,
    op: OpId,
    /// With their converted types.
    pub operands: Vec<ValueId>,
    pub result_types: Vec<Type>,
}

impl<'b> Site<'b> {
    pub(super) fn new(b: Emitter<'b>, op: OpId, operands: Vec<ValueId>, result_types: Vec<Type>) -> Self {
        Self { b, op, operands, result_types }
    }

    /// Reads the op, which is possible only while nothing is being built.
    pub fn read<T>(&self, read: impl FnOnce(Op<'_>) -> T) -> T {
        read(self.b.borrow_mut().module().op(self.op))
    }

    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.read(|op| op.error(message))
    }

    pub fn attribute(&self, name: &str) -> Option<Attribute> {
        self.read(|op| op.attribute(name))
    }

    pub fn flag(&self, name: &str) -> bool {
        self.attribute(name).and_then(Attribute::as_bool).unwrap_or(false)
    }

    /// The `axis` of a verified op.
    pub fn axis(&self) -> usize {
        self.attribute("axis").and_then(Attribute::as_i64).unwrap_or(0) as usize
    }

    pub fn ignores_nan(&self) -> bool {
        let mode = self.attribute("nan_mode").and_then(Attribute::downcast::<tosa::NanPropagationModeAttr>);
        mode.is_some_and(|mode| mode.value() == tosa::NanPropagationMode::Ignore)
    }

    /// The integer or float type of a result's elements, with its signedness.
    pub fn element(&self, result: usize) -> Result<Type> {
        self.number_type(self.read(|op| op.result(result).ty()))
    }

    fn number_type(&self, ty: Type) -> Result<Type> {
        let element = tosa::storage_type(ty);
        if !element.is_int_or_index_or_float()
            || element.integer_width().is_some_and(|width| !(1..=64).contains(&width))
        {
            return Err(self.unsupported(element));
        }
        Ok(element)
    }

    pub fn unsupported(&self, element: Type) -> Diagnostic {
        self.error(format_args!("cannot be lowered for elements of type '{element}'"))
    }

    pub fn tensor(&self, operand: usize) -> Result<Tensor<'b>> {
        let ty = self.read(|op| op.operand(operand).ty());
        if ty.shape().is_none() {
            let error = self.error(format_args!("cannot be lowered while operand #{operand} has no rank"));
            return Err(error.with_help("--tosa-infer-shapes finds the ranks that follow from those of the arguments"));
        }
        let tensor = Tensor::of(self.b, self.operands[operand], self.number_type(ty)?);
        self.check_sizes(tensor.sizes.iter().filter_map(|size| size.known()))?;
        Ok(tensor)
    }

    /// The only element of an operand, as a constant if it is one.
    pub fn scalar(&self, operand: usize) -> Result<Scalar<'b>> {
        let element = self.number_type(self.read(|op| op.operand(operand).ty()))?;
        match self.constant(operand) {
            Some(value) => Ok(Scalar::from_attribute(self.b, element, value)),
            None => Ok(self.tensor(operand)?.first()),
        }
    }

    /// The first element of a constant operand.
    pub fn constant(&self, operand: usize) -> Option<Attribute> {
        self.read(|op| constant_value(op.operand(operand))?.as_dense()?.get(0))
    }

    pub fn is_zero(&self, operand: usize) -> bool {
        self.read(|op| tosa::zero_point(op.operand(operand))) == Some(0)
    }

    /// Stops the program unless `holds`.
    pub fn assert(&self, holds: Scalar<'b>, message: &str) {
        let message = self.error(message);
        let place = message.position().map(|position| format!("{position}: ")).unwrap_or_default();
        cf::assert(self.b, holds.id, format!("{place}{}", message.message()).as_str());
    }

    /// Refuses the op if `left` exceeds `right`: now, or else when it runs.
    pub fn require_at_most(&self, left: Size<'b>, right: Size<'b>, message: &str) -> Result {
        match (left.known(), right.known()) {
            (Some(left), Some(right)) if left > right => return Err(self.error(message)),
            (Some(_), Some(_)) => {}
            _ => self.assert(left.value(self.b).le(right.value(self.b)), message),
        }
        Ok(())
    }

    /// The size that both must be. `what` names it in the refusal.
    pub fn same(&self, left: Size<'b>, right: Size<'b>, what: &str) -> Result<Size<'b>> {
        match (left, right) {
            (Size::Known(left), Size::Known(right)) if left != right => {
                return Err(self.error(format_args!("has sizes that disagree on {what}: {left} and {right}")));
            }
            (Size::Known(_), Size::Known(_)) => {}
            (Size::Computed(left), Size::Computed(right)) if left.id == right.id => {}
            _ => self.assert(left.value(self.b).eq(right.value(self.b)), &format!("has sizes that disagree on {what}")),
        }
        Ok(if right.known().is_some() { right } else { left })
    }

    pub fn check_sizes(&self, mut known: impl Iterator<Item = i64>) -> Result {
        let count = known.try_fold(1i64, |count, size| count.checked_mul(size).filter(|_| size >= 0));
        if count.is_none_or(|count| count >= MAX_ELEMENTS) {
            return Err(self.error("needs a tensor whose size is negative or too large"));
        }
        Ok(())
    }

    /// The sizes of the first result, from those that were worked out and those that its type states.
    pub fn result_sizes(&self, computed: &[Size<'b>]) -> Result<Vec<Size<'b>>> {
        let mut sizes = computed.to_vec();
        let stated = self.result_types[0].shape();
        if stated.is_some_and(|stated| stated.len() != sizes.len()) {
            return Err(self.error(format_args!(
                "gives a tensor of rank {}, not '{}'",
                sizes.len(),
                self.result_types[0]
            )));
        }
        for (at, size) in sizes.iter_mut().enumerate() {
            match stated.map_or(DYNAMIC, |stated| stated[at]) {
                DYNAMIC => self.require_at_most(0.into(), *size, "would give a tensor of negative size")?,
                stated => *size = self.same(*size, stated.into(), &format!("dimension {at} of its result"))?,
            }
        }
        self.check_sizes(sizes.iter().filter_map(|size| size.known()))?;
        Ok(sizes)
    }

    /// `values` with the types of the results.
    pub(super) fn fitted(&self, values: &[ValueId]) -> Result<Vec<ValueId>> {
        let fit = |(&value, &wanted): (&ValueId, &Type)| {
            let own = self.b.type_of(value);
            if own == wanted {
                return Ok(value);
            }
            if !own.is_tensor() || !wanted.is_tensor() || !tensor::can_cast(own, wanted) {
                return Err(self.error(format_args!("gives '{own}', not '{wanted}'")));
            }
            let sizes = Tensor::of(self.b, value, own.element_type_or_self()).sizes;
            for (size, &stated) in sizes.into_iter().zip(wanted.shape().unwrap_or_default()) {
                if stated != DYNAMIC {
                    self.same(size, stated.into(), "the shape of its result")?;
                }
            }
            Ok(Scalar::emit(self.b, tensor::CastOp::op_name(), &[value], wanted, None).id)
        };
        values.iter().zip(&self.result_types).map(fit).collect()
    }
}
