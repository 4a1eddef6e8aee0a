//! Whether a write would spoil a read, were the two operands one buffer.

use hashbrown::HashSet;
use mlirs::{CastOpInterface, Op, Value};

use super::super::MaterializeInDestinationOp;
use super::super::bufferizable::Aliasing;
use super::Analysis;
use super::flow::Operand;
use mlirs::interfaces::subset::{SubsetAccess, SubsetOpInterface, are_equivalent_subsets};

/// Whether `op` puts all of its first operand, unchanged, in its second.
pub(crate) fn replaces_whole(op: Op<'_>) -> bool {
    #[cfg(feature = "linalg")]
    if op.is::<mlirs::dialects::linalg::CopyOp>() {
        return op.operands().len() == 2
            && op.operand(0).ty().element_type() == op.operand(1).ty().element_type()
            && op.operand(1).ty().is_tensor();
    }
    op.is::<MaterializeInDestinationOp>()
}

/// The positions of the part and of the whole, if `op` replaces a part of a tensor.
pub(super) fn insertion(op: Op<'_>) -> Option<(usize, usize)> {
    if replaces_whole(op) {
        return Some((0, 1));
    }
    match op.interface::<dyn SubsetOpInterface>()?.access() {
        SubsetAccess::Insertion { source, destination } => Some((source, destination)),
        SubsetAccess::Extraction { .. } => None,
    }
}

/// Whether `value` is just the part of `whole` that `inserter` replaces.
fn is_replaced_part(value: Value<'_>, inserter: Op<'_>, whole: Value<'_>) -> bool {
    let Some(op) = value.defining_op() else { return false };
    if replaces_whole(inserter) {
        return value.id() == whole.id();
    }
    let Some(subset) = op.interface::<dyn SubsetOpInterface>() else { return false };
    matches!(subset.access(), SubsetAccess::Extraction { .. })
        && subset.container().id() == whole.id()
        && are_equivalent_subsets(op, inserter)
}

impl Analysis<'_> {
    pub(super) fn spoils(&self, write: usize, read: usize) -> bool {
        let outline = &self.outline;
        let reader = &self.flow.operands[read];
        let writer = &self.flow.operands[write];
        if !self.flow.definitions(reader.tensor).any(|definition| self.overwrites(writer, definition)) {
            return false;
        }
        let alternates =
            |definition: usize| outline.can_alternate(outline.tensors[definition], reader.node, writer.node);
        let is_harmless_once = read == write
            || outline.happens_before(reader.node, writer.node)
            || outline.are_exclusive(reader.node, writer.node)
            || self.are_in_step(reader, writer);
        if is_harmless_once && !self.flow.definitions(reader.tensor).any(alternates) {
            return false;
        }
        !self.are_apart(reader, writer)
    }

    /// Whether `writer` may run after `definition` is made, and is not what makes it.
    fn overwrites(&self, writer: &Operand, definition: usize) -> bool {
        let origin = self.outline.tensors[definition];
        if writer.aliases[..] == [definition] {
            return false;
        }
        if origin.value.is_argument() {
            return self.outline.is_under(writer.node, origin.block);
        }
        let is_inside = origin.owner != writer.node && self.outline.contains(origin.owner, writer.node);
        !is_inside && !self.outline.happens_before(writer.node, origin.owner)
    }

    /// Whether one op reads each element of one whole buffer before it writes it.
    fn are_in_step(&self, reader: &Operand, writer: &Operand) -> bool {
        let node = &self.outline.nodes[reader.node];
        reader.node == writer.node
            && node.model.is_some_and(|model| model.is_elementwise(node.op, [reader.position, writer.position]))
            && (self.descends_from(reader.tensor, writer.tensor) || self.descends_from(writer.tensor, reader.tensor))
    }

    /// Whether ops that keep the whole buffer, and its shape, lead from `ancestor` to `start`.
    fn descends_from(&self, start: usize, ancestor: usize) -> bool {
        let tensors = &self.outline.tensors;
        let mut seen = HashSet::new();
        let mut pending = vec![start];
        while let Some(tensor) = pending.pop() {
            if tensor == ancestor {
                return true;
            }
            if tensor < ancestor || !seen.insert(tensor) {
                continue;
            }
            let value = tensors[tensor].value;
            let is_cast = || value.defining_op().is_some_and(|op| op.has_interface::<dyn CastOpInterface>());
            for &(operand, aliasing) in &self.flow.tensors[tensor].sources {
                let source = self.flow.operands[operand].tensor;
                if aliasing != Aliasing::Unknown && (tensors[source].value.ty() == value.ty() || is_cast()) {
                    pending.push(source);
                }
            }
        }
        false
    }

    /// Whether the write changes nothing that the read needs, because one of them is an insertion of a part.
    fn are_apart(&self, reader: &Operand, writer: &Operand) -> bool {
        let reading_op = self.outline.nodes[reader.node].op;
        let writing_op = self.outline.nodes[writer.node].op;
        // An insertion reads only the rest of its destination.
        if insertion(reading_op).is_some_and(|(_, whole)| reader.position == whole)
            && self.lies_in_part(writer.tensor, reading_op, reader.tensor)
        {
            return true;
        }
        // A part that is already in its place is written with what it holds.
        insertion(writing_op).is_some_and(|(part, whole)| {
            writer.position == whole
                && self.flow.index_of(writing_op.operand(part)) == Some(reader.tensor)
                && self.lies_in_part(reader.tensor, writing_op, writer.tensor)
        })
    }

    /// Whether `start` can only be a view of the part of `whole` that `inserter` replaces.
    fn lies_in_part(&self, start: usize, inserter: Op<'_>, whole: usize) -> bool {
        let tensors = &self.outline.tensors;
        let mut seen = HashSet::new();
        let mut pending = vec![start];
        while let Some(tensor) = pending.pop() {
            if !seen.insert(tensor) || is_replaced_part(tensors[tensor].value, inserter, tensors[whole].value) {
                continue;
            }
            let sources = &self.flow.tensors[tensor].sources;
            // A part is made after its whole.
            if tensor <= whole || sources.is_empty() || self.outline.nodes[tensors[tensor].owner].model.is_none() {
                return false;
            }
            pending.extend(sources.iter().map(|source| self.flow.operands[source.0].tensor));
        }
        true
    }
}
