//! Attributes that hold elements: `dense`, `sparse`, `dense_resource` and `array`.
//!
//! A literal comes before its type. It is skipped, and read once the type is known, straight into packed bytes.

use mlirs_ir::{Attribute, Diagnostic, Float, FloatFormat, Name, Result, Signedness, Type, TypeKind};
use smallvec::SmallVec;

use super::numbers::{Literal, is_signed};
use super::shown;
use crate::builtin::hex;
use crate::lexer::{Kind, unescape};
use crate::{Delimiter, Mark, Parser};

/// The sizes of a literal's nested lists, innermost first.
type Sizes = SmallVec<[i64; 4]>;

/// Where the values of a literal go.
#[derive(Default)]
struct Values {
    /// The type of each value, or of each part of a complex one. With none, only the syntax is checked.
    scalar: Option<Type>,
    bytes: Vec<u8>,
    strings: Vec<Name>,
    /// How many values were written as `(real, imaginary)`.
    pairs: usize,
}

impl Parser<'_> {
    pub(super) fn dense_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let keyword = self.mark();
        self.lexer.advance();
        self.expect_for("<", "after 'dense'")?;
        let start = self.lexer.clone();
        let rest = &start.text[start.start..];
        let close = memchr::memchr3(b'>', b'"', b'/', if self.is_at("[") { rest } else { &[] });
        match close {
            Some(length) if rest[length] == b'>' => self.lexer.resume_at(start.start + length),
            _ => self.skip_dense_literal()?,
        }
        self.expect(">")?;
        let ty = self.elements_type(keyword, ty);
        let end = std::mem::replace(&mut self.lexer, start.clone());
        let attribute = ty.and_then(|ty| {
            let attribute = self.literal_of_type(ty)?;
            if self.is_at(">") { Ok(attribute) } else { Err(self.missing("expected '>'")) }
        });
        if attribute.is_err() {
            // A fault in the literal's syntax explains any other.
            self.lexer = start;
            self.skip_dense_literal()?;
            self.expect(">")?;
        }
        self.lexer = end;
        self.locate(keyword, attribute)
    }

    fn skip_dense_literal(&mut self) -> Result {
        if self.is_at(">") { Ok(()) } else { self.literal(&mut Values::default()).map(drop) }
    }

    pub(super) fn sparse_elements(&mut self, ty: Option<Type>) -> Result<Attribute> {
        let keyword = self.mark();
        self.lexer.advance();
        if !self.eat("<") {
            return Err(self.missing("Expected '<' after 'sparse'"));
        }
        let skip = |p: &mut Self| Ok::<_, Diagnostic>((p.lexer.clone(), p.literal(&mut Values::default())?));
        let (indices, values) = if self.is_at(">") {
            let nothing = (self.lexer.clone(), Sizes::new());
            (nothing.clone(), nothing)
        } else {
            let indices = skip(self)?;
            self.expect(",")?;
            (indices, skip(self)?)
        };
        self.expect(">")?;
        let ty = self.elements_type(keyword, ty)?;
        let end = self.lexer.clone();
        let mut read = |(start, mut shape): (_, Sizes), splat_shape: &[i64], element: Type| {
            self.lexer = start;
            shape.reverse();
            self.literal_of_type(Type::tensor(if shape.is_empty() { splat_shape } else { &shape }, element, None)?)
        };
        let count = indices.1.last().copied().unwrap_or(i64::from(indices.0.token() != b">"));
        let rank = ty.shape().unwrap_or_default().len() as i64;
        let attribute = read(indices, &[count, rank], Type::I64)
            .and_then(|indices| Attribute::sparse(ty, indices, read(values, &[count], ty.element_type_or_self())?));
        self.lexer = end;
        self.locate(keyword, attribute)
    }

    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Result<Attribute> {
        self.lexer.advance();
        self.expect_for("<", "after 'dense_resource'")?;
        let resource = self.resource()?;
        self.expect(">")?;
        let mark = self.mark();
        let ty = self.required_type(ty)?;
        self.locate(mark, Attribute::dense_resource(ty, resource))
    }

    fn required_type(&mut self, ty: Option<Type>) -> Result<Type> {
        self.given_or_written_type(ty)?.ok_or_else(|| self.missing("expected ':'"))
    }

    fn elements_type(&mut self, keyword: Mark, ty: Option<Type>) -> Result<Type> {
        match self.required_type(ty)? {
            ty if ty.has_static_shape() => Ok(ty),
            ty if ty.is_shaped() => Err(self.error_at(keyword, "elements literal type must have static shape")),
            _ => Err(self.error_at(keyword, "elements literal must be a shaped type")),
        }
    }

    /// Reads a literal, which may be nothing before a `>`. An error about the whole of it has no position.
    fn literal_of_type(&mut self, ty: Type) -> Result<Attribute> {
        let (element, count) = (ty.element_type_or_self(), ty.element_count());
        let Some(count) = count else {
            return Err(Diagnostic::error(format!("the element count of '{ty}' overflows 64 bits")));
        };
        if self.lexer.kind == Kind::String && element.packed_size().is_some() {
            return self.hex_literal(ty, count as u64);
        }
        let scalar = if let TypeKind::Complex(part) = *element.kind() { part } else { element };
        let mut values = Values { scalar: Some(scalar), ..Values::default() };
        if !self.is_at(">") {
            let start = self.lexer.clone();
            let room = (count as usize).saturating_mul(element.packed_size().unwrap_or(0));
            values.bytes.reserve(if self.is_at("[") { room.min(start.text.len() - start.start) } else { 0 });
            match self.literal(&mut values) {
                Ok(sizes) => check_shape(sizes, ty)?,
                Err(error) => {
                    self.lexer = start;
                    check_shape(self.literal(&mut Values::default())?, ty)?;
                    return Err(error);
                }
            }
        } else if count != 0 {
            return Err(Diagnostic::error(format!("parsed zero elements, but type ('{ty}') expected at least 1")));
        }
        let scalars = scalar.packed_size().map_or(values.strings.len(), |size| values.bytes.len() / size);
        if scalar != element && scalars != 2 * values.pairs {
            let (ty, expected) = if scalars == 1 && count != 1 { (element, 2) } else { (ty, 2 * count as u64) };
            let message = format!("parsed {scalars} elements, but type ('{ty}') expected {expected} elements");
            return Err(Diagnostic::error(message));
        }
        if scalar == element && values.pairs > 0 {
            return Err(Diagnostic::error(format!("parsed complex elements, but type ('{ty}') is not complex")));
        }
        match scalar.packed_size() {
            Some(_) => Attribute::dense_from_bytes(self.cx, ty, values.bytes),
            None => Attribute::dense_strings(ty, &values.strings),
        }
    }

    fn hex_literal(&mut self, ty: Type, count: u64) -> Result<Attribute> {
        let token = self.lexer.token();
        let bytes = hex::decode(&token[1..token.len() - 1]).or_else(|| hex::decode(&unescape(token)));
        let bytes = bytes.ok_or_else(|| self.error("expected string containing hex digits starting with `0x`"))?;
        self.lexer.advance();
        let bytes = match (ty.element_type_or_self().integer_width(), &bytes[..]) {
            (Some(1), [all @ (0 | 0xFF)]) => Some(vec![all & 1]),
            (Some(1), bits) => (bits.len() as u64 == count.div_ceil(8))
                .then(|| (0..count as usize).map(|index| bits[index / 8] >> (index % 8) & 1).collect()),
            _ => Some(bytes),
        };
        bytes
            .and_then(|bytes| Attribute::dense_from_bytes(self.cx, ty, bytes).ok())
            .ok_or_else(|| Diagnostic::error(format!("elements hex data size is invalid for provided type: '{ty}'")))
    }

    /// Reads one value or nested lists of them.
    fn literal(&mut self, values: &mut Values) -> Result<Sizes> {
        if !self.is_at("[") {
            return self.element(values).map(|()| Sizes::new());
        }
        self.descend()?;
        let (mut inner, mut count) = (Sizes::new(), 0);
        let listed = self.list(Delimiter::Square, |p| {
            if inner.is_empty() {
                count += p.plain_run(values);
            }
            let sizes = p.literal(values)?;
            if count > 0 && sizes != inner {
                return Err(p.error("tensor literal is invalid; ranks are not consistent between elements"));
            }
            (inner, count) = (sizes, count + 1);
            Ok(())
        });
        self.ascend();
        inner.push(count);
        listed.map(|()| inner)
    }

    /// Reads decimal numbers that each have a comma after them, without the lexer, and counts them. It stops at
    /// anything else, such as a number that does not fit.
    fn plain_run(&mut self, values: &mut Values) -> i64 {
        let Some(scalar) = values.scalar else { return 0 };
        let text = &self.lexer.text[self.lexer.start..];
        let (count, length) = match (scalar.float_format(), scalar.constant_width()) {
            (Some(FloatFormat::F32), _) => {
                run::<4>(text, &mut values.bytes, |text| plain_float(FloatFormat::F32, text))
            }
            (Some(FloatFormat::F64), _) => {
                run::<8>(text, &mut values.bytes, |text| plain_float(FloatFormat::F64, text))
            }
            (Some(format), Some(16)) => run::<2>(text, &mut values.bytes, |text| plain_float(format, text)),
            (None, Some(width @ (8 | 16 | 32 | 64))) => {
                let greatest = u64::MAX >> (64 - width + u32::from(is_signed(scalar)));
                let least = if scalar.signedness() == Some(Signedness::Unsigned) { 0 } else { 1 << (width - 1) };
                let read = |text: &[u8]| plain_integer(text, least, greatest);
                match width {
                    8 => run::<1>(text, &mut values.bytes, read),
                    16 => run::<2>(text, &mut values.bytes, read),
                    32 => run::<4>(text, &mut values.bytes, read),
                    _ => run::<8>(text, &mut values.bytes, read),
                }
            }
            _ => return 0,
        };
        if count > 0 {
            self.lexer.resume_on_line(self.lexer.start + length);
        }
        count
    }

    fn element(&mut self, values: &mut Values) -> Result {
        if !self.eat("(") {
            return self.scalar(values);
        }
        values.pairs += 1;
        self.scalar(values)?;
        self.expect_for(",", "between complex elements")?;
        self.scalar(values)?;
        self.expect_for(")", "after complex elements")
    }

    fn scalar(&mut self, values: &mut Values) -> Result {
        let literal = self.peek_literal();
        if literal.is_negative && !literal.is_number() {
            return Err(self.error("expected integer or floating point literal"));
        }
        if !(literal.is_number() || literal.is_bool() || literal.kind == Kind::String) {
            return Err(self.error("expected element literal of primitive type"));
        }
        match values.scalar {
            None => {}
            Some(ty) if ty.is_int_or_index() => self.pack_element(literal, ty, &mut values.bytes)?,
            Some(ty) if let Some(format) = ty.float_format() => {
                pack_float(self.float_value(literal, format)?, &mut values.bytes)
            }
            Some(_) if literal.kind == Kind::String => values.strings.push(Name::new(unescape(literal.token))),
            Some(_) => return Err(Diagnostic::error(format!("expected string token, got {}", shown(literal.token)))),
        }
        self.lexer.advance();
        Ok(())
    }

    fn pack_element(&mut self, literal: Literal<'_>, ty: Type, out: &mut Vec<u8>) -> Result {
        if literal.is_negative && ty.signedness() == Some(Signedness::Unsigned) {
            return Err(self.error("expected unsigned integer elements, but parsed negative value"));
        }
        if literal.kind == Kind::Float {
            return Err(self.error("expected integer elements, but parsed floating-point"));
        }
        self.pack_integer(literal, ty, out, "integer constant out of range for type")
    }

    fn pack_integer(&mut self, literal: Literal<'_>, ty: Type, out: &mut Vec<u8>, out_of_range: &str) -> Result {
        if literal.is_bool() {
            if ty.integer_width() != Some(1) {
                return Err(self.error("expected i1 type for 'true' or 'false' values"));
            }
            out.push(u8::from(literal.token == b"true"));
            return Ok(());
        }
        let value = if literal.kind == Kind::Integer { self.integer_value(literal, ty)? } else { None };
        match value.ok_or_else(|| self.error(out_of_range))? {
            value if value.width() == 0 => out.push(0),
            value => value.write_le_bytes(out),
        }
        Ok(())
    }

    pub(super) fn dense_array(&mut self) -> Result<Attribute> {
        self.lexer.advance();
        self.expect_for("<", "after 'array'")?;
        let mark = self.mark();
        let element = self.ty();
        let element = element
            .map_err(|error| error.followed_by(self.error_at(mark, "expected an integer or floating point type")))?;
        let Some(width) = element.bit_width() else {
            return Err(self.error_at(mark, format!("expected integer or float type, got: '{element}'")));
        };
        if width != 1 && width % 8 != 0 {
            return Err(self.error_at(mark, "element type bitwidth must be a multiple of 8"));
        }
        let mut bytes = std::mem::take(&mut self.state.spare_bytes);
        bytes.clear();
        if !self.eat(">") {
            self.expect_for(":", "after dense array type")?;
            self.separated(|p| p.array_element(element, &mut bytes))?;
            self.expect_for(">", "to close an array attribute")?;
        }
        let array = Attribute::dense_array(element, &bytes);
        self.state.spare_bytes = bytes;
        self.locate(mark, array)
    }

    fn array_element(&mut self, ty: Type, out: &mut Vec<u8>) -> Result {
        if let Some(format) = ty.float_format() {
            return self.float(format).map(|value| pack_float(value, out));
        }
        let (literal, width) = (self.peek_literal(), ty.integer_width().unwrap_or(0));
        if let Some(value) = literal.as_plain_integer(width).filter(|_| width.is_multiple_of(8)) {
            let end = out.len() + width as usize / 8;
            out.extend_from_slice(&value.to_le_bytes());
            out.truncate(end);
            self.lexer.advance();
            return Ok(());
        }
        if !literal.is_bool() && literal.kind != Kind::Integer {
            return Err(self.error("expected integer literal"));
        }
        if !literal.is_bool() && ty.integer_width() == Some(1) {
            return Err(self.error("expected 'true' or 'false' values for i1 type"));
        }
        self.pack_integer(literal, ty, out, "integer constant out of range")?;
        self.lexer.advance();
        Ok(())
    }

    /// Reads `[1, 2]` as a dense array.
    pub fn stripped_dense_array(&mut self, element: Type) -> Result<Attribute> {
        let (mark, mut bytes) = (self.mark(), Vec::new());
        self.list(Delimiter::Square, |p| {
            match element.integer_width() {
                Some(1) => bytes.push(u8::from(p.integer::<i64>()? != 0)),
                Some(8) => bytes.extend(p.integer::<i8>()?.to_le_bytes()),
                Some(16) => bytes.extend(p.integer::<i16>()?.to_le_bytes()),
                Some(32) => bytes.extend(p.integer::<i32>()?.to_le_bytes()),
                Some(64) => bytes.extend(p.integer::<i64>()?.to_le_bytes()),
                _ => p.array_element(element, &mut bytes)?,
            }
            Ok(())
        })?;
        self.locate(mark, Attribute::dense_array(element, &bytes))
    }
}

fn check_shape(mut sizes: Sizes, ty: Type) -> Result {
    sizes.reverse();
    match ty.shape().unwrap_or_default() {
        shape if sizes.is_empty() || *sizes == *shape => Ok(()),
        shape => Err(Diagnostic::error(format!(
            "inferred shape of elements literal ({sizes:?}) does not match type ({shape:?})"
        ))),
    }
}

fn pack_float(value: Float, out: &mut Vec<u8>) {
    out.extend_from_slice(&value.bits().to_le_bytes()[..value.format().width().div_ceil(8) as usize]);
}

/// Packs what `read` gives, its bits and its length, while a comma follows. Returns the count and the length read.
#[inline]
fn run<const SIZE: usize>(
    text: &[u8],
    out: &mut Vec<u8>,
    read: impl Fn(&[u8]) -> Option<(u64, usize)>,
) -> (i64, usize) {
    let (mut count, mut rest) = (0, text);
    while let Some((bits, length)) = read(rest)
        && let [b',', b' ', next @ ..] | [b',', next @ ..] = &rest[length..]
    {
        out.extend_from_slice(&bits.to_le_bytes()[..SIZE]);
        (count, rest) = (count + 1, next);
    }
    (count, text.len() - rest.len())
}

#[inline]
fn plain_float(format: FloatFormat, text: &[u8]) -> Option<(u64, usize)> {
    Float::parse_decimal_prefix(format, text).map(|(value, length)| (value.bits() as u64, length))
}

/// A number from `-least` to `greatest`.
#[inline]
fn plain_integer(text: &[u8], least: u64, greatest: u64) -> Option<(u64, usize)> {
    let sign = usize::from(text.first() == Some(&b'-'));
    let (mut magnitude, mut end) = (0u64, sign);
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        magnitude = magnitude.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        end += 1;
    }
    let (limit, value) = if sign == 1 { (least, magnitude.wrapping_neg()) } else { (greatest, magnitude) };
    ((1..=19).contains(&(end - sign)) && (sign as u64..=limit).contains(&magnitude)).then_some((value, end))
}
