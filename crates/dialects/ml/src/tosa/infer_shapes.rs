//! `--tosa-infer-shapes`: gives each result the most exact type that the operands allow.

use hashbrown::HashMap;
use mlirs::dialects::tensor;
use mlirs::pass::{PassContext, PassInfo, Rewriter};
use mlirs::{DYNAMIC, InsertionPoint, Module, Op, OpId, Region, Result, Value, ValueId};

use super::infer::{Sizes, declared, infer};
use super::query::{are_compatible, listed, yielded};
use super::{ConstShapeOp, IfOp, ShapeType, WhileOp, YieldOp, fold};

pub(super) fn info() -> PassInfo {
    PassInfo::new("tosa-infer-shapes", "Propagate shapes through tosa ops", run).titled("TosaInferShapesPass")
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    infer_shapes(module, root)
}

/// Gives the results of the `tosa` ops inside `root` the most exact types that their operands allow. It fails if a type
/// contradicts what is inferred.
pub fn infer_shapes(module: &mut Module, root: OpId) -> Result {
    let mut analysis = Analysis::default();
    for region in module.op(root).regions() {
        analysis.visit(region)?;
    }
    let mut refined = Vec::new();
    for op in module.op(root).walk().filter(|&op| is_tosa(op)) {
        let values = op.regions().flat_map(Region::arguments).chain(op.results());
        let changed = values.filter(|&value| analysis.sizes(value) != declared(value));
        refined.extend(changed.filter_map(|value| Some((value.id(), analysis.sizes(value)?))));
    }
    for (value, sizes) in refined {
        refine(module, value, &sizes)?;
    }
    Ok(())
}

fn is_tosa(op: Op<'_>) -> bool {
    op.name().namespace() == YieldOp::op_name().namespace()
}

/// Gives `value` its sizes. Ops of other dialects go on seeing the old type, through a cast.
fn refine(module: &mut Module, id: ValueId, sizes: &[i64]) -> Result {
    let value = module.value(id);
    let old = value.ty();
    let location = value.location();
    let point = match (value.defining_op(), value.block()) {
        (Some(op), _) => InsertionPoint::After(op.id()),
        (None, Some(block)) => InsertionPoint::Start(block.id()),
        (None, None) => return Ok(()),
    };
    let outsiders: Vec<(OpId, usize)> =
        value.uses().filter(|used| !is_tosa(used.user())).map(|used| (used.user().id(), used.index())).collect();
    let mut rewriter = Rewriter::new(module, point);
    rewriter.set_location(location);
    if old.is::<ShapeType>() {
        if !sizes.contains(&DYNAMIC) {
            let entries = fold::index_list(rewriter.context(), sizes)?;
            let constant = ConstShapeOp::build(&mut rewriter, old, entries);
            rewriter.replace_all_uses(id, rewriter.op(constant).result(0).id());
        }
        return Ok(());
    }
    rewriter.set_type(id, old.with_shape(sizes).map_err(|error| error.at(location.position()))?);
    if !outsiders.is_empty() {
        let cast = tensor::cast(&mut rewriter, old, id);
        for (user, index) in outsiders {
            rewriter.set_operand(user, index, cast);
        }
    }
    Ok(())
}

/// What holds if either does.
fn either(left: Sizes, right: Sizes) -> Sizes {
    let (left, right) = (left?, right?);
    let sizes = left.iter().zip(&right).map(|(&left, &right)| if left == right { left } else { DYNAMIC });
    (left.len() == right.len()).then(|| sizes.collect())
}

#[derive(Default)]
struct Analysis {
    facts: HashMap<ValueId, Sizes>,
    /// What each result of a loop has been on any round. It only gets vaguer, so nested loops settle soon.
    carried: HashMap<ValueId, Sizes>,
}

impl Analysis {
    fn sizes(&self, value: Value<'_>) -> Sizes {
        self.facts.get(&value.id()).cloned().unwrap_or_else(|| declared(value))
    }

    /// Records `inferred`, together with what the type of `value` says.
    fn learn(&mut self, value: Value<'_>, inferred: Sizes) -> Result {
        let stated = declared(value);
        let both = match (inferred, stated) {
            (Some(inferred), Some(stated)) if !are_compatible(Some(&inferred), Some(&stated)) => {
                let message = format!("inferred shape [{}] does not suit the type '{}'", listed(&inferred), value.ty());
                return Err(value.location().error(message));
            }
            // A dynamic size is the least of all numbers.
            (Some(inferred), Some(stated)) => Some(inferred.iter().zip(stated).map(|(&a, b)| a.max(b)).collect()),
            (inferred, stated) => inferred.or(stated),
        };
        self.facts.insert(value.id(), both);
        Ok(())
    }

    fn visit(&mut self, region: Region<'_>) -> Result {
        for op in region.ops() {
            if let Some(choice) = op.downcast::<IfOp>() {
                self.visit_if(choice)?;
            } else if let Some(repeat) = op.downcast::<WhileOp>() {
                self.visit_while(repeat)?;
            } else if op.has_regions() {
                op.regions().try_for_each(|region| self.visit(region))?;
            } else if is_tosa(op) {
                for result in op.results() {
                    self.learn(result, infer(result, &|value| self.sizes(value)))?;
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, region: Region<'_>, arguments: &[Sizes]) -> Result<Vec<Sizes>> {
        for (argument, sizes) in region.arguments().zip(arguments) {
            self.learn(argument, sizes.clone())?;
        }
        self.visit(region)?;
        Ok(yielded(region).into_iter().flatten().map(|value| self.sizes(value)).collect())
    }

    fn visit_if(&mut self, op: IfOp<'_>) -> Result {
        let inputs: Vec<Sizes> = op.input_list().map(|input| self.sizes(input)).collect();
        let if_true = self.enter(op.then_graph(), &inputs)?;
        let if_false = self.enter(op.else_graph(), &inputs)?;
        for ((result, if_true), if_false) in op.results().zip(if_true).zip(if_false) {
            self.learn(result, either(if_true, if_false))?;
        }
        Ok(())
    }

    fn visit_while(&mut self, op: WhileOp<'_>) -> Result {
        let mut carried = Vec::new();
        for (input, result) in op.input_list().zip(op.results()) {
            let earlier = self.carried.get(&result.id()).cloned().unwrap_or_else(|| self.sizes(input));
            carried.push(either(earlier, self.sizes(input)));
        }
        loop {
            let next = self.enter(op.body_graph(), &carried)?;
            let mut has_changed = false;
            for (sizes, next) in carried.iter_mut().zip(next) {
                let vaguer = either(sizes.clone(), next);
                has_changed |= vaguer != *sizes;
                *sizes = vaguer;
            }
            if !has_changed {
                break;
            }
        }
        self.enter(op.cond_graph(), &carried)?;
        for (result, sizes) in op.results().zip(carried) {
            self.carried.insert(result.id(), sizes.clone());
            self.learn(result, sizes)?;
        }
        Ok(())
    }
}
