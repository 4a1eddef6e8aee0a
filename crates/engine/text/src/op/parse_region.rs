//! Reading regions, blocks and successors.

use mlirs_ir::{BlockId, InsertionPoint, Location, Module, OpName, OpState, RegionId, Result};

use super::parse::Located;
use super::{Argument, OpParser};
use crate::lexer::Kind;
use crate::numbered::NumberedMap;
use crate::{Delimiter, Mark};

/// A block, and its first mention while it is still undefined.
type Label = (BlockId, Option<Mark>);

/// The block labels of a region that is being read.
pub(super) struct BlockNames<'s> {
    region: RegionId,
    labels: NumberedMap<'s, Label>,
}

impl<'s> BlockNames<'s> {
    pub fn new(region: RegionId) -> Self {
        Self { region, labels: NumberedMap::new("^bb") }
    }

    pub fn known(&self, label: &[u8]) -> Option<BlockId> {
        self.labels.get(label).map(|&(block, _)| block)
    }

    /// The block with this label, which is made at its first mention.
    #[inline]
    pub fn mention(&mut self, module: &mut Module, label: &'s [u8], mark: Mark) -> &mut Label {
        self.labels.get_or_insert_with(label, || (module.create_unplaced_block(self.region), Some(mark)))
    }
}

impl<'s> OpParser<'s> {
    /// A region with no block, for the op that is being read.
    pub fn empty_region(&mut self) -> RegionId {
        self.module.create_region(self.block, self.current.0)
    }

    /// Reads `{…}` as a region, if it is next; else gives an empty one.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Result<RegionId> {
        if self.is_at("{") { self.region(arguments) } else { Ok(self.empty_region()) }
    }

    /// Reads `{…}` as a region of the op that is being read. Its first block takes `arguments`, if they have names.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<RegionId> {
        let region = self.empty_region();
        self.expect_for("{", "to begin a region")?;
        if self.recovery.is_some() {
            return self.recovering_region(region, arguments).map(|()| region);
        }
        if !arguments.is_empty() || !self.is_at("}") {
            self.descend()?;
            self.stencils.follows_symbol = false;
            let (outer, entered) = (self.block, self.scope.enter());
            let statement = self.statement;
            self.regions.push(BlockNames::new(region));
            if let Err(error) = self.region_body(region, arguments).and_then(|()| self.leave_region()) {
                self.is_error_attributed = true;
                return Err(error);
            }
            self.scope.leave(entered);
            self.block = outer;
            self.statement = statement;
            self.ascend();
        }
        self.expect("}")?;
        Ok(region)
    }

    fn region_body(&mut self, region: RegionId, arguments: &[Argument]) -> Result {
        self.entry_block(region, arguments)?;
        while !self.is_at("}") {
            if self.lexer.kind == Kind::Caret { self.block_header(region)? } else { self.operation()? }
        }
        Ok(())
    }

    /// Makes a region's first block, unless that has a header.
    #[inline]
    pub(super) fn entry_block(&mut self, region: RegionId, arguments: &[Argument]) -> Result {
        let has_named_arguments = arguments.first().is_some_and(|argument| argument.name.is_some());
        if has_named_arguments && self.lexer.kind == Kind::Caret {
            return Err(self.error("invalid block name in region with named arguments"));
        }
        if self.lexer.kind != Kind::Caret {
            self.block = self.module.append_block(region, &[]);
            for argument in arguments.iter().filter(|_| has_named_arguments) {
                self.check_unused(argument)?;
                self.add_argument(argument)?;
            }
        }
        Ok(())
    }

    pub(super) fn leave_region(&mut self) -> Result {
        let names = self.regions.pop();
        let labels = names.iter().flat_map(|names| names.labels.values());
        let mut undefined: Vec<Mark> = labels.filter_map(|&(_, mention)| mention).collect();
        undefined.sort_unstable();
        self.errors_at(&undefined, "reference to an undefined block")
    }

    fn check_unused(&self, argument: &Argument) -> Result {
        let Some(operand) = argument.name else { return Ok(()) };
        let name = self.name_of(operand);
        let forward = || Some(self.scope.forward.get(name)?.get(&0)?.1);
        let Some(earlier) = self.scope.get(name).map(|binding| binding.mark).or_else(forward) else { return Ok(()) };
        let message = format!("region entry argument '{}' is already in use", String::from_utf8_lossy(name));
        Err(self.error_at(operand.mark(), message).with_note(self.position(earlier), "previously referenced here"))
    }

    fn add_argument(&mut self, argument: &Argument) -> Result {
        let value = self.module.add_argument(self.block, argument.ty, argument.location);
        if let Some(location) = argument.trailing_location {
            self.locate_as(Located::Argument(value), location);
        }
        argument.name.map_or(Ok(()), |name| self.define(self.name_of(name), name.mark(), value, 1))
    }

    pub(super) fn block_header(&mut self, region: RegionId) -> Result {
        let (mark, label) = (self.mark(), self.lexer.token());
        let (block, mention) = self.block_named(label, mark);
        if mention.take().is_none() {
            return Err(self.error(format!("redefinition of block '{}'", String::from_utf8_lossy(label))));
        }
        self.lexer.advance();
        self.module.move_block(block, region, None);
        self.block = block;
        if self.is_at("(") {
            self.list(Delimiter::Paren, |p| {
                let mut argument = p.argument_name()?;
                p.expect_for(":", "and type for SSA operand")?;
                p.argument_tail(&mut argument, false)?;
                p.add_argument(&argument)
            })?;
        }
        self.expect_for(":", "after block name")
    }

    fn block_named(&mut self, label: &'s [u8], mark: Mark) -> (BlockId, &mut Option<Mark>) {
        let names = self.regions.last_mut().expect("the file's own region stays open until the end");
        let entry = names.mention(&mut self.module, label, mark);
        (entry.0, &mut entry.1)
    }

    /// Reads `^label`.
    pub fn successor(&mut self) -> Result<BlockId> {
        self.optional_successor().ok_or_else(|| self.missing("expected block name"))
    }

    /// Reads `^label`, if it is next.
    pub fn optional_successor(&mut self) -> Option<BlockId> {
        let mark = self.mark();
        let label = self.take(Kind::Caret)?;
        Some(self.block_named(label, mark).0)
    }

    /// Gives a region a block, if it has none, and returns its last block.
    pub fn ensure_block(&mut self, region: RegionId) -> BlockId {
        match self.module.region(region).last_block() {
            Some(block) => block.id(),
            None => self.module.append_block(region, &[]),
        }
    }

    /// Ends a region with an op of kind `terminator` that has no operand, unless it ends with a terminator already.
    pub fn ensure_terminator(&mut self, region: RegionId, terminator: OpName, location: Location) {
        let block = self.ensure_block(region);
        if self.module.block(block).terminator().is_none() {
            self.module.create_op(InsertionPoint::End(block), &OpState::new(terminator, location));
        }
    }
}
