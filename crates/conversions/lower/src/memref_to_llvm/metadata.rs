//! Ops that read a descriptor, or make one for a buffer that exists.

use mlirs::dialects::{llvm, memref, scf};
use mlirs::pass::{Conversion, ConversionRewriter, Failure, Matched, PatternResult, constant_value};
use mlirs::{Attribute, Build, OpKind, Type, ValueId};

use super::allocation::Dense;
use crate::building::RewriterExt;
use crate::llvm_common::stack::SlotHome;
use crate::llvm_common::{mixed, row_major, types, unranked};
use crate::{BuildLlvm, BuildOps, LlvmRewriter, MemRefDescriptor};

/// The results of an op.
type Results = PatternResult<Vec<ValueId>>;

/// Adds a pattern that gives the results of an op from the descriptor of its first operand.
fn add_reading<T: OpKind + 'static>(
    conversion: &mut Conversion<'_>,
    read: fn(&mut ConversionRewriter<'_>, Matched<T>, MemRefDescriptor) -> Results,
) {
    conversion.add_pattern(move |rewriter, op: Matched<T>| {
        let source = MemRefDescriptor::of(rewriter, rewriter.operand(op.id(), 0));
        let results = read(rewriter, op, source)?;
        rewriter.replace_op(op.id(), &results);
        Ok(())
    });
}

pub(super) fn add_patterns(conversion: &mut Conversion<'_>) {
    add_reading::<memref::RankOp>(conversion, |rewriter, _, source| Ok(vec![source.rank(rewriter)]));
    add_reading(conversion, dimension);
    add_reading(conversion, cast);
    add_reading(conversion, memory_space_cast);
    add_reading(conversion, reinterpret_cast);
    add_reading(conversion, reshape);
    add_reading(conversion, strided_metadata);
    add_reading::<memref::ExtractAlignedPointerAsIndexOp>(conversion, |rewriter, _, source| {
        let aligned = source.aligned_pointer(rewriter);
        Ok(vec![rewriter.make::<llvm::PtrToIntOp>(&[aligned], rewriter.index_type())])
    });
    // These two only promise something, and a promise may be forgotten.
    add_reading::<memref::AssumeAlignmentOp>(conversion, |_, _, source| Ok(vec![source.value()]));
    add_reading::<memref::DistinctObjectsOp>(conversion, |rewriter, op, _| Ok(op.view(rewriter).operands().ids()));
    conversion.add_pattern(view);
}

fn pointers(rewriter: &mut ConversionRewriter<'_>, source: MemRefDescriptor) -> [ValueId; 2] {
    [source.allocated_pointer(rewriter), source.aligned_pointer(rewriter)]
}

fn dimension(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::DimOp>, source: MemRefDescriptor) -> Results {
    let index = op.view(rewriter).index();
    let known = constant_value(index).and_then(Attribute::as_i64).and_then(|known| usize::try_from(known).ok());
    let index = rewriter.converted(index.id());
    let index_type = rewriter.index_type();
    if source.ty().shape().is_none() {
        let ranked = unranked::pointee(rewriter, source);
        let sizes = unranked::sizes_address(rewriter, source.ty(), ranked);
        let address = rewriter.advance(sizes, index_type, index);
        return Ok(vec![rewriter.load(address, index_type)]);
    }
    let sizes = source.sizes(rewriter);
    if let Some(&size) = known.and_then(|known| sizes.get(known)) {
        return Ok(vec![size]);
    }
    let mut chosen = rewriter.make::<llvm::PoisonOp>(&[], index_type);
    for (position, size) in (0..).zip(sizes) {
        let position = rewriter.index_constant(position);
        let matches = llvm::ICmpOp::build(rewriter, llvm::ICmpPredicate::Eq, index, position);
        chosen = rewriter.make::<llvm::SelectOp>(&[rewriter.result(matches), size, chosen], index_type);
    }
    Ok(vec![chosen])
}

fn cast(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::CastOp>, source: MemRefDescriptor) -> Results {
    let ty = rewriter.result_type(op.id());
    Ok(vec![match (source.ty().shape(), ty.shape()) {
        (None, None) | (Some(_), Some(_)) => source.value(),
        (None, Some(_)) => {
            let ranked = unranked::pointee(rewriter, source);
            rewriter.load(ranked, rewriter.converted_type(ty))
        }
        (Some(_), None) => {
            let rank = source.rank(rewriter);
            let descriptor = rewriter.type_of(source.value());
            let ranked = match SlotHome::of(rewriter, rewriter.result(op.id()), Some(source.value())) {
                Some(home) => home.build(rewriter, |rewriter| rewriter.stack_slot(descriptor)),
                None => rewriter.stack_slot(descriptor),
            };
            llvm::StoreOp::build(rewriter, source.value(), ranked);
            unranked::pack(rewriter, rank, ranked)
        }
    }])
}

fn memory_space_cast(
    rewriter: &mut ConversionRewriter<'_>,
    op: Matched<memref::MemorySpaceCastOp>,
    source: MemRefDescriptor,
) -> Results {
    let ty = rewriter.result_type(op.id());
    if types::address_space(ty) == types::address_space(source.ty()) {
        return Ok(vec![source.value()]);
    }
    if ty.shape().is_none() {
        return Err(Failure::mismatch("it takes only ranked memrefs"));
    }
    let mut fields = source.fields(rewriter);
    for pointer in &mut fields[..2] {
        *pointer = rewriter.make::<llvm::AddrSpaceCastOp>(&[*pointer], types::pointer_into(ty));
    }
    Ok(vec![MemRefDescriptor::from_fields(rewriter, ty, &fields).value()])
}

fn reinterpret_cast(
    rewriter: &mut ConversionRewriter<'_>,
    op: Matched<memref::ReinterpretCastOp>,
    source: MemRefDescriptor,
) -> Results {
    let view = op.view(rewriter);
    let ty = view.result().ty();
    let lists = [view.static_offsets(), view.static_sizes(), view.static_strides()];
    let numbers = mixed(rewriter, lists.into_iter().flat_map(|list| list.integers()), &rewriter.operands(op.id())[1..]);
    let fields = [&pointers(rewriter, source)[..], &numbers].concat();
    Ok(vec![MemRefDescriptor::from_fields(rewriter, ty, &fields).value()])
}

fn strided_metadata(
    rewriter: &mut ConversionRewriter<'_>,
    op: Matched<memref::ExtractStridedMetadataOp>,
    source: MemRefDescriptor,
) -> Results {
    let [allocated, aligned] = pointers(rewriter, source);
    let zero = rewriter.index_constant(0);
    let base = MemRefDescriptor::from_fields(rewriter, rewriter.result_type(op.id()), &[allocated, aligned, zero]);
    Ok([vec![base.value(), source.offset(rewriter)], source.sizes(rewriter), source.strides(rewriter)].concat())
}

fn view(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::ViewOp>) -> PatternResult {
    let operands = rewriter.operands(op.id());
    let source = MemRefDescriptor::of(rewriter, operands[0]);
    let shift = rewriter.converted(operands[1]);
    let [allocated, aligned] = pointers(rewriter, source);
    let start = rewriter.advance(aligned, Type::I8, shift);
    Dense::of(rewriter, op.id(), &operands[2..]).replace(rewriter, op.id(), [allocated, start]);
    Ok(())
}

/// An element of the `shape` operand of a reshape, as an index.
fn size_at(rewriter: &mut ConversionRewriter<'_>, shape: MemRefDescriptor, index: ValueId) -> ValueId {
    let address = shape.element_address(rewriter, &[index]);
    let size = rewriter.load(address, shape.element_type(rewriter));
    rewriter.resize_signed(size, rewriter.index_type())
}

fn reshape(rewriter: &mut ConversionRewriter<'_>, op: Matched<memref::ReshapeOp>, source: MemRefDescriptor) -> Results {
    let ty = rewriter.result_type(op.id());
    let shape = MemRefDescriptor::of(rewriter, op.view(rewriter).shape().id());
    let [allocated, aligned] = pointers(rewriter, source);
    let [zero, one] = [0, 1].map(|number| rewriter.index_constant(number));
    if let Some(known) = ty.shape() {
        let size = |dimension: usize| {
            let dimension = rewriter.index_constant(dimension as i64);
            size_at(rewriter, shape, dimension)
        };
        let sizes: Vec<ValueId> = (0..known.len()).map(size).collect();
        let (strides, _) = row_major(rewriter, &sizes);
        let fields = [vec![allocated, aligned, zero], sizes, strides].concat();
        return Ok(vec![MemRefDescriptor::from_fields(rewriter, ty, &fields).value()]);
    }

    // The rank is known only at run time, so a loop fills in the descriptor, from the last dimension to the first.
    let index_type = rewriter.index_type();
    let rank = shape.sizes(rewriter)[0];
    let words = unranked::word_count(rewriter, ty, rank);
    let ranked = unranked::reserve(rewriter, rewriter.result(op.id()), words);
    for (field, value) in [(0, allocated), (1, aligned), (unranked::offset_word(rewriter, ty), zero)] {
        let address = rewriter.advance_by(ranked, rewriter.type_of(value), field);
        llvm::StoreOp::build(rewriter, value, address);
    }
    let sizes = unranked::sizes_address(rewriter, ty, ranked);
    let strides = rewriter.advance(sizes, index_type, rank);
    let last = rewriter.binary::<llvm::SubOp>(rank, one);
    let fill = scf::ForOp::build(rewriter, &[index_type], zero, rank, one, &[one]);
    let after = rewriter.insertion_point();
    let [done, stride] = rewriter.enter_region(fill, 0, &[index_type; 2])[..] else { unreachable!("it has two types") };
    let dimension = rewriter.binary::<llvm::SubOp>(last, done);
    let size = size_at(rewriter, shape, dimension);
    for (array, value) in [(sizes, size), (strides, stride)] {
        let address = rewriter.advance(array, index_type, dimension);
        llvm::StoreOp::build(rewriter, value, address);
    }
    let next = rewriter.binary::<llvm::MulOp>(stride, size);
    scf::YieldOp::build(rewriter, &[next]);
    rewriter.set_insertion_point(after);
    Ok(vec![unranked::pack(rewriter, rank, ranked)])
}
