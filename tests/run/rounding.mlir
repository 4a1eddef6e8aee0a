// RUN: run
// Each line is the bits of one result.
llvm.func @printU64(i64)
llvm.func @printNewline()

llvm.func @show(%bits: i16) {
  %wide = llvm.zext %bits : i16 to i64
  llvm.call @printU64(%wide) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @show_bf16(%x: bf16) {
  %bits = llvm.bitcast %x : bf16 to i16
  llvm.call @show(%bits) : (i16) -> ()
  llvm.return
}

llvm.func @main() {
  // 2^100 + 2^92 + 1 is just above a tie, so it rounds up to 0x7181.
  %n = llvm.mlir.constant(1272602360385370922596299702273 : i128) : i128
  %converted = llvm.uitofp %n : i128 to bf16
  llvm.call @show_bf16(%converted) : (bf16) -> ()

  // 17 * 17 = 289 is a tie, which the tiny addend breaks upwards to 290, 0x4391.
  %seventeen = llvm.mlir.constant(17.0 : bf16) : bf16
  %tiny = llvm.mlir.constant(1.0e-30 : bf16) : bf16
  %fused = llvm.intr.fma(%seventeen, %seventeen, %tiny) : (bf16, bf16, bf16) -> bf16
  llvm.call @show_bf16(%fused) : (bf16) -> ()

  // Negating a signalling NaN changes only its sign, to 0xFF81.
  %signalling = llvm.mlir.constant(0x7F81 : bf16) : bf16
  %negated = llvm.fneg %signalling : bf16
  llvm.call @show_bf16(%negated) : (bf16) -> ()

  // -0 is less than +0.
  %plus = llvm.mlir.constant(0.0 : bf16) : bf16
  %minus = llvm.mlir.constant(-0.0 : bf16) : bf16
  %larger = llvm.intr.maxnum(%minus, %plus) : (bf16, bf16) -> bf16
  llvm.call @show_bf16(%larger) : (bf16) -> ()
  %smaller = llvm.intr.minnum(%plus, %minus) : (bf16, bf16) -> bf16
  llvm.call @show_bf16(%smaller) : (bf16) -> ()

  // An exponent of 2^32 is not cut to zero: both give infinity, 0x7F80.
  %huge = llvm.mlir.constant(4294967296 : i64) : i64
  %scaled = llvm.intr.ldexp(%seventeen, %huge) : (bf16, i64) -> bf16
  llvm.call @show_bf16(%scaled) : (bf16) -> ()
  %power = llvm.intr.powi(%seventeen, %huge) : (bf16, i64) -> bf16
  llvm.call @show_bf16(%power) : (bf16) -> ()
  llvm.return
}
