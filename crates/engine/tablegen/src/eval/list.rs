//! The operators on lists.

use super::fold::{Folded, known};
use super::{Evaluator, Operation, Resolver, Target};
use crate::error::{Result, bail};
use crate::limits::{MAX_LIST_LENGTH, MAX_STEPS};
use crate::store::{Kind, Operator, Type, Val};

impl Evaluator {
    fn list_of(&mut self, element: Type, items: &[Val]) -> Folded {
        self.spend(items.len())?;
        self.store.list(element, items).map(Some)
    }

    pub(super) fn list_operation(&mut self, op: Operation, operands: &[Val]) -> Folded {
        let values = &self.store.values;
        if op.operator == Operator::ListSplat {
            let count = known!(values.as_int(operands[1]));
            if count < 0 {
                bail!("!listsplat count {count} is negative");
            }
            let count = usize::try_from(count).unwrap_or(usize::MAX);
            MAX_LIST_LENGTH.check(count)?;
            let element = if operands[0] == Val::UNSET {
                known!(self.store.types.element(op.ty))
            } else {
                values.ty(operands[0])
            };
            return self.list_of(element, &vec![operands[0]; count]);
        }
        let list = known!(values.as_list(operands[0]));
        let mut element = known!(self.store.types.element(values.ty(operands[0])));
        let mut work = 0;
        let items = match op.operator {
            // Like a bad index, an empty list may be in a branch that is never taken.
            Operator::Head => return Ok(list.first().copied()),
            Operator::Tail => known!(list.get(1..)).to_vec(),
            Operator::Element => return Ok(self.element(list, operands[1])),
            Operator::Slice => {
                let indices = known!(values.as_list(operands[1]));
                known!(indices.iter().map(|&index| self.element(list, index)).collect())
            }
            Operator::ListConcat => [list, known!(values.as_list(operands[1]))].concat(),
            Operator::ListRemove => {
                let removed = known!(values.as_list(operands[1]));
                work = list.len().saturating_mul(removed.len());
                MAX_STEPS.check(work)?;
                let is_removed = |item| {
                    removed.iter().any(|&other| self.comparison(Operator::Eq, item, other) == Some(Val::bit(true)))
                };
                list.iter().copied().filter(|&item| !is_removed(item)).collect()
            }
            _ => {
                let Some(inner) = self.store.types.element(element) else { return Ok(Some(operands[0])) };
                element = inner;
                let mut flat = Vec::new();
                for &item in list {
                    flat.extend_from_slice(known!(values.as_list(item)));
                    MAX_LIST_LENGTH.check(flat.len())?;
                }
                flat
            }
        };
        self.spend(work)?;
        self.list_of(element, &items)
    }

    /// An index out of range is no error yet: it may be in a branch that is never taken.
    fn element(&self, list: &[Val], index: Val) -> Option<Val> {
        list.get(usize::try_from(self.store.values.as_int(index)?).ok()?).copied()
    }

    pub(super) fn range(&mut self, operator: Operator, operands: &[Val]) -> Folded {
        let int = |index: usize| self.store.values.as_int(operands[index]).map(i128::from);
        let (start, mut end) = (known!(int(0)), known!(int(1)));
        let step = if operator == Operator::Range {
            known!(int(2))
        } else if start <= end {
            1
        } else {
            -1
        };
        if operator == Operator::InclusiveRange {
            end += step;
        }
        if step == 0 {
            bail!("Step of !range can't be 0");
        }
        let count = ((end - start + step - step.signum()) / step).max(0);
        MAX_LIST_LENGTH.check(usize::try_from(count).unwrap_or(usize::MAX))?;
        let items: Vec<Val> = (0..count).map(|index| self.store.values.int((start + index * step) as i64)).collect();
        self.list_of(Type::INT, &items)
    }

    /// `!foreach`, `!filter` or `!foldl`.
    pub(super) fn iterate(&mut self, op: Operation, operands: &[Val], target: Target) -> Folded {
        let (sequence, body) = (operands[1], operands[operands.len() - 1]);
        let kind = self.store.values.kind(sequence);
        if !matches!((kind, op.operator), (Kind::List, _) | (Kind::Dag, Operator::Foreach)) {
            return Ok(None);
        }
        let resolver = &mut self.body_resolver(&operands[op.operator.binders()], target);
        if kind == Kind::Dag {
            return self.map_dag(sequence, body, resolver).map(Some);
        }
        let items = self.store.values.items(sequence).to_vec();
        self.spend(items.len())?;
        if op.operator == Operator::Foldl {
            let mut accumulator = operands[0];
            for item in items {
                resolver.rebind(0, accumulator);
                resolver.rebind(1, item);
                accumulator = self.resolve(body, resolver)?;
            }
            return Ok(Some(accumulator));
        }
        let mut results = Vec::with_capacity(items.len());
        for item in items {
            resolver.rebind(0, item);
            let result = self.resolve(body, resolver)?;
            if op.operator == Operator::Foreach {
                results.push(result);
            } else if known!(self.store.values.as_int(result)) != 0 {
                results.push(item);
            }
        }
        self.list_of(known!(self.store.types.element(op.ty)), &results)
    }

    /// Evaluates `body` for the operator and each argument, going into arguments that are dags.
    fn map_dag(&mut self, dag: Val, body: Val, resolver: &mut Resolver) -> Result<Val> {
        self.descend()?;
        let mut items = self.store.values.items(dag).to_vec();
        for (index, item) in items.iter_mut().step_by(2).enumerate() {
            *item = if index > 0 && self.store.values.kind(*item) == Kind::Dag {
                self.map_dag(*item, body, resolver)?
            } else {
                resolver.rebind(0, *item);
                self.resolve(body, resolver)?
            };
        }
        self.depth -= 1;
        self.store.dag(&items)
    }
}
