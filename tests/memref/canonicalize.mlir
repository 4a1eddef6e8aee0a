// RUN: --canonicalize
// RUN: --sccp

func.func @allocations(%n: index, %x: f32) -> (memref<?x?xf32>, index, index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %unread = memref.alloc() : memref<4xf32>
  memref.store %x, %unread[%one] : memref<4xf32>
  memref.dealloc %unread : memref<4xf32>
  %buffer = memref.alloc(%one, %n) : memref<?x?xf32>
  memref.copy %buffer, %buffer : memref<?x?xf32> to memref<?x?xf32>
  %rows = memref.dim %buffer, %zero : memref<?x?xf32>
  %columns = memref.dim %buffer, %one : memref<?x?xf32>
  %rank = memref.rank %buffer : memref<?x?xf32>
  return %buffer, %rows, %columns, %rank : memref<?x?xf32>, index, index, index
}

func.func @slices(%buffer: memref<8x8xf32>, %n: index) -> (memref<?xf32, strided<[?], offset: ?>>, f32) {
  %two = arith.constant 2 : index
  %loose = memref.cast %buffer : memref<8x8xf32> to memref<?x?xf32>
  %column = memref.subview %loose[0, %two] [%two, 1] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %whole = memref.subview %buffer[0, 0] [8, 8] [1, 1] : memref<8x8xf32> to memref<8x8xf32, strided<[8, 1]>>
  %element = memref.load %whole[%n, %n] : memref<8x8xf32, strided<[8, 1]>>
  return %column, %element : memref<?xf32, strided<[?], offset: ?>>, f32
}

func.func @metadata(%buffer: memref<?x4xf32>) -> (memref<?x4xf32>, index, index) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %buffer
      : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  %same = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, 4], strides: [4, 1]
      : memref<f32> to memref<?x4xf32>
  return %same, %sizes#0, %strides#0 : memref<?x4xf32>, index, index
}

func.func @regrouped(%buffer: memref<2x3x4xf32>) -> (memref<6x4xf32>, memref<2x3x4xf32>, memref<2x3x4xf32, strided<[12, 4, 1]>>) {
  %flat = memref.collapse_shape %buffer [[0, 1, 2]] : memref<2x3x4xf32> into memref<24xf32>
  %0 = memref.expand_shape %flat [[0, 1]] output_shape [6, 4] : memref<24xf32> into memref<6x4xf32>
  %1 = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 3, 4] : memref<24xf32> into memref<2x3x4xf32>
  %turned = memref.transpose %buffer (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %2 = memref.transpose %turned (i, j, k) -> (k, i, j)
      : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32, strided<[12, 4, 1]>>
  return %0, %1, %2 : memref<6x4xf32>, memref<2x3x4xf32>, memref<2x3x4xf32, strided<[12, 4, 1]>>
}

func.func private @fill(memref<f32>)

func.func @scopes(%n: index, %out: memref<index>) {
  memref.alloca_scope {
    memref.store %n, %out[] : memref<index>
  }
  memref.alloca_scope {
    %needed = memref.alloca() : memref<f32>
    func.call @fill(%needed) : (memref<f32>) -> ()
  }
  memref.store %n, %out[] : memref<index>
  return
}
