//! Buffers on the heap, on the stack and in globals.

use crate::dialects::memref::StridedLayout;
use crate::dialects::{cf, llvm, memref};
use mlirs_ir::{Attribute, Build, DYNAMIC, DataLayout, InsertionPoint, OpId, Result, Type, ValueId, Visibility};

use super::descriptor::{self, ALLOCATED, Descriptor, mixed, pointer_type, row_major};
use crate::emitter::Emitter;
use crate::rules::{Rules, Stage};
use crate::{scf, types};

/// What `malloc` promises.
const MALLOC_ALIGNMENT: i64 = 16;

pub(super) fn add_rules(rules: &mut Rules) {
    rules.convert("memref.alloc", allocate);
    rules.convert("memref.alloca", allocate);
    rules.convert("memref.realloc", reallocate);
    rules.convert("memref.dealloc", |e, op| {
        let buffer = Descriptor::of(e, e.operand(op, 0));
        free(e, buffer)?;
        e.module.erase_op(op);
        Ok(())
    });
    rules.convert_at(Stage::Splitting, "memref.alloca_scope", scope);
    rules.convert_at(Stage::Symbol, "memref.global", global);
    rules.convert("memref.get_global", |e, op| {
        let (ty, name) = (e.result_type(op), e.view::<memref::GetGlobalOp>(op).name());
        if e.lookup(name)?.is_some_and(|global| e.op(global).is::<llvm::GlobalOp>()) {
            let address = e.address_of(name, pointer_type(ty));
            let sizes = mixed(e, ty.shape().unwrap_or_default().iter().copied(), &[]);
            let (strides, _) = row_major(e, &sizes);
            finish(e, op, [address; 2], &sizes, &strides);
        }
        Ok(())
    });
}

impl Emitter<'_> {
    /// The first multiple of `alignment`, a power of two, from `number` on.
    pub(crate) fn round_up(&mut self, number: ValueId, alignment: ValueId) -> ValueId {
        let (one, zero) = (self.integer(Type::I64, 1), self.integer(Type::I64, 0));
        let (slack, mask) = (self.binary("llvm.sub", alignment, one), self.binary("llvm.sub", zero, alignment));
        let beyond = self.binary("llvm.add", number, slack);
        self.binary("llvm.and", beyond, mask)
    }
}

fn in_space(e: &mut Emitter<'_>, pointer: ValueId, ty: Type) -> ValueId {
    if e.ty(pointer) == ty { pointer } else { e.value("llvm.addrspacecast", &[pointer], ty) }
}

fn free(e: &mut Emitter<'_>, buffer: Descriptor) -> Result {
    let allocated = buffer.pointer(e, ALLOCATED);
    let allocated = in_space(e, allocated, types::pointer());
    e.call("free", &[allocated], None).map(drop)
}

/// Replaces `op` with a buffer at offset zero.
pub(super) fn finish(e: &mut Emitter<'_>, op: OpId, pointers: [ValueId; 2], sizes: &[ValueId], strides: &[ValueId]) {
    let offset = e.integer(Type::I64, 0);
    let value = descriptor::build(e, e.result_type(op), &[&pointers[..], &[offset], sizes, strides].concat());
    e.replace(op, &[value]);
}

/// The allocated and the aligned pointer of `count` elements on the heap, for the result of `op`.
fn on_heap(e: &mut Emitter<'_>, op: OpId, count: ValueId) -> Result<[ValueId; 2]> {
    let ty = e.result_type(op);
    let element = e.convert(ty.element_type_or_self());
    let natural = element.is_vector().then(|| DataLayout::at(e.op(op)).of(element).ok()).flatten();
    let natural = natural.map(|layout| layout.size().next_power_of_two() as i64);
    let alignment = e.op(op).attribute("alignment").and_then(Attribute::as_i64).or(natural);
    let size = e.size_of(element);
    let bytes = e.binary("llvm.mul", size, count);
    let pointers = match alignment.filter(|&alignment| alignment > MALLOC_ALIGNMENT) {
        None => [e.call_value("malloc", &[bytes], types::pointer())?; 2],
        Some(alignment) => {
            let alignment = e.integer(Type::I64, alignment);
            let padded = e.binary("llvm.add", bytes, alignment);
            let allocated = e.call_value("malloc", &[padded], types::pointer())?;
            let address = e.value("llvm.ptrtoint", &[allocated], Type::I64);
            let rounded = e.round_up(address, alignment);
            let padding = e.binary("llvm.sub", rounded, address);
            [allocated, e.advance(allocated, Type::I8, padding)]
        }
    };
    Ok(pointers.map(|pointer| in_space(e, pointer, pointer_type(ty))))
}

/// Whether a row-major buffer at offset zero has the layout of `ty`.
fn admits_row_major(ty: Type) -> bool {
    let plain = Type::memref(ty.shape().unwrap_or_default(), ty.element_type_or_self(), None, None).ok();
    StridedLayout::of(ty).zip(plain.and_then(StridedLayout::of)).is_some_and(|(own, plain)| {
        let mut pairs = own.strides.iter().zip(&plain.strides).chain([(&own.offset, &0)]);
        pairs.all(|(own, plain)| *own == DYNAMIC || own == plain)
    })
}

fn allocate(e: &mut Emitter<'_>, op: OpId) -> Result {
    let ty = e.result_type(op);
    if !admits_row_major(ty) || !e.op(op).operand_group(1).is_empty() {
        return Ok(());
    }
    let sizes = mixed(e, ty.shape().unwrap_or_default().iter().copied(), &e.operands(op));
    let (strides, count) = row_major(e, &sizes);
    let pointers = if e.op(op).is::<memref::AllocOp>() {
        on_heap(e, op, count)?
    } else {
        let element = e.convert(ty.element_type_or_self());
        let slot = llvm::AllocaOp::build(e, pointer_type(ty), count, element);
        e.module.set_attribute(slot, "alignment", e.op(op).attribute("alignment"));
        [e.result(slot); 2]
    };
    finish(e, op, pointers, &sizes, &strides);
    Ok(())
}

fn reallocate(e: &mut Emitter<'_>, op: OpId) -> Result {
    let (ty, operands) = (e.result_type(op), e.operands(op));
    let old = Descriptor::of(e, operands[0]);
    let sizes = mixed(e, ty.shape().unwrap_or_default().iter().copied(), &operands[1..]);
    let (strides, count) = row_major(e, &sizes);
    let pointers = on_heap(e, op, count)?;
    let (old_count, element) = (old.sizes(e)[0], e.size_of(old.element(e)));
    let kept = e.binary("llvm.intr.umin", old_count, count);
    let (bytes, source) = (e.binary("llvm.mul", kept, element), old.address(e, &[]));
    llvm::MemcpyOp::build(e, pointers[1], source, bytes, false);
    free(e, old)?;
    finish(e, op, pointers, &sizes, &strides);
    Ok(())
}

fn scope(e: &mut Emitter<'_>, op: OpId) -> Result {
    let stack = e.value("llvm.intr.stacksave", &[], types::pointer());
    let region = e.op(op).region(0);
    if let Some((body, exit)) = region.single_block().and_then(|body| Some((body.id(), body.last_op()?.id()))) {
        let results = scf::take_exit(e, exit);
        llvm::StackRestoreOp::build(e, stack);
        e.module.merge_block(body, InsertionPoint::Before(op), &[]);
        e.module.replace_op(op, &results);
        return Ok(());
    }
    let rest = e.split_at(op);
    let exit = scf::splice(e, op, 0, &[], rest)?;
    let results = scf::take_exit(e, exit);
    llvm::StackRestoreOp::build(e, stack);
    cf::BranchOp::build(e, &results, rest);
    e.module.erase_op(op);
    Ok(())
}

fn global(e: &mut Emitter<'_>, op: OpId) -> Result {
    let view = e.view::<memref::GlobalOp>(op);
    let (name, memref, initial) = (view.sym_name(), view.type_(), view.attribute("initial_value"));
    let shape = memref.shape().unwrap_or_default();
    let element = e.try_convert(memref).and_then(|_| e.try_convert(memref.element_type_or_self()));
    let ty = shape.iter().rev().fold(element, |ty, &size| types::array(ty?, size as u64));
    let Some(ty) = ty.filter(|_| admits_row_major(memref)) else { return Ok(()) };
    let is_external = initial.is_none() || view.visibility() == Visibility::Public;
    let linkage = if is_external { llvm::Linkage::External } else { llvm::Linkage::Private };
    let space = memref.memory_space().and_then(Attribute::as_i64).map(|space| Attribute::integer(Type::I32, space));
    let mut value = initial.filter(|value| value.ty().is_some_and(Type::is_shaped));
    if let Some(dense) = value.and_then(Attribute::as_dense) {
        let numbers = dense
            .ty()
            .with_element_type(e.convert(dense.element_type()))
            .ok()
            .filter(|_| dense.element_type().is_int_or_index());
        if let Some(numbers) = numbers.filter(|&numbers| numbers != dense.ty()) {
            value = Some(Attribute::dense_from_bytes(e.module.context(), numbers, dense.bytes().to_vec())?);
        }
        if shape.is_empty() {
            value = value.and_then(|value| value.as_dense()?.get(0));
        }
    }

    let new = llvm::GlobalOp::build(e, ty, name, linkage);
    let copied = ["constant", "alignment"].map(|name| (name, e.op(op).attribute(name)));
    for (name, value) in [("value", value), ("addr_space", space)].into_iter().chain(copied) {
        if value.is_some() {
            e.module.set_attribute(new, name, value);
        }
    }
    if initial.is_some() && value.is_none() {
        let initializer = e.append_block(e.op(new).region(0).id(), &[]);
        e.enter(initializer);
        let undefined = e.value("llvm.mlir.undef", &[], ty);
        llvm::ReturnOp::build(e, Some(undefined));
    }
    e.module.erase_op(op);
    Ok(())
}
