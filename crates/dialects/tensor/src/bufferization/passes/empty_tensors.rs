//! `--empty-tensor-to-alloc-tensor` and `--eliminate-empty-tensors`.

use mlirs::pass::{PassContext, Patterns, RegionSimplification, Rewriter, is_pure};
use mlirs::{Attribute, Build, Dominance, InsertionPoint, Op, OpId, OpState, Result, Value, ValueId};

use super::super::one_shot::{EmptyUse, find_empty_uses, owner, replaces_whole};
use super::super::{AllocTensorOp, ToTensorOp, tensor};
use mlirs::support::slices::Slice;

/// How many ops may move to make a destination available.
const MAX_MOVED: usize = 64;

pub(super) fn allocate_all(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    patterns.add_for(tensor::EmptyOp::op_name(), |rewriter: &mut Rewriter<'_>, id| {
        Some(_ = allocate_empty_tensor(rewriter, id))
    });
    super::apply(cx, &patterns, RegionSimplification::Aggressive);
    Ok(())
}

/// Replaces the `tensor.empty` `id` with a `bufferization.alloc_tensor`, at the insertion point, and gives that.
pub fn allocate_empty_tensor(rewriter: &mut Rewriter<'_>, id: OpId) -> OpId {
    let op = rewriter.op(id);
    let mut state = OpState::new(AllocTensorOp::op_name(), op.location());
    state.operands = op.operands().ids().into();
    state.set_operand_segments(&[state.operands.len(), 0, 0]);
    state.result_types.push(op.result(0).ty());
    let new = rewriter.create(&state);
    rewriter.replace_op_with(id, new);
    new
}

pub(super) fn eliminate(cx: &mut PassContext<'_>) -> Result {
    let (module, root) = cx.edit();
    eliminate_empty_tensors(&mut Rewriter::before(module, root), root)
}

/// Does what `--eliminate-empty-tensors` does, inside `root`.
pub fn eliminate_empty_tensors(rewriter: &mut Rewriter<'_>, root: OpId) -> Result {
    let mut dominance = Dominance::new();
    for found in find_empty_uses(rewriter.module_mut(), root)? {
        use_destination(rewriter, &found, &mut dominance);
    }
    Ok(())
}

/// An op before which the destination's part can be taken, in time for `user`.
fn earliest_place<'a>(empty: Op<'a>, user: Op<'a>, needed: &[Value<'a>], dominance: &mut Dominance) -> Option<Op<'a>> {
    let after = |value: &Value<'a>| value.defining_op().map_or_else(|| value.block()?.first_op(), Op::next);
    std::iter::once(empty).chain(needed.iter().filter_map(after)).find(|&place| {
        needed.iter().all(|&value| dominance.value_dominates(value, place))
            && (place.contains(user) || dominance.op_dominates(place, user))
    })
}

/// The ops that must move up, in order, for `needed` to be defined before `user`; `None` if they cannot.
fn late_definitions(needed: &[ValueId], user: Op<'_>, dominance: &mut Dominance) -> Option<Vec<OpId>> {
    let mut late: Vec<Op<'_>> = Vec::new();
    let mut pending: Vec<Value<'_>> = needed.iter().map(|&value| user.module().value(value)).collect();
    while let Some(value) = pending.pop() {
        let is_taken =
            |op: &Op<'_>| owner(value).is_some_and(|it| it.ancestors().chain([it]).any(|outer| outer.id() == op.id()));
        if dominance.value_dominates(value, user) || late.iter().any(is_taken) {
            continue;
        }
        let op = value.defining_op().filter(|&op| op != user && op.block() == user.block() && is_pure(op))?;
        (late.len() < MAX_MOVED).then_some(())?;
        late.push(op);
        pending.extend(op.walk().flat_map(Op::operands));
    }
    late.sort_by(|&left, &right| right.is_before(left).cmp(&left.is_before(right)));
    Some(late.into_iter().map(OpId::from).collect())
}

fn use_destination(rewriter: &mut Rewriter<'_>, found: &EmptyUse, dominance: &mut Dominance) -> Option<()> {
    let inserter = rewriter.op(found.inserter);
    let user = rewriter.op(found.user);
    let empty = user.operand(found.operand).defining_op().filter(|op| op.is::<tensor::EmptyOp>())?;
    let ty = empty.result(0).ty();
    let part_type = inserter.operand(0).ty();
    let whole = inserter.operand(1);
    let slice = Slice::of(inserter);
    let is_buffer = whole.ty().is_memref();
    let is_possible = slice.is_some() || replaces_whole(inserter);
    // A second tensor of the buffer would break the promise of `restrict`.
    let is_allowed = !is_buffer || inserter.attribute("restrict").is_some();
    (is_possible && is_allowed && whole != empty.result(0) && ty.element_type() == part_type.element_type())
        .then_some(())?;
    let needed: Vec<ValueId> = inserter.operands().after(2).chain([whole]).map(ValueId::from).collect();
    let late = late_definitions(&needed, user, dominance)?;
    let location = empty.location();
    let tensor_type = whole.ty().shape().map_or(part_type, |shape| tensor::reshaped_type(part_type, shape));
    let whole = whole.id();
    let empty = empty.id();
    for op in late {
        rewriter.move_op(op, InsertionPoint::Before(found.user));
    }
    let needed: Vec<Value<'_>> = needed.iter().map(|&value| rewriter.value(value)).collect();
    let place = earliest_place(rewriter.op(empty), rewriter.op(found.user), &needed, dominance)?.id();
    rewriter.set_insertion_point(InsertionPoint::Before(place));
    rewriter.set_location(location);
    let part = match slice {
        Some(slice) => tensor::extract_slice_as(rewriter, part_type, whole, &slice),
        None if is_buffer => {
            let op = ToTensorOp::build(rewriter, tensor_type, whole);
            let module = rewriter.module_mut();
            module.set_attribute(found.inserter, "restrict", None);
            module.set_attribute(op, "restrict", Some(Attribute::UNIT));
            module.set_attribute(op, "writable", Some(Attribute::UNIT));
            rewriter.result(op)
        }
        None => whole,
    };
    let value = rewriter.value(part);
    let after = value.defining_op().map(|op| InsertionPoint::After(op.id()));
    let after = after.or_else(|| Some(InsertionPoint::Start(value.block()?.id())))?;
    rewriter.set_insertion_point(after);
    let part = tensor::cast(rewriter, ty, part);
    rewriter.set_operand(found.user, found.operand, part);
    Some(())
}
