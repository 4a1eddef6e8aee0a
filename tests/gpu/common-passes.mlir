// RUN: --canonicalize
// RUN: --cse
// RUN: --inline
// RUN: --loop-invariant-code-motion
// RUN: --sccp --symbol-dce

func.func private @twice(%x: f32) -> f32 {
  %sum = arith.addf %x, %x : f32
  return %sum : f32
}

func.func @kernel(%n: index, %x: f32, %m: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %i1 = arith.constant 1 : i32
  %outside = arith.mulf %x, %x : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %inside = arith.mulf %x, %x : f32
    %all = gpu.all_reduce add %inside {} : (f32) -> f32
    %alone = gpu.subgroup_reduce add %all cluster(size = 1) : (f32) -> f32
    %call = func.call @twice(%alone) : (f32) -> f32
    gpu.barrier
    gpu.barrier
    scf.for %i = %c0 to %n step %c1 {
      %first = gpu.subgroup_broadcast %call, first_active_lane : f32
      %again = gpu.subgroup_broadcast %first, first_active_lane : f32
      %fixed = gpu.subgroup_broadcast %outside, specific_lane %i1 : f32
      %before = memref.load %m[%by, %ty] : memref<?x?xf32>
      gpu.barrier
      %after = memref.load %m[%by, %ty] : memref<?x?xf32>
      gpu.printf "%f %f %f %f", %before, %after, %again, %fixed : f32, f32, f32, f32
    }
    gpu.terminator
  }
  return
}

func.func @host(%n: index, %x: f32, %m: memref<4x8xf32>) -> index {
  %c1 = arith.constant 1 : index
  %ready = gpu.wait async
  %buffer, %made = gpu.alloc async [%ready] (%n) : memref<4x?xf32>
  %size = memref.dim %buffer, %c1 : memref<4x?xf32>
  %same = gpu.wait async [%made]
  %vague = memref.cast %m : memref<4x8xf32> to memref<4x?xf32>
  %copied = gpu.memcpy async [%same] %buffer, %vague : memref<4x?xf32>, memref<4x?xf32>
  %freed = gpu.dealloc async [%copied] %buffer : memref<4x?xf32>
  gpu.memset %vague, %x : memref<4x?xf32>, f32
  gpu.wait [%ready, %freed]
  gpu.wait [%ready]
  return %size : index
}
