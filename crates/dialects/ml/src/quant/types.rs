//! Making and reading quantized types, and what makes one valid.

use mlirs::{Attribute, Diagnostic, Float, FloatFormat, Result, Type, Verify, element_count};

use super::{AnyQuantizedType, CalibratedQuantizedType, UniformType};

pub(super) const MAX_STORAGE_WIDTH: u32 = 32;

/// The integers that hold the values of a quantized type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Storage {
    /// An integer type, usually signless.
    pub ty: Type,
    /// Whether its bits are read as a signed number.
    pub is_signed: bool,
    /// The least value in use.
    pub min: i64,
    /// The greatest value in use.
    pub max: i64,
}

impl Storage {
    /// The storage that uses every value of `ty`.
    pub fn full(ty: Type, is_signed: bool) -> Self {
        let width = ty.integer_width().unwrap_or(1).clamp(1, MAX_STORAGE_WIDTH);
        let min = if is_signed { -(1 << (width - 1)) } else { 0 };
        Self { ty, is_signed, min, max: min + (1 << width) - 1 }
    }

    /// The storage of a quantized type. A calibrated one has none.
    pub fn of(ty: Type) -> Option<Self> {
        if let Some(uniform) = ty.downcast::<UniformType>() {
            return Some(uniform.storage());
        }
        ty.downcast().map(AnyQuantizedType::storage)
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.ty.integer_width().unwrap_or(0)
    }

    /// The number whose low bits are those of `value`, among all that `ty` can hold.
    pub(super) fn wrap(self, value: i64) -> i64 {
        let full = Self::full(self.ty, self.is_signed);
        (value.wrapping_sub(full.min) & (full.max - full.min)) + full.min
    }

    fn verify(self) -> Result {
        let Some(width) = self.ty.integer_width() else {
            return Err(Diagnostic::error("storage type must be integral"));
        };
        if width == 0 || width > MAX_STORAGE_WIDTH {
            return Err(Diagnostic::error(format!("illegal storage type size: {width}")));
        }
        let full = Self::full(self.ty, self.is_signed);
        if self.max <= self.min || self.min < full.min || self.max > full.max {
            return Err(Diagnostic::error(format!("illegal storage min and storage max: ({}:{})", self.min, self.max)));
        }
        Ok(())
    }
}

/// Which elements of a tensor share a scale and a zero point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    /// All of them.
    PerTensor,
    /// Those with the same index along this dimension.
    PerAxis(i64),
    /// Those in the same block.
    SubChannel,
}

/// Whether `ty` is one of this dialect's types.
pub fn is_quantized(ty: Type) -> bool {
    ty.is::<UniformType>() || ty.is::<AnyQuantizedType>() || ty.is::<CalibratedQuantizedType>()
}

/// The float type that a quantized type stands for.
pub fn expressed_type(ty: Type) -> Option<Type> {
    if let Some(uniform) = ty.downcast::<UniformType>() {
        return Some(uniform.expressed_type());
    }
    if let Some(calibrated) = ty.downcast::<CalibratedQuantizedType>() {
        return Some(calibrated.expressed_type());
    }
    ty.downcast::<AnyQuantizedType>()?.expressed_type()
}

fn bits_of(scales: impl IntoIterator<Item = f64>) -> Vec<i64> {
    scales.into_iter().map(|scale| scale.to_bits() as i64).collect()
}

impl UniformType {
    /// The type with one scale and zero point.
    pub fn per_tensor(storage: Storage, expressed: Type, scale: f64, zero_point: i64) -> Result<Self> {
        let Storage { ty, is_signed, min, max } = storage;
        Self::get(is_signed, ty, min, max, expressed, &bits_of([scale]), &[zero_point], &[], &[], &[])
    }

    /// The type with a scale and a zero point for each index along `axis`.
    pub fn per_axis(storage: Storage, expressed: Type, axis: i64, scales: &[f64], zero_points: &[i64]) -> Result<Self> {
        let Storage { ty, is_signed, min, max } = storage;
        Self::get(is_signed, ty, min, max, expressed, &bits_of(scales.iter().copied()), zero_points, &[axis], &[], &[])
    }

    /// The type with a scale and a zero point for each block. `blocks` gives a dimension and the size of a block along
    /// it; the scales and zero points are row-major tables of `shape`, kept in the expressed and the storage type.
    pub fn sub_channel(
        storage: Storage,
        expressed: Type,
        blocks: &[(i64, i64)],
        shape: &[i64],
        scales: &[f64],
        zero_points: &[i64],
    ) -> Result<Self> {
        let format = float_format(expressed)?;
        if shape.is_empty() {
            return Err(Diagnostic::error("the scales of a sub-channel type need a rank of at least 1"));
        }
        let scales = bits_of(scales.iter().map(|&scale| Float::from_f64(format, scale).to_f64()));
        let zero_points: Vec<i64> = zero_points.iter().map(|&point| storage.wrap(point)).collect();
        let (dimensions, sizes): (Vec<i64>, Vec<i64>) = blocks.iter().copied().unzip();
        let Storage { ty, is_signed, min, max } = storage;
        Self::get(is_signed, ty, min, max, expressed, &scales, &zero_points, &dimensions, &sizes, shape)
    }

    /// The integers that hold its values.
    pub fn storage(self) -> Storage {
        let (min, max) = (self.storage_type_min(), self.storage_type_max());
        Storage { ty: self.storage_type(), is_signed: self.is_signed(), min, max }
    }

    /// Which elements share a scale.
    pub fn granularity(self) -> Granularity {
        if !self.scale_shape().is_empty() {
            return Granularity::SubChannel;
        }
        self.quantized_dimensions().first().map_or(Granularity::PerTensor, |&axis| Granularity::PerAxis(axis))
    }

    /// The scales, one for each zero point.
    pub fn scales(self) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.scale_bits().iter().map(|&bits| f64::from_bits(bits as u64))
    }
}

impl AnyQuantizedType {
    /// The integers that hold its values.
    pub fn storage(self) -> Storage {
        let (min, max) = (self.storage_type_min(), self.storage_type_max());
        Storage { ty: self.storage_type(), is_signed: self.is_signed(), min, max }
    }
}

impl CalibratedQuantizedType {
    /// The type of values that were seen to lie from `min` to `max`.
    pub fn between(expressed: Type, min: f64, max: f64) -> Result<Self> {
        Self::get(expressed, Attribute::float(double(min)), Attribute::float(double(max)))
    }

    /// The least and the greatest value.
    pub fn range(self) -> [f64; 2] {
        [self.min(), self.max()].map(|bound| bound.as_float().map_or(f64::NAN, Float::to_f64))
    }
}

pub(super) fn double(value: f64) -> Float {
    Float::from_bits(FloatFormat::F64, value.to_bits().into())
}

fn float_format(expressed: Type) -> Result<FloatFormat> {
    expressed.float_format().ok_or_else(|| Diagnostic::error("expressed type must be floating point"))
}

/// `value` as C's `%e` writes it.
fn scientific(value: f64) -> String {
    let text = format!("{value:.6e}");
    let Some((digits, exponent)) = text.split_once('e') else { return text };
    format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or(0))
}

/// A scale is a positive number that the expressed type can hold.
pub(super) fn verify_scale(format: FloatFormat, scale: f64) -> Result {
    let first = Float::from_bits(format, 0).to_f64();
    let least = if first > 0.0 { first } else { Float::from_bits(format, 1).to_f64() };
    let greatest = Float::largest(format, false).to_f64();
    if scale < least || scale > greatest {
        let [scale, least, greatest] = [scale, least, greatest].map(scientific);
        return Err(Diagnostic::error(format!("scale {scale} out of expressed type range [{least}, {greatest}]")));
    }
    Ok(())
}

impl Verify for AnyQuantizedType {
    fn verify(self) -> Result {
        self.storage().verify()?;
        self.expressed_type().map(float_format).transpose()?;
        Ok(())
    }
}

impl Verify for CalibratedQuantizedType {
    fn verify(self) -> Result {
        float_format(self.expressed_type())?;
        let [min, max] = self.range();
        if max <= min {
            return Err(Diagnostic::error(format!("illegal min and max: ({}:{})", scientific(min), scientific(max))));
        }
        Ok(())
    }
}

impl Verify for UniformType {
    fn verify(self) -> Result {
        self.storage().verify()?;
        let format = float_format(self.expressed_type())?;
        let (dimensions, sizes) = (self.quantized_dimensions(), self.block_sizes());
        let count = self.scales().len();
        let (expected_count, expected_sizes) = match self.granularity() {
            Granularity::PerTensor => (Some(1), 0),
            Granularity::PerAxis(_) if dimensions.len() == 1 => (Some(count as i64), 0),
            _ => (element_count(self.scale_shape()), dimensions.len()),
        };
        if count == 0 || count != self.zero_points().len() || expected_count != Some(count as i64) {
            let points = self.zero_points().len();
            return Err(Diagnostic::error(format!("illegal number of scales and zeroPoints: {count}, {points}")));
        }
        self.scales().try_for_each(|scale| verify_scale(format, scale))?;
        if sizes.len() != expected_sizes {
            return Err(Diagnostic::error(format!(
                "number of quantized dimensions and block sizes ({} vs {}) does not match",
                dimensions.len(),
                sizes.len()
            )));
        }
        if let Some(dimension) = dimensions.iter().find(|&&dimension| dimension < 0 || dimension > i32::MAX.into()) {
            return Err(Diagnostic::error(format!("illegal quantized dimension: {dimension}")));
        }
        if let Some(size) = sizes.iter().find(|&&size| size <= 0) {
            return Err(Diagnostic::error(format!("illegal block size: {size}")));
        }
        Ok(())
    }
}
