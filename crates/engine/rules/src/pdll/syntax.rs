//! The syntax tree of PDLL.

use std::rc::Rc;

use mlirs_source::Position;

use crate::graph::Kind;

pub(super) enum Declaration {
    Include(String, Position),
    Pattern(Pattern),
    Function(Rc<Function>),
}

pub(super) struct Pattern {
    pub(super) name: Option<String>,
    pub(super) position: Position,
    pub(super) benefit: u16,
    pub(super) body: Vec<Statement>,
}

/// A `Constraint` or a `Rewrite`.
pub(super) struct Function {
    pub(super) name: Option<String>,
    pub(super) position: Position,
    pub(super) is_rewrite: bool,
    pub(super) parameters: Vec<Variable>,
    pub(super) results: Vec<Variable>,
    pub(super) body: Body,
}

pub(super) enum Body {
    Statements(Vec<Statement>),
    /// C++, or nothing but a name for a closure to define.
    Native(Option<String>),
}

pub(super) struct Variable {
    /// `_` if it has none.
    pub(super) name: String,
    pub(super) position: Position,
    pub(super) constraints: Vec<Constraint>,
}

pub(super) enum Constraint {
    /// `Value`, `Type` and their kin, with the type in `Value<…>`.
    Core(Kind, Option<Expression>),
    /// `Op<name>`.
    Op(String),
    /// A constraint by name, or one that is defined in place.
    Function(Expression),
}

pub(super) enum Statement {
    Let(Variable, Option<Expression>),
    Erase(Expression),
    Replace(Expression, Expression),
    Rewrite(Expression, Vec<Statement>),
    Return(Expression),
    Block(Vec<Statement>),
    Expression(Expression),
}

pub(super) struct Expression {
    pub(super) position: Position,
    pub(super) form: Box<Form>,
}

pub(super) enum Form {
    Name(String),
    /// `name: Constraint`.
    Variable(Variable),
    /// `attr<"…">` or `type<"…">`.
    Literal(Kind, String),
    Operation {
        name: Option<String>,
        operands: Option<Vec<Expression>>,
        attributes: Vec<(String, Expression)>,
        types: Option<Vec<Expression>>,
    },
    Tuple(Vec<(Option<String>, Expression)>),
    Member(Expression, String),
    Call {
        callee: Expression,
        arguments: Vec<Expression>,
        is_negated: bool,
    },
    Function(Rc<Function>),
}
