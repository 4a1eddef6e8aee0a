//! A dialect that is compiled into the program.

use std::cell::RefCell;
use std::panic::Location;
use std::sync::{Arc, Once, OnceLock};

use mlirs_spec::DialectSpec;

use super::contents::{Borrowed, Declaration};
use super::dialect::DialectData;
use super::{Dialect, Extension, attach};
use crate::uniquer::KeptCell;

/// A dialect whose spec was made at build time. It costs nothing until it is first used.
pub struct StaticDialect {
    name: &'static str,
    cpp_namespace: &'static str,
    place: &'static Location<'static>,
    encoded_spec: &'static [u8],
    attach_hooks: fn(Dialect),
    make_extension: Option<fn() -> Extension>,
    declaration: OnceLock<Arc<Declaration>>,
    has_hooks: Once,
    extension: OnceLock<Extension>,
    made: KeptCell<DialectData>,
    /// The same, once it has its hooks.
    ready: KeptCell<DialectData>,
}

impl StaticDialect {
    #[doc(hidden)]
    #[track_caller]
    pub const fn new(
        name: &'static str,
        cpp_namespace: &'static str,
        encoded_spec: &'static [u8],
        attach_hooks: fn(Dialect),
        make_extension: Option<fn() -> Extension>,
    ) -> Self {
        Self {
            name,
            cpp_namespace,
            place: Location::caller(),
            encoded_spec,
            attach_hooks,
            make_extension,
            declaration: OnceLock::new(),
            has_hooks: Once::new(),
            extension: OnceLock::new(),
            made: KeptCell::new(),
            ready: KeptCell::new(),
        }
    }

    /// The namespace.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The `cppNamespace` of its `.td`.
    pub fn cpp_namespace(&self) -> &'static str {
        self.cpp_namespace
    }

    /// All that the dialect brings to a context: what its generator's `extension_with` names, or else just itself.
    pub fn extension(&'static self) -> &'static Extension {
        self.extension
            .get_or_init(|| self.make_extension.map_or_else(|| Extension::of(self).made_at(self.place), |make| make()))
    }

    /// The dialect, made on the first call.
    #[inline]
    pub fn get(&'static self) -> Dialect {
        match self.ready.get() {
            Some(dialect) => Dialect(dialect),
            None => self.make(),
        }
    }

    #[cold]
    fn make(&'static self) -> Dialect {
        thread_local!(static ATTACHING: RefCell<Vec<Dialect>> = const { RefCell::new(Vec::new()) });
        let declaration = self.declaration.get_or_init(|| {
            let spec = DialectSpec::decode(self.encoded_spec);
            Declaration::new(spec.expect("a spec that this release of mlirs-codegen wrote"))
        });
        let make = || Dialect::new(Borrowed::compiled(declaration.clone()), Some(self)).0;
        let dialect = Dialect(self.made.get_or_init(make));
        // The code that attaches hooks may use the dialect. Other threads wait until it is done.
        if ATTACHING.with_borrow(|attaching| attaching.contains(&dialect)) {
            return dialect;
        }
        self.has_hooks.call_once(|| {
            ATTACHING.with_borrow_mut(|attaching| attaching.push(dialect));
            attach::outside_any_extension(|| (self.attach_hooks)(dialect));
            ATTACHING.with_borrow_mut(Vec::pop);
        });
        Dialect(self.ready.get_or_init(|| dialect.0))
    }

    /// The dialect if it has been used. If not, nothing can be one of its ops, types or attributes.
    #[doc(hidden)]
    #[inline]
    pub fn get_if_used(&self) -> Option<Dialect> {
        self.made.get().map(Dialect)
    }
}

impl std::fmt::Debug for StaticDialect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name)
    }
}
