//! `--config`, and `mlirs.toml`.

use std::fs;

use crate::mlirs;

pub const TOY: &str = r#"include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
include "Ops.td"
"#;

pub const OPS: &str = r#"def HalfOp : Op<Toy, "half"> {
  let arguments = (ins AnyFloat:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}
"#;

pub const PROGRAM: &str = "func.func @f(%x: f32) {\n  toy.half %x : f32\n  return\n}\n";

/// With an `mlirs.toml` of this content, whose include folder should be `parts`.
pub fn workspace(config: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    for (name, content) in [("mlirs.toml", config), ("Toy.td", TOY.as_bytes()), ("parts/Ops.td", OPS.as_bytes())] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    folder
}

fn run(config: &[u8], command: &[&str]) -> crate::Outcome {
    let folder = workspace(config);
    let flag = format!("--config={}", folder.path().join("mlirs.toml").display());
    mlirs(&[command, &[&flag]].concat(), PROGRAM)
}

#[test]
fn paths_start_at_the_file_however_it_was_saved() {
    let clean = "dialects = [\"Toy.td\"] # Ours.\ninclude = ['parts', 'not/built/yet']\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for config in [clean.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(), utf16] {
        assert!(run(&config, &["opt"]).stdout.contains("toy.half %arg0 : f32"));
    }
    assert!(run(clean.as_bytes(), &["dialect", "toy"]).stdout.contains("toy.half"));
    assert_eq!(run(clean.as_bytes(), &["fmt"]).stdout, PROGRAM);
}

#[test]
fn mistakes_are_located() {
    for (config, message) in [
        (&b"dialect = []"[..], ":1:1: error: unknown key 'dialect'"),
        (b"dialects = 'Toy.td'", ":1:12: error: 'dialects' must be a list of paths"),
        (b"include = ['a', 1]", ":1:17: error: 'include' must be a list of paths"),
        (b"\ndialects = ['Tox.td']", ":2:13: error: there is no file"),
        (b"dialects = ['Toy.td'", ":1:21: error: unclosed array"),
        (b"# Caf\xE9", ":1:6: error: this is not UTF-8"),
    ] {
        let outcome = run(config, &["opt"]);
        assert!(outcome.status == Some(1) && outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}
