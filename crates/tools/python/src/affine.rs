//! Affine expressions. Maps and sets are held as their attributes.

use hashbrown::HashMap;
use mlirs::interfaces::affine::Map;
use mlirs::text::MAX_NESTING;
use mlirs::{AffineExpr, AffineKind, AffineMap, AffineOperator, IntegerSet};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::attributes::{self, Made};
use crate::context::{Context, too_deep};
use crate::errors::internal_error;
use crate::job::on_large_stack;

/// The most terms that an expression may have when it is written out.
const MAX_TERMS: u64 = 1 << 20;

const OPERATORS: [(&str, AffineOperator); 5] = [
    ("add", AffineOperator::Add),
    ("mul", AffineOperator::Mul),
    ("mod", AffineOperator::Mod),
    ("floordiv", AffineOperator::FloorDiv),
    ("ceildiv", AffineOperator::CeilDiv),
];

/// What an `mlirs.ir.AffineExpr` holds.
#[pyclass(frozen, eq, hash, from_py_object, module = "mlirs._native")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Expr(pub AffineExpr);

/// How many terms an expression has when it is written out, and how many dimensions and symbols it needs.
fn measure(root: AffineExpr) -> (u64, u32, u32) {
    let mut terms: HashMap<AffineExpr, u64> = HashMap::new();
    let mut needs = [0, 0];
    let mut pending = vec![root];
    while let Some(&expr) = pending.last() {
        match expr.kind() {
            AffineKind::Binary(_, left, right) => match (terms.get(&left), terms.get(&right)) {
                (Some(&left), Some(&right)) => _ = terms.insert(expr, left.saturating_add(right)),
                (None, _) => pending.push(left),
                (_, None) => pending.push(right),
            },
            leaf => {
                match leaf {
                    AffineKind::Dim(position) => needs[0] = needs[0].max(position.saturating_add(1)),
                    AffineKind::Symbol(position) => needs[1] = needs[1].max(position.saturating_add(1)),
                    _ => {}
                }
                terms.insert(expr, 1);
            }
        }
        pending.pop_if(|top| terms.contains_key(top));
    }
    (terms[&root], needs[0], needs[1])
}

/// Runs what recurses over an expression on a stack that holds it.
fn recursing<R: Send>(depth: u32, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    if depth < 64 { Ok(work()) } else { on_large_stack(work).map_err(internal_error) }
}

fn check_inputs(dims: u32, symbols: u32, exprs: impl Iterator<Item = AffineExpr>) -> PyResult<()> {
    const MAX_INPUTS: u32 = 1 << 20;
    if dims.max(symbols) > MAX_INPUTS {
        return Err(PyValueError::new_err(format!("there can be at most {MAX_INPUTS} dimensions or symbols")));
    }
    match exprs.map(measure).all(|(_, needed_dims, needed_symbols)| needed_dims <= dims && needed_symbols <= symbols) {
        true => Ok(()),
        false => Err(PyValueError::new_err(format!(
            "an expression uses more than the {dims} dimensions and {symbols} symbols that there are"
        ))),
    }
}

#[pymethods]
impl Expr {
    #[staticmethod]
    fn constant(value: i64) -> Self {
        Self(AffineExpr::constant(value))
    }

    #[staticmethod]
    fn dim(position: u32) -> Self {
        Self(AffineExpr::new(AffineKind::Dim(position)))
    }

    #[staticmethod]
    fn symbol(position: u32) -> Self {
        Self(AffineExpr::new(AffineKind::Symbol(position)))
    }

    #[staticmethod]
    fn binary(kind: &str, left: Self, right: Self) -> PyResult<Self> {
        let operator = OPERATORS.iter().find(|&&(name, _)| name == kind);
        let &(_, operator) = operator.ok_or_else(|| PyValueError::new_err(format!("no operator is '{kind}'")))?;
        let expr = recursing(left.0.depth().max(right.0.depth()), || AffineExpr::binary(operator, left.0, right.0))?;
        if expr.depth() > MAX_NESTING {
            return Err(too_deep("affine expressions"));
        }
        if expr.depth() > MAX_TERMS.ilog2() && measure(expr).0 > MAX_TERMS {
            return Err(PyValueError::new_err(format!("an affine expression can have at most {MAX_TERMS} terms")));
        }
        Ok(Self(expr))
    }

    /// Its kind, then what that has.
    #[getter]
    fn parts<'py>(&self, py: Python<'py>) -> Made<'py> {
        match self.0.kind() {
            AffineKind::Dim(position) => ("dim", position).into_bound_py_any(py),
            AffineKind::Symbol(position) => ("symbol", position).into_bound_py_any(py),
            AffineKind::Constant(value) => ("constant", value).into_bound_py_any(py),
            AffineKind::Binary(operator, left, right) => {
                let name = OPERATORS.iter().find(|&&(_, known)| known == operator).map(|&(name, _)| name);
                (name, Self(left), Self(right)).into_bound_py_any(py)
            }
        }
    }

    fn simplify(&self, dims: u32, symbols: u32) -> PyResult<Self> {
        check_inputs(dims, symbols, [self.0].into_iter())?;
        recursing(self.0.depth(), || Self(Map::new(dims as usize, symbols as usize, [self.0]).simplify().results[0]))
    }

    fn __str__(&self) -> PyResult<String> {
        let map = recursing(self.0.depth(), || AffineMap { dims: 0, symbols: 0, results: &[self.0] }.to_string())?;
        Ok(map
            .trim_start_matches("affine_map<() -> ")
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(")>"))
            .unwrap_or(&map)
            .into())
    }
}

#[pyfunction]
pub fn affine_map_attr<'py>(
    py: Python<'py>,
    dims: u32,
    symbols: u32,
    results: Vec<Expr>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let results: Vec<AffineExpr> = results.iter().map(|result| result.0).collect();
    check_inputs(dims, symbols, results.iter().copied())?;
    let map = mlirs::Attribute::affine_map(AffineMap { dims, symbols, results: &results });
    attributes::wrap(&Context::resolve(py, context)?, map)
}

#[pyfunction]
pub fn integer_set_attr<'py>(
    py: Python<'py>,
    dims: u32,
    symbols: u32,
    constraints: Vec<(Expr, bool)>,
    context: Option<Bound<'py, Context>>,
) -> Made<'py> {
    let constraints: Vec<(AffineExpr, bool)> = constraints.iter().map(|&(expr, is_eq)| (expr.0, is_eq)).collect();
    check_inputs(dims, symbols, constraints.iter().map(|constraint| constraint.0))?;
    let set = mlirs::Attribute::integer_set(IntegerSet { dims, symbols, constraints: &constraints });
    attributes::wrap(&Context::resolve(py, context)?, set)
}
