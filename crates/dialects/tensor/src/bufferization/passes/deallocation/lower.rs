//! Writes `bufferization.dealloc` and `bufferization.clone` with `memref` and `scf`.

use crate::affine::index_value;
use mlirs::pass::Rewriter;
use mlirs::{Build, DYNAMIC, Module, OpId, OpState, Result, Type, ValueId};

use arith::CmpIPredicate;
use mlirs::dialects::bufferization::buffers::{allocate, buffer_type, cast, dynamic_sizes};
use mlirs::dialects::bufferization::canonicalize::dealloc::{Lists, boolean, either};
use mlirs::dialects::bufferization::{CloneOp, DeallocOp, arith, memref, scf, shape_of, tensor};
use mlirs::support::rewrite::Mixed;

fn index(rewriter: &mut Rewriter<'_>, number: usize) -> ValueId {
    index_value(rewriter, Mixed::Static(number as i64))
}

fn address(rewriter: &mut Rewriter<'_>, buffer: ValueId) -> ValueId {
    let mut state = OpState::new(memref::ExtractAlignedPointerAsIndexOp::op_name(), rewriter.location());
    state.operands.push(buffer);
    state.result_types.push(Type::INDEX);
    let op = rewriter.create(&state);
    rewriter.result(op)
}

fn compare(rewriter: &mut Rewriter<'_>, predicate: CmpIPredicate, left: ValueId, right: ValueId) -> ValueId {
    let op = arith::CmpIOp::build(rewriter, predicate, left, right);
    rewriter.result(op)
}

fn both(rewriter: &mut Rewriter<'_>, left: ValueId, right: ValueId) -> ValueId {
    let op = arith::AndIOp::build(rewriter, left, right);
    rewriter.result(op)
}

fn negate(rewriter: &mut Rewriter<'_>, flag: ValueId) -> ValueId {
    let one = boolean(rewriter, true);
    let op = arith::XOrIOp::build(rewriter, flag, one);
    rewriter.result(op)
}

fn load(rewriter: &mut Rewriter<'_>, array: ValueId, at: ValueId) -> ValueId {
    let op = memref::LoadOp::build(rewriter, array, &[at]);
    rewriter.result(op)
}

fn when(rewriter: &mut Rewriter<'_>, condition: ValueId, then: impl FnOnce(&mut Rewriter<'_>)) {
    let op = scf::IfOp::build(rewriter, &[], condition);
    let point = rewriter.insertion_point();
    rewriter.enter_new_block(rewriter.op(op).region(0).id(), &[]);
    then(rewriter);
    scf::YieldOp::build(rewriter, &[]);
    rewriter.set_insertion_point(point);
}

fn free_if(rewriter: &mut Rewriter<'_>, condition: ValueId, buffer: ValueId) {
    when(rewriter, condition, |rewriter| {
        memref::DeallocOp::build(rewriter, buffer);
    });
}

pub(super) fn deallocations(module: &mut Module, root: OpId) {
    for op in super::all::<DeallocOp>(module, root) {
        let rewriter = &mut Rewriter::before(module, op);
        let lists = Lists::of(rewriter, op);
        let results = match lists.owned[..] {
            [] => lists.retained.iter().map(|_| boolean(rewriter, false)).collect(),
            [(buffer, condition)] => free_one(rewriter, buffer, condition, &lists.retained),
            _ => free_many(rewriter, &lists),
        };
        rewriter.replace_op(op, &results);
    }
}

fn free_one(rewriter: &mut Rewriter<'_>, buffer: ValueId, condition: ValueId, retained: &[ValueId]) -> Vec<ValueId> {
    if retained.is_empty() {
        free_if(rewriter, condition, buffer);
        return Vec::new();
    }
    let own = address(rewriter, buffer);
    let differs = |&other: &ValueId| {
        let other = address(rewriter, other);
        compare(rewriter, CmpIPredicate::Ne, own, other)
    };
    let differences: Vec<ValueId> = retained.iter().map(differs).collect();
    let is_free = differences[1..].iter().fold(differences[0], |all, &next| both(rewriter, all, next));
    let frees = both(rewriter, is_free, condition);
    free_if(rewriter, frees, buffer);
    let one = boolean(rewriter, true);
    let inherits = |differs: ValueId| {
        let same = arith::XOrIOp::build(rewriter, differs, one);
        both(rewriter, rewriter.result(same), condition)
    };
    differences.into_iter().map(inherits).collect()
}

/// Lists the addresses and conditions, those of the retained buffers first. Then each owned buffer gives its condition
/// to the retained ones at its address, or else to the first owned one there. The code is linear in the operands.
fn free_many(rewriter: &mut Rewriter<'_>, lists: &Lists) -> Vec<ValueId> {
    let no = boolean(rewriter, false);
    let entries: Vec<(ValueId, ValueId)> =
        lists.retained.iter().map(|&it| (it, no)).chain(lists.owned.iter().copied()).collect();
    let [addresses, flags] = [Type::INDEX, Type::I1].map(|element| {
        let ty = Type::memref(&[entries.len() as i64], element, None, None).expect("a list of scalars is a memref");
        allocate(rewriter, ty, &[], 0)
    });
    let positions: Vec<ValueId> = (0..=entries.len()).map(|at| index(rewriter, at)).collect();
    for (&(buffer, condition), &at) in entries.iter().zip(&positions) {
        let start = address(rewriter, buffer);
        memref::StoreOp::build(rewriter, start, addresses, &[at]);
        memref::StoreOp::build(rewriter, condition, flags, &[at]);
    }
    let first_owned = positions[lists.retained.len()];
    scf::build_for(rewriter, [first_owned, positions[entries.len()], positions[1]], &[], |rewriter, outer, _| {
        let flag = load(rewriter, flags, outer);
        when(rewriter, flag, |rewriter| {
            let own = load(rewriter, addresses, outer);
            let keeps =
                scf::build_for(rewriter, [positions[0], outer, positions[1]], &[flag], |rewriter, inner, carried| {
                    let other = load(rewriter, addresses, inner);
                    let is_same = compare(rewriter, CmpIPredicate::Eq, own, other);
                    let is_retained = compare(rewriter, CmpIPredicate::Ult, inner, first_owned);
                    let may_take = either(rewriter, is_retained, carried[0]);
                    let takes = both(rewriter, is_same, may_take);
                    when(rewriter, takes, |rewriter| {
                        memref::StoreOp::build(rewriter, flag, flags, &[inner]);
                    });
                    let differs = negate(rewriter, is_same);
                    vec![both(rewriter, carried[0], differs)]
                });
            memref::StoreOp::build(rewriter, keeps[0], flags, &[outer]);
        });
        Vec::new()
    });
    let mut results: Vec<ValueId> = positions[..entries.len()].iter().map(|&at| load(rewriter, flags, at)).collect();
    for (&(buffer, _), frees) in lists.owned.iter().zip(results.split_off(lists.retained.len())) {
        free_if(rewriter, frees, buffer);
    }
    memref::DeallocOp::build(rewriter, addresses);
    memref::DeallocOp::build(rewriter, flags);
    results
}

pub(super) fn clones(module: &mut Module, root: OpId) -> Result {
    for op in super::all::<CloneOp>(module, root) {
        let rewriter = &mut Rewriter::before(module, op);
        let source = rewriter.op(op).operand(0).id();
        let ty = rewriter.op(op).result(0).ty();
        let dense = buffer_type(ty, None, ty.memory_space())?;
        let copy = if ty.shape().is_none() {
            allocate_unranked(rewriter, source, ty)?
        } else if ty == dense || memref::are_cast_compatible(dense, ty) {
            let sizes = dynamic_sizes(rewriter, source, ty);
            let buffer = allocate(rewriter, dense, &sizes, 0);
            cast(rewriter, ty, buffer)
        } else {
            allocate_strided(rewriter, ty).ok_or_else(|| {
                rewriter
                    .location()
                    .error(format!("failed to legalize operation 'bufferization.clone': no new buffer is a '{ty}'"))
            })?
        };
        memref::CopyOp::build(rewriter, source, copy);
        rewriter.replace_op(op, &[copy]);
    }
    Ok(())
}

/// A new buffer whose sizes and strides are static, with the gaps that they ask for.
fn allocate_strided(rewriter: &mut Rewriter<'_>, ty: Type) -> Option<ValueId> {
    let layout = memref::StridedLayout::of(ty)?;
    let shape = shape_of(ty);
    let offset = if layout.offset == DYNAMIC { 0 } else { layout.offset };
    shape.iter().chain(&layout.strides).chain([&offset]).all(|&number| number >= 0).then_some(())?;
    let mut steps = shape.iter().zip(&layout.strides);
    let last =
        steps.try_fold(offset, |last, (&size, &stride)| last.checked_add((size - 1).max(0).checked_mul(stride)?))?;
    let line = Type::memref(&[last.checked_add(1)?], ty.element_type_or_self(), None, ty.memory_space()).ok()?;
    let whole = allocate(rewriter, line, &[], 0);
    let op = memref::ReinterpretCastOp::build(rewriter, ty, whole, &[], &[], &[], &[offset], shape, &layout.strides);
    Some(rewriter.result(op))
}

fn allocate_unranked(rewriter: &mut Rewriter<'_>, like: ValueId, ty: Type) -> Result<ValueId> {
    let zero = index(rewriter, 0);
    let one = index(rewriter, 1);
    let rank = memref::RankOp::build(rewriter, like);
    let rank = rewriter.result(rank);
    let shape = memref::AllocaOp::build(rewriter, Type::memref(&[DYNAMIC], Type::INDEX, None, None)?, &[rank], &[]);
    let shape = rewriter.result(shape);
    let total = scf::build_for(rewriter, [zero, rank, one], &[one], |rewriter, dimension, carried| {
        let size = memref::DimOp::build(rewriter, like, dimension);
        let size = rewriter.result(size);
        memref::StoreOp::build(rewriter, size, shape, &[dimension]);
        let product = arith::MulIOp::build(rewriter, carried[0], size);
        vec![rewriter.result(product)]
    });
    let line =
        allocate(rewriter, Type::memref(&[DYNAMIC], ty.element_type_or_self(), None, ty.memory_space())?, &total, 0);
    let op = memref::ReshapeOp::build(rewriter, ty, line, shape);
    Ok(rewriter.result(op))
}

/// Makes each `memref.realloc` a new buffer and a copy, which leaves the old one to its owner.
pub(super) fn reallocations(module: &mut Module, root: OpId) {
    for id in super::all::<memref::ReallocOp>(module, root) {
        let rewriter = &mut Rewriter::before(module, id);
        let op = rewriter.op(id);
        if super::is_manual(op) {
            continue;
        }
        let operands = op.operands().ids();
        let ty = op.result(0).ty();
        let alignment = op.attribute("alignment").and_then(|bytes| u32::try_from(bytes.as_i64()?).ok());
        let new = allocate(rewriter, ty, &operands[1..], alignment.unwrap_or(0));
        let [old_size, new_size] = [operands[0], new].map(|buffer| tensor::dim_value(rewriter, buffer, 0));
        let common = arith::MinUIOp::build(rewriter, old_size, new_size);
        let bounds = [index(rewriter, 0), rewriter.result(common), index(rewriter, 1)];
        scf::build_for(rewriter, bounds, &[], |rewriter, at, _| {
            let element = load(rewriter, operands[0], at);
            memref::StoreOp::build(rewriter, element, new, &[at]);
            Vec::new()
        });
        rewriter.replace_op(id, &[new]);
    }
}
