//! Compiles the C++ in ODS strings to [`Expr`]. It never fails: what it does not understand is [`Expr::Unknown`].

mod builder;
mod functions;
mod integers;
mod known;
mod lexer;
mod lower;
mod members;
mod methods;
mod names;
mod op_builder;
mod overloads;
mod parser;
mod syntax;
#[cfg(test)]
mod tests;

pub use known::KNOWN_NAMES;
use mlirs_spec::{Class, Expr, OpSpec};

pub(crate) use names::Names;
pub(crate) use op_builder::empty_as;
pub(crate) use overloads::{DeclaredBuilder, Overloads, kind_of_class};

/// Where a snippet stands, which decides what its names mean.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) names: &'a Names,
    /// The C++ namespace that the generated code would be in: the dialect's `cppNamespace`.
    pub(crate) namespace: &'a str,
    /// The op whose parts `$name` and `getName()` refer to. Only its operands, results, properties, regions and
    /// successors are read.
    pub(crate) op: Option<&'a OpSpec>,
}

impl Scope<'_> {
    /// What a C++ class name means, however it is qualified.
    pub(crate) fn class(&self, cpp: &str) -> Class {
        self.names.class(cpp, self.namespace)
    }

    /// Compiles a predicate, a `builderCall`, a transformer or a parameter's default value.
    pub(crate) fn compile(&self, cpp: &str) -> Expr {
        match parser::parse(cpp) {
            Some(node) => lower::Lowering::new(*self).lower(&node),
            None => lower::unknown(cpp),
        }
    }

    /// Compiles C++ in which each of `locals` names the [`Expr::Local`] of its position.
    pub(crate) fn compile_with(&self, cpp: &str, locals: &[String]) -> Expr {
        let locals: Vec<_> = locals.iter().map(|name| (name.clone(), None)).collect();
        match parser::parse(cpp) {
            Some(node) => lower::Lowering::with_locals(*self, &locals).lower(&node),
            None => lower::unknown(cpp),
        }
    }

    /// Compiles a `constBuilderCall` with `value` for `$0`, which gives a default attribute.
    pub(crate) fn compile_constant(&self, builder_call: &str, value: &str) -> Expr {
        self.compile(&builder_call.replace("$0", value))
    }
}
