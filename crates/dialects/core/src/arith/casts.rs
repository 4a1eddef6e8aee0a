//! Which types each cast converts between. Their `.td` has already said which are integers and which floats.

use mlirs::{CastOpInterface, Type};

/// Implements [`CastOpInterface`] by a test on the element types.
macro_rules! casts {
    ($($test:ident: $($op:ident),+;)+) => {$($(
        impl<'a> CastOpInterface<'a> for super::$op<'a> {
            fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool {
                matches!((inputs, outputs), ([from, ..], [to]) if from.is_shaped() == to.is_shaped()
                    && $test(from.element_type_or_self(), to.element_type_or_self()))
            }
        }
    )+)+};
}

casts! {
    widens_integer: ExtUIOp, ExtSIOp;
    narrows_integer: TruncIOp;
    widens_float: ExtFOp, ScalingExtFOp;
    narrows_float: TruncFOp, ScalingTruncFOp;
    is_integer_to_float: UIToFPOp, SIToFPOp;
    is_float_to_integer: FPToUIOp, FPToSIOp;
    crosses_index: IndexCastOp, IndexCastUIOp;
    keeps_width: BitcastOp;
}

fn widens_integer(from: Type, to: Type) -> bool {
    from.is_integer() && to.is_integer() && from.bit_width() < to.bit_width()
}

fn narrows_integer(from: Type, to: Type) -> bool {
    widens_integer(to, from)
}

fn widens_float(from: Type, to: Type) -> bool {
    from.is_float() && to.is_float() && from.bit_width() < to.bit_width()
}

fn narrows_float(from: Type, to: Type) -> bool {
    widens_float(to, from)
}

fn is_integer_to_float(from: Type, to: Type) -> bool {
    from.is_integer() && to.is_float()
}

fn is_float_to_integer(from: Type, to: Type) -> bool {
    is_integer_to_float(to, from)
}

fn crosses_index(from: Type, to: Type) -> bool {
    (from == Type::INDEX && to.is_signless_integer()) || (from.is_signless_integer() && to == Type::INDEX)
}

fn keeps_width(from: Type, to: Type) -> bool {
    from.bit_width().is_some() && from.bit_width() == to.bit_width()
}
