//! One-Shot Bufferize. For each function, callees first, [`analysis`] decides which operands work in place, [`copies`]
//! gives the others a tensor of their own, and [`rewrite`] replaces each op by its model.

mod analysis;
mod conflicts;
mod copies;
mod empties;
mod flow;
mod intervals;
mod options;
mod outline;
mod rewrite;
mod tasks;
mod types;

use hashbrown::{HashMap, HashSet};
use mlirs::{Context, Module, Op, OpId, Result, SymbolTableCollection, Type, Value};

pub use self::analysis::Analysis;
pub(super) use self::conflicts::replaces_whole;
pub(super) use self::empties::{EmptyUse, find_empty_uses};
pub(super) use self::options::info;
pub use self::options::{LayoutChoice, OneShotOptions};
pub use self::rewrite::Bufferizer;
pub(super) use self::tasks::manual_copy;
pub use self::types::BufferTypes;
use super::bufferizable::{Bufferizable, model_of};
use super::func::{CallOp, FuncOp};
use super::models::functions::{self, Summary};

/// What is known of the whole module.
pub(super) struct Program {
    cx: Context,
    pub(super) options: OneShotOptions,
    /// The function that each call on tensors calls.
    pub(super) callees: HashMap<OpId, OpId>,
    /// For the functions that have been analysed.
    pub(super) summaries: HashMap<OpId, Summary>,
}

impl Program {
    /// Also gives the ops to bufferize in turn, each with whether it is a function that comes after its callees.
    fn new(root: Op<'_>, options: &OneShotOptions) -> (Self, Vec<(OpId, bool)>) {
        let mut program = Self {
            cx: root.context().clone(),
            options: options.clone(),
            callees: HashMap::new(),
            summaries: HashMap::new(),
        };
        let mut scopes = Vec::new();
        if options.bufferize_function_boundaries {
            scopes = order_functions(root, &mut program.callees);
        }
        if !(options.bufferize_function_boundaries && root.is::<FuncOp>()) {
            scopes.push((root.id(), false));
        }
        (program, scopes)
    }

    /// Whether the options let `op` be bufferized.
    fn allows(&self, op: Op<'_>) -> bool {
        let filter = &self.options.dialect_filter;
        let is_listed = |name: &String| op.name().as_str().split('.').next() == Some(name);
        (self.options.bufferize_function_boundaries || op.name().dialect() != FuncOp::op_name().dialect())
            && (filter.is_empty() || filter.iter().any(is_listed))
    }

    fn model(&self, op: Op<'_>) -> Option<&'static dyn Bufferizable> {
        model_of(&self.cx, op.name()).filter(|_| self.allows(op))
    }

    /// Whether `op`, met inside another, is left out: a function has a turn of its own, and an inner module has none.
    fn is_separate(&self, op: Op<'_>) -> bool {
        self.options.bufferize_function_boundaries && (op.is::<FuncOp>() || op.is_symbol_table())
    }

    /// The ops from `root` down that work on tensors, each after its content.
    fn tensor_ops(&self, root: Op<'_>, found: &mut Vec<OpId>) {
        for region in root.regions() {
            for block in region.blocks() {
                for op in block.ops() {
                    if !op.has_regions() {
                        found.extend(has_tensors(op).then(|| op.id()));
                    } else if !self.is_separate(op) {
                        self.tensor_ops(op, found);
                    }
                }
            }
        }
        if has_tensors(root) {
            found.push(root.id());
        }
    }
}

/// The op of which `value` is a result, or in one of whose blocks it is an argument.
pub(super) fn owner(value: Value<'_>) -> Option<Op<'_>> {
    value.defining_op().or_else(|| value.block()?.parent())
}

/// The arguments of all blocks of `op`.
pub(super) fn block_arguments(op: Op<'_>) -> impl Iterator<Item = Value<'_>> {
    op.regions().flat_map(|region| region.blocks()).flat_map(|block| block.arguments())
}

fn has_tensors(op: Op<'_>) -> bool {
    if op.results().types().any(Type::is_tensor) || op.operands().types().any(Type::is_tensor) {
        return true;
    }
    if !op.has_regions() {
        return false;
    }
    let (inputs, results) = if op.is::<FuncOp>() { functions::signature(op) } else { Default::default() };
    inputs.iter().chain(results).any(|ty| ty.is_tensor())
        || op.regions().any(|region| region.blocks().any(|block| block.arguments().types().any(Type::is_tensor)))
}

/// The functions, each with whether it comes after all that it calls on tensors. Those that do are first.
fn order_functions(root: Op<'_>, callees: &mut HashMap<OpId, OpId>) -> Vec<(OpId, bool)> {
    let mut symbols = SymbolTableCollection::new();
    let mut functions = Vec::new();
    let mut waiting: HashMap<OpId, usize> = HashMap::new();
    let mut callers: HashMap<OpId, Vec<OpId>> = HashMap::new();
    let mut walk = root.walk();
    while let Some(op) = walk.next() {
        if op != root && op.is_symbol_table() {
            walk.skip_content();
        }
        if op.is::<FuncOp>() {
            functions.push(op.id());
        }
        let Some(call) = op.downcast::<CallOp>().filter(|_| has_tensors(op)) else { continue };
        let Some(callee) = call.callee_attr().and_then(|name| symbols.lookup(op, name)) else { continue };
        callees.insert(op.id(), callee.id());
        if let Some(caller) = op.ancestors().find(|outer| outer.is::<FuncOp>()) {
            *waiting.entry(caller.id()).or_default() += 1;
            callers.entry(callee.id()).or_default().push(caller.id());
        }
    }
    let mut ready: Vec<OpId> = functions.iter().copied().filter(|function| !waiting.contains_key(function)).collect();
    let mut order = Vec::new();
    while let Some(function) = ready.pop() {
        order.push((function, true));
        for caller in callers.remove(&function).unwrap_or_default() {
            let count = waiting.entry(caller).or_default();
            *count -= 1;
            if *count == 0 {
                ready.push(caller);
            }
        }
    }
    let recursive = functions.into_iter().filter(|function| waiting.get(function).is_some_and(|&count| count > 0));
    order.extend(recursive.map(|function| (function, false)));
    order
}

/// Bufferizes the ops inside `root`, which is isolated from above. After an error they may be partly bufferized.
pub fn one_shot_bufferize(module: &mut Module, root: OpId, options: &OneShotOptions) -> Result {
    tasks::copy_captures(module, root)?;
    let (mut program, scopes) = Program::new(module.op(root), options);
    let called: HashSet<OpId> = program.callees.values().copied().collect();
    let mut globals = super::models::Globals::default();
    for (scope, is_ordered) in scopes {
        let op = module.op(scope);
        let is_listed = |name: mlirs::Name| options.no_analysis_func_filter.iter().any(|it| it == name.as_str());
        let is_blind = options.copy_before_write || op.symbol_name().is_some_and(is_listed);
        let analysis = Analysis::run(&program, op, is_blind)?;
        let copies = copies::plan(&analysis)?;
        let is_asked_about = options.test_analysis_only || called.contains(&scope);
        let summary = (is_ordered && !is_blind && is_asked_about).then(|| Summary::of(op, &analysis));
        let decisions = options.test_analysis_only.then(|| analysis.decisions());
        drop(analysis);
        program.summaries.extend(summary.map(|summary| (scope, summary)));
        if let Some(decisions) = decisions {
            for (op, decision) in decisions {
                module.set_attribute(op, "__inplace_operands_attr__", Some(decision));
            }
            if let Some(summary) = program.summaries.get(&scope) {
                summary.annotate(module, scope);
            }
            continue;
        }
        let mut bufferizer = Bufferizer::new(module, scope, &program, &mut globals);
        copies::insert(&mut bufferizer, scope, &copies)?;
        bufferizer.run(scope)?;
        if options.bufferize_function_boundaries && module.op(scope).is::<FuncOp>() {
            let infers = is_ordered && options.function_boundary_type_conversion == LayoutChoice::Inferred;
            functions::finish(module, scope, infers);
        }
    }
    Ok(())
}
