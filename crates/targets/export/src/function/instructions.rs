//! Instructions other than calls.

use hashbrown::HashMap;
use mlirs_dialects_llvm::llvm::{
    ArrayType, AtomicBinOp, AtomicOrdering, FCmpPredicate, GEPIndex, GEPOp, ICmpPredicate,
};
use mlirs_ir::{Attribute, Op};

use super::layout::for_each_edge;
use super::plan::{Instruction, Kind, Property};
use crate::Outcome;
use crate::record::Properties;
use crate::text::{Quoted, comma, put, when};
use crate::types::{address_space, as_vector, is_float_like};
use crate::writer::Writer;

pub(crate) fn overflow_flags(bits: u64) -> &'static str {
    ["", " nsw", " nuw", " nuw nsw"][bits as usize & 3]
}

pub(crate) fn gep_flags(bits: u64) -> &'static str {
    ["", " inbounds", " nusw", " inbounds", " nuw", " inbounds nuw", " nusw nuw", " inbounds nuw"][bits as usize & 7]
}

/// The keyword of a predicate of `icmp` or `fcmp`.
pub(crate) fn predicate(instruction: &str, value: u64) -> &'static str {
    match instruction {
        "icmp" => ICmpPredicate::from_value(value).map_or("", |predicate| predicate.as_str()),
        _ => FCmpPredicate::from_value(value).map_or("", |predicate| predicate.as_str().trim_start_matches('_')),
    }
}

fn ordering(value: u64) -> &'static str {
    AtomicOrdering::from_value(value).map_or("", |ordering| ordering.as_str())
}

impl<'a> Writer<'a, '_> {
    pub(super) fn instruction(&mut self, inst: Instruction<'a>) -> Outcome {
        let (op, name) = (inst.op, inst.plan.name);
        if inst.plan.kind == Kind::DebugRecord {
            return self.debug_record(op);
        }
        match self.frame.result(op) {
            Some(result) => put!(self.out, "  ", self.frame.name(result), " = "),
            None => put!(self.out, "  "),
        }
        match inst.plan.kind {
            Kind::Binary | Kind::Compare => {
                self.opcode(inst);
                if inst.plan.kind == Kind::Compare {
                    put!(self.out, " ", predicate(name, inst.number(Property::Predicate)));
                }
                put!(self.out, " ", self.frame.typed(op.operand(0)), ", ", self.frame.name(op.operand(1)));
            }
            Kind::Cast => {
                // LLVM has no widening or narrowing that keeps the type.
                if op.operand(0).ty() == op.result(0).ty() {
                    put!(self.out, "bitcast")
                } else {
                    self.opcode(inst)
                }
                put!(self.out, " ", self.frame.typed(op.operand(0)), " to ", self.frame.ty(op.result(0)));
            }
            Kind::Plain | Kind::ExtractValue | Kind::InsertValue | Kind::Shuffle | Kind::VaArg => self.plain(inst)?,
            Kind::Alloca | Kind::Address | Kind::Load | Kind::Store => self.memory(inst)?,
            Kind::AtomicUpdate | Kind::CompareExchange | Kind::Fence => self.atomic(inst),
            Kind::Call | Kind::Invoke | Kind::NamedIntrinsic => self.call(inst)?,
            Kind::Assembly => self.assembly(op)?,
            Kind::Intrinsic => self.intrinsic(inst)?,
            Kind::LandingPad => {
                put!(self.out, "landingpad ", self.frame.ty(op.result(0)), when(op.has("cleanup"), " cleanup"));
                for clause in op.operands() {
                    if self.frame.name(clause).starts_with(b"%") {
                        return Err("a clause is not a constant".into());
                    }
                    put!(
                        self.out,
                        if clause.ty().is::<ArrayType>() { " filter " } else { " catch " },
                        self.frame.typed(clause)
                    );
                }
            }
            _ => self.terminator(op, inst.plan.kind)?,
        }
        self.attachments(inst)?;
        put!(self.out, "\n");
        Ok(())
    }

    /// Writes the instruction's name and flags.
    fn opcode(&mut self, inst: Instruction<'a>) {
        put!(self.out, inst.plan.name);
        if !inst.properties.is_empty() {
            put!(self.out, overflow_flags(inst.number(Property::Overflow)));
            for (property, word) in
                [(Property::Exact, " exact"), (Property::Disjoint, " disjoint"), (Property::NonNegative, " nneg")]
            {
                if inst.has(property) {
                    put!(self.out, word);
                }
            }
            self.fastmath(inst);
        }
    }

    pub(super) fn fastmath(&mut self, inst: Instruction<'a>) {
        let bits = inst.number(Property::Fastmath);
        if bits == 0 || (inst.plan.kind != Kind::Compare && !inst.op.results().types().any(is_float_like)) {
            return;
        }
        if bits == 127 {
            return put!(self.out, " fast");
        }
        for (bit, word) in [" nnan", " ninf", " nsz", " arcp", " contract", " afn", " reassoc"].into_iter().enumerate()
        {
            put!(self.out, when(bits >> bit & 1 != 0, word));
        }
    }

    fn plain(&mut self, inst: Instruction<'a>) -> Outcome {
        let op = inst.op;
        self.opcode(inst);
        for (index, operand) in op.operands().enumerate() {
            put!(self.out, if index > 0 { ", " } else { " " }, self.frame.typed(operand));
        }
        match inst.plan.kind {
            Kind::VaArg => put!(self.out, ", ", self.frame.ty(op.result(0))),
            Kind::Shuffle => {
                let mask = op.attribute("mask").and_then(Attribute::as_dense_array).ok_or("it has no mask")?;
                if as_vector(op.result(0).ty()).is_some_and(|vector| vector.2) {
                    put!(self.out, ", <vscale x ", mask.len(), " x i32> zeroinitializer");
                    return Ok(());
                }
                put!(self.out, ", <", mask.len(), " x i32> <");
                for (index, lane) in mask.integers().enumerate() {
                    put!(self.out, comma(index), "i32 ");
                    if lane < 0 { put!(self.out, "poison") } else { put!(self.out, lane) }
                }
                put!(self.out, ">");
            }
            Kind::ExtractValue | Kind::InsertValue => {
                let path =
                    inst.get(Property::Position).and_then(Attribute::as_dense_array).filter(|path| !path.is_empty());
                path.ok_or("its position is empty")?.integers().for_each(|index| put!(self.out, ", ", index));
            }
            _ => {}
        }
        Ok(())
    }

    fn memory(&mut self, inst: Instruction<'a>) -> Outcome {
        let (op, frame) = (inst.op, &self.frame);
        let element = || inst.get(Property::ElementType).and_then(Attribute::as_type).ok_or("it has no element type");
        match inst.plan.kind {
            Kind::Alloca => {
                put!(self.out, "alloca ", when(inst.has(Property::Inalloca), "inalloca "), self.types.get(element()?)?);
                if frame.typed(op.operand(0)) != b"i32 1" {
                    put!(self.out, ", ", frame.typed(op.operand(0)));
                }
                self.alignment(inst);
                if let space @ 1.. = address_space(op.result(0).ty()) {
                    put!(self.out, ", addrspace(", space, ")");
                }
            }
            Kind::Address => {
                put!(
                    self.out,
                    "getelementptr",
                    gep_flags(inst.number(Property::NoWrap)),
                    " ",
                    self.types.get(element()?)?
                );
                put!(self.out, ", ", frame.typed(op.operand(0)));
                for index in op.downcast::<GEPOp<'_>>().into_iter().flat_map(GEPOp::indices) {
                    match index {
                        GEPIndex::Constant(index) => put!(self.out, ", i32 ", index),
                        GEPIndex::Value(index) => put!(self.out, ", ", frame.typed(index)),
                    }
                }
            }
            kind => {
                let order = inst.number(Property::Ordering);
                put!(
                    self.out,
                    inst.plan.name,
                    when(order != 0, " atomic"),
                    when(inst.has(Property::Volatile), " volatile")
                );
                if kind == Kind::Load {
                    put!(self.out, " ", frame.ty(op.result(0)), ", ", frame.typed(op.operand(0)));
                } else {
                    put!(self.out, " ", frame.typed(op.operand(0)), ", ", frame.typed(op.operand(1)));
                }
                if order != 0 {
                    self.synchronization(inst, &[order]);
                }
                self.alignment(inst);
            }
        }
        Ok(())
    }

    /// With no alignment, LLVM takes the type's from the data layout.
    fn alignment(&mut self, inst: Instruction<'a>) {
        if let bytes @ 1.. = inst.number(Property::Alignment) {
            put!(self.out, ", align ", bytes);
        }
    }

    fn synchronization(&mut self, inst: Instruction<'a>, orders: &[u64]) {
        if let Some(scope) = inst.get(Property::SyncScope).and_then(Attribute::as_bytes) {
            put!(self.out, " syncscope(", Quoted(scope), ")");
        }
        orders.iter().for_each(|&order| put!(self.out, " ", ordering(order)));
    }

    fn atomic(&mut self, inst: Instruction<'a>) {
        let op = inst.op;
        put!(self.out, inst.plan.name, when(op.has("weak"), " weak"), when(inst.has(Property::Volatile), " volatile"));
        if inst.plan.kind == Kind::AtomicUpdate {
            let operation = AtomicBinOp::from_value(op.number("bin_op")).map_or("", |operation| operation.as_str());
            put!(self.out, " ", operation.trim_start_matches('_'));
        }
        for (index, operand) in op.operands().enumerate() {
            put!(self.out, if index > 0 { ", " } else { " " }, self.frame.typed(operand));
        }
        match inst.plan.kind {
            Kind::CompareExchange => {
                self.synchronization(inst, &[op.number("success_ordering"), op.number("failure_ordering")])
            }
            _ => self.synchronization(inst, &[inst.number(Property::Ordering)]),
        }
        self.alignment(inst);
    }

    fn terminator(&mut self, op: Op<'a>, kind: Kind) -> Outcome {
        let frame = &self.frame;
        let target = |index| frame.layout.target(op, index);
        match kind {
            Kind::Branch => put!(self.out, "br label %", target(0)),
            Kind::ConditionalBranch => {
                put!(self.out, "br ", frame.typed(op.operand(0)), ", label %", target(0), ", label %", target(1));
            }
            Kind::Switch => {
                put!(self.out, "switch ", frame.typed(op.operand(0)), ", label %", target(0), " [\n");
                let cases = op.attribute("case_values").and_then(Attribute::as_dense);
                for (case, index) in cases.iter().flat_map(|cases| cases.values()).zip(1..op.successors().len()) {
                    let case = case.as_wide_int().ok_or("a case is not an integer")?;
                    put!(self.out, "    ", frame.ty(op.operand(0)), " ", &case, ", label %", target(index), "\n");
                }
                put!(self.out, "  ]");
            }
            Kind::IndirectBranch => {
                let (mut passed, mut is_ambiguous) = (HashMap::new(), false);
                for_each_edge(op, kind, |index, values| {
                    is_ambiguous |= *passed.entry(op.successor(index).slot()).or_insert(values.ids()) != values.ids();
                });
                if is_ambiguous {
                    return Err("it passes different values to the same block".into());
                }
                put!(self.out, "indirectbr ", frame.typed(op.operand(0)), ", [");
                (0..op.successors().len()).for_each(|index| put!(self.out, comma(index), "label %", target(index)));
                put!(self.out, "]");
            }
            _ => put!(self.out, "ret ", op.operands().first().map_or(b"void".as_slice(), |value| frame.typed(value))),
        }
        Ok(())
    }
}
