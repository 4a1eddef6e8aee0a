//! The checks that a `.td` leaves to code.

use super::AsOp;
use crate::{Attribute, Context, Definition, Dialect, NamedAttribute, Op, OpName, Result, SymbolTableCollection, Type};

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

type Check<T> = fn(T) -> Result;
type OpCheck = fn(Op<'_>) -> Result;
type AttributeCheck = fn(Op<'_>, AttributeSite, NamedAttribute) -> Result;

#[doc(hidden)]
pub struct OpVerifier(pub OpCheck);
/// Tells whether the verdict on an op rests on its shell and types alone, so that it can be remembered. The arguments
/// and terminators of its regions count among those.
#[doc(hidden)]
pub struct ReadsOnlySignature(pub fn(Op<'_>) -> bool);
/// The same for the verdict on an op's use of symbols, within one table.
#[doc(hidden)]
pub struct UseRestsOnSignature(pub fn(Op<'_>) -> bool);
#[doc(hidden)]
pub struct RegionVerifier(pub OpCheck);
#[doc(hidden)]
pub struct TypeVerifier(pub Check<Type>);
#[doc(hidden)]
pub struct AttributeVerifier(pub Check<Attribute>);
#[doc(hidden)]
pub struct DiscardableVerifier(pub AttributeCheck);
#[doc(hidden)]
pub struct TypeInference {
    pub infer: fn(Inference<'_>) -> Result<Vec<Type>>,
    pub is_compatible: fn(&[Type], &[Type]) -> bool,
}

// Each of these returns `false`, and changes nothing, if there is such a hook already.
impl OpName {
    /// Attaches the check that `hasVerifier` asks for. Returns `false` if there is one already.
    pub fn attach_verifier(self, verify: OpCheck) -> bool {
        let is_new = self.hooks().insert(OpVerifier(verify));
        if self.has_plan() {
            crate::verify::forget_signatures();
        }
        is_new
    }

    /// Attaches the check that `hasRegionVerifier` asks for. Returns `false` if there is one already.
    pub fn attach_region_verifier(self, verify: OpCheck) -> bool {
        self.hooks().insert(RegionVerifier(verify))
    }

    /// Attaches result type inference. Returns `false` if there is some already.
    pub fn attach_type_inference<T: InferTypeOpInterface>(self) -> bool {
        self.hooks()
            .insert(TypeInference { infer: T::infer_return_types, is_compatible: T::is_compatible_return_types })
    }
}

impl Definition {
    /// Attaches the check that `genVerifyDecl` asks of a type. Returns `false` if there is one already.
    pub fn attach_type_verifier(self, verify: Check<Type>) -> bool {
        self.hooks().insert(TypeVerifier(verify))
    }

    /// Attaches the check that `genVerifyDecl` asks of an attribute. Returns `false` if there is one already.
    pub fn attach_attribute_verifier(self, verify: Check<Attribute>) -> bool {
        self.hooks().insert(AttributeVerifier(verify))
    }
}

impl Dialect {
    /// Attaches a check of the discardable attributes named `dialect.…` on any op. Returns `false` if there is one.
    pub fn attach_discardable_verifier(self, verify: AttributeCheck) -> bool {
        self.hooks().insert(DiscardableVerifier(verify))
    }
}
