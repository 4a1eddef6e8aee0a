// RUN: --verify-roundtrip
// RUN: --mlir-print-op-generic
func.func @all(%t: tensor<?xf32> {bufferization.writable = false}, %m: memref<?xf32>, %n: index, %c: i1) -> i1 {
  %new = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1 : i64} : tensor<?xf32>
  %twin = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %seen = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %buffer = bufferization.to_buffer %twin read_only : tensor<?xf32> to memref<?xf32>
  %put = bufferization.materialize_in_destination %t in %seen : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.dealloc_tensor %new : tensor<?xf32>
  %clone = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  bufferization.dealloc
  %owned = bufferization.dealloc (%clone : memref<?xf32>) if (%c) retain (%buffer : memref<?xf32>)
  return %owned : i1
}
