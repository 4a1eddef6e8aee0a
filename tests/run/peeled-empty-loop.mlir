// RUN: --scf-for-loop-peeling | run -e main --entry-point-result=i64
// A loop from 0 to -3 has no round, and one from 0 to 9 has three.
func.func @rounds(%end: index) -> i64 {
  %start = arith.constant 0 : index
  %step = arith.constant 4 : index
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %count = scf.for %i = %start to %end step %step iter_args(%sum = %none) -> i64 {
    %next = arith.addi %sum, %one : i64
    scf.yield %next : i64
  }
  return %count : i64
}

func.func @main() -> i64 {
  %below = arith.constant -3 : index
  %above = arith.constant 9 : index
  %first = call @rounds(%below) : (index) -> i64
  %second = call @rounds(%above) : (index) -> i64
  %all = arith.addi %first, %second : i64
  return %all : i64
}
