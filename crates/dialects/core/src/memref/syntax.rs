//! Custom syntax, and the names of results.

use mlirs::text::{
    CustomOpSyntax, Delimiter, OpDirective, OpParser, OpPrinter, Operand, ParsedArguments, PrintedArguments,
    RegionStyle,
};
use mlirs::{AsmNames, Attribute, OpAsmOpInterface, OpState, Result, Type, Value, Values};

use super::layout::{is_ranked_memref, sizes};
use super::{
    AllocaScopeOp, AllocaScopeReturnOp, ExtractStridedMetadataOp, GenericAtomicRMWOp,
    GlobalMemrefOpTypeAndInitialValueDirective, PrefetchOp, TransposeOp,
};
use mlirs::support::checks::is_elements;
use mlirs::support::syntax::{print_bracketed_results, terminated_region, type_of_kind};

mlirs::support::result_names! {
    super::AllocOp: "alloc",
    super::AllocaOp: "alloca",
    super::AssumeAlignmentOp: "assume_align",
    super::CastOp: "cast",
    super::CollapseShapeOp: "collapse_shape",
    super::DimOp: "dim",
    super::ExpandShapeOp: "expand_shape",
    super::ExtractAlignedPointerAsIndexOp: "intptr",
    super::MemorySpaceCastOp: "memspacecast",
    super::ReinterpretCastOp: "reinterpret_cast",
    super::ReshapeOp: "reshape",
    super::SubViewOp: "subview",
    super::TransposeOp: "transpose",
    super::ViewOp: "view",
}

impl<'a> OpAsmOpInterface<'a> for ExtractStridedMetadataOp<'a> {
    fn asm_result_names(&self, names: &mut dyn AsmNames<'a>) {
        for (group, name) in ["base_buffer", "offset", "sizes", "strides"].into_iter().enumerate() {
            if let Some(first) = self.result_group(group).first() {
                names.value(first, name);
            }
        }
    }
}

/// `%memref[%i, …]`, before the memref's type is known.
pub(super) struct Element {
    memref: Operand,
    indices: Vec<Operand>,
}

impl Element {
    pub(super) fn parse(p: &mut OpParser<'_>) -> Result<Self> {
        Ok(Self { memref: p.operand()?, indices: p.operand_list(Delimiter::Square)? })
    }

    pub(super) fn resolve(&self, p: &mut OpParser<'_>, state: &mut OpState, ty: Type) -> Result {
        state.operands.push(p.resolve(self.memref, ty)?);
        p.resolve_all_as(state, &self.indices, Type::INDEX)
    }

    pub(super) fn print(p: &mut OpPrinter<'_>, memref: Value<'_>, indices: Values<'_>) {
        p.text(" ");
        p.operand(memref);
        p.text("[");
        p.operands(indices);
        p.text("]");
    }
}

fn memref_after(p: &mut OpParser<'_>, word: &str) -> Result<Type> {
    p.expect(word)?;
    type_of_kind(p, "builtin.memref", is_ranked_memref)
}

impl CustomOpSyntax for AllocaScopeOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        state.result_types.extend(p.optional_arrow_types()?);
        terminated_region(p, state, &[], AllocaScopeReturnOp::op_name())?;
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        print_bracketed_results(p, *self);
        p.text(" ");
        p.region(self.body_region(), RegionStyle::new().terminator(!self.results().is_empty()));
        p.attr_dict(*self, &[]);
    }
}

impl CustomOpSyntax for GenericAtomicRMWOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let element = Element::parse(p)?;
        let ty = memref_after(p, ":")?;
        element.resolve(p, state, ty)?;
        state.result_types.push(ty.element_type_or_self());
        state.regions.push(p.region(&[])?);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        Element::print(p, self.memref(), self.indices());
        p.text(" : ");
        p.ty(self.memref().ty());
        p.text(" ");
        p.region(self.atomic_body(), RegionStyle::new());
        p.attr_dict(*self, &[]);
    }
}

impl CustomOpSyntax for PrefetchOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let element = Element::parse(p)?;
        p.expect(",")?;
        let access = p.keyword()?;
        [",", "locality", "<"].into_iter().try_for_each(|word| p.expect(word))?;
        state.set_attribute("localityHint", p.attribute_of_type(Some(Type::I32))?);
        [">", ","].into_iter().try_for_each(|word| p.expect(word))?;
        let cache = p.keyword()?;
        p.attr_dict(state)?;
        let ty = memref_after(p, ":")?;
        element.resolve(p, state, ty)?;
        if !matches!(access, "read" | "write") {
            return Err(p.error_at(p.name_mark(), "rw specifier has to be 'read' or 'write'"));
        }
        if !matches!(cache, "data" | "instr") {
            return Err(p.error_at(p.name_mark(), "cache type has to be 'data' or 'instr'"));
        }
        state.set_attribute("isWrite", Attribute::bool(access == "write"));
        state.set_attribute("isDataCache", Attribute::bool(cache == "data"));
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        Element::print(p, self.memref(), self.indices());
        let access = if self.is_write() { "write" } else { "read" };
        let cache = if self.is_data_cache() { "data" } else { "instr" };
        write!(p, ", {access}, locality<{}>, {cache}", self.locality_hint());
        p.attr_dict(*self, &["localityHint", "isWrite", "isDataCache"]);
        p.text(" : ");
        p.ty(self.memref().ty());
    }
}

impl CustomOpSyntax for TransposeOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let source = p.operand()?;
        let permutation = p.bare_affine_map()?;
        p.attr_dict(state)?;
        state.set_attribute("permutation", permutation);
        let ty = memref_after(p, ":")?;
        state.operands.push(p.resolve(source, ty)?);
        state.result_types.push(memref_after(p, "to")?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.in_());
        p.text(" ");
        if let Some(map) = self.permutation().as_affine_map() {
            p.bare_affine_map(map);
        }
        p.attr_dict(*self, &["permutation"]);
        p.text(" : ");
        p.ty(self.in_().ty());
        p.text(" to ");
        p.ty(self.result(0).ty());
    }
}

/// A global's type; then, unless it is defined elsewhere, `= uninitialized` or its elements without their type.
impl OpDirective for GlobalMemrefOpTypeAndInitialValueDirective {
    fn parse(p: &mut OpParser<'_>, arguments: &mut ParsedArguments<'_>) -> Result {
        let ty = p.ty()?;
        if !ty.is_memref() || !ty.has_static_shape() {
            return Err(p.error_at(p.name_mark(), format!("type should be static shaped memref, but got '{ty}'")));
        }
        arguments.set_attribute(0, ty);
        if !p.eat("=") {
            return Ok(());
        }
        if p.eat("uninitialized") {
            arguments.set_attribute(1, Attribute::UNIT);
            return Ok(());
        }
        let tensor = p.locate(p.mark(), Type::tensor(sizes(ty), ty.element_type_or_self(), None))?;
        let initial = p.attribute_of_type(Some(tensor))?;
        if !is_elements(initial) {
            return Err(p.error_at(p.name_mark(), "initial value should be a unit or elements attribute"));
        }
        arguments.set_attribute(1, initial);
        Ok(())
    }

    fn print(p: &mut OpPrinter<'_>, arguments: PrintedArguments<'_>) {
        p.types(arguments.attribute(0).and_then(Attribute::as_type));
        match arguments.attribute(1) {
            Some(Attribute::UNIT) => p.text(" = uninitialized"),
            Some(initial) => {
                p.text(" = ");
                p.attribute_without_type(initial);
            }
            None => {}
        }
    }
}
