// Every op of complex, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

func.func @all(%z: complex<f32>, %x: f32, %n: i64) attributes {acme.a = #complex.number<:f64 1.0, -2.5>} {
  complex.re %z : complex<f32>
  complex.im %z : complex<f32>
  complex.abs %z : complex<f32>
  complex.angle %z : complex<f32>
  complex.neg %z : complex<f32>
  complex.conj %z : complex<f32>
  complex.sign %z : complex<f32>
  complex.sqrt %z : complex<f32>
  complex.rsqrt %z : complex<f32>
  complex.exp %z : complex<f32>
  complex.expm1 %z : complex<f32>
  complex.log %z : complex<f32>
  complex.log1p %z : complex<f32>
  complex.sin %z : complex<f32>
  complex.cos %z : complex<f32>
  complex.tan %z : complex<f32>
  complex.tanh %z : complex<f32>
  complex.add %z, %z fastmath<nsz> : complex<f32>
  complex.sub %z, %z fastmath<nsz> : complex<f32>
  complex.mul %z, %z fastmath<nsz> : complex<f32>
  complex.div %z, %z fastmath<nsz> : complex<f32>
  complex.pow %z, %z fastmath<nsz> : complex<f32>
  complex.atan2 %z, %z fastmath<nsz> : complex<f32>
  complex.eq %z, %z : complex<f32>
  complex.neq %z, %z : complex<f32>
  complex.powi %z, %n : complex<f32>, i64
  complex.create %x, %x : complex<f32>
  complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  complex.bitcast %n : i64 to complex<f32>
  return
}
