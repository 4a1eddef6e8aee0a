//! Syntax that a `.td` leaves to code, and how it is attached.

use std::marker::PhantomData;

use mlirs_ir::{
    AliasName, Attached, Attribute, Child, Context, Definition, Dialect, HookKind, Op, OpName, OpState, Param, Result,
    Type, hook_kind,
};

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

pub(crate) trait OpSyntax: Send + Sync {
    fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState) -> Result;

    fn print(&self, op: Op<'_>, p: &mut OpPrinter<'_>);
}

impl<Parse, Print> OpSyntax for (Parse, Print)
where
    Parse: Fn(&mut OpParser<'_>, &mut OpState) -> Result + Send + Sync,
    Print: Fn(Op<'_>, &mut OpPrinter<'_>) + Send + Sync,
{
    fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        self.0(p, state)
    }

    fn print(&self, op: Op<'_>, p: &mut OpPrinter<'_>) {
        self.1(op, p);
    }
}

/// `T` is `Type` or `Attribute`.
pub(crate) trait Syntax<T>: Send + Sync {
    fn parse(&self, p: &mut Parser<'_>) -> Result<T>;

    fn print(&self, instance: T, p: &mut Printer<'_>);
}

impl<T, Parse, Print> Syntax<T> for (Parse, Print)
where
    Parse: Fn(&mut Parser<'_>) -> Result<T> + Send + Sync,
    Print: Fn(T, &mut Printer<'_>) + Send + Sync,
{
    fn parse(&self, p: &mut Parser<'_>) -> Result<T> {
        self.0(p)
    }

    fn print(&self, instance: T, p: &mut Printer<'_>) {
        self.1(instance, p);
    }
}

pub(crate) struct SyntaxHook<T>(PhantomData<T>);

impl<T: 'static> HookKind for SyntaxHook<T> {
    type Code = dyn Syntax<T>;
    const NOUN: &'static str = "syntax";
}

hook_kind! {
    pub(crate) OpSyntaxHook("syntax") = dyn OpSyntax;
    pub(crate) CacheableSyntax("promise that its syntax can be cached") = ();
    pub(crate) TypeFallback("fallback for types") = dyn Fn(&mut Parser<'_>) -> Result<Type> + Send + Sync;
    OpDirectives("directive") = dyn Fn() -> OpDirectiveHook + Send + Sync;
}

struct ParamDirectives;

impl HookKind for ParamDirectives {
    type Code = dyn Fn() -> ParamDirectiveHook + Send + Sync;
    const NOUN: &'static str = "directive";
    const IS_FOR_TYPES: bool = true;
}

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

/// The directive that the dialect defines under this name for its ops.
pub(crate) fn find_op_directive(cx: &Context, dialect: Dialect, name: &str) -> Option<OpDirectiveHook> {
    cx.dialect_hooks::<OpDirectives>(dialect).find(|hook| hook.hook_name() == name).map(|hook| hook())
}

/// The same for its types and attributes.
pub(crate) fn find_param_directive(dialect: Dialect, name: &str) -> Option<ParamDirectiveHook> {
    dialect.hooks::<ParamDirectives>().find(|hook| hook.hook_name() == name).map(|hook| hook())
}

/// Attaching syntax to an op, by the rules of [`OpName::attach_hook`].
pub trait AttachOpSyntax {
    /// Attaches what `hasCustomAssemblyFormat` asks for. It takes the place of an `assemblyFormat`.
    fn attach_syntax(
        self,
        parse: impl Fn(&mut OpParser<'_>, &mut OpState) -> Result + Send + Sync + 'static,
        print: impl Fn(Op<'_>, &mut OpPrinter<'_>) + Send + Sync + 'static,
    );

    /// Promises that the op's syntax hook and directives read nothing but its own text, attributes and types: not its
    /// surroundings, and not which of its values are the same. What they did with one op is then repeated for the next
    /// like it, which is several times faster. A format with no `custom<…>` needs no promise.
    fn cache_syntax(self);
}

impl AttachOpSyntax for OpName {
    #[track_caller]
    fn attach_syntax(
        self,
        parse: impl Fn(&mut OpParser<'_>, &mut OpState) -> Result + Send + Sync + 'static,
        print: impl Fn(Op<'_>, &mut OpPrinter<'_>) + Send + Sync + 'static,
    ) {
        self.attach_hook::<OpSyntaxHook>(Attached::new((parse, print)));
    }

    #[track_caller]
    fn cache_syntax(self) {
        self.attach_hook::<CacheableSyntax>(Attached::new(()));
    }
}

/// Attaching syntax to a type or attribute, by the rules of [`Definition::attach_hook`].
pub trait AttachSyntax {
    /// Attaches what `hasCustomAssemblyFormat` asks of a type.
    fn attach_type_syntax(
        self,
        parse: impl Fn(&mut Parser<'_>) -> Result<Type> + Send + Sync + 'static,
        print: impl Fn(Type, &mut Printer<'_>) + Send + Sync + 'static,
    );

    /// Attaches what `hasCustomAssemblyFormat` asks of an attribute.
    fn attach_attribute_syntax(
        self,
        parse: impl Fn(&mut Parser<'_>) -> Result<Attribute> + Send + Sync + 'static,
        print: impl Fn(Attribute, &mut Printer<'_>) + Send + Sync + 'static,
    );

    /// Lets types of this kind print through an alias with the name that `name` gives.
    fn attach_type_alias(self, name: impl Fn(Type) -> Option<String> + Send + Sync + 'static);

    /// Lets attributes of this kind print through an alias with the name that `name` gives.
    fn attach_attribute_alias(self, name: impl Fn(Attribute) -> Option<String> + Send + Sync + 'static);

    /// Promises that its syntax hook reads nothing after the `>` that closes it, so that the parser can know it by its
    /// text the next time.
    fn cache_syntax(self);
}

impl AttachSyntax for Definition {
    #[track_caller]
    fn attach_type_syntax(
        self,
        parse: impl Fn(&mut Parser<'_>) -> Result<Type> + Send + Sync + 'static,
        print: impl Fn(Type, &mut Printer<'_>) + Send + Sync + 'static,
    ) {
        self.attach_hook::<SyntaxHook<Type>>(Attached::new((parse, print)));
    }

    #[track_caller]
    fn attach_attribute_syntax(
        self,
        parse: impl Fn(&mut Parser<'_>) -> Result<Attribute> + Send + Sync + 'static,
        print: impl Fn(Attribute, &mut Printer<'_>) + Send + Sync + 'static,
    ) {
        self.attach_hook::<SyntaxHook<Attribute>>(Attached::new((parse, print)));
    }

    #[track_caller]
    fn attach_type_alias(self, name: impl Fn(Type) -> Option<String> + Send + Sync + 'static) {
        let name = move |child| if let Child::Type(ty) = child { name(ty) } else { None };
        self.attach_hook::<AliasName>(Attached::new(name));
    }

    #[track_caller]
    fn attach_attribute_alias(self, name: impl Fn(Attribute) -> Option<String> + Send + Sync + 'static) {
        let name = move |child| if let Child::Attribute(attribute) = child { name(attribute) } else { None };
        self.attach_hook::<AliasName>(Attached::new(name));
    }

    #[track_caller]
    fn cache_syntax(self) {
        self.attach_hook::<CacheableSyntax>(Attached::new(()));
    }
}

/// Attaching `custom<…>` directives to a dialect, by the rules of [`OpName::attach_hook`].
pub trait AttachDirectives {
    /// Makes `custom<name>` in the formats of its ops mean `T`.
    fn attach_op_directive<T: OpDirective + 'static>(self, name: &str);

    /// Makes `custom<name>` in the formats of its types and attributes mean `T`.
    fn attach_param_directive<T: ParamDirective + 'static>(self, name: &str);

    /// Reads, or refuses, a type of this dialect that starts with none of its mnemonics.
    fn attach_type_fallback(self, parse: impl Fn(&mut Parser<'_>) -> Result<Type> + Send + Sync + 'static);
}

impl AttachDirectives for Dialect {
    #[track_caller]
    fn attach_op_directive<T: OpDirective + 'static>(self, name: &str) {
        self.attach_hook::<OpDirectives>(Attached::named(name, OpDirectiveHook::of::<T>));
    }

    #[track_caller]
    fn attach_param_directive<T: ParamDirective + 'static>(self, name: &str) {
        self.attach_hook::<ParamDirectives>(Attached::named(name, ParamDirectiveHook::of::<T>));
    }

    #[track_caller]
    fn attach_type_fallback(self, parse: impl Fn(&mut Parser<'_>) -> Result<Type> + Send + Sync + 'static) {
        self.attach_hook::<TypeFallback>(Attached::new(parse));
    }
}
