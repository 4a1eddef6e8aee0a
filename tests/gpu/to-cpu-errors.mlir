// RUN: ! --gpu-to-cpu --split-input-file

func.func @sparse() {
  %product = gpu.spgemm_create_descr
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.binary @compiled [#gpu.object<#nvvm.target, "">]
  func.func @main(%n: index) {
    gpu.launch_func @compiled::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

gpu.module @device {
  gpu.func @unsized() workgroup(%tile: memref<?xf32, 3>) kernel {
    gpu.return
  }
}

// -----

gpu.module @device {
  gpu.func @huge() workgroup(%tile: memref<1000000000xf32, 3>) kernel {
    gpu.return
  }
}

// -----

func.func @wide_clusters(%x: f32) {
  %sum = gpu.subgroup_reduce add %x cluster(size = 16, stride = 4) : (f32) -> f32
  return
}

// -----

gpu.module @device {
  gpu.func @greedy() private(%row: memref<100000xf32, 5>) kernel {
    %column = memref.alloca() : memref<100000xf32>
    gpu.return
  }
}
