//! Ranked tensors with their sizes, and loop nests over them.

use mlirs::dialects::{math, tensor};
use mlirs::interfaces::affine::Map;
use mlirs::support::reassociation::group_attributes;
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{DYNAMIC, RegionBody, Type, ValueId};

use super::{Size, mixed, numbers};
use crate::common::{self, Emitter, Scalar, range_of, tensor_type};

#[derive(Clone)]
pub(crate) struct Tensor<'b> {
    pub b: Emitter<'b>,
    pub id: ValueId,
    /// It may be unsigned, though the value's elements are signless.
    pub element: Type,
    pub sizes: Vec<Size<'b>>,
}

pub(crate) fn identity(tensor: &Tensor<'_>) -> (ValueId, Map) {
    (tensor.id, Map::identity(tensor.sizes.len()))
}

/// A tensor whose elements `body` works out from their indices.
pub(crate) fn generate<'b>(
    b: Emitter<'b>,
    sizes: &[Size<'b>],
    element: Type,
    body: impl FnOnce(&[Scalar<'b>]) -> Scalar<'b>,
) -> Tensor<'b> {
    let output = Tensor::empty(b, sizes, element);
    let indices = || (0..sizes.len()).map(|at| common::loop_index(b, at)).collect::<Vec<_>>();
    output.with(common::generic(b, &[], &[identity(&output)], |_| vec![body(&indices())])[0])
}

impl<'b> Tensor<'b> {
    /// `id` is ranked.
    pub fn of(b: Emitter<'b>, id: ValueId, element: Type) -> Self {
        let size = |(at, &size): (usize, &i64)| match size {
            DYNAMIC => {
                let operands = [id, Scalar::index(b, at as i64).id];
                Size::Computed(Scalar::emit(b, tensor::DimOp::op_name(), &operands, Type::INDEX, None))
            }
            size => Size::Known(size),
        };
        Self { b, id, element, sizes: common::shape_of(b, id).iter().enumerate().map(size).collect() }
    }

    pub fn empty(b: Emitter<'b>, sizes: &[Size<'b>], element: Type) -> Self {
        let ty = tensor_type(&numbers(sizes), element);
        let id = Scalar::emit(b, tensor::EmptyOp::op_name(), &Mixed::operands(&mixed(sizes)), ty, None).id;
        Self { b, id, element, sizes: sizes.to_vec() }
    }

    pub fn filled(value: Scalar<'b>, sizes: &[Size<'b>]) -> Self {
        let empty = Self::empty(value.b, sizes, value.ty);
        empty.with(common::fill(value, empty.id))
    }

    /// Another value of the same shape.
    pub fn with(&self, id: ValueId) -> Self {
        Self { id, ..self.clone() }
    }

    pub fn rank(&self) -> usize {
        self.sizes.len()
    }

    pub fn at(&self, indices: &[Scalar<'b>]) -> Scalar<'b> {
        common::extract(self.b, self.id, indices).as_type(self.element)
    }

    pub fn first(&self) -> Scalar<'b> {
        self.at(&vec![Scalar::index(self.b, 0); self.rank()])
    }

    pub fn map(&self, element: Type, body: impl FnOnce(Scalar<'b>) -> Scalar<'b>) -> Self {
        let output = Self::empty(self.b, &self.sizes, element);
        let results = common::generic(self.b, &[identity(self)], &[identity(&output)], |x| {
            vec![body(x[0].as_type(self.element))]
        });
        output.with(results[0])
    }

    pub fn converted(&self, element: Type) -> Self {
        if element == self.element { self.clone() } else { self.map(element, |x| convert(x, element)) }
    }

    /// Dimension `i` of the result is dimension `order[i]` of this.
    pub fn transposed(&self, order: &[usize]) -> Self {
        let sizes: Vec<Size<'b>> = order.iter().map(|&from| self.sizes[from]).collect();
        let output = Self::empty(self.b, &sizes, self.element);
        let input = (self.id, Map::projection(order.len(), common::inverse(order)));
        output.with(common::generic(self.b, &[input], &[identity(&output)], |x| vec![x[0]])[0])
    }

    pub fn padded(&self, before: &[Size<'b>], after: &[Size<'b>], value: Scalar<'b>) -> Self {
        if before.iter().chain(after).all(|count| count.is(0)) {
            return self.clone();
        }
        let b = self.b;
        let sizes: Vec<Size<'b>> = (0..self.rank()).map(|at| self.sizes[at] + before[at] + after[at]).collect();
        let [low, high] = [before, after].map(|counts| Mixed::operands(&mixed(counts)));
        let ty = tensor_type(&numbers(&sizes), self.element);
        let op =
            tensor::PadOp::build(&mut *b.borrow_mut(), ty, self.id, &low, &high, &numbers(before), &numbers(after));
        let indices = vec![Type::INDEX; self.rank()];
        b.fill_region(op, 0, RegionBody::new(&indices, |b, _| _ = tensor::yield_(b, value.id)));
        Self { id: b.borrow_mut().result(op), sizes, ..self.clone() }
    }

    pub fn slice(&self, offsets: &[Size<'b>], sizes: &[Size<'b>]) -> Self {
        if sizes.iter().any(|size| size.is(0)) {
            return Self::empty(self.b, sizes, self.element);
        }
        let id = common::extract_slice(self.b, self.id, &Slice::contiguous(mixed(offsets), mixed(sizes)));
        Self { id, sizes: sizes.to_vec(), ..self.clone() }
    }

    pub fn with_part(&self, part: &Self, offsets: &[Size<'b>]) -> Self {
        if part.sizes.iter().any(|size| size.is(0)) {
            return self.clone();
        }
        self.with(common::insert_slice(
            self.b,
            part.id,
            self.id,
            &Slice::contiguous(mixed(offsets), mixed(&part.sizes)),
        ))
    }

    /// The same elements, with a type that states `shape`.
    fn cast(&self, shape: &[i64]) -> ValueId {
        if common::shape_of(self.b, self.id) == shape {
            return self.id;
        }
        Scalar::emit(self.b, tensor::CastOp::op_name(), &[self.id], tensor_type(shape, self.element), None).id
    }

    /// The same tensor, whose sizes have been found to equal `sizes`.
    pub fn known_as(&self, sizes: &[Size<'b>]) -> Self {
        Self { id: self.cast(&numbers(sizes)), sizes: sizes.to_vec(), ..self.clone() }
    }

    /// `sizes` hold as many elements as this has.
    pub fn reshaped(&self, sizes: &[Size<'b>]) -> Self {
        let b = self.b;
        let (from, to) = (numbers(&self.sizes), numbers(sizes));
        let result = |id| Self { id, sizes: sizes.to_vec(), ..self.clone() };
        if !from.contains(&DYNAMIC) && !to.contains(&DYNAMIC) {
            return result(common::reshape(b, self.id, &to));
        }
        let length = |shape: &[i64]| if shape.contains(&DYNAMIC) { DYNAMIC } else { shape.iter().product() };
        let whole = |rank: usize| group_attributes(&std::iter::once(0..rank).collect::<Vec<_>>());
        let flat = match from.len() {
            0 => common::reshape(b, self.id, &[1]),
            1 => self.id,
            rank => {
                let ty = tensor_type(&[length(&from)], self.element);
                let op = tensor::CollapseShapeOp::build(&mut *b.borrow_mut(), ty, self.id, &whole(rank));
                b.borrow_mut().result(op)
            }
        };
        let flat = self.with(flat).cast(&[length(&to)]);
        result(match to.len() {
            0 | 1 if !to.contains(&DYNAMIC) => common::reshape(b, flat, &to),
            1 => flat,
            rank => {
                let (ty, computed) = (tensor_type(&to, self.element), Mixed::operands(&mixed(sizes)));
                let op = tensor::ExpandShapeOp::build(&mut *b.borrow_mut(), ty, flat, &whole(rank), &computed, &to);
                b.borrow_mut().result(op)
            }
        })
    }
}

/// A signed integer as the nearest value of the narrower type `ty`.
pub(crate) fn clamped(value: Scalar<'_>, ty: Type) -> Scalar<'_> {
    if ty.integer_width() >= Some(value.width()) {
        return value.resize(ty);
    }
    let (min, max) = range_of(ty);
    value.max(min).min(max).resize(ty)
}

/// A number as one of another type. A float becomes the nearest integer that there is, and a NaN becomes 0.
pub(crate) fn convert(value: Scalar<'_>, ty: Type) -> Scalar<'_> {
    if ty.is_float() {
        return value.to_float(ty);
    }
    if ty == Type::I1 && value.ty != ty {
        return value.ne(0);
    }
    if !value.is_float() {
        return value.resize(ty);
    }
    value.to_float(if value.width() > 32 { value.ty } else { Type::F32 }).unary::<math::RoundEvenOp>().saturate(ty)
}
