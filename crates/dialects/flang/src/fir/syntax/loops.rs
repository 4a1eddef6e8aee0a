//! Loops and conditionals.

use mlirs::text::{Argument, CustomOpSyntax, Delimiter, OpParser, OpPrinter, Operand, RegionStyle};
use mlirs::{Attribute, Op, OpState, RegionId, Result, Type, Value, Values};

use super::super::{DoConcurrentLoopOp, DoLoopOp, IfOp, IterWhileOp, ReduceAttr, ResultOp};
use super::{SEGMENTS, attribute_where, colon_type, parse_flag, symbol_reference};

const BODY: RegionStyle = RegionStyle::new().without_arguments();

fn parse_body(p: &mut OpParser<'_>, state: &OpState, arguments: &[Argument]) -> Result<RegionId> {
    let body = p.region(arguments)?;
    p.ensure_terminator(body, ResultOp::op_name(), state.location);
    Ok(body)
}

/// Reads `%i = %lower to %upper step %step`, and gives `%i`.
fn parse_range(p: &mut OpParser<'_>, state: &mut OpState) -> Result<Argument> {
    let index = p.argument()?.with_type(Type::INDEX);
    for keyword in ["=", "to", "step"] {
        p.expect(keyword)?;
        let bound = p.operand()?;
        p.resolve_all_as(state, &[bound], Type::INDEX)?;
    }
    Ok(index)
}

fn print_range(p: &mut OpPrinter<'_>, op: Op<'_>) {
    p.operands(op.region(0).arguments().first());
    for (keyword, bound) in [" = ", " to ", " step "].into_iter().zip(op.operands()) {
        p.text(keyword);
        p.operand(bound);
    }
}

/// Reads `(%argument = %initial, …) -> (types)`, and gives the result types, which may start with `leading` more.
fn parse_carried(
    p: &mut OpParser<'_>,
    state: &mut OpState,
    arguments: &mut Vec<Argument>,
    leading: usize,
) -> Result<(Vec<Type>, bool)> {
    let (carried, initial) = p.assignments()?;
    p.expect("->")?;
    let results = p.result_types()?;
    let has_leading = results.len() == initial.len() + leading;
    let types = &results[if has_leading { leading } else { 0 }..];
    if types.len() != initial.len() {
        return Err(p.error_at(p.name_mark(), "mismatch in number of loop-carried values and defined values"));
    }
    p.resolve_all(state, &initial, types)?;
    arguments.extend(carried.iter().zip(types).map(|(argument, &ty)| argument.with_type(ty)));
    Ok((results, has_leading))
}

fn print_assignments<'a>(p: &mut OpPrinter<'_>, opening: &str, pairs: impl Iterator<Item = (Value<'a>, Value<'a>)>) {
    p.text(opening);
    p.separated(pairs, |p, (argument, initial)| {
        p.operand(argument);
        p.text(" = ");
        p.operand(initial);
    });
    p.text(")");
}

fn print_results(p: &mut OpPrinter<'_>, results: Values<'_>) {
    p.text(" -> (");
    p.types(results.types());
    p.text(")");
}

impl CustomOpSyntax for DoLoopOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut arguments = vec![parse_range(p, state)?];
        parse_flag(p, state, "unordered", "unordered");
        let mut operations = Vec::new();
        if p.eat("reduce") {
            p.list(Delimiter::Paren, |p| {
                operations.push(attribute_where(p, Attribute::is::<ReduceAttr>)?);
                p.expect("->")?;
                let (variable, ty) = (p.operand()?, colon_type(p)?);
                p.resolve_all_as(state, &[variable], ty)
            })?;
            state.set_attribute("reduceAttrs", Attribute::array(&operations));
        }
        let (results, has_final_value) = if p.eat("iter_args") {
            parse_carried(p, state, &mut arguments, 1)?
        } else if p.eat("->") {
            p.expect("index")?;
            (vec![Type::INDEX], true)
        } else {
            (Vec::new(), false)
        };
        state.result_types.extend(results);
        state.set_operand_segments(&[1, 1, 1, operations.len(), arguments.len() - 1]);
        p.attr_dict_with_keyword(state)?;
        if has_final_value {
            state.set_attribute("finalValue", Attribute::UNIT);
        }
        let body = parse_body(p, state, &arguments)?;
        state.regions.push(body);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        print_range(p, *self);
        if self.unordered() {
            p.text(" unordered");
        }
        let reduces = !self.reduce_operands().is_empty();
        if reduces {
            p.text(" reduce(");
            p.separated(
                self.reduce_attrs().unwrap_or_default().iter().zip(self.reduce_operands()),
                |p, (&how, variable)| {
                    p.attribute(how);
                    p.text(" -> ");
                    p.operand(variable);
                    p.text(" : ");
                    p.ty(variable.ty());
                },
            );
            p.text(")");
        }
        if !self.init_args().is_empty() {
            print_assignments(p, " iter_args(", self.region().arguments().after(1).zip(self.init_args()));
            print_results(p, self.results());
        } else if self.final_value() {
            p.text(" -> ");
            p.types(self.results().types());
        }
        p.attr_dict_with_keyword(*self, &["unordered", "finalValue", "reduceAttrs", SEGMENTS]);
        p.text(" ");
        p.region(self.region(), BODY.terminator(reduces || !self.results().is_empty()));
    }
}

/// `(%i = … step …) and (%go = %initial) iter_args(…) -> (types)`. The types of `%i` and `%go` come together or not at all.
impl CustomOpSyntax for IterWhileOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        p.expect("(")?;
        let index = parse_range(p, state)?;
        [")", "and", "("].into_iter().try_for_each(|text| p.expect(text))?;
        let mut arguments = vec![index, p.argument()?.with_type(Type::I1)];
        p.expect("=")?;
        let goes_on = p.operand()?;
        p.resolve_all_as(state, &[goes_on], Type::I1)?;
        p.expect(")")?;
        let (results, has_final_value) = if p.eat("iter_args") {
            parse_carried(p, state, &mut arguments, 2)?
        } else if p.eat("->") {
            ["(", "index", ",", "i1", ")"].into_iter().try_for_each(|text| p.expect(text))?;
            (vec![Type::INDEX, Type::I1], true)
        } else {
            (Vec::new(), false)
        };
        p.attr_dict_with_keyword(state)?;
        if has_final_value {
            state.set_attribute("finalValue", Attribute::UNIT);
            (arguments[0].ty, arguments[1].ty) = (results[0], results[1]);
        } else {
            state.result_types.push(Type::I1);
        }
        state.result_types.extend(results);
        let body = parse_body(p, state, &arguments)?;
        state.regions.push(body);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" (");
        print_range(p, *self);
        let mut carried = self.region().arguments().after(1).zip(self.operands().after(3));
        print_assignments(p, ") and (", carried.next().into_iter());
        if !self.init_args().is_empty() {
            print_assignments(p, " iter_args(", carried);
        }
        if self.final_value() || !self.init_args().is_empty() {
            print_results(p, self.results().after(usize::from(!self.final_value())));
        }
        p.attr_dict_with_keyword(*self, &["finalValue"]);
        p.text(" ");
        p.region(self.region(), BODY);
    }
}

impl CustomOpSyntax for IfOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let condition = p.operand()?;
        p.resolve_all_as(state, &[condition], Type::I1)?;
        if p.eat("weights") {
            p.expect("(")?;
            state.set_attribute("region_weights", p.stripped_dense_array(Type::I32)?);
            p.expect(")")?;
        }
        state.result_types.extend(p.optional_arrow_types()?);
        let then = parse_body(p, state, &[])?;
        let otherwise = if p.eat("else") { parse_body(p, state, &[])? } else { p.empty_region() };
        state.regions.extend([then, otherwise]);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.operand(self.condition());
        if let Some(weights) = self.region_weights_attr() {
            p.text(" weights(");
            p.stripped_attribute(weights);
            p.text(")");
        }
        let has_results = !self.results().is_empty();
        if has_results {
            print_results(p, self.results());
        }
        p.text(" ");
        p.region(self.then_region(), BODY.terminator(has_results));
        if !self.else_region().is_empty() {
            p.text(" else ");
            p.region(self.else_region(), BODY.terminator(has_results));
        }
        p.attr_dict(*self, &["region_weights"]);
    }
}

/// Reads `(head %variable -> %argument, … : types)`, where `head` reads what stands before each variable.
fn parse_private_copies(
    p: &mut OpParser<'_>,
    state: &mut OpState,
    arguments: &mut Vec<Argument>,
    mut head: impl FnMut(&mut OpParser<'_>) -> Result,
) -> Result {
    let (mut variables, mut copies): (Vec<Operand>, Vec<Argument>) = (Vec::new(), Vec::new());
    p.expect("(")?;
    p.separated(|p| {
        head(p)?;
        variables.push(p.operand()?);
        p.expect("->")?;
        p.argument().map(|copy| copies.push(copy))
    })?;
    p.expect(":")?;
    let types = p.types()?;
    if types.len() != copies.len() {
        return Err(p.error_at(p.name_mark(), "mismatch in number of variables and types"));
    }
    p.expect(")")?;
    arguments.extend(copies.iter().zip(&types).map(|(copy, &ty)| copy.with_type(ty)));
    p.resolve_all(state, &variables, &types)
}

fn print_private_copies(
    p: &mut OpPrinter<'_>,
    opening: &str,
    variables: Values<'_>,
    copies: Values<'_>,
    head: impl Fn(&mut OpPrinter<'_>, usize),
) {
    if variables.is_empty() {
        return;
    }
    p.text(opening);
    p.separated(variables.zip(copies).enumerate(), |p, (index, (variable, copy))| {
        head(p, index);
        p.text(" ");
        p.operand(variable);
        p.text(" -> ");
        p.operand(copy);
    });
    p.text(" : ");
    p.types(variables.types());
    p.text(")");
}

/// `(%i, %j) = (…) to (…) step (…) local(…) reduce(…) {body} {attributes}`.
impl CustomOpSyntax for DoConcurrentLoopOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut arguments = Vec::new();
        p.list(Delimiter::Paren, |p| p.argument().map(|index| arguments.push(index.with_type(Type::INDEX))))?;
        let depth = arguments.len();
        for keyword in ["=", "to", "step"] {
            p.expect(keyword)?;
            let (start, bounds) = (p.mark(), p.operand_list(Delimiter::Paren)?);
            if bounds.len() != depth {
                return Err(p.error_at(start, format!("expected {depth} operands")));
            }
            p.resolve_all_as(state, &bounds, Type::INDEX)?;
        }
        let (mut locals, mut reducers, mut operations, mut by_reference) = (vec![], vec![], vec![], vec![]);
        if p.eat("local") {
            parse_private_copies(p, state, &mut arguments, |p| symbol_reference(p).map(|it| locals.push(it)))?;
            state.set_attribute("local_syms", Attribute::array(&locals));
        }
        if p.eat("reduce") {
            parse_private_copies(p, state, &mut arguments, |p| {
                by_reference.push(u8::from(p.eat("byref")));
                reducers.push(symbol_reference(p)?);
                attribute_where(p, Attribute::is::<ReduceAttr>).map(|it| operations.push(it))
            })?;
            state.set_attribute("reduce_byref", Attribute::dense_array(Type::I1, &by_reference)?);
            state.set_attribute("reduce_syms", Attribute::array(&reducers));
            state.set_attribute("reduce_attrs", Attribute::array(&operations));
        }
        state.set_operand_segments(&[depth, depth, depth, locals.len(), reducers.len()]);
        state.regions.push(p.region(&arguments)?);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let (depth, arguments) = (self.step().len(), self.region().arguments());
        let lists = [arguments.slice(0..depth), self.lower_bound(), self.upper_bound(), self.step()];
        for (opening, values) in [" (", " = (", " to (", " step ("].into_iter().zip(lists) {
            p.text(opening);
            p.operands(values);
            p.text(")");
        }
        let [locals, reducers, operations] =
            [self.local_syms(), self.reduce_syms(), self.reduce_attrs()].map(Option::unwrap_or_default);
        let by_reference =
            self.reduce_byref().and_then(Attribute::as_dense_array).map_or(&[][..], |flags| flags.bytes());
        let copies = arguments.after(depth);
        print_private_copies(p, " local(", self.local_vars(), copies, |p, index| p.attribute(locals[index]));
        print_private_copies(p, " reduce(", self.reduce_vars(), copies.after(self.local_vars().len()), |p, index| {
            if by_reference.get(index).is_some_and(|&flag| flag != 0) {
                p.text("byref ");
            }
            p.attribute(reducers[index]);
            p.text(" ");
            p.attribute(operations[index]);
        });
        p.text(" ");
        p.region(self.region(), BODY);
        p.attr_dict(*self, &[SEGMENTS, "local_syms", "reduce_syms", "reduce_attrs", "reduce_byref"]);
    }
}
