//! Gives each operand that cannot work in place a tensor of its own.

use mlirs::{InsertionPoint, OpId, Result, ValueId};

use super::super::tensor;
use super::{Analysis, Bufferizer};

pub(super) struct Insertion {
    op: OpId,
    operand: usize,
    /// The view to copy instead, which may be smaller.
    view: Option<ValueId>,
    keeps_elements: bool,
}

pub(super) fn plan(analysis: &Analysis<'_>) -> Result<Vec<Insertion>> {
    let outline = &analysis.outline;
    let flow = &analysis.flow;
    let mut copies = Vec::new();
    for &node in &outline.post_order {
        let op = outline.nodes[node].op;
        let Some(model) = outline.nodes[node].model else { continue };
        // A thread's insertion is into the shared tensor, whatever else uses that.
        if op.results().is_empty() && op.parent().is_some_and(|parent| parent.is_terminator()) {
            continue;
        }
        for index in flow.operands_of[node].clone().filter(|&index| !analysis.is_in_place[index]) {
            let operand = &flow.operands[index];
            if op.operand(operand.position).ty().shape().is_none() {
                return Err(op.location().error("copying of unranked tensors is not implemented"));
            }
            let view = match operand.aliases[..] {
                [alias] if !operand.writes && flow.tensors[alias].sources.len() == 1 => {
                    Some(outline.tensors[alias].value)
                }
                _ => None,
            };
            let view = view.filter(|view| view.defining_op() == Some(op) && view.ty().shape().is_some());
            let is_defined = analysis.is_blind || flow.definitions(operand.tensor).next().is_some();
            let keeps_elements = is_defined && flow.is_needed(operand);
            copies.push(Insertion {
                op: op.id(),
                operand: operand.position,
                view: view.map(|it| it.id()),
                keeps_elements,
            });
        }
        if !analysis.is_blind {
            let more = model.review(op, analysis)?.into_iter();
            copies.extend(more.map(|(op, operand)| Insertion { op, operand, view: None, keeps_elements: true }));
        }
    }
    Ok(copies)
}

pub(super) fn insert(bufferizer: &mut Bufferizer<'_>, scope: OpId, copies: &[Insertion]) -> Result {
    // A new buffer is in the memory space of the old. Only an op that a filter may leave in place needs to say which.
    let may_stay = !bufferizer.options().dialect_filter.is_empty();
    if may_stay && copies.iter().any(|copy| !copy.keeps_elements) {
        bufferizer.infer_types(scope)?;
    }
    let allocate = if may_stay { Bufferizer::allocate_tensor } else { Bufferizer::allocate_tensor_early };
    for copy in copies {
        let location = bufferizer.op(copy.op).location();
        bufferizer.set_location(location);
        let Some(view) = copy.view else {
            // An op that is under a mask must be alone there.
            let mask = bufferizer.op(copy.op).parent().filter(|parent| parent.name().implements("MaskingOpInterface"));
            let place = mask.map_or(copy.op, OpId::from);
            bufferizer.set_insertion_point(InsertionPoint::Before(place));
            let old = bufferizer.op(copy.op).operand(copy.operand).id();
            let new = allocate(bufferizer, old, copy.keeps_elements)?;
            bufferizer.set_operand(copy.op, copy.operand, new);
            continue;
        };
        bufferizer.set_insertion_point(InsertionPoint::After(copy.op));
        let new = allocate(bufferizer, view, copy.keeps_elements)?;
        let maker = bufferizer.value(new).defining_op().map(|op| op.id());
        bufferizer.replace_uses_if(view, new, |it| Some(it.user().id()) != maker && !it.user().is::<tensor::DimOp>());
    }
    Ok(())
}
