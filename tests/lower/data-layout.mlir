// RUN: --convert-to-llvm
// RUN: --pass-pipeline=builtin.module(builtin.module(func.func(convert-index-to-llvm)))

// Each module follows its own layout.
func.func private @host(index)

module @small attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, !llvm.ptr = dense<32> : vector<3xi64>>} {
  memref.global constant @table : memref<2xindex> = dense<[-1, 7]>
  func.func @sizes(%m: memref<*xf32>, %i: index) -> (index, index, i64) {
    %bits = index.sizeof
    %size = memref.dim %m, %i : memref<*xf32>
    %wide = arith.index_cast %i : index to i64
    return %bits, %size, %wide : index, index, i64
  }
  // `malloc` promises only 8 bytes here.
  func.func @allocate() {
    %0 = memref.alloc() {alignment = 16} : memref<f32>
    return
  }
}

// The two pointers of a descriptor take one index, and `malloc` takes 32 bits.
module @mixed attributes {llvm.data_layout = "e-p:32:32"} {
  func.func @size(%m: memref<*xf32>, %i: index) -> index {
    %0 = memref.alloc(%i) : memref<?xi8>
    %size = memref.dim %m, %i : memref<*xf32>
    return %size : index
  }
}
