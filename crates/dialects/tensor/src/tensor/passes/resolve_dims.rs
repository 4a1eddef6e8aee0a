//! `--resolve-ranked-shaped-type-result-dims` and `--resolve-shaped-type-result-dims`.

use mlirs::pass::{PassContext, PassInfo, PassOptions, Patterns, Rewriter};
use mlirs::{Op, OpId, Result};

use super::super::{DimOp, shape_of};
use crate::affine::index_value;
use mlirs::dialects::{memref, scf::ForallOp};
use mlirs::interfaces::reify::reify_result_shapes;
use mlirs::support::numbers::index_of;

const LIMIT_OPTION: &str = "error-on-pattern-iteration-limit";

pub(crate) fn info(name: &'static str, title: &'static str) -> PassInfo {
    let make = |options: &PassOptions<'_>| {
        let must_converge = options.flag(LIMIT_OPTION)?.unwrap_or(true);
        Ok(move |cx: &mut PassContext<'_>| run(cx, must_converge))
    };
    PassInfo::configurable(name, "Compute the sizes of results from the operands of their ops", make)
        .titled(title)
        .option(LIMIT_OPTION, "Fail if the patterns do not converge; true by default")
}

fn run(cx: &mut PassContext<'_>, must_converge: bool) -> Result {
    let mut patterns = Patterns::new();
    add_resolve_dim_patterns(&mut patterns);
    if !super::apply(cx, &patterns).has_converged && must_converge {
        return Err(cx.op().error("dim operation resolution hit pattern iteration limit"));
    }
    Ok(())
}

/// Adds the patterns that replace the `dim` of a result with its [reified](mlirs::interfaces::reify) size.
pub fn add_resolve_dim_patterns(patterns: &mut Patterns) {
    patterns.add_for(memref::DimOp::op_name(), reify_dim);
    patterns.add_for(DimOp::op_name(), reify_dim);
    patterns.add_for(DimOp::op_name(), measure_shared_output);
}

fn reify_dim(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let op = rewriter.op(id);
    let source = op.operand(0);
    let dimension = usize::try_from(index_of(op.operand(1))?).ok().filter(|&at| at < shape_of(source.ty()).len())?;
    let result = source.index();
    let maker = source.defining_op()?.id();
    let own = op.result(0).id();
    let size = *reify_result_shapes(rewriter, maker)?.get(result)?.get(dimension)?;
    let size = index_value(rewriter, size);
    (size != own).then(|| rewriter.replace_op(id, &[size]))
}

/// A thread's view of a shared tensor has the shape that the loop was given.
fn measure_shared_output(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let shared = Some(rewriter.op(id).operand(0)).filter(|source| source.is_argument())?;
    let forall = shared.block()?.parent().and_then(Op::downcast::<ForallOp>)?;
    let output = forall.outputs().get(shared.index().checked_sub(forall.rank())?)?.id();
    rewriter.set_operand(id, 0, output);
    Some(())
}
