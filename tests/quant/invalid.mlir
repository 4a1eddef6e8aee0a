// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{illegal storage type maximum: 300}}
!q = !quant.uniform<u8<0:300>:f32, 1.0>

// -----
// expected-error @+1 {{scale 0.000000e+00 out of expressed type range}}
!q = !quant.uniform<i8:f32, 0.0>

// -----
// expected-error @+1 {{ranks are not consistent between elements}}
!q = !quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>

// -----
!q = !quant.uniform<i8:f32:0, {1.0, 2.0}>
func.func @f(%x: tensor<5xf32>) {
  // expected-error @+1 {{quantized dimension size does not match number of scales}}
  %0 = quant.qcast %x : tensor<5xf32> to tensor<5x!q>
  return
}
