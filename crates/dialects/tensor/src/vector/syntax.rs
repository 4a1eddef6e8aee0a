//! The syntax that no format can say.

use mlirs::interfaces::affine::Map;
use mlirs::support::syntax::SEGMENTS;
use mlirs::text::{CustomOpSyntax, Delimiter, Mark, OpParser, OpPrinter, Operand};
use mlirs::{Attribute, InsertionPoint, MemRefType, OpState, RankedTensorType, Result, Type};

use super::shape::{Dims, rank};
use super::transfer::default_map;
use super::*;

const KIND: &str = "kind";
const ITERATORS: &str = "iterator_types";
const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

fn settle_kind(state: &mut OpState) -> Result {
    match state.attribute(KIND) {
        None => state.set_attribute(KIND, CombiningKindAttr::get(CombiningKind::Add)),
        Some(kind) if kind.is::<CombiningKindAttr>() => {}
        Some(_) => {
            let name = state.name();
            let message = "expected 'kind' attribute of type CombiningKind (e.g. 'vector.kind<add>')";
            return Err(state.location.error(format!("'{name}' op {message}")));
        }
    }
    Ok(())
}

impl CustomOpSyntax for OuterProductOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let operands = p.operands()?;
        p.attr_dict(state)?;
        p.expect(":")?;
        let lhs = p.ty()?;
        p.expect(",")?;
        let rhs = p.ty()?;
        if operands.len() < 2 {
            return Err(p.error_at(p.name_mark(), "expected at least 2 operands"));
        }
        if operands.len() > 3 {
            return Err(p.error_at(p.name_mark(), "expected at most 3 operands"));
        }
        if rank(lhs) == 0 || !lhs.is_vector() {
            return Err(p.error_at(p.name_mark(), "expected vector type for operand #1"));
        }
        let lanes: Dims = [lhs, rhs].iter().filter_map(|&ty| dims(ty).first().copied()).collect();
        let result = vector_type(&lanes, lhs.element_type_or_self());
        p.resolve_all(state, &operands, &[lhs, rhs, result][..operands.len()])?;
        state.result_types.push(result);
        settle_kind(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operands(self.operands());
        // With no accumulator there is nothing to combine.
        p.attr_dict(*self, if self.acc().is_some() { &[] } else { &[KIND] });
        p.text(" : ");
        p.types([self.lhs().ty(), self.rhs().ty()]);
    }
}

impl CustomOpSyntax for ContractionOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let start = p.mark();
        let traits = p.attribute()?.downcast::<mlirs::Dictionary>();
        let traits = traits.ok_or_else(|| p.error_at(start, "invalid kind of attribute specified"))?;
        traits.entries().iter().for_each(|entry| state.set_attribute(entry.name, entry.value));
        let mut operands = vec![p.operand()?];
        while operands.len() < 3 || p.is_at(",") {
            p.expect(",")?;
            operands.push(p.operand()?);
        }
        p.attr_dict(state)?;
        p.expect(":")?;
        let mut types = p.types()?;
        p.expect("into")?;
        let result = p.ty()?;
        // The accumulator's type may be given, though it is that of the result.
        if types.len() < 2 || types[2..].iter().any(|&acc| acc != result) {
            return Err(p.error_at(start, "expected two operand types"));
        }
        types.truncate(2);
        types.push(result);
        p.resolve_all(state, &operands[..3], &types)?;
        state.result_types.push(result);
        let Some(iterators) = state.attribute(ITERATORS).and_then(Attribute::as_array) else {
            return Err(p.error_at(start, "expected \"iterator_types\" array attribute"));
        };
        let iterator = |&word: &Attribute| match word.as_bytes() {
            Some(b"parallel") => Ok(IteratorTypeAttr::get(IteratorType::Parallel).into()),
            Some(b"reduction") => Ok(IteratorTypeAttr::get(IteratorType::Reduction).into()),
            _ if word.is::<IteratorTypeAttr>() => Ok(word),
            _ => Err(p.error_at(start, format!("unexpected iterator_type ({word})"))),
        };
        let iterators = iterators.iter().map(iterator).collect::<Result<Vec<Attribute>>>()?;
        state.set_attribute(ITERATORS, Attribute::array(&iterators));
        match operands.len() {
            3 => settle_kind(state),
            5 => Err(p.error_at(p.name_mark(), "takes its mask from 'vector.mask', not as operands")),
            _ => Err(p.error_at(p.name_mark(), "expected zero or exactly 2 vector mask operands")),
        }
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" {indexing_maps = ");
        p.attribute(Attribute::array(self.indexing_maps()));
        p.text(", iterator_types = [");
        let iterators = self.iterator_types().iter().filter_map(|iterator| iterator.downcast::<IteratorTypeAttr>());
        p.separated(iterators, |p, iterator| write!(p, "\"{}\"", iterator.value()));
        p.text("], kind = ");
        p.attribute(CombiningKindAttr::get(self.kind()));
        p.text("} ");
        p.operands(self.operands());
        p.attr_dict(*self, &["indexing_maps", ITERATORS, KIND]);
        p.text(" : ");
        p.types([self.lhs().ty(), self.rhs().ty()]);
        p.text(" into ");
        p.ty(self.result(0).ty());
    }
}

/// The end of a transfer's text, from its optional mask on.
struct TransferTail {
    base: Type,
    vector: Type,
    mask: Option<(Operand, Type)>,
}

impl TransferTail {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState, is_read: bool) -> Result<Self> {
        let mask = if p.eat(",") { Some(p.operand()?) } else { None };
        p.attr_dict(state)?;
        let mark = p.mark();
        p.expect(":")?;
        let [first, second] = p.types()?[..] else { return Err(p.error_at(mark, "requires two types")) };
        let (base, vector) = if is_read { (first, second) } else { (second, first) };
        let is_ranked = base.is::<MemRefType>() || base.is::<RankedTensorType>();
        if !vector.is_vector() && (is_ranked || !is_read) {
            return Err(p.error_at(mark, "requires vector type"));
        }
        if !is_ranked {
            return Err(p.error_at(mark, "requires memref or ranked tensor type"));
        }
        let map = settle_map(p, state, mark, base, vector)?;
        let Some(mask) = mask else { return Ok(Self { base, vector, mask: None }) };
        if base.element_type_or_self().is_vector() {
            return Err(p.error_at(mask.mark(), "does not support masks with vector element type"));
        }
        let mask_type = transfer_mask_type(vector, &map).filter(|_| rank(vector) == map.results.len());
        let mismatch = "expected the same rank for the vector and the results of the permutation map";
        Ok(Self { base, vector, mask: Some((mask, mask_type.ok_or_else(|| p.error_at(mark, mismatch))?)) })
    }

    fn resolve_mask(&self, p: &mut OpParser<'_>, state: &mut OpState) -> Result<usize> {
        let Some((mask, ty)) = self.mask else { return Ok(0) };
        state.operands.push(p.resolve(mask, ty)?);
        Ok(1)
    }
}

/// Fills in the attributes that the text may leave out.
fn settle_map(p: &OpParser<'_>, state: &mut OpState, mark: Mark, base: Type, vector: Type) -> Result<Map> {
    let map = match state.attribute(MAP) {
        Some(map) => Map::of(map).ok_or("expected permutation_map to be an affine map"),
        // The verifier has more to say of elements that outrank the vector.
        None if rank(base.element_type_or_self()) > rank(vector) => Ok(Map::minor_identity(rank(base), 0)),
        None => {
            default_map(base, vector).ok_or("expected a custom permutation_map when rank(source) != rank(destination)")
        }
    };
    let map = map.map_err(|message| p.error_at(mark, message))?;
    state.set_attribute(MAP, map.to_attribute());
    if state.attribute(IN_BOUNDS).is_none() {
        state.set_attribute(IN_BOUNDS, Attribute::array(&vec![Attribute::bool(false); map.results.len()]));
    }
    Ok(map)
}

fn print_place(p: &mut OpPrinter<'_>, transfer: Transfer<'_>) {
    p.operand(transfer.base());
    p.text("[");
    p.operands(transfer.indices());
    p.text("]");
}

fn print_tail(p: &mut OpPrinter<'_>, transfer: Transfer<'_>, types: [Type; 2]) {
    if let Some(mask) = transfer.mask() {
        p.text(", ");
        p.operand(mask);
    }
    let mut elided = vec![SEGMENTS];
    if transfer.map().is_minor_identity() {
        elided.push(MAP);
    }
    if !transfer.in_bounds().contains(&true) {
        elided.push(IN_BOUNDS);
    }
    p.attr_dict(transfer.op(), &elided);
    p.text(" : ");
    p.types(types);
}

impl CustomOpSyntax for TransferReadOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let base = p.operand()?;
        let indices = p.operand_list(Delimiter::Square)?;
        p.expect(",")?;
        let padding = p.operand()?;
        let tail = TransferTail::parse(p, state, true)?;
        state.operands.push(p.resolve(base, tail.base)?);
        p.resolve_all_as(state, &indices, Type::INDEX)?;
        state.operands.push(p.resolve(padding, tail.base.element_type_or_self())?);
        let masks = tail.resolve_mask(p, state)?;
        state.set_operand_segments(&[1, indices.len(), 1, masks]);
        state.result_types.push(tail.vector);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        print_place(p, Transfer::Read(self));
        p.text(", ");
        p.operand(self.padding());
        print_tail(p, Transfer::Read(self), [self.base().ty(), self.vector().ty()]);
    }
}

impl CustomOpSyntax for TransferWriteOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let vector = p.operand()?;
        p.expect(",")?;
        let base = p.operand()?;
        let indices = p.operand_list(Delimiter::Square)?;
        let tail = TransferTail::parse(p, state, false)?;
        p.resolve_all(state, &[vector, base], &[tail.vector, tail.base])?;
        p.resolve_all_as(state, &indices, Type::INDEX)?;
        let masks = tail.resolve_mask(p, state)?;
        state.set_operand_segments(&[1, 1, indices.len(), masks]);
        state.result_types.extend(tail.base.is_tensor().then_some(tail.base));
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.value_to_store());
        p.text(", ");
        print_place(p, Transfer::Write(self));
        print_tail(p, Transfer::Write(self), [self.value_to_store().ty(), self.base().ty()]);
    }
}

impl CustomOpSyntax for MaskOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mask = p.operand()?;
        let passthru = if p.eat(",") { Some(p.operand()?) } else { None };
        let region = p.region(&[])?;
        let block = p.ensure_block(region);
        let body = p.module().block(block);
        if !body.last_op().is_some_and(|last| last.is::<YieldOp>()) {
            let mut exit = OpState::new(YieldOp::op_name(), state.location);
            if let Some(masked) = body.first_op().filter(|op| op.next().is_none()) {
                exit.operands.extend(masked.results().ids());
            }
            p.module_mut().create_op(InsertionPoint::End(block), &exit);
        }
        state.regions.push(region);
        p.attr_dict(state)?;
        p.expect(":")?;
        let mask_type = p.ty()?;
        let results = p.optional_arrow_types()?;
        state.operands.push(p.resolve(mask, mask_type)?);
        if let Some(passthru) = passthru {
            let missing = || p.error_at(p.name_mark(), "expects a result if passthru operand is provided");
            let ty = *results.first().ok_or_else(missing)?;
            state.operands.push(p.resolve(passthru, ty)?);
        }
        state.result_types.extend(results);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operands(self.operands());
        p.text(" { ");
        if let Some(first) = self.mask_region().ops().next() {
            p.inline_op(first);
        }
        p.text(" }");
        p.attr_dict(*self, &[]);
        p.text(" : ");
        p.ty(self.mask().ty());
        if !self.results().is_empty() {
            p.text(" -> ");
            p.result_types(self.results().types());
        }
    }
}
