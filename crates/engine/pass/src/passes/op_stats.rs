//! `--print-op-stats`.

use std::collections::BTreeMap;
use std::fmt::Write;

use mlirs_ir::Result;

use crate::{PassContext, PassInfo};

type Counts = BTreeMap<&'static str, usize>;

pub(super) fn info() -> PassInfo {
    PassInfo::configurable("print-op-stats", "Print how many ops of each name there are", |options| {
        let report = if options.flag("json")?.unwrap_or(false) { json } else { table };
        Ok(move |cx: &mut PassContext<'_>| -> Result {
            let mut counts = Counts::new();
            for op in cx.op().walk() {
                *counts.entry(op.name().as_str()).or_default() += 1;
            }
            cx.print(report(&counts));
            Ok(())
        })
    })
    .option("json", "Print JSON")
    .titled("PrintOpStats")
}

/// The names are aligned at their first dot.
fn table(counts: &Counts) -> String {
    let split = |name: &'static str| name.split_once('.').unwrap_or(("", name));
    let dialect_width = counts.keys().map(|name| split(name).0.len()).max().unwrap_or(0);
    let op_width = counts.keys().map(|name| split(name).1.len()).max().unwrap_or(0);
    let mut text = String::from("Operations encountered:\n-----------------------\n");
    for (name, count) in counts {
        let (dialect, op) = split(name);
        let before = " ".repeat(dialect_width - dialect.len());
        let dot = if dialect.is_empty() { ' ' } else { '.' };
        let after = " ".repeat(op_width - op.len());
        let _ = writeln!(text, "  {before}{dialect}{dot}{op}{after} , {count}");
    }
    text
}

fn json(counts: &Counts) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | '\0'..' ' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    let line =
        |(name, count): (&&str, &usize)| format!("  \"{}\" : {count}", String::from_iter(name.chars().map(escape)));
    format!("{{\n{}\n}}\n", counts.iter().map(line).collect::<Vec<_>>().join(",\n"))
}
