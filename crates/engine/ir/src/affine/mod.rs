//! Affine expressions, maps and sets.

mod simplify;

use crate::uniquer::{AffineExpressions, FirstParent, Handle, Key, Uniquer, hash_of};

/// A uniqued affine expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineExpr(Handle<AffineExpressions>);

/// An operator of affine expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOperator {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

/// What an [`AffineExpr`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    /// `d0`.
    Dim(u32),
    /// `s0`.
    Symbol(u32),
    /// An integer.
    Constant(i64),
    /// An operator and its two sides.
    Binary(AffineOperator, AffineExpr, AffineExpr),
}

/// An expression, its depth, and what simplification knows of it.
pub(crate) type Entry = (AffineKind, u32, simplify::Facts);

pub(crate) static EXPRESSIONS: Uniquer<AffineExpressions> = Uniquer::new();

impl Key<Entry> for AffineKind {
    fn hash(&self) -> u64 {
        hash_of(self)
    }

    fn matches(&self, entry: &Entry) -> bool {
        entry.0 == *self
    }

    fn newest_child(&self) -> Option<&'static FirstParent> {
        None
    }
}

impl AffineExpr {
    /// Uniques an expression as it stands, with no simplification.
    pub fn new(kind: AffineKind) -> Self {
        let depth = match kind {
            AffineKind::Binary(_, left, right) => left.depth().max(right.depth()).saturating_add(1),
            _ => 1,
        };
        Self(EXPRESSIONS.intern(&kind, || (kind, depth, simplify::Facts::of(kind))))
    }

    /// What this expression is.
    pub fn kind(self) -> AffineKind {
        self.0.get().0
    }

    fn facts(self) -> simplify::Facts {
        self.0.get().2
    }

    #[doc(hidden)]
    pub fn depth(self) -> u32 {
        self.0.get().1
    }
}

/// `(d0, d1)[s0] -> (d0 + s0, d1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap<'a> {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// What they map to.
    pub results: &'a [AffineExpr],
}

impl AffineMap<'_> {
    /// Whether each dimension maps to itself.
    pub fn is_identity(&self) -> bool {
        self.results.len() == self.dims as usize
            && (0..).zip(self.results).all(|(dim, result)| result.kind() == AffineKind::Dim(dim))
    }
}

/// `(d0)[s0] : (d0 - s0 >= 0)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet<'a> {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// Each expression, and whether it must be zero rather than at least zero.
    pub constraints: &'a [(AffineExpr, bool)],
}
