// RUN: --allow-unregistered-dialect
// RUN: --allow-unregistered-dialect --mlir-print-debuginfo
// RUN: --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope

!bit = i1
!long = tuple<!bit, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, i12, i13, i14, i15, i16, i17>
#shift = affine_map<(i) -> (i + 1)>
#start = loc("a.c":1:2)

module {
  "t.op"() ({
  ^entry(%x: memref<4xf32, #shift> loc("x"(#start))):
    "t.op"() : () -> () loc(callsite("f" at fused<affine_map<() -> (0)>>["a.c":3:4 to :9, #start, unknown, #start]))
    "t.op"() : () -> () loc(fused["a.c":5, fused["a.c":6:1 to 7:2]])
  }) {a = distinct[4]<[#shift]>, b = affine_set<(i) : (i >= 0)>, c = !long} : () -> () loc(#later)
} loc(unknown)

#later = loc("defined after its use")
