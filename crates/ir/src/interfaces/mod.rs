//! Interfaces: object-safe traits that typed views implement, found from an untyped op, type or attribute.

mod call;
mod control_flow;
mod hooks;
mod naming;

pub use call::{CallOpInterface, CallableOpInterface, Callee};
pub use control_flow::{
    BranchOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionSuccessor, SuccessorOperands,
};
pub use hooks::*;
pub use naming::{AsmNames, OpAsmOpInterface};

use crate::{Attribute, Definition, Module, Op, OpName, Type};

/// Marks `dyn Trait<'static>` as an op interface; [`op_interface!`](crate::op_interface) implements it.
pub trait OpInterface: 'static {
    /// The trait object for an op that is borrowed for `'a`.
    type Object<'a>: ?Sized + 'a;

    /// An implementation for ops that have none attached, from what their `.td` says.
    fn from_declaration(_op: Op<'_>) -> Option<Box<Self::Object<'_>>> {
        None
    }
}

/// Makes a trait with one lifetime an op interface, so that `op.interface::<dyn Trait>()` finds it.
#[macro_export]
macro_rules! op_interface {
    ($name:ident) => {
        impl $crate::OpInterface for dyn $name<'static> {
            type Object<'a> = dyn $name<'a> + 'a;
        }
    };
}

struct OpModel<I: OpInterface + ?Sized>(for<'a> fn(Op<'a>) -> Box<I::Object<'a>>);
struct TypeModel<I: ?Sized>(fn(Type) -> Box<I>);
struct AttributeModel<I: ?Sized>(fn(Attribute) -> Box<I>);

impl OpName {
    /// Gives ops of this kind the interface `I`, in every context, as a trait `impl` would. Returns `false`, and changes
    /// nothing, if they have it already.
    pub fn attach<I: OpInterface + ?Sized>(self, model: for<'a> fn(Op<'a>) -> Box<I::Object<'a>>) -> bool {
        self.hooks().insert(OpModel::<I>(model))
    }

    /// Whether an implementation of `I` is attached.
    pub fn has_attached<I: OpInterface + ?Sized>(self) -> bool {
        self.hooks().get::<OpModel<I>>().is_some()
    }
}

impl<'a> Op<'a> {
    /// This op as the interface `I`, if it implements it.
    #[inline]
    pub fn interface<I: OpInterface + ?Sized>(self) -> Option<Box<I::Object<'a>>> {
        match self.name().hooks().get::<OpModel<I>>() {
            Some(model) => Some(model.0(self)),
            None => I::from_declaration(self),
        }
    }
}

impl Module {
    /// Every op that implements the interface `I`, each before its content.
    pub fn walk_interface<I: OpInterface + ?Sized>(&self) -> impl Iterator<Item = Box<I::Object<'_>>> {
        self.walk().filter_map(Op::interface::<I>)
    }
}

impl Definition {
    /// Gives types of this kind the interface `I`, a `dyn Trait`. Returns `false` if they have it already.
    pub fn attach_to_type<I: ?Sized + 'static>(self, model: fn(Type) -> Box<I>) -> bool {
        self.hooks().insert(TypeModel(model))
    }

    /// Gives attributes of this kind the interface `I`, a `dyn Trait`. Returns `false` if they have it already.
    pub fn attach_to_attribute<I: ?Sized + 'static>(self, model: fn(Attribute) -> Box<I>) -> bool {
        self.hooks().insert(AttributeModel(model))
    }
}

impl Type {
    /// This type as the interface `I`, if it implements it.
    pub fn interface<I: ?Sized + 'static>(self) -> Option<Box<I>> {
        Some(self.instance()?.definition().hooks().get::<TypeModel<I>>()?.0(self))
    }
}

impl Attribute {
    /// This attribute as the interface `I`, if it implements it.
    pub fn interface<I: ?Sized + 'static>(self) -> Option<Box<I>> {
        Some(self.instance()?.definition().hooks().get::<AttributeModel<I>>()?.0(self))
    }
}

/// The base of every op interface: the way back to the op. Every typed view has it.
pub trait AsOp<'a> {
    /// The untyped op.
    fn as_op(&self) -> Op<'a>;
}

impl<'a, T: crate::OpView<'a>> AsOp<'a> for T {
    #[inline]
    fn as_op(&self) -> Op<'a> {
        self.op()
    }
}
