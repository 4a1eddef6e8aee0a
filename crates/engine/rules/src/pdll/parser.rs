//! From tokens to a syntax tree.

use std::rc::Rc;

use mlirs_source::{Diagnostic, Position};

use super::lexer::{Token, tokens};
use super::syntax::{Body, Constraint, Declaration, Expression, Form, Function, Pattern, Statement, Variable};
use crate::graph::Kind;
use crate::{MAX_DEPTH, Result, too_large};

pub(super) fn parse(file: &str, text: &str) -> Result<Vec<Declaration>> {
    let mut parser = Parser { tokens: tokens(file, text)?, next: 0, depth: 0 };
    let mut declarations = Vec::new();
    while *parser.peek(0) != Token::End {
        declarations.push(parser.declaration()?);
    }
    Ok(declarations)
}

struct Parser {
    tokens: Vec<(Token, Position)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn peek(&self, ahead: usize) -> &Token {
        self.tokens.get(self.next + ahead).map_or(&Token::End, |(token, _)| token)
    }

    fn position(&self) -> Position {
        self.tokens[self.next].1.clone()
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(format!("expected {what}")).at(self.position())
    }

    fn is_at(&self, ahead: usize, text: &str) -> bool {
        match self.peek(ahead) {
            Token::Word(word) => word == text,
            Token::Punctuation(mark) => *mark == text,
            _ => false,
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is_at(0, text);
        self.next += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn optional_word(&mut self) -> Option<String> {
        let Token::Word(word) = self.peek(0).clone() else { return None };
        self.next += 1;
        Some(word)
    }

    fn word(&mut self, what: &str) -> Result<String> {
        self.optional_word().ok_or_else(|| self.expected(what))
    }

    fn optional_string(&mut self) -> Option<String> {
        let Token::String(text) = self.peek(0).clone() else { return None };
        self.next += 1;
        Some(text)
    }

    fn string(&mut self) -> Result<String> {
        self.optional_string().ok_or_else(|| self.expected("a string"))
    }

    /// Items between commas, up to and with `end`.
    fn list<T>(&mut self, end: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{end}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn deepen(&mut self) -> Result {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(Diagnostic::error(too_large()).at(self.position())) } else { Ok(()) }
    }

    fn declaration(&mut self) -> Result<Declaration> {
        let position = self.position();
        if self.eat("#include") {
            return Ok(Declaration::Include(self.string()?, position));
        }
        if self.is_at(0, "Constraint") || self.is_at(0, "Rewrite") {
            return self.function(false).map(Declaration::Function);
        }
        if !self.eat("Pattern") {
            return Err(self.expected("top-level declaration, such as a `Pattern`"));
        }
        let name = if self.is_at(0, "with") { None } else { self.optional_word() };
        let mut benefit = 0;
        let mut has_more = self.eat("with");
        while has_more {
            if self.eat("benefit") {
                self.expect("(")?;
                let error = self.expected("a benefit from 0 to 65535");
                benefit = self.optional_word().and_then(|word| word.parse().ok()).ok_or(error)?;
                self.expect(")")?;
            } else if !self.eat("recursion") {
                return Err(self.expected("`benefit` or `recursion`"));
            }
            has_more = self.eat(",");
        }
        let body = if self.eat("=>") { vec![self.statement()?] } else { self.block()? };
        Ok(Declaration::Pattern(Pattern { name, position, benefit, body }))
    }

    /// One that is inline leaves its `;` to the statement around it.
    fn function(&mut self, is_inline: bool) -> Result<Rc<Function>> {
        let position = self.position();
        let is_rewrite = self.optional_word().is_some_and(|keyword| keyword == "Rewrite");
        let name = if is_inline { self.optional_word() } else { Some(self.word("a name")?) };
        self.expect("(")?;
        let parameters = self.list(")", Self::variable)?;
        let results = match self.eat("->") {
            true if self.eat("(") => self.list(")", Self::result)?,
            true => vec![self.result()?],
            false => Vec::new(),
        };
        let needs_end = !is_inline && !self.is_at(0, "{");
        let body = if self.is_at(0, "{") {
            Body::Statements(self.block()?)
        } else if self.eat("=>") {
            Body::Statements(vec![match self.bare_statement()? {
                Statement::Expression(value) => Statement::Return(value),
                action => action,
            }])
        } else {
            Body::Native(self.optional_string())
        };
        if needs_end {
            self.expect(";")?;
        }
        Ok(Rc::new(Function { name, position, is_rewrite, parameters, results, body }))
    }

    fn result(&mut self) -> Result<Variable> {
        if self.is_at(1, ":") {
            return self.variable();
        }
        Ok(Variable { name: "_".into(), position: self.position(), constraints: self.constraints()? })
    }

    fn variable(&mut self) -> Result<Variable> {
        let position = self.position();
        let name = self.word("a name")?;
        self.expect(":")?;
        Ok(Variable { name, position, constraints: self.constraints()? })
    }

    fn constraints(&mut self) -> Result<Vec<Constraint>> {
        self.deepen()?;
        let constraints = if self.eat("[") { self.list("]", Self::constraint)? } else { vec![self.constraint()?] };
        self.depth -= 1;
        Ok(constraints)
    }

    fn constraint(&mut self) -> Result<Constraint> {
        let position = self.position();
        if self.is_at(0, "Constraint") {
            return Ok(Constraint::Function(Expression {
                position,
                form: Box::new(Form::Function(self.function(true)?)),
            }));
        }
        let word = self.word("a constraint")?;
        let kind = match word.as_str() {
            "Op" if self.eat("<") => {
                return Ok(self.op_name()?.map_or(Constraint::Core(Kind::Op, None), Constraint::Op));
            }
            "Op" => Kind::Op,
            "Attr" => Kind::Attribute,
            "Value" => Kind::Value,
            "ValueRange" => Kind::ValueRange,
            "Type" => return Ok(Constraint::Core(Kind::Type, None)),
            "TypeRange" => return Ok(Constraint::Core(Kind::TypeRange, None)),
            _ => return Ok(Constraint::Function(Expression { position, form: Box::new(Form::Name(word)) })),
        };
        if !self.eat("<") {
            return Ok(Constraint::Core(kind, None));
        }
        let ty = self.expression()?;
        self.expect(">")?;
        Ok(Constraint::Core(kind, Some(ty)))
    }

    /// What follows `op<`.
    fn op_name(&mut self) -> Result<Option<String>> {
        if self.eat(">") {
            return Ok(None);
        }
        let mut name = self.word("the name of an op")?;
        while self.eat(".") {
            name = format!("{name}.{}", self.word("the name of an op")?);
        }
        self.expect(">")?;
        Ok(Some(name))
    }

    fn block(&mut self) -> Result<Vec<Statement>> {
        self.expect("{")?;
        self.deepen()?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            statements.push(self.statement()?);
        }
        self.depth -= 1;
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement> {
        let statement = self.bare_statement()?;
        self.expect(";")?;
        Ok(statement)
    }

    fn bare_statement(&mut self) -> Result<Statement> {
        Ok(if self.eat("let") {
            let position = self.position();
            let name = self.word("a name")?;
            let constraints = if self.eat(":") { self.constraints()? } else { Vec::new() };
            let value = if self.eat("=") { Some(self.expression()?) } else { None };
            Statement::Let(Variable { name, position, constraints }, value)
        } else if self.eat("erase") {
            Statement::Erase(self.expression()?)
        } else if self.eat("replace") {
            let op = self.expression()?;
            self.expect("with")?;
            Statement::Replace(op, self.expression()?)
        } else if self.eat("rewrite") {
            let op = self.expression()?;
            self.expect("with")?;
            Statement::Rewrite(op, self.block()?)
        } else if self.eat("return") {
            Statement::Return(self.expression()?)
        } else if self.is_at(0, "{") {
            Statement::Block(self.block()?)
        } else {
            Statement::Expression(self.expression()?)
        })
    }

    fn expression(&mut self) -> Result<Expression> {
        let outer = self.depth;
        self.deepen()?;
        let position = self.position();
        let mut is_negated = self.eat("not");
        let mut expression = Expression { position: self.position(), form: Box::new(self.primary()?) };
        loop {
            let form = if self.eat(".") {
                Form::Member(expression, self.word("a name or a number")?)
            } else if self.eat("(") {
                let arguments = self.list(")", Self::expression)?;
                Form::Call { callee: expression, arguments, is_negated: std::mem::take(&mut is_negated) }
            } else if is_negated {
                return Err(self.expected("a call after `not`"));
            } else {
                self.depth = outer;
                return Ok(expression);
            };
            self.deepen()?;
            expression = Expression { position: position.clone(), form: Box::new(form) };
        }
    }

    fn primary(&mut self) -> Result<Form> {
        if self.is_at(0, "Constraint") || self.is_at(0, "Rewrite") {
            return self.function(true).map(Form::Function);
        }
        if self.eat("(") {
            return self.list(")", Self::tuple_element).map(Form::Tuple);
        }
        if self.is_at(1, ":") {
            return self.variable().map(Form::Variable);
        }
        let word = self.word("an expression")?;
        let kind = match word.as_str() {
            "op" if self.eat("<") => return self.operation(),
            "attr" if self.eat("<") => Kind::Attribute,
            "type" if self.eat("<") => Kind::Type,
            _ => return Ok(Form::Name(word)),
        };
        let text = self.string()?;
        self.expect(">")?;
        Ok(Form::Literal(kind, text))
    }

    fn tuple_element(&mut self) -> Result<(Option<String>, Expression)> {
        if !self.is_at(1, "=") {
            return Ok((None, self.expression()?));
        }
        let name = self.word("a name")?;
        self.expect("=")?;
        Ok((Some(name), self.expression()?))
    }

    fn operation(&mut self) -> Result<Form> {
        let name = self.op_name()?;
        let operands = if self.eat("(") { Some(self.list(")", Self::expression)?) } else { None };
        let attributes = if self.eat("{") { self.list("}", Self::named_attribute)? } else { Vec::new() };
        let mut types = None;
        if self.eat("->") {
            self.expect("(")?;
            types = Some(self.list(")", Self::expression)?);
        }
        Ok(Form::Operation { name, operands, attributes, types })
    }

    fn named_attribute(&mut self) -> Result<(String, Expression)> {
        let position = self.position();
        let name = self.optional_string().or_else(|| self.optional_word());
        let name = name.ok_or_else(|| self.expected("the name of an attribute"))?;
        if self.eat("=") {
            return Ok((name, self.expression()?));
        }
        Ok((name, Expression { position, form: Box::new(Form::Literal(Kind::Attribute, "unit".into())) }))
    }
}
