//! `T::get`: making types and attributes from values.

use std::cell::Cell;

use mlirs_spec::{BuiltinClass as B, BuiltinClass, Class, ParamKind, ParamSpec};

use super::evaluator::Evaluator;
use super::value::Val;
use crate::{Attribute, Context, Definition, Float, FloatFormat, Name, Param, Signedness, Type, WideInt};

/// How deeply the defaults and predicates of dialect types and attributes may make others, which may be themselves.
const MAX_NESTED_CONSTRUCTIONS: u32 = 8;

/// Tells whether a definition's syntax is C++, so that its instances are held as text. The text crate registers one.
pub struct KeepsText(pub fn(Definition) -> bool);

inventory::collect!(KeepsText);

/// Whether an instance that is made from parameters would differ from the same one read from a file.
pub(super) fn keeps_text(definition: Definition) -> bool {
    definition.spec().mnemonic.is_some() && inventory::iter::<KeepsText>.into_iter().any(|test| test.0(definition))
}

thread_local!(static CONSTRUCTIONS: Cell<u32> = const { Cell::new(0) });

impl<'a> Evaluator<'a> {
    #[inline(never)]
    pub(super) fn get(&mut self, class: &Class, arguments: &[Val<'a>]) -> Option<Val<'a>> {
        match (class, arguments) {
            (Class::Builtin(class), _) => builtin_type(*class, arguments)
                .map(Val::Type)
                .or_else(|| builtin_attribute(self.site.cx, *class, arguments).map(Val::Attribute)),
            (Class::EnumInteger(width), [value]) => number(Type::integer(*width).ok()?, value).map(Val::Attribute),
            _ => {
                let definition = self.site.definition(class)?;
                self.is_context_bound |= definition.spec().is_mutable;
                let depth = CONSTRUCTIONS.replace(CONSTRUCTIONS.get() + 1);
                let made = (depth < MAX_NESTED_CONSTRUCTIONS).then(|| instance(self.site.cx, definition, arguments));
                CONSTRUCTIONS.set(depth);
                made?
            }
        }
    }
}

fn instance(cx: &Context, definition: Definition, arguments: &[Val<'_>]) -> Option<Val<'static>> {
    let specs = &definition.spec().parameters;
    if keeps_text(definition) {
        // Only the text of one without parameters is certain: there is none.
        let (is_bare, text) =
            (specs.is_empty() && arguments.is_empty(), crate::KeptText { text: Name::new(""), embedded: None });
        return is_bare.then(|| match definition.is_type() {
            true => Val::Type(definition.verbatim_type(text)),
            false => Val::Attribute(definition.verbatim_attribute(text, None)),
        });
    }
    let held = |(index, spec): (usize, &ParamSpec)| match arguments.get(index) {
        Some(argument) => Held::new(spec, argument),
        None if spec.default.is_some() => super::parameter_default(cx, definition, index).map(Held::Scalar),
        None if spec.is_optional => Held::new(spec, &Val::Null),
        None => None,
    };
    let held: Vec<Held> = specs.iter().enumerate().map(held).collect::<Option<_>>()?;
    let parameters: Vec<Param<'_>> = held.iter().map(Held::param).collect();
    match definition.is_type() {
        _ if arguments.len() > specs.len() => None,
        true => definition.get_type(cx, &parameters).ok().map(Val::Type),
        false => definition.get_attribute(cx, &parameters).ok().map(Val::Attribute),
    }
}

/// A [`Param`] that owns its array.
pub(super) enum Held {
    Scalar(Param<'static>),
    Ints(Vec<i64>),
    Types(Vec<Type>),
    Attributes(Vec<Attribute>),
    List(Vec<Param<'static>>),
}

impl Held {
    pub(super) fn new(spec: &ParamSpec, value: &Val<'_>) -> Option<Self> {
        let ParamKind::Array(kind) = &spec.kind else {
            let is_absent =
                matches!(value, Val::Null) || value.is_blank() && spec.is_optional && spec.default.is_none();
            return if is_absent { Some(Param::Absent) } else { scalar(&spec.kind, &spec.cpp_type, value) }
                .map(Self::Scalar);
        };
        let items =
            if value.is_null() { Vec::new() } else { value.to_vec(|item| scalar(kind, &spec.cpp_type, item))? };
        let each = items.iter().copied();
        Some(match **kind {
            ParamKind::Bool | ParamKind::Int { .. } | ParamKind::Enum(_) => {
                Self::Ints(each.filter_map(Param::as_int).collect())
            }
            ParamKind::Type(_) => Self::Types(each.filter_map(Param::as_type).collect()),
            ParamKind::String | ParamKind::Array(_) | ParamKind::Foreign => Self::List(items),
            _ => Self::Attributes(each.filter_map(Param::as_attribute).collect()),
        })
    }

    pub(super) fn param(&self) -> Param<'_> {
        match self {
            Self::Scalar(param) => *param,
            Self::Ints(items) => Param::Ints(items),
            Self::Types(items) => Param::Types(items),
            Self::Attributes(items) => Param::Attributes(items),
            Self::List(items) => Param::List(items),
        }
    }
}

fn scalar(kind: &ParamKind, cpp_type: &str, value: &Val<'_>) -> Option<Param<'static>> {
    Some(match (kind, value) {
        (ParamKind::Bool, _) => Param::Int((value.as_int()? != 0).into()),
        (&ParamKind::Int { bits, is_signed }, _) => {
            let unused = 64 - u32::from(bits).clamp(1, 64);
            let high = (value.as_int()? as i64) << unused;
            Param::Int(if is_signed { high >> unused } else { (high as u64 >> unused) as i64 })
        }
        (ParamKind::Enum(_), _) => Param::Int(value.as_int()? as i64),
        (ParamKind::String, _) => Param::String(Name::new(value.as_str()?)),
        (ParamKind::Type(_), Val::Type(ty)) => Param::Type(*ty),
        (ParamKind::Type(_) | ParamKind::Array(_) | ParamKind::Foreign, _) => return None,
        (_, Val::Attribute(attribute)) => Param::Attribute(*attribute),
        (ParamKind::BigInt, _) => Param::Attribute(number(Type::I64, value)?),
        (ParamKind::Float, _) => {
            Param::Attribute(number(if cpp_type == "float" { Type::F32 } else { Type::F64 }, value)?)
        }
        _ => return None,
    })
}

fn builtin_type(class: BuiltinClass, arguments: &[Val<'_>]) -> Option<Type> {
    let optional = |index: usize| arguments.get(index).map_or(Some(None), Val::as_nullable);
    let ints = |shape: &Val<'_>| shape.to_vec(Val::as_i64);
    let types = |types: &Val<'_>| types.to_vec(Val::as_type);
    match (class, arguments) {
        (B::IntegerType, [width, rest @ ..]) => {
            let signedness = rest.first().map_or(Some(0), Val::as_index)?;
            let signedness = *[Signedness::Signless, Signedness::Signed, Signedness::Unsigned].get(signedness)?;
            Type::integer_with(width.as_int()?.try_into().ok()?, signedness).ok()
        }
        (B::IndexType, []) => Some(Type::INDEX),
        (B::NoneType, []) => Some(Type::NONE),
        (B::Float(format), []) => FloatFormat::ALL.get(usize::from(format)).copied().map(Type::float),
        (B::ComplexType, [Val::Type(element)]) => Type::complex(*element).ok(),
        (B::FunctionType, [inputs, results]) => Some(Type::function(&types(inputs)?, &types(results)?)),
        (B::TupleType, []) => Some(Type::tuple(&[])),
        (B::TupleType, [elements]) => Some(Type::tuple(&types(elements)?)),
        (B::OpaqueType, [dialect, data]) => {
            Type::opaque(str::from_utf8(dialect.as_str()?).ok()?, Name::new(data.as_str()?)).ok()
        }
        (B::VectorType, [shape, Val::Type(element), scalable]) if !scalable.is_blank() => {
            Type::scalable_vector(&ints(shape)?, &scalable.to_vec(Val::truth)?, *element).ok()
        }
        (B::VectorType, [shape, Val::Type(element), ..]) => Type::vector(&ints(shape)?, *element).ok(),
        (B::RankedTensorType, [shape, Val::Type(element), ..]) => {
            Type::tensor(&ints(shape)?, *element, optional(2)?).ok()
        }
        (B::UnrankedTensorType, [Val::Type(element)]) => Type::unranked_tensor(*element).ok(),
        (B::MemRefType, [shape, Val::Type(element), ..]) => {
            Type::memref(&ints(shape)?, *element, optional(2)?, optional(3)?).ok()
        }
        (B::UnrankedMemRefType, [Val::Type(element), ..]) => Type::unranked_memref(*element, optional(1)?).ok(),
        _ => None,
    }
}

fn builtin_attribute(cx: &Context, class: BuiltinClass, arguments: &[Val<'_>]) -> Option<Attribute> {
    match (class, arguments) {
        (B::UnitAttr, []) => Some(Attribute::UNIT),
        (B::BoolAttr, [value]) => Some(Attribute::bool(value.as_int()? != 0)),
        (B::IntegerAttr | B::FloatAttr, [Val::Type(ty), value]) => number(*ty, value),
        (B::StringAttr, []) => Some(Attribute::string("")),
        (B::StringAttr, [text]) => Some(Attribute::string(text.as_str()?)),
        (B::StringAttr, [text, Val::Type(ty)]) => Some(Attribute::typed_string(text.as_str()?, *ty)),
        (B::TypeAttr, [Val::Type(ty)]) => Some((*ty).into()),
        (B::ArrayAttr, [items]) => Some(Attribute::array(&items.to_vec(Val::as_attribute)?)),
        (B::DictionaryAttr, [] | [_]) if arguments.iter().all(Val::is_null) => Some(crate::Dictionary::new(&[]).into()),
        (B::SymbolRefAttr | B::FlatSymbolRefAttr, [name]) => Some(Attribute::symbol_ref(Name::new(name.as_str()?))),
        (B::AffineMapAttr | B::IntegerSetAttr, [Val::Attribute(held)]) => Some(*held),
        (B::DenseElementsAttr | B::DenseIntElementsAttr | B::DenseFPElementsAttr, [Val::Type(ty), values]) => {
            let element = ty.element_type()?;
            Attribute::dense(cx, *ty, &values.to_vec(|value| number(element, value))?).ok()
        }
        (_, [values]) => {
            let element = super::classes::dense_array_element(class)?;
            let size = element.packed_size()?;
            let bits = |value: &Val<'_>| {
                let number = number(element, value)?;
                number.as_float().map(Float::bits).or(number.as_u64().map(u128::from))
            };
            let bytes: Vec<u8> =
                values.to_vec(bits)?.into_iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(size)).collect();
            Attribute::dense_array(element, &bytes).ok()
        }
        _ => None,
    }
}

/// An integer or float attribute.
pub(super) fn number(ty: Type, value: &Val<'_>) -> Option<Attribute> {
    let is_number = |attribute: &Attribute| attribute.as_float().is_some() || attribute.as_wide_int().is_some();
    if let Some(same) = value.as_attribute().filter(|attribute| attribute.ty() == Some(ty)).filter(is_number) {
        return Some(same);
    }
    if let Some(format) = ty.float_format() {
        return Some(Attribute::float(Float::from_f64(format, value.as_float()?)));
    }
    let (width, value) = (ty.constant_width()?, value.as_int()?);
    if width > 64 && u64::try_from(value).is_err() && i64::try_from(value).is_err() {
        return None;
    }
    let wide =
        u64::try_from(value).map_or_else(|_| WideInt::from_i64(width, value as i64), |it| WideInt::from_u64(width, it));
    Some(Attribute::wide_integer(ty, &wide))
}
