//! The syntax of `linalg.map`, `reduce`, `transpose` and `broadcast`.

use mlirs::dialects::arith::{FastMathFlags, FastMathFlagsAttr};
use mlirs::interfaces::structured::body;
use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter, RegionStyle};
use mlirs::{Attribute, Build, Op, OpName, OpState, Result};

use super::super::attributes::integers;
use super::super::payload::yielded;
use super::super::scalar::Scalars;
use super::super::{BroadcastOp, MapOp, ReduceOp, TransposeOp};
use super::named::add_body;
use super::{operand_types, parse_operands, print_operands};

/// Reads the operands, the list of dimensions called `list`, and the attributes.
fn parse_head(p: &mut OpParser<'_>, state: &mut OpState, list: Option<&str>) -> Result {
    let input_count = parse_operands(p, state)?;
    let types = operand_types(p, state);
    state.result_types.extend(types[input_count..].iter().copied().filter(|ty| ty.is_tensor() && ty.shape().is_some()));
    if let Some(name) = list {
        p.expect(name)?;
        p.expect("=")?;
        let mut numbers = Vec::new();
        p.list(Delimiter::Square, |p| p.integer().map(|number| numbers.push(number)))?;
        state.set_attribute(name, Attribute::i64_array(&numbers));
    }
    p.attr_dict(state)
}

fn print_head(p: &mut OpPrinter<'_>, op: Op<'_>, list: Option<&str>) {
    print_operands(p, op);
    if let Some(name) = list {
        write!(p, " {name} = [");
        p.separated(integers(op, name), |p, number| p.integer(number));
        p.text("] ");
    }
    p.attr_dict(op, list.as_slice());
}

/// The arguments of a short body's op: for `map` the inputs, and for `reduce` the last element and then the rest.
fn payload_operands<T: Copy>(name: OpName, elements: &[T]) -> Vec<T> {
    let Some((&last, others)) = elements.split_last() else { return Vec::new() };
    let first = (name == ReduceOp::op_name()).then_some(last);
    first.into_iter().chain(others.iter().copied()).collect()
}

/// Reads `{ arith.addf {attributes} }`, if it is there.
fn parse_payload(p: &mut OpParser<'_>, state: &OpState) -> Result<Option<OpState>> {
    if !p.eat("{") {
        return Ok(None);
    }
    let mark = p.mark();
    let text = p.optional_keyword().ok_or_else(|| p.error("expected bare identifier or keyword"))?;
    let name = match p.context().op_name(text) {
        Some(name) => name,
        None if p.context().allows_unregistered_dialects() => OpName::unregistered(text),
        None => return Err(p.error_at(mark, format!("op '{text}' is unknown"))),
    };
    let mut payload = OpState::new(name, state.location);
    p.attr_dict(&mut payload)?;
    p.expect("}")?;
    Ok(Some(payload))
}

fn parse_with_body(p: &mut OpParser<'_>, state: &mut OpState, list: Option<&str>) -> Result {
    let payload = parse_payload(p, state)?;
    parse_head(p, state, list)?;
    let Some(mut payload) = payload else {
        let mut arguments = Vec::new();
        p.list(Delimiter::Paren, |p| p.typed_argument(true).map(|argument| arguments.push(argument)))?;
        state.regions.push(p.region(&arguments)?);
        return Ok(());
    };
    add_body(p, state, |builder, state, elements| {
        let Some(&last) = elements.last() else { return };
        payload.operands.extend(payload_operands(state.name(), elements));
        payload.result_types.push(builder.module().value(last).ty());
        let op = builder.create(&payload);
        let result = builder.result(op);
        Scalars(builder).yield_(&[result]);
    });
    Ok(())
}

/// The one op of the body, if its name and attributes say all that there is to say.
fn short_payload(op: Op<'_>) -> Option<Op<'_>> {
    let body = body(op);
    let payload = body.first_op().filter(|first| first.next() == body.last_op())?;
    let operands = payload.operands().ids();
    let is_short = !operands.is_empty()
        && operands == payload_operands(op.name(), &body.arguments().ids())
        && !payload.has_regions()
        && payload.results().len() == 1
        && yielded(body).eq(payload.results());
    is_short.then_some(payload)
}

fn print_with_body(p: &mut OpPrinter<'_>, op: Op<'_>, list: Option<&str>) {
    if let Some(payload) = short_payload(op) {
        write!(p, " {{ {}", payload.name());
        let is_default = |value: Attribute| value.downcast().map(FastMathFlagsAttr::value) == Some(FastMathFlags::NONE);
        let discardable = payload.discardable_attributes().entries().iter().copied();
        let mut attributes: Vec<_> = payload.inherent_attributes().chain(discardable).collect();
        attributes.retain(|entry| !is_default(entry.value));
        attributes.sort_by_key(|entry| entry.name.as_bytes());
        p.entries(attributes, " {");
        p.text(" }");
        return print_head(p, op, list);
    }
    print_head(p, op, list);
    p.indent();
    p.newline();
    p.text("(");
    p.separated(body(op).arguments(), |p, argument| p.typed_argument(argument));
    p.text(") ");
    p.region(op.region(0), RegionStyle::new().without_arguments());
    p.outdent();
}

fn parse_copy(p: &mut OpParser<'_>, state: &mut OpState, list: Option<&str>) -> Result {
    parse_head(p, state, list)?;
    add_body(p, state, |builder, _, elements| Scalars(builder).yield_(&elements[..elements.len().min(1)]));
    Ok(())
}

macro_rules! syntax {
    ($($view:ident: $parse:ident, $print:ident, $list:expr;)+) => {$(
        impl CustomOpSyntax for $view<'_> {
            fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
                $parse(p, state, $list)
            }

            fn print(self, p: &mut OpPrinter<'_>) {
                $print(p, *self, $list);
            }
        }
    )+};
}

syntax! {
    MapOp: parse_with_body, print_with_body, None;
    ReduceOp: parse_with_body, print_with_body, Some("dimensions");
    TransposeOp: parse_copy, print_head, Some("permutation");
    BroadcastOp: parse_copy, print_head, Some("dimensions");
}
