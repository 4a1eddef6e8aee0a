//! What a pass is, and what it is given.

use std::any::{Any, TypeId};
use std::sync::Arc;

use mlirs_ir::{Diagnostic, Module, Op, OpId, Result};

/// A transformation or an inspection of one op and its content. Any `fn(&mut PassContext) -> Result` is one.
///
/// In a nested pipeline, passes run on several ops at once, and each sees its op as the root of a module.
pub trait Pass: Send + Sync + 'static {
    /// Runs on [`PassContext::op`], and changes nothing outside it.
    fn run(&self, cx: &mut PassContext<'_>) -> Result;

    /// Whether it must see what is around `op`, as a symbol lookup does. It then runs on one op at a time.
    fn looks_outside(&self, _op: Op<'_>) -> bool {
        false
    }
}

impl<F: Fn(&mut PassContext<'_>) -> Result + Send + Sync + 'static> Pass for F {
    fn run(&self, cx: &mut PassContext<'_>) -> Result {
        self(cx)
    }
}

/// Facts about an op that are kept from one pass to the next, until a pass changes the op.
pub trait Analysis: Any + Send + Sync {
    /// Works them out.
    fn compute(op: Op<'_>) -> Self;
}

pub(super) type Analyses = Vec<(TypeId, Arc<dyn Any + Send + Sync>)>;

/// Something that a pass has to say.
pub(super) enum Message {
    Text(String),
    Output(String),
    Diagnostic(Diagnostic),
}

/// One run of a pass on one op.
pub struct PassContext<'a> {
    pub(super) module: &'a mut Module,
    pub(super) op: OpId,
    pub(super) analyses: &'a mut Analyses,
    pub(super) parent_analyses: &'a Analyses,
    pub(super) messages: &'a mut Vec<Message>,
    pub(super) preserved: Vec<TypeId>,
    pub(super) counts: Vec<(&'static str, usize)>,
    pub(super) has_changed: bool,
}

impl PassContext<'_> {
    /// The op that the pass runs on.
    pub fn op(&self) -> Op<'_> {
        self.module.op(self.op)
    }

    /// The module, and the op in it that the pass may change.
    pub fn edit(&mut self) -> (&mut Module, OpId) {
        self.has_changed = true;
        (self.module, self.op)
    }

    /// Says whether [`edit`](Self::edit) led to a change. If not, analyses are kept and nothing is verified again.
    pub fn set_changed(&mut self, has_changed: bool) {
        self.has_changed = has_changed;
    }

    /// An analysis of the op, as it was when first asked for.
    pub fn analysis<A: Analysis>(&mut self) -> Arc<A> {
        let cached = self.analyses.iter().find_map(|(_, analysis)| analysis.clone().downcast().ok());
        cached.unwrap_or_else(|| {
            let analysis = Arc::new(A::compute(self.op()));
            self.analyses.push((TypeId::of::<A>(), analysis.clone()));
            analysis
        })
    }

    /// An analysis of the op around this one, as that was before the nested pipeline began. It is there if the pass
    /// [asks for it](super::PassInfo::with_parent_analysis), and is nested.
    pub fn parent_analysis<A: Analysis>(&self) -> Option<Arc<A>> {
        self.parent_analyses.iter().find_map(|(_, analysis)| analysis.clone().downcast().ok())
    }

    /// Says that the changes of this pass leave an analysis true.
    pub fn preserve<A: Analysis>(&mut self) {
        self.preserved.push(TypeId::of::<A>());
    }

    /// Adds to a counter that `--mlir-pass-statistics` reports.
    pub fn count(&mut self, statistic: &'static str, amount: usize) {
        self.counts.push((statistic, amount));
    }

    /// Hands text to the [`Observer`](super::Observer), which in `mlirs opt` writes it to standard error.
    pub fn print(&mut self, text: impl Into<String>) {
        self.messages.push(Message::Text(text.into()));
    }

    /// As [`print`](Self::print), for text that the input asks for. `mlirs opt` writes it to standard output.
    pub fn output(&mut self, text: impl Into<String>) {
        self.messages.push(Message::Output(text.into()));
    }

    /// Hands a warning or a remark to the [`Observer`](super::Observer). For an error, return it.
    pub fn diagnose(&mut self, diagnostic: Diagnostic) {
        self.messages.push(Message::Diagnostic(diagnostic));
    }
}

impl std::fmt::Debug for PassContext<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PassContext").field("op", &self.op).finish_non_exhaustive()
    }
}
