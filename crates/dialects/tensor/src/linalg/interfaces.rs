//! The names of values, and the interfaces through which passes see the ops.

use mlirs::interfaces::affine::Map;
use mlirs::interfaces::destination_style::{DestinationStyleOpInterface, attach_destination_style};
use mlirs::interfaces::reify::AttachShapeReifier;
use mlirs::interfaces::structured::{IteratorType, StructuredOpInterface, operand_shape, reads_operand};
use mlirs::pass::{
    AlwaysInline, AttachInliner, ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface,
    Speculatability,
};
use mlirs::support::speculation::Speculated;
use mlirs::{AsOp, AsmNames, Attribute, Dialect, Op, OpAsmOpInterface, OpName, Region, Type, Values};
use smallvec::SmallVec;

use super::attributes::positions;
use super::builders::default_elementwise_maps;
use super::definition::Definition;
use super::relayout::Relayout;
use super::{
    BroadcastOp, ContractOp, GenericOp, IteratorTypeAttr, MapOp, PackOp, ReduceOp, SoftmaxOp, TransposeOp, UnPackOp,
    WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp, shapes, structured_ops,
};

/// The destinations of a structured op of this dialect.
pub(super) fn inits(op: Op<'_>) -> Values<'_> {
    op.operand_group(1)
}

pub(super) fn inputs(op: Op<'_>) -> Values<'_> {
    op.operand_group(0)
}

/// Whether `op` has a tensor operand and no buffer.
pub(super) fn is_on_tensors(op: Op<'_>) -> bool {
    op.operands().types().any(Type::is_tensor) && !op.operands().types().any(Type::is_memref)
}

/// Whether `op` has a buffer operand and no tensor.
pub(super) fn is_on_buffers(op: Op<'_>) -> bool {
    op.operands().types().any(Type::is_memref) && !op.operands().types().any(Type::is_tensor)
}

pub(super) fn maps_in(attribute: Attribute) -> Option<Vec<Map>> {
    let listed = attribute.as_array()?;
    let mut maps = Vec::with_capacity(listed.len());
    for &map in listed {
        maps.push(Map::of(map)?);
    }
    Some(maps)
}

pub(super) fn iterator_of(attribute: Attribute) -> IteratorType {
    match attribute.downcast::<IteratorTypeAttr>().map(IteratorTypeAttr::value) {
        Some(super::IteratorType::Reduction) => IteratorType::Reduction,
        _ => IteratorType::Parallel,
    }
}

/// The maps that a named op has unless it is given others.
pub(super) fn default_maps(op: Op<'_>) -> Vec<Map> {
    let types: SmallVec<[Type; 5]> = op.operands().types().collect();
    match Definition::of(op.context(), op.name()) {
        Some(definition) => definition.maps(&types, &|name| op.attribute(name)),
        None => types.last().map_or_else(Vec::new, |&last| default_elementwise_maps(types.len(), last)),
    }
}

/// Whether `maps` are the [`default_maps`] of `op`, which has no window.
pub(super) fn are_default_maps(op: Op<'_>, maps: Attribute) -> bool {
    match Definition::of(op.context(), op.name()) {
        Some(definition) => definition.usual_maps == Some(maps),
        None => maps_in(maps) == Some(default_maps(op)),
    }
}

struct Structured<'a>(Op<'a>);

impl<'a> AsOp<'a> for Structured<'a> {
    fn as_op(&self) -> Op<'a> {
        self.0
    }
}

impl Structured<'_> {
    /// The rank of the first input of `linalg.reduce`, and of the destination of any other op.
    fn rank(&self) -> usize {
        let op = self.0;
        let widest = if op.is::<ReduceOp>() { op.operands().next() } else { op.operands().next_back() };
        widest.map_or(0, |operand| operand_shape(operand.ty()).len())
    }

    /// The map that leaves out the op's `dimensions`.
    fn without_dimensions(&self) -> Map {
        let dimensions = positions(self.0, "dimensions");
        Map::projection(self.rank(), (0..self.rank()).filter(|position| !dimensions.contains(position)))
    }
}

impl<'a> StructuredOpInterface<'a> for Structured<'a> {
    fn indexing_maps(&self) -> Vec<Map> {
        let op = self.0;
        let slot = op.name().spec().and_then(|spec| spec.property_index("indexing_maps"));
        if let Some(maps) = slot.and_then(|slot| op.properties()[slot]).and_then(maps_in) {
            return maps;
        }
        let identity = || Map::identity(self.rank());
        if op.is::<MapOp>() {
            vec![identity(); op.operands().len()]
        } else if op.is::<ReduceOp>() {
            [vec![identity(); inputs(op).len()], vec![self.without_dimensions(); inits(op).len()]].concat()
        } else if op.is::<TransposeOp>() {
            vec![Map::permutation(&positions(op, "permutation")).inverse_with_broadcast(), identity()]
        } else if op.is::<BroadcastOp>() {
            vec![self.without_dimensions(), identity()]
        } else {
            default_maps(op)
        }
    }

    fn iterator_types(&self) -> Vec<IteratorType> {
        let op = self.0;
        let reducing_unless_in = |map: &Map| {
            let kind = |is_unused| if is_unused { IteratorType::Reduction } else { IteratorType::Parallel };
            map.unused_dims().into_iter().map(kind).collect()
        };
        if op.is::<GenericOp>() {
            let kinds = op.attribute("iterator_types").and_then(Attribute::as_array).unwrap_or_default();
            kinds.iter().copied().map(iterator_of).collect()
        } else if op.is::<ReduceOp>() {
            reducing_unless_in(&self.without_dimensions())
        } else if op.is::<ContractOp>() {
            self.indexing_maps().last().map_or_else(Vec::new, reducing_unless_in)
        } else if let Some(definition) = Definition::of(op.context(), op.name()) {
            definition.iterators(self.rank())
        } else {
            vec![IteratorType::Parallel; self.rank()]
        }
    }
}

impl<'a> DestinationStyleOpInterface<'a> for Structured<'a> {
    fn dps_inits(&self) -> Values<'a> {
        inits(self.0)
    }
}

impl<'a> MemoryEffectOpInterface<'a> for Structured<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        let op = self.0;
        for (at, buffer) in op.operands().enumerate().filter(|(_, operand)| operand.ty().is_memref()) {
            if !op.has_regions() || reads_operand(op, at) {
                report(Effect::new(EffectKind::Read, Some(buffer)));
            }
            if at >= inputs(op).len() {
                report(Effect::new(EffectKind::Write, Some(buffer)));
            }
        }
    }
}

/// What an op's first result, and the elements of its destinations, are called in printed text.
struct Named<'a> {
    op: Op<'a>,
    result: Option<&'static str>,
    destination: &'static str,
}

impl<'a> AsOp<'a> for Named<'a> {
    fn as_op(&self) -> Op<'a> {
        self.op
    }
}

impl<'a> OpAsmOpInterface<'a> for Named<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        if let Some((name, result)) = self.result.zip(self.op.results().first()) {
            names.value(result, name);
        }
    }

    fn asm_block_argument_names(&self, region: Region<'a>, names: &mut dyn AsmNames<'a>) {
        if self.destination.is_empty() {
            return;
        }
        let input_count = inputs(self.op).len();
        for (at, element) in region.arguments().enumerate() {
            names.value(element, if at < input_count { "in" } else { self.destination });
        }
    }
}

fn attach_structured(name: OpName) {
    name.attach::<dyn StructuredOpInterface>(|op| Box::new(Structured(op)));
    name.attach::<dyn DestinationStyleOpInterface>(|op| Box::new(Structured(op)));
    name.attach::<dyn MemoryEffectOpInterface>(|op| Box::new(Structured(op)));
    name.attach::<dyn ConditionallySpeculatable>(|op| {
        Box::new(Speculated(op, if is_on_tensors(op) { Speculatability::Recursive } else { Speculatability::Never }))
    });
    name.attach_shape_reifier(shapes::reify_structured);
}

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    structured_ops(dialect).for_each(attach_structured);
    for (name, result, destination) in [
        (GenericOp::op_name(), None, "out"),
        (MapOp::op_name(), Some("mapped"), "init"),
        (ReduceOp::op_name(), Some("reduced"), "init"),
        (TransposeOp::op_name(), Some("transposed"), ""),
        (BroadcastOp::op_name(), Some("broadcasted"), ""),
        (PackOp::op_name(), Some("pack"), ""),
        (UnPackOp::op_name(), Some("unpack"), ""),
    ] {
        name.attach::<dyn OpAsmOpInterface>(move |op| Box::new(Named { op, result, destination }));
    }
    for name in [PackOp::op_name(), UnPackOp::op_name()] {
        attach_destination_style(name, "dest");
        name.attach_shape_reifier(shapes::reify_relayout);
        name.attach::<dyn ConditionallySpeculatable>(|op| Speculated::when(op, Relayout::of(op).always_fits(op)));
    }
    for name in [
        SoftmaxOp::op_name(),
        WinogradFilterTransformOp::op_name(),
        WinogradInputTransformOp::op_name(),
        WinogradOutputTransformOp::op_name(),
    ] {
        attach_destination_style(name, "output");
    }
    SoftmaxOp::op_name().attach::<dyn MemoryEffectOpInterface>(|op| Box::new(Structured(op)));
    SoftmaxOp::op_name().attach_shape_reifier(shapes::reify_softmax);
}
