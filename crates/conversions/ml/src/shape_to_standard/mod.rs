//! `--convert-shape-to-std`: a shape becomes a `tensor<?xindex>` and a size an `index`. What would be an error value, or
//! a witness that fails, stops the program.

mod regions;

use mlirs::dialects::shape::*;
use mlirs::dialects::{arith, scf, tensor};
use mlirs::{Attribute, DYNAMIC, Module, OpId, Result, Type, ValueId};

use crate::common::{Scalar, ids, tensor_type};
use crate::sized::{self, Site, Size, Tensor, generate, rules};

fn plain(ty: Type) -> Type {
    match ty {
        _ if ty.is::<ShapeType>() => tensor_type(&[DYNAMIC], Type::INDEX),
        _ if ty.is::<SizeType>() => Type::INDEX,
        _ if ty.is::<WitnessType>() => Type::I1,
        _ => ty,
    }
}

pub(crate) fn lower(module: &mut Module, root: OpId) -> Result {
    regions::lower(module, root);
    let rules = rules! {
        ConstShapeOp => |site| Ok(Vec::from_iter(site.attribute("shape").map(|sizes| arith::constant(site.b, sizes)))),
        ConstSizeOp => |site| Ok(Vec::from_iter(site.attribute("value").map(|size| arith::constant(site.b, size)))),
        AddOp => |site| Ok(vec![(number(site, 0) + number(site, 1)).id]),
        MulOp => |site| Ok(vec![(number(site, 0) * number(site, 1)).id]),
        DivOp => |site| {
            site.assert(number(site, 1).ne(0), "divides by zero");
            Ok(vec![number(site, 0).binary::<arith::FloorDivSIOp>(number(site, 1)).id])
        },
        MaxOp => |site| each_size(site, Scalar::max),
        MinOp => |site| each_size(site, Scalar::min),
        AnyOp | DebugPrintOp | FromExtentTensorOp | IndexToSizeOp | SizeToIndexOp | ToExtentTensorOp => |site| {
            Ok(vec![*site.operands.first().ok_or_else(|| site.error("needs an operand"))?])
        },
        ValueAsShapeOp => |site| Ok(vec![site.tensor(0)?.converted(Type::INDEX).id]),
        FromExtentsOp => |site| Ok(vec![from_sizes(site, &site.operands)]),
        RankOp => |site| Ok(vec![shape(site, 0).sizes[0].value(site.b).id]),
        NumElementsOp => |site| {
            let shape = shape(site, 0);
            Ok(vec![fold(site, shape.sizes[0], Scalar::index(site.b, 1), |count, at| count * shape.at(&[at])).id])
        },
        ShapeOfOp => shape_of,
        DimOp => |site| {
            check_index(site, number(site, 1), rank_of_value(site)?)?;
            Ok(vec![size_of_value(site, number(site, 1)).id])
        },
        GetExtentOp => |site| {
            let shape = shape(site, 0);
            check_index(site, number(site, 1), shape.sizes[0])?;
            Ok(vec![shape.at(&[number(site, 1)]).id])
        },
        ConcatOp => |site| {
            let (head, tail) = (shape(site, 0), shape(site, 1));
            let joined = Tensor::empty(site.b, &[head.sizes[0] + tail.sizes[0]], Type::INDEX);
            Ok(vec![joined.with_part(&head, &[0.into()]).with_part(&tail, &head.sizes).id])
        },
        SplitAtOp => split,
        BroadcastOp => |site| {
            let joined = broadcast(site);
            site.assert(are_broadcastable(site, &joined), &message(site, "error", "has shapes that do not broadcast"));
            Ok(vec![joined.id])
        },
        IsBroadcastableOp => |site| Ok(vec![are_broadcastable(site, &broadcast(site)).id]),
        ShapeEqOp => |site| Ok(vec![are_equal(site).id]),
        MeetOp => |site| {
            let is_size = site.result_types[0] == Type::INDEX;
            let agree = if is_size { number(site, 0).eq(number(site, 1)) } else { are_equal(site) };
            site.assert(agree, &message(site, "error", "has operands that differ"));
            Ok(vec![site.operands[0]])
        },
        ConstWitnessOp => |site| Ok(vec![Scalar::integer(site.b, Type::I1, site.flag("passing").into()).id]),
        AssumingAllOp => |site| Ok(vec![all(site, (0..site.operands.len()).map(|at| number(site, at))).id]),
        CstrBroadcastableOp => |site| demand(site, are_broadcastable(site, &broadcast(site)), "has shapes that do not broadcast"),
        CstrEqOp => |site| demand(site, are_equal(site), "has shapes that differ"),
        CstrRequireOp => |site| demand(site, number(site, 0), &message(site, "msg", "")),
    };
    let mut conversion = sized::conversion(rules, plain);
    conversion.add_structural_patterns();
    conversion.target_mut().otherwise_legal_if(|op, types| types.is_legal(op));
    conversion.driver().sweep(module, root)
}

fn number<'b>(site: &Site<'b>, operand: usize) -> Scalar<'b> {
    Scalar::of(site.b, site.operands[operand])
}

fn shape<'b>(site: &Site<'b>, operand: usize) -> Tensor<'b> {
    Tensor::of(site.b, site.operands[operand], Type::INDEX)
}

fn shapes<'b>(site: &Site<'b>) -> Vec<Tensor<'b>> {
    (0..site.operands.len()).map(|at| shape(site, at)).collect()
}

fn message(site: &Site<'_>, attribute: &str, default: &str) -> String {
    site.attribute(attribute).and_then(Attribute::as_name).map_or(default.to_owned(), |text| text.to_string())
}

fn demand<'b>(site: &Site<'b>, holds: Scalar<'b>, message: &str) -> Result<Vec<ValueId>> {
    site.assert(holds, message);
    Ok(vec![holds.id])
}

fn all<'b>(site: &Site<'b>, truths: impl Iterator<Item = Scalar<'b>>) -> Scalar<'b> {
    truths.fold(Scalar::integer(site.b, Type::I1, 1), |all, truth| all & truth)
}

/// Applies `step` to `start` and each index below `count` in turn.
fn fold<'b>(
    site: &Site<'b>,
    count: Size<'b>,
    start: Scalar<'b>,
    step: impl FnOnce(Scalar<'b>, Scalar<'b>) -> Scalar<'b>,
) -> Scalar<'b> {
    let b = site.b;
    let [zero, one] = [0, 1].map(|number| Scalar::index(b, number).id);
    let results = scf::for_(b, zero, count.value(b).id, one, &[start.id], |_, at, carried| {
        ids(&[step(Scalar::of(b, carried[0]), Scalar::of(b, at))])
    });
    Scalar::of(b, results[0])
}

fn check_index<'b>(site: &Site<'b>, index: Scalar<'b>, rank: Size<'b>) -> Result {
    site.require_at_most(0.into(), Size::Computed(index), "has a negative index")?;
    site.require_at_most(Size::Computed(index) + 1, rank, "has an index that is past the rank")
}

fn each_size<'b>(site: &Site<'b>, pick: fn(Scalar<'b>, Scalar<'b>) -> Scalar<'b>) -> Result<Vec<ValueId>> {
    if site.operands.iter().all(|&operand| site.b.type_of(operand) == Type::INDEX) {
        return Ok(vec![pick(number(site, 0), number(site, 1)).id]);
    }
    if site.result_types[0] == Type::INDEX {
        return Err(site.error("cannot compare a shape with a size"));
    }
    let (left, right) = (shape(site, 0), shape(site, 1));
    let rank = site.same(left.sizes[0], right.sizes[0], "the rank")?;
    Ok(vec![generate(site.b, &[rank], Type::INDEX, |at| pick(left.at(at), right.at(at))).id])
}

fn from_sizes(site: &Site<'_>, sizes: &[ValueId]) -> ValueId {
    let ty = tensor_type(&[sizes.len() as i64], Type::INDEX);
    Scalar::emit(site.b, tensor::FromElementsOp::op_name(), sizes, ty, None).id
}

fn rank_of_value<'b>(site: &Site<'b>) -> Result<Size<'b>> {
    let ty = site.b.type_of(site.operands[0]);
    if !ty.is_tensor() {
        return Err(site.error(format_args!("cannot be lowered for '{ty}', which is no tensor")));
    }
    Ok(match ty.shape() {
        Some(shape) => Size::Known(shape.len() as i64),
        None => Size::Computed(number(site, 0).cast::<tensor::RankOp>(Type::INDEX)),
    })
}

fn size_of_value<'b>(site: &Site<'b>, dimension: Scalar<'b>) -> Scalar<'b> {
    Scalar::emit(site.b, tensor::DimOp::op_name(), &[site.operands[0], dimension.id], Type::INDEX, None)
}

fn shape_of(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let b = site.b;
    let rank = rank_of_value(site)?;
    if rank.known().is_none() {
        return Ok(vec![generate(b, &[rank], Type::INDEX, |at| size_of_value(site, at[0])).id]);
    }
    let sizes: Vec<ValueId> = shape(site, 0).sizes.iter().map(|size| size.value(b).id).collect();
    Ok(vec![from_sizes(site, &sizes)])
}

fn split(site: &Site<'_>) -> Result<Vec<ValueId>> {
    let (whole, index) = (shape(site, 0), number(site, 1));
    let rank = whole.sizes[0];
    let index = Size::Computed(index.lt(0).select(index + rank.value(site.b), index));
    check_index(site, index.value(site.b), rank + 1)?;
    Ok(vec![whole.slice(&[0.into()], &[index]).id, whole.slice(&[index], &[rank - index]).id])
}

/// Each shape with sizes of 1 before it, up to the greatest rank.
fn aligned<'b>(site: &Site<'b>) -> (Size<'b>, Vec<Tensor<'b>>) {
    let shapes = shapes(site);
    let rank = shapes.iter().fold(Size::Known(0), |rank, shape| rank.max(shape.sizes[0]));
    let ones = || Tensor::filled(Scalar::index(site.b, 1), &[rank]);
    (rank, shapes.iter().map(|shape| ones().with_part(shape, &[rank - shape.sizes[0]])).collect())
}

fn broadcast<'b>(site: &Site<'b>) -> Tensor<'b> {
    let (rank, shapes) = aligned(site);
    generate(site.b, &[rank], Type::INDEX, |at| {
        let sizes = shapes.iter().map(|shape| shape.at(at));
        sizes.fold(Scalar::index(site.b, 1), |joined, size| size.eq(1).select(joined, size))
    })
}

fn are_broadcastable<'b>(site: &Site<'b>, joined: &Tensor<'b>) -> Scalar<'b> {
    let (rank, shapes) = aligned(site);
    fold(site, rank, all(site, std::iter::empty()), |so_far, at| {
        so_far
            & all(site, shapes.iter().map(|shape| shape.at(&[at])).map(|size| size.eq(1) | size.eq(joined.at(&[at]))))
    })
}

fn are_equal<'b>(site: &Site<'b>) -> Scalar<'b> {
    let b = site.b;
    let shapes = shapes(site);
    let pairs = shapes.windows(2).map(|pair| {
        let [left, right] = [pair[0].sizes[0], pair[1].sizes[0]];
        fold(site, left.min(right), left.value(b).eq(right.value(b)), |so_far, at| {
            so_far & pair[0].at(&[at]).eq(pair[1].at(&[at]))
        })
    });
    all(site, pairs)
}
