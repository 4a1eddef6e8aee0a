//! What the body of a structured op computes, as plain data in which equal terms are one.

use std::hash::{Hash, Hasher};

use hashbrown::HashMap;
use mlirs::dialects::{arith, complex, math};
use mlirs::interfaces::affine::Flattened;
use mlirs::lower::BuildOps;
use mlirs::pass::is_memory_effect_free;
use mlirs::{AffineExpr, Attribute, Build, Op, OpName, OpState, Type, Value, ValueId};
use smallvec::SmallVec;

/// The position of a term in its formula.
pub(crate) type TermId = usize;

/// The cost of a function such as `exp`, where an addition costs one.
pub(crate) const FUNCTION_COST: usize = 16;
const DIVISION_COST: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Constant(Attribute),
    /// A value from outside the loops, by its position in a list that the formula's owner keeps.
    Argument(usize),
    /// The counter of a loop.
    Counter(usize),
    /// The current element of an access, by its position in a list that the formula's owner keeps.
    Element(usize),
    /// What is so many elements after the address that an argument holds.
    Gather {
        address: usize,
        offset: TermId,
    },
    Apply(Operation),
}

/// An op with one result, no region and no effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Operation {
    pub name: OpName,
    properties: SmallVec<[Option<Attribute>; 2]>,
    pub operands: SmallVec<[TermId; 3]>,
}

impl Operation {
    pub fn can_hold(op: Op<'_>) -> bool {
        op.results().len() == 1 && !op.has_regions() && op.name().spec().is_some() && is_memory_effect_free(op)
    }

    pub fn of(op: Op<'_>, operands: impl IntoIterator<Item = TermId>) -> Self {
        Self { name: op.name(), properties: op.properties().into(), operands: operands.into_iter().collect() }
    }

    pub fn build(&self, builder: &mut impl Build, operands: &[ValueId], ty: Type) -> ValueId {
        let mut state = OpState::new(self.name, builder.location());
        state.operands.extend_from_slice(operands);
        state.result_types.push(ty);
        if !self.properties.is_empty() {
            state.properties = self.properties[..].into();
        }
        let op = builder.create(&state);
        builder.result(op)
    }
}

/// Terms with their types, each after its operands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formula {
    terms: Vec<(Term, Type)>,
    positions: HashMap<(Term, Type), TermId>,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.terms == other.terms
    }
}

impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.hash(state);
    }
}

impl Formula {
    pub fn terms(&self) -> &[(Term, Type)] {
        &self.terms
    }

    pub fn term(&self, id: TermId) -> &Term {
        &self.terms[id].0
    }

    pub fn ty(&self, id: TermId) -> Type {
        self.terms[id].1
    }

    pub fn add(&mut self, term: Term, ty: Type) -> TermId {
        *self.positions.entry((term, ty)).or_insert_with_key(|key| {
            self.terms.push(key.clone());
            self.terms.len() - 1
        })
    }

    pub fn index(&mut self, value: i64) -> TermId {
        self.add(Term::Constant(Attribute::integer(Type::INDEX, value)), Type::INDEX)
    }

    /// `sum + index * factor`.
    pub fn add_product(&mut self, sum: TermId, index: TermId, factor: TermId) -> TermId {
        let is = |formula: &Self, id, number| matches!(formula.term(id), Term::Constant(value) if value.as_i64() == Some(number));
        let product =
            if is(self, factor, 1) { index } else { self.on_indices(arith::MulIOp::op_name(), index, factor) };
        if is(self, sum, 0) { product } else { self.on_indices(arith::AddIOp::op_name(), sum, product) }
    }

    fn on_indices(&mut self, name: OpName, left: TermId, right: TermId) -> TermId {
        let operation = Operation { name, properties: SmallVec::new(), operands: [left, right][..].into() };
        self.add(Term::Apply(operation), Type::INDEX)
    }

    /// The value of an expression in the counters of so many loops, if it is linear.
    pub fn linear(&mut self, expr: AffineExpr, loop_count: usize) -> Option<TermId> {
        let flat = Flattened::of(expr, loop_count).filter(|flat| !flat.has_locals())?;
        let mut sum = self.index(flat.offset());
        for (position, factor) in flat.input_factors() {
            let counter = self.add(Term::Counter(position), Type::INDEX);
            let factor = self.index(factor);
            sum = self.add_product(sum, counter, factor);
        }
        Some(sum)
    }

    pub fn operands(&self, id: TermId) -> &[TermId] {
        match self.term(id) {
            Term::Apply(operation) => &operation.operands,
            Term::Gather { offset, .. } => std::slice::from_ref(offset),
            _ => &[],
        }
    }

    /// For each term, whether one of `results` needs it.
    pub fn needed_by(&self, results: impl IntoIterator<Item = TermId>) -> Vec<bool> {
        let mut is_needed = vec![false; self.terms.len()];
        results.into_iter().for_each(|result| is_needed[result] = true);
        for id in (0..self.terms.len()).rev() {
            if is_needed[id] {
                self.operands(id).iter().for_each(|&operand| is_needed[operand] = true);
            }
        }
        is_needed
    }
}

/// The position of `item` in `list`, at whose end it is put if it is new.
pub(crate) fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// The number that `value` is, if an `arith.constant` makes it.
pub(crate) fn scalar_constant(value: Value<'_>) -> Option<Attribute> {
    let constant = value.defining_op()?.downcast::<arith::ConstantOp>()?;
    value.ty().is_int_or_index_or_float().then(|| constant.value())
}

pub(crate) fn build_constant(builder: &mut impl Build, value: Attribute, ty: Type) -> ValueId {
    builder.make_named(arith::ConstantOp::op_name(), &[], ty, &[("value", value)])
}

/// Whether an op of this kind divides integers, and so may trap.
pub(crate) fn divides_integers(name: OpName) -> bool {
    use arith::{CeilDivSIOp, CeilDivUIOp, DivSIOp, DivUIOp, FloorDivSIOp, RemSIOp, RemUIOp};
    let plain = [DivSIOp::op_name(), DivUIOp::op_name(), RemSIOp::op_name(), RemUIOp::op_name()];
    plain.contains(&name) || [CeilDivSIOp::op_name(), CeilDivUIOp::op_name(), FloorDivSIOp::op_name()].contains(&name)
}

/// Roughly how long an op of this kind takes, where an addition takes one.
pub(crate) fn cost_of(name: OpName) -> usize {
    if name.namespace() == arith::DIALECT.name() {
        return match name {
            _ if name == arith::ConstantOp::op_name() => 0,
            _ if name == arith::DivFOp::op_name() => DIVISION_COST,
            _ if name == arith::RemFOp::op_name() || divides_integers(name) => FUNCTION_COST,
            _ => 1,
        };
    }
    if name.namespace() == math::DIALECT.name() {
        let simple = [math::AbsFOp::op_name(), math::AbsIOp::op_name(), math::FmaOp::op_name()];
        return match name {
            _ if simple.contains(&name) => 1,
            _ if name == math::SqrtOp::op_name() => DIVISION_COST,
            _ => FUNCTION_COST,
        };
    }
    if name.namespace() == complex::DIALECT.name() { FUNCTION_COST } else { 1 }
}
