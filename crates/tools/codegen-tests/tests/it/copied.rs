//! A built-in dialect is an ordinary plug-in: a copy of one works in another crate, under another name.

use mlirs::pass::{PassManager, PassRegistry};
use mlirs::prelude::*;

const PROGRAM: &str = "
func.func @f(%x: f32, %y: f32, %w: complex<f32>) -> (f32, complex<f32>) attributes {n = #NAME.number<:f32 1.0, 2.0>} {
  %z = NAME.create %x, %y : complex<f32>
  %once = NAME.conj %z : complex<f32>
  %twice = NAME.conj %once : complex<f32>
  %re = NAME.re %twice : complex<f32>
  %quotient = NAME.div %z, %w : complex<f32>
  return %re, %quotient : f32, complex<f32>
}";

/// The text as it is read, once it is folded, and once it is lowered.
fn stages(cx: &Context, name: &str) -> [String; 3] {
    let mut module = Module::parse(cx, &PROGRAM.replace("NAME", name)).unwrap();
    let read = module.to_string();
    PassManager::parse(&PassRegistry::new(), "builtin.module(canonicalize)").unwrap().run(&mut module).unwrap();
    let folded = module.to_string();
    mlirs::lower::to_llvm(&mut module).unwrap();
    [read, folded, module.to_string()]
}

#[test]
fn a_copy_of_complex_reads_folds_and_lowers_as_complex_does() {
    let cx = Context::builder().built_in_dialects().extension(mlirs_codegen_tests::gauss_extension()).build();
    let copy = stages(&cx, "gauss");
    let [read, folded, lowered] = &copy;
    assert!(read.contains("#gauss.number<:f32 1.000000e+00, 2.000000e+00>") && read.contains("gauss.conj"));
    assert!(!folded.contains("gauss.conj") && folded.contains("return %arg0, "), "{folded}");
    assert!(lowered.contains("llvm.fdiv") && !lowered.contains("= gauss."), "{lowered}");
    assert_eq!(copy.map(|text| text.replace("gauss.", "complex.")), stages(&cx, "complex"));
}
