//! Functions: their headers, blocks and phis.

mod attachments;
mod calls;
mod instructions;
mod intrinsics;
mod layout;
mod plan;

pub(crate) use instructions::{gep_flags, overflow_flags, predicate};
pub(crate) use layout::BlockTags;
use layout::{Label, Layout};
use mlirs_dialects_llvm::llvm::FuncOp;
use mlirs_ir::{Attribute, Block, Op, Result, Type, Value};
use plan::Instruction;
pub(crate) use plan::{Kind, Plan};

use crate::globals::{symbol_name, unnamed_address};
use crate::metadata::{Node, Place, subprogram_of};
use crate::record::{Properties, Record, items, number};
use crate::text::{Quoted, comma, joined, put, when};
use crate::writer::Writer;
use crate::{Outcome, attributes, module, refuse};

/// Where a value's type and its name are in [`Frame::text`]. A space is between them.
#[derive(Clone, Copy, Default)]
struct Spelling {
    start: usize,
    name: usize,
    end: usize,
}

/// The function being written. Its buffers serve the next one too.
#[derive(Default)]
pub(crate) struct Frame<'a> {
    layout: Layout<'a>,
    text: Vec<u8>,
    /// By the value's slot.
    spellings: Vec<Spelling>,
    subprogram: Option<Attribute>,
}

impl Frame<'_> {
    /// `i32 %1`.
    #[inline]
    fn typed(&self, value: Value<'_>) -> &[u8] {
        let spelling = self.spellings[value.slot()];
        &self.text[spelling.start..spelling.end]
    }

    /// `%1`.
    #[inline]
    fn name(&self, value: Value<'_>) -> &[u8] {
        let spelling = self.spellings[value.slot()];
        &self.text[spelling.name..spelling.end]
    }

    /// `i32`.
    #[inline]
    fn ty(&self, value: Value<'_>) -> &[u8] {
        let spelling = self.spellings[value.slot()];
        &self.text[spelling.start..spelling.name - 1]
    }

    /// The result of `op`, unless LLVM gives it none.
    #[inline]
    fn result<'a>(&self, op: Op<'a>) -> Option<Value<'a>> {
        op.results().first().filter(|&result| self.name(result).starts_with(b"%"))
    }
}

impl<'a> Writer<'a, '_> {
    pub fn function(&mut self, op: Op<'a>) -> Result {
        self.frame.subprogram = subprogram_of(op.location());
        self.header(op).map_err(refuse(op))?;
        let body = op.region(0);
        let Some(entry) = body.entry_block() else {
            put!(self.out, "\n");
            return Ok(());
        };
        self.frame.layout.compute(body, false);
        if self.frame.layout.has_tags && op.symbol_name().is_some_and(|name| self.tags.are_named(name)) {
            self.frame.layout.compute(body, true);
        }
        self.frame.text.clear();
        self.frame.spellings.resize(entry.arena().value_slots(), Spelling::default());
        // An op of another dialect is the cause, and its types only the symptom.
        if let Some(&(foreign, _)) = self.frame.layout.ops.iter().find(|(_, plan)| plan.kind == Kind::Foreign) {
            return Err(module::foreign(foreign));
        }
        for index in 0..self.frame.layout.values.len() {
            let (value, number) = self.frame.layout.values[index];
            self.spell(value, number).map_err(|reason| refuse(value.defining_op().unwrap_or(op))(reason))?;
        }
        put!(self.out, " {\n");
        let mut start = 0;
        for position in 0..self.frame.layout.order.len() {
            let (block, end) = self.frame.layout.order[position];
            self.start_block(op, block, position == 0).map_err(refuse(op))?;
            for index in start..end {
                let (op, plan) = self.frame.layout.ops[index];
                self.instruction(Instruction::new(op, plan)).map_err(refuse(op))?;
            }
            self.detours(block);
            start = end;
        }
        put!(self.out, "}\n");
        Ok(())
    }

    fn spell(&mut self, value: Value<'a>, number: Option<u32>) -> Outcome {
        let (ty, start) = (value.ty(), self.frame.text.len());
        put!(self.frame.text, self.types.get(ty)?, " ");
        let name = self.frame.text.len();
        match (number, value.defining_op()) {
            (None, Some(op)) => self.spell_constant(op, ty)?,
            (number, _) => put!(self.frame.text, "%", number.unwrap_or(0)),
        }
        self.frame.spellings[value.slot()] = Spelling { start, name, end: self.frame.text.len() };
        Ok(())
    }

    fn spell_constant(&mut self, op: Op<'a>, ty: Type) -> Outcome {
        match op.properties().first().copied().flatten().and_then(Attribute::as_flat_symbol_ref) {
            Some(symbol) if op.name().short_name() == "mlir.addressof" => put!(self.frame.text, "@", symbol),
            _ => self.leaf(op, ty)?.write(ty, &mut self.types, &mut self.frame.text)?,
        }
        Ok(())
    }

    fn header(&mut self, op: Op<'a>) -> Outcome {
        let signature = op.downcast::<FuncOp<'_>>().ok_or("it is not a function")?.signature();
        let has_body = !op.region(0).is_empty();
        put!(self.out, if has_body { "\ndefine" } else { "\ndeclare" });
        if !has_body {
            self.function_metadata(op)?;
        }
        self.linking(op);
        put!(self.out, " ");
        attributes::convention(&mut self.out, op.number("CConv"));
        self.result_attributes(op.attribute("res_attrs"))?;
        put!(self.out, self.types.get(signature.return_type())?, " @", symbol_name(op)?, "(");
        let parameter_attributes = items(op.attribute("arg_attrs"));
        for (index, &ty) in signature.params().iter().enumerate() {
            put!(self.out, comma(index), self.types.get(ty)?);
            self.parameter_attributes(parameter_attributes, index)?;
            if has_body {
                put!(self.out, " %", index);
            }
        }
        if signature.var_arg() {
            put!(self.out, comma(signature.params().len()), "...");
        }
        put!(self.out, ")", unnamed_address(op));
        attributes::of_function(&mut self.out, op)?;
        self.placement(op, " ");
        if let Some(collector) = op.text("garbageCollector") {
            put!(self.out, " gc ", Quoted(collector));
        }
        if let Some(personality) =
            op.attribute("personality").and_then(Attribute::as_flat_symbol_ref).filter(|_| has_body)
        {
            put!(self.out, " personality ptr @", personality);
        }
        if has_body { self.function_metadata(op) } else { Ok(()) }
    }

    fn function_metadata(&mut self, op: Op<'a>) -> Outcome {
        if let Some(subprogram) = self.frame.subprogram {
            self.refer(op, " !dbg ", Node::Attribute(subprogram));
        }
        if let Some(count) = op.attribute("function_entry_count").filter(|_| !op.region(0).is_empty()) {
            self.refer(
                op,
                " !prof ",
                Node::Text(joined!("!{!\"function_entry_count\", i64 ", number(count) as i64, "}")),
            );
        }
        if let Some(hint) = op.attribute("vec_type_hint").map(Record) {
            let ty = hint.param("hint").as_type().or_else(|| hint.attribute("hint")?.as_type());
            let ty = self.types.get(ty.ok_or("its 'vec_type_hint' has no type")?)?;
            let node = joined!("!{", ty, " undef, i32 ", hint.number("is_signed"), "}");
            self.refer(op, " !vec_type_hint ", Node::Text(node));
        }
        for name in ["work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size"] {
            if let Some(sizes) = op.attribute(name) {
                put!(self.out, " !", name);
                self.refer(op, " ", attachments::integers("", sizes));
            }
        }
        Ok(())
    }

    /// Writes the label and the phis of a block of `function`.
    fn start_block(&mut self, function: Op<'a>, block: Block<'a>, is_entry: bool) -> Outcome {
        let facts = self.frame.layout.blocks[block.slot()];
        if !is_entry || matches!(facts.label, Label::Tag(_)) {
            put!(self.out, facts.label, ":\n");
        }
        for (position, argument) in block.arguments().enumerate().filter(|_| !is_entry) {
            let frame = &self.frame;
            put!(self.out, "  ", frame.name(argument), " = phi ", frame.ty(argument));
            let edges = std::iter::successors(facts.first_edge, |&edge| frame.layout.edges[edge].next);
            for (index, edge) in edges.map(|edge| &frame.layout.edges[edge]).enumerate() {
                let value = edge.values.get(position).map_or(b"poison".as_slice(), |value| frame.name(value));
                put!(self.out, when(index > 0, ","), " [ ", value, ", %", edge.from, " ]");
            }
            if let Some(place) = Place::of(argument.location(), frame.subprogram)? {
                self.refer(function, ", !dbg ", Node::Place(place));
            }
            put!(self.out, "\n");
        }
        Ok(())
    }

    fn detours(&mut self, block: Block<'a>) {
        let layout = &self.frame.layout;
        if layout.detours.is_empty() {
            return;
        }
        for (index, target) in block.successors().enumerate() {
            if let Some(&label) = layout.detours.get(&(block.slot(), index)) {
                put!(self.out, label, ":\n  br label %", layout.blocks[target.slot()].label, "\n");
            }
        }
    }
}
