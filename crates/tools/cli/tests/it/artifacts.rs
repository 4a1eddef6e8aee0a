//! Bytecode that jaxlib 0.10.2 wrote from the text beside it, in `tests/stablehlo/artifacts`.

use std::fs;

use mlirs::{BuiltInDialects, Context, Module, Result, SourceFile};

use crate::mlirs;

fn path(name: &str) -> String {
    format!("{}/../../../tests/stablehlo/artifacts/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn read(cx: &Context, bytes: Vec<u8>) -> Result<Module> {
    mlirs::bytecode::read(cx, &SourceFile::new("model.mlirbc", bytes))
}

#[test]
fn every_version_reads_as_the_same_stablehlo() {
    for (artifact, text) in [
        ("model-0.9.0.mlirbc", "model.txt"),
        ("model-0.17.0.mlirbc", "model.txt"),
        ("model-1.17.0.mlirbc", "model.txt"),
        ("model-unversioned.mlirbc", "model.txt"),
        ("sharded.mlirbc", "sharded.txt"),
    ] {
        let outcome = mlirs(&["opt", &path(artifact)], "");
        assert_eq!(outcome.stderr, "", "{artifact}");
        assert_eq!(outcome.stdout.trim_end(), fs::read_to_string(path(text)).unwrap().trim_end(), "{artifact}");
    }
}

#[test]
fn what_jax_serializes_reads_as_its_module() {
    let outcome = mlirs(&["opt", &path("sine.jax")], "");
    assert_eq!(outcome.stderr, "");
    assert_eq!(outcome.stdout.trim_end(), fs::read_to_string(path("sine.txt")).unwrap().trim_end());
}

#[test]
fn a_newer_artifact_names_its_version_and_ours() {
    let mut bytes = fs::read(path("model-1.17.0.mlirbc")).unwrap();
    let start = bytes.windows(6).position(|window| window == b"1.17.0").unwrap();
    bytes[start..start + 6].copy_from_slice(b"1.99.2");
    let error = read(&Context::builder().built_in_dialects().build(), bytes).err().unwrap();
    assert_eq!(
        error.message(),
        "this portable artifact is of StableHLO version 1.99.2, and mlirs reads versions 0.9.0 to 1.17.0"
    );
}

#[test]
fn a_damaged_artifact_is_read_or_refused() {
    let cx = Context::builder().built_in_dialects().build();
    for name in ["model-1.17.0.mlirbc", "sharded.mlirbc"] {
        let whole = fs::read(path(name)).unwrap();
        let is_refused = |position: usize| {
            let mut bytes = whole.clone();
            bytes[position] ^= 1 << (position % 8);
            read(&cx, bytes).and_then(|module| module.verify()).is_err()
        };
        assert!((0..whole.len()).filter(|&position| is_refused(position)).count() > whole.len() / 4, "{name}");
    }
}
