// RUN: run --input=1.01171875:f32
// RUN: --arith-expand=include-bf16 | run --input=1.01171875:f32
// RUN: --arith-expand=include-bf16 | run --input=1.00390625:f32
// RUN: --arith-expand=include-bf16 | run --input=0x7F800001:f32
func.func @main(%x: f32) -> f32 {
  %narrow = arith.truncf %x : f32 to bf16
  %wide = arith.extf %narrow : bf16 to f32
  return %wide : f32
}
