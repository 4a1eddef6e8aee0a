//! `mlirs tblgen`.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::mlirs;

#[test]
fn prints_records_by_default() {
    let outcome = mlirs(&["tblgen", "-DON"], "#ifdef ON\ndef x { int n = 1; }\n#endif");
    let expected =
        "------------- Classes -----------------\n------------- Defs -----------------\ndef x {\n  int n = 1;\n}\n";
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(0), expected));
}

#[test]
fn the_prelude_needs_no_include_folder() {
    let outcome = mlirs(&["tblgen", "-dump-json"], "include \"mlir/IR/OpBase.td\"");
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""));
    assert!(outcome.stdout.contains("\"!name\":\"I32\""));
}

#[test]
fn an_error_is_marked_and_leaves_the_output_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    let outcome = mlirs(&["tblgen", "-o", path.to_str().unwrap()], "class Shape;\ndef x : Shap;");
    let expected =
        "<stdin>:2:9: error: Couldn't find class 'Shap'\ndef x : Shap;\n        ^~~~\nhelp: did you mean 'Shape'?\n";
    assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(1), expected));
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn a_mistyped_flag_has_status_1_and_a_suggestion() {
    let outcome = mlirs(&["tblgen", "-dump-jsn"], "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("--dump-json"), "{}", outcome.stderr);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs"));
    let mut child =
        command.arg("tblgen").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"def x;").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
