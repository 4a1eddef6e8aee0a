//! Each test is a module with tuples, and the same module as it would be written without.

use mlirs::prelude::*;

fn flatten(text: &str) -> mlirs::Result<String> {
    let cx = Context::builder().built_in_dialects().dialect(&tuples::DIALECT).build();
    let mut module = Module::parse(&cx, text)?;
    tuples::flatten(&mut module)?;
    module.verify()?;
    Ok(module.to_string())
}

#[track_caller]
fn check(with_tuples: &str, without: &str) {
    let cx = Context::builder().built_in_dialects().build();
    assert_eq!(flatten(with_tuples).unwrap(), Module::parse(&cx, without).unwrap().to_string());
}

#[test]
fn tuples_cross_calls_and_loops() {
    check(
        "!pair = tuple<i64, i64>
        func.func private @step(!pair {llvm.noundef}, i1) -> !pair
        func.func @run(%n: index, %x: i64, %c: i1) -> i64 {
          %start = tuples.make(%x, %x) : (i64, i64) -> !pair
          %counted = scf.for %i = %n to %n step %n iter_args(%p = %start) -> !pair {
            %next = scf.if %c -> !pair {
              %stepped = func.call @step(%p, %c) : (!pair, i1) -> !pair
              scf.yield %stepped : !pair
            } else {
              scf.yield %p : !pair
            }
            scf.yield %next : !pair
          }
          %last = scf.while (%p = %counted) : (!pair) -> !pair {
            scf.condition(%c) %p : !pair
          } do {
          ^bb0(%q: !pair):
            %second = tuples.get %q[1] : !pair -> i64
            %shifted = tuples.make(%second, %x) : (i64, i64) -> !pair
            scf.yield %shifted : !pair
          }
          %first = tuples.get %last[0] : !pair -> i64
          return %first : i64
        }",
        "func.func private @step(i64 {llvm.noundef}, i64 {llvm.noundef}, i1) -> (i64, i64)
        func.func @run(%n: index, %x: i64, %c: i1) -> i64 {
          %counted:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (i64, i64) {
            %next:2 = scf.if %c -> (i64, i64) {
              %stepped:2 = func.call @step(%a, %b, %c) : (i64, i64, i1) -> (i64, i64)
              scf.yield %stepped#0, %stepped#1 : i64, i64
            } else {
              scf.yield %a, %b : i64, i64
            }
            scf.yield %next#0, %next#1 : i64, i64
          }
          %last:2 = scf.while (%a = %counted#0, %b = %counted#1) : (i64, i64) -> (i64, i64) {
            scf.condition(%c) %a, %b : i64, i64
          } do {
          ^bb0(%a: i64, %b: i64):
            scf.yield %b, %x : i64, i64
          }
          return %last#0 : i64
        }",
    );
}

#[test]
fn nested_and_empty_tuples_cross_branches() {
    check(
        "!nest = tuple<tuple<>, tuple<i8, f32>, i32>
        func.func @pick(%t: !nest, %none: tuple<>, %c: i1, %k: i32) -> (tuple<>, tuple<i8, f32>) {
          %inner = tuples.get %t[1] : !nest -> tuple<i8, f32>
          cf.cond_br %c, ^choose(%t : !nest), ^end(%none, %inner : tuple<>, tuple<i8, f32>)
        ^choose(%u: !nest):
          cf.switch %k : i32, [default: ^choose(%u : !nest), 1: ^end(%none, %inner : tuple<>, tuple<i8, f32>), 2: ^choose(%t : !nest)]
        ^end(%nothing: tuple<>, %r: tuple<i8, f32>):
          %f = constant @pick : (!nest, tuple<>, i1, i32) -> (tuple<>, tuple<i8, f32>)
          %again:2 = call_indirect %f(%t, %nothing, %c, %k) : (!nest, tuple<>, i1, i32) -> (tuple<>, tuple<i8, f32>)
          return %again#0, %r : tuple<>, tuple<i8, f32>
        }",
        "func.func @pick(%a: i8, %b: f32, %d: i32, %c: i1, %k: i32) -> (i8, f32) {
          cf.cond_br %c, ^choose(%a, %b, %d : i8, f32, i32), ^end(%a, %b : i8, f32)
        ^choose(%u: i8, %v: f32, %w: i32):
          cf.switch %k : i32, [default: ^choose(%u, %v, %w : i8, f32, i32), 1: ^end(%a, %b : i8, f32), 2: ^choose(%a, %b, %d : i8, f32, i32)]
        ^end(%r: i8, %s: f32):
          %f = constant @pick : (i8, f32, i32, i1, i32) -> (i8, f32)
          %again:2 = call_indirect %f(%a, %b, %d, %c, %k) : (i8, f32, i32, i1, i32) -> (i8, f32)
          return %r, %s : i8, f32
        }",
    );
}

#[test]
fn the_error_says_why_each_pattern_did_not_apply() {
    let text = "func.func @f(%t: tuple<i8>) -> i8 {
          %0 = tuples.get %t[3] : tuple<i8> -> i8
          return %0 : i8
        }";
    let error = flatten(text).unwrap_err();
    assert_eq!(error.message(), "failed to legalize operation 'tuples.get'");
    assert_eq!(
        error.notes().iter().map(Diagnostic::message).collect::<Vec<_>>(),
        [
            "pattern 1 of 2 did not apply: the tuple has no such element at position 3",
            "pattern 2 of 2 did not apply: the op is no function, call, branch, loop or return",
        ]
    );
}
