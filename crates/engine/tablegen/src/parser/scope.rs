//! What a name in a value refers to.

use foldhash::HashMap;
use mlirs_source::Diagnostic;

use super::Parser;
use crate::error::{Error, Result, bail};
use crate::eval::Operation;
use crate::sources::Loc;
use crate::store::{Operator, RecordRef, Symbol, Type, Val};

/// A template parameter, under the name that its class or multiclass writes.
pub(super) struct Parameter {
    pub name: Symbol,
    pub variable: Val,
    pub loc: Loc,
    pub is_used: bool,
}

#[derive(Default)]
pub(super) struct Scope {
    /// `defvar`s, and the variables of loops and operators.
    variables: Option<HashMap<Symbol, Val>>,
    /// The record whose fields are visible.
    fields_of: Option<RecordRef>,
    pub parameters: Vec<Parameter>,
    /// What `NAME` stands for.
    name_variable: Option<Symbol>,
}

impl Scope {
    pub fn of_record(record: RecordRef, name_variable: Option<Symbol>) -> Self {
        Self { fields_of: Some(record), name_variable, ..Self::default() }
    }

    pub fn of_variables(variables: impl IntoIterator<Item = (Symbol, Val)>) -> Self {
        Self { variables: Some(variables.into_iter().collect()), ..Self::default() }
    }

    fn variable(&self, name: Symbol) -> Option<Val> {
        self.variables.as_ref()?.get(&name).copied()
    }
}

impl Parser<'_> {
    pub(super) fn in_scope<T>(&mut self, scope: Scope, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(scope);
        let parsed = parse(self)?;
        if let Some(scope) = self.scopes.pop()
            && self.warns_of_unused_parameters
        {
            for parameter in scope.parameters.iter().filter(|parameter| !parameter.is_used) {
                let warning =
                    Diagnostic::warning(format!("unused template argument: {}", self.show(parameter.variable)));
                self.eval.messages.push(warning.at(self.eval.sources.position(parameter.loc)));
            }
        }
        Ok(parsed)
    }

    pub(super) fn local(&mut self, name: Symbol) -> Option<Val> {
        let store = &mut self.eval.store;
        for scope in self.scopes.iter_mut().rev() {
            if let Some(value) = scope.variable(name) {
                return Some(value);
            }
            if let Some(record) = scope.fields_of
                && let Some(&field) = store.record(record).fields.get(name)
            {
                return Some(store.values.variable(name, field.ty));
            }
            if let Some(parameter) = scope.parameters.iter_mut().find(|parameter| parameter.name.0 == name.0) {
                parameter.is_used = true;
                return Some(parameter.variable);
            }
            if let Some(variable) = scope.name_variable
                && name == self.name_keyword
            {
                return Some(store.values.variable(variable, Type::STRING));
            }
        }
        None
    }

    pub(super) fn global(&self, name: Symbol) -> Option<Val> {
        let store = &self.eval.store;
        match store.def_by_name.get(name) {
            Some(def) => store.record(def).value,
            None => self.globals.get(name),
        }
    }

    pub(super) fn look_up(&mut self, name: Symbol, loc: Loc) -> Result<Val> {
        if let Some(value) = self.local(name).or_else(|| self.global(name)) {
            return Ok(value);
        }
        let store = &mut self.eval.store;
        if let Some(own) = self.record
            && self.multiclass.is_none()
            && !store.record(own).is_class
            && store.values.as_string(store.record(own).name) == Some(name)
        {
            // A def that names itself is looked up when it is finished.
            let cast = Operation::new(Operator::Cast, store.type_of_record(own), loc);
            let name = store.record(own).name;
            return store.values.expression(cast.kind(), cast.ty, &[name]);
        }
        Err(self.undefined(name).at(loc))
    }

    fn undefined(&self, name: Symbol) -> Error {
        let (store, text) = (&self.eval.store, self.text(name));
        let error = Error::new(format!("Variable not defined: '{text}'"));
        if store.class_by_name.get(name).is_some() {
            return error.help(format!("'{text}' is a class; write '{text}<…>' for an instance of it"));
        }
        let mut candidates: Vec<Symbol> = store.defs.iter().map(|&def| store.record(def).symbol).collect();
        for scope in &self.scopes {
            candidates.extend(scope.variables.iter().flat_map(HashMap::keys));
            candidates.extend(scope.parameters.iter().map(|parameter| parameter.name));
            let fields = scope.fields_of.iter().flat_map(|&record| store.record(record).fields.all());
            candidates.extend(fields.map(|field| field.name));
        }
        error.suggest(text, candidates.into_iter().map(|candidate| self.text(candidate)))
    }

    pub(super) fn require_no_local(&self, name: Symbol, loc: Loc) -> Result<()> {
        if self.scopes.last().is_some_and(|scope| scope.variable(name).is_some()) {
            bail!(at loc, "local variable of this name already exists");
        }
        Ok(())
    }

    pub(super) fn require_no_global(&self, name: Symbol, loc: Loc) -> Result<()> {
        if self.global(name).is_some() {
            bail!(at loc, "def or global variable of this name already exists");
        }
        Ok(())
    }

    pub(super) fn is_field(&self, name: Symbol) -> bool {
        self.record.is_some_and(|record| self.eval.store.record(record).fields.get(name).is_some())
    }

    /// `defvar name = value;`
    pub(super) fn defvar(&mut self) -> Result<()> {
        self.advance()?;
        let (name, loc) = self.identifier("identifier")?;
        self.require_no_local(name, loc)?;
        if self.is_field(name) {
            bail!(at loc, "field of this name already exists");
        } else if self.scopes.is_empty() {
            self.require_no_global(name, loc)?;
        }
        self.expect(b'=', "in defvar")?;
        let value = self.value(None)?;
        self.expect(b';', "after defvar")?;
        match self.scopes.last_mut() {
            Some(scope) => drop(scope.variables.get_or_insert_default().insert(name, value)),
            None => self.globals.insert(name, value),
        }
        Ok(())
    }
}
