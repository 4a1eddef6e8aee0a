// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

!t = !fir.type<t{x:f32}>

func.func @constants(%x: f32) {
  %0 = fir.undefined !t
  %1 = fir.zero_bits !fir.array<3x2xf32> {t.note}
  %2 = fir.absent !fir.box<f32>
  %3 = fir.address_of(@constants) : (f32) -> ()
  %4 = fir.string_lit "a\0Ab"(3) : !fir.char<1,3>
  %5 = fir.string_lit [104, 105](2) : !fir.char<2,2>
  %6 = fir.string_lit dense<[104, 105]> : vector<2xi32>(2) : !fir.char<4,2>
  %7 = fir.type_desc !t
  %8 = fir.insert_value %0, %x, ["x", !t] : (!t, f32) -> !t
  %9 = fir.extract_value %1, [0 : index, 1 : index] : (!fir.array<3x2xf32>) -> f32
  %10 = fir.insert_on_range %1, %x from (2, 0) to (1, 1) : (!fir.array<3x2xf32>, f32) -> !fir.array<3x2xf32>
  return
}

func.func @conversions(%x: f32, %r: !fir.ref<f32>, %v: !fir.vector<4:ui32>, %b: !fir.box<!t>) {
  %0 = fir.convert %x : (f32) -> i64
  %1 = fir.convert %0 : (i64) -> !fir.logical<4>
  %2 = fir.convert %r : (!fir.ref<f32>) -> !llvm.ptr
  %3 = fir.convert %v : (!fir.vector<4:ui32>) -> vector<4xi32>
  %4 = fir.convert %b : (!fir.box<!t>) -> !fir.class<none>
  %5 = fir.volatile_cast %r : (!fir.ref<f32>) -> !fir.ref<f32, volatile>
  %6 = fir.no_reassoc %x : f32
  %7 = fir.alloca !fir.box<f32>
  %8 = fir.volatile_cast %7 : (!fir.ref<!fir.box<f32>>) -> !fir.ref<!fir.box<f32, volatile>, volatile>
  return
}

func.func @complex(%z: complex<f32>) {
  %0 = fir.negc %z : complex<f32>
  %1 = fir.addc %z, %0 {fastmath = #arith.fastmath<contract>} : complex<f32>
  %2 = fir.subc %z, %1 : complex<f32>
  %3 = fir.mulc %z, %2 : complex<f32>
  %4 = fir.divc %z, %3 : complex<f32>
  %5 = fir.cmpc "une", %z, %4 : complex<f32>
  %6 = fir.cmpc "oeq", %z, %4 {fastmath = #arith.fastmath<fast>} : complex<f32>
  return
}
