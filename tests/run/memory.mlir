// RUN: run -e by_value
// RUN: run -e allocas
// RUN: run -e atomics
// RUN: run -e odd_width
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @show(%value: i64) {
  llvm.call @printI64(%value) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}

!big = !llvm.struct<(i64, i64, i64, f64, i128)>
// Changes its own copy, and returns more than fits in registers.
llvm.func @spread(%copy: !llvm.ptr {llvm.byval = !llvm.array<11 x i8>}, %a: i64, %b: i64, %c: i64, %d: i64, %wide: i128, %e: i64) -> !big {
  %old = llvm.load %copy : !llvm.ptr -> i64
  llvm.store %e, %copy : i64, !llvm.ptr
  %0 = llvm.mlir.zero : !big
  %1 = llvm.insertvalue %old, %0[0] : !big
  %2 = llvm.insertvalue %e, %1[2] : !big
  %3 = llvm.insertvalue %wide, %2[4] : !big
  llvm.return %3 : !big
}

llvm.func @by_value() -> i64 {
  %five = llvm.mlir.constant(5 : i64) : i64
  %six = llvm.mlir.constant(6 : i64) : i64
  %wide = llvm.mlir.constant(129127208515966861312 : i128) : i128
  %shift = llvm.mlir.constant(64 : i128) : i128
  %object = llvm.alloca %five x i64 : (i64) -> !llvm.ptr
  llvm.store %five, %object : i64, !llvm.ptr
  %big = llvm.call @spread(%object, %five, %five, %five, %five, %wide, %six)
    : (!llvm.ptr {llvm.byval = !llvm.array<11 x i8>}, i64, i64, i64, i64, i128, i64) -> !big
  %0 = llvm.extractvalue %big[0] : !big
  llvm.call @show(%0) : (i64) -> ()
  %1 = llvm.extractvalue %big[2] : !big
  llvm.call @show(%1) : (i64) -> ()
  %2 = llvm.extractvalue %big[4] : !big
  %high = llvm.lshr %2, %shift : i128
  %seven = llvm.trunc %high : i128 to i64
  llvm.call @show(%seven) : (i64) -> ()
  %unchanged = llvm.load %object : !llvm.ptr -> i64
  llvm.return %unchanged : i64
}

// An alloca in a loop is new memory each time: this builds a list of 1..100 and gives its second element.
llvm.func @allocas() -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %last = llvm.mlir.constant(100 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  llvm.br ^loop(%one, %null : i64, !llvm.ptr)
^loop(%i: i64, %previous: !llvm.ptr):
  %node = llvm.alloca %one x !llvm.struct<(ptr, i64)> : (i64) -> !llvm.ptr
  %mark = llvm.intr.stacksave : !llvm.ptr
  %scratch = llvm.alloca %i x i64 : (i64) -> !llvm.ptr
  llvm.store %i, %scratch : i64, !llvm.ptr
  %field = llvm.getelementptr %node[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(ptr, i64)>
  "llvm.intr.memcpy.inline"(%field, %scratch) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.intr.stackrestore %mark : !llvm.ptr
  llvm.store %previous, %node : !llvm.ptr, !llvm.ptr
  %next = llvm.add %i, %one : i64
  llvm.switch %i : i64, ^loop(%next, %node : i64, !llvm.ptr) [100: ^done(%node : !llvm.ptr)]
^done(%head: !llvm.ptr):
  %second = llvm.load %head : !llvm.ptr -> !llvm.ptr
  %place = llvm.getelementptr %second[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %value = llvm.load %place : !llvm.ptr -> i64
  llvm.return %value : i64
}

llvm.func @atomics() -> f64 {
  %two = llvm.mlir.constant(2 : i64) : i64
  %nine = llvm.mlir.constant(9 : i64) : i64
  %half = llvm.mlir.constant(0.5 : f64) : f64
  %cell = llvm.alloca %two x i64 : (i64) -> !llvm.ptr
  llvm.store %two, %cell atomic seq_cst {alignment = 8 : i64} : i64, !llvm.ptr
  %0 = llvm.atomicrmw add %cell, %nine monotonic : !llvm.ptr, i64
  %1 = llvm.atomicrmw udec_wrap %cell, %nine monotonic : !llvm.ptr, i64
  llvm.call @show(%1) : (i64) -> ()
  %2 = llvm.cmpxchg %cell, %nine, %two acq_rel monotonic : !llvm.ptr, i64
  %3 = llvm.atomicrmw uinc_wrap %cell, %nine monotonic : !llvm.ptr, i64
  %4 = llvm.load %cell atomic acquire {alignment = 8 : i64} : !llvm.ptr -> i64
  llvm.call @show(%4) : (i64) -> ()
  llvm.fence seq_cst
  llvm.store volatile %half, %cell : f64, !llvm.ptr
  %5 = llvm.atomicrmw fadd %cell, %half monotonic : !llvm.ptr, f64
  %6 = llvm.load volatile %cell : !llvm.ptr -> f64
  llvm.return %6 : f64
}

// Storing an i24 leaves the fourth byte alone.
llvm.func @odd_width() -> i32 {
  %ones = llvm.mlir.constant(-1 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %number = llvm.mlir.constant(0x123456 : i24) : i24
  %cell = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %ones, %cell : i32, !llvm.ptr
  llvm.store %number, %cell : i24, !llvm.ptr
  %back = llvm.load %cell : !llvm.ptr -> i24
  %wide = llvm.zext %back : i24 to i64
  llvm.call @show(%wide) : (i64) -> ()
  %whole = llvm.load %cell : !llvm.ptr -> i32
  llvm.return %whole : i32
}
