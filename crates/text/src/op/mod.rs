//! Ops, regions and blocks.
#![allow(missing_docs, dead_code)]
pub struct OpParser<'s>(&'s ());
pub struct OpPrinter<'s>(&'s ());
