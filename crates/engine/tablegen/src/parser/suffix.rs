//! What can follow a value: bit ranges, slices, fields and pastes.

use super::Parser;
use super::value::Mode;
use crate::error::{Error, Result, bail};
use crate::eval::{Operation, Target};
use crate::lexer::Token;
use crate::limits::MAX_LIST_LENGTH;
use crate::sources::Loc;
use crate::store::{Kind, Operator, Shape, Type, Val};

impl Parser<'_> {
    pub(super) fn suffixes(&mut self, mut value: Val, mode: Mode, hint: Option<Type>) -> Result<Val> {
        loop {
            value = match self.token {
                // After a name, a brace starts the body.
                Token::Punctuation(b'{') if mode == Mode::Value => self.bit_range(value)?,
                Token::Punctuation(b'[') => self.slice(value)?,
                Token::Punctuation(b'.') => self.field(value)?,
                Token::Punctuation(b'#') => self.paste(value, hint)?,
                _ => return Ok(value),
            };
        }
    }

    /// `1, 3...5, 9-7` and then `closing`.
    pub(super) fn ranges(&mut self, closing: u8) -> Result<Vec<i64>> {
        let mut numbers = Vec::new();
        loop {
            let (loc, first) = (self.loc, self.value(None)?);
            self.range_from(first, loc, &mut numbers)?;
            if !self.eat(b',')? {
                self.expect(closing, "at end of range list")?;
                return Ok(numbers);
            }
        }
    }

    /// Appends the numbers of a range whose first value has been read.
    pub(super) fn range_from(&mut self, first: Val, loc: Loc, numbers: &mut Vec<i64>) -> Result<()> {
        let last = self.range_end()?.unwrap_or(first);
        let values = &self.eval.store.values;
        let (Some(first), Some(last)) = (values.as_int(first), values.as_int(last)) else {
            bail!(at loc, "expected integer or bitrange");
        };
        if first < 0 || last < 0 {
            bail!(at loc, "invalid range, cannot be negative");
        }
        let span = usize::try_from(first.abs_diff(last)).unwrap_or(usize::MAX);
        MAX_LIST_LENGTH.check(span.saturating_add(numbers.len() + 1)).map_err(|error| error.at(loc))?;
        if first <= last {
            numbers.extend(first..=last);
        } else {
            numbers.extend((last..=first).rev());
        }
        self.eval.spend(span)
    }

    fn range_end(&mut self) -> Result<Option<Val>> {
        match self.token {
            Token::Ellipsis | Token::Punctuation(b'-') => {
                self.advance()?;
                self.value(None).map(Some)
            }
            // In `7-0` the hyphen was read as a sign.
            Token::Int(negated @ ..=0) => {
                self.advance()?;
                Ok(Some(self.eval.store.values.int(negated.wrapping_neg())))
            }
            _ => Ok(None),
        }
    }

    fn bit_range(&mut self, value: Val) -> Result<Val> {
        let loc = self.loc;
        self.advance()?;
        let indices = self.ranges(b'}')?;
        let store = &mut self.eval.store;
        let width = match (store.values.kind(value), store.types.shape(store.values.ty(value))) {
            (Kind::Int(_), _) => 64,
            (_, Shape::Bits(width)) => width as i64,
            _ => 0,
        };
        if indices.iter().any(|&index| index >= width) {
            bail!(at loc, "Invalid bit range for value '{}'", self.show(value));
        }
        let bits =
            indices.iter().rev().map(|&index| store.bit_of(value, index as usize)).collect::<Result<Vec<_>>>()?;
        store.bits(&bits)
    }

    /// `list[index]` is an element. With a comma, a range or a list between the brackets, the result is a list.
    fn slice(&mut self, list: Val) -> Result<Val> {
        let (loc, ty) = (self.loc, self.type_of(list));
        let Some(element) = self.eval.store.types.element(ty) else {
            bail!(at loc, "Type '{}' is invalid, expected list", self.show_type(ty));
        };
        self.advance()?;
        let int_list = self.eval.store.types.list(Type::INT);
        // Lists of indices, and the single ones since the last.
        let (mut lists, mut singles) = (Vec::new(), Vec::new());
        loop {
            let piece = self.slice_piece(int_list)?;
            let is_single = self.type_of(piece) != int_list;
            if is_single && lists.is_empty() && singles.is_empty() && self.eat(b']')? {
                return self.apply(Operation::new(Operator::Element, element, loc), &[list, piece]);
            }
            let is_last = !self.eat(b',')? || self.is_at(b']');
            singles.extend(is_single.then_some(piece));
            if (is_last || !is_single) && !singles.is_empty() {
                lists.push(self.eval.store.list(Type::INT, &std::mem::take(&mut singles))?);
            }
            lists.extend((!is_single).then_some(piece));
            if is_last {
                break;
            }
        }
        self.expect(b']', "at end of list slice")?;
        let concat = Operation::new(Operator::ListConcat, int_list, loc);
        let indices = lists[1..].iter().try_fold(lists[0], |left, &right| self.apply(concat, &[left, right]))?;
        self.apply(Operation::new(Operator::Slice, ty, loc), &[list, indices])
    }

    /// An index, or a list of indices.
    fn slice_piece(&mut self, int_list: Type) -> Result<Val> {
        let (loc, first) = (self.loc, self.value(None)?);
        if self.type_of(first) == int_list {
            return Ok(first);
        }
        let last = self.range_end()?;
        for bound in last.into_iter().chain([first]) {
            if !self.eval.store.is_convertible(self.type_of(bound), Type::INT) {
                bail!(at loc, "expected an int or a list<int> in a slice, got '{}'", self.show(bound));
            }
        }
        match last {
            Some(last) => self.apply(Operation::new(Operator::InclusiveRange, int_list, loc), &[first, last]),
            None => Ok(first),
        }
    }

    fn field(&mut self, base: Val) -> Result<Val> {
        self.advance()?;
        let (name, loc) = self.identifier("field identifier after '.'")?;
        let store = &self.eval.store;
        let ty = match store.values.kind(base) {
            Kind::Def(def) => store.record(def).fields.get(name).map(|field| field.ty),
            _ => store.field_type(self.type_of(base), name),
        };
        let Some(ty) = ty else {
            let error = Error::new(format!("Cannot access field '{}' of value '{}'", self.text(name), self.show(base)));
            let classes = store.types.classes(self.type_of(base)).iter();
            let fields = classes.flat_map(|&class| store.record(class).fields.all());
            return Err(error.at(loc).suggest(self.text(name), fields.map(|field| self.text(field.name))));
        };
        self.eval.field_of(base, name, ty, loc, Target::early(self.record))
    }

    fn paste(&mut self, left: Val, hint: Option<Type>) -> Result<Val> {
        let (loc, ty) = (self.loc, self.type_of(left));
        self.advance()?;
        let is_trailing = matches!(self.token, Token::Punctuation(b':' | b';' | b'{'));
        if self.eval.store.types.element(ty).is_some() {
            if is_trailing {
                return Ok(left);
            }
            let right = self.value(hint)?;
            if self.eval.store.common_type(ty, self.type_of(right)).is_none() {
                bail!(at loc, "cannot paste '{}' to a {}", self.show(right), self.show_type(ty));
            }
            return self.apply(Operation::new(Operator::ListConcat, ty, loc), &[left, right]);
        }
        let left = self.pasted(left, loc)?;
        let right = if is_trailing { self.eval.store.string(b"") } else { self.value_in(Mode::Name, None)? };
        let right = self.pasted(right, loc)?;
        self.apply(Operation::new(Operator::StrConcat, Type::STRING, loc), &[left, right])
    }

    fn pasted(&mut self, value: Val, loc: Loc) -> Result<Val> {
        match self.type_of(value) {
            Type::STRING => Ok(value),
            Type::NONE => bail!(at loc, "an operand of paste is not typed"),
            _ => self.apply(Operation::new(Operator::Cast, Type::STRING, loc), &[value]),
        }
    }
}
