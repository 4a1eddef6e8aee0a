//! Lowering `vector.transpose`.

use mlirs::pass::{Patterns, Rewriter};
use mlirs::{OpId, ValueId};

use super::*;
use crate::building::permuted;

/// What a transposition of two dimensions becomes. Any other moves element by element.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransposeLowering {
    /// An extraction and an insertion for each element, or each row that stays whole.
    Elements,
    /// One shuffle of all lanes.
    Shuffle,
    /// The same, but 16 by 16 becomes four rounds of the shuffles that AVX-512 has.
    Shuffle16x16,
}

/// Adds the pattern that lowers `vector.transpose`. With `suits_avx2`, 4 or 8 rows of 8 `f32` are always shuffled.
pub fn add_lower_transpose_patterns(patterns: &mut Patterns, strategy: TransposeLowering, suits_avx2: bool) {
    patterns.add_for(TransposeOp::op_name(), move |rewriter: &mut Rewriter<'_>, id: OpId| {
        let op = rewriter.view::<TransposeOp>(id)?;
        let (source, ty) = (op.vector().id(), op.result().ty());
        let order: Vec<usize> = op.permutation().integers().map(|from| from as usize).collect();
        let own = dims(rewriter.ty(source));
        if strategy == TransposeLowering::Elements && order == [1, 0] && own.contains(&Dim::UNIT) {
            let value = emit!(rewriter, ShapeCastOp(ty, source));
            return rewriter.replace_with(id, value);
        }
        (!ty.is_scalable_vector() && is_small(ty)).then_some(())?;
        let long: Vec<usize> = order.iter().copied().filter(|&from| own[from].size > 1).collect();
        let matrix = match long[..] {
            [columns, rows] if rows < columns => Some([own[rows].size, own[columns].size]),
            _ => None,
        };
        let is_for_avx2 = suits_avx2 && ty.element_type() == Some(Type::F32) && matches!(matrix, Some([4 | 8, 8]));
        let value = match matrix {
            Some([16, 16]) if strategy == TransposeLowering::Shuffle16x16 => shuffle_16_by_16(rewriter, source),
            Some(matrix) if strategy != TransposeLowering::Elements || is_for_avx2 => shuffle(rewriter, source, matrix),
            _ => move_elements(rewriter, source, ty, &order),
        };
        let value = shape_cast(rewriter, value, ty);
        rewriter.replace_with(id, value)
    });
}

fn move_elements(rewriter: &mut Rewriter<'_>, source: ValueId, ty: Type, order: &[usize]) -> ValueId {
    let moved = (0..order.len()).rfind(|&at| order[at] != at).map_or(0, |last| last + 1);
    let shape = &rewriter.shape(source)[..moved];
    let start = poison(rewriter, ty);
    (0..shape.iter().product()).fold(start, |result, before| {
        let position = delinearize(shape, before);
        let piece = extract(rewriter, source, &position);
        insert(rewriter, piece, result, &permuted(&position, &order[..moved]))
    })
}

fn shuffle(rewriter: &mut Rewriter<'_>, source: ValueId, [rows, columns]: [i64; 2]) -> ValueId {
    let flat = shape_cast(rewriter, source, vector_type(&[Dim::fixed(rows * columns)], rewriter.element(source)));
    let lanes: Vec<i64> = (0..columns).flat_map(|column| (0..rows).map(move |row| row * columns + column)).collect();
    emit!(rewriter, ShuffleOp(flat, flat, &lanes))
}

fn shuffle_16_by_16(rewriter: &mut Rewriter<'_>, source: ValueId) -> ValueId {
    let ty = vector_type(&[Dim::fixed(16); 2], rewriter.element(source));
    let matrix = shape_cast(rewriter, source, ty);
    let mut rows: Vec<ValueId> = (0..16).map(|at| extract(rewriter, matrix, &[at])).collect();
    let in_each_quarter =
        |lanes: [i64; 4]| (0..4).flat_map(|quarter| lanes.map(|lane| lane + 4 * quarter)).collect::<Vec<_>>();
    let quarters =
        |first: i64| [0, 8, 16, 24].into_iter().flat_map(|start| start + first..start + first + 4).collect::<Vec<_>>();
    // In each round, row `at` is made from the row that the function gives and one a distance after it, by one of two shuffles.
    type Source = fn(usize) -> (usize, usize);
    let rounds: [(Source, usize, [Vec<i64>; 2]); 4] = [
        (|at| (at & !1, at & 1), 1, [[0, 16, 1, 17], [2, 18, 3, 19]].map(in_each_quarter)),
        (|at| (at & !3 | (at >> 1) & 1, at & 1), 2, [[0, 1, 16, 17], [2, 3, 18, 19]].map(in_each_quarter)),
        (|at| (at & !4, (at >> 2) & 1), 4, [0, 4].map(quarters)),
        (|at| (at & !8, at >> 3), 8, [0, 4].map(quarters)),
    ];
    for (source_of, distance, lanes) in rounds {
        let new = |(first, half): (usize, usize)| {
            emit!(rewriter, ShuffleOp(rows[first], rows[first + distance], &lanes[half]))
        };
        rows = (0..16).map(source_of).map(new).collect();
    }
    let start = poison(rewriter, ty);
    with_rows(rewriter, start, 16, |_, at| rows[at as usize])
}
