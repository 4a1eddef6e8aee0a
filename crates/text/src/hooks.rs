//! Syntax that a `.td` leaves to code, and how it is attached.

use std::sync::OnceLock;

use mlirs_ir::{Attribute, Definition, Dialect, Op, OpName, OpState, Param, Result, Type};

use crate::format::{ParamValue, ParsedArguments, PrintedArguments};
use crate::{OpParser, OpPrinter, Parser, Printer};

/// `hasCustomAssemblyFormat` on a type or attribute: what follows its mnemonic.
#[diagnostic::on_unimplemented(note = "the `.td` of `{Self}` sets `hasCustomAssemblyFormat`")]
pub trait CustomSyntax: Sized {
    /// Reads it. An error with no position is placed at its start.
    fn parse(p: &mut Parser<'_>) -> Result<Self>;

    /// Writes it.
    fn print(self, p: &mut Printer<'_>);
}

/// `hasCustomAssemblyFormat` on an op: what follows its name.
#[diagnostic::on_unimplemented(note = "the `.td` of `{Self}` sets `hasCustomAssemblyFormat`")]
pub trait CustomOpSyntax {
    /// Reads the op's parts into `state`.
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result;

    /// Writes a valid op, starting with a space.
    fn print(self, p: &mut OpPrinter<'_>);
}

/// `custom<Name>(…)` in an op's format. Arguments are numbered as they stand in the directive.
#[diagnostic::on_unimplemented(note = "an op's `assemblyFormat` uses `{Self}` as a `custom<…>` directive")]
pub trait OpDirective {
    /// Reads the arguments. At the start of an optional group, reading nothing means that the group is absent.
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result;

    /// Writes the arguments.
    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>);
}

/// `custom<Name>(…)` in the format of a type or attribute. There is one value for each argument.
#[diagnostic::on_unimplemented(
    note = "a type's or attribute's `assemblyFormat` uses `{Self}` as a `custom<…>` directive"
)]
pub trait ParamDirective {
    /// Reads the values. At the start of an optional group, reading nothing means that the group is absent.
    fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result;

    /// Writes the values.
    fn print(p: &mut Printer<'_>, values: &[Param<'_>]);
}

/// On a dialect: the custom syntax of its ops without regions reads nothing but their own text, attributes and types,
/// so what it did with one op can be repeated for the next. That of its types and attributes ends at their `>`.
#[doc(hidden)]
pub struct RepeatableSyntax;

pub(crate) struct OpSyntaxHook {
    pub parse: fn(&mut OpParser<'_>, &mut OpState) -> Result,
    pub print: fn(Op<'_>, &mut OpPrinter<'_>),
}

pub(crate) struct SyntaxHook<T> {
    pub parse: fn(&mut Parser<'_>) -> Result<T>,
    pub print: fn(T, &mut Printer<'_>),
}

pub(crate) struct TypeFallback(pub fn(&mut Parser<'_>) -> Result<Type>);

/// Gives the alias name of a type or attribute, such as `di_file`.
pub(crate) struct AliasHook<T>(pub fn(T) -> Option<String>);

#[derive(Clone, Copy)]
pub(crate) struct OpDirectiveHook {
    pub parse: fn(&mut OpParser<'_>, &mut ParsedArguments<'_>) -> Result,
    pub print: fn(&mut OpPrinter<'_>, PrintedArguments<'_>),
}

impl OpDirectiveHook {
    pub const fn of<T: OpDirective>() -> Self {
        Self { parse: T::parse, print: T::print }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ParamDirectiveHook {
    pub parse: fn(&mut Parser<'_>, &mut [ParamValue]) -> Result,
    pub print: fn(&mut Printer<'_>, &[Param<'_>]),
}

impl ParamDirectiveHook {
    pub const fn of<T: ParamDirective>() -> Self {
        Self { parse: T::parse, print: T::print }
    }
}

/// A dialect's directives of one kind, by name. It is a list that only grows, so that reading it takes no lock.
struct Directives<T>(OnceLock<Box<(String, T, Directives<T>)>>);

fn directives<T: Send + Sync + 'static>(dialect: Dialect) -> &'static Directives<T> {
    dialect.hooks().get_or_insert_with(|| Directives::<T>(OnceLock::new()))
}

/// The directive that the dialect itself defines under this name.
pub(crate) fn find_directive<T: Copy + Send + Sync + 'static>(dialect: Dialect, name: &str) -> Option<T> {
    let mut all = std::iter::successors(directives::<T>(dialect).0.get(), |directive| directive.2.0.get());
    all.find(|directive| directive.0 == name).map(|directive| directive.1)
}

fn add_directive<T: Send + Sync + 'static>(dialect: Dialect, name: &str, hook: T) {
    let (mut list, mut new) = (directives(dialect), Box::new((name.to_owned(), hook, Directives(OnceLock::new()))));
    while let Err(refused) = list.0.set(new) {
        (list, new) = (list.0.get().map_or(list, |taken| &taken.2), refused);
    }
}

/// Attaching syntax to an op. Do it before the op is first read or written; the first hook stays.
pub trait AttachOpSyntax {
    /// Attaches what `hasCustomAssemblyFormat` asks for.
    fn attach_syntax(self, parse: fn(&mut OpParser<'_>, &mut OpState) -> Result, print: fn(Op<'_>, &mut OpPrinter<'_>));
}

impl AttachOpSyntax for OpName {
    fn attach_syntax(
        self,
        parse: fn(&mut OpParser<'_>, &mut OpState) -> Result,
        print: fn(Op<'_>, &mut OpPrinter<'_>),
    ) {
        self.hooks().insert(OpSyntaxHook { parse, print });
    }
}

/// Attaching syntax to a type or attribute. Do it before the first one is made; the first hook stays.
pub trait AttachSyntax {
    /// Attaches what `hasCustomAssemblyFormat` asks of a type.
    fn attach_type_syntax(self, parse: fn(&mut Parser<'_>) -> Result<Type>, print: fn(Type, &mut Printer<'_>));

    /// Attaches what `hasCustomAssemblyFormat` asks of an attribute.
    fn attach_attribute_syntax(
        self,
        parse: fn(&mut Parser<'_>) -> Result<Attribute>,
        print: fn(Attribute, &mut Printer<'_>),
    );

    /// Lets types of this kind print through an alias with the name that `name` gives.
    fn attach_type_alias(self, name: fn(Type) -> Option<String>);

    /// Lets attributes of this kind print through an alias with the name that `name` gives.
    fn attach_attribute_alias(self, name: fn(Attribute) -> Option<String>);
}

impl AttachSyntax for Definition {
    fn attach_type_syntax(self, parse: fn(&mut Parser<'_>) -> Result<Type>, print: fn(Type, &mut Printer<'_>)) {
        self.hooks().insert(SyntaxHook { parse, print });
    }

    fn attach_attribute_syntax(
        self,
        parse: fn(&mut Parser<'_>) -> Result<Attribute>,
        print: fn(Attribute, &mut Printer<'_>),
    ) {
        self.hooks().insert(SyntaxHook { parse, print });
    }

    fn attach_type_alias(self, name: fn(Type) -> Option<String>) {
        self.allow_aliases();
        self.hooks().insert(AliasHook(name));
    }

    fn attach_attribute_alias(self, name: fn(Attribute) -> Option<String>) {
        self.allow_aliases();
        self.hooks().insert(AliasHook(name));
    }
}

/// Attaching `custom<…>` directives to a dialect. Do it before its IR is first read or written; the first hook stays.
pub trait AttachDirectives {
    /// Makes `custom<name>` in the formats of its ops mean `T`.
    fn attach_op_directive<T: OpDirective>(self, name: &str);

    /// Makes `custom<name>` in the formats of its types and attributes mean `T`.
    fn attach_param_directive<T: ParamDirective>(self, name: &str);

    /// Reads, or refuses, a type of this dialect that starts with none of its mnemonics.
    fn attach_type_fallback(self, parse: fn(&mut Parser<'_>) -> Result<Type>);
}

impl AttachDirectives for Dialect {
    fn attach_op_directive<T: OpDirective>(self, name: &str) {
        add_directive(self, name, OpDirectiveHook::of::<T>());
    }

    fn attach_param_directive<T: ParamDirective>(self, name: &str) {
        add_directive(self, name, ParamDirectiveHook::of::<T>());
    }

    fn attach_type_fallback(self, parse: fn(&mut Parser<'_>) -> Result<Type>) {
        self.hooks().insert(TypeFallback(parse));
    }
}
