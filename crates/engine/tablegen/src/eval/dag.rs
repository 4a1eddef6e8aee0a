//! The operators on dags, whose items are pairs of a value and its name, the operator's first.

use super::fold::{Folded, known};
use super::{Evaluator, Operation};
use crate::error::{Result, bail};
use crate::store::{Kind, Operator, Val};

const OPERATOR: usize = 0;
const OPERATOR_NAME: usize = 1;
const FIRST_ARGUMENT: usize = 2;

impl Evaluator {
    pub(super) fn make_dag(&mut self, operator: Val, arguments: Val, names: Val) -> Folded {
        let values = &self.store.values;
        let list = |value| if value == Val::UNSET { Some(None) } else { values.as_list(value).map(Some) };
        let (arguments, names) = (known!(list(arguments)), known!(list(names)));
        let count = known!(arguments.or(names)).len();
        if names.is_some_and(|names| names.len() != count) {
            return Ok(None);
        }
        let mut items = vec![operator, Val::UNSET];
        for index in 0..count {
            let [argument, name] = [arguments, names].map(|list| list.map_or(Val::UNSET, |list| list[index]));
            items.extend([argument, known!(self.as_dag_name(name))]);
        }
        self.spend(count)?;
        self.store.dag(&items).map(Some)
    }

    pub(super) fn dag_operation(&mut self, op: Operation, operands: &[Val]) -> Folded {
        let (store, values) = (&self.store, &self.store.values);
        let dag = known!(values.as_dag(operands[0]));
        let replaced = |position: usize, item: Val| {
            let mut items = dag.to_vec();
            items[position] = item;
            items
        };
        let items = match op.operator {
            Operator::GetDagOp => {
                let ty = values.ty(dag[OPERATOR]);
                if dag[OPERATOR] == Val::UNSET || store.is_a(ty, op.ty) {
                    return Ok(Some(dag[OPERATOR]));
                } else if !values.node(dag[OPERATOR]).is_concrete {
                    return Ok(None);
                }
                let (wanted, ty) = (store.show_type(op.ty), store.show_type(ty));
                bail!("Expected type '{wanted}', got '{ty}' in: !getdagop({})", store.show(operands[0]))
            }
            Operator::GetDagOpName => return Ok(Some(dag[OPERATOR_NAME])),
            Operator::GetDagName => return Ok(Some(dag[known!(self.argument_position(op, dag, operands[1])?) + 1])),
            Operator::GetDagArg => {
                let argument = dag[known!(self.argument_position(op, dag, operands[1])?)];
                return Ok(Some(if store.is_convertible(values.ty(argument), op.ty) { argument } else { Val::UNSET }));
            }
            Operator::SetDagOp if matches!(values.kind(operands[1]), Kind::Def(_)) => {
                let mut items = replaced(OPERATOR, operands[1]);
                items[OPERATOR_NAME] = Val::UNSET;
                items
            }
            Operator::SetDagOp => return Ok(None),
            Operator::SetDagOpName => replaced(OPERATOR_NAME, known!(self.as_dag_name(operands[1]))),
            Operator::SetDagArg => replaced(known!(self.argument_position(op, dag, operands[1])?), operands[2]),
            Operator::SetDagName => replaced(
                known!(self.argument_position(op, dag, operands[1])?) + 1,
                known!(self.as_dag_name(operands[2])),
            ),
            _ => known!(self.joined(operands[0], operands[1])?),
        };
        self.spend(items.len())?;
        self.store.dag(&items).map(Some)
    }

    fn joined(&self, left: Val, right: Val) -> Result<Option<Vec<Val>>> {
        let values = &self.store.values;
        let (first, second) = (known!(values.as_dag(left)), known!(values.as_dag(right)));
        match (values.kind(first[OPERATOR]), values.kind(second[OPERATOR])) {
            (Kind::Def(one), Kind::Def(other)) if one != other => {
                let (left, right) = (self.store.show(left), self.store.show(right));
                bail!("Concatenated Dag operators do not match: '{left}' vs. '{right}'")
            }
            (Kind::Def(_) | Kind::Unset, Kind::Def(_) | Kind::Unset) => {}
            _ => return Ok(None),
        }
        let mut items = [first, &second[FIRST_ARGUMENT..]].concat();
        for position in [OPERATOR, OPERATOR_NAME] {
            if items[position] == Val::UNSET {
                items[position] = second[position];
            }
        }
        Ok(Some(items))
    }

    fn as_dag_name(&self, name: Val) -> Option<Val> {
        (name == Val::UNSET || self.store.values.as_string(name).is_some()).then_some(name)
    }

    /// Where among the items the argument with this index or name is.
    fn argument_position(&self, op: Operation, dag: &[Val], key: Val) -> Result<Option<usize>> {
        let (values, operator) = (&self.store.values, op.operator.name());
        let arguments = dag[FIRST_ARGUMENT..].as_chunks::<2>().0;
        let index = if let Some(name) = values.as_string(key) {
            match arguments.iter().position(|&[_, other]| values.as_string(other) == Some(name)) {
                Some(index) => index,
                None => bail!("!{operator} key '{}' is not found", self.store.symbols.text(name)),
            }
        } else {
            let index = known!(values.as_int(key));
            match usize::try_from(index) {
                Ok(index) if index < arguments.len() => index,
                Ok(_) => bail!("!{operator} index {index} is out of range (dag has {} arguments)", arguments.len()),
                Err(_) => bail!("!{operator} index {index} is negative"),
            }
        };
        Ok(Some(FIRST_ARGUMENT + 2 * index))
    }
}
