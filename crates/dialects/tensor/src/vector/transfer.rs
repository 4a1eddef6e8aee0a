//! What `transfer_read` and `transfer_write` have in common.

use mlirs::interfaces::affine::{Expr, Map, constant};
use mlirs::support::numbers::index_of;
use mlirs::{Attribute, Op, Type, Value, Values};

use super::shape::{Dims, rank};
use super::*;

/// How many writes a fold or a pattern looks past, so that a long chain of them costs no more than its length.
pub(super) const MAX_SKIPPED_WRITES: usize = 64;

/// A `transfer_read` or a `transfer_write`.
#[derive(Clone, Copy, Debug)]
pub enum Transfer<'a> {
    /// A read.
    Read(TransferReadOp<'a>),
    /// A write.
    Write(TransferWriteOp<'a>),
}

macro_rules! either {
    ($transfer:expr, $op:ident => $value:expr) => {
        match $transfer {
            Transfer::Read($op) => $value,
            Transfer::Write($op) => $value,
        }
    };
}

impl<'a> Transfer<'a> {
    /// `op`, if it is a transfer.
    pub fn of(op: Op<'a>) -> Option<Self> {
        op.downcast().map(Self::Read).or_else(|| op.downcast().map(Self::Write))
    }

    /// The op.
    pub fn op(self) -> Op<'a> {
        either!(self, op => *op)
    }

    /// The buffer or tensor.
    pub fn base(self) -> Value<'a> {
        either!(self, op => op.base())
    }

    /// Where the box starts.
    pub fn indices(self) -> Values<'a> {
        either!(self, op => op.indices())
    }

    /// The vector that is read or written.
    pub fn vector(self) -> Value<'a> {
        match self {
            Self::Read(op) => op.vector(),
            Self::Write(op) => op.value_to_store(),
        }
    }

    /// Its own mask operand.
    pub fn mask(self) -> Option<Value<'a>> {
        either!(self, op => op.mask())
    }

    /// Whether it has a mask, of its own or from a `vector.mask`.
    pub fn is_masked(self) -> bool {
        self.mask().is_some() || masking_op(self.op()).is_some()
    }

    /// The permutation map, as an attribute.
    pub fn map_attribute(self) -> Attribute {
        either!(self, op => op.permutation_map())
    }

    /// From the dimensions of the base to those of the vector.
    pub fn map(self) -> Map {
        Map::of(self.map_attribute()).expect("the attribute is a map")
    }

    /// For each result of the map, the dimension of the base, or `None` where the vector repeats.
    pub fn base_dims(self) -> Vec<Option<usize>> {
        self.map().results.iter().map(|result| result.as_dim()).collect()
    }

    /// For each result of the map, whether the box is promised to fit.
    pub fn in_bounds(self) -> Vec<bool> {
        either!(self, op => op.in_bounds()).iter().map(|flag| flag.as_bool() == Some(true)).collect()
    }

    /// Whether some lane may be past the end.
    pub fn may_overrun(self) -> bool {
        self.in_bounds().contains(&false)
    }

    /// The size of the box in each dimension of the base.
    pub fn box_dims(self) -> Vec<Dim> {
        let mut sizes = vec![Dim::UNIT; self.indices().len()];
        for (along, dim) in self.base_dims().into_iter().zip(dims(self.vector().ty())) {
            if let Some(along) = along {
                sizes[along] = dim;
            }
        }
        sizes
    }

    /// Whether two transfers have the same box and order, leaving their bases and masks aside.
    pub fn has_same_place(self, other: Self) -> bool {
        self.indices().eq(other.indices())
            && self.vector().ty() == other.vector().ty()
            && self.map_attribute() == other.map_attribute()
    }

    /// Whether two transfers, given one base, would surely touch no element in common.
    pub fn is_disjoint_from(self, other: Self) -> bool {
        let ends_before = |start: Value<'_>, dim: Dim, next: Value<'_>| {
            let ends = index_of(start).zip(index_of(next));
            !dim.is_scalable && ends.is_some_and(|(start, next)| start.saturating_add(dim.size) <= next)
        };
        let mut sides = self.indices().zip(self.box_dims()).zip(other.indices().zip(other.box_dims()));
        sides.any(|((own, own_dim), (its, its_dim))| ends_before(own, own_dim, its) || ends_before(its, its_dim, own))
    }
}

/// The map that the syntax leaves out: the vector runs along the last dimensions. `None` if the base has too few.
pub(super) fn default_map(base: Type, vector: Type) -> Option<Map> {
    let results = rank(vector).checked_sub(rank(base.element_type_or_self()))?;
    if rank(base) == 0 && shape_of(vector) == [1] {
        return Some(Map::new(0, 0, [constant(0)]));
    }
    (results <= rank(base)).then(|| Map::minor_identity(rank(base), results))
}

/// The mask of a transfer: the vector's dimensions that do not repeat, in the base's order. `None` for an invalid map.
pub fn transfer_mask_type(vector: Type, map: &Map) -> Option<Type> {
    let lanes = dims(vector);
    let along = |dim: usize| map.result_position(dim).map(|at| lanes.get(at).copied());
    let mask: Dims = (0..map.dims).filter_map(along).collect::<Option<_>>()?;
    Some(vector_type(if mask.is_empty() { &[Dim::UNIT] } else { &mask }, Type::I1))
}
