//! Lowering every dialect at once.

use mlirs::dialects::{arith, cf, complex, func, index, llvm, math, memref, scf, ub};
use mlirs::pass::Conversion;
use mlirs::{Context, Extension, Module, ModuleOp, Op, Result, StaticDialect};

use crate::llvm_common::{AddLlvmPatterns, LlvmOptions, for_each_layout, llvm_conversion};
use crate::options::JitOptions;
use crate::{
    arith_to_llvm, async_to_llvm, async_to_runtime, cf_to_llvm, complex_to_llvm, func_to_llvm, index_to_llvm,
    math_to_libm, math_to_llvm, math_to_scf, memref_to_llvm, scf_to_cf, scf_to_threads, size_checks, tensors,
    ub_to_llvm,
};

struct Contribution(AddLlvmPatterns);

/// Makes a lowering part of an [`Extension`].
pub trait ExtensionLowering {
    /// Contributes patterns and type rules to `--convert-to-llvm` and [`to_llvm`], in each context with the extension.
    /// They are tried before the built-in ones.
    fn lowers_to_llvm(self, add_patterns: AddLlvmPatterns) -> Self;
}

impl ExtensionLowering for Extension {
    fn lowers_to_llvm(self, add_patterns: AddLlvmPatterns) -> Self {
        let name = self.name();
        self.provides(name, Contribution(add_patterns))
    }
}

/// What each built-in dialect contributes.
static BUILT_IN: [(&StaticDialect, AddLlvmPatterns); 9] = [
    (&arith::DIALECT, arith_to_llvm::add_patterns),
    (&cf::DIALECT, cf_to_llvm::add_patterns),
    (&complex::DIALECT, complex_to_llvm::add_patterns),
    (&func::DIALECT, func_to_llvm::add_patterns),
    (&index::DIALECT, index_to_llvm::add_patterns),
    (&math::DIALECT, add_math_patterns),
    (&memref::DIALECT, memref_to_llvm::add_patterns),
    (&scf::DIALECT, scf_to_cf::add_patterns),
    (&ub::DIALECT, ub_to_llvm::add_patterns),
];

/// The C library serves only what LLVM has no intrinsic for.
fn add_math_patterns(conversion: &mut Conversion<'_>, options: &LlvmOptions) {
    math_to_llvm::add_patterns(conversion, options);
    math_to_libm::add_patterns(conversion, options);
    math_to_scf::add_patterns(conversion, options);
}

/// What makes up `--convert-to-llvm`, each under the name of its dialect or extension.
pub(crate) fn contributions(cx: &Context) -> impl Iterator<Item = (&'static str, AddLlvmPatterns)> {
    let provided =
        cx.extensions().flat_map(|extension| extension.provided().map(|&Contribution(add)| (extension.name(), add)));
    provided.chain(BUILT_IN.map(|(dialect, add)| (dialect.name(), add)))
}

/// Adds the patterns of `--convert-to-llvm` to a conversion from [`llvm_conversion`].
pub fn add_llvm_patterns(cx: &Context, conversion: &mut Conversion<'_>, options: &LlvmOptions) {
    for (_, add_patterns) in contributions(cx) {
        add_patterns(conversion, options);
    }
}

/// Lowers whatever is not yet in the `llvm` dialect, after giving tensors their buffers. The module must be valid.
///
/// An op that cannot be lowered is an error that names it and says why, at its location. The module is then partly
/// lowered.
pub fn to_llvm(module: &mut Module) -> Result {
    to_llvm_for_jit(module, JitOptions::default())
}

/// As [`to_llvm`], for code that the JIT is to run.
pub fn to_llvm_for_jit(module: &mut Module, options: JitOptions) -> Result {
    let root = module.root().id();
    if module.walk().all(is_lowered) {
        return Ok(());
    }
    tensors::lower(module, options)?;
    if options.checks_sizes {
        size_checks::add(module);
    }
    let grains = if options.uses_runtime { scf_to_threads::outline(module) } else { Default::default() };
    if module.walk().any(async_to_llvm::involves_async) {
        async_to_runtime::lower(module, root)?;
        async_to_llvm::lower(module, root)?;
    }
    let uses_runtime = options.uses_runtime;
    for_each_layout(module, root, |module, scope, options| {
        let mut conversion = llvm_conversion(module.context(), &options);
        if uses_runtime {
            cf_to_llvm::add_jit_patterns(&mut conversion);
            math_to_llvm::add_jit_patterns(&mut conversion);
        }
        add_llvm_patterns(module.context(), &mut conversion, &options);
        conversion.apply_full(module, scope)
    })?;
    scf_to_threads::dispatch(module, &grains)?;
    match module.root() {
        root if is_lowered(root) => Ok(()),
        root => Err(root.error("cannot be lowered unless it is inside a module")),
    }
}

fn is_lowered(op: Op<'_>) -> bool {
    op.name().namespace() == llvm::DIALECT.name() || op.is::<ModuleOp>()
}
