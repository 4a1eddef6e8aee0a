//! The dialects and options that a piece of work runs with.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use crate::attributes::{LargeConstants, Resources};
use crate::uniquer::lock;
use crate::{Child, Definition, Dialect, OpName, StaticDialect, Type};

/// A frozen set of dialects, and the owner of recursive types, large constants and resources.
///
/// It is cheap to clone, and threads can share it. Other types and attributes are uniqued once for the whole process,
/// so their handles mean the same in every context.
#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    setup: ContextBuilder,
    by_name: HashMap<&'static str, Registration>,
    /// From the key of a type or attribute with a mutable part to this context's own one.
    mutable_instances: Mutex<HashMap<Child, Child>>,
    /// Those of them that are types, and whose size written out has not been checked.
    new_mutable_types: Mutex<Vec<Type>>,
    large_constants: LargeConstants,
    resources: Resources,
}

/// Chooses the dialects and options of a [`Context`].
#[derive(Clone, Debug)]
pub struct ContextBuilder {
    dialects: BTreeMap<&'static str, Registration>,
    allows_unregistered: bool,
    is_multithreaded: bool,
}

#[derive(Clone, Copy, Debug)]
enum Registration {
    Static(&'static StaticDialect),
    Loaded(Dialect),
}

impl Registration {
    fn get(self) -> Dialect {
        match self {
            Self::Static(dialect) => dialect.get(),
            Self::Loaded(dialect) => dialect,
        }
    }
}

impl ContextBuilder {
    /// Adds a dialect that is compiled into the program, in place of any of the same name.
    pub fn dialect(mut self, dialect: &'static StaticDialect) -> Self {
        self.dialects.insert(dialect.name(), Registration::Static(dialect));
        self
    }

    /// Adds a dialect that was loaded at run time, in place of any of the same name.
    pub fn loaded_dialect(mut self, dialect: Dialect) -> Self {
        self.dialects.insert(dialect.name(), Registration::Loaded(dialect));
        self
    }

    /// The names of the dialects so far, sorted.
    pub fn dialect_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.dialects.keys().copied()
    }

    /// Whether ops, types and attributes of unknown dialects are accepted. By default they are not.
    pub fn allow_unregistered_dialects(self, allows_unregistered: bool) -> Self {
        Self { allows_unregistered, ..self }
    }

    /// Whether large jobs use every core, as they do by default. The results are the same either way.
    pub fn multithreaded(self, is_multithreaded: bool) -> Self {
        Self { is_multithreaded, ..self }
    }

    /// Freezes the choices.
    pub fn build(self) -> Context {
        Context(Arc::new(Shared {
            by_name: self.dialects.iter().map(|(&name, &registration)| (name, registration)).collect(),
            setup: self,
            mutable_instances: Mutex::default(),
            new_mutable_types: Mutex::default(),
            large_constants: LargeConstants::default(),
            resources: Resources::default(),
        }))
    }
}

impl Context {
    /// Starts with the builtin dialect alone.
    pub fn builder() -> ContextBuilder {
        ContextBuilder { dialects: BTreeMap::new(), allows_unregistered: false, is_multithreaded: true }
            .dialect(&crate::builtin::DIALECT)
    }

    /// A builder with this context's choices. What it builds starts with no recursive type or resource.
    pub fn to_builder(&self) -> ContextBuilder {
        self.0.setup.clone()
    }

    /// The names of the dialects, sorted.
    pub fn dialect_names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.0.setup.dialect_names()
    }

    /// The dialect with this namespace.
    pub fn dialect(&self, name: &str) -> Option<Dialect> {
        self.0.by_name.get(name).map(|registration| registration.get())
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

    pub(crate) fn mutable_instance(&self, key: Child, make: impl FnOnce() -> Child) -> Child {
        *lock(&self.0.mutable_instances).entry(key).or_insert_with(|| {
            let made = make();
            if let Child::Type(ty) = made {
                lock(&self.0.new_mutable_types).push(ty);
            }
            made
        })
    }

    pub(crate) fn take_new_mutable_types(&self) -> Vec<Type> {
        std::mem::take(&mut lock(&self.0.new_mutable_types))
    }

    pub(crate) fn large_constants(&self) -> &LargeConstants {
        &self.0.large_constants
    }

    pub(crate) fn resources(&self) -> &Resources {
        &self.0.resources
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Context").field("dialects", &self.0.setup.dialects.keys()).finish_non_exhaustive()
    }
}
