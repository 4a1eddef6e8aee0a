// RUN: --allow-unregistered-dialect --verify-roundtrip
// RUN: --allow-unregistered-dialect --mlir-print-op-generic
// RUN: --allow-unregistered-dialect --mlir-print-debuginfo
%early = "t.use"(%pair#1) : (f32) -> i1
%pair:2, %third = "t.many"() <{p = 1}> {z, a = affine_map<(d0) -> (d0 + 1)>} : () -> (i32, f32, index)
"t.regions"(%pair#0) ({
^entry(%x: i32):
  "t.br"(%x)[^b, ^a, ^b] : (i32) -> ()
^a:
  %1 = "t.one"(%third) : (index) -> i8 loc("named")
  "t.br"()[^b] : () -> ()
^b(%y: i64 loc("elsewhere":4:5)):
  "t.end"(%y) : (i64) -> ()
^lonely:
  "t.end"() : () -> ()
}, {}, {
^empty:
}) : (i32) -> ()
module @inner attributes {t.flag} {
  %0 = unrealized_conversion_cast to i32
  %1:2 = builtin.unrealized_conversion_cast %0 : i32 to f16, f16 {t.note = "x"}
  module {}
}
