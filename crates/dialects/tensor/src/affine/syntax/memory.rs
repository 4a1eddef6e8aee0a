//! The syntax of loads, stores, prefetches and DMA.

use mlirs::support::syntax::type_of_kind;
use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter, Operand};
use mlirs::{Attribute, MemRefType, Op, OpState, Result, Type, ValueId};

use super::subscripts::{Writer, parse_list};
use super::syntax;
use crate::affine::access::{Access, DMA_MAPS};
use crate::affine::*;

syntax! {
    AffineLoadOp => parse_transfer, print_transfer;
    AffineStoreOp => parse_transfer, print_transfer;
    AffineVectorLoadOp => parse_transfer, print_transfer;
    AffineVectorStoreOp => parse_transfer, print_transfer;
    AffinePrefetchOp => parse_prefetch, print_prefetch;
    AffineDmaStartOp => parse_dma_start, print_dma;
    AffineDmaWaitOp => parse_dma_wait, print_dma;
}

/// `%buffer[subscripts]`, before the buffer's type is known.
struct Subscripted {
    memref: Operand,
    operands: Vec<ValueId>,
}

impl Subscripted {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState, map_name: &str) -> Result<Self> {
        let memref = p.operand()?;
        let ValueMap { map, operands } = parse_list(p, Delimiter::Square)?;
        state.set_attribute(map_name, map.to_attribute());
        Ok(Self { memref, operands })
    }

    fn resolve(self, p: &mut OpParser<'_>, state: &mut OpState, ty: Type) -> Result {
        state.operands.push(p.resolve(self.memref, ty)?);
        state.operands.extend(self.operands);
        Ok(())
    }
}

fn print_access(p: &mut OpPrinter<'_>, access: Access<'_>) {
    p.operand(access.memref());
    p.text("[");
    if let Some(map) = access.map_attribute().and_then(Attribute::as_affine_map) {
        Writer { operands: access.op.operands().after(access.position + 1), dims: map.dims as usize }
            .list(p, map.results);
    }
    p.text("]");
}

fn colon_memref_type(p: &mut OpParser<'_>) -> Result<Type> {
    p.expect(":")?;
    type_of_kind(p, "builtin.memref", Type::is::<MemRefType>)
}

fn parse_transfer(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let name = state.name();
    let mut stored = None;
    if name == AffineStoreOp::op_name() || name == AffineVectorStoreOp::op_name() {
        stored = Some(p.operand()?);
        p.expect(",")?;
    }
    let place = Subscripted::parse(p, state, "map")?;
    p.attr_dict(state)?;
    let ty = colon_memref_type(p)?;
    let mut moved = ty.element_type_or_self();
    if name == AffineVectorLoadOp::op_name() || name == AffineVectorStoreOp::op_name() {
        p.expect(",")?;
        moved = type_of_kind(p, "builtin.vector", Type::is_vector)?;
    }
    match stored {
        Some(stored) => state.operands.push(p.resolve(stored, moved)?),
        None => state.result_types.push(moved),
    }
    place.resolve(p, state, ty)
}

fn print_transfer(p: &mut OpPrinter<'_>, op: Op<'_>) {
    let Some(access) = Access::of(op) else { return };
    p.text(" ");
    let moved = op.results().first().unwrap_or_else(|| op.operand(0));
    if op.results().is_empty() {
        p.operand(moved);
        p.text(", ");
    }
    print_access(p, access);
    p.attr_dict(op, &["map"]);
    p.text(" : ");
    p.ty(access.memref().ty());
    if op.is::<AffineVectorLoadOp>() || op.is::<AffineVectorStoreOp>() {
        p.text(", ");
        p.ty(moved.ty());
    }
}

fn parse_prefetch(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let place = Subscripted::parse(p, state, "map")?;
    p.expect(",")?;
    let direction = p.keyword()?;
    [",", "locality", "<"].into_iter().try_for_each(|word| p.expect(word))?;
    state.set_attribute("localityHint", p.attribute_of_type(Some(Type::I32))?);
    [">", ","].into_iter().try_for_each(|word| p.expect(word))?;
    let cache = p.keyword()?;
    p.attr_dict(state)?;
    let ty = colon_memref_type(p)?;
    place.resolve(p, state, ty)?;
    if !matches!(direction, "read" | "write") {
        return Err(p.error_at(p.name_mark(), "rw specifier has to be 'read' or 'write'"));
    }
    if !matches!(cache, "data" | "instr") {
        return Err(p.error_at(p.name_mark(), "cache type has to be 'data' or 'instr'"));
    }
    state.set_attribute("isWrite", Attribute::bool(direction == "write"));
    state.set_attribute("isDataCache", Attribute::bool(cache == "data"));
    Ok(())
}

fn print_prefetch(p: &mut OpPrinter<'_>, op: Op<'_>) {
    let (Some(access), Some(hint)) = (Access::of(op), op.downcast::<AffinePrefetchOp>()) else { return };
    p.text(" ");
    print_access(p, access);
    let direction = if hint.is_write() { "write" } else { "read" };
    let cache = if hint.is_data_cache() { "data" } else { "instr" };
    write!(p, ", {direction}, locality<{}>, {cache}", hint.locality_hint());
    p.attr_dict(op, &["map", "localityHint", "isDataCache", "isWrite"]);
    p.text(" : ");
    p.ty(access.memref().ty());
}

fn parse_dma_start(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let mut places = Vec::new();
    for map_name in DMA_MAPS {
        places.push(Subscripted::parse(p, state, map_name)?);
        p.expect(",")?;
    }
    let mut sizes = vec![p.operand()?];
    if p.eat(",") {
        sizes.extend(p.operands()?);
    }
    if !matches!(sizes.len(), 1 | 3) {
        return Err(p.error_at(p.name_mark(), "expected two stride related operands"));
    }
    p.expect(":")?;
    let types = p.types()?;
    if types.len() != 3 {
        return Err(p.error_at(p.name_mark(), "expected three types"));
    }
    places.into_iter().zip(types).try_for_each(|(place, ty)| place.resolve(p, state, ty))?;
    p.resolve_all_as(state, &sizes, Type::INDEX)
}

fn parse_dma_wait(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let tag = Subscripted::parse(p, state, "tag_map")?;
    p.expect(",")?;
    let size = p.operand()?;
    p.expect(":")?;
    let ty = p.ty()?;
    tag.resolve(p, state, ty)?;
    p.resolve_all_as(state, &[size], Type::INDEX)?;
    if !ty.is::<MemRefType>() {
        return Err(p.error_at(p.name_mark(), "expected tag to be of memref type"));
    }
    Ok(())
}

fn print_dma(p: &mut OpPrinter<'_>, op: Op<'_>) {
    let accesses = Access::all(op);
    p.text(" ");
    for &access in &accesses {
        print_access(p, access);
        p.text(", ");
    }
    p.operands(op.operands().after(accesses.last().map_or(0, |last| last.end())));
    p.text(" : ");
    p.types(accesses.iter().map(|access| access.memref().ty()));
}
