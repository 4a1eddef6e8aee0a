//! Hooks: the code that a dialect, op, type or attribute has beside its `.td`.

use std::any::TypeId;
use std::ops::Deref;
use std::panic::Location;
use std::sync::Arc;

/// A kind of hook, such as an op's verifier or a dialect's inliner. Define one to let dialects plug into your own pass.
///
/// ```
/// use mlirs::{Attached, Context, Extension, HookKind, Op};
///
/// struct Latency;
///
/// impl HookKind for Latency {
///     type Code = dyn Fn(Op<'_>) -> u32 + Send + Sync;
///     const NOUN: &'static str = "latency";
/// }
///
/// let slow_calls = Extension::new("slow-calls").hooks_for("func", |func| {
///     func.op("call").unwrap().attach_hook::<Latency>(Attached::new(|_: Op<'_>| 20));
/// });
/// let cx = Context::builder().dialect(&mlirs::dialects::func::DIALECT).extension(slow_calls).build();
/// assert!(cx.op_hook::<Latency>(cx.op_name("func.call").unwrap()).is_some());
/// ```
pub trait HookKind: 'static {
    /// What a hook of this kind is: usually a `dyn Fn` or a `dyn Trait`.
    type Code: ?Sized + Send + Sync;

    /// What errors call it.
    const NOUN: &'static str;

    /// Whether several add up, as patterns do. Otherwise a second one of the same [name](Attached::named) is an error.
    const ADDS_UP: bool = false;

    /// Whether it serves a dialect's types and attributes. Those mean the same in every context, so such a hook
    /// belongs to the dialect itself.
    const IS_FOR_TYPES: bool = false;
}

/// A hook of the kind `K`. It derefs to its code, and is cheap to clone.
pub type Hook<K> = Arc<Attached<<K as HookKind>::Code>>;

/// The code of a [`Hook`], and where it came from.
pub struct Attached<T: ?Sized> {
    pub(super) origin: Origin,
    code: T,
}

#[derive(Clone)]
pub(super) struct Origin {
    pub name: Box<str>,
    pub place: &'static Location<'static>,
    /// The type of the code, if it holds no data: two such values cannot differ.
    pub stateless: Option<TypeId>,
}

impl<T: 'static> Attached<T> {
    /// Wraps `code`. The result coerces to a [`Hook`].
    #[track_caller]
    pub fn new(code: T) -> Arc<Self> {
        Self::named("", code)
    }

    /// For a kind of which there is one hook for each name, as there is of `custom<…>` directives.
    #[track_caller]
    pub fn named(name: &str, code: T) -> Arc<Self> {
        let stateless = (size_of::<T>() == 0).then(TypeId::of::<T>);
        Arc::new(Self { origin: Origin { name: name.into(), place: Location::caller(), stateless }, code })
    }
}

impl<T: ?Sized> Attached<T> {
    /// The name that it was [given](Self::named), or else an empty one.
    pub fn hook_name(&self) -> &str {
        &self.origin.name
    }
}

impl<T: ?Sized> Deref for Attached<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.code
    }
}

/// How a hook lies in [`Slots`](super::slots::Slots): two kinds may have the same `Code`.
pub(crate) struct Stored<K: HookKind>(pub Hook<K>);
