//! Typed wrappers of the builtin types that have no shape. Each derefs and converts to [`Type`], and `ty.downcast()` gives it back.

use super::{MAX_INTEGER_WIDTH, Signedness, Type, TypeKind, field};
use crate::{Name, Result};

/// `i32`, `si8` or `ui1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntegerType(Type);

crate::__wrapper!(IntegerType, Type, |ty| matches!(ty.kind(), TypeKind::Integer { .. }));

impl IntegerType {
    /// The greatest width.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(IntegerType::signless(IntegerType::MAX_WIDTH).is_ok());
    /// assert!(IntegerType::signless(IntegerType::MAX_WIDTH + 1).is_err());
    /// ```
    pub const MAX_WIDTH: u32 = MAX_INTEGER_WIDTH;

    /// The type, unless it is too wide.
    ///
    /// ```
    /// # use mlirs::*;
    /// let byte = IntegerType::get(8, Signedness::Unsigned)?;
    /// assert_eq!(Type::from(byte).downcast(), Some(byte));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn get(width: u32, signedness: Signedness) -> Result<Self> {
        Type::integer_with(width, signedness).map(Self)
    }

    /// The signless type, unless it is too wide.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(*IntegerType::signless(32)?, Type::I32);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn signless(width: u32) -> Result<Self> {
        Type::integer(width).map(Self)
    }

    /// How many bits it has.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(IntegerType::signless(13)?.width(), 13);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn width(self) -> u32 {
        field!(self, Integer { width, .. } => width)
    }

    /// How it reads its top bit.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(IntegerType::signless(1)?.signedness(), Signedness::Signless);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn signedness(self) -> Signedness {
        field!(self, Integer { signedness, .. } => signedness)
    }

    /// Whether it is signless, as `i8` is.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(IntegerType::get(8, Signedness::Signless)?.is_signless());
    /// assert!(!IntegerType::get(8, Signedness::Signed)?.is_signless());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_signless(self) -> bool {
        self.signedness() == Signedness::Signless
    }

    /// Whether it is signed, as `si8` is.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(IntegerType::get(8, Signedness::Signed)?.is_signed());
    /// assert!(!IntegerType::get(8, Signedness::Unsigned)?.is_signed());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_signed(self) -> bool {
        self.signedness() == Signedness::Signed
    }

    /// Whether it is unsigned, as `ui8` is.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(IntegerType::get(8, Signedness::Unsigned)?.is_unsigned());
    /// assert!(!IntegerType::get(8, Signedness::Signless)?.is_unsigned());
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn is_unsigned(self) -> bool {
        self.signedness() == Signedness::Unsigned
    }

    /// The type of the same signedness that is `scale` times as wide; `None` if that is zero times, or too wide.
    ///
    /// ```
    /// # use mlirs::*;
    /// let byte = IntegerType::get(8, Signedness::Signed)?;
    /// assert_eq!(byte.scale_width(4), Some(IntegerType::get(32, Signedness::Signed)?));
    /// assert_eq!((byte.scale_width(0), byte.scale_width(u32::MAX)), (None, None));
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn scale_width(self, scale: u32) -> Option<Self> {
        Self::get(self.width().checked_mul(scale).filter(|_| scale != 0)?, self.signedness()).ok()
    }
}

/// `complex<f32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ComplexType(Type);

crate::__wrapper!(ComplexType, Type, |ty| matches!(ty.kind(), TypeKind::Complex(_)));

impl ComplexType {
    /// The type, if `element` is an integer or a float type.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(ComplexType::get(Type::F32).is_ok());
    /// assert!(ComplexType::get(Type::INDEX).is_err());
    /// ```
    pub fn get(element: Type) -> Result<Self> {
        Type::complex(element).map(Self)
    }

    /// The type of each of its two parts.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(ComplexType::get(Type::F32)?.element_type(), Type::F32);
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn element_type(self) -> Type {
        field!(self, Complex(element) => element)
    }
}

/// `(i32, f32) -> i1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionType(Type);

crate::__wrapper!(FunctionType, Type, |ty| matches!(ty.kind(), TypeKind::Function { .. }));

impl FunctionType {
    /// The type.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(FunctionType::get(&[Type::I32], &[]), FunctionType::get(&[Type::I32], &[]));
    /// ```
    pub fn get(inputs: &[Type], results: &[Type]) -> Self {
        Self(Type::function(inputs, results))
    }

    /// The types that it takes.
    ///
    /// ```
    /// # use mlirs::*;
    /// let function = FunctionType::get(&[Type::I32, Type::F32], &[]);
    /// assert_eq!((function.inputs().len(), function.inputs()[1]), (2, Type::F32));
    /// ```
    pub fn inputs(self) -> &'static [Type] {
        field!(self, Function { inputs, .. } => inputs)
    }

    /// The types that it gives.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(FunctionType::get(&[], &[Type::I1]).results(), [Type::I1]);
    /// ```
    pub fn results(self) -> &'static [Type] {
        field!(self, Function { results, .. } => results)
    }

    /// A copy without the inputs and the results at these positions, which may come in any order.
    ///
    /// ```
    /// # use mlirs::*;
    /// let function = FunctionType::get(&[Type::I8, Type::I16, Type::I32], &[Type::F32, Type::F64]);
    /// assert_eq!(function.without(&[2, 0], &[1]), FunctionType::get(&[Type::I16], &[Type::F32]));
    /// ```
    ///
    /// # Panics
    /// If a position is out of range.
    #[track_caller]
    pub fn without(self, inputs: &[usize], results: &[usize]) -> Self {
        Self::get(&without(self.inputs(), inputs), &without(self.results(), results))
    }
}

#[track_caller]
fn without(types: &[Type], positions: &[usize]) -> Vec<Type> {
    let mut kept: Vec<_> = types.iter().copied().map(Some).collect();
    for &position in positions {
        assert!(position < types.len(), "there is no type #{position} among {}", types.len());
        kept[position] = None;
    }
    kept.into_iter().flatten().collect()
}

/// `tuple<i32, f32>`. It can be indexed and iterated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TupleType(Type);

crate::__wrapper!(TupleType, Type, |ty| matches!(ty.kind(), TypeKind::Tuple(_)));

impl TupleType {
    /// The type.
    ///
    /// ```
    /// # use mlirs::*;
    /// let pair = TupleType::get(&[Type::I32, Type::F32]);
    /// assert_eq!(pair[1], Type::F32);
    /// assert!(pair.into_iter().eq([Type::I32, Type::F32]));
    /// ```
    pub fn get(types: &[Type]) -> Self {
        Self(Type::tuple(types))
    }

    /// The types that it holds.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(TupleType::get(&[Type::I1]).types(), [Type::I1]);
    /// ```
    pub fn types(self) -> &'static [Type] {
        field!(self, Tuple(types) => types)
    }

    /// How many types it holds.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(TupleType::get(&[Type::I1, Type::I1]).len(), 2);
    /// ```
    pub fn len(self) -> usize {
        self.types().len()
    }

    /// Whether it holds no type.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(TupleType::get(&[]).is_empty());
    /// ```
    pub fn is_empty(self) -> bool {
        self.types().is_empty()
    }

    /// Its types, with each nested tuple replaced by what that holds.
    ///
    /// ```
    /// # use mlirs::*;
    /// let inner = Type::tuple(&[Type::F32, Type::tuple(&[]), Type::I64]);
    /// assert!(TupleType::get(&[Type::I32, inner]).flattened().eq([Type::I32, Type::F32, Type::I64]));
    /// ```
    pub fn flattened(self) -> impl Iterator<Item = Type> {
        let mut open = vec![self.into_iter()];
        std::iter::from_fn(move || {
            loop {
                match open.last_mut()?.next().map(Self::try_from) {
                    Some(Ok(tuple)) => open.push(tuple.into_iter()),
                    Some(Err(other)) => return Some(other),
                    None => drop(open.pop()),
                }
            }
        })
    }
}

impl std::ops::Index<usize> for TupleType {
    type Output = Type;

    fn index(&self, index: usize) -> &Type {
        &self.types()[index]
    }
}

impl IntoIterator for TupleType {
    type Item = Type;
    type IntoIter = std::iter::Copied<std::slice::Iter<'static, Type>>;

    fn into_iter(self) -> Self::IntoIter {
        self.types().iter().copied()
    }
}

/// A type of a dialect that is not loaded, kept as text: `!dialect<data>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OpaqueType(Type);

crate::__wrapper!(OpaqueType, Type, |ty| matches!(ty.kind(), TypeKind::Opaque { .. }));

impl OpaqueType {
    /// The type, if `dialect` is a valid namespace.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert!(OpaqueType::get("pdl", "value").is_ok());
    /// assert!(OpaqueType::get("not valid", "value").is_err());
    /// ```
    pub fn get(dialect: &str, data: impl Into<Name>) -> Result<Self> {
        Type::opaque(dialect, data).map(Self)
    }

    /// The namespace of its dialect.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(OpaqueType::get("pdl", "value")?.dialect_namespace(), "pdl");
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn dialect_namespace(self) -> Name {
        field!(self, Opaque { dialect, .. } => dialect)
    }

    /// The text that only its dialect understands.
    ///
    /// ```
    /// # use mlirs::*;
    /// assert_eq!(OpaqueType::get("pdl", "value")?.data(), "value");
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn data(self) -> Name {
        field!(self, Opaque { data, .. } => data)
    }
}
