//! What plugs into a context.

use std::any::Any;
use std::panic::Location;
use std::sync::Arc;

use super::{Dialect, DialectOwner, StaticDialect};
use crate::{Diagnostic, Result};

/// Something that a [`Context`](crate::Context) is built from: a dialect with its hooks, patterns, conversions and
/// passes, or more of those for dialects that come from elsewhere. It is cheap to clone.
///
/// ```
/// use mlirs::prelude::*;
///
/// let limit = 2;
/// let few_arguments = Extension::new("few-arguments").hooks_for("func", move |func| {
///     func.op("call").unwrap().attach_verifier(move |call| match call.operands().len() > limit {
///         true => Err(call.error("has too many arguments")),
///         false => Ok(()),
///     });
/// });
/// let lenient = Context::builder().built_in_dialects();
/// let strict = lenient.clone().extension(few_arguments);
///
/// let text = "func.func @f(%x: i8, %y: i8, %z: i8) { call @f(%z, %y, %x) : (i8, i8, i8) -> ()  return }";
/// assert!(Module::parse(&lenient.build(), text).is_ok());
/// assert!(Module::parse(&strict.build(), text).is_err());
/// ```
#[derive(Clone)]
pub struct Extension(Arc<Parts>);

type Attach = dyn Fn(Dialect) + Send + Sync;

#[derive(Clone)]
struct Parts {
    name: &'static str,
    place: &'static Location<'static>,
    dialect: Option<Source>,
    is_deferred: bool,
    brought: Vec<&'static StaticDialect>,
    required: Vec<&'static str>,
    /// Each with the name of the dialect that it is for.
    hooks: Vec<(&'static str, Arc<Attach>)>,
    provided: Vec<(&'static str, Arc<dyn Any + Send + Sync>)>,
}

#[derive(Clone)]
enum Source {
    Compiled(&'static StaticDialect),
    Loaded { dialect: Dialect, _owner: DialectOwner },
}

impl Extension {
    /// One that has no dialect of its own.
    #[track_caller]
    pub fn new(name: &'static str) -> Self {
        Self(Arc::new(Parts {
            name,
            place: Location::caller(),
            dialect: None,
            is_deferred: false,
            brought: Vec::new(),
            required: Vec::new(),
            hooks: Vec::new(),
            provided: Vec::new(),
        }))
    }

    /// One that has a compiled dialect, with what its `.td` asks for, and is named after it.
    #[track_caller]
    pub fn of(dialect: &'static StaticDialect) -> Self {
        Self::new(dialect.name()).with(|parts| parts.dialect = Some(Source::Compiled(dialect)))
    }

    /// One that has a dialect that was loaded at run time, and is named after it.
    #[track_caller]
    pub fn of_loaded(dialect: Dialect) -> Self {
        let source = Source::Loaded { dialect, _owner: dialect.owner() };
        Self::new(dialect.name()).with(|parts| parts.dialect = Some(source))
    }

    pub(super) fn made_at(self, place: &'static Location<'static>) -> Self {
        self.with(|parts| parts.place = place)
    }

    fn with(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(Arc::make_mut(&mut self.0));
        self
    }

    /// Brings `dialect` along, unless the context has one of that name.
    pub fn brings(self, dialect: &'static StaticDialect) -> Self {
        self.with(|parts| parts.brought.push(dialect))
    }

    /// Makes it an error to build a context that lacks the dialect or extension `name`.
    pub fn requires(self, name: &'static str) -> Self {
        self.with(|parts| parts.required.push(name))
    }

    /// Attaches hooks to the extension's own dialect and its ops, in each context that has the extension.
    pub fn hooks(self, attach: impl Fn(Dialect) + Send + Sync + 'static) -> Self {
        let own = self.name();
        self.hooks_for(own, attach)
    }

    /// Attaches hooks to the dialect `name` and its ops, in each context that has the extension. The context must have
    /// that dialect. `attach` runs once for each context, and calls the `attach_…` methods.
    pub fn hooks_for(self, name: &'static str, attach: impl Fn(Dialect) + Send + Sync + 'static) -> Self {
        self.with(|parts| parts.hooks.push((name, Arc::new(attach))))
    }

    /// Runs its hooks for a dialect only when a context first uses that dialect, so that they cost nothing at start-up.
    /// A clash among deferred hooks is then a panic, rather than an error of `try_build`.
    pub fn deferred(self) -> Self {
        self.with(|parts| parts.is_deferred = true)
    }

    /// Offers `value`, such as a pass, to whatever [asks the context](crate::Context::provided) for its type. Two values
    /// of one type cannot have the same name.
    pub fn provides<T: Any + Send + Sync>(self, name: &'static str, value: T) -> Self {
        self.with(|parts| parts.provided.push((name, Arc::new(value))))
    }

    /// Accepts the ops, types and attributes of the dialect `namespace` unchecked, as
    /// [`allow_unregistered_dialects`](crate::ContextBuilder::allow_unregistered_dialects) does for every dialect.
    pub fn allows_unregistered(self, namespace: &'static str) -> Self {
        self.provides(namespace, AllowedNamespace(namespace))
    }

    /// Its name, which for one with a dialect is the namespace.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// What it [provides](Self::provides) of the type `T`.
    pub fn provided<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.0.provided.iter().filter_map(|(_, value)| value.downcast_ref())
    }

    /// Its dialect. This decodes a compiled one.
    pub fn dialect(&self) -> Option<Dialect> {
        match self.0.dialect.as_ref()? {
            Source::Compiled(dialect) => Some(dialect.get()),
            Source::Loaded { dialect, .. } => Some(*dialect),
        }
    }

    /// Its dialect, if that is compiled in.
    pub fn compiled_dialect(&self) -> Option<&'static StaticDialect> {
        if let Some(Source::Compiled(dialect)) = self.0.dialect { Some(dialect) } else { None }
    }

    /// Whether it has a dialect.
    pub fn has_dialect(&self) -> bool {
        self.0.dialect.is_some()
    }

    pub(crate) fn is_deferred(&self) -> bool {
        self.0.is_deferred
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn brought(&self) -> &[&'static StaticDialect] {
        &self.0.brought
    }

    /// The names of the dialects that it has hooks for.
    pub(crate) fn hooked_dialects(&self) -> impl Iterator<Item = &'static str> {
        self.0.hooks.iter().map(|(name, _)| *name)
    }

    pub(super) fn hooks_of(&self, dialect: &str) -> impl Iterator<Item = &Attach> {
        self.0.hooks.iter().filter(move |(name, _)| *name == dialect).map(|(_, attach)| &**attach)
    }

    /// Checks that `all`, which is sorted by name, can share a context.
    pub(crate) fn check_together(all: &[Self]) -> Result {
        if let Some([first, second]) = all.array_windows().find(|[first, second]| first.name() == second.name()) {
            let (name, first, second) = (first.name(), first.0.place, second.0.place);
            let error =
                Diagnostic::error(format!("two extensions are named '{name}': one of {first}, one of {second}"));
            return Err(error.with_help("`ContextBuilder::without` takes the first away"));
        }
        let find = |name: &str| all.iter().find(|other| other.name() == name);
        let mut claims = hashbrown::HashMap::new();
        for extension in all {
            let mut required = extension.0.required.iter().copied().filter(|name| find(name).is_none());
            let mut hooked = extension.hooked_dialects().filter(|name| !find(name).is_some_and(Self::has_dialect));
            if let Some(missing) = required.next().or_else(|| hooked.next()) {
                return Err(Diagnostic::error(format!(
                    "{extension} needs '{missing}', which the context does not have"
                )));
            }
            for (name, value) in &extension.0.provided {
                if let Some(other) = claims.insert((Any::type_id(&**value), *name), extension) {
                    return Err(Diagnostic::error(format!(
                        "'{name}' is provided twice: by {other}, and by {extension}"
                    )));
                }
            }
        }
        Ok(())
    }
}

impl std::fmt::Display for Extension {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the extension '{}' ({})", self.0.name, self.0.place)
    }
}

impl std::fmt::Debug for Extension {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.0.name)
    }
}

struct AllowedNamespace(&'static str);

impl crate::Context {
    /// Whether what belongs to the unknown dialect `namespace` is accepted, by the option or by an extension.
    pub fn allows_unregistered(&self, namespace: &str) -> bool {
        self.allows_unregistered_dialects() || self.provided::<AllowedNamespace>().any(|allowed| allowed.0 == namespace)
    }
}
