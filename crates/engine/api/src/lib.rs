//! The documented API of the engine, at the paths that it has in the `mlirs` crate. Use it through that crate.
//!
//! The built-in dialects depend on this alone, so they can do nothing that a user's dialect cannot.

// Dialects and diagnostics.
pub use mlirs_ir::quoted_types;
pub use mlirs_ir::{
    Context, ContextBuilder, Definition, Dialect, DialectOwner, Extension, OpName, Result, StaticDialect, reclaim,
};
pub use mlirs_source::{
    Diagnostic, LoadError, MappedFile, Position, Renderer, Severity, SharedBytes, SourceFile, nearest_name,
};

// Types.
pub use mlirs_ir::{
    ComplexType, DYNAMIC, FunctionType, IntegerType, MAX_INTEGER_WIDTH, MemRefType, OpaqueType, RankedTensorType,
    Signedness, TupleType, Type, TypeKind, VectorType, element_count,
};

// Attributes, and what they hold.
pub use mlirs_ir::{
    AffineExpr, AffineKind, AffineMap, AffineOperator, AttrKind, Attribute, Blob, DenseArray, DenseElements,
    Dictionary, ElementBytes, ExternalResources, ExternalValue, Float, FloatFormat, Instance, IntegerSet, Location,
    LocationKind, MutablePart, Name, NamedAttribute, Param, Resource, WideInt,
};

pub use mlirs_number::Rounding;

// Ops: reading, building and editing.
pub use mlirs_ir::{
    Block, BlockId, Build, Builder, Edit, InsertionPoint, Mapping, Module, Op, OpId, OpKind, OpState, OpView, Region,
    RegionBody, RegionId, SharedBuilder, Unchecked, Use, Value, ValueId, Values, Walk,
};

// For side tables and caches.
pub use mlirs_ir::{Arena, Extent, Fingerprint, OpFlags, Shell};

// The ops of the builtin dialect.
pub use mlirs_ir::builtin::{ModuleOp, UnrealizedConversionCastOp};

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
        try_apply_patterns_greedily,
    };

    // Dialect conversion.
    pub use mlirs_pass::{
        Conversion, ConversionDriver, ConversionRewriter, ConversionStage, ConversionTarget, Failure,
        IntoPatternResult, Matched, PatternResult, TypeConverter,
    };

    // Passes and their manager.
    pub use mlirs_pass::{
        Analysis, ExtensionPasses, Observer, Pass, PassContext, PassInfo, PassManager, PassOptions, PassRecord,
        PassRegistry, eliminate_common_subexpressions, map_isolated,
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

/// Rewrite patterns that are data, and closures for the C++ that they call.
pub mod patterns {
    pub use mlirs_patterns::{
        ExtensionNatives, ExtensionPatterns, Item, LinkedPatterns, PatternInfo, PatternSet, Trace,
    };
}

/// MLIR's bytecode: reading it whole or a function at a time, writing it, and a dialect's own encodings.
pub mod bytecode {
    pub use mlirs_bytecode::{
        AttachEncoding, DialectEncoding, DialectUpgrade, EntryReader, EntryWriter, ExtensionUpgrades, LazyModule,
        VERSION, WriteOptions, is_bytecode, read, write,
    };
}
