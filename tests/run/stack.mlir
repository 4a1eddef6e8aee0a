// RUN: run -e shared
// RUN: run -e carried
// RUN: run -e buffers

func.func @address(%m: memref<*xi8>) -> i64 {
  %pair = builtin.unrealized_conversion_cast %m : memref<*xi8> to !llvm.struct<(i64, ptr)>
  %ranked = llvm.extractvalue %pair[1] : !llvm.struct<(i64, ptr)>
  %at = llvm.ptrtoint %ranked : !llvm.ptr to i64
  return %at : i64
}

func.func @same(%m: memref<*xi8>) -> memref<*xi8> {
  return %m : memref<*xi8>
}

// A cast and a call's result are at the same addresses in each round: those move once, from the initial zero.
func.func @shared() -> i64 {
  %c1 = arith.constant 1 : index
  %c50 = arith.constant 50 : index
  %zero = arith.constant 0 : i64
  %m = memref.alloca() : memref<50xi8>
  %r:2 = scf.for %i = %c1 to %c50 step %c1 iter_args(%moves = %zero, %before = %zero) -> (i64, i64) {
    %part = memref.subview %m[0] [%i] [1] : memref<50xi8> to memref<?xi8, strided<[1]>>
    %u = memref.cast %part : memref<?xi8, strided<[1]>> to memref<*xi8>
    %v = func.call @same(%u) : (memref<*xi8>) -> memref<*xi8>
    %a = func.call @address(%u) : (memref<*xi8>) -> i64
    %b = func.call @address(%v) : (memref<*xi8>) -> i64
    %now = arith.addi %a, %b : i64
    %has_moved = arith.cmpi ne, %now, %before : i64
    %one = arith.extui %has_moved : i1 to i64
    %total = arith.addi %moves, %one : i64
    scf.yield %total, %now : i64, i64
  }
  return %r#0 : i64
}

// The descriptor of the round before is still read: 50 + 1 + 2 + 3.
func.func @carried() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %m = memref.alloca() : memref<50xi8>
  %whole = memref.cast %m : memref<50xi8> to memref<*xi8>
  %r:2 = scf.for %i = %c1 to %c5 step %c1 iter_args(%sum = %c0, %before = %whole) -> (index, memref<*xi8>) {
    %part = memref.subview %m[0] [%i] [1] : memref<50xi8> to memref<?xi8, strided<[1]>>
    %u = memref.cast %part : memref<?xi8, strided<[1]>> to memref<*xi8>
    %size = memref.dim %before, %c0 : memref<*xi8>
    %total = arith.addi %sum, %size : index
    scf.yield %total, %u : index, memref<*xi8>
  }
  %sum = arith.index_cast %r#0 : index to i64
  return %sum : i64
}

// Each round gives its buffer back, so 100 buffers of 8 KiB lie within 64 KiB.
func.func @buffers() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %top = arith.constant -1 : index
  %limit = arith.constant 65536 : index
  %low, %high = scf.for %i = %c0 to %c100 step %c1 iter_args(%l = %top, %h = %c0) -> (index, index) {
    %buffer = memref.alloca() : memref<1024xi64>
    %at = memref.extract_aligned_pointer_as_index %buffer : memref<1024xi64> -> index
    %lower = arith.minui %l, %at : index
    %higher = arith.maxui %h, %at : index
    scf.yield %lower, %higher : index, index
  }
  %span = arith.subi %high, %low : index
  %is_near = arith.cmpi ult, %span, %limit : index
  %r = arith.extui %is_near : i1 to i64
  return %r : i64
}
