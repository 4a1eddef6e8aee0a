// RUN: --mlir-print-value-users
// RUN: --mlir-print-value-users --mlir-print-op-generic --mlir-elide-resource-strings-if-larger=0
// RUN: --mlir-print-unique-ssa-ids --mlir-elide-resource-strings-if-larger=16
// RUN: --mlir-use-nameloc-as-prefix --mlir-print-unique-ssa-ids --mlir-elide-resource-strings-if-larger=15
// RUN: --mlir-print-debuginfo --mlir-pretty-debuginfo --mlir-print-local-scope
// RUN: --mlir-print-skip-regions

module {
  func.func @first(%x: i8 loc("x"), %flag: i1 loc(unknown)) -> i8 {
    %one = arith.constant 1 : i8 loc(unknown)
    %sum, %carry = arith.addui_extended %x, %one : i8, i1 loc(fused["a.c":1:2, "wide sum"])
    cf.cond_br %carry, ^done(%sum : i8), ^done(%one : i8) loc(callsite("inner" at "a.c":3:4))
  ^done(%result: i8 loc("x")):
    return %result : i8 loc(callsite("b.c":1:1 to 2:5 at fused<"why">["a.c":5:6]))
  } loc("a.c":1:1)
  func.func @second(%x: i8 loc(unknown)) {
    %one = arith.constant 1 : i8 loc(unknown)
    %square = arith.muli %x, %x : i8 loc("2nd")
    %data = arith.constant dense_resource<pair> : tensor<2xi8> loc(unknown)
    return loc(unknown)
  } loc(unknown)
} loc(unknown)

{-# dialect_resources: { builtin: { pair: "0x010000000708" } } #-}
