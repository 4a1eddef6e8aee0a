//! Reading an op by repeating what an earlier line gave, if the two differ only in the names of values and blocks.
//!
//! A line's outline is its text less those names, and then the next token, at which the parser has looked too. A stencil
//! is learnt only from an op that ends with its line and that uses each name once, so the outline decides the op.
//! An op with a small region has a [body](super::parse_bodies) too.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use mlirs_ir::{BlockId, Location, NewOp, OpId, Shell, Type, ValueId};
use smallvec::SmallVec;
use wide::u8x16;

use super::OpParser;
use super::parse_bodies::{Body, BodyText};
use crate::hit_rate::HitRate;
use crate::lexer::{Kind, Lexer};

const MAX_LINE: usize = 512;
const MAX_NEXT_TOKEN: usize = 48;
const MAX_HOLES: usize = 16;
/// Past this much text, the stencils start again.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// An operand's hole, its `#number`, and its type. A successor has only a hole.
#[derive(Clone, Copy)]
struct Part {
    hole: u8,
    number: u16,
    ty: Type,
}

struct Stencil<'s> {
    hash: u64,
    shell: Shell,
    default_dialect: &'static str,
    /// What the text counts towards the limit on expansion.
    expansion: u32,
    /// Where its parts start in the lists of [`Stencils`].
    outline: u32,
    parts: u32,
    result_types: u32,
    outline_length: u16,
    /// Of operands, successors and results.
    counts: [u8; 3],
    body: Option<Box<Body<'s>>>,
}

/// A line without its names.
struct Outline<'s> {
    bytes: [u8; MAX_LINE + STRIDE + MAX_NEXT_TOKEN + 1],
    length: usize,
    /// With their sigils.
    names: [&'s [u8]; MAX_HOLES],
    name_count: usize,
    body: BodyText<'s>,
}

pub(super) struct Stencils<'s> {
    table: HashTable<Stencil<'s>>,
    hasher: DefaultHashBuilder,
    outlines: Vec<u8>,
    parts: Vec<Part>,
    result_types: Vec<Type>,
    /// Those of the op that is being read.
    operands: Vec<ValueId>,
    current: Outline<'s>,
    /// Whether the last op was a symbol. The next is then likely to be one too, and no two of those are alike.
    pub follows_symbol: bool,
    /// How many ops have been read whose syntax may not be repeated. Nor may that of the ops around them.
    pub uncacheable_ops: usize,
    /// `None` until an op with a region has been read whose syntax may be repeated.
    pub body_hit_rate: Option<HitRate>,
}

/// A line that has no stencil yet.
pub(super) struct Recording {
    hash: u64,
    start: usize,
    end: usize,
    effects: usize,
    expansion: u64,
}

impl Default for Stencils<'_> {
    fn default() -> Self {
        let current = Outline { bytes: [0; _], length: 0, names: [&[]; _], name_count: 0, body: BodyText::default() };
        Self {
            table: HashTable::new(),
            hasher: Default::default(),
            outlines: Vec::new(),
            parts: Vec::new(),
            result_types: Vec::new(),
            operands: Vec::new(),
            current,
            follows_symbol: false,
            uncacheable_ops: 0,
            body_hit_rate: None,
        }
    }
}

/// A line is scanned this many bytes at a time.
const STRIDE: usize = 16;

/// How many bytes come before the first `%`, `^` or newline.
#[inline(always)]
fn plain_length(bytes: [u8; STRIDE]) -> usize {
    let equal_to = |byte: u8| u8x16::from_array(bytes).simd_eq(u8x16::splat(byte));
    let stops = (equal_to(b'%') | equal_to(b'^') | equal_to(b'\n')).to_bitmask();
    (stops | 1 << STRIDE).trailing_zeros() as usize
}

impl<'s> Outline<'s> {
    /// Takes in the line from `start` on, less any location, and with its body if `takes_body` says so. Gives where that
    /// ends.
    #[inline]
    fn scan(&mut self, lexer: &Lexer<'s>, start: usize, takes_body: impl FnOnce() -> bool) -> Option<usize> {
        let (text, mut at, mut length, mut last_name_end) = (lexer.text, start, 0, 0);
        self.name_count = 0;
        self.body = BodyText::default();
        loop {
            let bytes = *text.get(at..)?.first_chunk::<STRIDE>().filter(|_| length < MAX_LINE)?;
            self.bytes[length..length + STRIDE].copy_from_slice(&bytes);
            let plain = plain_length(bytes);
            if plain == STRIDE {
                (at, length) = (at + STRIDE, length + STRIDE);
                continue;
            }
            (at, length) = (at + plain, length + plain);
            if text[at] == b'\n' {
                break;
            }
            let (Kind::Percent, end) = lexer.suffixed(Kind::Percent, at) else { return None };
            *self.names.get_mut(self.name_count)? = &text[at..end];
            (at, length, self.name_count) = (end, length + 1, self.name_count + 1);
            last_name_end = length;
        }
        let tail = &self.bytes[last_name_end..length];
        let kept = match tail {
            [.., b'{'] => {
                self.length = length;
                self.body = takes_body().then(|| BodyText::at_start_of(&text[at..]))??;
                return Some(at + self.body.bytes.len());
            }
            [.., b')'] | [.., b')', b'\r'] => tail.windows(5).rposition(|word| word == b" loc("),
            _ => None,
        };
        self.length = last_name_end + kept.unwrap_or(tail.len() - usize::from(tail.ends_with(b"\r")));
        Some(at - (length - self.length))
    }

    #[inline(always)]
    fn add_next_token(&mut self, lexer: &Lexer<'s>) -> Option<&[u8]> {
        let length = match lexer.kind {
            Kind::Percent | Kind::Caret | Kind::String => 1,
            Kind::Word | Kind::Punctuation if lexer.end - lexer.start <= MAX_NEXT_TOKEN => lexer.end - lexer.start,
            _ => return None,
        };
        self.bytes[self.length] = b'\n';
        let token = lexer.text[lexer.start..].first_chunk::<MAX_NEXT_TOKEN>()?;
        self.bytes[self.length + 1..][..MAX_NEXT_TOKEN].copy_from_slice(token);
        self.length += 1 + length;
        Some(&self.bytes[..self.length])
    }
}

impl<'s> OpParser<'s> {
    /// Makes the op whose name is at `start`, if there is a stencil for it. If not, it reads nothing.
    #[inline]
    pub(super) fn through_stencil(&mut self, start: usize, location: Location) -> Result<OpId, Option<Recording>> {
        let Stencils { table, hasher, outlines, current, body_hit_rate, follows_symbol: false, .. } =
            &mut *self.stencils
        else {
            return Err(None);
        };
        let mut tries_body = false;
        let takes_body = || {
            tries_body = body_hit_rate.as_mut().is_some_and(HitRate::is_worth_trying);
            tries_body
        };
        let end = current.scan(&self.parser.lexer, start, takes_body);
        let mut note_body = |is_hit| body_hit_rate.iter_mut().filter(|_| tries_body).for_each(|rate| rate.note(is_hit));
        let Some(end) = end else {
            note_body(false);
            return Err(None);
        };
        let body_text = current.body;
        let mut after = self.parser.lexer.clone();
        match body_text.line_count {
            0 => after.resume_on_line(end),
            count => after.jump(end, after.line.saturating_add(count)),
        }
        let outline = current.add_next_token(&after).ok_or(None)?;
        let mut hash = hasher.hash_one((outline, self.default_dialect.as_ptr()));
        if body_text.line_count > 0 {
            hash ^= hasher.hash_one(body_text.bytes);
        }
        let is_match = |stencil: &Stencil<'_>| {
            outlines[stencil.outline as usize..][..stencil.outline_length.into()] == *outline
                && std::ptr::eq(stencil.default_dialect, self.default_dialect)
                && stencil.body.as_ref().map_or(body_text.line_count == 0, |body| body.text.bytes == body_text.bytes)
        };
        let found = table.find_bucket_index(hash, |stencil| stencil.hash == hash);
        let found = found.filter(|&index| table.get_bucket(index).is_some_and(is_match));
        note_body(found.is_some());
        let Stencils { table, parts, current, operands, .. } = &mut *self.stencils;
        let Some((index, stencil)) = found.and_then(|index| Some((index, table.get_bucket(index)?))) else {
            let expansion = self.parser.state.expansion;
            return Err(Some(Recording { hash, start, end, effects: self.effect_count(), expansion }));
        };

        let [operand_count, successor_count, result_count] = stencil.counts.map(usize::from);
        let operand_parts = &parts[stencil.parts as usize..][..operand_count];
        operands.clear();
        for part in operand_parts {
            let name = current.names[usize::from(part.hole) % MAX_HOLES];
            let binding = self.scope.get(name).ok_or(None)?;
            operands.push(binding.value(&self.module, self.block, part.number.into(), part.ty).ok_or(None)?);
        }
        let Stencils { table, parts, result_types, current, operands, .. } = &*self.stencils;
        let stencil = table.get_bucket(index).ok_or(None)?;
        let successor_parts = &parts[stencil.parts as usize + operand_count..][..successor_count];
        let result_types = &result_types[stencil.result_types as usize..][..result_count];
        if let Some(body) = &stencil.body {
            let mut values = body.resolve(self).ok_or(None)?;
            if stencil.expansion > 0 && !self.parser.try_expand(stencil.expansion.into()) {
                return Err(None);
            }
            let region = self.module.create_region(self.block, stencil.shell.name());
            let file = self.parser.file_name;
            let line = self.parser.lexer.line;
            body.build(&mut self.module, region, &mut values, |lines_down, column| match lines_down {
                0 => location,
                _ => Location::file(file, line.saturating_add(lines_down), column),
            });
            let new = NewOp { shell: stencil.shell, location, result_types, operands, successors: &[] };
            let op = self.module.append_op(self.block, new);
            self.module.give_regions(op, &[region], 0);
            self.parser.lexer = after;
            return Ok(op);
        }
        if stencil.expansion > 0 && !self.parser.try_expand(stencil.expansion.into()) {
            return Err(None);
        }
        let mut successors = SmallVec::<[BlockId; 4]>::new();
        for part in successor_parts {
            let (label, names) = (current.names[part.hole as usize], self.regions.last_mut().ok_or(None)?);
            successors.push(names.mention(&mut self.module, label, self.parser.mark_of(label)).0);
        }
        self.parser.lexer = after;
        let new = NewOp { shell: stencil.shell, location, result_types, operands, successors: &successors };
        Ok(self.module.append_op(self.block, new))
    }

    /// It grows with each thing that reading has done and that a stencil would not do again.
    fn effect_count(&self) -> usize {
        self.parser.state.effect_count() + self.parser.state.rewinds + self.stencils.uncacheable_ops
    }

    /// Makes a stencil of the op that has just been read, if its outline decides it.
    pub(super) fn record(&mut self, recording: Recording, op: OpId) -> Option<()> {
        let op = self.module.op(op);
        if op.flags().is_symbol
            || self.parser.lexer.previous_end != recording.end
            || self.effect_count() != recording.effects
        {
            return None;
        }
        let mut body = None;
        if op.has_regions() {
            // The ops inside have taken the place of its outline.
            self.stencils.current.scan(&self.parser.lexer, recording.start, || true)?;
            self.stencils.current.add_next_token(&self.parser.lexer)?;
            body = Some(Box::new(Body::of(self, op, self.stencils.current.body).filter(|_| !op.has_successors())?));
        }
        let state = &self.parser.state;
        let Stencils { table, outlines, parts, result_types, current, .. } = &mut *self.stencils;
        let names = &current.names[..current.name_count];
        if op.operands().len() + op.successors().len() != names.len() || body.is_none() && current.body.line_count > 0 {
            return None;
        }
        let counts = [op.operands().len() as u8, op.successors().len() as u8, op.results().len().try_into().ok()?];
        let mut learnt =
            SmallVec::<[Part; MAX_HOLES]>::from_elem(Part { hole: u8::MAX, number: 0, ty: Type::NONE }, names.len());
        for (hole, &name) in (0..).zip(names) {
            let (position, number, ty) = if name[0] == b'^' {
                let block = self.regions.last()?.known(name)?;
                (op.operands().len() + op.successors().position(|it| it.id() == block)?, 0, Type::NONE)
            } else {
                let after = &self.parser.lexer.text[self.parser.mark_of(name).0 + name.len()..];
                let digits = after.strip_prefix(b"#").unwrap_or_default().iter().take_while(|it| it.is_ascii_digit());
                let number = digits
                    .fold(0u16, |number, digit| number.saturating_mul(10).saturating_add(u16::from(digit - b'0')));
                let value = self.scope.get(name)?.first.later_result(number.into());
                let position = op.operands().position(|it| it.id() == value)?;
                (position, number, op.operand(position).ty())
            };
            if std::mem::replace(&mut learnt[position], Part { hole, number, ty }).hole != u8::MAX {
                return None;
            }
        }
        if outlines.len() > MAX_TEXT_BYTES {
            table.clear();
            outlines.clear();
            parts.clear();
            result_types.clear();
        }
        let stencil = Stencil {
            hash: recording.hash,
            shell: op.shell(),
            default_dialect: self.default_dialect,
            expansion: (state.expansion - recording.expansion).try_into().ok()?,
            outline: outlines.len() as u32,
            parts: parts.len() as u32,
            result_types: result_types.len() as u32,
            outline_length: current.length as u16,
            counts,
            body,
        };
        table.insert_unique(recording.hash, stencil, |stencil| stencil.hash);
        outlines.extend_from_slice(&current.bytes[..current.length]);
        parts.extend(learnt);
        result_types.extend(op.results().types());
        Some(())
    }
}
