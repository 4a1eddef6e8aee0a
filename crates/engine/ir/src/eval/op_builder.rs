//! Runs the steps of an `OpBuilder` from a `.td`.

use mlirs_spec::{BuilderStep, Expr};

use super::Site;
use super::evaluator::Evaluator;
use super::value::Val;
use crate::generated::{Argument, infer_results};
use crate::{Location, Module, OpName, OpState, Type};

/// The op that the builder at `index` of `name` describes. `None` where its C++ would fail, as on a wrong cast.
#[track_caller]
pub(crate) fn run_builder(
    module: &Module,
    location: Location,
    name: OpName,
    index: usize,
    arguments: &[Argument<'_>],
) -> Option<OpState> {
    let builder = &name.spec()?.builders[index];
    let mut evaluator = Evaluator::new(Site::new(module.context(), name.dialect()?), None, None);
    let mut values = Vec::new();
    for (argument, parameter) in arguments.iter().zip(&builder.parameters) {
        values.push(match *argument {
            Argument::Default => evaluator.value(parameter.default.as_ref()?),
            Argument::Param(param) => Some(Val::from_param(param)),
            Argument::Float(number) => Some(Val::Float(number)),
            Argument::String(text) => Some(Val::Str(text.as_bytes())),
            Argument::Value(value) => Some(Val::Value(module.value(value))),
            Argument::Values(values) => Some(values.iter().map(|&value| Val::Value(module.value(value))).collect()),
            Argument::Block(block) => Some(Val::Block(module.block(block))),
            Argument::Blocks(blocks) => Some(blocks.iter().map(|&block| Val::Block(module.block(block))).collect()),
            Argument::NamedAttributes(_) => Some(Val::Null),
        });
    }
    evaluator.locals.extend(values);
    let mut run = Run { module, evaluator, arguments, state: OpState::new(name, location), infers_results: false };
    run.steps(builder.steps.as_deref()?)?;
    if run.infers_results {
        infer_results(module, &mut run.state);
    }
    Some(run.state)
}

struct Run<'a> {
    module: &'a Module,
    evaluator: Evaluator<'a>,
    arguments: &'a [Argument<'a>],
    state: OpState,
    infers_results: bool,
}

impl<'a> Run<'a> {
    fn steps(&mut self, steps: &'a [BuilderStep]) -> Option<()> {
        let local_count = self.evaluator.locals.len();
        steps.iter().try_for_each(|step| self.step(step))?;
        self.evaluator.locals.truncate(local_count);
        Some(())
    }

    fn step(&mut self, step: &'a BuilderStep) -> Option<()> {
        match step {
            BuilderStep::Bind(value) => {
                let value = self.evaluator.value(value);
                self.evaluator.locals.push(value);
            }
            BuilderStep::Assign { local, value } => {
                self.evaluator.locals[usize::from(*local)] = self.evaluator.value(value);
            }
            BuilderStep::If { condition, then, otherwise } => {
                let holds = self.evaluator.truth(condition)?;
                self.steps(if holds { then } else { otherwise })?;
            }
            BuilderStep::Operands(values) => drop(self.add_operands(values)?),
            BuilderStep::OperandGroups(groups) => {
                let sizes: Option<Vec<usize>> = groups.iter().map(|group| self.add_operands(group)).collect();
                self.state.set_operand_segments(&sizes?);
            }
            BuilderStep::Results(types) => drop(self.add_results(types)?),
            BuilderStep::ResultGroups(groups) => {
                let sizes: Option<Vec<usize>> = groups.iter().map(|group| self.add_results(group)).collect();
                self.state.set_result_segments(&sizes?);
            }
            BuilderStep::InferResults => self.infers_results = true,
            BuilderStep::ResultsLikeOperand => {
                let ty = self.module.value(*self.state.operands.first()?).ty();
                let count = self.state.name().spec()?.results.len();
                self.state.result_types.extend(std::iter::repeat_n(ty, count));
            }
            BuilderStep::Successors(blocks) => {
                for item in self.items(blocks)? {
                    let Val::Block(block) = item else { return None };
                    self.state.successors.push(block.id());
                }
            }
            BuilderStep::Attribute { name, value } => {
                if let Some(attribute) = self.evaluator.value(value)?.as_nullable()? {
                    self.state.set_attribute(name.as_str(), attribute);
                }
            }
            BuilderStep::NamedAttributes(index) => {
                let Argument::NamedAttributes(entries) = self.arguments.get(usize::from(*index))? else { return None };
                entries.iter().for_each(|entry| self.state.set_attribute(entry.name, entry.value));
            }
        }
        Some(())
    }

    /// Gives how many it added.
    fn add_operands(&mut self, values: &'a Expr) -> Option<usize> {
        let items = self.items(values)?;
        for item in &items {
            let Val::Value(value) = item else { return None };
            self.state.operands.push(value.id());
        }
        Some(items.len())
    }

    /// Gives how many it added. A value stands for its type, as in a `TypeRange`.
    fn add_results(&mut self, types: &'a Expr) -> Option<usize> {
        let items = self.items(types)?;
        for item in &items {
            let ty: Type = if let Val::Value(value) = item { value.ty() } else { item.as_type()? };
            self.state.result_types.push(ty);
        }
        Some(items.len())
    }

    /// A list, one item, or none for null.
    fn items(&mut self, expr: &'a Expr) -> Option<Vec<Val<'a>>> {
        Some(match self.evaluator.value(expr)? {
            Val::Null => Vec::new(),
            Val::List(list) => list.items()?.collect(),
            item => vec![item],
        })
    }
}
