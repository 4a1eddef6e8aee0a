// Every op of math, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @all(%x: f32, %v: vector<2xf64>, %n: i32) {
  math.absf %x : f32
  math.ceil %x : f32
  math.floor %x : f32
  math.trunc %x : f32
  math.round %x : f32
  math.roundeven %x : f32
  math.sqrt %x : f32
  math.rsqrt %x : f32
  math.cbrt %x : f32
  math.exp %x : f32
  math.exp2 %x : f32
  math.expm1 %x : f32
  math.log %x : f32
  math.log2 %x : f32
  math.log10 %x : f32
  math.log1p %x : f32
  math.erf %x : f32
  math.erfc %x : f32
  math.sin %x : f32
  math.sinh %x : f32
  math.cos %x : f32
  math.cosh %x : f32
  math.tan %x : f32
  math.tanh %x : f32
  math.asin %x : f32
  math.asinh %x : f32
  math.acos %x : f32
  math.acosh %x : f32
  math.atan %x : f32
  math.atanh %x : f32
  math.sincos %x : f32
  math.isfinite %v : vector<2xf64>
  math.isinf %v : vector<2xf64>
  math.isnan %v : vector<2xf64>
  math.isnormal %v : vector<2xf64>
  math.atan2 %v, %v fastmath<afn> : vector<2xf64>
  math.copysign %v, %v fastmath<afn> : vector<2xf64>
  math.powf %v, %v fastmath<afn> : vector<2xf64>
  math.absi %n : i32
  math.ctlz %n : i32
  math.cttz %n : i32
  math.ctpop %n : i32
  math.ipowi %n, %n : i32
  math.fpowi %x, %n fastmath<fast> : f32, i32
  math.fma %x, %x, %x : f32
  math.clampf %x to [%x, %x] fastmath<nnan> : f32
  return
}
