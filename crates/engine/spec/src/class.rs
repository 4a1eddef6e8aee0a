//! Kinds of type and attribute, as C++ names them.

use crate::spec_data;

spec_data! {
    /// What a C++ class name means: the `T` of `isa<T>`, a constraint's `cppType`, an attribute's `storageType`.
    #[derive(Eq, Hash)]
    pub enum Class {
        AnyType,
        AnyAttribute,
        Builtin(BuiltinClass),
        /// A dialect's type, by `dialect.mnemonic`; by `dialect.ClassName` if it has no mnemonic.
        Type(String),
        /// A dialect's attribute, named as a type is.
        Attribute(String),
        /// An op, by its full name.
        Op(String),
        /// Whatever declares this interface or native trait.
        Implements(String),
        /// An integer attribute that holds an enum of this width.
        EnumInteger(u32),
        /// A class that only C++ defines, by its name without leading `::` or `mlir::`. A dialect's hooks may define it.
        Foreign(String),
    }

    /// The classes of the builtin dialect. Each is named as in C++.
    #[derive(Copy, Eq, Hash)]
    pub enum BuiltinClass {
        IntegerType,
        IndexType,
        FloatType,
        /// One float format, by its position in [`FLOAT_KEYWORDS`].
        Float(u8),
        NoneType,
        ComplexType,
        FunctionType,
        GraphType,
        TupleType,
        OpaqueType,
        ShapedType,
        VectorType,
        FixedVectorType,
        ScalableVectorType,
        TensorType,
        RankedTensorType,
        UnrankedTensorType,
        BaseMemRefType,
        MemRefType,
        UnrankedMemRefType,

        UnitAttr,
        BoolAttr,
        IntegerAttr,
        FloatAttr,
        StringAttr,
        TypeAttr,
        ArrayAttr,
        DictionaryAttr,
        SymbolRefAttr,
        FlatSymbolRefAttr,
        AffineMapAttr,
        IntegerSetAttr,
        StridedLayoutAttr,
        DistinctAttr,
        OpaqueAttr,
        TypedAttr,
        ElementsAttr,
        DenseElementsAttr,
        DenseIntElementsAttr,
        DenseFPElementsAttr,
        DenseStringElementsAttr,
        DenseResourceElementsAttr,
        SparseElementsAttr,
        DenseArrayAttr,
        DenseBoolArrayAttr,
        DenseI8ArrayAttr,
        DenseI16ArrayAttr,
        DenseI32ArrayAttr,
        DenseI64ArrayAttr,
        DenseF32ArrayAttr,
        DenseF64ArrayAttr,
        LocationAttr,
        FusedLoc,
        CallSiteLoc,
        FileLineColRange,
        NameLoc,
        OpaqueLoc,
        UnknownLoc,
    }
}

impl BuiltinClass {
    /// The class that C++ calls `mlir::name`.
    pub fn named(name: &str) -> Option<Self> {
        macro_rules! by_name {
            ($($class:ident)*) => {
                match name {
                    $(stringify!($class) => return Some(Self::$class),)*
                    "Location" => return Some(Self::LocationAttr),
                    "DenseIntOrFPElementsAttr" => return Some(Self::DenseElementsAttr),
                    _ => {}
                }
            };
        }
        by_name!(
            IntegerType IndexType FloatType NoneType ComplexType FunctionType GraphType TupleType OpaqueType
            ShapedType VectorType FixedVectorType ScalableVectorType TensorType RankedTensorType UnrankedTensorType
            BaseMemRefType MemRefType UnrankedMemRefType UnitAttr BoolAttr IntegerAttr FloatAttr StringAttr TypeAttr
            ArrayAttr DictionaryAttr SymbolRefAttr FlatSymbolRefAttr AffineMapAttr IntegerSetAttr StridedLayoutAttr
            DistinctAttr OpaqueAttr TypedAttr ElementsAttr DenseElementsAttr DenseIntElementsAttr DenseFPElementsAttr
            DenseStringElementsAttr DenseResourceElementsAttr SparseElementsAttr DenseArrayAttr DenseBoolArrayAttr
            DenseI8ArrayAttr DenseI16ArrayAttr DenseI32ArrayAttr DenseI64ArrayAttr DenseF32ArrayAttr
            DenseF64ArrayAttr LocationAttr FusedLoc
            CallSiteLoc FileLineColRange NameLoc OpaqueLoc UnknownLoc
        );
        let keyword = match name {
            "BFloat16Type" => "bf16".to_owned(),
            "FloatTF32Type" => "tf32".to_owned(),
            _ => format!("f{}", name.strip_prefix("Float")?.strip_suffix("Type")?),
        };
        Self::float(&keyword)
    }

    /// Whether it is a class of types, rather than of attributes.
    pub fn is_type(self) -> bool {
        use BuiltinClass::*;
        matches!(
            self,
            IntegerType
                | IndexType
                | FloatType
                | Float(_)
                | NoneType
                | ComplexType
                | FunctionType
                | GraphType
                | TupleType
                | OpaqueType
                | ShapedType
                | VectorType
                | FixedVectorType
                | ScalableVectorType
                | TensorType
                | RankedTensorType
                | UnrankedTensorType
                | BaseMemRefType
                | MemRefType
                | UnrankedMemRefType
        )
    }

    /// The class of the float type that is written `keyword`.
    pub fn float(keyword: &str) -> Option<Self> {
        FLOAT_KEYWORDS.iter().position(|known| *known == keyword).map(|index| Self::Float(index as u8))
    }
}

/// The float types as they are written in IR. `mlirs-number` lists its formats in the same order.
pub const FLOAT_KEYWORDS: [&str; 18] = [
    "f4E2M1FN",
    "f6E2M3FN",
    "f6E3M2FN",
    "f8E5M2",
    "f8E4M3",
    "f8E4M3FN",
    "f8E5M2FNUZ",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f8E3M4",
    "f8E8M0FNU",
    "bf16",
    "f16",
    "tf32",
    "f32",
    "f64",
    "f80",
    "f128",
];
