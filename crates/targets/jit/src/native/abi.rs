//! The x86-64 System V calling convention: which register or stack slot each argument takes.
//!
//! As in LLVM, a front end has already turned C's structs into scalars or `byval` pointers, so an aggregate is simply
//! passed field by field. Cranelift is given only registers and whole stack words, which keeps every offset known here.
//!
//! Where LLVM's way depends on the processor, or needs a register that Cranelift cannot name, the convention is private:
//! the module's functions agree on it, but a library would not.

use std::rc::Rc;

use cranelift_codegen::ir::{self, AbiParam, Signature, types};
use cranelift_codegen::isa::CallConv;
use mlirs_dialects_llvm::llvm::{CConv, FuncOp};
use mlirs_ir::{AttrKind, Attribute, Op, Type};

use super::Attempt;
use super::layout::{self, Layout, Layouts, Scalar, Shape};

pub(super) const INTEGER_REGISTERS: usize = 6;
pub(super) const FLOAT_REGISTERS: usize = 8;
/// The argument registers, as a variadic function saves them.
pub(super) const REGISTER_AREA_SIZE: u64 = (8 * INTEGER_REGISTERS + 16 * FLOAT_REGISTERS) as u64;
pub(super) const STACK_ALIGNMENT: u64 = 16;
pub(super) const INTEGER_RESULT_REGISTERS: usize = 3;
const FLOAT_RESULT_REGISTERS: usize = 2;
/// LLVM has two more, which Cranelift lacks.
const LLVM_FLOAT_RESULT_REGISTERS: usize = 4;
/// No processor has result registers for more bytes or scalars than this.
const MAX_RESULT_SIZE: u64 = 1 << 10;
const MAX_STACK_BYTES: u64 = 1 << 24;

/// What travels in one register, or an `i128` in two.
#[derive(Clone)]
pub(super) enum Word {
    Scalar(Scalar),
    /// A vector of at most 16 bytes.
    Packed(Rc<Layout>),
    /// A vector of this many `i1`, whose lanes are widened to fill 16 bytes.
    Mask(usize),
}

impl Word {
    pub(super) fn machine_type(&self) -> ir::Type {
        match self {
            Self::Scalar(Scalar::Int(..=64)) => types::I64,
            Self::Scalar(Scalar::F16 | Scalar::BF16) => types::F32,
            Self::Scalar(scalar) => scalar.machine_type(),
            Self::Packed(vector) if vector.size <= 8 => types::F64,
            Self::Packed(_) | Self::Mask(_) => types::I64X2,
        }
    }

    pub(super) fn part_count(&self) -> usize {
        match self {
            Self::Scalar(_) => 1,
            Self::Packed(vector) => vector.part_count as usize,
            Self::Mask(count) => *count,
        }
    }

    /// Returns whether LLVM uses the same words.
    fn all_of(layout: &Rc<Layout>, words: &mut Vec<Self>) -> Attempt<bool> {
        let parts = layout.parts()?;
        let mut is_standard = true;
        match &layout.shape {
            Shape::Number { .. } => words.push(Self::Scalar(parts[0].scalar)),
            Shape::Vector { lane, count: 2 | 4 | 8 | 16 } if lane.ty == Type::I1 => words.push(Self::Mask(parts.len())),
            Shape::Vector { lane, count: count @ 2.. } if layout.size <= 16 => {
                words.push(Self::Packed(layout.clone()));
                is_standard = lane.packed_bits().is_none() && (count.is_power_of_two() || lane.size == 4);
            }
            _ if parts.is_empty() => {}
            shape => {
                is_standard = !matches!(shape, Shape::Vector { .. }) || layout.size <= 8;
                for index in 0..layout.field_count() {
                    is_standard &= Self::all_of(&layout.field(index)?.layout, words)?;
                }
            }
        }
        Ok(is_standard)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Location {
    /// From this integer register on.
    Integer(usize),
    Float(usize),
    /// This many bytes into the stack arguments.
    Stack(u32),
}

pub(super) enum Passing {
    Words {
        words: Vec<(Word, Location)>,
        is_signed: bool,
    },
    /// The argument is a pointer, and what it points to is copied to the stack.
    Copy {
        offset: u32,
        size: u32,
        alignment: u64,
    },
}

pub(super) enum Returning {
    Words(Vec<Word>),
    /// Through a pointer that is passed first, and returned.
    Memory(Rc<Layout>),
    /// The function has an `sret` argument, which it must also return.
    Argument,
}

/// How one function, or one call, passes its values.
pub(super) struct Convention {
    pub(super) arguments: Vec<Passing>,
    pub(super) result: Returning,
    /// The integer register that says where the result goes.
    pub(super) result_register: Option<usize>,
    /// What makes it private, if it is.
    pub(super) peculiarity: Option<String>,
    pub(super) integer_count: usize,
    pub(super) float_types: Vec<ir::Type>,
    pub(super) stack_bytes: u32,
}

/// An attribute of an argument or result. `list` is `arg_attrs` or `res_attrs`.
pub(super) fn parameter_attribute(op: Op<'_>, list: &str, index: usize, name: &str) -> Option<Attribute> {
    let AttrKind::Dictionary(entries) = op.attribute(list)?.as_array()?.get(index)?.kind() else { return None };
    entries.iter().find(|entry| entry.name == name).map(|entry| entry.value)
}

impl Convention {
    pub(super) fn of_function(function: FuncOp<'_>, layouts: &mut Layouts) -> Attempt<Self> {
        let signature = function.signature();
        let result = signature.results().first().copied();
        Self::new(function.c_conv(), signature.params().iter().copied(), result, &[*function], layouts)
    }

    /// The arguments' attributes are looked for on each of `ops`.
    pub(super) fn new(
        kind: CConv,
        arguments: impl Iterator<Item = Type>,
        result: Option<Type>,
        ops: &[Op<'_>],
        layouts: &mut Layouts,
    ) -> Attempt<Self> {
        let attribute = |index, name| ops.iter().find_map(|&op| parameter_attribute(op, "arg_attrs", index, name));
        let mut this = Self {
            arguments: Vec::new(),
            result: Returning::Words(Vec::new()),
            result_register: None,
            peculiarity: None,
            integer_count: 0,
            float_types: Vec::new(),
            stack_bytes: 0,
        };
        if !matches!(kind, CConv::C | CConv::Fast | CConv::X8664SysV) {
            this.make_private(|| format!("calling convention '{}'", kind.as_str()));
        }
        if let Some(ty) = result {
            this.plan_result(layouts.of(ty)?)?;
        }
        for (index, ty) in arguments.enumerate() {
            if result.is_none() && index < 2 && attribute(index, "llvm.sret").is_some() {
                this.result = Returning::Argument;
                this.result_register = Some(this.integer_count);
            }
            for name in ["llvm.nest", "llvm.inalloca", "llvm.preallocated"] {
                if attribute(index, name).is_some() {
                    this.make_private(|| format!("an argument with '{name}'"));
                }
            }
            let passing = match attribute(index, "llvm.byval").and_then(Attribute::as_type) {
                Some(pointee) => {
                    let alignment = attribute(index, "llvm.align").and_then(Attribute::as_i64);
                    this.plan_copy(&*layouts.of(pointee)?, alignment)?
                }
                None => this.plan_words(&layouts.of(ty)?, attribute(index, "llvm.signext").is_some())?,
            };
            this.arguments.push(passing);
        }
        Ok(this)
    }

    fn make_private(&mut self, why: impl FnOnce() -> String) {
        self.peculiarity.get_or_insert_with(why);
    }

    /// Fails if the convention is private, for a function that a library may define or call.
    pub(super) fn check_is_standard(&self) -> Attempt {
        match &self.peculiarity {
            Some(what) => Err(format!("cannot be compiled: {what} cannot be used with a library's code")),
            None => Ok(()),
        }
    }

    fn plan_result(&mut self, layout: Rc<Layout>) -> Attempt {
        if layout.part_count <= MAX_RESULT_SIZE && layout.size <= MAX_RESULT_SIZE {
            let mut words = Vec::new();
            let is_standard = Word::all_of(&layout, &mut words)?;
            let types = || words.iter().map(Word::machine_type);
            let integers: usize = types().filter(|ty| ty.is_int()).map(|ty| ty.bytes() as usize / 8).sum();
            let floats = types().filter(|ty| !ty.is_int()).count();
            // Halves and vectors do not share the extra registers with `f32` and `f64`, so a mix may take four more.
            let is_plain =
                words.iter().all(|word| matches!(word, Word::Scalar(Scalar::Int(_) | Scalar::F32 | Scalar::F64)));
            let llvm_floats = LLVM_FLOAT_RESULT_REGISTERS + if is_plain { 0 } else { 2 };
            let integers_fit = integers <= INTEGER_RESULT_REGISTERS;
            if !is_standard || (integers_fit && (FLOAT_RESULT_REGISTERS + 1..=llvm_floats).contains(&floats)) {
                self.make_private(|| format!("a result of type '{}'", layout.ty));
            }
            if integers_fit && floats <= FLOAT_RESULT_REGISTERS {
                self.result = Returning::Words(words);
                return Ok(());
            }
        }
        self.result = Returning::Memory(layout);
        self.result_register = Some(0);
        self.integer_count = 1;
        Ok(())
    }

    fn plan_copy(&mut self, pointee: &Layout, asked: Option<i64>) -> Attempt<Passing> {
        let alignment = match asked {
            Some(asked) => layout::alignment(Some(asked), pointee)?.min(asked.max(1) as u64),
            None => pointee.alignment,
        };
        if alignment > STACK_ALIGNMENT {
            self.make_private(|| format!("a 'byval' argument that is aligned to {alignment} bytes"));
        }
        let offset = self.take_stack(pointee.size.max(1), alignment.min(STACK_ALIGNMENT))?;
        Ok(Passing::Copy { offset, size: pointee.size as u32, alignment })
    }

    fn plan_words(&mut self, layout: &Rc<Layout>, is_signed: bool) -> Attempt<Passing> {
        let mut words = Vec::new();
        let mut is_standard = Word::all_of(layout, &mut words)?;
        let mut placed = Vec::with_capacity(words.len());
        for word in words {
            let location = self.place(&word)?;
            // LLVM keeps the halves of a wide integer together only for an `i128` that is an argument by itself.
            let is_wide_on_stack = word.machine_type() == types::I128 && matches!(location, Location::Stack(_));
            is_standard &= !is_wide_on_stack || layout.ty.integer_width() == Some(128);
            placed.push((word, location));
        }
        if !is_standard {
            self.make_private(|| format!("an argument of type '{}'", layout.ty));
        }
        Ok(Passing::Words { words: placed, is_signed })
    }

    fn place(&mut self, word: &Word) -> Attempt<Location> {
        let ty = word.machine_type();
        let size = if let Word::Scalar(_) = word { ty.bytes().max(8) as usize } else { 16 };
        if ty.is_int() && self.integer_count + size / 8 <= INTEGER_REGISTERS {
            self.integer_count += size / 8;
            Ok(Location::Integer(self.integer_count - size / 8))
        } else if !ty.is_int() && self.float_types.len() < FLOAT_REGISTERS {
            self.float_types.push(ty);
            Ok(Location::Float(self.float_types.len() - 1))
        } else {
            self.take_stack(size as u64, size as u64).map(Location::Stack)
        }
    }

    fn take_stack(&mut self, size: u64, alignment: u64) -> Attempt<u32> {
        let start = u64::from(self.stack_bytes).next_multiple_of(alignment);
        let end = (start + size).next_multiple_of(8);
        if end > MAX_STACK_BYTES {
            return Err(format!("has arguments that are larger than the limit of {MAX_STACK_BYTES} bytes"));
        }
        self.stack_bytes = end as u32;
        Ok(start as u32)
    }

    /// A signature with the result, and no parameters yet.
    pub(super) fn signature(&self) -> Signature {
        let mut signature = Signature::new(CallConv::SystemV);
        signature.returns = match &self.result {
            Returning::Words(words) => words.iter().map(|word| AbiParam::new(word.machine_type())).collect(),
            Returning::Memory(_) | Returning::Argument => vec![AbiParam::new(types::I64)],
        };
        signature
    }

    /// The same, for a function that makes tail calls, which Cranelift allows only in a convention of its own.
    ///
    /// Given no stack arguments, that differs from C's only in the order of the integer result registers.
    pub(super) fn tail_signature(&self) -> Signature {
        let mut signature = self.signature();
        signature.call_conv = CallConv::Tail;
        signature.returns.retain(|result| !result.value_type.is_int());
        signature.returns.extend([AbiParam::new(types::I64); INTEGER_RESULT_REGISTERS]);
        signature
    }
}
