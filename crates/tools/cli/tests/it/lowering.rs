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

/// A coroutine that starts `count` futures and awaits them in `order`, some inside a branch. The one at `failing` fails.
fn fan_out(order: &[usize], failing: usize, has_branches: bool) -> String {
    let mut body = String::new();
    for future in 0..order.len() {
        body += &format!("%k{future} = arith.constant {}\n", future != failing);
        body += &format!("%f{future} = async.call @check(%k{future}) : (i1) -> !async.token\n");
    }
    for future in order {
        let wait = format!("async.await %f{future} : !async.token\n");
        body += &if has_branches && future % 7 == 0 { format!("scf.if %yes {{\n{wait}}}\n") } else { wait };
    }
    format!(
        r#"async.func @check(%is_fine: i1) -> !async.token {{
          cf.assert %is_fine, "failed"
          return
        }}
        async.func @all(%yes: i1) -> !async.token {{
          {body}
          return
        }}
        func.func @main() -> i32 {{
          %yes = arith.constant true
          %all = async.call @all(%yes) : (i1) -> !async.token
          async.runtime.await %all : !async.token
          %has_failed = async.runtime.is_error %all : !async.token
          %r = arith.extui %has_failed : i1 to i32
          return %r : i32
        }}"#
    )
}

#[test]
fn a_coroutine_with_many_awaits_drops_each_future_once_wherever_it_fails() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..6 {
        let mut order: Vec<usize> = (0..rng.usize(33..45)).collect();
        rng.shuffle(&mut order);
        let failing = if round < 2 { usize::MAX } else { rng.usize(..order.len()) };
        let outcome = crate::mlirs(&["run", "--check-async-leaks"], &fan_out(&order, failing, round % 2 == 1));
        let expected = if round < 2 { "0\n" } else { "1\n" };
        assert_eq!((outcome.status, &*outcome.stdout), (Some(0), expected), "{}", outcome.stderr);
    }
}

#[test]
fn failing_awaits_share_their_drops() {
    let order: Vec<usize> = (0..256).collect();
    let passes = ["opt", "--async-func-to-async-runtime", "--async-runtime-ref-counting"];
    let drops = crate::mlirs(&passes, &fan_out(&order, 0, true)).stdout.matches("drop_ref").count();
    assert!((256..256 * 10).contains(&drops), "{drops}");
}
