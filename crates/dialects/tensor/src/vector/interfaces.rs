//! Result types, effects, and the interfaces through which passes see the ops.

use mlirs::interfaces::destination_style::{DestinationStyleOpInterface, attach_destination_style};
use mlirs::interfaces::subset::{SubsetAccess, SubsetOpInterface};
use mlirs::pass::{
    AlwaysInline, AttachInliner, ConditionallySpeculatable, Effect, EffectKind, MemoryEffectOpInterface,
};
use mlirs::support::rewrite::Mixed;
use mlirs::support::slices::Slice;
use mlirs::support::speculation::Speculated;
use mlirs::{
    AsOp, AsmNames, Attribute, Diagnostic, Dialect, InferTypeOpInterface, Inference, Op, OpAsmOpInterface, Result,
    Type, Values,
};

use super::shape::lane_count;
use super::*;

/// The most results that `to_elements` is given, since a short type could ask for any number.
const MAX_ELEMENTS: i64 = 1 << 24;

impl<'a> OpAsmOpInterface<'a> for VectorScaleOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.res(), "vscale");
    }
}

fn first_vector(op: Inference<'_>) -> Result<Type> {
    let source = op.operand_types().first().copied().filter(|ty| ty.is_vector());
    source.ok_or_else(|| Diagnostic::error("expected the first operand to be a vector"))
}

fn list_length(op: Inference<'_>, name: &str) -> usize {
    op.attribute(name).and_then(Attribute::as_dense_array).map_or(0, |list| list.len())
}

impl InferTypeOpInterface for ExtractOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let source = first_vector(op)?;
        let dims = dims(source);
        let rest = dims.get(list_length(op, "static_position")..).unwrap_or_default();
        Ok(vec![vector_or_scalar(rest, source.element_type_or_self())])
    }

    /// A vector of one lane may stand for its element.
    fn is_compatible_return_types(inferred: &[Type], actual: &[Type]) -> bool {
        let holds = |vector: Type, element: Type| shape_of(vector) == [1] && vector.element_type() == Some(element);
        inferred == actual || matches!((inferred, actual), (&[a], &[b]) if holds(a, b) || holds(b, a))
    }
}

impl InferTypeOpInterface for ShuffleOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let source = first_vector(op)?;
        // An empty mask is left for the verifier to refuse.
        let mut result = vec![Dim::fixed(list_length(op, "mask").max(1) as i64)];
        result.extend(dims(source).into_iter().skip(1));
        Ok(vec![vector_type(&result, source.element_type_or_self())])
    }
}

impl InferTypeOpInterface for ToElementsOp<'_> {
    fn infer_return_types(op: Inference<'_>) -> Result<Vec<Type>> {
        let source = first_vector(op)?;
        if lane_count(source) > MAX_ELEMENTS {
            return Err(Diagnostic::error(format!("'{source}' has more elements than the limit of {MAX_ELEMENTS}")));
        }
        Ok(vec![source.element_type_or_self(); lane_count(source) as usize])
    }
}

impl<'a> AsOp<'a> for Transfer<'a> {
    fn as_op(&self) -> Op<'a> {
        self.op()
    }
}

impl<'a> MemoryEffectOpInterface<'a> for Transfer<'a> {
    fn effects(&self, report: &mut dyn FnMut(Effect<'a>)) {
        if self.base().ty().is_memref() {
            let kind = if matches!(self, Self::Read(_)) { EffectKind::Read } else { EffectKind::Write };
            report(Effect::new(kind, Some(self.base())));
        }
    }
}

impl<'a> SubsetOpInterface<'a> for Transfer<'a> {
    fn access(&self) -> SubsetAccess {
        match self {
            Self::Read(_) => SubsetAccess::Extraction { source: 0 },
            Self::Write(_) => SubsetAccess::Insertion { source: 0, destination: 1 },
        }
    }

    fn accessed_slice(&self) -> Option<Slice> {
        let size = |dim: Dim| (!dim.is_scalable).then_some(Mixed::Static(dim.size));
        let sizes = self.box_dims().into_iter().map(size).collect::<Option<_>>()?;
        Some(Slice::contiguous(self.indices().map(|index| index.id().into()).collect(), sizes))
    }

    fn is_exact(&self) -> bool {
        !self.is_masked() && self.map().is_minor_identity()
    }

    fn may_overrun(&self) -> bool {
        Transfer::may_overrun(*self)
    }

    fn reads_back(&self, insertion: Op<'a>) -> bool {
        let (Self::Read(read), Some(write)) = (*self, Self::of(insertion)) else { return false };
        // The lanes that are not read get the padding, and any value may stand for poison.
        let reads_all = !self.is_masked() && !Transfer::may_overrun(*self);
        let is_poison = read.padding().defining_op().is_some_and(Op::is::<mlirs::dialects::ub::PoisonOp>);
        let is_bare = super::masking_op(self.op()).is_none() && super::masking_op(insertion).is_none();
        (reads_all || is_poison) && is_bare && self.has_same_place(write) && self.mask() == write.mask()
    }
}

/// A read has no destination.
impl<'a> DestinationStyleOpInterface<'a> for TransferReadOp<'a> {
    fn dps_inits(&self) -> Values<'a> {
        self.operands().slice(0..0)
    }
}

fn transfer(op: Op<'_>) -> Transfer<'_> {
    Transfer::of(op).expect("the hook is attached to transfers")
}

pub(super) fn attach(dialect: Dialect) {
    dialect.attach_inliner(AlwaysInline);
    for name in [TransferReadOp::op_name(), TransferWriteOp::op_name()] {
        name.attach::<dyn MemoryEffectOpInterface>(|op| Box::new(transfer(op)));
        name.attach::<dyn SubsetOpInterface>(|op| Box::new(transfer(op)));
        name.attach::<dyn ConditionallySpeculatable>(|op| Speculated::when(op, transfer(op).base().ty().is_tensor()));
    }
    TransferReadOp::op_name().attach::<dyn DestinationStyleOpInterface>(|op| Box::new(TransferReadOp(op)));
    attach_destination_style(TransferWriteOp::op_name(), "base");
}
