//! A map with the values that it is applied to.

use hashbrown::HashMap;
use mlirs::interfaces::affine::{Expr, Map, constant, dim, symbol};
use mlirs::support::numbers::index_of;
use mlirs::support::rewrite::{Mixed, defined_by};
use mlirs::{AffineExpr, AffineKind, AffineOperator, Attribute, Module, Op, Value, ValueId, Values};

use super::{AffineApplyOp, AffineDelinearizeIndexOp, is_valid_dim, is_valid_symbol};

/// Composition stops where a result would have more parts than this, since it can double at each step.
const MAX_PARTS: usize = 256;

/// The most ops that one composition looks through.
const MAX_STEPS: usize = 1000;

/// A map, and a value for each of its dimensions and then each of its symbols.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueMap {
    /// The map.
    pub map: Map,
    /// Its inputs.
    pub operands: Vec<ValueId>,
}

impl ValueMap {
    /// `map` applied to `operands`.
    pub fn new(map: Map, operands: impl Into<Vec<ValueId>>) -> Self {
        Self { map, operands: operands.into() }
    }

    /// `map` applied to `operands`, of which the static ones become part of it.
    pub fn from_mixed(map: &Map, operands: &[Mixed]) -> Self {
        let mut inputs = Inputs::default();
        let mut names = Vec::new();
        for (position, &operand) in operands.iter().enumerate() {
            names.push(match operand {
                Mixed::Static(number) => constant(number),
                Mixed::Dynamic(value) => inputs.push(value, position >= map.dims),
            });
        }
        inputs.bind(map, &names)
    }

    pub(super) fn of(map: Option<Attribute>, operands: Values<'_>) -> Self {
        Self::new(map.and_then(Map::of).unwrap_or_default(), operands.ids())
    }

    /// The map and operands of an `affine.apply`, `affine.min` or `affine.max`.
    pub fn of_op(op: Op<'_>) -> Self {
        Self::of(op.attribute("map"), op.operands())
    }

    /// The same operands with other results.
    pub fn with_results(&self, results: impl IntoIterator<Item = AffineExpr>) -> Self {
        Self::new(self.map.with_results(results), self.operands.clone())
    }

    /// The results of all `parts`, each with its own operands.
    pub fn concat<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut inputs = Inputs::default();
        let mut results = Vec::new();
        for part in parts {
            results.extend(inputs.append(part));
        }
        inputs.with_results(results)
    }

    /// Makes each operand that may be a symbol one, puts constants into the map, and drops repeated and unused operands.
    pub fn canonicalize(&mut self, module: &Module) {
        if self.operands.is_empty() {
            return;
        }
        let was_symbol = |position: usize| position >= self.map.dims;
        let is_symbol = |(position, &value): (usize, &ValueId)| {
            let value = module.value(value);
            is_valid_symbol(value) || (was_symbol(position) && !is_valid_dim(value))
        };
        let are_symbols: Vec<bool> = self.operands.iter().enumerate().map(is_symbol).collect();
        // An operand that changes sides goes after those that were there.
        let mut order: Vec<usize> = (0..self.operands.len()).collect();
        order.sort_by_key(|&position| are_symbols[position] != was_symbol(position));
        let mut inputs = Inputs::default();
        let mut names = vec![constant(0); order.len()];
        for position in order {
            names[position] = inputs.push(self.operands[position], are_symbols[position]);
        }
        *self = inputs.bind(&self.map, &names).compacted(module);
    }

    fn compacted(&self, module: &Module) -> Self {
        let mut inputs = Inputs::default();
        let mut known = HashMap::new();
        let mut names = Vec::new();
        for (position, (&value, is_used)) in self.operands.iter().zip(self.map.used_inputs()).enumerate() {
            let is_symbol = position >= self.map.dims;
            names.push(match index_of(module.value(value)) {
                _ if !is_used => constant(0),
                Some(number) if is_symbol => constant(number),
                _ => *known.entry((value, is_symbol)).or_insert_with(|| inputs.push(value, is_symbol)),
            });
        }
        inputs.bind(&self.map, &names)
    }

    /// Takes in the `affine.apply` ops that define the operands, then canonicalizes and simplifies.
    pub fn compose(&mut self, module: &Module) {
        let is_computed = |&value: &ValueId| {
            let op = module.value(value).defining_op();
            op.is_some_and(|op| op.is::<AffineApplyOp>() || op.is::<AffineDelinearizeIndexOp>())
        };
        if self.operands.iter().any(is_computed) {
            *self = Composition::run(self, module);
        }
        self.canonicalize(module);
        self.map = self.map.simplify();
    }

    /// [Composes](Self::compose) and canonicalizes, which drops the operands that simplifying has left unused.
    pub fn composed(mut self, module: &Module) -> Self {
        self.compose(module);
        self.canonicalize(module);
        self
    }

    pub(super) fn uses_apply(&self, module: &Module) -> bool {
        self.operands.iter().any(|&value| defined_by::<AffineApplyOp>(module.value(value)).is_some())
    }

    /// The value of each result that constant operands decide.
    pub fn constant_results(&self, module: &Module) -> Vec<Option<i64>> {
        let constants: Vec<_> = self.operands.iter().map(|&value| index_of(module.value(value))).collect();
        self.map.evaluate_partly(&constants)
    }
}

/// The operands of a map that is being put together.
#[derive(Default)]
pub(super) struct Inputs {
    dims: Vec<ValueId>,
    symbols: Vec<ValueId>,
}

impl Inputs {
    /// Adds an operand, and returns its name.
    pub(super) fn push(&mut self, value: ValueId, is_symbol: bool) -> AffineExpr {
        if is_symbol {
            self.symbols.push(value);
            symbol(self.symbols.len() - 1)
        } else {
            self.dims.push(value);
            dim(self.dims.len() - 1)
        }
    }

    /// Adds the operands of `part`, and returns its results in terms of them.
    pub(super) fn append(&mut self, part: &ValueMap) -> Vec<AffineExpr> {
        let results = part.map.shift(self.dims.len(), self.symbols.len()).results;
        let (dims, symbols) = part.operands.split_at(part.map.dims);
        self.dims.extend(dims);
        self.symbols.extend(symbols);
        results
    }

    /// `map`, whose inputs get `names`.
    fn bind(self, map: &Map, names: &[AffineExpr]) -> ValueMap {
        let (dims, symbols) = names.split_at(map.dims);
        self.with_results(map.results.iter().map(|result| result.replace(dims, symbols)).collect())
    }

    pub(super) fn with_results(self, results: Vec<AffineExpr>) -> ValueMap {
        ValueMap::new(Map::new(self.dims.len(), self.symbols.len(), results), [self.dims, self.symbols].concat())
    }
}

/// A map whose operands are being replaced by what defines them. One that has been replaced is left unused.
struct Composition<'m> {
    module: &'m Module,
    inputs: Inputs,
    results: Vec<AffineExpr>,
}

impl<'m> Composition<'m> {
    fn run(start: &ValueMap, module: &'m Module) -> ValueMap {
        let mut inputs = Inputs::default();
        let results = inputs.append(start);
        let mut this = Self { module, inputs, results };
        for _ in 0..MAX_STEPS {
            if !this.used_inputs().into_iter().any(|name| this.expand(name).is_some()) {
                break;
            }
        }
        this.inputs.with_results(this.results)
    }

    fn parts(&self) -> impl Iterator<Item = AffineExpr> {
        self.results.iter().flat_map(|result| result.parts())
    }

    /// The dimensions and then the symbols that the results use.
    fn used_inputs(&self) -> Vec<AffineExpr> {
        let mut names: Vec<_> = self.parts().filter(|&part| self.value(part).is_some()).collect();
        names.sort_by_key(|name| (name.as_symbol(), name.as_dim()));
        names.dedup();
        names
    }

    fn value(&self, name: AffineExpr) -> Option<Value<'m>> {
        match name.kind() {
            AffineKind::Dim(position) => Some(self.module.value(self.inputs.dims[position as usize])),
            AffineKind::Symbol(position) => Some(self.module.value(self.inputs.symbols[position as usize])),
            _ => None,
        }
    }

    fn expand(&mut self, name: AffineExpr) -> Option<()> {
        let op = self.value(name)?.defining_op()?;
        if let Some(split) = op.downcast::<AffineDelinearizeIndexOp>() {
            return self.rejoin(name, split);
        }
        op.downcast::<AffineApplyOp>().filter(|_| !may_be_cyclic(op))?;
        let mut inner = ValueMap::of_op(op);
        inner.canonicalize(self.module);
        let growth = inner.map.results.first()?.parts().count() - 1;
        let size = |result: &AffineExpr| result.parts().map(|part| 1 + usize::from(part == name) * growth).sum();
        if growth > 0 && self.results.iter().map(size).any(|size: usize| size > MAX_PARTS) {
            return None;
        }
        let expr = self.inputs.append(&inner)[0];
        let replace = |result: &AffineExpr| result.substitute(&|part| (part == name).then_some(expr));
        let results: Vec<_> = self.results.iter().map(replace).collect();
        results.iter().all(|&result| is_affine(result)).then(|| self.results = results)
    }

    /// Replaces a sum of all the digits of an index, each times its stride, with that index.
    fn rejoin(&mut self, last: AffineExpr, split: AffineDelinearizeIndexOp<'m>) -> Option<()> {
        if !split.dynamic_basis().is_empty() || self.value(last) != split.results().next_back() || may_be_cyclic(*split)
        {
            return None;
        }
        let names = self.used_inputs();
        let mut sizes = split.static_basis().integers().rev();
        let mut stride = 1i64;
        let mut terms = Vec::new();
        let mut is_symbol = false;
        for digit in split.results().rev() {
            let name = *names.iter().rfind(|&&name| self.value(name) == Some(digit))?;
            is_symbol |= name.as_symbol().is_some();
            terms.push(name * constant(stride));
            stride = stride.checked_mul(sizes.next().unwrap_or(1))?;
        }
        let whole = self.inputs.push(split.linear_index().id(), is_symbol);
        let results: Vec<_> = self.results.iter().map(|&result| replace_terms(result, &terms, whole)).collect();
        (results != self.results).then(|| self.results = results)
    }
}

/// Whether no factor or divisor has become a dimension where the syntax of maps forbids one.
fn is_affine(expr: AffineExpr) -> bool {
    expr.parts().all(|part| match part.kind() {
        AffineKind::Binary(AffineOperator::Add, ..) => true,
        AffineKind::Binary(AffineOperator::Mul, left, right) => left.is_symbolic() || right.is_symbolic(),
        AffineKind::Binary(_, _, divisor) => divisor.is_symbolic(),
        _ => true,
    })
}

/// Whether `op` uses what comes later in its block, as one op of each cycle in a graph region does.
pub(super) fn may_be_cyclic(op: Op<'_>) -> bool {
    op.operands().filter_map(Value::defining_op).any(|source| source.block() == op.block() && !source.is_before(op))
}

/// Replaces `terms` with `whole` in each sum that has them all.
fn replace_terms(expr: AffineExpr, terms: &[AffineExpr], whole: AffineExpr) -> AffineExpr {
    expr.substitute(&|sum| {
        sum.as_binary(AffineOperator::Add)?;
        let mut rest = Vec::new();
        let mut head = sum;
        while let Some((left, right)) = head.as_binary(AffineOperator::Add) {
            rest.push(right);
            head = left;
        }
        rest.push(head);
        for term in terms {
            rest.remove(rest.iter().position(|other| other == term)?);
        }
        Some(rest.into_iter().rev().fold(whole, |sum, term| sum + replace_terms(term, terms, whole)))
    })
}
