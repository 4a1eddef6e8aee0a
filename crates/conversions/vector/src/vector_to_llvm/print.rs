//! `vector.print`, as calls of the runner's functions.

use mlirs::dialects::llvm;
use mlirs::dialects::vector::{PrintOp, PrintPunctuation, shape_of};
use mlirs::lower::{BuildLlvm, BuildOps, LlvmRewriter};
use mlirs::pass::{ConversionRewriter, Failure, PatternResult};
use mlirs::{Attribute, Name, OpId, Result, Signedness, Type, ValueId};

use super::flat::{self, lane_count};
use super::{Lowered, require};

pub(super) fn print(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> Lowered {
    let view = rewriter.view::<PrintOp>(op).expect("the pattern is for this op");
    let punctuation = view.punctuation();
    if let Some(text) = view.string_literal() {
        print_text(rewriter, text)?;
        return Ok(Vec::new());
    }
    if let Some(ty) = view.source().map(|source| source.ty()) {
        require(!ty.is_scalable_vector(), "a scalable vector needs the loops of --convert-vector-to-scf")?;
        let printer = Printer::of(ty.element_type_or_self())?;
        let source = rewriter.converted_operands(op)[0];
        match ty.shape() {
            None => printer.number(rewriter, source)?,
            Some(_) => printer.vector(rewriter, source, ty)?,
        }
    }
    punctuate(rewriter, punctuation)?;
    Ok(Vec::new())
}

fn print_text(rewriter: &mut ConversionRewriter<'_>, text: Name) -> Result {
    let bytes = [text.as_bytes(), b"\0"].concat();
    let ty = llvm::ArrayType::get(Type::I8, bytes.len() as u64)?.into();
    let (global, name) = rewriter
        .add_symbol(|rewriter| llvm::GlobalOp::build(rewriter, ty, "vector_print_str", llvm::Linkage::Private))?;
    llvm::GlobalOp::set_value(rewriter, global, Some(Attribute::string(&bytes)));
    llvm::GlobalOp::set_constant(rewriter, global, true);
    let address = rewriter.address_of(name, llvm::PointerType::opaque(0).into());
    rewriter.call_external("printString", &[address], None).map(drop)
}

fn punctuate(rewriter: &mut ConversionRewriter<'_>, punctuation: PrintPunctuation) -> Result {
    let function = match punctuation {
        PrintPunctuation::NewLine => "printNewline",
        PrintPunctuation::Comma => "printComma",
        PrintPunctuation::Open => "printOpen",
        PrintPunctuation::Close => "printClose",
        _ => return Ok(()),
    };
    rewriter.call_external(function, &[], None).map(drop)
}

/// The function that prints one type of number.
struct Printer {
    function: &'static str,
    is_signed: bool,
}

impl Printer {
    fn of(element: Type) -> PatternResult<Self> {
        let is_unsigned = element == Type::INDEX || element.signedness() == Some(Signedness::Unsigned);
        let function = match element {
            Type::F16 => "printF16",
            Type::BF16 => "printBF16",
            Type::F32 => "printF32",
            Type::F64 => "printF64",
            _ if !element.is_int_or_index() || element.integer_width() > Some(64) => {
                return Err(Failure::mismatch(format!("the runner has no function that prints '{element}'")));
            }
            _ if is_unsigned => "printU64",
            _ => "printI64",
        };
        Ok(Self { function, is_signed: !is_unsigned && element.integer_width() != Some(1) })
    }

    fn number(&self, rewriter: &mut ConversionRewriter<'_>, number: ValueId) -> Result {
        let argument = match rewriter.type_of(number) {
            Type::F32 | Type::F64 => number,
            Type::F16 | Type::BF16 => rewriter.make::<llvm::BitcastOp>(&[number], Type::I16),
            _ if self.is_signed => rewriter.resize_signed(number, Type::I64),
            _ => rewriter.resize_unsigned(number, Type::I64),
        };
        rewriter.call_external(self.function, &[argument], None).map(drop)
    }

    fn vector(&self, rewriter: &mut ConversionRewriter<'_>, source: ValueId, ty: Type) -> Result {
        // How many lanes are inside each level of brackets.
        let shape = shape_of(ty);
        let spans: Vec<i64> = (0..shape.len().max(1)).map(|dim| shape[dim..].iter().product()).collect();
        let brackets = |rewriter: &mut ConversionRewriter<'_>, at: i64, bracket: PrintPunctuation| {
            spans.iter().filter(|&span| at % span == 0).try_for_each(|_| punctuate(rewriter, bracket))
        };
        for at in 0..lane_count(ty) {
            if at > 0 {
                punctuate(rewriter, PrintPunctuation::Comma)?;
            }
            brackets(rewriter, at, PrintPunctuation::Open)?;
            let number = flat::lane(rewriter, source, at);
            self.number(rewriter, number)?;
            brackets(rewriter, at + 1, PrintPunctuation::Close)?;
        }
        Ok(())
    }
}
