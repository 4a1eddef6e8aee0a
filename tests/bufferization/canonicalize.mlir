// RUN: --canonicalize
func.func @round_trip(%m: memref<4xf32>) -> memref<4xf32, strided<[?], offset: ?>> {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %r = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>
  return %r : memref<4xf32, strided<[?], offset: ?>>
}

func.func @sizes(%n: index) -> (tensor<?x?xf32>, index) {
  %c1 = arith.constant 1 : index
  %t = bufferization.alloc_tensor(%c1, %n) : tensor<?x?xf32>
  %size = tensor.dim %t, %c1 : tensor<?x?xf32>
  return %t, %size : tensor<?x?xf32>, index
}

func.func @clone_then_free(%m: memref<4xf32>) -> memref<4xf32> {
  %r = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return %r : memref<4xf32>
}

func.func @repeats(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1, %q: i1) -> (i1, i1) {
  %no = arith.constant false
  %r:2 = bufferization.dealloc (%a, %a, %b : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%p, %q, %no)
      retain (%b, %b : memref<4xf32>, memref<4xf32>)
  return %r#0, %r#1 : i1, i1
}
