//! The steps that run others.

use mlirs::{Block, InsertionPoint, Mapping, Op, Region, Values};

use super::super::FailurePropagationMode::Propagate;
use super::super::interface::access;
use super::super::*;
use super::{inner_first, steps};

steps! {
    Modifies SequenceOp => sequence,
    Modifies IncludeOp => include,
    Modifies ForeachOp => foreach,
    Modifies AlternativesOp => alternatives,
    Consumes ForeachMatchOp => foreach_match,
    Reads CollectMatchingOp => collect_matching,
}

fn body(region: Region<'_>) -> Block<'_> {
    region.entry_block().expect("the region of a valid step has a block")
}

fn get_all(state: &State<'_>, handles: Values<'_>) -> Outcome<Vec<Payload>> {
    handles.map(|handle| state.get(handle)).collect()
}

fn set_all(state: &mut State<'_>, handles: Values<'_>, payloads: Vec<Payload>) -> Outcome {
    handles.zip(payloads).try_for_each(|(handle, payload)| state.set(handle, payload))
}

fn empty_lists(handles: Values<'_>) -> Vec<Payload> {
    handles.types().map(|ty| Payload::empty(Kind::of(ty))).collect()
}

fn append_all(step: Op<'_>, lists: &mut [Payload], more: Vec<Payload>) -> Outcome {
    lists.iter_mut().zip(more).try_for_each(|(list, more)| list.append(step, more))
}

fn sequence(step: SequenceOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut arguments = get_all(state, step.operands())?;
    if arguments.is_empty() {
        arguments.push(Payload::Ops(vec![state.root]));
    }
    if arguments.len() != step.body().arguments().len() {
        return Err(Failure::definite(*step, "expects an operand for each argument of its block"));
    }
    let yielded = state.run_block(body(step.body()), arguments, step.failure_propagation_mode())?;
    set_all(state, step.results(), yielded)
}

fn include(step: IncludeOp<'_>, state: &mut State<'_>) -> Outcome {
    let callee = state.body_of(*step, step.target())?;
    let arguments = get_all(state, step.operands())?;
    let yielded = state.run_block(callee, arguments, step.failure_propagation_mode())?;
    set_all(state, step.results(), yielded)
}

fn foreach(step: ForeachOp<'_>, state: &mut State<'_>) -> Outcome {
    let targets = get_all(state, step.targets())?;
    let rounds = targets.iter().map(Payload::len).min().unwrap_or(0);
    if let Some(longer) = targets.iter().find(|target| target.len() != rounds && !step.with_zip_shortest()) {
        let message = format!("needs targets of one length, but they have {rounds} and {} entries", longer.len());
        return Err(Failure::silenceable(*step, message));
    }
    let mut results = empty_lists(step.results());
    for round in 0..rounds {
        let arguments = targets.iter().map(|target| target.select([round])).collect();
        append_all(*step, &mut results, state.run_block(body(step.body()), arguments, Propagate)?)?;
    }
    set_all(state, step.results(), results)
}

fn alternatives(step: AlternativesOp<'_>, state: &mut State<'_>) -> Outcome {
    let scopes = step.scope().map_or(Ok(vec![state.root]), |scope| state.ops(scope))?;
    for scope in scopes.iter().map(|&scope| state.module.op(scope)) {
        if scope.parent().is_none() {
            return Err(Failure::definite(*step, "scope must not contain the transforms being applied").on(scope));
        }
        if !scope.flags().is_isolated {
            return Err(Failure::definite(*step, "only isolated-from-above ops can be alternative scopes").on(scope));
        }
    }
    let mut error = step.error("all alternatives failed");
    for region in step.regions() {
        let copy = |&scope| state.module.clone_op(scope, InsertionPoint::Before(scope), &mut Mapping::new());
        let copies: Vec<_> = scopes.iter().map(copy).collect();
        let outcome = state.run_block(body(region), vec![Payload::Ops(copies.clone())], Propagate);
        for (&scope, copy) in scopes.iter().zip(copies) {
            match (state.module.get_op(scope), state.module.get_op(copy)) {
                (Some(_), Some(_)) if outcome.is_ok() => state.rewriter(scope).replace_op_with(scope, copy),
                (Some(_), Some(_)) => state.rewriter(copy).erase_op(copy),
                _ => return Err(Failure::definite(*step, "must not erase or replace its scope")),
            }
        }
        match outcome {
            Err(Failure::Silenceable(reason)) => error = error.with_note(reason.position().cloned(), reason.message()),
            outcome => return set_all(state, step.results(), outcome?),
        }
    }
    Err(Failure::Silenceable(error))
}

/// The body of a matcher, none of whose steps may consume a handle.
fn matcher_body<'a, 'm: 'a>(step: Op<'a>, symbol: mlirs::Attribute, state: &mut State<'m>) -> Outcome<Block<'a>> {
    let body = state.body_of(step, symbol)?;
    match body.ops().find(|&op| access(op) == Some(Access::Consumes)) {
        Some(op) => Err(Failure::definite(op, "expected operations in the match part to implement MatchOpInterface")),
        None => Ok(body),
    }
}

/// What a matcher yields, if it succeeds.
fn try_match(state: &mut State<'_>, matcher: Block<'_>, arguments: Vec<Payload>) -> Outcome<Option<Vec<Payload>>> {
    match state.run_block(matcher, arguments, Propagate) {
        Err(Failure::Silenceable(_)) => Ok(None),
        outcome => outcome.map(Some),
    }
}

fn foreach_match(step: ForeachMatchOp<'_>, state: &mut State<'_>) -> Outcome {
    let mut pairs = Vec::new();
    for (&matcher, &action) in step.matchers().iter().zip(step.actions()) {
        pairs.push((matcher_body(*step, matcher, state)?, state.body_of(*step, action)?));
    }
    let roots = state.ops(step.root())?;
    let forwarded = get_all(state, step.forwarded_inputs())?;
    let mut results = empty_lists(step.forwarded_outputs());
    let mut outcome = Ok(());
    for &root in &roots {
        let mut candidates = state.module.get_op(root).map(inner_first).unwrap_or_default();
        if !step.restrict_root() {
            candidates.pop();
        }
        for candidate in candidates {
            for &(matcher, action) in &pairs {
                if state.module.get_op(candidate).is_none() {
                    break;
                }
                let arguments = std::iter::once(Payload::Ops(vec![candidate])).chain(forwarded.clone()).collect();
                let Some(matched) = try_match(state, matcher, arguments)? else { continue };
                match state.run_block(action, matched, Propagate) {
                    Ok(yielded) => {
                        require_single(*step, &yielded, step.flatten_results())?;
                        append_all(*step, &mut results, yielded)?;
                    }
                    Err(failure @ Failure::Silenceable(_)) => outcome = outcome.and(Err(failure)),
                    Err(failure) => return Err(failure),
                }
                break;
            }
        }
    }
    state.set_ops(step.updated(), roots)?;
    set_all(state, step.forwarded_outputs(), results)?;
    outcome
}

fn require_single(step: Op<'_>, yielded: &[Payload], allows_any: bool) -> Outcome {
    match yielded.iter().position(|payload| payload.len() != 1).filter(|_| !allows_any) {
        Some(at) => {
            let message = format!("result #{at} is associated with {} payload objects, expected 1", yielded[at].len());
            Err(Failure::definite(step, message))
        }
        None => Ok(()),
    }
}

fn collect_matching(step: CollectMatchingOp<'_>, state: &mut State<'_>) -> Outcome {
    let matcher = matcher_body(*step, step.matcher(), state)?;
    let mut results = empty_lists(step.results());
    let roots = state.ops(step.root())?;
    let candidates: Vec<_> = roots.into_iter().flat_map(|root| inner_first(state.module.op(root))).collect();
    for candidate in candidates {
        if let Some(yielded) = try_match(state, matcher, vec![Payload::Ops(vec![candidate])])? {
            require_single(*step, &yielded, false)?;
            append_all(*step, &mut results, yielded)?;
        }
    }
    set_all(state, step.results(), results)
}
