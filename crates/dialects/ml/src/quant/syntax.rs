//! The syntax of the quantized types.

use mlirs::text::{CustomSyntax, Delimiter, Parser, Printer};
use mlirs::{Float, FloatFormat, Result, Signedness, Type};

use super::types::{MAX_STORAGE_WIDTH, double, verify_scale};
use super::{AnyQuantizedType, CalibratedQuantizedType, Granularity, Storage, UniformType};

pub(super) fn refuse_type(p: &mut Parser<'_>) -> Result<Type> {
    let (mark, name) = (p.mark(), p.keyword()?);
    Err(p.error_at(mark, format!("unknown quantized type {name}")))
}

/// `i8` or `u8`, then perhaps `<min:max>`.
fn parse_storage(p: &mut Parser<'_>) -> Result<Storage> {
    let mark = p.mark();
    let (ty, is_signed) = match p.optional_type()? {
        Some(ty) => (ty, ty.signedness() != Some(Signedness::Unsigned)),
        None => {
            let digits =
                p.keyword()?.strip_prefix('u').ok_or_else(|| p.error_at(mark, "illegal storage type prefix"))?;
            let width = digits.parse().map_err(|_| p.error_at(mark, "expected storage type width"))?;
            (p.locate(mark, Type::integer(width))?, false)
        }
    };
    match ty.integer_width() {
        Some(1..=MAX_STORAGE_WIDTH) => {}
        Some(width) => return Err(p.error_at(mark, format!("illegal storage type size: {width}"))),
        None => return Err(p.error_at(mark, "storage type must be integral")),
    }
    let full = Storage::full(ty, is_signed);
    if !p.eat("<") {
        return Ok(full);
    }
    let (min_mark, min) = (p.mark(), p.integer()?);
    p.expect(":")?;
    let (max_mark, max) = (p.mark(), p.integer()?);
    p.expect(">")?;
    if min < full.min {
        return Err(p.error_at(min_mark, format!("illegal storage type minimum: {min}")));
    }
    if max > full.max {
        return Err(p.error_at(max_mark, format!("illegal storage type maximum: {max}")));
    }
    Ok(Storage { min, max, ..full })
}

fn print_storage(p: &mut Printer<'_>, storage: Storage) {
    p.text(if storage.is_signed { "<i" } else { "<u" });
    p.integer(storage.width().into());
    if storage != Storage::full(storage.ty, storage.is_signed) {
        p.text(&format!("<{}:{}>", storage.min, storage.max));
    }
}

fn parse_expressed(p: &mut Parser<'_>) -> Result<FloatFormat> {
    let (mark, ty) = (p.mark(), p.ty()?);
    ty.float_format().ok_or_else(|| p.error_at(mark, "invalid kind of type specified: expecting float expressed type"))
}

fn parse_double(p: &mut Parser<'_>) -> Result<f64> {
    Ok(f64::from_bits(p.float(FloatFormat::F64)?.bits() as u64))
}

impl CustomSyntax for AnyQuantizedType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let Storage { ty, is_signed, min, max } = parse_storage(p)?;
        let expressed = if p.eat(":") { Some(Type::float(parse_expressed(p)?)) } else { None };
        p.expect(">")?;
        Self::get(is_signed, ty, min, max, expressed)
    }

    fn print(self, p: &mut Printer<'_>) {
        print_storage(p, self.storage());
        if let Some(expressed) = self.expressed_type() {
            p.text(":");
            p.ty(expressed);
        }
        p.text(">");
    }
}

impl CustomSyntax for CalibratedQuantizedType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let expressed = Type::float(parse_expressed(p)?);
        if !p.eat("<") {
            return Err(p.error("calibrated values must be present"));
        }
        let min = parse_double(p)?;
        p.expect(":")?;
        let max = parse_double(p)?;
        p.expect(">")?;
        p.expect(">")?;
        Self::between(expressed, min, max)
    }

    fn print(self, p: &mut Printer<'_>) {
        let [min, max] = self.range();
        p.text("<");
        p.ty(self.expressed_type());
        p.text("<");
        p.float(double(min));
        p.text(":");
        p.float(double(max));
        p.text(">>");
    }
}

/// The scales and zero points that have been read.
struct Table {
    format: FloatFormat,
    scales: Vec<f64>,
    zero_points: Vec<i64>,
}

impl Table {
    /// `scale` or `scale:zero_point`.
    fn parse_entry(&mut self, p: &mut Parser<'_>) -> Result {
        let scale = parse_double(p)?;
        p.locate(p.mark(), verify_scale(self.format, scale))?;
        self.scales.push(scale);
        self.zero_points.push(if p.eat(":") { p.integer()? } else { 0 });
        Ok(())
    }

    /// Entries in nested braces. Gives their shape, innermost size first.
    fn parse_nest(&mut self, p: &mut Parser<'_>) -> Result<Vec<i64>> {
        let mut inner: Option<Vec<i64>> = None;
        let mut count = 0;
        p.expect("{")?;
        p.separated(|p| {
            let shape = match p.is_at("{") {
                true => p.nested(|p| self.parse_nest(p))?,
                false => self.parse_entry(p).map(|()| Vec::new())?,
            };
            if inner.as_ref().is_some_and(|earlier| *earlier != shape) {
                return Err(p.error("tensor literal is invalid; ranks are not consistent between elements"));
            }
            inner = Some(shape);
            count += 1;
            Ok(())
        })?;
        p.expect("}")?;
        let mut shape = inner.unwrap_or_default();
        shape.push(count);
        Ok(shape)
    }
}

fn parse_blocks(p: &mut Parser<'_>) -> Result<Vec<(i64, i64)>> {
    let mut blocks = Vec::new();
    p.list(Delimiter::Brace, |p| {
        let dimension: i32 = p.integer()?;
        p.expect(":")?;
        blocks.push((dimension.into(), p.integer()?));
        Ok(())
    })?;
    Ok(blocks)
}

impl CustomSyntax for UniformType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let storage = parse_storage(p)?;
        p.expect(":")?;
        let format = parse_expressed(p)?;
        let expressed = Type::float(format);
        let mut table = Table { format, scales: Vec::new(), zero_points: Vec::new() };
        if !p.eat(":") {
            p.expect(",")?;
            table.parse_entry(p)?;
            p.expect(">")?;
            return Self::per_tensor(storage, expressed, table.scales[0], table.zero_points[0]);
        }
        let axis = if p.is_at("{") { None } else { Some(p.integer::<i32>()?) };
        let blocks = if axis.is_none() { parse_blocks(p)? } else { Vec::new() };
        p.expect(",")?;
        let mut shape = table.parse_nest(p)?;
        shape.reverse();
        p.expect(">")?;
        match axis {
            Some(axis) => Self::per_axis(storage, expressed, axis.into(), &table.scales, &table.zero_points),
            None => Self::sub_channel(storage, expressed, &blocks, &shape, &table.scales, &table.zero_points),
        }
    }

    fn print(self, p: &mut Printer<'_>) {
        print_storage(p, self.storage());
        p.text(":");
        p.ty(self.expressed_type());
        let mut format = FloatFormat::F64;
        let mut shape = Vec::new();
        let mut zero_points = self.zero_points().to_vec();
        match self.granularity() {
            Granularity::PerTensor => {}
            Granularity::PerAxis(axis) => {
                p.text(&format!(":{axis}"));
                shape.push(zero_points.len() as i64);
            }
            Granularity::SubChannel => {
                p.text(":{");
                let blocks = self.quantized_dimensions().iter().zip(self.block_sizes());
                p.separated(blocks, |p, (dimension, size)| p.text(&format!("{dimension}:{size}")));
                p.text("}");
                shape.extend(self.scale_shape());
                // MLIR writes these as the elements of a float tensor and a signless one.
                format = self.expressed_type().float_format().unwrap_or(format);
                let signed = Storage::full(self.storage_type(), true);
                zero_points.iter_mut().for_each(|point| *point = signed.wrap(*point));
            }
        }
        let is_per_axis = matches!(self.granularity(), Granularity::PerAxis(_));
        for (index, (scale, zero_point)) in (0..).zip(self.scales().zip(zero_points)) {
            p.text(if index > 0 && is_per_axis { "," } else { ", " });
            p.text(&"{".repeat(lists_starting_at(&shape, index)));
            p.float(if format == FloatFormat::F64 { double(scale) } else { Float::from_f64(format, scale) });
            if zero_point != 0 {
                p.text(":");
                p.integer(zero_point);
            }
            p.text(&"}".repeat(lists_starting_at(&shape, index + 1)));
        }
        p.text(">");
    }
}

/// How many nested lists have their first entry at `index` of a row-major table.
fn lists_starting_at(shape: &[i64], mut index: i64) -> usize {
    let mut count = 0;
    for &size in shape.iter().rev() {
        if index % size != 0 {
            break;
        }
        index /= size;
        count += 1;
    }
    count
}
