//! Targets whose input is a file of patterns for the dialect of the pattern tests.

use std::sync::LazyLock;

use mlirs::DialectLoader;
use mlirs::pass::{GreedyOptions, try_apply_patterns_greedily};
use mlirs::patterns::PatternLoader;
use mlirs::prelude::*;

use crate::ir::read;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/patterns");
const INCLUDE: &str = "include \"Net.td\"";

static CONTEXT: LazyLock<Context> = LazyLock::new(|| {
    let builder = Context::builder().built_in_dialects().multithreaded(false);
    let loaded = DialectLoader::new().file(format!("{FOLDER}/Net.td")).load(builder);
    loaded.expect("the dialect of the tests loads").into_builder().build()
});

/// Patterns may be refused, as they are read or as they apply, but may not leave invalid IR and succeed.
fn apply(name: &str, input: &[u8], program: &str) -> bool {
    let text = String::from_utf8_lossy(input);
    // A made-up path could name any file on the machine.
    if text.replace(INCLUDE, "").contains("include") {
        return false;
    }
    let set = PatternLoader::new().include_dir(FOLDER).text(&CONTEXT, name, &text);
    let Ok(linked) = set.and_then(|set| set.link(&CONTEXT)).map_err(|error| error.to_string()) else { return false };
    let mut module = read(&CONTEXT, program.as_bytes()).expect("the program of the tests is valid");
    let root = module.root().id();
    if try_apply_patterns_greedily(&mut module, root, linked.patterns(), &GreedyOptions::default()).is_ok()
        && let Err(error) = module.verify()
    {
        panic!("the patterns left invalid IR: {error}");
    }
    true
}

pub(crate) fn pdll(input: &[u8]) -> bool {
    apply("input.pdll", input, include_str!("../../tests/patterns/pdll.mlir"))
}

pub(crate) fn drr(input: &[u8]) -> bool {
    apply("input.td", input, include_str!("../../tests/patterns/drr.mlir"))
}
