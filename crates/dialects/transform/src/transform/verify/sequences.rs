//! The checks of ops that hold or call steps.

use hashbrown::HashMap;
use mlirs::support::rewrite::signature;
use mlirs::{
    Attribute, Block, CallOpInterface, Callee, Op, OpId, Result, SymbolTableCollection, SymbolUserOpInterface, Type,
    Value, Values, Verify, VerifyRegions,
};

use super::super::interface::{PatternSet, access, consumes, is_consumed, is_marked};
use super::super::*;
use super::require;

fn is_step(op: Op<'_>) -> bool {
    access(op).is_some() || op.name().implements("TransformOpInterface")
}

fn kinds(types: impl IntoIterator<Item = Type>) -> Vec<Option<Kind>> {
    types.into_iter().map(Kind::of).collect()
}

/// The first position at which the two lists have types of different kinds.
fn first_other_kind(left: &[Type], right: impl IntoIterator<Item = Type>) -> Option<usize> {
    left.iter().zip(right).position(|(&left, right)| Kind::of(left) != Kind::of(right))
}

fn yielded(block: Block<'_>) -> impl Iterator<Item = Type> {
    block.last_op().into_iter().flat_map(|end| end.operands().types())
}

/// A block whose first argument is the root of the payload, unless `op` has operands for it.
fn verify_entry(op: Op<'_>, block: Block<'_>) -> Result {
    let first = block.arguments().first();
    let first = first.ok_or_else(|| op.error("expects the entry block to have at least one argument"))?;
    let message = "expects the first entry block argument to be of type implementing TransformHandleTypeInterface";
    require(op, Kind::of(first.ty()) == Some(Kind::Ops), message)?;
    let agrees = op.operands().first().is_none_or(|root| root.ty() == first.ty());
    require(op, agrees, "expects the type of the block argument to match the type of the operand")?;
    let message = "expects trailing entry block arguments to be of type implementing TransformHandleTypeInterface, \
                   TransformValueHandleTypeInterface or TransformParamTypeInterface";
    if let Some(at) = block.arguments().types().position(|ty| Kind::of(ty).is_none()) {
        return Err(op.error(message).with_note(op.location().position(), format!("argument #{at} does not")));
    }
    let outer = op.ancestors().find(|outer| outer.is::<SequenceOp>() || outer.is::<AlternativesOp>());
    outer.filter(|_| op.operands().len() != block.arguments().len()).map_or(Ok(()), |outer| {
        let error = op.error("expects operands to be provided for a nested op");
        Err(error.with_note(outer.location().position(), "nested in another possible top-level op"))
    })
}

/// Checks that `block` yields the results of `op`.
fn verify_yield(op: Op<'_>, block: Block<'_>, message: &str) -> Result {
    let end = block.last_op().and_then(|end| end.location().position());
    require(op, yielded(block).eq(op.results().types()), message).map_err(|error| error.with_note(end, "terminator"))
}

fn verify_one_consumer(handle: Value<'_>, at: Op<'_>, what: &str) -> Result {
    let mut consumers = handle.uses().filter(|operand| consumes(operand.user(), operand.index()));
    let (Some(later), Some(earlier)) = (consumers.next(), consumers.next()) else { return Ok(()) };
    let error = at.error(format_args!("{what} #{} has more than one potential consumer", handle.index()));
    Err([earlier, later].into_iter().fold(error, |error, operand| {
        error.with_note(operand.user().location().position(), format!("used here as operand #{}", operand.index()))
    }))
}

impl VerifyRegions for SequenceOp<'_> {
    fn verify_regions(self) -> Result {
        let Some(body) = self.body().entry_block() else { return Ok(()) };
        verify_entry(*self, body)?;
        let is_consistent = self.root().is_some() || self.extra_bindings().is_empty();
        require(*self, is_consistent, "does not expect extra operands when used as top-level")?;
        body.arguments().try_for_each(|argument| verify_one_consumer(argument, *self, "block argument"))?;
        for step in body.ops() {
            if !is_step(step) && step.next().is_some() {
                let error = self.error("expected children ops to implement TransformOpInterface");
                return Err(error.with_note(step.location().position(), "op without interface"));
            }
            step.results().try_for_each(|result| verify_one_consumer(result, step, "result"))?;
        }
        let message = "expects the types of the terminator operands to match the types of the result";
        verify_yield(*self, body, message)
    }
}

impl VerifyRegions for AlternativesOp<'_> {
    fn verify_regions(self) -> Result {
        require(*self, self.has_regions(), "expects at least one region")?;
        for block in self.regions().filter_map(|region| region.entry_block()) {
            verify_entry(*self, block)?;
            let message = "expects terminator operands to have the same type as results of the operation";
            verify_yield(*self, block, message)?;
        }
        Ok(())
    }
}

impl VerifyRegions for ForeachOp<'_> {
    fn verify_regions(self) -> Result {
        let Some(body) = self.body().entry_block() else { return Ok(()) };
        let message = "expects the same number of targets as the body has block arguments";
        require(*self, self.targets().len() == body.arguments().len(), message)?;
        let message = "expects co-indexed targets and the body's block arguments to have the same op/value/param type";
        require(*self, self.targets().types().eq(body.arguments().types()), message)?;
        let message = "expects the same number of results as the yield terminator has operands";
        require(*self, yielded(body).count() == self.results().len(), message)?;
        let message = "expects co-indexed results and yield operands to have the same op/value/param type";
        require(*self, yielded(body).eq(self.results().types()), message)
    }
}

impl Verify for ApplyPatternsOp<'_> {
    fn verify(self) -> Result {
        let is_set = |op: &Op<'_>| {
            op.context().op_hook::<PatternSet>(op.name()).is_some()
                || op.name().implements("PatternDescriptorOpInterface")
        };
        self.patterns().ops().find(|op| !is_set(op)).map_or(Ok(()), |op| {
            let error = self.error("expected children ops to implement PatternDescriptorOpInterface");
            Err(error.with_note(op.location().position(), "op without interface"))
        })
    }
}

/// Checks what the arguments of a named sequence say about their handles.
fn verify_marks(sequence: Op<'_>, is_called: bool) -> Result {
    let body = sequence.regions().next().and_then(|region| region.entry_block());
    let fail = |message: String| Err(sequence.location().error(message));
    for at in 0..signature(sequence).0.len() {
        let [is_used_up, is_read_only] = [CONSUMED, READ_ONLY].map(|mark| is_marked(sequence, at, mark));
        if is_used_up && is_read_only {
            return fail(format!("argument #{at} cannot be both readonly and consumed"));
        }
        if !is_used_up && !is_read_only && (is_called || body.is_none()) {
            return fail("must provide consumed/readonly status for arguments of external or called ops".into());
        }
        if is_read_only && body.and_then(|body| body.arguments().get(at)).is_some_and(is_consumed) {
            return fail(format!("argument #{at} is consumed in the body but is not marked as such"));
        }
    }
    Ok(())
}

impl Verify for NamedSequenceOp<'_> {
    fn verify(self) -> Result {
        let fail = |at: Op<'_>, message: &str, other: Op<'_>, note: &str| {
            Err(at.location().error(message).with_note(other.location().position(), note))
        };
        let table = self.ancestors().find(|outer| outer.is_symbol_table());
        if let Some(table) = table.filter(|table| table.attribute(WITH_NAMED_SEQUENCE).is_none()) {
            let message = format!("expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute");
            return fail(*self, &message, table, "symbol table operation");
        }
        if let Some(outer) = self.ancestors().find(|&outer| is_step(outer) || outer.is::<NamedSequenceOp>()) {
            return fail(*self, "cannot be defined inside another transform op", outer, "ancestor transform op");
        }
        let Some(body) = self.body().entry_block() else { return verify_marks(*self, false) };
        let end = body.last_op().ok_or_else(|| self.location().error("expected a non-empty body block"))?;
        if !end.is::<YieldOp>() {
            return fail(*self, "expected 'transform.yield' as terminator", end, "terminator");
        }
        let results = signature(*self).1;
        if end.operands().len() != results.len() {
            return Err(end
                .location()
                .error("expected terminator to have as many operands as the parent op has results"));
        }
        let other = mlirs::support::checks::first_difference(end.operands().types(), results.iter().copied());
        if let Some((at, given, wanted)) = other {
            return Err(end.location().error(format!(
                "the type of the terminator operand #{at} must match the type of the corresponding parent op result \
                 ('{given}' vs '{wanted}')"
            )));
        }
        verify_marks(*self, false)
    }
}

impl<'a> CallOpInterface<'a> for IncludeOp<'a> {
    fn callable_for_callee(&self) -> Callee<'a> {
        Callee::Symbol(self.target_attr().unwrap_or(Attribute::UNIT))
    }

    fn arg_operands(&self) -> Values<'a> {
        self.operands()
    }
}

fn find_sequence<'a>(from: Op<'a>, symbol: Attribute, symbols: &mut SymbolTableCollection) -> Option<Op<'a>> {
    symbols.lookup(from, symbol).filter(|op| op.is::<NamedSequenceOp>())
}

impl<'a> SymbolUserOpInterface<'a> for IncludeOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        let callee = find_sequence(op, self.target(), symbols);
        let callee = callee.ok_or_else(|| op.error("does not reference a named transform sequence"))?;
        let (inputs, results) = signature(callee);
        require(op, inputs.len() == op.operands().len(), "incorrect number of operands for callee")?;
        let other = mlirs::support::checks::first_difference(inputs.iter().copied(), op.operands().types());
        if let Some((at, wanted, given)) = other {
            return Err(op.error(format_args!(
                "operand type mismatch: expected operand type '{wanted}', but provided '{given}' for operand number {at}"
            )));
        }
        require(op, results.len() == op.results().len(), "incorrect number of results for callee")?;
        if let Some(at) = first_other_kind(results, op.results().types()) {
            return Err(op.error(format_args!(
                "type of result #{at} must implement the same transform dialect interface as the corresponding callee \
                 result"
            )));
        }
        let is_unmarked = |&at: &usize| ![CONSUMED, READ_ONLY].iter().any(|mark| is_marked(callee, at, mark));
        (0..inputs.len()).find(is_unmarked).map_or(Ok(()), |at| {
            let error = op.error("must provide consumed/readonly status for arguments of external or called ops");
            Err(error.with_note(callee.location().position(), format!("no effects specified for operand #{at}")))
        })
    }
}

impl Verify for ForeachMatchOp<'_> {
    fn verify(self) -> Result {
        let message = "expected the same number of matchers and actions";
        require(*self, self.matchers().len() == self.actions().len(), message)?;
        require(*self, !self.matchers().is_empty(), "expected at least one match/action pair")
    }
}

/// Checks that handles can go from the operands of `step` through a matcher and an action to its results.
fn verify_pair(step: ForeachMatchOp<'_>, [matcher, action]: [Attribute; 2], [matching, acting]: [Op<'_>; 2]) -> Result {
    let fail = |declaration: Op<'_>, message: String| {
        Err(step.error(message).with_note(declaration.location().position(), "symbol declaration"))
    };
    let (offered, matched) = signature(matching);
    let (taken, given) = signature(acting);
    let counts = [step.operands().len(), offered.len(), matched.len(), taken.len(), given.len()];
    let [operands, offered_count, matched_count, taken_count, given_count] = counts;
    if operands != offered_count {
        return fail(
            matching,
            format!(
                "the number of operands ({operands}) doesn't match the number of matcher arguments \
                 ({offered_count}) for {matcher}"
            ),
        );
    }
    if let Some(at) = (0..offered.len()).find(|&at| is_marked(matching, at, CONSUMED)) {
        return fail(matching, format!("does not expect matcher symbol to consume its operand #{at}"));
    }
    if let Some(at) = first_other_kind(offered, step.operands().types()) {
        return fail(
            matching,
            format!("mismatching type interfaces for operand and matcher argument #{at} of matcher {matcher}"),
        );
    }
    if matched_count != taken_count {
        return Err(step.error(format_args!(
            "mismatching number of matcher results and action arguments between {matcher} ({matched_count}) and \
             {action} ({taken_count})"
        )));
    }
    if let Some(at) = first_other_kind(matched, taken.iter().copied()) {
        return Err(step.error(format_args!(
            "mismatching type interfaces for matcher result and action argument #{at} of matcher {matcher} and action \
             {action}"
        )));
    }
    let extra = step.forwarded_outputs().len();
    if given_count != extra {
        return fail(
            acting,
            format!(
                "the number of action results ({given_count}) for {action} doesn't match the number of \
                 extra op results ({extra})"
            ),
        );
    }
    first_other_kind(given, step.forwarded_outputs().types()).map_or(Ok(()), |at| {
        fail(acting, format!("mismatching type interfaces for action result #{at} of action {action} and op result"))
    })
}

impl<'a> SymbolUserOpInterface<'a> for ForeachMatchOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        for (&matcher, &action) in self.matchers().iter().zip(self.actions()) {
            let mut find = |symbol: Attribute, role: &str| {
                let found = find_sequence(op, symbol, symbols);
                let found = found.ok_or_else(|| op.location().error(format!("unresolved {role} symbol {symbol}")))?;
                verify_marks(found, true).map(|()| found)
            };
            let [matching, acting] = [find(matcher, "matcher")?, find(action, "action")?];
            verify_pair(*self, [matcher, action], [matching, acting])?;
        }
        Ok(())
    }
}

impl<'a> SymbolUserOpInterface<'a> for CollectMatchingOp<'a> {
    fn verify_symbol_uses(&self, symbols: &mut SymbolTableCollection) -> Result {
        let op = **self;
        let matcher = find_sequence(op, self.matcher(), symbols);
        let matcher =
            matcher.ok_or_else(|| op.location().error(format!("unresolved matcher symbol {}", self.matcher())))?;
        let (inputs, results) = signature(matcher);
        let message = "expected the matcher to take one operation handle argument";
        require(op, kinds(inputs.to_vec()) == [Some(Kind::Ops)], message)?;
        require(op, is_marked(matcher, 0, READ_ONLY), "expected the matcher argument to be marked readonly")?;
        let counts = [op.results().len(), results.len()];
        let message = format!(
            "expected the matcher to yield as many values as op has results ({}), got {}",
            counts[0], counts[1]
        );
        require(op, counts[0] == counts[1], message)?;
        let message = "mismatching type interfaces for matcher result and op result";
        first_other_kind(results, op.results().types())
            .map_or(Ok(()), |at| Err(op.error(format_args!("{message} #{at}"))))
    }
}

/// Checks that no named sequence directly in `table` includes itself, however indirectly.
pub(super) fn verify_no_recursion(table: Op<'_>) -> Result {
    let mut symbols = SymbolTableCollection::new();
    // For each sequence that has been reached, whether it is still on the path.
    let mut is_open: HashMap<OpId, bool> = HashMap::new();
    let sequences = table.regions().flat_map(|region| region.ops()).filter(|op| op.is::<NamedSequenceOp>());
    let mut pending: Vec<(Op<'_>, bool)> = sequences.map(|sequence| (sequence, true)).collect();
    pending.reverse();
    while let Some((sequence, is_entering)) = pending.pop() {
        match is_open.get(&sequence.id()) {
            Some(true) if is_entering => {
                let mut cycle = pending.iter().rev().filter(|(_, is_entering)| !is_entering).map(|&(open, _)| open);
                let mut last = cycle.next().unwrap_or(sequence);
                let mut error = last.location().error("recursion not allowed in named sequences");
                while last != sequence {
                    last = cycle.next().unwrap_or(sequence);
                    error = error.with_note(last.location().position(), "operation on recursion stack");
                }
                return Err(error);
            }
            Some(false) => continue,
            _ => is_open.insert(sequence.id(), is_entering),
        };
        if is_entering {
            pending.push((sequence, false));
            let callees = sequence.walk().filter(|op| op.is::<IncludeOp>());
            let callees = callees.filter_map(|op| find_sequence(op, op.attribute("target")?, &mut symbols));
            pending.extend(callees.map(|callee| (callee, true)));
        }
    }
    Ok(())
}
