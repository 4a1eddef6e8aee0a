// RUN: --canonicalize
// mlir-opt changes what each of these computes.

func.func @narrow_round_trip(%x: index) -> index {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// With %x = -100 nothing overflows, but -100 + -56 does.
func.func @constants_that_wrap(%x: i8) -> i8 {
  %c = arith.constant 100 : i8
  %0 = arith.addi %x, %c overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c overflow<nsw, nuw> : i8
  return %1 : i8
}

func.func @high_half(%x: i16) -> i8 {
  %c = arith.constant 8 : i16
  %0 = arith.shrsi %x, %c : i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  return %1 : i8
}

func.func @rounded_twice(%x: i64) -> f32 {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}

func.func @no_infinity() -> f4E2M1FN {
  %0 = arith.constant 0x7F800000 : f32
  %1 = arith.truncf %0 : f32 to f4E2M1FN
  return %1 : f4E2M1FN
}

func.func @unknown_size(%x: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.xori %x, %x : tensor<?xi32>
  return %0 : tensor<?xi32>
}
