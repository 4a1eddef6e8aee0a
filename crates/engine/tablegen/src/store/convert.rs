//! Conversions of values between types.

use super::{Kind, Operator, Shape, Store, Type, Val};
use crate::error::Result;
use crate::sources::Loc;

impl Store {
    /// `value` as a `wanted`, if it can be made one now.
    pub fn convert(&mut self, value: Val, wanted: Type) -> Result<Option<Val>> {
        let node = *self.values.node(value);
        if value.0 == Val::UNSET.0 || node.ty.0 == wanted.0 {
            return Ok(Some(value));
        }
        Ok(match (node.kind, self.types.shape(wanted)) {
            (Kind::Bit(_) | Kind::Bits, Shape::Int) => self.values.as_int(value).map(|int| self.values.int(int)),
            (Kind::Bits, Shape::Bit) if node.len() == 1 => Some(self.values.item(&node, 0)),
            (Kind::Int(int @ (0 | 1)), Shape::Bit) => Some(Val::bit(int == 1)),
            (Kind::Int(int), Shape::Bits(width)) if fits(int, width) => {
                let bits: Vec<Val> = (0..width).map(|index| int_bit(int, index)).collect();
                Some(self.bits(&bits)?)
            }
            (Kind::List, Shape::List(element)) => {
                let mut items = self.values.items(value).to_vec();
                for item in &mut items {
                    let Some(converted) = self.convert(*item, element)? else { return Ok(None) };
                    *item = converted;
                }
                Some(if items == self.values.items(value) { value } else { self.list(element, &items)? })
            }
            (_, Shape::Bits(1)) if node.ty == Type::BIT => Some(self.bits(&[value])?),
            _ => self.is_a(node.ty, wanted).then_some(value),
        })
    }

    /// `value` as a `wanted`, or a `!cast` that may make it one later. `None` if it can never be one.
    pub fn coerce(&mut self, value: Val, wanted: Type, loc: Loc) -> Result<Option<Val>> {
        let ty = self.values.ty(value);
        if self.is_a(ty, wanted) {
            return Ok(Some(value));
        }
        match self.convert(value, wanted)? {
            None if self.is_convertible(ty, wanted) => {
                Ok(Some(self.values.expression(Kind::Operation(Operator::Cast, wanted, loc), wanted, &[value])?))
            }
            converted => Ok(converted),
        }
    }

    /// `value` as a field of type `ty` holds it: a `bits` is always held bit by bit.
    pub fn coerce_for_field(&mut self, value: Val, ty: Type, loc: Loc) -> Result<Option<Val>> {
        let Some(value) = self.coerce(value, ty, loc)? else { return Ok(None) };
        match self.types.shape(ty) {
            Shape::Bits(width) if !matches!(self.values.kind(value), Kind::Bits) => {
                let bits = (0..width).map(|index| self.bit_of(value, index)).collect::<Result<Vec<_>>>()?;
                Ok(Some(self.bits(&bits)?))
            }
            _ => Ok(Some(value)),
        }
    }

    pub fn bit_of(&mut self, value: Val, index: usize) -> Result<Val> {
        let node = *self.values.node(value);
        match node.kind {
            Kind::Unset => Ok(value),
            Kind::Int(int) => Ok(int_bit(int, index)),
            Kind::Bits if index < node.len() => Ok(self.values.item(&node, index)),
            _ if node.ty.0 == Type::BIT.0 => Ok(value),
            _ => self.values.intern(Kind::BitOf(index as u32), Type::BIT, &[value]),
        }
    }
}

/// Whether `int` is a signed or an unsigned number of `width` bits.
fn fits(int: i64, width: usize) -> bool {
    width >= 64 || int >> width == 0 || (width > 0 && int >> (width - 1) == -1)
}

fn int_bit(int: i64, index: usize) -> Val {
    Val::bit(index < 64 && int >> index & 1 == 1)
}
