//! The syntax of loops and conditions.

use hashbrown::HashMap;
use mlirs::interfaces::affine::{Expr, Map, symbol};
use mlirs::support::syntax::{SEGMENTS, print_bracketed_results, terminated_region};
use mlirs::text::{CustomOpSyntax, Delimiter, OpParser, OpPrinter, RegionStyle};
use mlirs::{Attribute, OpState, Result, Type, Values};

use super::subscripts::{Writer, parse_items, parse_list, parse_one};
use super::{attribute_of_kind, parse_inputs_of, print_inputs};
use crate::affine::loops::{GroupedBounds, REDUCTIONS, as_set, integer_array};
use crate::affine::value_map::Inputs;
use crate::affine::{AffineForOp, AffineIfOp, AffineParallelOp, AffineYieldOp};

const BODY: RegionStyle = RegionStyle::new().without_arguments();

/// Reads the bound on the side `lower` or `upper`, whose map needs `prefix` if it has several results.
fn parse_bound(p: &mut OpParser<'_>, state: &mut OpState, side: &str, prefix: &str) -> Result<Attribute> {
    let has_prefix = p.eat(prefix);
    let operands = p.operands()?;
    if operands.len() > 1 {
        return Err(p.error_at(p.name_mark(), "expected only one loop bound operand"));
    }
    if !operands.is_empty() {
        p.resolve_all_as(state, &operands, Type::INDEX)?;
        return Ok(Map::new(0, 1, [symbol(0)]).to_attribute());
    }
    let mark = p.mark();
    let attribute = p.attribute_of_type(Some(Type::INDEX))?;
    let Some(map) = attribute.as_affine_map() else {
        let invalid = || p.error_at(p.name_mark(), "expected valid affine map representation for loop bounds");
        return Ok(Map::constant(attribute.as_i64().ok_or_else(invalid)?).to_attribute());
    };
    parse_inputs_of(p, state, "affine map", (map.dims, map.symbols))?;
    if map.results.len() > 1 && !has_prefix {
        let message = format!("{side} loop bound affine map with multiple results requires '{prefix}' prefix");
        return Err(p.error_at(mark, message));
    }
    Ok(attribute)
}

fn print_bound(p: &mut OpPrinter<'_>, attribute: Option<Attribute>, operands: Values<'_>, prefix: &str) {
    let Some((attribute, map)) = attribute.zip(attribute.and_then(Attribute::as_affine_map)) else { return };
    match (map.dims, map.symbols, map.results) {
        (0, 0, [result]) if let Some(number) = result.as_constant() => return p.integer(number),
        (0, 1, [result]) if result.as_symbol().is_some() => return p.operands(operands.first()),
        (_, _, [_]) => {}
        _ => write!(p, "{prefix} "),
    }
    p.attribute(attribute);
    print_inputs(p, operands, map.dims);
}

impl CustomOpSyntax for AffineForOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut arguments = vec![p.argument()?.with_type(Type::INDEX)];
        p.expect("=")?;
        let lower = parse_bound(p, state, "lower", "max")?;
        let lower_count = state.operands.len();
        p.expect_for("to", "between bounds")?;
        let upper = parse_bound(p, state, "upper", "min")?;
        let upper_count = state.operands.len() - lower_count;
        let mut step = Attribute::integer(Type::INDEX, 1);
        if p.eat("step") {
            let mark = p.mark();
            step = p.attribute_of_type(Some(Type::INDEX))?;
            match step.as_i64() {
                None => return Err(p.error_at(mark, "invalid kind of attribute specified")),
                Some(..0) => {
                    return Err(p.error_at(mark, "expected step to be representable as a positive signed integer"));
                }
                Some(_) => {}
            }
        }
        if p.eat("iter_args") {
            let (carried, inits) = p.assignments()?;
            p.expect("->")?;
            let types = p.result_types()?;
            if carried.len() != types.len() {
                let message = "mismatch between the number of loop-carried values and results";
                return Err(p.error_at(p.name_mark(), message));
            }
            p.resolve_all(state, &inits, &types)?;
            arguments.extend(carried.iter().zip(&types).map(|(argument, &ty)| argument.with_type(ty)));
            state.result_types.extend(types);
        }
        state.set_attribute("lowerBoundMap", lower);
        state.set_attribute("upperBoundMap", upper);
        state.set_attribute("step", step);
        state.set_operand_segments(&[lower_count, upper_count, arguments.len() - 1]);
        terminated_region(p, state, &arguments, AffineYieldOp::op_name())?;
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.argument(self.induction_variable());
        p.text(" = ");
        print_bound(p, self.lower_bound_map_attr(), self.lower_bound_operands(), "max");
        p.text(" to ");
        print_bound(p, self.upper_bound_map_attr(), self.upper_bound_operands(), "min");
        if self.step() != 1 {
            write!(p, " step {}", self.step());
        }
        if !self.inits().is_empty() {
            p.text(" iter_args(");
            p.separated(self.region_iter_args().zip(self.inits()), |p, (argument, init)| {
                p.operand(argument);
                p.text(" = ");
                p.operand(init);
            });
            p.text(")");
        }
        print_bracketed_results(p, *self);
        p.text(" ");
        p.region(self.region(), BODY.terminator(!self.inits().is_empty()));
        p.attr_dict(*self, &["lowerBoundMap", "upperBoundMap", "step", SEGMENTS]);
    }
}

impl CustomOpSyntax for AffineIfOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (attribute, set) = attribute_of_kind(p, as_set)?;
        state.set_attribute("condition", attribute);
        parse_inputs_of(p, state, "integer set", (set.dims, set.symbols))?;
        state.result_types.extend(p.optional_arrow_types()?);
        terminated_region(p, state, &[], AffineYieldOp::op_name())?;
        if p.eat("else") {
            terminated_region(p, state, &[], AffineYieldOp::op_name())?;
        } else {
            state.regions.push(p.empty_region());
        }
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let style = BODY.terminator(!self.results().is_empty());
        if let Some(condition) = self.condition_attr() {
            p.text(" ");
            p.attribute(condition);
            print_inputs(p, self.operands(), as_set(condition).map_or(0, |set| set.dims));
        }
        p.optional_arrow_types(self.results().types());
        p.text(" ");
        p.region(self.then_region(), style);
        if !self.else_region().is_empty() {
            p.text(" else ");
            p.region(self.else_region(), style);
        }
        p.attr_dict(*self, &["condition"]);
    }
}

/// Reads `(%a, min(%b, %c))`, where `combiner` is `min`, into the side `lower` or `upper` of `state`.
fn parse_grouped_bounds(p: &mut OpParser<'_>, state: &mut OpState, side: &str, combiner: &str) -> Result {
    let mut inputs = Inputs::default();
    let mut known = HashMap::new();
    let mut results = Vec::new();
    let mut sizes = Vec::new();
    parse_items(p, Delimiter::Paren, "", |p| {
        let group = if p.eat(combiner) { parse_list(p, Delimiter::Paren)? } else { parse_one(p)? };
        let mut names = Vec::new();
        for (position, &value) in group.operands.iter().enumerate() {
            let is_symbol = position >= group.map.dims;
            names.push(*known.entry((value, is_symbol)).or_insert_with(|| inputs.push(value, is_symbol)));
        }
        let (dims, symbols) = names.split_at(group.map.dims);
        results.extend(group.map.results.iter().map(|result| result.replace(dims, symbols)));
        sizes.push(group.map.results.len() as i64);
        Ok(())
    })?;
    let bounds = GroupedBounds { all: inputs.with_results(results), sizes };
    state.operands.extend_from_slice(&bounds.all.operands);
    for (name, value) in bounds.attributes(p.context(), side)? {
        state.set_attribute(name.as_str(), value);
    }
    Ok(())
}

fn print_grouped_bounds(p: &mut OpPrinter<'_>, bounds: &GroupedBounds, operands: Values<'_>, combiner: &str) {
    let writer = Writer { operands, dims: bounds.all.map.dims };
    p.text("(");
    p.separated(bounds.groups(), |p, group| {
        if group.map.results.len() == 1 {
            return writer.list(p, &group.map.results);
        }
        write!(p, "{combiner}(");
        writer.list(p, &group.map.results);
        p.text(")");
    });
    p.text(")");
}

fn parse_reduction(p: &mut OpParser<'_>) -> Result<i64> {
    let mark = p.mark();
    let (attribute, name) = attribute_of_kind(p, Attribute::as_bytes)?;
    let code = REDUCTIONS.iter().position(|known| known.as_bytes() == name);
    code.map(|code| code as i64).ok_or_else(|| p.error_at(mark, format!("invalid reduction value: {attribute}")))
}

impl CustomOpSyntax for AffineParallelOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut counters = Vec::new();
        parse_items(p, Delimiter::Paren, "in argument list", |p| {
            p.argument().map(|counter| counters.push(counter.with_type(Type::INDEX)))
        })?;
        p.expect("=")?;
        parse_grouped_bounds(p, state, "lower", "max")?;
        p.expect("to")?;
        parse_grouped_bounds(p, state, "upper", "min")?;
        let mut steps = vec![1; counters.len()];
        if p.eat("step") {
            let written = parse_list(p, Delimiter::Paren)?.map.results;
            let constants: Option<Vec<i64>> = written.into_iter().map(|step| step.as_constant()).collect();
            steps = constants.ok_or_else(|| p.error_at(p.name_mark(), "steps must be constant integers"))?;
        }
        state.set_attribute("steps", integer_array(&steps));
        let mut reductions = Vec::new();
        if p.eat("reduce") {
            parse_items(p, Delimiter::Paren, "", |p| parse_reduction(p).map(|code| reductions.push(code)))?;
        }
        state.set_attribute("reductions", integer_array(&reductions));
        state.result_types.extend(p.optional_arrow_types()?);
        terminated_region(p, state, &counters, AffineYieldOp::op_name())?;
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let [lower, upper] = self.bounds();
        p.text(" (");
        p.operands(self.region().arguments());
        p.text(") = ");
        print_grouped_bounds(p, &lower, self.operands(), "max");
        p.text(" to ");
        print_grouped_bounds(p, &upper, self.operands().after(lower.all.operands.len()), "min");
        let steps = self.step_sizes();
        if steps.iter().any(|&step| step != 1) {
            p.text(" step (");
            p.separated(steps, |p, step| p.integer(step));
            p.text(")");
        }
        if !self.results().is_empty() {
            p.text(" reduce (");
            let names = self.reduction_codes().into_iter().filter_map(|code| REDUCTIONS.get(code as usize));
            p.separated(names, |p, name| p.string(name));
            p.text(")");
        }
        print_bracketed_results(p, *self);
        p.text(" ");
        p.region(self.region(), BODY.terminator(!self.results().is_empty()));
        let elided =
            ["reductions", "lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps"];
        p.attr_dict(*self, &elided);
    }
}
