//! Literals, names, lists, bits and dags.

use super::Parser;
use crate::error::{Result, bail};
use crate::lexer::{Keyword, Token};
use crate::limits::MAX_BITS;
use crate::store::{Shape, Symbol, Type, Val};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Value,
    /// In a record's name or after `#`, a global or unknown identifier stands for its own text.
    Name,
}

impl Parser<'_> {
    /// `hint` is the type that the context wants, which is what gives `[]` its own.
    pub(super) fn value(&mut self, hint: Option<Type>) -> Result<Val> {
        self.value_in(Mode::Value, hint)
    }

    pub(super) fn value_in(&mut self, mode: Mode, hint: Option<Type>) -> Result<Val> {
        self.nested(|parser| {
            let value = parser.simple_value(mode, hint)?;
            parser.suffixes(value, mode, hint)
        })
    }

    fn simple_value(&mut self, mode: Mode, hint: Option<Type>) -> Result<Val> {
        let values = &mut self.eval.store.values;
        let literal = match self.token {
            Token::Identifier(name) => return self.named_value(name, mode),
            Token::String(text) => return self.string(text),
            Token::Bang(operator) => return self.bang(operator, hint),
            Token::Punctuation(b'[') => return self.list(hint),
            Token::Punctuation(b'{') => return self.bits(),
            Token::Punctuation(b'(') => return self.dag(),
            Token::Punctuation(b'?') => Val::UNSET,
            Token::Code(text) => values.code(text),
            Token::Int(int) => values.int(int),
            Token::Keyword(Keyword::True) => values.int(1),
            Token::Keyword(Keyword::False) => values.int(0),
            Token::Binary(int, width) => {
                MAX_BITS.check(width as usize)?;
                let bits: Vec<Val> = (0..width).map(|index| Val::bit(index < 64 && int >> index & 1 == 1)).collect();
                self.eval.store.bits(&bits)?
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance()?;
        Ok(literal)
    }

    /// Adjacent strings are one.
    fn string(&mut self, first: Symbol) -> Result<Val> {
        self.advance()?;
        if !matches!(self.token, Token::String(_)) {
            return Ok(self.eval.store.values.string(first));
        }
        let mut joined = self.eval.store.symbols.bytes(first).to_vec();
        while let Token::String(next) = self.token {
            joined.extend_from_slice(self.eval.store.symbols.bytes(next));
            self.advance()?;
        }
        Ok(self.eval.store.string(&joined))
    }

    fn named_value(&mut self, name: Symbol, mode: Mode) -> Result<Val> {
        let loc = self.loc;
        self.advance()?;
        if self.is_at(b'<') {
            let class = self.find_class(name, loc)?;
            let arguments = self.arguments(class, loc)?;
            let ty = self.eval.store.record_type(&[class]);
            return self.eval.instance(class, ty, &arguments, loc);
        }
        match mode {
            Mode::Value => self.look_up(name, loc),
            Mode::Name => Ok(self.local(name).unwrap_or_else(|| self.eval.store.values.string(name))),
        }
    }

    /// Values up to and including `closing`, after the opening bracket. A trailing comma is allowed.
    fn values_until(&mut self, closing: u8, hint: Option<Type>) -> Result<Vec<Val>> {
        self.advance()?;
        let mut values = Vec::new();
        while !self.is_at(closing) {
            values.push(self.value(hint)?);
            if !self.eat(b',')? {
                break;
            }
        }
        self.expect(closing, "or ',' in the list of values")?;
        Ok(values)
    }

    fn list(&mut self, hint: Option<Type>) -> Result<Val> {
        let wanted = hint.and_then(|hint| self.eval.store.types.element(hint));
        let items = self.values_until(b']', wanted)?;
        let mut element = Type::NONE;
        for &item in &items {
            let ty = self.type_of(item);
            let Some(common) = self.eval.store.common_type(element, ty) else {
                bail!(
                    "Incompatible types in list elements: '{}' and '{}'",
                    self.show_type(element),
                    self.show_type(ty)
                );
            };
            element = common;
        }
        if self.is_at(b'<') {
            let written = self.type_argument()?;
            self.require_element(element, written)?;
            element = written;
        }
        match wanted {
            Some(wanted) if element == Type::NONE => element = wanted,
            None if element == Type::NONE => bail!("No type for list: write its element type after it, as in []<int>"),
            Some(wanted) if !self.is_at(b'[') => self.require_element(element, wanted)?,
            _ => {}
        }
        self.eval.store.list(element, &items)
    }

    fn require_element(&self, element: Type, wanted: Type) -> Result<()> {
        if element != Type::NONE && !self.eval.store.is_convertible(element, wanted) {
            let (element, wanted) = (self.show_type(element), self.show_type(wanted));
            bail!("Element type mismatch for list: element type '{element}' not convertible to '{wanted}'");
        }
        Ok(())
    }

    fn bits(&mut self) -> Result<Val> {
        let loc = self.loc;
        let mut bits = Vec::new();
        for (position, item) in self.values_until(b'}', None)?.into_iter().enumerate() {
            let store = &mut self.eval.store;
            if let Shape::Bits(width) = store.types.shape(store.values.ty(item)) {
                MAX_BITS.check(bits.len() + width)?;
                for index in (0..width).rev() {
                    bits.push(store.bit_of(item, index)?);
                }
            } else if let Some(bit) = store.coerce(item, Type::BIT, loc)? {
                bits.push(bit);
            } else {
                bail!("Element #{position} ({}) is not convertible to a bit", self.show(item));
            }
        }
        bits.reverse();
        self.eval.store.bits(&bits)
    }

    fn dag(&mut self) -> Result<Val> {
        self.advance()?;
        if !matches!(self.token, Token::Identifier(_) | Token::Bang(_) | Token::Punctuation(b'?' | b'[')) {
            return Err(self.expected("identifier or list of value types in dag init"));
        }
        let mut items = vec![self.value(None)?, self.dag_name()?];
        let mut has_more = !self.is_at(b')');
        while has_more {
            if let Token::DagName(name) = self.token {
                items.extend([Val::UNSET, self.eval.store.values.string(name)]);
                self.advance()?;
            } else {
                items.extend([self.value(None)?, self.dag_name()?]);
            }
            has_more = self.eat(b',')?;
        }
        self.expect(b')', "or ',' in dag init")?;
        self.eval.store.dag(&items)
    }

    /// `:$name`, or `?` if there is none.
    fn dag_name(&mut self) -> Result<Val> {
        if !self.eat(b':')? {
            return Ok(Val::UNSET);
        }
        let Token::DagName(name) = self.token else { return Err(self.expected("variable name in dag literal")) };
        self.advance()?;
        Ok(self.eval.store.values.string(name))
    }
}
