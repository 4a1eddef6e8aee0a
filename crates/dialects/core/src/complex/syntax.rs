//! The syntax of `#complex.number`, and the name of a constant.

use mlirs::text::{CustomSyntax, Parser, Printer};
use mlirs::{AsmNames, Attribute, OpAsmOpInterface, Result, Type};

use super::verify::part_type;
use super::{ConstantOp, NumberAttr};

impl CustomSyntax for NumberAttr {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        p.expect(":")?;
        let (mark, part) = (p.mark(), p.ty()?);
        let Some(format) = part.float_format() else {
            return Err(p.error_at(mark, "element type of the complex attribute must be float like type."));
        };
        let real = p.float(format)?;
        p.expect(",")?;
        let imaginary = p.float(format)?;
        p.expect(">")?;
        Self::get(Attribute::float(real), Attribute::float(imaginary), Some(Type::complex(part)?))
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<:");
        p.types(self.type_().and_then(part_type));
        p.text(" ");
        p.separated([self.real(), self.imag()].into_iter().filter_map(Attribute::as_float), Printer::float);
        p.text(">");
    }
}

impl<'a> OpAsmOpInterface<'a> for ConstantOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        names.value(self.complex(), "cst");
    }
}
