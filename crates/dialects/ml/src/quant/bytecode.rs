//! How bytecode packs the quantized types.

use mlirs::bytecode::{DialectEncoding, EntryReader, EntryWriter};
use mlirs::{Attribute, DenseElements, Result, Type};

use super::{AnyQuantizedType, CalibratedQuantizedType, Granularity, Storage, UniformType};

const ANY: u64 = 1;
const ANY_WITH_EXPRESSED: u64 = 2;
const CALIBRATED: u64 = 3;
const PER_TENSOR: u64 = 4;
const PER_AXIS: u64 = 5;
const SUB_CHANNEL: u64 = 6;

/// A splat stands for this many scales at most, so that a few bytes cannot ask for a huge table.
const MAX_SPLAT_SCALES: u64 = 1 << 24;

pub(super) struct Encoding;

fn read_double(reader: &mut EntryReader<'_, '_>) -> Result<f64> {
    Ok(f64::from_bits(reader.signed()? as u64))
}

fn read_table(reader: &mut EntryReader<'_, '_>) -> Result<DenseElements<'static>> {
    match reader.attribute()?.as_dense() {
        Some(table) if !table.is_splat() || table.len() <= MAX_SPLAT_SCALES => Ok(table),
        Some(_) => {
            Err(reader.error(format_args!("a quantized type repeats one scale more than {MAX_SPLAT_SCALES} times")))
        }
        None => Err(reader.error("expected the dense scales or zero points of a quantized type")),
    }
}

impl DialectEncoding for Encoding {
    fn read_type(&self, reader: &mut EntryReader<'_, '_>) -> Result<Option<Type>> {
        let code = reader.number()?;
        if !(ANY..=SUB_CHANNEL).contains(&code) {
            return Err(reader.error(format_args!("expected the code of a quantized type, but found {code}")));
        }
        if code == CALIBRATED {
            let ty = CalibratedQuantizedType::between(reader.ty()?, read_double(reader)?, read_double(reader)?)?;
            return Ok(Some(*ty));
        }
        let is_signed = reader.number()? & 1 != 0;
        let ty = reader.ty()?;
        if code == ANY {
            return Ok(Some(*AnyQuantizedType::get(is_signed, ty, reader.signed()?, reader.signed()?, None)?));
        }
        let expressed = reader.ty()?;
        let storage = |reader: &mut EntryReader<'_, '_>| -> Result<Storage> {
            Ok(Storage { ty, is_signed, min: reader.signed()?, max: reader.signed()? })
        };
        Ok(Some(match code {
            ANY_WITH_EXPRESSED => {
                *AnyQuantizedType::get(is_signed, ty, reader.signed()?, reader.signed()?, Some(expressed))?
            }
            PER_TENSOR => {
                let scale = read_double(reader)?;
                let zero_point = reader.signed()?;
                *UniformType::per_tensor(storage(reader)?, expressed, scale, zero_point)?
            }
            PER_AXIS => {
                let axis = reader.number()? as i64;
                let storage = storage(reader)?;
                let scales = reader.list(read_double)?;
                *UniformType::per_axis(storage, expressed, axis, &scales, &reader.list(EntryReader::signed)?)?
            }
            _ => {
                let storage = storage(reader)?;
                *read_sub_channel(reader, storage, expressed)?
            }
        }))
    }

    fn write_type(&self, ty: Type, writer: &mut EntryWriter<'_>) -> bool {
        let start = |writer: &mut EntryWriter<'_>, code: u64, storage: Storage, expressed: Option<Type>| {
            writer.number(code);
            writer.number(storage.is_signed.into());
            writer.ty(storage.ty);
            expressed.inspect(|&expressed| writer.ty(expressed));
        };
        let range = |writer: &mut EntryWriter<'_>, storage: Storage| {
            writer.signed(storage.min);
            writer.signed(storage.max);
        };
        if let Some(any) = ty.downcast::<AnyQuantizedType>() {
            let code = if any.expressed_type().is_some() { ANY_WITH_EXPRESSED } else { ANY };
            start(writer, code, any.storage(), any.expressed_type());
            range(writer, any.storage());
            return true;
        }
        if let Some(calibrated) = ty.downcast::<CalibratedQuantizedType>() {
            writer.number(CALIBRATED);
            writer.ty(calibrated.expressed_type());
            calibrated.range().iter().for_each(|bound| writer.signed(bound.to_bits() as i64));
            return true;
        }
        let Some(uniform) = ty.downcast::<UniformType>() else { return false };
        let storage = uniform.storage();
        match uniform.granularity() {
            Granularity::PerTensor => {
                start(writer, PER_TENSOR, storage, Some(uniform.expressed_type()));
                writer.signed(uniform.scale_bits()[0]);
                writer.signed(uniform.zero_points()[0]);
                range(writer, storage);
            }
            Granularity::PerAxis(axis) => {
                start(writer, PER_AXIS, storage, Some(uniform.expressed_type()));
                writer.number(axis as u64);
                range(writer, storage);
                writer.list(uniform.scale_bits(), EntryWriter::signed);
                writer.list(uniform.zero_points(), EntryWriter::signed);
            }
            // Its packed form holds dense constants, which belong to a context. Text serves as well.
            Granularity::SubChannel => return false,
        }
        true
    }
}

fn read_sub_channel(reader: &mut EntryReader<'_, '_>, storage: Storage, expressed: Type) -> Result<UniformType> {
    let dimensions = reader.list(EntryReader::signed)?;
    let sizes = reader.list(EntryReader::signed)?;
    let scales = read_table(reader)?;
    let zero_points = read_table(reader)?;
    if dimensions.len() != sizes.len() || scales.ty().shape() != zero_points.ty().shape() {
        return Err(reader.error("the lists of a sub-channel type differ in length"));
    }
    let blocks: Vec<(i64, i64)> = dimensions.into_iter().zip(sizes).collect();
    let shape = scales.ty().shape().unwrap_or_default();
    let scales: Vec<f64> = scales.values().filter_map(Attribute::as_float).map(|scale| scale.to_f64()).collect();
    let zero_points: Vec<i64> = zero_points.values().filter_map(Attribute::as_i64).collect();
    UniformType::sub_channel(storage, expressed, &blocks, shape, &scales, &zero_points)
}
