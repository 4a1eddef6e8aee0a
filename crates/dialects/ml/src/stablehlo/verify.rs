//! The checks of attributes.

use mlirs::{Result, SymbolTableCollection, SymbolUserOpInterface, Verify};

use super::*;

impl Verify for ResultAccuracyAttr {
    fn verify(self) -> Result {
        Ok(())
    }
}

impl Verify for DotAlgorithmAttr {
    fn verify(self) -> Result {
        Ok(())
    }
}

impl<'a> SymbolUserOpInterface<'a> for CompositeOp<'a> {
    fn verify_symbol_uses(&self, _symbols: &mut SymbolTableCollection) -> Result {
        Ok(())
    }
}
