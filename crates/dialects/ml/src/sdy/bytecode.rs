//! How Shardy packs the attributes in bytecode. mlirs writes them as text, which Shardy reads too.

use mlirs::bytecode::{DialectEncoding, EntryReader};
use mlirs::{Attribute, Name, Result};

use super::*;

const MANUAL_AXES: u64 = 0;
const MESH_AXIS: u64 = 1;
const MESH: u64 = 2;
const SUB_AXIS_INFO: u64 = 3;
const AXIS_REF: u64 = 4;
const DIMENSION_SHARDING: u64 = 5;
const SHARDING: u64 = 6;
const SHARDING_PER_VALUE: u64 = 7;
const DIM_MAPPING: u64 = 8;
const TENSOR_MAPPING: u64 = 9;
const RULE: u64 = 10;
const AXIS_REF_LIST: u64 = 11;
const LIST_OF_AXIS_REF_LISTS: u64 = 12;
const ALL_TO_ALL_PARAM: u64 = 13;
const ALL_TO_ALL_PARAM_LIST: u64 = 14;
const UNREDUCED_SHARDING: u64 = 15;

pub(super) struct Encoding;

fn items(reader: &mut EntryReader<'_, '_>) -> Result<Vec<Attribute>> {
    reader.list(EntryReader::attribute)
}

fn numbers(reader: &mut EntryReader<'_, '_>) -> Result<Vec<i64>> {
    reader.list(EntryReader::signed)
}

impl DialectEncoding for Encoding {
    fn read_attribute(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>> {
        Ok(Some(match reader.number()? {
            MANUAL_AXES => ManualAxesAttr::get(&items(reader)?).into(),
            MESH_AXIS => MeshAxisAttr::get(Name::new(reader.string()?), reader.signed()?).into(),
            MESH => MeshAttr::get(&items(reader)?, &numbers(reader)?)?.into(),
            SUB_AXIS_INFO => SubAxisInfoAttr::get(reader.signed()?, reader.signed()?).into(),
            AXIS_REF => {
                let name = Name::new(reader.string()?);
                let factor = reader.optional_attribute()?;
                let factor = factor.map(|it| it.downcast().ok_or_else(|| reader.error("expected a sub-axis")));
                AxisRefAttr::get(name, factor.transpose()?).into()
            }
            DIMENSION_SHARDING => {
                let axes = items(reader)?;
                let is_closed = reader.flag()?;
                // The lowest bit says whether there is one.
                let priority = reader.number()?;
                DimensionShardingAttr::get(&axes, is_closed, (priority & 1 != 0).then_some((priority >> 1) as i64))?
                    .into()
            }
            code @ (SHARDING | UNREDUCED_SHARDING) => {
                let mesh = reader.attribute()?;
                let [dimensions, replicated] = [items(reader)?, items(reader)?];
                let unreduced = if code == UNREDUCED_SHARDING { items(reader)? } else { Vec::new() };
                TensorShardingAttr::get(mesh, &dimensions, &replicated, &unreduced)?.into()
            }
            SHARDING_PER_VALUE => TensorShardingPerValueAttr::get(&items(reader)?)?.into(),
            DIM_MAPPING => DimMappingAttr::get(&numbers(reader)?).into(),
            TENSOR_MAPPING => TensorMappingAttr::get(&items(reader)?)?.into(),
            RULE => OpShardingRuleAttr::get(
                &numbers(reader)?,
                &items(reader)?,
                &items(reader)?,
                &numbers(reader)?,
                &numbers(reader)?,
                &numbers(reader)?,
                &numbers(reader)?,
                reader.flag()?,
            )?
            .into(),
            AXIS_REF_LIST => AxisRefListAttr::get(&items(reader)?)?.into(),
            LIST_OF_AXIS_REF_LISTS => ListOfAxisRefListsAttr::get(&items(reader)?)?.into(),
            ALL_TO_ALL_PARAM => AllToAllParamAttr::get(&items(reader)?, reader.signed()?, reader.signed()?)?.into(),
            ALL_TO_ALL_PARAM_LIST => AllToAllParamListAttr::get(&items(reader)?)?.into(),
            code => return Err(reader.error(format_args!("unknown sdy attribute code: {code}"))),
        }))
    }
}
