//! Describing an op before it exists, and building ops one after another.

use mlirs_spec::Arity;
use smallvec::SmallVec;

use super::{BlockId, InsertionPoint, Module, Op, OpId, RegionId, ValueId};
use crate::{Attribute, Location, Name, NamedAttribute, OpName, Type};

/// The parts of an op that is to be made. Declared regions that are not given are made empty, and properties that are
/// not given take their defaults.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpState {
    name: OpName,
    /// Where it comes from.
    pub location: Location,
    /// The values that it uses.
    pub operands: SmallVec<[ValueId; 4]>,
    /// The type of each result.
    pub result_types: SmallVec<[Type; 4]>,
    /// The blocks that it may branch to.
    pub successors: SmallVec<[BlockId; 2]>,
    /// Regions from [`Module::create_region`] that no op holds yet.
    pub regions: SmallVec<[RegionId; 2]>,
    #[doc(hidden)]
    pub properties: SmallVec<[Option<Attribute>; 8]>,
    #[doc(hidden)]
    pub discardable: SmallVec<[NamedAttribute; 2]>,
    /// How many empty regions to make for a variadic one, if `regions` is empty.
    pub(crate) variadic_regions: usize,
}

impl OpState {
    /// An op with no parts yet.
    #[inline]
    pub fn new(name: OpName, location: Location) -> Self {
        Self {
            name,
            location,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            successors: SmallVec::new(),
            regions: SmallVec::new(),
            properties: SmallVec::from_elem(None, name.property_count()),
            discardable: SmallVec::new(),
            variadic_regions: 0,
        }
    }

    /// Everything of `op` but the content of its regions.
    pub fn from_op(op: Op<'_>) -> Self {
        let declared = op.name().spec().map_or(&[][..], |spec| &spec.regions);
        Self {
            variadic_regions: op.region_count().saturating_sub(declared.iter().filter(|it| !it.is_variadic).count()),
            operands: op.operands().map(ValueId::from).collect(),
            result_types: op.results().types().collect(),
            successors: op.successors().map(BlockId::from).collect(),
            properties: op.properties().into(),
            discardable: op.discardable_attributes().entries().into(),
            ..Self::new(op.name(), op.location())
        }
    }

    /// Starts over, keeping the memory.
    #[doc(hidden)]
    #[inline]
    pub fn reset(&mut self, name: OpName, location: Location) {
        (self.name, self.location) = (name, location);
        self.operands.clear();
        self.result_types.clear();
        self.successors.clear();
        self.regions.clear();
        self.discardable.clear();
        self.variadic_regions = 0;
        if self.properties.len() == name.property_count() {
            self.properties.fill(None);
        } else {
            self.properties.clear();
            self.properties.resize(name.property_count(), None);
        }
    }

    /// The kind of op.
    #[inline]
    pub fn name(&self) -> OpName {
        self.name
    }

    /// Sets the property with this name, or else a discardable attribute.
    pub fn set_attribute(&mut self, name: impl Into<Name>, value: impl Into<Attribute>) {
        let entry = NamedAttribute::new(name, value);
        match self.name.property_names().iter().position(|&name| name == entry.name) {
            Some(slot) => self.properties[slot] = Some(entry.value),
            None => self.discardable.push(entry),
        }
    }

    /// Takes an entry of an attribute dictionary that a reader has met.
    #[doc(hidden)]
    pub fn add_dictionary_entry(&mut self, entry: NamedAttribute) {
        match self.name.property_slot(entry.name).filter(|&slot| self.name.is_attribute_slot(slot)) {
            Some(slot) => self.properties[slot] = Some(entry.value),
            None => self.discardable.push(entry),
        }
    }

    /// The property or discardable attribute with this name.
    pub fn attribute(&self, name: &str) -> Option<Attribute> {
        let _alive = self.name.dialect().map(crate::Dialect::owner);
        match self.name.spec().and_then(|spec| spec.property_index(name)) {
            Some(slot) => self.properties[slot],
            None => self.discardable.iter().rfind(|entry| entry.name == name).map(|entry| entry.value),
        }
    }

    /// Records how many operands each group of the `.td` has, if the op stores that.
    pub fn set_operand_segments(&mut self, sizes: &[usize]) {
        if let Some(slot) = self.name.operand_segments_slot() {
            self.properties[slot] = Some(segment_sizes(sizes));
        }
    }

    /// Records how many results each group of the `.td` has, if the op stores that.
    pub fn set_result_segments(&mut self, sizes: &[usize]) {
        if let Some(slot) = self.name.result_segments_slot() {
            self.properties[slot] = Some(segment_sizes(sizes));
        }
    }

    /// Records the length of each list in the `VariadicOfVariadic` operand group `group`.
    pub fn set_operand_list_sizes(&mut self, group: usize, sizes: &[usize]) {
        let _alive = self.name.dialect().map(crate::Dialect::owner);
        if let Some(Arity::VariadicOfVariadic(slot)) = self.name.spec().map(|spec| spec.operands[group].arity) {
            self.properties[slot as usize] = Some(segment_sizes(sizes));
        }
    }
}

pub(super) fn segment_sizes(sizes: &[usize]) -> Attribute {
    Attribute::i32_array(&sizes.iter().map(|&size| size as i32).collect::<SmallVec<[i32; 16]>>())
}

/// Somewhere to put new ops: a [`Builder`], or a pattern's rewriter. Generated builders take one.
pub trait Build: Edit {
    /// The module that is being built.
    fn module(&self) -> &Module;

    /// The location that new ops get.
    fn location(&self) -> Location;

    /// Sets the location that new ops get.
    fn set_location(&mut self, location: Location);

    /// Where the next op goes.
    fn insertion_point(&self) -> InsertionPoint;

    /// Moves to another place.
    fn set_insertion_point(&mut self, point: InsertionPoint);

    /// Appends a block to `region`, and moves to its end.
    fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId;

    /// Makes an op at the insertion point. Ops come out in the order in which they are made.
    fn create(&mut self, state: &OpState) -> OpId;

    /// The first result of `op`. Panics if it has none.
    #[track_caller]
    fn result(&self, op: OpId) -> ValueId {
        self.module().op(op).result(0).id()
    }
}

/// Something through which an op can be changed in place: a [`Module`], a [`Builder`], or a pattern's rewriter.
/// Generated setters take one.
pub trait Edit {
    /// The module, in which the caller is about to change the operands or attributes of `op`.
    fn edit(&mut self, op: OpId) -> &mut Module;
}

impl Edit for Module {
    fn edit(&mut self, _op: OpId) -> &mut Module {
        self
    }
}

impl Edit for Builder<'_> {
    fn edit(&mut self, _op: OpId) -> &mut Module {
        self.module
    }
}

/// A module with an insertion point and a current location.
#[derive(Debug)]
pub struct Builder<'m> {
    module: &'m mut Module,
    point: InsertionPoint,
    location: Location,
}

impl<'m> Builder<'m> {
    /// Builds at `point`, with an unknown location.
    pub fn new(module: &'m mut Module, point: InsertionPoint) -> Self {
        Self { module, point, location: Location::UNKNOWN }
    }

    /// Where the next op goes.
    pub fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    /// Moves to another place.
    pub fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    /// Sets the location that new ops get.
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// The module, for any other edit.
    pub fn module_mut(&mut self) -> &mut Module {
        self.module
    }

    /// Appends a block to `region`, and moves to its end.
    #[track_caller]
    pub fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let arguments: Vec<_> = argument_types.iter().map(|&ty| (ty, self.location)).collect();
        let block = self.module.append_block(region, &arguments);
        self.point = InsertionPoint::End(block);
        block
    }
}

impl Build for Builder<'_> {
    fn module(&self) -> &Module {
        self.module
    }

    fn location(&self) -> Location {
        self.location
    }

    #[track_caller]
    fn create(&mut self, state: &OpState) -> OpId {
        let op = self.module.create_op(self.point, state);
        self.point = self.point.following(op);
        op
    }

    fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    fn insertion_point(&self) -> InsertionPoint {
        self.point
    }

    fn set_insertion_point(&mut self, point: InsertionPoint) {
        self.point = point;
    }

    #[track_caller]
    fn enter_new_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        Builder::enter_new_block(self, region, argument_types)
    }
}
