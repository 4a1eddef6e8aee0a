//! Lowering another dialect to `llvm` with the helpers that the built-in ones use.

#![cfg(all(feature = "jit", target_arch = "x86_64", target_os = "linux"))]

use mlirs::dialects::llvm;
use mlirs::lower::{BuildLlvm, BuildOps, ExtensionLowering, LlvmRewriter, MemRefDescriptor};
use mlirs::pass::{ConversionRewriter, PatternResult};
use mlirs::prelude::*;
use mlirs::{Extension, OpName};

/// The magnitude of a memref's first element, times its rank.
fn measure(rewriter: &mut ConversionRewriter<'_>, op: OpId) -> PatternResult {
    let buffer = MemRefDescriptor::of(rewriter, rewriter.op(op).operand(0).id());
    let address = buffer.element_address(rewriter, &[]);
    let first = rewriter.load(address, Type::I64);
    let magnitude = rewriter.call_external_for("llabs", &[first], Type::I64)?;
    let rank = buffer.rank(rewriter);
    let product = rewriter.binary::<llvm::MulOp>(magnitude, rank);
    rewriter.replace_op(op, &[product]);
    Ok(())
}

#[test]
fn another_dialect_lowers_beside_the_built_in_ones() {
    let demo = Extension::new("demo").lowers_to_llvm(|conversion, _| {
        conversion.add_for(OpName::unregistered("demo.measure"), measure);
    });
    let cx = Context::builder().built_in_dialects().extension(demo).allow_unregistered_dialects(true).build();
    let text = r#"memref.global constant @g : memref<1x1xi64> = dense<-21>
        func.func @main() -> i64 {
          %m = memref.get_global @g : memref<1x1xi64>
          %0 = "demo.measure"(%m) : (memref<1x1xi64>) -> index
          %1 = arith.index_cast %0 : index to i64
          return %1 : i64
        }"#;
    let mut module = Module::parse(&cx, text).unwrap();
    mlirs::lower::to_llvm(&mut module).unwrap();
    assert_eq!(crate::mlirs(&["run"], &module.to_string()).stdout, "42\n");
}
