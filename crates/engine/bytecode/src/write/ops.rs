//! The IR section: ops, regions and blocks.

use hashbrown::HashMap;
use mlirs_ir::{Arena, Block, Location, LocationKind, Op, Region, Result, Shell, Value, Values, parallel};

use super::buffer::Buffer;
use super::catalog::{Catalog, Seen, ShellNumbers, Survey};
use super::entries::{Entries, EntryNumbers};
use crate::format::{attribute, has, section, since};

/// What the file calls each thing of one arena, by its slot.
#[derive(Default)]
struct Numbers {
    values: Vec<u32>,
    blocks: Vec<u32>,
    /// Each op's place in the file, which the default order of uses follows.
    ops: Vec<u32>,
    next_value: u32,
}

impl Numbers {
    fn new(arena: Arena<'_>) -> Self {
        Self {
            values: vec![0; arena.value_slots()],
            blocks: vec![0; arena.block_slots()],
            ops: vec![0; arena.op_slots()],
            next_value: 0,
        }
    }

    /// Places `ops` and what is inside them, down to the next isolated ops.
    fn place<'a>(&mut self, ops: impl Iterator<Item = Op<'a>>, next: &mut u32) {
        for op in ops {
            self.ops[op.slot()] = *next;
            *next += 1;
            if op.has_regions() && !op.flags().is_isolated {
                op.regions().for_each(|region| self.place(region.ops(), next));
            }
        }
    }
}

/// A part of the IR section, with the entries of its points in files.
#[derive(Default)]
pub(super) struct Encoded {
    pub ir: Buffer,
    /// In the first part: where in `ir` each later part goes.
    pub splices: Vec<usize>,
    pub point_count: usize,
    pub points: Buffer,
    pub point_sizes: Buffer,
}

/// Whether an op's content is surveyed and written by itself, on any thread.
fn is_apart<'a>(op: Op<'a>, root: Op<'a>) -> bool {
    op.has_regions() && op.flags().is_isolated && op.parent() == Some(root)
}

/// The first part is the root, and the others are what was written apart, in the order of their points' numbers.
pub(super) fn encode<'a>(root: Op<'a>, catalog: &mut Catalog) -> Result<Vec<Encoded>> {
    if !root.operands().is_empty() || root.has_successors() {
        return Err(root.error("refers to what is outside it, so it cannot be the root of a bytecode file"));
    }
    let threads = parallel::thread_count(root.context(), root.module().op_capacity());
    let apart: Vec<Op<'a>> = root.regions().flat_map(Region::ops).filter(|&op| is_apart(op, root)).collect();
    let mut outer = Survey::default();
    Seen::default().op(root, &|op| is_apart(op, root), &mut outer);
    let surveys = parallel::map(threads, apart.clone(), Seen::default, |seen, op| {
        let mut survey = Survey::default();
        seen.content(op, &|_| false, &mut survey);
        survey
    });
    std::iter::once(&outer).chain(&surveys).try_for_each(|survey| catalog.add(survey))?;

    let point_count = std::iter::once(&outer).chain(&surveys).map(|survey| survey.point_count).sum();
    let first_point = catalog.entries.attributes.count;
    let known = &Known {
        version: catalog.version,
        shells: std::mem::take(&mut catalog.shells),
        attributes: catalog.entries.attributes.snapshot(),
        types: catalog.entries.types.snapshot(),
    };
    let mut next_point = first_point + outer.point_count;
    let with_first_point = |(op, survey): (Op<'a>, Survey<'a>)| {
        next_point += survey.point_count;
        Job::Content(op, next_point - survey.point_count)
    };
    let contents = apart.into_iter().zip(surveys).map(with_first_point);
    let jobs = std::iter::once(Job::Entries(&mut catalog.entries)).chain(contents).collect();
    let run = |roomy: &mut Encoded, job: Job<'a, '_>| match job {
        Job::Entries(entries) => entries.flush_around(point_count).map(|()| Encoded::default()),
        Job::Content(op, first_point) => {
            let mut writer = OpWriter { encoded: std::mem::take(roomy), ..OpWriter::new(known, first_point) };
            writer.isolated_regions(op);
            *roomy = writer.encoded;
            let Encoded { ir, point_count, points, point_sizes, .. } = roomy;
            let [ir, points, point_sizes] = [ir, points, point_sizes].map(Buffer::take_exactly);
            Ok(Encoded { ir, splices: Vec::new(), point_count: std::mem::take(point_count), points, point_sizes })
        }
    };
    let mut parts = parallel::map(threads, jobs, Encoded::default, run).into_iter().collect::<Result<Vec<_>>>()?;
    let mut writer = OpWriter::new(known, first_point);
    writer.spliced = Some((root, parts[1..].iter().map(|part| part.ir.0.len()).collect::<Vec<_>>().into_iter()));
    writer.numbers = Numbers::new(root.arena());
    writer.numbers.place(std::iter::once(root), &mut 0);
    writer.encoded.ir.flagged(1, false);
    writer.op(root);
    parts[0] = writer.encoded;
    Ok(parts)
}

/// The numbers of all that the IR section refers to.
struct Known {
    version: u64,
    shells: HashMap<Shell, ShellNumbers>,
    attributes: EntryNumbers,
    types: EntryNumbers,
}

enum Job<'a, 'c> {
    Entries(&'c mut Entries),
    /// The regions of an op, and the number of their first point.
    Content(Op<'a>, usize),
}

struct OpWriter<'a, 'c> {
    known: &'c Known,
    encoded: Encoded,
    numbers: Numbers,
    first_point: usize,
    /// The root, and the size of the content of each op in it that was written apart.
    spliced: Option<(Op<'a>, std::vec::IntoIter<usize>)>,
    /// The sum of those sizes so far.
    spliced_bytes: usize,
}

impl<'a, 'c> OpWriter<'a, 'c> {
    fn new(known: &'c Known, first_point: usize) -> Self {
        Self {
            known,
            encoded: Encoded::default(),
            numbers: Numbers::default(),
            first_point,
            spliced: None,
            spliced_bytes: 0,
        }
    }

    #[inline]
    fn location(&mut self, location: Location) {
        let (Encoded { ir, point_count, points, point_sizes, .. }, attributes) =
            (&mut self.encoded, &self.known.attributes);
        let (None, LocationKind::File { file, line, column, .. }) = (location.uniqued_attribute(), location.kind())
        else {
            return ir.size(attributes.of(mlirs_ir::Attribute::from(location).index()));
        };
        let start = points.0.len();
        points.number(attribute::FILE_POINT);
        points.size(attributes.of(mlirs_ir::Attribute::from(file).index()));
        points.number(line.into());
        points.number(column.into());
        point_sizes.flagged(points.0.len() - start, true);
        ir.size(self.first_point + *point_count);
        *point_count += 1;
    }

    #[inline]
    fn op(&mut self, op: Op<'a>) {
        let shell = self.known.shells[&op.shell()];
        self.encoded.ir.size(shell.name);
        let parts_at = self.encoded.ir.0.len();
        self.encoded.ir.byte(0);
        self.location(op.location());
        let (out, mut parts) = (&mut self.encoded.ir, 0);
        let mut part = |flag: u8, is_present: bool| {
            parts |= if is_present { flag } else { 0 };
            is_present
        };
        for (flag, number) in [(has::ATTRIBUTES, shell.attributes), (has::PROPERTIES, shell.properties)] {
            if part(flag, number.is_some()) {
                out.size(number.unwrap_or(0));
            }
        }
        if part(has::RESULTS, !op.results().is_empty()) {
            out.size(op.results().len());
            op.results().types().for_each(|ty| out.size(self.known.types.of(ty.index())));
        }
        if part(has::OPERANDS, !op.operands().is_empty()) {
            out.size(op.operands().len());
            op.operands().for_each(|operand| out.number(self.numbers.values[operand.slot()].into()));
        }
        if part(has::SUCCESSORS, op.has_successors()) {
            out.size(op.successors().len());
            op.successors().for_each(|block| out.number(self.numbers.blocks[block.slot()].into()));
        }
        part(has::USE_ORDERS, self.use_orders(op.results()));
        part(has::REGIONS, op.has_regions());
        self.encoded.ir.0[parts_at] = parts;
        if op.has_regions() {
            self.regions(op);
        }
    }

    fn regions(&mut self, op: Op<'a>) {
        let is_isolated = op.flags().is_isolated;
        self.encoded.ir.flagged(op.region_count(), is_isolated);
        if !is_isolated {
            return op.regions().for_each(|region| self.region(region));
        }
        let start = (self.known.version >= since::NESTED_SECTIONS).then(|| {
            self.encoded.ir.byte(section::IR);
            (self.encoded.ir.open_length(), self.spliced_bytes)
        });
        match self.spliced.as_mut().filter(|(root, _)| is_apart(op, *root)).and_then(|(_, parts)| parts.next()) {
            Some(size) => {
                self.encoded.splices.push(self.encoded.ir.0.len());
                self.spliced_bytes += size;
            }
            None => self.isolated_regions(op),
        }
        start.inspect(|&(start, before)| self.encoded.ir.close_length(start, self.spliced_bytes - before));
    }

    fn isolated_regions(&mut self, op: Op<'a>) {
        for region in op.regions() {
            let mut numbers = region.entry_block().map(|entry| Numbers::new(entry.arena())).unwrap_or_default();
            numbers.place(region.ops(), &mut 0);
            let outer = std::mem::replace(&mut self.numbers, numbers);
            self.region(region);
            self.numbers = outer;
        }
    }

    fn region(&mut self, region: Region<'a>) {
        let (numbers, mut block_count) = (&mut self.numbers, 0);
        let first = numbers.next_value;
        for block in region.blocks() {
            numbers.blocks[block.slot()] = block_count;
            block_count += 1;
            let mut number = |value: Value<'_>| {
                numbers.values[value.slot()] = numbers.next_value;
                numbers.next_value += 1;
            };
            block.arguments().for_each(&mut number);
            block.ops().for_each(|op| op.results().for_each(&mut number));
        }
        self.encoded.ir.number(block_count.into());
        if block_count > 0 {
            self.encoded.ir.number((numbers.next_value - first).into());
        }
        region.blocks().for_each(|block| self.block(block));
        self.numbers.next_value = first;
    }

    fn block(&mut self, block: Block<'a>) {
        let arguments = block.arguments();
        self.encoded.ir.flagged(block.ops().count(), !arguments.is_empty());
        if !arguments.is_empty() {
            self.encoded.ir.size(arguments.len());
            for argument in arguments {
                let (ty, is_optional) = (
                    self.known.types.of(argument.ty().index()),
                    self.known.version >= since::OPTIONAL_ARGUMENT_LOCATIONS,
                );
                let has_location = !is_optional || argument.location() != Location::UNKNOWN;
                if is_optional {
                    self.encoded.ir.flagged(ty, has_location)
                } else {
                    self.encoded.ir.size(ty)
                }
                if has_location {
                    self.location(argument.location());
                }
            }
            if self.known.version >= since::USE_ORDERS {
                let flag_at = self.encoded.ir.0.len();
                self.encoded.ir.byte(0);
                self.encoded.ir.0[flag_at] = if self.use_orders(arguments) { has::USE_ORDERS } else { 0 };
            }
        }
        block.ops().for_each(|op| self.op(op));
    }

    /// Writes the order of those values' uses that are not last in the file first. Returns whether there were any.
    #[inline]
    fn use_orders(&mut self, values: Values<'_>) -> bool {
        let keys = |value: Value<'_>| -> Vec<_> {
            value.uses().map(|edge| (self.numbers.ops[edge.user().slot()], edge.index())).collect()
        };
        let is_default = |value: &Value<'_>| {
            // The index of a use is read from its op, which is seldom in the cache.
            value.uses().is_sorted_by(|earlier, later| {
                let [first, second] = [earlier, later].map(|edge| self.numbers.ops[edge.user().slot()]);
                first > second || first == second && earlier.index() > later.index()
            })
        };
        if self.known.version < since::USE_ORDERS || values.into_iter().all(|value| is_default(&value)) {
            return false;
        }
        let disordered: Vec<_> =
            values.filter(|value| !is_default(value)).map(|value| (value.index(), keys(value))).collect();
        if values.len() > 1 {
            self.encoded.ir.size(disordered.len());
        }
        for (position, keys) in disordered {
            if values.len() > 1 {
                self.encoded.ir.size(position);
            }
            let mut places: Vec<usize> = (0..keys.len()).collect();
            places.sort_by_key(|&place| std::cmp::Reverse(keys[place]));
            self.encoded.ir.flagged(places.len(), false);
            places.into_iter().for_each(|place| self.encoded.ir.size(place));
        }
        true
    }
}
