//! The [`Function`]s: what C++ can ask of a type, an attribute, a list or an op.

use std::rc::Rc;

use mlirs_spec::{Function as F, Function, ParamKind, is_getter_of};

use super::value::{List, Val, all, any};
use crate::{
    AffineExpr, AffineKind, AffineOperator, AttrKind, Attribute, DYNAMIC, Dictionary, Param, Signedness, Type,
    TypeKind, element_count,
};

pub(super) fn call<'a>(function: Function, receiver: &Val<'a>, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let generated = || parameter(receiver, function.method_name().filter(|_| arguments.is_empty())?);
    let specific = match *receiver {
        Val::Type(ty) => generated().or_else(|| of_type(function, ty, arguments)),
        Val::Attribute(attribute) => generated().or_else(|| of_attribute(function, attribute, arguments)),
        _ => of_ir(function, receiver, arguments),
    };
    specific.or_else(|| of_any(function, receiver, arguments))
}

/// The parameter of a dialect's type or attribute that `getter` returns.
pub(super) fn parameter(value: &Val<'_>, getter: &str) -> Option<Val<'static>> {
    let instance = match value {
        Val::Type(ty) => ty.instance(),
        Val::Attribute(attribute) => attribute.instance(),
        _ => None,
    };
    let instance = instance.filter(|instance| instance.verbatim().is_none())?;
    let index = instance.definition().spec().parameters.iter().position(|spec| is_getter_of(getter, &spec.name))?;
    Some(match (*instance.parameters().get(index)?, &instance.definition().spec().parameters[index].kind) {
        (Param::Int(bits), ParamKind::Int { is_signed: false, .. }) => Val::int(bits as u64),
        (param, _) => Val::from_param(param),
    })
}

/// The shape of a builtin type, or the `shape` parameter of a dialect's.
pub(crate) fn shape_of(ty: Type) -> Option<&'static [i64]> {
    ty.shape().or_else(|| match parameter(&Val::Type(ty), "getShape")? {
        Val::List(List::Ints(shape)) => Some(shape),
        _ => None,
    })
}

/// `getElementTypeOrSelf`, which opens a dialect's type too if it is a `ShapedType`.
pub(crate) fn element_or_self(ty: Type) -> Option<Type> {
    match ty.implements("ShapedType") {
        true => parameter(&Val::Type(ty), "getElementType")?.as_type(),
        false => Some(ty.element_type_or_self()),
    }
}

fn of_type<'a>(function: Function, ty: Type, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let is_integer = |wanted: Option<Signedness>| {
        let TypeKind::Integer { width, signedness } = *ty.kind() else { return Some(Val::Bool(false)) };
        let has_width = arguments.first().map_or(Some(true), |wanted| wanted.equals(&Val::int(width)))?;
        Some(Val::Bool(has_width && wanted.is_none_or(|wanted| wanted == signedness)))
    };
    let has_rank = || (ty.is_shaped() || shape_of(ty).is_some()).then(|| shape_of(ty).is_some());
    Some(match (function, *ty.kind(), arguments) {
        (F::IsInteger, ..) => is_integer(None)?,
        (F::IsSignlessInteger, ..) => is_integer(Some(Signedness::Signless))?,
        (F::IsSignedInteger, ..) => is_integer(Some(Signedness::Signed))?,
        (F::IsUnsignedInteger, ..) => is_integer(Some(Signedness::Unsigned))?,
        (F::TypeId, ..) => Val::Str(class_name(ty).as_bytes()),
        (F::Width, ..) => Val::int(ty.bit_width()?),
        (F::ElementType, TypeKind::Complex(element), _) => Val::Type(element),
        (F::ElementType, ..) => Val::Type(ty.element_type()?),
        (F::ElementTypeOrSelf, ..) => Val::Type(element_or_self(ty)?),
        (F::Shape, ..) => Val::List(List::Ints(ty.shape()?)),
        (F::HasRank, ..) => Val::Bool(has_rank()?),
        (F::HasStaticShape, _, []) => Val::Bool(has_rank()? && !shape_of(ty)?.contains(&DYNAMIC)),
        (F::HasStaticShape, _, [shape]) => {
            Val::Bool(has_rank()? && ty.has_static_shape() && Val::List(List::Ints(ty.shape()?)).equals(shape)?)
        }
        (F::NumElements, ..) => Val::int(element_count(shape_of(ty)?)?),
        (F::ScalableDims, TypeKind::Vector { scalable, .. }, _) => Val::List(List::Bools(scalable)),
        (F::AllDimsScalable, TypeKind::Vector { scalable, .. }, _) => {
            Val::Bool(!scalable.is_empty() && !scalable.contains(&false))
        }
        (F::Encoding, TypeKind::RankedTensor { encoding, .. }, _) => Val::nullable(encoding),
        // The identity layout is not stored.
        (F::Layout, TypeKind::MemRef { layout, shape, .. }, _) => {
            Val::Attribute(layout.unwrap_or_else(|| identity_map(shape.len() as u32)))
        }
        (F::IsStrided, TypeKind::MemRef { layout, .. }, _) => Val::Bool(layout.map_or(Some(true), is_strided)?),
        (F::MemorySpace, ..) if ty.is_memref() => Val::nullable(ty.memory_space()),
        (F::MemorySpaceAsInt, ..) if ty.is_memref() => Val::int(ty.memory_space().map_or(Some(0), Attribute::as_u64)?),
        (F::Inputs, TypeKind::Function { inputs, .. }, _) => Val::List(List::Types(inputs)),
        (F::Results, TypeKind::Function { results, .. }, _) => Val::List(List::Types(results)),
        (F::Types, TypeKind::Tuple(types), _) => Val::List(List::Types(types)),
        (F::FlattenedTypes, TypeKind::Tuple(_), _) => leaves(ty)?.into_iter().map(Val::Type).collect(),
        (F::IsOpaqueType, kind, [wanted_dialect, wanted_data]) => Val::Bool(match kind {
            TypeKind::Opaque { dialect, data, .. } => {
                dialect.as_bytes() == wanted_dialect.as_str()? && data.as_bytes() == wanted_data.as_str()?
            }
            _ => false,
        }),
        (F::CloneWith | F::SetDim | F::DropDim | F::ScaleElementBitwidth, ..) if ty.is_shaped() => {
            Val::Type(reshaped(function, ty, arguments)?)
        }
        _ => return None,
    })
}

/// A name that two types share exactly if they are of one C++ class.
pub(crate) fn class_name(ty: Type) -> &'static str {
    match ty.kind() {
        TypeKind::Integer { .. } => "integer",
        TypeKind::Index => "index",
        TypeKind::Float(format) => format.keyword(),
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Function { .. } => "function",
        TypeKind::Tuple(_) => "tuple",
        TypeKind::Vector { .. } => "vector",
        TypeKind::RankedTensor { .. } => "tensor",
        TypeKind::UnrankedTensor { .. } => "unranked tensor",
        TypeKind::MemRef { .. } => "memref",
        TypeKind::UnrankedMemRef { .. } => "unranked memref",
        TypeKind::Opaque { .. } => "opaque",
        TypeKind::Dialect(instance) => instance.definition().name(),
    }
}

/// The types in nested tuples, unless aliases have made them too many to list.
fn leaves(tuple: Type) -> Option<Vec<Type>> {
    let (mut leaves, mut pending) = (Vec::new(), vec![tuple]);
    for _ in 0..super::value::MAX_LIST_LENGTH {
        let Some(ty) = pending.pop() else { return Some(leaves) };
        match ty.kind() {
            TypeKind::Tuple(types) => pending.extend(types.iter().rev()),
            _ => leaves.push(ty),
        }
    }
    None
}

fn identity_map(dims: u32) -> Attribute {
    let results: Vec<_> = (0..dims).map(|dim| AffineExpr::new(AffineKind::Dim(dim))).collect();
    Attribute::affine_map(crate::AffineMap { dims, symbols: 0, results: &results })
}

fn is_strided(layout: Attribute) -> Option<bool> {
    fn divides(expr: AffineExpr) -> bool {
        match expr.kind() {
            AffineKind::Binary(AffineOperator::Add | AffineOperator::Mul, left, right) => {
                divides(left) || divides(right)
            }
            kind => matches!(kind, AffineKind::Binary(..)),
        }
    }
    match layout.kind() {
        AttrKind::Strided { .. } => Some(true),
        AttrKind::AffineMap(map) => Some(matches!(map.results, [offset] if !divides(*offset))),
        _ => None,
    }
}

/// A shaped type with something changed.
fn reshaped(function: Function, ty: Type, arguments: &[Val<'_>]) -> Option<Type> {
    let with_shape = |ty: Type, shape: &Val<'_>| ty.with_shape(&shape.to_vec(Val::as_i64)?).ok();
    match (function, arguments) {
        (F::CloneWith, [Val::Type(element)] | [Val::Null, Val::Type(element)]) => ty.with_element_type(*element).ok(),
        (F::CloneWith, [shape]) => with_shape(ty, shape),
        (F::CloneWith, [shape, Val::Type(element)]) => with_shape(ty.with_element_type(*element).ok()?, shape),
        (F::SetDim, [dim, size]) => {
            let mut shape = ty.shape()?.to_vec();
            *shape.get_mut(dim.as_index()?)? = size.as_i64()?;
            ty.with_shape(&shape).ok()
        }
        (F::DropDim, [dim]) => {
            let mut shape = ty.shape()?.to_vec();
            let dim = dim.as_index().filter(|&dim| dim < shape.len())?;
            shape.remove(dim);
            let TypeKind::Vector { scalable, element, .. } = *ty.kind() else { return ty.with_shape(&shape).ok() };
            Type::scalable_vector(&shape, &[&scalable[..dim], &scalable[dim + 1..]].concat(), element).ok()
        }
        (F::ScaleElementBitwidth, [scale]) => {
            let element = ty.element_type()?;
            let width = element.bit_width()?.checked_mul(scale.as_int()?.try_into().ok()?)?;
            let scaled = match (element, width) {
                (Type::F16 | Type::BF16, 32) => Type::F32,
                (Type::F16 | Type::BF16 | Type::F32, 64) => Type::F64,
                _ => Type::integer_with(width, element.signedness()?).ok()?,
            };
            ty.with_element_type(scaled).ok()
        }
        _ => None,
    }
}

fn of_attribute<'a>(function: Function, attribute: Attribute, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let whole = Val::Attribute(attribute);
    Some(match (function, *attribute.kind(), arguments) {
        (F::Type, ..) => Val::Type(attribute.ty()?),
        (F::TypeId, AttrKind::Dialect(instance), _) => Val::Str(instance.definition().name().as_bytes()),
        (F::ElementType, AttrKind::DenseArray(array), _) => Val::Type(array.element_type()),
        (F::ElementType | F::ElementTypeOrSelf | F::NumElements, ..) => of_type(function, attribute.ty()?, &[])?,
        // An `APInt` keeps its width, as the attribute does.
        (F::Value, AttrKind::Integer { ty, .. }, _) if ty != Type::I1 => whole,
        // A `double` cannot hold these.
        (F::Value, AttrKind::Float(value), _) if value.format().precision() > f64::MANTISSA_DIGITS => whole,
        (F::Value, AttrKind::SymbolRef { root, nested: [] }, _) => Val::Str(root.as_bytes()),
        (F::Unwrap, AttrKind::Dialect(instance), _) => match instance.definition().spec().parameters[..] {
            [mlirs_spec::ParamSpec { kind: ParamKind::Enum(_), .. }] => {
                Val::from_param(*instance.parameters().first()?)
            }
            _ => whole,
        },
        (F::Unwrap, AttrKind::SymbolRef { root, nested: [] }, _) => Val::Str(root.as_bytes()),
        (F::Value, AttrKind::Dialect(_), _) => return None,
        (F::Value | F::Unwrap, ..) => Val::unwrapped(attribute),
        (F::IsSplat, AttrKind::Dense(elements), _) => Val::Bool(elements.is_splat()),
        (F::IsIdentity, AttrKind::AffineMap(map), _) => Val::Bool(map.is_identity()),
        (F::IsIdentity, AttrKind::Strided { offset, strides }, _) => Val::Bool(offset == 0 && strides == [1]),
        (F::Results, AttrKind::AffineMap(map), _) => Val::List(List::Repeated(map.results.len(), Rc::new(Val::Opaque))),
        (F::RootReference, AttrKind::SymbolRef { root, .. }, _) => Val::Attribute(root.into()),
        (F::LeafReference, AttrKind::SymbolRef { root, nested }, _) => {
            Val::Attribute(nested.last().copied().unwrap_or(root).into())
        }
        (F::NestedReferences, AttrKind::SymbolRef { nested, .. }, _) => {
            nested.iter().map(|&name| Val::Attribute(Attribute::symbol_ref(name))).collect()
        }
        (F::Size, AttrKind::DenseArray(array), _) => Val::count(array.len()),
        (F::Size, AttrKind::Dense(elements), _) => Val::int(elements.len()),
        (F::Size, AttrKind::Dictionary(entries), _) => Val::count(entries.len()),
        (F::Attribute | F::Contains, AttrKind::Dictionary(_), [key]) => {
            let found = Dictionary::try_from(attribute).ok()?.get(str::from_utf8(key.as_str()?).ok()?);
            if function == F::Contains { Val::Bool(found.is_some()) } else { Val::nullable(found) }
        }
        _ => return None,
    })
}

/// The methods of values, ops, regions, blocks, and ranges of values.
fn of_ir<'a>(function: Function, receiver: &Val<'a>, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let values = |values| Val::List(List::Values(values));
    let nullable = |op: Option<_>| op.map_or(Val::Null, Val::Op);
    Some(match (function, receiver) {
        (F::Type, Val::Value(value)) => Val::Type(value.ty()),
        (F::Types, Val::Value(value)) => Val::List(List::Repeated(1, Rc::new(Val::Type(value.ty())))),
        (F::ElementTypeOrSelf, Val::Value(value)) => Val::Type(element_or_self(value.ty())?),
        (F::DefiningOp, Val::Value(value)) => nullable(value.defining_op()),
        (F::Type | F::Types, Val::List(List::Values(values))) => Val::List(List::TypesOf(*values)),
        (F::Type | F::Types, Val::List(_)) => {
            let type_of = |item: Val<'a>| item.as_type().map(Val::Type).or_else(|| of_ir(F::Type, &item, &[]));
            receiver.items()?.map(type_of).collect::<Option<_>>()?
        }
        (F::Operands, _) => values(receiver.as_op()?.operands()),
        (F::Results, _) => values(receiver.as_op()?.results()),
        (F::Regions, _) => receiver.as_op()?.regions().map(Val::Region).collect(),
        (F::Attribute, Val::Op(op)) => Val::nullable(op.attribute(str::from_utf8(arguments.first()?.as_str()?).ok()?)),
        (F::Arguments, Val::Region(region)) => values(region.arguments()),
        (F::Arguments, Val::Block(block)) => values(block.arguments()),
        (F::ParentOp, Val::Op(op)) => nullable(op.parent()),
        (F::ParentOp, Val::Region(region)) => nullable(region.parent()),
        (F::ParentOp, Val::Block(block)) => nullable(block.parent()),
        (F::Size, Val::Region(region)) => Val::count(region.blocks().count()),
        _ => return None,
    })
}

/// The functions of numbers, texts and lists, and of whatever converts to one.
fn of_any<'a>(function: Function, receiver: &Val<'a>, arguments: &[Val<'a>]) -> Option<Val<'a>> {
    let neighbours = || Some(receiver.items()?.zip(receiver.items()?.skip(1)));
    Some(match (function, arguments) {
        (F::Unwrap, []) => receiver.clone(),
        (F::ValueOr, [fallback]) => if matches!(receiver, Val::Null) { fallback } else { receiver }.clone(),
        // `isZero` and `isNegative` ask for this, and of a float only its sign. -0.0 is both, so no answer serves.
        (F::SignExtended, []) if matches!(receiver, Val::Float(_)) => match receiver.as_float()? {
            zero if zero == 0.0 => zero.is_sign_positive().then_some(Val::Int(0))?,
            number => Val::Int(if number.is_sign_negative() { -1 } else { 1 }),
        },
        (F::Int | F::SignExtended, []) => Val::Int(receiver.sign_extended()?),
        (F::ZeroExtended, []) => Val::Int(receiver.zero_extended()?),
        (F::Wrap, [bits, is_signed]) => {
            let unused = 128 - bits.as_index().filter(|bits| (1..=64).contains(bits))?;
            let high = receiver.as_int()? << unused;
            Val::Int(if is_signed.truth()? { high >> unused } else { (high as u128 >> unused) as i128 })
        }
        (F::IsPowerOfTwo, []) => Val::Bool(u128::try_from(receiver.as_int()?).is_ok_and(u128::is_power_of_two)),
        (F::CeilLog2, []) => Val::int(64 - (receiver.as_int()? as u64).wrapping_sub(1).leading_zeros()),
        (F::StartsWith, [prefix]) => Val::Bool(receiver.as_str()?.starts_with(prefix.as_str()?)),
        (F::EndsWith, [suffix]) => Val::Bool(receiver.as_str()?.ends_with(suffix.as_str()?)),
        (F::Size, []) => Val::count(receiver.as_str().map(<[u8]>::len).or_else(|| Some(receiver.as_list()?.len()))?),
        (F::Index, [index]) => receiver.as_list()?.get(index.as_index()?)?,
        (F::Last, []) => receiver.as_list().and_then(|list| list.get(list.len().checked_sub(1)?))?,
        (F::Repeat, [item]) => Val::List(List::Repeated(receiver.as_index()?, Rc::new(item.clone()))),
        (F::Contains, [wanted]) => Val::Bool(any(receiver.items()?.map(|item| item.equals(wanted)))?),
        (F::IsSorted, []) => Val::Bool(all(neighbours()?.map(|(a, b)| {
            a.as_int().zip(b.as_int()).map(|(a, b)| a <= b).or_else(|| Some(a.as_float()? <= b.as_float()?))
        }))?),
        (F::HasEqualNeighbours, []) => Val::Bool(any(neighbours()?.map(|(a, b)| a.equals(&b)))?),
        (F::AllEqual, []) => Val::Bool(all(neighbours()?.map(|(a, b)| a.equals(&b)))?),
        (F::DropFront | F::DropBack | F::TakeFront | F::TakeBack, [] | [_]) => {
            let (list, count) = (receiver.as_list()?, arguments.first().map_or(Some(1), Val::as_index)?);
            let (skipped, kept) = match function {
                F::DropFront => (count, list.len().checked_sub(count)?),
                F::DropBack => (0, list.len().checked_sub(count)?),
                F::TakeFront => (0, count),
                _ => (list.len().saturating_sub(count), count),
            };
            list.items()?.skip(skipped).take(kept).collect()
        }
        _ => return None,
    })
}
