//! Dividing a function that is too hard for Cranelift into machine functions of a bounded size.
//!
//! Going from one piece to another costs about as much as a call, so the cuts avoid loops where they can.

use std::ops::Range;

use super::effort::{self, is_tame};
use super::{Outline, Span};
use crate::native::backend::Effort;
use crate::native::layout::Layouts;

/// Up to this weight, Cranelift is quick on code of any shape.
pub(super) const PIECE_WEIGHT: usize = 2000;

pub(in crate::native) struct Piece {
    pub(in crate::native) spans: Range<usize>,
    /// The spans that other pieces lead to.
    pub(in crate::native) entries: Vec<usize>,
    pub(in crate::native) effort: Effort,
    pub(super) has_loop: bool,
}

/// Gives each span its piece, and its entry number.
pub(super) fn divide<'a>(outline: &Outline<'a>, spans: &mut [Span<'a>], layouts: &mut Layouts) -> Vec<Piece> {
    let depths = loop_depths(spans);
    let weight: usize = spans.iter().map(|span| span.weight).sum();
    let is_easy = weight <= PIECE_WEIGHT || is_tame(spans, &depths, layouts);
    // A piece has returned before a second return from `setjmp`, and has no stack to give to a tail call.
    if is_easy || outline.is_reentered || outline.has_tail_calls {
        let effort = if !is_easy {
            Effort::SinglePass
        } else if outline.is_reentered {
            // The optimiser would keep a value from before the call in a spill slot, which may since have been reused.
            Effort::Plain
        } else {
            effort::for_spans(spans, &depths)
        };
        return vec![Piece { spans: 0..spans.len(), entries: Vec::new(), effort, has_loop: false }];
    }
    let mut pieces = Vec::new();
    let mut start = 0;
    while start < spans.len() {
        let end = if start == 0 { 1 } else { piece_end(spans, &depths, start, layouts) };
        let effort = if spans[start].is_heavy() {
            Effort::SinglePass
        } else {
            effort::for_spans(&spans[start..end], &depths[start..end])
        };
        let has_loop = (start..end).any(|index| spans[index].successors.iter().any(|to| (start..=index).contains(to)));
        spans[start..end].iter_mut().for_each(|span| span.piece = pieces.len());
        pieces.push(Piece { spans: start..end, entries: Vec::new(), effort, has_loop });
        start = end;
    }
    for index in 0..spans.len() {
        for edge in 0..spans[index].successors.len() {
            let next = spans[index].successors[edge];
            if spans[next].piece != spans[index].piece && spans[next].entry.is_none() {
                let entries = &mut pieces[spans[next].piece].entries;
                spans[next].entry = Some(entries.len() as u32);
                spans[next].must_be_head = true;
                entries.push(next);
            }
        }
    }
    pieces
}

/// How many loops a cut before each span would divide. It ends with a zero, for the cut after the last.
fn loop_depths(spans: &[Span<'_>]) -> Vec<usize> {
    let mut last_latches = vec![0; spans.len()];
    for (index, span) in spans.iter().enumerate() {
        span.successors.iter().filter(|&&header| header < index).for_each(|&header| last_latches[header] = index);
    }
    let mut ending = vec![0; spans.len()];
    let mut depths = vec![0];
    for (index, &latch) in last_latches.iter().enumerate() {
        let is_header = usize::from(latch > index);
        ending[latch] += is_header;
        depths.push(depths[index] + is_header - ending[index]);
    }
    depths
}

fn piece_end(spans: &[Span<'_>], depths: &[usize], start: usize, layouts: &mut Layouts) -> usize {
    let mut end = start + 1;
    let mut weight = spans[start].weight;
    let mut half_full = end;
    while end < spans.len() && weight + spans[end].weight <= PIECE_WEIGHT {
        if weight < PIECE_WEIGHT / 2 {
            half_full = end + 1;
        }
        weight += spans[end].weight;
        end += 1;
    }
    if let Some(outside_loops) = (start + 1..=end).rfind(|&cut| depths[cut] == 0) {
        return outside_loops;
    }
    // One large loop, such as an interpreter's, stays whole if it can.
    if depths[start] == 0
        && let Some(loop_end) = (end..=spans.len()).find(|&cut| depths[cut] == 0)
        && is_tame(&spans[start..loop_end], &depths[start..loop_end], layouts)
    {
        return loop_end;
    }
    (half_full..=end).rev().min_by_key(|&cut| depths[cut]).unwrap_or(end)
}
