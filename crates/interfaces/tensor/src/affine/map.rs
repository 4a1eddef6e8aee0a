//! An affine map that owns its results, and so can be built and changed.

use mlirs::{AffineExpr, AffineKind, AffineMap, Attribute};

use super::{Expr, constant, dim, symbol};

/// `(d0, d1)[s0] -> (d0 + s0, d1)`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Map {
    /// The number of dimensions.
    pub dims: usize,
    /// The number of symbols.
    pub symbols: usize,
    /// What they map to.
    pub results: Vec<AffineExpr>,
}

impl From<AffineMap<'_>> for Map {
    fn from(map: AffineMap<'_>) -> Self {
        Self::new(map.dims as usize, map.symbols as usize, map.results)
    }
}

impl From<&Map> for Attribute {
    fn from(map: &Map) -> Self {
        map.to_attribute()
    }
}

impl Map {
    /// A map with these results.
    pub fn new(dims: usize, symbols: usize, results: impl Into<Vec<AffineExpr>>) -> Self {
        Self { dims, symbols, results: results.into() }
    }

    /// The map in an attribute, if it holds one.
    #[inline]
    pub fn of(attribute: Attribute) -> Option<Self> {
        attribute.as_affine_map().map(Self::from)
    }

    /// A map with just the dimensions and symbols that `results` need.
    pub fn inferred(results: impl Into<Vec<AffineExpr>>) -> Self {
        let results = results.into();
        let parts = || results.iter().flat_map(|result| result.parts());
        let dims = parts().filter_map(Expr::as_dim).max().map_or(0, |last| last + 1);
        let symbols = parts().filter_map(Expr::as_symbol).max().map_or(0, |last| last + 1);
        Self { dims, symbols, results }
    }

    /// `() -> (value)`.
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, [constant(value)])
    }

    /// `(d0, d1) -> (d0, d1)`.
    pub fn identity(dims: usize) -> Self {
        Self::projection(dims, 0..dims)
    }

    /// The last `results` of `dims` dimensions, as in `(d0, d1, d2) -> (d1, d2)`.
    pub fn minor_identity(dims: usize, results: usize) -> Self {
        Self::projection(dims, dims.saturating_sub(results)..dims)
    }

    /// The dimensions at `positions`, out of `dims`.
    pub fn projection(dims: usize, positions: impl IntoIterator<Item = usize>) -> Self {
        Self { dims, symbols: 0, results: positions.into_iter().map(dim).collect() }
    }

    /// The map whose result `i` is the dimension `order[i]`.
    pub fn permutation(order: &[usize]) -> Self {
        Self::projection(order.len(), order.iter().copied())
    }

    /// The results of all `maps`, which share their dimensions and keep their symbols apart.
    pub fn concat<'a>(maps: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for map in maps {
            all.results.extend(map.results.iter().map(|result| result.shift(0, all.symbols)));
            all.dims = all.dims.max(map.dims);
            all.symbols += map.symbols;
        }
        all
    }

    /// A borrowed form, as the printer takes it.
    pub fn view(&self) -> AffineMap<'_> {
        AffineMap { dims: self.dims as u32, symbols: self.symbols as u32, results: &self.results }
    }

    /// The map as an attribute.
    pub fn to_attribute(&self) -> Attribute {
        Attribute::affine_map(self.view())
    }

    /// The number of dimensions and symbols.
    pub fn inputs(&self) -> usize {
        self.dims + self.symbols
    }

    /// The dimension or symbol that the operand at `position` binds.
    pub fn input(&self, position: usize) -> AffineExpr {
        if position < self.dims { dim(position) } else { symbol(position - self.dims) }
    }

    /// The position of the operand that `expr` is, if it is a dimension or a symbol.
    pub fn input_position(&self, expr: AffineExpr) -> Option<usize> {
        match expr.kind() {
            AffineKind::Dim(position) => Some(position as usize),
            AffineKind::Symbol(position) => Some(self.dims + position as usize),
            _ => None,
        }
    }

    /// The value, if the only result is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let [result] = self.results[..] { result.as_constant() } else { None }
    }

    /// The position of each result, if all are dimensions.
    pub fn dim_positions(&self) -> Option<Vec<usize>> {
        self.results.iter().map(|result| result.as_dim()).collect()
    }

    /// The first result that is the dimension at `position`.
    pub fn result_position(&self, position: usize) -> Option<usize> {
        self.results.iter().position(|result| result.as_dim() == Some(position))
    }

    /// Whether each dimension maps to itself.
    pub fn is_identity(&self) -> bool {
        self.view().is_identity()
    }

    /// Whether the results are the last dimensions, in order.
    pub fn is_minor_identity(&self) -> bool {
        self.dims >= self.results.len() && *self == Self::minor_identity(self.dims, self.results.len())
    }

    /// Whether the results are all the dimensions, each once.
    pub fn is_permutation(&self) -> bool {
        self.dims == self.results.len() && self.is_projected_permutation(false)
    }

    /// Whether the results are different dimensions or, if `allows_zero`, the constant 0.
    pub fn is_projected_permutation(&self, allows_zero: bool) -> bool {
        let mut is_seen = vec![false; self.dims];
        self.symbols == 0
            && self.results.len() <= self.dims
            && self.results.iter().all(|result| match result.as_dim() {
                Some(position) => is_seen.get_mut(position).is_some_and(|seen| !std::mem::replace(seen, true)),
                None => allows_zero && result.as_constant() == Some(0),
            })
    }

    /// Whether a result uses the dimension at `position`.
    pub fn uses_dim(&self, position: usize) -> bool {
        self.results.iter().any(|result| result.uses_dim(position))
    }

    /// For each dimension, and then each symbol, whether a result uses it.
    pub fn used_inputs(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.inputs()];
        for part in self.results.iter().flat_map(|result| result.parts()) {
            if let Some(used) = self.input_position(part).and_then(|position| is_used.get_mut(position)) {
                *used = true;
            }
        }
        is_used
    }

    /// For each dimension, whether no result uses it.
    pub fn unused_dims(&self) -> Vec<bool> {
        self.used_inputs()[..self.dims].iter().map(|is_used| !is_used).collect()
    }

    /// The same inputs with other results.
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self { dims: self.dims, symbols: self.symbols, results: results.into_iter().collect() }
    }

    /// The results at `positions`.
    pub fn select(&self, positions: impl IntoIterator<Item = usize>) -> Self {
        self.with_results(positions.into_iter().map(|position| self.results[position]))
    }

    /// Replaces dimensions and symbols by position, in a map that then has `dim_count` and `symbol_count` of them.
    pub fn replace(&self, dims: &[AffineExpr], symbols: &[AffineExpr], dim_count: usize, symbol_count: usize) -> Self {
        let results = self.results.iter().map(|result| result.replace(dims, symbols)).collect();
        Self { dims: dim_count, symbols: symbol_count, results }
    }

    /// Puts so many new dimensions and symbols before the others.
    pub fn shift(&self, dims: usize, symbols: usize) -> Self {
        let results = self.results.iter().map(|result| result.shift(dims, symbols)).collect();
        Self { dims: self.dims + dims, symbols: self.symbols + symbols, results }
    }

    /// This map applied to the results of `inner`. The symbols of `inner` come after its own.
    pub fn compose(&self, inner: &Self) -> Self {
        let inner = inner.shift(0, self.symbols);
        self.replace(&inner.results, &[], inner.dims, inner.symbols)
    }

    /// Gathers like terms in each result.
    pub fn simplify(&self) -> Self {
        self.with_results(self.results.iter().map(|result| result.simplify(self.dims, self.symbols)))
    }

    /// The value of each result, where the `inputs` that are known decide it.
    pub fn evaluate_partly(&self, inputs: &[Option<i64>]) -> Vec<Option<i64>> {
        let (dims, symbols) = inputs.split_at(self.dims.min(inputs.len()));
        self.results.iter().map(|result| result.evaluate(dims, symbols)).collect()
    }

    /// The results for these dimensions and symbols, unless one is missing or a divisor is zero.
    pub fn evaluate(&self, inputs: &[i64]) -> Option<Vec<i64>> {
        let inputs: Vec<_> = inputs.iter().copied().map(Some).collect();
        self.evaluate_partly(&inputs).into_iter().collect()
    }

    /// For each result, the item of its dimension, or `other` if it is not a dimension.
    pub fn permute<T: Clone>(&self, items: &[T], other: T) -> Vec<T> {
        let item = |result: &AffineExpr| result.as_dim().and_then(|position| items.get(position));
        self.results.iter().map(|result| item(result).unwrap_or(&other).clone()).collect()
    }

    /// For each dimension, the first result that is just that dimension.
    fn first_results(&self) -> Vec<Option<AffineExpr>> {
        let mut found = vec![None; self.dims];
        for (position, result) in self.results.iter().enumerate().rev() {
            if let Some(slot) = result.as_dim().and_then(|at| found.get_mut(at)) {
                *slot = Some(dim(position));
            }
        }
        found
    }

    /// The map from results back to dimensions, if every dimension is a result. Other results are ignored.
    pub fn inverse_permutation(&self) -> Option<Self> {
        let results = self.first_results().into_iter().collect::<Option<_>>()?;
        Some(Self { dims: self.results.len(), symbols: 0, results })
    }

    /// As [`inverse_permutation`](Self::inverse_permutation), with 0 for a dimension that is not a result.
    pub fn inverse_with_broadcast(&self) -> Self {
        let results = self.first_results().into_iter().map(|found| found.unwrap_or(constant(0))).collect();
        Self { dims: self.results.len(), symbols: 0, results }
    }

    /// Removes the dimensions that are flagged, reading each as 0, and renumbers the rest.
    pub fn drop_dims(&self, is_dropped: &[bool]) -> Self {
        let (dims, count) = renumbered(self.dims, dim, |position| is_dropped.get(position) != Some(&true));
        self.replace(&dims, &[], count, self.symbols)
    }

    /// Removes the dimensions that no result uses.
    pub fn compress_unused_dims(&self) -> Self {
        self.drop_dims(&self.unused_dims())
    }

    /// Removes the symbols that no result uses.
    pub fn compress_unused_symbols(&self) -> Self {
        let is_used = self.used_inputs();
        let (symbols, count) = renumbered(self.symbols, symbol, |position| is_used[self.dims + position]);
        self.replace(&[], &symbols, self.dims, count)
    }
}

/// The new name of each of `count` inputs, and how many are kept.
fn renumbered(count: usize, name: fn(usize) -> AffineExpr, keeps: impl Fn(usize) -> bool) -> (Vec<AffineExpr>, usize) {
    let mut kept = 0;
    let mut names = vec![constant(0); count];
    for position in (0..count).filter(|&position| keeps(position)) {
        names[position] = name(kept);
        kept += 1;
    }
    (names, kept)
}
