//! What a conversion pattern is given, and what it answers.

use std::borrow::Cow;
use std::marker::PhantomData;

use mlirs_ir::{Diagnostic, OpId, OpKind};

use super::ConversionRewriter;
use crate::Rewriter;

/// When an op is visited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConversionStage {
    /// First, so that the users of a symbol find it converted.
    Symbols,
    /// Next, for a pattern that splits its block or inlines its regions. Ops with no region go first, and the others
    /// from the outside in. Within a block they go from the bottom up, so that no op is moved again and again.
    ControlFlow,
    /// Last, and from the top down, so that operands are converted already.
    #[default]
    Values,
}

/// Why a pattern did not convert its op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Failure {
    /// The pattern does not apply, so the next is tried. If the op is left over, the error gives this reason.
    Mismatch(Cow<'static, str>),
    /// The conversion ends with this error. `?` makes one of a [`Diagnostic`].
    Error(Diagnostic),
}

impl Failure {
    /// A [`Mismatch`](Self::Mismatch).
    pub fn mismatch(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::Mismatch(reason.into())
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

/// What a conversion pattern, or a step of one, gives.
pub type PatternResult<T = ()> = Result<T, Failure>;

/// What a conversion pattern may return: a [`PatternResult`], or an `Option<()>` if it has no reasons to give.
pub trait IntoPatternResult {
    /// The answer in full.
    fn into_pattern_result(self) -> PatternResult;
}

impl IntoPatternResult for PatternResult {
    #[inline]
    fn into_pattern_result(self) -> PatternResult {
        self
    }
}

impl IntoPatternResult for Option<()> {
    #[inline]
    fn into_pattern_result(self) -> PatternResult {
        self.ok_or_else(|| Failure::mismatch("it gave no reason"))
    }
}

/// The op that a pattern is given, which is a `T`. Unlike a view, it can be kept while the IR changes.
pub struct Matched<T>(OpId, PhantomData<fn() -> T>);

impl<T> Clone for Matched<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Matched<T> {}

impl<T: OpKind> Matched<T> {
    pub(super) fn new(op: OpId) -> Self {
        Self(op, PhantomData)
    }

    /// The op's id, for edits.
    #[inline]
    pub fn id(self) -> OpId {
        self.0
    }

    /// The typed view. Panics if the op has been erased.
    #[inline]
    #[track_caller]
    pub fn view<'a>(self, rewriter: &'a Rewriter<'_>) -> T::View<'a> {
        rewriter.view(self.0).expect("a pattern is given its own kind of op")
    }
}

impl<T> std::fmt::Debug for Matched<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

type Rewrite<'p> = dyn Fn(&mut ConversionRewriter<'_>, OpId) -> PatternResult + Send + Sync + 'p;

pub(super) struct ConversionPattern<'p> {
    pub(super) rewrite: Box<Rewrite<'p>>,
    pub(super) stage: ConversionStage,
    pub(super) takes_any_types: bool,
    pub(super) is_for_new_ops: bool,
}

impl<'p> ConversionPattern<'p> {
    pub(super) fn new<R: IntoPatternResult>(
        rewrite: impl Fn(&mut ConversionRewriter<'_>, OpId) -> R + Send + Sync + 'p,
    ) -> Self {
        Self {
            rewrite: Box::new(move |rewriter, op| rewrite(rewriter, op).into_pattern_result()),
            stage: ConversionStage::default(),
            takes_any_types: false,
            is_for_new_ops: false,
        }
    }
}
