//! Building records: inheritance, `let`, instantiation, and the last resolution of a def.

use mlirs_source::{Diagnostic, Severity};

use super::{Evaluator, Resolver};
use crate::error::{Error, Result, bail};
use crate::limits::{MAX_RECURSION, MAX_SUPERCLASSES};
use crate::sources::Loc;
use crate::store::{Check, FieldData, Kind, Operator, RecordData, RecordRef, Symbol, Type, Val};

/// What a `dump` counts for beyond its text. It is generous, as each note is also rendered with its source line.
const MESSAGE_BYTES: usize = 4096;

impl Evaluator {
    pub fn new_anonymous_name(&mut self) -> Val {
        self.anonymous_count += 1;
        self.store.values.leaf(Kind::AnonymousName(self.anonymous_count - 1), Type::STRING)
    }

    /// The text of a record's name, if that is known.
    pub(super) fn name_symbol(&mut self, name: Val) -> Option<Symbol> {
        match self.store.values.kind(name) {
            Kind::AnonymousName(number) => Some(self.store.symbols.intern(format!("anonymous_{number}").as_bytes())),
            _ => self.store.values.as_string(name),
        }
    }

    /// Adds a field, or gives a new value to the one of that name.
    pub fn declare_field(&mut self, record: RecordRef, field: FieldData) -> Result<()> {
        let fields = &mut self.store.record_mut(record).fields;
        let Some(position) = fields.position(field.name) else {
            fields.push(field);
            return Ok(());
        };
        let ty = fields.all()[position].ty;
        let Some(value) = self.store.coerce_for_field(field.value, ty, field.loc)? else {
            let store = &self.store;
            let (name, new, old) = (store.symbols.text(field.name), store.show_type(field.ty), store.show_type(ty));
            bail!(
                "New definition of '{name}' of type '{new}' is incompatible with previous definition of type '{old}'"
            );
        };
        let existing = self.store.record_mut(record).fields.at_mut(position);
        (existing.value, existing.loc) = (value, field.loc);
        Ok(())
    }

    pub fn field_position(&self, record: RecordRef, name: Symbol) -> Result<usize> {
        let (fields, symbols) = (&self.store.record(record).fields, &self.store.symbols);
        fields.position(name).ok_or_else(|| {
            let name = symbols.text(name);
            Error::new(format!("Value '{name}' unknown!"))
                .suggest(name, fields.all().iter().map(|field| symbols.text(field.name)))
        })
    }

    /// `let field{bits} = value`, for the whole field if `bits` is empty.
    pub fn set_field(&mut self, record: RecordRef, position: usize, bits: &[i64], value: Val, loc: Loc) -> Result<()> {
        let field = self.store.record(record).fields.all()[position];
        if bits.is_empty() && matches!(self.store.values.kind(value), Kind::Variable(name) if name == field.name) {
            bail!(at loc, "Recursion / self-assignment forbidden");
        }
        let value = if bits.is_empty() { value } else { self.with_bits(&field, bits, value, loc)? };
        let value = self.value_for(&FieldData { loc, ..field }, value)?;
        let field = self.store.record_mut(record).fields.at_mut(position);
        (field.value, field.loc) = (value, loc);
        Ok(())
    }

    /// `value` as `field` holds it.
    pub fn value_for(&mut self, field: &FieldData, value: Val) -> Result<Val> {
        let store = &mut self.store;
        store.coerce_for_field(value, field.ty, field.loc)?.ok_or_else(|| {
            let (name, ty) = (store.symbols.text(field.name), store.show_type(field.ty));
            let (value, own) = (store.show(value), store.show_type(store.values.ty(value)));
            Error::new(format!("Field '{name}' of type '{ty}' is incompatible with value '{value}' of type '{own}'"))
                .at(field.loc)
        })
    }

    fn with_bits(&mut self, field: &FieldData, indices: &[i64], value: Val, loc: Loc) -> Result<Val> {
        self.spend(self.store.values.node(field.value).len())?;
        let store = &mut self.store;
        if store.values.kind(field.value) != Kind::Bits {
            bail!(at loc, "Value '{}' is not a bits type", store.symbols.text(field.name));
        }
        let ty = store.types.bits(indices.len());
        let Some(value) = store.coerce(value, ty, loc)? else {
            bail!(at loc, "Initializer is not compatible with bit range");
        };
        let mut bits = store.values.items(field.value).to_vec();
        let mut is_set = vec![false; bits.len()];
        for (from, &to) in indices.iter().rev().enumerate() {
            let name = store.symbols.text(field.name);
            match usize::try_from(to).ok().and_then(|to| is_set.get_mut(to)) {
                None => bail!(at loc, "bit #{to} is out of range for '{name}', which has {} bits", bits.len()),
                Some(true) => bail!(at loc, "Cannot set bit #{to} of value '{name}' more than once"),
                Some(is_set) => *is_set = true,
            }
            bits[to as usize] = store.bit_of(value, from)?;
        }
        store.bits(&bits)
    }

    /// The value of each parameter of `template`: its argument, or else its default.
    pub fn parameter_values(&self, template: RecordRef, arguments: &[Val]) -> Vec<(Symbol, Val)> {
        let parameters = &self.store.record(template).parameters;
        let mut values: Vec<_> = parameters.all().iter().map(|parameter| (parameter.name, parameter.value)).collect();
        for &[key, value] in arguments.as_chunks().0 {
            let position = match self.store.values.kind(key) {
                Kind::Int(position) => Some(position as usize),
                _ => self.store.values.as_string(key).and_then(|name| parameters.position(name)),
            };
            if let Some(position) = position {
                values[position].1 = value;
            }
        }
        values
    }

    /// Makes `record` derive from `class<arguments>`.
    pub fn inherit(&mut self, record: RecordRef, class: RecordRef, arguments: &[Val], loc: Loc) -> Result<()> {
        let data = self.store.record(record);
        if data.derives_from(class) {
            bail!(at loc, "Already subclass of '{}'!", self.store.record_name(class));
        } else if record == class || (data.is_class && self.store.record(class).derives_from(record)) {
            bail!(at loc, "class '{}' cannot derive from itself", self.store.record_name(record));
        }
        let (name, variable) = (data.name, data.name_variable);
        let name = if data.is_class { self.store.values.variable(variable, Type::STRING) } else { name };
        self.copy_class(record, class, arguments, Some(name)).map_err(|error| self.in_class(error, class, loc))
    }

    fn in_class(&self, error: Error, class: RecordRef, loc: Loc) -> Error {
        error.note(loc, format!("in this instantiation of '{}'", self.store.record_name(class)))
    }

    fn copy_class(&mut self, record: RecordRef, class: RecordRef, arguments: &[Val], name: Option<Val>) -> Result<()> {
        self.spend_memory(self.store.record(class).memory())?;
        let source = self.store.record(class);
        let (fields, checks) = (source.fields.clone(), source.checks.clone());
        let mut resolver = Resolver::new(Some(record));
        for (parameter, value) in self.parameter_values(class, arguments) {
            resolver.bind(parameter, value);
        }
        if let Some(name) = name {
            resolver.bind(source.name_variable, name);
        }
        let data = self.store.record_mut(record);
        data.checks.extend(checks);
        if data.fields.all().is_empty() {
            data.fields = fields;
        } else {
            fields.all().iter().try_for_each(|&field| self.declare_field(record, field))?;
        }
        self.resolve_record(record, &mut resolver)?;
        let inherited = self.store.record(class).superclasses.clone();
        let data = self.store.record_mut(record);
        data.superclasses.extend_from_slice(&inherited);
        data.superclasses.push(class);
        data.direct_superclasses.push(class);
        MAX_SUPERCLASSES.check(data.superclasses.len())
    }

    /// Applies `resolver` to a record's name, fields and checks.
    pub fn resolve_record(&mut self, record: RecordRef, resolver: &mut Resolver) -> Result<()> {
        let name = self.resolve(self.store.record(record).name, resolver)?;
        self.store.record_mut(record).name = name;
        let mut next = 0;
        while let Some(position) = self.next_affected_field(record, next, resolver) {
            let field = self.store.record(record).fields.all()[position];
            let resolved = self.resolve(field.value, resolver).map_err(|error| error.at(field.loc))?;
            if resolved.0 != field.value.0 {
                let value = self.value_for(&field, resolved)?;
                self.store.record_mut(record).fields.at_mut(position).value = value;
            }
            next = position + 1;
        }
        for position in 0..self.store.record(record).checks.len() {
            let check = self.resolve_check(self.store.record(record).checks[position], resolver)?;
            self.store.record_mut(record).checks[position] = check;
        }
        Ok(())
    }

    fn next_affected_field(&self, record: RecordRef, mut position: usize, resolver: &Resolver) -> Option<usize> {
        let fields = self.store.record(record).fields.all();
        while position < fields.len() {
            if self.store.values.node(fields[position].value).mask & resolver.mask != 0 {
                return Some(position);
            }
            position += 1;
        }
        None
    }

    pub fn resolve_check(&mut self, check: Check, resolver: &mut Resolver) -> Result<Check> {
        let condition = check.condition.map(|condition| self.resolve(condition, resolver)).transpose()?;
        Ok(Check { condition, message: self.resolve(check.message, resolver)?, ..check })
    }

    pub fn run_check(&mut self, check: Check) -> Result<()> {
        let store = &self.store;
        let message = || match store.values.as_string(check.message) {
            Some(text) => store.symbols.text(text).to_owned(),
            None => store.show(check.message),
        };
        match check.condition.map(|condition| store.values.as_int(condition)) {
            Some(Some(0)) => bail!(at check.loc, "assertion failed: {}", message()),
            Some(Some(_)) => Ok(()),
            Some(None) => bail!(at check.loc, "assert condition must be of type bit, bits, or int"),
            None if store.values.as_string(check.message).is_none() => {
                bail!(at check.loc, "dump value is not of type string: {}", message())
            }
            None => {
                let note = Diagnostic::new(Severity::Note, message()).at(self.sources.position(check.loc));
                let bytes = note.message().len() + MESSAGE_BYTES;
                self.messages.push(note);
                self.spend_memory(bytes)
            }
        }
    }

    /// `class<arguments>`: an anonymous def, or an expression for it while the arguments have variables.
    pub fn instance(&mut self, class: RecordRef, ty: Type, arguments: &[Val], loc: Loc) -> Result<Val> {
        if arguments.iter().any(|&argument| self.has_variable(argument, &|_| true)) {
            return self.store.values.expression(Kind::Instance(class, loc), ty, arguments);
        }
        let key = self.store.values.intern(Kind::Instance(class, Loc(0)), ty, arguments)?;
        if let Some(&def) = self.instances.get(&key) {
            return Ok(def);
        }
        self.recursion += 1;
        let def = self.instantiate(class, arguments, loc).map_err(|error| self.in_class(error, class, loc))?;
        self.recursion -= 1;
        self.instances.insert(key, def);
        Ok(def)
    }

    fn instantiate(&mut self, class: RecordRef, arguments: &[Val], loc: Loc) -> Result<Val> {
        MAX_RECURSION.check(self.recursion)?;
        let name = self.new_anonymous_name();
        let data = RecordData { is_anonymous: true, ..RecordData::new(name, self.store.record(class).symbol, loc) };
        let record = self.store.add_record(data);
        self.copy_class(record, class, arguments, None)?;
        self.resolve_finally(record)?;
        self.register(record)
    }

    /// Resolves what is left in a def, checks it, and adds it to the records.
    pub fn finish_def(&mut self, record: RecordRef) -> Result<Val> {
        let finished = self.resolve_finally(record).and_then(|()| self.require_concrete(record));
        finished.and_then(|()| self.register(record)).map_err(|error| self.in_def(error, record))
    }

    /// Adds the def that an error arose in, and the `defm`s that made it.
    pub fn in_def(&self, error: Error, record: RecordRef) -> Error {
        let data = self.store.record(record);
        let name = self.store.values.as_string(data.name).filter(|_| !data.is_anonymous);
        let note = name.map_or("in this def".into(), |name| format!("in the def '{}'", self.store.symbols.text(name)));
        let error = error.note(data.locs[0], note);
        data.locs[1..].iter().fold(error, |error, &loc| error.note(loc, "instantiated from multiclass"))
    }

    fn resolve_finally(&mut self, record: RecordRef) -> Result<()> {
        let data = self.store.record(record);
        let (name, is_anonymous) = (data.name, data.is_anonymous);
        let mut resolver = Resolver::of_fields(record, data.fields.all().len());
        if is_anonymous && self.name_symbol(name).is_some_and(|name| self.store.def_by_name.get(name).is_some()) {
            resolver.renaming = Some((name, self.new_anonymous_name()));
        }
        self.resolve_record(record, &mut resolver)
    }

    fn require_concrete(&self, record: RecordRef) -> Result<()> {
        let (store, values) = (&self.store, &self.store.values);
        let data = store.record(record);
        let is_settled_bit = |&bit: &Val| match values.kind(bit) {
            Kind::Variable(_) => true,
            Kind::BitOf(_) => {
                matches!(values.kind(values.items(bit)[0]), Kind::Variable(name) if data.fields.get(name).is_some())
            }
            _ => values.node(bit).is_concrete,
        };
        for field in data.fields.all() {
            let node = values.node(field.value);
            if node.is_concrete
                || field.lenient
                || (node.kind == Kind::Bits && values.items(field.value).iter().all(is_settled_bit))
            {
                continue;
            }
            let (name, value) = (store.symbols.text(field.name), store.show(field.value));
            let def = store.show_unquoted(data.name);
            let error = Error::new(format!("Initializer of '{name}' in '{def}' could not be fully resolved: {value}"));
            return Err(error.at(field.loc).help(self.why_unresolved(field.value)));
        }
        Ok(())
    }

    /// What is wrong with the innermost part of `value` that has no value, if that can be put simply.
    fn why_unresolved(&self, mut value: Val) -> Option<String> {
        let values = &self.store.values;
        while let Some(&inner) = values.items(value).iter().find(|&&item| !values.node(item).is_concrete) {
            value = inner;
        }
        let shown = self.store.show(value);
        Some(match values.kind(value) {
            Kind::Variable(_) => format!("'{shown}' is unset, or depends on itself"),
            Kind::Operation(..) if values.items(value).contains(&Val::UNSET) => {
                format!("an operand is unset in {shown}")
            }
            Kind::Operation(Operator::Element | Operator::Slice, ..) => format!("an index is out of range in {shown}"),
            Kind::Operation(Operator::Head | Operator::Tail, ..) => format!("the list is empty in {shown}"),
            Kind::Operation(Operator::Dag, ..) => format!("the lists differ in length in {shown}"),
            Kind::Operation(Operator::Cast, ..) => format!("the value does not fit the type in {shown}"),
            _ => return None,
        })
    }

    fn register(&mut self, record: RecordRef) -> Result<Val> {
        let data = self.store.record(record);
        let Some(name) = self.store.values.as_string(data.name) else {
            bail!("record name '{}' could not be fully resolved", self.store.show(data.name));
        };
        if let Some(previous) = self.store.def_by_name.get(name) {
            let error = Error::new(format!("def already exists: {}", self.store.symbols.text(name))).at(data.locs[0]);
            return Err(error.declared(self.store.record(previous).locs[0], "location of previous definition"));
        }
        let data = self.store.record_mut(record);
        data.symbol = name;
        for check in std::mem::take(&mut data.checks) {
            self.run_check(check)?;
        }
        self.store.def_by_name.insert(name, record);
        self.store.defs.push(record);
        Ok(self.store.def_value(record))
    }
}
