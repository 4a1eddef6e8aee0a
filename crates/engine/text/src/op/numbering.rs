//! The names that values and blocks are printed with.
//!
//! Each arena is numbered when the printer reaches it, from a [`Start`] that numbering the arena around it left.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet, HashTable};
use mlirs_ir::{
    Arena, AsmNames, Block, Fingerprint, Location, LocationKind, Name, Op, OpAsmOpInterface, OpId, Region, RegionId,
    Value, is_same_text,
};
use smallvec::SmallVec;

use super::scope::packed;
use crate::PrintOptions;
use crate::format::OpPlan;

type Text = SmallVec<[u8; 16]>;

/// Room for this many names is made at once.
const FIRST_NAMES: usize = 28;

/// What follows `%` or `^`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Unknown,
    Number(u32),
    Argument(u32),
    /// An index into [`Numbering::texts`].
    Text(u32),
}

#[derive(Clone, Copy)]
pub(super) struct ValueName {
    pub label: Label,
    /// The position in a group of several results, which is printed as `#1`.
    pub position: Option<u32>,
}

/// The names in use in a region and in those around it.
#[derive(Default)]
struct UsedNames {
    names: HashTable<(u64, Text)>,
    outer: Option<Arc<UsedNames>>,
}

impl UsedNames {
    /// One hash serves every table in the chain.
    #[inline]
    fn hash(name: &[u8]) -> u64 {
        name.chunks(8).fold(Fingerprint::default(), |print, chunk| print.with(packed(chunk))).bits()
    }

    #[inline]
    fn contains(&self, hash: u64, name: &[u8]) -> bool {
        let mut chain = std::iter::successors(Some(self), |used| used.outer.as_deref());
        chain.any(|used| used.names.find(hash, |(_, known)| is_same_text(known, name)).is_some())
    }
}

/// The state that a region is numbered from.
#[derive(Clone, Default)]
pub(super) struct Start {
    next_value: u32,
    next_argument: u32,
    next_conflict: u32,
    /// Whether an op has asked for a name such as `arg0`, which the next argument might then clash with.
    has_argument_like_name: bool,
    used: Option<Arc<UsedNames>>,
}

#[derive(Default)]
pub(super) struct Numbering {
    arena: usize,
    values: Vec<ValueName>,
    /// Each block's position in its region, and its name if an op gave it one.
    blocks: Vec<(u32, Label)>,
    texts: Vec<Text>,
    isolated_regions: HashMap<RegionId, Start>,
    /// What stands for an op with no result in the comments that name users.
    op_numbers: HashMap<OpId, u32>,
}

impl Numbering {
    /// Names the results of `op`, and whatever is inside it in the same arena.
    pub fn of_op(op: Op<'_>, options: &PrintOptions) -> Self {
        let mut numberer = Numberer::new(op.arena(), Start::default(), options);
        let pending = op.regions().map(|region| (region, Start::default())).collect();
        numberer.number_op(op);
        numberer.drain(pending);
        numberer.numbering
    }

    /// Names the content of an isolated region that this numbering has met.
    pub fn of_isolated(&self, region: Region<'_>, options: &PrintOptions) -> Option<Self> {
        let start = self.isolated_regions.get(&region.id())?.clone();
        let mut numberer = Numberer::new(region.entry_block()?.arena(), start, options);
        let mut pending = Vec::new();
        numberer.number_region(region, &mut pending);
        numberer.drain(pending);
        Some(numberer.numbering)
    }

    #[inline]
    pub fn covers(&self, arena: Arena<'_>) -> bool {
        self.arena == arena.index() && !(self.values.is_empty() && self.blocks.is_empty())
    }

    #[inline]
    pub fn value(&self, value: Value<'_>) -> ValueName {
        self.values[value.slot()]
    }

    /// The number of a value of this arena, if that is all there is to its name.
    #[inline]
    pub fn plain_number(&self, value: Value<'_>) -> Option<u32> {
        match *self.values.get(value.slot())? {
            ValueName { label: Label::Number(number), position: None } if self.arena == value.arena().index() => {
                Some(number)
            }
            _ => None,
        }
    }

    pub fn block(&self, block: Block<'_>) -> (u32, Label) {
        self.blocks[block.slot()]
    }

    pub fn op_number(&self, op: Op<'_>) -> Option<u32> {
        self.op_numbers.get(&op.id()).copied()
    }

    pub fn text(&self, index: u32) -> &[u8] {
        &self.texts[index as usize]
    }
}

struct Numberer<'o> {
    numbering: Numbering,
    state: Start,
    used: UsedNames,
    options: &'o PrintOptions,
}

impl<'o> Numberer<'o> {
    fn new(arena: Arena<'_>, state: Start, options: &'o PrintOptions) -> Self {
        let numbering = Numbering {
            arena: arena.index(),
            values: vec![ValueName { label: Label::Unknown, position: None }; arena.value_slots()],
            blocks: vec![(0, Label::Unknown); arena.block_slots()],
            ..Numbering::default()
        };
        Self { numbering, state, used: UsedNames::default(), options }
    }

    /// In custom form, sibling regions start from the same numbers. In generic form, or if the options ask for it, all
    /// numbers differ, and the last region comes first.
    fn drain<'a>(&mut self, mut pending: Vec<(Region<'a>, Start)>) {
        let is_unique = self.options.is_generic || self.options.has_unique_names;
        while let Some((region, start)) = pending.pop() {
            if is_unique {
                self.state.used = start.used;
            } else {
                self.state = start;
            }
            if !region.is_isolated() {
                self.number_region(region, &mut pending);
            } else if let Some(entry) = region.entry_block() {
                self.numbering.isolated_regions.insert(region.id(), self.state.clone());
                if self.options.is_generic && !self.options.shows_users && !self.options.names_by_location {
                    self.skip_generic(region);
                } else if is_unique {
                    self.skip(region, entry.arena());
                }
            }
        }
    }

    /// Moves past the numbers that an isolated region takes.
    fn skip(&mut self, region: Region<'_>, arena: Arena<'_>) {
        let mut inner = Self::new(arena, self.state.clone(), self.options);
        let mut pending = Vec::new();
        inner.number_region(region, &mut pending);
        inner.drain(pending);
        self.state = inner.state;
    }

    /// As [`skip`](Self::skip), where every value has a number and counting is enough.
    fn skip_generic(&mut self, region: Region<'_>) {
        for region in std::iter::once(region).chain(region.walk().flat_map(Op::regions)) {
            self.state.next_argument += region.arguments().len() as u32;
            self.state.next_value += region.blocks().skip(1).map(|block| block.arguments().len() as u32).sum::<u32>();
            self.state.next_value += region.ops().filter(|op| !op.results().is_empty()).count() as u32;
        }
    }

    fn number_region<'a>(&mut self, region: Region<'a>, pending: &mut Vec<(Region<'a>, Start)>) {
        self.used.outer = self.state.used.clone();
        if let Some(namer) = region.parent().and_then(|op| self.namer(op)) {
            namer.asm_block_argument_names(region, self);
        }
        if let Some(op) = region.parent().filter(|_| !self.options.is_generic) {
            self.name_entry_arguments(op, region);
        }
        let first_nested = pending.len();
        for (position, block) in (0..).zip(region.blocks()) {
            self.numbering.blocks[block.slot()].0 = position;
            if self.numbering.blocks[block.slot()].1 == Label::Unknown {
                self.numbering.blocks[block.slot()].1 = Label::Number(position);
            }
            for argument in block.arguments() {
                if self.numbering.value(argument).label == Label::Unknown {
                    let label = match self.name_in_location(argument) {
                        Some(name) => {
                            let label = self.label(name.as_bytes());
                            self.state.next_argument += u32::from(position == 0);
                            label
                        }
                        None if position == 0 => self.next_argument(),
                        None => self.next_number(),
                    };
                    self.numbering.values[argument.slot()].label = label;
                }
            }
            for op in block.ops() {
                self.number_op(op);
                if op.has_regions() {
                    pending.extend(op.regions().filter(|it| !it.is_empty()).map(|region| (region, Start::default())));
                }
            }
        }
        if pending.len() == first_nested && self.used.names.capacity() <= FIRST_NAMES {
            // No region sees these names, and the next can have their table.
            self.used.names.clear();
        } else if !self.used.names.is_empty() {
            self.state.used = Some(Arc::new(std::mem::take(&mut self.used)));
        }
        pending[first_nested..].iter_mut().for_each(|(_, start)| *start = self.state.clone());
    }

    fn name_entry_arguments(&mut self, op: Op<'_>, region: Region<'_>) {
        let names = OpPlan::of(op.context(), op.name()).argument_names(op);
        if names.is_empty() || op.regions().next().is_none_or(|first| first.id() != region.id()) {
            return;
        }
        for (argument, name) in region.arguments().into_iter().zip(names) {
            self.name_if_unnamed(argument, name);
        }
    }

    fn name_if_unnamed(&mut self, value: Value<'_>, name: Name) {
        if self.numbering.value(value).label == Label::Unknown {
            self.numbering.values[value.slot()].label = self.label(name.as_bytes());
        }
    }

    #[inline]
    fn namer<'a>(&self, op: Op<'a>) -> Option<Box<dyn OpAsmOpInterface<'a> + 'a>> {
        if self.options.is_generic { None } else { op.interface::<dyn OpAsmOpInterface>() }
    }

    #[inline(always)]
    fn number_op(&mut self, op: Op<'_>) {
        if let Some(namer) = self.namer(op) {
            namer.asm_block_names(self);
            namer.asm_result_names(self);
        }
        let results = op.results();
        let Some(first) = results.first() else {
            if self.options.shows_users {
                self.numbering.op_numbers.insert(op.id(), self.state.next_value);
                self.state.next_value += 1;
            }
            return;
        };
        if let Some(spec) = op.name().spec().filter(|_| !self.options.is_generic) {
            if spec.names_results {
                for (index, group) in spec.results.iter().enumerate() {
                    op.result_group(index).first().inspect(|&head| self.value(head, &group.name));
                }
            }
            if let Some(name) = spec.result_name.as_ref().and_then(|name| op.attribute(name)?.as_name()) {
                self.name_if_unnamed(first, name);
            }
        }
        if self.numbering.value(first).label == Label::Unknown {
            self.numbering.values[first.slot()].label = match self.name_in_location(first) {
                Some(name) => self.label(name.as_bytes()),
                None => self.next_number(),
            };
        }
        if results.len() > 1 {
            self.group(first.slot()..first.slot() + results.len());
        }
    }

    #[inline]
    fn name_in_location(&self, value: Value<'_>) -> Option<Name> {
        if self.options.names_by_location { first_name(value.location()) } else { None }
    }

    fn label(&mut self, name: &[u8]) -> Label {
        if name.is_empty() { self.next_number() } else { self.unique(sanitized(name)) }
    }

    /// Each result with no name of its own joins the group of the one before it.
    fn group(&mut self, slots: std::ops::Range<usize>) {
        let values = &mut self.numbering.values;
        for slot in slots.skip(1) {
            if values[slot].label == Label::Unknown {
                let position = *values[slot - 1].position.get_or_insert(0) + 1;
                values[slot] = ValueName { label: values[slot - 1].label, position: Some(position) };
            }
        }
    }

    #[inline]
    fn next_number(&mut self) -> Label {
        self.state.next_value += 1;
        Label::Number(self.state.next_value - 1)
    }

    fn next_argument(&mut self) -> Label {
        let number = self.state.next_argument;
        let name = self.state.has_argument_like_name.then(|| format!("arg{number}"));
        let clash = name.filter(|name| self.used.contains(UsedNames::hash(name.as_bytes()), name.as_bytes()));
        let clash = clash.map(|name| self.unique(Text::from_slice(name.as_bytes())));
        self.state.next_argument += 1;
        clash.unwrap_or(Label::Argument(number))
    }

    fn unique(&mut self, mut name: Text) -> Label {
        let argument = name.strip_prefix(b"arg").and_then(|digits| str::from_utf8(digits).ok()?.parse::<u32>().ok());
        self.state.has_argument_like_name |= argument.is_some();
        let mut hash = UsedNames::hash(&name);
        if argument.is_some_and(|number| number < self.state.next_argument) || self.used.contains(hash, &name) {
            name.push(b'_');
            let stem = name.len();
            while name.len() == stem || self.used.contains(hash, &name) {
                name.truncate(stem);
                itoa::Buffer::new().format(self.state.next_conflict).bytes().for_each(|digit| name.push(digit));
                self.state.next_conflict += 1;
                hash = UsedNames::hash(&name);
            }
        }
        if self.used.names.capacity() == 0 {
            self.used.names.reserve(FIRST_NAMES, |&(hash, _)| hash);
        }
        self.used.names.insert_unique(hash, (hash, Text::from_slice(&name)), |&(hash, _)| hash);
        self.add_text(name)
    }

    fn add_text(&mut self, text: Text) -> Label {
        self.numbering.texts.push(text);
        Label::Text(self.numbering.texts.len() as u32 - 1)
    }
}

impl<'a> AsmNames<'a> for Numberer<'_> {
    fn value(&mut self, value: Value<'a>, name: &str) {
        if value.arena().index() == self.numbering.arena {
            let label = self.label(self.name_in_location(value).map_or(name.as_bytes(), |own| own.as_bytes()));
            self.numbering.values[value.slot()].label = label;
        }
    }

    fn block(&mut self, block: Block<'a>, name: &str) {
        if block.arena().index() == self.numbering.arena && !name.is_empty() {
            self.numbering.blocks[block.slot()].1 = self.add_text(sanitized(name.as_bytes()));
        }
    }
}

/// The first name in a location, in the order of its text.
#[cold]
fn first_name(location: Location) -> Option<Name> {
    let mut pending = vec![location];
    let mut seen = HashSet::new();
    while let Some(next) = pending.pop() {
        match next.kind() {
            LocationKind::Name { name, .. } => return Some(name),
            LocationKind::CallSite { callee, caller } if seen.insert(next) => pending.extend([caller, callee]),
            LocationKind::Fused { locations, .. } if seen.insert(next) => pending.extend(locations.iter().rev()),
            _ => {}
        }
    }
    None
}

/// A name that the lexer reads back, and that cannot be taken for a number.
fn sanitized(name: &[u8]) -> Text {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'$' | b'.' | b'_' | b'-');
    if name.iter().copied().all(is_allowed) && !name.first().is_some_and(u8::is_ascii_digit) {
        return Text::from_slice(name);
    }
    let mut text = Text::new();
    if name.first().is_some_and(u8::is_ascii_digit) {
        text.push(b'_');
    }
    for &byte in name {
        match byte {
            _ if is_allowed(byte) => text.push(byte),
            b' ' => text.push(b'_'),
            _ => text.extend_from_slice(format!("{byte:X}").as_bytes()),
        }
    }
    text
}
