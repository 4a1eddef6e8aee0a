// RUN: run
// RUN: --convert-scf-to-cf --convert-func-to-llvm=index-bitwidth=32 --convert-cf-to-llvm=index-bitwidth=32 --convert-arith-to-llvm=index-bitwidth=32 --finalize-memref-to-llvm=index-bitwidth=32 | run

memref.global "private" constant @grid : memref<2x3xindex> = dense<[[1, 2, 3], [4, 5, -6]]>
memref.global "private" constant @shape : memref<2xindex> = dense<[1, 6]>

func.func @same(%m: memref<*xindex>) -> memref<*xindex> {
  return %m : memref<*xindex>
}

// The transpose ends in -6, and the reshaped copy has 6 columns: -6 * 100 + 6.
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c100 = arith.constant 100 : index
  %grid = memref.get_global @grid : memref<2x3xindex>
  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<2x3xindex> to memref<3x2xindex, strided<[1, 3]>>
  %copy = memref.alloc() : memref<3x2xindex>
  memref.copy %turned, %copy : memref<3x2xindex, strided<[1, 3]>> to memref<3x2xindex>
  %last = memref.load %copy[%c2, %c1] : memref<3x2xindex>
  %fixed = memref.get_global @shape : memref<2xindex>
  %shape = memref.cast %fixed : memref<2xindex> to memref<?xindex>
  %row = memref.reshape %copy(%shape) : (memref<3x2xindex>, memref<?xindex>) -> memref<*xindex>
  %back = call @same(%row) : (memref<*xindex>) -> memref<*xindex>
  %columns = memref.dim %back, %c1 : memref<*xindex>
  memref.dealloc %back : memref<*xindex>
  %scaled = arith.muli %last, %c100 : index
  %sum = arith.addi %scaled, %columns : index
  %r = arith.index_cast %sum : index to i64
  return %r : i64
}
