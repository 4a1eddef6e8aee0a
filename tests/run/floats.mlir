// RUN: run
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
llvm.func @printF64(f64)
llvm.func @show_float(%value: f64) {
  llvm.call @printF64(%value) : (f64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

llvm.func @main() {
  %x = llvm.mlir.constant(-2.5 : f64) : f64
  %y = llvm.mlir.constant(0.75 : f64) : f64
  %nan = llvm.mlir.constant(0x7FF8000000000000 : f64) : f64
  %three = llvm.mlir.constant(3 : i32) : i32
  %0 = llvm.frem %x, %y : f64
  llvm.call @show_float(%0) : (f64) -> ()
  %1 = llvm.intr.round(%x) : (f64) -> f64
  llvm.call @show_float(%1) : (f64) -> ()
  %2 = llvm.intr.roundeven(%x) : (f64) -> f64
  llvm.call @show_float(%2) : (f64) -> ()
  %3 = llvm.intr.maxnum(%nan, %x) : (f64, f64) -> f64
  llvm.call @show_float(%3) : (f64) -> ()
  %4 = llvm.intr.minnum(%y, %nan) : (f64, f64) -> f64
  llvm.call @show_float(%4) : (f64) -> ()
  %5 = llvm.intr.atan2(%x, %y) : (f64, f64) -> f64
  llvm.call @show_float(%5) : (f64) -> ()
  %6 = llvm.intr.fma(%x, %y, %x) : (f64, f64, f64) -> f64
  llvm.call @show_float(%6) : (f64) -> ()
  %7 = llvm.intr.powi(%x, %three) : (f64, i32) -> f64
  llvm.call @show_float(%7) : (f64) -> ()
  %8 = llvm.intr.ldexp(%y, %three) : (f64, i32) -> f64
  llvm.call @show_float(%8) : (f64) -> ()

  %half_x = llvm.fptrunc %x : f64 to f16
  %half_y = llvm.fptrunc %y : f64 to f16
  %quotient = llvm.fdiv %half_x, %half_y : f16
  %rounded = llvm.fpext %quotient : f16 to f64
  llvm.call @show_float(%rounded) : (f64) -> ()

  %huge = llvm.mlir.constant(1.0e30 : f64) : f64
  %wide = llvm.fptosi %huge : f64 to i128
  %back = llvm.uitofp %wide : i128 to f64
  llvm.call @show_float(%back) : (f64) -> ()

  %split = llvm.intr.frexp(%x) : (f64) -> !llvm.struct<(f64, i32)>
  %fraction = llvm.extractvalue %split[0] : !llvm.struct<(f64, i32)>
  llvm.call @show_float(%fraction) : (f64) -> ()

  // Only the first lane is a NaN or a positive normal, and all but the second are not negative.
  %samples = llvm.mlir.constant(dense<[0x7FC00000, -1.0, 0.0, 0x7F800000]> : vector<4xf32>) : vector<4xf32>
  %is_nan = "llvm.intr.is.fpclass"(%samples) <{bit = 259 : i32}> : (vector<4xf32>) -> vector<4xi1>
  %zeros = llvm.mlir.zero : vector<4xf32>
  %is_not_negative = llvm.fcmp "uge" %samples, %zeros : vector<4xf32>
  %both = llvm.shufflevector %is_nan, %is_not_negative [0, 1, 2, 3, 4, 5, 6, 7] : vector<4xi1>
  %bits = llvm.bitcast %both : vector<8xi1> to i8
  %number = llvm.zext %bits : i8 to i64
  llvm.call @show(%number) : (i64) -> ()
  llvm.return
}
