//! The C++ compiler, for records that are not part of a dialect, such as patterns.

use mlirs_source::Diagnostic;
use mlirs_spec::{DialectSpec, Expr};
use mlirs_tablegen::{Record, Records};

use crate::catalog::{Catalog, op_name};
use crate::constraint::compile_predicate;
use crate::cpp::Scope;

/// Compiles C++ with the names that some records and dialects declare.
///
/// The C++ stands in `namespace`, and each of `locals` names the [`Expr::Local`] of its position.
pub struct Snippets<'a>(Catalog<'a>);

impl<'a> Snippets<'a> {
    /// A compiler that knows the classes and enums of `roots` and of the `known` dialects.
    pub fn new(roots: &'a [Records], known: &[&DialectSpec]) -> Self {
        Self(Catalog::new(roots, known))
    }

    /// Compiles an expression.
    pub fn expression(&self, cpp: &str, namespace: &str, locals: &[String]) -> Expr {
        Scope { names: &self.0.names, namespace, op: None }.compile_with(cpp, locals)
    }

    /// Compiles the predicate of a `Constraint`.
    pub fn predicate(&self, constraint: Record<'a>, namespace: &str, locals: &[String]) -> Result<Expr, Diagnostic> {
        compile_predicate(&self.0, constraint, "$_self", &mut |cpp| self.expression(cpp, namespace, locals))
    }

    /// The full name of the op that a record defines.
    pub fn op_name(op: Record<'_>) -> String {
        op_name(op)
    }
}
