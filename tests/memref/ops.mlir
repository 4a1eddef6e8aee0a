// Every op of memref, in both forms.
// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic

memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 16}
memref.global @scratch : memref<2x2xi8> = uninitialized
memref.global @elsewhere : memref<f64>

func.func @lifetimes(%i: index) {
  %0 = memref.alloc(%i) {alignment = 64} : memref<?xf32>
  %1 = memref.alloca()[%i] : memref<4xf32, strided<[?]>>
  %2 = memref.realloc %0(%i) : memref<?xf32> to memref<?xf32>
  memref.dealloc %2 : memref<?xf32>
  memref.alloca_scope {} {acme.a}
  %3 = memref.alloca_scope -> index { memref.alloca_scope.return %i : index }
  %4 = memref.get_global @table : memref<2xf32>
  return
}

func.func @accesses(%m: memref<4x?xf32>, %tag: memref<1xi32>, %i: index) {
  %x = memref.load %m[%i, %i] {nontemporal = true} : memref<4x?xf32>
  memref.store %x, %m[%i, %i] {alignment = 4} : memref<4x?xf32>
  memref.copy %m, %m : memref<4x?xf32> to memref<4x?xf32>
  memref.prefetch %m[%i, %i], write, locality<2>, instr : memref<4x?xf32>
  %0 = memref.atomic_rmw addf %x, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %x : f32
    memref.atomic_yield %new : f32
  } {acme.a}
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i] : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i], %i, %i : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  %2 = memref.rank %m : memref<4x?xf32>
  %3 = memref.dim %m, %i : memref<4x?xf32>
  %4 = memref.extract_aligned_pointer_as_index %m : memref<4x?xf32> -> index
  %5:4 = memref.extract_strided_metadata %tag : memref<1xi32> -> memref<i32>, index, index, index
  return
}

func.func @views(%m: memref<4x6xf32>, %bytes: memref<?xi8>, %shape: memref<1xindex>, %i: index,
                 %mapped: memref<4x6xf32, affine_map<(a, b)[s] -> (s + a * 12 + b * 2)>>) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<?x6xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %m : memref<4x6xf32> to memref<*xf32>
  %2 = memref.memory_space_cast %m : memref<4x6xf32> to memref<4x6xf32, 1>
  %3 = memref.assume_alignment %m, 8 : memref<4x6xf32>
  %4:2 = memref.distinct_objects %m, %bytes : memref<4x6xf32>, memref<?xi8>
  %5 = memref.subview %m[1, 2] [2, %i] [2, 1] : memref<4x6xf32> to memref<2x?xf32, strided<[12, 1], offset: 8>>
  %6 = memref.subview %m[%i, 0] [1, 1] [1, 1] : memref<4x6xf32> to memref<1xf32, strided<[6], offset: ?>>
  %7 = memref.reinterpret_cast %1 to offset: [%i], sizes: [3], strides: [2]
      : memref<*xf32> to memref<3xf32, strided<[2], offset: ?>>
  %8 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?x2xf64>
  %9 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<1xindex>) -> memref<24xf32>
  %10 = memref.collapse_shape %mapped [[0, 1]]
      : memref<4x6xf32, affine_map<(a, b)[s] -> (s + a * 12 + b * 2)>> into memref<24xf32, strided<[2], offset: ?>>
  %11 = memref.expand_shape %5 [[0], [1, 2]] output_shape [2, %i, 2]
      : memref<2x?xf32, strided<[12, 1], offset: 8>> into memref<2x?x2xf32, strided<[12, 2, 1], offset: 8>>
  %12 = memref.transpose %m (a, b) -> (b, a) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  return
}
