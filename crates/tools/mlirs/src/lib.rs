//! MLIR in Rust, with no LLVM to install.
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
//! | rewrite it with patterns from files | [`patterns`] |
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
//! | `load` | reading dialects and patterns from files at run time; the only feature that is on by default |
//! | `transforms`, `lower`, `models`, `export`, `jit` | the modules of those names |

#[cfg(feature = "load")]
mod describe;
pub mod dialects;
#[cfg(feature = "load")]
mod load;
pub mod patterns;
mod setup;

#[cfg(feature = "load")]
pub use describe::op_descriptions;
#[cfg(feature = "load")]
pub use load::{DialectLoader, LoadDialect, LoadedDialects};
#[doc(inline)]
pub use mlirs_engine::*;
#[doc(inline)]
pub use mlirs_interfaces as interfaces;
#[doc(inline)]
pub use mlirs_support as support;
pub use setup::{BuiltInDialects, ReadModule};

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
        Arguments, Compiler, Element, Executable, Function, InstructionSet, Kernel, MAX_THREADS, Return, Scalar,
        Tensor, live_async_objects, set_thread_count, wait_for_async_tasks,
    };
}

/// Lowering the built-in dialects to the `llvm` dialect. It needs the feature `lower`.
#[cfg(feature = "lower")]
pub mod lower {
    pub use mlirs_lower::{passes, to_llvm};

    // What the lowering of another dialect builds on.
    pub use mlirs_lower::{
        AddLlvmPatterns, BuildLlvm, BuildOps, ExtensionLowering, LlvmOptions, LlvmRewriter, MemRefDescriptor,
        add_llvm_patterns, llvm_conversion, llvm_conversion_pass, llvm_type_converter, one_to_one,
    };
}

/// Running the models that frameworks export. It needs the feature `models`.
#[cfg(feature = "models")]
pub mod models {
    pub use mlirs_lower_ml::{Flops, estimate_flops, specialize_stablehlo, specialize_tosa, stablehlo_refusals};
}

/// Passes that tidy up functions, loops and memrefs. It needs the feature `transforms`.
#[cfg(feature = "transforms")]
pub mod transforms {
    pub use mlirs_transforms::*;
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
        Region, RegionBody, RegionId, SharedBuilder, SymbolTableCollection, Type, Value, ValueId, Values,
    };
}
