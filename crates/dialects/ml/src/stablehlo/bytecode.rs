//! How other tools pack the types and attributes in bytecode. mlirs writes them as text, which those tools read too.

use mlirs::bytecode::{DialectEncoding, EntryReader};
use mlirs::{Attribute, Float, FloatFormat, Name, Result, Type};

use super::*;

const TOKEN: u64 = 0;
const FUTURE: u64 = 1;

const CHANNEL_HANDLE: u64 = 1;
const COMPARISON_DIRECTION: u64 = 2;
const COMPARISON_TYPE: u64 = 3;
const CONV_DIMENSIONS: u64 = 4;
const DOT_DIMENSIONS: u64 = 5;
const FFT_TYPE: u64 = 6;
const GATHER_DIMENSIONS: u64 = 7;
const PRECISION: u64 = 8;
const RNG_ALGORITHM: u64 = 9;
const RNG_DISTRIBUTION: u64 = 10;
const SCATTER_DIMENSIONS: u64 = 11;
const TRANSPOSE: u64 = 12;
const BOUNDS: u64 = 13;
const OUTPUT_OPERAND_ALIAS: u64 = 14;
const DOT_ALGORITHM: u64 = 15;
const ACCURACY_MODE: u64 = 16;
const ACCURACY: u64 = 17;
const REPLICA_GROUP_MESH_AXES: u64 = 18;
const SUB_AXIS_INFO: u64 = 19;
const AXIS_REF: u64 = 20;
const MESH_AXIS: u64 = 21;
const MESH: u64 = 22;

pub(super) struct Encoding;

pub(crate) fn read_case<Enum: TryFrom<u64>>(reader: &mut EntryReader<'_, '_>) -> Result<Enum> {
    let number = reader.number()?;
    Enum::try_from(number).map_err(|_| reader.error(format_args!("expected a case of an enum, but found {number}")))
}

pub(super) fn read_integers(reader: &mut EntryReader<'_, '_>) -> Result<Vec<i64>> {
    reader.list(EntryReader::signed)
}

pub(super) fn read_double(reader: &mut EntryReader<'_, '_>) -> Result<Float> {
    Ok(Float::from_bits(FloatFormat::F64, u128::from(reader.signed()? as u64)))
}

pub(super) fn read_alias(reader: &mut EntryReader<'_, '_>) -> Result<Attribute> {
    Ok(OutputOperandAliasAttr::get(&read_integers(reader)?, reader.signed()?, &read_integers(reader)?).into())
}

pub(super) fn read_accuracy(reader: &mut EntryReader<'_, '_>) -> Result<Attribute> {
    let atol = Attribute::float(read_double(reader)?);
    let rtol = Attribute::float(read_double(reader)?);
    Ok(ResultAccuracyAttr::get(atol, rtol, reader.signed()?, reader.attribute_as("an accuracy mode")?)?.into())
}

fn read_convolution(reader: &mut EntryReader<'_, '_>) -> Result<Attribute> {
    let mut layout = || Ok::<_, mlirs::Diagnostic>((reader.signed()?, reader.signed()?, read_integers(reader)?));
    let [input, kernel, output] = [layout()?, layout()?, layout()?];
    let numbers = ConvDimensionNumbersAttr::get(
        input.0, input.1, &input.2, kernel.0, kernel.1, &kernel.2, output.0, output.1, &output.2,
    );
    Ok(numbers.into())
}

fn read_lists<const COUNT: usize>(reader: &mut EntryReader<'_, '_>) -> Result<[Vec<i64>; COUNT]> {
    let mut lists = [const { Vec::new() }; COUNT];
    for list in &mut lists {
        *list = read_integers(reader)?;
    }
    Ok(lists)
}

impl DialectEncoding for Encoding {
    fn read_type(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Type>> {
        Ok(Some(match reader.number()? {
            TOKEN => TokenType::get().into(),
            FUTURE => FutureType::get(&reader.list(EntryReader::ty)?).into(),
            code => return Err(reader.error(format_args!("unknown stablehlo type code: {code}"))),
        }))
    }

    fn read_attribute(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>> {
        Ok(Some(match reader.number()? {
            CHANNEL_HANDLE => ChannelHandleAttr::get(reader.signed()?, reader.signed()?).into(),
            COMPARISON_DIRECTION => ComparisonDirectionAttr::get(read_case(reader)?).into(),
            COMPARISON_TYPE => ComparisonTypeAttr::get(read_case(reader)?).into(),
            FFT_TYPE => FftTypeAttr::get(read_case(reader)?).into(),
            PRECISION => PrecisionAttr::get(read_case(reader)?).into(),
            RNG_ALGORITHM => RngAlgorithmAttr::get(read_case(reader)?).into(),
            RNG_DISTRIBUTION => RngDistributionAttr::get(read_case(reader)?).into(),
            TRANSPOSE => TransposeAttr::get(read_case(reader)?).into(),
            ACCURACY_MODE => ResultAccuracyModeAttr::get(read_case(reader)?).into(),
            ACCURACY => read_accuracy(reader)?,
            CONV_DIMENSIONS => read_convolution(reader)?,
            DOT_DIMENSIONS => {
                let [lhs_batching, rhs_batching, lhs, rhs] = read_lists(reader)?;
                DotDimensionNumbersAttr::get(&lhs_batching, &rhs_batching, &lhs, &rhs).into()
            }
            GATHER_DIMENSIONS => {
                let [window, collapsed, operand, indices, map] = read_lists(reader)?;
                GatherDimensionNumbersAttr::get(&window, &collapsed, &operand, &indices, &map, reader.signed()?).into()
            }
            SCATTER_DIMENSIONS => {
                let [window, inserted, input, indices, map] = read_lists(reader)?;
                ScatterDimensionNumbersAttr::get(&window, &inserted, &input, &indices, &map, reader.signed()?).into()
            }
            BOUNDS => TypeExtensionsAttr::get(&read_integers(reader)?).into(),
            OUTPUT_OPERAND_ALIAS => read_alias(reader)?,
            DOT_ALGORITHM => {
                let [lhs, rhs, sum] = [reader.ty()?, reader.ty()?, reader.ty()?];
                let [lhs_count, rhs_count, steps] = [reader.signed()?, reader.signed()?, reader.signed()?];
                DotAlgorithmAttr::get(lhs, rhs, sum, lhs_count, rhs_count, steps, reader.flag()?)?.into()
            }
            REPLICA_GROUP_MESH_AXES => {
                let mesh = reader.attribute()?;
                ReplicaGroupMeshAxesAttr::get(mesh, Attribute::array(&reader.list(EntryReader::attribute)?))?.into()
            }
            SUB_AXIS_INFO => SubAxisInfoAttr::get(reader.signed()?, reader.signed()?).into(),
            AXIS_REF => {
                let name: Name = reader.attribute_as("a name")?;
                AxisRefAttr::get(name, reader.flag()?.then(|| reader.attribute_as("a sub-axis")).transpose()?).into()
            }
            MESH_AXIS => MeshAxisAttr::get(reader.attribute_as::<Name>("a name")?, reader.signed()?).into(),
            MESH => MeshAttr::get(reader.attribute()?, reader.flag()?.then(|| reader.attribute()).transpose()?)?.into(),
            code => return Err(reader.error(format_args!("unknown stablehlo attribute code: {code}"))),
        }))
    }
}
