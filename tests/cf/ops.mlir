// Every op of cf, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @jumps(%c: i1, %n: i32) {
  cf.assert %c, "must hold"
  cf.br ^one(%n : i32)
^one(%a: i32):
  cf.cond_br %c weights([1, 9]), ^one(%a : i32), ^none
^none:
  cf.switch %n : i32, [
    default: ^one(%n : i32),
    -1: ^two(%n, %c : i32, i1),
    7: ^none,
    8: ^one(%a : i32)
  ] {acme.a}
^two(%b: i32, %d: i1):
  cf.switch %b : i32, [default: ^none]
}
