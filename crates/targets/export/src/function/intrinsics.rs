//! Calls of the intrinsics that have ops. An op's arguments, as its `.td` orders them, are the intrinsic's.

use mlirs_dialects_llvm::llvm::{BitcastOp, FPExceptionBehavior, RoundingMode, StructType};
use mlirs_ir::{Attribute, Name, OpName, Type, Value};
use mlirs_spec::Part;

use super::plan::{Instruction, Property, attachment};
use crate::Outcome;
use crate::constant::Constant;
use crate::metadata::Node;
use crate::record::{items, number};
use crate::text::{Quoted, comma, joined, put, when};
use crate::types::{as_vector, mangle, mnemonic};
use crate::writer::Writer;

const MAX_CASTS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    /// A group of operands. The only one that may be empty is what a masked load gives for the lanes that are off.
    Operand(usize),
    /// These hold the slot of a property.
    Immediate(usize),
    Rounding(usize),
    Exceptions(usize),
    Scope(usize),
}

pub(super) struct Intrinsic {
    name: String,
    arguments: Vec<Argument>,
    overloads: &'static str,
    /// LLVM's intrinsic has no result, although the op has one.
    pub is_void: bool,
}

/// The types that are part of an intrinsic's name: `r` is the result, `f` each of its fields, a digit that argument.
fn overloads(name: &str) -> &'static str {
    match name {
        "coro.size" | "coro.align" | "stacksave" | "stepvector" | "vscale" | "masked.expandload"
        | "matrix.transpose" | "vector.interleave2" => "r",
        "assume" | "trap" | "debugtrap" | "ubsantrap" | "experimental.noalias.scope.decl" => "",
        _ if name.starts_with("coro.") => "",
        "frexp" => "f",
        "annotation" | "ptr.annotation" => "r2",
        "get.active.lane.mask"
        | "lrint"
        | "llrint"
        | "lround"
        | "llround"
        | "scmp"
        | "ucmp"
        | "masked.load"
        | "masked.gather"
        | "vector.extract"
        | "vp.load"
        | "vp.fpext"
        | "vp.fptrunc"
        | "vp.fptosi"
        | "vp.fptoui"
        | "vp.sitofp"
        | "vp.uitofp"
        | "vp.inttoptr"
        | "vp.ptrtoint"
        | "vp.sext"
        | "vp.zext"
        | "vp.trunc" => "r0",
        _ if name.starts_with("experimental.constrained.") => "r0",
        "vector.insert" | "matrix.column.major.load" => "r1",
        "experimental.vp.strided.load" | "matrix.multiply" => "r01",
        "ldexp" | "powi" | "ptrmask" | "vp.store" | "var.annotation" | "masked.store" | "masked.scatter" => "01",
        "memset" | "memset.inline" | "matrix.column.major.store" => "02",
        "memcpy" | "memcpy.inline" | "memmove" | "experimental.vp.strided.store" => "012",
        "invariant.start" | "vp.merge" | "vp.select" | "vector.reduce.fadd" | "vector.reduce.fmul" => "1",
        _ if name.starts_with("vp.reduce.") => "1",
        "invariant.end" => "2",
        _ => "0",
    }
}

impl Intrinsic {
    pub fn new(op: OpName) -> Self {
        let name = op.short_name().trim_start_matches("intr.");
        let argument = |spec: &mlirs_spec::OpSpec, part: Part| match part {
            Part::Operand(group) => (spec.operands[usize::from(group)].name != "op_bundle_operands")
                .then_some(Argument::Operand(group.into())),
            Part::Property(index) => {
                let property = spec.properties[usize::from(index)].name.as_str();
                let slot = op.property_slot(Name::new(property))?;
                match property {
                    "roundingmode" => Some(Argument::Rounding(slot)),
                    "fpExceptionBehavior" => Some(Argument::Exceptions(slot)),
                    "scope" => Some(Argument::Scope(slot)),
                    "fastmathFlags" | "alignment" | "arg_attrs" | "res_attrs" | "op_bundle_sizes"
                    | "op_bundle_tags" => None,
                    _ => attachment(property).is_none().then_some(Argument::Immediate(slot)),
                }
            }
            _ => None,
        };
        let arguments = op.spec().map(|spec| spec.arguments.iter().filter_map(|&part| argument(spec, part)).collect());
        Self {
            name: match name {
                "vastart" | "vaend" | "vacopy" => format!("llvm.va_{}", &name["va".len()..]),
                _ => format!("llvm.{name}"),
            },
            arguments: arguments.unwrap_or_default(),
            overloads: overloads(name),
            is_void: name == "coro.end",
        }
    }
}

/// The type of an argument, unless it is metadata.
fn type_of(inst: Instruction<'_>, argument: Argument) -> Option<Type> {
    match argument {
        Argument::Operand(group) => {
            inst.op.operand_group(group).first().or(inst.op.results().first()).map(|value| value.ty())
        }
        Argument::Immediate(slot) => {
            inst.properties[slot]?.ty().map(|ty| if ty == Type::INDEX { Type::I64 } else { ty })
        }
        _ => None,
    }
}

impl<'a> Writer<'a, '_> {
    pub(super) fn intrinsic(&mut self, inst: Instruction<'a>) -> Outcome {
        let (op, intrinsic) = (inst.op, inst.plan.intrinsic.as_ref().ok_or("it is not an intrinsic")?);
        put!(self.out, "call");
        self.fastmath(inst);
        put!(self.out, " ");
        self.result_attributes(inst.get(Property::ResultAttributes))?;
        self.intrinsic_name(inst, intrinsic)?;
        let (attributes, alignment) = (items(inst.get(Property::ArgumentAttributes)), inst.number(Property::Alignment));
        let mut needs_alignment = alignment != 0;
        for (index, &argument) in intrinsic.arguments.iter().enumerate() {
            let property = |slot: usize| inst.properties[slot].ok_or("a property is missing");
            let ty = type_of(inst, argument);
            put!(self.out, comma(index), ty.map_or(Ok(b"metadata".as_slice()), |ty| self.types.get(ty))?);
            self.parameter_attributes(attributes, index)?;
            // The address of a masked access is its last operand before the mask.
            let is_address = |ty| mnemonic(as_vector(ty).map_or(ty, |vector| vector.0)) == "ptr";
            if needs_alignment && ty.is_some_and(is_address) && (index > 0 || !op.results().is_empty()) {
                put!(self.out, " align ", alignment);
                needs_alignment = false;
            }
            put!(self.out, " ");
            match argument {
                Argument::Operand(group) => {
                    let mut value = op.operand_group(group).first();
                    if intrinsic.name.starts_with("llvm.lifetime.") {
                        value = value.map(without_casts);
                    }
                    put!(self.out, value.map_or(b"poison".as_slice(), |value| self.frame.name(value)));
                }
                Argument::Immediate(slot) => {
                    let ty = ty.ok_or("a property has no type")?;
                    Constant::from_attribute(property(slot)?, ty)?.write(ty, &mut self.types, &mut self.out)?;
                }
                Argument::Rounding(slot) => {
                    let mode = RoundingMode::from_value(number(property(slot)?)).map_or("", |mode| mode.as_str());
                    put!(self.out, "!\"round.", mode, "\"");
                }
                Argument::Exceptions(slot) => {
                    let behavior = FPExceptionBehavior::from_value(number(property(slot)?));
                    put!(self.out, "!\"fpexcept.", behavior.map_or("", |behavior| behavior.as_str()), "\"");
                }
                Argument::Scope(slot) => self.refer(op, "", Node::Attribute(Attribute::array(&[property(slot)?]))),
            }
        }
        put!(self.out, ")", when(matches!(intrinsic.arguments.last(), Some(Argument::Exceptions(_))), " strictfp"));
        self.bundles(inst);
        Ok(())
    }

    /// Writes the result's type, the mangled name and `(`, and declares the intrinsic. LLVM adds its attributes.
    fn intrinsic_name(&mut self, inst: Instruction<'a>, intrinsic: &Intrinsic) -> Outcome {
        let result = inst.op.results().first().map(|result| result.ty());
        self.scratch.clear();
        put!(self.scratch, intrinsic.name.as_str());
        for overload in intrinsic.overloads.bytes() {
            let one = match overload {
                b'r' | b'f' => result,
                digit => intrinsic.arguments.get(usize::from(digit - b'0')).and_then(|&own| type_of(inst, own)),
            };
            let fields =
                one.and_then(Type::downcast::<StructType>).filter(|_| overload == b'f').map(StructType::fields);
            for &ty in fields.unwrap_or(one.as_slice()) {
                put!(self.scratch, ".");
                mangle(&mut self.scratch, ty);
            }
        }
        let start = self.out.len();
        self.return_type(inst.op);
        if self.scratch.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_')) {
            put!(self.out, " @", &self.scratch, "(");
        } else {
            put!(self.out, " @", Quoted(&self.scratch), "(");
        }
        if !self.declared.contains(&self.scratch) {
            let mut declaration = joined!("\ndeclare ", &self.out[start..]);
            for (index, &argument) in intrinsic.arguments.iter().enumerate() {
                let ty = type_of(inst, argument).map_or(Ok(b"metadata".as_slice()), |ty| self.types.get(ty))?;
                put!(declaration, comma(index), ty);
            }
            put!(declaration, ")\n");
            self.declared.insert(self.scratch.clone());
            self.intrinsics.push((self.scratch.clone(), declaration));
        }
        Ok(())
    }
}

/// A lifetime marker must name the `alloca` itself, and a `bitcast` of a pointer changes nothing.
fn without_casts<'a>(pointer: Value<'a>) -> Value<'a> {
    let source = |value: &Value<'a>| Some(value.defining_op().filter(|op| op.is::<BitcastOp<'_>>())?.operand(0));
    // In a block that is never reached, casts may form a cycle.
    std::iter::successors(Some(pointer), source).take(MAX_CASTS).last().unwrap_or(pointer)
}
