//! The checks that a `.td` leaves to code.

use super::AsOp;
use crate::{
    Attached, Attribute, Child, Context, Definition, Dialect, NamedAttribute, Op, OpName, Result,
    SymbolTableCollection, Type,
};

/// `hasVerifier` on an op, `genVerifyDecl` on a type or attribute. It runs once everything declared holds.
#[diagnostic::on_unimplemented(note = "the `.td` of `{Self}` sets `hasVerifier` or `genVerifyDecl`")]
pub trait Verify {
    /// Checks what the `.td` cannot state. An op's regions have not been checked yet.
    fn verify(self) -> Result;
}

/// `hasRegionVerifier` on an op.
#[diagnostic::on_unimplemented(note = "the `.td` of `{Self}` sets `hasRegionVerifier`")]
pub trait VerifyRegions {
    /// Checks the op once everything inside it has been checked.
    fn verify_regions(self) -> Result;
}

/// An op that refers to symbols.
pub trait SymbolUserOpInterface<'a>: AsOp<'a> {
    /// Checks its references, once every op in the symbol table has been checked.
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result;
}

crate::op_interface!(SymbolUserOpInterface);

/// An op that converts its operands to other types.
pub trait CastOpInterface<'a>: AsOp<'a> {
    /// Whether an op of this kind can turn `inputs` into `outputs`.
    fn are_cast_compatible(&self, inputs: &[Type], outputs: &[Type]) -> bool;
}

crate::op_interface!(CastOpInterface);

/// What is known of an op before its result types are. It has not been verified.
#[derive(Clone, Copy, Debug)]
pub struct Inference<'a> {
    cx: &'a Context,
    name: OpName,
    operand_types: &'a [Type],
    properties: &'a [Option<Attribute>],
}

impl<'a> Inference<'a> {
    #[doc(hidden)]
    pub fn new(cx: &'a Context, name: OpName, operand_types: &'a [Type], properties: &'a [Option<Attribute>]) -> Self {
        Self { cx, name, operand_types, properties }
    }

    /// The context.
    pub fn context(self) -> &'a Context {
        self.cx
    }

    /// The kind of op.
    pub fn name(self) -> OpName {
        self.name
    }

    /// The type of each operand.
    pub fn operand_types(self) -> &'a [Type] {
        self.operand_types
    }

    /// The types of the operand group at this position in the `.td`.
    pub fn operand_group(self, index: usize) -> &'a [Type] {
        &self.operand_types[self.name.operand_range(index, self.operand_types.len(), self.properties)]
    }

    /// The property with this name.
    pub fn attribute(self, name: &str) -> Option<Attribute> {
        self.properties[self.name.spec()?.property_index(name)?]
    }

    #[doc(hidden)]
    pub fn properties(self) -> &'a [Option<Attribute>] {
        self.properties
    }
}

/// `InferTypeOpInterface`, where the `.td` cannot tell the result types itself.
pub trait InferTypeOpInterface {
    /// The type of each result.
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>>;

    /// Whether an op may have `actual` types where `inferred` ones were found.
    fn is_compatible_return_types(inferred: &[Type], actual: &[Type]) -> bool {
        inferred == actual
    }
}

/// Where a dialect's discardable attribute stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttributeSite {
    /// On the op.
    Op,
    /// On this argument of a function.
    Argument(usize),
    /// On this result of a function.
    Result(usize),
}

/// Declares a [`HookKind`](crate::HookKind): `pub Name("noun") = Code`.
#[macro_export]
macro_rules! hook_kind {
    ($($(#[$attribute:meta])* $visibility:vis $name:ident($noun:literal) = $code:ty;)*) => {$(
        $(#[$attribute])*
        $visibility struct $name;

        impl $crate::HookKind for $name {
            type Code = $code;
            const NOUN: &'static str = $noun;
        }
    )*};
}

hook_kind! {
    /// What [`OpName::attach_verifier`] attaches.
    pub OpVerifier("verifier") = dyn Fn(Op<'_>) -> Result + Send + Sync;
    /// What [`OpName::attach_region_verifier`] attaches.
    pub RegionVerifier("region verifier") = dyn Fn(Op<'_>) -> Result + Send + Sync;
    /// What [`Definition::attach_type_verifier`] attaches.
    pub TypeVerifier("verifier") = dyn Fn(Type) -> Result + Send + Sync;
    /// What [`Definition::attach_attribute_verifier`] attaches.
    pub AttributeVerifier("verifier") = dyn Fn(Attribute) -> Result + Send + Sync;
    pub(crate) TensorEncodingVerifier("verifier of its use as a tensor's encoding") =
        dyn Fn(Attribute, &[i64], Type) -> Result + Send + Sync;
    /// What [`OpName::attach_type_inference`] attaches.
    pub TypeInference("type inference") = InferenceFunctions;
    #[doc(hidden)]
    pub AliasName("alias") = dyn Fn(Child) -> Option<String> + Send + Sync;
    pub(crate) DiscardableVerifier("verifier of discardable attributes") =
        dyn Fn(Op<'_>, AttributeSite, NamedAttribute) -> Result + Send + Sync;
    pub(crate) CacheableVerifier("rule for caching its verifier") = dyn Fn(Op<'_>) -> bool + Send + Sync;
    pub(crate) CacheableSymbolUses("rule for caching its symbol uses") = dyn Fn(Op<'_>) -> bool + Send + Sync;
}

/// The methods of an [`InferTypeOpInterface`].
pub struct InferenceFunctions {
    pub(crate) infer: fn(Inference<'_>) -> Result<Vec<Type>>,
    pub(crate) is_compatible: fn(&[Type], &[Type]) -> bool,
}

/// These follow the rules of [`attach_hook`](Self::attach_hook).
impl OpName {
    /// Attaches the check that `hasVerifier` asks for.
    #[track_caller]
    pub fn attach_verifier(self, verify: impl Fn(Op<'_>) -> Result + Send + Sync + 'static) -> bool {
        self.attach_hook::<OpVerifier>(Attached::new(verify))
    }

    /// Attaches the check that `hasRegionVerifier` asks for.
    #[track_caller]
    pub fn attach_region_verifier(self, verify: impl Fn(Op<'_>) -> Result + Send + Sync + 'static) -> bool {
        self.attach_hook::<RegionVerifier>(Attached::new(verify))
    }

    /// Attaches result type inference.
    #[track_caller]
    pub fn attach_type_inference<T: InferTypeOpInterface>(self) -> bool {
        let functions =
            InferenceFunctions { infer: T::infer_return_types, is_compatible: T::is_compatible_return_types };
        self.attach_hook::<TypeInference>(Attached::new(functions))
    }

    /// Promises that the op's verifiers read nothing but its own attributes and types, and those of its regions'
    /// arguments and terminators. They then run once for all ops that agree in those.
    #[track_caller]
    pub fn cache_verifier(self) {
        self.cache_verifier_if(|_| true);
    }

    /// Makes the promise of [`cache_verifier`](Self::cache_verifier) for the ops of which `holds` is true.
    #[track_caller]
    pub fn cache_verifier_if(self, holds: impl Fn(Op<'_>) -> bool + Send + Sync + 'static) {
        self.attach_hook::<CacheableVerifier>(Attached::new(holds));
    }

    /// Promises that where `holds` is true, the op's [`SymbolUserOpInterface`] reads nothing but its symbols, and its
    /// own attributes and types. It then runs once for all ops in a symbol table that agree in those.
    #[track_caller]
    pub fn cache_symbol_uses_if(self, holds: impl Fn(Op<'_>) -> bool + Send + Sync + 'static) {
        self.attach_hook::<CacheableSymbolUses>(Attached::new(holds));
    }
}

/// These follow the rules of [`attach_hook`](Self::attach_hook).
impl Definition {
    /// Attaches the check that `genVerifyDecl` asks of a type.
    #[track_caller]
    pub fn attach_type_verifier(self, verify: impl Fn(Type) -> Result + Send + Sync + 'static) -> bool {
        self.attach_hook::<TypeVerifier>(Attached::new(verify))
    }

    /// Attaches the check that `genVerifyDecl` asks of an attribute.
    #[track_caller]
    pub fn attach_attribute_verifier(self, verify: impl Fn(Attribute) -> Result + Send + Sync + 'static) -> bool {
        self.attach_hook::<AttributeVerifier>(Attached::new(verify))
    }

    /// Attaches the check that `VerifiableTensorEncoding` asks of an attribute. It gets the attribute, and the shape and
    /// element type of each tensor type that is made with it.
    #[track_caller]
    pub fn attach_tensor_encoding_verifier(
        self,
        verify: impl Fn(Attribute, &[i64], Type) -> Result + Send + Sync + 'static,
    ) -> bool {
        self.attach_hook::<TensorEncodingVerifier>(Attached::new(verify))
    }
}

impl Dialect {
    /// Attaches a check of the discardable attributes named `dialect.…` on any op.
    #[track_caller]
    pub fn attach_discardable_verifier(
        self,
        verify: impl Fn(Op<'_>, AttributeSite, NamedAttribute) -> Result + Send + Sync + 'static,
    ) -> bool {
        self.attach_hook::<DiscardableVerifier>(Attached::new(verify))
    }
}
