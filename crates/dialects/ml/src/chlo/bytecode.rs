//! How other tools pack the attributes in bytecode. mlirs writes them as text, which those tools read too.

use mlirs::bytecode::{DialectEncoding, EntryReader};
use mlirs::dialects::stablehlo::bytecode::read_case;
use mlirs::{Attribute, Result};

use super::{ComparisonDirectionAttr, ComparisonTypeAttr};

const COMPARISON_DIRECTION: u64 = 0;
const COMPARISON_TYPE: u64 = 1;

pub(super) struct Encoding;

impl DialectEncoding for Encoding {
    fn read_attribute(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>> {
        Ok(Some(match reader.number()? {
            COMPARISON_DIRECTION => ComparisonDirectionAttr::get(read_case(reader)?).into(),
            COMPARISON_TYPE => ComparisonTypeAttr::get(read_case(reader)?).into(),
            code => return Err(reader.error(format_args!("unknown chlo attribute code: {code}"))),
        }))
    }
}
