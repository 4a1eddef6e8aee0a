//! A tensor of the program, as a view of whatever holds its elements. Broadcasts and transposes only change the view.

use mlirs::dialects::arith;
use mlirs::interfaces::affine::{constant, dim};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::{AffineExpr, AttrKind, Attribute, Context, Type, ValueId};

use super::elements::{convert, held};
use super::nest::{Output, nest};
use crate::common::{self, Emitter, Scalar, inverse, statics, tensor_type};

/// A resource of at most this size is read as a dense constant, so that its value is known.
const SMALL_RESOURCE_BYTES: usize = 1024;

#[derive(Clone, Copy)]
pub(super) enum Source {
    /// One constant for every element. No op is made for it until it is used.
    Number(Attribute),
    /// One value for every element.
    Scalar(ValueId),
    /// Constant elements. No op is made for them until they are used.
    Constant(Attribute),
    Value(ValueId),
    /// Each element is its index in the one dimension.
    Iota,
}

#[derive(Clone)]
pub(super) struct Tensor<'b> {
    pub b: Emitter<'b>,
    pub shape: Vec<i64>,
    /// As the program has it. The source has its [`held`] form, without signedness.
    pub element: Type,
    pub source: Source,
    /// For each dimension of the source, the one of this tensor that subscripts it. One of size 1 has none.
    pub dimensions: Vec<Option<usize>>,
}

impl<'b> From<Tensor<'b>> for Vec<Tensor<'b>> {
    fn from(tensor: Tensor<'b>) -> Self {
        vec![tensor]
    }
}

pub(super) fn context(b: Emitter<'_>) -> Context {
    b.borrow_mut().module().context().clone()
}

/// The counters of the first `count` loops.
pub(super) fn counters(count: usize) -> Vec<AffineExpr> {
    (0..count).map(dim).collect()
}

/// The dimensions below `rank` that are not `taken`.
pub(super) fn others(rank: usize, taken: &[usize]) -> Vec<usize> {
    (0..rank).filter(|dimension| !taken.contains(dimension)).collect()
}

pub(super) fn pick<T: Copy>(items: &[T], positions: &[usize]) -> Vec<T> {
    positions.iter().map(|&position| items[position]).collect()
}

impl<'b> Tensor<'b> {
    fn whole(b: Emitter<'b>, shape: &[i64], element: Type, source: Source) -> Self {
        let dimensions = shape.iter().enumerate().map(|(at, &size)| (size != 1).then_some(at)).collect();
        Self { b, shape: shape.to_vec(), element, source, dimensions }
    }

    /// From a tensor of a static shape, or from a scalar, which has rank 0.
    pub fn of(b: Emitter<'b>, value: ValueId, element: Type) -> Self {
        match b.type_of(value).shape() {
            None => Self::splat(Scalar::of(b, value), &[], element),
            Some([]) => Self::splat(common::extract(b, value, &[]), &[], element),
            Some(shape) => Self::whole(b, shape, element, Source::Value(value)),
        }
    }

    pub fn splat(value: Scalar<'b>, shape: &[i64], element: Type) -> Self {
        Self { b: value.b, shape: shape.to_vec(), element, source: Source::Scalar(value.id), dimensions: Vec::new() }
    }

    pub fn number(b: Emitter<'b>, number: f64, shape: &[i64], element: Type) -> Self {
        let value = match held(element) {
            ty if ty == element => Scalar::number(b, ty, number),
            _ => convert(Scalar::number(b, Type::F64, number), Type::F64, element),
        };
        Self::splat(value, shape, element)
    }

    pub fn iota(b: Emitter<'b>, shape: &[i64], dimension: usize, element: Type) -> Self {
        Self { b, shape: shape.to_vec(), element, source: Source::Iota, dimensions: vec![Some(dimension)] }
    }

    /// From dense elements or a resource. A large one is not copied.
    pub fn constant(b: Emitter<'b>, value: Attribute, element: Type) -> Option<Self> {
        let shape = value.ty()?.shape()?;
        let ty = tensor_type(shape, held(element));
        let dense = |bytes| Attribute::dense_from_bytes(&context(b), ty, bytes).ok();
        let value = match *value.kind() {
            AttrKind::Dense(elements) if elements.ty() == ty => value,
            AttrKind::Dense(elements) => dense(mlirs::SharedBytes::from(elements.bytes()))?,
            AttrKind::DenseResource { resource, .. } => match resource.blob() {
                Some(blob) if blob.bytes().len() <= SMALL_RESOURCE_BYTES => dense(blob.bytes().clone())?,
                _ => Attribute::dense_resource(ty, resource).ok()?,
            },
            _ => return None,
        };
        Some(match value.as_dense().and_then(|elements| elements.splat_value()) {
            Some(number) => Self { dimensions: Vec::new(), ..Self::whole(b, shape, element, Source::Number(number)) },
            None => Self::whole(b, shape, element, Source::Constant(value)),
        })
    }

    pub fn rank(&self) -> usize {
        self.shape.len()
    }

    pub fn count(&self) -> i64 {
        if self.shape.contains(&0) { 0 } else { self.shape.iter().product() }
    }

    /// The type that the program gives it.
    pub fn ty(&self) -> Type {
        Type::tensor(&self.shape, self.element, None).expect("the program has tensors of this element")
    }

    pub fn is_splat(&self) -> bool {
        matches!(self.source, Source::Number(_) | Source::Scalar(_))
    }

    /// The same, with an op for its constant, so that it can be [read](Self::at) inside a loop.
    pub fn defined(&self) -> Self {
        let Source::Constant(value) = self.source else { return self.clone() };
        Self { source: Source::Value(arith::constant(self.b, value)), ..self.clone() }
    }

    /// An element.
    pub fn at(&self, indices: &[Scalar<'b>]) -> Scalar<'b> {
        let ty = held(self.element);
        let subscript =
            |dimension: &Option<usize>| dimension.map_or_else(|| Scalar::index(self.b, 0), |at| indices[at]);
        let subscripts: Vec<Scalar<'b>> = self.dimensions.iter().map(subscript).collect();
        match self.source {
            Source::Number(number) => Scalar::from_attribute(self.b, ty, number),
            Source::Scalar(id) => Scalar { b: self.b, id, ty },
            Source::Constant(_) => self.defined().at(indices),
            Source::Value(value) => common::extract(self.b, value, &subscripts).as_type(ty),
            Source::Iota => convert(subscripts[0], Type::INDEX, self.element),
        }
    }

    /// The first element.
    pub fn first(&self) -> Scalar<'b> {
        let is_subscripted = self.dimensions.iter().any(Option::is_some);
        self.at(&if is_subscripted { vec![Scalar::index(self.b, 0); self.rank()] } else { Vec::new() })
    }

    /// The elements as a value of this shape. It is a copy if the view broadcasts or transposes.
    pub fn value(&self) -> ValueId {
        if self.count() == 0 {
            return common::empty(self.b, &self.shape, held(self.element));
        }
        if self.is_splat() {
            return common::filled(self.first(), &self.shape);
        }
        let wanted = (0..self.rank()).filter(|&dimension| self.shape[dimension] != 1);
        match self.defined().source {
            Source::Value(value) if self.dimensions.iter().flatten().copied().eq(wanted) => {
                common::reshape(self.b, value, &self.shape)
            }
            source => Self { source, ..self.clone() }.read(&self.shape, counters(self.rank())).value(),
        }
    }

    /// What a loop or a function passes for it: a scalar if it has rank 0.
    pub fn carried(&self) -> ValueId {
        if self.rank() == 0 { self.first().id } else { self.value() }
    }

    /// A new tensor of `shape`, whose counters give the `subscripts` of this one.
    pub fn read(&self, shape: &[i64], subscripts: Vec<AffineExpr>) -> Self {
        let kept = others(shape.len(), &[]);
        nest(self.b, shape, &[(self, subscripts)], &kept, &[Output::new(self.element)], |x, _| vec![x[0]]).remove(0)
    }

    /// Dimension `d` becomes dimension `places[d]` of `shape`. Those of size 1 and the new ones repeat.
    pub fn broadcast(&self, shape: &[i64], places: &[usize]) -> Self {
        let place = |dimension: &Option<usize>| dimension.filter(|&at| self.shape[at] != 1).map(|at| places[at]);
        Self { shape: shape.to_vec(), dimensions: self.dimensions.iter().map(place).collect(), ..self.clone() }
    }

    /// Broadcasts with the last dimensions aligned, as NumPy does.
    pub fn broadcast_to(&self, shape: &[i64]) -> Self {
        self.broadcast(shape, &(shape.len() - self.rank()..shape.len()).collect::<Vec<_>>())
    }

    /// Dimension `order[d]` becomes dimension `d`.
    pub fn transpose(&self, order: &[usize]) -> Self {
        self.broadcast(&pick(&self.shape, order), &inverse(order))
    }

    /// Undoes [`transpose`](Self::transpose).
    pub fn transpose_back(&self, order: &[usize]) -> Self {
        self.transpose(&inverse(order))
    }

    pub fn reshape(&self, shape: &[i64]) -> Self {
        let long = |shape: &[i64]| (0..shape.len()).filter(|&at| shape[at] != 1).collect::<Vec<_>>();
        let from = long(&self.shape);
        let to = long(shape);
        if !self.is_splat() && pick(&self.shape, &from) != pick(shape, &to) {
            return Self::of(self.b, common::reshape(self.b, self.value(), shape), self.element);
        }
        let mut places = vec![0; self.rank()];
        for (from, to) in from.into_iter().zip(to) {
            places[from] = to;
        }
        self.broadcast(shape, &places)
    }

    /// Splits a dimension in two, of which the first has the size `outer`.
    pub fn split(&self, dimension: usize, outer: i64) -> Self {
        let mut shape = self.shape.clone();
        shape.splice(dimension..=dimension, [outer, self.shape[dimension] / outer.max(1)]);
        self.reshape(&shape)
    }

    /// As a tensor of rank `kept + 1`, whose first dimension stands for all but the last `kept`.
    pub fn batched(&self, kept: usize) -> Self {
        let (batch, rest) = self.shape.split_at(self.rank() - kept);
        self.reshape(&[&[batch.iter().product()], rest].concat())
    }

    pub fn slice(&self, offsets: &[Mixed], sizes: &[i64], strides: &[i64]) -> Self {
        if sizes == self.shape {
            return self.clone();
        }
        if sizes.contains(&0) {
            return Self::number(self.b, 0.0, sizes, self.element);
        }
        let source = match self.defined().source {
            Source::Value(source) => source,
            Source::Iota => return Self::of(self.b, self.value(), self.element).slice(offsets, sizes, strides),
            _ => return Self { shape: sizes.to_vec(), ..self.clone() },
        };
        let of_source = |list: &[Mixed], other| -> Vec<Mixed> {
            self.dimensions.iter().map(|at| at.map_or(Mixed::Static(other), |at| list[at])).collect()
        };
        let slice = Slice {
            offsets: of_source(offsets, 0),
            sizes: of_source(&statics(sizes), 1),
            strides: of_source(&statics(strides), 1),
        };
        let source = Source::Value(common::extract_slice(self.b, source, &slice));
        let dimensions = self.dimensions.iter().map(|at| at.filter(|&at| sizes[at] != 1)).collect();
        Self { shape: sizes.to_vec(), source, dimensions, ..self.clone() }
    }

    /// The `size` positions from `start` along one dimension.
    pub fn narrow(&self, dimension: usize, start: Mixed, size: i64) -> Self {
        let mut offsets = statics(&vec![0; self.rank()]);
        let mut sizes = self.shape.clone();
        offsets[dimension] = start;
        sizes[dimension] = size;
        self.slice(&offsets, &sizes, &vec![1; self.rank()])
    }

    /// This tensor with `part` written over it.
    pub fn updated(&self, part: &Self, offsets: Vec<Mixed>, strides: &[i64]) -> Self {
        if part.count() == 0 {
            return self.clone();
        }
        if part.shape == self.shape {
            return part.clone();
        }
        let slice = Slice { offsets, sizes: statics(&part.shape), strides: statics(strides) };
        Self::of(self.b, common::insert_slice(self.b, part.value(), self.value(), &slice), self.element)
    }

    pub fn reverse(&self, dimensions: &[usize]) -> Self {
        if dimensions.is_empty() || self.is_splat() {
            return self.clone();
        }
        let mut subscripts = counters(self.rank());
        for &dimension in dimensions {
            subscripts[dimension] = constant(self.shape[dimension] - 1) - dim(dimension);
        }
        self.read(&self.shape, subscripts)
    }

    pub fn convert(&self, element: Type) -> Self {
        if element == self.element {
            return self.clone();
        }
        super::nest::map(&[self], element, |x| convert(x[0], self.element, element))
    }
}
