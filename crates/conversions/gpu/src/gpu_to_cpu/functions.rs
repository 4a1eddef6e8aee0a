//! Making one module of the host's and the devices' code, in which every kernel is a `func.func`.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{func, gpu, memref};
use mlirs::pass::{EffectKind, Rewriter, effects_of};
use mlirs::{Attribute, Build, CallOpInterface, Callee, Edit, InsertionPoint, Name, Op, OpId, Result};

use super::runtime::Runtime;
use super::{is_gpu, start_at};

const PROMISES: [&str; 3] = ["known_grid_size", "known_block_size", "known_cluster_size"];

/// Afterwards each launch is a `gpu.launch_func` with a flat name. Gives the sizes that each kernel expects.
pub(super) fn flatten(
    rewriter: &mut Rewriter<'_>,
    runtime: &mut Runtime,
    root: OpId,
) -> Result<HashMap<Name, [i64; 9]>> {
    let devices = rewriter.op(root).region(0).ops().filter_map(Op::downcast::<gpu::ModuleOp>);
    let mut kernels = HashMap::new();
    for (device, name) in devices.map(|device| (device.id(), device.sym_name())).collect::<Vec<_>>() {
        for (old, new) in dissolve(rewriter, runtime, device) {
            kernels.insert(Attribute::nested_symbol_ref(name, &[old]), new);
        }
    }
    for launch in ids::<gpu::LaunchFuncOp>(rewriter.op(root)) {
        let op = rewriter.op(launch);
        let kernel = op.attribute("kernel").and_then(|reference| kernels.get(&reference));
        let is_at_top = op.ancestors().filter(|outer| outer.is_symbol_table()).count() == 1;
        let &kernel = kernel.filter(|_| is_at_top).ok_or_else(|| {
            op.error("must name a function of a gpu.module in the outermost module, to run on the CPU")
        })?;
        rewriter.edit(launch).set_attribute(launch, "kernel", Some(Attribute::symbol_ref(kernel)));
    }
    for launch in ids::<gpu::LaunchOp>(rewriter.op(root)).into_iter().rev() {
        let module = rewriter.module_mut();
        gpu::sink_into_launch(module, launch, |op| op.flags().is_constant);
        let kernel = gpu::outline_kernel(module, launch, "gpu_kernel".into(), runtime.end);
        let name = runtime.symbols.insert(module, kernel.function);
        kernel.replace_launch(module, Attribute::symbol_ref(name));
    }
    for binary in ids::<gpu::BinaryOp>(rewriter.op(root)) {
        rewriter.erase_op(binary);
    }
    let mut promises = HashMap::new();
    for function in ids::<gpu::FuncOp>(rewriter.op(root)) {
        let op = rewriter.op(function);
        let sizes = |name| {
            op.attribute(name).and_then(Attribute::as_dense_array).map_or(vec![0; 3], |it| it.integers().collect())
        };
        promises.extend(op.symbol_name().zip(PROMISES.map(sizes).concat().try_into().ok()));
        to_plain_function(rewriter, runtime, function);
    }
    Ok(promises)
}

pub(super) fn ids<T: mlirs::OpKind>(root: Op<'_>) -> Vec<OpId> {
    root.walk().filter(|op| op.name() == T::op_name()).map(OpId::from).collect()
}

/// Moves what a `gpu.module` holds to the host's module. Gives the old and the new name of each symbol.
fn dissolve(rewriter: &mut Rewriter<'_>, runtime: &mut Runtime, device: OpId) -> HashMap<Name, Name> {
    let mut names = HashMap::new();
    let mut moved = Vec::new();
    for id in rewriter.op(device).region(0).ops().map(OpId::from).collect::<Vec<_>>() {
        let op = rewriter.op(id);
        // What is no symbol never runs.
        let Some(name) = op.symbol_name() else { continue };
        let is_declaration = op.flags().is_function && op.region(0).is_empty();
        let host = runtime.symbols.get(name).map(|host| rewriter.op(host));
        if is_declaration
            && host.is_some_and(|host| {
                host.name() == op.name() && host.attribute("function_type") == op.attribute("function_type")
            })
        {
            continue;
        }
        let id = rewriter.move_op(id, runtime.end);
        names.insert(name, runtime.register(rewriter, id));
        moved.push(id);
    }
    let mut changes = Vec::new();
    for op in moved.iter().flat_map(|&id| rewriter.op(id).walk()) {
        for entry in op.inherent_attributes().chain(op.discardable_attributes().entries().iter().copied()) {
            let renamed = entry.value.as_flat_symbol_ref().and_then(|old| names.get(&old).filter(|&&new| new != old));
            changes.extend(renamed.map(|&new| (op.id(), entry.name, Attribute::symbol_ref(new))));
        }
    }
    for (op, name, value) in changes {
        rewriter.edit(op).set_attribute(op, name, Some(value));
    }
    runtime.symbols.remove(rewriter.op(device).symbol_name().expect("a module has a name"));
    rewriter.erase_op(device);
    names
}

/// Its workgroup buffers are unused by now.
fn to_plain_function(rewriter: &mut Rewriter<'_>, runtime: &mut Runtime, id: OpId) {
    let op = rewriter.view::<gpu::FuncOp>(id).expect("it is a gpu.func");
    let (name, ty) = (op.symbol_name().expect("a function has a name"), op.function_type());
    let (count, private) = (op.kernel_arguments().leading.len(), op.kernel_arguments().private.ids());
    let (body, entry) = (op.body().id(), op.body().entry_block().expect("it has a body").id());
    let returns = ids::<gpu::ReturnOp>(*op);
    rewriter.set_location(rewriter.op(id).location());
    rewriter.set_insertion_point(InsertionPoint::Start(entry));
    for buffer in private {
        let ty = rewriter.value(buffer).ty();
        let made = memref::AllocaOp::build(rewriter, ty, &[], &[]);
        rewriter.replace_all_uses(buffer, rewriter.result(made));
    }
    rewriter.retain_arguments(entry, |index| index < count);
    for end in returns {
        start_at(rewriter, end);
        func::ReturnOp::build(rewriter, &rewriter.op(end).operands().ids());
        rewriter.erase_op(end);
    }
    runtime.symbols.remove(name);
    rewriter.set_location(rewriter.op(id).location());
    rewriter.set_insertion_point(runtime.end);
    let (function, _) = runtime.function(rewriter, name, ty);
    rewriter.move_blocks(body, rewriter.op(function).region(0).id());
    rewriter.erase_op(id);
}

pub(super) fn callee(op: Op<'_>) -> Option<Name> {
    match op.interface::<dyn CallOpInterface>()?.callable_for_callee() {
        Callee::Symbol(reference) => reference.as_flat_symbol_ref(),
        Callee::Value(_) => None,
    }
}

/// The functions that hold an op that `is_wanted`, or are one, and those that may call them.
pub(super) fn reaching(root: Op<'_>, is_wanted: impl Fn(Op<'_>) -> bool) -> HashSet<Name> {
    let mut callers: HashMap<Name, Vec<Name>> = HashMap::new();
    let mut pending = Vec::new();
    for function in root.region(0).ops().filter(|op| op.flags().is_function) {
        let Some(name) = function.symbol_name() else { continue };
        for op in function.walk() {
            if let Some(callee) = callee(op) {
                callers.entry(callee).or_default().push(name);
            } else if is_wanted(op) {
                pending.push(name);
            }
        }
    }
    let mut found = HashSet::new();
    while let Some(name) = pending.pop() {
        found.insert(name);
        pending.extend(callers.remove(&name).unwrap_or_default());
    }
    found
}

/// The functions that may print: they write to no buffer in particular, or call what cannot be seen.
pub(super) fn printers(root: Op<'_>) -> HashSet<Name> {
    reaching(root, |op| {
        if op.flags().is_function {
            return op.region(0).is_empty()
                && !op.symbol_name().is_some_and(|name| name.as_str().starts_with("mlirsGpu"));
        }
        if is_gpu(op) || op.has_regions() {
            return op.is::<gpu::PrintfOp>();
        }
        let prints = |effects: Vec<mlirs::pass::Effect<'_>>| {
            effects.iter().any(|it| it.kind == EffectKind::Write && it.value.is_none())
        };
        op.interface::<dyn CallOpInterface>().is_some() || effects_of(op).is_some_and(prints)
    })
}
