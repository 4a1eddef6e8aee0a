//! Modules, kernels and launches.

use mlirs::support::checks::first_difference;
use mlirs::{AttrKind, Attribute, AttributeSite, NamedAttribute, Op, Result, SymbolTableCollection, Type};
use mlirs::{Verify, VerifyRegions};

use super::super::kernels::workgroup_count;
use super::super::{
    AddressSpace, AddressSpaceAttr, BinaryOp, CONTAINER_MODULE, FuncOp, KERNEL, KernelArguments, LaunchFuncOp,
    LaunchOp, ModuleOp, ReturnOp, TargetAttrVerifyInterface, TerminatorOp, is_kernel,
};
use super::require;

pub(in super::super) fn discardable(op: Op<'_>, site: AttributeSite, attribute: NamedAttribute) -> Result {
    if site != AttributeSite::Op {
        return Ok(());
    }
    let name = attribute.name.as_str();
    match name {
        "gpu.known_block_size" | "gpu.known_grid_size" | "gpu.known_cluster_size" => {
            let sizes = attribute.value.as_dense_array().filter(|sizes| sizes.element_type() == Type::I32);
            let sizes = sizes.ok_or_else(|| op.error(format!("{name} must be a dense i32 array")))?;
            require!(op, sizes.len() == 3, "{name} must contain exactly 3 elements");
            Ok(())
        }
        CONTAINER_MODULE if attribute.value == Attribute::UNIT => check_container(op),
        _ => Ok(()),
    }
}

/// Checks the launches that stand directly in the module's functions. Nothing in it has been verified yet.
fn check_container(module: Op<'_>) -> Result {
    let is_module = module.is::<mlirs::ModuleOp>();
    require!(
        module.location(),
        is_module,
        "expected '{CONTAINER_MODULE}' attribute to be attached to 'builtin.module'"
    );
    let mut symbols = SymbolTableCollection::new();
    let functions = module.regions().flat_map(|body| body.ops());
    let ops = functions.flat_map(|function| function.regions()).flat_map(|body| body.ops());
    ops.filter_map(Op::downcast).try_for_each(|launch| check_launched_kernel(launch, module, &mut symbols))
}

fn check_launched_kernel<'a>(launch: LaunchFuncOp<'a>, module: Op<'a>, symbols: &mut SymbolTableCollection) -> Result {
    let Some(reference) = launch.kernel_attr() else { return Ok(()) };
    let AttrKind::SymbolRef { root, .. } = *reference.kind() else { return Ok(()) };
    let Some(container) = symbols.lookup_in(module, Attribute::symbol_ref(root)) else {
        return Err(launch.error(format!("kernel container '{root}' is undefined")));
    };
    if container.is::<BinaryOp>() {
        return Ok(());
    }
    require!(launch, container.is::<ModuleOp>(), "kernel module '{root}' is undefined");
    let Some(kernel) = symbols.lookup_in(module, reference) else {
        return Err(launch.error(format!("kernel function '{reference}' is undefined")));
    };
    if !kernel.flags().is_function {
        let error = launch.error(format!("referenced kernel '{reference}' is not a function"));
        return Err(error.with_note(kernel.location().position(), "see the kernel definition here"));
    }
    require!(launch, is_kernel(kernel), "kernel function is missing the '{KERNEL}' attribute");
    // A kernel that has been lowered takes its arguments in another form.
    let signature =
        kernel.downcast::<FuncOp>().and_then(|kernel| kernel.function_type_attr()?.as_type()?.as_function());
    let Some((inputs, _)) = signature else { return Ok(()) };
    let given = launch.kernel_operands();
    require!(launch, given.len() == inputs.len(), "got {} kernel operands but expected {}", given.len(), inputs.len());
    match first_difference(given.types(), inputs.iter().copied()) {
        Some((index, ..)) => Err(launch.error(format!("type of function argument {index} does not match"))),
        None => Ok(()),
    }
}

impl Verify for ModuleOp<'_> {
    fn verify(self) -> Result {
        let targets = self.targets().unwrap_or_default().iter();
        let mut choosy = targets.filter_map(|target| target.interface::<dyn TargetAttrVerifyInterface>());
        choosy.try_for_each(|target| target.verify_target(self))
    }
}

fn check_buffers(op: Op<'_>, arguments: KernelArguments<'_>) -> Result {
    for (buffers, space) in [(arguments.workgroup, AddressSpace::Workgroup), (arguments.private, AddressSpace::Private)]
    {
        for ty in buffers.types() {
            require!(op, ty.is::<mlirs::MemRefType>(), "expected memref type in attribution");
            let given = ty.memory_space().and_then(|given| given.downcast::<AddressSpaceAttr>());
            require!(op, given.is_none_or(|it| it.value() == space), "expected memory space {space} in attribution");
        }
    }
    Ok(())
}

impl Verify for FuncOp<'_> {
    fn verify(self) -> Result {
        let (inputs, results) = self.function_type().as_function().unwrap_or_default();
        require!(self, !is_kernel(*self) || results.is_empty(), "expected void return type for kernel function");
        require!(self, !self.body().is_empty(), "expected body with at least one block");
        let least = inputs.len() + workgroup_count(*self);
        require!(self, self.body().arguments().len() >= least, "expected at least {least} arguments to body region");
        check_buffers(*self, self.kernel_arguments())
    }
}

impl Verify for ReturnOp<'_> {
    fn verify(self) -> Result {
        let Some(function) = self.parent().and_then(Op::downcast::<FuncOp>) else { return Ok(()) };
        let (_, results) = function.function_type().as_function().unwrap_or_default();
        if results.len() != self.operands().len() {
            let error = self.error(format!("expected {} result operands", results.len()));
            return Err(error.with_note(function.location().position(), "return type declared here"));
        }
        match first_difference(self.operands().types(), results.iter().copied()) {
            Some((index, given, _)) => Err(self.error(format!("unexpected type `'{given}'' for operand #{index}"))),
            None => Ok(()),
        }
    }
}

impl Verify for LaunchFuncOp<'_> {
    fn verify(self) -> Result {
        let module = self.ancestors().find(|op| op.is::<mlirs::ModuleOp>());
        let module = module.ok_or_else(|| self.error("expected to belong to a module"))?;
        let is_container = module.attribute(CONTAINER_MODULE) == Some(Attribute::UNIT);
        require!(
            self,
            is_container,
            "expected the closest surrounding module to have the '{CONTAINER_MODULE}' attribute"
        );
        if let Some([x, y, z]) = self.sizes().cluster {
            let are_alike = x.ty() == y.ty() && x.ty() == z.ty();
            require!(self, are_alike, "expects types of the cluster dimensions must be the same");
        }
        Ok(())
    }
}

impl Verify for LaunchOp<'_> {
    fn verify(self) -> Result {
        let has_any = self.cluster_size_x().or(self.cluster_size_y()).or(self.cluster_size_z()).is_some();
        require!(self, has_any == self.sizes().cluster.is_some(), "cluster size must be all present");
        Ok(())
    }
}

impl VerifyRegions for LaunchOp<'_> {
    fn verify_regions(self) -> Result {
        let least = self.index_count() + workgroup_count(*self);
        require!(self, self.body().arguments().len() >= least, "unexpected number of region arguments");
        check_buffers(*self, self.kernel_arguments())?;
        let mut ends = self.body().blocks().filter_map(|block| block.last_op());
        match ends.find(|end| !end.has_successors() && !end.is::<TerminatorOp>()) {
            Some(end) => Err(end
                .location()
                .error("expected 'gpu.terminator' or a terminator with successors")
                .with_note(self.location().position(), "in 'gpu.launch' body region")),
            None => Ok(()),
        }
    }
}
