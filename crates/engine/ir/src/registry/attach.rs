//! Attaching a hook: to the context whose extension is being set up, or else to the dialect itself.

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt::Display;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use hashbrown::HashMap;

use super::hook::{Origin, Stored};
use super::slots::{Erased, Slots};
use super::{Definition, Dialect, Extension, Hook, HookKind, OpName};
use crate::uniquer::lock;
use crate::{Diagnostic, Result};

impl OpName {
    /// Attaches a hook to ops of this kind. Every `attach_…` method ends here, and so follows these rules.
    ///
    /// Called from the [hooks](Extension::hooks) of an extension, it serves the contexts that have that extension.
    /// Called from anywhere else, it becomes part of the dialect, as a trait `impl` is part of a type; do that before
    /// the op is first used. Returns `false` if the very same code is there already.
    ///
    /// # Panics
    /// If the op has another hook of a kind that does not [add up](HookKind::ADDS_UP). From an extension, that is
    /// instead an error of [`try_build`](crate::ContextBuilder::try_build).
    #[track_caller]
    pub fn attach_hook<K: HookKind>(self, hook: Hook<K>) -> bool {
        attach(Target::Op(self), Claim::of::<K>(&hook), Box::new(Stored::<K>(hook)))
    }
}

impl Dialect {
    /// Attaches a hook to the dialect, by the rules of [`OpName::attach_hook`].
    #[track_caller]
    pub fn attach_hook<K: HookKind>(self, hook: Hook<K>) -> bool {
        attach(Target::Dialect(self), Claim::of::<K>(&hook), Box::new(Stored::<K>(hook)))
    }
}

impl Definition {
    /// Attaches a hook to types or attributes of this kind, by the rules of [`OpName::attach_hook`]. They mean the same
    /// in every context, so the hook always becomes part of the dialect.
    #[track_caller]
    pub fn attach_hook<K: HookKind>(self, hook: Hook<K>) -> bool {
        attach(Target::Definition(self), Claim::of::<K>(&hook), Box::new(Stored::<K>(hook)))
    }
}

#[derive(Clone, Copy)]
enum Target {
    Dialect(Dialect),
    Op(OpName),
    Definition(Definition),
}

impl Target {
    fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Dialect(dialect) => Some(dialect),
            Self::Op(name) => name.dialect(),
            Self::Definition(definition) => Some(definition.dialect()),
        }
    }

    fn own_hooks(self) -> &'static Slots {
        match self {
            Self::Dialect(dialect) => dialect.own_hooks(),
            Self::Op(name) => name.own_hooks(),
            Self::Definition(definition) => definition.own_hooks(),
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Dialect(dialect) => write!(f, "the dialect '{dialect}'"),
            Self::Op(name) => write!(f, "'{name}'"),
            Self::Definition(definition) => write!(f, "'{definition}'"),
        }
    }
}

/// Lies beside each hook, to tell a repeat from a conflict and to name both sides of one.
struct Claim {
    kind: TypeId,
    noun: &'static str,
    adds_up: bool,
    is_for_types: bool,
    origin: Origin,
    extension: Option<String>,
}

impl Claim {
    fn of<K: HookKind>(hook: &Hook<K>) -> Self {
        Self {
            kind: TypeId::of::<K>(),
            noun: K::NOUN,
            adds_up: K::ADDS_UP,
            is_for_types: K::IS_FOR_TYPES,
            origin: hook.origin.clone(),
            extension: None,
        }
    }

    /// Whether the hook is new. It is an error if it takes the place of another.
    fn check<'a>(&self, target: Target, earlier: impl Iterator<Item = &'a Claim>) -> Result<bool> {
        for other in earlier.filter(|other| other.kind == self.kind && other.origin.name == self.origin.name) {
            if self.origin.stateless.is_some() && self.origin.stateless == other.origin.stateless {
                return Ok(false);
            }
            if !self.adds_up {
                let what = match &*self.origin.name {
                    "" => self.noun.to_owned(),
                    name => format!("{} '{name}'", self.noun),
                };
                return Err(Diagnostic::error(format!(
                    "{target} gets its {what} twice: from {other}, and from {self}"
                )));
            }
        }
        Ok(true)
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.extension {
            Some(name) => write!(f, "the extension '{name}' ({})", self.origin.place),
            None => write!(f, "the dialect itself ({})", self.origin.place),
        }
    }
}

/// What the extensions of one context attach to one dialect.
#[derive(Default)]
pub(super) struct ContextHooks {
    pub of_dialect: Slots,
    pub of_ops: HashMap<OpName, Slots>,
}

/// An extension's hooks while they run.
struct Setup {
    dialect: Dialect,
    extension: String,
    hooks: ContextHooks,
    error: Option<Diagnostic>,
}

thread_local!(static SETUP: RefCell<Option<Setup>> = const { RefCell::new(None) });

static OWN_HOOK_COUNT: AtomicU64 = AtomicU64::new(0);

/// Changes whenever a dialect itself gets a hook, after which what passed the verifier may no longer.
pub(crate) fn own_hook_count() -> u64 {
    OWN_HOOK_COUNT.load(Relaxed)
}

#[track_caller]
fn attach(target: Target, claim: Claim, hook: Erased) -> bool {
    let _alive = target.dialect().map(Dialect::owner);
    let attached = SETUP.with_borrow_mut(|setup| {
        let Some(setup) = setup else { return attach_to_dialect(target, claim, hook) };
        setup.attach(target, claim, hook).or_else(|error| {
            setup.error.get_or_insert(error);
            Ok(false)
        })
    });
    match attached {
        Ok(is_new) => is_new,
        Err(error) => panic!("{}", error.message()),
    }
}

fn attach_to_dialect(target: Target, claim: Claim, hook: Erased) -> Result<bool> {
    // Without it, two threads could both pass the check.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = lock(&TURN);
    let hooks = target.own_hooks();
    let is_new = claim.check(target, hooks.all())?;
    if is_new {
        hooks.push(Box::new(claim));
        hooks.push(hook);
        OWN_HOOK_COUNT.fetch_add(1, Relaxed);
    }
    Ok(is_new)
}

impl Setup {
    fn attach(&mut self, target: Target, mut claim: Claim, hook: Erased) -> Result<bool> {
        claim.extension = Some(self.extension.clone());
        if target.dialect() != Some(self.dialect) {
            let message = format!("{claim} attaches to {target} among its hooks for the dialect '{}'", self.dialect);
            return Err(Diagnostic::error(message).with_help("give each dialect its own `hooks_for`"));
        }
        let hooks = match target {
            Target::Op(name) => self.hooks.of_ops.entry(name).or_default(),
            Target::Dialect(_) if !claim.is_for_types => &self.hooks.of_dialect,
            _ => return attach_to_dialect(target, claim, hook),
        };
        let is_new = claim.check(target, target.own_hooks().all().chain(hooks.all()))?;
        if is_new {
            hooks.push(Box::new(claim));
            hooks.push(hook);
        }
        Ok(is_new)
    }
}

/// Runs `work` with `setup` as the current one, and gives it back.
fn with_setup(setup: Option<Setup>, work: impl FnOnce()) -> Option<Setup> {
    struct Restore(Option<Setup>);
    impl Drop for Restore {
        fn drop(&mut self) {
            SETUP.set(self.0.take());
        }
    }
    let _outer = Restore(SETUP.replace(setup));
    work();
    SETUP.take()
}

/// Runs code that attaches to a dialect itself, even if an extension's hooks are what first used the dialect.
pub(super) fn outside_any_extension(work: impl FnOnce()) {
    with_setup(None, work);
}

/// Runs the hooks that `extensions` have for `dialect`.
pub(super) fn set_up<'a>(dialect: Dialect, extensions: impl Iterator<Item = &'a Extension>) -> Result<ContextHooks> {
    let mut hooks = ContextHooks::default();
    for extension in extensions {
        for attach in extension.hooks_of(dialect.name()) {
            let setup = Setup { dialect, extension: extension.name().to_owned(), hooks, error: None };
            let setup = with_setup(Some(setup), || attach(dialect)).expect("nested setups are restored");
            if let Some(error) = setup.error {
                return Err(error);
            }
            hooks = setup.hooks;
        }
    }
    Ok(hooks)
}
