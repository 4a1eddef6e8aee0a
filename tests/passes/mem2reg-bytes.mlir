// RUN: --mem2reg

// An access claims no more alignment than the copy did.
llvm.func @alignment(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x f64 : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{arg_attrs = [{}, {llvm.align = 4 : i64}], isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @dense(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i16, array<2 x i8>)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 4 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// A value of these types would lose some of the bytes, so they stay in memory.
llvm.func @padded(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i32, i8)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @bit(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i1 : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 1 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 1 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @three_lanes(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x vector<3xf32> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @padded_on_most_targets(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x !llvm.struct<(i32, i64)> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy.inline"(%slot, %from) <{isVolatile = false, len = 12 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy.inline"(%to, %slot) <{isVolatile = false, len = 12 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

// A partial store reads the slot, so it needs the merged value. Nothing reads the one at the end.
llvm.func @partial(%c: i1, %a: i16, %b: i16, %low: i8, %out: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  llvm.store %a, %slot : i16, !llvm.ptr
  llvm.cond_br %c, ^other, ^join
^other:
  llvm.store %b, %slot : i16, !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %low, %slot : i8, !llvm.ptr
  %value = llvm.load %slot : !llvm.ptr -> i16
  llvm.store %value, %out : i16, !llvm.ptr
  llvm.cond_br %c, ^again, ^end
^again:
  llvm.store %a, %slot : i16, !llvm.ptr
  llvm.br ^end
^end:
  llvm.return
}
