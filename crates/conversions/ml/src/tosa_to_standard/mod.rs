//! `--tosa-to-standard`: all the steps that take `tosa`, `quant`, `shape` and `ml_program` to what can be bufferized.

use hashbrown::HashSet;
use mlirs::dialects::quant::is_quantized;
use mlirs::dialects::{func, ml_program, quant, shape, tensor, tosa};
use mlirs::pass::{ExtensionPasses, PassContext, PassInfo, PassManager, PassRegistry, Rewriter};
use mlirs::{
    Attribute, CallableOpInterface, Diagnostic, Extension, InsertionPoint, Module, Op, OpId, Result, StaticDialect,
    Type, ValueId,
};

use crate::{
    ml_program_to_memref, quant_to_linalg, shape_to_standard, tosa_to_arith, tosa_to_linalg, tosa_to_linalg_named,
    tosa_to_ml_program, tosa_to_scf, tosa_to_tensor,
};

static DIALECTS: [&StaticDialect; 4] = [&tosa::DIALECT, &quant::DIALECT, &shape::DIALECT, &ml_program::DIALECT];

const MAX_REFUSALS: usize = 100;

type Step = fn(&mut Module, OpId) -> Result;

/// `extension` with this pass and each of its steps.
pub(crate) fn with_passes(extension: Extension) -> Extension {
    let passes: [(&str, &str, &str, Step); 9] = [
        ("tosa-to-standard", "TosaToStandard", "Lower tosa, quant, shape and ml_program altogether", lower),
        (
            "tosa-to-linalg",
            "TosaToLinalg",
            "Lower elementwise tosa ops, reductions and the like",
            tosa_to_linalg::lower,
        ),
        (
            "tosa-to-linalg-named",
            "TosaToLinalgNamed",
            "Lower convolutions, pooling and matmul",
            tosa_to_linalg_named::lower,
        ),
        ("tosa-to-tensor", "TosaToTensorPass", "Lower tosa's reshape, slice, pad and concat", tosa_to_tensor::lower),
        ("tosa-to-scf", "TosaToSCFPass", "Lower tosa's control flow and scatter", tosa_to_scf::lower),
        ("tosa-to-mlprogram", "TosaToMLProgram", "Turn tosa variables into globals", tosa_to_ml_program::lower),
        ("lower-quant-ops", "LowerQuantOps", "Lower the casts of quant to arithmetic", quant_to_linalg::lower),
        (
            "convert-shape-to-std",
            "ConvertShapeToStandardPass",
            "Lower shape to tensors of indices",
            shape_to_standard::lower,
        ),
        (
            "convert-ml-program-to-memref",
            "ConvertMLProgramToMemRef",
            "Give globals buffers",
            ml_program_to_memref::lower,
        ),
    ];
    passes.into_iter().fold(extension.pass(tosa_to_arith::info()), |extension, (name, title, summary, step)| {
        let run = move |cx: &mut PassContext<'_>| {
            let (module, root) = cx.edit();
            step(module, root)
        };
        extension.pass(PassInfo::new(name, summary, run).titled(title))
    })
}

fn is_of(op: Op<'_>, dialect: &StaticDialect) -> bool {
    op.name().namespace() == dialect.name()
}

fn is_ours(op: Op<'_>) -> bool {
    DIALECTS.iter().any(|dialect| is_of(op, dialect))
}

/// Fails with an error for each op that passes `test`, if there is one.
fn refuse(root: Op<'_>, test: impl Fn(Op<'_>) -> bool) -> Result {
    let refusal = |op: Op<'_>| match op.downcast::<tosa::CustomOp>() {
        Some(custom) => op.error(format_args!("cannot be run: no code is known for '{}'", custom.operator_name())),
        None => op.error("cannot be run"),
    };
    let mut refusals: Vec<Diagnostic> = root.walk().filter(|&op| test(op)).take(MAX_REFUSALS).map(refusal).collect();
    refusals.reverse();
    refusals.into_iter().reduce(|later, earlier| earlier.followed_by(later)).map_or(Ok(()), Err)
}

fn has_no_lowering(op: Op<'_>) -> bool {
    use tosa::{CastFromBlockScaledOp, CastToBlockScaledOp, CustomOp, MatmulTBlockScaledOp};
    op.is::<CustomOp>()
        || op.is::<CastFromBlockScaledOp>()
        || op.is::<CastToBlockScaledOp>()
        || op.is::<MatmulTBlockScaledOp>()
}

fn lower(module: &mut Module, root: OpId) -> Result {
    refuse(module.op(root), has_no_lowering)?;
    let present: HashSet<&str> = module.op(root).walk().map(|op| op.name().namespace()).collect();
    if present.contains(tosa::DIALECT.name()) {
        tosa::infer_shapes(module, root)?;
        // Exact shapes bring faults to light that vague ones hid.
        module.op(root).verify_content()?;
        tosa_to_ml_program::lower(module, root)?;
        tosa_to_scf::lower(module, root)?;
        tosa_to_linalg_named::lower(module, root)?;
        tosa_to_linalg::lower(module, root)?;
        tosa_to_tensor::lower(module, root)?;
        tosa_to_arith::lower(module, root, true)?;
    }
    quant_to_linalg::lower(module, root)?;
    ml_program_to_memref::lower(module, root)?;
    if present.contains(shape::DIALECT.name()) {
        shape_to_standard::lower(module, root)?;
    }
    quant_to_linalg::use_storage_types(module, root);
    refuse(module.op(root), is_ours)
}

/// Lowers the `tosa`, `quant`, `shape` and `ml_program` in a module, for one call of `entry` on tensors of the types
/// `inputs`. Their shapes settle what the function leaves open, and its quantized types become their stored integers.
pub fn specialize_tosa(module: &mut Module, entry: &str, inputs: &[Type]) -> Result {
    let signature = find(module, entry).and_then(|op| op.interface::<dyn CallableOpInterface>());
    let types = signature.iter().flat_map(|it| it.argument_types().iter().chain(it.result_types()));
    let is_needed = types.copied().map(Type::element_type_or_self).any(is_quantized) || module.walk().any(is_ours);
    drop(signature);
    if !is_needed {
        return Ok(());
    }
    if module.walk().any(|op| is_of(op, &tosa::DIALECT)) {
        keep_what_entry_needs(module, entry)?;
    }
    let function = find(module, entry);
    let is_called = |function: &Op<'_>| !function.symbol_uses().is_empty();
    let block =
        function.filter(|function| !is_called(function)).and_then(|function| function.regions().next()?.entry_block());
    if let Some((block, arguments)) = block.map(|block| (block.id(), block.arguments().ids())) {
        let rewriter = &mut Rewriter::new(module, InsertionPoint::Start(block));
        for (argument, input) in arguments.into_iter().zip(inputs) {
            narrow(rewriter, argument, input.shape().unwrap_or_default());
        }
    }
    lower(module, module.root().id())
}

fn find<'a>(module: &'a Module, name: &str) -> Option<Op<'a>> {
    module.body().ops().find(|op| op.symbol_name().is_some_and(|own| own == name))
}

/// Drops the functions of `tosa` ops that `entry` does not reach. If any tensor has no rank, it also inlines calls, so
/// that each sees the shapes of its own arguments.
fn keep_what_entry_needs(module: &mut Module, entry: &str) -> Result {
    let Some(entry) = find(module, entry) else { return Ok(()) };
    let is_tosa = |op: &Op<'_>| is_of(*op, &tosa::DIALECT);
    let is_other = |op: &Op<'_>| *op != entry && op.is::<func::FuncOp>() && op.walk().any(|op| is_tosa(&op));
    let others: Vec<OpId> = module.body().ops().filter(is_other).map(|op| op.id()).collect();
    if others.is_empty() {
        return Ok(());
    }
    let lacks_rank = |op: Op<'_>| op.operands().types().any(|ty| ty.is_tensor() && ty.shape().is_none());
    let passes = if module.walk().filter(is_tosa).any(lacks_rank) { "inline,symbol-dce" } else { "symbol-dce" };
    let entry = entry.id();
    module.set_attribute(entry, "sym_visibility", None);
    for function in others {
        module.set_attribute(function, "sym_visibility", Some(Attribute::string("private")));
    }
    PassManager::parse(&PassRegistry::new(), &format!("builtin.module({passes})"))?.run(module)
}

/// Lets the `tosa` ops that use `argument` see that it has `shape`, if it can.
fn narrow(rewriter: &mut Rewriter<'_>, argument: ValueId, shape: &[i64]) {
    let ty = rewriter.value(argument).ty();
    let exact = ty.with_shape(shape).ok().filter(|&exact| ty.is_tensor() && exact != ty && tensor::can_cast(ty, exact));
    let Some(exact) = exact else { return };
    rewriter.set_location(rewriter.value(argument).location());
    let cast = tensor::cast(rewriter, exact, argument);
    rewriter.replace_uses_if(argument, cast, |used| is_of(used.user(), &tosa::DIALECT));
}
