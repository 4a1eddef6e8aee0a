// RUN: --canonicalize

func.func @parts(%z: complex<f32>, %f: f32, %bits: i64) -> (complex<f32>, f32, f32, f64) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %0 = complex.create %re, %im : complex<f32>
  %known = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %1 = complex.im %known : complex<f32>
  %made = complex.create %f, %im : complex<f32>
  %negated = complex.neg %made : complex<f32>
  %2 = complex.re %negated : complex<f32>
  %read = complex.bitcast %bits : i64 to complex<f32>
  %3 = complex.bitcast %read : complex<f32> to f64
  return %0, %1, %2, %3 : complex<f32>, f32, f32, f64
}

// Unlike in mlir-opt, only the sum that allows it is cancelled.
func.func @inexact(%a: complex<f32>, %b: complex<f32>) -> (complex<f32>, complex<f32>) {
  %difference = complex.sub %a, %b : complex<f32>
  %0 = complex.add %difference, %b : complex<f32>
  %1 = complex.add %difference, %b fastmath<reassoc> : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}
