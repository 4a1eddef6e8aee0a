// The sum of the squares of 0 to 1023, as a GPU kernel. `mlirs run examples/gpu-reduction.mlir` runs it on the CPU.
//
// Each subgroup adds up its 32 squares in five shuffles, and its first lane adds that to the total.

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c128 = arith.constant 128 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %steps = arith.constant 5 : i32
  %width = arith.constant 32 : i32
  %total = gpu.alloc host_shared () : memref<i32>
  gpu.memset %total, %zero : memref<i32>, i32

  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c128, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %number = arith.index_cast %id : index to i32
    %square = arith.muli %number, %number : i32
    %sum = scf.for %step = %zero to %steps step %one iter_args(%own = %square) -> i32 : i32 {
      %distance = arith.shli %one, %step : i32
      %other, %valid = gpu.shuffle xor %own, %distance, %width : i32
      %both = arith.addi %own, %other : i32
      scf.yield %both : i32
    }
    %lane = gpu.lane_id
    %is_first = arith.cmpi eq, %lane, %c0 : index
    scf.if %is_first {
      memref.atomic_rmw addi %sum, %total[] : (i32, memref<i32>) -> i32
    }
    gpu.terminator
  }

  %result = memref.load %total[] : memref<i32>
  gpu.dealloc %total : memref<i32>
  return %result : i32
}
