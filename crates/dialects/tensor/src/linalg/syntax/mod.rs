//! The syntax that structured ops share, and that of `linalg.generic`.

mod named;
mod primitive;

use mlirs::interfaces::structured::IteratorType;
use mlirs::support::syntax::SEGMENTS;
use mlirs::text::{AttachOpSyntax, CustomOpSyntax, OpParser, OpPrinter, RegionStyle};
use mlirs::{Attribute, Dialect, Dictionary, NamedAttribute, Op, OpState, Result, Type, Values};
use smallvec::SmallVec;

use super::builders::iterators_attribute;
use super::definition::Definition;
use super::interfaces::{inits, inputs, iterator_of};
use super::{GenericOp, PackOp, UnPackOp, YieldOp, structured_ops};

pub(super) fn attach(dialect: Dialect) {
    for name in structured_ops(dialect).filter(|&name| Definition::exists(name)) {
        name.attach_syntax(named::parse, named::print);
        name.cache_syntax();
    }
    for name in [GenericOp::op_name(), YieldOp::op_name(), PackOp::op_name(), UnPackOp::op_name()] {
        name.cache_syntax();
    }
}

/// Reads `keyword(%a, %b : T, U)`, if it is there. Gives how many operands it has.
fn parse_group(p: &mut OpParser<'_>, state: &mut OpState, keyword: &str) -> Result<usize> {
    if !p.eat(keyword) {
        return Ok(0);
    }
    p.expect("(")?;
    let mut operands = SmallVec::<[_; 4]>::new();
    p.operands_into(&mut operands)?;
    p.expect(":")?;
    let mut types = SmallVec::<[Type; 4]>::new();
    p.separated(|p| p.ty().map(|ty| types.push(ty)))?;
    p.expect(")")?;
    p.resolve_all(state, &operands, &types)?;
    Ok(operands.len())
}

/// Reads properties, attributes, `ins` and `outs`, each of which may be missing. Gives the number of inputs.
fn parse_operands(p: &mut OpParser<'_>, state: &mut OpState) -> Result<usize> {
    if p.eat("<") {
        p.attr_dict(state)?;
        p.expect(">")?;
    }
    p.attr_dict(state)?;
    let input_count = parse_group(p, state, "ins")?;
    let output_count = parse_group(p, state, "outs")?;
    state.set_operand_segments(&[input_count, output_count]);
    Ok(input_count)
}

fn operand_types(p: &OpParser<'_>, state: &OpState) -> Vec<Type> {
    state.operands.iter().map(|&operand| p.module().value(operand).ty()).collect()
}

fn print_group(p: &mut OpPrinter<'_>, opening: &str, operands: Values<'_>) {
    if !operands.is_empty() {
        p.text(opening);
        p.operands(operands);
        p.text(" : ");
        p.types(operands.types());
        p.text(")");
    }
}

fn print_operands(p: &mut OpPrinter<'_>, op: Op<'_>) {
    print_group(p, " ins(", inputs(op));
    print_group(p, " outs(", inits(op));
}

impl CustomOpSyntax for GenericOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mark = p.mark();
        let attributes = p.attribute()?.downcast::<Dictionary>();
        let attributes = attributes.ok_or_else(|| p.error_at(mark, "invalid kind of attribute specified"))?;
        let Some(names) = attributes.get("iterator_types").and_then(Attribute::as_array) else {
            return Err(p.error_at(mark, "expected \"iterator_types\" array attribute"));
        };
        let mut iterators = SmallVec::<[IteratorType; 8]>::new();
        for name in names {
            iterators.push(match name.as_bytes() {
                Some(b"parallel") => IteratorType::Parallel,
                Some(b"reduction") => IteratorType::Reduction,
                Some(other) => {
                    return Err(p.error(format!("unexpected iterator_type ({})", String::from_utf8_lossy(other))));
                }
                None if name.is::<super::IteratorTypeAttr>() => iterator_of(*name),
                None => return Err(p.error(format!("unexpected iterator_type ({name})"))),
            });
        }
        attributes.entries().iter().for_each(|entry| state.set_attribute(entry.name, entry.value));
        state.set_attribute("iterator_types", iterators_attribute(p.context(), &iterators));
        parse_operands(p, state)?;
        if p.eat("attrs") {
            p.expect("=")?;
            p.attr_dict(state)?;
        }
        state.regions.push(p.region(&[])?);
        state.result_types.extend(p.optional_arrow_types()?);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let op = *self;
        let property = |p: &mut OpPrinter<'_>, before: &str, name: &str, after: &str| {
            if let Some(value) = op.attribute(name) {
                p.text(before);
                p.text(name);
                p.text(" = ");
                p.attribute(value);
                p.text(after);
            }
        };
        p.text(" {");
        property(p, "", "doc", ", ");
        property(p, "", "indexing_maps", ", ");
        p.text("iterator_types = [");
        let iterators = op.attribute("iterator_types").and_then(Attribute::as_array).unwrap_or_default();
        p.separated(iterators, |p, &kind| match iterator_of(kind) {
            IteratorType::Parallel => p.text("\"parallel\""),
            IteratorType::Reduction => p.text("\"reduction\""),
        });
        p.text("]");
        property(p, ", ", "library_call", "");
        p.text("}");
        print_operands(p, op);
        let is_extra = |entry: &NamedAttribute| entry.name != SEGMENTS;
        p.entries(op.discardable_attributes().entries().iter().copied().filter(is_extra), " attrs =  {");
        if !op.region(0).is_empty() {
            p.text(" ");
            p.region(op.region(0), RegionStyle::new());
        }
        p.optional_arrow_types(op.results().types());
    }
}

impl CustomOpSyntax for YieldOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let operands = p.operands()?;
        p.attr_dict(state)?;
        if operands.is_empty() {
            return Ok(());
        }
        p.expect(":")?;
        let types = p.types()?;
        p.resolve_all(state, &operands, &types)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let values = self.values();
        if !values.is_empty() {
            p.text(" ");
            p.operands(values);
        }
        p.attr_dict(*self, &[]);
        if !values.is_empty() {
            p.text(" : ");
            p.types(values.types());
        }
    }
}
