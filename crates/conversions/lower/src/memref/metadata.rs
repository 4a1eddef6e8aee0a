//! Ops that read a descriptor, or make one for a buffer that exists.

use crate::dialects::{llvm, memref, scf};
use mlirs_ir::{Attribute, Build, OpId, Result, Type, ValueId};
use mlirs_pass::constant_value;

use super::allocation::finish;
use super::descriptor::{self, ALIGNED, ALLOCATED, Descriptor, OFFSET, SIZES, fields, mixed, pointer_type, row_major};
use crate::arith::resized;
use crate::emitter::Emitter;
use crate::rules::Rules;

/// Gives the results of an op from the descriptor of its first operand, or `None` if it cannot.
type Reading = fn(&mut Emitter<'_>, OpId, Descriptor) -> Option<Vec<ValueId>>;

const READINGS: [(&str, Reading); 10] = [
    ("memref.rank", |e, _, source| Some(vec![source.rank(e)])),
    ("memref.dim", dimension),
    ("memref.cast", cast),
    ("memref.memory_space_cast", memory_space_cast),
    ("memref.reinterpret_cast", reinterpret_cast),
    ("memref.reshape", reshape),
    ("memref.extract_strided_metadata", strided_metadata),
    ("memref.extract_aligned_pointer_as_index", |e, _, source| {
        let aligned = source.pointer(e, ALIGNED);
        Some(vec![e.value("llvm.ptrtoint", &[aligned], Type::I64)])
    }),
    // These two only promise something, and a promise may be forgotten.
    ("memref.assume_alignment", |_, _, source| Some(vec![source.value])),
    ("memref.distinct_objects", |e, op, _| Some(e.operands(op).to_vec())),
];

pub(super) fn add_rules(rules: &mut Rules) {
    for (name, read) in READINGS {
        rules.convert(name, move |e, op| {
            let source = Descriptor::of(e, e.operand(op, 0));
            if let Some(results) = read(e, op, source) {
                e.replace(op, &results);
            }
            Ok(())
        });
    }
    rules.convert("memref.view", view);
}

fn pointers(e: &mut Emitter<'_>, source: Descriptor) -> [ValueId; 2] {
    [ALLOCATED, ALIGNED].map(|field| source.pointer(e, field))
}

fn dimension(e: &mut Emitter<'_>, op: OpId, source: Descriptor) -> Option<Vec<ValueId>> {
    let known = constant_value(e.op(op).operand(1)).and_then(Attribute::as_i64).and_then(|it| usize::try_from(it).ok());
    let index = e.lowered(e.operand(op, 1));
    if source.ty.shape().is_none() {
        let ranked = source.ranked(e);
        let sizes = e.advance_by(ranked, Type::I64, SIZES as i32);
        let address = e.advance(sizes, Type::I64, index);
        return Some(vec![e.value("llvm.load", &[address], Type::I64)]);
    }
    let sizes = source.sizes(e);
    let size = known.and_then(|known| sizes.get(known).copied()).unwrap_or_else(|| {
        let none = e.value("llvm.mlir.poison", &[], Type::I64);
        (0..).zip(sizes).fold(none, |other, (position, size)| {
            let position = e.integer(Type::I64, position);
            let matches = llvm::ICmpOp::build(e, llvm::ICmpPredicate::Eq, index, position);
            e.value("llvm.select", &[e.result(matches), size, other], Type::I64)
        })
    });
    Some(vec![size])
}

fn cast(e: &mut Emitter<'_>, op: OpId, source: Descriptor) -> Option<Vec<ValueId>> {
    let ty = e.result_type(op);
    Some(vec![match (source.ty.shape(), ty.shape()) {
        (_, None) => source.unranked(e),
        (Some(_), Some(_)) => source.value,
        (None, Some(_)) => {
            let ranked = source.ranked(e);
            e.value("llvm.load", &[ranked], e.convert(ty))
        }
    }])
}

fn memory_space_cast(e: &mut Emitter<'_>, op: OpId, source: Descriptor) -> Option<Vec<ValueId>> {
    let ty = e.result_type(op);
    if pointer_type(ty) == pointer_type(source.ty) {
        return Some(vec![source.value]);
    }
    ty.shape()?;
    let mut values: Vec<_> = fields(source.ty).iter().map(|(at, ty)| e.extract(source.value, at, *ty)).collect();
    for pointer in &mut values[..2] {
        *pointer = e.value("llvm.addrspacecast", &[*pointer], pointer_type(ty));
    }
    Some(vec![descriptor::build(e, ty, &values)])
}

fn reinterpret_cast(e: &mut Emitter<'_>, op: OpId, source: Descriptor) -> Option<Vec<ValueId>> {
    let view = e.view::<memref::ReinterpretCastOp>(op);
    let lists = [view.static_offsets(), view.static_sizes(), view.static_strides()];
    let numbers = mixed(e, lists.into_iter().flat_map(|list| list.integers()), &e.operands(op)[1..]);
    let values = [&pointers(e, source)[..], &numbers].concat();
    Some(vec![descriptor::build(e, e.result_type(op), &values)])
}

fn strided_metadata(e: &mut Emitter<'_>, op: OpId, source: Descriptor) -> Option<Vec<ValueId>> {
    let ([allocated, aligned], zero) = (pointers(e, source), e.integer(Type::I64, 0));
    let base = descriptor::build(e, e.result_type(op), &[allocated, aligned, zero]);
    Some([vec![base, source.offset(e)], source.sizes(e), source.strides(e)].concat())
}

fn view(e: &mut Emitter<'_>, op: OpId) -> Result {
    let operands = e.operands(op);
    let (source, shift) = (Descriptor::of(e, operands[0]), e.lowered(operands[1]));
    let [allocated, aligned] = pointers(e, source);
    let start = e.advance(aligned, Type::I8, shift);
    let sizes = mixed(e, e.result_type(op).shape().unwrap_or_default().iter().copied(), &operands[2..]);
    let (strides, _) = row_major(e, &sizes);
    finish(e, op, [allocated, start], &sizes, &strides);
    Ok(())
}

fn reshape(e: &mut Emitter<'_>, op: OpId, source: Descriptor) -> Option<Vec<ValueId>> {
    let (ty, shape) = (e.result_type(op), Descriptor::of(e, e.operand(op, 1)));
    let size_at = |e: &mut Emitter<'_>, index: ValueId| {
        let address = shape.address(e, &[index]);
        let size = e.value("llvm.load", &[address], shape.element(e));
        resized(e, size, Type::I64, "llvm.sext")
    };
    let ([allocated, aligned], [zero, one]) = (pointers(e, source), [0, 1].map(|it| e.integer(Type::I64, it)));
    if let Some(known) = ty.shape() {
        let size = |index: usize| {
            let index = e.integer(Type::I64, index as i64);
            size_at(e, index)
        };
        let sizes: Vec<ValueId> = (0..known.len()).map(size).collect();
        let (strides, _) = row_major(e, &sizes);
        return Some(vec![descriptor::build(e, ty, &[vec![allocated, aligned, zero], sizes, strides].concat())]);
    }

    // The rank is known only at run time, so a loop fills in the descriptor, from the last dimension to the first.
    let rank = shape.sizes(e)[0];
    let words = descriptor::word_count(e, rank);
    let ranked = e.alloca(Type::I64, words);
    for (field, value) in [(ALLOCATED, allocated), (ALIGNED, aligned), (OFFSET, zero)] {
        let address = e.advance_by(ranked, Type::I64, field as i32);
        llvm::StoreOp::build(e, value, address);
    }
    let sizes = e.advance_by(ranked, Type::I64, SIZES as i32);
    let (strides, last) = (e.advance(sizes, Type::I64, rank), e.binary("llvm.sub", rank, one));
    let (fill, after) = (scf::ForOp::build(e, &[Type::I64], zero, rank, one, &[one]), e.point);
    let body = e.append_block(e.op(fill).region(0).id(), &[Type::I64; 2]);
    e.enter(body);
    let (done, stride) = (e.arguments(body)[0], e.arguments(body)[1]);
    let index = e.binary("llvm.sub", last, done);
    let size = size_at(e, index);
    for (array, value) in [(sizes, size), (strides, stride)] {
        let address = e.advance(array, Type::I64, index);
        llvm::StoreOp::build(e, value, address);
    }
    let next = e.binary("llvm.mul", stride, size);
    scf::YieldOp::build(e, &[next]);
    e.point = after;
    Some(vec![descriptor::build(e, ty, &[rank, ranked])])
}
