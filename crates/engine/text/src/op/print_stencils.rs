//! Writing an op by repeating the text of an earlier one with the same shell and types, with other names in its holes.

use std::ops::Range;

use hashbrown::HashTable;
use mlirs_ir::{BlockId, Fingerprint, Op, Shell, Type, ValueId};

use super::OpPrinter;
use crate::format::OpPlan;

const MAX_LENGTH: usize = 1024;
const MAX_HOLES: usize = 16;
/// Past this much text, the stencils start again.
const MAX_TEXT_BYTES: usize = 1 << 20;
/// Text is copied in blocks of this size, which spares calls of `memcpy`.
const BLOCK: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Named {
    Value(ValueId),
    Block(BlockId),
}

/// What follows a piece of text.
#[derive(Clone, Copy)]
enum Hole {
    Operand(u8),
    Successor(u8),
    End,
}

struct Stencil {
    hash: u64,
    shell: Shell,
    default_dialect: &'static str,
    /// Where its parts start in the lists of [`Stencils`].
    types: u32,
    pieces: u32,
    text: u32,
    type_count: u32,
}

#[derive(Default)]
pub(super) struct Stencils {
    table: HashTable<Stencil>,
    key: Fingerprint,
    /// Of operands, then of results.
    types: Vec<Type>,
    /// The length of each piece, and its hole.
    pieces: Vec<(u16, Hole)>,
    text: Vec<u8>,
    is_noting: bool,
    /// Where the op that is being written has names.
    names: Vec<(Named, Range<usize>)>,
}

impl Stencils {
    #[inline]
    pub fn note(&mut self, named: Named, place: Range<usize>) {
        if self.is_noting {
            self.names.push((named, place));
        }
    }

    #[inline(always)]
    fn find(&self, hash: u64, op: Op<'_>, default_dialect: &str) -> Option<&Stencil> {
        self.table.find(hash, |stencil| stencil.hash == hash).filter(|stencil| {
            stencil.shell == op.shell()
                && op.has_types(&self.types[stencil.types as usize..][..stencil.type_count as usize])
                && std::ptr::eq(stencil.default_dialect, default_dialect)
        })
    }

    /// Makes a stencil of the text from `start` on, unless a name in it could stand for several parts of the op.
    fn record(&mut self, hash: u64, op: Op<'_>, default_dialect: &'static str, out: &[u8], start: usize) -> Option<()> {
        // Text of several lines depends on the indentation.
        if out.len() - start > MAX_LENGTH || memchr::memchr(b'\n', &out[start..]).is_some() {
            return None;
        }
        if self.text.len() > MAX_TEXT_BYTES {
            *self = Self { names: std::mem::take(&mut self.names), ..Self::default() };
        }
        let mut holes = [Hole::End; MAX_HOLES];
        for (index, (named, _)) in self.names.iter().enumerate() {
            let operands = (0..).zip(op.operands()).map(|(at, it)| (Hole::Operand(at), Named::Value(it.id())));
            let successors = (0..).zip(op.successors()).map(|(at, it)| (Hole::Successor(at), Named::Block(it.id())));
            let mut meanings = operands.chain(successors).filter(|(_, it)| it == named);
            *holes.get_mut(index)? = meanings.next().filter(|_| meanings.next().is_none())?.0;
        }
        self.text.truncate(self.text.len().saturating_sub(BLOCK));
        let stencil = Stencil {
            hash,
            shell: op.shell(),
            default_dialect,
            types: self.types.len() as u32,
            pieces: self.pieces.len() as u32,
            text: self.text.len() as u32,
            type_count: (op.operands().len() + op.results().len()) as u32,
        };
        self.table.insert_unique(hash, stencil, |stencil| stencil.hash);
        self.types.extend(op.operands().types().chain(op.results().types()));
        let (places, mut from) = (self.names.iter().map(|(_, place)| place.clone()), start);
        for (place, hole) in places.zip(holes).chain([(out.len()..out.len(), Hole::End)]) {
            self.text.extend_from_slice(&out[from..place.start]);
            self.pieces.push(((place.start - from) as u16, hole));
            from = place.end;
        }
        self.text.extend_from_slice(&[0; BLOCK]);
        Some(())
    }
}

impl OpPrinter<'_> {
    /// Writes an op that has no region, without its results.
    #[inline]
    pub(super) fn through_stencil(&mut self, op: Op<'_>) {
        let hash = self.stencils.key.with(self.default_dialect.as_ptr().addr() as u64).with_op(op).bits();
        let Some(stencil) = self.stencils.find(hash, op, self.default_dialect) else {
            return self.write_and_record(hash, op);
        };
        let (mut at, mut piece) = (stencil.text as usize, stencil.pieces as usize);
        loop {
            let ((length, hole), out) = (self.stencils.pieces[piece], &mut self.printer.out);
            let (text, end) = (&self.stencils.text[at..], out.len() + length as usize);
            match text.first_chunk::<BLOCK>() {
                Some(block) if length as usize <= BLOCK => out.extend_from_slice(block),
                _ => out.extend_from_slice(&text[..length as usize]),
            }
            out.truncate(end);
            match hole {
                Hole::Operand(index) => self.value_name(op.operand(index.into()), true),
                Hole::Successor(index) => self.block_name(op.successor(index.into())),
                Hole::End => return,
            }
            (at, piece) = (at + length as usize, piece + 1);
        }
    }

    #[inline(never)]
    fn write_and_record(&mut self, hash: u64, op: Op<'_>) {
        let start = self.out.len();
        self.stencils.names.clear();
        self.stencils.is_noting = op.operands().len() + op.successors().len() <= MAX_HOLES
            && op.context().caches_syntax()
            && (self.options.is_generic || OpPlan::of(op.context(), op.name()).is_cacheable);
        self.without_results(op);
        if std::mem::take(&mut self.stencils.is_noting) {
            self.stencils.record(hash, op, self.default_dialect, &self.printer.out, start);
        }
    }
}
