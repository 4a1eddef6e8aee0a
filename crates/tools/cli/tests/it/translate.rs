use std::fs;

use crate::mlirs;

const FUNCTION: &str = "llvm.func @f(%a: i32) -> i32 { llvm.return %a : i32 }";

#[test]
fn text_and_bytecode_give_the_same_ir() {
    let from_text = mlirs(&["translate", "--mlir-to-llvmir"], FUNCTION);
    assert!(from_text.stdout.contains("define i32 @f(i32 %0) {\n  ret i32 %0\n}\n"), "{}", from_text.stderr);

    let folder = tempfile::tempdir().unwrap();
    let bytecode = folder.path().join("f.mlirbc");
    let bytecode = bytecode.to_str().unwrap();
    assert_eq!(mlirs(&["opt", "--emit-bytecode", "-o", bytecode], FUNCTION).status, Some(0));
    assert_eq!(mlirs(&["translate", "-mlir-to-llvmir", bytecode], "").stdout, from_text.stdout);
}

#[test]
fn an_error_is_placed_in_the_input_and_leaves_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("out.ll");
    fs::write(&output, "before").unwrap();
    let input = format!("{FUNCTION}\nfunc.func private @g() loc(unknown)");
    let outcome = mlirs(&["translate", "--mlir-to-llvmir", "-o", output.to_str().unwrap()], &input);
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains(":2:1: error: 'func.func' op cannot be exported"), "{}", outcome.stderr);
    assert_eq!(fs::read_to_string(output).unwrap(), "before");
}

#[test]
fn the_translation_must_be_named() {
    let outcome = mlirs(&["translate"], FUNCTION);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
    assert!(outcome.stderr.contains("--mlir-to-llvmir"));
}
