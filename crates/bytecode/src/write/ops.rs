//! The IR section: ops, regions and blocks.

use hashbrown::HashMap;
use mlirs_ir::{
    Arena, Attribute, Block, Diagnostic, Dictionary, Location, NamedAttribute, Op, OpName, Region, Result, Severity,
    Value, Values,
};

use super::buffer::Buffer;
use super::entries::{Entries, EntryWriter};
use crate::format::{has, section, since};
use crate::layout::{self, Field};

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
            if op.has_regions() && !op.name().flags().is_isolated {
                op.regions().for_each(|region| self.place(region.ops(), next));
            }
        }
    }
}

struct Kind {
    number: usize,
    fields: Vec<(usize, Field)>,
    /// The number of each set of properties that ops of this kind have had.
    properties: HashMap<Box<[Option<Attribute>]>, usize>,
}

pub(super) struct OpWriter {
    pub version: u64,
    pub entries: Entries,
    pub out: Buffer,
    pub names: Vec<OpName>,
    pub property_count: usize,
    pub properties: Buffer,
    pub warnings: Vec<Diagnostic>,
    kinds: HashMap<OpName, Kind>,
    numbers: Numbers,
}

impl OpWriter {
    pub fn write(root: Op<'_>, version: u64) -> Result<Self> {
        if !root.operands().is_empty() || root.successors().len() > 0 {
            return Err(root.error("refers to what is outside it, so it cannot be the root of a bytecode file"));
        }
        let mut writer = Self {
            version,
            entries: Entries::new(),
            out: Buffer::default(),
            names: Vec::new(),
            property_count: 0,
            properties: Buffer::default(),
            warnings: Vec::new(),
            kinds: HashMap::new(),
            numbers: Numbers::new(root.arena()),
        };
        writer.numbers.place(std::iter::once(root), &mut 0);
        writer.out.flagged(1, false);
        writer.op(root)?;
        writer.entries.flush()?;
        Ok(writer)
    }

    #[inline]
    fn op(&mut self, op: Op<'_>) -> Result {
        let name = op.name();
        let kind = self.kinds.entry(name).or_insert_with(|| {
            self.names.push(name);
            Kind {
                number: self.names.len() - 1,
                fields: layout::fields(name, self.version),
                properties: HashMap::new(),
            }
        });
        let (number, mut attributes) = (kind.number, op.discardable_attributes());
        let properties = match (kind.properties.get(op.properties()), op.properties()) {
            (Some(&known), _) => Some(known),
            (None, []) | (None, [None]) if kind.fields.is_empty() => None,
            (None, _) => self.new_properties(op, &mut attributes)?,
        };
        self.out.size(number);
        let parts_at = self.out.0.len();
        self.out.byte(0);
        self.out.size(self.entries.location(op.location()));
        let mut parts = 0;
        let mut part = |flag: u8, is_present: bool| {
            parts |= if is_present { flag } else { 0 };
            is_present
        };
        if part(has::ATTRIBUTES, !attributes.is_empty()) {
            self.out.size(self.entries.attribute(attributes.into()));
        }
        if part(has::PROPERTIES, properties.is_some()) {
            self.out.size(properties.unwrap_or(0));
        }
        if part(has::RESULTS, !op.results().is_empty()) {
            self.out.size(op.results().len());
            op.results().types().for_each(|ty| self.out.size(self.entries.ty(ty)));
        }
        if part(has::OPERANDS, !op.operands().is_empty()) {
            self.out.size(op.operands().len());
            op.operands().for_each(|operand| self.out.number(self.numbers.values[operand.slot()].into()));
        }
        if part(has::SUCCESSORS, op.successors().len() > 0) {
            self.out.size(op.successors().len());
            op.successors().for_each(|block| self.out.number(self.numbers.blocks[block.slot()].into()));
        }
        part(has::USE_ORDERS, self.use_orders(op.results()));
        part(has::REGIONS, op.has_regions());
        self.out.0[parts_at] = parts;
        if op.has_regions() { self.regions(op) } else { Ok(()) }
    }

    /// Gives the number to store for properties that have not been met, or else moves them into `attributes`.
    fn new_properties(&mut self, op: Op<'_>, attributes: &mut Dictionary) -> Result<Option<usize>> {
        let Some(kind) = self.kinds.get(&op.name()).filter(|kind| !kind.fields.is_empty()) else {
            return Ok(self.properties_without_layout(op, attributes));
        };
        let mut encoded = Buffer::default();
        let mut writer = EntryWriter { entries: &mut self.entries, out: &mut encoded };
        for &(slot, field) in &kind.fields {
            let name = op.name().property_names()[slot];
            writer
                .property(field, op.properties()[slot])
                .ok_or_else(|| op.error(format!("has no value of '{name}' that bytecode can hold")))?;
        }
        Ok(Some(self.add_properties(op, &encoded)))
    }

    fn add_properties(&mut self, op: Op<'_>, encoded: &Buffer) -> usize {
        self.properties.blob(&encoded.0);
        if let Some(kind) = self.kinds.get_mut(&op.name()) {
            kind.properties.insert(op.properties().into(), self.property_count);
        }
        self.property_count += 1;
        self.property_count - 1
    }

    fn properties_without_layout(&mut self, op: Op<'_>, attributes: &mut Dictionary) -> Option<usize> {
        let name = op.name();
        let Some(spec) = name.spec() else {
            let value = op.properties()[0]?;
            if self.version < since::PROPERTIES {
                return self.warn_of_loss(op, "properties");
            }
            let mut encoded = Buffer::default();
            encoded.size(self.entries.attribute(value));
            return Some(self.add_properties(op, &encoded));
        };
        let mut merged = attributes.entries().to_vec();
        for (slot, value) in op.properties().iter().enumerate() {
            if name.is_attribute_slot(slot) {
                merged.extend(value.map(|value| NamedAttribute { name: name.property_names()[slot], value }));
            } else if *value != name.property_defaults(op.context())[slot] {
                self.warn_of_loss(op, &spec.properties[slot].name);
            }
        }
        *attributes = Dictionary::new(&merged);
        None
    }

    /// Warns once for each kind of op and property.
    fn warn_of_loss(&mut self, op: Op<'_>, what: &str) -> Option<usize> {
        let message = format!(
            "'{}' op loses its {what}: bytecode before version {} has no properties",
            op.name(),
            since::PROPERTIES
        );
        if self.warnings.iter().all(|warning| warning.message() != message) {
            self.warnings.push(Diagnostic::new(Severity::Warning, message).at(op.location().position()));
        }
        None
    }

    fn regions(&mut self, op: Op<'_>) -> Result {
        let is_isolated = op.name().flags().is_isolated;
        self.out.flagged(op.region_count(), is_isolated);
        if !is_isolated {
            return op.regions().try_for_each(|region| self.region(region));
        }
        let start = (self.version >= since::NESTED_SECTIONS).then(|| {
            self.out.byte(section::IR);
            self.out.open_length()
        });
        for region in op.regions() {
            let mut numbers = region.entry_block().map(|entry| Numbers::new(entry.arena())).unwrap_or_default();
            numbers.place(region.ops(), &mut 0);
            let outer = std::mem::replace(&mut self.numbers, numbers);
            self.region(region)?;
            self.numbers = outer;
        }
        start.inspect(|&start| self.out.close_length(start));
        self.entries.flush()
    }

    fn region(&mut self, region: Region<'_>) -> Result {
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
        self.out.number(block_count.into());
        if block_count > 0 {
            self.out.number((numbers.next_value - first).into());
        }
        region.blocks().try_for_each(|block| self.block(block))?;
        self.numbers.next_value = first;
        Ok(())
    }

    fn block(&mut self, block: Block<'_>) -> Result {
        let arguments = block.arguments();
        self.out.flagged(block.ops().count(), !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.size(arguments.len());
            for argument in arguments {
                let (ty, is_optional) =
                    (self.entries.ty(argument.ty()), self.version >= since::OPTIONAL_ARGUMENT_LOCATIONS);
                let has_location = !is_optional || argument.location() != Location::UNKNOWN;
                if is_optional {
                    self.out.flagged(ty, has_location)
                } else {
                    self.out.size(ty)
                }
                if has_location {
                    self.out.size(self.entries.location(argument.location()));
                }
            }
            if self.version >= since::USE_ORDERS {
                let flag_at = self.out.0.len();
                self.out.byte(0);
                self.out.0[flag_at] = if self.use_orders(arguments) { has::USE_ORDERS } else { 0 };
            }
        }
        block.ops().try_for_each(|op| self.op(op))
    }

    /// Writes the order of those values' uses that are not last in the file first. Returns whether there were any.
    #[inline]
    fn use_orders(&mut self, values: Values<'_>) -> bool {
        let keys = |value: Value<'_>| -> Vec<_> {
            value.uses().map(|edge| (self.numbers.ops[edge.user().slot()], edge.index())).collect()
        };
        let is_default = |value: &Value<'_>| {
            value
                .uses()
                .map(|edge| (self.numbers.ops[edge.user().slot()], edge.index()))
                .is_sorted_by(|earlier, later| earlier > later)
        };
        if self.version < since::USE_ORDERS || values.into_iter().all(|value| is_default(&value)) {
            return false;
        }
        let disordered: Vec<_> =
            values.filter(|value| !is_default(value)).map(|value| (value.index(), keys(value))).collect();
        if values.len() > 1 {
            self.out.size(disordered.len());
        }
        for (position, keys) in disordered {
            if values.len() > 1 {
                self.out.size(position);
            }
            let mut places: Vec<usize> = (0..keys.len()).collect();
            places.sort_unstable_by_key(|&place| std::cmp::Reverse(keys[place]));
            self.out.flagged(places.len(), false);
            places.into_iter().for_each(|place| self.out.size(place));
        }
        true
    }
}
