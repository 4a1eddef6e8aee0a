//! Finding the regions, and the values that cross from one to another.

use hashbrown::HashSet;
use mlirs_ir::Value;

use super::{Outline, Piece, Role, Span, constant_op};

/// After this many tries, every loop starts a region. That is never wrong, and only costs loads.
const MAX_ROUNDS: usize = 8;

/// Gives each span its head, and each head its reloads. Returns the values that need a home.
pub(super) fn divide<'a>(
    outline: &Outline<'a>,
    role: Role,
    spans: &mut [Span<'a>],
    pieces: &[Piece],
) -> Vec<Value<'a>> {
    if !spans.iter().any(|span| span.must_be_head) {
        return Vec::new();
    }
    find_heads(spans);
    let allocas = outline.fixed_allocas.iter().map(|alloca| alloca.address);
    let addresses: HashSet<_> = allocas.chain(outline.begin.map(|begin| begin.result(0))).collect();
    let mut available = HashSet::new();
    let mut crossing = Vec::new();
    let mut is_crossing = HashSet::new();
    for index in 0..spans.len() {
        let span = &spans[index];
        let head = span.head;
        let mut missing = Vec::new();
        available.extend(span.parameters().map(|value| (head, value)));
        for op in &span.ops {
            let operands = op.operands().filter(|&value| constant_op(value).is_none() && !addresses.contains(&value));
            missing.extend(operands.filter(|&value| available.insert((head, value))));
            available.extend(op.results().map(|value| (head, value)));
        }
        crossing.extend(missing.iter().filter(|&&value| is_crossing.insert(value)));
        // Otherwise each use loads it. A loop should not, and by then a coroutine may have given its frame away.
        if role == Role::Resume || pieces[span.piece].has_loop {
            spans[head].reloads.extend(missing);
        }
    }
    crossing.extend(spans.iter().flat_map(Span::outliving_values).filter(|&value| is_crossing.insert(value)));
    crossing
}

/// A span is in the region of its predecessors if they all are in the same one, and otherwise starts its own.
fn find_heads(spans: &mut [Span<'_>]) {
    for round in 0.. {
        let mut inherited = vec![None; spans.len()];
        let mut is_settled = true;
        for index in 0..spans.len() {
            let head = if spans[index].must_be_head { index } else { inherited[index].unwrap_or(index) };
            spans[index].head = head;
            for edge in 0..spans[index].successors.len() {
                let next = spans[index].successors[edge];
                if next > index {
                    inherited[next] = Some(if inherited[next].is_none_or(|other| other == head) { head } else { next });
                } else if !spans[next].must_be_head && (spans[next].head != head || round >= MAX_ROUNDS) {
                    spans[next].must_be_head = true;
                    is_settled = false;
                }
            }
        }
        if is_settled {
            return;
        }
    }
}
