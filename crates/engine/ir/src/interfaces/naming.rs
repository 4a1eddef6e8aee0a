//! Readable names for values and blocks in printed IR.

use super::AsOp;
use crate::{Block, Region, Value};

/// Receives an op's suggestions. The printer makes them valid and unique.
pub trait AsmNames<'a> {
    /// Suggests `%name`. A named result starts a new group; an empty name gives that group a number.
    fn value(&mut self, value: Value<'a>, name: &str);

    /// Suggests `^name`.
    fn block(&mut self, block: Block<'a>, name: &str);
}

/// An op that suggests names to the printer.
pub trait OpAsmOpInterface<'a>: AsOp<'a> {
    /// Names its results.
    fn asm_result_names(&self, _names: &mut dyn AsmNames<'a>) {}

    /// Names the block arguments of one of its regions.
    fn asm_block_argument_names(&self, _region: Region<'a>, _names: &mut dyn AsmNames<'a>) {}

    /// Names the blocks of its regions.
    fn asm_block_names(&self, _names: &mut dyn AsmNames<'a>) {}
}

crate::op_interface!(OpAsmOpInterface);
