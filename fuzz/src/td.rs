//! Targets whose input is TableGen, or one of the small languages in its strings.

use std::io::sink;

use mlirs::prelude::*;
use mlirs::text::PrintOptions;
use mlirs::{DialectLoader, SourceFile};

use crate::ir::{print, read};

pub(crate) fn tablegen(input: &[u8]) -> bool {
    let file = SourceFile::new("input.td", input);
    // A made-up path could name any file on the machine.
    if file.decoded().is_ok_and(|text| text.bytes().windows(7).any(|word| word == b"include")) {
        return false;
    }
    let written = mlirs_tablegen::Loader::new().source(file).load().map(|records| {
        let _ = (records.write_text(sink()), records.write_json(sink()));
    });
    written.map_err(|error| error.to_string()).is_ok()
}

const DIALECT: &str = include_str!("Fuzz.td");

/// Loads the dialect with `snippet` in the definition that the macro `shape` guards.
fn load(shape: &str, snippet: &str) -> Option<Context> {
    let td = format!("defvar snippet = [{{{} }}];\n{DIALECT}", snippet.replace("}]", "} ]"));
    let builder = Context::builder().allow_unregistered_dialects(true).multithreaded(false);
    let loaded = DialectLoader::new().text("Fuzz.td", &td).define(shape).load(builder);
    Some(loaded.map_err(|error| error.to_string()).ok()?.into_builder().build())
}

/// The first line names a shape in `Fuzz.td`, the second is its snippet, and each later one is IR that uses it.
fn try_snippet(input: &[u8], shapes: &[&str]) -> bool {
    let input = String::from_utf8_lossy(input);
    let mut lines = input.lines();
    let shape = lines.next().filter(|shape| shapes.contains(shape));
    let Some(cx) = shape.zip(lines.next()).and_then(|(shape, snippet)| load(shape, snippet)) else { return false };
    let values = r#"%i, %f, %v, %t = "test.values"() : () -> (i32, f32, vector<4xf32>, tensor<2x?xi8>)"#;
    let modules = lines.filter_map(|line| read(&cx, format!("{values}\n{line}").as_bytes()));
    let printed: Vec<Vec<u8>> = modules.filter_map(|module| print(&module, PrintOptions::new())).collect();
    printed.iter().for_each(|text| drop(read(&cx, text)));
    !printed.is_empty()
}

pub(crate) fn format(input: &[u8]) -> bool {
    try_snippet(input, &["OPERANDS", "ATTRIBUTES", "NATIVE", "REGIONS", "TYPE", "ATTRIBUTE"])
}

pub(crate) fn cpp(input: &[u8]) -> bool {
    try_snippet(input, &["TYPE_PREDICATE", "ATTRIBUTE_PREDICATE", "OP_PREDICATE", "TRANSFORM", "BUILDER", "DEFAULT"])
}
