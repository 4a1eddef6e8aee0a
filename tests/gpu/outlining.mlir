// RUN: --gpu-kernel-outlining
// RUN: --gpu-launch-sink-index-computations
// RUN: --gpu-kernel-outlining=data-layout-str=#dlti.dl_spec<index=32> --mlir-print-op-generic

memref.global "private" constant @table : memref<f32> = dense<1.0>
func.func private @leaf(f32)
func.func @helper() {
  %table = memref.get_global @table : memref<f32>
  %x = memref.load %table[] : memref<f32>
  call @leaf(%x) : (f32) -> ()
  return
}

// Two launches need two names, and each gets copies of the symbols that it reaches.
func.func @twice(%n: index, %x: f32, %buffer: memref<?xf32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %size = memref.dim %buffer, %c0 : memref<?xf32>
  %is_small = arith.cmpi ult, %size, %c8 : index
  %at = arith.select %is_small, %c0, %c8 : index
  %other = arith.select %flag, %c0, %c8 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c8, %sz = %c8) {
    scf.if %is_small {
      memref.store %x, %buffer[%at] : memref<?xf32>
    }
    memref.store %x, %buffer[%other] : memref<?xf32>
    func.call @helper() : () -> ()
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c2, %gz = %c2)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
             workgroup(%tile: memref<4xf32, 3>) private(%own: memref<f32, 5>) {
    cf.br ^next(%sy : index)
  ^next(%i: index):
    memref.store %x, %tile[%i] : memref<4xf32, 3>
    gpu.terminator
  }
  return
}

func.func @named(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %i64 = arith.constant 64 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) module(@shared) function(@first) {
    gpu.barrier
    gpu.terminator
  }
  %start = gpu.wait async
  %done = gpu.launch async [%start] clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1)
             blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
             dynamic_shared_memory_size %i64 module(@shared) function(@first) {
    gpu.printf "%ld", %cx : index
    gpu.terminator
  }
  gpu.wait [%done]
  return
}
