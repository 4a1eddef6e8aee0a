//! The passes, under MLIR's names.

use std::sync::{Arc, Mutex, PoisonError};

use mlirs::pass::{Conversion, Pass, PassContext, PassInfo, PassOptions};
use mlirs::{Context, Diagnostic, Module, Op, OpId, Result};

use crate::MODULE;
use crate::llvm_common::{AddLlvmPatterns, LlvmOptions, MAX_INDEX_WIDTH, for_each_layout, llvm_conversion};
use crate::to_llvm::{add_llvm_patterns, contributions, to_llvm};
use crate::{
    arith_expand, arith_to_llvm, async_to_llvm, async_to_runtime, cf_to_llvm, complex_to_llvm, complex_to_standard,
    func_to_llvm, index_to_llvm, math_expand, math_to_libm, math_to_llvm, memref_to_llvm, scf_to_async, scf_to_cf,
    ub_to_llvm,
};

const INDEX_WIDTH: &str = "index-bitwidth";
const BARE_POINTERS: &str = "use-bare-ptr-memref-call-conv";
const ALIGNED_ALLOC: &str = "use-aligned-alloc";
const FILTER: &str = "filter-dialects";

/// Which ops a pass converts, and how far.
#[derive(Default)]
enum Scope {
    /// Those of every dialect that contributes patterns.
    #[default]
    Everything,
    /// Those of some such dialects, all the way to the `llvm` dialect.
    Dialects(Vec<String>),
    /// Those of some patterns, all the way.
    Conversion(AddLlvmPatterns),
    /// Those of some patterns, whose new ops are left as they are.
    Expansion(AddLlvmPatterns),
}

/// A pass that sweeps once, and leaves what it cannot convert.
#[derive(Default)]
struct Sweep {
    scope: Scope,
    /// `None` follows the data layout.
    index_width: Option<u32>,
    uses_bare_pointers: bool,
    uses_aligned_alloc: bool,
    /// A nested pipeline runs the pass on each function, and building a conversion costs more than most of those.
    last_built: Mutex<Option<(Context, LlvmOptions, Arc<Conversion<'static>>)>>,
}

impl Sweep {
    fn conversion(&self, cx: &Context, layout: LlvmOptions) -> Result<Arc<Conversion<'static>>> {
        let mut last_built = self.last_built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((last_cx, last_layout, conversion)) = &*last_built
            && (last_cx, *last_layout) == (cx, layout)
        {
            return Ok(conversion.clone());
        }
        let options = LlvmOptions {
            index_width: self.index_width.unwrap_or(layout.index_width),
            uses_bare_pointers: self.uses_bare_pointers,
            uses_aligned_alloc: self.uses_aligned_alloc,
            ..layout
        };
        let mut conversion = llvm_conversion(cx, &options);
        match &self.scope {
            Scope::Everything => add_llvm_patterns(cx, &mut conversion, &options),
            Scope::Conversion(add_patterns) | Scope::Expansion(add_patterns) => add_patterns(&mut conversion, &options),
            Scope::Dialects(names) => {
                for name in names {
                    let Some((_, add_patterns)) = contributions(cx).find(|(dialect, _)| dialect == name) else {
                        return Err(Diagnostic::error(format!(
                            "'{name}' in {FILTER} is no dialect with a lowering to llvm"
                        )));
                    };
                    add_patterns(&mut conversion, &options);
                }
            }
        }
        if matches!(self.scope, Scope::Conversion(_) | Scope::Dialects(_)) {
            conversion.add_for_new_ops(|conversion| add_llvm_patterns(cx, conversion, &options));
        }
        let conversion = Arc::new(conversion);
        *last_built = Some((cx.clone(), layout, conversion.clone()));
        Ok(conversion)
    }
}

impl Pass for Sweep {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let (module, root) = cx.edit();
        for_each_layout(module, root, |module, scope, layout| {
            self.conversion(module.context(), layout)?.driver().sweep(module, scope)
        })
    }

    /// The data layout is on an op around it.
    fn looks_outside(&self, op: Op<'_>) -> bool {
        !matches!(self.scope, Scope::Expansion(_)) && LlvmOptions::at(op).ok() != Some(LlvmOptions::default())
    }
}

fn pass(name: &'static str, summary: &'static str, run: fn(&mut Module, OpId) -> Result) -> PassInfo {
    PassInfo::new(name, summary, move |cx: &mut PassContext<'_>| {
        let (module, op) = cx.edit();
        run(module, op)
    })
}

/// A pass that leaves what its patterns make as it is.
fn expansion(name: &'static str, summary: &'static str, patterns: AddLlvmPatterns) -> PassInfo {
    PassInfo::configurable(name, summary, move |_| Ok(Sweep { scope: Scope::Expansion(patterns), ..Sweep::default() }))
}

/// A pass that takes one dialect all the way to the `llvm` dialect.
pub fn conversion(name: &'static str, summary: &'static str, patterns: AddLlvmPatterns) -> PassInfo {
    PassInfo::configurable(name, summary, move |options| configured(options, Scope::Conversion(patterns)))
        .option(INDEX_WIDTH, "How many bits an index has (default 0: what the data layout says)")
}

fn configured(options: &PassOptions<'_>, scope: Scope) -> Result<Sweep> {
    let index_width = options.value::<u32>(INDEX_WIDTH)?.filter(|&width| width != 0);
    if index_width > Some(MAX_INDEX_WIDTH) {
        return Err(options.invalid(INDEX_WIDTH, format!("the limit is {MAX_INDEX_WIDTH}")));
    }
    Ok(Sweep {
        scope,
        index_width,
        uses_bare_pointers: options.flag(BARE_POINTERS)?.unwrap_or(false),
        uses_aligned_alloc: options.flag(ALIGNED_ALLOC)?.unwrap_or(false),
        last_built: Mutex::default(),
    })
}

fn convert_to_llvm() -> PassInfo {
    let create = |options: &PassOptions<'_>| {
        options.flag("dynamic")?;
        let names = options.list(FILTER)?;
        let names: Vec<String> = names.into_iter().map(String::from).collect();
        configured(options, if names.is_empty() { Scope::Everything } else { Scope::Dialects(names) })
    };
    PassInfo::configurable("convert-to-llvm", "Lower every dialect but async to llvm", create)
        .option("dynamic", "Accepted for MLIR's pipelines; the data layout is always followed")
        .option(FILTER, "Lower only these dialects")
        .on(MODULE)
}

fn expand_arith() -> PassInfo {
    const BF16: &str = "include-bf16";
    let create = |options: &PassOptions<'_>| {
        let has_bf16 = options.flag(BF16)?.unwrap_or(false);
        let patterns = if has_bf16 { arith_expand::add_patterns_with_bf16 } else { arith_expand::add_patterns };
        Ok(Sweep { scope: Scope::Expansion(patterns), ..Sweep::default() })
    };
    PassInfo::configurable("arith-expand", "Write rounding divisions, minima and maxima in simpler ops", create)
        .option(BF16, "Also write conversions between f32 and bf16 in integer ops")
}

fn lower_everything() -> PassInfo {
    const REASSOCIATE: &str = "reassociate-fp-reductions";
    let create = |options: &PassOptions<'_>| {
        options.flag(REASSOCIATE)?;
        Ok(|cx: &mut PassContext<'_>| to_llvm(cx.edit().0))
    };
    PassInfo::configurable("test-lower-to-llvm", "Bufferize and lower everything, as mlirs run does", create)
        .option(REASSOCIATE, "Accepted for MLIR's pipelines; reductions keep their order")
        .on(MODULE)
}

/// The lowering passes, to register with a `PassRegistry` or an `opt` tool.
pub fn passes() -> Vec<PassInfo> {
    use async_to_runtime::{cancel_counts, count_references, lower_functions, lower_tasks};
    vec![
        pass("async-func-to-async-runtime", "Turn each async.func into a coroutine", lower_functions).on(MODULE),
        pass("async-to-async-runtime", "Outline each async.execute into a coroutine", lower_tasks).on(MODULE),
        pass("async-runtime-ref-counting", "Count references to tokens, values and groups", count_references),
        pass("async-runtime-ref-counting-opt", "Remove reference counting that cancels out", cancel_counts),
        pass("convert-async-to-llvm", "Lower async to LLVM coroutines and runtime calls", async_to_llvm::lower)
            .on(MODULE),
        scf_to_async::parallel_for(),
        #[cfg(feature = "omp")]
        crate::scf_to_openmp::info(),
        expansion("convert-scf-to-cf", "Turn structured control flow into branches", scf_to_cf::add_patterns),
        expand_arith(),
        expansion(
            "convert-complex-to-standard",
            "Write complex arithmetic in arith and math",
            complex_to_standard::add_patterns,
        ),
        conversion("finalize-memref-to-llvm", "Lower memref to llvm", memref_to_llvm::add_patterns)
            .option(ALIGNED_ALLOC, "Allocate with aligned_alloc, so that a buffer has only one pointer")
            .on(MODULE),
        conversion("convert-arith-to-llvm", "Lower arith to llvm", arith_to_llvm::add_patterns),
        conversion("convert-func-to-llvm", "Lower func to llvm", func_to_llvm::add_patterns)
            .option(BARE_POINTERS, "Pass and return each memref as one pointer")
            .on(MODULE),
        conversion("convert-cf-to-llvm", "Lower cf to llvm", cf_to_llvm::add_patterns).on(MODULE),
        conversion("convert-index-to-llvm", "Lower index to llvm", index_to_llvm::add_patterns),
        conversion("convert-math-to-llvm", "Lower math to LLVM's intrinsics", math_to_llvm::add_patterns),
        conversion("convert-math-to-libm", "Lower math to calls of the C library", math_to_libm::add_patterns)
            .on(MODULE),
        conversion("convert-complex-to-llvm", "Lower complex to llvm", complex_to_llvm::add_patterns),
        conversion("convert-ub-to-llvm", "Lower ub to llvm", ub_to_llvm::add_patterns),
        convert_to_llvm(),
        math_expand::expand_ops(),
        math_expand::to_funcs(),
        pass("llvm-request-c-wrappers", "Ask for a C interface to the function", func_to_llvm::request_c_interface)
            .on("func.func"),
        lower_everything(),
    ]
}
