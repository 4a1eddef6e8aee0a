//! The module that a document last gave, so that an edit inside one function costs the parsing of that function alone.
//!
//! The verifier still sees the whole module. Whatever is not plain is left to a check of the whole text.

use std::rc::Rc;

use memchr::memmem;
use mlirs::text::{ParseOptions, parse_module};
use mlirs::{Diagnostic, InsertionPoint, Module, Op, OpId, Result, SourceFile};
use mlirs_text::tokens::{Kind, tokens};

use crate::text::{Text, difference};

const MAX_BYTES_READ: usize = 4 << 20;

pub struct Baseline {
    pub uri: String,
    text: Rc<Text>,
    module: Module,
    /// Where the aliases at the top end.
    prelude_end: usize,
    /// The ops of the module's body, each with the start of its line.
    ops: Vec<(OpId, usize)>,
    /// Where the last of them ends, unless a module's `}` follows it.
    end: Option<usize>,
    rounds: u64,
    /// How much has been read into its context since, which keeps large constants until it goes.
    bytes_read: usize,
}

/// Whether a part of a text may define something for the rest, or need something from it other than an alias.
fn is_entangled(part: &[u8]) -> bool {
    let code = || tokens(part, 0).filter(|token| token.kind != Kind::Comment);
    let mut pairs = code().zip(code().skip(1));
    pairs.any(|(name, next)| matches!(name.kind, Kind::Hash | Kind::Bang) && part[next.span] == *b"=")
        || ["distinct", "resource", "{-#", "RUN:"].iter().any(|word| memmem::find(part, word.as_bytes()).is_some())
}

impl Baseline {
    /// `module` was read from all of `text`, with no written locations, and with an implicit module on line 0.
    pub fn new(uri: &str, text: Rc<Text>, module: Module) -> Option<Self> {
        let line_start = |op: Op<'_>| {
            let position = op.location().position()?;
            let start = text.start_of_line(position.line())?;
            text.bytes().get(start..start + position.column() as usize - 1)?.trim_ascii().is_empty().then_some(start)
        };
        let ops = module.body().ops().map(|op| Some((op.id(), line_start(op).filter(|_| op.results().is_empty())?)));
        let ops: Vec<_> = ops.collect::<Option<_>>()?;
        let is_implicit = module.root().location().position().is_none_or(|position| position.line() == 0);
        let prelude_end = if is_implicit { ops.first()?.1 } else { line_start(module.root())? };
        // Reading one again would give another.
        if memmem::find(&text.bytes()[..prelude_end], b"distinct").is_some() {
            return None;
        }
        let end = is_implicit.then_some(text.bytes().len());
        Some(Self { uri: uri.into(), text, module, prelude_end, ops, end, rounds: 0, bytes_read: 0 })
    }

    /// Takes in the document's new text. Gives the verdict, and the name by which that knows the document. After `None`,
    /// it is of no more use.
    pub fn update(&mut self, text: &Rc<Text>) -> Option<(Result, String)> {
        let (old, new): (&[u8], &[u8]) = (self.text.bytes(), text.bytes());
        let (changed, _) = difference(self.text.as_str(), text.as_str());
        let index = self.ops.partition_point(|&(_, start)| start <= changed.start).checked_sub(1)?;
        let (old_op, start) = self.ops[index];
        let end = self.ops.get(index + 1).map(|&(_, next)| next).or(self.end).filter(|&end| changed.end <= end)?;
        let shifted = |offset: usize| offset + new.len() - old.len();
        let part = &new[start..shifted(end)];
        // With the same first line and a closing brace, it is read the same whatever is around it.
        let is_framed = old[start..changed.start].contains(&b'\n')
            && part.ends_with(b"\n")
            && part.trim_ascii_end().ends_with(b"}");
        self.bytes_read += part.len();
        if !is_framed || self.bytes_read > MAX_BYTES_READ || is_entangled(&old[start..end]) || is_entangled(part) {
            return None;
        }

        // The lines of the other ops are out of date, and a name of its own tells this op's from them.
        self.rounds += 1;
        let name = format!("<edit {}>", self.rounds);
        let lines_between = memchr::memchr_iter(b'\n', &new[self.prelude_end..start]).count();
        let alone = SourceFile::new(&name, [&new[..self.prelude_end], &vec![b'\n'; lines_between], part].concat());
        let options = ParseOptions::new().written_locations(false);
        let mut parsed = parse_module(self.module.context(), &alone, &options).ok()?.module;
        let op =
            parsed.body().first_op().filter(|op| op.next().is_none() && op.name() == self.module.op(old_op).name())?;
        if !op.flags().is_function || !op.flags().is_isolated || !op.operands().is_empty() || op.has_successors() {
            return None;
        }
        let (op, body) = (op.id(), self.module.body().id());
        self.module.adopt(body, &mut parsed, op);
        let adopted = self.module.body().last_op()?.id();
        self.ops[index].0 = self.module.move_op(adopted, InsertionPoint::Before(old_op));
        self.module.erase_op(old_op);
        self.ops[index + 1..].iter_mut().for_each(|(_, start)| *start = shifted(*start));
        self.end = self.end.map(shifted);
        self.text = text.clone();

        let verdict = self.module.verify();
        let is_placed = |error: &Diagnostic| {
            let mut notes = error.notes().iter().filter_map(Diagnostic::position);
            error.position().is_some_and(|it| it.file() == name) && notes.all(|it| it.file() == name)
        };
        let are_placed = verdict.as_ref().err().into_iter().flat_map(Diagnostic::iter).all(is_placed);
        are_placed.then_some((verdict, name))
    }
}
