//! `scan.sum` between two ops of `linalg`, through mlirs's own passes.

use mlirs::pass::{PassManager, PassRegistry};
use mlirs::prelude::*;

/// The squares of the running sums of the negated input. The result is (7 + 8 + 9)² + (4 + 5)².
const PROGRAM: &str = "
    !m = tensor<3x3xf32>
    func.func @main() -> f32 {
      %x = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]> : !m
      %empty = tensor.empty() : !m
      %negated = linalg.negf ins(%x : !m) outs(%empty : !m) -> !m
      %sums = scan.sum %negated into %empty : !m, !m -> !m
      %squares = linalg.square ins(%sums : !m) outs(%empty : !m) -> !m
      %c1 = arith.constant 1 : index
      %c2 = arith.constant 2 : index
      %last = tensor.extract %squares[%c2, %c2] : !m
      %middle = tensor.extract %squares[%c1, %c1] : !m
      %total = arith.addf %last, %middle : f32
      return %total : f32
    }";

fn transformed(passes: &[(&str, &str)]) -> mlirs::Result<Module> {
    let cx = Context::builder().built_in_dialects().extension(scan::extension()).build();
    let registry = PassRegistry::with_extensions(cx.extensions());
    let mut manager = PassManager::new();
    for (name, options) in passes {
        manager.add_named(&registry, name, options)?;
    }
    let mut module = Module::parse(&cx, PROGRAM)?;
    manager.run(&mut module)?;
    Ok(module)
}

/// The ops of `scan` and `linalg` that stand directly in an `scf.for`.
fn in_loops(module: &Module) -> Vec<&'static str> {
    let ops = module.walk().filter(|op| op.parent().is_some_and(|parent| parent.is::<mlirs::dialects::scf::ForOp>()));
    ops.map(Op::name).filter(|name| ["scan", "linalg"].contains(&name.namespace())).map(|name| name.as_str()).collect()
}

#[allow(unsafe_code, reason = "it runs generated code")]
fn result_of(module: &mut Module) -> f32 {
    mlirs::lower::to_llvm(module).unwrap();
    // SAFETY: the module is the program above, which stays inside its own buffers.
    unsafe { mlirs::jit::Compiler::new().compile(module).unwrap().function::<(), f32>("main").unwrap().call(()) }
}

#[test]
fn it_is_tiled_with_its_producer() {
    let module = transformed(&[("tile-and-fuse", "op=scan.sum sizes=2")]).unwrap();
    assert_eq!(in_loops(&module), ["linalg.negf", "scan.sum"]);
}

#[test]
fn it_is_fused_into_its_user() {
    let module = transformed(&[("tile-and-fuse", "op=linalg.square sizes=2")]).unwrap();
    assert_eq!(in_loops(&module), ["linalg.negf", "scan.sum", "linalg.square"]);
}

#[test]
fn a_row_is_never_cut() {
    let error = transformed(&[("tile-and-fuse", "op=scan.sum sizes=0,2")]).err().unwrap();
    assert!(error.message().contains("cannot be tiled along loop 1"), "{error}");
    let module = transformed(&[("tile-and-fuse", "op=linalg.square sizes=2,2")]).unwrap();
    assert_eq!(in_loops(&module), ["linalg.square"]);
}

#[test]
fn it_is_bufferized_and_gives_the_same_result_however_it_is_tiled() {
    for tiling in
        ["op=scan.sum sizes=0", "op=scan.sum sizes=2", "op=linalg.square sizes=2", "op=linalg.square sizes=1 forall"]
    {
        let mut module = transformed(&[
            ("tile-and-fuse", tiling),
            ("one-shot-bufferize", ""),
            ("scan-to-loops", ""),
            ("convert-linalg-to-loops", ""),
        ])
        .unwrap();
        assert!(!module.to_string().contains("tensor."), "{module}");
        assert_eq!(result_of(&mut module), 657.0, "{tiling}");
    }
}
