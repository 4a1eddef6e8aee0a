//! Interfaces: object-safe traits that typed views implement, found from an untyped op, type or attribute.

mod call;
mod control_flow;
mod hooks;
mod naming;

use std::any::type_name;
use std::marker::PhantomData;

pub use call::{CallOpInterface, CallableOpInterface, Callee};
pub use control_flow::{
    BranchOpInterface, RegionBranchOpInterface, RegionBranchTerminatorOpInterface, RegionSuccessor, SuccessorOperands,
};
pub use hooks::*;
pub use naming::{AsmNames, OpAsmOpInterface};

use crate::registry::Stored;
use crate::{Attached, Attribute, Context, Definition, HookKind, Module, Op, OpName, Type};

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

struct OpModel<I: ?Sized>(PhantomData<I>);

impl<I: OpInterface + ?Sized> HookKind for OpModel<I> {
    type Code = dyn for<'a> Fn(Op<'a>) -> Box<I::Object<'a>> + Send + Sync;
    const NOUN: &'static str = "interface";
}

/// `T` is `Type` or `Attribute`.
struct Model<T, I: ?Sized>(PhantomData<T>, PhantomData<I>);

impl<T: 'static, I: ?Sized + 'static> HookKind for Model<T, I> {
    type Code = dyn Fn(T) -> Box<I> + Send + Sync;
    const NOUN: &'static str = "interface";
}

impl OpName {
    /// Gives ops of this kind the interface `I`, by the rules of [`attach_hook`](Self::attach_hook).
    #[track_caller]
    pub fn attach<I: OpInterface + ?Sized>(
        self,
        model: impl for<'a> Fn(Op<'a>) -> Box<I::Object<'a>> + Send + Sync + 'static,
    ) -> bool {
        self.attach_hook::<OpModel<I>>(Attached::named(type_name::<I>(), model))
    }

    /// Whether the dialect itself has an implementation of `I` attached. [`Context::has_interface`] also sees those of
    /// extensions.
    pub fn has_attached<I: OpInterface + ?Sized>(self) -> bool {
        let _alive = self.dialect().map(crate::Dialect::owner);
        self.own_hooks().get::<Stored<OpModel<I>>>().is_some()
    }
}

impl Context {
    /// Whether an implementation of `I` is attached to ops of the kind `name`.
    #[inline]
    pub fn has_interface<I: OpInterface + ?Sized>(&self, name: OpName) -> bool {
        self.op_hook::<OpModel<I>>(name).is_some()
    }
}

impl<'a> Op<'a> {
    /// This op as the interface `I`, if it implements it.
    #[inline]
    pub fn interface<I: OpInterface + ?Sized>(self) -> Option<Box<I::Object<'a>>> {
        match self.hook::<OpModel<I>>() {
            Some(model) => Some(model(self)),
            None => I::from_declaration(self),
        }
    }

    /// Whether an implementation of `I` is attached.
    #[inline]
    pub fn has_interface<I: OpInterface + ?Sized>(self) -> bool {
        self.context().has_interface::<I>(self.name())
    }
}

impl Module {
    /// Every op that implements the interface `I`, each before its content.
    pub fn walk_interface<I: OpInterface + ?Sized>(&self) -> impl Iterator<Item = Box<I::Object<'_>>> {
        self.walk().filter_map(Op::interface::<I>)
    }
}

impl Definition {
    /// Gives types of this kind the interface `I`, a `dyn Trait`.
    #[track_caller]
    pub fn attach_to_type<I: ?Sized + 'static>(self, model: impl Fn(Type) -> Box<I> + Send + Sync + 'static) -> bool {
        self.attach_hook::<Model<Type, I>>(Attached::named(type_name::<I>(), model))
    }

    /// Gives attributes of this kind the interface `I`, a `dyn Trait`.
    #[track_caller]
    pub fn attach_to_attribute<I: ?Sized + 'static>(
        self,
        model: impl Fn(Attribute) -> Box<I> + Send + Sync + 'static,
    ) -> bool {
        self.attach_hook::<Model<Attribute, I>>(Attached::named(type_name::<I>(), model))
    }

    fn interface<T: 'static, I: ?Sized + 'static>(self, instance: T) -> Option<Box<I>> {
        let _alive = self.dialect().owner();
        Some(self.hook::<Model<T, I>>()?(instance))
    }
}

impl Type {
    /// This type as the interface `I`, if it implements it.
    pub fn interface<I: ?Sized + 'static>(self) -> Option<Box<I>> {
        self.instance()?.definition().interface(self)
    }
}

impl Attribute {
    /// This attribute as the interface `I`, if it implements it.
    pub fn interface<I: ?Sized + 'static>(self) -> Option<Box<I>> {
        self.instance()?.definition().interface(self)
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
