//! Where each target starts from: the project's own tests.

use std::fs;
use std::path::{Path, PathBuf};

use crate::ir::{context, encode, read};

const TENSOR_TESTS: [&str; 7] = ["affine", "bufferization", "linalg", "stablehlo", "tensor", "tosa", "vector"];

fn files(folder: &Path, extension: &str, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        files(&path, extension, found);
        found.extend(path.extension().is_some_and(|it| it == extension).then_some(path));
    }
}

fn cases(text: &str) -> impl Iterator<Item = Vec<u8>> {
    text.split("// -----\n").map(Vec::from)
}

fn files_under(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let mut paths = Vec::new();
    files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder), extension, &mut paths);
    paths.sort();
    paths.iter().filter_map(|path| fs::read(path).ok()).collect()
}

fn cases_under(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let files = files_under(folder, extension).into_iter();
    let texts: Vec<String> = files.filter_map(|bytes| String::from_utf8(bytes).ok()).collect();
    texts.iter().flat_map(|text| cases(text)).collect()
}

/// Inputs for the target with this name, in a fixed order.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let modules = || cases_under("tests", "mlir").into_iter();
    match target {
        "text" | "recovery" | "fmt" => modules().collect(),
        "passes" => modules().filter(|text| read(&context(), text).is_some()).collect(),
        "bytecode" => modules().filter_map(|text| encode(&read(&context(), &text)?)).collect(),
        "tensors" => {
            let cases = TENSOR_TESTS.iter().flat_map(|name| cases_under(&format!("tests/{name}"), "mlir"));
            cases.filter(|text| read(&context(), text).is_some()).collect()
        }
        "artifact" => files_under("tests/stablehlo/artifacts", "mlirbc"),
        "pdll" => files_under("tests/patterns", "pdll"),
        "drr" => files_under("tests/patterns", "td"),
        "tablegen" => cases_under("crates/engine/tablegen/tests", "td"),
        "format" => cases(include_str!("../seeds/format.txt")).collect(),
        "cpp" => cases(include_str!("../seeds/cpp.txt")).collect(),
        _ => Vec::new(),
    }
}
