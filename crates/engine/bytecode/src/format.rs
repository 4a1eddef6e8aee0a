//! The constants of the format.

/// The newest version, which is written by default.
pub const VERSION: u64 = 6;

pub(crate) const MAGIC: &[u8] = b"ML\xefR";
/// How the producer of our own files starts. Their text entries share distinct ids; MLIR's do not.
pub(crate) const PRODUCER: &str = "mlirs";
/// The whole producer of the files that hold every native property in the usual encoding for its type, whatever its
/// `.td` says. Later ones have a space before their version.
pub(crate) const FIRST_PRODUCER: &[u8] = b"mlirs0.1.0\0";
pub(crate) const PADDING: u8 = 0xCB;
pub(crate) const HAS_ALIGNMENT: u8 = 0x80;

/// Whether a file starts as bytecode does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The first version with each feature.
pub(crate) mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const NESTED_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    /// Also the total count of op names.
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PACKED_SEGMENT_SIZES: u64 = 6;
}

pub(crate) mod section {
    pub const STRINGS: u8 = 0;
    pub const DIALECTS: u8 = 1;
    pub const ENTRIES: u8 = 2;
    pub const ENTRY_OFFSETS: u8 = 3;
    pub const IR: u8 = 4;
    pub const RESOURCES: u8 = 5;
    pub const RESOURCE_OFFSETS: u8 = 6;
    pub const DIALECT_VERSION: u8 = 7;
    pub const PROPERTIES: u8 = 8;
    pub const NAMES: [&str; 9] = [
        "string",
        "dialect",
        "attribute and type",
        "attribute and type offset",
        "IR",
        "resource",
        "resource offset",
        "dialect version",
        "property",
    ];
}

/// Which parts an op has.
pub(crate) mod has {
    pub const ATTRIBUTES: u8 = 1;
    pub const RESULTS: u8 = 2;
    pub const OPERANDS: u8 = 4;
    pub const SUCCESSORS: u8 = 8;
    pub const REGIONS: u8 = 16;
    pub const USE_ORDERS: u8 = 32;
    pub const PROPERTIES: u8 = 64;
}

pub(crate) mod resource {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

/// The code that starts each builtin attribute.
pub(crate) mod attribute {
    pub const ARRAY: u64 = 0;
    pub const DICTIONARY: u64 = 1;
    pub const STRING: u64 = 2;
    pub const TYPED_STRING: u64 = 3;
    pub const FLAT_SYMBOL_REF: u64 = 4;
    pub const SYMBOL_REF: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const UNIT: u64 = 7;
    pub const INTEGER: u64 = 8;
    pub const FLOAT: u64 = 9;
    pub const CALL_SITE: u64 = 10;
    pub const FILE_POINT: u64 = 11;
    pub const FUSED: u64 = 12;
    pub const FUSED_WITH_METADATA: u64 = 13;
    pub const NAME_LOCATION: u64 = 14;
    pub const UNKNOWN_LOCATION: u64 = 15;
    pub const DENSE_RESOURCE: u64 = 16;
    pub const DENSE_ARRAY: u64 = 17;
    pub const DENSE: u64 = 18;
    pub const DENSE_STRINGS: u64 = 19;
    pub const SPARSE: u64 = 20;
    pub const DISTINCT: u64 = 21;
    pub const FILE_RANGE: u64 = 22;
}

/// The code that starts each builtin type.
pub(crate) mod ty {
    use mlirs_ir::{FloatFormat, Signedness};

    pub const INTEGER: u64 = 0;
    pub const INDEX: u64 = 1;
    pub const FUNCTION: u64 = 2;
    /// The code of the first of [`FLOATS`]; the other float types are written as text.
    pub const FIRST_FLOAT: u64 = 3;
    pub const COMPLEX: u64 = 9;
    pub const MEMREF: u64 = 10;
    pub const MEMREF_IN_SPACE: u64 = 11;
    pub const NONE: u64 = 12;
    pub const TENSOR: u64 = 13;
    pub const ENCODED_TENSOR: u64 = 14;
    pub const TUPLE: u64 = 15;
    pub const UNRANKED_MEMREF: u64 = 16;
    pub const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
    pub const UNRANKED_TENSOR: u64 = 18;
    pub const VECTOR: u64 = 19;
    pub const SCALABLE_VECTOR: u64 = 20;

    pub const FLOATS: [FloatFormat; 6] =
        [FloatFormat::BF16, FloatFormat::F16, FloatFormat::F32, FloatFormat::F64, FloatFormat::F80, FloatFormat::F128];
    /// MLIR 23 gives the other float types codes from here on. They are read, but MLIR 22 could not read them.
    pub const FIRST_LATER_FLOAT: u64 = 21;
    pub const LATER_FLOATS: [FloatFormat; 12] = [
        FloatFormat::TF32,
        FloatFormat::F8E5M2,
        FloatFormat::F8E4M3,
        FloatFormat::F8E4M3FN,
        FloatFormat::F8E5M2FNUZ,
        FloatFormat::F8E4M3FNUZ,
        FloatFormat::F8E4M3B11FNUZ,
        FloatFormat::F8E3M4,
        FloatFormat::F4E2M1FN,
        FloatFormat::F6E2M3FN,
        FloatFormat::F6E3M2FN,
        FloatFormat::F8E8M0FNU,
    ];
    pub const SIGNEDNESS: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
}

/// Whether elements of this type, `i0` or a complex of it, take no bytes in a file. In memory they take some.
pub(crate) fn has_no_bits(element: mlirs_ir::Type) -> bool {
    let part = if let mlirs_ir::TypeKind::Complex(part) = *element.kind() { part } else { element };
    part.integer_width() == Some(0)
}
