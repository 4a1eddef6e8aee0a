//! Where each target starts from: the project's own tests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::ir::{context, encode, read};

fn files(folder: &Path, extension: &str, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        files(&path, extension, found);
        found.extend(path.extension().is_some_and(|it| it == extension).then_some(path));
    }
}

fn cases(text: &str) -> impl Iterator<Item = Vec<u8>> {
    text.split("// -----\n").map(Vec::from)
}

fn cases_under(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder), extension, &mut paths);
    paths.sort();
    let texts: Vec<String> = paths.iter().filter_map(|path| fs::read_to_string(path).ok()).collect();
    texts.iter().flat_map(|text| cases(text)).collect()
}

/// Inputs for the target with this name, in a fixed order.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let modules = || cases_under("tests", "mlir").into_iter();
    match target {
        "text" | "recovery" | "fmt" => modules().collect(),
        "passes" => modules().filter(|text| read(&context(), text).is_some()).collect(),
        "bytecode" => modules().filter_map(|text| encode(&read(&context(), &text)?)).collect(),
        "tablegen" => cases_under("crates/engine/tablegen/tests", "td"),
        "format" => cases(include_str!("../seeds/format.txt")).collect(),
        "cpp" => cases(include_str!("../seeds/cpp.txt")).collect(),
        _ => Vec::new(),
    }
}
