//! Items as the values that pass into and out of regions and functions. Tuples are flattened and tokens dropped.

use mlirs::dialects::stablehlo::TokenType;
use mlirs::dialects::{arith, quant, tensor};
use mlirs::interfaces::affine::Map;
use mlirs::{Signedness, TupleType, Type, ValueId};

use super::elements::{held, is_supported, small_format};
use super::lowering::Item;
use super::tensor::Tensor;
use crate::common::{self, Emitter, Scalar, signless, tensor_type};

pub(super) fn leaves<'i, 'b>(items: &'i [Item<'b>]) -> Vec<&'i Item<'b>> {
    let of = |item: &'i Item<'b>| match item {
        Item::Tuple(items) => leaves(items),
        Item::Token => Vec::new(),
        _ => vec![item],
    };
    items.iter().flat_map(of).collect()
}

pub(super) fn leaf_types(types: impl IntoIterator<Item = Type>) -> Vec<Type> {
    let of = |ty: Type| ty.downcast::<TupleType>().map_or_else(|| vec![ty], |tuple| tuple.flattened().collect());
    types.into_iter().flat_map(of).filter(|ty| !ty.is::<TokenType>()).collect()
}

/// An item of the type `ty`, whose leaves `leaf` makes from their types.
pub(super) fn assembled<'b>(ty: Type, leaf: &mut dyn FnMut(Type) -> Item<'b>) -> Item<'b> {
    match ty.downcast::<TupleType>() {
        Some(tuple) => Item::Tuple(tuple.types().iter().map(|&ty| assembled(ty, leaf)).collect()),
        None if ty.is::<TokenType>() => Item::Token,
        None => leaf(ty),
    }
}

/// Whether values of this type become a [`Tensor`].
pub(super) fn is_static_tensor(ty: Type) -> bool {
    ty.is_tensor() && ty.has_static_shape() && is_supported(ty.element_type_or_self())
}

/// The values that a loop, a branch or a private function passes for `items`.
pub(super) fn carried<'b>(b: Emitter<'b>, items: &[Item<'b>]) -> Vec<ValueId> {
    let value = |item: &Item<'b>| match *item {
        Item::Tensor(ref tensor) => tensor.carried(),
        Item::Number(number) => arith::constant(b, number),
        Item::Other(value) => value,
        Item::Tuple(_) | Item::Token => unreachable!("it is a leaf"),
    };
    leaves(items).into_iter().map(value).collect()
}

fn carried_type(shape: &[i64], element: Type) -> Type {
    if shape.is_empty() { signless(held(element)) } else { tensor_type(shape, held(element)) }
}

pub(super) fn carried_types<'b>(b: Emitter<'b>, items: &[Item<'b>]) -> Vec<Type> {
    let ty = |item: &Item<'b>| match *item {
        Item::Tensor(ref tensor) => carried_type(&tensor.shape, tensor.element),
        Item::Number(number) => number.ty().expect("a number has a type"),
        Item::Other(value) => b.type_of(value),
        Item::Tuple(_) | Item::Token => unreachable!("it is a leaf"),
    };
    leaves(items).into_iter().map(ty).collect()
}

/// As [`carried_types`], as far as the program's types tell.
pub(super) fn stated_carried_types(types: impl IntoIterator<Item = Type>) -> Vec<Type> {
    let of = |ty: Type| {
        ty.shape().filter(|_| is_static_tensor(ty)).map_or(ty, |shape| carried_type(shape, ty.element_type_or_self()))
    };
    leaf_types(types).into_iter().map(of).collect()
}

pub(super) fn have_same_shapes<'b>(b: Emitter<'b>, left: &[Item<'b>], right: &[Item<'b>]) -> bool {
    carried_types(b, left) == carried_types(b, right)
}

/// Undoes [`carried`]: items that are like `like`, and hold `values`.
pub(super) fn received<'b>(b: Emitter<'b>, like: &[Item<'b>], mut values: &[ValueId]) -> Vec<Item<'b>> {
    fn take<'b>(b: Emitter<'b>, like: &Item<'b>, values: &mut &[ValueId]) -> Item<'b> {
        let mut next = || *values.split_off_first().expect("there is a value for each leaf");
        match like {
            Item::Tensor(tensor) => Item::Tensor(Tensor::of(b, next(), tensor.element)),
            Item::Number(_) | Item::Other(_) => Item::Other(next()),
            Item::Token => Item::Token,
            Item::Tuple(items) => Item::Tuple(items.iter().map(|item| take(b, item, values)).collect()),
        }
    }
    like.iter().map(|item| take(b, item, &mut values)).collect()
}

/// The element type that callers see. They pass what a quantized type holds, and to an entry point nothing narrow.
pub(super) fn public_element(element: Type, is_entry: bool) -> Type {
    let element = if quant::is_quantized(element) { held(element) } else { element };
    match element.integer_width() {
        Some(2..8) if is_entry => {
            Type::integer_with(8, element.signedness().unwrap_or(Signedness::Signless)).unwrap_or(element)
        }
        None if is_entry && small_format(element).is_some() => Type::F32,
        _ => element,
    }
}

/// The same bits, as elements of another type.
fn retyped(b: Emitter<'_>, value: ValueId, element: Type) -> ValueId {
    let from = b.type_of(value);
    if from.element_type_or_self() == element {
        return value;
    }
    let ty = from.with_element_type(element).expect("a tensor can hold the element");
    let identity = Map::identity(common::shape_of(b, value).len());
    let destination = Scalar::emit(b, tensor::EmptyOp::op_name(), &[], ty, None).id;
    common::generic(b, &[(value, identity.clone())], &[(destination, identity)], |x| {
        if x[0].is_float() || element.is_float() {
            return vec![x[0].cast::<arith::BitcastOp>(element)];
        }
        let id = common::cast(&mut *b.borrow_mut(), x[0].id, element);
        vec![Scalar { b, id, ty: element }]
    })[0]
}

/// A value from outside, which the program takes for a tensor of `element` if it is one.
pub(super) fn imported(b: Emitter<'_>, value: ValueId, element: Type) -> Item<'_> {
    if !is_static_tensor(b.type_of(value)) {
        return Item::Other(value);
    }
    let given = b.type_of(value).element_type_or_self();
    let tensor = Tensor::of(b, retyped(b, value, signless(held(given))), given);
    let own = if given == element { element } else { public_element(element, false) };
    Item::Tensor(Tensor { element, ..tensor.convert(own) })
}

/// An item that is not a tuple or a token, as a value of type `ty`.
pub(super) fn exported<'b>(b: Emitter<'b>, item: &Item<'b>, ty: Type) -> ValueId {
    let value = match item {
        Item::Tensor(tensor) => {
            let element = ty.element_type_or_self();
            let own = if tensor.element == element { element } else { public_element(tensor.element, false) };
            retyped(b, Tensor { element: own, ..tensor.clone() }.convert(element).value(), element)
        }
        _ => carried(b, std::slice::from_ref(item))[0],
    };
    if b.type_of(value) == ty { value } else { Scalar::emit(b, tensor::CastOp::op_name(), &[value], ty, None).id }
}
