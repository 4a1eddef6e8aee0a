//! The encodings of `vhlo`'s types and attributes.

use mlirs::bytecode::{DialectEncoding, EntryReader};
use mlirs::dialects::quant::{Storage, UniformType};
use mlirs::{Attribute, Dictionary, FloatFormat, Name, NamedAttribute, Result, Signedness, Type};

use super::Vhlo;
use crate::stablehlo::bytecode::{read_accuracy, read_alias, read_case, read_double, read_integers};
use crate::stablehlo::*;

const BOOL_TYPE: u64 = 0;
const COMPLEX: u64 = 1;
const FUNCTION: u64 = 8;
const INDEX: u64 = 9;
const TENSOR: u64 = 20;
const ENCODED_TENSOR: u64 = 21;
const TOKEN: u64 = 22;
const TUPLE: u64 = 23;
const QUANTIZED: u64 = 24;
const UNRANKED_TENSOR: u64 = 25;
const WITNESS: u64 = 26;
const QUANTIZED_PER_AXIS: u64 = 30;
const NONE: u64 = 33;
const BUFFER: u64 = 41;
const FUTURE: u64 = 42;

/// The width, and the codes of the signed and the unsigned type.
const INTEGERS: [(u32, u64, u64); 6] =
    [(2, 31, 32), (4, 10, 15), (8, 11, 16), (16, 12, 17), (32, 13, 18), (64, 14, 19)];

const FLOATS: [(u64, FloatFormat); 16] = [
    (2, FloatFormat::BF16),
    (3, FloatFormat::F16),
    (4, FloatFormat::F32),
    (5, FloatFormat::F64),
    (6, FloatFormat::F8E4M3FN),
    (7, FloatFormat::F8E5M2),
    (27, FloatFormat::F8E4M3FNUZ),
    (28, FloatFormat::F8E5M2FNUZ),
    (29, FloatFormat::F8E4M3B11FNUZ),
    (34, FloatFormat::TF32),
    (35, FloatFormat::F8E4M3),
    (36, FloatFormat::F8E3M4),
    (37, FloatFormat::F4E2M1FN),
    (38, FloatFormat::F6E2M3FN),
    (39, FloatFormat::F6E3M2FN),
    (40, FloatFormat::F8E8M0FNU),
];

const ARRAY: u64 = 1;
const BOOL: u64 = 2;
const COMPARISON_DIRECTION: u64 = 3;
const COMPARISON_TYPE: u64 = 4;
const API_VERSION: u64 = 5;
const DICTIONARY: u64 = 6;
const FFT_TYPE: u64 = 7;
const FLOAT: u64 = 8;
const INTEGER: u64 = 9;
const OUTPUT_OPERAND_ALIAS: u64 = 10;
const PRECISION: u64 = 11;
const RNG_ALGORITHM: u64 = 12;
const RNG_DISTRIBUTION: u64 = 13;
const STRING: u64 = 14;
const ELEMENTS: u64 = 15;
const TRANSPOSE: u64 = 16;
const TYPE: u64 = 17;
const BOUNDS: u64 = 18;
const ACCURACY_MODE: u64 = 19;
const ACCURACY: u64 = 20;
const SUB_AXIS_INFO: u64 = 21;
const AXIS_REF: u64 = 22;
const REPLICA_GROUP_MESH_AXES: u64 = 23;
const MESH_AXIS: u64 = 24;
const MESH: u64 = 25;

fn number_type(code: u64) -> Option<Type> {
    if let Some(&(_, format)) = FLOATS.iter().find(|(known, _)| *known == code) {
        return Some(Type::float(format));
    }
    let &(width, signed, _) = INTEGERS.iter().find(|(_, signed, unsigned)| [*signed, *unsigned].contains(&code))?;
    Type::integer_with(width, if code == signed { Signedness::Signless } else { Signedness::Unsigned }).ok()
}

fn read_quantized(reader: &mut EntryReader<'_, '_>, is_per_axis: bool) -> Result<Type> {
    let is_signed = reader.number()? & 1 != 0;
    let [ty, expressed] = [reader.ty()?, reader.ty()?];
    if !is_per_axis {
        let scale = read_double(reader)?.to_f64();
        let zero_point = reader.signed()?;
        let storage = Storage { ty, is_signed, min: reader.signed()?, max: reader.signed()? };
        return Ok(*UniformType::per_tensor(storage, expressed, scale, zero_point)?);
    }
    let axis = reader.number()? as i64;
    let storage = Storage { ty, is_signed, min: reader.signed()?, max: reader.signed()? };
    let scales = reader.list(|reader| Ok(read_double(reader)?.to_f64()))?;
    Ok(*UniformType::per_axis(storage, expressed, axis, &scales, &read_integers(reader)?)?)
}

fn read_dictionary(reader: &mut EntryReader<'_, '_>) -> Result<Attribute> {
    let entries = reader
        .list(|reader| Ok(NamedAttribute { name: reader.attribute_as("a name")?, value: reader.attribute()? }))?;
    let dictionary = Dictionary::new(&entries);
    if dictionary.entries().len() != entries.len() || entries.iter().any(|entry| entry.name == "") {
        return Err(reader.error("expected a dictionary whose names differ and are not empty"));
    }
    Ok(dictionary.into())
}

impl DialectEncoding for Vhlo {
    fn read_type(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Type>> {
        Ok(Some(match reader.number()? {
            BOOL_TYPE => Type::I1,
            INDEX => Type::INDEX,
            NONE => Type::NONE,
            TOKEN => TokenType::get().into(),
            WITNESS => mlirs::text::parse_type(reader.context(), "!shape.witness")?,
            COMPLEX => Type::complex(reader.ty()?)?,
            FUNCTION => Type::function(&reader.list(EntryReader::ty)?, &reader.list(EntryReader::ty)?),
            TUPLE => Type::tuple(&reader.list(EntryReader::ty)?),
            FUTURE => FutureType::get(&reader.list(EntryReader::ty)?).into(),
            code @ (TENSOR | ENCODED_TENSOR) => {
                let encoding = (code == ENCODED_TENSOR).then(|| reader.attribute()).transpose()?;
                Type::tensor(&read_integers(reader)?, reader.ty()?, encoding)?
            }
            UNRANKED_TENSOR => Type::unranked_tensor(reader.ty()?)?,
            BUFFER => Type::memref(&read_integers(reader)?, reader.ty()?, None, None)?,
            code @ (QUANTIZED | QUANTIZED_PER_AXIS) => read_quantized(reader, code == QUANTIZED_PER_AXIS)?,
            code => number_type(code).ok_or_else(|| reader.error(format_args!("unknown vhlo type code: {code}")))?,
        }))
    }

    fn read_attribute(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Attribute>> {
        Ok(Some(match reader.number()? {
            ARRAY => Attribute::array(&reader.list(EntryReader::attribute)?),
            DICTIONARY => read_dictionary(reader)?,
            BOOL => Attribute::bool(reader.number()? != 0),
            INTEGER => reader.integer_attribute()?,
            FLOAT => reader.float_attribute()?,
            ELEMENTS => reader.dense_attribute()?,
            STRING => Attribute::string(reader.string()?),
            TYPE => reader.ty()?.into(),
            API_VERSION => Attribute::integer(Type::I32, read_case::<u8>(reader)?.into()),
            COMPARISON_DIRECTION => ComparisonDirectionAttr::get(read_case(reader)?).into(),
            COMPARISON_TYPE => ComparisonTypeAttr::get(read_case(reader)?).into(),
            FFT_TYPE => FftTypeAttr::get(read_case(reader)?).into(),
            PRECISION => PrecisionAttr::get(read_case(reader)?).into(),
            RNG_ALGORITHM => RngAlgorithmAttr::get(read_case(reader)?).into(),
            RNG_DISTRIBUTION => RngDistributionAttr::get(read_case(reader)?).into(),
            TRANSPOSE => TransposeAttr::get(read_case(reader)?).into(),
            ACCURACY_MODE => ResultAccuracyModeAttr::get(read_case(reader)?).into(),
            ACCURACY => read_accuracy(reader)?,
            OUTPUT_OPERAND_ALIAS => read_alias(reader)?,
            BOUNDS => TypeExtensionsAttr::get(&read_integers(reader)?).into(),
            SUB_AXIS_INFO => SubAxisInfoAttr::get(reader.signed()?, reader.signed()?).into(),
            AXIS_REF => {
                let name: Name = reader.attribute_as("a name")?;
                let is_partial = reader.number()? != 0;
                AxisRefAttr::get(name, is_partial.then(|| reader.attribute_as("a sub-axis")).transpose()?).into()
            }
            REPLICA_GROUP_MESH_AXES => {
                let mesh = reader.attribute()?;
                let mesh = mesh.as_name().map_or(mesh, Attribute::symbol_ref);
                ReplicaGroupMeshAxesAttr::get(mesh, reader.attribute()?)?.into()
            }
            MESH_AXIS => MeshAxisAttr::get(reader.attribute_as::<Name>("a name")?, reader.signed()?).into(),
            MESH => MeshAttr::get(reader.attribute()?, reader.optional_attribute()?)?.into(),
            code => return Err(reader.error(format_args!("unknown vhlo attribute code: {code}"))),
        }))
    }
}
