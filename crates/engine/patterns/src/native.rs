//! Closures that stand for a project's own C++.

use std::sync::Arc;

use mlirs_ir::{Context, Extension, Module};
use mlirs_pass::Rewriter;

use crate::Item;

type Function = dyn Fn(&Module, &[Item]) -> Option<Item> + Send + Sync;
type Rewrite = dyn Fn(&mut Rewriter<'_>, &[Item]) -> Option<Item> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Code {
    Function(Arc<Function>),
    Rewrite(Arc<Rewrite>),
}

pub(crate) struct Native {
    name: &'static str,
    code: Code,
}

/// The closure for a name. Either may leave out namespaces that the other has.
pub(crate) fn find<'a>(cx: &'a Context, name: &str) -> Option<&'a Code> {
    let extends = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|rest| rest.ends_with("::"));
    let natives = || cx.provided::<Native>();
    let exact = natives().find(|native| native.name == name);
    let found = exact.or_else(|| natives().find(|native| extends(native.name, name) || extends(name, native.name)));
    found.map(|native| &native.code)
}

/// Defines what patterns call but do not say.
///
/// A name is that of a C++ function in a `CPred` or `NativeCodeCall`, of the `def` that holds such C++, or of a native
/// constraint or rewrite of PDLL or PDL. The arguments are those of the call, without `$_builder` and `$_loc`.
pub trait ExtensionNatives {
    /// Defines a test.
    fn native_constraint(
        self,
        name: &'static str,
        holds: impl Fn(&Module, &[Item]) -> bool + Send + Sync + 'static,
    ) -> Self;

    /// Defines a function that changes no IR. `None` fails the match, or in a rewrite is an error.
    fn native_function(
        self,
        name: &'static str,
        call: impl Fn(&Module, &[Item]) -> Option<Item> + Send + Sync + 'static,
    ) -> Self;

    /// Defines a step of a rewrite that builds or changes ops. The rewriter stands before the root. `None` is an error.
    fn native_rewrite(
        self,
        name: &'static str,
        rewrite: impl Fn(&mut Rewriter<'_>, &[Item]) -> Option<Item> + Send + Sync + 'static,
    ) -> Self;
}

impl ExtensionNatives for Extension {
    fn native_constraint(
        self,
        name: &'static str,
        holds: impl Fn(&Module, &[Item]) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.native_function(name, move |module, arguments| Some(Item::Bool(holds(module, arguments))))
    }

    fn native_function(
        self,
        name: &'static str,
        call: impl Fn(&Module, &[Item]) -> Option<Item> + Send + Sync + 'static,
    ) -> Self {
        self.provides(name, Native { name, code: Code::Function(Arc::new(call)) })
    }

    fn native_rewrite(
        self,
        name: &'static str,
        rewrite: impl Fn(&mut Rewriter<'_>, &[Item]) -> Option<Item> + Send + Sync + 'static,
    ) -> Self {
        self.provides(name, Native { name, code: Code::Rewrite(Arc::new(rewrite)) })
    }
}
