//! Views as a `memref.reinterpret_cast` of their source's buffer, with the numbers worked out in `arith`.

use mlirs::dialects::arith;
use mlirs::dialects::memref::{self, StridedLayout};
use mlirs::pass::{Conversion, Failure, Matched, PatternResult, Rewriter};
use mlirs::{AffineKind, Attribute, Build, DYNAMIC, DenseArray, OpId, OpKind, OpState, Type, ValueId, Values};

use crate::building::RewriterExt;
use crate::formula::formula;
use crate::{BuildOps, LlvmOptions};

/// An offset, a size or a stride.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Known(i64),
    Computed(ValueId),
}

use Extent::{Computed, Known};

impl Extent {
    fn value(self, rewriter: &mut Rewriter<'_>) -> ValueId {
        match self {
            Known(number) => rewriter.arith_integer(Type::INDEX, number),
            Computed(value) => value,
        }
    }

    fn combine<T: OpKind>(self, rewriter: &mut Rewriter<'_>, other: Self) -> Self {
        let left = self.value(rewriter);
        let right = other.value(rewriter);
        Computed(rewriter.binary::<T>(left, right))
    }

    fn plus(self, rewriter: &mut Rewriter<'_>, other: Self) -> Self {
        match (self, other) {
            (Known(left), Known(right)) => Known(left.wrapping_add(right)),
            (Known(0), only) | (only, Known(0)) => only,
            _ => self.combine::<arith::AddIOp>(rewriter, other),
        }
    }

    fn times(self, rewriter: &mut Rewriter<'_>, other: Self) -> Self {
        match (self, other) {
            (Known(left), Known(right)) => Known(left.wrapping_mul(right)),
            (Known(0), _) | (_, Known(0)) => Known(0),
            (Known(1), only) | (only, Known(1)) => only,
            _ => self.combine::<arith::MulIOp>(rewriter, other),
        }
    }
}

struct Geometry {
    offset: Extent,
    /// The size and the stride of each dimension.
    dimensions: Vec<(Extent, Extent)>,
}

pub(crate) fn add_patterns(conversion: &mut Conversion<'_>, _: &LlvmOptions) {
    add_view(conversion, subview);
    add_view(conversion, collapse);
    add_view(conversion, expand_shape);
    add_view(conversion, transpose);
}

fn add_view<T: OpKind + 'static>(
    conversion: &mut Conversion<'_>,
    view: fn(&mut Rewriter<'_>, Matched<T>, Geometry) -> Geometry,
) {
    conversion
        .add_pattern(move |rewriter, op: Matched<T>| {
            replace(rewriter, op.id(), &|rewriter, source| view(rewriter, op, source))
        })
        .for_any_types();
}

fn replace(
    rewriter: &mut Rewriter<'_>,
    op: OpId,
    view: &dyn Fn(&mut Rewriter<'_>, Geometry) -> Geometry,
) -> PatternResult {
    let source = rewriter.operand(op, 0);
    let ty = rewriter.result_type(op);
    let (Some(from), Some(to)) = (StridedLayout::of(rewriter.type_of(source)), StridedLayout::of(ty)) else {
        return Err(Failure::mismatch("its layouts are not strided"));
    };
    let shape = rewriter.type_of(source).shape().unwrap_or_default();
    let result_shape = ty.shape().unwrap_or_default();

    let mut state = OpState::new(memref::ExtractStridedMetadataOp::op_name(), rewriter.location());
    state.operands.push(source);
    state.result_types.push(Type::memref(&[], ty.element_type_or_self(), None, ty.memory_space())?);
    state.result_types.extend(std::iter::repeat_n(Type::INDEX, 1 + 2 * shape.len()));
    let metadata = rewriter.create(&state);
    let read = rewriter.op(metadata).results().ids();
    let extent = |known: i64, position: usize| if known == DYNAMIC { Computed(read[position]) } else { Known(known) };
    let dimension =
        |index: usize| (extent(shape[index], 2 + index), extent(from.strides[index], 2 + shape.len() + index));
    let geometry = Geometry { offset: extent(from.offset, 1), dimensions: (0..shape.len()).map(dimension).collect() };
    let Geometry { offset, dimensions } = view(rewriter, geometry);

    // What the result's type leaves open is an operand, even if it is known here.
    let mut dynamic = |known: &[i64], extents: Vec<Extent>| -> Vec<ValueId> {
        let open = known.iter().zip(extents).filter(|(known, _)| **known == DYNAMIC);
        open.map(|(_, extent)| extent.value(rewriter)).collect()
    };
    let (sizes, strides) = dimensions.into_iter().unzip();
    let offsets = dynamic(&[to.offset], vec![offset]);
    let sizes = dynamic(result_shape, sizes);
    let strides = dynamic(&to.strides, strides);
    let cast = memref::ReinterpretCastOp::build(
        rewriter,
        ty,
        read[0],
        &offsets,
        &sizes,
        &strides,
        &[to.offset],
        result_shape,
        &to.strides,
    );
    rewriter.replace_op_with(op, cast);
    Ok(())
}

/// Each of `numbers`, with the next of `dynamic` for one that is not known.
fn extents(numbers: DenseArray<'_>, mut dynamic: Values<'_>) -> Vec<Extent> {
    let each = |number: i64| match number {
        DYNAMIC => Computed(dynamic.next().expect("each number that is not known has an operand").id()),
        _ => Known(number),
    };
    numbers.integers().map(each).collect()
}

fn subview(rewriter: &mut Rewriter<'_>, op: Matched<memref::SubViewOp>, source: Geometry) -> Geometry {
    let view = op.view(rewriter);
    let starts = extents(view.static_offsets(), view.offsets());
    let sizes = extents(view.static_sizes(), view.sizes());
    let steps = extents(view.static_strides(), view.strides());
    let dropped = view.dropped_dimensions().expect("the op is valid");
    let mut offset = source.offset;
    let mut dimensions = Vec::new();
    for (index, &(_, stride)) in source.dimensions.iter().enumerate() {
        let skipped = starts[index].times(rewriter, stride);
        offset = offset.plus(rewriter, skipped);
        let stride = steps[index].times(rewriter, stride);
        if !dropped[index] {
            dimensions.push((sizes[index], stride));
        }
    }
    Geometry { offset, dimensions }
}

/// How many dimensions each group of a reshape has. Groups are consecutive.
fn group_lengths(groups: &[Attribute]) -> impl Iterator<Item = usize> {
    groups.iter().map(|group| group.as_array().map_or(0, <[_]>::len))
}

fn collapse(rewriter: &mut Rewriter<'_>, op: Matched<memref::CollapseShapeOp>, source: Geometry) -> Geometry {
    let mut rest = &source.dimensions[..];
    let mut dimensions = Vec::new();
    for length in group_lengths(op.view(rewriter).reassociation()) {
        let group;
        (group, rest) = rest.split_at(length);
        // The stride is that of the innermost dimension whose size is not 1.
        let merged = group.iter().copied().reduce(|(total, outer), (size, inner)| {
            let stride = match size {
                Known(1) => outer,
                Computed(size) => {
                    let inputs = [size, outer.value(rewriter), inner.value(rewriter)];
                    Computed(formula(rewriter, &inputs, |x| (x[0] - 1.0).is_zero().select(x[1], x[2]).id))
                }
                Known(_) => inner,
            };
            (total.times(rewriter, size), stride)
        });
        dimensions.extend(merged);
    }
    Geometry { dimensions, ..source }
}

fn expand_shape(rewriter: &mut Rewriter<'_>, op: Matched<memref::ExpandShapeOp>, source: Geometry) -> Geometry {
    let view = op.view(rewriter);
    let sizes = extents(view.static_output_shape(), view.output_shape());
    let mut dimensions: Vec<_> = sizes.into_iter().map(|size| (size, Known(1))).collect();
    let mut start = 0;
    for (length, &(_, innermost)) in group_lengths(view.reassociation()).zip(&source.dimensions) {
        let mut inner = (Known(1), innermost);
        for dimension in dimensions[start..start + length].iter_mut().rev() {
            dimension.1 = inner.0.times(rewriter, inner.1);
            inner = *dimension;
        }
        start += length;
    }
    Geometry { dimensions, ..source }
}

fn transpose(rewriter: &mut Rewriter<'_>, op: Matched<memref::TransposeOp>, source: Geometry) -> Geometry {
    let order = op.view(rewriter).permutation().as_affine_map().map_or(&[][..], |map| map.results);
    let dimensions = order.iter().filter_map(|position| match position.kind() {
        AffineKind::Dim(index) => source.dimensions.get(index as usize).copied(),
        _ => None,
    });
    Geometry { offset: source.offset, dimensions: dimensions.collect() }
}
