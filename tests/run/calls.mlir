// RUN: run -e jumps
// RUN: run -e bounces
// RUN: run -e aligned
llvm.func @_setjmp(!llvm.ptr) -> i32
llvm.func @longjmp(!llvm.ptr, i32)
!many = !llvm.array<12 x i64>
llvm.mlir.global internal @kept(dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]> : tensor<12xi64>) : !many
llvm.mlir.global internal @other(dense<1000> : tensor<12xi64>) : !many

llvm.func @leave(%place: !llvm.ptr, %size: i64) {
  %scratch = llvm.alloca %size x i8 : (i64) -> !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.call @longjmp(%place, %one) : (!llvm.ptr, i32) -> ()
  llvm.return
}
// More values than there are registers outlive the jump, and as many others are live when it is made.
llvm.func @jumps() -> i64 {
  %size = llvm.mlir.constant(64 : i64) : i64
  %place = llvm.alloca %size x i64 : (i64) -> !llvm.ptr
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  %before = llvm.load %kept {alignment = 8} : !llvm.ptr -> vector<12xi64>
  %status = llvm.call @_setjmp(%place) : (!llvm.ptr) -> i32
  %has_jumped = llvm.trunc %status : i32 to i1
  llvm.cond_br %has_jumped, ^second, ^first
^first:
  %other = llvm.mlir.addressof @other : !llvm.ptr
  %after = llvm.load %other {alignment = 8} : !llvm.ptr -> vector<12xi64>
  llvm.call @leave(%place, %size) : (!llvm.ptr, i64) -> ()
  %wrong = "llvm.intr.vector.reduce.add"(%after) : (vector<12xi64>) -> i64
  llvm.return %wrong : i64
^second:
  %sum = "llvm.intr.vector.reduce.add"(%before) : (vector<12xi64>) -> i64
  llvm.return %sum : i64
}

// Thirty million calls deep, with the last two arguments on the stack.
!six = !llvm.array<6 x i64>
llvm.func @ping(%filler: !six, %n: i64, %sum: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %done = llvm.icmp "slt" %n, %one : i64
  llvm.cond_br %done, ^end, ^again
^again:
  %less = llvm.sub %n, %one : i64
  %r = llvm.call musttail @pong(%filler, %sum, %less) : (!six, i64, i64) -> i64
  llvm.return %r : i64
^end:
  llvm.return %sum : i64
}
llvm.func @pong(%filler: !six, %sum: i64, %n: i64) -> i64 {
  %more = llvm.add %sum, %n : i64
  %ping = llvm.mlir.addressof @ping : !llvm.ptr
  %r = llvm.call musttail %ping(%filler, %n, %more) : !llvm.ptr, (!six, i64, i64) -> i64
  llvm.return %r : i64
}
llvm.func @bounces() -> i64 {
  %filler = llvm.mlir.zero : !six
  %n = llvm.mlir.constant(15000000 : i64) : i64
  %zero = llvm.mlir.constant(0 : i64) : i64
  %r = llvm.call @ping(%filler, %n, %zero) : (!six, i64, i64) -> i64
  llvm.return %r : i64
}

// The low bits of the copy's address, and of the function's, are zero.
llvm.func @last(%copy: !llvm.ptr {llvm.align = 1024 : i64, llvm.byval = !many}) -> i64 attributes {alignment = 1024 : i64} {
  %self = llvm.mlir.addressof @last : !llvm.ptr
  %data = llvm.ptrtoint %copy : !llvm.ptr to i10
  %code = llvm.ptrtoint %self : !llvm.ptr to i10
  %both = llvm.or %data, %code : i10
  %low = llvm.zext %both : i10 to i64
  %all = llvm.load %copy : !llvm.ptr -> !many
  %last = llvm.extractvalue %all[11] : !many
  %r = llvm.add %low, %last : i64
  llvm.return %r : i64
}
llvm.func @aligned() -> i64 {
  %kept = llvm.mlir.addressof @kept : !llvm.ptr
  %r = llvm.call @last(%kept) : (!llvm.ptr) -> i64
  llvm.return %r : i64
}
