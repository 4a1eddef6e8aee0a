//! The entries of `!tosa.shape` values, worked out where they are needed.

use hashbrown::HashMap;
use mlirs::dialects::{math, tensor, tosa::*};
use mlirs::{DYNAMIC, Module, OpId, OpName, Result, Type, ValueId};

use crate::common::Scalar;
use crate::sized::{Site, Size};

/// What is read of the op that makes a shape.
struct Source {
    name: OpName,
    operands: Vec<ValueId>,
    shapes: Vec<ValueId>,
    /// A constant's entries, the axis of a `dim`, or the start of a slice.
    numbers: Option<Vec<i64>>,
    length: usize,
}

impl Source {
    fn of(module: &Module, shape: ValueId) -> Option<Self> {
        let value = module.value(shape);
        let op = value.defining_op()?;
        let numbers = match (op.downcast::<DimOp>(), op.downcast::<SliceShapeOp>()) {
            (Some(dim), _) => Some(vec![dim.axis()]),
            (_, Some(slice)) => constant_integers(slice.start()),
            _ => constant_integers(value),
        };
        let shapes = op.operands().filter(|operand| operand.ty().is::<ShapeType>()).map(|shape| shape.id()).collect();
        let length = value.ty().downcast::<ShapeType>()?.rank() as usize;
        Some(Self { name: op.name(), operands: op.operands().ids(), shapes, numbers, length })
    }

    fn entries<'b>(&self, site: &Site<'b>, shapes: &[&[Size<'b>]]) -> Option<Vec<Size<'b>>> {
        let b = site.b;
        let is = |name: OpName| self.name == name;
        if is(ConstShapeOp::op_name()) {
            return Some(self.numbers.as_ref()?.iter().take(self.length).map(|&entry| Size::Known(entry)).collect());
        }
        if is(DimOp::op_name()) {
            let axis = *self.numbers.as_ref()?.first()?;
            let size = *b.type_of(self.operands[0]).shape()?.get(axis as usize)?;
            if size != DYNAMIC {
                return Some(vec![Size::Known(size)]);
            }
            let operands = [self.operands[0], Scalar::index(b, axis).id];
            return Some(vec![Size::Computed(Scalar::emit(b, tensor::DimOp::op_name(), &operands, Type::INDEX, None))]);
        }
        if is(ConcatShapeOp::op_name()) {
            return Some(shapes.concat());
        }
        if is(SliceShapeOp::op_name()) {
            let start = usize::try_from(*self.numbers.as_ref()?.first()?).ok()?;
            return Some(shapes[0].get(start..start + self.length)?.to_vec());
        }
        let last = shapes.last()?;
        shapes[0].iter().zip(*last).map(|(&left, &right)| entry(self.name, left, right)).collect()
    }
}

fn log2_floor(size: Size<'_>) -> Size<'_> {
    size.combine(
        size,
        |size, _| size.max(1).ilog2().into(),
        |size, _| (-size.max(1).resize(Type::I64).unary::<math::CountLeadingZerosOp>() + 63).resize(Type::INDEX),
    )
}

fn entry<'b>(name: OpName, left: Size<'b>, right: Size<'b>) -> Option<Size<'b>> {
    type Compute<'b> = fn(Size<'b>, Size<'b>) -> Size<'b>;
    let table: [(OpName, Compute<'b>); 11] = [
        (AddShapeOp::op_name(), |a, b| a + b),
        (SubShapeOp::op_name(), |a, b| a - b),
        (MulShapeOp::op_name(), |a, b| a * b),
        (DivFloorShapeOp::op_name(), |a, b| a / b),
        (DivCeilShapeOp::op_name(), |a, b| (a + b - 1) / b),
        (ModShapeOp::op_name(), |a, b| a % b),
        (MaxShapeOp::op_name(), |a, b| a.max(b)),
        (MinShapeOp::op_name(), |a, b| a.min(b)),
        (Exp2ShapeOp::op_name(), |a, _| Size::Known(1).combine(a.max(0).min(62), |one, a| one << a, |one, a| one << a)),
        (Log2FloorShapeOp::op_name(), |a, _| log2_floor(a)),
        (Log2CeilShapeOp::op_name(), |a, _| log2_floor(a * 2 - 1)),
    ];
    table.iter().find(|row| row.0 == name).map(|row| row.1(left, right))
}

/// The entries of an operand that is a shape.
pub(crate) fn shape_operand<'b>(site: &Site<'b>, operand: usize) -> Result<Vec<Size<'b>>> {
    let refusal =
        || site.error(format_args!("cannot be lowered, since the shape in operand #{operand} cannot be worked out"));
    let wanted = site.operands[operand];
    let mut found: HashMap<ValueId, Option<Vec<Size<'b>>>> = HashMap::new();
    let mut pending = vec![wanted];
    while let Some(shape) = pending.pop() {
        let source = Source::of(site.b.borrow_mut().module(), shape).ok_or_else(refusal)?;
        match found.get(&shape) {
            Some(Some(_)) => {}
            Some(None) => {
                let shapes: Option<Vec<&[Size<'b>]>> =
                    source.shapes.iter().map(|shape| found.get(shape)?.as_deref()).collect();
                let entries = shapes.and_then(|shapes| source.entries(site, &shapes)).ok_or_else(refusal)?;
                found.insert(shape, Some(entries));
            }
            None => {
                found.insert(shape, None);
                pending.push(shape);
                pending.extend(source.shapes);
            }
        }
    }
    found.remove(&wanted).flatten().ok_or_else(refusal)
}

/// Erases the shape ops that lowering has left without a use.
pub(crate) fn erase_unused_shapes(module: &mut Module, root: OpId) {
    let shapes: Vec<OpId> = module.op(root).walk().filter(|&op| is_shape_op(op)).map(|op| op.id()).collect();
    for op in shapes.into_iter().rev() {
        if !module.op(op).is_used() {
            module.erase_op(op);
        }
    }
}
