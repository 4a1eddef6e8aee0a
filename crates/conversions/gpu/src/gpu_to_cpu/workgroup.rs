//! The buffers that the threads of a block share. The runtime makes each when the block first asks for it.

use hashbrown::HashMap;
use mlirs::dialects::memref::StridedLayout;
use mlirs::dialects::{gpu, memref};
use mlirs::lower::{BuildLlvm, BuildOps};
use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, InsertionPoint, Op, OpId, Result, SymbolTableCollection, Type, ValueId};

use super::runtime::{Runtime, cast, pointer, word};
use super::start_at;

const MAX_BYTES: i64 = 16 << 20;
/// The number of workgroup memory on NVIDIA's and AMD's devices.
const WORKGROUP_SPACE: i64 = 3;
/// The runtime's number for the buffer that the launch sizes.
const DYNAMIC_BUFFER: i64 = 0;

pub(super) fn is_shared(ty: Type) -> bool {
    ty.memory_space().is_some_and(|space| match space.downcast::<gpu::AddressSpaceAttr>() {
        Some(space) => space.value() == gpu::AddressSpace::Workgroup,
        None => space.as_i64() == Some(WORKGROUP_SPACE),
    })
}

pub(super) fn kernel_arguments(op: Op<'_>) -> Option<gpu::KernelArguments<'_>> {
    let of_launch = op.downcast().map(gpu::LaunchOp::kernel_arguments);
    of_launch.or_else(|| op.downcast().map(gpu::FuncOp::kernel_arguments))
}

/// The ops that run on a device.
pub(super) fn device_ops(root: Op<'_>) -> Vec<OpId> {
    let mut ops = Vec::new();
    let mut walk = root.walk();
    while let Some(op) = walk.next() {
        if op.is::<gpu::ModuleOp>() || op.is::<gpu::LaunchOp>() {
            ops.extend(op.walk().map(OpId::from));
            walk.skip_content();
        }
    }
    ops
}

pub(super) fn lower(rewriter: &mut Rewriter<'_>, runtime: &mut Runtime, root: OpId) -> Result {
    let mut symbols = SymbolTableCollection::new();
    let mut globals: HashMap<OpId, i64> = HashMap::new();
    let mut count = DYNAMIC_BUFFER;
    let mut next = || {
        count += 1;
        count
    };
    for id in device_ops(rewriter.op(root)) {
        let op = rewriter.op(id);
        if let Some(arguments) = kernel_arguments(op) {
            let (buffers, entry) = (arguments.workgroup.ids(), op.region(0).entry_block().expect("it has a body").id());
            rewriter.set_location(rewriter.op(id).location());
            rewriter.set_insertion_point(InsertionPoint::Start(entry));
            for buffer in buffers {
                let made = typed_buffer(rewriter, runtime, id, next(), rewriter.type_of(buffer))?;
                rewriter.replace_all_uses(buffer, made);
            }
            continue;
        }
        if op.is::<memref::DeallocOp>() && is_shared(op.operand(0).ty()) {
            rewriter.erase_op(id);
            continue;
        }
        let Some(ty) = op.results().types().next().filter(|&ty| is_shared(ty)) else { continue };
        let number = if op.is::<gpu::DynamicSharedMemoryOp>() {
            DYNAMIC_BUFFER
        } else if op.is::<memref::AllocOp>() || op.is::<memref::AllocaOp>() {
            next()
        } else if op.is::<memref::GetGlobalOp>() {
            let Some(global) = op.attribute("name").and_then(|name| symbols.lookup(op, name)) else { continue };
            // One with no elements stands for the dynamic buffer.
            if ty.element_count() == Some(0) {
                DYNAMIC_BUFFER
            } else {
                *globals.entry(global.id()).or_insert_with(&mut next)
            }
        } else {
            continue;
        };
        let is_bytes = op.is::<gpu::DynamicSharedMemoryOp>();
        start_at(rewriter, id);
        let made = match is_bytes {
            true => bytes(rewriter, runtime, id, number, 0).map(|bytes| in_space(rewriter, bytes, ty))?,
            false => typed_buffer(rewriter, runtime, id, number, ty)?,
        };
        rewriter.replace_op(id, &[made]);
    }
    Ok(())
}

fn bytes(rewriter: &mut Rewriter<'_>, runtime: &mut Runtime, op: OpId, number: i64, size: i64) -> Result<ValueId> {
    let operands = [runtime.site(rewriter, op)?, word(rewriter, number), word(rewriter, size)];
    let call = runtime.call(rewriter, "Shared", &operands, Some(pointer()))?;
    let ty = Type::memref(&[DYNAMIC], Type::I8, None, None)?;
    let descriptor = rewriter.load(rewriter.result(call), runtime.stored_type(rewriter, op, ty)?);
    Ok(cast(rewriter, descriptor, ty))
}

fn in_space(rewriter: &mut Rewriter<'_>, buffer: ValueId, ty: Type) -> ValueId {
    if rewriter.type_of(buffer) == ty { buffer } else { rewriter.make::<memref::MemorySpaceCastOp>(&[buffer], ty) }
}

/// How many elements lie between the start of a buffer and the end of its last.
fn span(shape: &[i64], layout: &StridedLayout) -> Option<i64> {
    if shape.contains(&0) {
        return Some(0);
    }
    let is_known = shape.iter().chain(&layout.strides).chain([&layout.offset]).all(|&number| number >= 0);
    let reach = |end: i64, (size, &stride): (&i64, &i64)| end.saturating_add((size - 1).saturating_mul(stride));
    is_known.then(|| shape.iter().zip(&layout.strides).fold(layout.offset.saturating_add(1), reach))
}

fn typed_buffer(
    rewriter: &mut Rewriter<'_>,
    runtime: &mut Runtime,
    op: OpId,
    number: i64,
    ty: Type,
) -> Result<ValueId> {
    let unknown = || rewriter.op(op).error(format!("has a workgroup buffer of unknown size, '{ty}'"));
    let (view, layout) = ty.downcast::<mlirs::MemRefType>().zip(StridedLayout::of(ty)).ok_or_else(unknown)?;
    let (shape, element) = (view.shape(), view.element_type());
    let length = span(shape, &layout).ok_or_else(unknown)?;
    let size = length.saturating_mul(runtime.stride(runtime.stored_type(rewriter, op, element)?)?);
    if size > MAX_BYTES {
        return Err(rewriter
            .op(op)
            .error(format!("has a workgroup buffer of {size} bytes, but the limit is {MAX_BYTES}")));
    }
    let bytes = bytes(rewriter, runtime, op, number, size)?;
    let start = rewriter.arith_integer(Type::INDEX, 0);
    let plain = Type::memref(shape, element, view.layout(), None)?;
    let made = match view.layout() {
        None => memref::ViewOp::build(rewriter, plain, bytes, start, &[]),
        Some(_) => {
            let row = memref::ViewOp::build(rewriter, Type::memref(&[length], element, None, None)?, bytes, start, &[]);
            let row = rewriter.result(row);
            memref::ReinterpretCastOp::build(
                rewriter,
                plain,
                row,
                &[],
                &[],
                &[],
                &[layout.offset],
                shape,
                &layout.strides,
            )
        }
    };
    let made = rewriter.result(made);
    Ok(in_space(rewriter, made, ty))
}
