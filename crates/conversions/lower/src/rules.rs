//! Tables of rules, one for each kind of op, and the sweep that applies them.

use hashbrown::HashMap;
use mlirs_ir::{Module, OpId, OpName, Result};

use crate::emitter::{Emitter, is_cast, op_name};

/// When a rule runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// First, so that symbol tables are read after the last symbol is replaced.
    Symbol,
    /// The rule splits its block. These run from the bottom up, so that each op is moved once.
    Splitting,
    /// From the top down, so that operands are lowered already.
    Plain,
}

type Action = dyn Fn(&mut Emitter<'_>, OpId) -> Result + Send + Sync;

struct Rule {
    stage: Stage,
    /// Whether to leave alone an op with a type that the `llvm` dialect cannot express.
    needs_llvm_types: bool,
    action: Box<Action>,
}

/// How to lower some kinds of op. A rule starts before its op; it replaces the op, or leaves it untouched.
#[derive(Default)]
pub(crate) struct Rules(HashMap<OpName, Rule>);

impl Rules {
    /// A later rule for an op takes the place of an earlier one.
    pub(crate) fn of(parts: &[fn(&mut Rules)]) -> Self {
        let mut rules = Self::default();
        parts.iter().for_each(|add| add(&mut rules));
        rules
    }

    /// Adds a rule that converts the types of its op.
    pub(crate) fn convert(
        &mut self,
        name: &str,
        action: impl Fn(&mut Emitter<'_>, OpId) -> Result + Send + Sync + 'static,
    ) {
        self.convert_at(Stage::Plain, name, action);
    }

    pub(crate) fn convert_at(
        &mut self,
        stage: Stage,
        name: &str,
        action: impl Fn(&mut Emitter<'_>, OpId) -> Result + Send + Sync + 'static,
    ) {
        self.0.insert(op_name(name), Rule { stage, needs_llvm_types: true, action: Box::new(action) });
    }

    /// Adds a rule that serves any types.
    pub(crate) fn rewrite(
        &mut self,
        stage: Stage,
        name: &str,
        action: impl Fn(&mut Emitter<'_>, OpId) -> Result + Send + Sync + 'static,
    ) {
        self.0.insert(op_name(name), Rule { stage, needs_llvm_types: false, action: Box::new(action) });
    }

    /// Lowers what is inside `root`, and in turn what that makes.
    pub(crate) fn apply(&self, module: &mut Module, root: OpId) -> Result {
        self.apply_then(self, module, root)
    }

    /// Lowers what is inside `root`, and lowers what that makes by the rules `further`.
    pub(crate) fn apply_then(&self, further: &Rules, module: &mut Module, root: OpId) -> Result {
        let (mut stages, mut casts) = ([Vec::new(), Vec::new(), Vec::new()], Vec::new());
        for op in module.op(root).walk().skip(1) {
            match self.0.get(&op.name()) {
                Some(rule) => stages[rule.stage as usize].push(op.id()),
                None if is_cast(op) => casts.push(op.id()),
                None => {}
            }
        }
        stages[Stage::Splitting as usize].reverse();
        let mut e = Emitter::new(module, root);
        let mut pending = Vec::new();
        for op in stages.into_iter().flatten() {
            self.run(&mut e, op)?;
            while let Some(made) = {
                pending.extend(e.made.drain(..).rev());
                pending.pop()
            } {
                further.run(&mut e, made)?;
            }
        }
        e.remove_needless_casts(casts);
        Ok(())
    }

    fn run(&self, e: &mut Emitter<'_>, id: OpId) -> Result {
        let Some(op) = e.module.get_op(id) else { return Ok(()) };
        let Some(rule) = self.0.get(&op.name()) else { return Ok(()) };
        if rule.needs_llvm_types
            && op.operands().types().chain(op.results().types()).any(|ty| e.try_convert(ty).is_none())
        {
            return Ok(());
        }
        e.start_at(id);
        (rule.action)(e, id)
    }
}
