//! Substitution of variables. What changes is folded again, so this is also what drives evaluation.

use super::Evaluator;
use super::fold::Operation;
use crate::error::{Result, bail};
use crate::sources::Loc;
use crate::store::{Kind, LATE, Mask, Node, Operator, RecordRef, Symbol, Type, Val, variable_mask};

/// The record for which an expression is evaluated.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    pub record: Option<RecordRef>,
    /// Whether this is the last chance, so that a def that does not exist by now never will.
    pub is_final: bool,
}

impl Target {
    pub fn early(record: Option<RecordRef>) -> Self {
        Self { record, is_final: false }
    }
}

#[derive(Clone, Copy)]
enum State {
    Pending,
    /// Being resolved, so a reference to it is a cycle and stays as it is.
    Active,
    Done(Val),
}

#[derive(Clone, Copy)]
struct Binding {
    name: Symbol,
    value: Val,
    state: State,
}

/// Values for variables.
pub(crate) struct Resolver {
    pub target: Target,
    pub(super) mask: Mask,
    bindings: Vec<Binding>,
    /// The state of each field of the target, if its fields are the variables.
    fields: Option<Vec<State>>,
    /// The provisional name of an anonymous target, and the one that it gets.
    pub(super) renaming: Option<(Val, Val)>,
    /// Variables that an enclosing `!foreach` or the like binds.
    shadowed: Vec<Symbol>,
}

impl Resolver {
    pub fn new(record: Option<RecordRef>) -> Self {
        let target = Target::early(record);
        Self { target, mask: 0, bindings: Vec::new(), fields: None, renaming: None, shadowed: Vec::new() }
    }

    /// The last resolution of a def, in which its fields may refer to each other.
    pub(super) fn of_fields(record: RecordRef, count: usize) -> Self {
        Self { mask: Mask::MAX, fields: Some(vec![State::Pending; count]), ..Self::new(Some(record)).finally() }
    }

    pub fn finally(mut self) -> Self {
        self.target.is_final = true;
        self.mask |= LATE;
        self
    }

    /// Binds a variable to a value, which may refer to the other variables. A later binding hides an earlier one.
    pub fn bind(&mut self, name: Symbol, value: Val) {
        self.mask |= variable_mask(name);
        self.bindings.push(Binding { name, value, state: State::Pending });
    }

    /// Gives the variable that was bound at `index` a value that is used as it is.
    pub(super) fn rebind(&mut self, index: usize, value: Val) {
        self.bindings[index].state = State::Done(value);
    }

    fn position(&self, name: Symbol) -> Option<usize> {
        let mut rest = self.bindings.as_slice();
        while let [before @ .., last] = rest {
            if last.name.0 == name.0 {
                return Some(before.len());
            }
            rest = before;
        }
        None
    }
}

impl Evaluator {
    pub fn resolve(&mut self, value: Val, resolver: &mut Resolver) -> Result<Val> {
        let node = self.store.values.node(value);
        if node.mask & resolver.mask == 0 {
            return Ok(value);
        }
        let node = *node;
        self.descend()?;
        let resolved = match node.kind {
            Kind::Variable(name) => self.resolve_variable(value, name, resolver),
            Kind::AnonymousName(_) => Ok(self.resolve_anonymous_name(value, resolver)),
            Kind::Bits => self.resolve_bits(value, &node, resolver),
            Kind::Operation(operator, written, loc) => {
                self.resolve_operation(value, &node, Operation { operator, written, ty: node.ty, loc }, resolver)
            }
            _ => self.resolve_items(value, &node, resolver),
        };
        self.depth -= 1;
        resolved
    }

    /// Whether `value` has a free variable for which `is_sought` holds. An anonymous name is one with no symbol.
    pub fn has_variable(&self, value: Val, is_sought: &impl Fn(Option<Symbol>) -> bool) -> bool {
        self.has_unbound(value, is_sought, &mut Vec::new())
    }

    fn has_unbound(&self, value: Val, is_sought: &impl Fn(Option<Symbol>) -> bool, bound: &mut Vec<Symbol>) -> bool {
        let values = &self.store.values;
        let node = values.node(value);
        match node.kind {
            _ if node.mask == 0 => false,
            Kind::Variable(name) => !bound.contains(&name) && is_sought(Some(name)),
            Kind::AnonymousName(_) => is_sought(None),
            Kind::Operation(operator, ..) if !operator.binders().is_empty() => {
                let (operands, body) = values.items(value).split_at(node.len() - 1);
                if operands.iter().any(|&operand| self.has_unbound(operand, is_sought, bound)) {
                    return true;
                }
                let outer = bound.len();
                bound.extend(operands[operator.binders()].iter().filter_map(|&name| values.as_string(name)));
                let found = self.has_unbound(body[0], is_sought, bound);
                bound.truncate(outer);
                found
            }
            _ => values.items(value).iter().any(|&item| self.has_unbound(item, is_sought, bound)),
        }
    }

    fn resolve_variable(&mut self, variable: Val, name: Symbol, resolver: &mut Resolver) -> Result<Val> {
        if !resolver.shadowed.is_empty() && resolver.shadowed.contains(&name) {
            return Ok(variable);
        }
        let (index, state, value) = match (&resolver.fields, resolver.target.record) {
            (Some(states), Some(record)) => {
                let fields = &self.store.record(record).fields;
                let Some(index) = fields.position(name) else { return Ok(variable) };
                match fields.all()[index].value {
                    Val::UNSET => return Ok(variable),
                    value => (index, states.as_slice()[index], value),
                }
            }
            _ => {
                let Some(index) = resolver.position(name) else { return Ok(variable) };
                let binding = resolver.bindings.as_slice()[index];
                (index, binding.state, binding.value)
            }
        };
        match state {
            State::Done(resolved) => Ok(resolved),
            State::Active => Ok(variable),
            State::Pending if self.store.values.node(value).mask & resolver.mask == 0 => Ok(value),
            State::Pending => {
                let set = |resolver: &mut Resolver, state| match &mut resolver.fields {
                    Some(states) => states[index] = state,
                    None => resolver.bindings[index].state = state,
                };
                set(resolver, State::Active);
                let shadowed = std::mem::take(&mut resolver.shadowed);
                let resolved = self.resolve(value, resolver)?;
                resolver.shadowed = shadowed;
                set(resolver, State::Done(resolved));
                Ok(resolved)
            }
        }
    }

    fn resolve_anonymous_name(&mut self, name: Val, resolver: &Resolver) -> Val {
        let name = match resolver.renaming {
            Some((provisional, new)) if provisional == name => new,
            _ => name,
        };
        match self.name_symbol(name) {
            Some(symbol) if resolver.target.is_final => self.store.values.string(symbol),
            _ => name,
        }
    }

    /// Resolves every item, and returns them if any changed.
    fn changed_items(&mut self, value: Val, node: &Node, resolver: &mut Resolver) -> Result<Option<Vec<Val>>> {
        self.spend(node.len() / 4)?;
        let mut changed: Option<Vec<Val>> = None;
        let mut index = 0;
        while index < node.len() {
            let item = self.store.values.item(node, index);
            let resolved = self.resolve(item, resolver)?;
            if resolved.0 != item.0 {
                changed.get_or_insert_with(|| self.store.values.items(value).to_vec()).as_mut_slice()[index] = resolved;
            }
            index += 1;
        }
        Ok(changed)
    }

    fn resolve_items(&mut self, value: Val, node: &Node, resolver: &mut Resolver) -> Result<Val> {
        let Some(items) = self.changed_items(value, node, resolver)? else { return Ok(value) };
        match node.kind {
            Kind::BitOf(index) => self.store.bit_of(items[0], index as usize),
            Kind::Field(name, loc) => self.field_of(items[0], name, node.ty, loc, resolver.target),
            Kind::Instance(class, loc) => self.instance(class, node.ty, &items, loc),
            _ => self.store.values.intern(node.kind, node.ty, &items),
        }
    }

    fn resolve_bits(&mut self, value: Val, node: &Node, resolver: &mut Resolver) -> Result<Val> {
        self.spend(node.len())?;
        // In a finished def, a bit that refers to an unset field keeps the reference: that is how encodings are written.
        let keeps_references = resolver.fields.is_some() && resolver.shadowed.is_empty();
        let mut bits = self.store.values.items(value).to_vec();
        let mut last_source = (Val::UNSET, Val::UNSET);
        for bit in &mut bits {
            let bit_node = *self.store.values.node(*bit);
            let resolved = match bit_node.kind {
                _ if bit_node.mask & resolver.mask == 0 => continue,
                Kind::BitOf(index) => {
                    let source = self.store.values.item(&bit_node, 0);
                    if source != last_source.0 {
                        last_source = (source, self.resolve(source, resolver)?);
                    }
                    self.store.bit_of(last_source.1, index as usize)?
                }
                _ => {
                    let resolved = self.resolve(*bit, resolver)?;
                    self.store.bit_of(resolved, 0)?
                }
            };
            if resolved != Val::UNSET || !keeps_references {
                *bit = resolved;
            }
        }
        self.store.values.intern(Kind::Bits, node.ty, &bits)
    }

    fn resolve_operation(&mut self, value: Val, node: &Node, op: Operation, resolver: &mut Resolver) -> Result<Val> {
        const MAX_FIXED_OPERANDS: usize = 5;
        let (operator, count) = (op.operator, node.len());
        if let Operator::Cond = operator {
            return match self.changed_items(value, node, resolver)? {
                Some(operands) => self.apply(op, &operands, resolver.target),
                None => Ok(value),
            };
        }
        let mut operands = [Val::UNSET; MAX_FIXED_OPERANDS];
        let mut is_changed = resolver.target.is_final && operator.is_late();
        let mut index = 0;
        while index < count {
            let operand = self.store.values.item(node, index);
            operands[index] = match operator {
                Operator::Foreach | Operator::Filter | Operator::Foldl if index == count - 1 => {
                    self.resolve_body(operand, &operands[operator.binders()], resolver)?
                }
                _ => self.resolve(operand, resolver)?,
            };
            is_changed |= operands[index].0 != operand.0;
            if let (0, Operator::If | Operator::And | Operator::Or) = (index, operator) {
                // What the first operand rules out is not evaluated, which is how recursion ends.
                match (operator, self.store.values.as_int(operands[0])) {
                    (Operator::If, Some(condition)) => {
                        let branch = self.store.values.item(node, if condition != 0 { 1 } else { 2 });
                        return self.resolve(branch, resolver);
                    }
                    (Operator::And, Some(int @ 0)) | (Operator::Or, Some(int @ -1)) => {
                        return Ok(self.store.values.int(int));
                    }
                    _ => {}
                }
            }
            index += 1;
        }
        if is_changed { self.apply(op, &operands[..count], resolver.target) } else { Ok(value) }
    }

    fn resolve_body(&mut self, body: Val, binders: &[Val], resolver: &mut Resolver) -> Result<Val> {
        let outer = resolver.shadowed.len();
        resolver.shadowed.extend(binders.iter().filter_map(|&name| self.store.values.as_string(name)));
        let resolved = self.resolve(body, resolver);
        resolver.shadowed.truncate(outer);
        resolved
    }

    /// A resolver for the body of a `!foreach` or the like, whose variables are then set by [`Resolver::rebind`].
    pub(super) fn body_resolver(&self, binders: &[Val], target: Target) -> Resolver {
        let mut resolver = Resolver::new(target.record);
        for name in binders.iter().filter_map(|&name| self.store.values.as_string(name)) {
            resolver.bind(name, Val::UNSET);
        }
        resolver
    }

    /// `base.name`.
    pub fn field_of(&mut self, base: Val, name: Symbol, ty: Type, loc: Loc, target: Target) -> Result<Val> {
        let store = &mut self.store;
        if let Kind::Def(def) = store.values.kind(base) {
            if target.record == Some(def) {
                let (field, def) = (store.symbols.text(name), store.show(base));
                bail!(at loc, "Attempting to access field '{field}' of '{def}' is a forbidden self-reference");
            }
            if let Some(field) = store.record(def).fields.get(name)
                && store.values.node(field.value).is_concrete
            {
                return Ok(field.value);
            }
        }
        store.values.expression(Kind::Field(name, loc), ty, &[base])
    }
}
