llvm.func @intrinsics(%p: !llvm.ptr, %n: i64, %i: i32, %x: f32, %v: vector<4xf32>, %mask: vector<4xi1>, %ps: vector<4x!llvm.ptr>, %s: vector<[4]xf32>) {
  %true = llvm.mlir.constant(true) : i1
  %0 = llvm.intr.sqrt(%s) {fastmathFlags = #llvm.fastmath<afn>} : (vector<[4]xf32>) -> vector<[4]xf32>
  %1 = llvm.intr.powi(%x, %i) : (f32, i32) -> f32
  %2 = llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
  %3 = "llvm.intr.ctlz"(%i) <{is_zero_poison = true}> : (i32) -> i32
  %4 = "llvm.intr.sadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %5 = llvm.intr.expect.with.probability %i, %i, 0.25 : i32
  %6 = llvm.intr.experimental.constrained.fptrunc %x upward strict : f32 to f16
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = false, arg_attrs = [{llvm.align = 4 : i64}, {}, {}]}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = true, len = 8 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
  %7 = llvm.intr.invariant.start 4, %p : !llvm.ptr
  llvm.intr.invariant.end %7, 4, %p : !llvm.ptr
  llvm.intr.vacopy %p to %7 : !llvm.ptr, !llvm.ptr
  llvm.intr.assume %true ["align"(%p, %i : !llvm.ptr, i32)] : i1
  %8 = llvm.intr.masked.load %p, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.store %ps, %p, %mask {alignment = 8 : i32} : vector<4x!llvm.ptr>, vector<4xi1> into !llvm.ptr
  %9 = llvm.intr.masked.gather %ps, %mask, %v {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.scatter %v, %ps, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  %10 = llvm.intr.vector.insert %v, %s[0] : vector<4xf32> into vector<[4]xf32>
  %11 = "llvm.intr.vp.reduce.fadd"(%x, %v, %mask, %i) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
  %12 = llvm.intr.matrix.column.major.load %p, <stride = %n> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
  llvm.intr.matrix.column.major.store %v, %p, <stride = %n> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
  %13 = llvm.intr.matrix.multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %14 = llvm.call_intrinsic "llvm.canonicalize"(%x) : (f32) -> f32
  %15 = llvm.call_intrinsic "llvm.canonicalize"(%v) : (vector<4xf32>) -> vector<4xf32>
  llvm.intr.trap
  llvm.return
}
