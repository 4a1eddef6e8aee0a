//! Matrix types, and the parts of a compiled object.

use mlirs::text::{CustomSyntax, Delimiter, ParamDirective, ParamValue, Parser, Printer};
use mlirs::{Param, Result, Type};

use super::super::{CompilationTarget, KernelMetadataAttr, MMAMatrixType, ObjectDirective, SortedKernelsDirective};

pub(in super::super) fn refuse_type(p: &mut Parser<'_>) -> Result<Type> {
    let mark = p.mark();
    let keyword = p.keyword()?;
    Err(p.error_at(mark, format!("unknown gpu type: {keyword}")))
}

impl CustomSyntax for MMAMatrixType {
    fn parse(p: &mut Parser<'_>) -> Result<Self> {
        p.expect("<")?;
        let shape = p.dimensions(false, true)?;
        let element = p.ty()?;
        p.expect(",")?;
        let operand = p.string()?;
        p.expect(">")?;
        Self::get(&shape, element, operand)
    }

    fn print(self, p: &mut Printer<'_>) {
        p.text("<");
        p.dimensions(self.shape());
        p.text("x");
        p.ty(self.element_type());
        p.text(", ");
        p.string(self.operand().as_bytes());
        p.text(">");
    }
}

/// `"…"` for a fat binary, and otherwise `format = "…"`.
impl ParamDirective for ObjectDirective {
    fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result {
        let mark = p.mark();
        let mut format = CompilationTarget::Fatbin;
        if let Some(keyword) = p.optional_keyword() {
            format = keyword.parse().map_err(|_| p.error_at(mark, "expected keyword for GPU object format"))?;
            if !p.eat("=") {
                return Err(p.error_at(mark, "expected an equal sign"));
            }
        }
        let object = p.optional_string().ok_or_else(|| {
            p.error("failed to parse GPU_ObjectAttr parameter 'object' which is to be a `StringAttr`")
        })?;
        values[0] = Param::Int(format.value() as i64).into();
        values[1] = Param::Attribute(object.into()).into();
        Ok(())
    }

    fn print(p: &mut Printer<'_>, values: &[Param<'_>]) {
        let format = values[0].as_int().and_then(|format| CompilationTarget::from_value(format as _));
        if let Some(format) = format.filter(|&format| format != CompilationTarget::Fatbin) {
            write!(p, "{format} = ");
        }
        if let Some(object) = values[1].as_attribute() {
            p.attribute(object);
        }
    }
}

/// `[kernel, …]`, or nothing.
impl ParamDirective for SortedKernelsDirective {
    fn parse(p: &mut Parser<'_>, values: &mut [ParamValue]) -> Result {
        let mut kernels = Vec::new();
        if p.is_at("[") {
            p.list(Delimiter::Square, |p| {
                let mark = p.mark();
                let kernel = p.attribute()?.downcast::<KernelMetadataAttr>();
                kernels.push(kernel.ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?);
                Ok(())
            })?;
        }
        kernels.sort_by_key(|kernel| kernel.name().as_bytes());
        values[0] = ParamValue::Attributes(kernels.into_iter().map(Into::into).collect());
        Ok(())
    }

    fn print(p: &mut Printer<'_>, values: &[Param<'_>]) {
        let kernels = values[0].as_attributes();
        if !kernels.is_empty() {
            p.text("[");
            p.separated(kernels, |p, &kernel| p.attribute(kernel));
            p.text("]");
        }
    }
}
