// RUN: --canonicalize
// mlir-opt takes the first two loops to have no round, and makes invalid IR of the third.

func.func @whole_range(%a: i32, %b: i32) -> i32 {
  %least = arith.constant -128 : i8
  %greatest = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %0 = scf.for %i = %least to %greatest step %one iter_args(%x = %a) -> i32 : i8 {
    scf.yield %b : i32
  }
  return %0 : i32
}

func.func @zero_step(%n: index, %buffer: memref<index>) {
  %zero = arith.constant 0 : index
  scf.for %i = %zero to %n step %zero {
    memref.store %i, %buffer[] : memref<index>
  }
  return
}

func.func private @test(i32) -> (i1, i32)

func.func @guard_yields_earlier_value(%x: i32) -> i32 {
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    %goes_on, %value = func.call @test(%a) : (i32) -> (i1, i32)
    %next = scf.if %goes_on -> i32 {
      func.call @test(%a) : (i32) -> (i1, i32)
      scf.yield %value : i32
    } else {
      scf.yield %a : i32
    }
    scf.condition(%goes_on) %next : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %0 : i32
}
