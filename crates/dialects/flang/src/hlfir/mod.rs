//! The `hlfir` dialect: Fortran's variables, expressions and assignments, as Flang first emits them.

mod effects;
mod query;
mod syntax;
mod verify;

use mlirs::text::{AttachOpSyntax, AttachSyntax};
use mlirs::{Dialect, Extension, Type};

use mlirs::dialects::fir::query::FortranType;
use mlirs::dialects::fir::{CharacterType, LogicalType};
use query::Entity;

include!(concat!(env!("OUT_DIR"), "/hlfir.rs"));

fn extension() -> Extension {
    Extension::of(&DIALECT).brings(&mlirs::dialects::fir::DIALECT).hooks(attach).deferred()
}

fn attach_to_types(_: Dialect) {
    ExprType::definition().cache_syntax();
}

fn attach(dialect: Dialect) {
    DesignateOp::op_name().cache_syntax();
    mlirs::dialects::fir::effects::attach(dialect, |op| {
        Box::new(mlirs::dialects::fir::effects::Listed(op, effects::list))
    });
    let define = |name, holds: fn(Type) -> bool| dialect.define_type_predicate(name, holds);
    define("hlfir::isFortranVariableType", query::is_variable);
    define("hlfir::isFortranValueType", query::is_value);
    define("hlfir::isPolymorphicObject", |ty| Entity::of(ty).is_polymorphic);
    define("hlfir::isFortranScalarCharacterType", |ty| Entity::of(ty).is_string(false));
    define("hlfir::isFortranScalarCharacterExprType", |ty| ty.is::<ExprType>() && Entity::of(ty).is_string(false));
    define("hlfir::isFortranArrayCharacterExprType", |ty| ty.is::<ExprType>() && Entity::of(ty).is_string(true));
    define("hlfir::isFortranArrayObject", |ty| is_array_of(ty, |_| true));
    define("hlfir::isFortranLogicalArrayObject", |ty| is_array_of(ty, Type::is::<LogicalType>));
    define("hlfir::isFortranNumericalArrayObject", |ty| is_array_of(ty, Type::is_numerical));
    define("hlfir::isFortranNumericalOrLogicalArrayObject", |ty| {
        is_array_of(ty, |element| element.is_numerical() || element.is::<LogicalType>())
    });
    define("hlfir::isFortranIntegerScalarOrArrayObject", |ty| {
        !ty.is_descriptor_address() && Entity::of(ty).element.is_integer()
    });
    define("hlfir::isMaskArgument", query::is_mask);
}

fn is_array_of(ty: Type, accepts: fn(Type) -> bool) -> bool {
    let entity = Entity::of(ty);
    !ty.is_descriptor_address() && entity.is_array && accepts(entity.element)
}

impl Entity {
    fn is_string(self, is_array: bool) -> bool {
        self.is_array == is_array && self.element.is::<CharacterType>()
    }
}
