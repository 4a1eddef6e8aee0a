//! Calc from source to IR, and its two commands.

use std::process::Command;

use mlirs::prelude::*;
use mlirs::{Result, SourceFile};

const SQUARES: &str = include_str!("../../programs/squares.mlir");

fn compile(text: &str) -> Result<Module> {
    calc::front_end::compile(&calc::dialects().build(), &SourceFile::new("test.calc", text))
}

fn output_of(program: &str, file: &str) -> String {
    let output = Command::new(program).arg(file).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_compiler_prints_ir_that_the_opt_tool_reads_back() {
    assert_eq!(output_of(env!("CARGO_BIN_EXE_calc"), "programs/squares.calc"), SQUARES);
    assert_eq!(output_of(env!("CARGO_BIN_EXE_calc-opt"), "programs/squares.mlir").trim_end(), SQUARES.trim_end());
}

#[test]
fn a_bad_program_gets_an_error_at_its_place() {
    for (text, column, message) in [
        ("fn f(x) = y;", 11, "expected a parameter, not 'y'"),
        ("fn f(x, x) = 1;", 9, "two parameters are named 'x'"),
        ("fn f() = 1 +", 13, "expected an expression before the end of the file"),
        ("fn f() = 99999999999999999999;", 10, "fits in 64 bits"),
        ("fn f() = g();", 10, "calls 'g', which is not a function"),
        ("fn f(x) = f();", 11, "does not match the signature of 'f'"),
        ("fn f() = 1; fn f() = 2;", 16, "redefinition of symbol"),
        (&format!("fn f() = {}", "(".repeat(1000)), 110, "nest at most 100 deep"),
    ] {
        let error = compile(text).unwrap_err();
        assert!(error.message().contains(message), "{text}: {error}");
        assert_eq!(error.position().map(|at| at.column()), Some(column), "{text}: {error}");
    }
}

#[test]
fn the_hooks_refuse_bad_ir() {
    let error = |text: &str| Module::parse(&calc::dialects().build(), text).unwrap_err().to_string();
    assert!(error("%0 = calc.constant 1 : !calc.int<65>").contains("an integer has 2 to 64 bits, not 65"));
    let narrowing = "calc.func @f(%x: !calc.int<16>) -> !calc.int<8> { calc.return %x : !calc.int<16> }";
    assert!(error(narrowing).contains("'calc.return' op does not match the function's result type"));
}

#[test]
fn the_call_graph_finds_what_is_reachable_and_what_is_recursive() {
    let module =
        compile("fn main() = a() + b();\nfn a() = c();\nfn b() = 1;\nfn c() = a();\nfn unused() = b();").unwrap();
    let reached = calc::call_graph::reachable(module.body().first_op().unwrap(), &mut SymbolTableCollection::new());
    assert_eq!(reached.iter().filter_map(|op| op.symbol_name()).collect::<Vec<_>>(), ["a", "b", "c"]);
    let warnings = calc::call_graph::recursion_warnings(&module);
    assert_eq!(warnings.iter().map(|warning| warning.position().unwrap().line()).collect::<Vec<_>>(), [2, 4]);
}

#[test]
fn the_stock_inliner_and_calcs_own_pass_evaluate_a_program() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_calc-opt"));
    let output = command.args(["--inline", "--calc-evaluate", "programs/squares.mlir"]).output().unwrap();
    let expected = "module {
  calc.func @main() -> !calc.int<64> {
    %0 = calc.constant 0 : !calc.int<64>
    calc.return %0 : !calc.int<64>
  }
}";
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), expected);
}

/// The tests of `mlirs run` run the expected file.
#[test]
fn a_program_lowers_to_the_llvm_dialect() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_calc-opt"));
    let output = command.args(["--calc-to-llvm", "programs/squares.mlir"]).output().unwrap();
    let expected = include_str!("../../programs/squares-llvm.mlir");
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim_end(), expected.trim_end());
}
