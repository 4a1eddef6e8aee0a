//! `--gpu-kernel-outlining`: each `gpu.launch` becomes a kernel in a `gpu.module`, and a `gpu.launch_func`.

use hashbrown::HashMap;
use mlirs::pass::{Pass, PassContext, PassInfo, constant_value};
use mlirs::text::parse_attribute;
use mlirs::{
    AttrKind, Attribute, Build, Builder, DataLayoutSpecInterface, InsertionPoint, Mapping, Module, Name, Op, OpId,
    OpState, Result, SymbolTable, Type, Value, ValueId,
};

use super::super::{
    BlockDimOp, BlockIdOp, CONTAINER_MODULE, ClusterDimBlocksOp, ClusterDimOp, ClusterIdOp, Dimension, DimensionAttr,
    FuncOp, GridDimOp, KERNEL, LaunchFuncOp, LaunchOp, ModuleOp, ReturnOp, TerminatorOp, ThreadIdOp,
    WORKGROUP_ATTRIBUTIONS,
};
use super::{captured_values, launches_in};

struct Outline {
    data_layout: Option<String>,
}

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("gpu-kernel-outlining", "Move the body of each gpu.launch to a gpu.module", |options| {
        Ok(Outline { data_layout: options.text("data-layout-str").filter(|it| !it.is_empty()).map(str::to_owned) })
    })
    .option("data-layout-str", "The #dlti.dl_spec that each new module gets")
    .on("builtin.module")
}

/// The symbols of the host's module, and of each device module that has been given a kernel.
struct Tables {
    host: SymbolTable,
    devices: HashMap<OpId, SymbolTable>,
}

impl Pass for Outline {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        let (module, root) = cx.edit();
        let layout = self.data_layout.as_ref().map(|text| parse_attribute(module.context(), text)).transpose()?;
        if let Some(layout) = layout.filter(|layout| layout.interface::<dyn DataLayoutSpecInterface>().is_none()) {
            return Err(module.op(root).location().error(format!("data-layout-str is no data layout: {layout}")));
        }
        let mut tables = Tables { host: SymbolTable::new(module.op(root)), devices: HashMap::new() };
        let members = module.op(root).region(0).ops();
        let functions: Vec<(OpId, Name)> = members.filter_map(|op| Some((op.id(), op.symbol_name()?))).collect();
        for (function, name) in functions {
            let mut point = InsertionPoint::After(function);
            let launches: Vec<OpId> = launches_in(module.op(function)).map(|launch| launch.id()).collect();
            for launch in launches {
                let view = LaunchOp(module.op(launch));
                let kernel_name = view.function().unwrap_or_else(|| Name::new([name.as_bytes(), b"_kernel"].concat()));
                let module_name = view.module().unwrap_or(kernel_name);
                let existing = view.module().and_then(|name| tables.host.get(name));
                let device = existing.filter(|&op| module.op(op).is::<ModuleOp>()).unwrap_or_else(|| {
                    let device = new_module(module, point, module_name, launch);
                    tables.host.insert(module, device);
                    point = point.following(device);
                    device
                });
                if layout.is_some() {
                    module.set_attribute(device, "dlti.dl_spec", layout);
                }
                tables.outline_into(module, launch, kernel_name, device)?;
                module.set_attribute(root, CONTAINER_MODULE, Some(Attribute::UNIT));
            }
        }
        Ok(())
    }
}

fn new_module(module: &mut Module, point: InsertionPoint, name: Name, launch: OpId) -> OpId {
    let mut state = OpState::new(ModuleOp::op_name(), module.op(launch).location());
    state.set_attribute("sym_name", name);
    let device = Builder::new(module, point).create(&state);
    module.append_block(module.op(device).region(0).id(), &[]);
    device
}

impl Tables {
    fn outline_into(&mut self, module: &mut Module, launch: OpId, name: Name, device: OpId) -> Result {
        let body = module.op(device).region(0).entry_block().expect("a module has a block");
        let end = InsertionPoint::End(body.id());
        let table = self.devices.entry(device).or_insert_with(|| SymbolTable::new(module.op(device)));
        let kernel = outline_kernel(module, launch, name, end);
        let name = table.insert(module, kernel.function);
        // The device cannot see the host's symbols, so it gets copies of those that it needs.
        let mut pending = vec![kernel.function];
        while let Some(user) = pending.pop() {
            for (needed, location) in needed_symbols(module.op(user)) {
                if table.get(needed).is_some() {
                    continue;
                }
                let Some(original) = self.host.get(needed) else { continue };
                if module.op(original).contains(module.op(launch)) {
                    return Err(location.error(format!("a kernel cannot use @{needed}, which launches it")));
                }
                let copy = module.clone_op(original, end, &mut Mapping::new());
                table.insert(module, copy);
                pending.push(copy);
            }
        }
        let device_name = module.op(device).symbol_name().expect("a module has a name");
        kernel.replace_launch(module, Attribute::nested_symbol_ref(device_name, &[name]));
        Ok(())
    }
}

fn needed_symbols(user: Op<'_>) -> Vec<(Name, mlirs::Location)> {
    let root_of = |reference: Attribute| match *reference.kind() {
        AttrKind::SymbolRef { root, .. } => Some(root),
        _ => None,
    };
    let references = user.walk().flat_map(|op| op.symbol_references().into_iter().map(move |it| (it, op.location())));
    references.filter_map(|(reference, location)| Some((root_of(reference)?, location))).collect()
}

/// A kernel with the body of a `gpu.launch`.
#[derive(Debug)]
#[non_exhaustive]
pub struct OutlinedKernel {
    /// The `gpu.func`.
    pub function: OpId,
    launch: OpId,
    operands: Vec<ValueId>,
}

/// Copies the body of a `gpu.launch` to a new `gpu.func`, whose arguments are the values that it used from outside.
pub fn outline_kernel(module: &mut Module, launch: OpId, name: Name, point: InsertionPoint) -> OutlinedKernel {
    let view = LaunchOp(module.op(launch));
    let (arguments, sizes, location) = (view.kernel_arguments(), view.sizes(), view.location());
    let operands = captured_values(view.body());
    let inputs: Vec<Type> = operands.iter().map(|&operand| module.value(operand).ty()).collect();
    let mut state = OpState::new(FuncOp::op_name(), location);
    state.set_attribute("sym_name", name);
    state.set_attribute("function_type", Type::function(&inputs, &[]));
    state.set_attribute(KERNEL, Attribute::UNIT);
    state.set_attribute(WORKGROUP_ATTRIBUTIONS, Attribute::integer(Type::I64, arguments.workgroup.len() as i64));
    for (hint, sizes) in [("known_block_size", sizes.block), ("known_grid_size", sizes.grid)] {
        if let Some(sizes) = constant_sizes(sizes) {
            state.set_attribute(hint, sizes);
        }
    }
    let originals = [operands.clone(), arguments.workgroup.ids(), arguments.private.ids()].concat();
    let types: Vec<Type> = originals.iter().map(|&value| module.value(value).ty()).collect();
    let (indices, source) = (arguments.leading.ids(), view.body().id());
    // MLIR asks for the number of clusters in place of their size, which does no harm only where nothing uses it.
    let uses_cluster_size = arguments.leading.skip(LaunchOp::CLUSTER_SIZE).any(|size| size.is_used());

    let mut builder = Builder::new(module, point);
    builder.set_location(location);
    let function = builder.create(&state);
    let body = builder.module().op(function).region(0).id();
    let entry = builder.enter_new_block(body, &types);
    let mut mapping = Mapping::new();
    for (&original, argument) in originals.iter().zip(builder.module().block(entry).arguments()) {
        mapping.map_value(original, argument.id());
    }
    let queries = [
        BlockIdOp::op_name(),
        ThreadIdOp::op_name(),
        GridDimOp::op_name(),
        BlockDimOp::op_name(),
        ClusterIdOp::op_name(),
        if uses_cluster_size { ClusterDimBlocksOp::op_name() } else { ClusterDimOp::op_name() },
    ];
    for (query, indices) in queries.into_iter().zip(indices.chunks(3)) {
        for (&dimension, &index) in Dimension::ALL.iter().zip(indices) {
            let mut state = OpState::new(query, location);
            state.set_attribute("dimension", DimensionAttr::get(dimension));
            state.result_types.push(Type::INDEX);
            let op = builder.create(&state);
            mapping.map_value(index, builder.result(op));
        }
    }
    module.clone_blocks(source, body, None, &mut mapping);
    let first = module.block(entry).next().expect("a launch has a block").id();
    module.merge_block(first, InsertionPoint::End(entry), &[]);
    let ends = module.region(body).blocks().filter_map(|block| block.last_op()).filter(|end| end.is::<TerminatorOp>());
    for (end, location) in ends.map(|end| (end.id(), end.location())).collect::<Vec<_>>() {
        module.create_op(InsertionPoint::Before(end), &OpState::new(ReturnOp::op_name(), location));
        module.erase_op(end);
    }
    OutlinedKernel { function, launch, operands }
}

fn constant_sizes(sizes: [Value<'_>; 3]) -> Option<Attribute> {
    let [x, y, z] = sizes.map(|size| u32::try_from(constant_value(size)?.as_i64()?).ok());
    Some(Attribute::i32_array(&[x? as i32, y? as i32, z? as i32]))
}

impl OutlinedKernel {
    /// Replaces the `gpu.launch` with a `gpu.launch_func` of `kernel`, the reference to the function.
    pub fn replace_launch(self, module: &mut Module, kernel: Attribute) -> OpId {
        let launch = LaunchOp(module.op(self.launch));
        let mut state = OpState::new(LaunchFuncOp::op_name(), launch.location());
        state.set_attribute("kernel", kernel);
        state.operands.extend(launch.operands().map(ValueId::from).chain(self.operands.iter().copied()));
        state.result_types.extend(launch.results().types());
        // Its operand groups are those of the launch, then the kernel's operands, then no stream.
        let shared = (0..11).map(|group| launch.operand_group(group).len());
        state.set_operand_segments(&shared.chain([self.operands.len(), 0]).collect::<Vec<_>>());
        let new = module.create_op(InsertionPoint::Before(self.launch), &state);
        module.replace_op(self.launch, &module.op(new).results().ids());
        new
    }
}
