// RUN: run
// What the C library has no function to compare with. Each comment gives the right value.

func.func private @printF64(f64)
func.func private @printComma()
func.func private @printNewline()

func.func @real(%x: f64) {
  call @printF64(%x) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @pair(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  call @printF64(%re) : (f64) -> ()
  call @printComma() : () -> ()
  call @real(%im) : (f64) -> ()
  return
}

func.func @complexes() {
  %huge = complex.constant [1.5e308, 1.5e308] : complex<f64>
  %tiny = complex.constant [4.9e-324, 4.9e-324] : complex<f64>
  %unknown = complex.constant [0x7FF8000000000000 : f64, 0xFFF0000000000000 : f64] : complex<f64>
  %far = complex.constant [710.0, 0.8] : complex<f64>
  // 0.707107, 0.707107, twice
  %0 = complex.sign %huge : complex<f64>
  call @pair(%0) : (complex<f64>) -> ()
  %1 = complex.sign %tiny : complex<f64>
  call @pair(%1) : (complex<f64>) -> ()
  // inf
  %2 = complex.abs %unknown : complex<f64>
  call @real(%2) : (f64) -> ()
  // 1.55644e+308, 1.60257e+308
  %3 = complex.expm1 %far : complex<f64>
  call @pair(%3) : (complex<f64>) -> ()
  // 709.948, 0.785398
  %4 = complex.log1p %huge : complex<f64>
  call @pair(%4) : (complex<f64>) -> ()
  // 6.34326e-155, -2.62746e-155
  %5 = complex.rsqrt %huge : complex<f64>
  call @pair(%5) : (complex<f64>) -> ()
  // 0.785398
  %6 = complex.atan2 %huge, %huge : complex<f64>
  %angle = complex.re %6 : complex<f64>
  call @real(%angle) : (f64) -> ()
  // 1.71e+308, 1.4e+308, though 1.4e154 squared overflows
  %root = complex.constant [1.4e154, 0.5e154] : complex<f64>
  %7 = complex.mul %root, %root : complex<f64>
  call @pair(%7) : (complex<f64>) -> ()
  // 0, -1
  %i = complex.constant [0.0, 1.0] : complex<f64>
  %odd = arith.constant 9007199254740995 : i64
  %8 = complex.powi %i, %odd : complex<f64>, i64
  call @pair(%8) : (complex<f64>) -> ()
  // 0.875
  %top = complex.constant [3.0e4 : f16, 4.0e4 : f16] : complex<f16>
  %bottom = complex.constant [4.0e4 : f16, 4.0e4 : f16] : complex<f16>
  %9 = complex.div %top, %bottom : complex<f16>
  %half = complex.re %9 : complex<f16>
  %wide = arith.extf %half : f16 to f64
  call @real(%wide) : (f64) -> ()
  return
}

func.func @powers() {
  // -1, 1, -inf
  %minus_one = arith.constant -1.0 : f64
  %minus_zero = arith.constant -0.0 : f64
  %odd = arith.constant -9007199254740993 : i64
  %even = arith.constant 9007199254740994 : index
  %0 = math.fpowi %minus_one, %odd : f64, i64
  call @real(%0) : (f64) -> ()
  %1 = math.fpowi %minus_one, %even : f64, index
  call @real(%1) : (f64) -> ()
  %2 = math.fpowi %minus_zero, %odd : f64, i64
  call @real(%2) : (f64) -> ()
  // -1
  %bases = arith.constant dense<-1.0> : vector<2xf32>
  %powers = arith.constant dense<16777217> : vector<2xi32>
  %3 = math.fpowi %bases, %powers : vector<2xf32>, vector<2xi32>
  %lane = arith.constant 1 : i32
  %4 = llvm.extractelement %3[%lane : i32] : vector<2xf32>
  %5 = arith.extf %4 : f32 to f64
  call @real(%5) : (f64) -> ()
  return
}

func.func @main() {
  call @complexes() : () -> ()
  call @powers() : () -> ()
  return
}
