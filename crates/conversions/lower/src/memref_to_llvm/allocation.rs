//! Buffers on the heap, on the stack and in globals.

use mlirs::dialects::memref::StridedLayout;
use mlirs::dialects::{cf, llvm, memref};
use mlirs::pass::{Conversion, ConversionRewriter, ConversionStage, Failure, Matched, PatternResult};
use mlirs::{
    Attribute, Build, DYNAMIC, DataLayout, InsertionPoint, Op, OpId, Region, Result, Type, ValueId, Visibility,
};

use crate::arith_to_llvm::retyped_elements;
use crate::building::RewriterExt;
use crate::func_to_llvm::BARE_POINTERS;
use crate::llvm_common::{mixed, row_major, types};
use crate::{BuildLlvm, BuildOps, LlvmRewriter, MemRefDescriptor, scf_to_cf};

pub(super) fn add_patterns(conversion: &mut Conversion<'_>) {
    conversion
        .add_pattern(allocate)
        .add_pattern(allocate_on_stack)
        .add_pattern(reallocate)
        .add_pattern(deallocate)
        .add_pattern(get_global);
    conversion.add_pattern(scope).in_stage(ConversionStage::ControlFlow);
    conversion.add_pattern(global).in_stage(ConversionStage::Symbols);
}

fn in_space(rewriter: &mut ConversionRewriter<'_>, pointer: ValueId, ty: Type) -> ValueId {
    if rewriter.type_of(pointer) == ty { pointer } else { rewriter.make::<llvm::AddrSpaceCastOp>(&[pointer], ty) }
}

fn free(rewriter: &mut ConversionRewriter<'_>, buffer: MemRefDescriptor) -> Result {
    let allocated = buffer.allocated_pointer(rewriter);
    let allocated = in_space(rewriter, allocated, types::pointer());
    rewriter.call_external("free", &[allocated], None).map(drop)
}

/// A row-major buffer at offset zero.
pub(super) struct Dense {
    sizes: Vec<ValueId>,
    strides: Vec<ValueId>,
    count: ValueId,
}

impl Dense {
    /// That of the result of `op`, whose type leaves the sizes `dynamic` open.
    pub(super) fn of(rewriter: &mut ConversionRewriter<'_>, op: OpId, dynamic: &[ValueId]) -> Self {
        let sizes = mixed(rewriter, rewriter.result_type(op).shape().unwrap_or_default().iter().copied(), dynamic);
        let (strides, count) = row_major(rewriter, &sizes);
        Self { sizes, strides, count }
    }

    /// Replaces `op` with it, given its allocated and its aligned pointer.
    pub(super) fn replace(self, rewriter: &mut ConversionRewriter<'_>, op: OpId, pointers: [ValueId; 2]) {
        let offset = rewriter.index_constant(0);
        let fields = [&pointers[..], &[offset], &self.sizes, &self.strides].concat();
        let descriptor = MemRefDescriptor::from_fields(rewriter, rewriter.result_type(op), &fields);
        rewriter.replace_op(op, &[descriptor.value()]);
    }
}

/// The alignment that LLVM may assume of an element, since loads and stores state none.
fn natural_alignment(op: Op<'_>, element: Type) -> i64 {
    match element.bit_width() {
        Some(bits) if !element.is_vector() => i64::from(bits.div_ceil(8).next_power_of_two().min(16)),
        _ => DataLayout::at(op).of(element).map_or(1, |layout| layout.preferred_alignment.max(layout.alignment) as i64),
    }
}

/// The `alignment` of `op`, raised to what its elements need.
fn stated_alignment(op: Op<'_>, stated: Option<i64>, element: Type) -> Option<i64> {
    Some(stated?.max(natural_alignment(op, element)))
}

/// Whether a function of the module passes bare pointers.
#[derive(Default)]
struct HasBarePointers(Option<bool>);

/// A buffer that has been passed as a bare pointer is freed through its aligned pointer, so it must have no other.
fn needs_one_pointer(rewriter: &mut ConversionRewriter<'_>) -> bool {
    if rewriter.options().uses_aligned_alloc || rewriter.options().uses_bare_pointers {
        return true;
    }
    if let HasBarePointers(Some(known)) = rewriter.cache() {
        return *known;
    }
    let tables = rewriter.module().walk().filter(|op| op.is_symbol_table());
    let mut members = tables.flat_map(Op::regions).flat_map(Region::ops);
    let found = members.any(|op| op.discardable_attributes().get(BARE_POINTERS).is_some());
    drop(members);
    *rewriter.cache() = HasBarePointers(Some(found));
    found
}

/// The allocated and the aligned pointer of `count` elements on the heap, for the result of `op`.
fn on_heap(
    rewriter: &mut ConversionRewriter<'_>,
    op: OpId,
    stated: Option<i64>,
    count: ValueId,
) -> Result<[ValueId; 2]> {
    let ty = rewriter.result_type(op);
    let element = rewriter.converted_type(ty.element_type_or_self());
    let size_type = rewriter.options().size_type();
    let malloc_alignment = i64::from(2 * rewriter.options().pointer_width / 8);
    let alignment = natural_alignment(rewriter.op(op), element).max(stated.unwrap_or(1));
    let size = rewriter.size_of(element, size_type);
    let count = rewriter.to_size(count);
    let bytes = rewriter.binary::<llvm::MulOp>(size, count);
    let pointers = if alignment <= malloc_alignment {
        [rewriter.call_external_for("malloc", &[bytes], types::pointer())?; 2]
    } else if needs_one_pointer(rewriter) {
        let alignment = rewriter.integer(size_type, alignment);
        let padded = rewriter.round_up(bytes, alignment);
        [rewriter.call_external_for("aligned_alloc", &[alignment, padded], types::pointer())?; 2]
    } else {
        let alignment = rewriter.integer(size_type, alignment);
        let padded = rewriter.binary::<llvm::AddOp>(bytes, alignment);
        let allocated = rewriter.call_external_for("malloc", &[padded], types::pointer())?;
        let address = rewriter.make::<llvm::PtrToIntOp>(&[allocated], size_type);
        let rounded = rewriter.round_up(address, alignment);
        let padding = rewriter.binary::<llvm::SubOp>(rounded, address);
        [allocated, rewriter.advance(allocated, Type::I8, padding)]
    };
    Ok(pointers.map(|pointer| in_space(rewriter, pointer, types::pointer_into(ty))))
}

/// Refuses a type whose layout a row-major buffer at offset zero does not have.
fn require_row_major(ty: Type, has_symbols: bool) -> PatternResult {
    let plain = Type::memref(ty.shape().unwrap_or_default(), ty.element_type_or_self(), None, None).ok();
    let admits = StridedLayout::of(ty).zip(plain.and_then(StridedLayout::of)).is_some_and(|(own, plain)| {
        let mut pairs = own.strides.iter().zip(&plain.strides).chain([(&own.offset, &0)]);
        pairs.all(|(own, plain)| *own == DYNAMIC || own == plain)
    });
    if admits && !has_symbols { Ok(()) } else { Err(Failure::mismatch("its layout is not row-major")) }
}

fn allocate(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::AllocOp>) -> PatternResult {
    let view = op.view(rewriter);
    require_row_major(view.memref().ty(), !view.symbol_operands().is_empty())?;
    let alignment = view.alignment();
    let dense = Dense::of(rewriter, op.id(), &rewriter.operands(op.id()));
    let pointers = on_heap(rewriter, op.id(), alignment, dense.count)?;
    dense.replace(rewriter, op.id(), pointers);
    Ok(())
}

fn allocate_on_stack(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::AllocaOp>) -> PatternResult {
    let view = op.view(rewriter);
    let ty = view.memref().ty();
    require_row_major(ty, !view.symbol_operands().is_empty())?;
    let element = rewriter.converted_type(ty.element_type_or_self());
    let alignment = stated_alignment(*view, view.alignment(), element);
    let dense = Dense::of(rewriter, op.id(), &rewriter.operands(op.id()));
    let slot = llvm::AllocaOp::build(rewriter, types::pointer_into(ty), dense.count, element);
    llvm::AllocaOp::set_alignment(rewriter, slot, alignment);
    dense.replace(rewriter, op.id(), [rewriter.result(slot); 2]);
    Ok(())
}

fn reallocate(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::ReallocOp>) -> PatternResult {
    let alignment = op.view(rewriter).alignment();
    let operands = rewriter.operands(op.id());
    let old = MemRefDescriptor::of(rewriter, operands[0]);
    let dense = Dense::of(rewriter, op.id(), &operands[1..]);
    let pointers = on_heap(rewriter, op.id(), alignment, dense.count)?;
    let old_count = old.sizes(rewriter)[0];
    let element = rewriter.size_of(old.element_type(rewriter), rewriter.options().size_type());
    let kept = rewriter.binary::<llvm::UMinOp>(old_count, dense.count);
    let kept = rewriter.to_size(kept);
    let bytes = rewriter.binary::<llvm::MulOp>(kept, element);
    let source = old.element_address(rewriter, &[]);
    llvm::MemcpyOp::build(rewriter, pointers[1], source, bytes, false);
    free(rewriter, old)?;
    dense.replace(rewriter, op.id(), pointers);
    Ok(())
}

fn deallocate(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::DeallocOp>) -> PatternResult {
    let buffer = MemRefDescriptor::of(rewriter, op.view(rewriter).memref().id());
    free(rewriter, buffer)?;
    rewriter.erase_op(op.id());
    Ok(())
}

fn scope(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::AllocaScopeOp>) -> PatternResult {
    let stack = rewriter.make::<llvm::StackSaveOp>(&[], types::pointer());
    let body = op.view(rewriter).body_region().single_block();
    if let Some((body, exit)) = body.and_then(|body| Some((body.id(), body.last_op()?.id()))) {
        let results = rewriter.take_exit(exit);
        llvm::StackRestoreOp::build(rewriter, stack);
        rewriter.merge_block(body, InsertionPoint::Before(op.id()), &[]);
        rewriter.start_at(op.id());
        rewriter.replace_op(op.id(), &results);
        return Ok(());
    }
    let rest = rewriter.split_at(op.id());
    let exit = scf_to_cf::splice(rewriter, op.id(), 0, &[], rest)?;
    let results = rewriter.take_exit(exit);
    llvm::StackRestoreOp::build(rewriter, stack);
    cf::BranchOp::build(rewriter, &results, rest);
    rewriter.erase_op(op.id());
    Ok(())
}

fn global(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::GlobalOp>) -> PatternResult {
    let view = op.view(rewriter);
    let memref = view.type_();
    rewriter.try_converted_type(memref)?;
    require_row_major(memref, false)?;
    let shape = memref.shape().unwrap_or_default();
    let element = rewriter.converted_type(memref.element_type_or_self());
    let ty = shape.iter().rev().try_fold(element, |ty, &size| types::array(ty, size as u64));
    let ty = ty.ok_or_else(|| Failure::mismatch(format!("an array cannot hold '{element}'")))?;

    let initial = view.initial_value_attr();
    let mut value = initial.filter(|value| value.ty().is_some_and(Type::is_shaped));
    if let Some(dense) = value.and_then(Attribute::as_dense) {
        if dense.element_type().is_int_or_index() && dense.element_type() != element {
            value = Some(retyped_elements(rewriter.context(), dense, dense.ty().with_element_type(element)?)?);
        }
        if shape.is_empty() {
            value = value.and_then(|value| value.as_dense()?.get(0));
        }
    } else if value.is_some() && memref.element_type_or_self() == Type::INDEX && element != Type::I64 {
        return Err(Failure::mismatch("only dense elements can change their width"));
    }
    let is_external = initial.is_none() || view.visibility() == Visibility::Public;
    let linkage = if is_external { llvm::Linkage::External } else { llvm::Linkage::Private };
    let name = view.sym_name();
    let is_constant = view.constant();
    let alignment = stated_alignment(*view, view.alignment(), element);

    let new = llvm::GlobalOp::build(rewriter, ty, name, linkage);
    llvm::GlobalOp::set_value(rewriter, new, value);
    llvm::GlobalOp::set_constant(rewriter, new, is_constant);
    llvm::GlobalOp::set_alignment(rewriter, new, alignment);
    if let Some(space) = memref.memory_space().and_then(Attribute::as_i64) {
        llvm::GlobalOp::set_addr_space(rewriter, new, space);
    }
    if initial.is_some() && value.is_none() {
        rewriter.enter_region(new, 0, &[]);
        let undefined = rewriter.make::<llvm::UndefOp>(&[], ty);
        llvm::ReturnOp::build(rewriter, Some(undefined));
    }
    rewriter.erase_op(op.id());
    Ok(())
}

fn get_global(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::GetGlobalOp>) -> PatternResult {
    let name = op.view(rewriter).name();
    if !rewriter.lookup_symbol(name)?.is_some_and(|global| rewriter.op(global).is::<llvm::GlobalOp>()) {
        return Err(Failure::mismatch(format!("the global '{}' is not lowered", name.as_str())));
    }
    let address = rewriter.address_of(name, types::pointer_into(rewriter.result_type(op.id())));
    Dense::of(rewriter, op.id(), &[]).replace(rewriter, op.id(), [address; 2]);
    Ok(())
}
