//! The C++ expressions of ODS, compiled: predicates, type builders, transformers and default values.

use crate::{Class, Part, spec_data};

spec_data! {
    /// An expression over types, attributes and ops. Its value may be unknown.
    pub enum Expr {
        Bool(bool),
        Int(i64),
        Str(String),
        /// `$_self`.
        Subject,
        /// `$name` in a constraint on an op.
        Part(Part),
        Not(Box<Expr>),
        And(Vec<Expr>),
        Or(Vec<Expr>),
        Isa(Class, Box<Expr>),
        /// A function that only C++ defines, by its name without leading `::` or `mlir::`. A dialect's hooks may
        /// define it; if none does, its value is unknown.
        Foreign(String, Vec<Expr>),
        /// C++ that is not understood, kept for reports.
        Unknown(String),
    }
}
