//! Statements, other than classes and defs.

use std::rc::Rc;

use super::entry::{Entry, Expansion, Loop, Multiclass, collect_defs};
use super::scope::Scope;
use super::{Defset, Let, Parser};
use crate::error::{Error, Result, bail};
use crate::eval::Operation;
use crate::lexer::{Keyword, Token};
use crate::sources::Loc;
use crate::store::{Check, Operator, RecordRef, Symbol, Type, Val};

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Result<()> {
        self.nested(|parser| match parser.token {
            Token::Keyword(Keyword::Class | Keyword::Multiclass | Keyword::Defset) if parser.multiclass.is_some() => {
                bail!("class, multiclass and defset are not allowed inside multiclass")
            }
            Token::Keyword(Keyword::Class | Keyword::Multiclass) if !parser.loops.is_empty() => {
                bail!("class and multiclass are not allowed inside foreach loop or if")
            }
            Token::Keyword(Keyword::Class) => parser.class(),
            Token::Keyword(Keyword::Def) => parser.def(),
            Token::Keyword(Keyword::Multiclass) => parser.multiclass(),
            Token::Keyword(Keyword::Defm) => parser.defm(),
            Token::Keyword(Keyword::Defset) => parser.defset(),
            Token::Keyword(Keyword::Deftype) => parser.deftype(),
            Token::Keyword(Keyword::Defvar) => parser.defvar(),
            Token::Keyword(Keyword::Foreach) => parser.foreach(),
            Token::Keyword(Keyword::If) => parser.if_statement(),
            Token::Keyword(Keyword::Let) => parser.let_statement(),
            Token::Keyword(Keyword::Assert | Keyword::Dump) => {
                let check = parser.check()?;
                parser.add_entry(Entry::Check(check))
            }
            Token::Punctuation(b';') => bail!("unexpected ';': a body in braces has no semicolon after it"),
            _ => Err(parser
                .expected("assert, class, def, defm, defset, deftype, defvar, dump, foreach, if, let or multiclass")),
        })
    }

    /// One statement, or any number in braces.
    fn block(&mut self) -> Result<()> {
        let opening = self.loc;
        if !self.eat(b'{')? {
            return self.statement();
        }
        while !self.eat(b'}')? {
            if self.token == Token::End {
                return Err(self.expected("'}'").note(opening, "to match this '{'"));
            }
            self.statement()?;
        }
        Ok(())
    }

    /// `assert condition, message;` or `dump message;`
    pub(super) fn check(&mut self) -> Result<Check> {
        let (is_assert, mut loc) = (self.token == Token::Keyword(Keyword::Assert), self.loc);
        self.advance()?;
        let mut condition = None;
        if is_assert {
            loc = self.loc;
            condition = Some(self.value(None)?);
            self.expect(b',', "in assert statement")?;
        }
        let mut message = self.value(None)?;
        if !is_assert && self.eval.store.types.is_record(self.type_of(message)) {
            message = self.apply(Operation::new(Operator::Repr, Type::STRING, loc), &[message])?;
        }
        self.expect(b';', "after the message")?;
        Ok(Check { loc, condition, message })
    }

    fn let_statement(&mut self) -> Result<()> {
        self.advance()?;
        let outer = self.lets.len();
        loop {
            let (name, name_loc) = self.identifier("identifier in let definition")?;
            let bits = if self.eat(b'<')? { self.ranges(b'>')? } else { Vec::new() };
            self.expect(b'=', "in let expression")?;
            let (value_loc, value) = (self.loc, self.value(None)?);
            self.lets.push(Let { name, name_loc, bits, value, value_loc });
            if !self.eat(b',')? {
                break;
            }
        }
        if !self.eat_keyword(Keyword::In)? {
            return Err(self.expected("'in' at end of top-level 'let'"));
        }
        if self.is_at(b'{') {
            self.in_scope(Scope::default(), Self::block)?
        } else {
            self.statement()?
        }
        self.lets.truncate(outer);
        Ok(())
    }

    pub(super) fn apply_lets(&mut self, record: RecordRef) -> Result<()> {
        for binding in &self.lets {
            let position = self.eval.field_position(record, binding.name).map_err(|error| error.at(binding.name_loc));
            position
                .and_then(|position| {
                    self.eval.set_field(record, position, &binding.bits, binding.value, binding.value_loc)
                })
                .map_err(|error| {
                    error.note(self.eval.store.record(record).locs[0], "the 'let' applies to this record")
                })?;
        }
        Ok(())
    }

    fn defset(&mut self) -> Result<()> {
        self.advance()?;
        let (loc, ty) = (self.loc, self.ty()?);
        let Some(element) = self.eval.store.types.element(ty) else { bail!(at loc, "expected list type") };
        let (name, name_loc) = self.identifier("identifier")?;
        self.require_no_global(name, name_loc)?;
        self.expect(b'=', "in defset")?;
        if !self.is_at(b'{') {
            return Err(self.expected("'{' in defset"));
        }
        self.defsets.push(Defset { element, defs: Vec::new(), loc });
        self.block()?;
        let defs = self.defsets.pop().map(|defset| defset.defs).unwrap_or_default();
        self.globals.insert(name, self.eval.store.list(element, &defs)?);
        Ok(())
    }

    fn deftype(&mut self) -> Result<()> {
        self.advance()?;
        let (name, loc) = self.identifier("identifier")?;
        if self.type_aliases.get(name).is_some() || self.eval.store.class_by_name.get(name).is_some() {
            bail!(at loc, "type of this name '{}' already exists", self.text(name));
        }
        self.expect(b'=', "in deftype")?;
        let (loc, ty) = (self.loc, self.ty()?);
        if self.eval.store.types.is_record(ty) {
            bail!(at loc, "cannot define type alias for class type '{}'", self.show_type(ty));
        }
        self.type_aliases.insert(name, ty);
        self.expect(b';', "after deftype")
    }

    fn foreach(&mut self) -> Result<()> {
        let loc = self.loc;
        self.advance()?;
        let (name, _) = self.identifier("identifier in foreach declaration")?;
        self.expect(b'=', "in foreach declaration")?;
        let list = self.iterated()?;
        if !self.eat_keyword(Keyword::In)? {
            return Err(self.expected("'in' after the foreach declaration"));
        }
        let element = self.eval.store.types.element(self.type_of(list)).unwrap_or(Type::INT);
        let variable = self.eval.store.values.variable(name, element);
        // The body has a scope of its own, in which a `defvar` may hide the variable.
        self.in_scope(Scope::of_variables([(name, variable)]), |parser| parser.loop_body(Some(name), list, loc))
    }

    /// A list, a range, or ranges in braces.
    fn iterated(&mut self) -> Result<Val> {
        let mut numbers = Vec::new();
        if self.eat(b'{')? {
            numbers = self.ranges(b'}')?;
        } else {
            let (loc, first) = (self.loc, self.value(None)?);
            if self.eval.store.types.element(self.type_of(first)).is_some() {
                return Ok(first);
            }
            self.range_from(first, loc, &mut numbers)?;
        }
        let items: Vec<Val> = numbers.into_iter().map(|number| self.eval.store.values.int(number)).collect();
        self.eval.store.list(Type::INT, &items)
    }

    fn loop_body(&mut self, variable: Option<Symbol>, list: Val, loc: Loc) -> Result<()> {
        self.loops.push(Vec::new());
        self.in_scope(Scope::default(), Self::block)?;
        let body = self.loops.pop().unwrap_or_default();
        self.add_entry(Entry::Loop(Loop { loc, variable, list, body }))
    }

    fn if_statement(&mut self) -> Result<()> {
        let loc = self.loc;
        self.advance()?;
        let condition = self.value(None)?;
        if !self.eat_keyword(Keyword::Then)? {
            return Err(self.expected("'then' after the condition"));
        }
        let (never, once) =
            (self.eval.store.list(Type::BIT, &[])?, self.eval.store.list(Type::BIT, &[Val::bit(true)])?);
        let choice = Operation::new(Operator::If, self.type_of(once), loc);
        let list = self.apply(choice, &[condition, once, never])?;
        self.loop_body(None, list, loc)?;
        if self.eat_keyword(Keyword::Else)? {
            let list = self.apply(choice, &[condition, never, once])?;
            self.loop_body(None, list, loc)?;
        }
        Ok(())
    }

    fn multiclass(&mut self) -> Result<()> {
        self.advance()?;
        let (name, loc) = self.identifier("identifier after multiclass for name")?;
        if self.multiclasses.contains_key(&name) {
            bail!(at loc, "multiclass '{}' already defined", self.text(name));
        }
        let template = self.new_template(name, "::", loc)?;
        self.multiclass = Some(Multiclass { template, entries: Vec::new() });
        let scope = Scope::of_record(template, Some(self.eval.store.record(template).name_variable));
        self.in_scope(scope, |parser| parser.multiclass_definition(template))?;
        self.multiclasses.extend(self.multiclass.take().map(|multiclass| (name, Rc::new(multiclass))));
        Ok(())
    }

    fn multiclass_definition(&mut self, template: RecordRef) -> Result<()> {
        self.parameters(template, "::")?;
        let inherits = self.eat(b':')?;
        if inherits {
            let name_variable = self.eval.store.record(template).name_variable;
            let name = self.eval.store.values.variable(name_variable, Type::STRING);
            loop {
                let entries = self.instantiate_multiclass(name, false)?;
                if let Some(own) = &mut self.multiclass {
                    own.entries.extend(entries);
                }
                if !self.eat(b',')? {
                    break;
                }
            }
        }
        if !self.is_at(b'{') {
            return self.expect(if inherits { b';' } else { b'{' }, "in multiclass definition");
        } else if self.peek()? == Token::Punctuation(b'}') {
            bail!(at self.loc, "multiclass must contain at least one def");
        }
        self.block()
    }

    /// Reads `Multiclass<arguments>`, and gives its entries with `name` for `NAME`.
    fn instantiate_multiclass(&mut self, name: Val, is_defm: bool) -> Result<Vec<Entry>> {
        let (symbol, loc) = self.identifier("name for multiclass")?;
        let Some(multiclass) = self.find_multiclass(symbol) else {
            let error = Error::new(format!("Couldn't find multiclass '{}'", self.text(symbol))).at(loc);
            return Err(error.suggest(self.text(symbol), self.multiclasses.keys().map(|&name| self.text(name))));
        };
        let arguments = self.arguments(multiclass.template, loc)?;
        let mut bindings = self.eval.parameter_values(multiclass.template, &arguments);
        bindings.push((self.eval.store.record(multiclass.template).name_variable, name));
        let is_outermost = self.multiclass.is_none() && self.loops.is_empty();
        let mut expansion =
            Expansion { bindings, is_outermost, defm: is_defm.then_some(loc), output: Some(Vec::new()) };
        self.expand(&multiclass.entries, &mut expansion)
            .map_err(|error| error.note(loc, "instantiated from multiclass"))?;
        Ok(expansion.output.unwrap_or_default())
    }

    /// A multiclass can instantiate itself, which gives what it has defined so far.
    fn find_multiclass(&self, name: Symbol) -> Option<Rc<Multiclass>> {
        match &self.multiclass {
            Some(own) if self.eval.store.record(own.template).symbol == name => Some(Rc::new(own.clone())),
            _ => self.multiclasses.get(&name).cloned(),
        }
    }

    fn defm(&mut self) -> Result<()> {
        let loc = self.loc;
        self.advance()?;
        let name = match self.record_name()? {
            Some(name) => name,
            None => {
                let name = self.eval.new_anonymous_name();
                self.qualified_name(name, self.loc)?
            }
        };
        self.expect(b':', "after defm identifier")?;
        let mut entries = self.instantiate_multiclass(name, true)?;
        let mut has_more = self.eat(b',')?;
        while has_more
            && !matches!(self.token, Token::Identifier(name) if self.eval.store.class_by_name.get(name).is_some())
        {
            entries.extend(self.instantiate_multiclass(name, true)?);
            has_more = self.eat(b',')?;
        }
        let mut defs = Vec::new();
        collect_defs(&entries, &mut defs);
        while has_more {
            let (class, arguments, loc) = self.superclass()?;
            defs.iter().try_for_each(|&def| self.eval.inherit(def, class, &arguments, loc))?;
            has_more = self.eat(b',')?;
        }
        defs.iter().try_for_each(|&def| self.apply_lets(def))?;
        for entry in entries {
            let is_check = matches!(entry, Entry::Check(_));
            self.add_entry(entry).map_err(|error| if is_check { error.note(loc, "in this defm") } else { error })?;
        }
        self.expect(b';', "at end of defm")
    }
}
