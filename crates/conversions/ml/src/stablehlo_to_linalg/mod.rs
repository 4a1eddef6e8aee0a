//! `--stablehlo-legalize-to-linalg`: `stablehlo` and `chlo` as `linalg`, `tensor` and `scf`.
//!
//! Each function is built anew by walking the old one with what is known of its values: their shapes, the few integers
//! that shapes are computed from, and which are only views of others. So one walk also specialises a function to the
//! shapes of its inputs, inlines small calls and takes tuples apart.

mod batch_norm;
mod collectives;
mod contraction;
mod control;
mod custom_call;
mod decompositions;
mod elements;
mod elementwise;
mod fft;
mod foreign;
mod functions;
mod indexing;
mod loops;
mod lowering;
mod matrices;
mod movement;
mod nest;
mod quantized;
mod random;
mod reduction;
mod refusals;
mod rules;
mod signatures;
mod site;
mod sizes;
mod sort;
mod special;
mod tensor;

use mlirs::dialects::{chlo, stablehlo};
use mlirs::pass::{PassContext, PassInfo};
use mlirs::{Builder, Diagnostic, InsertionPoint, Mapping, Module, ModuleOp, Op, OpId, Result, SharedBuilder, Type};

use self::functions::{Entry, Functions, is_definition};
use self::lowering::Lowering;

pub(crate) fn info() -> PassInfo {
    let run = |cx: &mut PassContext<'_>| {
        let (module, root) = cx.edit();
        if !module.op(root).is::<ModuleOp>() {
            return Err(module.op(root).error("must be a module, since the pass follows calls"));
        }
        let scopes: Vec<OpId> = module.op(root).walk().filter(|op| op.is::<ModuleOp>()).map(|op| op.id()).collect();
        scopes.into_iter().rev().try_for_each(|scope| legalize(module, scope, None))
    };
    PassInfo::new("stablehlo-legalize-to-linalg", "Lower stablehlo and chlo to linalg on tensors", run)
}

fn is_stablehlo(op: Op<'_>) -> bool {
    [&stablehlo::DIALECT, &chlo::DIALECT].iter().any(|dialect| op.name().namespace() == dialect.name())
}

/// Lowers the `stablehlo` and `chlo` that the function `entry` reaches, for arguments of the types `inputs`. Other
/// functions are dropped. A module without such ops, or without that function, stays as it is.
///
/// Dynamic sizes in the function's type become those of the inputs. Its tuples are flattened, its tokens dropped, and
/// its elements of under 8 bits, and floats of 8, widened.
///
/// # Errors
/// Every op that cannot run, each at its line in the program that was exported; or inputs that do not fit.
pub fn specialize_stablehlo(module: &mut Module, entry: &str, inputs: &[Type]) -> Result {
    legalize(module, module.root().id(), Some(Entry { name: entry, inputs }))
}

/// An error for each op of `stablehlo` or `chlo` that cannot run on any input. `None` if the module has no such dialect.
pub fn stablehlo_refusals(module: &Module) -> Option<Vec<Diagnostic>> {
    module.walk().any(is_stablehlo).then(|| refusals::find(&Functions::of(module.root(), None)))
}

fn legalize(module: &mut Module, scope: OpId, entry: Option<Entry<'_>>) -> Result {
    let old = module.op(scope);
    if !old.is::<ModuleOp>() || !old.walk().any(is_stablehlo) {
        return Ok(());
    }
    let is_named =
        |name| old.region(0).ops().any(|op| is_definition(op) && op.symbol_name().is_some_and(|it| it == name));
    if entry.is_some_and(|entry| !is_named(entry.name)) {
        return Ok(());
    }
    let mut lowered = Module::new(module.context(), old.location());
    {
        let end = InsertionPoint::End(lowered.body().id());
        let mut builder = Builder::new(&mut lowered, end);
        let b = SharedBuilder::new(&mut builder);
        let functions = Functions::of(old, entry);
        if let Some(error) = refusals::find(&functions).into_iter().reduce(Diagnostic::followed_by) {
            return Err(error);
        }
        Lowering::new(&b, functions).lower_roots()?;
    }
    let body = old.region(0).entry_block().expect("a module has a block");
    let end = InsertionPoint::End(body.id());
    let replaced = body.ops().filter(|&op| is_definition(op) || foreign::is_sharding(op));
    for op in replaced.map(|op| op.id()).collect::<Vec<_>>() {
        module.erase_op(op);
    }
    for op in lowered.body().ops() {
        module.import_op(op, end, &mut Mapping::new());
    }
    Ok(())
}
