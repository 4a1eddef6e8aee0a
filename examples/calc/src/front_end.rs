//! Reads Calc, and builds IR as it goes.
//!
//! ```text
//! function = "fn" name "(" names ")" "=" sum ";"
//! sum      = product { ("+" | "-") product }
//! product  = atom { "*" atom }
//! atom     = number | name | name "(" sums ")" | "(" sum ")"
//! ```

use std::collections::HashMap;

use mlirs::prelude::*;
use mlirs::{Result, SourceFile};

use crate::dialect::{BinaryOp, CallOp, ConstantOp, FuncOp, IntType, Operator, ReturnOp};
use crate::lexer::{Token, tokens};

const MAX_NESTING: usize = 100;

/// Turns a file into a verified module, in which only `main` is public.
pub fn compile(cx: &Context, file: &SourceFile) -> Result<Module> {
    let mut module = Module::new(cx, Location::file(file.name(), 1, 1));
    let top = InsertionPoint::End(module.body().id());
    let mut compiler = Compiler {
        tokens: &tokens(file)?,
        builder: Builder::new(&mut module, top),
        int: IntType::get(64)?.into(),
        parameters: HashMap::new(),
        depth: 0,
    };
    while !compiler.tokens[0].text.is_empty() {
        compiler.builder.set_insertion_point(top);
        compiler.function()?;
    }
    module.verify()?;
    Ok(module)
}

struct Compiler<'a> {
    /// What is left. The empty token at its end is never taken.
    tokens: &'a [Token<'a>],
    builder: Builder<'a>,
    int: Type,
    parameters: HashMap<&'a str, ValueId>,
    depth: usize,
}

impl<'a> Compiler<'a> {
    fn function(&mut self) -> Result {
        self.expect("fn")?;
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.list(Self::name)?;
        self.expect("=")?;

        let inputs = vec![self.int; parameters.len()];
        self.builder.set_location(name.location);
        let function = FuncOp::build(&mut self.builder, name.text, Type::function(&inputs, &[self.int]));
        if name.text != "main" {
            FuncOp::set_sym_visibility(&mut self.builder, function, Some("private".into()));
        }
        let body = self.builder.module().op(function).region(0).id();
        let entry = self.builder.enter_new_block(body, &inputs);
        self.parameters.clear();
        for (parameter, argument) in parameters.iter().zip(self.builder.module().block(entry).arguments()) {
            if self.parameters.insert(parameter.text, argument.id()).is_some() {
                return Err(parameter.location.error(format!("two parameters are named '{}'", parameter.text)));
            }
        }

        let result = self.sum()?;
        let end = self.expect(";")?;
        self.builder.set_location(end.location);
        ReturnOp::build(&mut self.builder, result);
        Ok(())
    }

    fn sum(&mut self) -> Result<ValueId> {
        if self.depth == MAX_NESTING {
            return Err(self.tokens[0].location.error(format!("expressions nest at most {MAX_NESTING} deep")));
        }
        self.depth += 1;
        let value = self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product);
        self.depth -= 1;
        value
    }

    fn product(&mut self) -> Result<ValueId> {
        self.chain(&[("*", Operator::Multiply)], Self::atom)
    }

    /// Reads operands with any of `operators` between them, and groups them from the left.
    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Result<ValueId>) -> Result<ValueId> {
        let mut lhs = operand(self)?;
        while let Some((sign, kind)) = operators.iter().find_map(|&(text, kind)| Some((self.eat(text)?, kind))) {
            let rhs = operand(self)?;
            self.builder.set_location(sign.location);
            let op = BinaryOp::build(&mut self.builder, kind, lhs, rhs);
            lhs = self.builder.result(op);
        }
        Ok(lhs)
    }

    fn atom(&mut self) -> Result<ValueId> {
        let token = self.tokens[0];
        if self.eat("(").is_some() {
            let value = self.sum()?;
            return self.expect(")").map(|_| value);
        }
        let op = if token.text.starts_with(|first: char| first.is_ascii_digit()) {
            let number = token.text.parse().map_err(|_| token.unexpected("a number that fits in 64 bits"))?;
            self.eat(token.text);
            self.builder.set_location(token.location);
            ConstantOp::build(&mut self.builder, self.int, number)
        } else {
            self.name().map_err(|_| token.unexpected("an expression"))?;
            if self.eat("(").is_none() {
                return self.parameters.get(token.text).copied().ok_or_else(|| token.unexpected("a parameter"));
            }
            let arguments = self.list(Self::sum)?;
            self.builder.set_location(token.location);
            CallOp::build(&mut self.builder, self.int, token.text, &arguments)
        };
        Ok(self.builder.result(op))
    }

    /// Reads items with commas between them, and the `)` after them.
    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.eat(")").is_none() {
            if !items.is_empty() {
                self.eat(",").ok_or_else(|| self.tokens[0].unexpected("',' or ')'"))?;
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<Token<'a>> {
        let token = self.tokens[0];
        match token.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            true => self.expect(token.text),
            false => Err(token.unexpected("a name")),
        }
    }

    fn expect(&mut self, text: &str) -> Result<Token<'a>> {
        self.eat(text).ok_or_else(|| self.tokens[0].unexpected(&format!("'{text}'")))
    }

    fn eat(&mut self, text: &str) -> Option<Token<'a>> {
        if self.tokens[0].text == text { self.tokens.split_off_first().copied() } else { None }
    }
}
