//! Layouts as an offset and strides.

use mlirs::{AffineExpr, AffineKind, AffineMap, AffineOperator, AttrKind, Attribute, DYNAMIC, Result, Type, TypeKind};

use mlirs::support::checks::dynamic_count;

/// Where a buffer's elements lie: element `i` is at `offset + Σ i[d] * strides[d]`.
///
/// A number that the type does not fix is [`DYNAMIC`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StridedLayout {
    /// How many elements come before the first.
    pub offset: i64,
    /// How many elements one step along each dimension passes.
    pub strides: Vec<i64>,
}

impl StridedLayout {
    /// The layout of a ranked memref type; `None` for another type, or if strides cannot describe it.
    pub fn of(ty: Type) -> Option<Self> {
        let TypeKind::MemRef { shape, layout, .. } = *ty.kind() else { return None };
        match layout.map(Attribute::kind) {
            None => Some(Self::row_major(shape)),
            Some(&AttrKind::Strided { offset, strides }) => Some(Self { offset, strides: strides.to_vec() }),
            Some(AttrKind::AffineMap(map)) => {
                let &[position] = map.results else { return None };
                let mut layout = Self { offset: 0, strides: vec![0; shape.len()] };
                layout.add_term(position, 1).map(|()| layout)
            }
            Some(_) => None,
        }
    }

    fn row_major(shape: &[i64]) -> Self {
        let mut strides = vec![1; shape.len()];
        for dimension in (1..shape.len()).rev() {
            let size = if shape[dimension] > 0 { shape[dimension] } else { DYNAMIC };
            strides[dimension - 1] = product(strides[dimension], size);
        }
        Self { offset: 0, strides }
    }

    /// Adds `term * factor`, unless the term is not linear in the dimensions.
    fn add_term(&mut self, term: AffineExpr, factor: i64) -> Option<()> {
        match term.kind() {
            AffineKind::Dim(dimension) => {
                let stride = self.strides.get_mut(dimension as usize)?;
                *stride = sum(*stride, factor);
            }
            AffineKind::Symbol(_) => self.offset = DYNAMIC,
            AffineKind::Constant(number) => self.offset = sum(self.offset, product(number, factor)),
            AffineKind::Binary(AffineOperator::Add, left, right) => {
                self.add_term(left, factor)?;
                self.add_term(right, factor)?;
            }
            AffineKind::Binary(AffineOperator::Mul, left, right) => {
                let (varying, scale) = if right.is_symbolic() { (left, right) } else { (right, left) };
                let scale = if let AffineKind::Constant(number) = scale.kind() { number } else { DYNAMIC };
                self.add_term(varying, product(factor, scale))?;
            }
            AffineKind::Binary(..) => return None,
        }
        Some(())
    }

    /// A memref of `shape` with this layout, and with the elements and memory space of `like`.
    pub(super) fn memref(&self, shape: &[i64], like: Type) -> Result<Type> {
        let layout = Attribute::strided(self.offset, &self.strides);
        Type::memref(shape, like.element_type_or_self(), Some(layout), like.memory_space())
    }

    /// As [`memref`](Self::memref), with the layout as an affine map, or with none if it is the default.
    pub(super) fn canonical_memref(&self, shape: &[i64], like: Type) -> Result<Type> {
        let mut symbols = 0;
        let mut term = |number: i64| {
            symbols += u32::from(number == DYNAMIC);
            AffineExpr::new(if number == DYNAMIC {
                AffineKind::Symbol(symbols - 1)
            } else {
                AffineKind::Constant(number)
            })
        };
        let mut position = term(self.offset);
        for (dimension, &stride) in (0..).zip(&self.strides) {
            position = position + AffineExpr::new(AffineKind::Dim(dimension)) * term(stride);
        }
        let map = AffineMap { dims: shape.len() as u32, symbols, results: &[position] };
        let layout = (*self != Self::row_major(shape)).then(|| Attribute::affine_map(map));
        Type::memref(shape, like.element_type_or_self(), layout, like.memory_space())
    }
}

pub(super) fn sum(left: i64, right: i64) -> i64 {
    if left == DYNAMIC || right == DYNAMIC { DYNAMIC } else { left.wrapping_add(right) }
}

/// Zero times an unknown number is still zero.
pub(super) fn product(left: i64, right: i64) -> i64 {
    match (left, right) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => left.wrapping_mul(right),
    }
}

/// Whether two numbers may be the same once both are known.
pub(super) fn may_be_equal(left: i64, right: i64) -> bool {
    left == right || left == DYNAMIC || right == DYNAMIC
}

/// The sizes of a ranked type; none for another.
pub(super) fn sizes(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

pub(super) fn layout_attribute(ty: Type) -> Option<Attribute> {
    match *ty.kind() {
        TypeKind::MemRef { layout, .. } => layout,
        _ => None,
    }
}

/// Whether the layout, as an affine map, is the identity.
pub(super) fn has_identity_layout(ty: Type) -> bool {
    layout_attribute(ty).is_none_or(|layout| matches!(layout.kind(), AttrKind::Strided { offset: 0, strides: [1] }))
}

/// How many numbers the layout leaves to be given when a buffer is made.
pub(super) fn symbol_count(ty: Type) -> usize {
    match layout_attribute(ty).map(Attribute::kind) {
        Some(&AttrKind::Strided { offset, strides }) => dynamic_count(strides.iter().copied().chain([offset])),
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        _ => 0,
    }
}

pub(super) fn is_ranked_memref(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::MemRef { .. })
}
