//! Allocations, accesses and addresses.

use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{Attribute, Name, Op, OpState, Result, Type, Value};
use smallvec::SmallVec;

use super::super::query::FortranType;
use super::super::{
    AllocMemOp, AllocaOp, CoordinateOp, FieldIndexOp, FieldType, HeapType, LenParamIndexOp, LenType, LoadOp,
    PointerType, PrefetchOp, RecordType, ReferenceType, StoreOp,
};
use super::{SEGMENTS, colon_type, parse_typed_operands, print_typed_operands};

/// `type(%lengths : types), %extents {attributes}`. `address_of` gives the result type, if the type can be allocated.
fn parse_allocation(p: &mut OpParser<'_>, state: &mut OpState, address_of: fn(Type) -> Option<Type>) -> Result {
    let ty = p.ty()?;
    state.set_attribute("in_type", ty);
    let length_count = parse_typed_operands(p, state)?;
    let extents = if p.eat(",") { p.operands()? } else { Vec::new() };
    p.resolve_all_as(state, &extents, Type::INDEX)?;
    state.set_operand_segments(&[length_count, extents.len()]);
    let address = address_of(ty).ok_or_else(|| p.error_at(p.name_mark(), format!("invalid allocate type: '{ty}'")))?;
    state.result_types.push(address);
    p.attr_dict(state)
}

fn print_allocation(p: &mut OpPrinter<'_>, op: Op<'_>, ty: Type) {
    p.text(" ");
    p.ty(ty);
    print_typed_operands(p, op.operand_group(0));
    for extent in op.operand_group(1) {
        p.text(", ");
        p.operand(extent);
    }
    p.attr_dict(op, &["in_type", SEGMENTS]);
}

impl CustomOpSyntax for AllocaOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_allocation(p, state, |ty| ReferenceType::get(ty, false).ok().map(Type::from))
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_allocation(p, *self, self.in_type());
    }
}

impl CustomOpSyntax for AllocMemOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_allocation(p, state, |ty| {
            let is_address = ty.is::<ReferenceType>() || ty.is::<HeapType>() || ty.is::<PointerType>();
            (!is_address && ty.as_function().is_none()).then(|| HeapType::get(ty).into())
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_allocation(p, *self, self.in_type());
    }
}

/// Reads `{attributes} : type`, and gives the type and what it points to.
fn parse_access(p: &mut OpParser<'_>, state: &mut OpState) -> Result<(Type, Type)> {
    p.attr_dict(state)?;
    let address = colon_type(p)?;
    Ok((address, address.pointee().ok_or_else(|| p.error_at(p.name_mark(), "not a memory reference type"))?))
}

fn print_access(p: &mut OpPrinter<'_>, op: Op<'_>, address: Value<'_>) {
    p.operand(address);
    p.attr_dict(op, &[]);
    p.text(" : ");
    p.ty(address.ty());
}

impl CustomOpSyntax for LoadOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let memref = p.operand()?;
        let (address, value) = parse_access(p, state)?;
        state.result_types.push(value);
        p.resolve_all_as(state, &[memref], address)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        print_access(p, *self, self.memref());
    }
}

impl CustomOpSyntax for StoreOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let stored = p.operand()?;
        p.expect("to")?;
        let memref = p.operand()?;
        let (address, value) = parse_access(p, state)?;
        p.resolve_all(state, &[stored, memref], &[value, address])
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.value());
        p.text(" to ");
        print_access(p, *self, self.memref());
    }
}

/// The unit properties of `fir.prefetch`, each with its keywords for off and on.
const PREFETCH_CHOICES: [(&str, [&str; 2]); 2] = [("rw", ["read", "write"]), ("cacheType", ["instruction", "data"])];

impl CustomOpSyntax for PrefetchOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let memref = p.operand()?;
        p.expect("{")?;
        for (name, [off, on]) in PREFETCH_CHOICES {
            if p.eat(on) {
                state.set_attribute(name, Attribute::UNIT);
            } else if !p.eat(off) {
                return Err(p.error(format!("Expected either {off} or {on} keyword")));
            }
            p.expect(",")?;
        }
        p.expect("localityHint")?;
        p.expect("=")?;
        state.set_attribute("localityHint", p.attribute()?);
        p.expect("}")?;
        let address = colon_type(p)?;
        p.resolve_all_as(state, &[memref], address)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.memref());
        p.text(" {");
        for (name, keywords) in PREFETCH_CHOICES {
            write!(p, "{}, ", keywords[usize::from(self.attribute(name).is_some())]);
        }
        write!(p, "localityHint = {} : i32}} : ", self.locality_hint());
        p.ty(self.memref().ty());
    }
}

/// The entry of `field_indices` for a step that is an operand.
pub(crate) const DYNAMIC_STEP: i32 = i32::MIN;

/// `%base, field, %index {attributes} : (types) -> type`.
impl CustomOpSyntax for CoordinateOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut operands: SmallVec<[_; 4]> = smallvec::smallvec![p.operand()?];
        let mut fields = SmallVec::<[Option<&str>; 4]>::new();
        p.expect(",")?;
        p.separated(|p| {
            let operand = p.optional_operand()?;
            fields.push(if operand.is_none() { Some(p.keyword()?) } else { None });
            operands.extend(operand);
            Ok(())
        })?;
        p.attr_dict(state)?;
        p.expect(":")?;
        let (inputs, results) = p.function_type()?;
        p.resolve_all(state, &operands, inputs)?;
        state.result_types.extend_from_slice(results);
        state.set_attribute("baseType", inputs[0]);
        if fields.iter().any(Option::is_some) {
            let steps = number_fields(inputs[0], &fields).map_err(|message| p.error_at(p.name_mark(), message))?;
            state.set_attribute("field_indices", Attribute::i32_array(&steps));
        }
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.ref_());
        p.text(", ");
        match self.field_indices() {
            None => p.operands(self.coor()),
            Some(steps) => {
                let (mut operands, mut ty) = (self.coor(), self.ref_().ty());
                p.separated(steps.integers(), |p, step| {
                    if step == DYNAMIC_STEP.into() {
                        return p.operands(operands.next());
                    }
                    match ty.scalar().downcast().and_then(|it: RecordType| it.component_at(step as usize)) {
                        Some(component) => {
                            p.text(component.name().as_str());
                            ty = component.ty();
                        }
                        None => write!(p, "{step} : i32"),
                    }
                });
            }
        }
        p.attr_dict(*self, &["baseType", "field_indices"]);
        p.text(" : ");
        p.functional_type(self.operands().types(), self.results().types());
    }
}

/// The position of each named field in the derived type that the fields before it lead to.
fn number_fields(mut ty: Type, fields: &[Option<&str>]) -> Result<SmallVec<[i32; 4]>, String> {
    let number = |field: &Option<&str>| {
        let Some(name) = *field else { return Ok(DYNAMIC_STEP) };
        let record: RecordType = ty.scalar().downcast().ok_or("base must be a derived type when field name appears")?;
        let unknown = || format!("field '{name}' is not a component or subcomponent of the base type");
        let (index, component) = record.component(name).ok_or_else(unknown)?;
        ty = component;
        Ok(index as i32)
    };
    fields.iter().map(number).collect()
}

/// `name, type(%lengths : types)`.
fn parse_selector(p: &mut OpParser<'_>, state: &mut OpState, result: Type) -> Result {
    state.set_attribute("field_id", Name::new(p.keyword()?));
    p.expect(",")?;
    let (start, record) = (p.mark(), p.ty()?);
    if !record.is::<RecordType>() {
        return Err(p.error_at(start, format!("expected a derived type, but found '{record}'")));
    }
    state.set_attribute("on_type", record);
    state.result_types.push(result);
    if !p.eat("(") {
        return Ok(());
    }
    // Flang writes the types after the parenthesis, and reads them only before it.
    let lengths = p.operands()?;
    let is_closed = p.eat(")");
    p.expect(":")?;
    let types = p.types()?;
    if !is_closed {
        p.expect(")")?;
    }
    p.resolve_all(state, &lengths, &types)
}

fn print_selector(p: &mut OpPrinter<'_>, op: Op<'_>, name: Name, record: Type) {
    write!(p, " {name}, ");
    p.ty(record);
    if !op.operands().is_empty() {
        p.text("(");
        p.operands(op.operands());
        p.text(") : ");
        p.types(op.operands().types());
    }
}

impl CustomOpSyntax for FieldIndexOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_selector(p, state, FieldType::get().into())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_selector(p, *self, self.field_id(), self.on_type());
    }
}

impl CustomOpSyntax for LenParamIndexOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parse_selector(p, state, LenType::get().into())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_selector(p, *self, self.field_id(), self.on_type());
    }
}
