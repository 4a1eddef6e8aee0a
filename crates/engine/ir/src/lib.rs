//! The IR of mlirs: the context, types, attributes, operations, symbols, interfaces and the verifier.
//!
//! It knows no syntax and no dialect but builtin. Use it through the `mlirs` crate.

mod affine;
mod attributes;
pub mod builtin;
mod context;
mod data_layout;
mod display;
mod dominance;
#[doc(hidden)]
pub mod eval;
mod extent;
#[doc(hidden)]
pub mod generated;
mod instance;
mod interfaces;
mod kept_text;
mod module;
#[doc(hidden)]
pub mod parallel;
mod reclaim;
mod registry;
#[doc(hidden)]
pub mod sort;
mod symbol_uses;
mod symbols;
mod types;
mod unfolding;
mod uniquer;
mod verify;

pub use affine::*;
pub use attributes::{
    AttrKind, Attribute, Blob, DenseArray, DenseElements, Dictionary, ElementBytes, ExternalResources, ExternalValue,
    Location, LocationKind, Name, NamedAttribute, Resource, is_same_text,
};
pub use context::{Context, ContextBuilder, MAX_NESTING};
pub use data_layout::{DataLayout, DataLayoutSpecInterface, DataLayoutTypeInterface, LayoutKey, TypeLayout};
pub use display::{Shown, Syntax, quoted_types};
pub use dominance::{Dominance, DominatorTree};
pub use extent::{Extent, MAX_INLINE_TUPLE};
pub use instance::{Child, Instance, MutablePart, Param};
pub use interfaces::*;
pub use kept_text::{KeptText, Piece, unescape};
pub use mlirs_number::{Float, FloatFormat, WideInt};
pub use mlirs_source::{Diagnostic, Position, Severity};
pub use module::*;
pub use reclaim::reclaim;
pub use registry::{
    Attached, Conventional, Definition, Dialect, DialectOwner, Extension, Hook, HookKind, OpFlags, OpName,
    StaticDialect,
};
pub use symbol_uses::SymbolUse;
pub use symbols::{SymbolTable, SymbolTableCollection, Visibility};
pub use types::{
    ComplexType, DYNAMIC, FunctionType, IntegerType, MAX_INTEGER_WIDTH, MemRefType, OpaqueType, RankedTensorType,
    Signedness, TupleType, Type, TypeKind, VectorType, element_count,
};
pub use verify::Unchecked;

/// A value, or the diagnostic that says why there is none.
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;
