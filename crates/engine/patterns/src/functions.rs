//! The parts of MLIR's C++ API that only patterns use: uses of values, matchers, and constants of any type.

use mlirs_ir::eval::{Functions, Val};
use mlirs_ir::{Attribute, Context, Float, Module, Type, WideInt};
use mlirs_pass::{constant_value, op_constant};

use crate::Item;
use crate::native::{self, Code};

type Stock = for<'a> fn(&'a Context, &[Val<'a>]) -> Option<Val<'a>>;

/// The functions of a snippet: the stock ones, and the natives that linking found for it.
pub(crate) struct Library<'a> {
    pub(crate) module: &'a Module,
    pub(crate) natives: &'a [(String, Code)],
}

impl Functions for Library<'_> {
    fn defines(&self, name: &str) -> bool {
        stock(name).is_some() || self.natives.iter().any(|(known, _)| known == name)
    }

    fn call<'a>(&'a self, name: &str, arguments: &[Val<'a>]) -> Option<Val<'a>> {
        match self.natives.iter().find(|(known, _)| known == name) {
            Some((_, Code::Function(call))) => {
                Some(call(self.module, &Item::from_arguments(arguments)?)?.to_val(self.module))
            }
            _ => stock(name)?(self.module.context(), arguments),
        }
    }
}

/// Whether a call of `name` within an expression has a meaning in `cx`.
pub(crate) fn is_defined(cx: &Context, name: &str) -> bool {
    stock(name).is_some() || matches!(native::find(cx, name), Some(Code::Function(_)))
}

fn stock(name: &str) -> Option<Stock> {
    Some(match name.strip_prefix("llvm::").unwrap_or(name) {
        "hasOneUse" => |_, arguments| Some(Val::Bool(count_uses(only(arguments)?, 2)? == 1)),
        "use_empty" => |_, arguments| Some(Val::Bool(count_uses(only(arguments)?, 1)? == 0)),
        "getNumUses" => |_, arguments| Some(Val::count(count_uses(only(arguments)?, usize::MAX)?)),
        "getUsers" => |_, arguments| match only(arguments)? {
            Val::Value(value) => Some(value.users().map(Val::Op).collect()),
            Val::Op(op) => Some(op.results().flat_map(|result| result.users()).map(Val::Op).collect()),
            _ => None,
        },
        "getOwner" => |_, arguments| match only(arguments)? {
            Val::Value(value) => value.defining_op().map(Val::Op).or_else(|| value.block().map(Val::Block)),
            _ => None,
        },
        "getLoc" => |_, arguments| match only(arguments)? {
            Val::Value(value) => Some(Val::Attribute(value.location().into())),
            Val::Op(op) => Some(Val::Attribute(op.location().into())),
            _ => None,
        },
        "success" | "succeeded" => |_, arguments| arguments.first().map_or(Some(true), Val::truth).map(Val::Bool),
        "failure" | "failed" => |_, arguments| Some(Val::Bool(!arguments.first().map_or(Some(true), Val::truth)?)),
        "isAllOnes" => |_, arguments| match only(arguments)? {
            Val::Bool(bit) => Some(Val::Bool(*bit)),
            number => Some(Val::Bool(number.as_attribute()?.as_wide_int()?.is_all_ones())),
        },
        "strcmp" => |_, arguments| match arguments {
            [left, right] => Some(Val::int(left.as_str()?.cmp(right.as_str()?) as i8)),
            _ => None,
        },
        "matchPattern" => |_, arguments| match arguments {
            [subject, Val::Str(matcher)] => matches(subject, matcher).map(Val::Bool),
            _ => None,
        },
        // A matcher is its name.
        "m_Constant" => |_, arguments| arguments.is_empty().then_some(Val::Str(b"Constant")),
        "m_Zero" => |_, _| Some(Val::Str(b"Zero")),
        "m_NonZero" => |_, _| Some(Val::Str(b"NonZero")),
        "m_AllOnes" => |_, _| Some(Val::Str(b"AllOnes")),
        "m_One" => |_, _| Some(Val::Str(b"One")),
        "m_AnyZeroFloat" => |_, _| Some(Val::Str(b"AnyZeroFloat")),
        "m_PosZeroFloat" => |_, _| Some(Val::Str(b"PosZeroFloat")),
        "m_NegZeroFloat" => |_, _| Some(Val::Str(b"NegZeroFloat")),
        "m_OneFloat" => |_, _| Some(Val::Str(b"OneFloat")),
        "m_NaNFloat" => |_, _| Some(Val::Str(b"NaNFloat")),
        "m_PosInfFloat" => |_, _| Some(Val::Str(b"PosInfFloat")),
        "m_NegInfFloat" => |_, _| Some(Val::Str(b"NegInfFloat")),
        "Builder::getZeroAttr" => |cx, arguments| filled(cx, only(arguments)?.as_type()?, 0).map(Val::Attribute),
        "Builder::getOneAttr" => |cx, arguments| filled(cx, only(arguments)?.as_type()?, 1).map(Val::Attribute),
        _ => return None,
    })
}

fn only<'s, 'a>(arguments: &'s [Val<'a>]) -> Option<&'s Val<'a>> {
    if let [only] = arguments { Some(only) } else { None }
}

/// How many uses a value, an op or a range has. Counting may stop at `enough`.
fn count_uses(subject: &Val<'_>, enough: usize) -> Option<usize> {
    match subject {
        Val::Value(value) => Some(value.uses().take(enough).count()),
        Val::Op(op) => Some(op.results().flat_map(|result| result.uses()).take(enough).count()),
        _ => subject.items()?.map(|item| count_uses(&item, enough)).sum(),
    }
}

fn matches(subject: &Val<'_>, matcher: &[u8]) -> Option<bool> {
    let constant = match *subject {
        Val::Value(value) => constant_value(value),
        Val::Op(op) => op_constant(op),
        Val::Attribute(attribute) => Some(attribute),
        Val::Null => None,
        _ => return None,
    };
    let scalar = constant.and_then(|constant| constant.as_dense().map_or(Some(constant), |dense| dense.splat_value()));
    let integer = |test: fn(&WideInt) -> bool| scalar.and_then(Attribute::as_wide_int).is_some_and(|it| test(&it));
    let float = |test: fn(Float) -> bool| scalar.and_then(Attribute::as_float).is_some_and(test);
    Some(match matcher {
        b"Constant" => constant.is_some(),
        b"Zero" => integer(WideInt::is_zero),
        b"NonZero" => integer(|it| !it.is_zero()),
        b"AllOnes" => integer(WideInt::is_all_ones),
        b"One" => integer(WideInt::is_one),
        b"AnyZeroFloat" => float(Float::is_zero),
        b"PosZeroFloat" => float(|it| it.is_zero() && !it.is_negative()),
        b"NegZeroFloat" => float(|it| it.is_zero() && it.is_negative()),
        b"OneFloat" => float(|it| it.bits() == Float::from_f64(it.format(), 1.0).bits()),
        b"NaNFloat" => float(Float::is_nan),
        b"PosInfFloat" => float(|it| it.is_infinite() && !it.is_negative()),
        b"NegInfFloat" => float(|it| it.is_infinite() && it.is_negative()),
        _ => return None,
    })
}

/// A number of type `ty`, or a splat of it.
fn filled(cx: &Context, ty: Type, number: u8) -> Option<Attribute> {
    let element = ty.element_type_or_self();
    let scalar = match element.float_format() {
        Some(format) => Attribute::float(Float::from_f64(format, number.into())),
        None => Attribute::wide_integer(element, &WideInt::from_u64(element.constant_width()?, number.into())),
    };
    if element == ty { Some(scalar) } else { Attribute::dense(cx, ty, &[scalar]).ok() }
}
