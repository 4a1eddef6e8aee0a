//! Calls, invokes and inline assembly.

use mlirs_dialects_llvm::llvm::TailCallKind;
use mlirs_ir::{Attribute, Dictionary, Op, Value};

use super::plan::{Instruction, Kind, Property};
use crate::record::{Properties, items};
use crate::text::{Quoted, comma, put, when};
use crate::types::address_space;
use crate::writer::Writer;
use crate::{Outcome, attributes};

/// The intrinsics that take any number of arguments, and how many come before those.
const VARIADIC_INTRINSICS: &[(&str, usize)] = &[
    ("llvm.coro.end.async", 2),
    ("llvm.coro.suspend.async", 3),
    ("llvm.coro.suspend.retcon", 0),
    ("llvm.experimental.deoptimize", 0),
    ("llvm.experimental.gc.statepoint", 5),
    ("llvm.experimental.guard", 1),
    ("llvm.experimental.patchpoint", 4),
    ("llvm.experimental.stackmap", 2),
    ("llvm.fake.use", 0),
    ("llvm.icall.branch.funnel", 0),
    ("llvm.localescape", 0),
];

impl<'a> Writer<'a, '_> {
    fn tail_marker(&mut self, kind: u64) {
        if let Some(kind) = TailCallKind::from_value(kind).filter(|_| kind != 0) {
            put!(self.out, kind.as_str(), " ");
        }
    }

    pub(super) fn return_type(&mut self, op: Op<'a>) {
        put!(self.out, self.frame.result(op).map_or(b"void".as_slice(), |result| self.frame.ty(result)));
    }

    /// Writes the argument at `index`, after a comma if it is not the first.
    pub(super) fn argument(&mut self, value: Value<'a>, index: usize, attributes: &[Attribute]) -> Outcome {
        put!(self.out, comma(index), self.frame.ty(value));
        self.parameter_attributes(attributes, index)?;
        put!(self.out, " ", self.frame.name(value));
        Ok(())
    }

    pub(super) fn call(&mut self, inst: Instruction<'a>) -> Outcome {
        let (op, kind) = (inst.op, inst.plan.kind);
        let mut arguments = op.operand_group(0);
        let callee = match kind {
            // LLVM declares an intrinsic at its first call, and adds the types of an overloaded one to its name.
            Kind::NamedIntrinsic => {
                let name = op.attribute("intrin").and_then(Attribute::as_name);
                Some(name.filter(|name| name.as_bytes().starts_with(b"llvm.")).ok_or("it names no intrinsic")?)
            }
            _ => inst.get(Property::Callee).and_then(Attribute::as_flat_symbol_ref),
        };
        let pointer = if callee.is_none() { arguments.next() } else { None };
        self.tail_marker(inst.number(Property::TailCall));
        put!(self.out, if kind == Kind::Invoke { "invoke" } else { "call" });
        self.fastmath(inst);
        put!(self.out, " ");
        attributes::convention(&mut self.out, inst.number(Property::Convention));
        self.result_attributes(inst.get(Property::ResultAttributes))?;
        if let Some(space @ 1..) = pointer.map(|pointer| address_space(pointer.ty())) {
            put!(self.out, "addrspace(", space, ") ");
        }
        let variadic_type = inst.get(Property::CalleeType).and_then(Attribute::as_type);
        match variadic_type {
            Some(ty) => put!(self.out, self.types.get(ty)?),
            None => self.return_type(op),
        }
        if let Some(name) = callee.filter(|_| kind == Kind::NamedIntrinsic)
            && let Some(&(_, fixed)) = VARIADIC_INTRINSICS.iter().find(|(stem, _)| name.as_str().starts_with(stem))
        {
            put!(self.out, " (");
            arguments.take(fixed).for_each(|argument| put!(self.out, self.frame.ty(argument), ", "));
            put!(self.out, "...)");
        }
        match (callee, pointer) {
            (Some(name), _) => put!(self.out, " @", name, "("),
            (_, pointer) => put!(self.out, " ", self.frame.name(pointer.ok_or("it has no callee")?), "("),
        }
        let (attributes, count) = (items(inst.get(Property::ArgumentAttributes)), arguments.len());
        for (index, argument) in arguments.enumerate() {
            self.argument(argument, index, attributes)?;
        }
        // A `musttail` call in a variadic function passes that function's other arguments on.
        if variadic_type.is_some() && inst.number(Property::TailCall) == TailCallKind::MustTail.value() {
            put!(self.out, comma(count), "...");
        }
        put!(self.out, ")");
        attributes::of_callee(&mut self.out, op);
        self.bundles(inst);
        if kind == Kind::Invoke {
            put!(
                self.out,
                " to label %",
                self.frame.layout.target(op, 0),
                " unwind label %",
                self.frame.layout.target(op, 1)
            );
        }
        Ok(())
    }

    pub(super) fn bundles(&mut self, inst: Instruction<'a>) {
        let tags = items(inst.get(Property::BundleTags));
        let Some(spec) = inst.op.name().spec().filter(|_| !tags.is_empty()) else { return };
        put!(self.out, " [ ");
        for (index, (tag, values)) in tags.iter().zip(inst.op.operand_lists(spec.operands.len() - 1)).enumerate() {
            put!(self.out, comma(index), Quoted(tag.as_bytes().unwrap_or_default()), "(");
            values.enumerate().for_each(|(index, value)| put!(self.out, comma(index), self.frame.typed(value)));
            put!(self.out, ")");
        }
        put!(self.out, " ]");
    }

    pub(super) fn assembly(&mut self, op: Op<'a>) -> Outcome {
        self.tail_marker(op.number("tail_call_kind"));
        put!(self.out, "call ");
        self.return_type(op);
        put!(
            self.out,
            " asm",
            when(op.has("has_side_effects"), " sideeffect"),
            when(op.has("is_align_stack"), " alignstack")
        );
        put!(self.out, when(op.number("asm_dialect") == 1, " inteldialect"));
        let [code, constraints] = ["asm_string", "constraints"].map(|name| Quoted(op.text(name).unwrap_or_default()));
        put!(self.out, " ", code, ", ", constraints, "(");
        let attributes = items(op.attribute("operand_attrs"));
        for (index, operand) in op.operands().enumerate() {
            put!(self.out, comma(index), self.frame.ty(operand));
            let pointee =
                attributes.get(index).and_then(|own| own.downcast::<Dictionary>()?.get("elementtype")?.as_type());
            if let Some(pointee) = pointee {
                put!(self.out, " elementtype(", self.types.get(pointee)?, ")");
            }
            put!(self.out, " ", self.frame.name(operand));
        }
        put!(self.out, ")");
        Ok(())
    }
}
