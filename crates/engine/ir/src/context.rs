//! The extensions and options that a piece of work runs with.

use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use crate::attributes::{LargeConstants, Resources};
use crate::reclaim::InUse;
use crate::registry::Tables;
use crate::uniquer::lock;
use crate::{Child, Definition, Dialect, Extension, OpName, Result, StaticDialect, Type};

/// The highest [nesting limit](ContextBuilder::nesting_limit). A stack of 256 MiB holds it.
pub const MAX_NESTING: u32 = 2048;
/// What a stack of 2 MiB holds, in a debug build too.
const DEFAULT_NESTING: u32 = 128;

/// A frozen set of [extensions](Extension). It owns their hooks and all that is derived from them, and also recursive
/// types, large constants and resources.
///
/// It is cheap to clone, and threads can share it. Other types and attributes are uniqued once for the whole process,
/// so their handles mean the same in every context.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    tables: Tables,
    setup: ContextBuilder,
    /// Those given and those that they bring, sorted by name.
    extensions: Vec<Extension>,
    /// The extensions that have a dialect.
    by_name: HashMap<&'static str, Extension>,
    holdings: Arc<Holdings>,
    _in_use: Option<InUse>,
}

/// What belongs to a context, and to those that [succeed](ContextBuilder::try_build_after) it.
#[derive(Default)]
struct Holdings {
    /// From the key of a type or attribute with a mutable part to this context's own one.
    mutable_instances: Mutex<HashMap<Child, Child>>,
    /// Those of them that are types, and whose size written out has not been checked.
    new_mutable_types: Mutex<Vec<Type>>,
    large_constants: LargeConstants,
    resources: Resources,
}

/// Chooses the extensions and options of a [`Context`].
#[derive(Clone, Debug)]
pub struct ContextBuilder {
    extensions: Vec<Extension>,
    allows_unregistered: bool,
    is_multithreaded: bool,
    caches_syntax: bool,
    nesting_limit: u32,
}

impl ContextBuilder {
    /// Adds an extension. Adding the same one again changes nothing; another of the same name is an error of
    /// [`try_build`](Self::try_build).
    pub fn extension(mut self, extension: Extension) -> Self {
        if !self.extensions.iter().any(|known| known.is(&extension)) {
            self.extensions.push(extension);
        }
        self
    }

    /// Adds the [extension](StaticDialect::extension) of a dialect that is compiled into the program.
    pub fn dialect(self, dialect: &'static StaticDialect) -> Self {
        self.extension(dialect.extension().clone())
    }

    /// Adds a dialect that was loaded at run time, in place of any of the same name.
    #[track_caller]
    pub fn loaded_dialect(self, dialect: Dialect) -> Self {
        let extension = Extension::of_loaded(dialect);
        self.without(dialect.name()).extension(extension)
    }

    /// Takes away the dialect or extension `name`, so that another can take its place.
    pub fn without(mut self, name: &str) -> Self {
        self.extensions.retain(|extension| extension.name() != name);
        self
    }

    /// The extensions so far and those that they bring, sorted by name.
    pub fn extensions(&self) -> Vec<Extension> {
        let mut all = self.extensions.clone();
        let mut done = 0;
        while let Some(extension) = all.get(done).cloned() {
            for dialect in extension.brought() {
                if all.iter().all(|known| known.name() != dialect.name()) {
                    all.push(dialect.extension().clone());
                }
            }
            done += 1;
        }
        all.sort_by_key(Extension::name);
        all
    }

    /// The names of the dialects so far, sorted.
    pub fn dialect_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.extensions().into_iter().filter(Extension::has_dialect).map(|extension| extension.name())
    }

    /// Whether ops, types and attributes of unknown dialects are accepted. By default they are not.
    pub fn allow_unregistered_dialects(self, allows_unregistered: bool) -> Self {
        Self { allows_unregistered, ..self }
    }

    /// Whether large jobs use every core, as they do by default. The results are the same either way.
    pub fn multithreaded(self, is_multithreaded: bool) -> Self {
        Self { is_multithreaded, ..self }
    }

    /// Whether the parser and the printer repeat their work on one op for the next like it, as they do by default. The
    /// results are the same either way, unless an op has opted in that should not have: turn it off to find out.
    pub fn cache_syntax(self, caches_syntax: bool) -> Self {
        Self { caches_syntax, ..self }
    }

    /// How deep regions, types, attributes and expressions may nest in text and bytecode that is read, counted
    /// together. Deeper input is an error.
    ///
    /// The default of 128 is safe on a thread with 2 MiB of stack. For more, give each thread that calls mlirs 16 KiB
    /// for each level; the threads that mlirs starts hold any limit. One above [`MAX_NESTING`] counts as that.
    pub fn nesting_limit(self, levels: u32) -> Self {
        Self { nesting_limit: levels.min(MAX_NESTING), ..self }
    }

    /// Freezes the choices.
    ///
    /// # Panics
    /// Where [`try_build`](Self::try_build) gives an error.
    #[track_caller]
    pub fn build(self) -> Context {
        match self.try_build() {
            Ok(cx) => cx,
            Err(error) => panic!("{error}"),
        }
    }

    /// Freezes the choices. It is an error, which names both, if two extensions claim the same name or hook, or if one
    /// needs another that is missing.
    pub fn try_build(self) -> Result<Context> {
        self.finish(Arc::default())
    }

    /// As [`try_build`](Self::try_build), for a host whose dialects or options change while it has IR. The new context
    /// shares the recursive types, large constants and resources of `earlier`, so a module can
    /// [move](crate::Module::set_context) to it.
    pub fn try_build_after(self, earlier: &Context) -> Result<Context> {
        self.finish(earlier.0.holdings.clone())
    }

    fn finish(self, holdings: Arc<Holdings>) -> Result<Context> {
        let cx = self.assemble(holdings, Some(InUse::new()));
        Extension::check_together(&cx.0.extensions)?;
        let at_once = cx.extensions().filter(|extension| !extension.is_deferred());
        for name in at_once.flat_map(Extension::hooked_dialects) {
            cx.set_up(cx.dialect(name).expect("the check found it"))?;
        }
        Ok(cx)
    }

    /// The context as it stands, unchecked, since an extension may need a dialect that is about to be loaded.
    #[doc(hidden)]
    pub fn so_far(&self) -> Context {
        self.clone().assemble(Arc::default(), Some(InUse::new()))
    }

    fn assemble(self, holdings: Arc<Holdings>, in_use: Option<InUse>) -> Context {
        let extensions = self.extensions();
        let with_dialects = extensions.iter().filter(|extension| extension.has_dialect());
        Context(Arc::new(Shared {
            tables: Tables::new(),
            setup: self,
            by_name: with_dialects.map(|extension| (extension.name(), extension.clone())).collect(),
            extensions,
            holdings,
            _in_use: in_use,
        }))
    }
}

impl Context {
    /// Starts with the builtin dialect alone.
    pub fn builder() -> ContextBuilder {
        ContextBuilder {
            extensions: Vec::new(),
            allows_unregistered: false,
            is_multithreaded: true,
            caches_syntax: true,
            nesting_limit: DEFAULT_NESTING,
        }
        .dialect(&crate::builtin::DIALECT)
    }

    /// A context that has just `dialect`. It serves where a type or attribute is made or shown with none at hand.
    #[doc(hidden)]
    #[inline]
    pub fn of_dialect(dialect: Dialect) -> Cow<'static, Self> {
        struct Own(Context);
        match dialect.compiled() {
            Some(compiled) => {
                let make =
                    || Own(Self::builder().without(dialect.name()).dialect(compiled).assemble(Arc::default(), None));
                Cow::Borrowed(&dialect.derived(make).0)
            }
            // Kept in the dialect, it would keep the dialect.
            None => Cow::Owned(Self::builder().loaded_dialect(dialect).assemble(Arc::default(), None)),
        }
    }

    /// A builder with this context's choices. What it builds starts with no recursive type or resource.
    pub fn to_builder(&self) -> ContextBuilder {
        self.0.setup.clone()
    }

    /// The names of the dialects, sorted.
    pub fn dialect_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.extensions().filter(|extension| extension.has_dialect()).map(Extension::name)
    }

    /// Its extensions, sorted by name.
    pub fn extensions(&self) -> impl Iterator<Item = &Extension> {
        self.0.extensions.iter()
    }

    /// What its extensions [provide](Extension::provides) of the type `T`.
    pub fn provided<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.extensions().flat_map(Extension::provided)
    }

    /// The dialect with this namespace.
    pub fn dialect(&self, name: &str) -> Option<Dialect> {
        self.0.by_name.get(name)?.dialect()
    }

    /// The declared op with this full name, such as `arith.addi`.
    pub fn op_name(&self, name: &str) -> Option<OpName> {
        let (dialect, op) = name.split_once('.')?;
        self.dialect(dialect)?.op(op)
    }

    /// The declared type with this full name, such as `async.token`.
    pub fn type_definition(&self, name: &str) -> Option<Definition> {
        let (dialect, mnemonic) = name.split_once('.')?;
        self.dialect(dialect)?.type_definition(mnemonic)
    }

    /// The declared attribute with this full name, such as `arith.fastmath`.
    pub fn attribute_definition(&self, name: &str) -> Option<Definition> {
        let (dialect, mnemonic) = name.split_once('.')?;
        self.dialect(dialect)?.attribute_definition(mnemonic)
    }

    /// Whether ops, types and attributes of unknown dialects are accepted.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.0.setup.allows_unregistered
    }

    /// Whether large jobs use every core.
    pub fn is_multithreaded(&self) -> bool {
        self.0.setup.is_multithreaded
    }

    /// Whether the parser and the printer repeat their work on one op for the next like it.
    pub fn caches_syntax(&self) -> bool {
        self.0.setup.caches_syntax
    }

    #[inline(always)]
    pub(crate) fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// How many levels deep input may [nest](ContextBuilder::nesting_limit).
    #[inline]
    pub fn nesting_limit(&self) -> u32 {
        self.0.setup.nesting_limit
    }

    pub(crate) fn mutable_instance(&self, key: Child, make: impl FnOnce() -> Child) -> Child {
        *lock(&self.0.holdings.mutable_instances).entry(key).or_insert_with(|| {
            let made = make();
            if let Child::Type(ty) = made {
                lock(&self.0.holdings.new_mutable_types).push(ty);
            }
            made
        })
    }

    pub(crate) fn take_new_mutable_types(&self) -> Vec<Type> {
        std::mem::take(&mut lock(&self.0.holdings.new_mutable_types))
    }

    pub(crate) fn shares_holdings_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.holdings, &other.0.holdings)
    }

    pub(crate) fn large_constants(&self) -> &LargeConstants {
        &self.0.holdings.large_constants
    }

    pub(crate) fn resources(&self) -> &Resources {
        &self.0.holdings.resources
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("extensions", &self.0.extensions).finish_non_exhaustive()
    }
}

/// A context equals only its clones.
impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Context {}
