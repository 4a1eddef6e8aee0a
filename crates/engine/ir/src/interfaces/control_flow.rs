//! How values flow along branches, and into and out of regions.

use super::{AsOp, OpInterface};
use crate::{Attribute, Op, Region, Type, Values};

/// What a branch passes to one successor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SuccessorOperands<'a> {
    /// How many leading block arguments the op makes itself, as an `invoke` may.
    pub produced: usize,
    /// The operands that become the remaining arguments.
    pub forwarded: Values<'a>,
}

impl<'a> SuccessorOperands<'a> {
    /// `produced` arguments that the op makes, then `forwarded`.
    pub fn new(produced: usize, forwarded: Values<'a>) -> Self {
        Self { produced, forwarded }
    }
}

impl<'a> From<Values<'a>> for SuccessorOperands<'a> {
    fn from(forwarded: Values<'a>) -> Self {
        Self::new(0, forwarded)
    }
}

/// A terminator that passes operands to blocks.
pub trait BranchOpInterface<'a>: AsOp<'a> {
    /// What it passes to the successor at `index`.
    fn successor_operands(&self, index: usize) -> SuccessorOperands<'a>;

    /// The position of the one successor that is taken, given the operands that are known constants.
    fn successor_for_operands(&self, _constants: &[Option<Attribute>]) -> Option<usize> {
        None
    }

    /// Whether an operand of type `passed` may become an argument of type `expected`.
    fn are_types_compatible(&self, passed: Type, expected: Type) -> bool {
        passed == expected
    }
}

crate::op_interface!(BranchOpInterface);

/// Where control can go within an op that has regions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RegionSuccessor<'a> {
    /// A region of the op; `None` for the point just after the op.
    pub region: Option<Region<'a>>,
    /// The region's arguments, or the op's results, that receive the passed values.
    pub inputs: Values<'a>,
}

impl<'a> RegionSuccessor<'a> {
    /// Into a region.
    pub fn region(region: Region<'a>, inputs: Values<'a>) -> Self {
        Self { region: Some(region), inputs }
    }

    /// Out of the op.
    pub fn parent(inputs: Values<'a>) -> Self {
        Self { region: None, inputs }
    }
}

/// An op that runs its regions in an order that it can describe.
pub trait RegionBranchOpInterface<'a>: AsOp<'a> {
    /// Where control can go when the region `from` ends, or, for `None`, when the op starts.
    fn successor_regions(&self, from: Option<Region<'a>>) -> Vec<RegionSuccessor<'a>>;

    /// Where control can go when the op starts, given the operands that are known constants.
    fn entry_successor_regions(&self, _constants: &[Option<Attribute>]) -> Vec<RegionSuccessor<'a>> {
        self.successor_regions(None)
    }

    /// The operands that are passed when the op starts and goes to `to`.
    fn entry_successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.as_op().operands().slice(0..0)
    }

    /// Whether a value of type `passed` may become an input of type `expected`.
    fn are_types_compatible(&self, passed: Type, expected: Type) -> bool {
        passed == expected
    }
}

crate::op_interface!(RegionBranchOpInterface);

/// A terminator that passes control back to the op around it. An op that is `ReturnLike` is one with no Rust.
pub trait RegionBranchTerminatorOpInterface<'a>: AsOp<'a> {
    /// The operands that are passed when control goes to `to`.
    fn successor_operands(&self, _to: Option<Region<'a>>) -> Values<'a> {
        self.as_op().operands()
    }

    /// Where control can go, given the operands that are known constants; `None` leaves that to the op around it.
    fn successor_regions(&self, _constants: &[Option<Attribute>]) -> Option<Vec<RegionSuccessor<'a>>> {
        None
    }
}

impl OpInterface for dyn RegionBranchTerminatorOpInterface<'static> {
    type Object<'a> = dyn RegionBranchTerminatorOpInterface<'a> + 'a;

    fn from_declaration(op: Op<'_>) -> Option<Box<Self::Object<'_>>> {
        op.name().spec()?.native_trait("ReturnLike")?;
        Some(Box::new(ReturnLike(op)))
    }
}

struct ReturnLike<'a>(Op<'a>);

impl<'a> AsOp<'a> for ReturnLike<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl<'a> RegionBranchTerminatorOpInterface<'a> for ReturnLike<'a> {}
