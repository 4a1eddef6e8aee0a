// Every op of func, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func private @declared(i32 {acme.a}, f32) -> (i1 {acme.b = 1}, f32)
func.func nested @nothing() attributes {no_inline, acme.c}
func.func private @maker() -> (() -> ())

func.func @calls(%a: i32 {acme.d}, %b: f32) -> f32 {
  %pair:2 = call @declared(%a, %b) {no_inline} : (i32, f32) -> (i1, f32)
  %f = constant @declared : (i32, f32) -> (i1, f32)
  %again:2 = call_indirect %f(%a, %pair#1) : (i32, f32) -> (i1, f32)
  func.call @nothing() : () -> ()
  return %again#1 : f32
}
