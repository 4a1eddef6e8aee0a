//! The small region of an op that has a [stencil](super::parse_stencils). Its text must be the same to the letter, and
//! only what its names mean may differ.

use mlirs_ir::{Location, LocationKind, Module, NewOp, Op, RegionId, Shell, Type, Value, ValueId};
use smallvec::SmallVec;

use super::OpParser;
use crate::lexer::{Kind, Lexer};

const MAX_LINES: u32 = 24;
const MAX_BYTES: usize = 1536;

/// The lines after one that ends with `{`, to the end of the one that starts with `}`.
#[derive(Clone, Copy, Default)]
pub(super) struct BodyText<'s> {
    /// It starts with a newline. It is empty for a region that is not written.
    pub bytes: &'s [u8],
    pub line_count: u32,
}

impl<'s> BodyText<'s> {
    /// `text` starts at the newline after the `{`. `None` if the region is long, or holds another.
    pub fn at_start_of(text: &'s [u8]) -> Option<Self> {
        let text = &text[..text.len().min(MAX_BYTES)];
        let mut start = 1;
        for (line_count, end) in (1..=MAX_LINES).zip(memchr::memchr_iter(b'\n', text).skip(1)) {
            let line = &text[start..end];
            if line.ends_with(b"{") {
                return None;
            }
            if line.trim_ascii_start().starts_with(b"}") {
                return Some(Self { bytes: &text[..end], line_count });
            }
            start = end + 1;
        }
        None
    }
}

/// How many lines below its op something is, and its column. What is on no line below has the op's own location.
#[derive(Clone, Copy)]
struct Place {
    lines_down: u32,
    column: u32,
}

/// A value from outside the region.
struct Capture<'s> {
    name: &'s [u8],
    number: u32,
    ty: Type,
}

struct InnerOp {
    shell: Shell,
    place: Place,
    /// Positions among the captures, then the arguments, then the results.
    operands: SmallVec<[usize; 3]>,
    result_types: SmallVec<[Type; 2]>,
}

pub(super) struct Body<'s> {
    pub text: BodyText<'s>,
    captures: Vec<Capture<'s>>,
    /// The names that it defines, which must be free.
    own_names: Vec<&'s [u8]>,
    arguments: Vec<(Type, Place)>,
    ops: Vec<InnerOp>,
}

pub(super) type BodyValues = SmallVec<[ValueId; 32]>;

fn place_of(location: Location, op: Op<'_>) -> Option<Place> {
    if location == op.location() {
        return Some(Place { lines_down: 0, column: 0 });
    }
    let LocationKind::File { line: first_line, .. } = op.location().kind() else { return None };
    let LocationKind::File { line, column, .. } = location.kind() else { return None };
    Some(Place { lines_down: line.checked_sub(first_line).filter(|&down| down > 0)?, column })
}

impl<'s> Body<'s> {
    /// The region of `op`, which `p` has just read from `text`, if it is one block of ops with no regions.
    pub fn of(p: &OpParser<'s>, op: Op<'_>, text: BodyText<'s>) -> Option<Self> {
        let is_plain = op.region_count() == 1 && !op.flags().is_isolated && p.scope.forward.is_empty();
        if !is_plain || memchr::memmem::find(text.bytes, b"loc").is_some() {
            return None;
        }
        let block = op.region(0).single_block()?;
        let mut own_names = Vec::new();
        let mut outer_names = Vec::new();
        for name in names_in(text.bytes) {
            let names = if p.scope.get(name).is_some() { &mut outer_names } else { &mut own_names };
            if !names.contains(&name) {
                names.push(name);
            }
        }

        let mut captures = Vec::new();
        let mut values = BodyValues::new();
        for value in block.ops().flat_map(Op::operands).filter(|value| value.block() != Some(block)) {
            if !values.contains(&value.id()) {
                captures.push(outer_names.iter().find_map(|name| capture(p, name, value))?);
                values.push(value.id());
            }
        }
        if !outer_names.iter().all(|&name| captures.iter().any(|capture| capture.name == name)) {
            return None;
        }

        let arguments = block.arguments().map(|argument| Some((argument.ty(), place_of(argument.location(), op)?)));
        let arguments = arguments.collect::<Option<_>>()?;
        values.extend(block.arguments().map(ValueId::from));
        let mut ops = Vec::new();
        for inner in block.ops() {
            if inner.has_regions() || inner.has_successors() || values.len() > MAX_BYTES {
                return None;
            }
            let position = |operand: Value<'_>| values.iter().position(|&known| known == operand.id());
            ops.push(InnerOp {
                shell: inner.shell(),
                place: place_of(inner.location(), op)?,
                operands: inner.operands().map(position).collect::<Option<_>>()?,
                result_types: inner.results().types().collect(),
            });
            values.extend(inner.results().map(ValueId::from));
        }
        Some(Self { text, captures, own_names, arguments, ops })
    }

    /// What its captures mean where `p` is, if its text would be read there as it was before.
    #[inline(never)]
    pub fn resolve(&self, p: &OpParser<'s>) -> Option<BodyValues> {
        let is_free = |name: &&[u8]| p.scope.get(name).is_none();
        if p.depth >= p.nesting_limit || !p.scope.forward.is_empty() || !self.own_names.iter().all(is_free) {
            return None;
        }
        let mut values = BodyValues::new();
        for capture in &self.captures {
            values.push(p.scope.get(capture.name)?.value(&p.module, p.block, capture.number, capture.ty)?);
        }
        Some(values)
    }

    /// Fills `region`. `locate` gives the location that is so many lines down, at a column.
    #[inline(never)]
    pub fn build(
        &self,
        module: &mut Module,
        region: RegionId,
        values: &mut BodyValues,
        locate: impl Fn(u32, u32) -> Location,
    ) {
        let block = module.append_block(region, &[]);
        for &(ty, place) in &self.arguments {
            values.push(module.add_argument(block, ty, locate(place.lines_down, place.column)));
        }
        let mut operands = SmallVec::<[ValueId; 8]>::new();
        for inner in &self.ops {
            operands.clear();
            for &position in &inner.operands {
                operands.push(values[position]);
            }
            let location = locate(inner.place.lines_down, inner.place.column);
            let result_types = &inner.result_types;
            let new = NewOp { shell: inner.shell, location, result_types, operands: &operands, successors: &[] };
            let op = module.append_op(block, new);
            module.op(op).results().for_each(|result| values.push(result.id()));
        }
    }
}

fn names_in(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    memchr::memchr_iter(b'%', text).map(|start| Lexer::new(&text[start..], 1)).filter_map(|lexer| match lexer.kind {
        Kind::Percent => Some(lexer.token()),
        _ => None,
    })
}

fn capture<'s>(p: &OpParser<'s>, name: &'s [u8], value: Value<'_>) -> Option<Capture<'s>> {
    let binding = p.scope.get(name)?;
    let number = (0..binding.count).find(|&number| binding.first.later_result(number) == value.id())?;
    Some(Capture { name, number, ty: value.ty() })
}
