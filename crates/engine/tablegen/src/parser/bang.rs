//! The syntax and the types of the bang operators.

use super::Parser;
use super::scope::Scope;
use crate::error::{Result, bail};
use crate::eval::Operation;
use crate::sources::Loc;
use crate::store::{Operator, Shape, Symbol, Type, Val};

/// What an operand has to be.
#[derive(Clone, Copy)]
enum Want {
    Any,
    Int,
    String,
    Dag,
    Record,
    List,
    /// A string, a list or a dag.
    Sized,
    /// An index or a name.
    Key,
}

/// The operands that an operator requires, those that may follow, and its result.
type Signature = (&'static [Want], &'static [Want], Type);

/// The signature of an operator whose operands are independent. [`Type::NONE`] stands for a result that depends on them.
fn signature(operator: Operator) -> Signature {
    use Operator as O;
    use Want::*;
    match operator {
        O::Cast => (&[Any], &[], Type::NONE),
        O::IsA | O::Initialized => (&[Any], &[], Type::INT),
        O::Repr => (&[Any], &[], Type::STRING),
        O::Exists => (&[String], &[], Type::INT),
        O::Instances => (&[], &[String], Type::NONE),
        O::Not | O::LogTwo => (&[Int], &[], Type::INT),
        O::Size | O::Empty => (&[Sized], &[], Type::INT),
        O::ToLower | O::ToUpper => (&[String], &[], Type::STRING),
        O::Head | O::Tail | O::ListFlatten => (&[List], &[], Type::NONE),
        O::Match => (&[String, String], &[], Type::BIT),
        O::Interleave => (&[List, String], &[], Type::STRING),
        O::ListSplat => (&[Any, Int], &[], Type::NONE),
        O::Substr => (&[String, Int], &[Int], Type::STRING),
        O::Find => (&[String, String], &[Int], Type::INT),
        O::Subst => (&[Any, Any, Any], &[], Type::NONE),
        O::Range => (&[Any], &[Int, Int], Type::NONE),
        O::Dag => (&[Any, List, List], &[], Type::DAG),
        O::GetDagOp => (&[Dag], &[], Type::NONE),
        O::GetDagOpName => (&[Dag], &[], Type::STRING),
        O::GetDagArg => (&[Dag, Key], &[], Type::NONE),
        O::GetDagName => (&[Dag, Int], &[], Type::STRING),
        O::SetDagOp => (&[Dag, Record], &[], Type::DAG),
        O::SetDagOpName => (&[Dag, String], &[], Type::DAG),
        O::SetDagArg => (&[Dag, Key, Any], &[], Type::DAG),
        O::SetDagName => (&[Dag, Key, String], &[], Type::DAG),
        _ => (&[Int, Int], &[], Type::INT),
    }
}

impl Parser<'_> {
    pub(super) fn bang(&mut self, operator: Operator, hint: Option<Type>) -> Result<Val> {
        use Operator::*;
        let loc = self.loc;
        self.advance()?;
        let has_type = matches!(operator, Cast | IsA | Exists | Instances | GetDagArg)
            || (operator == GetDagOp && self.is_at(b'<'));
        let written = if has_type { self.type_argument()? } else { Type::NONE };
        self.expect(b'(', "after the operator")?;
        let mut op = Operation { operator, written, ty: Type::NONE, loc };
        let mut operands = Vec::new();
        op.ty = match operator {
            If => self.if_operands(hint, &mut operands)?,
            Cond => self.cond_operands(hint, &mut operands)?,
            Foreach | Filter => self.map_operands(operator, hint, &mut operands)?,
            Foldl => self.fold_operands(&mut operands)?,
            Add | Mul | And | Or | Xor | StrConcat | Con | ListConcat | ListRemove | Eq | Ne | Lt | Le | Gt | Ge => {
                self.like_operands(operator, hint, &mut operands)?
            }
            _ => self.fixed_operands(op, hint, &mut operands)?,
        };
        self.expect(b')', "at the end of the operands")?;
        if !matches!(operator, Add | Mul | And | Or | Xor | StrConcat | Con | ListConcat) {
            return self.apply(op, &operands);
        }
        let last = operands.pop().unwrap_or(Val::UNSET);
        operands.into_iter().rev().try_fold(last, |right, left| self.apply(op, &[left, right]))
    }

    fn comma(&mut self) -> Result<()> {
        self.expect(b',', "and another operand")
    }

    fn operand(&mut self, operator: Operator, want: Want, hint: Option<Type>) -> Result<Val> {
        let (loc, value) = (self.loc, self.value(hint)?);
        let (store, ty) = (&self.eval.store, self.type_of(value));
        let shape = store.types.shape(ty);
        let (is_right, wanted) = match want {
            Want::Any => (true, ""),
            Want::Int => (store.is_convertible(ty, Type::INT), "an int"),
            Want::String => (ty == Type::STRING, "a string"),
            Want::Dag => (ty == Type::DAG, "a dag"),
            Want::Record => (shape == Shape::Record, "a record"),
            Want::List => (matches!(shape, Shape::List(_)), "a list"),
            Want::Sized => (matches!(shape, Shape::List(_) | Shape::String | Shape::Dag), "a string, a list or a dag"),
            Want::Key => (ty == Type::STRING || store.is_convertible(ty, Type::INT), "an index or a name"),
        };
        if !is_right && value != Val::UNSET {
            let (name, value, ty) = (operator.name(), self.show(value), self.show_type(ty));
            bail!(at loc, "expected {wanted} for this operand of !{name}, got '{value}' of type '{ty}'");
        }
        Ok(value)
    }

    fn fixed_operands(&mut self, op: Operation, hint: Option<Type>, operands: &mut Vec<Val>) -> Result<Type> {
        let (required, optional, result) = signature(op.operator);
        for (index, &want) in required.iter().chain(optional).enumerate() {
            if index >= required.len() && self.is_at(b')') {
                break;
            } else if index > 0 {
                self.comma()?;
            }
            let hint = if op.operator == Operator::Subst && index > 0 { hint } else { None };
            operands.push(self.operand(op.operator, want, hint)?);
        }
        self.complete_operands(op, operands)?;
        if result != Type::NONE {
            return Ok(result);
        }
        let store = &mut self.eval.store;
        let first = store.values.ty(operands[0]);
        let element = store.types.element(first);
        let ty = match op.operator {
            Operator::GetDagOp if op.written == Type::NONE => Type::ANY_RECORD,
            Operator::Instances => store.types.list(op.written),
            Operator::Range => store.types.list(Type::INT),
            Operator::Subst => store.values.ty(operands[2]),
            Operator::Head => element.unwrap_or(Type::NONE),
            Operator::Tail => first,
            Operator::ListFlatten => element.filter(|&element| store.types.element(element).is_some()).unwrap_or(first),
            Operator::ListSplat if first != Type::NONE => store.types.list(first),
            _ => op.written,
        };
        if ty == Type::NONE {
            bail!("could not get type for !{}", op.operator.name());
        }
        Ok(ty)
    }

    /// Adds the defaults of operands that were left out, and checks what a signature cannot say.
    fn complete_operands(&mut self, op: Operation, operands: &mut Vec<Val>) -> Result<()> {
        let store = &mut self.eval.store;
        let (zero, one) = (store.values.int(0), store.values.int(1));
        let element = |value| store.types.element(store.values.ty(value));
        match (op.operator, operands.as_slice()) {
            (Operator::Instances | Operator::GetDagOp, _)
                if op.written != Type::NONE && !store.types.is_record(op.written) =>
            {
                bail!("the type for !{} must be a record type", op.operator.name())
            }
            (Operator::Instances, []) => operands.push(store.string(b".*")),
            (Operator::Substr, [_, _]) => operands.push(store.values.int(i64::MAX)),
            (Operator::Find, [_, _]) => operands.push(zero),
            (Operator::Range, &[list]) if element(list).is_some() => {
                *operands = vec![zero, self.apply(Operation::new(Operator::Size, Type::INT, op.loc), &[list])?, one];
            }
            (Operator::Range, &[first, ..]) if !store.is_convertible(store.values.ty(first), Type::INT) => {
                bail!("expected one list, or one to three ints, for !range")
            }
            (Operator::Range, &[end]) => *operands = vec![zero, end, one],
            (Operator::Range, [_, _]) => operands.push(one),
            (Operator::Dag, [_, Val::UNSET, Val::UNSET]) => {
                bail!("cannot have both unset children and unset names in !dag")
            }
            (Operator::Dag, &[_, _, names]) if element(names).is_some_and(|name| name != Type::STRING) => {
                bail!("expected list<string> for the names of !dag")
            }
            (Operator::Interleave, &[list, _])
                if element(list).is_some_and(|ty| ty != Type::STRING && !store.is_convertible(ty, Type::INT)) =>
            {
                bail!("expected list of string, int, bits, or bit for !interleave")
            }
            _ => {}
        }
        Ok(())
    }

    /// The operands of an operator that wants them all of one type.
    fn like_operands(&mut self, operator: Operator, hint: Option<Type>, operands: &mut Vec<Val>) -> Result<Type> {
        use Operator::*;
        let is_comparison = matches!(operator, Eq | Ne | Lt | Le | Gt | Ge);
        let (want, mut common) = match operator {
            StrConcat => (Want::String, Type::STRING),
            Con => (Want::Dag, Type::DAG),
            ListConcat | ListRemove => {
                (Want::List, hint.filter(|&ty| self.eval.store.types.element(ty).is_some()).unwrap_or(Type::NONE))
            }
            _ if is_comparison => (Want::Any, Type::NONE),
            _ => (Want::Int, Type::INT),
        };
        loop {
            let loc = self.loc;
            let operand = self.operand(operator, want, (common != Type::NONE).then_some(common))?;
            if operand == Val::UNSET {
                bail!(at loc, "expected value to be a typed value, got '?'");
            }
            if !matches!(want, Want::Int) {
                common = self.common_type(operator, common, operand, loc)?;
            }
            operands.push(operand);
            if operands.len() == 1 {
                self.comma()?;
            } else if is_comparison || operator == ListRemove || !self.eat(b',')? {
                break;
            }
        }
        if !is_comparison {
            return Ok(common);
        }
        let store = &self.eval.store;
        let is_ordered = common == Type::STRING || store.is_convertible(common, Type::INT);
        if is_ordered || (matches!(operator, Eq | Ne) && store.types.is_record(common)) {
            Ok(Type::BIT)
        } else {
            bail!("!{} cannot compare values of type '{}'", operator.name(), self.show_type(common))
        }
    }

    fn common_type(&mut self, operator: Operator, so_far: Type, value: Val, loc: Loc) -> Result<Type> {
        let ty = self.type_of(value);
        let Some(common) = self.eval.store.common_type(so_far, ty) else {
            let (so_far, ty) = (self.show_type(so_far), self.show_type(ty));
            bail!(at loc, "inconsistent types '{so_far}' and '{ty}' for !{}", operator.name());
        };
        Ok(common)
    }

    /// Reads one of the results between which `operator` chooses, and gives the type of all so far.
    fn branch(
        &mut self,
        operator: Operator,
        so_far: Type,
        hint: Option<Type>,
        operands: &mut Vec<Val>,
    ) -> Result<Type> {
        let (loc, value) = (self.loc, self.value(hint)?);
        operands.push(value);
        self.common_type(operator, so_far, value, loc)
    }

    fn if_operands(&mut self, hint: Option<Type>, operands: &mut Vec<Val>) -> Result<Type> {
        operands.push(self.value(None)?);
        let mut ty = Type::NONE;
        for _ in 0..2 {
            self.comma()?;
            ty = self.branch(Operator::If, ty, hint, operands)?;
        }
        if ty == Type::NONE {
            bail!("could not get type for !if");
        }
        Ok(ty)
    }

    fn cond_operands(&mut self, hint: Option<Type>, operands: &mut Vec<Val>) -> Result<Type> {
        let mut ty = Type::NONE;
        while !self.is_at(b')') {
            operands.push(self.value(None)?);
            self.expect(b':', "following a condition in !cond operator")?;
            ty = self.branch(Operator::Cond, ty, hint, operands)?;
            if !self.eat(b',')? {
                break;
            }
        }
        if ty == Type::NONE {
            bail!("could not determine type for !cond from its arguments");
        }
        Ok(ty)
    }

    /// The name of an operator's variable, and the comma after it.
    fn binder(&mut self, operands: &mut Vec<Val>) -> Result<Symbol> {
        let (name, loc) = self.identifier("an identifier for the iteration variable")?;
        if self.is_field(name) {
            bail!(at loc, "iteration variable '{}' is already defined", self.text(name));
        }
        operands.push(self.eval.store.values.string(name));
        self.comma()?;
        Ok(name)
    }

    fn body(&mut self, variables: &[(Symbol, Type)], hint: Option<Type>) -> Result<Val> {
        let values = &mut self.eval.store.values;
        let scope = Scope::of_variables(variables.iter().map(|&(name, ty)| (name, values.variable(name, ty))));
        self.in_scope(scope, |parser| parser.value(hint))
    }

    fn map_operands(&mut self, operator: Operator, hint: Option<Type>, operands: &mut Vec<Val>) -> Result<Type> {
        let name = self.binder(operands)?;
        let (loc, sequence) = (self.loc, self.value(None)?);
        self.comma()?;
        let (types, ty) = (&self.eval.store.types, self.type_of(sequence));
        let (element, body_hint) = match (types.shape(ty), operator) {
            (Shape::List(element), Operator::Foreach) => (element, hint.and_then(|hint| types.element(hint))),
            (Shape::List(element), _) => (element, None),
            (Shape::Dag, Operator::Foreach) => (Type::DAG, None),
            _ => bail!(at loc, "!{} cannot iterate over a value of type '{}'", operator.name(), self.show_type(ty)),
        };
        let body = self.body(&[(name, element)], body_hint)?;
        operands.extend([sequence, body]);
        match self.type_of(body) {
            _ if operator == Operator::Filter || ty == Type::DAG => Ok(ty),
            Type::NONE => bail!("could not get type of !foreach result expression"),
            result => Ok(self.eval.store.types.list(result)),
        }
    }

    fn fold_operands(&mut self, operands: &mut Vec<Val>) -> Result<Type> {
        let start = self.value(None)?;
        self.comma()?;
        let list = self.operand(Operator::Foldl, Want::List, None)?;
        self.comma()?;
        let ty = self.type_of(start);
        let (false, Some(element)) = (ty == Type::NONE, self.eval.store.types.element(self.type_of(list))) else {
            bail!("could not get type of the start or the list of !foldl");
        };
        operands.extend([start, list]);
        let (accumulator, item) = (self.binder(operands)?, self.binder(operands)?);
        if accumulator == item {
            bail!("the two variables of !foldl cannot have the same name");
        }
        let (loc, body) = (self.loc, self.body(&[(accumulator, ty), (item, element)], None)?);
        if !self.eval.store.is_convertible(self.type_of(body), ty) {
            let (wanted, found) = (self.show_type(ty), self.show_type(self.type_of(body)));
            bail!(at loc, "!foldl expression must be of same type as start ({wanted}), but is of type {found}");
        }
        operands.push(body);
        Ok(ty)
    }
}
