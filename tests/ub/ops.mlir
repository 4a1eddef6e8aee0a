// Every op of ub, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @all() attributes {acme.a = #ub.poison} {
  %0 = ub.poison : i32
  %1 = ub.poison {acme.a} <#ub.poison> : vector<2xf32>
  ub.unreachable
}
