//! Views as a `memref.reinterpret_cast` of their source's buffer, with the numbers worked out in `arith`.

use crate::dialects::memref::{self, StridedLayout};
use mlirs_ir::{AffineKind, Attribute, Build, DYNAMIC, DenseArray, OpId, Type, ValueId};

use crate::emitter::Emitter;
use crate::rules::{Rules, Stage};

/// An offset, a size or a stride.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Known(i64),
    Computed(ValueId),
}

use Extent::{Computed, Known};

impl Extent {
    fn value(self, e: &mut Emitter<'_>) -> ValueId {
        match self {
            Known(number) => e.arith_integer(Type::INDEX, number),
            Computed(value) => value,
        }
    }

    fn combine(self, e: &mut Emitter<'_>, name: &'static str, other: Self) -> Self {
        let (left, right) = (self.value(e), other.value(e));
        Computed(e.binary(name, left, right))
    }

    fn plus(self, e: &mut Emitter<'_>, other: Self) -> Self {
        match (self, other) {
            (Known(left), Known(right)) => Known(left.wrapping_add(right)),
            (Known(0), only) | (only, Known(0)) => only,
            _ => self.combine(e, "arith.addi", other),
        }
    }

    fn times(self, e: &mut Emitter<'_>, other: Self) -> Self {
        match (self, other) {
            (Known(left), Known(right)) => Known(left.wrapping_mul(right)),
            (Known(0), _) | (_, Known(0)) => Known(0),
            (Known(1), only) | (only, Known(1)) => only,
            _ => self.combine(e, "arith.muli", other),
        }
    }
}

struct Geometry {
    offset: Extent,
    /// The size and the stride of each dimension.
    dimensions: Vec<(Extent, Extent)>,
}

type View = fn(&mut Emitter<'_>, OpId, Geometry) -> Geometry;

pub(crate) fn expand(rules: &mut Rules) {
    let views: [(&str, View); 4] = [
        ("memref.subview", subview),
        ("memref.collapse_shape", collapse),
        ("memref.expand_shape", expand_shape),
        ("memref.transpose", transpose),
    ];
    for (name, view) in views {
        rules.rewrite(Stage::Plain, name, move |e, op| {
            replace(e, op, view);
            Ok(())
        });
    }
}

fn replace(e: &mut Emitter<'_>, op: OpId, view: View) -> Option<()> {
    let (source, ty) = (e.operand(op, 0), e.result_type(op));
    let (from, to) = (StridedLayout::of(e.ty(source))?, StridedLayout::of(ty)?);
    let (shape, result_shape) = (e.ty(source).shape()?, ty.shape()?);
    let base = Type::memref(&[], ty.element_type()?, None, ty.memory_space()).ok()?;
    let types = [vec![base], vec![Type::INDEX; 1 + 2 * shape.len()]].concat();
    let metadata = e.emit("memref.extract_strided_metadata", &[source], &types);
    let read = e.op(metadata).results().ids();
    let extent = |known: i64, position: usize| if known == DYNAMIC { Computed(read[position]) } else { Known(known) };
    let dimension =
        |index: usize| (extent(shape[index], 2 + index), extent(from.strides[index], 2 + shape.len() + index));
    let geometry = Geometry { offset: extent(from.offset, 1), dimensions: (0..shape.len()).map(dimension).collect() };
    let Geometry { offset, dimensions } = view(e, op, geometry);

    // What the result's type leaves open is an operand, even if it is known here.
    let mut dynamic = |known: &[i64], extents: Vec<Extent>| -> Vec<ValueId> {
        known.iter().zip(extents).filter(|(known, _)| **known == DYNAMIC).map(|(_, extent)| extent.value(e)).collect()
    };
    let (sizes, strides) = dimensions.into_iter().unzip();
    let (offsets, sizes, strides) =
        (dynamic(&[to.offset], vec![offset]), dynamic(result_shape, sizes), dynamic(&to.strides, strides));
    let cast = memref::ReinterpretCastOp::build(
        e,
        ty,
        read[0],
        &offsets,
        &sizes,
        &strides,
        &[to.offset],
        result_shape,
        &to.strides,
    );
    e.replace(op, &[e.result(cast)]);
    Some(())
}

/// Each of `numbers`, with the next operand of a group for one that is not known.
fn extents(e: &Emitter<'_>, op: OpId, numbers: DenseArray<'_>, group: usize) -> Vec<Extent> {
    let mut dynamic = e.op(op).operand_group(group);
    let each = |number: i64| {
        (number == DYNAMIC).then(|| dynamic.next()).flatten().map_or(Known(number), |it| Computed(it.id()))
    };
    numbers.integers().map(each).collect()
}

fn subview(e: &mut Emitter<'_>, op: OpId, source: Geometry) -> Geometry {
    let view = e.view::<memref::SubViewOp>(op);
    let lists = [(view.static_offsets(), 1), (view.static_sizes(), 2), (view.static_strides(), 3)];
    let [starts, sizes, steps] = lists.map(|(numbers, group)| extents(e, op, numbers, group));
    let (mut offset, mut all) = (source.offset, Vec::new());
    for (index, &(_, stride)) in source.dimensions.iter().enumerate() {
        let skipped = starts[index].times(e, stride);
        offset = offset.plus(e, skipped);
        all.push((sizes[index], steps[index].times(e, stride)));
    }
    // Only dimensions of size 1 are dropped, and which of several goes makes no difference to any address.
    let mut remaining = all.into_iter().peekable();
    let kept = |&size: &i64| {
        while size != 1 && remaining.next_if(|&(size, _)| size == Known(1)).is_some() {}
        remaining.next()
    };
    Geometry { offset, dimensions: e.result_type(op).shape().unwrap_or_default().iter().filter_map(kept).collect() }
}

/// How many dimensions each group of a reshape has. Groups are consecutive.
fn group_lengths(e: &Emitter<'_>, op: OpId) -> Vec<usize> {
    let groups = e.op(op).attribute("reassociation").and_then(Attribute::as_array).unwrap_or_default();
    groups.iter().map(|group| group.as_array().map_or(0, <[_]>::len)).collect()
}

fn collapse(e: &mut Emitter<'_>, op: OpId, source: Geometry) -> Geometry {
    let (mut rest, mut dimensions) = (&source.dimensions[..], Vec::new());
    for length in group_lengths(e, op) {
        let group;
        (group, rest) = rest.split_at(length);
        // The stride is that of the innermost dimension whose size is not 1.
        let merged = group.iter().copied().reduce(|(total, outer), (size, inner)| {
            let stride = match size {
                Known(1) => outer,
                Computed(size) => {
                    let inputs = [size, outer.value(e), inner.value(e)];
                    Computed(e.formula(&inputs, |x| (x[0] - 1.0).is_zero().select(x[1], x[2]).id))
                }
                Known(_) => inner,
            };
            (total.times(e, size), stride)
        });
        dimensions.extend(merged);
    }
    Geometry { dimensions, ..source }
}

fn expand_shape(e: &mut Emitter<'_>, op: OpId, source: Geometry) -> Geometry {
    let sizes = extents(e, op, e.view::<memref::ExpandShapeOp>(op).static_output_shape(), 1);
    let mut dimensions: Vec<_> = sizes.into_iter().map(|size| (size, Known(1))).collect();
    let mut start = 0;
    for (length, &(_, innermost)) in group_lengths(e, op).into_iter().zip(&source.dimensions) {
        let mut inner = (Known(1), innermost);
        for dimension in dimensions[start..start + length].iter_mut().rev() {
            dimension.1 = inner.0.times(e, inner.1);
            inner = *dimension;
        }
        start += length;
    }
    Geometry { dimensions, ..source }
}

fn transpose(e: &mut Emitter<'_>, op: OpId, source: Geometry) -> Geometry {
    let order = e.op(op).attribute("permutation").and_then(Attribute::as_affine_map).map_or(&[][..], |map| map.results);
    let dimensions = order.iter().filter_map(|position| match position.kind() {
        AffineKind::Dim(index) => source.dimensions.get(index as usize).copied(),
        _ => None,
    });
    Geometry { offset: source.offset, dimensions: dimensions.collect() }
}
