//! Rewriting a structured op so that it computes its inlined producers.

use hashbrown::{HashMap, HashSet};
use mlirs::dialects::{linalg, tensor};
use mlirs::interfaces::affine::{Expr, Map, dim};
use mlirs::interfaces::structured::{LoopNest, body, element_of, is_scalar, reads_operand};
use mlirs::lower::BuildOps;
use mlirs::pass::Rewriter;
use mlirs::support::rewrite::Mixed;
use mlirs::{AffineExpr, Attribute, DYNAMIC, Op, OpId, Type, Value, ValueId};

use super::facts::{Facts, Subscripts, Uniform};
use crate::formula::{Formula, Operation, Term, TermId, build_constant, position_in, scalar_constant};

/// Replaces `id` with a `linalg.generic`, and gives that. It changes nothing if there is nothing to inline.
pub(super) fn producers(rewriter: &mut Rewriter<'_>, id: OpId, facts: &Facts, inlined: &HashSet<OpId>) -> Option<OpId> {
    let op = rewriter.op(id);
    let own = facts.structured(id)?;
    let input_count = own.nest.input_count;
    let loop_count = own.nest.loop_count();
    let is_inlined = |input: Value<'_>| {
        !is_scalar(input.ty())
            && (facts.uniform(input).is_some() && !own.is_contraction
                || input.defining_op().is_some_and(|producer| inlined.contains(&producer.id())))
    };
    if !op.operands().take(input_count).any(is_inlined) {
        return None;
    }

    let outputs = op.operands().after(input_count).ids();
    let mut fusion = Fusion {
        facts,
        inlined,
        loop_count,
        output_count: outputs.len(),
        keeps_uniform_inputs: own.is_contraction,
        formula: Formula::default(),
        inputs: Vec::new(),
        captured: Vec::new(),
        elements: HashMap::new(),
    };
    let results = fusion.body(op, None)?;
    let Fusion { formula, inputs, captured, .. } = fusion;
    let (mut operands, mut maps): (Vec<ValueId>, Vec<Map>) =
        inputs.into_iter().map(|(input, subscripts)| (input, Map::new(loop_count, 0, &subscripts[..]))).unzip();

    // An input that is not read is there to give the size of a window.
    for position in (0..input_count).filter(|&position| !reads_operand(op, position)) {
        operands.push(op.operand(position).id());
        maps.push(own.nest.maps[position].clone());
    }
    let is_bounded =
        |position| maps.iter().chain(own.nest.output_maps()).any(|map| map.results.contains(&dim(position)));
    let unbounded: Vec<usize> = (0..loop_count).filter(|&position| !is_bounded(position)).collect();
    if unbounded.iter().any(|&position| own.sizes[position] == DYNAMIC) {
        return None;
    }
    if !unbounded.is_empty() {
        let sizes: Vec<Mixed> = unbounded.iter().map(|&position| own.sizes[position].into()).collect();
        operands.push(tensor::empty(rewriter, &sizes, Type::I8));
        maps.push(Map::projection(loop_count, unbounded));
    }

    let input_count = operands.len();
    operands.extend(&outputs);
    maps.extend_from_slice(own.nest.output_maps());
    let nest = LoopNest { maps, iterators: own.nest.iterators.clone(), input_count };
    let fused = linalg::build_generic(rewriter, &nest, &operands, |rewriter, elements| {
        let elements = [&elements[input_count..], &elements[..input_count]].concat();
        build(rewriter, &formula, &results, &elements, &captured)
    });
    rewriter.replace_op_with(id, fused);
    Some(fused)
}

fn build(
    rewriter: &mut Rewriter<'_>,
    formula: &Formula,
    results: &[TermId],
    elements: &[ValueId],
    captured: &[ValueId],
) -> Vec<ValueId> {
    let mut values = HashMap::<TermId, ValueId>::new();
    let is_needed = formula.needed_by(results.iter().copied());
    for (id, (term, ty)) in formula.terms().iter().enumerate().filter(|&(id, _)| is_needed[id]) {
        let value = match *term {
            Term::Constant(value) => build_constant(rewriter, value, *ty),
            Term::Argument(position) => captured[position],
            Term::Element(position) => elements[position],
            Term::Counter(position) => {
                let position = Attribute::integer(Type::I64, position as i64);
                rewriter.make_named(linalg::IndexOp::op_name(), &[], Type::INDEX, &[("dim", position)])
            }
            Term::Apply(ref operation) => {
                let operands: Vec<ValueId> = operation.operands.iter().map(|operand| values[operand]).collect();
                operation.build(rewriter, &operands, *ty)
            }
            Term::Gather { .. } => unreachable!("only a formula on buffers gathers"),
        };
        values.insert(id, value);
    }
    results.iter().map(|result| values[result]).collect()
}

/// The formula of a fused op. Its accesses are the op's destinations, and then `inputs`.
struct Fusion<'f> {
    facts: &'f Facts,
    inlined: &'f HashSet<OpId>,
    loop_count: usize,
    output_count: usize,
    keeps_uniform_inputs: bool,
    formula: Formula,
    inputs: Vec<(ValueId, Subscripts)>,
    captured: Vec<ValueId>,
    elements: HashMap<(ValueId, Subscripts), TermId>,
}

impl Fusion<'_> {
    /// What `op` yields: a producer for its element at `subscripts`, and the fused op itself in its own loops.
    fn body(&mut self, op: Op<'_>, subscripts: Option<&[AffineExpr]>) -> Option<Vec<TermId>> {
        let nest = &self.facts.structured(op.id())?.nest;
        let block = body(op);
        let mut terms = HashMap::<ValueId, TermId>::new();
        for argument in block.arguments().filter(|argument| argument.is_used()) {
            let position = argument.index();
            let term = match position.checked_sub(nest.input_count) {
                Some(output) => self.formula.add(Term::Element(output), argument.ty()),
                None => {
                    let read = self.facts.read_by(op, position, subscripts);
                    // A subscript that has become a bare counter would claim that its dimension bounds the loop.
                    let mut pairs = nest.maps[position].results.iter().zip(&read);
                    if pairs.any(|(before, after)| before.as_dim().is_none() && after.as_dim().is_some()) {
                        return None;
                    }
                    self.element(op.operand(position), read)?
                }
            };
            terms.insert(argument.id(), term);
        }
        for inner in block.ops() {
            let term_of = |operand: Value<'_>| terms.get(&operand.id()).copied().unwrap_or_else(|| self.outer(operand));
            let operands: Vec<TermId> = inner.operands().map(term_of).collect();
            if inner.is_terminator() {
                return Some(operands);
            }
            let result = inner.result(0);
            let term = if let Some(index) = inner.downcast::<linalg::IndexOp>() {
                let position = index.dim() as usize;
                let counter = subscripts.map_or(dim(position), |given| self.facts.counters(op.id(), given)[position]);
                self.formula.linear(counter, self.loop_count)?
            } else if let Some(value) = scalar_constant(result) {
                self.formula.add(Term::Constant(value), result.ty())
            } else {
                self.formula.add(Term::Apply(Operation::of(inner, operands)), result.ty())
            };
            terms.insert(result.id(), term);
        }
        None
    }

    fn outer(&mut self, value: Value<'_>) -> TermId {
        self.uniform(scalar_constant(value).map_or(Uniform::Value(value.id()), Uniform::Constant), value.ty())
    }

    fn uniform(&mut self, uniform: Uniform, ty: Type) -> TermId {
        let term = match uniform {
            Uniform::Constant(value) => Term::Constant(value),
            Uniform::Value(value) => Term::Argument(position_in(&mut self.captured, value)),
        };
        self.formula.add(term, ty)
    }

    fn element(&mut self, operand: Value<'_>, subscripts: Subscripts) -> Option<TermId> {
        let ty = element_of(operand.ty());
        if let Some(uniform) = self.facts.uniform(operand)
            && (is_scalar(operand.ty()) || !self.keeps_uniform_inputs)
        {
            return Some(self.uniform(uniform, ty));
        }
        let key = (operand.id(), subscripts);
        if let Some(&term) = self.elements.get(&key) {
            return Some(term);
        }
        let term = match operand.defining_op().filter(|op| self.inlined.contains(&op.id())) {
            Some(op) if op.has_regions() => self.body(op, Some(&key.1))?[0],
            Some(op) => self.element(op.operand(0), self.facts.read_by(op, 0, Some(&key.1)))?,
            None => {
                self.inputs.push(key.clone());
                self.formula.add(Term::Element(self.output_count + self.inputs.len() - 1), ty)
            }
        };
        self.elements.insert(key, term);
        Some(term)
    }
}
