//! Closures in place of the C++ that patterns call.

use mlirs::dialects::arith::ConstantOp;
use mlirs::pass::{GreedyOptions, constant_value, try_apply_patterns_greedily};
use mlirs::patterns::{ExtensionNatives, Item, PatternLoader};
use mlirs::prelude::*;

const INPUT: &str = "func.func @f(%x: i32) -> (i32, i32) {
  %eight = arith.constant 8 : i32
  %nine = arith.constant 9 : i32
  %0 = arith.muli %x, %eight : i32
  %1 = arith.muli %x, %nine : i32
  return %0, %1 : i32, i32
}";

const DRR: &str = r#"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
def IsPower : Constraint<CPred<"bits::isPower($0)">>;
def Exponent : NativeCodeCall<"buildInteger($_builder, $_loc, exponentOf($0))">;
def Shift : Pat<(Arith_MulIOp $x, $c, $flags), (Arith_ShLIOp $x, (Exponent $c), $flags), [(IsPower $c)]>;"#;

const PDLL: &str = "
Constraint isPower(value: Value);
Constraint exponentOf(value: Value) -> Attr;
Rewrite buildInteger(number: Attr) -> Value;
Pattern Shift {
  let root = op<arith.muli>(x: Value, c: isPower);
  let exponent = exponentOf(c);
  replace root with op<arith.shli>(x, buildInteger(exponent));
}";

const PDL: &str = r#"
pdl.pattern @Shift : benefit(1) {
  %x = operand
  %c = operand
  %t = type
  %root = operation "arith.muli"(%x, %c : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  apply_native_constraint "isPower"(%c : !pdl.value)
  %exponent = apply_native_constraint "exponentOf"(%c : !pdl.value) : !pdl.attribute
  rewrite %root {
    %amount = apply_native_rewrite "buildInteger"(%exponent : !pdl.attribute) : !pdl.value
    %new = operation "arith.shli"(%x, %amount : !pdl.value, !pdl.value)
    replace %root with %new
  }
}"#;

const FILES: [(&str, &str); 3] = [("shift.td", DRR), ("shift.pdll", PDLL), ("shift.mlir", PDL)];

fn number(module: &Module, item: &Item) -> Option<u64> {
    constant_value(module.value(item.as_value()?))?.as_u64()
}

fn natives() -> Extension {
    Extension::new("bits")
        .native_constraint("isPower", |module, given| number(module, &given[0]).is_some_and(u64::is_power_of_two))
        .native_function("exponentOf", |module, given| {
            Some(Item::Attribute(Attribute::integer(Type::I32, number(module, &given[0])?.ilog2().into())))
        })
        .native_rewrite("buildInteger", |rewriter, given| {
            let constant = ConstantOp::build(rewriter, given[0].as_attribute()?);
            Some(Item::Value(rewriter.result(constant)))
        })
}

/// What the pattern needs, and the IR after it.
fn apply(cx: &Context, name: &str, text: &str) -> (Vec<String>, String) {
    let linked = PatternLoader::new().text(cx, name, text).unwrap().link(cx).unwrap();
    let mut module = Module::parse(cx, INPUT).unwrap();
    let root = module.root().id();
    try_apply_patterns_greedily(&mut module, root, linked.patterns(), &GreedyOptions::default()).unwrap();
    module.verify().unwrap();
    (linked.infos()[0].needs.clone(), module.to_string())
}

#[test]
fn a_pattern_runs_once_its_closures_are_registered() {
    let cx = Context::builder().built_in_dialects().extension(natives()).build();
    for (name, text) in FILES {
        let (needs, after) = apply(&cx, name, text);
        assert!(needs.is_empty(), "{name}: {needs:?}");
        assert!(after.contains("arith.shli %arg0, %c3_i32") && after.contains("arith.muli %arg0, %c9_i32"), "{after}");
    }
}

#[test]
fn without_them_it_is_skipped_and_names_each() {
    let cx = Context::builder().built_in_dialects().build();
    for (name, text) in FILES {
        let (needs, after) = apply(&cx, name, text);
        assert!(["isPower", "exponentOf", "buildInteger"].iter().all(|it| needs.concat().contains(it)), "{needs:?}");
        assert!(!after.contains("arith.shli"), "{after}");
    }
}

#[test]
fn every_pattern_of_a_built_in_dialect_can_run() {
    let cx = Context::builder().built_in_dialects().build();
    let infos: Vec<_> = cx.provided::<mlirs::patterns::PatternSet>().flat_map(|set| set.describe(&cx)).collect();
    assert!(infos.iter().any(|info| info.name == "JoinBitcasts"));
    assert!(infos.iter().all(|info| info.needs.is_empty()), "{infos:?}");
}
