//! `--expand-strided-metadata`: views as a `memref.reinterpret_cast` of their buffer, with affine offsets and strides.

use mlirs::dialects::arith::{CmpIOp, CmpIPredicate, SelectOp};
use mlirs::dialects::memref::*;
use mlirs::interfaces::affine::{Expr, Map, constant, symbol};
use mlirs::pass::{PassContext, PassInfo, Patterns, Rewriter};
use mlirs::support::checks::dynamic_count;
use mlirs::support::rewrite::{Mixed, replace};
use mlirs::{
    AffineExpr, Attribute, Build, DYNAMIC, MemRefType, Op, OpId, OpState, Result, Type, ValueId, element_count,
};

use super::expand::emit;
use super::rewrite_greedily;
use crate::affine::{index_constant, index_value, make_composed_folded_apply};

pub(super) fn info() -> PassInfo {
    PassInfo::new("expand-strided-metadata", "Work out the offsets, sizes and strides of views in affine", run)
}

fn run(cx: &mut PassContext<'_>) -> Result {
    let mut patterns = Patterns::new();
    add_expand_strided_metadata_patterns(&mut patterns);
    rewrite_greedily(cx, &patterns)
}

/// Adds the patterns of `--expand-strided-metadata`.
pub fn add_expand_strided_metadata_patterns(patterns: &mut Patterns) {
    for view in [SubViewOp::op_name(), ExpandShapeOp::op_name(), CollapseShapeOp::op_name()] {
        patterns.add_for(view, reinterpret_view);
    }
    patterns.add_for(ExtractStridedMetadataOp::op_name(), resolve_metadata);
    patterns.add_for(ExtractAlignedPointerAsIndexOp::op_name(), skip_view);
}

/// A buffer, and where the elements of a view are in it.
struct Metadata {
    base: ValueId,
    offset: Mixed,
    sizes: Vec<Mixed>,
    strides: Vec<Mixed>,
}

fn base_type(ty: Type) -> Option<Type> {
    Type::memref(&[], ty.element_type()?, None, ty.memory_space()).ok()
}

impl Metadata {
    /// Reads that of `source` at run time, where its type does not say it.
    fn read(rewriter: &mut Rewriter<'_>, source: ValueId) -> Option<Self> {
        let ty = rewriter.value(source).ty();
        let rank = StridedLayout::of(ty)?.strides.len();
        let mut state = OpState::new(ExtractStridedMetadataOp::op_name(), rewriter.location());
        state.operands.push(source);
        state.result_types.push(base_type(ty)?);
        state.result_types.extend(std::iter::repeat_n(Type::INDEX, 1 + 2 * rank));
        let op = rewriter.create(&state);
        let numbers: Vec<_> = rewriter.op(op).results().skip(1).map(|result| Mixed::Dynamic(result.id())).collect();
        let (sizes, strides) = numbers[1..].split_at(rank);
        let base = rewriter.result(op);
        Some(Self { base, offset: numbers[0], sizes: sizes.to_vec(), strides: strides.to_vec() }.refined(ty))
    }

    /// Takes from `ty` what it states.
    fn refined(mut self, ty: Type) -> Self {
        let (Some(layout), Some(shape)) = (StridedLayout::of(ty), ty.shape()) else { return self };
        let stated = [layout.offset].into_iter().chain(shape.iter().copied()).chain(layout.strides);
        let entries = [&mut self.offset].into_iter().chain(&mut self.sizes).chain(&mut self.strides);
        for (entry, number) in entries.zip(stated).filter(|&(_, number)| number != DYNAMIC) {
            *entry = Mixed::Static(number);
        }
        self
    }

    fn cast(&self, rewriter: &mut Rewriter<'_>, ty: Type) -> OpId {
        let lists = [&[self.offset][..], &self.sizes, &self.strides];
        let [offsets, sizes, strides] = lists.map(Mixed::operands);
        let numbers = lists.map(Mixed::numbers);
        ReinterpretCastOp::build(
            rewriter,
            ty,
            self.base,
            &offsets,
            &sizes,
            &strides,
            &numbers[0],
            &numbers[1],
            &numbers[2],
        )
    }
}

fn evaluate(rewriter: &mut Rewriter<'_>, expr: AffineExpr, symbols: &[Mixed]) -> Mixed {
    make_composed_folded_apply(rewriter, &Map::new(0, symbols.len(), [expr]), symbols)
}

fn product(rewriter: &mut Rewriter<'_>, factors: &[Mixed]) -> Mixed {
    evaluate(rewriter, (0..factors.len()).fold(constant(1), |product, at| product * symbol(at)), factors)
}

/// The metadata of the result of a subview or a reshape.
fn of_view(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Metadata> {
    let op = rewriter.op(id);
    let derive = match op {
        _ if op.is::<SubViewOp>() => of_subview,
        _ if op.is::<ExpandShapeOp>() => of_expansion,
        _ if op.is::<CollapseShapeOp>() => of_collapse,
        _ => return None,
    };
    let ty = Some(op.result(0).ty()).filter(|&ty| StridedLayout::of(ty).is_some())?;
    let source = Metadata::read(rewriter, op.operand(0).id())?;
    Some(derive(rewriter, id, source).refined(ty))
}

fn mixed_list(op: Op<'_>, name: &str, group: usize) -> Vec<Mixed> {
    let numbers = op.attribute(name).and_then(Attribute::as_dense_array);
    numbers.map_or_else(Vec::new, |numbers| Mixed::list(numbers, op.operand_group(group)))
}

/// The offsets, sizes and strides of a subview or a reinterpreting cast.
fn slice_lists(op: Op<'_>) -> [Vec<Mixed>; 3] {
    [mixed_list(op, "static_offsets", 1), mixed_list(op, "static_sizes", 2), mixed_list(op, "static_strides", 3)]
}

fn of_subview(rewriter: &mut Rewriter<'_>, id: OpId, source: Metadata) -> Metadata {
    let [starts, sizes, steps] = slice_lists(rewriter.op(id));
    let mut sum = symbol(0);
    let mut terms = vec![source.offset];
    let mut all = Vec::new();
    for (position, &stride) in source.strides.iter().enumerate() {
        all.push((sizes[position], product(rewriter, &[steps[position], stride])));
        sum = sum + symbol(terms.len()) * symbol(terms.len() + 1);
        terms.extend([starts[position], stride]);
    }
    let offset = evaluate(rewriter, sum, &terms);
    // Only dimensions of size 1 are dropped, and which of several goes makes no difference to any address.
    let mut remaining = all.into_iter().rev().peekable();
    let kept = |&size: &i64| {
        while size != 1 && remaining.next_if(|&(size, _)| size == Mixed::Static(1)).is_some() {}
        remaining.next()
    };
    let shape = rewriter.op(id).result(0).ty().shape().unwrap_or_default();
    let backwards: Vec<_> = shape.iter().rev().filter_map(kept).collect();
    let (sizes, strides) = backwards.into_iter().rev().unzip();
    Metadata { base: source.base, offset, sizes, strides }
}

/// The dimensions of each group of a reshape.
fn groups(op: Op<'_>) -> Vec<std::ops::Range<usize>> {
    let mut end = 0;
    let range = |group: &Attribute| {
        let start = end;
        end += group.as_array().map_or(0, <[_]>::len);
        start..end
    };
    op.attribute("reassociation").and_then(Attribute::as_array).unwrap_or_default().iter().map(range).collect()
}

fn of_expansion(rewriter: &mut Rewriter<'_>, id: OpId, source: Metadata) -> Metadata {
    let mut sizes = mixed_list(rewriter.op(id), "static_output_shape", 1);
    let mut strides = vec![Mixed::Static(1); sizes.len()];
    for (position, group) in groups(rewriter.op(id)).into_iter().enumerate() {
        let whole = [source.sizes[position], source.strides[position]];
        let numbers = Mixed::numbers(&sizes[group.clone()]);
        let fixed = |numbers: &[i64]| element_count(&numbers.iter().map(|&size| size.max(1)).collect::<Vec<_>>());
        // A lone dynamic size is what the others leave of the whole.
        let lone = numbers.iter().position(|&size| size == DYNAMIC);
        let lone =
            lone.filter(|_| dynamic_count(numbers.iter().copied()) == 1 && !numbers.contains(&0)).zip(fixed(&numbers));
        if let Some((at, divisor)) = lone {
            sizes[group.start + at] = evaluate(rewriter, symbol(0).floor_div(constant(divisor)), &whole[..1]);
        }
        for (inner, dimension) in (1..).zip(group.clone()) {
            strides[dimension] = match (lone, fixed(&numbers[inner..])) {
                (Some((at, divisor)), Some(factor)) if inner <= at => {
                    evaluate(rewriter, (symbol(0) * constant(factor)).floor_div(constant(divisor)) * symbol(1), &whole)
                }
                _ => product(rewriter, &[&sizes[dimension + 1..group.end], &whole[1..]].concat()),
            };
        }
    }
    Metadata { sizes, strides, ..source }
}

fn of_collapse(rewriter: &mut Rewriter<'_>, id: OpId, source: Metadata) -> Metadata {
    let stated = StridedLayout::of(rewriter.op(id).result(0).ty()).map_or_else(Vec::new, |layout| layout.strides);
    let has_layout = rewriter.op(id).operand(0).ty().downcast::<MemRefType>().and_then(MemRefType::layout).is_some();
    let mut sizes = Vec::new();
    let mut strides = Vec::new();
    for (group, stated) in groups(rewriter.op(id)).into_iter().zip(stated) {
        sizes.push(product(rewriter, &source.sizes[group.clone()]));
        // The stride is that of the innermost dimension whose size is not 1.
        let mut stride = None;
        for dimension in group.clone().filter(|&at| stated == DYNAMIC && source.sizes[at] != Mixed::Static(1)) {
            let inner = source.strides[dimension];
            stride = Some(match (stride, source.sizes[dimension]) {
                (Some(outer), Mixed::Dynamic(size)) if has_layout => {
                    let [outer, inner] = [outer, inner].map(|stride| index_value(rewriter, stride));
                    let one = index_constant(rewriter, 1);
                    let is_unit = emit!(rewriter, CmpIOp(CmpIPredicate::Eq, size, one));
                    Mixed::Dynamic(emit!(rewriter, SelectOp(is_unit, outer, inner)))
                }
                _ => inner,
            });
        }
        let any_dynamic = || source.strides[group].iter().copied().find(|stride| matches!(stride, Mixed::Dynamic(_)));
        strides.push(stride.or_else(any_dynamic).unwrap_or(Mixed::Static(1)));
    }
    Metadata { sizes, strides, ..source }
}

fn reinterpret_view(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let metadata = of_view(rewriter, id)?;
    let new = metadata.cast(rewriter, rewriter.op(id).result(0).ty());
    replace(rewriter, id, new)
}

/// The metadata of a whole buffer with the default layout, whose dynamic sizes are the operands of its op.
fn of_buffer(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<Metadata> {
    let op = rewriter.op(id);
    let ty = op.result(0).ty().downcast::<MemRefType>().filter(|ty| ty.layout().is_none())?;
    let sizes = Mixed::joined(ty.shape().iter().copied(), op.operands());
    let base_type = base_type(op.result(0).ty())?;
    let mut whole =
        Metadata { base: op.result(0).id(), offset: Mixed::Static(0), sizes: Vec::new(), strides: Vec::new() };
    let mut strides: Vec<_> = (0..sizes.len()).rev().map(|at| product(rewriter, &sizes[at + 1..])).collect();
    strides.reverse();
    if !sizes.is_empty() {
        let cast = whole.cast(rewriter, base_type);
        whole.base = rewriter.result(cast);
    }
    Some(Metadata { sizes, strides, ..whole })
}

fn resolve_metadata(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let source = rewriter.op(id).operand(0).defining_op().filter(|source| source.id() != id)?;
    let ty = rewriter.op(id).operand(0).ty();
    let inner = source.operands().first().map(|inner| inner.id());
    let metadata = match source {
        _ if source.is::<AllocOp>() || source.is::<AllocaOp>() || source.is::<GetGlobalOp>() => {
            of_buffer(rewriter, source.id())?
        }
        _ if source.is::<ReinterpretCastOp>() => {
            let [offsets, sizes, strides] = slice_lists(source);
            Metadata { offset: *offsets.first()?, sizes, strides, ..Metadata::read(rewriter, inner?)? }
        }
        _ if source.is::<CastOp>() || source.is::<AssumeAlignmentOp>() => Metadata::read(rewriter, inner?)?.refined(ty),
        _ if source.is::<MemorySpaceCastOp>() => {
            let base_type = base_type(ty)?;
            let metadata = Metadata::read(rewriter, inner?)?;
            Metadata { base: emit!(rewriter, MemorySpaceCastOp(base_type, metadata.base)), ..metadata }
        }
        _ if source.is::<ExtractStridedMetadataOp>() => {
            Metadata { base: source.result(0).id(), offset: Mixed::Static(0), sizes: Vec::new(), strides: Vec::new() }
        }
        _ => of_view(rewriter, source.id())?,
    };
    let numbers = [metadata.offset].into_iter().chain(metadata.sizes).chain(metadata.strides);
    let mut results = vec![metadata.base];
    results.extend(numbers.map(|number| index_value(rewriter, number)));
    rewriter.replace_op(id, &results);
    Some(())
}

/// A subview or a reinterpreting cast has the aligned pointer of its source.
fn skip_view(rewriter: &mut Rewriter<'_>, id: OpId) -> Option<()> {
    let view =
        rewriter.op(id).operand(0).defining_op().filter(|op| op.is::<SubViewOp>() || op.is::<ReinterpretCastOp>())?;
    let source = Some(view.operand(0)).filter(|&source| source != view.result(0))?.id();
    rewriter.set_operand(id, 0, source);
    Some(())
}
