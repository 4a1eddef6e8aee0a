//! The syntax tree of a C++ snippet.

use super::integers::Integer;

pub(super) struct Node<'a> {
    /// The source, which is what a report shows of a node that is not understood.
    pub(super) text: &'a str,
    pub(super) form: Form<'a>,
}

pub(super) enum Form<'a> {
    Number,
    String(String),
    Name(Path<'a>),
    Braces(Vec<Node<'a>>),
    Prefix(&'a str, Box<Node<'a>>),
    Infix(&'a str, Box<[Node<'a>; 2]>),
    /// Operands joined by `&&`, or by `||`.
    Logical(&'a str, Vec<Node<'a>>),
    Conditional(Box<[Node<'a>; 3]>),
    Index(Box<[Node<'a>; 2]>),
    /// `a.b` and `a->b`.
    Member(Box<Node<'a>>, Path<'a>),
    /// Also `T{a}` and `(T)a`.
    Call(Box<Node<'a>>, Vec<Node<'a>>),
    Lambda(Vec<Variable<'a>>, Vec<Statement<'a>>),
    /// Text in brackets that did not parse.
    Unparsed,
}

/// A name such as `llvm::cast<T>`.
#[derive(Clone)]
pub(super) struct Path<'a> {
    /// Without template arguments.
    pub(super) name: String,
    /// The last template arguments in it.
    pub(super) templates: Vec<&'a str>,
}

/// A parameter or a local.
#[derive(Clone, Copy)]
pub(super) struct Variable<'a> {
    /// Empty if it has none.
    pub(super) name: &'a str,
    /// Its type, if that is an integer.
    pub(super) integer: Option<Integer>,
}

pub(super) enum Statement<'a> {
    Return(Node<'a>),
    /// An expression that is there for its effect.
    Evaluate(Node<'a>),
    Declare(Variable<'a>, Node<'a>),
    Assign(&'a str, Node<'a>),
    If {
        condition: Node<'a>,
        then: Vec<Statement<'a>>,
        otherwise: Vec<Statement<'a>>,
    },
    For {
        element: Variable<'a>,
        range: Node<'a>,
        body: Vec<Statement<'a>>,
    },
    Block(Vec<Statement<'a>>),
}
