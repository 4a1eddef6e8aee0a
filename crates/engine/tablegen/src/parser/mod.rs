//! The grammar. As in LLVM, there is no syntax tree: each statement is evaluated as it is read, and only what a loop or
//! a multiclass defers is kept, as [entries](entry::Entry).

mod bang;
mod entry;
mod record;
mod scope;
mod statement;
mod suffix;
mod value;

use std::rc::Rc;

use entry::{Entry, Multiclass};
use foldhash::HashMap;
use scope::Scope;

use crate::Loader;
use crate::error::{Error, Result};
use crate::eval::{Evaluator, Operation, Target};
use crate::lexer::{Keyword, Lexer, Token};
use crate::limits::MAX_NESTING;
use crate::sources::Loc;
use crate::store::{RecordRef, Symbol, SymbolMap, Type, Val};

/// One binding of an enclosing `let … in`.
struct Let {
    name: Symbol,
    name_loc: Loc,
    bits: Vec<i64>,
    value: Val,
    value_loc: Loc,
}

/// An open `defset`.
struct Defset {
    element: Type,
    defs: Vec<Val>,
    loc: Loc,
}

struct Parser<'a> {
    eval: &'a mut Evaluator,
    lexer: Lexer<'a>,
    token: Token,
    loc: Loc,
    /// The token after this one, if it has been looked at.
    lookahead: Option<(Token, Loc)>,
    depth: usize,
    /// The class or def whose definition is being read.
    record: Option<RecordRef>,
    scopes: Vec<Scope>,
    globals: SymbolMap<Val>,
    type_aliases: SymbolMap<Type>,
    multiclasses: HashMap<Symbol, Rc<Multiclass>>,
    multiclass: Option<Multiclass>,
    /// The bodies of the open `foreach` and `if` statements.
    loops: Vec<Vec<Entry>>,
    lets: Vec<Let>,
    defsets: Vec<Defset>,
    name_keyword: Symbol,
    warns_of_unused_parameters: bool,
}

pub(crate) fn parse(loader: &Loader, eval: &mut Evaluator) -> Result<()> {
    let mut lexer = Lexer::new(loader, eval)?;
    let roots = loader.roots.iter().map(|root| lexer.add_root(root, &mut eval.sources)).collect::<Result<Vec<_>>>()?;
    let mut parser = Parser {
        name_keyword: eval.store.symbols.intern(b"NAME"),
        eval,
        lexer,
        token: Token::End,
        loc: Loc(0),
        lookahead: None,
        depth: 0,
        record: None,
        scopes: Vec::new(),
        globals: SymbolMap::default(),
        type_aliases: SymbolMap::default(),
        multiclasses: HashMap::default(),
        multiclass: None,
        loops: Vec::new(),
        lets: Vec::new(),
        defsets: Vec::new(),
        warns_of_unused_parameters: loader.warns_of_unused_parameters,
    };
    for root in roots {
        parser.lexer.enter(root, None, &mut parser.eval.sources)?;
        parser.advance()?;
        while parser.token != Token::End {
            parser.statement()?;
        }
    }
    Ok(())
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<()> {
        (self.token, self.loc) = match self.lookahead {
            Some(next) => {
                self.lookahead = None;
                next
            }
            None => self.lexer.next(self.eval)?,
        };
        Ok(())
    }

    fn peek(&mut self) -> Result<Token> {
        let next = match self.lookahead {
            Some(next) => next,
            None => self.lexer.next(self.eval)?,
        };
        self.lookahead = Some(next);
        Ok(next.0)
    }

    fn is_at(&self, mark: u8) -> bool {
        matches!(self.token, Token::Punctuation(own) if own == mark)
    }

    fn eat(&mut self, mark: u8) -> Result<bool> {
        let is_there = self.is_at(mark);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> Result<bool> {
        let is_there = self.token == Token::Keyword(keyword);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    /// `place` ends the sentence "expected ';' …".
    fn expect(&mut self, mark: u8, place: &str) -> Result<()> {
        if self.is_at(mark) { self.advance() } else { Err(self.expected(&format!("'{}' {place}", mark as char))) }
    }

    fn expected(&self, what: &str) -> Error {
        let suffix = if self.token == Token::End { ", but the file ends" } else { "" };
        Error::new(format!("expected {what}{suffix}")).at(self.loc)
    }

    fn identifier(&mut self, what: &str) -> Result<(Symbol, Loc)> {
        let (Token::Identifier(name), loc) = (self.token, self.loc) else { return Err(self.expected(what)) };
        self.advance()?;
        Ok((name, loc))
    }

    /// Parses one level deeper, and gives a location to any error that has none.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let loc = self.loc;
        self.depth += 1;
        let parsed = if self.depth <= MAX_NESTING.max { parse(self) } else { Err(MAX_NESTING.exceeded()) };
        self.depth -= 1;
        match parsed {
            Err(error) => Err(error.at(loc)),
            parsed => parsed,
        }
    }

    fn text(&self, symbol: Symbol) -> &str {
        self.eval.store.symbols.text(symbol)
    }

    fn type_of(&self, value: Val) -> Type {
        self.eval.store.values.ty(value)
    }

    fn show(&self, value: Val) -> String {
        self.eval.store.show(value)
    }

    fn show_type(&self, ty: Type) -> String {
        self.eval.store.show_type(ty)
    }

    fn apply(&mut self, op: Operation, operands: &[Val]) -> Result<Val> {
        self.eval.apply(op, operands, Target::early(self.record))
    }
}
