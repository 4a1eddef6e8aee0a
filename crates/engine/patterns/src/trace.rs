//! Saying which patterns were tried on an op, and what stopped each.

use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use mlirs_ir::Op;
use mlirs_spec::{PatternSpec, Side, Step};

/// A record of each try of a pattern. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    only: Option<String>,
    text: Arc<Mutex<String>>,
}

impl Trace {
    /// Records the tries on every op.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records the tries on ops of this name, or on the ops of this line.
    pub fn only(name_or_line: &str) -> Self {
        Self { only: Some(name_or_line.to_owned()), ..Self::default() }
    }

    /// Takes the lines so far.
    pub fn take(&self) -> String {
        std::mem::take(&mut self.text.lock().unwrap_or_else(PoisonError::into_inner))
    }

    #[cold]
    pub(crate) fn record(&self, pattern: &PatternSpec, op: Op<'_>, stop: Option<usize>) {
        let position = op.location().position();
        let is_it = |only: &String| {
            only == op.name().as_str() || position.as_ref().is_some_and(|it| only.parse() == Ok(it.line()))
        };
        if !self.only.as_ref().is_none_or(is_it) {
            return;
        }
        let place = position.map_or(String::new(), |position| format!("{position}: "));
        let outcome = stop.map_or("applies".to_owned(), |stop| format!("stops: {}", reason(&pattern.steps, stop)));
        let mut text = self.text.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = writeln!(text, "{place}{}: {} {outcome}", op.name(), pattern.name);
    }
}

fn reason(steps: &[Step], stop: usize) -> String {
    let noun = |side: &Side| if *side == Side::Operands { "operands" } else { "results" };
    let subject = |slot: &u32| describe(steps, *slot);
    match &steps[stop] {
        Step::DefiningOp(slot) => format!("{} is not the result of an op", subject(slot)),
        Step::User(slot) => format!("{} has no user", subject(slot)),
        Step::IsOp(slot, name) => format!("{} is not '{name}'", subject(slot)),
        Step::Same(left, right) => format!("{} is not the same as {}", subject(right), subject(left)),
        Step::Present(slot) => format!("{} is absent", subject(slot)),
        Step::Count { op, side, count } => format!("{} does not have {count} {}", subject(op), noun(side)),
        Step::Length(slot, length) => format!("{} does not have {length} elements", subject(slot)),
        Step::Holds(snippet) | Step::HoldsForEach(snippet) => {
            format!("the constraint '{}' does not hold", snippet.name)
        }
        Step::Evaluate(snippet) => format!("'{}' gives no value", snippet.name),
        Step::ConstantValue(slot) => format!("{} is not a constant", subject(slot)),
        _ => format!("{} is not there", subject(&(stop as u32))),
    }
}

/// What a step gives, in terms of the root.
fn describe(steps: &[Step], slot: u32) -> String {
    let of = |what: String, op: &u32| if *op == 0 { what } else { format!("{what} of {}", describe(steps, *op)) };
    match &steps[slot as usize] {
        Step::Root => "the op".into(),
        Step::DefiningOp(value) => format!("the op that defines {}", describe(steps, *value)),
        Step::User(value) => format!("a user of {}", describe(steps, *value)),
        Step::Either(..) | Step::Other(_) => "either operand".into(),
        Step::All(op, Side::Operands) => of("the operands".into(), op),
        Step::All(op, Side::Results) => of("the results".into(), op),
        Step::At { op, side, index } | Step::Group { op, side, index, .. } | Step::Split { op, side, index, .. } => {
            of(format!("{} #{index}", if *side == Side::Operands { "operand" } else { "result" }), op)
        }
        Step::Element(list, index) => of(format!("element #{index}"), list),
        Step::Attribute(op, name) => of(format!("the attribute '{name}'"), op),
        Step::TypeOf(item) => format!("the type of {}", describe(steps, *item)),
        Step::ConstantValue(op) => of("the constant".into(), op),
        Step::ParseType(text) | Step::ParseAttribute(text) => format!("'{text}'"),
        Step::Evaluate(snippet) => format!("'{}'", snippet.name),
        _ => "a list".into(),
    }
}
