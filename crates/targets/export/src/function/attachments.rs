//! The metadata on instructions, and debug records.

use mlirs_ir::{Attribute, Op};

use super::plan::{Attachment, Instruction};
use crate::Outcome;
use crate::metadata::{Node, Place, write_expression};
use crate::record::{Record, items, number};
use crate::text::{joined, put, when};
use crate::writer::Writer;

/// A node of `first`, then an integer or an array of them.
pub(super) fn integers(first: &str, values: Attribute) -> Node {
    let values = values.as_dense_array().map_or(vec![number(values) as i64], |array| array.integers().collect());
    let mut text = joined!("!{", first);
    for (index, value) in values.into_iter().enumerate() {
        put!(text, when(index > 0 || !first.is_empty(), ", "), "i32 ", value);
    }
    Node::Text(joined!(&text, "}"))
}

impl<'a> Writer<'a, '_> {
    pub(super) fn attachments(&mut self, inst: Instruction<'a>) -> Outcome {
        let op = inst.op;
        if let Some(place) = Place::of(op.location(), self.frame.subprogram)? {
            self.refer(op, ", !dbg ", Node::Place(place));
        }
        for &(slot, attachment) in &inst.plan.attachments {
            let Some(value) = inst.properties[slot] else { continue };
            match attachment {
                Attachment::Mark(kind, text) => self.refer(op, kind, Node::Text(text.into())),
                Attachment::Node(kind) => self.refer(op, kind, Node::Attribute(value)),
                Attachment::List(_) if items(Some(value)).is_empty() => {}
                Attachment::List(kind) => self.refer(op, kind, Node::Attribute(value)),
                Attachment::AccessGroups => self.one_or_list(op, ", !llvm.access.group ", value),
                // An instruction has room for one tag. With none it may alias anything, which is safe.
                Attachment::Tbaa if items(Some(value)).len() != 1 => {}
                Attachment::Tbaa => self.one_or_list(op, ", !tbaa ", value),
                Attachment::Weights if value.as_dense_array().is_none_or(|weights| weights.is_empty()) => {}
                Attachment::Weights => self.refer(op, ", !prof ", integers("!\"branch_weights\"", value)),
                Attachment::Dereferenceable => {
                    put!(self.out, ", !dereferenceable", when(Record(value).number("mayBeNull") != 0, "_or_null"));
                    self.refer(op, " ", Node::Text(joined!("!{i64 ", Record(value).number("bytes"), "}")));
                }
            }
        }
        let others = op.discardable_attributes();
        if !others.is_empty()
            && let Some(tags) = others.get("llvm.mmra")
        {
            self.one_or_list(op, ", !mmra ", tags);
        }
        Ok(())
    }

    /// Attaches a list, or its item if it has just one.
    fn one_or_list(&mut self, op: Op<'a>, kind: &str, value: Attribute) {
        match value.as_array() {
            Some([]) => {}
            Some(&[only]) => self.refer(op, kind, Node::Attribute(only)),
            _ => self.refer(op, kind, Node::Attribute(value)),
        }
    }

    /// A record must have a location, so one that is in no scope describes nothing.
    pub(super) fn debug_record(&mut self, op: Op<'a>) -> Outcome {
        let Some(place) = Place::of(op.location(), self.frame.subprogram)? else { return Ok(()) };
        let subject = op.attribute("varInfo").or_else(|| op.attribute("label")).ok_or("it describes nothing")?;
        put!(self.out, "    #dbg_", op.name().short_name().trim_start_matches("intr.dbg."), "(");
        if let Some(value) = op.operands().first() {
            put!(self.out, self.frame.typed(value));
            self.refer(op, ", ", Node::Attribute(subject));
            put!(self.out, ", ");
            write_expression(&mut self.out, op.attribute("locationExpr"));
        } else {
            self.refer(op, "", Node::Attribute(subject));
        }
        self.refer(op, ", ", Node::Place(place));
        put!(self.out, ")\n");
        Ok(())
    }
}
