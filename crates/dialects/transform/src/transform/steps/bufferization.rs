//! The steps that turn tensors into buffers.

use mlirs::dialects::bufferization::{self, LayoutChoice, OneShotOptions};
use mlirs::dialects::linalg::transforms::{AllocationOptions, CopyKind, bufferize_to_allocation};
use mlirs::dialects::{linalg, memref};
use mlirs::pass::Rewriter;
use mlirs::{OpId, OpState};

use super::super::failure::caused_by;
use super::super::*;
use super::{one_each, steps};

steps! {
    Consumes OneShotBufferizeOp => one_shot,
    Modifies EliminateEmptyTensorsOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        bufferization::eliminate_empty_tensors(rewriter, op).map(|()| Vec::new())
    }),
    Consumes EmptyTensorToAllocTensorOp => |step, state| state.rewrite_each(*step, |rewriter, op| {
        Ok(one_each([bufferization::allocate_empty_tensor(rewriter, op)]))
    }),
    Consumes BufferizeToAllocationOp => to_allocation,
}

fn one_shot(step: OneShotBufferizeOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut options = OneShotOptions::default();
    options.allow_return_allocs_from_loops = step.allow_return_allocs_from_loops();
    options.allow_unknown_ops = step.allow_unknown_ops();
    options.bufferize_function_boundaries = step.bufferize_function_boundaries();
    options.check_parallel_regions = step.check_parallel_regions();
    options.test_analysis_only = step.test_analysis_only();
    options.function_boundary_type_conversion = match step.function_boundary_type_conversion() {
        Some(LayoutMapOption::IdentityLayoutMap) => LayoutChoice::Identity,
        Some(LayoutMapOption::FullyDynamicLayoutMap) => LayoutChoice::FullyDynamic,
        Some(LayoutMapOption::InferLayoutMap) | None => LayoutChoice::Inferred,
    };
    let targets = state.ops(step.target())?;
    for &target in &targets {
        let Some(op) = state.module.get_op(target) else { continue };
        if !op.flags().is_isolated || options.bufferize_function_boundaries && !op.is_symbol_table() {
            let wanted = if options.bufferize_function_boundaries { "module" } else { "module or function" };
            return Err(Failure::silenceable(*step, format_args!("expected {wanted} target")).on(op));
        }
        let copies = |op: mlirs::Op<'_>| op.walk().of::<memref::CopyOp>().map(|copy| copy.id()).collect::<Vec<_>>();
        let earlier: hashbrown::HashSet<OpId> = copies(op).into_iter().collect();
        bufferization::one_shot_bufferize(state.module, target, &options)
            .map_err(|error| Failure::Definite(caused_by(*step, &error)))?;
        if copy_kind(step.memcpy_op()) == CopyKind::Linalg {
            for copy in copies(state.module.op(target)).into_iter().filter(|copy| !earlier.contains(copy)) {
                use_linalg_copy(&mut state.rewriter(copy), copy);
            }
        }
    }
    state.set_ops(step.transformed(), targets)
}

fn use_linalg_copy(rewriter: &mut Rewriter<'_>, copy: OpId) {
    let operands = OpState::from_op(rewriter.op(copy)).operands;
    if rewriter.op(copy).operands().types().all(|ty| ty.shape().is_some()) {
        linalg::transforms::build_copy(rewriter, operands[0], operands[1]);
        rewriter.erase_op(copy);
    }
}

/// The kind of copy that an option names.
pub(super) fn copy_kind(name: mlirs::Name) -> CopyKind {
    match name.as_str() {
        name if name == linalg::CopyOp::op_name().as_str() => CopyKind::Linalg,
        name if name == memref::CopyOp::op_name().as_str() => CopyKind::Memref,
        _ => CopyKind::Materialize,
    }
}

fn to_allocation(step: BufferizeToAllocationOp<'_>, state: &mut State<'_>) -> Outcome {
    let options = AllocationOptions {
        memory_space: step.memory_space(),
        copy: copy_kind(step.memcpy_op()),
        is_on_stack: step.alloc_op().as_str() == memref::AllocaOp::op_name().as_str(),
        is_destination_only: step.bufferize_destination_only(),
        deallocates: step.emit_dealloc(),
    };
    let mut buffers = Vec::new();
    let targets = state.ops(step.target())?;
    state.handles.created = Some(Vec::new());
    let outcome = targets.into_iter().try_for_each(|target| {
        if state.module.get_op(target).is_some() {
            buffers.push(bufferize_to_allocation(&mut state.rewriter(target), target, &options)?);
        }
        Ok(())
    });
    let created = state.handles.created.take().unwrap_or_default();
    state.set(step.allocated_buffer(), Payload::Values(buffers))?;
    state.set_ops(step.new_ops(), created)?;
    outcome.map_err(|reason| Failure::refused(*step, &reason))
}
