// RUN: --remove-dead-values
// RUN: --remove-dead-values=canonicalize=0
func.func private @halves(%n: i32, %unused: f32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %low = arith.shrui %n, %one : i32
  %high = arith.subi %n, %low : i32
  return %low, %high : i32, i32
}

// Its address is taken, so its signature stays.
func.func private @escapes(%unused: i32) {
  return
}

func.func @sum(%n: index, %x: i32, %y: f32) -> (i32, (i32) -> ()) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sums:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %x) -> (i32, i32) {
    %parts:2 = func.call @halves(%a, %y) : (i32, f32) -> (i32, i32)
    %next = arith.addi %b, %parts#1 : i32
    scf.yield %parts#0, %next : i32, i32
  }
  %f = constant @escapes : (i32) -> ()
  cf.br ^end(%sums#0, %sums#1 : i32, i32)
^end(%kept: i32, %dropped: i32):
  return %kept, %f : i32, (i32) -> ()
}

func.func @shared(%into: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<4xf32> {
  %filled = scf.forall (%i) in (4) shared_outs(%out = %into) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %filled : tensor<4xf32>
}
