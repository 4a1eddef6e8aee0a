//! The multiway branches: `%selector : type [tag, %compared, ^successor(%passed : types), …]`.

use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{Attribute, Op, OpState, Result};

use super::super::interfaces::Switch;
use super::super::{
    ClosedIntervalAttr, LowerBoundAttr, PointIntervalAttr, SelectCaseOp, SelectOp, SelectRankOp, SelectTypeOp,
    UpperBoundAttr,
};
use super::{SEGMENTS, colon_type, parse_typed_operands, print_typed_operands};

/// How many values a tag of `fir.select_case` compares the selector with.
pub(crate) fn compared_count(tag: Attribute) -> Option<usize> {
    match tag {
        Attribute::UNIT => Some(0),
        _ if tag.is::<ClosedIntervalAttr>() => Some(2),
        _ => (tag.is::<PointIntervalAttr>() || tag.is::<LowerBoundAttr>() || tag.is::<UpperBoundAttr>()).then_some(1),
    }
}

fn parse_switch(p: &mut OpParser<'_>, state: &mut OpState, compares: bool) -> Result {
    let selector = p.operand()?;
    let ty = colon_type(p)?;
    p.resolve_all_as(state, &[selector], ty)?;
    let (mut tags, mut compared, mut compared_sizes, mut passed_sizes) = (vec![], vec![], vec![], vec![]);
    p.expect("[")?;
    p.separated(|p| {
        let (start, tag) = (p.mark(), p.attribute()?);
        tags.push(tag);
        p.expect(",")?;
        if compares {
            let count = compared_count(tag).ok_or_else(|| p.error_at(start, "incorrect select case attribute type"))?;
            compared_sizes.push(count as i32);
            for _ in 0..count {
                let operand = p.operand()?;
                compared.push(p.resolve(operand, ty)?);
                p.expect(",")?;
            }
        }
        state.successors.push(p.successor()?);
        parse_typed_operands(p, state).map(|count| passed_sizes.push(count as i32))
    })?;
    p.expect("]")?;
    state.set_operand_segments(&[1, compared.len(), state.operands.len() - 1]);
    state.operands.insert_from_slice(1, &compared);
    p.attr_dict(state)?;
    state.set_attribute(Switch::TAGS, Attribute::array(&tags));
    state.set_attribute(Switch::PASSED_SIZES, Attribute::i32_array(&passed_sizes));
    if compares {
        state.set_attribute(Switch::COMPARED_SIZES, Attribute::i32_array(&compared_sizes));
    }
    Ok(())
}

fn print_switch(p: &mut OpPrinter<'_>, op: Op<'_>, compares: bool) {
    let switch = Switch(op);
    p.text(" ");
    p.operand(op.operand(0));
    p.text(" : ");
    p.ty(op.operand(0).ty());
    p.text(" [");
    let mut compared = switch.compared().filter(|_| compares);
    p.separated(switch.tags().iter().zip(op.successors()).zip(switch.passed()), |p, ((&tag, successor), passed)| {
        match tag.as_wide_int() {
            Some(number) => p.text(&number.to_decimal(true)),
            None => p.attribute(tag),
        }
        p.text(", ");
        for value in compared.next().into_iter().flatten().take(compared_count(tag).unwrap_or(0)) {
            p.operand(value);
            p.text(", ");
        }
        p.successor(successor);
        print_typed_operands(p, passed);
    });
    p.text("]");
    p.attr_dict(op, &[Switch::TAGS, Switch::COMPARED_SIZES, Switch::PASSED_SIZES, SEGMENTS]);
}

macro_rules! switch_syntax {
    ($($name:ident: $compares:literal),*) => {$(
        impl CustomOpSyntax for $name<'_> {
            fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
                parse_switch(p, state, $compares)
            }

            fn print(self, p: &mut OpPrinter<'_>) {
                print_switch(p, *self, $compares);
            }
        }
    )*};
}

switch_syntax!(SelectOp: false, SelectRankOp: false, SelectCaseOp: true, SelectTypeOp: false);
