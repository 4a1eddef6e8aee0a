//! The `fir` dialect: Flang's IR for Fortran.

mod attributes;
mod conversion;
pub(crate) mod effects;
mod interfaces;
pub(crate) mod query;
mod record;
mod syntax;
pub(crate) mod types;
pub(crate) mod verify;

use mlirs::text::{AttachOpSyntax, AttachSyntax};
use mlirs::{Attribute, Dialect, Extension, Type};

use query::FortranType;
pub use record::Member;

include!(concat!(env!("OUT_DIR"), "/fir.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT)
        .brings(&mlirs::dialects::arith::DIALECT)
        .brings(&mlirs::dialects::func::DIALECT)
        .brings(&mlirs::dialects::llvm::DIALECT)
        .hooks(attach)
        .deferred()
}

fn attach_to_types(_: Dialect) {
    for definition in [
        BoxType::definition(),
        CharacterType::definition(),
        ClassType::definition(),
        FortranVariableFlagsAttr::definition(),
        RealAttr::definition(),
        RecordType::definition(),
        ReferenceType::definition(),
        SequenceType::definition(),
    ] {
        definition.cache_syntax();
    }
}

fn attach(dialect: Dialect) {
    for name in [
        AllocMemOp::op_name(),
        AllocaOp::op_name(),
        CallOp::op_name(),
        CmpcOp::op_name(),
        CoordinateOp::op_name(),
        DTEntryOp::op_name(),
        FieldIndexOp::op_name(),
        GlobalLenOp::op_name(),
        InsertOnRangeOp::op_name(),
        LenParamIndexOp::op_name(),
        LoadOp::op_name(),
        PackArrayOp::op_name(),
        PrefetchOp::op_name(),
        SelectCaseOp::op_name(),
        SelectOp::op_name(),
        SelectRankOp::op_name(),
        SelectTypeOp::op_name(),
        StoreOp::op_name(),
        StringLitOp::op_name(),
        TypeDescOp::op_name(),
    ] {
        name.cache_syntax();
    }
    effects::attach(dialect, |op| Box::new(effects::Listed(op, effects::list)));
    dialect.define_type_predicate("fir::isa_fir_or_std_type", is_fir_or_builtin);
    dialect.define_type_predicate("fir::isa_complex", Type::is_complex_of_floats);
    dialect.define_type_predicate("fir::BaseBoxType", Type::is_descriptor);
    dialect.define_type_predicate("fir::isBoxAddressOrValue", |ty| ty.without_address().is_descriptor());
    dialect.define_type_predicate("fir::isBoxedArray", |ty| {
        ty.is_descriptor() && ty.data().extents().is_some_and(|extents| !extents.is_empty())
    });
    dialect.define_type_predicate("fir::isRefOfConstantSizeAggregateType", |ty| {
        ty.pointee().is_some_and(|data| {
            (data.is::<CharacterType>() || data.is::<RecordType>() || data.is::<SequenceType>())
                && !data.has_dynamic_size()
        })
    });
    dialect.define_attribute_predicate("fir::isFortranTypeAttr", names_fortran_type);
}

fn is_fir_or_builtin(ty: Type) -> bool {
    ty.instance().is_none_or(|instance| instance.definition().dialect() == DIALECT.get())
}

fn names_fortran_type(attribute: Attribute) -> bool {
    attribute.as_type().is_some_and(|ty| {
        ty.is::<CharacterType>()
            || ty.is::<IntegerType>()
            || ty.is::<UnsignedType>()
            || ty.is::<LogicalType>()
            || ty.is::<RecordType>()
            || ty.is_float()
            || ty.complex_part().is_some()
    })
}
