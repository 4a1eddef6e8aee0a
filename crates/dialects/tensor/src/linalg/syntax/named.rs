//! The one syntax of all named ops, whose bodies are not written.

use mlirs::interfaces::structured::element_of;
use mlirs::support::syntax::SEGMENTS;
use mlirs::text::{CustomOpSyntax, OpParser, OpPrinter};
use mlirs::{Attribute, Builder, InsertionPoint, Location, Op, OpState, Result, Type, ValueId};

use super::super::builders::{add_default_maps, build_named_body, expected_operand_count};
use super::super::interfaces::{are_default_maps, maps_in};
use super::super::{ContractOp, ElementwiseKindAttr, ElementwiseOp, MEMOIZED_MAPS};
use super::{operand_types, parse_operands, print_operands};

/// Gives `state` a region with an argument for an element of each operand, and has `fill` build its content.
pub(super) fn add_body<T>(
    p: &mut OpParser<'_>,
    state: &mut OpState,
    fill: impl FnOnce(&mut Builder<'_>, &OpState, &[ValueId]) -> T,
) -> T {
    let location = state.location;
    let arguments: Vec<(Type, Location)> =
        operand_types(p, state).into_iter().map(|ty| (element_of(ty), location)).collect();
    let region = p.empty_region();
    state.regions.push(region);
    let block = p.module_mut().append_block(region, &arguments);
    let elements = p.module().block(block).arguments().ids();
    let mut builder = Builder::new(p.module_mut(), InsertionPoint::End(block));
    builder.set_location(location);
    fill(&mut builder, state, &elements)
}

/// Reads `indexing_maps = […]`, if the op may have it and it is there.
fn parse_maps(p: &mut OpParser<'_>, state: &OpState) -> Result<Option<Attribute>> {
    let may_have = state.name().spec().is_some_and(|spec| spec.property_index("indexing_maps").is_some());
    if !may_have || !p.eat("indexing_maps") {
        return Ok(None);
    }
    p.expect("=")?;
    let maps = p.attribute()?;
    match maps_in(maps) {
        Some(_) => Ok(Some(maps)),
        None => Err(p.error("element of indexing_maps array is not an affine_map")),
    }
}

pub(super) fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let maps = parse_maps(p, state)?;
    if maps.is_none() && state.name() == ContractOp::op_name() {
        return Err(p.error("expected 'indexing_maps' attribute"));
    }
    let mark = p.mark();
    parse_operands(p, state)?;
    p.attr_dict(state)?;
    state.result_types.extend(p.optional_arrow_types()?);
    if let Some(maps) = maps {
        if state.attribute("indexing_maps").is_some() {
            return Err(
                p.error_at(p.name_mark(), "attribute 'indexing_maps' occurs more than once in the attribute list")
            );
        }
        state.set_attribute("indexing_maps", maps);
    }
    let cx = p.context();
    let types = operand_types(p, state);
    let expected = expected_operand_count(cx, state);
    if types.len() != expected {
        return Err(p.error(format!(
            "[parseNamedStructuredOpRegion] ods-gen generated region expects {expected} args, got {}",
            types.len()
        )));
    }
    add_default_maps(cx, state, &types);
    add_body(p, state, |builder, state, elements| build_named_body(cx, builder, state, elements))
        .map_err(|reason| p.error_at(mark, reason))
}

pub(super) fn print(op: Op<'_>, p: &mut OpPrinter<'_>) {
    let is_property = |name: &str| op.name().spec().is_some_and(|spec| spec.property_index(name).is_some());
    let mut elided = vec![SEGMENTS, MEMOIZED_MAPS];
    elided.extend(["indexing_maps", "kind"].into_iter().filter(|name| is_property(name)));
    if is_property("indexing_maps")
        && let Some(maps) = op.attribute("indexing_maps")
        && !are_default_maps(op, maps)
    {
        p.text(" indexing_maps = [");
        p.separated(maps.as_array().unwrap_or_default(), |p, &map| p.attribute(map));
        p.text("]");
    }
    p.attr_dict(op, &elided);
    print_operands(p, op);
    p.optional_arrow_types(op.results().types());
}

impl CustomOpSyntax for ElementwiseOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.expect("kind")?;
        p.expect("=")?;
        let kind = p.attribute()?;
        if !kind.is::<ElementwiseKindAttr>() {
            return Err(p.error("expected ElementwiseKind attribute"));
        }
        state.set_attribute("kind", kind);
        parse(p, state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        if let Some(kind) = self.attribute("kind") {
            p.text(" kind=");
            p.attribute(kind);
        }
        print(*self, p);
    }
}
