//! The IR section: ops, regions and blocks.

use std::ops::Range;

use hashbrown::HashMap;
use mlirs_ir::{
    BlockId, Checkout, Context, Dictionary, Location, Module, NewOp, OpId, OpName, OpState, RegionId, Result, Shell,
    Type, ValueId, builtin, parallel,
};
use mlirs_source::SourceFile;
use mlirs_text::fragment::MAX_UNALIASED_PARTS;
use smallvec::SmallVec;

use super::cursor::Cursor;
use super::entries::{Cost, Entries, EntryReader};
use super::tables::{OpEntry, Tables};
use super::use_orders::{self, UseOrder};
use crate::DialectUpgrade;
use crate::format::{has, section, since};

#[derive(Clone, Copy)]
enum Slot {
    Unseen,
    /// Used before it is defined; this is its placeholder.
    Awaited(ValueId),
    Defined(ValueId),
}

/// The region that is being read.
struct Frame<'b> {
    blocks: &'b [BlockId],
    /// The numbers of its values that are yet to be defined.
    undefined: Range<usize>,
}

/// What decides an op's shell, besides its properties: its kind, its dictionary, and its counts of results and successors.
/// For one that is upgraded, the kind of its parent too.
type ShellKey = (usize, Dictionary, usize, usize, Option<OpName>);

/// A shell that has been decoded, and what its properties cost.
type KnownShell = Option<(ShellKey, Shell, Cost)>;

pub(super) struct Reader<'f> {
    pub module: Module,
    /// The section of each op whose regions have been left for later.
    pub unread: HashMap<OpId, Cursor<'f>>,
    is_lazy: bool,
    entries: Entries<'f>,
    /// By number. An isolated op starts the numbers afresh.
    values: Vec<Slot>,
    /// Values whose uses are put in order once they have all been read.
    disordered: Vec<(ValueId, UseOrder)>,
    /// The last one with each entry of the property section; then the last of each kind of op that had no entry.
    shells: Vec<KnownShell>,
    /// Holds the lists of the op that is being read.
    state: OpState,
    depth: u32,
    /// How many more values and blocks regions may announce. Each takes a byte of the file.
    allowance: usize,
}

impl<'f> Reader<'f> {
    fn new(entries: Entries<'f>, module: Module, is_lazy: bool) -> Self {
        Self {
            module,
            unread: HashMap::new(),
            is_lazy,
            values: Vec::new(),
            disordered: Vec::new(),
            shells: vec![None; entries.tables.properties.len() + entries.tables.ops.len()],
            state: OpState::new(builtin::module_name(), Location::UNKNOWN),
            depth: 0,
            allowance: entries.tables.ir.rest().len(),
            entries,
        }
    }

    /// Reads all but the regions of functions.
    pub fn open(cx: &'f Context, file: &'f SourceFile) -> Result<Self> {
        let mut tables = Tables::read(cx, file)?;
        let mut module = Module::new(cx, Location::file(file.name(), 0, 0));
        module.set_external_resources(std::mem::take(&mut tables.external_resources));
        let versions = tables.dialects.iter().filter_map(|it| Some((it.name.to_owned(), it.version?.to_vec())));
        module.set_dialect_versions(versions.collect());
        let (mut at, top) = (tables.ir, module.body().id());
        let mut reader = Self::new(Entries::new(cx, tables), module, true);
        reader.block(&mut at, top, &mut Frame { blocks: &[], undefined: 0..0 })?;
        at.expect_end("the IR section")?;
        reader.order_uses(at, 0)?;
        let body = reader.module.body();
        if !body.arguments().is_empty() {
            return Err(at.error("expected no argument at the top level"));
        }
        if let Some(root) = body.first_op().filter(|op| op.next().is_none() && op.name() == builtin::module_name()) {
            reader.module.set_root(root.id());
        }
        Ok(reader)
    }

    /// Reads the regions of an op that was left for later.
    pub fn load(&mut self, op: OpId) -> Result {
        let Some(at) = self.unread.remove(&op) else { return Ok(()) };
        self.read_content(at, op, self.module.op(op).ancestors().count())
    }

    fn read_content(&mut self, mut at: Cursor<'f>, op: OpId, depth: usize) -> Result {
        (self.is_lazy, self.depth, self.allowance) = (false, depth as u32, at.rest().len());
        self.isolated_regions(&mut at, op)?;
        at.expect_end("an op's regions")
    }

    /// Reads all that was left for later, on every core.
    pub fn load_all(&mut self) -> Result {
        /// About how many bytes an op takes.
        const OP_BYTES: usize = 16;
        let mut unread: Vec<_> = self.unread.iter().map(|(&op, &at)| (op, at)).collect();
        unread.sort_by_key(|(_, at)| at.offset);
        let threads = parallel::thread_count(self.entries.cx, self.entries.tables.ir.rest().len() / OP_BYTES);
        if threads == 1 {
            return unread.into_iter().try_for_each(|(op, _)| self.load(op));
        }
        self.unread.clear();
        let check_out =
            |&(op, at): &(OpId, Cursor<'f>)| (at, self.module.op(op).ancestors().count(), self.module.check_out(op));
        let jobs: Vec<_> = unread.iter().map(check_out).collect();
        let entries = &self.entries;
        let helper = || Self::new(entries.clone(), Module::new(entries.cx, Location::UNKNOWN), false);
        let filled = parallel::map(threads, jobs, helper, |helper, (at, depth, mut checkout): (_, _, Checkout)| {
            let read = checkout.visit(entries.cx, |checked_out| {
                std::mem::swap(&mut helper.module, checked_out);
                let read = helper.read_content(at, helper.module.root().id(), depth);
                std::mem::swap(&mut helper.module, checked_out);
                read
            });
            read.map(|()| checkout).inspect_err(|_| (helper.values, helper.disordered) = Default::default())
        });
        unread
            .into_iter()
            .zip(filled)
            .try_for_each(|((op, _), checkout)| checkout.map(|checkout| self.module.check_in(op, checkout)))
    }

    pub fn check_recursive_types(&self) -> Result {
        self.entries
            .cx
            .check_unfolded_types(self.entries.cx.nesting_limit(), MAX_UNALIASED_PARTS)
            .map_err(|(_, error)| error)
    }

    fn version(&self) -> u64 {
        self.entries.tables.version
    }

    fn order_uses(&mut self, at: Cursor<'_>, from: usize) -> Result {
        let mut disordered = self.disordered.split_off(from);
        if self.entries.tables.is_upgraded {
            return Ok(());
        }
        disordered.sort_by_key(|(_, order)| !matches!(order, UseOrder::Default));
        let applied =
            disordered.iter().try_for_each(|(value, order)| use_orders::apply(&mut self.module, *value, order));
        applied.ok_or_else(|| at.error("expected a use order that is a permutation of the value's uses"))
    }

    fn isolated_regions(&mut self, at: &mut Cursor<'f>, op: OpId) -> Result {
        let outer = (!self.values.is_empty()).then(|| std::mem::take(&mut self.values));
        let disordered = self.disordered.len();
        self.regions(at, op)?;
        if let Some(outer) = outer {
            self.values = outer;
        }
        self.module.shrink_to_fit(op);
        self.order_uses(*at, disordered)
    }

    fn regions(&mut self, at: &mut Cursor<'f>, op: OpId) -> Result {
        if self.depth > self.entries.cx.nesting_limit() {
            return Err(self.entries.too_deep(*at));
        }
        self.depth += 1;
        let regions: SmallVec<[RegionId; 2]> = self.module.op(op).regions().map(RegionId::from).collect();
        regions.into_iter().try_for_each(|region| self.region(at, region))?;
        self.depth -= 1;
        Ok(())
    }

    fn announced(&mut self, at: &mut Cursor<'f>, what: &str) -> Result<usize> {
        at.index(self.allowance + 1, what).inspect(|count| self.allowance -= count)
    }

    fn region(&mut self, at: &mut Cursor<'f>, region: RegionId) -> Result {
        let block_count = self.announced(at, "a block count")?;
        if block_count == 0 {
            return Ok(());
        }
        let first = self.values.len();
        let end = first + self.announced(at, "a value count")?;
        self.values.resize(end, Slot::Unseen);
        let blocks: SmallVec<[BlockId; 4]> = (0..block_count).map(|_| self.module.append_block(region, &[])).collect();
        let mut frame = Frame { blocks: &blocks, undefined: first..end };
        blocks.iter().try_for_each(|&block| self.block(at, block, &mut frame))?;
        if self.values[frame.undefined].iter().any(|slot| matches!(slot, Slot::Awaited(_))) {
            return Err(at.error("expected a definition of each value that the region uses"));
        }
        self.values.truncate(first);
        Ok(())
    }

    fn block(&mut self, at: &mut Cursor<'f>, block: BlockId, frame: &mut Frame<'_>) -> Result {
        let (op_count, has_arguments) = at.flagged("an op count")?;
        if has_arguments {
            let is_location_optional = self.version() >= since::OPTIONAL_ARGUMENT_LOCATIONS;
            for _ in 0..at.count("an argument count")? {
                let ((ty, location), _) = self.entries.reading(at, |reader| argument(reader, is_location_optional))?;
                let value = self.module.add_argument(block, ty, location);
                self.define(*at, frame, value)?;
            }
            if self.version() >= since::USE_ORDERS && at.byte("a use order flag")? != 0 {
                let arguments = self.module.block(block).arguments();
                let orders = use_orders::read(at, arguments.len())?;
                self.disordered.extend(
                    orders.into_iter().filter_map(|(position, order)| Some((arguments.get(position)?.id(), order))),
                );
            }
        }
        (0..op_count).try_for_each(|_| self.op(at, block, frame))
    }

    #[inline]
    fn define(&mut self, at: Cursor<'_>, frame: &mut Frame<'_>, value: ValueId) -> Result {
        let Some(number) = frame.undefined.next() else {
            // Nothing can use the results of a top-level op, and they have no numbers.
            return if frame.blocks.is_empty() {
                Ok(())
            } else {
                Err(at.error("expected no more values than the region announced"))
            };
        };
        if let Slot::Awaited(placeholder) = std::mem::replace(&mut self.values[number], Slot::Defined(value))
            && placeholder.arena_index() == value.arena_index()
        {
            self.module.replace_all_uses(placeholder, value);
            self.disordered.push((value, UseOrder::Default));
        }
        Ok(())
    }

    /// A use across an isolated op keeps a placeholder for good, and the verifier refuses it.
    #[inline]
    fn operand(&mut self, at: &mut Cursor<'f>, block: BlockId) -> Result<ValueId> {
        let number = at.index(self.values.len(), "a value number")?;
        Ok(match self.values[number] {
            Slot::Defined(value) | Slot::Awaited(value) if value.arena_index() == block.arena_index() => value,
            Slot::Defined(_) | Slot::Awaited(_) => self.module.create_placeholder(block, Type::NONE),
            Slot::Unseen => {
                let placeholder = self.module.create_placeholder(block, Type::NONE);
                self.values[number] = Slot::Awaited(placeholder);
                placeholder
            }
        })
    }

    #[inline]
    fn op(&mut self, at: &mut Cursor<'f>, block: BlockId, frame: &mut Frame<'_>) -> Result {
        let kind = at.index(self.entries.tables.ops.len(), "an op name index")?;
        let parts = at.byte("an op's parts")?;
        let location = match self.entries.known_point(at) {
            Some(point) => point,
            None => self.entries.reading(at, |reader| reader.location())?.0,
        };
        let attributes = match parts & has::ATTRIBUTES {
            0 => Dictionary::EMPTY,
            _ => self.entries.reading(at, |reader| reader.attribute_as("a dictionary"))?.0,
        };
        let properties = if parts & has::PROPERTIES != 0 { Some(self.property_index(at, kind)?) } else { None };
        self.state.result_types.clear();
        self.state.operands.clear();
        self.state.successors.clear();
        if parts & has::RESULTS != 0 {
            for _ in 0..at.count("a result count")? {
                self.state.result_types.push(self.entries.ty(at)?);
            }
        }
        if parts & has::OPERANDS != 0 {
            for _ in 0..at.count("an operand count")? {
                let operand = self.operand(at, block)?;
                self.state.operands.push(operand);
            }
        }
        if parts & has::SUCCESSORS != 0 {
            for _ in 0..at.count("a successor count")? {
                self.state.successors.push(frame.blocks[at.index(frame.blocks.len(), "a block index")?]);
            }
        }
        let result_count = self.state.result_types.len();
        let has_orders = parts & has::USE_ORDERS != 0 && self.version() >= since::USE_ORDERS;
        let orders = if has_orders { use_orders::read(at, result_count)? } else { Vec::new() };
        let (region_count, is_isolated) =
            if parts & has::REGIONS != 0 { at.flagged("a region count")? } else { (0, false) };
        let mut parent = None;
        if self.entries.tables.is_upgraded {
            if let Some(source) = self.needless_cast(kind).filter(|_| region_count == 0) {
                return self.define(*at, frame, source);
            }
            parent = self.module.block(block).parent().map(|parent| parent.name());
        }
        let shell =
            self.shell(*at, (kind, attributes, result_count, self.state.successors.len(), parent), properties)?;
        let OpState { result_types, operands, successors, .. } = &self.state;
        let op = self.module.append_op(block, NewOp { shell, location, result_types, operands, successors });
        if let Some(first) = self.module.op(op).results().first().map(ValueId::from) {
            (0..result_count).try_for_each(|index| self.define(*at, frame, first.later_result(index as u32)))?;
            for (position, order) in orders {
                self.disordered.push((first.later_result(position as u32), order));
            }
        }
        if region_count == 0 {
            return Ok(());
        }
        let region_count = at.checked_count(region_count, "a region count")?;
        self.allowance =
            self.allowance.checked_sub(region_count).ok_or_else(|| at.error("expected no more regions than bytes"))?;
        self.module.give_regions(op, &[], region_count);
        self.content(at, op, is_isolated)
    }

    /// The operand of the op that is being read, if that casts between two types that have become one.
    fn needless_cast(&self, kind: usize) -> Option<ValueId> {
        let (&[source], &[ty]) = (&self.state.operands[..], &self.state.result_types[..]) else { return None };
        let is_cast = self.entries.tables.ops[kind].name == builtin::UnrealizedConversionCastOp::op_name();
        (is_cast && ty != Type::NONE && self.module.value(source).ty() == ty).then_some(source)
    }

    fn content(&mut self, at: &mut Cursor<'f>, op: OpId, is_isolated: bool) -> Result {
        if !is_isolated {
            return self.regions(at, op);
        }
        if self.version() < since::NESTED_SECTIONS {
            return self.isolated_regions(at, op);
        }
        let (start, (id, mut nested)) = (*at, at.section()?);
        if id != section::IR {
            return Err(start.error("expected an IR section for an op's regions"));
        }
        let flags = self.module.op(op).name().flags();
        if self.is_lazy && flags.is_isolated && !flags.is_symbol_table {
            self.unread.insert(op, nested);
            return Ok(());
        }
        self.isolated_regions(&mut nested, op)?;
        nested.expect_end("an op's regions")
    }

    #[inline]
    fn property_index(&mut self, at: &mut Cursor<'f>, kind: usize) -> Result<usize> {
        let OpEntry { name, was_registered, fields, upgraded } = &self.entries.tables.ops[kind];
        if *was_registered && fields.is_empty() && upgraded.is_none() {
            let error = at.error(format_args!(
                "the properties of '{name}' cannot be read without the definition that wrote them"
            ));
            return Err(error.with_help("--load-dialect=FILE.td adds a dialect"));
        }
        at.index(self.entries.tables.properties.len(), "a property index")
    }

    #[inline]
    fn shell(&mut self, at: Cursor<'f>, key: ShellKey, properties: Option<usize>) -> Result<Shell> {
        let slot = properties.unwrap_or(self.entries.tables.properties.len() + key.0);
        match self.shells[slot] {
            Some((known, shell, cost)) if known == key => self.entries.expand(at, cost).map(|()| shell),
            _ => self.decode_shell(at, key, properties).map(|(shell, cost)| {
                self.shells[slot] = Some((key, shell, cost));
                shell
            }),
        }
    }

    #[inline(never)]
    fn decode_shell(&mut self, at: Cursor<'f>, key: ShellKey, properties: Option<usize>) -> Result<(Shell, Cost)> {
        let (kind, attributes, ..) = key;
        if let Some(upgraded) = &self.entries.tables.ops[kind].upgraded {
            return self.upgrade_shell(at, upgraded.by, key, properties);
        }
        let mut state = OpState::new(self.entries.tables.ops[kind].name, Location::UNKNOWN);
        (state.result_types, state.successors) = (self.state.result_types.clone(), self.state.successors.clone());
        attributes.entries().iter().for_each(|&entry| state.add_dictionary_entry(entry));
        let mut cost = Cost::default();
        if let Some(index) = properties {
            let mut content = self.entries.tables.properties[index];
            ((), cost) = self.entries.reading(&mut content, |reader| reader.properties(at, kind, &mut state))?;
        }
        Ok((Shell::of(self.entries.cx, &state), cost))
    }

    fn upgrade_shell(
        &mut self,
        at: Cursor<'f>,
        by: &dyn DialectUpgrade,
        (kind, attributes, _, _, parent): ShellKey,
        properties: Option<usize>,
    ) -> Result<(Shell, Cost)> {
        let mut entries = attributes.entries().to_vec();
        let mut cost = Cost::default();
        if let Some(index) = properties {
            let mut content = self.entries.tables.properties[index];
            ((), cost) = self.entries.reading(&mut content, |reader| reader.stored_attributes(kind, &mut entries))?;
        }
        let name = self.entries.tables.ops[kind].name;
        let mut state = by
            .upgrade_op(name.short_name(), Dictionary::new(&entries), parent)
            .map_err(|error| at.error(format_args!("expected a valid '{name}': {}", error.message())))?;
        (state.result_types, state.successors) = (self.state.result_types.clone(), self.state.successors.clone());
        Ok((Shell::of(self.entries.cx, &state), cost))
    }
}

fn argument(reader: &mut EntryReader<'_, '_>, is_location_optional: bool) -> Result<(Type, Location)> {
    if !is_location_optional {
        return Ok((reader.ty()?, reader.location()?));
    }
    let (index, has_location) = reader.at.flagged("a type index")?;
    Ok((reader.type_at(index)?, if has_location { reader.location()? } else { Location::UNKNOWN }))
}
