//! What One-Shot Bufferize asks of an op.

use mlirs::{Attached, BranchOpInterface, Context, Op, OpId, OpName, Result, Type, Value, ValueId};
use smallvec::SmallVec;

use super::models;
use super::one_shot::{Analysis, BufferTypes, Bufferizer};
use mlirs::interfaces::destination_style::{DestinationStyleOpInterface, tied_init};

/// How a value's buffer relates to that of an operand that is not copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aliasing {
    /// It is that buffer.
    Equivalent,
    /// It is that buffer, or else is wholly another operand's.
    MaybeEquivalent,
    /// The two may overlap.
    Unknown,
}

/// What an op will do with the buffer of a tensor operand.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OperandUse {
    /// Whether it reads the elements.
    pub reads: bool,
    /// A value whose readers count as readers of this operand, as a loop's argument does.
    pub reads_through: Option<ValueId>,
    /// Whether it writes the elements.
    pub writes: bool,
    /// Whether bufferization must fail rather than give the op a copy.
    pub must_be_in_place: bool,
    /// The results and block arguments that may share the buffer.
    pub aliases: SmallVec<[(ValueId, Aliasing); 1]>,
}

impl OperandUse {
    /// A use that reads or writes as given, and that no value aliases.
    pub fn new(reads: bool, writes: bool) -> Self {
        Self { reads, writes, ..Self::default() }
    }

    /// Adds a value that may share the buffer.
    pub fn aliased_by(mut self, value: Value<'_>, aliasing: Aliasing) -> Self {
        self.aliases.push((value.id(), aliasing));
        self
    }

    /// Forbids a copy.
    pub fn in_place(self) -> Self {
        Self { must_be_in_place: true, ..self }
    }

    /// The worst that `op` could do.
    pub fn unknown(op: Op<'_>) -> Self {
        let values = op.results().chain(op.regions().flat_map(|region| region.arguments()));
        let aliases = values.filter(|value| value.ty().is_tensor()).map(|value| (value.id(), Aliasing::Unknown));
        Self { aliases: aliases.collect(), ..Self::new(true, true) }
    }
}

/// How often an op runs its regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repetition {
    /// Each at most once.
    Once,
    /// Any number of times, in turn.
    Sequential,
    /// Any number of times at once.
    Parallel,
}

/// How a kind of op on tensors becomes ops on buffers. An op in destination style needs none: it is made again on its
/// operands' buffers, with no results.
pub trait Bufferizable: Send + Sync {
    /// What `op` does with the tensor operand at this position.
    fn operand_use(&self, op: Op<'_>, operand: usize, analysis: &Analysis<'_>) -> OperandUse;

    /// Replaces `op`. The insertion point is just before it, and the ops inside it have had their turn.
    fn bufferize(&self, bufferizer: &mut Bufferizer<'_>, op: OpId) -> Result;

    /// The type of the buffer that a result or a block argument of the op will have.
    fn buffer_type(&self, value: Value<'_>, types: &BufferTypes<'_>) -> Result<Type> {
        tied_init(value).map_or_else(|| types.unknown(value), |init| types.of(init))
    }

    /// Whether the buffer of a result or a block argument of the op may be written.
    fn is_writable(&self, _value: Value<'_>, _analysis: &Analysis<'_>) -> bool {
        true
    }

    /// Whether the elements of the results are unspecified.
    fn has_undefined_results(&self, _op: Op<'_>) -> bool {
        false
    }

    /// Whether `op` is done with each element of one operand before it writes that element of the other.
    fn is_elementwise(&self, _op: Op<'_>, _operands: [usize; 2]) -> bool {
        false
    }

    /// How often the regions run. `None` leaves that to `RegionBranchOpInterface`.
    fn repetition(&self, _op: Op<'_>) -> Option<Repetition> {
        None
    }

    /// Checks the decisions of the analysis. Gives any operands, as op and position, that need a copy besides.
    fn review(&self, _op: Op<'_>, _analysis: &Analysis<'_>) -> Result<Vec<(OpId, usize)>> {
        Ok(Vec::new())
    }
}

mlirs::hook_kind! {
    Model("bufferization") = &'static dyn Bufferizable;
}

/// Gives a kind of op `BufferizableOpInterface`.
pub trait AttachBufferizable {
    /// Attaches `model`, by the rules of [`OpName::attach_hook`].
    fn attach_bufferizable(self, model: &'static dyn Bufferizable);
}

impl AttachBufferizable for OpName {
    #[track_caller]
    fn attach_bufferizable(self, model: &'static dyn Bufferizable) {
        self.attach_hook::<Model>(Attached::new(model));
    }
}

/// The model that is attached to `name`, or that follows from its other interfaces.
pub(super) fn model_of(cx: &Context, name: OpName) -> Option<&'static dyn Bufferizable> {
    struct Found(Option<&'static dyn Bufferizable>);
    if !name.is_registered() {
        return None;
    }
    cx.derived_for_op(name, || Found(find_model(cx, name))).0
}

fn find_model(cx: &Context, name: OpName) -> Option<&'static dyn Bufferizable> {
    if let Some(hook) = cx.op_hook::<Model>(name) {
        let model: &&'static dyn Bufferizable = hook;
        return Some(*model);
    }
    // Packing has no form on buffers.
    if cx.has_interface::<dyn DestinationStyleOpInterface>(name) && !name.implements("RelayoutOpInterface") {
        return Some(&models::DestinationStyle);
    }
    cx.has_interface::<dyn BranchOpInterface>(name).then_some(&models::Branch)
}
