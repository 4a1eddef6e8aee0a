//! Applying an operator to its operands. The operators on numbers and on defs are here too.

use std::cmp::Ordering;

use super::{Evaluator, Target};
use crate::error::{Error, Result, bail};
use crate::sources::Loc;
use crate::store::{Kind, Operator, RecordRef, Symbol, Type, Val};

/// The result of an operator, or `None` while its operands are not known well enough.
pub(super) type Folded = Result<Option<Val>>;

/// Gives up folding for now unless the option holds a value.
macro_rules! known {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

/// One use of an operator.
#[derive(Clone, Copy)]
pub(crate) struct Operation {
    pub operator: Operator,
    /// The type in `<…>`, if it takes one.
    pub written: Type,
    /// The type of its result.
    pub ty: Type,
    pub loc: Loc,
}

impl Operation {
    pub fn new(operator: Operator, ty: Type, loc: Loc) -> Self {
        Self { operator, written: if operator == Operator::Cast { ty } else { Type::NONE }, ty, loc }
    }

    pub fn kind(self) -> Kind {
        Kind::Operation(self.operator, self.written, self.loc)
    }
}

impl Evaluator {
    /// The result of an operation, or an expression for it if that is not known yet.
    pub fn apply(&mut self, op: Operation, operands: &[Val], target: Target) -> Result<Val> {
        match self.fold(op, operands, target) {
            Ok(Some(value)) => Ok(value),
            Ok(None) => self.store.values.expression(op.kind(), op.ty, operands),
            Err(error) => Err(error.at(op.loc)),
        }
    }

    fn fold(&mut self, op: Operation, operands: &[Val], target: Target) -> Folded {
        use Operator::*;
        match op.operator {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo => self.arithmetic(op, operands),
            Eq | Ne | Lt | Le | Gt | Ge => Ok(self.comparison(op.operator, operands[0], operands[1])),
            If => Ok(self.store.values.as_int(operands[0]).map(|test| operands[if test != 0 { 1 } else { 2 }])),
            Cond => self.cond(op, operands),
            Cast => self.cast(operands[0], op.ty, target),
            IsA => Ok(self.is_a(operands[0], op.written).map(|is| self.store.values.int(is.into()))),
            Exists => Ok(self.exists(operands[0], op.written, target).map(|is| self.store.values.int(is.into()))),
            Instances => self.instances_of(op.written, operands[0], target),
            Initialized => {
                let is_known = self.store.values.node(operands[0]).is_concrete;
                Ok(is_known.then(|| self.store.values.int((operands[0] != Val::UNSET).into())))
            }
            Size => Ok(self.size(operands[0]).map(|size| self.store.values.int(size as i64))),
            Empty => Ok(self.size(operands[0]).map(|size| self.store.values.int((size == 0).into()))),
            StrConcat => self.concatenate(operands[0], operands[1]),
            Interleave => self.interleave(operands[0], operands[1]),
            Subst => self.substitute(operands[0], operands[1], operands[2]),
            Substr | Find => self.search_or_cut(op.operator, operands),
            ToLower | ToUpper => self.change_case(op.operator, operands[0]),
            Match => self.matches(operands[0], operands[1]),
            Repr => self.repr(operands[0]),
            Foreach | Filter | Foldl => self.iterate(op, operands, target),
            Range | InclusiveRange => self.range(op.operator, operands),
            Head | Tail | ListConcat | ListFlatten | ListRemove | ListSplat | Element | Slice => {
                self.list_operation(op, operands)
            }
            Dag => self.make_dag(operands[0], operands[1], operands[2]),
            Con | GetDagArg | GetDagName | GetDagOp | GetDagOpName | SetDagArg | SetDagName | SetDagOp
            | SetDagOpName => self.dag_operation(op, operands),
        }
    }

    fn arithmetic(&mut self, op: Operation, operands: &[Val]) -> Folded {
        let left = known!(self.store.values.as_int(operands[0]));
        let right = known!(self.store.values.as_int(operands[operands.len() - 1]));
        let result = match op.operator {
            Operator::Not => (left == 0).into(),
            Operator::LogTwo if left <= 0 => {
                bail!("Illegal operation: logtwo is undefined on arguments less than or equal to 0")
            }
            Operator::LogTwo => left.ilog2().into(),
            Operator::Add => left.wrapping_add(right),
            Operator::Sub => left.wrapping_sub(right),
            Operator::Mul => left.wrapping_mul(right),
            Operator::Div if right == 0 => bail!("Illegal operation: division by zero"),
            Operator::Div if left == i64::MIN && right == -1 => bail!("Illegal operation: INT64_MIN / -1"),
            Operator::Div => left / right,
            Operator::And => left & right,
            Operator::Or => left | right,
            Operator::Xor => left ^ right,
            _ if !(0..64).contains(&right) => bail!("Illegal operation: out of bounds shift by {right}"),
            Operator::Shl => left << right,
            Operator::Sra => left >> right,
            _ => (left as u64 >> right) as i64,
        };
        Ok(Some(self.store.values.int(result)))
    }

    pub(super) fn comparison(&self, operator: Operator, left: Val, right: Val) -> Option<Val> {
        let (store, values) = (&self.store, &self.store.values);
        let order = match (values.kind(left), values.kind(right)) {
            (Kind::Def(left), Kind::Def(right)) => left.cmp(&right),
            (Kind::String(_) | Kind::Code(_), _) => store.bytes_of(left)?.cmp(store.bytes_of(right)?),
            _ => values.as_int(left)?.cmp(&values.as_int(right)?),
        };
        let holds = match operator {
            Operator::Eq => Ordering::is_eq,
            Operator::Ne => Ordering::is_ne,
            Operator::Lt => Ordering::is_lt,
            Operator::Le => Ordering::is_le,
            Operator::Gt => Ordering::is_gt,
            _ => Ordering::is_ge,
        };
        Some(Val::bit(holds(order)))
    }

    fn cond(&mut self, op: Operation, operands: &[Val]) -> Folded {
        for &[condition, value] in operands.as_chunks().0 {
            if known!(self.store.values.as_int(condition)) != 0 {
                return Ok(match self.store.convert(value, op.ty)? {
                    None => self.store.coerce(value, op.ty, op.loc)?,
                    converted => converted,
                });
            }
        }
        let whole = self.store.values.expression(op.kind(), op.ty, operands)?;
        bail!("!cond does not have any true condition in: {}", self.store.show(whole))
    }

    fn size(&self, value: Val) -> Option<usize> {
        let node = self.store.values.node(value);
        match node.kind {
            Kind::List => Some(node.len()),
            Kind::Dag => Some(node.len() / 2 - 1),
            _ => Some(self.store.bytes_of(value)?.len()),
        }
    }

    fn cast(&mut self, value: Val, wanted: Type, target: Target) -> Folded {
        let store = &mut self.store;
        if wanted == Type::STRING {
            if let Kind::Def(def) = store.values.kind(value) {
                return Ok(self.name_symbol(self.store.record(def).name).map(|name| self.store.values.string(name)));
            }
            if let Some(int) = store.values.as_int(value) {
                return Ok(Some(store.string(itoa::Buffer::new().format(int).as_bytes())));
            }
        } else if let Some(name) = store.values.as_string(value)
            && store.types.is_record(wanted)
        {
            let Some(def) = self.find_def(name, target) else {
                return if target.is_final { Err(self.undefined_record(name)) } else { Ok(None) };
            };
            let def = self.store.def_value(def);
            let (store, ty) = (&self.store, self.store.values.ty(def));
            if !store.is_a(ty, wanted) {
                let (wanted, ty) = (store.show_type(wanted), store.show_type(ty));
                bail!("Expected type '{wanted}', got '{ty}' in: !cast<{wanted}>({})", store.show(value));
            }
            return Ok(Some(def));
        }
        self.store.convert(value, wanted)
    }

    fn undefined_record(&self, name: Symbol) -> Error {
        let (store, name) = (&self.store, self.store.symbols.text(name));
        Error::new(format!("Undefined reference to record: '{name}'"))
            .suggest(name, store.defs.iter().map(|&def| store.record_name(def)))
    }

    /// A def can name itself, but only once it has all its superclasses.
    fn find_def(&mut self, name: Symbol, target: Target) -> Option<RecordRef> {
        self.store.def_by_name.get(name).or_else(|| {
            let own = target.record.filter(|_| target.is_final)?;
            (self.name_symbol(self.store.record(own).name) == Some(name)).then_some(own)
        })
    }

    fn is_a(&self, value: Val, wanted: Type) -> Option<bool> {
        let node = self.store.values.node(value);
        if value == Val::UNSET {
            None
        } else if self.store.is_convertible(node.ty, wanted) {
            Some(true)
        } else {
            (node.is_concrete || !self.store.types.is_record(wanted)).then_some(false)
        }
    }

    fn exists(&mut self, name: Val, wanted: Type, target: Target) -> Option<bool> {
        let Some(def) = self.find_def(self.store.values.as_string(name)?, target) else {
            return target.is_final.then_some(false);
        };
        let ty = self.store.type_of_record(def);
        Some(self.store.is_a(ty, wanted))
    }

    fn instances_of(&mut self, ty: Type, pattern: Val, target: Target) -> Folded {
        if target.record.is_some() && !target.is_final {
            return Ok(None);
        }
        let regex = self.regex(known!(self.store.values.as_string(pattern)))?;
        self.spend(self.store.defs.len())?;
        let store = &mut self.store;
        let mut defs = store.defs.clone();
        defs.retain(|&def| {
            store.types.classes(ty).iter().all(|&class| store.record(def).derives_from(class))
                && regex.is_match(store.record_name(def))
        });
        defs.sort_by(|&left, &right| crate::write::natural_order(store.record_name(left), store.record_name(right)));
        let items: Vec<Val> = defs.into_iter().map(|def| store.def_value(def)).collect();
        store.list(ty, &items).map(Some)
    }
}
