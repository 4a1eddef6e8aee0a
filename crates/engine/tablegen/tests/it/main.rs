//! Tests of the TableGen language through the public API.

mod api;
mod files;
mod includes;
mod robustness;

use std::path::{Path, PathBuf};

use mlirs_tablegen::{LoadError, Loader, Records};

fn load(text: &str) -> Result<Records, LoadError> {
    Loader::new().text("t.td", text).load()
}

fn data_files(extension: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").read_dir().unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}
