//! The syntax of parallel loops.

use mlirs::text::{Argument, CustomOpSyntax, Delimiter, OpParser, OpPrinter};
use mlirs::{Attribute, DYNAMIC, DenseArray, InsertionPoint, OpState, Result, Type, Values};

use super::syntax::{BODY, assign_types, print_assignments};
use super::{ForallOp, InParallelOp, ParallelOp, ReduceOp};
use mlirs::support::checks::constant_integer;
use mlirs::support::syntax::{SEGMENTS, exactly, print_bracketed_results, terminated_region};

/// The word before each list of bounds.
const BOUND_WORDS: [&str; 3] = ["=", "to", "step"];
const STATIC_BOUNDS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

fn parse_counters(p: &mut OpParser<'_>) -> Result<Vec<Argument>> {
    let mut counters = Vec::new();
    p.list_for(Delimiter::Paren, "in argument list", |p| {
        p.argument().map(|counter| counters.push(counter.with_type(Type::INDEX)))
    })?;
    Ok(counters)
}

fn print_list(p: &mut OpPrinter<'_>, values: Values<'_>) {
    p.text(" (");
    p.operands(values);
    p.text(")");
}

impl CustomOpSyntax for ParallelOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let counters = parse_counters(p)?;
        let rank = counters.len();
        for word in BOUND_WORDS {
            p.expect(word)?;
            let bounds = p.operand_list(Delimiter::Paren)?;
            let bounds = exactly(p, rank, bounds)?;
            p.resolve_all_as(state, &bounds, Type::INDEX)?;
        }
        let inits = if p.eat("init") { p.operand_list(Delimiter::Paren)? } else { Vec::new() };
        let types = p.optional_arrow_types()?;
        terminated_region(p, state, &counters, ReduceOp::op_name())?;
        state.set_operand_segments(&[rank, rank, rank, inits.len()]);
        p.attr_dict(state)?;
        p.resolve_all(state, &inits, &types)?;
        state.result_types.extend(types);
        Ok(())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_list(p, self.region().arguments());
        for (word, bounds) in BOUND_WORDS.into_iter().zip([self.lower_bound(), self.upper_bound(), self.step()]) {
            write!(p, " {word}");
            print_list(p, bounds);
        }
        if !self.init_vals().is_empty() {
            p.text(" init");
            print_list(p, self.init_vals());
        }
        p.optional_arrow_types(self.results().types());
        p.text(" ");
        p.region(self.region(), BODY);
        p.attr_dict(*self, &[SEGMENTS]);
    }
}

/// Reads the bounds at position `which` of [`STATIC_BOUNDS`], and gives how many are operands.
fn parse_bounds(p: &mut OpParser<'_>, state: &mut OpState, which: usize) -> Result<usize> {
    let bounds = p.mixed_indices(Delimiter::Paren)?;
    p.resolve_all_as(state, &bounds.operands, Type::INDEX)?;
    state.set_attribute(STATIC_BOUNDS[which], Attribute::i64_array(&bounds.constants));
    Ok(bounds.operands.len())
}

fn are_all(wanted: i64, (numbers, operands): (DenseArray<'_>, Values<'_>)) -> bool {
    numbers.integers().all(|number| number == wanted || number == DYNAMIC)
        && operands.map(constant_integer).all(|number| number == Some(wanted))
}

impl CustomOpSyntax for ForallOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let mut arguments = parse_counters(p)?;
        let mut segments = [0; 4];
        if p.eat("in") {
            segments[1] = parse_bounds(p, state, 1)?;
            state.set_attribute(STATIC_BOUNDS[0], Attribute::i64_array(&vec![0; arguments.len()]));
            state.set_attribute(STATIC_BOUNDS[2], Attribute::i64_array(&vec![1; arguments.len()]));
        } else {
            for (which, word) in BOUND_WORDS.into_iter().enumerate() {
                p.expect(word)?;
                segments[which] = parse_bounds(p, state, which)?;
            }
        }
        if p.eat("shared_outs") {
            let ((mut shared, outputs), types) = (p.assignments()?, p.optional_arrow_types()?);
            p.resolve_all(state, &outputs, &types)?;
            assign_types(&mut shared, &types);
            arguments.extend(shared);
            state.result_types.extend(types);
            segments[3] = outputs.len();
        }
        state.set_operand_segments(&segments);
        let body = p.region(&arguments)?;
        state.regions.push(body);
        let block = p.ensure_block(body);
        if p.module().block(block).terminator().is_none() {
            let module = p.module_mut();
            let end =
                module.create_op(InsertionPoint::End(block), &OpState::new(InParallelOp::op_name(), state.location));
            let updates = module.op(end).region(0).id();
            module.append_block(updates, &[]);
        }
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let lower = (self.static_lower_bound(), self.dynamic_lower_bound());
        let upper = (self.static_upper_bound(), self.dynamic_upper_bound());
        let step = (self.static_step(), self.dynamic_step());
        print_list(p, self.induction_variables());
        let mut print_bounds = |word: &str, (numbers, operands): (DenseArray<'_>, Values<'_>)| {
            write!(p, " {word} ");
            p.mixed_indices(Delimiter::Paren, operands, numbers.integers());
        };
        if are_all(0, lower) && are_all(1, step) {
            print_bounds("in", upper);
        } else {
            BOUND_WORDS.into_iter().zip([lower, upper, step]).for_each(|(word, bounds)| print_bounds(word, bounds));
        }
        print_assignments(p, " shared_outs(", self.region_out_args(), self.outputs());
        print_bracketed_results(p, *self);
        p.text(" ");
        p.region(self.region(), BODY.terminator(!self.results().is_empty()));
        p.attr_dict(*self, &[SEGMENTS, STATIC_BOUNDS[0], STATIC_BOUNDS[1], STATIC_BOUNDS[2]]);
    }
}

impl CustomOpSyntax for InParallelOp<'_> {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let updates = p.region(&[])?;
        p.ensure_block(updates);
        state.regions.push(updates);
        p.attr_dict(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.text(" ");
        p.region(self.region(), BODY);
        p.attr_dict(*self, &[]);
    }
}
