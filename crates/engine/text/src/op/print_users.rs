//! The comments that name the users of each value.

use hashbrown::HashSet;
use mlirs_ir::{Block, Op, Value};

use super::OpPrinter;

impl OpPrinter<'_> {
    /// Writes the comment after an op. One with operands and no result gives the number that stands for it.
    #[cold]
    pub(super) fn result_users(&mut self, op: Op<'_>) {
        let results = op.results();
        if results.is_empty() {
            if !op.operands().is_empty() {
                self.text(" // id: ");
                self.op_number(op);
            }
            return;
        }
        if !op.is_used() {
            return self.text(" // unused");
        }
        let mut users = op.result(0).users();
        let first = users.next().filter(|first| first.results().len() <= 1);
        let has_one_user = results.len() == 1 && first.is_some_and(|first| users.all(|user| user == first));
        self.text(if has_one_user { " // user: " } else { " // users: " });
        let (open, close) = if results.len() > 1 { ("(", ")") } else { ("", "") };
        self.separated(results, |p, result| {
            p.text(open);
            p.users(result);
            p.text(close);
        });
    }

    /// Writes a line for each argument of `block`.
    #[cold]
    pub(super) fn argument_users(&mut self, block: Block<'_>) {
        for argument in block.arguments() {
            self.indentation();
            self.text("// ");
            self.value_name(argument, true);
            self.text(if argument.is_used() { " is used by " } else { " is " });
            self.users(argument);
            self.text("\n");
        }
    }

    fn users(&mut self, value: Value<'_>) {
        if !value.is_used() {
            return self.text("unused");
        }
        let mut seen = HashSet::new();
        self.separated(value.users().filter(|user| seen.insert(user.id())), |p, user| {
            if user.results().is_empty() {
                p.op_number(user);
            }
            p.separated(user.results(), |p, result| p.value_name(result, true));
        });
    }

    fn op_number(&mut self, op: Op<'_>) {
        match self.numberings.iter().rev().find_map(|numbering| numbering.op_number(op)) {
            Some(number) => write!(self, "%{number}"),
            None => self.text("<<UNKNOWN OPERATION>>"),
        }
    }
}
