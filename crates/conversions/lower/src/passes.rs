//! The passes, under MLIR's names.

use std::sync::OnceLock;

use mlirs_ir::{Module, OpId, Result};
use mlirs_pass::{PassContext, PassInfo};

use crate::rules::Rules;
use crate::{arith, async_, cf, complex, func, math, memref, scf};

const MODULE: &str = "builtin.module";

/// Every rule that leads towards the `llvm` dialect, but for those of `async`.
pub(crate) fn all_rules() -> &'static Rules {
    static RULES: OnceLock<Rules> = OnceLock::new();
    RULES.get_or_init(|| {
        Rules::of(&[
            arith::to_llvm,
            arith::index_to_llvm,
            arith::ub_to_llvm,
            cf::to_llvm,
            complex::to_standard,
            complex::to_llvm,
            func::to_llvm,
            math::to_libm,
            math::to_loops,
            math::to_llvm,
            memref::to_llvm,
            scf::to_cf,
        ])
    })
}

fn pass(
    name: &'static str,
    summary: &'static str,
    run: impl Fn(&mut Module, OpId) -> Result + Send + Sync + 'static,
) -> PassInfo {
    PassInfo::new(name, summary, move |cx: &mut PassContext<'_>| {
        let (module, op) = cx.edit();
        run(module, op)
    })
}

/// A pass that leaves what its rules make as it is.
fn expansion(name: &'static str, summary: &'static str, add: fn(&mut Rules)) -> PassInfo {
    let rules = OnceLock::new();
    pass(name, summary, move |module, op| rules.get_or_init(|| Rules::of(&[add])).apply(module, op))
}

/// A pass that takes what its rules make all the way to the `llvm` dialect.
fn conversion(name: &'static str, summary: &'static str, add: fn(&mut Rules)) -> PassInfo {
    let rules = OnceLock::new();
    pass(name, summary, move |module, op| rules.get_or_init(|| Rules::of(&[add])).apply_then(all_rules(), module, op))
}

/// The lowering passes, to register with a `PassRegistry` or an `opt` tool.
pub fn passes() -> Vec<PassInfo> {
    vec![
        pass("async-func-to-async-runtime", "Turn each async.func into a coroutine", async_::lower_functions)
            .on(MODULE),
        pass("async-to-async-runtime", "Outline each async.execute into a coroutine", async_::lower_tasks).on(MODULE),
        pass("async-runtime-ref-counting", "Count references to tokens, values and groups", async_::count_references),
        pass("async-runtime-ref-counting-opt", "Remove reference counting that cancels out", async_::cancel_counts),
        pass("convert-async-to-llvm", "Lower async to LLVM coroutines and runtime calls", async_::to_llvm).on(MODULE),
        async_::parallel_for(),
        expansion("convert-scf-to-cf", "Turn structured control flow into branches", scf::to_cf),
        expansion("arith-expand", "Write rounding divisions, minima and maxima in simpler ops", arith::expand),
        expansion("expand-strided-metadata", "Work out the strides of views in arith", memref::expand_views),
        expansion("convert-complex-to-standard", "Write complex arithmetic in arith and math", complex::to_standard),
        conversion("finalize-memref-to-llvm", "Lower memref to llvm", memref::to_llvm).on(MODULE),
        conversion("convert-arith-to-llvm", "Lower arith to llvm", arith::to_llvm),
        conversion("convert-func-to-llvm", "Lower func to llvm", func::to_llvm).on(MODULE),
        conversion("convert-cf-to-llvm", "Lower cf to llvm", cf::to_llvm).on(MODULE),
        conversion("convert-index-to-llvm", "Lower index to llvm", arith::index_to_llvm),
        conversion("convert-math-to-llvm", "Lower math to LLVM's intrinsics", math::to_llvm),
        conversion("convert-math-to-libm", "Lower math to calls of the C library", math::to_libm).on(MODULE),
        conversion("convert-complex-to-llvm", "Lower complex to llvm", complex::to_llvm),
        conversion("convert-ub-to-llvm", "Lower ub to llvm", arith::ub_to_llvm),
        pass("convert-to-llvm", "Lower every dialect but async to llvm", |module, op| all_rules().apply(module, op))
            .on(MODULE),
    ]
}
