//! Comparisons and selections whose outcome is known.

use std::cmp::Ordering;

use mlirs::WideInt;
use mlirs::pass::{Fold, Folded};
use mlirs::{Attribute, Type};

use super::super::{CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate, ExtSIOp, ExtUIOp, SelectOp};
use mlirs::support::numbers::{Constants, binary, bit, filled, is_one, is_poison, is_zero};
use mlirs::support::rewrite::{defined_by, other_side};

impl CmpIPredicate {
    pub(crate) fn is_signed(self) -> bool {
        matches!(self, Self::Slt | Self::Sle | Self::Sgt | Self::Sge)
    }

    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }

    /// Whether it holds of operands that are ordered so.
    pub(crate) fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// The predicate that holds just when this one does not.
    #[cfg(feature = "scf")]
    pub(crate) fn inverted(self) -> Self {
        match self {
            Self::Eq => Self::Ne,
            Self::Ne => Self::Eq,
            Self::Slt => Self::Sge,
            Self::Sle => Self::Sgt,
            Self::Sgt => Self::Sle,
            Self::Sge => Self::Slt,
            Self::Ult => Self::Uge,
            Self::Ule => Self::Ugt,
            Self::Ugt => Self::Ule,
            Self::Uge => Self::Ult,
        }
    }

    /// The predicate that says the same of exchanged operands.
    fn mirrored(self) -> Self {
        match self {
            Self::Eq | Self::Ne => self,
            Self::Slt => Self::Sgt,
            Self::Sle => Self::Sge,
            Self::Sgt => Self::Slt,
            Self::Sge => Self::Sle,
            Self::Ult => Self::Ugt,
            Self::Ule => Self::Uge,
            Self::Ugt => Self::Ult,
            Self::Uge => Self::Ule,
        }
    }
}

impl Fold for CmpIOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let (lhs, rhs, ty) = (self.lhs(), self.rhs(), self.result().ty());
        if lhs == rhs {
            return filled(*self, ty, &bit(self.predicate().accepts(Ordering::Equal))).map(Folded::from);
        }
        known[0].or(known[1])?;
        let predicate = self.predicate();
        if predicate == CmpIPredicate::Ne && is_zero(known[1]) {
            let extension = lhs.defining_op().filter(|op| op.is::<ExtSIOp>() || op.is::<ExtUIOp>());
            let source = extension.map_or(lhs, |extension| extension.operand(0));
            if source.ty() == ty {
                return Some(source.into());
            }
        }
        if predicate == CmpIPredicate::Eq && lhs.ty() == ty && is_one(known[1]) {
            return Some(lhs.into());
        }
        if known[1].is_none() {
            let exchanged = [rhs.id(), lhs.id()];
            return Some(Folded::in_place(move |module, op| {
                CmpIOp::set_predicate(module, op, predicate.mirrored());
                module.set_operands(op, &exchanged);
            }));
        }
        known[0]?.ty()?;
        binary(*self, known, |a: &WideInt, b| {
            Some(bit(predicate.accepts(if predicate.is_signed() { a.signed_cmp(b) } else { a.unsigned_cmp(b) })))
        })
    }
}

impl CmpFPredicate {
    /// Whether it holds of operands that are ordered so; `None` stands for a NaN on either side.
    pub(crate) fn accepts(self, order: Option<Ordering>) -> bool {
        let (if_unordered, if_ordered): (bool, fn(Ordering) -> bool) = match self {
            Self::AlwaysFalse => (false, |_| false),
            Self::Oeq => (false, Ordering::is_eq),
            Self::Ogt => (false, Ordering::is_gt),
            Self::Oge => (false, Ordering::is_ge),
            Self::Olt => (false, Ordering::is_lt),
            Self::Ole => (false, Ordering::is_le),
            Self::One => (false, Ordering::is_ne),
            Self::Ord => (false, |_| true),
            Self::Ueq => (true, Ordering::is_eq),
            Self::Ugt => (true, Ordering::is_gt),
            Self::Uge => (true, Ordering::is_ge),
            Self::Ult => (true, Ordering::is_lt),
            Self::Ule => (true, Ordering::is_le),
            Self::Une => (true, Ordering::is_ne),
            Self::Uno => (true, |_| false),
            Self::AlwaysTrue => (true, |_| true),
        };
        order.map_or(if_unordered, if_ordered)
    }
}

impl Fold for CmpFOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let order = match [known[0], known[1]].map(|constant| constant?.as_float()) {
            [Some(nan), _] | [_, Some(nan)] if nan.is_nan() => None,
            [Some(lhs), Some(rhs)] if lhs.format() == rhs.format() => lhs.compare(rhs),
            _ => return None,
        };
        Some(Attribute::bool(self.predicate().accepts(order)).into())
    }
}

impl Fold for SelectOp<'_> {
    fn fold(self, known: Constants<'_>) -> Option<Folded> {
        let (condition, if_true, if_false) = (self.condition(), self.true_value(), self.false_value());
        if if_true == if_false || is_one(known[0]) {
            return Some(if_true.into());
        }
        if is_zero(known[0]) || is_poison(known[1]) {
            return Some(if_false.into());
        }
        if is_poison(known[2]) {
            return Some(if_true.into());
        }
        if if_true.ty() == Type::I1 && is_one(known[1]) && is_zero(known[2]) {
            return Some(condition.into());
        }
        // Where the two choices are equal, either will do.
        if let Some(test) = defined_by::<CmpIOp>(condition)
            && other_side(*test, if_true) == Some(if_false)
            && test.predicate().is_equality()
        {
            return Some(if test.predicate() == CmpIPredicate::Ne { if_true } else { if_false }.into());
        }
        self.choose_elements(known).map(Folded::from)
    }
}

impl SelectOp<'_> {
    fn choose_elements(self, known: Constants<'_>) -> Option<Attribute> {
        let (conditions, ty) = (known[0]?.as_dense()?, self.result().ty());
        let choice = |at: usize| known[at]?.as_dense().filter(|dense| dense.ty() == ty);
        let choices = [choice(2)?, choice(1)?].map(|dense| (dense.is_splat(), dense.bytes()));
        let size = ty.element_type()?.packed_size()?;
        let mut bytes = Vec::new();
        for (index, &condition) in conditions.bytes().iter().enumerate() {
            let (is_splat, chosen) = &choices[usize::from(condition != 0)];
            let start = if *is_splat { 0 } else { index * size };
            bytes.extend(chosen.get(start..start + size)?);
        }
        Attribute::dense_from_bytes(self.context(), ty, bytes).ok()
    }
}
