//! MLIR in safe Rust, with no LLVM to install.
//!
//! ```
//! use mlirs::dialects::arith::{AddIOp, MulIOp};
//! use mlirs::prelude::*;
//!
//! let cx = Context::builder().built_in_dialects().build();
//! let mut module = Module::parse(&cx, "
//!     func.func @double(%x: i32) -> i32 {
//!       %two = arith.constant 2 : i32
//!       %y = arith.muli %x, %two : i32
//!       return %y : i32
//!     }")?;
//!
//! // Read through views, which borrow the module, and keep ids, which do not.
//! let product = module.walk().of::<MulIOp>().next().unwrap();
//! let (product, x) = (product.id(), product.lhs().id());
//!
//! let mut builder = Builder::new(&mut module, InsertionPoint::Before(product));
//! let sum = AddIOp::build(&mut builder, x, x);
//! let sum = builder.result(sum);
//! module.replace_op(product, &[sum]);
//!
//! module.verify()?;
//! assert!(module.to_string().contains("arith.addi %arg0, %arg0 : i32"));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | choose dialects | [`Context`], [`BuiltInDialects`], [`dialects`] |
//! | read and write IR | [`ReadModule`], `Display`, [`text`], [`bytecode`] |
//! | look at IR | [`Module`], [`Op`], [`Value`], [`Block`], [`Region`] |
//! | change IR | [`Builder`], the methods of [`Module`], [`pass`] |
//! | make types and attributes | [`Type`], [`Attribute`], and wrappers such as [`IntegerType`] |
//! | follow symbols and calls | [`SymbolTableCollection`], [`Op::symbol_uses`], [`CallOpInterface`] |
//! | define a dialect in `.td` | the `mlirs-codegen` crate, [`Verify`], [`text::CustomOpSyntax`] |
//! | make your own `opt` tool | the `mlirs-driver` crate |
//!
//! Bad input gives a [`Diagnostic`]. A bug in the caller, such as the id of an erased op, panics at the caller's line.
//!
//! | Cargo feature | Adds |
//! | --- | --- |
//! | `arith`, `func`, `llvm`… | that built-in dialect, and those that it needs |
//! | `all-dialects` | every built-in dialect |
//! | `load` | reading dialects from `.td` at run time; the only feature that is on by default |
//! | `lower`, `export`, `jit` | the modules of those names |

#[cfg(feature = "load")]
mod describe;
#[cfg(feature = "load")]
mod load;
mod setup;

#[cfg(feature = "load")]
pub use describe::op_descriptions;
#[cfg(feature = "load")]
pub use load::{DialectLoader, LoadDialect, LoadedDialects};
#[doc(inline)]
pub use mlirs_dialects as dialects;
pub use setup::{BuiltInDialects, ReadModule};

// Dialects and diagnostics.
pub use mlirs_ir::{
    Context, ContextBuilder, Definition, Dialect, DialectOwner, Extension, OpName, Result, StaticDialect, reclaim,
};
pub use mlirs_source::{Diagnostic, LoadError, MappedFile, Position, Renderer, Severity, SharedBytes, SourceFile};

// Types.
pub use mlirs_ir::{
    ComplexType, DYNAMIC, FunctionType, IntegerType, MemRefType, OpaqueType, RankedTensorType, Signedness, TupleType,
    Type, TypeKind, VectorType, element_count,
};

// Attributes, and what they hold.
pub use mlirs_ir::{
    AffineExpr, AffineKind, AffineMap, AffineOperator, AttrKind, Attribute, Blob, DenseArray, DenseElements,
    Dictionary, ElementBytes, ExternalResources, ExternalValue, Float, FloatFormat, Instance, IntegerSet, Location,
    LocationKind, MutablePart, Name, NamedAttribute, Param, Resource, WideInt,
};

// Ops: reading, building and editing.
pub use mlirs_ir::{
    Block, BlockId, Build, Builder, Edit, InsertionPoint, Mapping, Module, Op, OpId, OpState, OpView, Region, RegionId,
    Use, Value, ValueId, Values, Walk,
};

// Sizes and alignments.
pub use mlirs_ir::{DataLayout, DataLayoutSpecInterface, DataLayoutTypeInterface, LayoutKey, TypeLayout};

// Symbols and dominance.
pub use mlirs_ir::{Dominance, DominatorTree, SymbolTable, SymbolTableCollection, SymbolUse, Visibility};

// Interfaces and hooks.
pub use mlirs_ir::{
    AsOp, AsmNames, AttributeSite, BranchOpInterface, CallOpInterface, CallableOpInterface, Callee, CastOpInterface,
    InferTypeOpInterface, Inference, OpAsmOpInterface, OpInterface, RegionBranchOpInterface,
    RegionBranchTerminatorOpInterface, RegionSuccessor, SuccessorOperands, SymbolUserOpInterface, Verify,
    VerifyRegions, op_interface,
};

// Kinds of hook.
pub use mlirs_ir::{
    Attached, AttributeVerifier, Hook, HookKind, InferenceFunctions, OpVerifier, RegionVerifier, TypeInference,
    TypeVerifier, hook_kind,
};

#[doc(hidden)]
pub use mlirs_ir::generated;

/// MLIR's text format: options for reading and writing it, and all that custom syntax needs.
pub mod text {
    pub use mlirs_text::{
        Argument, AttachDirectives, AttachOpSyntax, AttachSyntax, CustomOpSyntax, CustomSyntax, Delimiter, MAX_NESTING,
        Mark, MixedIndices, OpDirective, OpParser, OpPrinter, Operand, ParamDirective, ParamValue, ParseOptions,
        Parsed, ParsedArguments, Parser, PrintOptions, PrintedArguments, Printer, RegionStyle, Reproducer, Signature,
        parse_attribute, parse_module, parse_type, print_op, write_op,
    };
}

/// Transforming IR: folds, patterns, passes and the pass manager.
pub mod pass {
    // Folds and patterns.
    pub use mlirs_pass::{
        AttachFolder, AttachMaterializer, AttachPatterns, Canonicalize, Fold, FoldResult, Folded, GreedyOptions,
        GreedyOutcome, Listener, Materializer, Pattern, Patterns, RegionSimplification, Rewriter,
        apply_patterns_greedily, apply_patterns_with_listener, constant_value, op_constant,
    };

    // Dialect conversion.
    pub use mlirs_pass::{Conversion, ConversionRewriter, ConversionTarget, TypeConverter};

    // Passes and their manager.
    pub use mlirs_pass::{
        Analysis, ExtensionPasses, Observer, Pass, PassContext, PassInfo, PassManager, PassOptions, PassRecord,
        PassRegistry,
    };

    // Analyses.
    pub use mlirs_pass::{CallEdge, CallGraph, CallNode, CallTarget, Dataflow, SparseAnalysis, Transfer};

    // Effects.
    pub use mlirs_pass::{
        ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface, Speculatability, allocates_on_stack,
        effects_of, frees_stack, is_memory_effect_free, is_pure, is_removable, is_speculatable, is_trivially_dead,
    };

    // What the stock passes ask of a dialect.
    pub use mlirs_pass::{
        AlwaysInline, AttachInliner, AttachPromoter, DialectInliner, DialectPromoter, InlinedCall, LoopLikeOpInterface,
        MemorySlot, SlotUse,
    };
}

/// Writing the `llvm` dialect as LLVM IR. It needs the `export` feature.
#[cfg(feature = "export")]
pub mod export {
    pub use mlirs_export::{LlvmIr, to_llvm_ir};
}

/// Compiling the `llvm` dialect to machine code, and calling it. It needs the `jit` feature.
#[cfg(feature = "jit")]
pub mod jit {
    #[doc(hidden)]
    pub use mlirs_jit::program;
    pub use mlirs_jit::{
        Arguments, Compiler, Executable, Function, Return, Scalar, live_async_objects, wait_for_async_tasks,
    };
}

/// Lowering the built-in dialects to the `llvm` dialect. It needs the feature `lower`.
#[cfg(feature = "lower")]
pub mod lower {
    pub use mlirs_lower::{passes, to_llvm};
}

/// What most code that reads or builds IR needs: `use mlirs::prelude::*`.
pub mod prelude {
    #[cfg(feature = "load")]
    #[doc(no_inline)]
    pub use crate::LoadDialect;
    #[doc(no_inline)]
    pub use crate::{
        AsOp, Attribute, Block, BlockId, Build, Builder, BuiltInDialects, CallOpInterface, CallableOpInterface,
        Context, Diagnostic, Extension, InsertionPoint, Location, Module, Name, Op, OpId, OpState, OpView, ReadModule,
        Region, RegionId, SymbolTableCollection, Type, Value, ValueId, Values,
    };
}

/// MLIR's bytecode: reading it whole or a function at a time, writing it, and a dialect's own encodings.
pub mod bytecode {
    pub use mlirs_bytecode::{
        AttachEncoding, DialectEncoding, EntryReader, EntryWriter, LazyModule, VERSION, WriteOptions, is_bytecode,
        read, write,
    };
}
