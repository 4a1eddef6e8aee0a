//! Transfers in the background. The operands of `dma_start` are one list, which the ranks of its buffers divide.

use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{OpState, Result, Type, Value, Values, Verify};

use super::layout::is_ranked_memref;
use super::syntax::Element;
use super::verify::rank;
use super::{DmaStartOp, DmaWaitOp};

/// The operands of a `dma_start`: each buffer with its indices, the number of elements, and the stride, if any.
struct Transfer<'a> {
    source: (Value<'a>, Values<'a>),
    destination: (Value<'a>, Values<'a>),
    count: Value<'a>,
    tag: (Value<'a>, Values<'a>),
    stride: Values<'a>,
}

fn are_indices(values: Values<'_>) -> bool {
    values.types().all(|ty| ty == Type::INDEX)
}

impl<'a> DmaStartOp<'a> {
    /// The buffer at operand `at` and its indices, which at least `following` more operands must follow.
    fn buffer(self, role: &str, at: usize, following: usize) -> Result<(Value<'a>, Values<'a>)> {
        let (operands, memref) = (self.operands(), self.operand(at));
        if !is_ranked_memref(memref.ty()) {
            return Err(self.error(format_args!("expected {role} to be of memref type")));
        }
        let end = at + 1 + rank(memref);
        if operands.len() < end + following {
            return Err(self.error(format_args!("expected at least {} operands", end + following)));
        }
        let indices = operands.slice(at + 1..end);
        if !are_indices(indices) {
            return Err(self.error(format_args!("expected {role} indices to be of index type")));
        }
        Ok((memref, indices))
    }

    fn transfer(self) -> Result<Transfer<'a>> {
        if self.operands().len() < 4 {
            return Err(self.error("expected at least 4 operands"));
        }
        let source = self.buffer("source", 0, 3)?;
        let destination = self.buffer("destination", source.1.range().end, 2)?;
        let count = self.operand(destination.1.range().end);
        if count.ty() != Type::INDEX {
            return Err(self.error("expected num elements to be of index type"));
        }
        let tag = self.buffer("tag", destination.1.range().end + 1, 0)?;
        let stride = self.operands().after(tag.1.range().end);
        if !matches!(stride.len(), 0 | 2) {
            return Err(self.error("incorrect number of operands"));
        }
        if !are_indices(stride) {
            return Err(self.error("expected stride and num elements per stride to be of type index"));
        }
        Ok(Transfer { source, destination, count, tag, stride })
    }
}

impl Verify for DmaStartOp<'_> {
    fn verify(self) -> Result {
        self.transfer().map(drop)
    }
}

impl CustomOpSyntax for DmaStartOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let source = Element::parse(p)?;
        let destination = p.expect(",").and_then(|()| Element::parse(p))?;
        let count = p.expect(",").and_then(|()| p.operand())?;
        let tag = p.expect(",").and_then(|()| Element::parse(p))?;
        let stride = if p.eat(",") { p.operands()? } else { Vec::new() };
        if !matches!(stride.len(), 0 | 2) {
            return Err(p.error_at(p.name_mark(), "expected two stride related operands"));
        }
        p.attr_dict(state)?;
        p.expect(":")?;
        let [source_type, destination_type, tag_type] = p.types()?[..] else {
            return Err(p.error_at(p.name_mark(), "fewer/more types expected"));
        };
        source.resolve(p, state, source_type)?;
        destination.resolve(p, state, destination_type)?;
        state.operands.push(p.resolve(count, Type::INDEX)?);
        tag.resolve(p, state, tag_type)?;
        p.resolve_all_as(state, &stride, Type::INDEX)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let Ok(Transfer { source, destination, count, tag, stride }) = self.transfer() else { return };
        for (memref, indices) in [source, destination] {
            Element::print(p, memref, indices);
            p.text(",");
        }
        p.text(" ");
        p.operand(count);
        p.text(",");
        Element::print(p, tag.0, tag.1);
        for operand in stride {
            p.text(", ");
            p.operand(operand);
        }
        p.attr_dict(*self, &[]);
        p.text(" : ");
        p.types([source, destination, tag].map(|(memref, _)| memref.ty()));
    }
}

impl Verify for DmaWaitOp<'_> {
    fn verify(self) -> Result {
        match (rank(self.tag_mem_ref()), self.tag_indices().len()) {
            (rank, given) if rank == given => Ok(()),
            (rank, given) => Err(self.error(format_args!(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but \
                 got {given}"
            ))),
        }
    }
}
