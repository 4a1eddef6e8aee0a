// RUN: run
// RUN: --convert-scf-to-cf --convert-func-to-llvm=use-bare-ptr-memref-call-conv --finalize-memref-to-llvm=use-aligned-alloc | run

func.func private @memset(memref<8xi8>, i32, i64) -> memref<8xi8> attributes {llvm.bareptr}

// The caller frees this through the only pointer that it gets.
func.func @make() -> (memref<8xi8>, i64) attributes {llvm.bareptr} {
  %m = memref.alloc() {alignment = 4096} : memref<8xi8>
  %size = arith.constant 8 : i64
  return %m, %size : memref<8xi8>, i64
}

func.func @second(%m: memref<2xi8, strided<[2], offset: 3>>) -> i8 attributes {llvm.bareptr} {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<2xi8, strided<[2], offset: 3>>
  return %x : i8
}

// 7 + 35
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %seven = arith.constant 7 : i32
  %marked = arith.constant 35 : i8
  %m, %size = call @make() : () -> (memref<8xi8>, i64)
  %same = call @memset(%m, %seven, %size) : (memref<8xi8>, i32, i64) -> memref<8xi8>
  memref.store %marked, %m[%c5] : memref<8xi8>
  %view = memref.subview %same[3] [2] [2] : memref<8xi8> to memref<2xi8, strided<[2], offset: 3>>
  %a = memref.load %same[%c0] : memref<8xi8>
  %b = call @second(%view) : (memref<2xi8, strided<[2], offset: 3>>) -> i8
  memref.dealloc %m : memref<8xi8>
  %sum = arith.addi %a, %b : i8
  %r = arith.extui %sum : i8 to i64
  return %r : i64
}
