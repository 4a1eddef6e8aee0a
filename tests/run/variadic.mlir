// RUN: run
// RUN: run -O0 -e main --entry-point-result=i32
llvm.mlir.global private constant @many("%d %d %d %d %d %d %d | %g %g %g %g %g %g %g %g %g\0A\00")
llvm.mlir.global private constant @few("%d %g\0A\00")
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @vprintf(!llvm.ptr, !llvm.ptr) -> i32

// Its last fixed argument is on the stack already.
llvm.func @forward(%a: i32, %b: i32, %c: i32, %d: i32, %e: i32, %f: i32, %format: !llvm.ptr, ...) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %list = llvm.alloca %one x !llvm.struct<(i32, i32, ptr, ptr)> : (i32) -> !llvm.ptr
  llvm.intr.vastart %list : !llvm.ptr
  %count = llvm.call @vprintf(%format, %list) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.intr.vaend %list : !llvm.ptr
  llvm.return
}

// Adds `count` pairs of an integer and a float, reading them from a copy of the list.
llvm.func @sum(%count: i32, %start: f64, ...) -> f64 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %first = llvm.alloca %one x !llvm.struct<(i32, i32, ptr, ptr)> : (i32) -> !llvm.ptr
  %list = llvm.alloca %one x !llvm.struct<(i32, i32, ptr, ptr)> : (i32) -> !llvm.ptr
  llvm.intr.vastart %first : !llvm.ptr
  llvm.intr.vacopy %first to %list : !llvm.ptr, !llvm.ptr
  llvm.br ^loop(%count, %start : i32, f64)
^loop(%left: i32, %total: f64):
  %i = llvm.va_arg %list : (!llvm.ptr) -> i32
  %x = llvm.va_arg %list : (!llvm.ptr) -> f64
  %y = llvm.sitofp %i : i32 to f64
  %pair = llvm.fadd %x, %y : f64
  %new = llvm.fadd %total, %pair : f64
  %less = llvm.sub %left, %one : i32
  %more = llvm.icmp "ne" %less, %zero : i32
  llvm.cond_br %more, ^loop(%less, %new : i32, f64), ^done
^done:
  llvm.return %new : f64
}

llvm.func @main() -> i32 {
  %i = llvm.mlir.constant(1 : i32) : i32
  %j = llvm.mlir.constant(-2 : i32) : i32
  %nine = llvm.mlir.constant(9 : i32) : i32
  %x = llvm.mlir.constant(0.5 : f64) : f64
  %y = llvm.mlir.constant(100.0 : f64) : f64
  %many = llvm.mlir.addressof @many : !llvm.ptr
  %few = llvm.mlir.addressof @few : !llvm.ptr
  %0 = llvm.call @printf(%many, %i, %i, %i, %i, %i, %j, %nine, %x, %x, %x, %x, %x, %x, %x, %x, %y) vararg(!llvm.func<i32 (ptr, ...)>)
    : (!llvm.ptr, i32, i32, i32, i32, i32, i32, i32, f64, f64, f64, f64, f64, f64, f64, f64, f64) -> i32
  llvm.call @forward(%i, %i, %i, %i, %i, %i, %few, %j, %y) vararg(!llvm.func<void (i32, i32, i32, i32, i32, i32, ptr, ...)>)
    : (i32, i32, i32, i32, i32, i32, !llvm.ptr, i32, f64) -> ()
  %total = llvm.call @sum(%nine, %y, %i, %x, %i, %x, %i, %x, %i, %x, %i, %x, %i, %x, %i, %x, %j, %x, %nine, %y) vararg(!llvm.func<f64 (i32, f64, ...)>)
    : (i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64, i32, f64) -> f64
  %pointer = llvm.mlir.addressof @printf : !llvm.ptr
  %length = llvm.call %pointer(%few, %nine, %total) vararg(!llvm.func<i32 (ptr, ...)>) : !llvm.ptr, (!llvm.ptr, i32, f64) -> i32
  llvm.return %length : i32
}
