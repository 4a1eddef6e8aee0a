//! A dialect, and one that is compiled into the program.

use std::cell::RefCell;
use std::sync::OnceLock;

use hashbrown::HashMap;
use mlirs_spec::{DefSpec, DialectSpec};

use super::{Definition, Hooks, OpName};

/// A set of ops, types and attributes under one namespace.
#[derive(Clone, Copy)]
pub struct Dialect(&'static DialectData);

super::named_handle!(Dialect, name);

struct DialectData {
    spec: DialectSpec,
    /// Set at once; it is apart only because members refer back to their dialect.
    members: OnceLock<Members>,
    hooks: Hooks,
}

struct Members {
    ops: Vec<OpName>,
    types: Vec<Definition>,
    attributes: Vec<Definition>,
    ops_by_name: HashMap<&'static str, OpName>,
    types_by_name: HashMap<&'static str, Definition>,
    attributes_by_name: HashMap<&'static str, Definition>,
}

impl Dialect {
    #[doc(hidden)]
    pub fn new(spec: DialectSpec) -> Self {
        let dialect =
            Self(Box::leak(Box::new(DialectData { spec, members: OnceLock::new(), hooks: Hooks::default() })));
        dialect.members();
        dialect
    }

    #[inline]
    fn members(self) -> &'static Members {
        self.0.members.get_or_init(|| {
            let spec = self.spec();
            let define = |specs: &'static [DefSpec], is_type: bool| -> Vec<Definition> {
                specs.iter().map(|spec| Definition::new(self, spec, is_type)).collect()
            };
            let by_name =
                |definitions: &[Definition]| definitions.iter().map(|&item| (item.short_name(), item)).collect();
            let ops: Vec<_> = spec.ops.iter().map(|op| OpName::registered(self, op)).collect();
            let (types, attributes) = (define(&spec.types, true), define(&spec.attributes, false));
            Members {
                ops_by_name: ops.iter().map(|&op| (op.short_name(), op)).collect(),
                types_by_name: by_name(&types),
                attributes_by_name: by_name(&attributes),
                ops,
                types,
                attributes,
            }
        })
    }

    /// The namespace, such as `arith`.
    #[inline]
    pub fn name(self) -> &'static str {
        &self.0.spec.name
    }

    #[doc(hidden)]
    #[inline]
    pub fn spec(self) -> &'static DialectSpec {
        &self.0.spec
    }

    #[doc(hidden)]
    pub fn hooks(self) -> &'static Hooks {
        &self.0.hooks
    }

    /// Its ops, in the order of the `.td`.
    #[inline]
    pub fn ops(self) -> &'static [OpName] {
        &self.members().ops
    }

    /// Its types, in the order of the `.td`.
    #[inline]
    pub fn types(self) -> &'static [Definition] {
        &self.members().types
    }

    /// Its attributes, in the order of the `.td`.
    #[inline]
    pub fn attributes(self) -> &'static [Definition] {
        &self.members().attributes
    }

    /// The op with this name, given without the namespace.
    pub fn op(self, name: &str) -> Option<OpName> {
        self.members().ops_by_name.get(name).copied()
    }

    /// The type with this mnemonic.
    pub fn type_definition(self, mnemonic: &str) -> Option<Definition> {
        self.members().types_by_name.get(mnemonic).copied()
    }

    /// The attribute with this mnemonic.
    pub fn attribute_definition(self, mnemonic: &str) -> Option<Definition> {
        self.members().attributes_by_name.get(mnemonic).copied()
    }
}

/// A dialect whose spec was made at build time. It costs nothing until it is first used.
pub struct StaticDialect {
    name: &'static str,
    encoded_spec: &'static [u8],
    attach_hooks: fn(Dialect),
    made: OnceLock<Dialect>,
    /// The same, once it has its hooks.
    ready: OnceLock<Dialect>,
}

impl StaticDialect {
    #[doc(hidden)]
    pub const fn new(name: &'static str, encoded_spec: &'static [u8], attach_hooks: fn(Dialect)) -> Self {
        Self { name, encoded_spec, attach_hooks, made: OnceLock::new(), ready: OnceLock::new() }
    }

    /// The namespace.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The dialect, made on the first call.
    #[inline]
    pub fn get(&self) -> Dialect {
        self.ready.get().copied().unwrap_or_else(|| self.make())
    }

    #[cold]
    fn make(&self) -> Dialect {
        thread_local!(static ATTACHING: RefCell<Vec<Dialect>> = const { RefCell::new(Vec::new()) });
        let decode =
            || DialectSpec::decode(self.encoded_spec).expect("a spec that this release of mlirs-codegen wrote");
        let dialect = *self.made.get_or_init(|| Dialect::new(decode()));
        // The code that attaches hooks may use the dialect. Other threads wait until it is done.
        if ATTACHING.with_borrow(|attaching| attaching.contains(&dialect)) {
            return dialect;
        }
        *self.ready.get_or_init(|| {
            ATTACHING.with_borrow_mut(|attaching| attaching.push(dialect));
            (self.attach_hooks)(dialect);
            ATTACHING.with_borrow_mut(Vec::pop);
            dialect
        })
    }

    /// The dialect if it has been used. If not, nothing can be one of its ops, types or attributes.
    #[doc(hidden)]
    #[inline]
    pub fn get_if_used(&self) -> Option<Dialect> {
        self.made.get().copied()
    }
}

impl std::fmt::Debug for StaticDialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name)
    }
}
