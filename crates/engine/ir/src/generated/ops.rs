//! Reading, changing and building the ops of typed views.

use mlirs_spec::{Arity, BuiltinClass, Class, NativeKind, PropertySpec, PropertyStyle};

use super::FromParam;
use crate::{
    Attribute, BlockId, Build, Context, Inference, Location, Module, Op, OpId, OpName, OpState, Param, Type, Value,
    ValueId, eval,
};

/// Makes `$view` the typed view of the op at `$index` in the `DIALECT` beside it.
#[doc(hidden)]
#[macro_export]
macro_rules! __op_view {
    ($view:ident, $index:literal) => {
        impl $view<'_> {
            /// The kind of op that this is a view of.
            #[inline]
            #[allow(dead_code)]
            pub fn op_name() -> $crate::OpName {
                DIALECT.get().ops()[$index]
            }
        }

        impl $crate::OpKind for $view<'_> {
            type View<'a> = $view<'a>;

            #[inline]
            fn op_name() -> $crate::OpName {
                $view::op_name()
            }
        }

        impl<'a> $crate::OpView<'a> for $view<'a> {
            #[inline]
            fn from_op(op: $crate::Op<'a>) -> Option<Self> {
                if op.name() == DIALECT.get_if_used()?.ops()[$index] { Some(Self(op)) } else { None }
            }

            #[inline]
            fn op(self) -> $crate::Op<'a> {
                self.0
            }
        }

        impl<'a> ::core::ops::Deref for $view<'a> {
            type Target = $crate::Op<'a>;

            #[inline]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }

        $crate::__shown_as_content!($view<'_>);
    };
}

#[inline]
#[track_caller]
pub fn operand(op: Op<'_>, group: usize) -> Value<'_> {
    let Some(value) = op.operand_group(group).first() else { panic!("'{}' lacks an operand", op.name()) };
    value
}

#[inline]
#[track_caller]
pub fn result(op: Op<'_>, group: usize) -> Value<'_> {
    let Some(value) = op.result_group(group).first() else { panic!("'{}' lacks a result", op.name()) };
    value
}

/// The property in `slot`, or else its default.
#[inline]
#[track_caller]
pub fn property<T: FromParam>(op: Op<'_>, slot: usize) -> T {
    match T::from_param(stored_or_default(op, slot)) {
        Some(value) => value,
        None => invalid_property(op, slot),
    }
}

/// Whether the unit property in `slot` is set.
#[inline]
pub fn flag(op: Op<'_>, slot: usize) -> bool {
    !matches!(stored_or_default(op, slot), Param::Absent | Param::Attribute(Attribute::FALSE))
}

#[inline]
fn stored_or_default(op: Op<'_>, slot: usize) -> Param<'static> {
    let value = op.properties()[slot].or_else(|| op.name().property_defaults(op.context())[slot]);
    value.map_or(Param::Absent, Param::Attribute)
}

#[cold]
#[track_caller]
fn invalid_property(op: Op<'_>, slot: usize) -> ! {
    let (name, property) = (op.name(), op.name().property_names()[slot]);
    match op.properties()[slot] {
        Some(value) => panic!("'{name}' has not been verified: its '{property}' cannot be {value}"),
        None => panic!("'{name}' has not been verified: it lacks its '{property}'"),
    }
}

/// The attribute that holds `value` in the property at `slot`.
fn encode(cx: &Context, name: OpName, slot: usize, value: Param<'_>) -> Option<Attribute> {
    let (dialect, spec) = (name.dialect()?, &name.spec()?.properties[slot]);
    let is = |class| spec.class == Class::Builtin(class);
    Some(match value {
        Param::Attribute(attribute) => attribute,
        Param::Type(ty) => ty.into(),
        Param::Attributes(items) => Attribute::array(items),
        Param::Ints(values) => Attribute::i64_array(values),
        Param::String(text) if is(BuiltinClass::FlatSymbolRefAttr) => Attribute::symbol_ref(text),
        Param::String(text) => text.into(),
        Param::Int(0) if is(BuiltinClass::UnitAttr) => return None,
        Param::Int(1) if is(BuiltinClass::UnitAttr) || spec.native_kind == Some(NativeKind::Unit) => Attribute::UNIT,
        Param::Int(number) => match &spec.class {
            Class::Attribute(wrapper) => {
                let definition = dialect.attribute_definition(wrapper.get(dialect.name().len() + 1..)?)?;
                definition.get_attribute(cx, &[value]).unwrap_or_else(|error| panic!("{}", error.message()))
            }
            _ => Attribute::integer(integer_type(cx, name, spec)?, number),
        },
        Param::Absent | Param::Types(_) | Param::List(_) => return None,
    })
}

fn integer_type(cx: &Context, name: OpName, spec: &'static PropertySpec) -> Option<Type> {
    let dialect = name.dialect()?;
    let width = match (&spec.style, &spec.native_kind) {
        (PropertyStyle::WithoutType(ty), _) => return eval::constant_type(cx, dialect, ty),
        (PropertyStyle::Enum(id), _) | (_, Some(NativeKind::Enum { id, .. })) => {
            dialect.spec().enumeration(*id).bit_width
        }
        (_, Some(NativeKind::Int { bits, .. })) => (*bits).into(),
        _ => 1,
    };
    Type::integer(width).ok()
}

#[track_caller]
fn checked(module: &mut Module, op: OpId, name: OpName) -> &mut Module {
    let actual = module.op(op).name();
    assert!(actual == name, "a setter of '{name}' was given a '{actual}'");
    module
}

#[track_caller]
pub fn set_property(module: &mut Module, op: OpId, name: OpName, slot: usize, value: Param<'_>) {
    let module = checked(module, op, name);
    let value = encode(module.context(), name, slot, value);
    module.set_property(op, slot, value);
}

#[track_caller]
pub fn set_operands(module: &mut Module, op: OpId, name: OpName, group: usize, values: &[ValueId]) {
    checked(module, op, name).set_operand_group(op, group, values);
}

#[track_caller]
pub fn set_operand_lists(module: &mut Module, op: OpId, name: OpName, group: usize, lists: &[&[ValueId]]) {
    set_operands(module, op, name, group, &lists.concat());
    if let Some(Arity::VariadicOfVariadic(slot)) = name.spec().map(|spec| spec.operands[group].arity) {
        set_property(module, op, name, slot.into(), list_sizes(lists));
    }
}

/// The property that says how the lists of a `VariadicOfVariadic` group divide.
pub fn list_sizes(lists: &[&[ValueId]]) -> Param<'static> {
    Param::Attribute(Attribute::i32_array(&lists.iter().map(|list| list.len() as i32).collect::<Vec<_>>()))
}

/// What a generated builder was given.
pub struct Parts<'a> {
    /// The types of each result group; `None` to infer them.
    pub results: Option<&'a [&'a [Type]]>,
    pub operands: &'a [&'a [ValueId]],
    pub properties: &'a [(usize, Param<'a>)],
    pub successors: &'a [&'a [BlockId]],
    pub variadic_regions: usize,
}

impl Parts<'_> {
    pub const NONE: Self = Self { results: None, operands: &[], properties: &[], successors: &[], variadic_regions: 0 };
}

#[track_caller]
pub fn build(builder: &mut (impl Build + ?Sized), name: OpName, parts: &Parts<'_>) -> OpId {
    let state = state_of(builder.module(), builder.location(), name, parts);
    builder.create(&state)
}

#[track_caller]
fn state_of(module: &Module, location: Location, name: OpName, parts: &Parts<'_>) -> OpState {
    fn sizes<T>(groups: &[&[T]]) -> smallvec::SmallVec<[usize; 8]> {
        groups.iter().map(|group| group.len()).collect()
    }
    let mut state = OpState::new(name, location);
    parts.operands.iter().for_each(|group| group.iter().for_each(|&operand| state.operands.push(operand)));
    parts.successors.iter().for_each(|group| group.iter().for_each(|&block| state.successors.push(block)));
    state.variadic_regions = parts.variadic_regions;
    if name.operand_segments_slot().is_some() {
        state.set_operand_segments(&sizes(parts.operands));
    }
    for &(slot, value) in parts.properties {
        state.properties[slot] = encode(module.context(), name, slot, value);
    }
    if let Some(results) = parts.results {
        results.iter().for_each(|group| group.iter().for_each(|&ty| state.result_types.push(ty)));
        if name.result_segments_slot().is_some() {
            state.set_result_segments(&sizes(results));
        }
    } else {
        infer_results(module, &mut state);
    }
    state
}

#[track_caller]
pub(crate) fn infer_results(module: &Module, state: &mut OpState) {
    let name = state.name();
    let mut operand_types = smallvec::SmallVec::<[Type; 8]>::new();
    for &operand in &state.operands {
        operand_types.push(module.value(operand).ty());
    }
    let mut inferred = Vec::new();
    let op = Inference::new(module.context(), name, &operand_types, &state.properties);
    if let Err(error) = eval::infer_result_types(op, &mut inferred) {
        panic!("the result types of '{name}' cannot be inferred: {}", error.message());
    }
    state.result_types.extend(inferred);
}
