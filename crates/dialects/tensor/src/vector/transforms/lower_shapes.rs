//! Lowering broadcasts and shape casts to moves of rows, and steps to constants.

use mlirs::OpId;
use mlirs::interfaces::affine::gcd;
use mlirs::pass::{Patterns, Rewriter};

use super::*;

/// Adds the pattern that makes the broadcast of a vector insertions of rows, and broadcasts of scalars.
pub fn add_lower_broadcast_patterns(patterns: &mut Patterns) {
    patterns.add_for(BroadcastOp::op_name(), lower_broadcast);
}

/// Adds the pattern that makes a `vector.shape_cast` extractions and insertions.
pub fn add_lower_shape_cast_patterns(patterns: &mut Patterns) {
    patterns.add_for(ShapeCastOp::op_name(), lower_shape_cast).add_for(ShapeCastOp::op_name(), lower_scalable_cast);
}

/// Adds the pattern that makes a `vector.step` of a fixed size a constant.
pub fn add_lower_step_patterns(patterns: &mut Patterns) {
    patterns.add_for(StepOp::op_name(), |rewriter: &mut Rewriter<'_>, id: OpId| {
        let ty = rewriter.op(id).result(0).ty();
        let lanes: Vec<Attribute> =
            (0..steps(dims(ty)[0])?).map(|lane| Attribute::integer(Type::INDEX, lane)).collect();
        let value = rewriter.constant(Attribute::dense(rewriter.context(), ty, &lanes).ok()?);
        rewriter.replace_with(id, value)
    });
}

fn lower_broadcast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<BroadcastOp>(id).filter(|op| op.source().ty().is_vector())?;
    let (source, ty) = (op.source().id(), op.vector().ty());
    let (own, all) = (dims(rewriter.ty(source)), dims(ty));
    if all.len() == 1 && own != all {
        let element = emit!(rewriter, ExtractOp(source, &[], &vec![0; own.len()]));
        let value = emit!(rewriter, BroadcastOp(ty, element));
        return rewriter.replace_with(id, value);
    }
    let count = steps(*all.first().filter(|_| own != all)?)
        .filter(|_| shape::lane_count(ty) / all[all.len() - 1].size <= MAX_STEPS)?;
    let row_type = vector_type(&all[1..], ty.element_type_or_self());
    let mut same = (own.len() < all.len()).then(|| emit!(rewriter, BroadcastOp(row_type, source)));
    let start = poison(rewriter, ty);
    if same.is_none() && own[0] != all[0] {
        let only = row(rewriter, source, 0);
        same = Some(emit!(rewriter, BroadcastOp(row_type, only)));
    }
    let value = with_rows(rewriter, start, count, |rewriter, at| {
        same.unwrap_or_else(|| {
            let own = row(rewriter, source, at);
            emit!(rewriter, BroadcastOp(row_type, own))
        })
    });
    rewriter.replace_with(id, value)
}

/// Lowers a cast between scalable rows, of which the longer is a whole number of the shorter.
fn lower_scalable_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ShapeCastOp>(id)?;
    let (source, ty) = (op.source().id(), op.result().ty());
    let split = |ty: Type| {
        let mut all = dims(ty);
        let last = all.pop().filter(|last| last.is_scalable)?;
        Some((all.into_iter().map(steps).collect::<Option<Vec<i64>>>()?, last.size))
    };
    let (old_rows, old_length) = split(rewriter.ty(source))?;
    let (new_rows, new_length) = split(ty)?;
    let chunk = old_length.min(new_length);
    let total = shape::lane_count(ty);
    (old_length != new_length && old_length.max(new_length) % chunk == 0 && total / chunk <= MAX_STEPS).then_some(())?;
    let piece_type = vector_type(&[Dim { size: chunk, is_scalable: true }], ty.element_type_or_self());
    let row_at = |rewriter: &mut Rewriter<'_>, whole: ValueId, position: &[i64]| match position {
        [] => whole,
        _ => emit!(rewriter, ExtractOp(whole, &[], position)),
    };
    let mut result = poison(rewriter, ty);
    let [mut old_row, mut new_row] = [source; 2];
    for before in (0..total).step_by(chunk as usize) {
        if before % old_length == 0 {
            old_row = row_at(rewriter, source, &delinearize(&old_rows, before / old_length));
        }
        let position = delinearize(&new_rows, before / new_length);
        if chunk == new_length {
            new_row = emit!(rewriter, ScalableExtractOp(piece_type, old_row, before % old_length));
        } else {
            if before % new_length == 0 {
                new_row = row_at(rewriter, result, &position);
            }
            new_row = emit!(rewriter, ScalableInsertOp(old_row, new_row, before % new_length));
        }
        if (before + chunk) % new_length == 0 {
            result =
                if position.is_empty() { new_row } else { emit!(rewriter, InsertOp(new_row, result, &[], &position)) };
        }
    }
    rewriter.replace_with(id, result)
}

fn lower_shape_cast(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.view::<ShapeCastOp>(id)?;
    let (source, ty) = (op.source().id(), op.result().ty());
    let (own, all) = (dims(rewriter.ty(source)), dims(ty));
    // The dimensions that both end in move as one piece.
    let shared = own.iter().rev().zip(all.iter().rev()).take_while(|(own, its)| own == its).count();
    let outer = |dims: &[Dim]| dims[..dims.len() - shared].iter().map(|&dim| steps(dim)).collect::<Option<Vec<i64>>>();
    let [from, to] = [outer(&own)?, outer(&all)?];
    let total =
        from.iter().try_fold(1i64, |total, &size| total.checked_mul(size)).filter(|&total| total <= MAX_STEPS)?;
    let chunk = gcd(from.last().copied().unwrap_or(1), to.last().copied().unwrap_or(1));
    let mut result = poison(rewriter, ty);
    if chunk == 1 {
        for before in 0..total {
            let piece = emit!(rewriter, ExtractOp(source, &[], &delinearize(&from, before)));
            result = emit!(rewriter, InsertOp(piece, result, &[], &delinearize(&to, before)));
        }
        return rewriter.replace_with(id, result);
    }
    let ((&old_length, old_rows), (&new_length, new_rows)) = from.split_last().zip(to.split_last())?;
    let row_type = vector_type(&all[new_rows.len()..], ty.element_type_or_self());
    let [mut old_row, mut new_row] = [source; 2];
    for before in (0..total).step_by(chunk as usize) {
        if before % new_length == 0 {
            new_row = poison(rewriter, row_type);
        }
        if before % old_length == 0 {
            old_row = extract(rewriter, source, &delinearize(old_rows, before / old_length));
        }
        let piece = extract_strided_slice(rewriter, old_row, &[before % old_length], &[chunk]);
        let mut offsets = vec![0; shared + 1];
        offsets[0] = before % new_length;
        new_row = insert_slice(rewriter, piece, new_row, &offsets);
        if (before + chunk) % new_length == 0 {
            result = insert(rewriter, new_row, result, &delinearize(new_rows, before / new_length));
        }
    }
    rewriter.replace_with(id, result)
}
