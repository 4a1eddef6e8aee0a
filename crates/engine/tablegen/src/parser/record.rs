//! Classes and defs: names, template parameters and arguments, superclasses and bodies. Types too.

use super::Parser;
use super::entry::Entry;
use super::scope::{Parameter, Scope};
use super::value::Mode;
use crate::error::{Error, Result, bail};
use crate::eval::Operation;
use crate::lexer::{Keyword, Token};
use crate::limits::{MAX_BITS, MAX_NESTING};
use crate::sources::Loc;
use crate::store::{FieldData, Operator, RecordData, RecordRef, Shape, Symbol, Type, Val};

impl Parser<'_> {
    pub(super) fn class(&mut self) -> Result<()> {
        self.advance()?;
        let (name, loc) = self.identifier("class name after 'class' keyword")?;
        if self.type_aliases.get(name).is_some() {
            bail!(at loc, "there is already a defined type alias '{}'", self.text(name));
        }
        let class = match self.eval.store.class_by_name.get(name) {
            // An empty class is also a forward declaration.
            Some(class) => {
                let data = self.eval.store.record_mut(class);
                let previous = std::mem::replace(&mut data.locs[0], loc);
                if !(data.fields.all().is_empty() && data.parameters.all().is_empty() && data.superclasses.is_empty()) {
                    let error = Error::new(format!("Class '{}' already defined", self.text(name)));
                    return Err(error.at(loc).declared(previous, "location of previous definition"));
                }
                class
            }
            None => {
                let class = self.new_template(name, ":", loc)?;
                self.eval.store.class_by_name.insert(name, class);
                self.eval.store.classes.push(class);
                class
            }
        };
        self.record = Some(class);
        self.in_scope(Scope::of_record(class, Some(self.eval.store.record(class).name_variable)), |parser| {
            parser.parameters(class, ":")?;
            parser.superclasses_and_body(class)
        })?;
        self.record = None;
        Ok(())
    }

    /// The record of a class or a multiclass. `separator` goes between its name and those of its parameters.
    pub(super) fn new_template(&mut self, name: Symbol, separator: &str, loc: Loc) -> Result<RecordRef> {
        let name_variable = self.qualify(name, separator, self.name_keyword);
        let data = RecordData::new(self.eval.store.values.string(name), name, loc);
        self.eval.add_record(RecordData { is_class: true, name_variable, ..data })
    }

    fn qualify(&mut self, template: Symbol, separator: &str, parameter: Symbol) -> Symbol {
        let qualified = [self.text(template), separator, self.text(parameter)].concat();
        self.eval.store.symbols.intern(qualified.as_bytes())
    }

    pub(super) fn def(&mut self) -> Result<()> {
        let keyword_loc = self.loc;
        self.advance()?;
        let loc = if let Token::Identifier(_) = self.token { self.loc } else { keyword_loc };
        let written = self.record_name()?;
        let name = written.unwrap_or_else(|| self.eval.new_anonymous_name());
        let data = RecordData { is_anonymous: written.is_none(), ..RecordData::new(name, self.name_keyword, loc) };
        let def = self.eval.add_record(data)?;
        self.record = Some(def);
        self.in_scope(Scope::of_record(def, None), |parser| parser.superclasses_and_body(def))?;
        self.record = None;
        self.add_entry(Entry::Def(def))
    }

    /// The name after `def` or `defm`, if there is one.
    pub(super) fn record_name(&mut self) -> Result<Option<Val>> {
        if matches!(self.token, Token::Punctuation(b':' | b';' | b'{')) {
            return Ok(None);
        }
        let (loc, name) = (self.loc, self.value_in(Mode::Name, Some(Type::STRING))?);
        match self.type_of(name) {
            Type::NONE => Ok(None),
            Type::STRING => self.qualified_name(name, loc).map(Some),
            _ => bail!(at loc, "Record name '{}' is not a string!", self.show(name)),
        }
    }

    /// In a multiclass, a name that does not mention `NAME` starts with it.
    pub(super) fn qualified_name(&mut self, name: Val, loc: Loc) -> Result<Val> {
        let Some(multiclass) = &self.multiclass else { return Ok(name) };
        let variable = self.eval.store.record(multiclass.template).name_variable;
        if self.eval.has_variable(name, &|found| found == Some(variable)) {
            return Ok(name);
        }
        let prefix = self.eval.store.values.variable(variable, Type::STRING);
        self.apply(Operation::new(Operator::StrConcat, Type::STRING, loc), &[prefix, name])
    }

    /// `<type name = default, …>`, if it is there.
    pub(super) fn parameters(&mut self, template: RecordRef, separator: &str) -> Result<()> {
        if !self.eat(b'<')? {
            return Ok(());
        }
        loop {
            let declared = self.declaration()?;
            let name = self.qualify(self.eval.store.record(template).symbol, separator, declared.name);
            let parameters = &mut self.eval.store.record_mut(template).parameters;
            if parameters.get(name).is_some() {
                bail!(at declared.loc, "template argument with the same name has already been defined");
            }
            let position = parameters.all().len();
            parameters.push(FieldData { name, lenient: false, ..declared });
            let variable = self.eval.store.values.variable(name, declared.ty);
            if let Some(scope) = self.scopes.last_mut() {
                scope.parameters.push(Parameter { name: declared.name, variable, loc: declared.loc, is_used: false });
            }
            if self.eat(b'=')? {
                let (loc, default) = (self.loc, self.value(Some(declared.ty))?);
                let default = self.eval.value_for(&FieldData { name, loc, ..declared }, default)?;
                self.eval.store.record_mut(template).parameters.at_mut(position).value = default;
            }
            if !self.eat(b',')? {
                return self.expect(b'>', "at end of template argument list");
            }
        }
    }

    /// `type name`, as a field that is unset.
    fn declaration(&mut self) -> Result<FieldData> {
        let lenient = self.eat_keyword(Keyword::Field)?;
        let ty = self.ty()?;
        let (name, loc) = self.identifier("identifier in declaration")?;
        if name == self.name_keyword {
            bail!(at loc, "'NAME' is a reserved variable name");
        }
        let field = FieldData { name, ty, value: Val::UNSET, loc, lenient };
        Ok(FieldData { value: self.eval.value_for(&field, Val::UNSET)?, ..field })
    }

    fn superclasses_and_body(&mut self, record: RecordRef) -> Result<()> {
        let mut has_more = self.eat(b':')?;
        while has_more {
            let (class, arguments, loc) = self.superclass()?;
            self.eval.inherit(record, class, &arguments, loc)?;
            has_more = self.eat(b',')?;
        }
        self.apply_lets(record)?;
        if self.eat(b';')? {
            return Ok(());
        }
        let opening = self.loc;
        self.expect(b'{', "to start body or ';' for declaration only")?;
        while !self.eat(b'}')? {
            match self.token {
                Token::End => return Err(self.expected("'}'").note(opening, "to match this '{'")),
                Token::Keyword(Keyword::Let) => self.let_item(record)?,
                Token::Keyword(Keyword::Defvar) => self.defvar()?,
                Token::Keyword(Keyword::Assert | Keyword::Dump) => {
                    let check = self.check()?;
                    self.eval.store.record_mut(record).checks.push(check);
                }
                _ => self.field_item(record)?,
            }
        }
        Ok(())
    }

    fn field_item(&mut self, record: RecordRef) -> Result<()> {
        let field = self.declaration()?;
        self.require_no_local(field.name, field.loc)?;
        self.eval.declare_field(record, field).map_err(|error| error.at(field.loc))?;
        if self.eat(b'=')? {
            let position = self.eval.field_position(record, field.name)?;
            let (loc, value) = (self.loc, self.value(Some(field.ty))?);
            self.eval.set_field(record, position, &[], value, loc)?;
        }
        self.expect(b';', "after declaration")
    }

    fn let_item(&mut self, record: RecordRef) -> Result<()> {
        self.advance()?;
        let (name, name_loc) = self.identifier("field identifier after let")?;
        let bits = if self.eat(b'{')? { self.ranges(b'}')? } else { Vec::new() };
        self.expect(b'=', "in let expression")?;
        let position = self.eval.field_position(record, name).map_err(|error| error.at(name_loc))?;
        let mut ty = self.eval.store.record(record).fields.all()[position].ty;
        if !bits.is_empty() && matches!(self.eval.store.types.shape(ty), Shape::Bits(_)) {
            MAX_BITS.check(bits.len())?;
            ty = self.eval.store.types.bits(bits.len());
        }
        let (loc, value) = (self.loc, self.value(Some(ty))?);
        self.expect(b';', "after let expression")?;
        self.eval.set_field(record, position, &bits, value, loc)
    }

    /// `Class` or `Class<arguments>`.
    pub(super) fn superclass(&mut self) -> Result<(RecordRef, Vec<Val>, Loc)> {
        let (name, loc) = self.identifier("name for ClassID")?;
        let class = self.find_class(name, loc)?;
        Ok((class, self.arguments(class, loc)?, loc))
    }

    pub(super) fn find_class(&self, name: Symbol, loc: Loc) -> Result<RecordRef> {
        let store = &self.eval.store;
        store.class_by_name.get(name).ok_or_else(|| {
            let text = self.text(name);
            let error = Error::new(format!("Couldn't find class '{text}'")).at(loc);
            if self.multiclasses.contains_key(&name) {
                error.help("it is a multiclass; instantiate it with 'defm'".to_owned())
            } else if store.def_by_name.get(name).is_some() {
                error.help("it is a def, which takes no arguments and cannot be derived from".to_owned())
            } else {
                error.suggest(text, store.classes.iter().map(|&class| store.record_name(class)))
            }
        })
    }

    /// `<value, name = value, …>` if it is there, as pairs of a key and a value of the parameter's type.
    pub(super) fn arguments(&mut self, template: RecordRef, loc: Loc) -> Result<Vec<Val>> {
        let mut arguments = Vec::new();
        let mut is_given = vec![false; self.eval.store.record(template).parameters.all().len()];
        if self.eat(b'<')? && !self.eat(b'>')? {
            let mut has_named = false;
            loop {
                let start = self.loc;
                let named = self.argument_name(template)?;
                let position = match named {
                    Some(position) => position,
                    None if has_named => bail!(at start, "Positional argument should be put before named argument"),
                    None => arguments.len() / 2,
                };
                has_named = named.is_some();
                let Some(&parameter) = self.eval.store.record(template).parameters.all().get(position) else {
                    let error = Error::new(format!("Too many template arguments: {}", position + 1));
                    return Err(self.declared_here(error.at(start), template));
                };
                if std::mem::replace(&mut is_given[position], true) {
                    bail!(at start, "We can only specify the template argument '{}' once", self.text(parameter.name));
                }
                let values = &mut self.eval.store.values;
                arguments.push(if has_named { values.string(parameter.name) } else { values.int(position as i64) });
                arguments.push(self.argument(&parameter)?);
                if !self.eat(b',')? {
                    break;
                }
            }
            self.expect(b'>', "or ',' in template argument list")?;
        }
        let parameters = self.eval.store.record(template).parameters.all();
        for (parameter, is_given) in parameters.iter().zip(is_given) {
            if !is_given && !self.eval.store.values.is_complete(parameter.value) {
                let name = self.text(parameter.name);
                let error = Error::new(format!("value not specified for template argument '{name}'"));
                return Err(self.declared_here(error.at(loc), template));
            }
        }
        Ok(arguments)
    }

    fn declared_here(&self, error: Error, template: RecordRef) -> Error {
        let store = &self.eval.store;
        error.declared(store.record(template).locs[0], format!("declared in '{}'", store.record_name(template)))
    }

    /// Reads `name =`, if it is there, and gives the position of that parameter.
    fn argument_name(&mut self, template: RecordRef) -> Result<Option<usize>> {
        let (Token::Identifier(name), loc) = (self.token, self.loc) else { return Ok(None) };
        if !matches!(self.peek()?, Token::Punctuation(b'=')) {
            return Ok(None);
        }
        self.advance()?;
        self.advance()?;
        let parameters = self.eval.store.record(template).parameters.all();
        let names = parameters.iter().map(|parameter| self.text(parameter.name).rsplit(':').next().unwrap_or_default());
        let name = self.text(name);
        match names.clone().position(|own| own == name) {
            None => Err(Error::new(format!("Argument \"{name}\" doesn't exist")).at(loc).suggest(name, names)),
            position => Ok(position),
        }
    }

    fn argument(&mut self, parameter: &FieldData) -> Result<Val> {
        let (loc, value) = (self.loc, self.value(Some(parameter.ty))?);
        match self.eval.store.coerce(value, parameter.ty, loc)? {
            Some(value) => Ok(value),
            None => bail!(
                at loc,
                "Value specified for template argument '{}' is of type {}; expected type {}: {}",
                self.text(parameter.name),
                self.show_type(self.type_of(value)),
                self.show_type(parameter.ty),
                self.show(value)
            ),
        }
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        let (token, loc) = (self.token, self.loc);
        self.advance()?;
        Ok(match token {
            Token::Keyword(Keyword::Bit) => Type::BIT,
            Token::Keyword(Keyword::Int) => Type::INT,
            Token::Keyword(Keyword::String | Keyword::Code) => Type::STRING,
            Token::Keyword(Keyword::Dag) => Type::DAG,
            Token::Keyword(Keyword::Bits) => {
                self.expect(b'<', "after bits type")?;
                let Token::Int(width @ 0..) = self.token else { return Err(self.expected("integer in bits<n> type")) };
                let width = usize::try_from(width).unwrap_or(usize::MAX);
                MAX_BITS.check(width).map_err(|error| error.at(self.loc))?;
                self.advance()?;
                self.expect(b'>', "at end of bits<n> type")?;
                self.eval.store.types.bits(width)
            }
            Token::Keyword(Keyword::List) => {
                let element = self.type_argument()?;
                MAX_NESTING.check(self.eval.store.types.depth(element))?;
                self.eval.store.types.list(element)
            }
            Token::Identifier(name) => match self.type_aliases.get(name) {
                Some(ty) => ty,
                None => {
                    let class = self.find_class(name, loc)?;
                    self.eval.store.record_type(&[class])
                }
            },
            _ => bail!(at loc, "expected a type"),
        })
    }

    /// `<type>`.
    pub(super) fn type_argument(&mut self) -> Result<Type> {
        self.expect(b'<', "before the type")?;
        let ty = self.nested(Self::ty)?;
        self.expect(b'>', "after the type")?;
        Ok(ty)
    }
}
