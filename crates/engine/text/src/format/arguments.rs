//! The arguments of a `custom<…>` directive in an op's format, numbered as they stand there.
//!
//! Reading an argument as something that it is not gives nothing, and so does writing one.

use mlirs_ir::{Attribute, Block, BlockId, Op, OpState, Region, RegionId, Type, Values};
use mlirs_spec::{Arity, Part};

use super::Gathered;
use super::op_parse::GatheredGroup;
use super::plan::{Action, Children, Group};
use crate::{Argument, Operand};

fn group(actions: &[Action], index: usize) -> Option<Group> {
    match actions.get(index)? {
        Action::Operands(group) | Action::Types { group, .. } => Some(*group),
        _ => None,
    }
}

/// `None` unless the argument is a group of operands, or their types.
fn operand_arity(actions: &[Action], index: usize) -> Option<Arity> {
    group(actions, index)
        .filter(|it| matches!(it.of, mlirs_spec::Values::Group(Part::Operand(_)) | mlirs_spec::Values::AllOperands))
        .map(|it| it.arity)
}

fn is_list(actions: &[Action], index: usize) -> bool {
    group(actions, index).is_some_and(|group| !matches!(group.arity, Arity::Single | Arity::Optional))
}

fn slot(actions: &[Action], index: usize) -> Option<usize> {
    if let Action::Property(property) = actions.get(index)? { Some(property.slot) } else { None }
}

fn children(actions: &[Action], index: usize) -> Option<Children> {
    if let Action::Regions(children) | Action::Successors(children) = actions.get(index)? {
        Some(*children)
    } else {
        None
    }
}

fn code(actions: &[Action], index: usize) -> Option<&'static str> {
    if let Action::Code(code) = actions.get(index)? { Some(code) } else { None }
}

/// Where a directive puts what it reads, and finds what its `ref` arguments hold.
pub struct ParsedArguments<'a> {
    actions: &'a [Action],
    state: &'a mut OpState,
    gathered: &'a mut Gathered,
}

impl<'a> ParsedArguments<'a> {
    pub(super) fn new(actions: &'a [Action], state: &'a mut OpState, gathered: &'a mut Gathered) -> Self {
        Self { actions, state, gathered }
    }

    fn gathered(&mut self, index: usize) -> Option<&mut GatheredGroup> {
        Some(&mut self.gathered.groups[group(self.actions, index)?.index])
    }

    pub(crate) fn operand_arity(&self, index: usize) -> Option<Arity> {
        operand_arity(self.actions, index)
    }

    pub(crate) fn is_list(&self, index: usize) -> bool {
        is_list(self.actions, index)
    }

    /// Whether any operand of the group at `index` has been read, by its own name or through `operands`.
    pub(crate) fn has_operands(&self, index: usize) -> bool {
        let Some(group) = group(self.actions, index) else { return false };
        let named_groups = self.state.name().spec().map_or(0, |spec| spec.operands.len());
        let parts = if group.of == mlirs_spec::Values::AllOperands { named_groups } else { 0 };
        !self.operands(index).is_empty() || self.gathered.groups[..parts].iter().any(|it| !it.operands.is_empty())
    }

    /// Gives the op's first region its arguments, if they have names.
    pub(crate) fn set_entry_arguments(&mut self, mut arguments: Vec<Argument>) {
        arguments.retain(|argument| argument.name.is_some());
        self.gathered.entry_arguments = arguments;
    }

    /// How many arguments the directive has.
    pub fn count(&self) -> usize {
        self.actions.len()
    }

    /// The op so far; `attr-dict` as an argument is read into it.
    pub fn state(&mut self) -> &mut OpState {
        self.state
    }

    /// Adds an operand to the group at `index`.
    #[inline]
    pub fn push_operand(&mut self, index: usize, operand: Operand) {
        if let Some(group) = self.gathered(index) {
            group.operands.push(operand);
        }
    }

    /// Ends one list of the `VariadicOfVariadic` group at `index`, which has `length` operands.
    pub fn end_list(&mut self, index: usize, length: usize) {
        if let Some(group) = self.gathered(index) {
            group.list_sizes.push(length);
        }
    }

    /// Adds a type to the `type(…)` at `index`.
    #[inline]
    pub fn push_type(&mut self, index: usize, ty: Type) {
        if let Some(group) = self.gathered(index) {
            group.types.push(ty);
        }
    }

    /// Sets the property at `index`.
    #[inline]
    pub fn set_attribute(&mut self, index: usize, value: impl Into<Attribute>) {
        if let Some(slot) = slot(self.actions, index) {
            self.state.properties[slot] = Some(value.into());
        }
    }

    /// Adds a region to the argument at `index`.
    pub fn push_region(&mut self, index: usize, region: RegionId) {
        self.gathered.regions.extend(children(self.actions, index).map(|children| (children.first, region)));
    }

    /// Adds a successor to the argument at `index`.
    pub fn push_successor(&mut self, index: usize, block: BlockId) {
        self.gathered.successors.extend(children(self.actions, index).map(|children| (children.first, block)));
    }

    /// The operands so far of the group at `index`.
    pub fn operands(&self, index: usize) -> &[Operand] {
        group(self.actions, index).map_or(&[], |group| &self.gathered.groups[group.index].operands)
    }

    /// The types so far of the `type(…)` at `index`.
    pub fn types(&self, index: usize) -> &[Type] {
        group(self.actions, index).map_or(&[], |group| &self.gathered.groups[group.index].types)
    }

    /// The property at `index`, if it has been read.
    pub fn attribute(&self, index: usize) -> Option<Attribute> {
        self.state.properties[slot(self.actions, index)?]
    }

    /// Whether the argument at `index` is a `type(…)`.
    pub fn is_type(&self, index: usize) -> bool {
        matches!(self.actions.get(index), Some(Action::Types { .. }))
    }

    /// Whether the argument at `index` is a property.
    pub fn is_attribute(&self, index: usize) -> bool {
        slot(self.actions, index).is_some()
    }

    /// The string at `index`.
    pub fn code(&self, index: usize) -> Option<&'static str> {
        code(self.actions, index)
    }
}

impl std::fmt::Debug for ParsedArguments<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ParsedArguments").field("state", &self.state).finish_non_exhaustive()
    }
}

/// What a directive is to write.
#[derive(Clone, Copy)]
pub struct PrintedArguments<'a> {
    actions: &'a [Action],
    op: Op<'a>,
}

impl<'a> PrintedArguments<'a> {
    pub(super) fn new(actions: &'a [Action], op: Op<'a>) -> Self {
        Self { actions, op }
    }

    pub(crate) fn operand_arity(self, index: usize) -> Option<Arity> {
        operand_arity(self.actions, index)
    }

    pub(crate) fn is_list(self, index: usize) -> bool {
        is_list(self.actions, index)
    }

    pub(crate) fn is_attribute(self, index: usize) -> bool {
        slot(self.actions, index).is_some()
    }

    /// How many arguments the directive has.
    pub fn count(self) -> usize {
        self.actions.len()
    }

    /// The op that is being written.
    pub fn op(self) -> Op<'a> {
        self.op
    }

    /// The values of the group, or of the `type(…)`, at `index`.
    #[inline]
    pub fn values(self, index: usize) -> Values<'a> {
        group(self.actions, index).map_or_else(|| self.op.operands().slice(0..0), |group| group.values(self.op))
    }

    /// The lists of the `VariadicOfVariadic` group at `index`.
    pub fn lists(self, index: usize) -> Vec<Values<'a>> {
        group(self.actions, index).and_then(|group| group.lists(self.op)).unwrap_or_default()
    }

    /// The property at `index`, if the op has it.
    #[inline]
    pub fn attribute(self, index: usize) -> Option<Attribute> {
        self.op.properties()[slot(self.actions, index)?]
    }

    /// The regions at `index`.
    pub fn regions(self, index: usize) -> impl Iterator<Item = Region<'a>> + use<'a> {
        children(self.actions, index).into_iter().flat_map(move |children| children.of(self.op.regions()))
    }

    /// The successors at `index`.
    pub fn successors(self, index: usize) -> impl Iterator<Item = Block<'a>> + use<'a> {
        children(self.actions, index).into_iter().flat_map(move |children| children.of(self.op.successors()))
    }

    /// Whether the argument at `index` is a `type(…)`.
    pub fn is_type(self, index: usize) -> bool {
        matches!(self.actions.get(index), Some(Action::Types { .. }))
    }

    /// The string at `index`.
    pub fn code(self, index: usize) -> Option<&'static str> {
        code(self.actions, index)
    }
}

impl std::fmt::Debug for PrintedArguments<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PrintedArguments").field("op", &self.op.name()).finish_non_exhaustive()
    }
}
