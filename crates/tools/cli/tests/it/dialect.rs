//! `mlirs dialect` and `mlirs tblgen --gen-doc`.

use serde_json::{Value, json};

use crate::mlirs;

const NEEDS_CPP: &str = include_str!("../../../../../tests/loaded/NeedsCpp.td");

fn entries(arguments: &[&str], input: &str) -> Vec<Value> {
    serde_json::from_str(&mlirs(&[&["dialect", "--json"], arguments].concat(), input).stdout).unwrap()
}

#[test]
fn says_what_each_definition_lacks() {
    let gaps = |entry: &Value| json!([entry["name"], entry["syntax"]["missing"], entry["checks"]["missing"]]);
    let expected = json!([
        ["cpp.by_hand", ["hasCustomAssemblyFormat"], ["hasVerifier"]],
        ["cpp.directive", ["custom<DimensionList>"], ["`isa<cpp::HandleType>`"]],
        ["cpp.sell", [], []],
        ["cpp.ship", [], []],
        ["!cpp.ring", ["hasCustomAssemblyFormat"], []],
        ["#cpp.literal", ["the syntax of the parameter 'value'"], []],
    ]);
    assert_eq!(entries(&[], NEEDS_CPP).iter().map(gaps).collect::<Value>(), expected);
}

#[test]
fn built_in_dialects_lack_nothing() {
    let listed = mlirs(&["opt", "--show-dialects"], "").stdout;
    for dialect in listed.trim().rsplit(' ').next().unwrap().split(',') {
        let lacks = |entry: &Value| entry["syntax"]["complete"] == false || entry["checks"]["complete"] == false;
        let incomplete: Vec<_> =
            entries(&[dialect], "").into_iter().filter(lacks).map(|entry| entry["name"].clone()).collect();
        assert!(incomplete.is_empty(), "{incomplete:?}");
    }
}

#[test]
fn shows_what_an_op_does() {
    let shown = mlirs(&["dialect", "arith.addi"], "").stdout;
    assert!(shown.contains("\n  Adds, wrapping around"), "{shown}");
    assert!(shown.contains("\n  %sum = arith.addi %a, %b : i32\n"), "{shown}");
}

#[test]
fn suggests_a_name() {
    let outcome = mlirs(&["dialect", "arith.adddi"], "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("did you mean 'arith.addi'?"), "{}", outcome.stderr);
}

#[test]
fn names_a_misspelt_method_with_the_nearest_known_one() {
    let td = r#"include "mlir/IR/OpBase.td"
                def D : Dialect { let name = "d"; }
                def : Op<D, "a", [PredOpTrait<"", CPred<"getInptu().getType().isIndex()">>]> {
                  let arguments = (ins Type<CPred<"$_self.isSignlesInteger()">>:$input);
                }"#;
    let table = mlirs(&["dialect"], td).stdout;
    assert!(table.contains("'isSignlesInteger' is not known: did you mean 'isSignlessInteger'?"), "{table}");
    assert_eq!(entries(&[], td)[0]["checks"]["misspelt"][1], json!({"name": "getInptu", "nearest": "getInput"}));
}

#[test]
fn says_where_each_thing_is_defined() {
    let td = r#"include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
def Mode : I32Enum<"Mode", "", [I32EnumCase<"fast", 0>]>;
def Face : OpInterface<"Face">;
multiclass Ops { def Op : Op<D, "a">; }
  defm Made : Ops;
def T : TypeDef<D, "T"> { let mnemonic = "t"; }"#;
    let place = |entry: &Value| json!([entry["kind"], entry["source"]["line"], entry["source"]["column"]]);
    let expected = json!([["dialect", 3, 5], ["enum", 4, 5], ["op", 7, 15], ["type", 8, 5], ["interface", 5, 5]]);
    assert_eq!(entries(&["--sources"], td).iter().map(place).collect::<Value>(), expected);
    for entry in entries(&["--sources", "llvm"], "") {
        assert!(entry["source"]["file"].as_str().unwrap().starts_with("mlir/"), "{}", entry["source"]);
    }
}

#[test]
fn warns_of_ops_that_a_built_in_dialect_lacks() {
    let td = r#"include "mlir/Dialect/Arith/IR/ArithBase.td"
                def : Op<Arith_Dialect, "mine">;"#;
    let outcome = mlirs(&["dialect"], td);
    assert!(outcome.stderr.contains("ignoring 'arith.mine': the dialect 'arith' is built in"), "{}", outcome.stderr);
}

#[test]
fn writes_a_reference() {
    let reference = mlirs(&["tblgen", "--gen-doc"], include_str!("../../../../../tests/loaded/Formats.td")).stdout;
    for line in [
        "# The `fmt` dialect",
        "operation ::= `fmt.either` (`some` $value^) : (`nothing`)? attr-dict",
        "| `value` | optional operand | 32-bit signless integer |",
        "| `align` (optional) | `unsigned` |  |",
        "| `two words` | Odd | 1 |",
    ] {
        assert!(reference.lines().any(|written| written == line), "no `{line}` in:\n{reference}");
    }
}
