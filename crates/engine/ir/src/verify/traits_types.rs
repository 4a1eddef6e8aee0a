//! The native traits that relate the types of an op's operands and results.

use crate::eval::{class_name, element_or_self, shape_of};
use crate::{DYNAMIC, Op, Result, Type, TypeKind};

macro_rules! type_traits {
    ($($name:ident)*) => {
        /// Each is named as in C++.
        #[derive(Clone, Copy)]
        pub(super) enum TypeTrait {
            $($name,)*
        }

        impl TypeTrait {
            pub(super) fn named(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

type_traits! {
    SameTypeOperands SameOperandsShape SameOperandsElementType
    SameOperandsAndResultType SameOperandsAndResultShape SameOperandsAndResultElementType SameOperandsAndResultRank
    Elementwise ResultsBroadcastableShape
    ResultsAreBoolLike ResultsAreFloatLike ResultsAreSignlessIntegerLike OperandsAreFloatLike OperandsAreSignlessIntegerLike
}

impl TypeTrait {
    #[inline]
    pub(super) fn verify(self, op: Op<'_>) -> Result {
        // Nearly always there is one type throughout, which meets every trait that only compares types.
        let (mut operands, mut results) = (op.operands().types(), op.results().types());
        let is_uniform = (operands.next())
            .is_some_and(|first| results.len() > 0 && operands.all(|ty| ty == first) && results.all(|ty| ty == first));
        if is_uniform && (self as u8) <= Self::ResultsBroadcastableShape as u8 { Ok(()) } else { self.verify_mixed(op) }
    }

    fn verify_mixed(self, op: Op<'_>) -> Result {
        let (operands, results) = (op.operands().types(), op.results().types());
        let all = operands.clone().chain(results.clone());
        let require = |holds: bool, message: &str| if holds { Ok(()) } else { Err(op.error(message)) };
        let has_operands = || require(operands.len() > 0, "expected 1 or more operands, but found 0");
        let has_both = || has_operands().and_then(|()| require(results.len() > 0, "expected 1 or more results"));
        let scalar = |ty: Type| if ty.is_memref() { ty } else { ty.element_type_or_self().element_type_or_self() };
        let is_float = |ty: Type| scalar(ty).is_float() || scalar(ty).implements("FloatType");
        let is_integer = |ty: Type| scalar(ty).is_signless_integer() || scalar(ty) == Type::INDEX;
        match self {
            Self::SameTypeOperands => require(all_equal(operands), "requires all operands to have the same type"),
            Self::SameOperandsShape => {
                has_operands()?;
                require(have_compatible_shapes(operands), "requires the same shape for all operands")
            }
            Self::SameOperandsElementType => {
                has_operands()?;
                require(
                    all_equal(operands.filter_map(element_or_self)),
                    "requires the same element type for all operands",
                )
            }
            Self::SameOperandsAndResultType => has_both().and_then(|()| verify_same_type(op)),
            Self::SameOperandsAndResultShape => {
                has_both()?;
                require(have_compatible_shapes(all), "requires the same shape for all operands and results")
            }
            Self::SameOperandsAndResultElementType => {
                has_both()?;
                let message = "requires the same element type for all operands and results";
                require(all_equal(all.filter_map(element_or_self)), message)
            }
            Self::SameOperandsAndResultRank => {
                has_operands()?;
                let rank = |ty| ranked_shape(ty).map(<[i64]>::len);
                let ranks = operands.filter_map(rank);
                require(all_equal(ranks.clone()), "operands don't have matching ranks")?;
                let is_alike = ranks.clone().next().is_none() || all_equal(all.filter_map(rank));
                require(is_alike, "result type has different rank than operands")
            }
            Self::Elementwise => verify_elementwise(op),
            Self::ResultsBroadcastableShape => verify_broadcast(op),
            Self::ResultsAreBoolLike => {
                require(results.clone().all(|ty| scalar(ty).integer_width() == Some(1)), "requires a bool result type")
            }
            Self::ResultsAreFloatLike => require(results.clone().all(is_float), "requires a floating point type"),
            Self::ResultsAreSignlessIntegerLike => {
                require(results.clone().all(is_integer), "requires an integer or index type")
            }
            Self::OperandsAreFloatLike => require(operands.clone().all(is_float), "requires a float type"),
            Self::OperandsAreSignlessIntegerLike => {
                require(operands.clone().all(is_integer), "requires an integer or index type")
            }
        }
    }
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn is_shaped(ty: Type) -> bool {
    ty.is_shaped() || ty.implements("ShapedType")
}

fn ranked_shape(ty: Type) -> Option<&'static [i64]> {
    shape_of(ty).filter(|_| is_shaped(ty))
}

fn are_compatible(left: &[i64], right: &[i64]) -> bool {
    left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| a == b || a == DYNAMIC || b == DYNAMIC)
}

/// Whether the types could all have one shape at run time, or none has a shape.
fn have_compatible_shapes(types: impl Iterator<Item = Type> + Clone) -> bool {
    if !all_equal(types.clone().map(|ty| (is_shaped(ty), ty.is_scalable_vector()))) {
        return false;
    }
    let shapes = types.filter_map(ranked_shape);
    let rank = shapes.clone().next().map_or(0, <[i64]>::len);
    all_equal(shapes.clone().map(<[i64]>::len))
        && (0..rank).all(|dim| all_equal(shapes.clone().map(|shape| shape[dim]).filter(|&size| size != DYNAMIC)))
}

/// Despite its name, the trait lets a dynamic size stand for a static one.
fn verify_same_type(op: Op<'_>) -> Result {
    let wanted = op.result(0).ty();
    let encoding =
        |ty: Type| if let TypeKind::RankedTensor { encoding, .. } = *ty.kind() { Some(encoding) } else { None };
    for ty in op.results().types().chain(op.operands().types()) {
        let is_alike = element_or_self(ty).zip(element_or_self(wanted)).is_none_or(|(a, b)| a == b)
            && is_shaped(ty) == is_shaped(wanted)
            && ranked_shape(ty).zip(ranked_shape(wanted)).is_none_or(|(a, b)| are_compatible(a, b));
        if !is_alike {
            return Err(op.error("requires the same type for all operands and results"));
        }
        if encoding(wanted).flatten().is_some() && encoding(ty).is_some_and(|found| Some(found) != encoding(wanted)) {
            return Err(op.error("requires the same encoding for all operands and results"));
        }
    }
    Ok(())
}

fn verify_elementwise(op: Op<'_>) -> Result {
    let is_mapped = |ty: &Type| ty.is_vector() || ty.is_tensor();
    let (operands, results) = (op.operands().types().filter(is_mapped), op.results().types().filter(is_mapped));
    let mapped = operands.clone().chain(results.clone());
    Err(op.error(match (operands.count(), results.count()) {
        (0, 0) => return Ok(()),
        (0, _) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (_, 0) => "if an operand is non-scalar, then there must be at least one non-scalar result",
        (_, count) if count != op.results().len() => "if an operand is non-scalar, then all results must be non-scalar",
        _ if all_equal(mapped.clone().map(class_name)) && have_compatible_shapes(mapped) => return Ok(()),
        _ => "all non-scalar operands/results must have the same shape and base type",
    }))
}

fn verify_broadcast(op: Op<'_>) -> Result {
    let all = op.operands().types().chain(op.results().types());
    if all.clone().any(Type::is_tensor) && all.clone().any(Type::is_vector) {
        return Err(op.location().error("cannot broadcast vector with tensor"));
    }
    let tensor_shape = |ty: Type| ty.shape().filter(|_| ty.is_tensor());
    let mut shapes = op.operands().types().filter_map(tensor_shape);
    let Some(first) = shapes.next() else { return Ok(()) };
    let Some(broadcast) = shapes.try_fold(first.to_vec(), |so_far, shape| broadcast(&so_far, shape)) else {
        return Err(op.error("operands don't have broadcast-compatible shapes"));
    };
    let differs = |shape: &&[i64]| !are_compatible(&broadcast, &shape[shape.len().saturating_sub(broadcast.len())..]);
    let Some(result) = op.results().types().filter_map(tensor_shape).find(differs) else { return Ok(()) };
    let spell = |shape: &[i64]| {
        shape
            .iter()
            .map(|&size| if size == DYNAMIC { "?".into() } else { size.to_string() })
            .collect::<Vec<_>>()
            .join("x")
    };
    Err(op.error(format_args!(
        "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
        spell(result),
        spell(&broadcast)
    )))
}

/// The shape that NumPy's rules give two others.
fn broadcast(left: &[i64], right: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if left.len() > right.len() { (left, right) } else { (right, left) };
    let mut shape = long.to_vec();
    for (size, &other) in shape.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) => size,
            (DYNAMIC, 0) | (0, DYNAMIC) => DYNAMIC,
            (DYNAMIC, size) | (size, DYNAMIC) => size,
            (size, other) => (size == other).then_some(size)?,
        };
    }
    Some(shape)
}
