//! Builtin types.

use mlirs_ir::{AttrKind, Child, DYNAMIC, FloatFormat, Result, Signedness, Type};
use smallvec::SmallVec;

use super::numbers::small_integer;
use crate::lexer::Kind;
use crate::{Delimiter, Mark, Parser};

type Shape = SmallVec<[i64; 8]>;
type Types = SmallVec<[Type; 16]>;

/// How far ahead the `>` of a shaped type is sought, to look its text up.
const MAX_CACHED_LENGTH: usize = 64;

impl<'s> Parser<'s> {
    /// Reads a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        match self.optional_type()? {
            Some(ty) => Ok(ty),
            None => Err(self.missing("expected non-function type")),
        }
    }

    /// Reads a type, if one starts here.
    pub fn optional_type(&mut self) -> Result<Option<Type>> {
        let ty = match self.lexer.token() {
            b"i1" => Type::I1,
            b"i8" => Type::I8,
            b"i16" => Type::I16,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"f32" => Type::F32,
            b"f64" => Type::F64,
            b"index" => Type::INDEX,
            b"none" => Type::NONE,
            [b'!', _, ..] => return self.dialect_type_or_alias().map(Some),
            b"(" => return self.nested(Self::function_type).map(Some),
            b"memref" => return self.container_type(Self::memref_type).map(Some),
            b"tensor" => return self.container_type(Self::tensor_type).map(Some),
            b"vector" => return self.container_type(Self::vector_type).map(Some),
            b"complex" => return self.container_type(Self::complex_type).map(Some),
            b"tuple" => return self.container_type(Self::tuple_type).map(Some),
            _ => return self.optional_number_type(),
        };
        self.lexer.advance();
        Ok(Some(ty))
    }

    /// Reads one or more types with commas between them.
    pub fn types(&mut self) -> Result<Vec<Type>> {
        let mut types = Vec::new();
        self.separated(|p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Reads what follows `->`: one type that is not a function, or a list in parentheses.
    pub fn result_types(&mut self) -> Result<Vec<Type>> {
        self.one_type_or_list().map(SmallVec::into_vec)
    }

    /// Reads sizes such as `4x?x`, or `4x?` if no `x` is to follow the last.
    pub fn dimensions(&mut self, allows_dynamic: bool, has_trailing_x: bool) -> Result<Vec<i64>> {
        self.shape(allows_dynamic, has_trailing_x).map(SmallVec::into_vec)
    }

    fn optional_number_type(&mut self) -> Result<Option<Type>> {
        let (signedness, digits) = match self.lexer.token() {
            [b'i', digits @ ..] => (Signedness::Signless, digits),
            [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
            [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
            _ => return Ok(self.optional_keyword_as(FloatFormat::from_keyword).map(Type::float)),
        };
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Ok(None);
        }
        let width = small_integer(digits).ok_or_else(|| self.error("invalid integer width"))?;
        let ty = self.locate(self.mark(), Type::integer_with(width, signedness))?;
        self.lexer.advance();
        Ok(Some(ty))
    }

    fn type_list(&mut self) -> Result<Types> {
        let mut types = Types::new();
        self.list(Delimiter::Paren, |p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    fn one_type_or_list(&mut self) -> Result<Types> {
        if self.is_at("(") { self.type_list() } else { Ok(Types::from_elem(self.ty()?, 1)) }
    }

    fn function_type(&mut self) -> Result<Type> {
        let inputs = self.type_list()?;
        self.expect_for("->", "in function type")?;
        Ok(Type::function(&inputs, &self.one_type_or_list()?))
    }

    /// Reads `keyword<…>`. The same few are written over and over, so short ones are looked up by their text.
    fn container_type(&mut self, read: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let (start, line, alias_uses) = (self.lexer.start, self.lexer.line, self.state.alias_uses);
        let text = self.flat_container_text();
        let is_cacheable = !text.is_empty() && self.state.builtin_hit_rate.is_worth_trying();
        if is_cacheable {
            let known = self.state.known.get(text, None);
            self.state.builtin_hit_rate.note(known.is_some());
            if let Some(Child::Type(ty)) = known {
                self.lexer.resume_on_line(start + text.len());
                return Ok(ty);
            }
        }
        self.lexer.advance();
        let ty = self.nested(read);
        let ty = self.locate(Mark(start), ty)?;
        if is_cacheable
            && self.lexer.previous_end == start + text.len()
            && self.state.alias_uses == alias_uses
            && (self.lexer.line == line || !text.contains(&b'\n'))
        {
            self.state.known.insert(text, None, Child::Type(ty));
        }
        Ok(ty)
    }

    /// The text from the keyword that is next to its `>`, if that is near and has no other `<` before it; else none.
    #[inline]
    fn flat_container_text(&self) -> &'s [u8] {
        let (text, start, content) = (self.lexer.text, self.lexer.start, self.lexer.end + 1);
        let ahead = text.get(content..text.len().min(start + MAX_CACHED_LENGTH)).unwrap_or_default();
        let close = memchr::memchr2(b'>', b'<', ahead).filter(|&close| ahead[close] == b'>');
        &text[start..close.map_or(start, |close| content + close + 1)]
    }

    fn complex_type(&mut self) -> Result<Type> {
        self.expect_for("<", "in complex type")?;
        let (mark, element) = (self.mark(), self.ty()?);
        self.expect_for(">", "in complex type")?;
        self.locate(mark, Type::complex(element))
    }

    fn tuple_type(&mut self) -> Result<Type> {
        let mut elements = Types::new();
        self.list_for(Delimiter::Angle, "in tuple type", |p| p.ty().map(|ty| elements.push(ty)))?;
        Ok(Type::tuple(&elements))
    }

    fn vector_type(&mut self) -> Result<Type> {
        self.expect_for("<", "in vector type")?;
        let (mut shape, mut scalable) = (Shape::new(), SmallVec::<[bool; 16]>::new());
        while self.lexer.kind == Kind::Integer || self.is_at("[") {
            let is_scalable = self.eat("[");
            let (size, mut end) = self.static_size()?;
            if is_scalable {
                self.lexer.resume_on_line(end);
                if !self.is_at("]") {
                    return Err(self.missing("missing ']' closing scalable dimension"));
                }
                end = self.lexer.end;
            }
            self.expect_x_after(end)?;
            shape.push(size);
            scalable.push(is_scalable);
        }
        let element = self.ty()?;
        self.expect_for(">", "in vector type")?;
        Type::scalable_vector(&shape, &scalable, element)
    }

    fn tensor_type(&mut self) -> Result<Type> {
        self.expect_for("<", "in tensor type")?;
        let shape = self.shape_or_star()?;
        let (mark, element) = (self.mark(), self.ty()?);
        let encoding = if self.eat(",") { self.optional_attribute(None)? } else { None };
        self.expect_for(">", "in tensor type")?;
        if !element.is_valid_tensor_element() {
            return Err(self.error_at(mark, "invalid tensor element type"));
        }
        match shape {
            Some(shape) => self.locate(mark, Type::tensor(&shape, element, encoding)),
            None if encoding.is_some() => Err(self.error("cannot apply encoding to unranked tensor")),
            None => Type::unranked_tensor(element),
        }
    }

    fn memref_type(&mut self) -> Result<Type> {
        self.expect_for("<", "in memref type")?;
        let shape = self.shape_or_star()?;
        let (mark, element) = (self.mark(), self.ty()?);
        if !element.is_valid_memref_element() {
            return Err(self.error_at(mark, "invalid memref element type"));
        }
        let (mut layout, mut memory_space) = (None, None);
        if !self.eat(">") {
            if !self.eat(",") {
                return Err(self.missing("expected ',' or '>' in memref type"));
            }
            if self.is_at(">") {
                return Err(self.missing("expected list element"));
            }
            self.list_until(">", |p| {
                let attribute = p.attribute()?;
                let is_layout = matches!(attribute.kind(), AttrKind::AffineMap(_) | AttrKind::Strided { .. })
                    || attribute.implements("MemRefLayoutAttrInterface");
                match (is_layout, memory_space) {
                    (false, None) => memory_space = Some(attribute),
                    (false, Some(_)) => return Err(p.error("multiple memory spaces specified in memref type")),
                    _ if shape.is_none() => return Err(p.error("cannot have affine map for unranked memref type")),
                    (true, Some(_)) => return Err(p.error("expected memory space to be last in memref type")),
                    (true, None) => layout = Some(attribute),
                }
                Ok(())
            })?;
        }
        match shape {
            Some(shape) => Type::memref(&shape, element, layout, memory_space),
            None => Type::unranked_memref(element, memory_space),
        }
    }

    /// `None` for `*x`.
    fn shape_or_star(&mut self) -> Result<Option<Shape>> {
        if self.is_at("*") {
            self.expect_x_after(self.lexer.end).map(|()| None)
        } else {
            self.shape(true, true).map(Some)
        }
    }

    fn shape(&mut self, allows_dynamic: bool, has_trailing_x: bool) -> Result<Shape> {
        let mut shape = Shape::new();
        while self.lexer.kind == Kind::Integer || self.is_at("?") || !(has_trailing_x || shape.is_empty()) {
            let (size, end) = match self.is_at("?") {
                true if allows_dynamic => (DYNAMIC, self.lexer.end),
                true => return Err(self.error("expected static shape")),
                false => self.static_size()?,
            };
            shape.push(size);
            if has_trailing_x {
                self.expect_x_after(end)?;
            } else if !self.eat_x_after(end) {
                break;
            }
        }
        Ok(shape)
    }

    /// The size that starts the next token, and where it ends: `0xf32` is lexed as one number, but is three things.
    fn static_size(&self) -> Result<(i64, usize)> {
        let token = self.lexer.token();
        let digits = if token.starts_with(b"0x") { &token[..1] } else { token };
        let size = (self.lexer.kind == Kind::Integer).then(|| small_integer(digits)).flatten();
        Ok((size.ok_or_else(|| self.error("invalid dimension"))?, self.lexer.start + digits.len()))
    }

    /// Goes on from `end`, and past an `x` if one is next. The `x` is usually the start of a longer word.
    fn eat_x_after(&mut self, mut end: usize) -> bool {
        if self.lexer.byte(end) != b'x' {
            self.lexer.resume_on_line(end);
            end = self.lexer.start;
        }
        let has_x = self.lexer.byte(end) == b'x';
        if has_x {
            self.lexer.resume_on_line(end + 1);
        }
        has_x
    }

    fn expect_x_after(&mut self, end: usize) -> Result {
        if self.eat_x_after(end) { Ok(()) } else { Err(self.missing("expected 'x' in dimension list")) }
    }
}
