//! Finding every op that cannot run, and its line in the program that was exported.

use hashbrown::HashSet;
use mlirs::dialects::stablehlo as hlo;
use mlirs::{Diagnostic, LocationKind, Op, Position, Type};

use super::elements::is_supported;
use super::functions::Functions;
use super::rules::Rules;
use super::signatures::leaf_types;
use super::sizes::is_within_limit;
use super::{collectives, custom_call, foreign, is_stablehlo};
use crate::common::MAX_ELEMENTS;

/// The innermost frame of the op's call stack that is not in an installed Python package.
fn users_position(op: Op<'_>) -> Option<Position> {
    let mut pending = vec![op.location()];
    let mut seen = HashSet::new();
    while let Some(location) = pending.pop() {
        match location.kind() {
            _ if !seen.insert(location) => {}
            LocationKind::File { file, .. } if !file.as_str().contains("-packages") => return location.position(),
            LocationKind::Name { child, .. } => pending.push(child),
            LocationKind::CallSite { callee, caller } => pending.extend([caller, callee]),
            LocationKind::Fused { locations, .. } => pending.extend(locations.iter().rev()),
            _ => {}
        }
    }
    None
}

/// An error of `op`, at the user's own line.
pub(super) fn located(op: Op<'_>, error: Diagnostic) -> Diagnostic {
    match users_position(op) {
        Some(position) => moved(&error, position),
        None => error,
    }
}

fn moved(error: &Diagnostic, position: Position) -> Diagnostic {
    let with_note = |moved: Diagnostic, note: &Diagnostic| match note.severity() {
        mlirs::Severity::Help => moved.with_help(note.message()),
        _ => moved.with_note(note.position().cloned(), note.message()),
    };
    error.notes().iter().fold(Diagnostic::error(error.message()).at(position), with_note)
}

/// In the order in which the program reaches them. One line has each message once.
pub(super) fn find(functions: &Functions<'_>) -> Vec<Diagnostic> {
    let rules = Rules::default();
    let mut errors = Vec::new();
    let mut said = HashSet::new();
    let mut entered = HashSet::new();
    let mut usable_types = HashSet::new();
    let roots = functions.roots.borrow().clone();
    // Each walk has the call that led to it, for a function that has no line of its own.
    let mut walks: Vec<_> =
        roots.into_iter().rev().filter(|root| entered.insert(root.id())).map(|root| (root.walk(), None)).collect();
    while let Some((walk, caller)) = walks.last_mut() {
        let caller: Option<Position> = caller.clone();
        let Some(op) = walk.next() else {
            walks.pop();
            continue;
        };
        let position = || users_position(op).or(caller.clone());
        if let Some(error) = refusal(op, &rules, &mut usable_types) {
            let error = position().map_or(error.clone(), |position| moved(&error, position));
            if said.insert((error.message().to_owned(), error.position().map(|it| (it.file().to_owned(), it.line())))) {
                errors.push(error);
            }
        }
        walks.extend(
            functions
                .named_by(op)
                .filter(|callee| entered.insert(callee.id()))
                .map(|callee| (callee.walk(), position())),
        );
    }
    errors
}

fn refusal(op: Op<'_>, rules: &Rules, usable_types: &mut HashSet<Type>) -> Option<Diagnostic> {
    if foreign::is_split_among_devices(op) || is_stablehlo(op) && collectives::needs_other_devices(op) {
        return Some(op.error("cannot run: it needs several devices, and there is one"));
    }
    if !is_stablehlo(op) || op.is::<hlo::ReturnOp>() {
        return None;
    }
    if rules.find(op).is_none() {
        return Some(op.error("cannot run: there is no host or other device to exchange data with"));
    }
    if let Some(error) = op.downcast::<hlo::CustomCallOp>().and_then(custom_call::refusal) {
        return Some(error);
    }
    let unseen = op.operands().types().chain(op.results().types()).filter(|ty| !usable_types.contains(ty));
    for ty in leaf_types(unseen.collect::<Vec<_>>()) {
        if ty.is_memref() || ty.is_tensor() && !is_supported(ty.element_type_or_self()) {
            return Some(op.error(format!("cannot run on '{ty}'")));
        }
        if !is_within_limit(ty.shape().unwrap_or_default()) {
            return Some(op.error(format!("cannot run: '{ty}' has more elements than the limit of {MAX_ELEMENTS}")));
        }
        usable_types.insert(ty);
    }
    None
}
